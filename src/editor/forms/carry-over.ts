// What was filled in outlives a change of moment. What no longer fits is kept and marked, and never swapped.
import type { Blank, FilledPhrase, Phrase } from "./phrase.ts";

/** The heading under which a list shows a pick that it no longer offers. */
export const MISFIT_GROUP = "Does not fit here";

/** The same picks under another list of phrases, with the label of the first that the list lacks. */
export function carriedOver(
  { phrase, values }: FilledPhrase,
  phrases: readonly Phrase[],
): { kept: FilledPhrase; lacks?: string } {
  const samePhrase = phrases.find(({ id }) => id === phrase.id);
  if (!samePhrase) return { kept: { phrase, values }, lacks: phrase.title };
  const lacking: string[] = [];
  const blanks = samePhrase.blanks.map((blank, at): Blank => {
    const old = phrase.blanks[at];
    if (blank.sort !== "choice" || blank.options.some(({ source }) => source === values[at])) return blank;
    const picked = old?.sort === "choice" ? old.options.filter(({ source }) => source === values[at]) : [];
    lacking.push(picked[0]?.label ?? blank.label);
    // It stays in its list, or the list could not show it.
    return { ...blank, options: [...blank.options, ...picked.map((one) => ({ ...one, group: MISFIT_GROUP }))] };
  });
  return { kept: { phrase: { ...samePhrase, blanks }, values }, lacks: lacking[0] };
}

/** `moments` are the labels of those at which it would fit. */
export function misfitWords(lacks: string, what: string, moments: readonly string[]): string {
  return moments.length > 0
    ? `“${lacks}” does not fit this moment. Pick something else, or change the moment to ${moments.map((one) => `“${one}”`).join(" or ")}.`
    : `“${lacks}” does not go with ${what}. Pick something else, or change what happens.`;
}
