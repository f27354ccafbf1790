// The options of a choice, as people see and name them.
import type { Move } from "../../data/index.ts";
import { indexGraph } from "../../graph/index.ts";
import { fail } from "../../syntax/index.ts";
import { known, listed } from "../../util/index.ts";
import { type ChoiceRequest, NOBODY } from "../../vm/index.ts";
import { findNamed } from "./names.ts";
import type { Runner } from "./runner.ts";
import { passOption } from "./turns.ts";

export interface ActionOption {
  name: string;
  text?: string;
  refusal?: string;
  /** Each target's name, and its index among the request's options. An action with no target has one, named "". */
  targetOptions: { name: string; option: number }[];
}

/** The chooser's actions, allowed or not. An action that a feature declares is listed only for holders of the feature. */
export function actionsOf(runner: Runner, { who }: ChoiceRequest): ActionOption[] {
  const { scene, machine } = runner;
  const { stats } = scene.program;
  const { layout } = stats;
  let option = 0;
  return runner.offers().flatMap(({ action: name, targets, refusal }) => {
    const { within, removed, text } = known(indexGraph(layout.graph).happenings.get(name));
    if (removed || (within !== undefined && !stats.holds(layout.featureId(within))(machine, who))) return [];
    const targetOptions = targets.map((target) => ({
      name: target === NOBODY ? "" : layout.nameOf(machine, target),
      option: option++,
    }));
    return [
      { name, text, targetOptions, refusal: targetOptions.length > 0 ? undefined : refusal || "a rule forbids it" },
    ];
  });
}

/** The request that is waiting, and the index of the option that a move stands for. */
export function optionFor(runner: Runner, move: Move & { do: "act" | "pass" | "answer" }): [ChoiceRequest, number] {
  const { waiting } = runner;
  if (waiting?.kind !== "choice" || (move.do === "answer") === waiting.picksAction) {
    const message = move.do === "answer" ? "No question is being asked." : "Nobody is to pick an action now.";
    return fail({ code: "not-now", message, hint: "See what the table is waiting for." });
  }
  if (move.do === "pass") return [waiting, passOption(waiting)];
  if (move.do === "answer") {
    const options = waiting.options.map((name, option) => ({ name, option }));
    return [waiting, findNamed(move.answer, options, `an answer to "${waiting.question}"`).option];
  }
  const who = runner.scene.program.stats.layout.nameOf(runner.machine, waiting.who);
  const { name, targetOptions, refusal } = findNamed(move.action, actionsOf(runner, waiting), `an action of ${who}`);
  const [only, another] = targetOptions;
  if (!only)
    return fail({ code: "not-allowed", message: `${name} is not allowed: ${refusal}.`, hint: "Pick another." });
  const targets = targetOptions.filter((target) => target.name);
  if (move.target !== undefined) return [waiting, findNamed(move.target, targets, `a target for ${name}`).option];
  if (!another) return [waiting, only.option];
  const hint = `Name ${listed(targets.map((target) => target.name))}.`;
  return fail({ code: "needs-target", message: `${name} needs a target.`, hint });
}
