// Carries a rename to what the project keeps beside its rules. The game in progress follows by its own swap.
import { batch } from "@preact/signals";
import {
  fromRules,
  type Graph,
  keyOf,
  nameInRules,
  declaredNames,
  type Rename,
  renamedSheet,
  renamedText,
  renaming,
  type Sheet,
} from "../engine/page.ts";
import { projectId } from "../project/storage.ts";
import { changeProject, changeSetup, characters, game, lastGoodRules, setup } from "../state/project.ts";
import { drafts, setDraft } from "./drafts.ts";
import { NameResolver } from "./name-resolver.ts";
import { isOfThisGame, isListed, nameResolver, replaceSheets, roster } from "./roster.ts";
import { rewriteRows } from "./scene.ts";

const everyName = (graph: Graph | undefined): string[] => [
  ...(graph ? declaredNames(graph) : []),
  ...roster.peek().map(({ name }) => name),
];

/**
 * Replaces the sheets called `gone`. Each row of the encounter keeps its meaning: a new character does not replace a
 * creature of that name in the rules, nor does such a creature replace a deleted character.
 */
export function changeCharacters(gone: readonly string[], sheets: readonly Sheet[]): void {
  const before = nameResolver.peek();
  const names = sheets.map(({ name }) => name);
  const newcomers = names.filter((name) => !isListed(name));
  const leavers = gone.filter((name) => !names.includes(name));
  batch(() => {
    replaceSheets(gone, sheets);
    rewriteRows((row) =>
      nameResolver.peek().disambiguated(before.disambiguated(row, "roster", leavers), "rules", newcomers),
    );
  });
}

/** Saves a sheet that was called `from`, and has the encounter follow it. */
export function renameCharacter(from: string, sheet: Sheet): void {
  const names = roster.peek().map(({ name }) => name);
  const both = new NameResolver(lastGoodRules.peek()?.graph, [...names, sheet.name]);
  const newcomers = isListed(sheet.name) ? [] : [sheet.name];
  batch(() => {
    rewriteRows((row) => both.renamed(both.disambiguated(row, "rules", newcomers), from, sheet.name));
    replaceSheets([from], [sheet]);
  });
}

function applyRenames(pairs: [string, string][], graph: Graph): void {
  const rename = renaming(pairs, everyName(graph));
  // In an encounter, a plain name that a character has is that character's.
  const renameInRow: Rename = (written) => {
    const name = nameInRules(written);
    const to = name === undefined && isListed(written) ? undefined : rename(name ?? written);
    return to !== undefined && isListed(to) ? fromRules(to).slice(1, -1) : to;
  };
  const options = Object.entries(setup.peek().options).map(([name, value]) => [rename(name) ?? name, value] as const);
  batch(() => {
    changeProject({
      characters: characters.peek().map((one) => (isOfThisGame(one) ? renamedSheet(one, rename, graph) : one)),
    });
    changeSetup({ options: Object.fromEntries(options) });
    rewriteRows((row) => renamedText(row, renameInRow));
    for (const [name, draft] of drafts.peek()) setDraft(name, renamedSheet(draft, rename, graph));
  });
}

/** For each thing that the editor has renamed, the keys of all the names that it has had. */
let histories: Set<string>[] = [];
let last: { scope: string; names: string[] } | undefined;

/** Records a rename. It is applied once the compiled rules have the new name, and reversed if the old name returns. */
export function expectRename(from: string, to: string): void {
  const history = histories.find((names) => names.has(keyOf(from)));
  if (history) history.add(keyOf(to));
  else histories.push(new Set([from, to].map(keyOf)));
}

projectId.subscribe(() => (histories = []));

lastGoodRules.subscribe((rules) => {
  const before = last;
  const now = (last = rules && { scope: `${projectId.peek()}/${game.peek()}`, names: declaredNames(rules.graph) });
  if (!rules || !now || before?.scope !== now.scope) return;
  const pairs = histories.flatMap((history): [string, string][] => {
    const onlyIn = (names: string[], others: string[]): string[] =>
      names.filter((name) => history.has(keyOf(name)) && !others.includes(name));
    const [from, twin] = onlyIn(before.names, now.names);
    const [to, rival] = onlyIn(now.names, before.names);
    return from && to && !twin && !rival ? [[from, to]] : [];
  });
  if (pairs.length > 0) applyRenames(pairs, rules.graph);
});
