// Good play as text for a terminal.
import {
  actionsSummary,
  adviceSource,
  type BestRoll,
  type GoodPlay,
  type GoodPlayComparison,
  idleSummary,
  playSummary,
  worthText,
} from "../analysis/index.ts";
import { listed, printable } from "../util/index.ts";
import { columns, wrapped } from "./columns.ts";
import { colours } from "./output.ts";

/** The paragraphs that follow the odds. */
export function playReport(play: GoodPlay | BestRoll | undefined): string[] {
  if (!play) return [];
  const tactics = play.tactics.flatMap(({ name, creatures, lines, text }) => [
    columns(
      [">Worth", `For ${listed(creatures, "and")}`],
      lines.flatMap((line) =>
        wrapped(line.english)
          .split("\n")
          .map((part, row) => [row === 0 ? worthText(line, play) : "", part]),
      ),
    ),
    `${colours.dim(printable(`To use it, add this to your rules, and give the creature ${name}:`))}\n${printable(text).trimEnd()}`,
  ]);
  if (!("sides" in play)) return [wrapped(playSummary(play)), ...tactics];
  const { worthwhile, never } = actionsSummary(play);
  const rows = worthwhile.map((action) => [
    action.name,
    play.sides.length > 1 ? String(action.side) : "",
    worthText(action, play),
  ]);
  return [
    wrapped(playSummary(play)),
    ...tactics,
    rows.length > 0 ? columns(["Action", "Side", ">Points lost without it"], rows) : "",
    [...never, ...idleSummary(play.idle)].map((sentence) => wrapped(sentence)).join("\n"),
  ];
}

/** The paragraphs that follow a comparison's fights. */
export function goodPlayRemarks(play: GoodPlayComparison | undefined): string[] {
  if (!play) return [];
  return [
    play.encounters.flatMap(({ disagreement }) => (disagreement ? [wrapped(disagreement)] : [])).join("\n"),
    ...play.whenToUse.map((one) =>
      [
        wrapped(`When to use ${one.name}: ${one.advice}`),
        ...one.lines.map(({ text }) => printable(`  ${text}`)),
        colours.dim(wrapped(adviceSource(one))),
      ].join("\n"),
    ),
    play.skipped.map((sentence) => wrapped(sentence)).join("\n"),
  ];
}
