// Monte Carlo sampling, by walking compiled traces. With the same seed it rolls the same dice as play, and reaches the
// same end.
import { answerTo, type Dice, FIRST_LAZY_ROLL, isLazyRoll, type SeededDice } from "../../dice/index.ts";
import { LIMITS } from "../../util/index.ts";
import type { Machine } from "../../vm/index.ts";
import type { DiceQuery } from "../trace/lazy-rolls.ts";
import type { Recorder } from "../trace/recorder.ts";
import type { EndingKey, TraceTree } from "../trace/trace-tree.ts";
import {
  ASK,
  ASKED,
  CompiledTraces,
  EFFECT,
  END,
  QUERY,
  LINKS,
  LOW,
  STEPS,
  NEXT_TREE,
  TOP,
  WRITES,
} from "./compiled-traces.ts";
import type { Census } from "./census.ts";
import { Roller, type RollOutcome } from "./roller.ts";
import { SlotValues } from "./slot-values.ts";
import { StateCache, type Stop } from "./state-cache.ts";
import { NO_EFFECT, TraceCompiler } from "./trace-compiler.ts";

/** A short job would not win back the cost of filling a state cache. */
const RUNS_BEFORE_STATE_CACHE = 2_000;
const AS_RECORDED = new Int32Array(0);

export class Sampler {
  readonly recorder: Recorder;
  /** The rounds of the last run. */
  rounds = 0;
  /** How many compiled traces have been walked in all: a measure of work. */
  walked = 0;
  /** Is shown the state at the start of each stage of an adventure. */
  onStage?: (stage: number, machine: Machine) => void;
  /** Is shown each state at which dice are rolled or a round starts. */
  census: Census | undefined = undefined;
  private start: Int32Array = AS_RECORDED;
  /** For this start: the runs so far, their state cache, and their first stop in it. */
  private runs = 0;
  private startTree: TraceTree;
  private stateCache: StateCache | undefined = undefined;
  private first: Stop | undefined = undefined;
  /** Where the last walk stopped. */
  private readonly stop: Stop;
  private readonly current: SlotValues;
  private readonly compiled: CompiledTraces;
  private readonly compiler: TraceCompiler;
  private readonly rollers: (Roller | undefined)[] = [];
  /** By slot of a lazy roll: how it fell. */
  private readonly rolled: RollOutcome[] = [];
  /** The ending of a run that reaches the limit of rounds. */
  private readonly stalled: (machine: Machine) => EndingKey;

  constructor(recorder: Recorder, stalled: (machine: Machine) => EndingKey) {
    this.recorder = recorder;
    this.stalled = stalled;
    this.startTree = recorder.first;
    this.stop = { tree: recorder.first, roller: undefined, into: 0, steps: 0, state: -1, next: [] };
    this.current = new SlotValues(recorder.encoding);
    this.compiled = new CompiledTraces(recorder.encoding);
    this.compiler = new TraceCompiler(recorder, this.compiled, this.current, this.answer);
  }

  private compute({ asked }: DiceQuery): number {
    const { store } = this.recorder.program.stats;
    const rollOf = (id: number): Dice => (isLazyRoll(id) ? this.rolled[id - FIRST_LAZY_ROLL]!.roll! : store.dice(id));
    return answerTo(asked.question, rollOf, (dice) => store.idOfDice(dice));
  }

  private readonly answer = (query: DiceQuery): number => {
    const { id, slots } = query.asked;
    return slots.length > 1 ? this.compute(query) : (this.rolled[slots[0]!]!.answers[id] ??= this.compute(query));
  };

  private rollerOf(dice: number): Roller {
    while (this.rollers.length <= dice) this.rollers.push(undefined);
    return (this.rollers[dice] ??= new Roller(
      this.recorder.program.stats.store.dice(dice),
      this.recorder.uses("roll outcomes"),
    ));
  }

  /** Walks the compiled trace from a tree, makes its writes, and returns where its JUMP lies. */
  private take(tree: number): number {
    const { compiled, current } = this;
    const { values } = current;
    let { code } = compiled;
    let at = tree < compiled.roots.length ? compiled.roots[tree]! : 0;
    for (;;) {
      while (at > 0) {
        const way = values[code[at]!]! - values[code[at + 1]!]! - code[at + LOW]!;
        const top = code[at + TOP]!;
        at = code[at + LINKS + (way <= 0 ? 0 : way >= top ? top : way)]!;
      }
      if (at === 0) {
        at = this.compiler.linkFrom(this.recorder.trees[tree]!);
        code = compiled.code;
      } else if (code[-at] === ASK) {
        values[current.answer] = this.answer(this.compiler.queries[code[QUERY - at]!]!);
        at = code[ASKED - at]!;
      } else {
        for (let write = WRITES - at, end = code[END - at]!; write < end; write += 2)
          values[code[write]!] = code[write + 1]!;
        return -at;
      }
    }
  }

  /** Plays on from a tree to the next stop, with `fuel` steps left in the round. */
  private walk(from: TraceTree, fuel: number): Stop {
    const { recorder, current, compiled, stop } = this;
    for (let { id } = from, steps = 0; ;) {
      this.walked++;
      const jump = this.take(id);
      const { code } = compiled;
      id = code[jump + NEXT_TREE]!;
      steps += code[jump + STEPS]!;
      const effect = code[jump + EFFECT]!;
      if (effect === NO_EFFECT && steps <= fuel) continue;
      const leaf = this.compiler.effects[effect];
      const tree = recorder.trees[id]!;
      leaf?.reorder?.(current, tree.creatures);
      if (steps > fuel && tree.end === undefined) recorder.overrun(tree, current.asDelta());
      if (leaf?.reorder && !tree.startsRound) continue;
      stop.tree = tree;
      stop.steps = steps;
      stop.roller = leaf?.rolls ? this.rollerOf(leaf.rolls) : undefined;
      stop.into = leaf ? leaf.into : 0;
      return stop;
    }
  }

  private firstStop(start: Int32Array, tree: TraceTree): Stop {
    const { recorder, compiled } = this;
    if (start !== this.start || tree !== this.startTree) {
      this.startTree = tree;
      compiled.begin();
      this.start = start;
      this.runs = 0;
      this.stateCache = undefined;
      this.first = undefined;
    }
    compiled.revise();
    if (this.first) return this.first;
    if (++this.runs === RUNS_BEFORE_STATE_CACHE && recorder.uses("states"))
      this.stateCache = new StateCache(this.current, this.rolled);
    this.current.load(start);
    const stop = this.walk(tree, recorder.fuel);
    return (this.first = this.stateCache?.intern(stop)) ?? stop;
  }

  /** Where a cached stop leads, the first time that the dice land this way. */
  private leave(from: Stop, way: number, fuel: number): Stop {
    const stateCache = this.stateCache!;
    stateCache.restore(from);
    const stop = this.walk(from.tree, fuel);
    while (from.next.length <= way) from.next.push(undefined);
    return (from.next[way] = stateCache.intern(stop)) ?? stop;
  }

  /** Plays the scene once. */
  run(dice: SeededDice, start: Int32Array = AS_RECORDED, from = this.recorder.first): EndingKey {
    const { recorder } = this;
    this.rounds = 0;
    for (let stop = this.firstStop(start, from), fuel = recorder.fuel, reserve = LIMITS.roundsOfSteps * fuel; ;) {
      const { tree, roller, next } = stop;
      if (tree.end !== undefined) return tree.end;
      fuel -= stop.steps;
      if (this.census && stop.state < 0) this.census.see(tree, this.current.asDelta(), this.current.count);
      const way = roller ? (this.rolled[stop.into] = roller.throw(dice)).id : 0;
      if (tree.stage >= 0 && this.onStage) {
        if (stop.state >= 0) this.stateCache?.restore(stop);
        this.onStage(tree.stage, recorder.machineAt(tree, this.current.asDelta()));
      }
      if (tree.startsRound) {
        if (this.rounds >= LIMITS.rounds || (reserve -= recorder.fuel - fuel) < 0) {
          if (stop.state >= 0) this.stateCache?.restore(stop);
          return this.stalled(recorder.machineAt(tree, this.current.asDelta()));
        }
        this.rounds++;
        fuel = recorder.fuel;
      }
      if (stop.state < 0) stop = this.walk(tree, fuel);
      else {
        const known = way < next.length ? next[way] : undefined;
        stop = known && known.steps <= fuel ? known : this.leave(stop, way, fuel);
      }
    }
  }
}
