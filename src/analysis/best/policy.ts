// What the lines of a tactic would do at the decisions of a solved game, without compiling them. The fit tries hundreds
// of tactics this way. No figure that is shown comes from here: the tactic that wins is compiled and measured.
import { linkCondition, type Program } from "../../codegen/index.ts";
import { formulasIn } from "../../graph/index.ts";
import type { GameGraph } from "../../odds/index.ts";
import { type DecisionPoint, type Machine, NOBODY, type Read, TARGET, withCapacity } from "../../vm/index.ts";
import {
  type AnswerLine,
  type Atom,
  atomHolds,
  isTry,
  type TrackPreference,
  type TacticLine,
  type Term,
  type TryLine,
} from "./lines.ts";
import { creatureTerms, happeningTerms, preferenceTerm } from "./terms.ts";

/** In place of a move: the terms are read with whatever target the happening has. */
export const AS_IT_STANDS = -1;

export const isPick = ({ form }: DecisionPoint): boolean => form === "action" || form === "target";

/** The terms that one sort of decision can read. */
interface Vocabulary {
  terms: Term[];
  columns: Map<string, number>;
  /** By routine: a function for each term. */
  readers: Read[][];
}

/** The values of the terms at each decision, for each creature that could be its target. Each is worked out once. */
export class TermTable {
  cells: Int32Array = new Int32Array(1024);
  private size = 1;
  /** By state: where its rows start in `cells`, or 0. */
  private readonly starts: Int32Array;
  private readonly vocabularies = new Map<string | undefined, Vocabulary>();
  private readonly targets = new Map<DecisionPoint, number[]>();
  private readonly game: GameGraph<unknown>;
  private readonly program: Program;
  private readonly keys: readonly string[];
  private who = NOBODY;

  /** `keys` are further stats by which a target may be preferred. */
  constructor(game: GameGraph<unknown>, program: Program, keys: readonly string[]) {
    this.game = game;
    this.program = program;
    this.keys = keys;
    this.starts = new Int32Array(game.size);
  }

  vocabularyAt(point: DecisionPoint): Vocabulary {
    const label = isPick(point) ? undefined : point.question;
    let vocabulary = this.vocabularies.get(label);
    if (vocabulary) return vocabulary;
    const { graph, reach } = this.program.stats.layout;
    const all = [
      ...creatureTerms(reach),
      ...(label === undefined ? [] : happeningTerms(label, graph, reach)),
      ...this.keys.map(preferenceTerm),
    ];
    const terms = all.filter(({ text }, index) => all.findIndex((term) => term.text === text) === index);
    vocabulary = { terms, columns: new Map(terms.map(({ text }, column) => [text, column])), readers: [] };
    this.vocabularies.set(label, vocabulary);
    return vocabulary;
  }

  /** The target of each row after the first, which is that of the happening as it stands. */
  private targetsAt(point: DecisionPoint): number[] {
    let targets = this.targets.get(point);
    if (!targets) {
      const aims = isPick(point) || point.form === "creature";
      this.targets.set(point, (targets = aims ? [...new Set(point.moves.map(({ value }) => value))] : []));
    }
    return targets;
  }

  private readersFor(vocabulary: Vocabulary, machine: Machine): Read[] {
    const { id } = machine.routineAt(machine.frame);
    const env = { ...this.program.envs[id]!, me: (): number => this.who };
    return (vocabulary.readers[id] ??= vocabulary.terms.map(({ formula }): Read => {
      const read = linkCondition(formula, env);
      // Reading from a target who is not there would give 0 too, but by way of an exception.
      return formulasIn(formula).some(({ op }) => op === "target") ? (at) => at.get(TARGET) && read(at) : read;
    }));
  }

  private fill(state: number, point: DecisionPoint): number {
    const machine = this.game.machineAt(state);
    const readers = this.readersFor(this.vocabularyAt(point), machine);
    const targets = [machine.get(TARGET), ...this.targetsAt(point)];
    const start = (this.starts[state] = this.size);
    this.cells = withCapacity(this.cells, start + targets.length * readers.length);
    this.who = point.who;
    for (const target of targets) {
      machine.set(TARGET, target);
      for (const read of readers) this.cells[this.size++] = machine.observe(() => read(machine)) ?? 0;
    }
    return start;
  }

  /** Where the row for a move's target starts in `cells`. */
  rowAt(state: number, point: DecisionPoint, move: number): number {
    const start = this.starts[state] || this.fill(state, point);
    const row = move === AS_IT_STANDS ? 0 : 1 + this.targetsAt(point).indexOf(point.moves[move]!.value);
    return start + row * this.vocabularyAt(point).terms.length;
  }

  valueOf(text: string, state: number, point: DecisionPoint, move: number): number {
    const row = this.rowAt(state, point, move);
    return this.cells[row + this.vocabularyAt(point).columns.get(text)!]!;
  }

  private allHold(atoms: readonly Atom[], state: number, point: DecisionPoint, move: number): boolean {
    return atoms.every((atom) => atomHolds(atom, this.valueOf(atom.term.text, state, point, move)));
  }

  /** Of equals, the one that the rules list first. */
  private preferred(
    moves: number[],
    preference: TrackPreference | undefined,
    state: number,
    point: DecisionPoint,
  ): number {
    if (moves.length < 2) return moves[0] ?? -1;
    const text = preference?.stat === undefined ? undefined : preferenceTerm(preference.stat).text;
    const keyOf = (move: number): number => {
      if (!preference) return 0;
      const key = text === undefined ? point.moves[move]!.value : this.valueOf(text, state, point, move);
      return preference.direction === "lowest" ? key : -key;
    };
    return moves.reduce((best, move) =>
      (keyOf(move) - keyOf(best) || point.moves[move]!.position - point.moves[best]!.position) < 0 ? move : best,
    );
  }

  /** The move that a `try` line makes, or -1 if it does not apply. */
  moveOfTry({ action, when, preference, spare }: TryLine, state: number, point: DecisionPoint): number {
    if (!isPick(point) || (spare && point.moves[0]!.action !== undefined)) return -1;
    const fitting: number[] = [];
    point.moves.forEach((move, index) => {
      if (move.action === action && move.position >= 0 && this.allHold(when, state, point, index)) fitting.push(index);
    });
    return this.preferred(fitting, preference, state, point);
  }

  /** The move that gives an answer. One that is not on offer leaves it to the lines as written. */
  moveOfAnswer(answer: string | TrackPreference, state: number, point: DecisionPoint): number {
    const { moves, form } = point;
    if (typeof answer !== "string") return this.preferred([...moves.keys()], answer, state, point);
    const named = moves.findIndex(({ label }) => label === answer);
    return Math.max(0, named < 0 && form === "option" ? moves.findIndex(({ position }) => position === 0) : named);
  }

  moveOf(lines: readonly TacticLine[], state: number, point: DecisionPoint): number {
    if (!isPick(point)) {
      const line = lines.find((one): one is AnswerLine => !isTry(one) && one.question === point.question);
      if (!line) return 0;
      const label = line.cases.find(({ when }) => this.allHold(when, state, point, AS_IT_STANDS))?.label;
      return this.moveOfAnswer(label ?? line.otherwise, state, point);
    }
    let spare = -1;
    for (const line of lines) {
      if (!isTry(line)) continue;
      const move = this.moveOfTry(line, state, point);
      if (move >= 0 && !line.spare) return move;
      if (spare < 0) spare = move;
    }
    return Math.max(0, spare);
  }
}
