import { K } from "./keywords.ts";
import { StepGrammar } from "./steps.ts";
import type { ExpectedOdds, HookVerb, LineForm, Timing, ValueSyntax, WatchSyntax } from "./tree.ts";
import * as T from "./tokens.ts";

type Watched = Pick<LineForm & { form: "hook" }, "names" | "verb" | "watches">;

/** Lines that stand inside a declaration and are not steps, such as values, hooks and expectations. */
export class MemberGrammar extends StepGrammar {
  protected memberLine = this.RULE("memberLine", (): LineForm =>
    this.OR<LineForm>([
      { ALT: () => (this.CONSUME(K.text), { form: "text", text: this.SUBRULE(this.quoted).text }) },
      { ALT: () => this.SUBRULE(this.valueLine) },
      { ALT: () => this.SUBRULE(this.outcomeLine) },
      { ALT: () => (this.CONSUME(K.target), { form: "target", group: this.SUBRULE(this.group) }) },
      {
        ALT: () => {
          this.CONSUME(K.cost);
          return { form: "cost", amount: this.SUBRULE(this.sum), track: this.SUBRULE(this.reference) };
        },
      },
      { ALT: () => this.SUBRULE(this.requireLine) },
      { ALT: () => ({ form: "frequency", frequency: this.SUBRULE(this.frequency) }) },
      { ALT: () => this.SUBRULE(this.tryLine) },
      { ALT: () => this.SUBRULE(this.answerLine) },
      { ALT: () => this.SUBRULE(this.givenLine) },
      { ALT: () => this.SUBRULE(this.diceLine) },
      { ALT: () => this.SUBRULE(this.expectLine) },
    ]),
  );

  private valueLine = this.RULE("valueLine", (): LineForm => {
    this.CONSUME(K.value);
    const name = this.SUBRULE(this.name);
    const content = this.OPTION(() => {
      this.CONSUME(T.Colon);
      return this.OR<ValueSyntax>({
        ERR_MSG: "a number, a name or dice",
        DEF: [{ ALT: () => this.SUBRULE(this.source) }, { ALT: () => this.SUBRULE(this.content) }],
      });
    });
    return { form: "value", name, content };
  });

  private outcomeLine = this.RULE("outcomeLine", (): LineForm => {
    this.CONSUME(K.outcome);
    const name = this.SUBRULE(this.name);
    const parent = this.OPTION(() => (this.CONSUME(K.is), this.CONSUME(K.a), this.SUBRULE1(this.name)));
    this.CONSUME(T.Colon);
    return this.OR<LineForm>({
      ERR_MSG: "a condition or `otherwise`",
      DEF: [
        { ALT: () => (this.CONSUME(K.otherwise), { form: "outcome", name, parent }) },
        { ALT: () => ({ form: "outcome", name, parent, condition: this.SUBRULE(this.disjunction) }) },
      ],
    });
  });

  private requireLine = this.RULE("requireLine", (): LineForm => {
    this.CONSUME(K.require);
    const alone = this.maybe(1, K.alone);
    const condition = this.SUBRULE(this.disjunction);
    const message = this.OPTION(() => (this.maybe(2, T.Comma), this.SUBRULE(this.quoted)));
    return { form: "require", condition, alone, message };
  });

  protected hookLine = this.RULE("hookLine", (): LineForm => {
    const timing = this.OR<Timing>([
      { ALT: () => (this.CONSUME(K.before), "before") },
      { ALT: () => (this.CONSUME(K.instead), this.CONSUME(K.of), "instead") },
      { ALT: () => (this.CONSUME(K.after), this.maybe(1, K.rolling) ? "rolling" : "after") },
    ]);
    const watched = this.OR1<Watched>([
      {
        GATE: () => (timing === "after" || timing === "before") && (!this.nextIs(1, T.Word) || this.teamFollows(1)),
        ALT: () => this.SUBRULE(this.watchedChange),
      },
      { ALT: () => this.SUBRULE(this.watchedNames) },
    ]);
    const evenIfOut =
      this.OPTION2({ GATE: () => this.evenIfOutFollows(), DEF: () => this.SUBRULE(this.evenIfOut) }) ?? false;
    const condition = this.OPTION3({ GATE: () => this.guardFollows(), DEF: () => this.SUBRULE(this.guard) });
    const frequency = this.OPTION4(() => (this.maybe(5, T.Comma), this.SUBRULE(this.frequency)));
    return { form: "hook", timing, ...watched, condition, evenIfOut, frequency };
  });

  /** `Attack or Cast by me on enemy` */
  private watchedNames = this.RULE("watchedNames", (): Watched => {
    const names = [this.SUBRULE(this.name)];
    const watches: WatchSyntax[] = [];
    this.MANY(() => (this.CONSUME(K.or), names.push(this.SUBRULE1(this.name))));
    this.MANY1(() => {
      const start = this.nextOffset();
      const role = this.OR<WatchSyntax["role"]>([
        { ALT: () => (this.CONSUME(K.by), "by") },
        { ALT: () => (this.CONSUME(K.on), "on") },
      ]);
      watches.push({ role, who: this.SUBRULE(this.watched), span: this.spanFrom(start) });
    });
    return { names, watches };
  });

  /** `I become Stunned`, `ally loses Hit Points`, `hero defeats foe` */
  private watchedChange = this.RULE("watchedChange", (): Watched => {
    let start = this.nextOffset();
    const by: WatchSyntax = { role: "by", who: this.SUBRULE(this.watched), span: this.spanFrom(start) };
    const follows = (verb: Exclude<HookVerb, "become">): boolean =>
      this.nextWordsAre(1, verb) || this.nextWordsAre(1, `${verb}s`);
    const named = (verb: HookVerb, { names, watches }: Watched): Watched =>
      this.ACTION(() => ({ verb, names, watches: [by, ...watches] }));
    return this.OR<Watched>({
      // The gates tell the verbs apart. A longer look ahead would blame the verb for what is missing after it.
      MAX_LOOKAHEAD: 1,
      IGNORE_AMBIGUITIES: true,
      ERR_MSG: "`becomes`, `gains`, `loses`, `wounds` or `defeats`",
      DEF: [
        { ALT: () => (this.CONSUME(K.becomes), named("become", this.SUBRULE(this.watchedNames))) },
        {
          GATE: () => follows("wound") || follows("defeat"),
          ALT: () => {
            const verb = this.CONSUME(T.Word).image.startsWith("wound") ? "wound" : "defeat";
            start = this.nextOffset();
            const on: WatchSyntax = { role: "on", who: this.SUBRULE1(this.watched), span: this.spanFrom(start) };
            return { verb, names: [], watches: [by, on] };
          },
        },
        {
          GATE: () => follows("gain") || follows("lose"),
          ALT: () =>
            named(this.CONSUME1(T.Word).image.startsWith("gain") ? "gain" : "lose", this.SUBRULE1(this.watchedNames)),
        },
      ],
    });
  });

  private watched = this.RULE("watched", (): WatchSyntax["who"] => {
    const who: WatchSyntax["who"] = [];
    const expected = "`me`, `ally`, `enemy`, `hero`, `foe` or `anyone`";
    this.AT_LEAST_ONE_SEP({
      SEP: K.or,
      ERR_MSG: expected,
      DEF: () => {
        this.maybe(1, K.a);
        who.push(
          this.OR({
            ERR_MSG: expected,
            DEF: [
              { ALT: () => (this.CONSUME(K.me), "me") },
              { ALT: () => (this.CONSUME(T.Speaker), "me") },
              { ALT: () => (this.CONSUME(K.ally), "ally") },
              { ALT: () => (this.CONSUME(K.enemy), "enemy") },
              { ALT: () => (this.CONSUME(K.anyone), "anyone") },
              { GATE: () => this.teamFollows(1), ALT: () => this.SUBRULE(this.team) },
            ],
          }),
        );
      },
    });
    return who;
  });

  private tryLine = this.RULE("tryLine", (): LineForm => {
    this.CONSUME(K.try);
    const call = this.SUBRULE(this.call);
    const first = this.maybe(2, K.first) || undefined;
    const condition = this.OPTION(() => this.SUBRULE(this.condition));
    return {
      form: "try",
      call,
      first,
      condition,
      preferences: this.OPTION1(() => this.SUBRULE(this.preferences)) ?? [],
    };
  });

  private answerLine = this.RULE("answerLine", (): LineForm => {
    this.CONSUME(K.answer);
    const question = this.SUBRULE(this.label);
    return this.OR<LineForm>([
      {
        ALT: () => (
          this.CONSUME(T.Colon),
          { form: "answer", question, value: this.SUBRULE(this.expression), preferences: [] }
        ),
      },
      { ALT: () => ({ form: "answer", question, preferences: this.SUBRULE(this.preferences) }) },
    ]);
  });

  private givenLine = this.RULE("givenLine", (): LineForm => {
    const side = this.OR([{ ALT: () => (this.CONSUME(K.given), 1) }, { ALT: () => (this.CONSUME(K.against), 2) }]);
    const name = this.SUBRULE(this.name);
    // In `given Recruit, Tough`, the name is the first entry too.
    const entries = this.OPTION(() => {
      const isList = this.OR1([
        { ALT: () => (this.CONSUME(T.Colon), false) },
        { ALT: () => (this.CONSUME(T.Comma), true) },
      ]);
      const rest = this.SUBRULE(this.entries);
      return this.ACTION(() => (isList ? [{ name, span: name.span }, ...rest] : rest));
    });
    return { form: "given", side, name, entries: entries ?? [] };
  });

  private diceLine = this.RULE("diceLine", (): LineForm => {
    this.CONSUME(K.dice);
    const faces = [this.SUBRULE(this.scripted)];
    this.MANY(() => (this.maybe(1, T.Comma), faces.push(this.SUBRULE1(this.scripted))));
    return { form: "dice", faces };
  });

  /** A die's face, or a card. */
  private scripted = this.RULE("scripted", (): number | string =>
    this.OR<number | string>({
      ERR_MSG: "a number, or a card in quotes",
      DEF: [{ ALT: () => this.SUBRULE(this.signedWhole) }, { ALT: () => this.SUBRULE(this.quoted).text }],
    }),
  );

  private expectLine = this.RULE("expectLine", (): LineForm => {
    this.CONSUME(K.expect);
    const value = this.SUBRULE(this.expression);
    const special = this.OPTION(() =>
      this.OR<LineForm>([
        {
          ALT: () => (
            this.CONSUME(K.cannot),
            { form: "expect refusal", call: { ...this.SUBRULE(this.call), by: value } }
          ),
        },
        { ALT: () => ({ form: "expect", value, odds: this.SUBRULE(this.expectedOdds) }) },
      ]),
    );
    return special ?? { form: "expect", value };
  });

  /** `with chance 5/9`, `with chance 55.6%`, `with mean 4.2` */
  private expectedOdds = this.RULE("expectedOdds", (): ExpectedOdds => {
    this.CONSUME(K.with);
    const measure = this.OR<ExpectedOdds["measure"]>([
      { ALT: () => (this.CONSUME(K.chance), "chance") },
      { ALT: () => (this.CONSUME(K.mean), "mean") },
    ]);
    let written = this.maybe(1, T.Minus) ? "-" : "";
    written += this.OR1([{ ALT: () => this.CONSUME(T.Whole) }, { ALT: () => this.CONSUME(T.Decimal) }]).image;
    this.OPTION(() =>
      this.OR2([
        { ALT: () => (this.CONSUME(T.Slash), (written += `/${this.CONSUME1(T.Whole).image}`)) },
        { ALT: () => (this.CONSUME(T.Percent), (written += "%")) },
      ]),
    );
    return { measure, written };
  });
}
