// Good play at the table. The advisor works on a copy of the machine with dice of its own, so the game's dice never move.
import { Advisor, type Hint } from "../../analysis/index.ts";
import type { Program } from "../../codegen/index.ts";
import { fail } from "../../syntax/index.ts";
import type { ChoiceRequest, Machine } from "../../vm/index.ts";
import { unlessRefused } from "./losses.ts";

const advisors = new WeakMap<Program, Advisor>();

/** Gives hints, and makes the choices of the sides that play well. */
export class GoodPlay {
  /** The label of each option taken so far. */
  readonly taken: string[] = [];
  /** What was taken when the moves being replayed were first made. A search is slow, and a later release may differ. */
  private recorded?: readonly string[];
  private readonly seed: string;

  constructor(gameSeed: string, recorded: readonly string[] | undefined) {
    this.seed = `${gameSeed}/hint`;
    this.recorded = recorded;
  }

  endReplay(): void {
    this.recorded = undefined;
  }

  advise(program: Program, machine: Machine): Hint {
    const advisor = advisors.get(program) ?? new Advisor(program);
    advisors.set(program, advisor);
    return advisor.advise(machine, this.seed);
  }

  optionFor(program: Program, machine: Machine, { options, suggested }: ChoiceRequest): number {
    if (options.length === 1) return 0;
    // An error on a path that the search only imagines must not stop the game, so the tactic then decides.
    const option = this.recorded
      ? options.indexOf(this.recorded[this.taken.length] ?? "")
      : (unlessRefused(() => this.advise(program, machine).best) ?? suggested);
    const label = options[option];
    if (label === undefined)
      return fail({ code: "bad-field", message: "A move of this game is no longer open.", hint: "Start it again." });
    this.taken.push(label);
    return option;
  }
}
