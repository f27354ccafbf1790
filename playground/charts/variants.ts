// One side of a comparison, as the page sends it and as a worker compiles it.
import type { Setup, Source, Variant } from "../engine/analysis.ts";
import { optionsFor } from "../model/options.ts";
import { rulesetOf } from "../workers/serve.ts";

export interface VariantSources {
  sources: Source[];
  options: Setup["options"];
}

export function variantOf({ sources, options }: VariantSources): Variant {
  const ruleset = rulesetOf(sources);
  return { ruleset, options: optionsFor(ruleset.graph, options) };
}
