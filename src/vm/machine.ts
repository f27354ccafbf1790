// The one interpreter: a register machine whose whole state is integers. That state is the world, a stack of frames
// (one for each happening under way) and a queue. The machine runs until it needs something from outside, and returns
// that as a request. Play answers a roll from a seed and exact odds answer it every way, so the two cannot come to mean
// different things.
import type { Span } from "../../grammar/index.ts";
import { fail, placeOf, RulesError } from "../syntax/index.ts";
import { LIMITS, withCommas } from "../util/index.ts";
import type { Explanation } from "./explanation.ts";
import type { Address, CreatureId, Register } from "./indexes.ts";
import { TALLY_SIZE } from "./modifiers.ts";
import type { Request } from "./requests.ts";

/** The cells that start every frame. Its tags follow, and then its registers. */
const ROUTINE = 0;
export const PC: Register = 1;
export const CALLER: Register = 2;
export const ACTOR: Register = 3;
export const TARGET: Register = 4;
export const FLAGS: Register = 5;
export const CAUSE: Register = 6;
export const CAUSE_HOLDER: Register = 7;
export const TAGS: Register = 8;
/** In `FLAGS`. A frame is busy inside an action, a test or a table, where `then do` must wait. */
export const BUSY = 1;
export const PAYS = 2;
/** The caller asks only whether it would be allowed. */
export const DRY_RUN = 4;

/** Like every empty value, nobody is 0. */
export const NOBODY: CreatureId = 0;

export type Read = (machine: Machine) => number;

export interface Instruction {
  run: (machine: Machine) => void;
  span: Span;
  /** The registers that it reads and overwrites, and where it may go next. */
  reads: Register[];
  writes: Register[];
  next: { pc: number }[];
  /** An action is picked here, or a track is changed. */
  marks?: "pick" | "change";
  /** Set if the instruction only changes the turn order. It does the same to any cells. */
  reorder?: (cells: Cells, creatures: number) => void;
}

export interface Cells {
  read(at: Address): number;
  write(at: Address, value: number): void;
}

/** Is told of each use of the world, before it is made. */
export interface WorldObserver {
  reads(at: Address): void;
  tests(at: Address, low: number, high: number): void;
  compares(at: Address, other: Address): void;
  writes(at: Address, value: number): void;
}

export interface Routine {
  id: number;
  name: string;
  code: Instruction[];
  /** How many cells of its frame are always live, and how many there are. */
  head: number;
  size: number;
}

/** Something was read from a creature that is not there. In a hook's condition that only means no. */
export class NobodyError extends RulesError {}

/** Gives 0 where `read` needs a creature that is not there. */
export const unlessNobody =
  (read: Read): Read =>
  (machine) => {
    const { depth, self, index } = machine;
    try {
      return read(machine);
    } catch (error) {
      if (!(error instanceof NobodyError)) throw error;
      machine.depth = depth;
      machine.self = self;
      machine.index = index;
      return 0;
    }
  };

/** Formulas that read formulas, then the last of them, and a track's bound that reads the first. */
export const MAX_DEPTH = LIMITS.nesting + 2;

const NO_WORLD = new Int32Array(0);

export const withCapacity = (cells: Int32Array, size: number): Int32Array => {
  if (size <= cells.length) return cells;
  const larger = new Int32Array(size * 2);
  larger.set(cells);
  return larger;
};

export class Machine implements Cells {
  /** Used only through `read`, `within`, `isLess` and `write`, so that an observer misses nothing. */
  world: Int32Array = new Int32Array(0);
  creatures = 0;
  stack: Int32Array = new Int32Array(256);
  /** Where the current frame starts, and where the next would. */
  frame = -1;
  top = 0;
  /** Frames that `then do` has made ready. */
  queue: Int32Array[] = [];

  explanation?: Explanation;
  observer?: WorldObserver;
  /** Is told of each hook that runs, and in explained play of each that does not, with the reason. */
  onHook?: (line: Span, whyNot?: string) => void;
  /** Whether a question goes to whoever runs the machine rather than to the tactic. */
  asks: (question: string, who: CreatureId, picksAction: boolean) => boolean = () => false;
  /** Whether a creature's other decisions go to a solver. */
  controls?: (who: CreatureId) => boolean;
  fuel: number = LIMITS.steps;

  // Scratch, which means nothing between instructions.
  /** The owner and index of the stat being worked out. */
  self = NOBODY;
  index = 0;
  depth = 0;
  readonly tallies = new Int32Array((2 * MAX_DEPTH + 2) * TALLY_SIZE);
  /** The formulas under way past `MAX_DEPTH`, outermost first. One that comes up twice is in a circle. */
  readonly tooDeep: string[] = [];
  /** What the happening that just ended hands back, or why it was refused. */
  returned: number[] = [];
  refusal?: string;

  /** The state before the action under way, kept if a failed action is to be undone. */
  private beforeAction?: Int32Array;
  private request?: Request;
  private saving: Int32Array = NO_WORLD;
  private readonly routines: readonly Routine[];

  constructor(routines: readonly Routine[]) {
    this.routines = routines;
  }

  read(at: Address): number {
    this.observer?.reads(at);
    return this.world[at]!;
  }

  /** A range test. It tells an observer less than a read does, so more states share one trace. */
  within(at: Address, low: number, high: number): boolean {
    this.observer?.tests(at, low, high);
    const value = this.world[at]!;
    return low <= value && value <= high;
  }

  isLess(at: Address, other: Address): boolean {
    this.observer?.compares(at, other);
    return this.world[at]! < this.world[other]!;
  }

  write(at: Address, value: number): void {
    this.observer?.writes(at, value);
    this.world[at] = value;
  }

  get(register: Register): number {
    return this.stack[this.frame + register]!;
  }

  set(register: Register, value: number): void {
    this.stack[this.frame + register] = value;
  }

  routineAt(frame: number): Routine {
    return this.routines[this.stack[frame + ROUTINE]!]!;
  }

  routineOf(frame: Int32Array): Routine {
    return this.routines[frame[ROUTINE]!]!;
  }

  /** The frames under way, innermost first. */
  frames(): number[] {
    const frames: number[] = [];
    for (let frame = this.frame; frame >= 0; frame = this.stack[frame + CALLER]!) frames.push(frame);
    return frames;
  }

  private callChain(): string {
    const names = this.frames()
      .reverse()
      .slice(1)
      .map((frame) => this.routineAt(frame).name);
    return names.length > 8 ? `${names.slice(0, 8).join(" → ")} → …` : names.join(" → ");
  }

  /** A large cast makes more work for each action, since every creature may be looked at. */
  refuel(): void {
    this.fuel = LIMITS.steps + 100 * this.creatures ** 2;
  }

  spend(steps: number): void {
    if ((this.fuel -= steps) >= 0) return;
    const within = this.callChain();
    const message = `The rules ran past the limit of ${withCommas(LIMITS.steps)} steps without an end${within ? `, in ${within}` : ""}.`;
    fail({
      code: "limit-steps",
      message,
      hint: "Look for a `repeat` that never ends, or for rules that keep setting each other off.",
    });
  }

  /** Looks at something for an explanation's sake, which must neither use up play's steps nor stop it with a fault. */
  observe<T>(look: () => T): T | undefined {
    const { fuel, depth, self, index } = this;
    try {
      return look();
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      return undefined;
    } finally {
      this.fuel = fuel;
      this.depth = depth;
      this.self = self;
      this.index = index;
    }
  }

  /** Clears a frame above the current one, and says where it starts. */
  prepare({ id, size }: Routine): number {
    this.stack = withCapacity(this.stack, this.top + size);
    this.stack.fill(0, this.top, this.top + size);
    this.stack[this.top + ROUTINE] = id;
    return this.top;
  }

  /** Makes the prepared frame the current one. */
  enter(): void {
    this.stack[this.top + CALLER] = this.frame;
    this.frame = this.top;
    this.top += this.routineAt(this.frame).size;
  }

  leave(): void {
    this.top = this.frame;
    this.frame = this.get(CALLER);
  }

  /** Ends every happening that is under way, and goes on with the scene's own steps. */
  unwind(): void {
    while (this.get(CALLER) >= 0) this.leave();
    this.queue = [];
    this.returned = [];
    this.refusal = undefined;
    this.explanation?.closeAll();
  }

  checkNesting(): void {
    let depth = 0;
    for (let frame = this.frame; frame >= 0; frame = this.stack[frame + CALLER]!) depth++;
    if (depth <= LIMITS.nesting + 1) return;
    const message = `Happenings nest deeper than the limit of ${LIMITS.nesting}: ${this.callChain()}`;
    fail({
      code: "limit-nesting",
      message,
      hint: "These rules set each other off. Add a condition or `once per`, or use `then do`.",
    });
  }

  /** Runs the current instruction again after what it has just started. */
  repeatInstruction(): void {
    this.stack[this.frame + PC]!--;
  }

  /**
   * Stops before the current instruction, which must have changed nothing: a saved state asks again when it is run.
   * The request goes on by calling `resume`.
   */
  pause(request: Request): void {
    this.repeatInstruction();
    this.request = request;
  }

  resume(): void {
    this.stack[this.frame + PC]!++;
  }

  undoFailedActions(): void {
    this.beforeAction = this.save();
  }

  /** Called by an instruction that is about to start an action, before it has changed anything. */
  checkpoint(): void {
    if (!this.beforeAction || this.get(FLAGS) & BUSY) return;
    this.repeatInstruction();
    this.beforeAction = this.save();
    this.resume();
  }

  rollBack(): void {
    if (this.beforeAction) this.load(this.beforeAction);
  }

  /** Takes on the creatures of another machine of the same program, and goes on from where it was itself. */
  adoptWorld({ creatures, world }: Machine): void {
    this.creatures = creatures;
    this.world = world.slice();
  }

  /** The line being run. */
  span(): Span | undefined {
    return this.frame < 0 ? undefined : this.routineAt(this.frame).code[this.get(PC)]?.span;
  }

  /** A fault may show in the base game, and lie in the hook that led there. */
  private attributeToHook(error: unknown, at: Span | undefined): void {
    const hooked = error instanceof RulesError ? this.frames().find((frame) => this.stack[frame + CAUSE]) : undefined;
    const caller = hooked === undefined ? -1 : this.stack[hooked + CALLER]!;
    const span = caller < 0 ? undefined : this.routineAt(caller).code[this.stack[caller + PC]! - 1]?.span;
    if (!span || span.file === at?.file || !(error instanceof RulesError)) return;
    for (const diagnostic of error.diagnostics) {
      if (diagnostic.code === "limit-nesting") diagnostic.span = span;
      else diagnostic.hint += ` It was started at ${placeOf(span)}.`;
    }
  }

  /** Runs to the next request, or until `halts` says so of the instruction that comes next. */
  run(): Request;
  run(halts: (next: Instruction) => boolean): Request | undefined;
  run(halts?: (next: Instruction) => boolean): Request | undefined {
    let instruction: Instruction | undefined;
    this.request = undefined;
    this.depth = 0;
    try {
      while (this.request === undefined && this.frame >= 0) {
        instruction = this.routineAt(this.frame).code[this.get(PC)]!;
        if (halts?.(instruction)) return undefined;
        this.resume();
        this.spend(1);
        instruction.run(this);
      }
    } catch (error) {
      this.attributeToHook(error, instruction?.span);
      this.rollBack();
      throw withSpan(error, instruction?.span);
    }
    return this.request ?? { kind: "done" };
  }

  /** The whole state. Two machines that save alike go on alike. */
  save(): Int32Array {
    return this.saveWith(this.world).slice();
  }

  /** The state without the world. Valid until the next save. */
  saveStack(): Int32Array {
    return this.saveWith(NO_WORLD);
  }

  private saveWith(world: Int32Array): Int32Array {
    const { stack, top, queue } = this;
    let at = 4 + world.length;
    const saved = (this.saving = withCapacity(
      this.saving,
      queue.reduce((size, frame) => size + frame.length, at + top),
    ));
    saved[0] = this.creatures;
    saved[1] = this.frame;
    saved[2] = top;
    saved[3] = world.length;
    saved.set(world, 4);
    for (let cell = 0; cell < top; cell++) saved[at++] = stack[cell]!;
    for (const frame of queue) {
      saved.set(frame, at);
      at += frame.length;
    }
    return saved.subarray(0, at);
  }

  load(saved: Int32Array): void {
    this.creatures = saved[0]!;
    this.frame = saved[1]!;
    this.top = saved[2]!;
    let at = 4 + saved[3]!;
    if (this.world.length === saved[3]) this.world.set(saved.subarray(4, at));
    else if (at > 4) this.world = saved.slice(4, at);
    this.stack = withCapacity(this.stack, this.top);
    this.stack.set(saved.subarray(at, (at += this.top)));
    this.queue = [];
    while (at < saved.length) this.queue.push(saved.slice(at, (at += this.routineOf(saved.subarray(at)).size)));
  }
}

/** Gives a fault in the rules the line at which it arose, if it has none. */
export function withSpan(error: unknown, span: Span | undefined): unknown {
  if (error instanceof RangeError && /call stack/i.test(error.message)) {
    return new RulesError([
      {
        severity: "error",
        code: "limit-nesting",
        message: "The formulas here nest too deep to work out.",
        hint: "Shorten the chain of formulas.",
        span,
      },
    ]);
  }
  if (error instanceof RulesError) for (const diagnostic of error.diagnostics) diagnostic.span ??= span;
  return error;
}
