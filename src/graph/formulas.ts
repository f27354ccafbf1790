// The formulas of the rule graph: typed expressions, told apart by `op`. A formula is pure. It never rolls dice, asks
// or writes, so it can be evaluated at any time and as often as needed.
import type { ArithmeticSign, Comparator, NotationWord, RollPart, Span } from "../../grammar/index.ts";

/** The name of the local that holds the index, in the formulas of an indexed stat. */
export const INDEX = "it";
/** The name of `dF`. The brackets keep it apart from the names of declared dice. */
export const FATE_DIE = "(Fate)";

/** What d66 shows: 11 to 16, 21 to 26, and so on. */
export const digitFaces = (sides: number): number[] =>
  (sides < 100 ? [1, 2, 3, 4, 5, 6] : digitFaces(Math.floor(sides / 10))).flatMap((leading) =>
    [1, 2, 3, 4, 5, 6].map((last) => 10 * leading + last),
  );

/** The types of the language. `dice` are not yet rolled, and a `roll` is. */
export type Sort = "number" | "flag" | "text" | "dice" | "roll" | "creature" | "feature" | "outcome";

/** A hero is on side 1, and a foe on any other. The rest are relative to some creature. */
export type Relation = "me" | "ally" | "enemy" | "hero" | "foe" | "anyone";

/** A collection to loop over or choose from. In `where`, the local named by `as` is the member at hand. */
export type Group = { as: string; where?: Formula } & (
  | { of: "creatures"; crowds: Relation[]; relativeTo?: Formula; evenIfOut: boolean }
  | { of: "features"; kind: string; heldBy?: Formula }
  | { of: "numbers"; from: Formula; to: Formula }
  /** Each member is a roll. */
  | { of: "parts"; part: RollPart; roll: Formula }
);

export type Aggregate = "sum" | "any" | "all" | "highest" | "lowest";

/** A card with no number counts as 0. */
export interface Card {
  name: string;
  number: number;
  symbols: string[];
  copies: number;
}

/** Picks dice by what they show. */
export type FaceTest =
  | { comparison: Comparator; to: Formula }
  | { ranges: { from?: Formula; to?: Formula }[] }
  | { symbol: string }
  | { symbols: string[] }
  | { not: FaceTest };

export interface Notation {
  word: NotationWord;
  comparison?: Comparator;
  amount?: Formula;
}

export type DiceReading = "total" | "count" | "any" | "all" | "highest" | "lowest" | "matches";

export interface StatFormula {
  op: "stat";
  name: string;
  owner?: Formula;
  index?: Formula;
}

export type Formula =
  | { op: "number"; value: number }
  | { op: "flag"; value: boolean }
  | { op: "text"; value: string }
  | { op: "none" }
  | { op: "feature"; name: string }
  | { op: "me" | "actor" | "target" }
  | { op: "cast"; index: number }
  /** A `let`, a choice, or the member of a group. */
  | { op: "local"; name: string }
  /** A part of this happening, or of the one kept as the local `of`. */
  | { op: "part"; part: "value" | "roll" | "outcome" | "actor" | "target" | "tag" | "local"; name: string; of?: string }
  | StatFormula
  /** `has` affects only the wording: a creature is Stunned, but has a Shield. */
  | { op: "holds"; owner: Formula; feature: Formula; has?: true }
  | { op: "held"; owner: Formula; kind: string }
  | { op: "place" | "side"; owner: Formula }
  | { op: "outcome is"; outcome: Formula; name: string }
  | { op: "arithmetic"; operator: ArithmeticSign | "max" | "min" | "remainder"; left: Formula; right: Formula }
  | { op: "compare"; comparison: Comparator; sort: Sort; left: Formula; right: Formula }
  | { op: "and" | "or"; left: Formula; right: Formula }
  | { op: "not"; operand: Formula }
  | { op: "if"; condition: Formula; yes: Formula; no: Formula }
  /** With `digits`, a die of 66 or 666 `sides` is that many d6 read as one number. With `madeOf`, it shows that total. */
  | { op: "pool"; count: Formula; sides?: Formula; digits?: true; die?: string; madeOf?: Formula; notation: Notation[] }
  /** These cards, as a roll. */
  | { op: "cards"; cards: Card[] }
  /** As dice: `count` cards of `pile`, of which `first` are certain. `deck` is the name to show. */
  | { op: "draw"; deck: string; pile: Formula; count: Formula; first: Formula }
  /** Dice whose arithmetic reaches each die. */
  | { op: "each die"; dice: Formula }
  /** A number as dice that always show it. */
  | { op: "fixed"; amount: Formula }
  /** Arithmetic on dice or rolls, which keeps the single dice readable. */
  | { op: "join"; operator: ArithmeticSign | "max" | "min"; left: Formula; right: Formula }
  | { op: "pick dice"; roll: Formula; test: FaceTest }
  | { op: "keep dice"; roll: Formula; which: "highest" | "lowest"; count: Formula }
  | { op: "without"; left: Formula; right: Formula }
  | { op: "matched dice"; roll: Formula; matched: boolean }
  | { op: "read"; reading: DiceReading; roll: Formula; test?: FaceTest }
  | { op: "pairs"; comparison: Comparator; left: Formula; right: Formula }
  | { op: "over"; reading: Aggregate; group: Group; value: Formula };

export interface Typed {
  formula: Formula;
  sort: Sort;
}

/** Literal text, and the formulas that stood in its braces. */
export type Message = (string | Typed)[];

export interface Build {
  features: string[];
  values: { stat: string; index?: string; value: Formula; span: Span }[];
}
