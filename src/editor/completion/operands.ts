// The names and words that fit at one place in a formula.
import type { Expression, ExpressionForm, Span } from "../../../grammar/index.ts";
import {
  type Entity,
  isA,
  localNames,
  ratingOf,
  type Scope,
  quoteName,
  type TypedFormula,
  describeType,
} from "../../check/index.ts";
import type { Spot } from "./context.ts";
import { described, keyword, type Suggestion } from "./suggestion.ts";
import { Candidate, type Hole } from "./candidate.ts";

const OWNERS = [
  ["me", "my"],
  ["it", "its"],
  ["target", "target's"],
  ["actor", "actor's"],
] as const;

class Operands {
  private readonly trial: Candidate;
  private readonly scope: Scope;
  private readonly span: Span;
  /** Nothing before it says what sort of thing belongs here. */
  private readonly isOpen: boolean;

  constructor(trial: Candidate, scope: Scope, span: Span) {
    this.trial = trial;
    this.scope = scope;
    this.span = span;
    this.isOpen = !trial.wanted && !trial.isPinned;
  }

  private at(form: ExpressionForm): Expression {
    return { ...form, span: this.span };
  }

  private named(text: string): Expression {
    return this.at({ form: "name", name: { text, span: this.span } });
  }

  /** The checker allows these, but they say something in a roundabout way, or only half of it. */
  private isOdd({ formula }: TypedFormula): boolean {
    if (this.trial.isMember) return formula.op === "holds" || (formula.op === "stat" && !formula.owner);
    return this.isOpen && formula.op === "feature" && !this.scope.subject;
  }

  private whole(subject: Expression, label: string, entity: Entity | undefined): Suggestion[] {
    const checked = this.trial.fit(subject);
    if (!checked || this.isOdd(checked)) return [];
    return [entity ? { ...described(entity), label } : { label, sort: "part", detail: describeType(checked) }];
  }

  /** `Proficient for`, `target's Speed`: ways to write a stat that cannot stand bare. */
  private qualified(entity: Entity): Suggestion[] {
    const { checker, me } = this.scope;
    const [name, label] = [this.named(entity.name), quoteName(entity.name)];
    const per = isA(entity, "stat") ? checker.stat(entity).per : undefined;
    const index = checker.symbols.all("feature").find(({ word }) => word === per);
    if (index && this.trial.fit(name, this.named(index.name)))
      return [{ ...described(entity), label: `${label} for`, goesOn: true }];
    if (this.trial.isMember) return [];
    return OWNERS.filter(([who]) => who === "target" || who === (me ? "me" : "actor")).flatMap(([who, word]) => {
      const owner = this.at({ form: "pronoun", who });
      return this.whole(this.at({ form: "member", owner, member: name }), `${word} ${label}`, entity);
    });
  }

  name(text: string, entity: Entity | undefined): Suggestion[] {
    const bare = this.whole(this.named(text), quoteName(text), entity);
    const read = this.trial.read(this.named(text));
    const hasParts = read?.sort === "result" || (read?.sort === "creature" && this.trial.wanted !== "creature");
    if (hasParts && !entity) return [...bare, { label: `${quoteName(text)}'s`, sort: "part", goesOn: true }];
    const isFigure = entity && (entity.form === "stat" ? !read : ratingOf(entity.word, this.scope) !== undefined);
    return bare.length === 0 && isFigure ? this.qualified(entity) : bare;
  }

  /** What may follow `my` as well as stand alone. */
  members(): Suggestion[] {
    const kinds = this.scope.checker.symbols
      .all("kind")
      .filter(
        ({ name }) => this.trial.fit({ form: "word", name: { text: name, span: this.span } })?.formula.op === "held",
      );
    const builtins = (["dice", "outcome", "place", "side"] as const).filter((word) =>
      this.trial.fit({ form: "builtin", word }),
    );
    return [...kinds.map(described), ...builtins.map((word) => keyword(word))];
  }

  pronouns(): Suggestion[] {
    return OWNERS.flatMap(([who, owner]) => {
      const read = this.trial.read({ form: "pronoun", who });
      // In a feature's own lines, `it` is only that feature again.
      if (!read || read.formula.op === "feature") return [];
      if (who === "me" && this.isOpen) return ["my", "I am", "I have"].map((label) => keyword(label, true));
      return [
        ...(this.trial.fit({ form: "pronoun", who }) ? [keyword(who)] : []),
        ...(this.trial.wanted === "creature" ? [] : [keyword(owner, true)]),
      ];
    });
  }

  words(): Suggestion[] {
    const { trial, isOpen } = this;
    const readings =
      isOpen || trial.wanted === "number" ? ["count", "sum", "highest", "lowest", "matches", "max", "min"] : [];
    return [
      ...(isOpen ? [keyword("not", true)] : []),
      ...(trial.fit({ form: "flag", value: true }) ? [keyword("yes"), keyword("no")] : []),
      ...(trial.isPinned && trial.fit({ form: "none" }) ? [keyword("none")] : []),
      ...[...(isOpen ? ["any", "all"] : []), ...readings].map((word) => keyword(`${word}(`)),
    ];
  }
}

/** `candidates` are names that the checker thought of, which may be the parts of something kept. */
export function operands(hole: Hole, spot: Spot, candidates: readonly string[]): Suggestion[] {
  const { scope, expressions } = hole;
  const [trial, span] = [new Candidate(hole, spot), expressions.at(-1)?.span];
  if (!span) return [];
  const [all, { symbols: entities }] = [new Operands(trial, scope, span), scope.checker];
  const near = [
    ...(spot.above[0]?.body.flatMap((line) => (line.form === "given" ? [line.name.text] : [])) ?? []),
    ...localNames(scope.locals),
    ...[...(scope.shape?.parts.values() ?? [])].map(({ name }) => name),
  ];
  const names = new Set([...near, ...candidates, ...entities.names("stat", "tag", "feature", "happening")]);
  return [
    ...[...names].flatMap((text) => all.name(text, near.includes(text) ? undefined : entities.lookup(text))),
    ...all.members(),
    ...(trial.isMember ? [] : [...all.pronouns(), ...all.words()]),
  ];
}
