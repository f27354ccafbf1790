// Cards are dice with one face, so every reading of dice reads a hand too. Piles and hands are multisets of cards, kept
// in one canonical order: two that hold the same cards are the same value, however they came to hold them.
import type { Card } from "../graph/index.ts";
import { keyOf } from "../syntax/index.ts";
import { type Dice, type DieShape, joinedPools, landed, type Pile, type Pool, poolsOf } from "./dice.ts";

export const faceOfCard = ({ faces }: DieShape): number => faces![0]!;

export const sizeOf = (pile: Pile): number => pile.reduce((sum, { copies }) => sum + copies, 0);

/** Merges equal cards, leaves out those with no copies, and sorts the rest. */
function canonical(cards: Pile): Pile {
  const merged = new Map<string, Pile[number]>();
  for (const { card, copies } of cards)
    merged.set(card.name, { card, copies: copies + (merged.get(card.name)?.copies ?? 0) });
  return [...merged.values()]
    .filter(({ copies }) => copies > 0)
    .sort((a, b) => faceOfCard(a.card) - faceOfCard(b.card) || (a.card.name < b.card.name ? -1 : 1));
}

export const pileOfDeck = (cards: readonly Card[]): Pile =>
  cards.map(({ name, number, symbols, copies }) => ({
    card: { name, sides: 1, faces: [number], marks: symbols },
    copies,
  }));

export const pileIn = (hand: Dice, sign = 1): Pile =>
  poolsOf(hand).flatMap(({ die, down }) => (die.marks ? [{ card: die, copies: sign * down.length }] : []));

export const handOf = (cards: Pile): Dice =>
  joinedPools(canonical(cards).map(({ card, copies }) => landed(card, Array<number>(copies).fill(faceOfCard(card)))));

/** Puts cards with a hand, or with a `sign` of -1 takes them out of it. */
export const withCards = (hand: Dice, cards: Dice, sign: 1 | -1): Dice =>
  handOf([...pileIn(hand), ...pileIn(cards, sign)]);

/** A draw that has yet to be made. A pile that is too small gives all that it has. */
export function drawFrom(name: string, hand: Dice, count: number): Pool {
  const pile = pileIn(hand);
  const die = { name, sides: pile.length, faces: pile.map(({ card }) => faceOfCard(card)), pile };
  return { die, down: [], toRoll: Math.max(0, Math.min(count, sizeOf(pile))), treatments: [] };
}

/** The next card of a draw, as a die that shows a position in `pile`, counted from 1. */
export function nextCardOf(name: string, pile: Pile): DieShape {
  const faces = pile.flatMap(({ copies }, index) => Array<number>(copies).fill(index + 1));
  return { name, sides: faces.length, faces, pile };
}

/** `QH` for the Queen of Hearts, and `10S` for the 10 of Spades. */
const shortNameOf = (name: string): string => name.replace(/^(\d+|\p{L})\p{L}* of (\p{L})\p{L}*$/u, "$1$2");

/** The position in a pile of the card that a person names, or -1. */
export function positionOfCard(pile: Pile, written: string): number {
  const key = keyOf(written.trim().replace(/^\+/, "").replace("−", "-"));
  const exact = pile.findIndex(({ card }) => keyOf(card.name) === key);
  return exact >= 0 ? exact : pile.findIndex(({ card }) => keyOf(shortNameOf(card.name)) === key);
}

/** Reads a hand as `diceText` writes it. `unknown` holds the names that are no cards of the deck. */
export function handNamed(deck: Pile, text: string): { hand: Dice; unknown: string[] } {
  const unknown: string[] = [];
  const parts = /^\s*(?:no cards|none)?\s*$/i.test(text) ? [] : text.split(",");
  const cards = parts.flatMap((part) => {
    const [, copies = "1", name = ""] = /^\s*(?:(\d{1,4})\s*[×x]\s+)?(.*?)\s*$/s.exec(part) ?? [];
    const card = deck[positionOfCard(deck, name)]?.card;
    if (!card) unknown.push(name);
    return card ? [{ card, copies: Number(copies) }] : [];
  });
  return { hand: handOf(cards), unknown };
}
