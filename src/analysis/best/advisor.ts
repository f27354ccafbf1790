// Hints at the table: the chance of winning after each option of the choice at hand.
import { everyone, type Program } from "../../codegen/index.ts";
import { seededDice } from "../../dice/index.ts";
import { exploreGame, FLOATS, MAXIMISER, Recorder, Sampler, solveGame, type TraceState } from "../../odds/index.ts";
import { STALEMATE, winnerOf } from "../../play/index.ts";
import { type ChoiceRequest, type Machine, SIDE } from "../../vm/index.ts";
import type { Chance, Method } from "../answers.ts";
import { seedOfRun } from "../evaluator.ts";
import { sampledChance } from "../statistics.ts";
import { fightScore, gainOf, NOBODY_WINS, type Score } from "./scores.ts";

export interface Hint extends Method {
  /** Solved: the chooser's side goes on to play its best. Otherwise it goes on by its tactics, as everyone else does. */
  how: "solved" | "rolled out";
  /** By option: the chance that the chooser's side wins. A solved hint has none for an action that needs permission. */
  chances: (Chance | undefined)[];
  /** The option to take. It is the tactic's own unless another is clearly better. */
  best: number;
}

const STATES = 120_000;
const TOLERANCE = 1e-9;
/** The runs for all the options together, for a cast of up to six. */
const RUNS = 12_000;
const LEAST_RUNS = 100;
const MOST_RUNS = 2_000;
/** A sampled option must beat the tactic's by this many standard errors, since the best of many is flattered by luck. */
const LEAST_ERRORS = 2.2;

/** Advises on the choices of one linked fight. It keeps what it has recorded, so later hints are quicker. */
export class Advisor {
  private readonly program: Program;
  /** By the side that is played at its best, and at 0 with none. */
  private readonly recorders = new Map<number, Recorder>();
  private sampler?: Sampler;
  /** A fight is not tried as a game again until fewer than this many are standing. */
  private tooMany = Infinity;

  constructor(program: Program) {
    this.program = program;
  }

  /** A copy of the machine, stopped at its choice. */
  private asked(machine: Machine): { copy: Machine; choice: ChoiceRequest } {
    const copy = this.program.start();
    copy.load(machine.save());
    copy.asks = () => true;
    const choice = copy.run();
    if (choice.kind !== "choice") throw new Error("The machine is not at a choice.");
    return { copy, choice };
  }

  private recorderFor(side: number, machine: Machine): Recorder {
    const { program } = this;
    let recorder = this.recorders.get(side);
    if (recorder) return recorder;
    recorder = new Recorder(program, {
      machine: Object.assign(this.asked(machine).copy, { asks: () => false }),
      endOf: (request, ended) => (request.kind === "done" ? winnerOf(program, ended) : undefined),
      controls: side > 0 ? (other) => other === side : undefined,
    });
    this.recorders.set(side, recorder);
    return recorder;
  }

  private statesAfter(recorder: Recorder, machine: Machine, { options }: ChoiceRequest): TraceState[] {
    return options.map((_, option) => {
      const { copy, choice } = this.asked(machine);
      choice.choose(option);
      return recorder.stateOf(copy);
    });
  }

  private solve(machine: Machine, choice: ChoiceRequest, side: number, open: readonly number[]): Hint | undefined {
    const recorder = this.recorderFor(side, machine);
    // An action such as drawing any weapon at all can lead to far more states than the rest of the fight has.
    const starts = this.statesAfter(recorder, machine, choice).filter((_, option) => open.includes(option));
    const game = exploreGame(recorder, FLOATS, starts, { states: STATES, tolerance: TOLERANCE });
    if (!game) return undefined;
    const verdictAt = (state: number): number => game.endAt(state) ?? STALEMATE;
    const best = solveGame(game, {
      at: (state) => fightScore(verdictAt(state), side),
      endless: NOBODY_WINS,
      playerAt: () => MAXIMISER,
    });
    const wins = solveGame(
      game,
      { at: (state) => Number(verdictAt(state) === side), endless: 0, playerAt: () => 0 },
      best.strategy,
    );
    const stateAfter = (option: number): number => game.to[open.indexOf(option)]!;
    const valueOf = (option: number): number => best.values[stateAfter(option)]!;
    const unresolved = game.mostUnresolved();
    return {
      how: "solved",
      method: unresolved > 0 ? "bounded" : "exact",
      unresolved,
      chances: choice.options.map((_, option) =>
        open.includes(option) ? { chance: Math.min(1, wins.values[stateAfter(option)]!) } : undefined,
      ),
      best: open.reduce(
        (leader, option) => (valueOf(option) > valueOf(leader) + TOLERANCE ? option : leader),
        choice.suggested,
      ),
    };
  }

  private rollOut(machine: Machine, choice: ChoiceRequest, side: number, open: readonly number[], seed: string): Hint {
    const recorder = this.recorderFor(0, machine);
    const sampler = (this.sampler ??= new Sampler(recorder, () => STALEMATE));
    const share = RUNS / choice.options.length / Math.max(1, machine.creatures / 6) ** 2;
    const count = Math.round(Math.min(MOST_RUNS, Math.max(LEAST_RUNS, share)));
    const scores = this.statesAfter(recorder, machine, choice).map(({ tree, delta }): Score => {
      const runs = Float64Array.from({ length: count }, (_, run) =>
        fightScore(sampler.run(seededDice(seedOfRun(seed, run)), delta, tree), side),
      );
      return {
        runs,
        mean: runs.reduce((sum, score) => sum + score, 0) / count,
        wins: runs.filter((score) => score === 1).length,
      };
    });
    const clearlyBetter = open.filter((option) => {
      const { gain, error } = gainOf(scores[option]!, scores[choice.suggested]!);
      return gain > LEAST_ERRORS * error;
    });
    return {
      how: "rolled out",
      method: "sampled",
      unresolved: 0,
      runs: count,
      seed,
      chances: scores.map(({ wins }) => sampledChance(wins, count)),
      best: clearlyBetter.sort((a, b) => scores[b]!.mean - scores[a]!.mean)[0] ?? choice.suggested,
    };
  }

  /** The machine must be stopped at a choice, in a scene that ends when its fight does. It is left as it is. */
  advise(machine: Machine, seed: string): Hint {
    const { layout, isOut } = this.program.stats;
    const { copy, choice } = this.asked(machine);
    const side = layout.cell(copy, choice.who, SIDE);
    // An action that needs permission is never the one to take, unless the tactic takes it.
    const needing = (choice.offers?.() ?? []).flatMap(({ action, targets }) =>
      targets.map(() =>
        layout.graph.happenings.some(({ name, needsPermission }) => name === action && needsPermission),
      ),
    );
    const open = [...choice.options.keys()].filter((option) => !needing[option] || option === choice.suggested);
    const standing = everyone(copy).filter((creature) => !isOut(copy, creature)).length;
    const solved = standing < this.tooMany ? this.solve(machine, choice, side, open) : undefined;
    if (!solved) this.tooMany = Math.min(this.tooMany, standing);
    return solved ?? this.rollOut(machine, choice, side, open, seed);
  }
}
