// Finds the formulas and steps inside any part of a rule graph. A formula is any object with an `op` and a step any
// object with a `do`, so no other node may have a field of either name.
import type { Formula, Group } from "./formulas.ts";
import type { Feature } from "./graph.ts";
import type { Step } from "./steps.ts";

interface Contents {
  formulas: Formula[];
  steps: Step[];
}

function collect(part: unknown, into: Contents): void {
  if (typeof part !== "object" || part === null) return;
  if (Array.isArray(part)) {
    for (const item of part) collect(item, into);
    return;
  }
  if ("op" in part) into.formulas.push(part as Formula);
  if ("do" in part) into.steps.push(part as Step);
  for (const key in part) if (key !== "span") collect((part as Record<string, unknown>)[key], into);
}

/** Graph nodes are immutable, and linking asks about the same nodes for every scene. */
const contentsCache = new WeakMap<object, Contents>();

function collectCached<Field extends keyof Contents>(
  part: unknown,
  field: Field,
  into: Contents[Field][number][],
): Contents[Field] {
  if (Array.isArray(part)) for (const item of part) collectCached(item, field, into);
  else if (typeof part === "object" && part !== null) {
    let contents = contentsCache.get(part);
    if (!contents) {
      collect(part, (contents = { formulas: [], steps: [] }));
      contentsCache.set(part, contents);
    }
    for (const node of contents[field]) into.push(node);
  }
  return into as Contents[Field];
}

/** Every formula inside `part`, which is a node or nested arrays of nodes. A formula comes before its operands. */
export const formulasIn = (part: unknown): Formula[] => collectCached(part, "formulas", []);
export const stepsIn = (part: unknown): Step[] => collectCached(part, "steps", []);

/** The names of the happenings that the steps in `part` call. */
export const calledIn = (part: unknown): string[] =>
  stepsIn(part).flatMap((step) => (step.do === "call" ? [step.call.happening] : []));
/** The names of the actions that the features' `try` lines pick. */
export const triedBy = (features: readonly Feature[]): string[] =>
  features.flatMap(({ tries }) => tries.map(({ call }) => call.happening));

export const takesFeature = (step: Step, name: string): boolean =>
  step.do === "take" && step.feature.op === "feature" && step.feature.name === name;

export const tagsReadIn = (part: unknown): string[] =>
  formulasIn(part).flatMap((formula) => (formula.op === "part" && formula.part === "tag" ? [formula.name] : []));

/** Strips the number that tells creatures of one name apart: `Bandit 2` is a Bandit. */
export const unnumbered = (name: string): string => name.replace(/ \d+$/, "");

/** The group that a step chooses from or loops over. */
export const groupOf = (step: Step): Group | undefined =>
  step.do === "choose" ? step.from : step.do === "for each" ? step.group : undefined;

/** The operands of `a and b and c`. */
export const conjuncts = (formula: Formula): Formula[] =>
  formula.op === "and" ? [...conjuncts(formula.left), ...conjuncts(formula.right)] : [formula];
