// What a spreadsheet's headings mean under a ruleset.
import { RequestChecker, type Ruleset } from "../../check/index.ts";
import { didYouMean, fail, keyOf, type Source } from "../../syntax/index.ts";
import { listed } from "../../util/index.ts";
import { namesAbbreviatedBy } from "./abbreviations.ts";
import { isNumeric, sortOf, splitIndex } from "./cells.ts";
import { readSpreadsheet, type Spreadsheet } from "./spreadsheet.ts";

/** From a heading to what it stands for: one of `columnMeanings`. */
export type ColumnMapping = Readonly<Record<string, string>>;

type ColumnRole = "name" | "count" | "notes" | "features" | "value" | "nothing";

interface ColumnMeaning {
  role: ColumnRole;
  /** One of `columnMeanings`, or such as `Mastered for Spear`. */
  readAs: string;
}

/** How one column is read. */
export interface Column extends ColumnMeaning {
  heading: string;
  /** `matched` is a guess from an abbreviation or a synonym, and `mapped` is the user's own choice. */
  how: "exact" | "matched" | "mapped" | "unknown";
  /** For an unknown heading: the names that it might stand for. */
  candidates?: string[];
}

const NAME: ColumnMeaning = { role: "name", readAs: "Name" };
const NOTHING: ColumnMeaning = { role: "nothing", readAs: "nothing" };
/** The columns that mean the same under any rules, with their exact headings and their synonyms. */
const GENERAL: readonly (ColumnMeaning & { exact: RegExp; synonyms?: RegExp })[] = [
  {
    ...NAME,
    exact: /^(?:(?:character|creature|monster) ?)?name$/i,
    synonyms:
      /^(?:(?:monster|creature|character|npc|pc|foe|unit)s?|enem(?:y|ies)|hero(?:es)?)$|^(?:npc|pc|enemy) name$/i,
  },
  { role: "count", readAs: "Count", exact: /^count$/i, synonyms: /^(?:qty\.?|quantity|how many|copies)$/i },
  { role: "notes", readAs: "Notes", exact: /^notes?$/i, synonyms: /^(?:description|comments?|remarks?)$/i },
  { role: "features", readAs: "Features", exact: /^(?:features?|from|base|tactic)$/i },
];

const tidyHeading = (heading: string): string => heading.replace(/[\s_]+/g, " ").replace(/ ?[:*]$/, "");

/** A name that the rules declare wins over a general heading, except that Name is always the creature's name. */
function exactMeaning(heading: string, { checker }: RequestChecker): ColumnMeaning | undefined {
  const { symbols } = checker;
  const general = GENERAL.find(({ exact }) => exact.test(heading));
  if (general?.role === "name") return NAME;
  const [stem, index] = splitIndex(heading);
  const named = symbols.lookupFuzzy(stem, ["stat", "feature"]);
  const value: ColumnMeaning | undefined =
    named?.form === "stat" || named?.form === "feature"
      ? { role: "value", readAs: index === undefined ? named.name : heading }
      : undefined;
  if (named?.form === "stat" && keyOf(named.name) === keyOf(stem)) return value;
  const kind = symbols.kind(heading);
  if (kind) return { role: "features", readAs: kind.name };
  if (general?.role === "features") return { role: general.role, readAs: general.readAs };
  return value ?? (general && { role: general.role, readAs: general.readAs });
}

/** The figures that a creature can be given by name alone. */
function figureNames({ checker }: RequestChecker): string[] {
  const { symbols } = checker;
  const stats = symbols.each("stat").filter((stat) => {
    const { per, shared } = checker.stat(stat);
    return !stat.removed && stat.word !== "option" && per === undefined && (!shared || stat.word === "track");
  });
  const rated = symbols.names("feature").filter((name) => sortOf(name, checker) === "number");
  return [...stats.map(({ name }) => name), ...rated];
}

/** All that a heading can be mapped to, for a menu. */
export function columnMeanings(ruleset: Ruleset): string[] {
  const requestChecker = new RequestChecker(ruleset);
  const general = [...GENERAL, NOTHING].map(({ readAs }) => readAs);
  return [...new Set([...general, ...figureNames(requestChecker), ...requestChecker.checker.symbols.names("kind")])];
}

function mappedMeaning(heading: string, name: string, requestChecker: RequestChecker): ColumnMeaning {
  const meaning = /^(?:nothing|none|)$/i.test(name) ? NOTHING : exactMeaning(name, requestChecker);
  return (
    meaning ??
    fail({
      code: "unknown-name",
      message: `The rules have nothing called ${name}, so the column ${heading} cannot be read as that.`,
      hint:
        didYouMean(name, requestChecker.checker.symbols.names("stat", "kind", "feature")) ??
        "A column is Name, Count, Notes, Features, a kind, a stat, a track, or nothing.",
    })
  );
}

/** Only a column with numbers in it is taken for a figure, so that `Con` is never a condition. */
function matchedColumn(heading: string, cells: readonly string[], requestChecker: RequestChecker): Column {
  const general = GENERAL.find((one) => one.synonyms?.test(heading));
  if (general) return { heading, role: general.role, readAs: general.readAs, how: "matched" };
  const figures = figureNames(requestChecker).filter((name) => isNumeric(sortOf(name, requestChecker.checker)));
  const candidates = cells.some((cell) => /\p{N}/u.test(cell)) ? namesAbbreviatedBy(heading, figures) : [];
  const [only, second] = candidates;
  return only !== undefined && second === undefined
    ? { heading, role: "value", readAs: only, how: "matched" }
    : { heading, ...NOTHING, how: "unknown", candidates };
}

const isSingle = ({ role }: Column): boolean => role === "name" || role === "count" || role === "value";

/** Of several columns with one meaning, a mapped column wins over an exact one, and an exact one over a guess. */
function withoutDuplicates(columns: readonly Column[], file: string): Column[] {
  const rank = ({ how }: Column): number => ["mapped", "exact", "matched"].indexOf(how);
  return columns.map((column, at) => {
    if (!isSingle(column)) return column;
    const duplicates = columns.filter((other) => isSingle(other) && keyOf(other.readAs) === keyOf(column.readAs));
    const best = duplicates.filter((other) => duplicates.every((third) => rank(other) <= rank(third)));
    const [first, second] = best;
    if (first === columns[at] && (!second || column.role === "name")) return column;
    if (column === second && column.role !== "name" && column.how !== "matched")
      fail({
        code: "declared-twice",
        message: `${file} has two columns ${column.how === "exact" ? "headed" : "read as"} ${column.readAs}.`,
        hint: "Remove one of them.",
      });
    return { heading: column.heading, ...NOTHING, how: "unknown", candidates: [column.readAs] };
  });
}

export function readHeadings(
  source: Source,
  mapping: ColumnMapping,
  requestChecker: RequestChecker,
): Spreadsheet & { columns: Column[] } {
  const keyFor = (heading: string): string => keyOf(tidyHeading(heading.trim()));
  const mapped = new Map(
    Object.entries(mapping).map(([heading, name]) => [
      keyFor(heading),
      mappedMeaning(heading, name.trim(), requestChecker),
    ]),
  );
  const [names] = GENERAL;
  const sheet = readSpreadsheet(source, {
    isName: (cell) =>
      names?.exact.test(tidyHeading(cell)) === true || (mapped.size > 0 && mapped.get(keyFor(cell))?.role === "name"),
    mayBeName: (cell) => names?.synonyms?.test(tidyHeading(cell)) === true,
  });
  const headings = sheet.headings.map(tidyHeading);
  const columns = headings.map((heading, at): Column => {
    const chosen = mapped.get(keyOf(heading));
    if (chosen) return { heading, ...chosen, how: "mapped" };
    const exact = heading ? exactMeaning(heading, requestChecker) : undefined;
    if (exact) return { heading, ...exact, how: "exact" };
    const cells = sheet.rows.map((row) => row.cells[at] ?? "");
    return matchedColumn(heading, cells, requestChecker);
  });
  for (const heading of Object.keys(mapping))
    if (!headings.some((one) => keyOf(one) === keyFor(heading)))
      requestChecker.report.warn(
        requestChecker.name(`${source.name}, headings`, heading).span,
        "unknown-column",
        `There is no column headed ${heading} to map.`,
        didYouMean(heading, headings) ?? `The headings are ${listed(headings.filter(Boolean), "and")}.`,
      );
  return { ...sheet, columns: withoutDuplicates(columns, source.name) };
}

/** How each column would be read. Unlike `readRoster`, it answers for a sheet with faulty cells or no names. */
export const readColumns = (source: Source, ruleset: Ruleset, mapping: ColumnMapping = {}): Column[] =>
  readHeadings(source, mapping, new RequestChecker(ruleset)).columns;
