// Tells from two sets of rules alone what has been renamed, so that a saved game need not record it.
import { BECOMING, type Ruleset } from "../../check/index.ts";
import { signatureOf } from "../../graph/index.ts";
import { append } from "../../util/index.ts";
import { namedIn, declaredNames, type Rename } from "./renaming.ts";

/** What a declaration says, with each name put through `rename`. */
export const signatureAs = (part: object, rename: Rename): string =>
  signatureOf(part).replace(/"(?:\\.|[^"\\])*"/g, (quoted) => {
    const text = String(JSON.parse(quoted));
    const prefix = text.startsWith(BECOMING) ? BECOMING : "";
    const to = rename(text.slice(prefix.length));
    return to === undefined ? quoted : JSON.stringify(prefix + to);
  });

function findRenames(old: Ruleset, rules: Ruleset): Map<string, string> {
  const [before, after] = [new Set(declaredNames(old.graph)), new Set(declaredNames(rules.graph))];
  const renames = new Map<string, string>();
  // A `rename` line, whether it has come or gone, leaves a name that both sets of rules know.
  for (const [key, { name }] of old.checker.symbols.table("feature")) {
    const to = rules.checker.symbols.table("feature").get(key)?.name;
    if (to !== undefined && before.has(name) && !after.has(name) && after.has(to) && !before.has(to))
      renames.set(name, to);
  }
  // Otherwise one declaration must have gone and one have come, in one file, alike in all but such names.
  const masked: Rename = (name) => (before.has(name) === after.has(name) ? undefined : "?");
  const likenesses = ({ graph }: Ruleset, settled: readonly string[]): Map<string, string[]> => {
    const found = new Map<string, string[]>();
    for (const part of namedIn(graph))
      if (masked(part.name) && !settled.includes(part.name))
        append(found, part.span.file + signatureAs(part, masked), part.name);
    return found;
  };
  const come = likenesses(rules, [...renames.values()]);
  for (const [likeness, [from, twin]] of likenesses(old, [...renames.keys()])) {
    const [to, rival] = come.get(likeness) ?? [];
    if (from && to && !twin && !rival) renames.set(from, to);
  }
  return renames;
}

/** An undo plays every swap again. */
const found = new WeakMap<Ruleset, WeakMap<Ruleset, Map<string, string>>>();

/** Each old name with its new one. */
export function renamesBetween(old: Ruleset, rules: Ruleset): ReadonlyMap<string, string> {
  const since = found.get(old) ?? new WeakMap<Ruleset, Map<string, string>>();
  const renames = since.get(rules) ?? findRenames(old, rules);
  found.set(old, since.set(rules, renames));
  return renames;
}

/** A thing that is renamed in one step and edited in the other is not recognised if the two are taken as one. */
export function hidesRename(first: Ruleset, between: Ruleset, last: Ruleset): boolean {
  const standing = new Set(declaredNames(last.graph));
  const step = (name: string, from: Ruleset, to: Ruleset): string => renamesBetween(from, to).get(name) ?? name;
  return declaredNames(first.graph).some((name) => {
    const stepwise = step(step(name, first, between), between, last);
    return standing.has(stepwise) && !standing.has(step(name, first, last));
  });
}
