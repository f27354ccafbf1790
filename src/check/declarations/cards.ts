// The cards of a deck, from the list in its declaration.
import type { CardSyntax } from "../../../grammar/index.ts";
import type { Card } from "../../graph/index.ts";
import { keyOf } from "../../syntax/index.ts";
import { LIMITS } from "../../util/index.ts";

const SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"];
/** These count as 11 to 14. */
const COURT = ["Jack", "Queen", "King", "Ace"];

const standardPack = (copies: number): Card[] =>
  SUITS.flatMap((suit) =>
    Array.from({ length: 13 }, (_, index) => {
      const court = COURT[index - 9];
      return {
        name: `${court ?? index + 2} of ${suit}`,
        number: index + 2,
        symbols: court ? [court, suit] : [suit],
        copies,
      };
    }),
  );

export const cardCountOf = (list: readonly CardSyntax[]): number =>
  list.reduce(
    (sum, { copies, standard, from = 0, to = from }) => sum + copies * (standard ? 52 : Math.abs(to - from) + 1),
    0,
  );

export function cardsOf(list: readonly CardSyntax[]): Card[] {
  if (cardCountOf(list) > LIMITS.cardsInDeck) return [];
  const spellings = new Map(
    list.flatMap(({ symbols }) => symbols.map(({ text }) => [keyOf(text), text] as const)).reverse(),
  );
  return list.flatMap(({ copies, standard, from, to = from, symbols: written }): Card[] => {
    if (standard) return standardPack(copies);
    const symbols = written.map(({ text }) => spellings.get(keyOf(text))!);
    if (from === undefined || to === undefined) return [{ name: symbols.join(" and "), number: 0, symbols, copies }];
    return Array.from({ length: Math.abs(to - from) + 1 }, (_, index) => {
      const number = Math.min(from, to) + index;
      return { name: [number, ...symbols].join(" and "), number, symbols, copies };
    });
  });
}
