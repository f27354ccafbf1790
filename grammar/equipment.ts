import { EOF } from "chevrotain";
import { K } from "./keywords.ts";
import { MemberGrammar } from "./members.ts";
import type { CardSyntax, DeclarationForm, Name } from "./tree.ts";
import * as T from "./tokens.ts";

/** The declarations of what is rolled or drawn: dice, decks and hands. */
export class EquipmentGrammar extends MemberGrammar {
  /** `, shared` or `, shared by side` */
  protected sharing = this.RULE("sharing", (): "all" | "side" => {
    this.maybe(2, T.Comma);
    this.CONSUME(K.shared);
    return this.OPTION(() => (this.CONSUME(K.by), this.CONSUME(K.side))) ? "side" : "all";
  });

  private diceFollow(): boolean {
    let distance = 1;
    while (!this.nextIs(distance, EOF, T.Die, T.Comma)) distance++;
    return this.nextIs(distance, T.Die);
  }

  /** `die Average: 2, 3, 3, 4, 4, 5`, `die Boost: none, Edge, Hit and Edge`, `die Score: 4d6kh3` */
  protected dieDeclaration = this.RULE("dieDeclaration", (): DeclarationForm => {
    const word = this.nameOf(this.CONSUME(K.die));
    const name = this.SUBRULE(this.name);
    this.CONSUME(T.Colon);
    const faces: (number | Name[])[] = [];
    const roll = this.OR({
      ERR_MSG: "a face",
      IGNORE_AMBIGUITIES: true,
      DEF: [
        { GATE: () => this.diceFollow(), ALT: () => this.SUBRULE(this.sum) },
        { ALT: () => this.AT_LEAST_ONE_SEP({ SEP: T.Comma, DEF: () => faces.push(this.SUBRULE(this.face)) }) },
      ],
    });
    return { form: "die", word, name, faces, roll };
  });

  private symbols = this.RULE("symbols", (): Name[] => {
    const symbols: Name[] = [];
    this.AT_LEAST_ONE_SEP({ SEP: K.and, DEF: () => symbols.push(this.SUBRULE(this.name)) });
    return symbols;
  });

  private face = this.RULE("face", (): number | Name[] =>
    this.OR<number | Name[]>({
      ERR_MSG: "a number, the name of a symbol or `none`",
      DEF: [
        { ALT: () => this.SUBRULE(this.signedWhole) },
        { ALT: () => (this.CONSUME(K.none), []) },
        { ALT: () => this.SUBRULE(this.symbols) },
      ],
    }),
  );

  /** A game may have a kind called `deck` or `hand`, but none of its features can go on like this. */
  protected pileFollows(): boolean {
    if (this.nextWordsAre(1, "hand")) return this.nextIs(3, K.from, T.Comma, K.shared);
    if (!this.nextWordsAre(1, "deck")) return false;
    if (!this.nextIs(3, T.Colon)) return this.nextIs(3, T.Comma, K.shared);
    if (this.nextIs(4, T.Name)) return !this.nextIs(5, T.Equals, K.for);
    return (
      this.nextWordsAre(4, "standard") ||
      this.nextIs(4, T.Minus, T.Plus) ||
      (this.nextIs(4, T.Whole) && !this.nextIs(5, K.times))
    );
  }

  /** `deck Pack, shared: standard, 2 Joker`, `hand Hand from Pack` */
  protected pileDeclaration = this.RULE("pileDeclaration", (): DeclarationForm => {
    const word = this.CONSUME(T.Word);
    const name = this.SUBRULE(this.name);
    let shared = this.OPTION(() => this.SUBRULE(this.sharing));
    const cards: CardSyntax[] = [];
    const deck = this.OR({
      ERR_MSG: "a colon and cards for a deck, or `from` and a deck for a hand",
      DEF: [
        {
          GATE: () => word.image === "hand",
          ALT: () => {
            this.CONSUME(K.from);
            const from = this.SUBRULE1(this.name);
            shared = this.OPTION1(() => this.SUBRULE1(this.sharing)) ?? shared;
            return from;
          },
        },
        {
          GATE: () => word.image === "deck",
          ALT: () => {
            this.CONSUME(T.Colon);
            this.AT_LEAST_ONE_SEP({ SEP: T.Comma, ERR_MSG: "a card", DEF: () => cards.push(this.SUBRULE(this.card)) });
            return undefined;
          },
        },
      ],
    });
    return { form: "stat", sort: "track", word: this.nameOf(word), name, shared, ...(deck ? { deck } : { cards }) };
  });

  private cardNumber = this.RULE("cardNumber", (): number => (this.maybe(1, T.Plus), this.SUBRULE(this.signedWhole)));

  private card = this.RULE("card", (): CardSyntax => {
    const copies =
      this.OPTION({
        GATE: () => this.nextIs(2, K.of, T.Name, T.Word),
        DEF: () => {
          const { image } = this.CONSUME(T.Whole);
          this.maybe(1, K.of);
          return Number(image);
        },
      }) ?? 1;
    return this.OR<CardSyntax>({
      ERR_MSG: "a number, a name or `standard`",
      DEF: [
        {
          GATE: () => this.nextWordsAre(1, "standard"),
          ALT: () => (this.CONSUME(T.Word), { copies, standard: true, symbols: [] }),
        },
        { ALT: () => ({ copies, symbols: this.SUBRULE(this.symbols) }) },
        {
          ALT: () => ({
            copies,
            from: this.SUBRULE(this.cardNumber),
            to: this.OPTION2(() => (this.CONSUME(K.to), this.SUBRULE1(this.cardNumber))),
            symbols: this.OPTION3(() => (this.CONSUME(K.and), this.SUBRULE1(this.symbols))) ?? [],
          }),
        },
      ],
    });
  });
}
