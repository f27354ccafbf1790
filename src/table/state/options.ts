// The options of a choice, as people see and name them.
import type { Move } from "../../data/index.ts";
import { indexGraph } from "../../graph/index.ts";
import { fail } from "../../syntax/index.ts";
import { known, listed } from "../../util/index.ts";
import { type ChoiceRequest, NOBODY } from "../../vm/index.ts";
import { pick } from "./names.ts";
import type { Run } from "./run.ts";

export interface Action {
  name: string;
  text?: string;
  refusal?: string;
  /** An action that takes no target has one way, with no name. */
  ways: { name: string; option: number }[];
}

/** The actions that are the chooser's own. One that comes with a feature is nothing to those without it. */
export function actionsOf(run: Run, { who }: ChoiceRequest): Action[] {
  const { stage, machine } = run;
  const { stats: sheets } = stage.program;
  const { layout } = sheets;
  let option = 0;
  return run.offers().flatMap(({ action: name, targets, refusal }) => {
    const { within, removed, text } = known(indexGraph(layout.graph).happenings.get(name));
    if (removed || (within !== undefined && !sheets.holds(layout.featureId(within))(machine, who))) return [];
    const ways = targets.map((one) => ({ name: one === NOBODY ? "" : layout.nameOf(machine, one), option: option++ }));
    return [{ name, text, ways, refusal: ways.length > 0 ? undefined : refusal || "a rule forbids it" }];
  });
}

export function optionFor(run: Run, move: Move & { do: "act" | "pass" | "answer" }): [ChoiceRequest, number] {
  const { waiting } = run;
  if (waiting?.kind !== "choice" || (move.do === "answer") === waiting.picksAction) {
    const message = move.do === "answer" ? "No question is being asked." : "Nobody is to pick an action now.";
    return fail({ code: "not-now", message, hint: "See what the table is waiting for." });
  }
  if (move.do === "pass") return [waiting, waiting.options.length - 1];
  if (move.do === "answer") {
    const options = waiting.options.map((name, option) => ({ name, option }));
    return [waiting, pick(move.answer, options, `an answer to "${waiting.question}"`).option];
  }
  const who = run.stage.program.stats.layout.nameOf(run.machine, waiting.who);
  const { name, ways, refusal } = pick(move.action, actionsOf(run, waiting), `an action of ${who}`);
  const [only, another] = ways;
  if (!only)
    return fail({ code: "not-allowed", message: `${name} is not allowed: ${refusal}.`, hint: "Pick another." });
  const targets = ways.filter((way) => way.name);
  if (move.target !== undefined) return [waiting, pick(move.target, targets, `a target for ${name}`).option];
  if (!another) return [waiting, only.option];
  const hint = `Name ${listed(targets.map((way) => way.name))}.`;
  return fail({ code: "needs-target", message: `${name} needs a target.`, hint });
}
