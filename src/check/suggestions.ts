// What a user may have meant by a name that the rules do not have: a name of another sort, or the game's own word.
import { expressionsOn, type Line, linesWithin } from "../../grammar/index.ts";
import { closest, keyOf } from "../syntax/index.ts";
import { listed } from "../util/index.ts";

/** What a suggestion needs to know of a declaration. */
export interface Named {
  name: string;
  word: string;
  form: string;
  body: Line[];
}

/** Words that tabletop games use for one idea. */
const SYNONYMS = [
  "race, heritage, ancestry, species, lineage, kin, folk, people",
  "trait, feat, talent, perk, knack, ability, edge",
  "class, profession, career, calling, job, archetype",
  "condition, status, ailment, effect",
  "gear, item, equipment, treasure, loot",
  "armour, armor",
  "hit points, life points, hp, health, life, vitality",
  "max hit points, max life points, max hp, max health, max life",
  "damage, wound, harm, injury",
  "healing, heal, cure",
  "test, check, flip",
  "mana, spell points, magic points, mp",
  "experience, experience points, xp",
  "dead, unconscious, down, dying, killed, slain",
  "sleep, rest",
  "speed, movement",
].map((words) => words.split(", "));

/** Of `names`, one that stands for the same idea as `word`. */
export function ownWordFor(word: string, names: readonly string[]): string | undefined {
  const synonyms = SYNONYMS.filter((words) => words.includes(keyOf(word))).flat();
  return synonyms.flatMap((synonym) => names.filter((name) => keyOf(name) === synonym && synonym !== keyOf(word)))[0];
}

const MAX_OFFERED = 3;
const wordsOf = (name: string): string[] =>
  keyOf(name)
    .split(/\s+/)
    .filter((word) => word.length > 3)
    .map((word) => word.replace(/s$/, ""));

/** A sentence that offers the declarations of any sort that are near a name, if there are any. */
export function nearNames(name: string, all: readonly Named[]): string | undefined {
  const names = all.map((one) => one.name);
  const words = wordsOf(name);
  const near = [
    ownWordFor(name, names),
    closest(name, names),
    ...names.filter((other) => words.length > 0 && words.every((word) => wordsOf(other).includes(word))),
  ];
  const offered = [...new Set(near)]
    .flatMap((found) => all.find((one) => one.name === found) ?? [])
    .slice(0, MAX_OFFERED);
  if (offered.length === 0) return undefined;
  const list = listed(
    offered.map((one) => `the ${one.word} ${one.name}`),
    "and",
  );
  const [first] = offered;
  return `These rules have ${list}. \`houserule show "${first!.name}"\` prints ${offered.length > 1 ? "the first" : "it"}.`;
}

/** Features of these kinds come and go, so they do not say what a creature is. */
const PASSING_WORDS = ["threshold", "state", "condition"];

/** The features by which the rules most often tell creatures apart, as in `actor is Adventurer`. */
export function commonRoles(all: readonly Named[]): string[] {
  const counts = new Map<string, number>();
  for (const line of linesWithin(all.filter(({ form }) => form !== "example").flatMap(({ body }) => body)))
    for (const expression of expressionsOn(line))
      if (expression.form === "is" && !expression.has && expression.pattern.from.form === "name") {
        const key = keyOf(expression.pattern.from.name.text);
        counts.set(key, (counts.get(key) ?? 0) + 1);
      }
  return all
    .filter(({ name, form, word }) => form === "feature" && !PASSING_WORDS.includes(word) && counts.has(keyOf(name)))
    .sort((a, b) => counts.get(keyOf(b.name))! - counts.get(keyOf(a.name))!)
    .slice(0, MAX_OFFERED)
    .map(({ name }) => name);
}
