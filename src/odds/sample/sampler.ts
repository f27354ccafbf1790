// Plays a scene many times by walking its blocks. With the same seed it rolls the same dice as play, to the same end.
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
  INQUIRY,
  LINKS,
  LOW,
  STEPS,
  TO_BLOCK,
  TOP,
  WRITES,
} from "./compiled-traces.ts";
import { Roller, type RollOutcome } from "./roller.ts";
import { SlotValues } from "./slot-values.ts";
import { StateCache, type Stop } from "./state-cache.ts";
import { NO_EFFECT, TraceCompiler } from "./trace-compiler.ts";

/** A short job would not win back what an atlas costs. */
const RUNS_BEFORE_ATLAS = 2_000;
const AS_RECORDED = new Int32Array(0);

export class Sampler {
  readonly recorder: Recorder;
  /** Of the last run. */
  rounds = 0;
  /** How many shortcuts have been walked in all. */
  walked = 0;
  private start: Int32Array = AS_RECORDED;
  /** Of games with this start: how many have been run, their atlas, and their first stop in it. */
  private runs = 0;
  private atlas: StateCache | undefined = undefined;
  private first: Stop | undefined = undefined;
  /** Where the last walk stopped. */
  private readonly stop: Stop;
  private readonly held: SlotValues;
  private readonly shortcuts: CompiledTraces;
  private readonly surveyor: TraceCompiler;
  private readonly throwers: (Roller | undefined)[] = [];
  /** By slot. */
  private readonly landed: RollOutcome[] = [];
  /** What to call a game that does not end. */
  private readonly stalled: (machine: Machine) => EndingKey;

  constructor(recorder: Recorder, stalled: (machine: Machine) => EndingKey) {
    this.recorder = recorder;
    this.stalled = stalled;
    this.stop = { block: recorder.first, thrower: undefined, into: 0, steps: 0, state: -1, next: [] };
    this.held = new SlotValues(recorder.delta);
    this.shortcuts = new CompiledTraces(recorder.delta);
    this.surveyor = new TraceCompiler(recorder, this.shortcuts, this.held, this.answer);
  }

  private workOut({ asked }: DiceQuery): number {
    const { store } = this.recorder.program.stats;
    const rollOf = (id: number): Dice => (isLazyRoll(id) ? this.landed[id - FIRST_LAZY_ROLL]!.roll! : store.dice(id));
    return answerTo(asked.question, rollOf, (dice) => store.idOfDice(dice));
  }

  private readonly answer = (inquiry: DiceQuery): number => {
    const { id, slots } = inquiry.asked;
    return slots.length > 1 ? this.workOut(inquiry) : (this.landed[slots[0]!]!.answers[id] ??= this.workOut(inquiry));
  };

  private throwerOf(dice: number): Roller {
    while (this.throwers.length <= dice) this.throwers.push(undefined);
    return (this.throwers[dice] ??= new Roller(this.recorder.program.stats.store.dice(dice)));
  }

  /** Changes the game as the next shortcut does, and says where its JUMP is. */
  private take(block: number): number {
    const { shortcuts, held } = this;
    const { values } = held;
    let { code } = shortcuts;
    let at = block < shortcuts.roots.length ? shortcuts.roots[block]! : 0;
    for (;;) {
      while (at > 0) {
        const way = values[code[at]!]! - values[code[at + 1]!]! - code[at + LOW]!;
        const top = code[at + TOP]!;
        at = code[at + LINKS + (way <= 0 ? 0 : way >= top ? top : way)]!;
      }
      if (at === 0) {
        at = this.surveyor.linkFrom(this.recorder.trees[block]!);
        code = shortcuts.code;
      } else if (code[-at] === ASK) {
        values[held.answer] = this.answer(this.surveyor.inquiries[code[INQUIRY - at]!]!);
        at = code[ASKED - at]!;
      } else {
        for (let write = WRITES - at, end = code[END - at]!; write < end; write += 2)
          values[code[write]!] = code[write + 1]!;
        return -at;
      }
    }
  }

  /** Plays on from a block to the next stop, with `fuel` steps left in the round. */
  private walk(from: TraceTree, fuel: number): Stop {
    const { recorder, held, shortcuts, stop } = this;
    for (let { id } = from, steps = 0; ;) {
      this.walked++;
      const jump = this.take(id);
      const { code } = shortcuts;
      id = code[jump + TO_BLOCK]!;
      steps += code[jump + STEPS]!;
      const deed = code[jump + EFFECT]!;
      if (deed === NO_EFFECT && steps <= fuel) continue;
      const leaf = this.surveyor.effects[deed];
      const block = recorder.trees[id]!;
      leaf?.orders?.(held, block.creatures);
      if (steps > fuel && block.end === undefined) recorder.overrun(block, held.asChanges());
      if (leaf?.orders && !block.startsRound) continue;
      stop.block = block;
      stop.steps = steps;
      stop.thrower = leaf?.rolls ? this.throwerOf(leaf.rolls) : undefined;
      stop.into = leaf ? leaf.into : 0;
      return stop;
    }
  }

  private firstStop(start: Int32Array): Stop {
    const { recorder, shortcuts } = this;
    if (start !== this.start) {
      shortcuts.begin();
      [this.start, this.runs, this.atlas, this.first] = [start, 0, undefined, undefined];
    }
    shortcuts.revise();
    if (this.first) return this.first;
    if (++this.runs === RUNS_BEFORE_ATLAS) this.atlas = new StateCache(this.held, this.landed);
    this.held.load(start);
    const stop = this.walk(recorder.first, recorder.fuel);
    return (this.first = this.atlas?.chart(stop)) ?? stop;
  }

  /** Where a stop in the atlas leads, the first time that the dice land this way. */
  private leave(from: Stop, way: number, fuel: number): Stop {
    const atlas = this.atlas!;
    atlas.visit(from);
    const stop = this.walk(from.block, fuel);
    while (from.next.length <= way) from.next.push(undefined);
    return (from.next[way] = atlas.chart(stop)) ?? stop;
  }

  /** What one game comes to. */
  run(dice: SeededDice, start: Int32Array = AS_RECORDED): EndingKey {
    const { recorder } = this;
    this.rounds = 0;
    for (let stop = this.firstStop(start), fuel = recorder.fuel, reserve = LIMITS.roundsOfSteps * fuel; ;) {
      const { block, thrower, next } = stop;
      if (block.end !== undefined) return block.end;
      fuel -= stop.steps;
      const way = thrower ? (this.landed[stop.into] = thrower.throw(dice)).id : 0;
      if (block.startsRound) {
        if (this.rounds >= LIMITS.rounds || (reserve -= recorder.fuel - fuel) < 0) {
          if (stop.state >= 0) this.atlas?.visit(stop);
          return this.stalled(recorder.machineAt(block, this.held.asChanges()));
        }
        this.rounds++;
        fuel = recorder.fuel;
      }
      if (stop.state < 0) stop = this.walk(block, fuel);
      else {
        const known = way < next.length ? next[way] : undefined;
        stop = known && known.steps <= fuel ? known : this.leave(stop, way, fuel);
      }
    }
  }
}
