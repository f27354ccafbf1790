import type { Span } from "../../src/graph/graph.ts";
import { checkRules } from "../../src/play/load.ts";
import type { Diagnostic } from "../../src/syntax/diagnostic.ts";
import type { Source } from "../../src/syntax/source.ts";
import { compiledOf, serve } from "../workers/serve.ts";

export interface Verdict {
  /** Failing examples and broken build limits. */
  faults: Diagnostic[];
  examples: { span: Span; state: "passes" | "fails" | "changed"; note: string }[];
}

const PASSES = {
  "given dice": "Passes with the dice given.",
  exact: "Passes, over every way that the dice can fall.",
  sampled: "Passes on a sample of the ways that the dice can fall.",
};

const api = {
  verdict(given: Source[]): Verdict {
    const { sources, diagnostics: known } = compiledOf(given);
    const { diagnostics, examples } = checkRules(sources);
    const faults = diagnostics.slice(known.length);
    return {
      faults,
      examples: examples.map(({ span, method, failure }) => {
        if (!failure) return { span, state: "passes", note: PASSES[method] };
        return faults.some((fault) => fault.code === "example-fails" && fault.span === failure.span)
          ? { span, state: "fails", note: `Fails: ${failure.message}` }
          : { span, state: "changed", note: `Ends differently under the house rules: ${failure.message}` };
      }),
    };
  },
};

export type Judge = typeof api;
serve(api);
