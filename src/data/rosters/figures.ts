// Figures as a stat block gives them: `27 (6d6 + 6)`, `30 ft.`, `5 / 12`.
import type { DiagnosticBody } from "../../syntax/index.ts";

export interface Figure {
  /** What is read as the value. */
  text: string;
  /** The rest of the cell, which is ignored. */
  aside?: string;
  /** The 12 of `5 / 12`. */
  outOf?: string;
}

/** `isMinor` where the cell has one clear meaning, for which the rules have no number. */
export type UnreadableCell = DiagnosticBody & { isMinor?: boolean };

const DICE = /^\d*d\d+(?: ?[-+−] ?\d+)?$/i;
const FRACTION = /^(?:[-+−]?\d*[.,](?!0+$)\d{1,2}|0[.,]\d{3,}|(?:\d+ ?)?(?:[¼-¾⅐-⅞]|1 ?\/ ?[2-8]|3 ?\/ ?4)|\?+)$/;

export const isPlainFigure = (text: string, takesDice: boolean): boolean =>
  /^[-+−]?\d+(?:[.,]0{1,2})?$/.test(text) || (takesDice && DICE.test(text));

/** Two numbers that people mean as a range or as one out of another, and that a formula would work out. */
export const looksLikeArithmetic = (text: string): boolean => /^\d+ ?(?:[-–—−/]|to|of) ?\d+$/i.test(text);

/** `isCapped` is for a track that a stat of the creature caps. */
export function readFigure(
  cell: string,
  { takesDice, isCapped }: { takesDice: boolean; isCapped: boolean },
): Figure | UnreadableCell {
  const [, part, whole] = /^(\d+) ?(?:\/|of) ?(\d+)$/i.exec(cell) ?? [];
  if (isCapped && part !== undefined && Number(part) <= Number(whole)) return { text: part, outOf: whole };
  const code = "bad-number";
  if (FRACTION.test(cell))
    return { code, message: `${cell} is not a whole number`, hint: "Write a whole number there.", isMinor: true };
  if (looksLikeArithmetic(cell) || /^\(\d+\)$/.test(cell))
    return { code, message: `${cell} can be read in more than one way`, hint: "Write the one number that is meant." };
  const [, number, inBrackets] = /^([-+−]?\d+|\d*d\d+(?: ?[-+−] ?\d+)?) ?\(([^()]+)\)$/i.exec(cell) ?? [];
  if (number !== undefined && inBrackets !== undefined)
    return takesDice && DICE.test(inBrackets)
      ? { text: inBrackets, aside: number }
      : { text: number, aside: inBrackets };
  const [, length, unit] = /^(\d+) ?(ft\.?|feet|['’′]|m)$/.exec(cell) ?? [];
  return length === undefined ? { text: cell } : { text: length, aside: unit };
}
