// The analyses as text for a terminal.
import {
  type Balance,
  balanceSummary,
  coinText,
  idleText,
  notesOn,
  shiftText,
  tuningText,
  type Tuning,
  type Change,
  type Comparison,
  type FightOdds,
  figuresOf,
  figureText,
  GETS_THROUGH,
  intervalText,
  meanText,
  methodsText,
  methodText,
  type Odds,
  type Outcome,
  percent,
  points,
  signed,
  type Stage,
  type Sweep,
  type SweepRow,
  sweptText,
  searchSummary,
} from "../analysis/index.ts";
import { plainText } from "../codegen/index.ts";
import { LIMITS, listed, printable, withCommas } from "../util/index.ts";
import { bar, columns, wrapped } from "./columns.ts";
import { colours } from "./output.ts";
import { goodPlayRemarks, playReport } from "./play-report.ts";

export const MOST_ROWS = 40;
const LONGEST_FRACTION = 21;
const MOST_TRACKS = 4;
const MOST_CHANGES = 12;

const paragraphs = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join("\n\n");
const heading = (text: string): string => colours.bold(printable(text));
const footer = (text: string): string => colours.dim(printable(text));

/** Bins a long list of numeric results: each unlikely tail into one row, and the rest into equal ranges. */
function binned(outcomes: readonly Outcome[]): Outcome[] {
  if (outcomes.length <= MOST_ROWS || outcomes[0]?.atLeast === undefined) return [...outcomes];
  const TAIL = 0.0005;
  const body = outcomes.filter(({ atLeast = 0, atMost = 0 }) => atLeast > TAIL && atMost > TAIL);
  const low = Number(body[0]!.value);
  const high = Number(body.at(-1)!.value);
  const width = Math.ceil((high - low + 1) / (MOST_ROWS - 2));
  const groups = new Map<number, Outcome[]>();
  for (const one of outcomes) {
    const key =
      Number(one.value) < low
        ? -1
        : Number(one.value) > high
          ? MOST_ROWS
          : Math.floor((Number(one.value) - low) / width);
    (groups.get(key) ?? groups.set(key, []).get(key)!).push(one);
  }
  return [...groups].map(([key, some]) => {
    const first = some[0]!;
    const last = some.at(-1)!;
    const value = key === MOST_ROWS ? `${first.value} or more` : `${first.value} to ${last.value}`;
    return first === last
      ? first
      : {
          value,
          chance: some.reduce((sum, { chance }) => sum + chance, 0),
          atLeast: first.atLeast,
          atMost: last.atMost,
        };
  });
}

function rowsReport(odds: Odds, rows: NonNullable<Odds["rows"]>): string {
  const most = Math.max(...rows.map(({ chance }) => chance));
  const cells = rows.map((row) => [
    row.roll,
    percent(row.chance, 2),
    row.fraction ?? "",
    intervalText(row),
    bar(row.chance, most),
    row.text,
  ]);
  return paragraphs(
    columns([">Roll", ">Chance", "Fraction", "Interval", "", "Row"], cells),
    footer(wrapped(methodText(odds))) + colours.dim(" Add --full for every total."),
    ...playReport(odds.play),
  );
}

export function oddsReport(odds: Odds, full: boolean): string {
  if (odds.rows && !full) return rowsReport(odds, odds.rows);
  const shown = full ? odds.outcomes : binned(odds.outcomes);
  const most = shown.reduce((largest, { chance }) => Math.max(largest, chance), 0);
  const short = full || shown.every(({ fraction = "" }) => fraction.length <= LONGEST_FRACTION);
  const tail = (chance: number | undefined): string => (chance === undefined ? "" : percent(chance, 2));
  const rows = shown.map((one) => [
    plainText(one.value),
    percent(one.chance, 2),
    short ? (one.fraction ?? "") : "",
    intervalText(one),
    tail(one.atLeast),
    tail(one.atMost),
    bar(one.chance, most),
  ]);
  const fraction =
    odds.meanFraction?.includes("/") && odds.meanFraction.length <= LONGEST_FRACTION ? ` (${odds.meanFraction})` : "";
  const mean =
    odds.mean === undefined
      ? ""
      : `${heading(`Mean: ${odds.meanMargin === undefined ? Number(odds.mean.toFixed(4)) : meanText(odds.mean, odds.meanMargin, 2)}${fraction}`)}\n`;
  const more =
    shown.length < odds.outcomes.length || !short ? colours.dim(" Add --full for every result and fraction.") : "";
  return paragraphs(
    columns(
      [odds.mean === undefined ? "Result" : ">Result", ">Chance", "Fraction", "Interval", ">At least", ">At most", ""],
      rows,
    ),
    mean + footer(wrapped(methodText(odds))) + more,
    ...playReport(odds.play),
  );
}

function stagesReport(stages: readonly Stage[]): string {
  const tracks = stages[0]?.before?.tracks.slice(0, MOST_TRACKS) ?? [];
  const rows = stages.map(({ name, reached, falls, after }) => [
    name,
    percent(reached.chance),
    percent(falls.chance),
    after?.standing.toFixed(1) ?? "",
    ...tracks.map((_, at) => after?.tracks[at]?.mean.toFixed(1) ?? ""),
  ]);
  const headings = tracks.map(({ name, creature }) => `>${creature === undefined ? "" : `${creature}'s `}${name}`);
  const more = (stages[0]?.before?.tracks.length ?? 0) > tracks.length ? " Add --json for every track." : "";
  return `${columns(["Stage", ">Reached", ">Falls here", ">Standing", ...headings], rows)}\n${footer(`What is left after each stage is a mean over the parties that get through it.${more}`)}`;
}

export function fightReport(odds: FightOdds): string {
  const { outcomes, rounds, creatures } = odds;
  const titles = new Map([
    ["draw", "A draw"],
    ["stalemate", "A stalemate"],
  ]);
  const results = outcomes.map((one) => [
    titles.get(one.value) ?? `S${one.value.slice(1)} wins`,
    percent(one.chance),
    intervalText(one),
    bar(one.chance, 1),
  ]);
  let cumulative = 0;
  const sums = rounds.chances.map((chance) => (cumulative += chance));
  const from = sums.findIndex((sum) => sum >= 0.05);
  const to = sums.findIndex((sum) => sum >= 0.95);
  const usually =
    to < 0
      ? `more than ${withCommas(LIMITS.rounds)} in ${percent(rounds.longer ?? 0)} of fights`
      : `${from === to ? from : `${from} to ${to}`} at least nine times in ten`;
  const which = outcomes.some(({ value }) => value === "stalemate") ? "A fight that ends" : "It";
  return paragraphs(
    columns(["Result", ">Chance", "Interval", ""], results),
    columns(
      ["Creature", "Side", "Tactic", ">Falls", "Interval"],
      creatures.map(({ name, side, tactic, falls }) => [
        name,
        String(side),
        tactic,
        percent(falls.chance),
        intervalText(falls),
      ]),
    ),
    (rounds.mean > 0 || sums.length > 0
      ? `${which} takes ${meanText(rounds.mean, rounds.margin, 1)} rounds on average, and ${usually}.\n`
      : "") + footer(wrapped(methodText(odds))),
    odds.stages && stagesReport(odds.stages),
    odds.of && `${heading("At the end")}\n${oddsReport(odds.of, false)}`,
    ...playReport(odds.play),
  );
}

const truncated = <T>(items: readonly T[], full: boolean, most: number): { some: readonly T[]; more: string } =>
  full || items.length <= most
    ? { some: items, more: "" }
    : {
        some: items.slice(0, most),
        more: colours.dim(`\nand ${withCommas(items.length - most)} more, which --full lists`),
      };

export function comparisonReport(comparison: Comparison, full: boolean): string {
  const { rolls, encounters, play, examples, added, removed, skipped } = comparison;
  const cells = (one: Change): string[] => [
    figureText(one.before, one),
    figureText(one.after, one),
    one.unit === "chance"
      ? points(one.after - one.before, one.margin)
      : signed(one.after - one.before, 2) + (one.margin ? ` ± ${one.margin.toFixed(2)}` : ""),
  ];
  const nameOf = ({ name, also }: Change): string =>
    also.length === 0
      ? name
      : full || also.length === 1
        ? [name, ...also].join(", ")
        : `${name} and ${also.length} others`;
  const fights = (title: string, changes: readonly Change[]): string | false =>
    changes.length > 0 &&
    columns(
      [title, "When", ">Before", ">After", ">Change", ""],
      changes.map((one) => [one.name, one.circumstances.join(", "), ...cells(one), one.method]),
    );
  const moved = truncated(rolls, full, MOST_CHANGES);
  const ended = truncated(examples, full, MOST_CHANGES / 2);
  const names = [
    added.length > 0 && `New: ${listed(added, "and")}.`,
    removed.length > 0 && `Gone: ${listed(removed, "and")}.`,
    ...skipped,
  ].filter(Boolean);
  return paragraphs(
    names.map((line) => wrapped(String(line))).join("\n"),
    rolls.length === 0
      ? "No single roll was found whose odds change. One that needs three features or a choice can be missed."
      : columns(
          ["Roll", "When", "Measure", ">Before", ">After", ">Change"],
          moved.some.map((one) => [nameOf(one), one.circumstances.join(", "), one.measure, ...cells(one)]),
        ) + moved.more,
    fights(
      "Side 1 wins",
      encounters.filter(({ measure }) => measure !== GETS_THROUGH),
    ),
    fights(
      "The party gets through",
      encounters.filter(({ measure }) => measure === GETS_THROUGH),
    ),
    play &&
      play.encounters.length > 0 &&
      columns(
        ["Played well", "When", ">Before", ">After", ">Change", ""],
        play.encounters.map((one) => [
          one.name,
          one.circumstances.join(", "),
          ...cells(one),
          `${one.how}, ${one.method}`,
        ]),
      ),
    ...goodPlayRemarks(play),
    examples.length > 0 &&
      `${colours.dim("Examples that now end differently")}\n${printable(ended.some.map(({ name, after }) => `"${name}": ${after}`).join("\n"))}${ended.more}`,
    footer(methodsText([...rolls, ...encounters, ...(play?.encounters ?? [])], comparison, "where marked")),
  );
}

function tuningReport(tuning: Tuning, balance: Balance): string {
  const { span, line, values, best, written, target } = tuning;
  const hasCoins = values.some(({ coins }) => coins !== undefined);
  const marked = `${line.slice(0, span.column - 1)}«${written}»${line.slice(span.column - 1 + span.end - span.start)}`;
  const noteOn = (value: number): string =>
    [
      value === written && "as written",
      value === best && `nearest to ${target.name}'s ${shiftText(balance, target.shift)}`,
    ]
      .filter(Boolean)
      .join(", and ");
  return [
    heading(wrapped(tuningText(tuning, balance))),
    `${span.file}:${span.line}  ${marked.trim()}`,
    columns(
      [">Value", ">Shift", ...(hasCoins ? [`>In ${balance.coin}`] : []), ""],
      values.map(({ value, shift, margin, coins }) => [
        String(value),
        shiftText(balance, shift, margin),
        ...(hasCoins ? [coins?.toFixed(1) ?? ""] : []),
        noteOn(value),
      ]),
    ),
  ].join("\n");
}

export function balanceReport(balance: Balance): string {
  const { ranking, idle, pairs, placed, coin } = balance;
  const most = Math.max(...ranking.map(({ shift }) => Math.abs(shift)));
  const isShared = (rank: number): boolean => ranking.filter((one) => one.rank === rank).length > 1;
  const hasCoins = ranking.some(({ coins }) => coins !== undefined);
  const verdictOn = ({ name, place }: Balance["placed"][number]): string => {
    const row = ranking.find(({ names }) => names[0] === name);
    const worth = row && coinText(balance, row);
    return heading(wrapped(`${name}: ${worth ? `${worth}, ` : ""}${place}.`));
  };
  const entries = (lead: string, some: [name: string, text: string][]): string | false =>
    some.length > 0 &&
    [lead, ...some.map(([name, text]) => wrapped(`- ${name}: ${text}`).replaceAll("\n", "\n  "))].join("\n");
  const unranked = (hasFigure: boolean): [string, string][] =>
    idle.filter(({ elsewhere }) => (elsewhere !== undefined) === hasFigure).map((one) => [one.name, idleText(one)]);
  return paragraphs(
    placed.map(verdictOn).join("\n"),
    ...(balance.tunings ?? []).map((tuning) => tuningReport(tuning, balance)),
    wrapped(balanceSummary(balance)),
    ranking.length > 0 &&
      columns(
        [">Rank", "Name", ">Shift", ...(hasCoins ? [`>In ${coin}`] : []), ""],
        ranking.map((one) => [
          `${isShared(one.rank) ? "=" : ""}${one.rank}`,
          one.names[0]!,
          shiftText(balance, one.shift, one.margin),
          ...(hasCoins ? [one.coins?.toFixed(1) ?? ""] : []),
          bar(one.shift, most),
        ]),
      ),
    entries(
      "How they were used:",
      ranking.filter((one) => notesOn(one).length > 0).map((one) => [one.names[0]!, notesOn(one).join(" ")]),
    ),
    pairs.length > 0 &&
      columns(
        ["Pair", ">Shift", ">Beyond their sum"],
        pairs.map((one) => [
          one.names.join(" and "),
          shiftText(balance, one.shift, one.margin),
          shiftText(balance, one.synergy),
        ]),
      ),
    entries("No difference here, but these have a figure elsewhere:", unranked(true)),
    entries("No figure:", unranked(false)),
    footer(methodsText([...ranking, ...pairs], balance, "where there is a margin")),
  );
}

export function sweepReport(sweep: Sweep, sample: readonly SweepRow[] | undefined): string {
  const { varied, fights, rows, picked, aimed, measure, top, mixes } = sweep;
  const inWords = top ? "Build" : mixes ? "Against" : "";
  const several = fights.length > 1;
  const shown = (value: number): string => sweptText(value, sweep);
  const most = measure?.unit === "mean" ? rows.reduce((so, { mean }) => Math.max(so, Math.abs(mean)), 0) : 1;
  const cells = (row: SweepRow): string[] => [
    ...(inWords ? [] : row.values.map(plainText)),
    ...(several ? figuresOf(row).map(({ value }) => shown(value)) : []),
    shown(row.mean),
    row.stalemate > 0 ? percent(row.stalemate) : "",
    several
      ? row.method === "sampled"
        ? "sampled"
        : ""
      : (figuresOf(row)[0]!.interval?.map(shown).join(" to ") ?? ""),
    row.build ?? row.foes?.join(" + ") ?? (varied.length > 2 ? "" : bar(row.mean, most)),
  ];
  const setting = (row: SweepRow): string =>
    row.build ?? row.values.map((value, index) => `${varied[index]} = ${plainText(value)}`).join(", ");
  const table = (some: readonly SweepRow[], last: string): string =>
    columns(
      [
        ...(inWords ? [] : varied),
        ...(several ? fights : []),
        several ? "Mean" : (measure?.name ?? "Side 1 wins"),
        "Stalemate",
      ]
        .map((name) => `>${name}`)
        .concat(several ? "" : "Interval", last),
      some.map(cells),
    );
  const having = picked ? undefined : top?.having;
  return paragraphs(
    having ? table(rows.slice(0, having.rows), `With ${having.name}`) : table(picked ?? sample ?? rows, inWords),
    having && table(rows.slice(having.rows), `Without ${having.name}`),
    ...searchSummary(sweep).map((text) => wrapped(text)),
    (picked ?? sample) &&
      `These are ${(picked ?? sample)?.length} of ${withCommas(rows.length)}, spread evenly from ${measure ? "the highest to the lowest" : "side 1's best chance to its worst"}.${picked ? "" : " --full or --csv lists all."}`,
    aimed &&
      heading(
        aimed.row
          ? `${setting(aimed.row)} comes nearest to ${percent(aimed.chance, 0)} without going under: ${percent(aimed.row.mean)}.`
          : `None gives ${measure?.name ?? "side 1"} a chance of ${percent(aimed.chance, 0)}.`,
      ),
    footer(methodsText(rows, sweep, several ? "where marked" : "where there is an interval")),
  );
}
