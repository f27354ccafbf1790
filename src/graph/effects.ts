// The read set and the write set of a hook, within its happening. Hooks are ordered by these, and the checker warns
// where they decide nothing.
import type { Formula } from "./formulas.ts";
import type { Happening, Hook } from "./graph.ts";
import { formulasIn, stepsIn } from "./walk.ts";

/** A part of a happening through which one hook can depend on another. `giving X` is the act of setting tag X. */
export type HookResource = "target" | `${(Formula & { op: "part" })["part"] | "giving"} ${string}`;

/** The formulas of a hook without those of its `answer` lines. A tactic must not be able to change when a rule runs. */
function ownFormulasOf(hook: Hook): Formula[] {
  const formulas = formulasIn(hook);
  const answers = stepsIn(hook).flatMap((step) => ("question" in step ? step.question.answers : []));
  for (const formula of formulasIn(answers)) formulas.splice(formulas.indexOf(formula), 1);
  return formulas;
}

/** Reading a value or the outcome also reads whatever its formula does. */
export function readsOf(hook: Hook, happening: Happening): Set<HookResource> {
  const reads = new Set<HookResource>(hook.on ? ["target"] : []);
  const worklist = [ownFormulasOf(hook)];
  while (worklist.length > 0) {
    for (const formula of worklist.pop()!) {
      if (formula.op === "target") reads.add("target");
      if (formula.op !== "part" || formula.of !== undefined || reads.has(`${formula.part} ${formula.name}`)) continue;
      reads.add(`${formula.part} ${formula.name}`);
      if (formula.part === "value")
        worklist.push(formulasIn(happening.values.find(({ name }) => name === formula.name)?.base));
      if (formula.part === "outcome") worklist.push(formulasIn(happening.outcomes));
    }
  }
  // `untag` wins over `tag`, so it must run later.
  for (const step of stepsIn(hook.steps)) if (step.do === "untag") reads.add(`giving ${step.name}`);
  return reads;
}

export function writesOf({ steps }: Hook): HookResource[] {
  return stepsIn(steps).flatMap((step): HookResource[] => {
    if (step.do === "tag") return [`tag ${step.name}`, `giving ${step.name}`];
    if (step.do === "untag") return [`tag ${step.name}`];
    if (step.do === "modify") return [`value ${step.name}`];
    if (step.do === "reroll" || step.do === "explode")
      return step.rolls.map(({ name }): HookResource => `roll ${name}`);
    return step.do === "set target" ? ["target"] : step.do === "set outcome" ? ["outcome outcome"] : [];
  });
}

export const asksAnything = ({ steps }: Hook): boolean =>
  stepsIn(steps).some((step) => step.do === "branch" || step.do === "choose");
