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

/** A part of a graph never changes once it is made, and every scene that is linked asks after the same parts. */
const contentsCache = new WeakMap<object, Contents>();

function collectCached<Field extends keyof Contents>(
  part: unknown,
  field: Field,
  into: Contents[Field][number][],
): Contents[Field] {
  if (Array.isArray(part)) for (const item of part) collectCached(item, field, into);
  else if (typeof part === "object" && part !== null) {
    let contents = contentsCache.get(part);
    if (!contents) collect(part, (contents = { formulas: [], steps: [] }));
    contentsCache.set(part, contents);
    for (const node of contents[field]) into.push(node);
  }
  return into as Contents[Field];
}

/** Outermost first. */
export const formulasIn = (part: unknown): Formula[] => collectCached(part, "formulas", []);
export const stepsIn = (part: unknown): Step[] => collectCached(part, "steps", []);

/** The happenings that a part does, and those that features have their holders try. */
export const calledIn = (part: unknown): string[] =>
  stepsIn(part).flatMap((step) => (step.do === "call" ? [step.call.happening] : []));
export const triedBy = (features: readonly Feature[]): string[] =>
  features.flatMap(({ tries }) => tries.map(({ call }) => call.happening));

export const tagsReadIn = (part: unknown): string[] =>
  formulasIn(part).flatMap((formula) => (formula.op === "part" && formula.part === "tag" ? [formula.name] : []));

/** Namesakes in a cast are numbered: `Bandit 2` is a Bandit. */
export const unnumbered = (name: string): string => name.replace(/ \d+$/, "");

/** What a step chooses from, or goes through. */
export const groupOf = (step: Step): Group | undefined =>
  step.do === "choose" ? step.from : step.do === "for each" ? step.group : undefined;

/** The parts of `a and b and c`. */
export const conjuncts = (formula: Formula): Formula[] =>
  formula.op === "and" ? [...conjuncts(formula.left), ...conjuncts(formula.right)] : [formula];
