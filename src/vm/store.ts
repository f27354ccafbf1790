import {
  type Dice,
  isLazyRoll,
  isPool,
  type Operator,
  OPERATORS,
  type Reading,
  withCards,
  WorkLimitExceeded,
} from "../dice/index.ts";
import { fail } from "../syntax/index.ts";
import { LIMITS } from "../util/index.ts";

/** Answers readings of lazy rolls. Only the recorder makes such rolls. */
export interface Oracle {
  answer(reading: Reading): number;
  /** The roll itself, by its number in the store. */
  reveal(id: number): number;
  /** The dice that were rolled, as they were before rolling. */
  recipeOf(id: number): Dice;
  /** Says that, from this register, only the dice below `face` will be read again. `count` dice showed it. */
  narrow(id: number, face: number, count: number): void;
  /** Whether to speculate that no pile is read again after a draw. */
  readonly skipsPiles: boolean;
  /** Whether several readings may be asked as one question. */
  readonly fuses: boolean;
}

/** Stands for a pile that was not kept up to date, because that would have meant listing every hand. */
const STALE_PILE = -1;

const MAX_KEY_CHARACTERS = 20 * LIMITS.diceInRoll;
const MAX_JOINS = 10 * LIMITS.nesting;

function spellingOf(dice: Dice): string {
  if (typeof dice === "number") return String(dice);
  if (!isPool(dice)) return `(${spellingOf(dice.left)}${dice.operator}${spellingOf(dice.right)})`;
  const pile = dice.die.pile?.map(({ card, copies }) => `${copies} ${card.name}`).join() ?? "";
  const more = dice.treatments.length > 0 || dice.counting ? JSON.stringify([dice.treatments, dice.counting]) : "";
  return `${dice.toRoll}${dice.die.name}[${dice.down.join()}]${more}${pile}`;
}

const DIGIT = 32;
const MAX_DIGITS = 8;

/** A pool of a few plain dice as one number in base 32: its faces, how many are still to be rolled, and their sides. */
function codeOf(dice: Dice): number | undefined {
  if (!isPool(dice) || dice.treatments.length > 0 || dice.counting || dice.die.faces) return undefined;
  const { die, down, toRoll } = dice;
  if (die.sides >= DIGIT || toRoll >= DIGIT || down.length > MAX_DIGITS) return undefined;
  let code = 0;
  for (const face of down) {
    if (face < 1 || face >= DIGIT) return undefined;
    code = code * DIGIT + face;
  }
  return (code * DIGIT + toRoll) * DIGIT + die.sides;
}

/** Game state is whole numbers, so text and dice stand in it by number. Equal things get the same number; 0 is empty. */
export class Store {
  oracle?: Oracle;
  private readonly diceIds = new Map<string, number>([["0", 0]]);
  /** Small plain pools are most of what is stored, and are found without spelling them out. */
  private readonly plainIds = new Map<number, number>();
  private readonly allDice: Dice[] = [0];
  private readonly textIds = new Map<string, number>([["", 0]]);
  private readonly texts = [""];

  idOfDice(dice: Dice): number {
    const code = codeOf(dice);
    if (code === undefined) return this.idBySpelling(dice);
    let id = this.plainIds.get(code);
    if (id === undefined) this.plainIds.set(code, (id = this.idBySpelling(dice)));
    return id;
  }

  private idBySpelling(dice: Dice): number {
    const key = spellingOf(dice);
    let id = this.diceIds.get(key);
    if (id === undefined) {
      if (key.length > MAX_KEY_CHARACTERS || (key.length > MAX_JOINS && key.split("(").length > MAX_JOINS)) {
        fail({
          code: "limit-dice",
          message: `These dice have more parts than the limit of ${MAX_JOINS}.`,
          hint: "Add to the number of dice rather than adding dice to dice.",
        });
      }
      this.diceIds.set(key, (id = this.allDice.push(dice) - 1));
    }
    return id;
  }

  dice(id: number): Dice {
    if (id === STALE_PILE) throw new WorkLimitExceeded();
    return this.allDice[this.force(id)] ?? 0;
  }

  force(id: number): number {
    return isLazyRoll(id) && this.oracle ? this.oracle.reveal(id) : id;
  }

  get size(): number {
    return this.allDice.length;
  }

  join(operator: Operator, leftId: number, rightId: number): number {
    const left = this.dice(leftId);
    const right = this.dice(rightId);
    if (right === 0 && (operator === "+" || operator === "-")) return leftId;
    if (left === 0 && operator === "+") return rightId;
    return this.idOfDice(
      typeof left === "number" && typeof right === "number"
        ? OPERATORS[operator](left, right)
        : { operator, left, right },
    );
  }

  /** Adds cards to a pile, or with a `sign` of -1 takes them out. */
  moveCards(pile: number, cards: number, sign: 1 | -1): number {
    if (isLazyRoll(cards) && this.oracle?.skipsPiles) return STALE_PILE;
    return this.idOfDice(withCards(this.dice(pile), this.dice(cards), sign));
  }

  idOfText(text: string): number {
    let id = this.textIds.get(text);
    if (id === undefined) this.textIds.set(text, (id = this.texts.push(text) - 1));
    return id;
  }

  text(id: number): string {
    return this.texts[id] ?? "";
  }
}
