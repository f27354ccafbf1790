import { EOF, type IToken } from "chevrotain";
import { unquote } from "./base.ts";
import { comparisonOf, DiceGrammar } from "./dice.ts";
import { K, type ReadingWord } from "./keywords.ts";
import type { ArithmeticSign, Expression, ExpressionForm, GroupSyntax, Pattern, RollPart } from "./tree.ts";
import * as T from "./tokens.ts";

const PART_WORDS = new Map<string, RollPart>([
  ...["die", "dice", "card", "cards"].map((word) => [word, "die"] as const),
  ...["set", "sets"].map((word) => [word, "set"] as const),
  ...["run", "runs"].map((word) => [word, "run"] as const),
]);

/** One rule for each level of precedence, loosest first. docs/language.md has the table, which a test checks. */
export class ExpressionGrammar extends DiceGrammar {
  /** An `if` belongs to the expression only when its `otherwise` follows. Any other `if` guards the whole line. */
  private otherwiseFollows(): boolean {
    for (let distance = 2, depth = 0; depth >= 0 && !this.nextIs(distance, EOF, T.Colon); distance++) {
      if (this.nextIs(distance, T.Open)) depth++;
      if (this.nextIs(distance, T.Close)) depth--;
      if (depth === 0 && this.nextIs(distance, K.otherwise, K.if)) return this.nextIs(distance, K.otherwise);
    }
    return false;
  }

  override expression = this.RULE("expression", (): Expression => {
    const start = this.nextOffset();
    const value = this.SUBRULE(this.disjunction);
    const conditional = this.OPTION({
      GATE: () => this.nextIs(1, K.if) && this.otherwiseFollows(),
      DEF: () => {
        this.CONSUME(K.if);
        const condition = this.SUBRULE1(this.disjunction);
        this.CONSUME(K.otherwise);
        return this.withSpan(start, {
          form: "conditional",
          value,
          condition,
          otherwise: this.SUBRULE(this.expression),
        });
      },
    });
    return conditional ?? value;
  });

  protected disjunction = this.RULE("disjunction", (): Expression => {
    const start = this.nextOffset();
    let left = this.SUBRULE(this.conjunction);
    this.MANY(() => {
      this.CONSUME(K.or);
      left = this.withSpan(start, { form: "or", left, right: this.SUBRULE1(this.conjunction) });
    });
    return left;
  });

  private conjunction = this.RULE("conjunction", (): Expression => {
    const start = this.nextOffset();
    let left = this.SUBRULE(this.negation);
    this.MANY(() => {
      this.CONSUME(K.and);
      left = this.withSpan(start, { form: "and", left, right: this.SUBRULE1(this.negation) });
    });
    return left;
  });

  private negation = this.RULE("negation", (): Expression => {
    const start = this.nextOffset();
    return this.OR({
      ERR_MSG: "a number, a name or dice",
      DEF: [
        {
          ALT: () => (this.CONSUME(K.not), this.withSpan(start, { form: "not", operand: this.SUBRULE(this.negation) })),
        },
        { ALT: () => this.SUBRULE(this.comparison) },
      ],
    });
  });

  private comparison = this.RULE("comparison", (): Expression => {
    const start = this.nextOffset();
    const left = this.SUBRULE(this.sum);
    const compared = this.OPTION(() =>
      this.OR<ExpressionForm>([
        {
          ALT: () => {
            const sign = this.OR1([{ ALT: () => this.CONSUME(T.Compare) }, { ALT: () => this.CONSUME(T.Equals) }]);
            return { form: "compare", operator: comparisonOf(sign.image), left, right: this.SUBRULE1(this.sum) };
          },
        },
        {
          ALT: () => {
            this.CONSUME(K.is);
            const negated = this.maybe(1, K.not);
            const article = this.maybe(2, K.a) || undefined;
            return { form: "is", negated, article, subject: left, pattern: this.SUBRULE(this.pattern) };
          },
        },
        {
          ALT: () => {
            this.CONSUME(K.has);
            const negated = this.maybe(3, K.no);
            this.maybe(4, K.a);
            return { form: "is", has: true, negated, subject: left, pattern: this.SUBRULE1(this.pattern) };
          },
        },
        {
          ALT: () => {
            const negated = this.maybe(5, K.not) || undefined;
            this.CONSUME(K.showing);
            const patterns = [this.SUBRULE2(this.pattern)];
            this.MANY({
              GATE: () => this.nextIs(2, T.Whole),
              DEF: () => {
                this.CONSUME(T.Comma);
                patterns.push(this.SUBRULE3(this.pattern));
              },
            });
            return { form: "showing", negated, dice: left, patterns };
          },
        },
      ]),
    );
    return compared ? this.withSpan(start, compared) : left;
  });

  /** `5+` and `6-`, as tables print them. */
  private openEndFollows(): boolean {
    return this.nextIs(1, T.Plus, T.Minus) && this.nextIsAdjacent() && this.nextIs(2, T.Colon, T.Comma, T.Close, K.or);
  }

  protected pattern = this.RULE("pattern", (): Pattern => {
    const start = this.nextOffset();
    const from = this.SUBRULE(this.sum);
    const to = this.OPTION({
      GATE: () => this.nextIs(1, K.to) || this.nextIs(2, K.more, K.less) || this.openEndFollows(),
      DEF: () =>
        this.OR<Pattern["to"]>([
          { ALT: () => (this.CONSUME(K.to), this.SUBRULE1(this.sum)) },
          { ALT: () => (this.CONSUME(K.or), this.CONSUME(K.more), "more") },
          { ALT: () => (this.CONSUME1(K.or), this.CONSUME(K.less), "less") },
          { ALT: () => (this.CONSUME(T.Plus), "more") },
          { ALT: () => (this.CONSUME(T.Minus), "less") },
        ]),
    });
    return { from, to, span: this.spanFrom(start) };
  });

  protected sum = this.RULE("sum", (): Expression => {
    const start = this.nextOffset();
    let left = this.SUBRULE(this.product);
    this.MANY({
      GATE: () =>
        this.nextIs(1, T.Word) ? this.nextWordsAre(1, "without") && !this.nextIs(2, EOF) : !this.openEndFollows(),
      DEF: () => {
        const operator = this.OR<ArithmeticSign | undefined>([
          { ALT: () => (this.CONSUME(T.Plus), "+") },
          { ALT: () => (this.CONSUME(T.Minus), "-") },
          { ALT: () => void this.CONSUME(T.Word) },
        ]);
        const right = this.SUBRULE1(this.product);
        left = this.withSpan(
          start,
          operator ? { form: "arithmetic", operator, left, right } : { form: "without", left, right },
        );
      },
    });
    return left;
  });

  private product = this.RULE("product", (): Expression => {
    const start = this.nextOffset();
    let left = this.SUBRULE(this.unary);
    this.MANY(() => {
      const form = this.OR<ExpressionForm>([
        {
          ALT: () => (
            this.CONSUME(T.Times),
            { form: "arithmetic", operator: "*", left, right: this.SUBRULE1(this.unary) }
          ),
        },
        {
          ALT: () => {
            this.CONSUME(T.Slash);
            const right = this.SUBRULE2(this.unary);
            return {
              form: "arithmetic",
              operator: this.OPTION(() => this.SUBRULE(this.roundsUp)) ? "/up" : "/",
              left,
              right,
            };
          },
        },
      ]);
      left = this.withSpan(start, form);
    });
    return left;
  });

  protected roundsUp = this.RULE("roundsUp", (): boolean => {
    this.CONSUME(K.rounded);
    return this.OR([{ ALT: () => (this.CONSUME(K.up), true) }, { ALT: () => (this.CONSUME(K.down), false) }]);
  });

  protected override unary = this.RULE("unary", (): Expression => {
    const start = this.nextOffset();
    return this.OR({
      ERR_MSG: "a number, a name or dice",
      DEF: [
        {
          ALT: () => (
            this.CONSUME(T.Minus),
            this.withSpan(start, { form: "negate", operand: this.SUBRULE(this.unary) })
          ),
        },
        { ALT: () => (this.CONSUME(T.Plus), this.SUBRULE1(this.unary)) },
        { ALT: () => this.SUBRULE(this.pool, { ARGS: [start] }) },
        { ALT: () => this.SUBRULE(this.numberOrPool) },
        { ALT: () => this.SUBRULE(this.braces) },
        {
          GATE: () => this.cardsFollow(2),
          ALT: () => (this.CONSUME(K.a), this.SUBRULE(this.cards, { ARGS: [start] })),
        },
        { ALT: () => this.SUBRULE(this.reading) },
        { ALT: () => this.SUBRULE(this.literal) },
        { ALT: () => this.SUBRULE(this.reference) },
      ],
    });
  });

  private reading = this.RULE("reading", (): Expression => {
    const word = this.CONSUME(T.Reading);
    this.CONSUME(T.Open);
    const operands: GroupSyntax[] = [];
    this.AT_LEAST_ONE_SEP({
      SEP: T.Comma,
      ERR_MSG: "dice or a group",
      DEF: () => operands.push(this.SUBRULE(this.group)),
    });
    const each = this.OPTION(() => (this.CONSUME(K.for), this.CONSUME(K.each), this.SUBRULE1(this.group)));
    this.CONSUME(T.Close);
    return this.withSpan(word.startOffset, { form: "reading", reading: word.image as ReadingWord, operands, each });
  });

  private literal = this.RULE("literal", (): Expression =>
    this.withSpan(
      this.nextOffset(),
      this.OR<ExpressionForm>([
        { ALT: () => (this.CONSUME(K.yes), { form: "flag", value: true }) },
        { ALT: () => (this.CONSUME(K.no), { form: "flag", value: false }) },
        { ALT: () => (this.CONSUME(K.none), { form: "none" }) },
        { ALT: () => ({ form: "text", value: unquote(this.CONSUME(T.Text).image) }) },
      ]),
    ),
  );

  /** `Pool`, `my weapon's Reach`, `target's Resistance for Element`. */
  protected override reference = this.RULE("reference", (): Expression => {
    const start = this.nextOffset();
    const subject = this.SUBRULE(this.path);
    const indexed = this.OPTION({
      // `for 3 Round` and `for each` are not indexes.
      GATE: () => this.nextIs(2, T.Name, T.Word, K.my, K.its, K.it, K.actor, K.target),
      DEF: () => (
        this.CONSUME(K.for),
        this.withSpan(start, { form: "index", subject, index: this.SUBRULE1(this.path) })
      ),
    });
    return indexed ?? subject;
  });

  private path = this.RULE("path", (): Expression => {
    const start = this.nextOffset();
    const owned = (owner: Expression): Expression =>
      this.withSpan(start, { form: "member", owner, member: this.SUBRULE(this.member) });
    let subject = this.OR([
      { ALT: () => owned(this.SUBRULE(this.possessor)) },
      { ALT: () => this.SUBRULE(this.pronoun) },
      { ALT: () => this.SUBRULE1(this.member) },
    ]);
    this.MANY(() => {
      this.CONSUME(T.Possessive);
      subject = this.withSpan(start, { form: "member", owner: subject, member: this.SUBRULE2(this.member) });
    });
    return subject;
  });

  protected possessor = this.RULE("possessor", (): Expression =>
    this.withSpan(this.nextOffset(), {
      form: "pronoun",
      who: this.OR([{ ALT: () => (this.CONSUME(K.my), "me") }, { ALT: () => (this.CONSUME(K.its), "it") }]),
    }),
  );

  protected pronoun = this.RULE("pronoun", (): Expression =>
    this.withSpan(this.nextOffset(), {
      form: "pronoun",
      who: this.OR([
        { ALT: () => (this.CONSUME(K.me), "me") },
        { ALT: () => (this.CONSUME(T.Speaker), "me") },
        { ALT: () => (this.CONSUME(K.actor), "actor") },
        { ALT: () => (this.CONSUME(K.target), "target") },
        { ALT: () => (this.CONSUME(K.it), "it") },
      ]),
    }),
  );

  private member = this.RULE("member", (): Expression => {
    const builtin = (token: IToken): ExpressionForm => ({ form: "builtin", word: token.image as "dice" });
    return this.withSpan(
      this.nextOffset(),
      this.OR<ExpressionForm>({
        ERR_MSG: "a name",
        DEF: [
          { ALT: () => ({ form: "name", name: this.SUBRULE(this.name) }) },
          { ALT: () => ({ form: "word", name: this.SUBRULE(this.kindWord) }) },
          { ALT: () => builtin(this.CONSUME(K.dice)) },
          { ALT: () => builtin(this.CONSUME(K.outcome)) },
          { ALT: () => builtin(this.CONSUME(K.place)) },
          { ALT: () => builtin(this.CONSUME(K.side)) },
          { ALT: () => (this.CONSUME(K.ally), { form: "crowd", who: "ally" }) },
          { ALT: () => (this.CONSUME(K.enemy), { form: "crowd", who: "enemy" }) },
          { ALT: () => (this.CONSUME(K.anyone), { form: "crowd", who: "anyone" }) },
          { ALT: () => (this.CONSUME(K.creature), { form: "crowd", who: "anyone" }) },
        ],
      }),
    );
  });

  private partsFollow(): boolean {
    return PART_WORDS.has(this.LA(1).image) && (this.nextWordsAre(2, "in") || this.nextIs(2, K.of));
  }

  /** `each die in dice`, `runs of 3 or more in my Hand` */
  private parts = this.RULE("parts", (): Expression => {
    const word = this.OR([T.Word, K.set, K.die, K.dice].map((type) => ({ ALT: () => this.CONSUME(type) })));
    const size = this.OPTION(() => (this.CONSUME(K.of), this.SUBRULE(this.pattern)));
    this.OR1({ ERR_MSG: "`in`", DEF: [{ GATE: () => this.nextWordsAre(1, "in"), ALT: () => this.CONSUME1(T.Word) }] });
    const part = PART_WORDS.get(word.image) ?? "die";
    return this.withSpan(word.startOffset, { form: "parts", part, size, roll: this.SUBRULE(this.expression) });
  });

  protected group = this.RULE("group", (): GroupSyntax => {
    const start = this.nextOffset();
    const of = this.OR({
      ERR_MSG: "a number, a name or dice",
      IGNORE_AMBIGUITIES: true,
      DEF: [
        { GATE: () => this.partsFollow(), ALT: () => this.SUBRULE(this.parts) },
        { ALT: () => this.SUBRULE(this.expression) },
      ],
    });
    const where = this.OPTION(() => (this.CONSUME(K.where), this.SUBRULE(this.disjunction)));
    const evenIfOut =
      this.OPTION1({ GATE: () => this.evenIfOutFollows(), DEF: () => this.SUBRULE(this.evenIfOut) }) ?? false;
    const later = this.OPTION2({
      GATE: () => evenIfOut && !where,
      DEF: () => (this.CONSUME1(K.where), this.SUBRULE1(this.disjunction)),
    });
    return { of, where: where ?? later, evenIfOut, span: this.spanFrom(start) };
  });

  protected evenIfOutFollows(): boolean {
    return this.nextIs(1, T.EvenIfOut) || this.nextIs(2, T.EvenIfOut);
  }

  protected evenIfOut = this.RULE("evenIfOut", (): boolean => {
    this.OR([
      { ALT: () => (this.CONSUME(T.Comma), this.CONSUME(T.EvenIfOut)) },
      { ALT: () => this.CONSUME1(T.EvenIfOut) },
    ]);
    return true;
  });
}
