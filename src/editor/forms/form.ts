// "New trait", "New race" and "New house rule" as plain data, and the source that each writes.
import type { Timing } from "../../../grammar/index.ts";
import { quoteName } from "../../check/index.ts";
import type { Graph } from "../../graph/index.ts";
import { asName, quoted } from "../spelling.ts";
import { conditionPhrases } from "./conditions.ts";
import { effectPhrases, frequencyPhrases } from "./effects.ts";
import { carriedOver, misfitWords } from "./carry-over.ts";
import { lastingPhrases, usualLasting } from "./lasting.ts";
import { isForEach, type Trigger, type TriggerContext, timingsOf, usualWatchable, whomPhrases } from "./triggers.ts";
import { blankError, fill, type FilledPhrase, type Phrase, sourceOfPhrase } from "./phrase.ts";
import { sortedByScore, featuresOf, temporaryKinds } from "./queries.ts";

export type FormPurpose = "trait" | "race" | "rule";

/** One hook, as a form holds it: when, for whom, if, then, and how often. */
export interface Clause extends Trigger {
  /** The timing that the user chose. It is kept while the happening lacks it, and applies again to one that has it. */
  picked?: Timing;
  whom: FilledPhrase;
  conditions: FilledPhrase[];
  effects: FilledPhrase[];
  often: FilledPhrase;
  /** The player is asked each time. */
  optional: boolean;
}

export interface Form {
  purpose: FormPurpose;
  /** The kind that is declared, such as `heritage`: one of `kindsFor`. */
  kind: string;
  name: string;
  text: string;
  lasting: FilledPhrase[];
  clauses: Clause[];
}

/**
 * The kinds that could serve a purpose, likeliest first. A game may have other words for race and trait, so a kind held
 * one at a time counts as a race, and any other as a trait. A game with no such kind gets a new one.
 */
export function kindsFor(graph: Graph, purpose: FormPurpose): string[] {
  if (purpose === "rule") return [purpose];
  const temporary = temporaryKinds(graph);
  const weight = (kind: string): number =>
    featuresOf(graph, kind).flatMap(({ hooks, modifiers }) => [...hooks, ...modifiers]).length;
  const kinds = graph.kinds
    .filter(({ name, single }) => single === (purpose === "race") && !temporary.has(name) && weight(name) > 0)
    .map(({ name }) => name);
  const isKnown = graph.kinds.some(({ name }) => name === purpose);
  return [...new Set([...(isKnown || kinds.length === 0 ? [purpose] : []), ...sortedByScore(kinds, weight)])];
}

export interface PhraseMenu {
  whom: Phrase[];
  conditions: Phrase[];
  effects: Phrase[];
  often: Phrase[];
}

export const menuFor = (context: TriggerContext): PhraseMenu => ({
  whom: whomPhrases(context),
  conditions: conditionPhrases(context),
  effects: effectPhrases(context),
  often: frequencyPhrases(context),
});

/** A clause for the wanted trigger. Everything in `earlier` is carried over, and each misfit is marked. */
export function clauseAt(
  graph: Graph,
  kind: string,
  wanted: Partial<Trigger> = {},
  earlier?: Clause,
): Clause | undefined {
  const what = wanted.what ?? earlier?.what ?? usualWatchable(graph);
  if (what === undefined) return undefined;
  const timings = timingsOf(graph, what);
  const picked = wanted.timing ?? earlier?.picked;
  const timing = (timings.find((one) => one.timing === picked) ?? timings[0])?.timing ?? "after";
  const context = { graph, what, timing, isRule: kind === "rule" };
  const watch = (earlier?.whom.phrase ?? whomPhrases(context)[0])?.id;
  const menu = menuFor({ ...context, watch });
  if (!earlier) {
    const whom = menu.whom[0] && fill(menu.whom[0]);
    const effect = menu.effects[0] && fill(menu.effects[0]);
    const often = menu.often[0] && fill(menu.often[0]);
    return (
      whom &&
      effect &&
      often && { what, timing, picked, whom, conditions: [], effects: [effect], often, optional: false }
    );
  }
  let others: { label: string; menu: PhraseMenu }[] | undefined;
  function carried(one: FilledPhrase, part: keyof PhraseMenu): FilledPhrase {
    const { kept, lacks } = carriedOver(one, menu[part]);
    if (lacks === undefined) return kept;
    others ??= timings.map((other) => ({
      label: other.label,
      menu: menuFor({ ...context, watch, timing: other.timing }),
    }));
    const moments = others.flatMap((other) =>
      carriedOver(one, other.menu[part]).lacks === undefined ? [other.label] : [],
    );
    return { ...kept, misfit: misfitWords(lacks, context.what, moments) };
  }
  return {
    what,
    timing,
    picked,
    whom: carried(earlier.whom, "whom"),
    conditions: earlier.conditions.map((one) => carried(one, "conditions")),
    effects: earlier.effects.map((one) => carried(one, "effects")),
    often: carried(earlier.often, "often"),
    optional: earlier.optional,
  };
}

export const hasMisfit = ({ whom, conditions, effects, often }: Clause): boolean =>
  [whom, ...conditions, ...effects, often].some(({ misfit }) => misfit !== undefined);

export function newForm(graph: Graph, purpose: FormPurpose): Form {
  const [kind = purpose] = kindsFor(graph, purpose);
  const clause = purpose === "race" ? undefined : clauseAt(graph, kind);
  const usual = usualLasting(graph, kind);
  const first = lastingPhrases(graph, kind).slice(0, purpose === "race" ? 1 : 0);
  const lasting = usual.length > 0 ? usual : first.map((one) => fill(one));
  return { purpose, kind, name: "", text: "", lasting, clauses: clause ? [clause] : [] };
}

/** Messages for what must be filled in or corrected before the form's source can be written. */
export function formErrors({ name, lasting, clauses, text }: Form): string[] {
  const filled = [...lasting, ...clauses.flatMap(({ conditions, effects }) => [...conditions, ...effects])];
  return [
    ...(clauses.some(hasMisfit) ? ["Part of this does not fit its moment. Change what is marked above."] : []),
    ...filled.flatMap(({ phrase, values }) =>
      phrase.blanks.flatMap((blank, at) => blankError(blank, values[at] ?? "") ?? []),
    ),
    ...(lasting.length + clauses.length === 0 && !text.trim() ? ["Say what it does."] : []),
    ...(asName(name) ? [] : ["Give it a name."]),
  ];
}

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

function clauseLines(clause: Clause, { kind, name }: Form, graph: Graph): string[] {
  const [heading = "", ...narrowing] = sourceOfPhrase(clause.whom).split(/ if (?=(?:actor|target) has )/);
  const condition = [...narrowing, ...clause.conditions.map(sourceOfPhrase)].join(" and ");
  const often = sourceOfPhrase(clause.often) && `, ${sourceOfPhrase(clause.often)}`;
  const forEach = isForEach({ ...clause, graph, isRule: kind === "rule" });
  // Nothing after `prevent` would be reached.
  const steps = sortedByScore(clause.effects.map(sourceOfPhrase), (step) => Number(step !== "prevent"));
  const asked = `may ${quoted(asName(name))}${forEach ? " by it" : ""}${often}:`;
  const body = clause.optional ? [asked, ...indented(steps)] : steps;
  const limit = clause.optional ? "" : often;
  return forEach
    ? [
        `${heading}${limit}:`,
        ...indented([`for each creature${condition && ` where ${condition}`}:`, ...indented(body)]),
      ]
    : [`${heading}${condition && ` if ${condition}`}${limit}:`, ...indented(body)];
}

export function sourceOfForm(form: Form, graph: Graph): string {
  const { kind, purpose, name, text } = form;
  const body = [
    ...(text.trim() ? [`text ${quoted(text.trim())}`] : []),
    ...form.lasting.map(sourceOfPhrase),
    ...form.clauses.flatMap((clause) => clauseLines(clause, form, graph)),
  ];
  const isNew = kind !== "rule" && !graph.kinds.some((one) => one.name === kind);
  const lines = [
    ...(isNew ? [`kind ${kind}${purpose === "race" ? ", one at a time" : ""}`, ""] : []),
    `${kind} ${quoteName(asName(name))}${body.length > 0 ? ":" : ""}`,
    ...indented(body),
  ];
  return lines.map((line) => `${line}\n`).join("");
}

/** A file with a declaration added at its end. */
export const withAdded = (text: string, source: string): string => `${text.trimEnd()}\n\n${source}`.trimStart();
