import type { Line, Span } from "../../../grammar/index.ts";
import { BUILT_IN, isDeclaration } from "../../check/index.ts";
import { type Meaning, type Mention, mentionsOf } from "./mentions.ts";
import { covers, type Place, type SemanticModel, startOf, surveyOf } from "./semantic-model.ts";
import { extentOf } from "./tree.ts";

export const mentionAt = (survey: SemanticModel, place: Place): Mention | undefined =>
  mentionsOf(survey).find(({ span }) => covers(span, place));

/** From a house rule's own `replace` or `value` line, that is the line of the base game which it overrides. */
export function definitionAt(survey: SemanticModel, place: Place): Span[] {
  const original = (meaning: Meaning): Span | undefined =>
    mentionsOf(survey).find(({ declares, meanings }) => declares && meanings.some(({ key }) => key === meaning.key))
      ?.span;
  return (mentionAt(survey, place)?.meanings ?? []).flatMap((meaning) => {
    const home = covers(meaning.home, place) ? (original(meaning) ?? meaning.home) : meaning.home;
    return home === BUILT_IN ? [] : [home];
  });
}

/**
 * Every mention that `wanted` picks, in any of these rules. A line that a house rule replaces is never checked beneath
 * it, so each file is also surveyed as the top one.
 */
export function mentionsAcross(surveys: readonly SemanticModel[], wanted: (meaning: Meaning) => boolean): Mention[] {
  const stacks = surveys.flatMap((survey) => [
    ...survey.sources.slice(1).map((_, index) => surveyOf(survey.sources.slice(0, index + 1), survey.shelf)),
    survey,
  ]);
  const mentions = stacks.flatMap(mentionsOf).filter(({ meanings }) => meanings.some(wanted));
  return [...new Map(mentions.map((mention) => [startOf(mention.span), mention])).values()];
}

/** The keys of a meaning: something that a house rule renamed has one for each of its names. */
function keysOf(survey: SemanticModel, meaning: Meaning): string[] {
  if (meaning.is !== "entity") return [meaning.key];
  const twins = mentionsOf(survey).flatMap(({ meanings }) => meanings);
  return twins.flatMap((one) => (one.is === "entity" && one.entity === meaning.entity ? [one.key] : []));
}

export function usesAt(
  survey: SemanticModel,
  place: Place,
  others: readonly SemanticModel[],
): Pick<Mention, "span" | "declares">[] {
  const keys = new Set(mentionAt(survey, place)?.meanings.flatMap((meaning) => keysOf(survey, meaning)));
  const mentions = keys.size > 0 ? mentionsAcross([survey, ...others], ({ key }) => keys.has(key)) : [];
  return mentions.map(({ span, declares }) => ({ span, declares }));
}

export interface Heading {
  name: string;
  /** Such as `trait`, or `change action`. */
  detail: string;
  form: Line["form"];
  nameSpan: Span;
  span: Span;
  under: Heading[];
}

/** Declarations, and the hooks, values and outcomes directly in them. */
export function outlineOf(lines: readonly Line[], text: string, nested = false): Heading[] {
  return lines.flatMap((line): Heading[] => {
    const { form } = line;
    const heading = (name: string, detail: string, nameSpan: Span, under: Heading[] = []): Heading => ({
      name: name || detail,
      detail,
      form,
      nameSpan,
      span: extentOf(line),
      under,
    });
    if (isDeclaration(line)) {
      const under = form === "example" ? [] : outlineOf(line.body, text, true);
      return [heading(line.name.text, `${line.mode ?? ""} ${line.word.text}`.trim(), line.name.span, under)];
    }
    if (line.form === "tag" && !nested) return line.names.map((name) => heading(name.text, "tag", name.span));
    if (line.form === "hook")
      return [heading(text.slice(line.span.start, line.span.end).replace(/\s+/g, " "), "hook", line.span)];
    const isNamed =
      line.form === "value" || line.form === "outcome" || line.form === "remove" || line.form === "rename";
    return isNamed ? [heading(line.name.text, form, line.name.span)] : [];
  });
}
