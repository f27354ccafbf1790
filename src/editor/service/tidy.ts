import { compile, parseCached, type SourceResolver } from "../../check/index.ts";
import { type Fix, formatText, hasErrors, RulesError, type Source } from "../../syntax/index.ts";

/** The checker reports a limited number of diagnostics at once, and one fix can uncover another. */
const MOST_PASSES = 50;

export type Edit = Pick<Fix, "span" | "text">;

/** Where two edits overlap, the first is applied. */
export function applyFixes(text: string, edits: readonly Edit[]): string {
  let fixed = "";
  let from = 0;
  for (const { span, text: replacement } of edits.toSorted((a, b) => a.span.start - b.span.start)) {
    if (span.start < from) continue;
    fixed += text.slice(from, span.start) + replacement;
    from = span.end;
  }
  return fixed + text.slice(from);
}

/** Applies the safe fixes and formats. A file with lines that cannot be read is refused, so that nothing is lost. */
export function tidy(source: Source, resolver: SourceResolver): string {
  let current = source;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const fixes = compile([current], resolver).diagnostics.flatMap(({ fix }) =>
      fix?.safe && fix.span.file === source.name ? [fix] : [],
    );
    const text = applyFixes(current.text, fixes);
    if (text === current.text) break;
    current = { name: source.name, text };
  }
  if (hasErrors(parseCached(current).diagnostics))
    throw new RulesError(
      parseCached(source).diagnostics.filter(({ severity }) => severity === "error"),
      [source],
    );
  return formatText(current.text);
}
