// Worked house rules for the things that people most often want. Each is a file under `rulesets/recipes/GAME`: a title,
// a comment on what is easy to get wrong, its rules, and then the examples that prove them.
import { stemOf } from "../../check/index.ts";
import { keyOf, type Source } from "../../syntax/index.ts";
import { hasWordsOf } from "./search.ts";

const FILES = import.meta.glob<string>("../../../rulesets/recipes/*/*.rules", {
  query: "?raw",
  import: "default",
  eager: true,
});

export interface Recipe {
  title: string;
  advice: string;
  /** Its rules, without the examples, ready to go in a file that extends the game. */
  source: string;
}

function recipeIn(text: string): Recipe {
  const [, title = "", comment = "", source = ""] =
    /^ruleset "(.*)"\nextends .*\n\n((?:#.*\n)+)\n([^]*?)\n\nexample /.exec(text) ?? [];
  return { title, advice: comment.replace(/^# /gm, "").trim().replaceAll("\n", " "), source };
}

/** The recipes of each game among these files. With `typed`, only those that speak of it, and first those named for it. */
export function recipesFor(sources: readonly Source[], typed = ""): Recipe[] {
  const all = sources.flatMap(({ name }) =>
    Object.entries(FILES).flatMap(([path, text]) => (path.split("/").at(-2) === stemOf(name) ? [recipeIn(text)] : [])),
  );
  const speaks = (text: string): boolean => hasWordsOf(typed, keyOf(text));
  return [
    ...new Set([
      ...all.filter(({ title }) => speaks(title)),
      ...all.filter(({ title, advice, source }) => speaks(`${title} ${advice} ${source}`)),
    ]),
  ];
}
