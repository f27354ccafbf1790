import {
  buildModel,
  BUILT_IN_WORDS,
  type BuiltInWord,
  builtInWordNamed,
  Catalogue,
  type Description,
  entitiesNamed,
  entitiesNear,
  groupHeading,
  groupMeaning,
  type Listing,
  ownersOfPart,
  passageLines,
  type Recipe,
  recipesFor,
  type Touch,
  touchesByHeading,
  usesIn,
} from "../../editor/index.ts";
import { inflectionsOf, quoteName } from "../../check/index.ts";
import { fail, hasErrors, keyOf, RulesError, type Source } from "../../syntax/index.ts";
import { listed, printable } from "../../util/index.ts";
import { wrapped } from "../columns.ts";
import { FileLoader } from "../files.ts";
import { loadSources } from "../inputs.ts";
import { colours, print, printDiagnostics, printJson } from "../output.ts";

const MOST_NEAR = 12;
const MOST_TOUCHES = 12;

interface Shown {
  groups?: { word: string; members: Listing[] }[];
  /** Words of the language itself. */
  words?: readonly BuiltInWord[];
  declarations?: Description[];
  recipes?: Recipe[];
  /** For the name of a value or an outcome: the lines that use it. */
  touchedBy?: Touch[];
}

const marked = ({ name, house }: Listing): string => (house ? `${name} (house rule: ${house})` : name);
const titled = (listing: Listing): string => `${listing.word} ${marked(listing)}`;
const indent = (text: string): string => text.replace(/^/gm, "  ");
const labelled = (label: string, items: readonly string[]): string[] =>
  items.length > 0 ? [`${colours.bold(label)}\n${indent(wrapped(items.join(", ")))}`] : [];

/** Past a dozen lines, the rest are only named. */
function touchesText(touches: readonly Touch[]): string[] {
  return touchesByHeading(touches).flatMap(([heading, all]) => {
    if (all.every(({ how }) => how === "has" || how === "inherits"))
      return labelled(heading, [...new Set(all.map(titled))]);
    const inOrder = all.toSorted((a, b) => Number(!a.house) - Number(!b.house));
    const lines = inOrder.slice(0, MOST_TOUCHES).map((touch) => printable(`${titled(touch)}: ${touch.source}`));
    const rest = [...new Set(inOrder.slice(MOST_TOUCHES).map(marked))];
    const more = rest.length > 0 ? [wrapped(`Also ${rest.join(", ")}`)] : [];
    return [`${colours.bold(heading)}\n${indent([...lines, ...more].join("\n"))}`];
  });
}

const explained = (word: string): string => [groupHeading(word), groupMeaning(word)].filter(Boolean).join(": ");

const wordText = ({ name, meaning, sample }: BuiltInWord): string =>
  `${colours.dim(`# ${name} is a word that every game has`)}\n${wrapped(meaning)}\n\n${indent(sample)}`;

const recipeText = ({ title, advice, source }: Recipe): string =>
  `${colours.bold(title)}\n${wrapped(advice)}\n\n${indent(source).replace(/^ +$/gm, "")}`;

function recipeTitles(recipes: readonly Recipe[]): string[] {
  if (recipes.length === 0) return [];
  const titles = indent(recipes.map(({ title }) => title).join("\n"));
  const how = colours.dim("Add `recipes` to read them all, or `recipes` and a word, such as `recipes damage`.");
  return [`${colours.bold("Recipes: worked house rules to start from")}\n${titles}`, how];
}

function howToAlter({ word, name }: Listing): string {
  const title = `${word} ${word === "kind" ? name : quoteName(name)}`;
  return word === "tag"
    ? `To play without it, write \`remove ${title}\`.`
    : `In your own file, \`change ${title}:\` alters or adds lines. To rewrite it, copy its lines after \`replace\`.`;
}

function descriptionText(one: Description): string {
  const origin = [
    one.place === undefined ? `${one.name} is built in` : one.place,
    one.within && `inside ${one.within.word} ${one.within.name}`,
    one.house && `${one.house === "new" ? "added" : one.house} by a house rule`,
  ];
  const english = passageLines(one.english, (text, depth) => "  ".repeat(depth) + printable(text));
  return [
    [colours.dim(printable(`# ${origin.filter(Boolean).join(", ")}`)), printable(one.source)].join("\n").trimEnd(),
    ...(english.length > 0 && one.word !== "kind"
      ? [`${colours.bold("In English")}\n${indent(english.join("\n"))}`]
      : []),
    ...labelled("Values", one.values),
    ...labelled("Outcomes", one.outcomes),
    ...labelled(groupHeading(one.name), one.members.map(marked)),
    ...labelled("It uses", one.reads.map(titled)),
    ...touchesText(one.touchedBy),
    ...(one.place === undefined || one.house ? [] : [colours.dim(wrapped(howToAlter(one)))]),
  ].join("\n\n");
}

function failForRecipes(topic: string, sources: readonly Source[]): never {
  const hasAny = recipesFor(sources).length > 0;
  return fail({
    code: "unknown-name",
    message: hasAny ? `No recipe speaks of ${topic}.` : "Only the bundled games have recipes.",
    hint: hasAny ? "Write `recipes` alone to see them all." : "Try `houserule show recipes -r tiny-dungeon`.",
  });
}

function lookUp(catalogue: Catalogue, typed: string): Shown {
  const { model } = catalogue;
  const groups = catalogue.groups();
  if (typed === "") return { groups, words: BUILT_IN_WORDS, recipes: recipesFor(model.sources) };
  const named = entitiesNamed(model, typed);
  // A capital asks for the game's own name, as keywords have none.
  const builtIn = named.length > 0 && /^\p{Lu}/u.test(typed) ? undefined : builtInWordNamed(typed);
  if (named.length > 0 || builtIn)
    return { words: builtIn && [builtIn], declarations: named.map((entity) => catalogue.describe(entity)) };
  const keys = [keyOf(typed), ...inflectionsOf(typed)];
  const group = groups.find(({ word }) => keys.includes(word) || keys.includes(keyOf(groupHeading(word))));
  if (group) return { groups: [group] };
  const owners = ownersOfPart(model, typed);
  if (owners.length > 0) {
    const uses = usesIn(model).filter(
      ({ used }) => used.is === "part" && "name" in used.line && keys.includes(keyOf(used.line.name?.text ?? "")),
    );
    const declarations = owners.map((owner) => ({ ...catalogue.describe(owner), reads: [], touchedBy: [] }));
    return { declarations, touchedBy: catalogue.touches(uses) };
  }
  const topic = /^recipes?\b(.*)/i.exec(typed)?.[1];
  const recipes = recipesFor(model.sources, topic ?? typed);
  if (topic !== undefined) return recipes.length > 0 ? { recipes } : failForRecipes(topic.trim(), model.sources);
  const near = entitiesNear(model, typed).map(({ word, name }) => `${word} ${name}`);
  const everything = "Leave out the name to see all that they have.";
  const names = near.length > 0 ? `Near it, or speaking of it: ${listed(near, "and", MOST_NEAR)}.` : everything;
  return fail({
    code: "unknown-name",
    message: `These rules have nothing called ${typed}.`,
    hint: recipes.length > 0 ? `${names} To see how to write it, put \`recipes\` before the name.` : names,
  });
}

/** Returns whether the rules are free of errors. Rules with errors are shown as far as they can be read. */
export async function showCommand(
  words: readonly string[],
  { rules, json }: { rules: string[]; json?: boolean },
): Promise<boolean> {
  const files = new FileLoader();
  const model = buildModel(await loadSources(rules, files), files);
  if (!model.draft) throw new RulesError(model.diagnostics, model.sources);
  const ok = !hasErrors(model.diagnostics);
  if (!ok) printDiagnostics(model.diagnostics, model.sources);
  const typed = words.join(" ").trim();
  const shown = lookUp(new Catalogue(model), typed);
  const { groups = [], declarations = [], recipes = [], touchedBy } = shown;
  if (json) {
    const plain = declarations.map((one) => ({
      ...one,
      english: passageLines(one.english, (text, depth) => "  ".repeat(depth) + text),
    }));
    printJson({ ok, title: model.draft.graph.title, ...shown, declarations: shown.declarations && plain });
    return ok;
  }
  const owners = listed(declarations.map(titled), "and");
  print(
    [
      ...groups.flatMap(({ word, members }) => labelled(explained(word), members.map(marked))),
      ...(typed === ""
        ? labelled(
            "Words that every game has",
            BUILT_IN_WORDS.map(({ name }) => name),
          )
        : []),
      ...(groups.length > 0 ? [colours.dim("Add a name to see its lines, and what touches it.")] : []),
      ...(typed === "" ? recipeTitles(recipes) : recipes.map(recipeText)),
      ...(touchedBy ? [printable(`${typed} is part of ${owners}.`)] : []),
      ...declarations.map(descriptionText),
      ...touchesText(touchedBy ?? []),
      ...(typed === "" ? [] : (shown.words ?? []).map(wordText)),
    ].join("\n\n"),
  );
  return ok;
}
