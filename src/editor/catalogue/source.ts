// Prints a declaration as it stands after every house rule, as source that means the same under `replace`. Each line
// keeps its author's wording, except for names that a house rule has renamed or removed.
import type { Declaration, Line, Name, Span, ValueSyntax } from "../../../grammar/index.ts";
import { type Entity, quoteName } from "../../check/index.ts";
import { keyOf, LINE_BREAK, lineAt, logicalLinesOf, textAt } from "../../syntax/index.ts";
import { article } from "../../util/index.ts";
import { referencesOf } from "../service/references.ts";
import type { SemanticModel } from "../service/semantic-model.ts";
import { extentOf } from "../service/tree.ts";

/** One line of a declaration with the lines under it, and where it was written. */
export interface SourcePart {
  /** Physical lines, indented as they stand under the declaration's heading. */
  lines: string[];
  span: Span;
}

export const INDENT = "  ";

const indented = (part: SourcePart): SourcePart => ({
  ...part,
  lines: part.lines.map((line) => line && INDENT + line),
});

const renamesCache = new WeakMap<SemanticModel, Name[]>();

/** Where an old name is written, last first, with the name that it now has. */
function renamesIn(model: SemanticModel): Name[] {
  const renames =
    renamesCache.get(model) ??
    referencesOf(model)
      .flatMap(({ span, text, bindings: [binding] }) =>
        binding?.is === "entity" && binding.entity.renamedAt && keyOf(text) !== keyOf(binding.entity.name)
          ? [{ span, text: quoteName(binding.entity.name) }]
          : [],
      )
      .sort((a, b) => b.span.start - a.span.start);
  renamesCache.set(model, renames);
  return renames;
}

/** The text of a span, with the present name of whatever has been renamed. */
export function currentText(model: SemanticModel, span: Span): string {
  let text = textAt(model.sources, span);
  for (const { span: at, text: name } of renamesIn(model))
    if (at.file === span.file && at.start >= span.start && at.end <= span.end)
      text = text.slice(0, at.start - span.start) + name + text.slice(at.end - span.start);
  return text;
}

/** The physical lines of a span, less the margin of the first. */
function linesAt(model: SemanticModel, span: Span): string[] {
  const file = model.sources.find(({ name }) => name === span.file);
  const margin = /^\s*/.exec(lineAt(file?.text ?? "", span))?.[0] ?? "";
  return currentText(model, span)
    .split(LINE_BREAK)
    .map((line, index) => (index > 0 && line.startsWith(margin) ? line.slice(margin.length) : line).trimEnd());
}

function valueText(model: SemanticModel, value: ValueSyntax): string {
  const text = ({ span }: { span: Span }): string => currentText(model, span);
  if ("formula" in value) return text(value.formula);
  if ("sort" in value) return article(value.sort.text) + (value.where ? ` where ${text(value.where)}` : "");
  return "group" in value ? `from ${text(value.group)}` : `from ${text(value.from)} to ${text(value.to)}`;
}

/** What follows the name in a heading that `change` has merged from several files. */
function mergedClauses(model: SemanticModel, line: Declaration): string | undefined {
  const after = (words: string, part?: { span: Span }): string => (part ? words + currentText(model, part.span) : "");
  switch (line.form) {
    case "stat": {
      if (line.cards ?? line.deck) return undefined;
      const start = line.starts ? (line.sort === "track" ? "starts at " : "") + valueText(model, line.starts) : "";
      const clauses = [
        start,
        after("at least ", line.from),
        after("at most ", line.to),
        after("refills each ", line.refills),
      ].filter(Boolean);
      const shared = line.shared ? `, shared${line.shared === "side" ? " by side" : ""}` : "";
      return after(" per ", line.per) + shared + (clauses.length > 0 ? `: ${clauses.join(", ")}` : "");
    }
    case "kind":
      return line.several
        ? ", several at a time"
        : (line.single ? ", one at a time" : "") + after(", rated by ", line.ratedBy);
    case "feature":
      return after(" if ", line.condition);
    case "happening":
      return line.parent ? ` is ${article(currentText(model, line.parent.span))}` : "";
    default:
      return undefined;
  }
}

/** `trait Cleave`: how `change`, `replace` and `remove` name a declaration. */
export const titleOf = ({ word, name, form }: Entity): string => `${word} ${form === "kind" ? name : quoteName(name)}`;

function headingOf(model: SemanticModel, entity: Entity, line: Declaration): SourcePart {
  const merged = line.mode === "change" ? mergedClauses(model, line) : undefined;
  const [first = "", ...rest] =
    merged?.split(LINE_BREAK) ?? linesAt(model, { ...line.name.span, start: line.name.span.end, end: line.span.end });
  return { lines: [titleOf(entity) + first, ...rest], span: line.span };
}

/** A creature has lost the features that a house rule removed. */
function memberOf(model: SemanticModel, line: Line): SourcePart[] {
  const span = extentOf(line);
  if (line.form !== "entries") return [{ lines: linesAt(model, span), span }];
  const kept = line.entries.filter(({ name }) => !model.draft?.checker.symbols.lookup(name.text)?.removed);
  if (kept.length === line.entries.length) return [{ lines: linesAt(model, span), span }];
  return kept.length > 0 ? [{ lines: [kept.map((one) => currentText(model, one.span)).join(", ")], span }] : [];
}

/** The track that counts a kind which is held `several at a time`. It is written nowhere, and has the kind's own place. */
export const isCounterOfKind = ({ within, name }: Entity): boolean =>
  within?.form === "kind" && name === `Number of each ${within.name}`;

/** A pasted table's rows, as the whole lines that they are cells of, under the lines of its heading. */
function withPastedRows(model: SemanticModel, members: readonly Line[]): SourcePart[] {
  const printed = new Set<string>();
  return members.flatMap((member): SourcePart[] => {
    const { file, start } = member.span;
    const text = model.sources.find(({ name }) => name === file)?.text ?? "";
    const lines = logicalLinesOf(text);
    const at = lines.findLastIndex((line) => line.start <= start);
    if (!lines[at]?.cells) return memberOf(model, member);
    const first = lines.findLastIndex((line, index) => index < at && !line.cells) + 1;
    const run = lines.slice(first, at + 1);
    const firstRow = run.findIndex(({ cells }) => /^\d+(?!\d*\s*d)/i.test(cells?.[0]?.text ?? ""));
    const wanted = member.form === "on" ? [...run.slice(0, Math.max(0, firstRow)), ...run.slice(-1)] : [];
    return wanted.flatMap((line) => {
      const key = `${file}:${line.start}`;
      if (printed.has(key)) return [];
      printed.add(key);
      const span = { ...member.span, start: line.start, end: line.end };
      return [{ lines: [currentText(model, span).trim()], span }];
    });
  });
}

export const hasPastedRows = (body: readonly Line[]): boolean =>
  body.some((row) => row.body.some((step) => step.form === "say" && step.cells !== undefined));

/** The stats and happenings that are declared inside a feature or a kind. */
function nestedIn(model: SemanticModel, entity: Entity): Entity[] {
  const symbols = model.draft?.checker.symbols;
  const candidates = symbols ? [...symbols.all("stat"), ...symbols.all("happening")] : [];
  return candidates.filter((one) => one.within === entity && !one.removed && !isCounterOfKind(one));
}

/** The heading of a declaration, and then each of its lines, or `only` some. */
export function sourcePartsOf(model: SemanticModel, entity: Entity, only?: readonly Line[]): SourcePart[] {
  const { line } = entity;
  if (!line) return [{ lines: [titleOf(entity)], span: entity.span }];
  const heading = headingOf(model, entity, line);
  // A limit on uses that is written in the heading is in the body too.
  const isInHeading = ({ span }: Line): boolean =>
    line.mode !== "change" &&
    span.file === line.span.file &&
    span.start >= line.span.start &&
    span.end <= line.span.end;
  const own = (only ?? entity.body).filter((member) => !isInHeading(member));
  const members = [
    ...(only ? [] : nestedIn(model, entity)).flatMap((inner) => sourcePartsOf(model, inner)),
    ...(hasPastedRows(own) ? withPastedRows(model, own) : own.flatMap((member) => memberOf(model, member))),
  ];
  if (members.length > 0) heading.lines.push(`${heading.lines.pop()}:`);
  return [heading, ...members.map(indented)];
}
