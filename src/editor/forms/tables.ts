// The form for a random table. Each row holds only its highest total, so the rows always cover each total once.
import type { Graph } from "../../graph/index.ts";
import { effectPhrases, EFFECTS } from "./effects.ts";
import { fill, type FilledPhrase, type Phrase, sourceOfPhrase } from "./phrase.ts";

export interface TableRow {
  /** The last row goes up to the highest total, whatever this says. */
  upTo: number;
  effects: FilledPhrase[];
}

export interface RandomTable {
  /** Such as `2d6`. */
  dice: string;
  rows: TableRow[];
}

export const TABLE_DICE = ["1d4", "1d6", "2d6", "3d6", "1d8", "1d10", "1d12", "1d20", "1d100"];

export function totalsOfDice(dice: string): { least: number; most: number } {
  const [count = 1, sides = 6] = dice.split("d").map(Number);
  return { least: count, most: count * sides };
}

/** What a row can do, with words to read out first. `own` is the table's name, since it must not lead back to itself. */
export function rowPhrases(graph: Graph, own = ""): Phrase[] {
  const phrases = effectPhrases({ graph, what: own, timing: "after", isRule: false, isRow: true });
  const first = phrases.filter(({ id }) => id === EFFECTS.say);
  return [...first, ...phrases.filter(({ id }) => id !== EFFECTS.say && id !== EFFECTS.free)];
}

export const newRow = (graph: Graph): TableRow => ({
  upTo: 0,
  effects: rowPhrases(graph)
    .slice(0, 1)
    .map((one) => fill(one)),
});

/** The same rows, with the totals shared out among them as evenly as can be. */
export function spreadEvenly({ dice, rows }: RandomTable): RandomTable {
  const { least, most } = totalsOfDice(dice);
  const share = (most - least + 1) / rows.length;
  return { dice, rows: rows.map((row, index) => ({ ...row, upTo: least - 1 + Math.round(share * (index + 1)) })) };
}

export function rangesOf({ dice, rows }: RandomTable): { from: number; to: number }[] {
  const { least, most } = totalsOfDice(dice);
  return rows.map(({ upTo }, index) => ({
    from: (rows[index - 1]?.upTo ?? least - 1) + 1,
    to: index === rows.length - 1 ? most : upTo,
  }));
}

export function tableErrors(table: RandomTable): string[] {
  const empty = rangesOf(table).findIndex(({ from, to }) => !(from <= to));
  return empty < 0 ? [] : [`No total is left for row ${empty + 1}. Change where the rows end, or roll other dice.`];
}

export function rowSources(table: RandomTable): string[] {
  return rangesOf(table).map(({ from, to }, index) => {
    const steps = (table.rows[index]?.effects ?? []).map(sourceOfPhrase).join("\n");
    const heading = `on ${from}${to === from ? "" : ` to ${to}`}:`;
    return steps.includes("\n") ? `${heading}\n${steps.replace(/^/gm, "  ")}` : `${heading} ${steps}`;
  });
}
