// Links one scene, and then solves or samples it any number of times. All uses share one recording of its traces.
import { linkProgram, type Opening, type Program } from "../codegen/index.ts";
import { type SeededDice, seededDice } from "../dice/index.ts";
import type { Graph, Scene } from "../graph/index.ts";
import {
  Census,
  type EndingKey,
  ExactSolver,
  FLOATS,
  Recorder,
  type Recording,
  Sampler,
  type Solution,
} from "../odds/index.ts";
import { Playthrough, startingWarnings } from "../play/index.ts";
import type { Diagnostic } from "../syntax/index.ts";
import type { Machine } from "../vm/index.ts";
import type { Plan } from "./effort.ts";
import {
  ENDING_READERS,
  type EndingKind,
  type EndingReader,
  type EndingsByKind,
  EndingTable,
  type RollResult,
} from "./endings.ts";

/** What an evaluator works on. It is plain data, so that it can be sent to a worker. */
export interface Subject<Kind extends EndingKind = EndingKind> {
  graph: Graph;
  scene: Scene;
  /** What tells its endings apart: a roll's result, a fight's verdict, or the verdict and who is Out. */
  ending: Kind;
  /** Stats whose values each opening supplies, and the indexes in the cast of the creatures that take those values. */
  parameters?: { cast: number[]; stats: { stat: string; index?: string }[] };
  /** Every list of features by creature that an opening will give. Naming them first lets one recording serve all. */
  featureSets?: string[][][];
  /** The sides whose decisions are left open, to be solved as a game. */
  controlled?: readonly number[];
  rolls?: Recording["rolls"];
}

/** Past either limit the recording is thrown away and begun again, so that memory does not grow with the runs. */
const MAX_PATHS = 150_000;
const MAX_STORED_ROLLS = 100_000;
/** If more than this share of the traces walked had to be recorded first, the interpreter alone is quicker. */
const MAX_MISS_RATE = 0.25;
/** The states that are explored before a census is taken. Most fights that can be solved need fewer. */
const FIRST_TRY = 60_000;
const CENSUS_RUNS = 300;
/** The least that solving has been seen to cost for each state of the census, in fights that outlast the first try. */
const COST_OF_CENSUS_STATE = 9;
/** In a larger cast each choice of a target looks at so many creatures that its traces hardly ever repeat. */
export const MAX_RECORDED_CAST = 16;
/** A scene may roll many times, so each roll may leave unresolved only this share of the tolerance. */
export const epsilonOfRoll = ({ tolerance }: Plan): number => tolerance * 1e-3;

/** Runs count from 0 here, and from 1 in the seed that a user can give to `fight`. */
export const seedOfRun = (seed: string, run: number): string => `${seed}/${run + 1}`;

export class Evaluator<Kind extends EndingKind = EndingKind> {
  /** How many rounds the last run took. */
  rounds = 0;
  recorder!: Recorder;
  /** The state in which the scene starts, as a delta, once `setOpening` has moved it from the recording's own. */
  start?: Int32Array;
  opening: Opening;
  /** Is shown the state of a sampled run at the start of each stage of an adventure. */
  onStage?: (stage: number, machine: Machine) => void;
  program!: Program;
  private madeSampler?: Sampler;
  private solver?: ExactSolver<number>;
  private endings!: EndingTable<EndingsByKind[Kind]>;
  private usesRecording: boolean;
  private readonly subject: Subject<Kind>;
  private readonly plan: Plan;
  private readonly reader: EndingReader<EndingsByKind[Kind]>;
  /** The one generator that all runs of a roll draw from. */
  private readonly sharedDice: SeededDice | undefined;

  constructor(subject: Subject<Kind>, plan: Plan, opening: Opening = {}) {
    this.subject = subject;
    this.plan = plan;
    this.reader = ENDING_READERS[subject.ending];
    this.sharedDice = subject.ending === "result" ? seededDice(plan.seed) : undefined;
    this.opening = opening;
    this.usesRecording = subject.scene.cast.length <= MAX_RECORDED_CAST;
    this.link();
  }

  /** Starts afresh: a new program, an empty recording and an empty table of endings. */
  private link(): void {
    const { graph, scene, parameters, controlled, featureSets = [] } = this.subject;
    const program = linkProgram(graph, scene, {
      automatic: true,
      everyAction: controlled !== undefined,
      unwatched: true,
      features: [...new Set(featureSets.flat(2))],
      spareCells: parameters?.stats.length,
    });
    // Each parameter is read from one of the spare cells at the start of the world.
    for (const member of parameters?.cast ?? [])
      parameters?.stats.forEach(({ stat, index }, cell) =>
        program.stats.setFigure(member, stat, (machine) => machine.read(cell), index),
      );
    this.program = program;
    this.endings = new EndingTable(this.reader.identityOf);
    this.recorder = new Recorder(program, {
      machine: program.start(undefined, this.opening),
      epsilon: epsilonOfRoll(this.plan),
      rolls: this.subject.rolls,
      controls: controlled && ((side) => controlled.includes(side)),
      endOf: (request, machine) =>
        this.keyAt(
          machine,
          true,
          request.kind === "report" ? program.stats.plain(machine, request.value, request.step.value.sort) : undefined,
        ),
    });
    // Traces treat a cell as constant until it is seen to vary, and are then lost. So show the varying cells first.
    for (const features of featureSets) this.recorder.encoding.encode(program.start(undefined, { features }).world);
    this.madeSampler = undefined;
    this.solver = undefined;
    this.start = undefined;
  }

  private get sampler(): Sampler {
    return (this.madeSampler ??= new Sampler(this.recorder, (machine) => this.keyAt(machine, false)));
  }

  /** The key of the ending at which a machine has stopped. It is not `finished` if the scene stalled. */
  keyAt(machine: Machine, finished: boolean, value?: RollResult): EndingKey {
    return this.endings.keyOf(this.reader.read(this.program, this.subject.scene, machine, finished, value));
  }

  /** A key holds until the evaluator is next run or given an opening. */
  endingAt(key: EndingKey): EndingsByKind[Kind] {
    return this.endings.at(key);
  }

  /** The chance of each ending in a solution of this evaluator's recording. */
  chancesIn<Weight>({ ends }: Solution<Weight>): Map<EndingsByKind[Kind], Weight> {
    return new Map([...ends].map(([key, chance]) => [this.endingAt(key), chance]));
  }

  private isFull(): boolean {
    return this.recorder.paths > MAX_PATHS || this.program.stats.store.size > MAX_STORED_ROLLS;
  }

  /** Gives the cast other features or parameters, for every later run and solution. */
  setOpening(opening: Opening): void {
    this.opening = opening;
    if (this.isFull()) return this.link();
    this.start = this.recorder.encoding.encode(this.program.start(undefined, opening).world);
  }

  /** Warns of values in the cast's builds that play does not use as given, such as a track above its maximum. */
  startingWarnings(): Diagnostic[] {
    const { program, subject } = this;
    const isTrack = ({ stat }: { stat: string }): boolean => program.stats.layout.stat(stat).role === "track";
    const isFirstOpening = this.start === undefined;
    if (!isFirstOpening && !subject.scene.cast.some(({ build }) => build.values.some(isTrack))) return [];
    return startingWarnings(program, program.start(undefined, this.opening), subject.scene.cast);
  }

  /** The states to explore before asking whether the scene is too large. */
  get firstBudget(): number {
    return Math.min(this.plan.budget, FIRST_TRY);
  }

  /** Undefined if the scene cannot be solved within the plan's budget and tolerance. */
  solve(): Solution<number> | undefined {
    if (this.plan.budget === 0) return undefined;
    this.solver ??= new ExactSolver(this.recorder, FLOATS);
    const { budget, tolerance } = this.plan;
    const solution = this.solver.solve(this.firstBudget, tolerance, this.start);
    if (solution || budget <= FIRST_TRY || this.isHopeless()) return solution;
    return this.solver.solve(budget, tolerance, this.start);
  }

  /** Whether a few runs meet so many different states that the budget would not do. They do not use the plan's seed. */
  private isHopeless(): boolean {
    const { sampler, plan } = this;
    const census = new Census();
    const dice = seededDice("census");
    sampler.onStage = undefined;
    sampler.census = census;
    try {
      for (let run = 1; run <= CENSUS_RUNS && !this.isFull(); run++) {
        sampler.run(dice, this.start);
        if (run % 4 === 0 && (run & (run - 1)) === 0 && census.estimate > plan.budget) return true;
      }
    } finally {
      sampler.census = undefined;
    }
    return census.estimate * COST_OF_CENSUS_STATE > plan.budget;
  }

  /** One run on the interpreter alone. */
  private interpret(dice: SeededDice): EndingsByKind[Kind] {
    const playthrough = new Playthrough(this.program, dice, { explained: false, undoes: false, opening: this.opening });
    playthrough.onStage = this.onStage;
    const finished = playthrough.play() === "finished";
    this.rounds = playthrough.rounds;
    return this.reader.read(
      this.program,
      this.subject.scene,
      playthrough.machine,
      finished,
      playthrough.reports[0]?.value,
    );
  }

  /**
   * Samples one run. Each fight has a seed of its own, so it comes out the same on any worker, and can be played again
   * alone. Rolls follow one another from one seed, since starting a generator costs more than a roll does.
   */
  run(run: number, seed = this.plan.seed): EndingsByKind[Kind] {
    if (this.isFull()) {
      this.usesRecording &&= this.recorder.paths < MAX_MISS_RATE * this.sampler.walked || this.sampler.walked === 0;
      this.link();
    }
    const dice = this.sharedDice ?? seededDice(seedOfRun(seed, run));
    if (!this.usesRecording) return this.interpret(dice);
    this.sampler.onStage = this.onStage;
    const key = this.sampler.run(dice, this.start);
    this.rounds = this.sampler.rounds;
    return this.endingAt(key);
  }
}
