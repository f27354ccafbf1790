import { EOF } from "chevrotain";
import { ExpressionGrammar } from "./expressions.ts";
import { K, TEAM_WORDS } from "./keywords.ts";
import type {
  ArrivalSyntax,
  CallSyntax,
  CastEntrySyntax,
  Team,
  DurationSyntax,
  EntrySyntax,
  Expression,
  FrequencySyntax,
  OptionSource,
  PreferenceSyntax,
  ValueSyntax,
} from "./tree.ts";
import * as T from "./tokens.ts";

/** The phrases that several forms of line share. */
export class PhraseGrammar extends ExpressionGrammar {
  protected condition = this.RULE("condition", (): Expression => (this.CONSUME(K.if), this.SUBRULE(this.disjunction)));

  /** `if`, or `while` where that reads better. */
  protected guard = this.RULE("guard", (): Expression =>
    this.OR([
      { ALT: () => this.SUBRULE(this.condition) },
      { ALT: () => (this.CONSUME(T.Word), this.SUBRULE(this.disjunction)) },
    ]),
  );

  protected guardFollows(): boolean {
    return this.nextIs(1, K.if) || this.nextWordsAre(1, "while");
  }

  protected teamFollows(distance: number): boolean {
    return this.nextIs(distance, T.Word) && TEAM_WORDS.has(this.LA(distance).image);
  }

  protected team = this.RULE("team", (): Team => TEAM_WORDS.get(this.CONSUME(T.Word).image) ?? "hero");

  protected side = this.RULE("side", (): CastEntrySyntax[] => {
    const castEntries: CastEntrySyntax[] = [];
    this.AT_LEAST_ONE_SEP({
      SEP: T.Comma,
      ERR_MSG: "a creature",
      DEF: () => {
        const count = this.OPTION(() => Number(this.CONSUME(T.Whole).image)) ?? 1;
        castEntries.push({ count, entries: this.SUBRULE(this.castCreature) });
      },
    });
    return castEntries;
  });

  protected castCreature = this.RULE("castCreature", (): EntrySyntax[] =>
    this.OR<EntrySyntax[]>([
      {
        ALT: () => {
          const name = this.SUBRULE(this.name);
          return [{ name, span: name.span }];
        },
      },
      {
        ALT: () => {
          this.CONSUME(T.Open);
          const entries = this.SUBRULE(this.entries);
          this.CONSUME(T.Close);
          return entries;
        },
      },
    ]),
  );

  /** In `(Size) Wolf` the bracket is a count, and in `(Wolf, Tough)` it is the creature. */
  private countFollows(): boolean {
    let distance = 1;
    for (let depth = 0; this.nextIs(1, T.Open) && !this.nextIs(distance, EOF); distance++) {
      depth += Number(this.nextIs(distance, T.Open)) - Number(this.nextIs(distance, T.Close));
      if (depth === 0) return this.nextIs(distance + 1, T.Name, T.Open, T.Die, T.Plus, T.Minus, T.Times, T.Slash);
    }
    return this.nextIs(1, T.Whole, T.Die, T.Reading);
  }

  protected arrivals = this.RULE("arrivals", (): ArrivalSyntax[] => {
    const arrivals: ArrivalSyntax[] = [];
    this.AT_LEAST_ONE_SEP({
      SEP: T.Comma,
      ERR_MSG: "a creature",
      DEF: () => {
        const count = this.OPTION({ GATE: () => this.countFollows(), DEF: () => this.SUBRULE(this.sum) });
        arrivals.push({ count, entries: this.SUBRULE(this.castCreature) });
      },
    });
    return arrivals;
  });

  protected until = this.RULE("until", (): Expression => (this.CONSUME(K.until), this.SUBRULE(this.disjunction)));

  protected by = this.RULE("by", (): Expression => (this.CONSUME(K.by), this.SUBRULE(this.reference)));

  entries = this.RULE("entries", (): EntrySyntax[] => {
    const entries: EntrySyntax[] = [];
    this.AT_LEAST_ONE_SEP({ SEP: T.Comma, ERR_MSG: "a name", DEF: () => entries.push(this.SUBRULE(this.entry)) });
    return entries;
  });

  private entry = this.RULE("entry", (): EntrySyntax => {
    const start = this.nextOffset();
    const name = this.SUBRULE(this.name);
    const index = this.OPTION(() => (this.CONSUME(K.for), this.SUBRULE1(this.name)));
    const value = this.OPTION1(() => (this.CONSUME(T.Equals), this.SUBRULE(this.expression)));
    return { name, index, value, span: this.spanFrom(start) };
  });

  /** `Attack by me on actor with Disadvantage` */
  protected call = this.RULE("call", (): CallSyntax => {
    const call: CallSyntax = { happening: this.SUBRULE(this.name), entries: [] };
    this.MANY(() =>
      this.OR([
        { GATE: () => !call.by, ALT: () => (call.by = this.SUBRULE(this.by)) },
        {
          GATE: () => !call.on,
          ALT: () => {
            this.CONSUME(K.on);
            call.on = this.SUBRULE(this.reference);
          },
        },
        {
          GATE: () => call.entries.length === 0,
          ALT: () => {
            this.CONSUME(K.with);
            call.entries = this.SUBRULE(this.entries);
          },
        },
      ]),
    );
    return call;
  });

  protected frequency = this.RULE("frequency", (): FrequencySyntax => {
    const start = this.nextOffset();
    const times = this.OR({
      ERR_MSG: "how often, such as `once per Day`",
      DEF: [
        { ALT: () => (this.CONSUME(K.once), 1) },
        { ALT: () => (this.CONSUME(K.twice), 2) },
        {
          ALT: () => {
            const count = Number(this.CONSUME(T.Whole).image);
            this.CONSUME(K.times);
            return count;
          },
        },
      ],
    });
    let anyones: true | undefined;
    const per = this.OPTION(() => {
      this.OR1([
        { ALT: () => this.CONSUME(K.per) },
        { ALT: () => this.CONSUME(K.a) },
        { ALT: () => this.CONSUME(K.each) },
      ]);
      anyones = this.OPTION1(() => (this.CONSUME(K.anyone), this.CONSUME(T.Possessive), true as const));
      return this.SUBRULE(this.name);
    });
    return { times, per, anyones, span: this.spanFrom(start) };
  });

  protected duration = this.RULE("duration", (): DurationSyntax =>
    this.OR<DurationSyntax>([
      { ALT: () => (this.CONSUME(K.for), { count: this.SUBRULE(this.sum), event: this.SUBRULE(this.name) }) },
      {
        ALT: () => {
          this.CONSUME(K.until);
          const whose = this.OPTION({
            GATE: () => this.nextIs(1, K.my, K.its) || this.nextIs(2, T.Possessive),
            DEF: () => this.SUBRULE(this.whose),
          });
          const next = this.maybe(1, K.next);
          const event = this.SUBRULE1(this.name);
          const edge = this.OR1<"starts" | "ends">([
            { ALT: () => (this.CONSUME(K.starts), "starts") },
            { ALT: () => (this.CONSUME(K.ends), "ends") },
          ]);
          return { whose, next, event, edge };
        },
      },
    ]),
  );

  private whose = this.RULE("whose", (): Expression =>
    this.OR([
      { ALT: () => this.SUBRULE(this.possessor) },
      {
        ALT: () => {
          const start = this.nextOffset();
          const owner = this.OR1<Expression>([
            { ALT: () => this.SUBRULE(this.pronoun) },
            { ALT: () => ({ form: "name", name: this.SUBRULE(this.name), span: this.spanFrom(start) }) },
          ]);
          this.CONSUME(T.Possessive);
          return owner;
        },
      },
    ]),
  );

  protected preference = this.RULE("preference", (): PreferenceSyntax =>
    this.OR<PreferenceSyntax>({
      ERR_MSG: "`highest`, `lowest`, `random` or a condition and `first`",
      DEF: [
        { ALT: () => (this.CONSUME(K.highest), { direction: "highest", key: this.SUBRULE(this.sum) }) },
        { ALT: () => (this.CONSUME(K.lowest), { direction: "lowest", key: this.SUBRULE1(this.sum) }) },
        { ALT: () => (this.CONSUME(K.random), { direction: "random" }) },
        {
          ALT: () => {
            const key = this.SUBRULE(this.disjunction);
            this.maybe(1, K.first);
            return { direction: "first", key };
          },
        },
      ],
    }),
  );

  /** `preferring lowest Hit Points, then random`, where the comma or `then` alone will do. */
  protected preferences = this.RULE("preferences", (): PreferenceSyntax[] => {
    this.CONSUME(K.preferring);
    const preferences = [this.SUBRULE(this.preference)];
    this.MANY(() => {
      this.OR([
        { ALT: () => void (this.CONSUME(T.Comma), this.maybe(1, K.then)) },
        { ALT: () => void this.CONSUME(K.then) },
      ]);
      preferences.push(this.SUBRULE1(this.preference));
    });
    return preferences;
  });

  /** `from 1 to 4`, `from my spells` */
  protected source = this.RULE("source", (): OptionSource => {
    this.CONSUME(K.from);
    const group = this.SUBRULE(this.group);
    const to = this.OPTION(() => (this.CONSUME(K.to), this.SUBRULE(this.sum)));
    return to ? { from: group.of, to } : { group };
  });

  protected content = this.RULE("content", (): ValueSyntax =>
    this.OR<ValueSyntax>({
      ERR_MSG: "a number, a name or dice",
      DEF: [
        {
          GATE: () => !this.cardsFollow(2),
          IGNORE_AMBIGUITIES: true,
          ALT: () => {
            this.CONSUME(K.a);
            const sort = this.OR1([
              { ALT: () => this.SUBRULE(this.kindWord) },
              { ALT: () => this.nameOf(this.CONSUME(K.creature)) },
            ]);
            return { sort, where: this.OPTION(() => (this.CONSUME(K.where), this.SUBRULE(this.disjunction))) };
          },
        },
        { ALT: () => ({ formula: this.SUBRULE(this.expression) }) },
      ],
    }),
  );

  protected signedWhole = this.RULE("signedWhole", (): number => {
    const sign = this.maybe(1, T.Minus) ? -1 : 1;
    return sign * Number(this.CONSUME(T.Whole).image);
  });
}
