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
import { ROUND } from "../../graph/index.ts";
import type { CursorContext } from "./context.ts";
import { entitySuggestion, keyword, type Suggestion } from "./suggestion.ts";
import { CandidateChecker, type Hole } from "./candidate.ts";

const OWNERS = [
  ["me", "my"],
  ["it", "its"],
  ["target", "target's"],
  ["actor", "actor's"],
] as const;

class OperandSuggester {
  private readonly candidate: CandidateChecker;
  private readonly scope: Scope;
  private readonly span: Span;
  /** The words before the hole call for no particular type. */
  private readonly isOpen: boolean;

  constructor(candidate: CandidateChecker, scope: Scope, span: Span) {
    this.candidate = candidate;
    this.scope = scope;
    this.span = span;
    this.isOpen = !candidate.expected && !candidate.isCompared;
  }

  private at(form: ExpressionForm): Expression {
    return { ...form, span: this.span };
  }

  private named(text: string): Expression {
    return this.at({ form: "name", name: { text, span: this.span } });
  }

  private word(text: string): ExpressionForm {
    return { form: "word", name: { text, span: this.span } };
  }

  /** Whether a formula is valid but not worth offering, such as `my` before a shared stat, or a bare feature. */
  private isRoundabout({ formula }: TypedFormula): boolean {
    if (this.candidate.isMember) return formula.op === "holds" || (formula.op === "stat" && !formula.owner);
    return this.isOpen && formula.op === "feature" && !this.scope.subject;
  }

  private suggestIfFits(subject: Expression, label: string, entity: Entity | undefined): Suggestion[] {
    const checked = this.candidate.fit(subject);
    if (!checked || this.isRoundabout(checked)) return [];
    return [entity ? { ...entitySuggestion(entity), label } : { label, sort: "part", detail: describeType(checked) }];
  }

  /** `Proficient for`, `target's Speed`: ways to write a stat that cannot stand bare. */
  private qualified(entity: Entity): Suggestion[] {
    const { checker, me } = this.scope;
    const name = this.named(entity.name);
    const label = quoteName(entity.name);
    const per = isA(entity, "stat") ? checker.stat(entity).per : undefined;
    const index = checker.symbols.all("feature").find(({ word }) => word === per);
    if (index && this.candidate.fit(name, this.named(index.name)))
      return [{ ...entitySuggestion(entity), label: `${label} for`, needsMore: true }];
    if (this.candidate.isMember) return [];
    return OWNERS.filter(([who]) => who === "target" || who === (me ? "me" : "actor")).flatMap(([who, word]) => {
      const owner = this.at({ form: "pronoun", who });
      return this.suggestIfFits(this.at({ form: "member", owner, member: name }), `${word} ${label}`, entity);
    });
  }

  name(text: string, entity: Entity | undefined): Suggestion[] {
    const bare = this.suggestIfFits(this.named(text), quoteName(text), entity);
    const read = this.candidate.read(this.named(text));
    const hasParts = read?.sort === "result" || (read?.sort === "creature" && this.candidate.expected !== "creature");
    if (hasParts && !entity) return [...bare, { label: `${quoteName(text)}'s`, sort: "part", needsMore: true }];
    const isFigure = entity && (entity.form === "stat" ? !read : ratingOf(entity.word, this.scope) !== undefined);
    return bare.length === 0 && isFigure ? this.qualified(entity) : bare;
  }

  /** Kinds and built-in words, which may stand alone or after `my`. */
  members(): Suggestion[] {
    const kinds = this.scope.checker.symbols
      .all("kind")
      .filter(({ name }) => this.candidate.fit(this.word(name))?.formula.op === "held");
    const builtins = (["dice", "outcome", "place", "side"] as const).filter((word) =>
      this.candidate.fit({ form: "builtin", word }),
    );
    return [...kinds.map(entitySuggestion), ...builtins.map((word) => keyword(word))];
  }

  pronouns(): Suggestion[] {
    return OWNERS.flatMap(([who, owner]) => {
      const read = this.candidate.read({ form: "pronoun", who });
      // In a feature's own lines, `it` is only that feature again.
      if (!read || read.formula.op === "feature") return [];
      if (who === "me" && this.isOpen) return ["my", "I am", "I have"].map((label) => keyword(label, true));
      return [
        ...(this.candidate.fit({ form: "pronoun", who }) ? [keyword(who)] : []),
        ...(this.candidate.expected === "creature" ? [] : [keyword(owner, true)]),
      ];
    });
  }

  words(): Suggestion[] {
    const { candidate, isOpen } = this;
    const readings =
      isOpen || candidate.expected === "number"
        ? ["count", "sum", "highest", "lowest", "matches", "max", "min", "remainder"]
        : [];
    return [
      ...(isOpen ? [keyword("not", true)] : []),
      ...(candidate.fit(this.word(ROUND))?.sort === "number" && !candidate.followsIs ? [keyword(ROUND)] : []),
      ...(candidate.followsIs && candidate.isAboutCreature() ? [keyword("a hero"), keyword("a foe")] : []),
      ...(candidate.fit({ form: "flag", value: true }) ? [keyword("yes"), keyword("no")] : []),
      ...(candidate.isCompared && candidate.fit({ form: "none" }) ? [keyword("none")] : []),
      ...[...(isOpen ? ["any", "all", "matched", "unmatched"] : []), ...readings].map((word) => keyword(`${word}(`)),
    ];
  }
}

/** `candidates` are the names that the checker looked among at the hole, such as the values of a kept result. */
export function operandSuggestions(hole: Hole, context: CursorContext, candidates: readonly string[]): Suggestion[] {
  const { scope, expressions } = hole;
  const candidate = new CandidateChecker(hole, context);
  const span = expressions.at(-1)?.span;
  if (!span) return [];
  const suggester = new OperandSuggester(candidate, scope, span);
  const { symbols } = scope.checker;
  const near = [
    ...(context.above[0]?.body.flatMap((line) => (line.form === "given" ? [line.name.text] : [])) ?? []),
    ...localNames(scope.locals),
    ...[...(scope.shape?.parts.values() ?? [])].map(({ name }) => name),
  ];
  const names = new Set([...near, ...candidates, ...symbols.names("stat", "tag", "feature", "happening")]);
  return [
    ...[...names].flatMap((text) => suggester.name(text, near.includes(text) ? undefined : symbols.lookup(text))),
    ...suggester.members(),
    ...(candidate.isMember ? [] : [...suggester.pronouns(), ...suggester.words()]),
  ];
}
