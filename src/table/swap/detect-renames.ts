// Detects renames by comparing two rulesets, as version control does for files, so that a saved game need not record them.
import { CHANGE_PREFIXES } from "../../check/index.ts";
import { signatureOf } from "../../graph/index.ts";
import { append } from "../../util/index.ts";
import type { TableRules } from "../state/table-rules.ts";
import { namedDeclarations, declaredNames, type Rename } from "./apply-renames.ts";

/** What a declaration says, with each name put through `rename`. */
export const renamedSignature = (part: object, rename: Rename): string =>
  JSON.stringify(JSON.parse(signatureOf(part)), (_key, field: unknown) => {
    if (typeof field !== "string") return field;
    const prefix = CHANGE_PREFIXES.find((start) => field.startsWith(start)) ?? "";
    const to = rename(field.slice(prefix.length));
    return to === undefined ? field : prefix + to;
  });

function findRenames(old: TableRules, rules: TableRules): Map<string, string> {
  const before = new Set(declaredNames(old.graph));
  const after = new Set(declaredNames(rules.graph));
  const renames = new Map<string, string>();
  // A `rename` line, whether it has come or gone, leaves a name that both sets of rules know.
  for (const [key, { name }] of old.declarations) {
    const to = rules.declarations.get(key)?.name;
    if (to !== undefined && before.has(name) && !after.has(name) && after.has(to) && !before.has(to))
      renames.set(name, to);
  }
  // Otherwise a rename is one declaration removed and one added, in the same file, that are identical once every
  // removed or added name is masked. If several are identical, none is paired.
  const masked: Rename = (name) => (before.has(name) === after.has(name) ? undefined : "?");
  const namesByMaskedSignature = ({ graph }: TableRules, settled: readonly string[]): Map<string, string[]> => {
    const found = new Map<string, string[]>();
    for (const part of namedDeclarations(graph))
      if (masked(part.name) && !settled.includes(part.name))
        append(found, part.span.file + renamedSignature(part, masked), part.name);
    return found;
  };
  const added = namesByMaskedSignature(rules, [...renames.values()]);
  for (const [maskedSignature, [from, secondFrom]] of namesByMaskedSignature(old, [...renames.keys()])) {
    const [to, secondTo] = added.get(maskedSignature) ?? [];
    if (from && to && !secondFrom && !secondTo) renames.set(from, to);
  }
  return renames;
}

/** Memoised, since an undo replays every swap. */
const renameCache = new WeakMap<TableRules, WeakMap<TableRules, Map<string, string>>>();

/** Each old name with its new one. */
export function renamesBetween(old: TableRules, rules: TableRules): ReadonlyMap<string, string> {
  const byNewRules = renameCache.get(old) ?? new WeakMap<TableRules, Map<string, string>>();
  const renames = byNewRules.get(rules) ?? findRenames(old, rules);
  renameCache.set(old, byNewRules.set(rules, renames));
  return renames;
}

/** Whether merging two swaps would lose a rename, as when a declaration is renamed in one swap and edited in the other. */
export function hidesRename(first: TableRules, between: TableRules, last: TableRules): boolean {
  const finalNames = new Set(declaredNames(last.graph));
  const step = (name: string, from: TableRules, to: TableRules): string => renamesBetween(from, to).get(name) ?? name;
  return declaredNames(first.graph).some((name) => {
    const stepwise = step(step(name, first, between), between, last);
    return finalNames.has(stepwise) && !finalNames.has(step(name, first, last));
  });
}
