// What `check` does once the rules compile: build limits, families and examples.
import type { Graph } from "../graph/index.ts";
import { type Diagnostic, RulesError } from "../syntax/index.ts";
import { checkBuildLimits } from "./build-limits.ts";
import { type ExampleResult, runExample } from "./examples.ts";
import { FamilySpace } from "./families.ts";

export interface Verification {
  diagnostics: Diagnostic[];
  examples: ExampleResult[];
  /** Examples and creatures of the rules beneath, which a house rule has made end differently or break a limit. */
  consequences: Diagnostic[];
  /** `members` is missing if there are too many to list. */
  families: { name: string; members?: number }[];
}

const asConsequence = (diagnostic: Diagnostic): Diagnostic => ({
  ...diagnostic,
  severity: "warning",
  code: "consequence",
});

function collectingErrors<T>(found: Diagnostic[], work: () => T[]): T[] {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    found.push(...error.diagnostics);
    return [];
  }
}

/** `beneath` compiles the rules up to a given file, to tell that file's own errors from those that a house rule causes. */
export function verify(graph: Graph, beneath: (file: string) => Graph | undefined): Verification {
  const diagnostics: Diagnostic[] = [];
  const examples = graph.examples.map((example) => runExample(graph, example));
  const families = collectingErrors(diagnostics, () =>
    graph.creatures
      .filter(({ choices }) => choices.length > 0)
      .map((family) => ({ name: family.name, members: new FamilySpace(graph, family).list()?.members.length })),
  );
  const top = graph.sources.at(-1)?.name;
  const consequences: Diagnostic[] = [];
  /** The rules up to a file, if others are laid over it. */
  const graphUpTo = (file: string | undefined): Graph | undefined =>
    file === undefined || file === top ? undefined : beneath(file);
  const limitsBeneath = new Map<Graph, Diagnostic[]>();
  const brokenIn = (earlier: Graph): Diagnostic[] => {
    const broken = limitsBeneath.get(earlier) ?? collectingErrors([], () => checkBuildLimits(earlier));
    limitsBeneath.set(earlier, broken);
    return broken;
  };
  for (const diagnostic of collectingErrors(diagnostics, () => checkBuildLimits(graph))) {
    const earlier = graphUpTo(diagnostic.span?.file);
    const heldBeneath = earlier && !brokenIn(earlier).some(({ message }) => message === diagnostic.message);
    if (heldBeneath) consequences.push(asConsequence(diagnostic));
    else diagnostics.push(diagnostic);
  }
  // A house rule may change how an example beneath it ends, but an error that it causes there gets a warning of its own.
  const breakages = examples.flatMap(({ span, failure }) =>
    span.file !== top && failure?.error ? [failure.error] : [],
  );
  diagnostics.push(
    ...new Map(
      breakages.map((diagnostic) => [
        diagnostic.code.startsWith("limit-") ? diagnostic.code : diagnostic.message,
        { ...diagnostic, severity: "warning" as const },
      ]),
    ).values(),
  );
  // These come last, since they say only that a house rule rolls a die.
  const outOfDice: Diagnostic[] = [];
  for (const { name, span, failure } of examples) {
    if (!failure) continue;
    const earlier = graphUpTo(span.file);
    const passedBeneath =
      earlier && !earlier.examples.some((example) => example.name === name && runExample(earlier, example).failure);
    const message = `"${name}" ${passedBeneath ? "now ends differently" : "fails"}: ${failure.message}`;
    const error: Diagnostic = {
      severity: "error",
      code: "example-fails",
      message,
      hint: failure.hint,
      span: failure.span,
    };
    if (passedBeneath && failure.misfitDice)
      outOfDice.push(
        asConsequence({
          ...error,
          message: `The example "${name}" now rolls ${failure.misfitDice} dice than it lists, so it is skipped. That is fine if you meant to change what it shows.`,
        }),
      );
    else if (passedBeneath) consequences.push(asConsequence(error));
    else diagnostics.push(error);
  }
  consequences.push(...outOfDice);
  return { diagnostics, examples, consequences, families };
}
