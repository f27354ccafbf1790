// Each answer as one table, for a spreadsheet.
import Papa from "papaparse";
import type { Balance, Chance, Comparison, FightOdds, GoodPlay, Odds, Sweep, SweepRow, Worth } from "./answers.ts";
import { idleText, notesOn } from "./balance/wording.ts";
import { figuresOf } from "./wording.ts";

type ResultCell = string | number | boolean | null | undefined;

export interface ResultTable {
  headings: string[];
  rows: ResultCell[][];
}

/** Makes a table, without the columns that no row fills. */
function table(headings: string[], rows: ResultCell[][]): ResultTable {
  const filled = headings.map((_, column) => rows.length === 0 || rows.some((row) => row[column] !== undefined));
  const kept = <T>(cells: T[]): T[] => headings.flatMap((_, column) => (filled[column] ? [cells[column] as T] : []));
  return { headings: kept(headings), rows: rows.map(kept) };
}

const CHANCE_HEADINGS = ["Chance", "Low (95%)", "High (95%)"];
const cellsOf = ({ chance, interval }: Chance): ResultCell[] => [chance, interval?.[0], interval?.[1]];

/** A fraction is two columns, because a spreadsheet would read 5/9 as a date. */
export const oddsTable = ({ outcomes, method, unresolved, rows }: Odds): ResultTable =>
  table(
    ["Result", ...CHANCE_HEADINGS, "Ways", "Out of", "At least", "At most", "Method", "Row", "Words"],
    [
      ...outcomes.map((one): ResultCell[] => {
        const [ways, outOf = ways && "1"] = one.fraction?.split("/") ?? [];
        const { roll, text } = rows?.[one.row ?? -1] ?? {};
        return [one.value ?? "none", ...cellsOf(one), ways, outOf, one.atLeast, one.atMost, method, roll, text];
      }),
      ...(unresolved > 0 ? [["unresolved", unresolved, ...Array<ResultCell>(6), method]] : []),
    ],
  );

/** What each line of a found tactic is worth, and each action. */
function worthRows({ how, method, tactics, actions }: GoodPlay): ResultCell[][] {
  const cells = ({ worth, margin }: Worth): ResultCell[] =>
    margin > 0 ? [worth, worth - margin, worth + margin] : [worth];
  return [
    ...tactics.flatMap(({ name, lines }) =>
      lines.map((line) => [`worth of a line of ${name}`, line.text, method, ...cells(line)]),
    ),
    ...actions.map((action) => [
      `worth of an action to side ${action.side}, ${how}`,
      action.name,
      action.margin > 0 ? "sampled" : "exact",
      ...cells(action),
    ]),
  ];
}

export const fightTable = ({
  outcomes,
  rounds,
  creatures,
  method,
  unresolved,
  play,
  stages = [],
  of,
}: FightOdds): ResultTable =>
  table(
    ["Measure", "Of", "Method", ...CHANCE_HEADINGS],
    [
      ...outcomes.map((one) => ["result", one.value, method, ...cellsOf(one)]),
      ...(unresolved > 0 ? [["result", "unresolved", method, unresolved]] : []),
      ...creatures.map(({ name, falls }) => ["falls", name, method, ...cellsOf(falls)]),
      ...rounds.chances.flatMap((chance, round) => (chance > 0 ? [["ends in round", round, method, chance]] : [])),
      ...(play ? worthRows(play) : []),
      ...stages.map(({ name, falls }, at) => ["party falls at", `${at + 1}. ${name}`, method, ...cellsOf(falls)]),
      ...(of?.outcomes ?? []).map((one) => ["at the end", one.value ?? "none", method, ...cellsOf(one)]),
    ],
  );

export function comparisonTable({
  rolls,
  encounters,
  play,
  examples,
}: Pick<Comparison, "rolls" | "encounters" | "play" | "examples">): ResultTable {
  const changes = [
    ...rolls.map((change) => ({ sort: "roll", ...change })),
    ...encounters.map((change) => ({ sort: "encounter", ...change })),
    ...(play?.encounters ?? []).map((change) => ({ sort: `encounter, ${change.how}`, ...change })),
  ];
  return table(
    ["Sort", "Name", "Before", "After", "Circumstances", "Measure", "Unit", "Change", "Margin (95%)", "Method", "Also"],
    [
      ...changes.map((one) => [
        one.sort,
        one.name,
        one.before,
        one.after,
        one.circumstances.join(", "),
        one.measure,
        one.unit,
        one.after - one.before,
        one.margin,
        one.method,
        one.also.join(", ") || undefined,
      ]),
      ...examples.map(({ name, before, after }) => ["example", name, before, after]),
    ],
  );
}

export function balanceTable({ ranking, idle, pairs, coin }: Balance): ResultTable {
  const encounters = ranking[0]?.encounters.map(({ name }) => name) ?? [];
  const cells = (one: Balance["pairs" | "ranking"][number]): ResultCell[] => [
    one.shift,
    one.margin,
    one.method,
    ...one.encounters.map(({ before, after }) => after - before),
    one.coins,
  ];
  return table(
    ["Rank", "Name", "Note", "Shift", "Margin (95%)", "Method", ...encounters, `In ${coin}`],
    [
      ...ranking.map((one) => [one.rank, one.names[0], notesOn(one).join(" ") || undefined, ...cells(one)]),
      ...idle.map((one) => [undefined, one.name, `does ${one.reason}. ${idleText(one)}`]),
      ...pairs.map((one) => [undefined, one.names.join(" and "), "a pair", ...cells(one)]),
    ],
  );
}

/** Has only the picked rows, if any were picked. */
export function sweepTable({ varied, fights, rows, picked }: Sweep): ResultTable {
  const stalls = rows.some(({ stalemate }) => stalemate > 0);
  const cells = (row: SweepRow): ResultCell[] => {
    const figures = figuresOf(row);
    const [low, high] = figures[0]?.interval ?? [];
    return [
      ...row.values,
      ...figures.map(({ value }) => value),
      ...(figures.length > 1 ? [row.mean, undefined, undefined] : [undefined, low, high]),
      stalls ? row.stalemate : undefined,
      row.method,
    ];
  };
  return table(
    [...varied, ...fights, "Mean", ...CHANCE_HEADINGS.slice(1), "Stalemate", "Method"],
    (picked ?? rows).map(cells),
  );
}

/** Text that a spreadsheet would run as a formula gets a leading `'`, which keeps it text. */
export const csvOf = ({ headings, rows }: ResultTable): string =>
  Papa.unparse([headings, ...rows], { escapeFormulae: /^[\s\p{Cf}]*[=+\-@＝＋－＠]|^[\t\r]/u });
