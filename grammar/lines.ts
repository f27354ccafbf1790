// The parser reads one line at a time, so a syntax error costs one line. src/syntax/parse.ts nests the lines by their
// indents afterwards.
import { EOF } from "chevrotain";
import { EquipmentGrammar } from "./equipment.ts";
import { K } from "./keywords.ts";
import type { DeclarationForm, HappeningSort, Line, LineForm, Name, TrackClauses, CastEntrySyntax } from "./tree.ts";
import * as T from "./tokens.ts";

/**
 * Whether a line may be a list of entries, such as `Dwarf, Reach = 10`. In a creature any list is allowed (`names`),
 * and in a feature only one that starts by setting a value (`data`).
 */
export type EntryListMode = "names" | "data" | "none";

export const entryListModeUnder = (parent: LineForm): EntryListMode =>
  parent.form === "creature" ? "names" : parent.form === "feature" ? "data" : "none";

export class LineGrammar extends EquipmentGrammar {
  constructor({ validate }: { validate: boolean }) {
    super(validate);
    this.performSelfAnalysis();
  }

  line = this.RULE("line", (entryListMode: EntryListMode, nested = true): Line => {
    this.nested = nested;
    const start = this.nextOffset();
    const toLine = (form: LineForm): Line =>
      Object.assign({ span: this.spanFrom(start), colon: false, body: [] }, form);
    const guarded = (form: LineForm): Line => {
      const line = toLine(form);
      const lasting = this.ACTION(() => this.nextWordsAre(1, "while") || undefined);
      return {
        ...line,
        lasting,
        guard: this.OPTION({ GATE: () => this.guardFollows(), DEF: () => this.SUBRULE(this.guard) }),
      };
    };
    const withBlock = (heading: Line): Line => {
      this.OPTION1(() => {
        this.CONSUME(T.Colon);
        heading.colon = true;
        this.OPTION2(() => heading.body.push(this.SUBRULE(this.line, { ARGS: [entryListModeUnder(heading)] })));
      });
      return heading;
    };
    return this.OR({
      ERR_MSG: "a line",
      // Only the gates tell a soft keyword from the kind that starts a declaration.
      IGNORE_AMBIGUITIES: true,
      DEF: [
        { GATE: () => this.softLineFollows(), ALT: () => toLine(this.SUBRULE(this.softLine)) },
        { ALT: () => toLine(this.SUBRULE(this.headerLine)) },
        { ALT: () => toLine(this.SUBRULE(this.memberLine)) },
        {
          GATE: () => !this.nextIs(1, T.Word) || this.softStepFollows(),
          ALT: () =>
            guarded(
              this.OR1([{ ALT: () => this.SUBRULE(this.simpleStep) }, { ALT: () => this.SUBRULE(this.softStep) }]),
            ),
        },
        {
          GATE: () => entryListMode === "names" || (entryListMode === "data" && this.nextIs(2, T.Equals, K.for)),
          ALT: () => toLine({ form: "entries", entries: this.SUBRULE(this.entries) }),
        },
        { ALT: () => withBlock(toLine(this.SUBRULE(this.heading))) },
      ],
    });
  });

  private softLineFollows(): boolean {
    return this.nested
      ? this.nextWordsAre(1, "needs", "permission") ||
          ((this.nextWordsAre(1, "party") || this.nextWordsAre(1, "lasts")) && !this.nextIs(2, EOF))
      : this.nextWordsAre(1, "additions") && this.nextIs(2, EOF);
  }

  /** `needs permission`, `lasts for 2 Turn`, `party: Brun, Mira` and `additions`. */
  private softLine = this.RULE("softLine", (): LineForm => {
    const { image } = this.CONSUME(T.Word);
    const form = this.OPTION(() =>
      this.OR<LineForm>([
        { GATE: () => image === "needs", ALT: () => (this.CONSUME1(T.Word), { form: "permission" }) },
        {
          GATE: () => image === "lasts",
          IGNORE_AMBIGUITIES: true,
          ALT: () => ({ form: "lasts", duration: this.SUBRULE(this.duration) }),
        },
        {
          GATE: () => image === "party",
          ALT: () => (this.maybe(1, T.Colon), { form: "party", members: this.SUBRULE(this.side) }),
        },
      ]),
    );
    return form ?? { form: "additions" };
  });

  private heading = this.RULE("heading", (): LineForm =>
    this.OR<LineForm>([
      {
        GATE: () => this.nested && this.nextWordsAre(1, "while"),
        IGNORE_AMBIGUITIES: true,
        ALT: () => (this.CONSUME(T.Word), { form: "while", condition: this.SUBRULE(this.disjunction) }),
      },
      { ALT: () => this.SUBRULE(this.blockStep) },
      { ALT: () => this.SUBRULE(this.hookLine) },
      { ALT: () => this.SUBRULE(this.declaration) },
      { ALT: () => (this.CONSUME(K.replace), { ...this.SUBRULE1(this.declaration), mode: "replace" }) },
      { ALT: () => (this.CONSUME(K.change), { ...this.SUBRULE2(this.declaration), mode: "change" }) },
    ]),
  );

  private headerLine = this.RULE("headerLine", (): LineForm =>
    this.OR<LineForm>([
      { ALT: () => (this.CONSUME(K.ruleset), { form: "ruleset", title: this.SUBRULE(this.label).text }) },
      {
        ALT: () => {
          this.CONSUME(K.extends);
          const base = this.OR1({
            ERR_MSG: "the name of a ruleset",
            DEF: [{ ALT: () => this.CONSUME(T.Path) }, { ALT: () => this.CONSUME(T.Text) }],
          });
          return { form: "extends", base: this.nameOf(base) };
        },
      },
      { ALT: () => (this.CONSUME(K.remove), { form: "remove", ...this.SUBRULE(this.declared) }) },
      {
        ALT: () => {
          this.CONSUME(K.rename);
          const declared = this.SUBRULE1(this.declared);
          this.CONSUME(K.to);
          return { form: "rename", ...declared, to: this.SUBRULE1(this.label) };
        },
      },
    ]),
  );

  /** `trait Cleave`, after `remove` or `rename`. */
  private declared = this.RULE("declared", (): { word?: Name; name: Name } => {
    const words = [
      T.Word,
      K.option,
      K.stat,
      K.track,
      K.threshold,
      K.tag,
      K.test,
      K.action,
      K.table,
      K.event,
      K.rule,
      K.tactic,
      K.creature,
      K.encounter,
      K.example,
      K.die,
    ];
    const word = this.OPTION(() => this.nameOf(this.OR(words.map((type) => ({ ALT: () => this.CONSUME(type) })))));
    return { word, name: this.SUBRULE(this.label) };
  });

  private declaration = this.RULE("declaration", (): DeclarationForm =>
    this.OR<DeclarationForm>({
      ERR_MSG: "what sort of thing it is, such as `rule` or `action`",
      DEF: [
        { GATE: () => this.pileFollows(), IGNORE_AMBIGUITIES: true, ALT: () => this.SUBRULE(this.pileDeclaration) },
        { ALT: () => this.SUBRULE(this.statDeclaration) },
        { ALT: () => this.SUBRULE(this.kindDeclaration) },
        { ALT: () => this.SUBRULE(this.featureDeclaration) },
        { ALT: () => this.SUBRULE(this.happeningDeclaration) },
        {
          ALT: () => ({ form: "creature", word: this.nameOf(this.CONSUME(K.creature)), name: this.SUBRULE(this.name) }),
        },
        { ALT: () => this.SUBRULE(this.encounterDeclaration) },
        { ALT: () => this.SUBRULE(this.dieDeclaration) },
        {
          ALT: () => ({ form: "example", word: this.nameOf(this.CONSUME(K.example)), name: this.SUBRULE(this.quoted) }),
        },
      ],
    }),
  );

  private statDeclaration = this.RULE("statDeclaration", (): DeclarationForm => {
    const word = this.OR([K.stat, K.track, K.option].map((type) => ({ ALT: () => this.CONSUME(type) })));
    const name = this.SUBRULE(this.name);
    const per = this.OPTION(() => (this.CONSUME(K.per), this.SUBRULE(this.kindWord)));
    const shared = this.OPTION1(() => this.SUBRULE(this.sharing));
    const clauses: TrackClauses = {};
    this.OPTION4({
      GATE: () => !this.nextIs(2, EOF),
      DEF: () => {
        this.CONSUME(T.Colon);
        this.AT_LEAST_ONE_SEP({
          SEP: T.Comma,
          ERR_MSG: "a number, a name or dice",
          DEF: () => Object.assign(clauses, this.SUBRULE(this.trackClause)),
        });
      },
    });
    return { form: "stat", sort: word.image as "stat", word: this.nameOf(word), name, per, shared, ...clauses };
  });

  private trackClause = this.RULE("trackClause", (): TrackClauses =>
    this.OR<TrackClauses>({
      ERR_MSG: "`starts at`, `from`, `at least`, `at most` or `refills each`",
      DEF: [
        { ALT: () => (this.CONSUME(K.starts), this.CONSUME(K.at), { starts: this.SUBRULE(this.content) }) },
        {
          ALT: () => {
            this.CONSUME(K.from);
            const from = this.SUBRULE(this.sum);
            this.CONSUME(K.to);
            return { from, to: this.SUBRULE1(this.sum) };
          },
        },
        {
          ALT: () => {
            const bound = this.SUBRULE(this.bound);
            const amount = this.SUBRULE2(this.sum);
            return bound === "at least" ? { from: amount } : { to: amount };
          },
        },
        { ALT: () => (this.CONSUME(K.refills), this.CONSUME(K.each), { refills: this.SUBRULE(this.name) }) },
        { ALT: () => ({ starts: this.SUBRULE1(this.content) }) },
      ],
    }),
  );

  private kindDeclaration = this.RULE("kindDeclaration", (): DeclarationForm => {
    const word = this.nameOf(this.CONSUME(K.kind));
    const name = this.SUBRULE(this.kindWord);
    let single = false;
    let several: true | undefined;
    let ratedBy: Name | undefined;
    this.MANY(() => {
      this.CONSUME(T.Comma);
      this.OR({
        ERR_MSG: "`one at a time`, `several at a time` or `rated by`",
        DEF: [
          {
            ALT: () => {
              for (const word of [K.one, K.at, K.a, K.time]) this.CONSUME(word);
              single = true;
            },
          },
          {
            GATE: () => this.nextWordsAre(1, "several"),
            ALT: () => {
              for (const word of [T.Word, K.at, K.a, K.time]) this.CONSUME1(word);
              several = true;
            },
          },
          {
            ALT: () => {
              this.CONSUME(K.rated);
              this.CONSUME(K.by);
              ratedBy = this.SUBRULE(this.name);
            },
          },
        ],
      });
    });
    return { form: "kind", word, name, single, several, ratedBy };
  });

  /** `trait Lucky`, `rule Loading`, `tactic Default`, `threshold Down if Wounds > 3` */
  private featureDeclaration = this.RULE("featureDeclaration", (): DeclarationForm => {
    const word = this.OR([T.Word, K.rule, K.tactic, K.threshold].map((type) => ({ ALT: () => this.CONSUME(type) })));
    const name = this.SUBRULE(this.name);
    return {
      form: "feature",
      word: this.nameOf(word),
      name,
      condition: this.OPTION(() => this.SUBRULE(this.condition)),
    };
  });

  private happeningDeclaration = this.RULE("happeningDeclaration", (): DeclarationForm => {
    const word = this.OR([K.test, K.action, K.table, K.event].map((type) => ({ ALT: () => this.CONSUME(type) })));
    const name = this.SUBRULE(this.name);
    const parent = this.OPTION(() => (this.CONSUME(K.is), this.CONSUME(K.a), this.SUBRULE1(this.name)));
    const frequency = this.OPTION1(() => (this.CONSUME(T.Comma), this.SUBRULE(this.frequency)));
    return { form: "happening", sort: word.image as HappeningSort, word: this.nameOf(word), name, parent, frequency };
  });

  /** `encounter Ambush: Brun, Mira vs 3 Bandit` */
  private encounterDeclaration = this.RULE("encounterDeclaration", (): DeclarationForm => {
    const word = this.nameOf(this.CONSUME(K.encounter));
    const name = this.SUBRULE(this.label);
    this.CONSUME(T.Colon);
    const sides = [this.SUBRULE(this.side)];
    this.AT_LEAST_ONE(() => (this.CONSUME(K.vs), sides.push(this.SUBRULE1(this.side))));
    return { form: "encounter", word, name, sides };
  });

  /** `3 Bandit, Tough`: a count and one build, as a command names the members of a side. */
  castEntry = this.RULE("castEntry", (): CastEntrySyntax => ({
    count: this.OPTION(() => Number(this.CONSUME(T.Whole).image)) ?? 1,
    entries: this.SUBRULE(this.entries),
  }));
}
