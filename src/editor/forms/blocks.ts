// A file as a list of blocks: each top-level line with the lines under it. A block can be rewritten, switched off or
// deleted without touching any other character of the file.
import type { Line, Span } from "../../../grammar/index.ts";
import { LINE_BREAK, locator, logicalLinesOf, parseFile, type Source } from "../../syntax/index.ts";

/** A block is switched off by making each of its lines a comment that starts so. */
const OFF = "# off:";
const OFF_MARK = /^# off: ?/;

export interface Block {
  /** Its whole lines, without the last line break. */
  span: Span;
  isOff: boolean;
  /** Its text as it reads when switched on, with plain line breaks. */
  source: string;
  /** The words before the name, such as `trait`, `change action` or `remove trait`. */
  opening: string;
  name: string;
  form: Line["form"];
}

export const switchedOff = (source: string): string =>
  source
    .trimEnd()
    .split(LINE_BREAK)
    .map((line) => `${OFF} ${line}`.trimEnd())
    .join("\n");

function titleOf(line: Line): Pick<Block, "opening" | "name"> | undefined {
  if (line.form === "tag") return { opening: "tag", name: line.names.map(({ text }) => text).join(", ") };
  if (line.form === "remove" || line.form === "rename")
    return { opening: `${line.form} ${line.word?.text ?? ""}`.trim(), name: line.name.text };
  return "word" in line ? { opening: `${line.mode ?? ""} ${line.word.text}`.trim(), name: line.name.text } : undefined;
}

/** The declarations of a file, those that are switched off included. A line that cannot be read is in no block. */
export function blocksOf(file: Source): Block[] {
  const written = file.text.split(LINE_BREAK);
  const starts = [0, ...Array.from(file.text.matchAll(LINE_BREAK), (found) => found.index + found[0].length)];
  const lines = written.map((line) => line.replace(OFF_MARK, ""));
  const allOn = { name: file.name, text: lines.join("\n") };
  const locate = locator(allOn);
  const logicalLines = logicalLinesOf(allOn.text);
  const tops = parseFile(allOn).lines;
  const locateInFile = locator(file);
  let next = 0;
  return tops.flatMap((top, index): Block[] => {
    while ((logicalLines[next]?.start ?? Infinity) < (tops[index + 1]?.span.start ?? Infinity)) next++;
    const title = titleOf(top);
    if (!title) return [];
    const first = top.span.line - 1;
    const end = logicalLines[next - 1]?.end ?? top.span.end;
    let last = locate(end, end).line - 1;
    // An indented comment after the last line belongs to the block.
    while (/^\s+#/.test(lines[last + 1] ?? "") && top.span.column === 1) last++;
    const isOff = OFF_MARK.test(written[first] ?? "");
    // Lines that were switched by hand, and not with their heading, are not the block's to switch.
    while (last > first && (OFF_MARK.test(written[last] ?? "") !== isOff || !written[last]?.trim())) last--;
    const span = locateInFile(starts[first] ?? 0, (starts[last] ?? 0) + (written[last]?.length ?? 0));
    const source = (isOff ? lines : written).slice(first, last + 1).join("\n");
    return [{ span, isOff, source, form: top.form, ...title }];
  });
}

const inLineBreaksOf = (text: string, lines: string): string =>
  text.includes("\r\n") ? lines.replaceAll("\n", "\r\n") : lines;

/** A file with one block rewritten. */
export const withBlock = (text: string, { span }: Block, source: string, isOff: boolean): string =>
  text.slice(0, span.start) +
  inLineBreaksOf(text, isOff ? switchedOff(source) : source.trimEnd()) +
  text.slice(span.end);

/** A file without one block, and without the blank line that set it apart. */
export function withBlockDeleted(text: string, { span }: Block): string {
  const before = text.slice(0, span.start);
  const after = text.slice(span.end).replace(/^(?:\r\n|[\r\n])/, "");
  if (!/(?:^|\n\r?\n)$/.test(before)) return before + after;
  return after === "" ? before.replace(/\r?\n$/, "") : before + after.replace(/^\r?\n/, "");
}

/** A file with a declaration added at its end. */
export const withAdded = (text: string, source: string): string =>
  text.trim() ? text.trimEnd() + inLineBreaksOf(text, `\n\n${source}`) : source;
