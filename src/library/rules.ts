import type { Ruleset } from "../check/compile.ts";
import { BUNDLED, findBundled } from "../play/bundled.ts";
import { loadRules as load } from "../play/load.ts";
import { type Diagnostic, didYouMean, fail } from "../syntax/diagnostic.ts";
import type { Source } from "../syntax/source.ts";

/** Checked rules. Only `loadRules` makes them. */
export interface Rules {
  readonly title: string;
  readonly warnings: readonly Diagnostic[];
}

/** What lies behind them is not promised, so it is kept out of reach. */
const rulesets = new WeakMap<Rules, Ruleset>();

function bundled(name: string): Source {
  const names = BUNDLED.map((one) => one.name);
  return (
    findBundled(name) ??
    fail({
      code: "unknown-ruleset",
      message: `There is no bundled ruleset called ${name.split("\n", 1)[0]?.slice(0, 60)}.`,
      hint: didYouMean(name, names) ?? "Give rules of your own as { name, text }.",
    })
  );
}

/** Each is a bundled ruleset's name or a file, laid over those before it. Throws a `RulesError` with every error. */
export function loadRules(...layers: (string | { name: string; text: string })[]): Rules {
  const ruleset = load(
    layers.map((layer) => (typeof layer === "string" ? bundled(layer) : { name: layer.name, text: layer.text })),
  );
  const rules = { title: ruleset.graph.title, warnings: ruleset.diagnostics };
  rulesets.set(rules, ruleset);
  return rules;
}

export function rulesetOf(rules: Rules): Ruleset {
  const ruleset = rulesets.get(rules);
  if (!ruleset) throw new TypeError("These are not rules that loadRules gave.");
  return ruleset;
}
