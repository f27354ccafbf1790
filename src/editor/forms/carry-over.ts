// When a clause's trigger changes, what was filled in is carried over. A choice that the new trigger does not offer (a
// misfit) is kept and marked, and is never replaced in silence.
import { AS_WRITTEN, type Blank, type FilledPhrase, type Phrase } from "./phrase.ts";

/** The heading under which a list shows a pick that it no longer offers. */
export const MISFIT_GROUP = "Does not fit here";

/**
 * The same values in the matching phrase of another list. `lacks` is the label of the first that the list does not
 * offer.
 */
export function carriedOver(
  { phrase, values }: FilledPhrase,
  phrases: readonly Phrase[],
): { kept: FilledPhrase; lacks?: string } {
  if (phrase.id === AS_WRITTEN) return { kept: { phrase, values } };
  const samePhrase = phrases.find(({ id }) => id === phrase.id);
  if (!samePhrase) return { kept: { phrase, values }, lacks: phrase.title };
  const lacking: string[] = [];
  const blanks = samePhrase.blanks.map((blank, at): Blank => {
    const old = phrase.blanks[at];
    if (blank.sort !== "choice" || blank.options.some(({ source }) => source === values[at])) return blank;
    const picked = old?.sort === "choice" ? old.options.filter(({ source }) => source === values[at]) : [];
    lacking.push(picked[0]?.label ?? blank.label);
    // The misfit is added to the options, since a menu can show only one of its own options.
    return { ...blank, options: [...blank.options, ...picked.map((one) => ({ ...one, group: MISFIT_GROUP }))] };
  });
  return { kept: { phrase: { ...samePhrase, blanks }, values }, lacks: lacking[0] };
}

/** The message for a misfit. `moments` are the labels of the timings at which it would fit. */
export function misfitWords(lacks: string, what: string, moments: readonly string[]): string {
  return moments.length > 0
    ? `“${lacks}” does not fit this moment. Pick something else, or change the moment to ${moments.map((one) => `“${one}”`).join(" or ")}.`
    : `“${lacks}” does not go with ${what}. Pick something else, or change what happens.`;
}
