// What the log says of a swap: how the new rules differ from the old.
import { NOWHERE } from "../../codegen/index.ts";
import { signatureOf } from "../../graph/index.ts";
import { listed } from "../../util/index.ts";
import type { Note } from "../../vm/index.ts";
import type { LinkedScene } from "../state/linked-scene.ts";
import type { TableRules } from "../state/table-rules.ts";
import { renamesBetween, renamedSignature } from "./detect-renames.ts";
import { namedDeclarations, renamedText } from "./apply-renames.ts";

const MAX_CHANGES_LISTED = 8;

export const sayNote = (text: string, span = NOWHERE): Note => ({ kind: "say", text, span });

const without = (all: readonly string[], others: readonly string[]): string[] =>
  all.filter((one) => !others.includes(one));

function declarationChanges(old: TableRules, rules: TableRules): Note[] {
  const renames = renamesBetween(old, rules);
  const unmatched = new Map(namedDeclarations(old.graph).map((part) => [renames.get(part.name) ?? part.name, part]));
  const titled = (within: TableRules, name: string): string => `The ${within.lookup(name)?.word ?? "rule"} ${name}`;
  const changes = namedDeclarations(rules.graph).flatMap((part) => {
    const { name, span } = part;
    const was = unmatched.get(name);
    unmatched.delete(name);
    if (!was) return sayNote(`${titled(rules, name)} is new.`, span);
    if (was.name !== name) return sayNote(`${titled(old, was.name)} is now called ${name}.`, span);
    const isSame =
      signatureOf(was) === signatureOf(part) || renamedSignature(was, (one) => renames.get(one)) === signatureOf(part);
    return isSame ? [] : sayNote(`${titled(rules, name)} has changed.`, span);
  });
  const all = [...changes, ...[...unmatched.keys()].map((name) => sayNote(`${titled(old, name)} is gone.`))];
  if (all.length <= MAX_CHANGES_LISTED + 1) return all;
  return [...all.slice(0, MAX_CHANGES_LISTED), sayNote(`There are ${all.length - MAX_CHANGES_LISTED} more changes.`)];
}

export function ruleChanges(old: LinkedScene, now: LinkedScene): Note[] {
  const before = old.rules.titles;
  const after = now.rules.titles;
  if (before.game !== after.game) return [sayNote(`The game is now ${after.game}.`)];
  const renames = renamesBetween(old.rules, now.rules);
  const plain = (option: string): string => option.replace(/[[\]]/g, "");
  const nameOf = (option: string): string => option.replace(/\s*=.*/, "");
  const setNow = now.options.map(plain);
  const wasSet = old.options.map((option) => plain(renamedText(option, (name) => renames.get(name))));
  const listNote = (heading: string, names: string[]): Note[] =>
    names.length > 0 ? [sayNote(`${heading}: ${listed(names, "and")}.`)] : [];
  const changes = [
    ...listNote("Now in play", without(after.houseRules, before.houseRules)),
    ...listNote("No longer in play", without(before.houseRules, after.houseRules)),
    ...listNote("Now set", without(setNow, wasSet)),
    ...listNote("Back to the usual", without(wasSet.map(nameOf), setNow.map(nameOf))),
    ...declarationChanges(old.rules, now.rules),
  ];
  return changes.length > 0 ? changes : [sayNote("No rule of play says anything new.")];
}
