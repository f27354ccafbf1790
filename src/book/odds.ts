// Odds as printed tables: those of one test, and those that the house rules have moved.
import { quoteName } from "../check/index.ts";
import { capitalised, type Chances, chancesLine, chancesOf } from "../editor/index.ts";
import { formulasIn, type Happening, indexGraph } from "../graph/index.ts";
import { append, listed } from "../util/index.ts";
import type { BookRequest, BookTable } from "./book.ts";

const MOST_TAGS = 12;
const MOST_NAMED = 4;
const MOST_MOVED = 8;

/** Tags under which a roll has the same odds. No tag at all comes first. */
interface OddsRow {
  tags: string[];
  now: Chances;
  /** The odds in the published game, if they differ. */
  before?: Chances;
}

/** The odds with no tag, and with each tag that the happening's values or a `rule` on it reads. */
function rowsOf(happening: Happening, { ruleset, game, options }: BookRequest): OddsRow[] {
  const { graph } = ruleset;
  const hooks = graph.features.flatMap((one) => (one.kind === "rule" ? one.hooks : []));
  const parts = formulasIn([hooks.filter((hook) => hook.happening === happening.name), happening.values]);
  const tags = graph.tags.filter((tag) =>
    parts.some((one) => one.op === "part" && one.part === "tag" && one.name === tag),
  );
  const published = indexGraph(game.graph).happenings.get(happening.name);
  const rows = new Map<string, OddsRow>();
  for (const tag of [undefined, ...tags.slice(0, MOST_TAGS)]) {
    const tagged = { with: tag && quoteName(tag) };
    const now = chancesOf(ruleset, happening, { ...tagged, options });
    if (!now) continue;
    const old = published && chancesOf(game, published, tagged);
    const before = old && chancesLine(old) !== chancesLine(now) ? old : undefined;
    const key = [now, before].map((one) => one && chancesLine(one)).join();
    const row = rows.get(key) ?? { tags: [], now, before };
    if (tag !== undefined && (row.tags.length > 0 || !rows.has(key))) row.tags.push(tag);
    rows.set(key, row);
  }
  return [...rows.values()];
}

const figuresByName = ({ figures }: Chances): Map<string, string> =>
  new Map(figures.map(({ name, figure }) => [name, figure]));

function methodNote(rows: readonly OddsRow[]): string {
  const methods = new Set(
    rows.flatMap(({ now, before }) => (before ? [now, before] : [now])).map(({ method }) => method),
  );
  return `${capitalised(listed([...methods], "or"))} odds`;
}

/** A happening's odds: a table if tags change them, and otherwise one line. */
export function printedOdds(
  happening: Happening,
  request: BookRequest,
): { table?: BookTable; lines: { text: string; isHouse: boolean }[] } {
  const rows = rowsOf(happening, request);
  const [first] = rows;
  if (!first || rows.length === 1)
    return {
      lines: rows.map(({ now, before }) => ({ text: `Odds: ${chancesLine(now)}.`, isHouse: before !== undefined })),
    };
  const columns = [...new Set(rows.flatMap(({ now }) => [...figuresByName(now).keys()]))];
  const cellsOf = ({ tags, now }: OddsRow): string[] => [
    listed(tags, "or", MOST_NAMED) || "Nothing",
    ...columns.map((column) => figuresByName(now).get(column) ?? "–"),
  ];
  const note = `${methodNote(rows)}${first.now.who && `, ${first.now.who}`}.`;
  const table = {
    head: ["Tagged", ...columns],
    rows: rows.map((row) => ({ cells: cellsOf(row), isHouse: row.before !== undefined })),
    note,
  };
  return { table, lines: [] };
}

/** Each roll whose odds have moved, by the first of its outcomes that has. Rolls that move alike share a row. */
export function movedOdds(request: BookRequest): BookTable | undefined {
  const moved = new Map<string, { name: string; row: OddsRow }[]>();
  for (const happening of request.ruleset.graph.happenings) {
    for (const row of rowsOf(happening, request)) {
      if (!row.before) continue;
      const was = figuresByName(row.before);
      const now = figuresByName(row.now);
      const measure = [...now.keys(), ...was.keys()].find((one) => was.get(one) !== now.get(one));
      if (measure === undefined) continue;
      const when = [row.tags.length > 0 && `with ${listed(row.tags, "or", MOST_NAMED)}`, row.now.who].filter(Boolean);
      const cells = [
        `${when.map((one) => ` ${one}`).join("")}: ${measure}`,
        was.get(measure) ?? "–",
        now.get(measure) ?? "–",
      ];
      append(moved, JSON.stringify(cells), { name: happening.name, row });
    }
  }
  if (moved.size === 0) return undefined;
  const rows = [...moved].slice(0, MOST_MOVED).map(([key, alike]) => {
    const [what = "", ...figures] = JSON.parse(key) as string[];
    return {
      cells: [
        listed(
          alike.map(({ name }) => name),
          "or",
          MOST_NAMED,
        ) + what,
        ...figures,
      ],
    };
  });
  const more = moved.size > MOST_MOVED ? `, of the first ${MOST_MOVED} of ${moved.size}` : "";
  return {
    head: ["Roll", "Was", "Now"],
    rows,
    note: `${methodNote([...moved.values()].flat().map(({ row }) => row))}${more}.`,
  };
}
