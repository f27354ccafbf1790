import { distance } from "fastest-levenshtein";
import type { Span } from "../../grammar/index.ts";
import { printable } from "../util/index.ts";
import type { DiagnosticCode } from "./codes.ts";
import { keyOf, lineAt, type Source } from "./source.ts";

/** Replaces a span with text. A safe fix changes only the spelling, never the meaning. */
export interface Fix {
  title: string;
  span: Span;
  text: string;
  safe?: boolean;
}

/** An error or a warning about the user's rules or input. */
export interface Diagnostic {
  severity: "error" | "warning";
  /** Stable, so that programs can rely on it. It is a plain string here because later releases add codes. */
  code: string;
  message: string;
  /** What to do about it. */
  hint: string;
  span?: Span;
  fix?: Fix;
}

/** What a new diagnostic says, before it has a severity and a place. Its code must be listed in codes.ts. */
export interface DiagnosticBody extends Pick<Diagnostic, "message" | "hint" | "fix"> {
  code: DiagnosticCode;
}

/** An error in the user's rules or input, as opposed to a bug in this program. */
export class RulesError extends Error {
  readonly diagnostics: Diagnostic[];
  /** The texts that the diagnostics point into. */
  sources: readonly Source[];

  constructor(diagnostics: Diagnostic[], sources: readonly Source[] = []) {
    super(diagnostics.map(({ message }) => message).join("\n"));
    this.name = "RulesError";
    this.diagnostics = diagnostics;
    this.sources = sources;
  }
}

export function fail(body: DiagnosticBody, span?: Span): never {
  throw new RulesError([{ severity: "error", ...body, span }]);
}

/** Rethrows an error. A `RulesError` first gets the sources that its spans point into. */
export function rethrow(error: unknown, sources: readonly Source[]): never {
  if (error instanceof RulesError && error.sources.length < sources.length) error.sources = sources;
  throw error;
}

export const hasErrors = (diagnostics: readonly Diagnostic[]): boolean =>
  diagnostics.some(({ severity }) => severity === "error");

export const rewrite = (span: Span, text: string, safe = false): Fix => ({ title: `Write ${text}`, span, text, safe });

export const insertAfter = (span: Span, text: string, title: string): Fix => ({
  title,
  span: { ...span, start: span.end, column: span.column + span.end - span.start },
  text,
});

/**
 * The candidate that `written` most likely meant, by edit distance. A name that contains the other as whole words
 * counts as near too. The tolerance is about one edit for every three characters.
 */
export function closest(written: string, candidates: Iterable<string>): string | undefined {
  const key = keyOf(written);
  if (key.length > 100) return undefined;
  let best: string | undefined;
  const tolerance = Math.max(key.length > 4 ? 2 : 1, Math.floor(key.length / 3));
  let bestDistance = tolerance + 0.75;
  for (const candidate of candidates) {
    const other = keyOf(candidate);
    const containsWords = ` ${other} `.includes(` ${key} `) || ` ${key} `.includes(` ${other} `);
    const candidateDistance = Math.min(
      distance(key, other),
      containsWords ? Math.min(2.5, tolerance + 0.5) + Math.abs(key.length - other.length) / 1000 : Infinity,
    );
    if (candidateDistance < bestDistance) {
      best = candidate;
      bestDistance = candidateDistance;
    }
  }
  return best;
}

/** A hint that offers the candidate most likely meant, if any is near. */
export function didYouMean(written: string, candidates: Iterable<string>): string | undefined {
  const meant = closest(written, candidates);
  return meant === undefined ? undefined : `Did you mean ${meant}?`;
}

/** In characters. */
const EXCERPT_WIDTH = 110;

/** A diagnostic for a terminal: its place, its message, the source line with the span marked, and the hint. */
export function formatDiagnostic(
  { severity, code, message, hint, span }: Diagnostic,
  sources: readonly Source[],
): string {
  const source = span && sources.find(({ name }) => name === span.file);
  // A span in none of the sources points into an argument of the request, which has no lines to number.
  const isFragment = source ? source.piece : sources.length > 0;
  const place = span ? `${span.file.trimEnd()}${isFragment ? "" : `:${span.line}:${span.column}`}: ` : "";
  const lines = [`${place}${severity}: ${message} [${code}]`];
  if (span && source) {
    const lineText = lineAt(source.text, span).replaceAll("\t", " ").trimEnd();
    const cut = span.column > EXCERPT_WIDTH - 20 ? span.column - 40 : 0;
    const shown = lineText.slice(cut, cut + EXCERPT_WIDTH);
    const before = span.column - 1 - cut;
    const marks = "^".repeat(Math.max(1, Math.min(span.end - span.start, shown.length - before)));
    const number = source.piece ? "" : `${span.line} `;
    const margin = " ".repeat(number.length);
    lines.push(
      `  ${number}| ${shown}${lineText.length > cut + EXCERPT_WIDTH ? " …" : ""}`,
      `  ${margin}| ${" ".repeat(before)}${marks}`,
    );
  }
  lines.push(`  ${hint}`);
  return printable(lines.join("\n"));
}
