// Plays a scene many times by walking its blocks. With the same seed it rolls the same dice as play, to the same end.
import type { Dice } from "../run/dice.ts";
import type { Machine } from "../run/machine.ts";
import type { SeededDice } from "../run/sources.ts";
import { FIRST_UNSEEN, isUnseen } from "../run/store.ts";
import { LIMITS } from "../syntax/limits.ts";

import { ChangedCells } from "./changes.ts";
import { answerTo } from "./dice/tally.ts";
import { type Landing, Thrower } from "./landings.ts";
import type { Recorder } from "./recorder.ts";
import { JUMP_BLOCK, JUMP_LEAF, JUMP_STEPS, Shortcuts } from "./shortcuts.ts";
import type { Inquiry } from "./unseen.ts";

export class Sampler {
  readonly recorder: Recorder;
  /** Of the last run. */
  rounds = 0;
  /** How many shortcuts have been walked in all. */
  walked = 0;
  private readonly cells: ChangedCells;
  private readonly shortcuts: Shortcuts;
  private readonly throwers: (Thrower | undefined)[] = [];
  /** By slot. */
  private readonly landed: Landing[] = [];
  /** What to call a game that does not end. */
  private readonly stalled: (machine: Machine) => string;

  constructor(recorder: Recorder, stalled: (machine: Machine) => string) {
    this.recorder = recorder;
    this.stalled = stalled;
    this.shortcuts = new Shortcuts(recorder, this.answer);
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

  private throwerOf(dice: number): Thrower {
    while (this.throwers.length <= dice) this.throwers.push(undefined);
    return (this.throwers[dice] ??= new Thrower(this.recorder.program.sheets.store.dice(dice)));
  }

  /** What one game comes to. */
  run(dice: SeededDice, start?: Int32Array): string {
    const { recorder, cells, shortcuts } = this;
    const { changes } = cells;
    const { fuel } = recorder;
    for (let slot = 0, { count } = recorder.changes; slot < count; slot++) changes[slot] = start ? start[slot]! : 0;
    let block = recorder.first;
    let [steps, reserve, walked] = [0, LIMITS.roundsOfSteps * fuel, 0];
    this.rounds = 0;
    shortcuts.refresh();
    while (block.end === undefined) {
      const jump = shortcuts.take(block, changes);
      const { code } = shortcuts;
      const leaf = shortcuts.leaves[code[jump + JUMP_LEAF]!];
      block = recorder.blocks[code[jump + JUMP_BLOCK]!]!;
      walked++;
      if (leaf?.orders) leaf.orders(cells, block.creatures);
      else if (leaf) this.landed[leaf.into] = this.throwerOf(leaf.rolls).throw(dice);
      if ((steps += code[jump + JUMP_STEPS]!) > fuel && block.end === undefined) recorder.overrun(block, changes);
      if (!block.startsRound) continue;
      if (this.rounds >= LIMITS.rounds || (reserve -= steps) < 0) break;
      this.rounds++;
      steps = 0;
    }
    this.walked += walked;
    return block.end ?? this.stalled(recorder.machineAt(block, changes));
  }
}
