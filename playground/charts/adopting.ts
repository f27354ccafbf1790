// Adds a found tactic to the user's file, and gives it to the creatures for which it was found.
import { batch } from "@preact/signals";
import { type FightOdds, type FoundTactic, keyOf, listed, quoteName, withAdded } from "../engine/page.ts";
import { findFile, titleOf } from "../model/files.ts";
import { replaceText } from "../project/history.ts";
import { lastGoodRules, ownFiles, topHouseRuleFile } from "../state/project.ts";
import { replaceSheets, sheetsIn } from "../table/roster.ts";
import { announce } from "../ui/messages.tsx";
import { rowsOf } from "./creature-fields.ts";
import { adventure, creatureRows, encounter, fill, form, isFight } from "./odds-form.ts";

const COUNT = /^\s*(\d+)\s+/;
const whoOf = (row: string): string =>
  keyOf(
    row
      .replace(COUNT, "")
      .trim()
      .replace(/^\[(.*)\]$/, "$1"),
  );

/** The places, among the rows of a side, of those that hold the tactic's creatures. */
function placesOf({ side, creatures }: FoundTactic, rows: readonly string[], fight?: FightOdds): number[] {
  const places = rows.flatMap((row, at) => Array<number>(Number(COUNT.exec(row)?.[1] ?? 1)).fill(at));
  const members = fight?.creatures.filter((one) => one.side === side);
  if (!members) return places.slice(0, 1);
  // A row that holds two creatures cannot be matched with them.
  return members.length === places.length ? places.filter((_, at) => creatures.includes(members[at]!.name)) : [];
}

/**
 * A character gets the tactic on its sheet, and a row that adds to a creature gets it in the form. The result lists
 * those, and the creatures of the rules that must be changed to have it.
 */
function giveToRows(tactic: FoundTactic, fight?: FightOdds): { given: string[]; declared: string[] } {
  const { creatures, features } = lastGoodRules.peek()!.graph;
  const field = !isFight.peek() ? "by" : adventure.peek() ? "party" : tactic.side === 1 ? "first" : "second";
  const rows = rowsOf(form.peek()[field]);
  const given: string[] = [];
  const declared: string[] = [];
  const isTactic = (name: string): boolean => features.some((one) => one.kind === "tactic" && one.name === name);
  for (const at of new Set(placesOf(tactic, rows, fight))) {
    const who = whoOf(rows[at]!);
    const isAlone = creatureRows().filter((row) => whoOf(row) === who).length === 1;
    const sheet = sheetsIn([rows[at]!]).find(({ name }) => keyOf(name) === who);
    const creature = creatures.find(({ name }) => keyOf(name) === who);
    if (isAlone && sheet) {
      const others = (sheet.features ?? []).filter((name) => !isTactic(name));
      replaceSheets([sheet.name], [{ ...sheet, features: [...others, tactic.name] }]);
      given.push(sheet.name);
    } else if (isAlone && creature) declared.push(creature.name);
    else {
      rows[at] += `, ${quoteName(tactic.name)}`;
      fill({ [field]: rows.join("\n") });
      given.push("the creature in this form");
    }
  }
  return { given, declared };
}

/** The form must still hold the question that the tactic answers. */
export function adoptTactic(tactic: FoundTactic, fight?: FightOdds): void {
  batch(() => {
    const members = encounter.peek()?.cast.filter(({ name }) => tactic.creatures.includes(name));
    const { given, declared } = members
      ? { given: [], declared: [...new Set(members.flatMap(({ from }) => from ?? []))] }
      : giveToRows(tactic, fight);
    const changes = declared.map((name) => `\nchange creature ${quoteName(name)}: ${quoteName(tactic.name)}\n`);
    const name = topHouseRuleFile();
    const text = withAdded(findFile(ownFiles.peek(), name)?.text ?? "", tactic.text + changes.join(""));
    replaceText(name, text);
    const holders = [...new Set([...given, ...declared])];
    const held =
      holders.length > 0 ? `It is given to ${listed(holders, "and")}.` : "Add its name to a creature to use it.";
    announce("tactic", {
      tone: "good",
      text: `${tactic.name} is now a part of ${titleOf({ name, text })}. ${held}`,
      ofProject: true,
    });
  });
}
