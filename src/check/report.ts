import type { Name, Span } from "../../grammar/index.ts";
import {
  closest,
  type Diagnostic,
  type DiagnosticBody,
  type DiagnosticCode,
  isTitle,
  keyOf,
  rewrite,
} from "../syntax/index.ts";
import { LIMITS, listed } from "../util/index.ts";
import { type Named, nearNames } from "./suggestions.ts";

/** A name as it must be typed: in brackets, unless it is a run of capitalised words. */
export const quoteName = (name: string): string =>
  /^(?!\p{Ll})\p{L}[\p{L}\p{M}\p{N}_-]*(?: (?:(?:of|the) ){0,2}(?!\p{Ll})\p{L}[\p{L}\p{M}\p{N}_-]*)*$/u.test(name)
    ? name
    : `[${name}]`;

const MAX_LISTED = 12;

export interface UnknownNameListener {
  /** A name could not be resolved, and one of `candidates` was wanted. */
  onUnknownName(name: Name, candidates: () => Iterable<string>): void;
}

/**
 * Collects diagnostics, with one error at most for each place. An inherited line is checked often but reported once.
 */
export class Report {
  readonly diagnostics: Diagnostic[] = [];
  private readonly seen = new Set<string>();
  readonly suppressedNames: ReadonlySet<string>;
  private readonly listener?: UnknownNameListener;
  private errorCount = 0;
  /** Where to look for near names of other sorts. */
  symbols?: { declared(): Named[] };

  constructor(suppressedNames: ReadonlySet<string> = new Set(), listener?: UnknownNameListener) {
    this.suppressedNames = suppressedNames;
    this.listener = listener;
  }

  add(diagnostic: Diagnostic): void {
    const { span, severity } = diagnostic;
    const key = `${severity}:${span?.file}:${span?.start}:${severity === "error" && span ? "" : diagnostic.message}`;
    if (this.seen.has(key) || (severity === "error" ? this.errorCount++ : this.seen.size) >= LIMITS.messages) return;
    this.seen.add(key);
    this.diagnostics.push(diagnostic);
  }

  error(
    span: Span | undefined,
    code: DiagnosticCode,
    message: string,
    hint: string,
    fix?: DiagnosticBody["fix"],
  ): undefined {
    this.add({ severity: "error", code, message, hint, span, fix });
    return undefined;
  }

  warn(span: Span, code: DiagnosticCode, message: string, hint: string, fix?: DiagnosticBody["fix"]): void {
    this.add({ severity: "warning", code, message, hint, span, fix });
  }

  /**
   * Reports "There is no `what` called ...". The hint is the nearest candidate, or else `advice`, or else a list of the
   * candidates. `spell` writes a candidate as source text, for the fix.
   */
  unknown(name: Name, what: string, candidates: () => Iterable<string>, advice?: string, spell = quoteName): undefined {
    this.listener?.onUnknownName(name, candidates);
    if (this.suppressedNames.has(keyOf(name.text)) || this.errorCount >= LIMITS.messages) return undefined;
    const choices = [...new Set(candidates())];
    const message = `There is no ${what} called ${name.text}.`;
    // A name with small words is cut short at the first of them, and a fix of that part alone would garble it.
    const title = choices.find(
      (one) => isTitle(one) && one.startsWith(name.text) && /^ [a-z]/.test(one.slice(name.text.length)),
    );
    if (title !== undefined && spell === quoteName) {
      const hint = `Did you mean [${title}]? Outside the file that declares it, a name with small words goes in brackets.`;
      return this.error(name.span, "unknown-name", message, hint);
    }
    const meant = closest(name.text, choices);
    const fallback =
      advice ??
      (choices.length > MAX_LISTED
        ? "`houserule show` lists what the rules have. If it is new, declare it first."
        : choices.length > 0
          ? `There ${choices.length > 1 ? "are" : "is"} ${listed(choices, "and")}.`
          : "Declare it first.");
    const near =
      meant === undefined && what !== "kind" ? nearNames(name.text, this.symbols?.declared() ?? []) : undefined;
    const hint =
      meant !== undefined ? `Did you mean ${meant}?` : near ? `${near}${advice ? ` ${advice}` : ""}` : fallback;
    const fix = meant === undefined ? undefined : rewrite(name.span, spell(meant));
    return this.error(name.span, "unknown-name", message, hint, fix);
  }

  /** Warns when a name matched only as a singular or plural of `declared`, or starts in lower case. */
  warnIfRespelled(name: Name, declared: string): void {
    const sameWord = keyOf(name.text) === keyOf(declared);
    if (sameWord && !/^\p{Ll}/u.test(name.text)) return;
    if (name.text === declared) return;
    const hint = sameWord ? "Names start with capitals." : "That is how it was declared.";
    this.warn(
      name.span,
      sameWord ? "wrong-case" : "wrong-number",
      `Read \`${name.text}\` as \`${declared}\`.`,
      hint,
      rewrite(name.span, quoteName(declared), true),
    );
  }

  /** The diagnostics in the order of `files`, without the warnings on a line that has an error. */
  sorted(files: readonly string[]): Diagnostic[] {
    const linesWithErrors = new Set(
      this.diagnostics.filter(({ severity }) => severity === "error").map(({ span }) => `${span?.file}:${span?.line}`),
    );
    const ranks = new Map(files.map((file, index) => [file, index]));
    const rank = ({ span }: Diagnostic): number => ranks.get(span?.file ?? "") ?? -1;
    return this.diagnostics
      .filter(({ severity, span }) => severity === "error" || !linesWithErrors.has(`${span?.file}:${span?.line}`))
      .sort((a, b) => rank(a) - rank(b) || (a.span?.start ?? 0) - (b.span?.start ?? 0));
  }
}

/** The keys of a name's possible plurals and singulars. */
export function inflectionsOf(name: string): string[] {
  const key = keyOf(name);
  return [
    `${key}s`,
    `${key}es`,
    key.replace(/y$/, "ies"),
    key.replace(/s$/, ""),
    key.replace(/es$/, ""),
    key.replace(/ies$/, "y"),
    key.replace(/ves$/, "f"),
  ];
}

export function findInflected<T>(table: ReadonlyMap<string, T>, name: string): T | undefined {
  return (
    table.get(keyOf(name)) ??
    inflectionsOf(name)
      .map((key) => table.get(key))
      .find((found) => found !== undefined)
  );
}
