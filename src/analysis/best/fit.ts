// Distils a solved strategy into a few lines of a tactic, by beam search over decision lists.
//
// What a tactic loses against best play is the sum, over the decisions that it visits, of its regret at each. So a new
// line is promising where it lowers regret at the decisions that either play visits. The most promising lines are then
// played out on the game. The beam keeps lines that lose by themselves, since some pay only in pairs: one that
// takes aim, and one that spends it.
import type { Program } from "../../codegen/index.ts";
import type { GameGraph, SolvedGame } from "../../odds/index.ts";
import { append } from "../../util/index.ts";
import type { DecisionPoint } from "../../vm/index.ts";
import { bestConditions, type Case } from "./conditions.ts";
import {
  type AnswerLine,
  isTry,
  keyOfPlay,
  type Play,
  type TrackPreference,
  type TacticLine,
  type TryLine,
  withLine,
  withLines,
  withoutEachLine,
} from "./lines.ts";
import { AS_IT_STANDS, isPick, TermTable } from "./policy.ts";
import { trackPreferences, writtenPreference } from "./terms.ts";
import { thinned, type Visit, VisitCounter } from "./visits.ts";

/** A solved game, and whose play in it is to be put into words. */
export interface FitProblem {
  game: GameGraph<unknown>;
  solved: SolvedGame;
  program: Program;
  /** The payoff of play that never ends. */
  endless: number;
  /** 1 if these creatures want the payoff high, and -1 if low. Everyone else keeps to the solved strategy. */
  sign: number;
  /** Their tactics, with no lines yet. */
  start: Play;
  /** Whether a creature that has no tactic here, being summoned, is on their side and so plays as written. */
  isFriend: (state: number, point: DecisionPoint) => boolean;
}

const BEAM_WIDTH = 3;
const MAX_DEPTH = 6;
const LINES_TRIED = 10;
/** More would be past reading. */
const MAX_ATOMS_IN_ANSWER = 5;
/** Decisions beyond this many are thinned out, in proportion to their visits. */
const MAX_VISITED = 1_000;
/** A line must earn this share of all that there is to gain, or else this much of the payoff. An atom must earn half of that. */
const SHARE_PER_LINE = 0.05;
const PAYOFF_PER_LINE = 0.003;

interface Trial {
  play: Play;
  value: number;
  visited: Visit[];
}

interface Suggestion {
  line: TacticLine;
  gain: number;
}

const atomsIn = (line: TacticLine): number => (isTry(line) ? line.when : line.cases.flatMap(({ when }) => when)).length;
const sizeOf = (line: TacticLine): number => 1 + atomsIn(line) / 2;

class Fit {
  readonly counter: VisitCounter;
  readonly optimal: Trial;
  private readonly problem: FitProblem;
  private readonly table: TermTable;
  private readonly written = new Map<string, TrackPreference | undefined>();
  /** By creature: the index of its tactic. */
  private readonly tacticOf: number[] = [];

  constructor(problem: FitProblem) {
    const { game, program, solved, start } = problem;
    const { graph, reach } = program.stats.layout;
    this.problem = problem;
    this.counter = new VisitCounter(game, solved, problem.endless);
    for (const happening of reach.happenings)
      if (happening.target) this.written.set(happening.name, writtenPreference(happening, graph, reach));
    this.table = new TermTable(
      game,
      program,
      [...this.written.values()].flatMap((one) => one?.stat ?? []),
    );
    start.forEach(({ members }, index) => members.forEach((member) => (this.tacticOf[member + 1] = index)));
    this.optimal = this.trialOf(start, (state) => solved.strategy[state]!);
  }

  private trialOf(play: Play, moveAt: (state: number, point: DecisionPoint) => number): Trial {
    const { visits, value } = this.counter.follow(moveAt);
    const own = visits.filter(({ point }) => this.tacticOf[point.who] !== undefined);
    const grain = own.length > MAX_VISITED ? own.reduce((sum, { weight }) => sum + weight, 0) / MAX_VISITED : 0;
    return { play, value: this.problem.sign * value, visited: thinned(own, grain) };
  }

  evaluate(play: Play): Trial {
    const { solved, isFriend } = this.problem;
    return this.trialOf(play, (state, point) => {
      const tactic = play[this.tacticOf[point.who] ?? -1];
      if (tactic) return this.table.moveOf(tactic.lines, state, point);
      return isFriend(state, point) ? 0 : solved.strategy[state]!;
    });
  }

  private worth({ state, weight }: Visit, move: number): number {
    return weight * this.problem.sign * this.problem.solved.valueAfter(state, move);
  }

  private suggestTries(lines: readonly TacticLine[], visits: readonly Visit[]): Suggestion[] {
    const { table } = this;
    const { reach } = this.problem.program.stats.layout;
    const now = visits.map((visit) => this.worth(visit, table.moveOf(lines, visit.state, visit.point)));
    const points = [...new Set(visits.map(({ point }) => point))];
    const actions = new Set(points.flatMap(({ moves }) => moves.flatMap(({ action }) => action ?? [])));
    const heads = [...actions].flatMap((action): TryLine[] => {
      const written = this.written.get(action);
      const hasSeveral = points.some(({ moves }) => moves.filter((move) => move.action === action).length > 1);
      const others = trackPreferences(reach).filter(
        ({ direction, stat }) => hasSeveral && (direction !== written?.direction || stat !== written.stat),
      );
      return [
        ...[written, ...others].map((preference) => ({ action, when: [], preference })),
        { action, when: [], preference: written, spare: true },
      ];
    });
    return heads.flatMap((head) => {
      const cases = visits.flatMap((visit, at): Case[] => {
        const move = table.moveOfTry(head, visit.state, visit.point);
        return move < 0
          ? []
          : [{ row: table.rowAt(visit.state, visit.point, move), gain: this.worth(visit, move) - now[at]! }];
      });
      const { terms } = table.vocabularyAt(points[0]!);
      return bestConditions(cases, table.cells, terms).map(({ when, gain }) => ({ line: { ...head, when }, gain }));
    });
  }

  private suggestAnswers(lines: readonly TacticLine[], visits: readonly Visit[]): Suggestion[] {
    const { table } = this;
    const { point } = visits[0]!;
    const { form, question } = point;
    if (form !== "may" && form !== "option" && form !== "feature" && form !== "number" && form !== "creature")
      return [];
    const worths = (under: readonly TacticLine[]): number[] =>
      visits.map((visit) => this.worth(visit, table.moveOf(under, visit.state, visit.point)));
    const now = worths(lines);
    const gainOf = (after: readonly number[]): number => after.reduce((sum, worth, at) => sum + worth - now[at]!, 0);
    const labels =
      form === "creature" ? [] : [...new Set(visits.flatMap((visit) => visit.point.moves.map(({ label }) => label)))];
    const preferences: TrackPreference[] =
      form === "creature"
        ? trackPreferences(this.problem.program.stats.layout.reach)
        : form === "number"
          ? [{ direction: "highest" }, { direction: "lowest" }]
          : [];
    const plain = [...preferences, ...labels]
      .map((otherwise): AnswerLine => ({ question, form, cases: [], otherwise }))
      .map((line) => ({ line, gain: gainOf(worths([line])) }))
      .sort((a, b) => b.gain - a.gain);
    const present = lines.filter((line): line is AnswerLine => !isTry(line) && line.question === question);
    const bases = [...present, ...plain.map(({ line }) => line)]
      .filter((line) => typeof line.otherwise === "string" && atomsIn(line) < MAX_ATOMS_IN_ANSWER)
      .slice(0, 3);
    const { terms } = table.vocabularyAt(point);
    const conditional = bases.flatMap((base) => {
      const before = worths([base]);
      return labels.flatMap((label) => {
        const cases = visits.map((visit, at) => ({
          row: table.rowAt(visit.state, visit.point, AS_IT_STANDS),
          gain: this.worth(visit, table.moveOfAnswer(label, visit.state, visit.point)) - before[at]!,
        }));
        return bestConditions(cases, table.cells, terms)
          .filter(({ when, gain }) => when.length > 0 && atomsIn(base) + when.length <= MAX_ATOMS_IN_ANSWER && gain > 0)
          .map(({ when, gain }) => ({
            line: { ...base, cases: [{ when, label }, ...base.cases] },
            gain: gainOf(before) + gain,
          }));
      });
    });
    return [...plain, ...conditional];
  }

  /** The plays that add one promising line, most promising first. */
  successors({ play, visited }: Trial, price: number): Play[] {
    const suggestions = play.flatMap(({ lines }, index) => {
      const byQuestion = new Map<string | undefined, Visit[]>();
      for (const visit of [...visited, ...this.optimal.visited])
        if (this.tacticOf[visit.point.who] === index)
          append(byQuestion, isPick(visit.point) ? undefined : visit.point.question, visit);
      return [...byQuestion]
        .flatMap(([question, visits]) =>
          question === undefined ? this.suggestTries(lines, visits) : this.suggestAnswers(lines, visits),
        )
        .filter(({ gain }) => gain > price / 10)
        .map(({ line, gain }) => ({ index, line, promise: gain - price * sizeOf(line) }));
    });
    // Each further line for the same action or question counts for less, so that the others are tried too.
    const seen = new Map<string, number>();
    return suggestions
      .sort((a, b) => b.promise - a.promise)
      .map(({ index, line }) => {
        const head = `${index} ${isTry(line) ? line.action : line.question}`;
        seen.set(head, (seen.get(head) ?? 0) + 1);
        return { rank: seen.get(head)!, play: withLines(play, index, withLine(play[index]!.lines, line)) };
      })
      .sort((a, b) => a.rank - b.rank)
      .map((suggestion) => suggestion.play);
  }
}

/**
 * Tactics that come ever nearer to best play, with the one to use last. There are none if the lines as written are as
 * good. It stops early once it has stepped through `maxWork` states.
 */
export function fitTactics(problem: FitProblem, maxWork: number): Play[] {
  const fit = new Fit(problem);
  const start = fit.evaluate(problem.start);
  const scale = Math.max(1, Math.abs(fit.optimal.value));
  const regret = fit.optimal.value - start.value;
  if (regret < 1e-9 * scale) return [];
  const price = Math.min(SHARE_PER_LINE * regret, PAYOFF_PER_LINE * scale);
  const merit = ({ play, value }: Trial): number =>
    play.flatMap(({ lines }) => lines).reduce((left, line) => left - price * sizeOf(line), value);
  const tried = new Set([keyOfPlay(start.play)]);
  const trialsOf = (plays: readonly Play[], least: number): Trial[] =>
    plays.flatMap((play, index) =>
      (index >= least && fit.counter.work > maxWork) || tried.has(keyOfPlay(play))
        ? []
        : (tried.add(keyOfPlay(play)), [fit.evaluate(play)]),
    );
  const found = [start];
  let beam = [start];
  for (
    let depth = 0, idle = 0;
    depth < MAX_DEPTH && idle < 2 && (depth === 0 || fit.counter.work <= maxWork);
    depth++
  ) {
    const grown = beam.flatMap((trial) =>
      trialsOf(fit.successors(trial, price).slice(0, LINES_TRIED), depth === 0 ? 2 : 0),
    );
    grown.sort((a, b) => merit(b) - merit(a));
    const trials = [...grown, ...trialsOf(grown[0] ? withoutEachLine(grown[0].play) : [], 0)].sort(
      (a, b) => merit(b) - merit(a),
    );
    // The best for each of several newest lines, rather than several versions of one.
    const newest = ({ play }: Trial): string =>
      play.map(({ lines: [line] }) => (!line ? "" : isTry(line) ? line.action : line.question)).join();
    beam = trials
      .filter((trial, index) => trials.findIndex((other) => newest(other) === newest(trial)) === index)
      .slice(0, BEAM_WIDTH);
    if (beam[0] && merit(beam[0]) > merit(found.at(-1)!)) {
      found.push(beam[0]);
      idle = 0;
    } else idle++;
    if (fit.optimal.value - found.at(-1)!.value < price) break;
  }
  return found.slice(1).map(({ play }) => play);
}
