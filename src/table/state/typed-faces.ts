import { parseFaces } from "../../dice/index.ts";

interface WantedDie {
  sides: number;
  faces?: readonly { value: number }[];
}

const takesOneDigit = ({ sides, faces }: WantedDie): boolean => faces?.every(({ value }) => value <= 9) ?? sides <= 9;

/** What was typed for these dice. `661` is three faces only if it can be nothing else: `11` for 2d6 may be a total. */
export function typedFaces(text: string, dice: readonly WantedDie[]): number[] | undefined {
  const digits = text.replace(/[\s,;]/g, "");
  const fits = /^\d+$/.test(digits) && digits.length === dice.length && dice.every(takesOneDigit);
  const highestTotal = dice.reduce(
    (sum, { sides, faces }) => sum + Math.max(...(faces ?? [{ value: sides }]).map(({ value }) => value)),
    0,
  );
  const mayBeTotal = digits === text.trim() && Number(digits) <= highestTotal;
  return fits && !mayBeTotal ? digits.split("").map(Number) : parseFaces(text);
}

/** The cards in what was typed for a draw. They go between commas, or between spaces if each is one short word. */
export function typedCards(text: string): string[] {
  const isShort = /^(?:\s*(?:[-+−]?\d+|(?:\d+|\p{L})\p{L})(?=\s|$))+\s*$/u.test(text) && !/\sof\s/i.test(text);
  return text
    .split(isShort ? /\s+/ : /[,;]/)
    .map((card) => card.trim())
    .filter(Boolean);
}
