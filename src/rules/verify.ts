// What `check` does once the rules compile: build limits, families and examples.
import type { Graph } from "../graph/index.ts";
import { type Diagnostic, RulesError } from "../syntax/index.ts";
import { checkBuildLimits, familyMembers } from "./build-limits.ts";
import { type ExampleResult, runExample } from "./examples.ts";

export interface Verification {
  diagnostics: Diagnostic[];
  examples: ExampleResult[];
  /** Examples and creatures of the rules beneath, which a house rule has made end differently or break a limit. */
  consequences: Diagnostic[];
  families: { name: string; members: number }[];
}

function failureOf({ name, failure }: ExampleResult): Diagnostic[] {
  if (!failure) return [];
  const { message, hint, span } = failure;
  return [{ severity: "error", code: "example-fails", message: `"${name}" fails: ${message}`, hint, span }];
}

function collectingErrors<T>(found: Diagnostic[], work: () => T[]): T[] {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    found.push(...error.diagnostics);
    return [];
  }
}

/** `beneath` gives the rules as they stood when a file was the top one, so that its own faults are not laid on a house rule. */
export function verify(graph: Graph, beneath: (file: string) => Graph | undefined): Verification {
  const diagnostics: Diagnostic[] = [];
  const examples = graph.examples.map((example) => runExample(graph, example));
  const families = collectingErrors(diagnostics, () =>
    graph.creatures
      .filter(({ choices }) => choices.length > 0)
      .map((family) => ({ name: family.name, members: familyMembers(graph, family).length })),
  );
  const top = graph.sources.at(-1)?.name;
  const consequences: Diagnostic[] = [];
  const classify = (
    found: Diagnostic[],
    file: string | undefined,
    failedBeneath: (earlier: Graph) => boolean,
  ): void => {
    if (found.length === 0) return;
    const earlier = file === undefined || file === top ? undefined : beneath(file);
    if (earlier && !failedBeneath(earlier))
      consequences.push(
        ...found.map((diagnostic) => ({
          ...diagnostic,
          severity: "warning" as const,
          code: "consequence",
          message: diagnostic.message.replace(" fails: ", " now ends differently: "),
        })),
      );
    else diagnostics.push(...found);
  };
  const limitsBeneath = new Map<Graph, Diagnostic[]>();
  for (const diagnostic of collectingErrors(diagnostics, () => checkBuildLimits(graph))) {
    classify([diagnostic], diagnostic.span?.file, (earlier) => {
      if (!limitsBeneath.has(earlier))
        limitsBeneath.set(
          earlier,
          collectingErrors([], () => checkBuildLimits(earlier)),
        );
      return limitsBeneath.get(earlier)?.some(({ message }) => message === diagnostic.message) ?? false;
    });
  }
  // A house rule may change how an example beneath it ends, but it should not make the rules themselves go wrong.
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
  for (const result of examples) {
    classify(failureOf(result), result.span.file, (earlier) =>
      earlier.examples.some((one) => one.name === result.name && runExample(earlier, one).failure),
    );
  }
  return { diagnostics, examples, consequences, families };
}
