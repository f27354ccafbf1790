// Everything that the command prints: text, JSON, CSV, diagnostics and explanations.
import { fstatSync, writeFileSync } from "node:fs";
import { isatty } from "node:tty";
import { getSystemErrorMap } from "node:util";
import pc from "picocolors";
import type { OutlineLine } from "../play/index.ts";
import {
  type Diagnostic,
  formatDiagnostic,
  lineAt,
  placeOf,
  type DiagnosticBody,
  type Source,
} from "../syntax/index.ts";
import { printable } from "../util/index.ts";

/** Colour is for a person at a terminal, whatever else the environment says. */
const coloursFor = (stream: { readonly fd: number }): ReturnType<typeof pc.createColors> =>
  pc.createColors(isatty(stream.fd) && pc.isColorSupported);
export const colours = coloursFor(process.stdout);

/** The system's own words for a failure, such as "no space left on device". */
export function reasonOf(error: unknown): string {
  const number = error instanceof Error && "errno" in error ? Number(error.errno) : 0;
  return getSystemErrorMap().get(number)?.[1] ?? String(error);
}

/** Ends the command after a failed write. A reader such as `head` may close the pipe early, which is not an error. */
export function outputFailed(error: unknown): never {
  if (error instanceof Error && "code" in error && error.code === "EPIPE") process.exit();
  const message = `The output cannot be written: ${reasonOf(error)}.`;
  printDiagnostics(
    [{ severity: "error", code: "unwritable-file", message, hint: "What was written is not whole." }],
    [],
  );
  return process.exit(1);
}

export function write(text: string): void {
  try {
    // Node's stream does not report a write that a full disk cut short, and `writeFileSync` does.
    if (fstatSync(process.stdout.fd).isFile()) writeFileSync(process.stdout.fd, text);
    else process.stdout.write(text);
  } catch (error) {
    outputFailed(error);
  }
}

export const print = (text: string): void => write(`${text}\n`);

/** Excel needs a byte-order mark at the start of a file to read accents. A program down a pipe would trip on it. */
export function printCsv(text: string): void {
  const output = fstatSync(process.stdout.fd);
  print(output.isFile() && output.size === 0 ? `\ufeff${text}` : text);
}

export const warn = (warning: DiagnosticBody): void => printDiagnostics([{ severity: "warning", ...warning }], []);

/** JSON leaves some control characters as they are, and a terminal would obey them. */
export const safeJson = (value: unknown, indent = 2): string =>
  JSON.stringify(value, undefined, indent).replace(
    /[\u007f-\u009f]/g,
    (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`,
  );
export const printJson = (value: unknown): void => print(safeJson(value));

export function printDiagnostics(diagnostics: readonly Diagnostic[], sources: readonly Source[]): void {
  const { red, yellow } = coloursFor(process.stderr);
  for (const diagnostic of diagnostics) {
    const [first = "", ...rest] = formatDiagnostic(diagnostic, sources).split("\n");
    process.stderr.write(`${[(diagnostic.severity === "error" ? red : yellow)(first), ...rest].join("\n")}\n\n`);
  }
}

export function diagnosticJson(
  { severity, code, message, hint, span, fix }: Diagnostic,
  sources: readonly Source[],
): object {
  const text = sources.find(({ name }) => name === span?.file)?.text;
  const place = span && {
    file: span.file.trimEnd(),
    line: span.line,
    column: span.column,
    source: text === undefined ? undefined : lineAt(text, span),
  };
  return {
    severity,
    code,
    message,
    hint,
    ...place,
    fix: fix && { title: fix.title, start: fix.span.start, end: fix.span.end, text: fix.text },
  };
}

const WIDEST_COLUMN = 44;

/** Three columns: what happened, why, and the line of the rules that says so. */
export function explanationText(lines: readonly OutlineLine[], files: ReadonlySet<string>): string {
  const cells = lines.map((line) => ({
    ...line,
    text: "  ".repeat(line.depth) + printable(line.text).replace(/\s/g, " "),
    why: printable(line.why ?? ""),
  }));
  const widest = (widths: number[]): number =>
    widths.filter((width) => width <= WIDEST_COLUMN).reduce((a, b) => Math.max(a, b), 0);
  const first = widest(cells.filter(({ why }) => why).map(({ text }) => text.length));
  const joined = cells.map((cell) => ({
    ...cell,
    gap: cell.why ? " ".repeat(Math.max(0, first - cell.text.length) + 3) : "",
  }));
  const lengthOf = ({ text, gap, why }: (typeof joined)[number]): number => text.length + gap.length + why.length;
  const second = joined
    .map(lengthOf)
    .filter((width) => width <= 2 * WIDEST_COLUMN - 12)
    .reduce((a, b) => Math.max(a, b), 0);
  return joined
    .map((cell) => {
      const { kind, text, gap, why, span } = cell;
      const paint = kind === "unused" ? colours.dim : kind === "happening" || kind === "round" ? colours.bold : String;
      const place =
        files.has(span.file) && kind !== "round"
          ? " ".repeat(Math.max(0, second - lengthOf(cell)) + 3) + colours.dim(printable(placeOf(span)))
          : "";
      return `${paint(text)}${gap}${why && colours.cyan(why)}${place}`;
    })
    .join("\n");
}
