import { type BookLayout, bookOf, htmlOf, markdownOf } from "../../book/index.ts";
import { findBaseAmong, type Ruleset } from "../../check/index.ts";
import type { ColumnMapping } from "../../data/index.ts";
import { findBundled, gameAndHouseRules, loadRules } from "../../rules/index.ts";
import { fail } from "../../syntax/index.ts";
import { checkDestination, isStream } from "../destination.ts";
import { RosterLoader, loadRuleset } from "../inputs.ts";
import { printOrWrite } from "./write.ts";

interface BookOptions {
  option?: string[];
  roster?: string[];
  column?: ColumnMapping;
  of?: string[];
  handout?: boolean;
  cards?: boolean;
  markdown?: boolean;
  output?: string;
}

/** The rules without their house rules. */
function gameBeneath(ruleset: Ruleset): Ruleset {
  const { sources } = ruleset.graph;
  const { game, houseRules } = gameAndHouseRules(sources);
  if (!game || houseRules.length === 0) return ruleset;
  const beneath = sources.slice(0, sources.indexOf(game) + 1);
  return loadRules(beneath, {
    find: (name, from) => findBaseAmong(beneath, name, from) ?? findBundled(name),
    names: () => [],
  });
}

function isMarkdown({ markdown, output }: BookOptions): boolean {
  if (output === undefined || (isStream(output) && !/\.(?:md|markdown)$/i.test(output))) return markdown === true;
  if (markdown && /\.html?$/i.test(output))
    fail({
      code: "unwritable-file",
      message: `${output} is a name for HTML, and this is Markdown.`,
      hint: "Give one that ends in .md.",
    });
  if (!/\.(?:html?|md|markdown)$/i.test(output))
    fail({
      code: "unwritable-file",
      message: `${output} is not a name for HTML or Markdown.`,
      hint: "Give one that ends in .html or .md. For a PDF, open the HTML in a browser and print it.",
    });
  return !/\.html?$/i.test(output);
}

export async function bookCommand(names: readonly string[], options: BookOptions): Promise<void> {
  const { roster = [], of = [], output } = options;
  const write = isMarkdown(options) ? markdownOf : htmlOf;
  const ruleset = await loadRuleset(names);
  const rosters = new RosterLoader(ruleset, options.column);
  for (const path of roster) await rosters.add(path);
  if (output !== undefined) checkDestination(output, "book");
  const layout: BookLayout = options.handout
    ? "handout"
    : options.cards || roster.length + of.length > 0
      ? "cards"
      : "reference";
  const text = write(
    bookOf({ layout, ruleset, game: gameBeneath(ruleset), options: options.option, of, roster: rosters.roster }),
  );
  printOrWrite(text.trimEnd(), output, "book");
}
