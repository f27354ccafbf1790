import {
  chancesLine,
  chancesOf,
  checkRules,
  type Diagnostic,
  type OutlineItem,
  outlineOf,
  parseCached,
  type Source,
  type Span,
} from "../engine/editor.ts";
import { compiledOf, rulesetOf, serve } from "../workers/serve.ts";

export interface ExampleResults {
  /** Failing examples and broken build limits. */
  failures: Diagnostic[];
  /** What the house rules do to the examples and creatures beneath them. */
  consequences: Diagnostic[];
  examples: { span: Span; state: "passes" | "fails" | "changed"; note: string }[];
}

export interface TestOdds {
  name: string;
  nameSpan: Span;
  span: Span;
  text: string;
}

const PASSES = {
  "given dice": "Passes with the dice given.",
  exact: "Passes, over every way that the dice can fall.",
  sampled: "Passes on a sample of the ways that the dice can fall.",
};

const api = {
  odds(sources: Source[], options: string[]): TestOdds[] {
    const ruleset = rulesetOf(sources);
    const within = (item: OutlineItem): OutlineItem[] => [item, ...item.children.flatMap(within)];
    const items = compiledOf(sources).sources.flatMap((file) =>
      outlineOf(parseCached(file).lines, file.text).flatMap(within),
    );
    return items.flatMap(({ form, name, nameSpan, span }) => {
      const now = form === "happening" ? ruleset.checker.symbols.lookup(name)?.name : undefined;
      const happening = ruleset.graph.happenings.find((one) => one.name === now);
      const chances = happening && chancesOf(ruleset, happening, { options });
      return chances ? [{ name, nameSpan, span, text: chancesLine(chances) }] : [];
    });
  },

  examples(given: Source[]): ExampleResults {
    const { sources, diagnostics: known } = compiledOf(given);
    const { diagnostics, examples, consequences } = checkRules(sources);
    const failures = diagnostics.slice(known.length);
    return {
      failures,
      consequences,
      examples: examples.map(({ span, method, failure }) => {
        if (!failure) return { span, state: "passes", note: PASSES[method] };
        return failures.some((diagnostic) => diagnostic.code === "example-fails" && diagnostic.span === failure.span)
          ? { span, state: "fails", note: `Fails: ${failure.message}` }
          : { span, state: "changed", note: `Ends differently under the house rules: ${failure.message}` };
      }),
    };
  },
};

export type ExamplesApi = typeof api;
serve(api);
