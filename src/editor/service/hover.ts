import type { Line, Span } from "../../../grammar/index.ts";
import { BUILT_IN, type Entity, isDeclaration, parseCached } from "../../check/index.ts";
import { formulasIn, type Graph, stepsIn } from "../../graph/index.ts";
import { keyOf, lineAt } from "../../syntax/index.ts";
import { listed } from "../../util/index.ts";
import { encounterEntry, entryNamed } from "../english/entries.ts";
import { escapeMarkdown, markdownList } from "../english/markdown.ts";
import type { Passage } from "../english/passages.ts";
import type { Meaning } from "./mentions.ts";
import { mentionAt } from "./navigation.ts";
import { covers, type Place, type SemanticModel } from "./semantic-model.ts";
import { extentOf, linesAround } from "./tree.ts";

export interface Hover {
  /** What is hovered over. */
  span: Span;
  title: string;
  /** The author's own words. */
  text?: string;
  passages: Passage[];
  /** Where it is declared. */
  home?: Span;
}

type Told = Omit<Hover, "span">;

const MOST_NAMED = 8;

const holds = (outer: Span, inner: Span): boolean => covers(outer, { file: inner.file, offset: inner.start });

/** What has an error in it would be read back wrongly. */
function isSound({ diagnostics }: SemanticModel, lines: readonly Line[]): boolean {
  const extents = lines.map(extentOf);
  return !diagnostics.some(
    ({ severity, span }) => severity === "error" && span && extents.some((one) => holds(one, span)),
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

function aboutEntity(entity: Entity, survey: SemanticModel, graph: Graph): Told {
  const { name, word, form, span } = entity;
  const heading = { title: `${word} ${name}`, home: span };
  const plainly = (...texts: string[]): Told => ({ ...heading, passages: texts.map((text) => ({ text, span })) });
  if (span === BUILT_IN)
    return {
      ...plainly("A creature that is Out cannot act. A side has lost when all of it is Out."),
      title: name,
      home: undefined,
    };
  if (entity.removed) return plainly("A house rule has removed it.");
  if (form === "tag") return plainly(...aboutTag(name, graph));
  if (form === "kind") {
    const kind = graph.kinds.find((one) => one.name === name);
    const members = graph.features.flatMap((one) => (one.kind === name && !one.removed ? [one.name] : []));
    const held = kind?.single ? "A creature has one at a time." : "A creature may have several.";
    const known = members.length > 0 ? `So far: ${listed(members, "and", MOST_NAMED)}.` : "There are none yet.";
    return { ...plainly(held, known), text: kind?.text };
  }
  if (!isSound(survey, [...(entity.line ? [entity.line] : []), ...entity.body]))
    return plainly("It can be read back once its errors are mended.");
  const encounter = form === "encounter" ? graph.encounters.find((one) => one.name === name) : undefined;
  const entry = encounter ? encounterEntry(encounter) : form === "example" ? undefined : entryNamed(name, graph);
  return { ...heading, text: entry?.text, passages: entry?.passages ?? [] };
}

const within = (passages: readonly Passage[], extent: Span): Passage[] =>
  passages.flatMap((one) => (holds(extent, one.span) ? [one] : within(one.under ?? [], extent)));

function aboutMeaning(meaning: Meaning, name: string, survey: SemanticModel, graph: Graph): Told | undefined {
  const { home } = meaning;
  if (meaning.is === "entity") return aboutEntity(meaning.entity, survey, graph);
  if (meaning.is === "file") return undefined;
  if (meaning.is === "part") {
    const { shape, line } = meaning;
    const all = isSound(survey, shape.lines) ? (entryNamed(shape.name, graph)?.passages ?? []) : [];
    const passages =
      line.form === "outcome" ? all.filter(({ text }) => text.startsWith("The outcome")) : within(all, line.span);
    return { title: `${line.form} ${name}, of ${shape.name}`, passages, home };
  }
  const source = survey.sources.find((one) => one.name === home.file);
  const told = source && aboutLine(survey, { file: home.file, offset: home.start }, graph, -1);
  return {
    title: name,
    passages: told?.passages ?? [{ text: lineAt(source?.text ?? "", home).trim(), span: home }],
    home,
  };
}

/** The rule that a place is in: the whole of a hook, or with `depth` -1 only its own line. */
function aboutLine(survey: SemanticModel, place: Place, graph: Graph, depth = 0): Hover | undefined {
  const source = survey.sources.find(({ name }) => name === place.file);
  const around = source ? linesAround(parseCached(source).lines, place.offset) : [];
  const at = around.findLastIndex(isDeclaration);
  const [declaration, line, own] = [around[at], around.slice(at + 1).at(depth), around.at(-1)];
  if (!declaration || !own || !isDeclaration(declaration)) return undefined;
  const entity = survey.draft?.checker.symbols.table(declaration.form).get(keyOf(declaration.name.text));
  const told = entity && aboutEntity(entity, survey, graph);
  if (!told || told.passages.length === 0) return undefined;
  if (!line) return { ...told, span: own.span };
  const narrow = within(told.passages, extentOf(line));
  const passages = narrow.length > 0 || depth === 0 ? narrow : (aboutLine(survey, place, graph)?.passages ?? []);
  return passages.length > 0 ? { title: told.title, passages, span: own.span } : undefined;
}

/** On a name, what it means. Anywhere else in a rule, that rule. */
export function hoverAt(survey: SemanticModel, place: Place): Hover | undefined {
  const graph = survey.draft?.graph;
  if (!graph) return undefined;
  const mention = mentionAt(survey, place);
  const [meaning] = mention?.meanings ?? [];
  if (!mention || !meaning) return aboutLine(survey, place, graph);
  const told = aboutMeaning(meaning, mention.text, survey, graph);
  return told && { ...told, span: mention.span };
}

export function hoverMarkdown({ title, text, passages, home }: Hover): string {
  const [only] = passages;
  const body = only && passages.length === 1 && !only.under ? escapeMarkdown(only.text) : markdownList(passages);
  const where = home ? ` · ${escapeMarkdown(`${home.file.replace(/^.*[\\/]/, "")}, line ${home.line}`)}` : "";
  return [`**${escapeMarkdown(title)}**${where}`, text && `_${escapeMarkdown(text.trim())}_`, body]
    .filter(Boolean)
    .join("\n\n");
}
