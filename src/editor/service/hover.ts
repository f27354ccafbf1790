// What a hover shows: the declaration or the rule under the cursor, read back in English.
import { type Line, type Span, T } from "../../../grammar/index.ts";
import { BUILT_IN, type Entity, isDeclaration, parseCached } from "../../check/index.ts";
import { formulasIn, type Graph, isCounter, stepsIn } from "../../graph/index.ts";
import { keyOf, lineAt, locator } from "../../syntax/index.ts";
import { listed } from "../../util/index.ts";
import { builtInWordNamed } from "../catalogue/built-in.ts";
import { encounterEntry, entryNamed } from "../english/entries.ts";
import { escapeMarkdown, markdownList } from "../english/markdown.ts";
import type { Passage } from "../english/passages.ts";
import type { Binding } from "./references.ts";
import { referenceAt } from "./navigation.ts";
import { containsCursor, type CursorPosition, type SemanticModel } from "./semantic-model.ts";
import { extentOf, linesAround } from "./tree.ts";

export interface Hover {
  /** What is hovered over. */
  span: Span;
  title: string;
  /** The author's own words. */
  text?: string;
  passages: Passage[];
  /** Where it is declared. */
  declaredAt?: Span;
}

type HoverContent = Omit<Hover, "span">;

const MOST_NAMED = 8;

const contains = (outer: Span, inner: Span): boolean =>
  containsCursor(outer, { file: inner.file, offset: inner.start });

/** Lines with an error compile only in part, so reading them back would mislead. */
export function isFreeOfErrors({ diagnostics }: SemanticModel, lines: readonly Line[]): boolean {
  const extents = lines.map(extentOf);
  return !diagnostics.some(
    ({ severity, span }) => severity === "error" && span && extents.some((one) => contains(one, span)),
  );
}

function aboutTag(name: string, graph: Graph): string[] {
  const all = [...graph.features, ...graph.happenings];
  const readers = all.filter((one) =>
    formulasIn(one).some((part) => part.op === "part" && part.part === "tag" && part.name === name),
  );
  const givers = all.filter(
    (one) =>
      ("tags" in one && one.tags.some((tag) => tag.name === name)) ||
      stepsIn(one).some((step) =>
        step.do === "call" ? step.call.tags.some((tag) => tag.name === name) : step.do === "tag" && step.name === name,
      ),
  );
  const named = (some: { name: string }[]): string =>
    listed(
      some.map((one) => one.name),
      "and",
      MOST_NAMED,
    );
  return [
    readers.length > 0 ? `It matters to ${named(readers)}.` : "No rule reads it yet.",
    givers.length > 0 ? `It comes from ${named(givers)}, or from the GM.` : "Only the GM gives it.",
  ];
}

export function aboutEntity(entity: Entity, model: SemanticModel, graph: Graph): HoverContent {
  const { name, word, form, span } = entity;
  const heading = { title: `${word} ${name}`, declaredAt: span };
  const plainly = (...texts: string[]): HoverContent => ({
    ...heading,
    passages: texts.map((text) => ({ text, span })),
  });
  if (span === BUILT_IN)
    return {
      ...plainly("A creature that is Out cannot act. A side has lost when all of it is Out."),
      title: name,
      declaredAt: undefined,
    };
  if (entity.removed) return plainly("A house rule has removed it.");
  if (form === "tag") return plainly(...aboutTag(name, graph));
  if (form === "kind") {
    const kind = graph.kinds.find((one) => one.name === name);
    const members = graph.features.flatMap((one) => (one.kind === name && !one.removed ? [one.name] : []));
    const isCounted = graph.stats.some((stat) => stat.per === name && isCounter(stat));
    const held = kind?.single
      ? "A creature has one at a time."
      : `A creature may have several${isCounted ? " of each" : ""}.`;
    const known = members.length > 0 ? `So far: ${listed(members, "and", MOST_NAMED)}.` : "There are none yet.";
    return { ...plainly(held, known), text: kind?.text };
  }
  if (!isFreeOfErrors(model, [...(entity.line ? [entity.line] : []), ...entity.body]))
    return plainly("It can be read back once its errors are mended.");
  const encounter = form === "encounter" ? graph.encounters.find((one) => one.name === name) : undefined;
  const entry = encounter ? encounterEntry(encounter) : form === "example" ? undefined : entryNamed(name, graph);
  return { ...heading, text: entry?.text, passages: entry?.passages ?? [] };
}

export const passagesWithin = (passages: readonly Passage[], extent: Span): Passage[] =>
  passages.flatMap((one) => (contains(extent, one.span) ? [one] : passagesWithin(one.under ?? [], extent)));

function aboutBinding(binding: Binding, name: string, model: SemanticModel, graph: Graph): HoverContent | undefined {
  const { declaredAt } = binding;
  if (binding.is === "entity") return aboutEntity(binding.entity, model, graph);
  if (binding.is === "file") return undefined;
  if (binding.is === "part") {
    const { shape, line } = binding;
    const all = isFreeOfErrors(model, shape.lines) ? (entryNamed(shape.name, graph)?.passages ?? []) : [];
    const passages =
      line.form === "outcome"
        ? all.filter(({ text }) => text.startsWith("The outcome"))
        : passagesWithin(all, line.span);
    return { title: `${line.form} ${name}, of ${shape.name}`, passages, declaredAt };
  }
  const source = model.sources.find((one) => one.name === declaredAt.file);
  const content = source && aboutLine(model, { file: declaredAt.file, offset: declaredAt.start }, graph, -1);
  return {
    title: name,
    passages: content?.passages ?? [{ text: lineAt(source?.text ?? "", declaredAt).trim(), span: declaredAt }],
    declaredAt,
  };
}

/** The rule at a cursor. `depth` indexes the lines around it: 0 is a whole hook, and -1 the innermost line alone. */
function aboutLine(model: SemanticModel, cursor: CursorPosition, graph: Graph, depth = 0): Hover | undefined {
  const source = model.sources.find(({ name }) => name === cursor.file);
  const around = source ? linesAround(parseCached(source).lines, cursor.offset) : [];
  const at = around.findLastIndex(isDeclaration);
  const declaration = around[at];
  const line = around.slice(at + 1).at(depth);
  const own = around.at(-1);
  if (!declaration || !own || !isDeclaration(declaration)) return undefined;
  const entity = model.draft?.checker.symbols.table(declaration.form).get(keyOf(declaration.name.text));
  const content = entity && aboutEntity(entity, model, graph);
  if (!content || content.passages.length === 0) return undefined;
  if (!line) return { ...content, span: own.span };
  const narrow = passagesWithin(content.passages, extentOf(line));
  const passages = narrow.length > 0 || depth === 0 ? narrow : (aboutLine(model, cursor, graph)?.passages ?? []);
  return passages.length > 0 ? { title: content.title, passages, span: own.span } : undefined;
}

function aboutBuiltInWord(model: SemanticModel, cursor: CursorPosition): Hover | undefined {
  const source = model.sources.find(({ name }) => name === cursor.file);
  if (!source) return undefined;
  const locate = locator(source);
  const start = source.text.slice(0, cursor.offset).lastIndexOf("\n") + 1;
  const { tokens } = T.lex(lineAt(source.text, locate(start, start)), start);
  const token = tokens.find(
    ({ startOffset, image }) => startOffset <= cursor.offset && cursor.offset <= startOffset + image.length,
  );
  if (!token) return undefined;
  const span = locate(token.startOffset, token.startOffset + token.image.length);
  const word = token.tokenType === T.Word || model.isBuiltInWord(span) ? builtInWordNamed(token.image) : undefined;
  return word && { span, title: word.name, passages: [{ text: word.meaning.replaceAll("`", ""), span }] };
}

/** On a name, the hover describes its declaration. Anywhere else in a rule, it describes that rule. */
export function hoverAt(model: SemanticModel, cursor: CursorPosition): Hover | undefined {
  const graph = model.draft?.graph;
  if (!graph) return undefined;
  const reference = referenceAt(model, cursor);
  const [binding] = reference?.bindings ?? [];
  if (!reference || !binding) return aboutBuiltInWord(model, cursor) ?? aboutLine(model, cursor, graph);
  const content = aboutBinding(binding, reference.text, model, graph);
  return content && { ...content, span: reference.span };
}

export function hoverMarkdown({ title, text, passages, declaredAt }: Hover): string {
  const [only] = passages;
  const body = only && passages.length === 1 && !only.under ? escapeMarkdown(only.text) : markdownList(passages);
  const where = declaredAt
    ? ` · ${escapeMarkdown(`${declaredAt.file.replace(/^.*[\\/]/, "")}, line ${declaredAt.line}`)}`
    : "";
  return [`**${escapeMarkdown(title)}**${where}`, text && `_${escapeMarkdown(text.trim())}_`, body]
    .filter(Boolean)
    .join("\n\n");
}
