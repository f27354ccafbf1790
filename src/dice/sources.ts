import tychei from "seedrandom/lib/tychei.js";
import { fail } from "../syntax/index.ts";
import { listed } from "../util/index.ts";
import { positionOfCard } from "./cards.ts";
import { type DieShape, type Pile, plainDie } from "./dice.ts";
import type { DiceSource } from "./rolling.ts";

const RANGE = 2 ** 32;

/** Tyche-i, because seedrandom's other generators give related streams for related seeds. */
export function seededDice(seed: string): SeededDice {
  return new SeededDice(seed);
}

export class SeededDice implements DiceSource {
  private readonly generator: ReturnType<typeof tychei>;

  constructor(seed: string) {
    this.generator = tychei(seed);
  }

  /** Counted from 0. */
  side(sides: number): number {
    for (;;) {
      const draw = this.generator.int32() >>> 0;
      // Draws past the last whole multiple of `sides` would favour the low faces.
      if (draw < RANGE - sides || draw < RANGE - (RANGE % sides)) return (draw % (sides >>> 0)) | 0;
    }
  }

  /** At most this many of the items, in their own order. */
  some<Item>(items: readonly Item[], most: number): Item[] {
    const left = [...items];
    while (left.length > most) left.splice(this.side(left.length), 1);
    return left;
  }

  face({ sides, faces }: DieShape): number {
    return faces ? faces[this.side(sides)]! : this.side(sides) + 1;
  }
}

/** Short enough to read out and type again. */
export const freshSeed = (): string => String(100_000 + Math.floor(Math.random() * 900_000));

/** Reads faces, and also the names of cards between commas: `QH, 7 of Spades, 4 2`. */
export const parseFacesAndCards = (text: string): string[] =>
  text.split(/[,;]/).flatMap((part) => parseFaces(part)?.map(String) ?? part.trim());

/** Reads `6, 2, 3` or `6 2 3`. */
export function parseFaces(text: string): number[] | undefined {
  const parts = text
    .replaceAll("−", "-")
    .split(/[\s,;]+/)
    .filter(Boolean);
  return parts.every((part) => /^[-+]?\d+$/.test(part)) ? parts.map(Number) : undefined;
}

/** A die's face, as a number or as typed. For a card, text is its name, and a number its position in the pile. */
export type ScriptedFace = number | string;

const ROLLS_TOLD = 8;

/** Dice rolled on a real table, or written in an example. */
export class ScriptedDice implements DiceSource {
  private readonly faces: ScriptedFace[] = [];
  private used = 0;
  /** Says what the dice are wanted for. */
  private purpose = "Another die is rolled";
  /** The rolls so far, each with the position of its first die. */
  private readonly rolls: { purpose: string; from: number }[] = [];

  private readonly rest?: DiceSource;

  /** `rest` rolls whatever is wanted after the faces have run out. */
  constructor(faces: readonly ScriptedFace[] = [], rest?: DiceSource) {
    this.add(faces);
    this.rest = rest;
  }

  get hasRunOut(): boolean {
    return this.used > this.faces.length;
  }

  add(faces: readonly ScriptedFace[]): void {
    for (const face of faces) this.faces.push(face);
  }

  /** The dice that follow are for this, such as "Brun's Attack rolls 3d6". */
  startRoll(purpose: string): void {
    this.purpose = purpose;
    this.rolls.push({ purpose, from: this.used });
  }

  /** Where the latest dice went, so that whoever gave the wrong number of them can see which roll they did not expect. */
  private account(): string {
    const told = this.rolls.flatMap(({ purpose, from }, at) => {
      const faces = this.faces.slice(from, this.rolls[at + 1]?.from ?? this.used);
      return faces.length > 0 ? [`${purpose} (${faces.join(", ")})`] : [];
    });
    const latest = told.slice(-ROLLS_TOLD).join("; ");
    return latest && ` ${told.length > ROLLS_TOLD ? "The last rolls" : "So far"}: ${latest}.`;
  }

  face(die: DieShape): number {
    // A d66 may be given as 35, or as its two dice.
    if (die.digits && Number(this.faces[this.used] ?? 0) < 10) {
      let number = 0;
      for (let digit = 0; digit < die.digits; digit++) number = 10 * number + this.face(plainDie(6));
      return number;
    }
    const given = this.faces[this.used++];
    if (given === undefined) {
      if (this.rest) return this.rest.face(die);
      const count = this.faces.length;
      const shortage =
        count === 0
          ? "no dice were given"
          : count === 1
            ? "the one die given has run out"
            : `the ${count} dice given have run out`;
      const hint =
        "Give one number for each die, in the order in which they are rolled. A Turn or a Fight plays itself, and needs dice too.";
      return fail({ code: "too-few-dice", message: `${this.purpose}, but ${shortage}.`, hint: hint + this.account() });
    }
    if (die.pile && typeof given === "string") return this.positionOf(given, die.name, die.pile);
    const face = Number(given);
    // Real ten-sided dice are numbered from 0, so `0` and `00` are their highest faces.
    if (face === 0 && !die.faces && /^10+$/.test(String(die.sides))) return die.sides;
    if (die.faces ? die.faces.includes(face) : Number.isInteger(face) && face >= 1 && face <= die.sides) return face;
    const hint = die.symbols
      ? `Give the side that came up, from 1 to ${die.sides}.`
      : die.digits
        ? `Each digit of a ${die.name} is a d6, and shows 1 to 6.`
        : `A ${die.name} shows ${die.faces ? listed([...new Set(die.faces)].map(String)) : `1 to ${die.sides}`}.`;
    return fail({
      code: "no-such-face",
      message: `Die number ${this.used} is given as ${given}, which a ${die.name} cannot show.`,
      hint,
    });
  }

  private positionOf(card: string, deck: string, pile: Pile): number {
    return (
      positionOfCard(pile, card) + 1 ||
      fail({
        code: "no-such-face",
        message: `${card} is not among the cards that are left in ${deck}.`,
        hint: `It holds ${listed(
          pile.map((one) => one.card.name),
          "and",
        )}.`,
      })
    );
  }

  /** Dice left over mean that the rules did not go as whoever rolled them thought. */
  finish(): void {
    const left = this.faces.slice(this.used);
    if (left.length === 0) return;
    const message = `The rules rolled ${this.used} of the ${this.faces.length} dice given, which leaves ${listed(
      left.map((face) => `the ${face}`),
      "and",
    )}.`;
    fail({
      code: "too-many-dice",
      message,
      hint: `Remove those, and give one number for each die that is rolled.${this.account()}`,
    });
  }
}
