// What the log says of a swap: how the new rules differ from the old.
import type { Ruleset } from "../../check/index.ts";
import { NOWHERE } from "../../codegen/index.ts";
import { signatureOf } from "../../graph/index.ts";
import { listed } from "../../util/index.ts";
import type { Note } from "../../vm/index.ts";
import type { LinkedScene } from "../state/linked-scene.ts";
import { titlesOf } from "../view/titles.ts";
import { renamesBetween, signatureAs } from "./renames.ts";
import { namedIn, renamedText } from "./renaming.ts";

const MOST_TOLD = 8;

export const said = (text: string, span = NOWHERE): Note => ({ kind: "say", text, span });

const without = (all: readonly string[], others: readonly string[]): string[] =>
  all.filter((one) => !others.includes(one));

function declarationNews(old: Ruleset, rules: Ruleset): Note[] {
  const renames = renamesBetween(old, rules);
  const left = new Map(namedIn(old.graph).map((part) => [renames.get(part.name) ?? part.name, part]));
  const titled = ({ checker }: Ruleset, name: string): string =>
    `The ${checker.symbols.lookup(name)?.word ?? "rule"} ${name}`;
  const news = namedIn(rules.graph).flatMap((part) => {
    const { name, span } = part;
    const was = left.get(name);
    left.delete(name);
    if (!was) return said(`${titled(rules, name)} is new.`, span);
    if (was.name !== name) return said(`${titled(old, was.name)} is now called ${name}.`, span);
    const isSame =
      signatureOf(was) === signatureOf(part) || signatureAs(was, (one) => renames.get(one)) === signatureOf(part);
    return isSame ? [] : said(`${titled(rules, name)} has changed.`, span);
  });
  const all = [...news, ...[...left.keys()].map((name) => said(`${titled(old, name)} is gone.`))];
  if (all.length <= MOST_TOLD + 1) return all;
  return [...all.slice(0, MOST_TOLD), said(`There are ${all.length - MOST_TOLD} more changes.`)];
}

export function newsOf(old: LinkedScene, now: LinkedScene): Note[] {
  const [before, after] = [titlesOf(old.ruleset), titlesOf(now.ruleset)];
  if (before.game !== after.game) return [said(`The game is now ${after.game}.`)];
  const renames = renamesBetween(old.ruleset, now.ruleset);
  const plain = (option: string): string => option.replace(/[[\]]/g, "");
  const nameOf = (option: string): string => option.replace(/\s*=.*/, "");
  const set = now.options.map(plain);
  const wasSet = old.options.map((option) => plain(renamedText(option, (name) => renames.get(name))));
  const told = (heading: string, names: string[]): Note[] =>
    names.length > 0 ? [said(`${heading}: ${listed(names, "and")}.`)] : [];
  const news = [
    ...told("Now in play", without(after.houseRules, before.houseRules)),
    ...told("No longer in play", without(before.houseRules, after.houseRules)),
    ...told("Now set", without(set, wasSet)),
    ...told("Back to the usual", without(wasSet.map(nameOf), set.map(nameOf))),
    ...declarationNews(old.ruleset, now.ruleset),
  ];
  return news.length > 0 ? news : [said("No rule of play says anything new.")];
}
