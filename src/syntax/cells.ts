// Splits a row of a pasted table into cells. It may come from Markdown, from a spreadsheet, or from the page of a book.

export interface Cell {
  text: string;
  /** The offset of `text` in the file. */
  start: number;
}

const NUMBER = String.raw`[-−]?\d+`;
const RANGE = String.raw`${NUMBER}(?:\s*(?:[-‐‑–—−]|to)\s*${NUMBER}|\+|[-–−](?=[\t,;:]|$)| or (?:more|less))?`;
/** The totals of a row, such as `1-2`, `5+` or `1, 3`. */
export const TOTALS = new RegExp(String.raw`^${RANGE}(?:\s*(?:,|or)\s*${RANGE})*$`);
export const HEADING_DICE = /(?<![\p{L}\p{N}])\d*[dD](?:\d+|%)(?:\s*[+-]\s*\d+)?/u;

/** Totals, then a space or a mark, then words. */
const PRINTED_ROW = new RegExp(String.raw`^(${RANGE})(?:[.:)]?\s+|[,;:]\s*)(\S.*)$`, "d");
const PRINTED_HEADING = new RegExp(String.raw`^(${HEADING_DICE.source})(?:\s+|[,;]\s*)(\S.*)$`, "du");

/** Leaves out the spaces, quotes and Markdown emphasis round a cell. */
function trimmed(text: string, start: number): Cell {
  const [, before = "", inner = ""] = /^(\s*(?:"(?=.*"\s*$)|\*\*(?=[^*]*\*\*\s*$))?)(.*?)\s*$/s.exec(text) ?? [];
  const closing = before.trim().length;
  return { text: inner.slice(0, inner.length - closing), start: start + before.length };
}

function splitAt(separator: RegExp, line: string, start: number): Cell[] {
  return line.split(separator).map((text) => {
    const cell = trimmed(text, start);
    start += text.length + 1;
    return cell;
  });
}

/** Undefined if the line is no such row. No line of the language starts with `|`, a number or dice. */
export function cellsOf(line: string, start: number, followsRow: boolean): Cell[] | undefined {
  if (line.startsWith("|") || (/^[^#"]*\|/.test(line) && (followsRow || !/^\p{Ll}{2}/u.test(line)))) {
    const cells = splitAt(/(?<!\\)\|/, line.trimEnd(), start);
    return cells.slice(line.startsWith("|") ? 1 : 0, cells.at(-1)?.text === "" ? -1 : undefined);
  }
  if (/^(?:[-−]?\d|[dD][\d%]|\p{Lu})[^\t]*\t/u.test(line) && !/^\p{Lu}[^\t]*:/u.test(line))
    return splitAt(/\t/, line.trimEnd(), start);
  const found = PRINTED_ROW.exec(line) ?? (followsRow ? undefined : PRINTED_HEADING.exec(line));
  return found?.indices?.slice(1).map((bounds) => trimmed(line.slice(...bounds!), start + bounds![0]));
}
