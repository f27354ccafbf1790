// The options of a choice, as people see and name them.
import type { Move } from "../../data/index.ts";
import { indexGraph } from "../../graph/index.ts";
import { fail } from "../../syntax/index.ts";
import { known, listed } from "../../util/index.ts";
import { type ChoiceRequest, NOBODY } from "../../vm/index.ts";
import { findNamed } from "./names.ts";
import type { Runner } from "./runner.ts";

export interface ActionOption {
  name: string;
  text?: string;
  refusal?: string;
  /** An action that takes no target has one way, with no name. */
  ways: { name: string; option: number }[];
}

/** The actions that are the chooser's own. One that comes with a feature is nothing to those without it. */
export function actionsOf(runner: Runner, { who }: ChoiceRequest): ActionOption[] {
  const { scene, machine } = runner;
  const { stats } = scene.program;
  const { layout } = stats;
  let option = 0;
  return runner.offers().flatMap(({ action: name, targets, refusal }) => {
    const { within, removed, text } = known(indexGraph(layout.graph).happenings.get(name));
    if (removed || (within !== undefined && !stats.holds(layout.featureId(within))(machine, who))) return [];
    const ways = targets.map((one) => ({ name: one === NOBODY ? "" : layout.nameOf(machine, one), option: option++ }));
    return [{ name, text, ways, refusal: ways.length > 0 ? undefined : refusal || "a rule forbids it" }];
  });
}

export function optionFor(runner: Runner, move: Move & { do: "act" | "pass" | "answer" }): [ChoiceRequest, number] {
  const { waiting } = runner;
  if (waiting?.kind !== "choice" || (move.do === "answer") === waiting.picksAction) {
    const message = move.do === "answer" ? "No question is being asked." : "Nobody is to pick an action now.";
    return fail({ code: "not-now", message, hint: "See what the table is waiting for." });
  }
  if (move.do === "pass") return [waiting, waiting.options.length - 1];
  if (move.do === "answer") {
    const options = waiting.options.map((name, option) => ({ name, option }));
    return [waiting, findNamed(move.answer, options, `an answer to "${waiting.question}"`).option];
  }
  const who = runner.scene.program.stats.layout.nameOf(runner.machine, waiting.who);
  const { name, ways, refusal } = findNamed(move.action, actionsOf(runner, waiting), `an action of ${who}`);
  const [only, another] = ways;
  if (!only)
    return fail({ code: "not-allowed", message: `${name} is not allowed: ${refusal}.`, hint: "Pick another." });
  const targets = ways.filter((way) => way.name);
  if (move.target !== undefined) return [waiting, findNamed(move.target, targets, `a target for ${name}`).option];
  if (!another) return [waiting, only.option];
  const hint = `Name ${listed(targets.map((way) => way.name))}.`;
  return fail({ code: "needs-target", message: `${name} needs a target.`, hint });
}
