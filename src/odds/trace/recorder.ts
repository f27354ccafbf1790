// The recorder runs the interpreter from the start of a trace tree, for one path that the tree lacks, and decides where
// that tree ends. Exact odds and sampling know nothing of the rules but what is recorded here, so they cannot mean
// anything other than play does.
import type { Program } from "../../codegen/index.ts";
import { answerOf, type Dice, FIRST_LAZY_ROLL, isLazyRoll, largestTotal, type Reading } from "../../dice/index.ts";
import { LIMITS } from "../../util/index.ts";
import {
  ACTOR,
  BUSY,
  CALLER,
  drive,
  FLAGS,
  type MoveRequest,
  NOBODY,
  type RollRequest,
  SIDE,
  type Instruction,
  type Machine,
  type Oracle,
  orderCells,
  withSpan,
  type Request,
  ScriptedAnswers,
} from "../../vm/index.ts";
import { Interner } from "./interner.ts";
import { type DiceQuery, type Evidence, type InternedQuestion, LazyRolls } from "./lazy-rolls.ts";
import { clearDeadRegisters, replaceLazyRolls } from "./liveness.ts";
import { DeltaEncoding } from "./state-delta.ts";
import {
  AT_ACTION,
  AT_CHANGE,
  AT_END,
  LEAF,
  type EndingKey,
  type TraceContext,
  type TraceState,
  TraceNode,
  TraceTree,
} from "./trace-tree.ts";
import { Tracer } from "./tracer.ts";

/** The ending that a path has reached, or undefined if it goes on past this report. */
export type EndOf = (request: Request & { kind: "report" | "done" }, machine: Machine) => EndingKey | undefined;

/** The caches of the solver and the sampler. No answer may depend on one, so each can be turned off to find a fault. */
export const CACHES = [
  "transitions",
  "compiled traces",
  "states",
  "roll outcomes",
  "fused readings",
  "narrowed pools",
] as const;
export type Cache = (typeof CACHES)[number];

export interface Recording {
  endOf: EndOf;
  /** Where to start, if not at the scene's first step. */
  machine?: Machine;
  answers?: ScriptedAnswers;
  /** How much chance one roll may leave out, if its dice can explode without end. */
  epsilon?: number;
  without?: readonly Cache[];
  /**
   * Other ways to treat rolls. `listed` branches on every sorted roll at once, which suits rules that read a roll many
   * times. `last draw` speculates that no pile is read after a draw, and gives up if one is. Neither can be sampled.
   */
  rolls?: "listed" | "last draw";
  /** Whether a side's decisions are left to the solver. Those of nobody belong to side 0. */
  controls?: (side: number) => boolean;
}

/** A tree ends after this many guards and splits. Deeper trees are quicker to walk, but have more paths to record. */
const BRANCHINGS_IN_TREE = 2;
/** The turn order of more creatures than this has too many paths to record, so it is computed on each visit. */
const FEW_CREATURES = 2;

export class Recorder implements Oracle {
  readonly program: Program;
  readonly encoding: DeltaEncoding;
  readonly lazyRolls: LazyRolls;
  readonly trees: TraceTree[] = [];
  readonly first: TraceTree;
  /** The steps that a roll or a round may take. */
  readonly fuel: number;
  readonly skipsPiles: boolean;
  readonly fuses: boolean;
  /** How many paths have been run, and the work that they took, in steps and cells of stack. */
  paths = 0;
  steps = 0;
  private readonly without: readonly Cache[];
  private readonly listsRolls: boolean;
  private readonly controls: Recording["controls"];
  private readonly machine: Machine;
  private readonly tracer: Tracer;
  private readonly endOf: EndOf;
  private readonly stacks = new Interner();
  private readonly byStack: TraceTree[] = [];
  private readonly ends = new Map<EndingKey, TraceTree>();
  private readonly contexts = new Map<string, number>();
  private readonly world: Int32Array;
  /** The largest that the world has been. It never shrinks, so the rows of those who have left read as zeros. */
  private cellsInUse: number;

  // The path being run.
  private evidence: Evidence;
  private answers: ScriptedAnswers;
  private sampleAnswer: (query: DiceQuery) => number = () => 0;
  private move = 0;
  private boundary = 0;
  private frame = 0;
  private queued = 0;
  private last: Instruction | undefined;

  constructor(
    program: Program,
    {
      endOf,
      machine = program.start(),
      answers = new ScriptedAnswers(),
      epsilon = 1e-12,
      without = [],
      rolls,
      controls,
    }: Recording,
  ) {
    const { layout, store } = program.stats;
    this.program = program;
    this.without = without;
    this.skipsPiles = rolls === "last draw";
    this.listsRolls = rolls === "listed";
    this.fuses = !this.listsRolls && this.uses("fused readings");
    this.controls = controls;
    this.machine = machine;
    this.endOf = endOf;
    machine.refuel();
    this.fuel = machine.fuel;
    this.encoding = new DeltaEncoding(
      machine.world,
      layout.reach.summons.length > 0 ? layout.row(LIMITS.creatures + 1) : machine.world.length,
    );
    this.world = this.encoding.blank();
    this.cellsInUse = machine.world.length;
    this.tracer = new Tracer(this.encoding);
    this.lazyRolls = new LazyRolls(store, epsilon);
    this.evidence = this.lazyRolls.noEvidence;
    this.answers = answers;
    this.first = this.treeHere(0);
  }

  uses(cache: Cache): boolean {
    return !this.without.includes(cache);
  }

  private learn(asked: InternedQuestion): number {
    const fact = this.evidence.facts.find((one) => one.asked === asked);
    if (fact) return fact.answer;
    const query = this.lazyRolls.queryOf(this.evidence, asked);
    const answer = this.sampleAnswer(query);
    this.tracer.splits(query, answer);
    this.evidence = this.lazyRolls.withFact(this.evidence, asked, answer);
    return answer;
  }

  private revealed(id: number): number | undefined {
    return this.evidence.facts.find(({ asked: { question } }) => question.read === "faces" && question.of === id)
      ?.answer;
  }

  answer(reading: Reading): number {
    const asked = this.lazyRolls.ask(reading);
    return asked.slots.every((slot) => this.revealed(FIRST_LAZY_ROLL + slot) !== undefined)
      ? answerOf(reading, (id) => this.program.stats.store.dice(id))
      : this.learn(asked);
  }

  reveal(id: number): number {
    return this.learn(this.lazyRolls.ask({ read: "faces", of: id }));
  }

  recipeOf(id: number): Dice {
    return this.program.stats.store.dice(this.evidence.rolls[id - FIRST_LAZY_ROLL]!);
  }

  narrow(id: number, face: number, count: number): void {
    let holders = 0;
    clearDeadRegisters(this.machine);
    replaceLazyRolls(this.machine, (other) => ((holders += Number(other === id)), other));
    if (holders === 1 && this.revealed(id) === undefined && this.uses("narrowed pools"))
      this.evidence = this.lazyRolls.narrowed(this.evidence, id - FIRST_LAZY_ROLL, face, count);
  }

  endTree(end: EndingKey): TraceTree {
    let tree = this.ends.get(end);
    if (tree) return tree;
    this.ends.set(end, (tree = new TraceTree(this.trees.length)));
    tree.end = end;
    tree.boundary = AT_END;
    this.trees.push(tree);
    return tree;
  }

  /** The tree that starts where the machine stands. It is made if it is new. */
  private treeHere(awaited: number, decides = false): TraceTree {
    const { machine, answers } = this;
    this.cellsInUse = Math.max(this.cellsInUse, machine.world.length);
    clearDeadRegisters(machine);
    const live = awaited ? [awaited - FIRST_LAZY_ROLL] : [];
    if (this.evidence.rolls.length > 0)
      replaceLazyRolls(machine, (id) => {
        const roll = this.revealed(id);
        if (roll === undefined) live.push(id - FIRST_LAZY_ROLL);
        return roll ?? id;
      });
    const evidence = this.lazyRolls.keeping(this.evidence, live);
    const key = `${evidence.id} ${awaited} ${decides} ${answers.key}`;
    if (!this.contexts.has(key)) this.contexts.set(key, this.contexts.size);
    const saved = machine.saveStack();
    const stack = this.stacks.idOf(this.contexts.get(key)!, saved, saved.length);
    if (stack < this.byStack.length) return this.byStack[stack]!;
    const tree = new TraceTree(this.trees.length);
    tree.stack = stack;
    tree.creatures = machine.creatures;
    tree.context = { evidence, answers, awaited, decides };
    this.trees.push(tree);
    this.byStack.push(tree);
    return tree;
  }

  /** The state of another machine of the same program, which must hold no lazy rolls. */
  stateOf(other: Machine): TraceState {
    const { machine } = this;
    machine.world = new Int32Array(0);
    machine.load(other.save());
    this.evidence = this.lazyRolls.noEvidence;
    this.answers = this.first.context!.answers;
    return { tree: this.treeHere(0), delta: this.encoding.encode(machine.world) };
  }

  /** The machine, put at the start of a tree. */
  machineAt(tree: TraceTree, delta: Int32Array): Machine {
    const { machine } = this;
    machine.load(this.stacks.cellsOf(tree.stack));
    machine.world = this.world.subarray(0, this.cellsInUse);
    this.encoding.decode(delta, machine.world);
    machine.refuel();
    return machine;
  }

  /** Fails as play would, for rules that have run past the limit of steps. */
  overrun(tree: TraceTree, delta: Int32Array): void {
    const machine = this.machineAt(tree, delta);
    machine.fuel = 0;
    machine.run();
  }

  /** A game's decisions may lie anywhere in a turn, so its transitions also end where another creature takes over. */
  private startsTurn(): boolean {
    const { machine } = this;
    if (!this.controls || this.last === undefined || machine.get(FLAGS) & BUSY) return false;
    return machine.get(ACTOR) !== NOBODY && machine.stack[machine.get(CALLER) + ACTOR] === NOBODY;
  }

  private readonly halts = (next: Instruction): boolean => {
    const { machine } = this;
    // What a happening hands back is not part of the state, so a tree cannot end just as one returns.
    const returned = machine.frame < this.frame;
    const entered = machine.frame > this.frame && (this.last?.marks === "pick" || this.startsTurn());
    const started = machine.queue.length < this.queued || entered;
    this.boundary = started ? AT_ACTION : next.marks === "change" || this.last?.marks === "change" ? AT_CHANGE : 0;
    this.frame = machine.frame;
    this.queued = machine.queue.length;
    const first = this.last === undefined;
    this.last = next;
    return (
      !first &&
      (this.boundary > 0 ||
        (next.reorder !== undefined && machine.creatures > FEW_CREATURES) ||
        (this.tracer.branchings >= BRANCHINGS_IN_TREE && !returned))
    );
  };

  private roll(request: RollRequest, leaf: TraceNode): TraceTree {
    const { slot, evidence } = this.lazyRolls.withRoll(this.evidence, request.dice);
    this.evidence = evidence;
    leaf.rolls = evidence.rolls[slot]!;
    leaf.into = slot;
    const defer = !this.listsRolls && largestTotal(request.dice) <= LIMITS.number ? request.defer : undefined;
    defer?.(FIRST_LAZY_ROLL + slot);
    return this.treeHere(defer ? 0 : FIRST_LAZY_ROLL + slot);
  }

  private halted(leaf: TraceNode): TraceTree {
    const { machine, last } = this;
    const reorder = machine.creatures > FEW_CREATURES ? last?.reorder : undefined;
    if (reorder) machine.resume();
    leaf.reorder = reorder;
    const tree = this.treeHere(0);
    tree.boundary = Math.max(tree.boundary, this.boundary);
    return tree;
  }

  /** A player sees the dice, so every roll that can still matter is revealed before a decision. */
  private beforeDecision(): TraceTree {
    clearDeadRegisters(this.machine);
    replaceLazyRolls(this.machine, (id) => this.reveal(id));
    return Object.assign(this.treeHere(0, true), { boundary: AT_ACTION });
  }

  private makeMove(request: MoveRequest, leaf: TraceNode): TraceTree {
    const moves = request.list();
    this.tracer.chooses(moves.point, this.move);
    const roll = moves.make(this.move);
    return roll ? this.roll(roll, leaf) : this.treeHere(0);
  }

  private run({ awaited, decides }: TraceContext, leaf: TraceNode): TraceTree {
    const { machine, controls } = this;
    const { layout } = this.program.stats;
    // An instruction that awaits a roll has been left to the tactic, which is drawing among equals.
    machine.controls = controls && ((who) => !awaited && controls(layout.cell(machine, who, SIDE)));
    return drive<TraceTree>(machine, {
      move: (request) => (decides ? this.makeMove(request, leaf) : this.beforeDecision()),
      breakpoint: { at: this.halts, hit: () => this.halted(leaf) },
      roll: (request) => {
        if (!isLazyRoll(awaited)) return this.roll(request, leaf);
        request.accept(this.program.stats.store.dice(awaited));
        awaited = 0;
        return undefined;
      },
      choice: (request) => this.answers.reply(request),
      round: (request) => {
        request.proceed();
        return Object.assign(this.treeHere(0), { boundary: AT_ACTION, startsRound: true });
      },
      stage: (request) => {
        request.proceed();
        return Object.assign(this.treeHere(0), { boundary: AT_ACTION, stage: request.index });
      },
      script: (request) => {
        if (request.step.do === "script answer")
          (this.answers = this.answers.with(request.step.label, request.step.answer)).attach(machine);
        request.proceed();
      },
      report: (request) => {
        const end = this.endOf(request, machine);
        return end === undefined ? request.proceed() : this.endTree(end);
      },
      done: (request) => this.endTree(this.endOf(request, machine) ?? 0),
    });
  }

  /** Adds the path that a state takes through a tree. `answer` says how the lazy rolls fell, and `move` what is decided. */
  record(tree: TraceTree, delta: Int32Array, answer: (query: DiceQuery) => number, move = 0): void {
    const machine = this.machineAt(tree, delta);
    const context = tree.context!;
    const leaf = new TraceNode(LEAF);
    const { layout, store } = this.program.stats;
    const { fuel } = machine;
    this.evidence = context.evidence;
    this.answers = context.answers;
    this.sampleAnswer = answer;
    this.move = move;
    this.last = undefined;
    this.frame = machine.frame;
    this.queued = machine.queue.length;
    this.tracer.begin(tree, machine.world);
    context.answers.attach(machine).observer = this.tracer;
    store.oracle = this;
    try {
      leaf.next = this.run(context, leaf);
    } catch (error) {
      throw withSpan(error, machine.span());
    } finally {
      machine.observer = machine.controls = store.oracle = undefined;
    }
    this.paths++;
    leaf.steps = fuel - machine.fuel;
    this.steps += leaf.steps + machine.top;
    if (leaf.reorder) for (const cell of orderCells(machine.creatures, layout)) this.encoding.markWritten(cell);
    this.tracer.finish(leaf);
  }
}
