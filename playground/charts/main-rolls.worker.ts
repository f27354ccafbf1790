// The worker that compares the main rolls. The first chart waits for it, so it holds no other analysis.
import { type Change, compareRolls, type Source, type Variant } from "../engine/analysis.ts";
import { serve } from "../workers/serve.ts";
import { variantOf, type VariantSources } from "./variants.ts";

/** No roll depends on the examples, which are much of a game's text. */
const withoutExamples = ({ sources, options }: VariantSources): Variant =>
  variantOf({ sources: sources.map((source) => ({ ...source, skimmed: true })), options });

const api = {
  /** Compiles rules ahead of their comparison. */
  compile(...stacks: Source[][]): void {
    for (const sources of stacks) withoutExamples({ sources, options: {} });
  },
  /** The `before` ruleset stays cached, so its solved rolls are reused from one keystroke to the next. */
  compare: (before: VariantSources, after: VariantSources, onFound?: (change: Change) => void) =>
    compareRolls(withoutExamples(before), withoutExamples(after), { quickly: true, onFound }).rolls,
};

export type MainRollsApi = typeof api;
serve(api);
