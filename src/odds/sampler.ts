// Plays a scene many times by walking its blocks. With the same seed it rolls the same dice as play, to the same end.
import type { Dice } from "../run/dice.ts";
import type { Machine } from "../run/machine.ts";
import type { SeededDice } from "../run/sources.ts";
import { FIRST_UNSEEN, isUnseen } from "../run/store.ts";
import { LIMITS } from "../syntax/limits.ts";
import { type Block, LEAF, type Node, TEST } from "./blocks.ts";
import { ChangedCells } from "./changes.ts";
import { answerTo } from "./dice/tally.ts";
import { type Landing, Thrower } from "./landings.ts";
import type { Recorder } from "./recorder.ts";
import type { Inquiry } from "./unseen.ts";

export class Sampler {
  readonly recorder: Recorder;
  /** Of the last run. */
  rounds = 0;
  /** How many blocks have been walked in all. */
  walked = 0;
  private readonly cells: ChangedCells;
  private readonly throwers: (Thrower | undefined)[] = [];
  /** By slot. */
  private readonly landed: Landing[] = [];
  /** What to call a game that does not end. */
  private readonly stalled: (machine: Machine) => string;

  constructor(recorder: Recorder, stalled: (machine: Machine) => string) {
    this.recorder = recorder;
    this.stalled = stalled;
    this.cells = new ChangedCells(recorder.changes, recorder.changes.blank());
  }

  private workOut({ asked }: Inquiry): number {
    const { store } = this.recorder.program.sheets;
    const rollOf = (id: number): Dice => (isUnseen(id) ? this.landed[id - FIRST_UNSEEN]!.roll! : store.dice(id));
    return answerTo(asked.question, rollOf, (dice) => store.idOfDice(dice));
  }

  private readonly answer = (inquiry: Inquiry): number => {
    const { id, slots } = inquiry.asked;
    return slots.length > 1 ? this.workOut(inquiry) : (this.landed[slots[0]!]!.answers[id] ??= this.workOut(inquiry));
  };

  private leafOf(block: Block, changes: Int32Array): Node {
    for (;;) {
      let node = block.root;
      while (node !== undefined) {
        if (node.sort === TEST) {
          const value = changes[node.slot]! ^ node.usual;
          node = node.low <= value && value <= node.high ? node.yes : node.no;
        } else if (node.sort === LEAF) return node;
        else node = node.branches!.get(this.answer(node.inquiry!));
      }
      this.recorder.record(block, changes, this.answer);
    }
  }

  /** What one game comes to. */
  run(dice: SeededDice, start?: Int32Array): string {
    const { recorder, cells } = this;
    const { changes } = cells;
    const { fuel } = recorder;
    for (let slot = 0, { count } = recorder.changes; slot < count; slot++) changes[slot] = start ? start[slot]! : 0;
    let [block, steps, reserve, walked] = [recorder.first, 0, LIMITS.roundsOfSteps * fuel, 0];
    this.rounds = 0;
    while (block.end === undefined) {
      const leaf = this.leafOf(block, changes);
      const { writes } = leaf;
      if ((steps += leaf.steps) > fuel) recorder.overrun(block, changes);
      for (let at = 0; at < writes.length; at += 2) changes[writes[at]!] = writes[at + 1]!;
      block = leaf.next!;
      walked++;
      if (leaf.rolls !== 0)
        this.landed[leaf.into] = (this.throwers[leaf.rolls] ??= new Thrower(
          recorder.program.sheets.store.dice(leaf.rolls),
        )).throw(dice);
      if (leaf.orders !== undefined) leaf.orders(cells, block.creatures);
      if (!block.startsRound) continue;
      if (this.rounds >= LIMITS.rounds || (reserve -= steps) < 0) break;
      this.rounds++;
      steps = 0;
    }
    this.walked += walked;
    return block.end ?? this.stalled(recorder.machineAt(block, changes));
  }
}
