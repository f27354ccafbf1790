// The source that a form writes. A form that was read from a file writes back the very lines of every part that has not
// changed, in their order, and keeps the comments of those that have.
import { quoteName } from "../../check/index.ts";
import type { Graph } from "../../graph/index.ts";
import { asName, quoted } from "../spelling.ts";
import { sidesSource } from "./creatures.ts";
import type { Clause, Form, Member, OriginalMember, WhileClause } from "./form.ts";
import { AS_WRITTEN, type FilledPhrase, sourceOfPhrase } from "./phrase.ts";
import { guardedSteps } from "./safeguards.ts";
import { rowSources } from "./tables.ts";
import { groupOfWhom, isForEach } from "./triggers.ts";

const indented = (text: string): string => text.replace(/^(?=.)/gm, "  ");
const block = (heading: string, body: string): string => `${heading}:\n${indented(body)}`;

/** Conditions are joined with `and`, so one that was typed in keeps its meaning only in brackets. */
function conjunctOf(condition: FilledPhrase, isAlone: boolean): string {
  const source = sourceOfPhrase(condition);
  const isLoose = condition.phrase.id === AS_WRITTEN && /\b(?:or|if)\b/.test(source) && !/^\([^()]*\)$/.test(source);
  return isLoose && !isAlone ? `(${source})` : source;
}

export function clauseSource(clause: Clause, { kind, name }: Pick<Form, "kind" | "name">, graph: Graph): string {
  const context = { ...clause, graph, watch: clause.whom.phrase.id, isRule: kind === "rule" };
  const [heading = "", ...narrowing] = sourceOfPhrase(clause.whom).split(/ if (?=(?:actor|target) has )/);
  const isAlone = narrowing.length + clause.conditions.length === 1;
  const condition = [...narrowing, ...clause.conditions.map((one) => conjunctOf(one, isAlone))].join(" and ");
  const often = sourceOfPhrase(clause.often) && `, ${sourceOfPhrase(clause.often)}`;
  const forEach = isForEach(context);
  const steps = guardedSteps(clause.effects, context, clause).join("\n");
  const question = `may ${quoted(clause.question ?? asName(name))}${forEach ? " by it" : ""}${often}`;
  const body = clause.optional ? block(question, steps) : steps;
  const limit = clause.optional ? "" : often;
  if (!forEach) return block(`${heading}${condition && ` if ${condition}`}${limit}`, body);
  const loop = `for each ${groupOfWhom(clause.whom)}${condition && ` where ${condition}`}`;
  return block(heading + limit, block(loop, body));
}

export const whileSource = ({ conditions, lasting }: WhileClause): string =>
  block(
    `while ${conditions.map((one) => conjunctOf(one, conditions.length === 1)).join(" and ")}`,
    lasting.map(sourceOfPhrase).join("\n"),
  );

export const textSource = (text: string): string => `text ${quoted(text.trim())}`;
export const buildSource = (entries: readonly FilledPhrase[]): string => entries.map(sourceOfPhrase).join(", ");

function membersOf(form: Form, graph: Graph): Member[] {
  const members = (part: Member["part"], sources: readonly string[]): Member[] =>
    sources.filter((source) => source.trim()).map((source) => ({ part, source }));
  const { text, lasting, table } = form;
  return [
    ...members("text", text.trim() ? [textSource(text)] : []),
    ...members("lasting", form.purpose === "creature" ? [buildSource(lasting)] : lasting.map(sourceOfPhrase)),
    ...members("while", form.whiles.map(whileSource)),
    ...members("dice", table ? [`roll ${table.dice}`] : []),
    ...members("row", table ? rowSources(table) : []),
    ...members(
      "clause",
      form.clauses.map((clause) => clauseSource(clause, form, graph)),
    ),
    ...members("other", form.asText),
  ];
}

/** Each member takes the place of the original that it equals, or else of the next unclaimed one of its part. */
function mergedWith(members: readonly Member[], originals: readonly OriginalMember[]): string[] {
  const claims = new Map<OriginalMember, Member>();
  const claim = (member: Member, fits: (original: OriginalMember) => boolean): boolean => {
    const original = originals.find((one) => !claims.has(one) && one.part === member.part && fits(one));
    if (original) claims.set(original, member);
    return original !== undefined;
  };
  const changed = members.filter((member) => !claim(member, ({ source }) => source === member.source));
  const added = changed.filter((member) => !claim(member, () => true));
  const kept = originals.flatMap((original) => {
    const member = claims.get(original);
    if (member?.source === original.source) return [original.written];
    const comments = original.comments.filter((comment) => !member?.source.includes(comment));
    return [...comments, ...(member ? [member.source] : [])];
  });
  const addedSources = (isText: boolean): string[] =>
    added.flatMap(({ part, source }) => ((part === "text") === isText ? [source] : []));
  return [...addedSources(true), ...kept, ...addedSources(false)];
}

function bodyOf(form: Form, graph: Graph): string[] {
  const members = membersOf(form, graph);
  const originals = form.original?.members ?? [];
  if (!form.table) return mergedWith(members, originals);
  // The rows of a table stay in the order of their totals, so they are paired with the originals by position.
  const rows = members.filter(({ part }) => part === "row");
  const oldRows = originals.filter(({ part }) => part === "row");
  const isRow = ({ part }: Member): boolean => part === "row";
  return [
    ...mergedWith(
      members.filter((member) => !isRow(member)),
      originals.filter((member) => !isRow(member)),
    ),
    ...Array.from({ length: Math.max(rows.length, oldRows.length) }, (_, at) =>
      mergedWith(rows.slice(at, at + 1), oldRows.slice(at, at + 1)),
    ).flat(),
  ];
}

export function sourceOfForm(form: Form, graph: Graph): string {
  const { kind, purpose, name, original, sides } = form;
  const heading = `${original?.isReplacement ? "replace " : ""}${kind} ${quoteName(asName(name))}`;
  const comment = original?.comment ?? "";
  const body = bodyOf(form, graph);
  const [only = ""] = body;
  const isInline = purpose === "creature" && body.length === 1 && !/[\n#]|^text /.test(only) && !comment;
  const lines = sides
    ? [`${heading}: ${sidesSource(sides)}${comment}`]
    : isInline
      ? [`${heading}: ${only}`]
      : [`${heading}${body.length > 0 ? ":" : ""}${comment}`, ...body.map(indented)];
  const isNewKind = (purpose === "trait" || purpose === "race") && !graph.kinds.some((one) => one.name === kind);
  const kindLines = isNewKind ? [`kind ${kind}${purpose === "race" ? ", one at a time" : ""}`, ""] : [];
  const source = [...kindLines, ...lines].map((line) => `${line}\n`).join("");
  return source === original?.rewritten ? original.written : source;
}
