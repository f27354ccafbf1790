import type { Ruleset } from "../check/index.ts";
import { BUNDLED, findBundled, loadRules as load } from "../rules/index.ts";
import { type Diagnostic, didYouMean, fail, type Source } from "../syntax/index.ts";
import { isRecord, refuseArgument } from "./arguments.ts";

/** Checked rules. Only `loadRules` makes them. */
export interface Rules {
  readonly title: string;
  readonly warnings: readonly Diagnostic[];
}

/** `Rules` is an opaque handle. The ruleset behind it is not public API, so it is kept here, out of the caller's reach. */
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

function sourceOf(layer: unknown, index: number): Source {
  if (typeof layer === "string") return bundled(layer);
  const where = `loadRules, argument ${index + 1}`;
  const hint = "Give the name of a bundled ruleset, or { name, text }.";
  if (!isRecord(layer)) return refuseArgument(`${where}: this is neither a name nor a file.`, hint);
  const { name = `rules ${index + 1}`, text } = layer;
  if (typeof name !== "string") return refuseArgument(`${where}, name: this must be text.`, hint);
  return typeof text === "string" ? { name, text } : refuseArgument(`${where}, text: this must be text.`, hint);
}

/** Each is a bundled ruleset's name or a file, laid over those before it. Throws a `RulesError` with every error. */
export function loadRules(...layers: (string | { name: string; text: string })[]): Rules {
  const ruleset = load(layers.map(sourceOf));
  const rules = { title: ruleset.graph.title, warnings: ruleset.diagnostics };
  rulesets.set(rules, ruleset);
  return rules;
}

export function rulesetOf(rules: Rules): Ruleset {
  const ruleset = rulesets.get(rules);
  return ruleset ?? refuseArgument("rules: these are not rules that loadRules gave.", "Give what loadRules returns.");
}
