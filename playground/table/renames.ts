// Carries a rename to what the project keeps beside its rules. The game in progress follows by its own swap.
import { batch } from "@preact/signals";
import type { Graph } from "../../src/graph/graph.ts";
import { keyOf } from "../../src/syntax/source.ts";
import { namesOf, type Rename, renamedSheet, renamedText, renaming } from "../../src/table/renaming.ts";
import { projectId } from "../project/storage.ts";
import { change, changeSetup, characters, game, goodRules, scene, setup } from "../state.ts";
import { drafts, setDraft } from "./drafts.ts";
import { isHere, isListed, roster } from "./roster.ts";
import { setUp } from "./scene.ts";

const everyName = (graph: Graph | undefined): string[] => [
  ...(graph ? namesOf(graph) : []),
  ...roster.peek().map(({ name }) => name),
];

function renameInEncounter(rename: Rename): void {
  const saved = scene.peek();
  if (saved) setUp({ sides: saved.sides.map((troops) => troops.map((row) => renamedText(row, rename))) });
}

export function followCharacter(from: string, to: string): void {
  renameInEncounter(renaming([[from, to]], everyName(goodRules.peek()?.graph)));
}

function carry(pairs: [string, string][], graph: Graph): void {
  const rename = renaming(pairs, everyName(graph));
  const options = Object.entries(setup.peek().options).map(([name, value]) => [rename(name) ?? name, value] as const);
  batch(() => {
    change({ characters: characters.peek().map((one) => (isHere(one) ? renamedSheet(one, rename, graph) : one)) });
    changeSetup({ options: Object.fromEntries(options) });
    // In an encounter, a character's name hides one of the rules' own.
    renameInEncounter((name) => (isListed(name) ? undefined : rename(name)));
    for (const [name, draft] of drafts.peek()) setDraft(name, renamedSheet(draft, rename, graph));
  });
}

/** For each thing that the editor has renamed, the keys of all the names that it has had. */
let histories: Set<string>[] = [];
let last: { home: string; names: string[] } | undefined;

/** Nothing moves until the rules show the new name, and it moves back if they show the old one, as after an undo. */
export function expectRename(from: string, to: string): void {
  const history = histories.find((names) => names.has(keyOf(from)));
  if (history) history.add(keyOf(to));
  else histories.push(new Set([from, to].map(keyOf)));
}

projectId.subscribe(() => (histories = []));

goodRules.subscribe((rules) => {
  const before = last;
  const now = (last = rules && { home: `${projectId.peek()}/${game.peek()}`, names: namesOf(rules.graph) });
  if (!rules || !now || before?.home !== now.home) return;
  const pairs = histories.flatMap((history): [string, string][] => {
    const onlyIn = (names: string[], others: string[]): string[] =>
      names.filter((name) => history.has(keyOf(name)) && !others.includes(name));
    const [[from, twin], [to, rival]] = [onlyIn(before.names, now.names), onlyIn(now.names, before.names)];
    return from && to && !twin && !rival ? [[from, to]] : [];
  });
  if (pairs.length > 0) carry(pairs, rules.graph);
});
