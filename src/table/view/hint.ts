// A hint as people at the table see it: each option with its move and its chance.
import type { Chance, Hint } from "../../analysis/index.ts";
import type { Move } from "../../data/index.ts";
import { fail } from "../../syntax/index.ts";
import { known } from "../../util/index.ts";
import { type ChoiceRequest, NOBODY, SIDE } from "../../vm/index.ts";
import { actionsOf } from "../state/choices.ts";
import type { Runner } from "../state/runner.ts";
import type { Session } from "../state/session.ts";

export interface TableHint extends Omit<Hint, "chances" | "best"> {
  /** The chooser's side, whose chances these are. */
  side: number;
  /** What the chances are of. */
  goal: "fight" | "adventure";
  /**
   * One option is `advised`: the tactic's own, unless another is clearly better. In a solved hint, an action that needs
   * permission has no `chance`.
   */
  options: (Partial<Chance> & { label: string; move: Move; advised: boolean })[];
}

function movesOf(runner: Runner, choice: ChoiceRequest): Move[] {
  if (!choice.picksAction) return choice.options.map((answer) => ({ do: "answer", answer }));
  const moves = choice.options.map((): Move => ({ do: "pass" }));
  for (const { name: action, targetOptions } of actionsOf(runner, choice))
    for (const { name: target, option } of targetOptions)
      moves[option] = { do: "act", action, ...(target && { target }) };
  return moves;
}

/** The choice that is waiting, if it is someone's and there is something to win. */
export const choiceToAdviseOn = ({ waiting, scene }: Runner): ChoiceRequest | undefined =>
  waiting?.kind === "choice" && waiting.who !== NOBODY && scene.goal ? waiting : undefined;

export function hintOf({ runner, controls }: Session): TableHint {
  const { machine, scene } = runner;
  const waiting = choiceToAdviseOn(runner);
  if (!waiting || !scene.goal)
    return fail({
      code: "not-now",
      message: "There is no hint to give now.",
      hint: "Ask when someone has a choice to make in a fight or an adventure.",
    });
  const { chances, best, ...method } = controls.goodPlay.advise(scene.program, machine);
  const moves = movesOf(runner, waiting);
  return {
    ...method,
    side: scene.program.stats.layout.cell(machine, waiting.who, SIDE),
    goal: scene.goal,
    options: waiting.options.map((label, option) => ({
      label,
      move: known(moves[option]),
      ...chances[option],
      advised: option === best,
    })),
  };
}
