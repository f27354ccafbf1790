import type { ParserMethod } from "chevrotain";
import { BaseGrammar } from "./base.ts";
import { K } from "./keywords.ts";
import type { Comparator, Expression, ExpressionForm, Name, NotationSyntax, NotationWord } from "./tree.ts";
import * as T from "./tokens.ts";

const COMPARISONS = new Map<string, Comparator>([
  ["≥", ">="],
  ["=>", ">="],
  ["≤", "<="],
  ["=<", "<="],
  ["==", "="],
]);
export const comparisonOf = (sign: string): Comparator => COMPARISONS.get(sign) ?? (sign as Comparator);

/** Other tools' spellings of our notation. */
const ALIASES: Partial<Record<string, NotationWord>> = {
  k: "kh",
  d: "dl",
  x: "!",
  xo: "!o",
  rr: "r",
  mi: "min",
  ma: "max",
};

/** Numbers, dice and draws of cards. */
export abstract class DiceGrammar extends BaseGrammar {
  abstract expression: ParserMethod<[], Expression>;
  protected abstract unary: ParserMethod<[], Expression>;
  protected abstract reference: ParserMethod<[], Expression>;

  protected withSpan(start: number, form: ExpressionForm): Expression {
    return this.ACTION(() => Object.assign(form, { span: this.spanFrom(start) }));
  }

  protected cardsFollow(distance: number): boolean {
    return (
      (this.nextWordsAre(distance, "card") || this.nextWordsAre(distance, "cards")) && this.nextIs(distance + 1, K.from)
    );
  }

  /** A number or a bracketed expression. When dice or cards follow, it is their count: `2d6`, `(Pool)d6`. */
  protected numberOrPool = this.RULE("numberOrPool", (): Expression => {
    const start = this.nextOffset();
    const count = this.OR([{ ALT: () => this.SUBRULE(this.wholeNumber) }, { ALT: () => this.SUBRULE(this.bracket) }]);
    const counted = this.OPTION({
      GATE: () => this.nextIs(1, T.Die) || this.cardsFollow(1),
      DEF: () =>
        this.OR1([
          { ALT: () => this.SUBRULE(this.pool, { ARGS: [start, count] }) },
          { ALT: () => this.SUBRULE(this.cards, { ARGS: [start, count] }) },
        ]),
    });
    return counted ?? count;
  });

  private wholeNumber = this.RULE("wholeNumber", (): Expression => {
    const { image, startOffset } = this.CONSUME(T.Whole);
    const value = Number(image);
    return this.withSpan(
      startOffset,
      value === 0 ? { form: "number", value, zeros: image.length } : { form: "number", value },
    );
  });

  protected bracket = this.RULE("bracket", (): Expression => {
    const start = this.CONSUME(T.Open).startOffset;
    const inner = this.SUBRULE(this.expression);
    this.CONSUME(T.Close);
    return this.withSpan(start, inner);
  });

  /** `cards from Pack into my Hand`, after their count. */
  protected cards = this.RULE("cards", (start: number, count?: Expression): Expression => {
    const one = this.withSpan(start, { form: "number", value: 1 });
    this.CONSUME(T.Word);
    this.CONSUME(K.from);
    const deck = this.SUBRULE(this.reference);
    const into = this.OPTION({
      GATE: () => this.nextWordsAre(1, "into"),
      DEF: () => (this.CONSUME1(T.Word), this.SUBRULE1(this.reference)),
    });
    return this.withSpan(start, { form: "cards", count: count ?? one, deck, into });
  });

  protected pool = this.RULE("pool", (start: number, count?: Expression): Expression => {
    const token = this.CONSUME(T.Die);
    const named = this.OPTION({
      GATE: () => token.image === "d",
      DEF: () =>
        this.OR<Expression | Name>([{ ALT: () => this.SUBRULE(this.bracket) }, { ALT: () => this.SUBRULE(this.name) }]),
    });
    const size = token.image.slice(1);
    const sides = this.withSpan(token.startOffset, { form: "number", value: size === "%" ? 100 : Number(size) });
    const notation: NotationSyntax[] = [];
    this.MANY(() => notation.push(this.SUBRULE(this.notation)));
    this.MANY1({
      GATE: () => this.nextIs(2, K.at, T.Plus, T.Minus),
      DEF: () => notation.push(this.SUBRULE(this.eachDie)),
    });
    const die = named ?? (size === "F" ? "fate" : sides);
    return this.withSpan(start, { form: "pool", count, die, digits: size === "66" || size === "666", notation });
  });

  protected braces = this.RULE("braces", (): Expression => {
    const start = this.CONSUME(T.OpenBrace).startOffset;
    const rolls: Expression[] = [];
    this.AT_LEAST_ONE_SEP({ SEP: T.Comma, ERR_MSG: "dice", DEF: () => rolls.push(this.SUBRULE(this.expression)) });
    this.CONSUME(T.CloseBrace);
    const notation: NotationSyntax[] = [];
    this.MANY(() => notation.push(this.SUBRULE(this.notation)));
    return this.withSpan(start, { form: "braces", rolls, notation });
  });

  private notation = this.RULE("notation", (): NotationSyntax => {
    const token = this.CONSUME(T.Notation);
    const [, word = "", sign, digits] = /^([a-z!]+)(\D*)(\d*)$/.exec(token.image) ?? [];
    const computed = this.OPTION({
      GATE: () => !digits && this.nextIsAdjacent(),
      DEF: () => this.SUBRULE(this.bracket),
    });
    return {
      word: ALIASES[word] ?? (word as NotationWord),
      comparison: sign ? comparisonOf(sign) : undefined,
      amount: digits ? this.withSpan(token.startOffset, { form: "number", value: Number(digits) }) : computed,
      span: this.spanFrom(token.startOffset),
    };
  });

  /** `each at least 3`, `each + 1` */
  private eachDie = this.RULE("eachDie", (): NotationSyntax => {
    const start = this.CONSUME(K.each).startOffset;
    const word = this.OR<NotationWord>([
      { ALT: () => (this.CONSUME(K.at), this.CONSUME(K.least), "min") },
      { ALT: () => (this.CONSUME1(K.at), this.CONSUME(K.most), "max") },
      { ALT: () => (this.CONSUME(T.Plus), "+") },
      { ALT: () => (this.CONSUME(T.Minus), "-") },
    ]);
    return { word, amount: this.SUBRULE(this.unary), span: this.spanFrom(start) };
  });
}
