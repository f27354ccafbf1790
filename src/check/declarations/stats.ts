// Checks stats, tracks and options. A stat's type is inferred from its formula, on demand.
import type { ValueSyntax } from "../../../grammar/index.ts";
import { discardsOf, type Formula, INDEX, type Stat } from "../../graph/index.ts";
import { LIMITS } from "../../util/index.ts";
import { type Checker, ownScope, rootScope, type Scope, type StatShape, type TypedFormula, UNKNOWN } from "../scope.ts";
import { resolvePeriod } from "../statements/calls.ts";
import { type EntityOf, isA } from "../symbols.ts";
import { coerce, reportError, number, ratingIfBare, ratingOf, checkOptionalAs, storedSort } from "../types.ts";
import { cardCountOf, cardsOf } from "./cards.ts";

export interface CheckedStat extends StatShape {
  base: Formula;
  scope: Scope;
}

function checkContent(content: ValueSyntax | undefined, scope: Scope): TypedFormula {
  if (!content) return { sort: "number", formula: number(0) };
  if ("formula" in content) {
    const checked = ratingIfBare(scope.checker.formula(content.formula, scope), scope, content.formula.span);
    return checked.sort === "none" ? { ...checked, sort: "creature" } : checked;
  }
  if (!("sort" in content)) return UNKNOWN;
  const { sort, where } = content;
  if (where)
    reportError(
      scope,
      where.span,
      "misplaced-line",
      "`where` narrows a choice, and nothing is chosen here.",
      "Leave it out.",
    );
  if (sort.text === "creature") return { sort: "creature", formula: { op: "none" } };
  const { symbols } = scope.checker;
  const kind = symbols.kind(sort.text)?.name;
  if (kind !== undefined) return { sort: "feature", kind, formula: { op: "none" } };
  scope.report.unknown(
    sort,
    "kind",
    () => [...symbols.names("kind"), "creature"],
    "Give a starting value instead, such as `0`, `no` or `1d6`.",
    (word) => word,
  );
  return UNKNOWN;
}

/** What is known of a stat without checking its formula. It also stands in when the formula is in a cycle. */
export function outlineOf({ line, within }: EntityOf<"stat">, checker: Checker): CheckedStat {
  const { symbols, report } = checker;
  const per = within?.form === "kind" ? within.name : line.per && symbols.kind(line.per.text)?.name;
  if (line.per && per === undefined)
    report.unknown(
      line.per,
      "kind",
      () => symbols.names("kind"),
      undefined,
      (word) => word,
    );
  const shared = line.shared === "all" || line.sort === "option";
  const it: TypedFormula | undefined =
    per === undefined ? undefined : { sort: "feature", kind: per, formula: { op: "local", name: INDEX } };
  const scope = (shared ? rootScope : ownScope)(checker, { it, owner: within });
  return { sort: "unknown", base: number(0), per, shared, scope };
}

export function checkStatBase(entity: EntityOf<"stat">, outline: CheckedStat): CheckedStat {
  const { starts, from, cards, deck } = entity.line;
  if (cards ?? deck) return { ...outline, sort: "roll", base: { op: "cards", cards: cardsOf(cards ?? []) } };
  const checked = checkContent(starts ?? (from && { formula: from }), outline.scope);
  const type = { sort: checked.sort, kind: checked.kind };
  return { ...outline, ...type, base: checked.formula };
}

/** The deck whose cards a track holds, if it is a deck or a hand. */
function checkDeckOf({ name, line }: EntityOf<"stat">, scope: Scope): string | undefined {
  if (line.cards && cardCountOf(line.cards) > LIMITS.cardsInDeck) {
    const message = `${name} has more cards than the limit of ${LIMITS.cardsInDeck}.`;
    reportError(scope, line.name.span, "limit-dice", message, "Use fewer copies, or several decks.");
  }
  if (!line.deck) return line.cards && name;
  const deck = scope.checker.symbols.resolve(line.deck, ["stat"], "deck", scope.report);
  if (deck && deck.word !== "deck")
    reportError(
      scope,
      line.deck.span,
      "wrong-sort",
      `${deck.name} is not a deck.`,
      "Declare one, as in `deck Pack, shared: standard`.",
    );
  else if (isA(deck, "stat") && line.shared === "all" && deck.line.shared !== "all") {
    const message = `${name} is shared by everyone, and ${deck.name} is not, so its cards would have no discards to go to.`;
    reportError(scope, line.deck.span, "needs-owner", message, "Share both, or neither.");
  }
  return deck?.name;
}

/** Each deck has a second pile, for its discards. */
export const withDiscards = (stat: Stat): Stat[] =>
  stat.deck === stat.name ? [stat, { ...stat, name: discardsOf(stat.name), base: { op: "cards", cards: [] } }] : [stat];

export function checkStat(entity: EntityOf<"stat">, checked: CheckedStat): Stat {
  const { name, span, line, within } = entity;
  const { scope, base, per, kind } = checked;
  const bounded = line.from ?? line.to;
  if (line.sort !== "track" && (bounded ?? line.refills)) {
    const hint =
      "A track is stored, and steps change it. A stat is a formula that features modify; bound it with `limit` in a rule.";
    reportError(
      scope,
      line.word.span,
      "needs-track",
      `Only a track has bounds or refills, and ${name} is declared with \`${line.sort}\`.`,
      hint,
      "track",
    );
  }
  if (bounded) coerce({ ...checked, formula: base }, "number", scope, line.name.span);
  return {
    name,
    span,
    role: line.sort,
    sort: storedSort(checked),
    kind,
    per,
    rates: ratingOf(per, scope) === name ? true : undefined,
    shared: checked.shared ? "all" : line.shared,
    within: within?.form === "kind" ? undefined : within?.name,
    base,
    data: [],
    least: checkOptionalAs(line.from, "number", scope),
    most: checkOptionalAs(line.to, "number", scope),
    refills: line.refills && resolvePeriod(line.refills, scope),
    deck: checkDeckOf(entity, scope),
  };
}
