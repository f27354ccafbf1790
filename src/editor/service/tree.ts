// Queries of the syntax tree, which is a tree of lines.
import type { Line, Span } from "../../../grammar/index.ts";

/** The span of a line together with its body. */
export function extentOf(line: Line): Span {
  const last = line.body.at(-1);
  return { ...line.span, end: Math.max(line.span.end, line.guard?.span.end ?? 0, last ? extentOf(last).end : 0) };
}

/** The lines that hold an offset, outermost first. */
export function linesAround(lines: readonly Line[], offset: number): Line[] {
  const line = lines.findLast(({ span }) => span.start <= offset);
  // The colon comes just after a heading's span.
  return line && offset <= extentOf(line).end + 1 ? [line, ...linesAround(line.body, offset)] : [];
}

/** The lines under which one that starts at this offset and column would stand, outermost first. */
export function linesAbove(lines: readonly Line[], offset: number, column: number): Line[] {
  const line = lines.findLast(({ span }) => span.start < offset);
  return line && line.span.column < column ? [line, ...linesAbove(line.body, offset, column)] : [];
}

/** Every object inside a line or an expression, outermost first. The lines under a line are left out. */
export function partsOf(part: unknown): object[] {
  if (typeof part !== "object" || part === null) return [];
  const inner = Object.entries(part).flatMap(([key, value]) =>
    key === "span" || key === "body" ? [] : partsOf(value),
  );
  return Array.isArray(part) ? inner : [part, ...inner];
}
