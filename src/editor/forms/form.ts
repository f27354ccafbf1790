// A form as plain data. `writing.ts` turns one into source, and `reading.ts` turns source into one.
import type { Graph } from "../../graph/index.ts";
import { memoised } from "../../util/index.ts";
import { asName } from "../spelling.ts";
import { conditionPhrases } from "./conditions.ts";
import { effectPhrases, frequencyPhrases } from "./effects.ts";
import { carriedOver, misfitWords } from "./carry-over.ts";
import { lastingPhrases, usualLasting } from "./lasting.ts";
import { needsLimit, type Waivers } from "./safeguards.ts";
import { usualBuild, usualSides } from "./creatures.ts";
import { newRow, type RandomTable, spreadEvenly, tableErrors } from "./tables.ts";
import { type Trigger, type TriggerContext, timingsOf, usualWatchable, whomPhrases } from "./triggers.ts";
import { blankError, fill, type FilledPhrase, type Phrase, sourceOfPhrase } from "./phrase.ts";
import { sortedByScore, featuresOf, type Moment, temporaryKinds } from "./queries.ts";

export type FormPurpose = "trait" | "race" | "rule" | "creature" | "encounter" | "table";

/** One hook, as a form holds it: when, for whom, if, then, and how often. */
export interface Clause extends Trigger, Waivers {
  /** The timing that the user chose. It is kept while the happening lacks it, and applies again to one that has it. */
  picked?: Moment;
  whom: FilledPhrase;
  conditions: FilledPhrase[];
  effects: FilledPhrase[];
  often: FilledPhrase;
  /** The player is asked each time. */
  optional: boolean;
  /** The words of that question, if they are not the form's name. */
  question?: string;
  /** It was written with no limit where a form would give one, so the form adds none. */
  isUnlimited?: boolean;
}

/** What a feature does for as long as some conditions hold. */
export interface WhileClause {
  conditions: FilledPhrase[];
  lasting: FilledPhrase[];
}

/** One line of a declaration with the lines under it, as a form writes it. */
export interface Member {
  part: "text" | "lasting" | "while" | "clause" | "dice" | "row" | "other";
  source: string;
}

/** A member as the file has it. */
export interface OriginalMember extends Member {
  written: string;
  comments: string[];
}

/** The declaration that a form was read from. */
interface Original {
  isReplacement: boolean;
  /** The comment after its heading. */
  comment: string;
  members: OriginalMember[];
  written: string;
  /** What the form writes before anything in it is changed. */
  rewritten?: string;
}

export interface Form {
  purpose: FormPurpose;
  /** The kind that is declared, such as `heritage`: one of `kindsFor`. */
  kind: string;
  name: string;
  text: string;
  /** What a feature does all the time, or what a creature is made of. */
  lasting: FilledPhrase[];
  whiles: WhileClause[];
  clauses: Clause[];
  sides?: FilledPhrase[][];
  table?: RandomTable;
  /** The lines that no other part can hold. */
  asText: string[];
  original?: Original;
}

/**
 * The kinds that could serve a purpose, likeliest first. A game may have other words for race and trait, so a kind held
 * one at a time counts as a race, and any other as a trait. A game with no such kind gets a new one.
 */
export function kindsFor(graph: Graph, purpose: FormPurpose): string[] {
  if (purpose !== "trait" && purpose !== "race") return [purpose];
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

const menusOf = memoised<Graph, Map<string, PhraseMenu>>(() => new Map());

/** A form asks again at every change, and each answer searches the whole graph, so menus are kept. */
export function menuFor({ graph, what, timing, isRule, watch, isRow }: TriggerContext): PhraseMenu {
  const context = { graph, what, timing, isRule, watch, isRow };
  const key = JSON.stringify([what, timing, isRule, watch, isRow]);
  const menu = menusOf(graph).get(key) ?? {
    whom: whomPhrases(context),
    conditions: conditionPhrases(context),
    effects: effectPhrases(context),
    often: frequencyPhrases(context),
  };
  menusOf(graph).set(key, menu);
  return menu;
}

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
    const usual = menu.often[effect && needsLimit([effect], context) ? 1 : 0] ?? menu.often[0];
    const often = usual && fill(usual);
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
  const limited = menu.often[1];
  const lacksLimit =
    !earlier.isUnlimited && sourceOfPhrase(earlier.often) === "" && needsLimit(earlier.effects, context);
  return {
    ...earlier,
    what,
    timing,
    picked,
    whom: carried(earlier.whom, "whom"),
    conditions: earlier.conditions.map((one) => carried(one, "conditions")),
    effects: earlier.effects.map((one) => carried(one, "effects")),
    often: lacksLimit && limited ? fill(limited) : carried(earlier.often, "often"),
  };
}

export const hasMisfit = ({ whom, conditions, effects, often }: Clause): boolean =>
  [whom, ...conditions, ...effects, often].some(({ misfit }) => misfit !== undefined);

export function newForm(graph: Graph, purpose: FormPurpose): Form {
  const [kind = purpose] = kindsFor(graph, purpose);
  const blank: Form = { purpose, kind, name: "", text: "", lasting: [], whiles: [], clauses: [], asText: [] };
  if (purpose === "creature") return { ...blank, lasting: usualBuild(graph) };
  if (purpose === "encounter") return { ...blank, sides: usualSides(graph) };
  if (purpose === "table")
    return { ...blank, table: spreadEvenly({ dice: "1d6", rows: Array.from({ length: 3 }, () => newRow(graph)) }) };
  const clause = purpose === "race" ? undefined : clauseAt(graph, kind);
  const usual = usualLasting(graph, kind);
  const first = lastingPhrases(graph, kind).slice(0, purpose === "race" ? 1 : 0);
  const lasting = usual.length > 0 ? usual : first.map((one) => fill(one));
  return { ...blank, lasting, clauses: clause ? [clause] : [] };
}

/** Messages for what must be filled in or corrected before the form's source can be written. */
export function formErrors(form: Form): string[] {
  const { name, lasting, whiles, clauses, text, sides = [], table, asText, original } = form;
  const filled = [
    ...lasting,
    ...whiles.flatMap((one) => [...one.conditions, ...one.lasting]),
    ...clauses.flatMap(({ conditions, effects }) => [...conditions, ...effects]),
    ...sides.flat(),
    ...(table?.rows ?? []).flatMap(({ effects }) => effects),
  ];
  const isEmpty = filled.length + asText.length === 0 && !text.trim() && !original;
  return [
    ...(clauses.some(hasMisfit) ? ["Part of this does not fit its moment. Change what is marked above."] : []),
    ...filled.flatMap(({ phrase, values }) =>
      phrase.blanks.flatMap((blank, at) => blankError(blank, values[at] ?? "") ?? []),
    ),
    ...(table ? tableErrors(table) : []),
    ...(sides.some((side) => side.length === 0) ? ["Each side needs a creature. Make one first."] : []),
    ...(isEmpty ? ["Say what it does."] : []),
    ...(asName(name) ? [] : ["Give it a name."]),
  ];
}
