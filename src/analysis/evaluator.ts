// A scene made ready to be solved or sampled many times.
import { linkProgram, type Opening, type Program } from "../codegen/index.ts";
import { type SeededDice, seededDice } from "../dice/index.ts";
import type { Graph, Scene } from "../graph/index.ts";
import { ExactSolver, FLOATS, Recorder, Sampler, type Solution } from "../odds/index.ts";
import { Playthrough, startingWarnings, fightResultOf } from "../play/index.ts";
import type { Diagnostic } from "../syntax/index.ts";
import type { Machine } from "../vm/index.ts";
import type { Method } from "./answers.ts";
import type { Plan } from "./effort.ts";

export const [WIN, STALEMATE] = ["side 1", "stalemate"];

/** It is plain data, so that it can be sent to a worker. */
export interface Subject {
  graph: Graph;
  scene: Scene;
  /** What tells its endings apart: a roll's result, a fight's verdict, or the verdict and who is Out. */
  ending: "result" | "verdict" | "falls";
  /** Stats of some of the cast that each run is given figures for. */
  open?: { cast: number[]; stats: string[] };
  /** The ways that the cast may hold features. One recording then serves them all. */
  holdings?: string[][][];
}

/** A recording is begun afresh past this many paths, which keeps memory level however many runs there are. */
const MOST_PATHS = 150_000;
const MOST_ROLLS_STORED = 100_000;
/** If more than this share of blocks had to be recorded, the interpreter alone is quicker. */
const WORTH_RECORDING = 0.25;
/** A game may roll many times, so each roll may leave out only this share of the tolerance. */
const SHARE_OF_ROLL = 1e-3;

export const seedOfRun = (seed: string, run: number): string => `${seed}/${run + 1}`;

export class Evaluator {
  /** Of the last run. */
  rounds = 0;
  recorder!: Recorder;
  private program!: Program;
  private sampler!: Sampler;
  private explorer?: ExactSolver<number>;
  private records = true;
  private opening: Opening;
  private start?: Int32Array;
  /** A key has a figure for each slot, so those made before a further cell turned out to change are never met again. */
  private readonly solved = new Map<string, ReturnType<Evaluator["solveWin"]>>();
  private readonly looked = new Set<number>();
  private readonly subject: Subject;
  private readonly plan: Plan;
  private readonly stream: SeededDice | undefined;

  constructor(subject: Subject, plan: Plan, opening: Opening = {}) {
    this.subject = subject;
    this.plan = plan;
    this.stream = subject.ending === "result" ? seededDice(plan.seed) : undefined;
    this.opening = opening;
    this.link();
  }

  private link(): void {
    const { graph, scene, open, holdings = [] } = this.subject;
    const program = (this.program = linkProgram(graph, scene, {
      automatic: true,
      unwatched: true,
      features: [...new Set(holdings.flat(2))],
      spareCells: open?.stats.length,
    }));
    for (const member of open?.cast ?? [])
      open?.stats.forEach((stat, cell) => program.stats.setFigure(member, stat, (machine) => machine.read(cell)));
    this.recorder = new Recorder(program, {
      machine: program.start(undefined, this.opening),
      rarest: this.plan.tolerance * SHARE_OF_ROLL,
      endOf: (request, machine) =>
        request.kind === "report"
          ? JSON.stringify(program.stats.plain(machine, request.value, request.step.value.sort))
          : this.endingOf(machine, true),
    });
    // A cell that is found to differ later would cost all that had been recorded of it.
    for (const features of holdings) this.recorder.delta.of(program.start(undefined, { features }).world);
    this.sampler = new Sampler(this.recorder, (machine) => this.endingOf(machine, false));
    this.explorer = this.start = undefined;
    this.solved.clear();
  }

  /** A fight's ending is its verdict, and perhaps a colon and a 1 for each of the cast who is Out. */
  endingOf(machine: Machine, finished: boolean): string {
    const { ending, scene } = this.subject;
    if (ending === "result") return finished ? "null" : JSON.stringify(STALEMATE);
    const verdict = finished ? fightResultOf(this.program, machine) : STALEMATE;
    if (ending === "verdict") return verdict;
    return `${verdict}:${scene.cast.map((_, index) => Number(this.program.stats.isOut(machine, index + 1))).join("")}`;
  }

  private isFull(): boolean {
    return this.recorder.paths > MOST_PATHS || this.program.stats.store.size > MOST_ROLLS_STORED;
  }

  /** From now on, games start this way. */
  take(opening: Opening): void {
    this.opening = opening;
    if (this.isFull()) return this.link();
    this.start = this.recorder.delta.of(this.program.start(undefined, opening).world);
  }

  /** Of the figures in the cast's builds that play does not use as they were given. */
  startingWarnings(): Diagnostic[] {
    const { program, subject } = this;
    const isTrack = ({ stat }: { stat: string }): boolean => program.stats.layout.stat(stat).role === "track";
    const isFirst = this.start === undefined;
    if (!isFirst && !subject.scene.cast.some(({ build }) => build.values.some(isTrack))) return [];
    return startingWarnings(program, program.start(undefined, this.opening), subject.scene.cast);
  }

  solve(): Solution<number> | undefined {
    if (this.plan.budget === 0) return undefined;
    this.explorer ??= new ExactSolver(this.recorder, FLOATS);
    return this.explorer.solve(this.plan.budget, this.plan.tolerance, this.start);
  }

  /** Side 1's chance. Figures that differ only where an earlier solution never looked have that same solution. */
  solveWin(): (Pick<Method, "unresolved"> & { chance: number; stalemate: number }) | undefined {
    const { delta: changes } = this.recorder;
    const start = this.start ?? changes.blank();
    const spare = Math.min(32, this.opening.figures?.length ?? 0);
    const keyFor = (looked: number): string =>
      `${looked} ${changes.cells.map((cell, slot) => (cell >= spare || (looked >> cell) & 1 ? start[slot] : 0)).join()}`;
    for (const looked of this.looked) if (this.solved.has(keyFor(looked))) return this.solved.get(keyFor(looked));
    const solution = this.solve();
    if (!solution) return undefined;
    const stalemate = solution.endless.reduce((sum, { chance }) => sum + chance, solution.ends.get(STALEMATE) ?? 0);
    const win = { stalemate, chance: Math.min(1, solution.ends.get(WIN) ?? 0), unresolved: solution.unresolved };
    const looked = solution.firstCells & (2 ** spare - 1);
    this.looked.add(looked);
    this.solved.set(keyFor(looked), win);
    return win;
  }

  /** One run on the interpreter alone. */
  private play(dice: SeededDice): string {
    const game = new Playthrough(this.program, dice, { explained: false, opening: this.opening });
    const finished = game.play() === "finished";
    this.rounds = game.rounds;
    return game.reports[0] ? JSON.stringify(game.reports[0].value) : this.endingOf(game.machine, finished);
  }

  /**
   * Each fight has a seed of its own, so it comes out the same whoever runs it, and can be played again alone. Rolls
   * follow one another from one seed, since starting a generator costs more than a roll does.
   */
  run(run: number): string {
    if (this.isFull()) {
      this.records &&= this.recorder.paths < WORTH_RECORDING * this.sampler.walked || this.sampler.walked === 0;
      this.link();
    }
    const dice = this.stream ?? seededDice(seedOfRun(this.plan.seed, run));
    if (!this.records) return this.play(dice);
    const ending = this.sampler.run(dice, this.start);
    this.rounds = this.sampler.rounds;
    return ending;
  }
}
