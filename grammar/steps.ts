import { K } from "./keywords.ts";
import { PhraseGrammar } from "./phrases.ts";
import type { Expression, LineForm, Name, Operation } from "./tree.ts";
import * as T from "./tokens.ts";

/** Lines that do something. A simple step may end in `if`; a block step ends in a colon. */
export class StepGrammar extends PhraseGrammar {
  protected simpleStep = this.RULE("simpleStep", (): LineForm =>
    this.OR<LineForm>([
      {
        ALT: () => {
          const change = this.SUBRULE(this.changeStep);
          return {
            ...change,
            each: this.OPTION(() => (this.CONSUME(K.for), this.CONSUME(K.each), this.SUBRULE(this.kindWord))),
          };
        },
      },
      { ALT: () => (this.CONSUME(K.tag), { form: "tag", names: this.SUBRULE(this.names) }) },
      { ALT: () => (this.CONSUME(K.untag), { form: "untag", names: this.SUBRULE1(this.names) }) },
      { ALT: () => this.SUBRULE(this.giveStep) },
      { ALT: () => this.SUBRULE(this.takeStep) },
      { ALT: () => this.SUBRULE(this.actStep) },
      { ALT: () => this.SUBRULE(this.doStep) },
      { ALT: () => this.SUBRULE(this.letStep) },
      { ALT: () => this.SUBRULE(this.sayStep) },
      {
        ALT: () => (
          this.CONSUME(K.roll),
          this.CONSUME(K.on),
          { form: "do", call: this.SUBRULE(this.call), pays: false, queued: false }
        ),
      },
      { ALT: () => (this.CONSUME1(K.roll), this.SUBRULE(this.rolled)) },
      { ALT: () => this.SUBRULE(this.rerollStep) },
      { ALT: () => this.SUBRULE(this.orderStep) },
      { ALT: () => this.SUBRULE(this.summonStep) },
      { ALT: () => (this.CONSUME(K.prevent), { form: "prevent" }) },
      { ALT: () => (this.CONSUME(K.stop), { form: "stop" }) },
    ]),
  );

  protected blockStep = this.RULE("blockStep", (): LineForm =>
    this.OR<LineForm>([
      { ALT: () => ({ form: "if", condition: this.SUBRULE(this.condition) }) },
      {
        ALT: () => {
          this.CONSUME(K.otherwise);
          return { form: "otherwise", condition: this.OPTION(() => this.SUBRULE1(this.condition)) };
        },
      },
      { ALT: () => this.SUBRULE(this.onStep) },
      { ALT: () => this.SUBRULE(this.mayStep) },
      { ALT: () => this.SUBRULE(this.chooseStep) },
      { ALT: () => (this.CONSUME(K.option), { form: "option", label: this.SUBRULE(this.quoted) }) },
      { ALT: () => this.SUBRULE(this.forEachStep) },
      { ALT: () => this.SUBRULE(this.repeatStep) },
    ]),
  );

  /** `summon 1d4 Wolf as foes` */
  private summonStep = this.RULE("summonStep", (): LineForm => {
    this.CONSUME(K.summon);
    const arrivals = this.SUBRULE(this.arrivals);
    const team = this.OPTION({
      GATE: () => this.nextWordsAre(1, "as") && this.teamFollows(this.nextIs(2, K.a) ? 3 : 2),
      DEF: () => (this.CONSUME(T.Word), this.maybe(1, K.a), this.SUBRULE(this.team)),
    });
    return { form: "summon", arrivals, team };
  });

  /** `fight Ogre, 2 Wolf`, or `fight` alone against the foes who are there. */
  private fought = this.RULE("fought", (): LineForm => {
    const arrivals = this.OPTION({ GATE: () => !this.guardFollows(), DEF: () => this.SUBRULE(this.arrivals) });
    return { form: "fight", arrivals: arrivals ?? [] };
  });

  protected softStepFollows(): boolean {
    return this.nested && (["fight", "draw", "discard", "shuffle"] as const).some((word) => this.nextWordsAre(1, word));
  }

  /** A step that starts with a soft keyword. */
  protected softStep = this.RULE("softStep", (): LineForm => {
    const { image } = this.CONSUME(T.Word);
    return this.OR<LineForm>({
      ERR_MSG: "a name or a number",
      IGNORE_AMBIGUITIES: true,
      DEF: [
        { GATE: () => image === "draw", ALT: () => this.SUBRULE(this.rolled) },
        { GATE: () => image === "shuffle", ALT: () => ({ form: "shuffle", deck: this.SUBRULE(this.reference) }) },
        {
          GATE: () => image === "discard",
          ALT: () => ({
            form: "discard",
            cards: this.SUBRULE(this.expression),
            from: this.OPTION(() => (this.CONSUME(K.from), this.SUBRULE1(this.reference))),
          }),
        },
        { GATE: () => image === "fight", ALT: () => this.SUBRULE(this.fought) },
      ],
    });
  });

  private changeStep = this.RULE("changeStep", (): LineForm & { form: "change" } => {
    const change = (operation: Operation, subject: Expression, amount: Expression): LineForm & { form: "change" } => ({
      form: "change",
      operation,
      subject,
      amount,
    });
    return this.OR([
      {
        ALT: () => {
          this.CONSUME(K.set);
          const subject = this.SUBRULE(this.subject);
          this.CONSUME(K.to);
          return change("set", subject, this.SUBRULE(this.expression));
        },
      },
      {
        ALT: () => {
          this.CONSUME(K.add);
          const amount = this.SUBRULE1(this.expression);
          this.CONSUME1(K.to);
          return change("add", this.SUBRULE1(this.subject), amount);
        },
      },
      {
        ALT: () => {
          this.CONSUME(K.subtract);
          const amount = this.SUBRULE2(this.expression);
          this.CONSUME(K.from);
          return change("subtract", this.SUBRULE2(this.subject), amount);
        },
      },
      {
        ALT: () => {
          this.CONSUME(K.multiply);
          const subject = this.SUBRULE3(this.subject);
          this.CONSUME(K.by);
          return change("multiply", subject, this.SUBRULE3(this.expression));
        },
      },
      {
        ALT: () => {
          this.CONSUME(K.divide);
          const subject = this.SUBRULE4(this.subject);
          this.CONSUME1(K.by);
          const amount = this.SUBRULE4(this.expression);
          const up = this.OPTION(() => (this.maybe(1, T.Comma), this.SUBRULE(this.roundsUp)));
          return change(up ? "divide up" : "divide", subject, amount);
        },
      },
      {
        ALT: () => {
          this.CONSUME(K.limit);
          const subject = this.SUBRULE5(this.subject);
          this.CONSUME2(K.to);
          return change(this.SUBRULE(this.bound), subject, this.SUBRULE5(this.expression));
        },
      },
    ]);
  });

  private subject = this.RULE("subject", (): Expression =>
    this.OR({ ERR_MSG: "the name of what changes", DEF: [{ ALT: () => this.SUBRULE(this.reference) }] }),
  );

  protected bound = this.RULE("bound", (): "at least" | "at most" =>
    this.OR({
      ERR_MSG: "`at least` or `at most`",
      DEF: [
        { ALT: () => (this.CONSUME(K.at), this.CONSUME(K.least), "at least") },
        { ALT: () => (this.CONSUME1(K.at), this.CONSUME(K.most), "at most") },
      ],
    }),
  );

  private names = this.RULE("names", (): Name[] => {
    const names: Name[] = [];
    this.AT_LEAST_ONE_SEP({ SEP: T.Comma, ERR_MSG: "a name", DEF: () => names.push(this.SUBRULE(this.name)) });
    return names;
  });

  private features = this.RULE("features", (): Expression[] => {
    const features: Expression[] = [];
    this.AT_LEAST_ONE_SEP({ SEP: T.Comma, ERR_MSG: "a name", DEF: () => features.push(this.SUBRULE(this.reference)) });
    return features;
  });

  private copies = this.RULE("copies", (): Expression =>
    this.OR([
      { ALT: () => this.SUBRULE(this.numberOrPool) },
      { ALT: () => this.SUBRULE(this.pool, { ARGS: [this.nextOffset()] }) },
    ]),
  );

  private giveStep = this.RULE("giveStep", (): LineForm => {
    this.CONSUME(K.give);
    const count = this.OPTION2(() => this.SUBRULE(this.copies));
    const features = this.SUBRULE(this.features);
    const to = this.OPTION(() => (this.CONSUME(K.to), this.SUBRULE(this.reference)));
    return { form: "give", count, features, to, duration: this.OPTION1(() => this.SUBRULE(this.duration)) };
  });

  private takeStep = this.RULE("takeStep", (): LineForm => {
    this.CONSUME(K.take);
    const count = this.OPTION2(() => this.SUBRULE(this.copies));
    const features = this.SUBRULE(this.features);
    return {
      form: "take",
      count,
      features,
      from: this.OPTION(() => (this.CONSUME(K.from), this.SUBRULE(this.reference))),
    };
  });

  /** `pick an action`, `pick actions until Decided` */
  private actStep = this.RULE("actStep", (): LineForm => {
    this.CONSUME(K.pick);
    return this.OR<LineForm>([
      { ALT: () => (this.CONSUME(K.a), this.CONSUME(K.action), { form: "act", repeats: false }) },
      {
        ALT: () => {
          this.CONSUME(T.Actions);
          return { form: "act", repeats: true, until: this.OPTION(() => this.SUBRULE(this.until)) };
        },
      },
    ]);
  });

  private doStep = this.RULE("doStep", (keep?: Name): LineForm => {
    const queued = this.maybe(1, K.then);
    const pays = this.OR([{ ALT: () => (this.CONSUME(K.do), false) }, { ALT: () => (this.CONSUME(K.pick), true) }]);
    return { form: "do", call: this.SUBRULE(this.call), pays, queued, keep };
  });

  private letStep = this.RULE("letStep", (): LineForm => {
    this.CONSUME(K.let);
    const name = this.SUBRULE(this.name);
    this.CONSUME(T.Equals);
    return this.OR<LineForm>({
      ERR_MSG: "a number, a name, dice or `do`",
      DEF: [
        { ALT: () => this.SUBRULE(this.doStep, { ARGS: [name] }) },
        { ALT: () => ({ form: "let", name, value: this.SUBRULE(this.expression) }) },
      ],
    });
  });

  private sayStep = this.RULE("sayStep", (): LineForm => {
    this.CONSUME(K.say);
    return { form: "say", text: this.SUBRULE(this.quoted) };
  });

  private rolled = this.RULE("rolled", (): LineForm => {
    const name = this.OPTION({
      GATE: () => this.nextIs(2, T.Colon),
      DEF: () => {
        const named = this.SUBRULE(this.name);
        this.CONSUME(T.Colon);
        return named;
      },
    });
    return { form: "roll", name, dice: this.SUBRULE(this.expression) };
  });

  private rerollStep = this.RULE("rerollStep", (): LineForm => {
    const form = this.OR<"reroll" | "explode">([
      { ALT: () => (this.CONSUME(K.reroll), "reroll") },
      { ALT: () => (this.CONSUME(K.explode), "explode") },
    ]);
    const dice = this.SUBRULE(this.disjunction);
    return { form, dice, once: this.OPTION(() => (this.CONSUME(T.Comma), this.CONSUME(K.once))) !== undefined };
  });

  /** `order by highest Speed`, `break ties by highest 2d6 where Hero, until untied` */
  private orderStep = this.RULE("orderStep", (): LineForm => {
    const refines = this.OR([
      { ALT: () => (this.CONSUME(K.order), false) },
      { ALT: () => (this.CONSUME(K.break), this.CONSUME(K.ties), true) },
    ]);
    this.CONSUME(K.by);
    const preference = this.SUBRULE(this.preference);
    const where = this.OPTION(() => (this.CONSUME(K.where), this.SUBRULE(this.disjunction)));
    const untied = this.OPTION1(() => (this.maybe(2, T.Comma), this.CONSUME(K.until), this.CONSUME(K.untied)));
    return { form: "order", refines, preference, where, untilUntied: untied !== undefined };
  });

  private onStep = this.RULE("onStep", (): LineForm => {
    this.CONSUME(K.on);
    const patterns = [this.SUBRULE(this.pattern)];
    this.MANY(() => {
      this.OR([{ ALT: () => this.CONSUME(T.Comma) }, { ALT: () => this.CONSUME(K.or) }]);
      patterns.push(this.SUBRULE1(this.pattern));
    });
    return { form: "on", patterns };
  });

  private mayStep = this.RULE("mayStep", (): LineForm => {
    this.CONSUME(K.may);
    const question = this.SUBRULE(this.quoted);
    const by = this.OPTION(() => this.SUBRULE(this.by));
    const frequency = this.OPTION1(() => (this.maybe(2, T.Comma), this.SUBRULE(this.frequency)));
    return { form: "may", question, by, frequency };
  });

  private chooseStep = this.RULE("chooseStep", (): LineForm => {
    this.CONSUME(K.choose);
    let count: number | undefined;
    const question = this.OR([
      { ALT: () => this.SUBRULE(this.label) },
      {
        GATE: () => this.nextWordsAre(2, "different"),
        ALT: () => ((count = Number(this.CONSUME(T.Whole).image)), this.SUBRULE(this.kindWord)),
      },
    ]);
    const index = this.OPTION2(() => (this.CONSUME(K.for), this.SUBRULE(this.name)));
    const source = this.OPTION(() => this.SUBRULE(this.source));
    return { form: "choose", question, index, source, count, by: this.OPTION1(() => this.SUBRULE(this.by)) };
  });

  private forEachStep = this.RULE("forEachStep", (): LineForm => {
    this.CONSUME(K.for);
    this.CONSUME(K.each);
    this.maybe(1, K.of);
    const group = this.SUBRULE(this.group);
    return { form: "for each", group, until: this.OPTION(() => (this.maybe(2, T.Comma), this.SUBRULE(this.until))) };
  });

  private repeatStep = this.RULE("repeatStep", (): LineForm => {
    this.CONSUME(K.repeat);
    return this.OR<LineForm>({
      ERR_MSG: "`until`, or a number and `times`",
      DEF: [
        { ALT: () => ({ form: "repeat", until: this.SUBRULE(this.until) }) },
        {
          ALT: () => {
            const times = this.SUBRULE(this.sum);
            this.CONSUME(K.times);
            return { form: "repeat", times };
          },
        },
      ],
    });
  });
}
