// Name resolution. A name is a local, a creature of the scene, a part of the happening or a declaration, in that order.
import {
  type Expression,
  type ExpressionOf,
  type Line,
  type Name,
  type Span,
  TEAM_WORDS,
} from "../../../grammar/index.ts";
import type { Formula } from "../../graph/index.ts";
import { keyOf } from "../../syntax/index.ts";
import { article } from "../../util/index.ts";
import { findInflected, quoteName } from "../report.ts";
import {
  findLocal,
  localNames,
  type ProgramPoint,
  type Scope,
  type Shape,
  type TypedFormula,
  UNKNOWN,
} from "../scope.ts";
import { type Entity, type EntityOf, isA } from "../symbols.ts";
import { allRolls, coerce, reportError, resultLocalOf, reportMissingOwner, checkAs, sourceText } from "../types.ts";

export const nameIn = (expression: Expression): Name | undefined =>
  expression.form === "name" || expression.form === "word" ? expression.name : undefined;

export const featureValue = (entity: Entity): TypedFormula => ({
  sort: "feature",
  kind: entity.word,
  formula: { op: "feature", name: entity.name },
});

/** Whether something that is known only after `readyAfter` can be read in this scope. If not, that is reported. */
export function checkReady(readyAfter: ProgramPoint, scope: Scope, span: Span): boolean {
  if (readyAfter >= scope.point && readyAfter >= 0) {
    const hint = scope.timing
      ? `Read it in ${scope.timing === "rolling" ? "an `after`" : "an `after rolling` or `after`"} hook.`
      : "Move this line below the roll or step that it waits for.";
    reportError(scope, span, "not-known-yet", `\`${sourceText(scope, span)}\` is not known yet at this point.`, hint);
    return false;
  }
  if (scope.latestRead) scope.latestRead.until = Math.max(scope.latestRead.until, readyAfter);
  return true;
}

/** Resolves a value or named roll of a happening. Unless `exactly`, a plural or singular of its name matches too. */
export function resolvePart(
  shape: Shape,
  resultLocal: string | undefined,
  name: Name,
  scope: Scope,
  exactly: boolean,
): TypedFormula | undefined {
  const found = exactly ? shape.parts.get(keyOf(name.text)) : findInflected(shape.parts, name.text);
  if (!found) return undefined;
  scope.report.warnIfRespelled(name, found.name);
  scope.listener?.onPart(name, shape, "parts");
  const { readyAfter, formula, ...type } = found.get();
  if (resultLocal === undefined && !checkReady(readyAfter, scope, name.span)) return UNKNOWN;
  return { ...type, formula: formula.op === "part" ? { ...formula, of: resultLocal } : formula };
}

/** What `outcome` means in this scope: the outcome of the last `do` above, or else that of the happening itself. */
export function outcomeInScope(scope: Scope, span: Span, quietly = false): TypedFormula | undefined {
  const result = scope.latest && "result" in scope.latest ? scope.latest.result : undefined;
  const shape = result?.shape ?? scope.shape;
  if (!shape || shape.outcomes.size === 0) return undefined;
  const resultLocal = result ? resultLocalOf(result) : scope.resultLocal;
  if (resultLocal === undefined && !quietly && !checkReady(shape.outcomeReady(), scope, span)) return UNKNOWN;
  return { sort: "outcome", shape, formula: { op: "part", part: "outcome", name: "outcome", of: resultLocal } };
}

export function checkBuiltin({ word, span }: ExpressionOf<"builtin">, scope: Scope): TypedFormula {
  if (word === "place" || word === "side")
    return scope.subject
      ? { sort: "number", formula: { op: word, owner: scope.subject } }
      : reportMissingOwner(scope, span);
  const happening = scope.shape?.name;
  if (word === "outcome") {
    const hint = "Outcomes are declared in a test, as in `outcome Success: any(dice >= 5)`.";
    return (
      outcomeInScope(scope, span) ??
      reportError(
        scope,
        span,
        "no-outcome",
        happening ? `${happening} has no outcome.` : "There is no outcome here.",
        hint,
      )
    );
  }
  if (scope.thrown)
    return checkReady(scope.thrown.readyAfter, scope, span)
      ? { sort: "roll", formula: allRolls(scope.thrown.places, scope.resultLocal) }
      : UNKNOWN;
  return reportError(
    scope,
    span,
    "no-dice",
    "No dice have been rolled here.",
    happening && scope.timing
      ? `${happening} rolls nothing. Hook on to the test that does, or have that pass a tag on to ${happening}: \`after rolling ... if any(dice = 6): tag Lucky\`.`
      : "Put a `roll` line above this one.",
  );
}

export function checkPronoun({ who, span }: ExpressionOf<"pronoun">, scope: Scope): TypedFormula {
  const word = sourceText(scope, span);
  if (who === "it")
    return (
      scope.it ??
      reportError(
        scope,
        span,
        "no-it",
        `Nothing here is \`${word}\`.`,
        "`it` is the creature or feature that a `for each` or `where` has reached.",
      )
    );
  if (who === "me") {
    if (scope.me) return { sort: "creature", formula: scope.me };
    const fix = scope.shape && !scope.findInCast ? { my: "actor's", me: "actor" }[word] : undefined;
    return reportError(
      scope,
      span,
      "no-me",
      `There is no \`${word}\` here, as nobody holds this.`,
      scope.findInCast ? "Name the creature." : "Write `actor` or `target`. Only features and happenings have a `me`.",
      fix,
    );
  }
  if (!scope.shape)
    return reportError(
      scope,
      span,
      "no-happening",
      `There is no ${who} here.`,
      "Only tests, actions, tables, events and their hooks have an actor and a target.",
    );
  return {
    sort: "creature",
    formula:
      scope.resultLocal === undefined ? { op: who } : { op: "part", part: who, name: who, of: scope.resultLocal },
  };
}

/**
 * A read of a stat. A missing index is inferred from `it`, or from the one feature of the kind that the owner holds.
 */
export function statValue(
  entity: EntityOf<"stat">,
  owner: Formula | undefined,
  index: Expression | TypedFormula | undefined,
  scope: Scope,
  span: Span,
): TypedFormula {
  const { per, shared, ...type } = scope.checker.stat(entity);
  const stat = (at?: Formula): TypedFormula => ({
    ...type,
    formula: { op: "stat", name: entity.name, owner: shared ? undefined : owner, index: at },
  });
  if (per === undefined) {
    return index
      ? reportError(
          scope,
          span,
          "not-indexed",
          `There is only one ${entity.name}, not one for each of something.`,
          "Leave out `for`.",
        )
      : stat();
  }
  const indexType = { sort: "feature", kind: per } as const;
  if (index) return stat("form" in index ? checkAs(index, indexType, scope) : coerce(index, indexType, scope, span));
  if (scope.it?.kind === per) return stat(scope.it.formula);
  if (owner && scope.checker.symbols.kind(per)?.line.single) return stat({ op: "held", owner, kind: per });
  const sample = scope.checker.symbols.all("feature").find(({ word }) => word === per)?.name ?? "...";
  return reportError(
    scope,
    span,
    "needs-index",
    `${entity.name} for which ${per}?`,
    `Write it as \`${entity.name} for ${sample}\`.`,
  );
}

function checkEntity(entity: Entity, name: Name, index: Expression | undefined, scope: Scope): TypedFormula {
  if (isA(entity, "stat")) {
    const isOwnStat =
      entity.within !== undefined &&
      (entity.within.name === scope.owner?.name ||
        entity.within === scope.owner?.within ||
        entity.within.name === scope.owner?.word);
    const owner =
      (isOwnStat ? scope.me : undefined) ?? scope.subject ?? (entity.line.shared === "side" ? scope.me : undefined);
    return owner || scope.checker.stat(entity).shared
      ? statValue(entity, owner, index, scope, name.span)
      : reportMissingOwner(scope, name.span);
  }
  if (entity.form === "feature") return featureValue(entity);
  if ((entity.form === "tag" || entity.form === "happening") && scope.shape) {
    return { sort: "flag", formula: { op: "part", part: "tag", name: entity.name, of: scope.resultLocal } };
  }
  const hints: Partial<Record<Entity["form"], string>> = {
    creature:
      "Rules reach creatures as `me`, `actor` and `target`. To treat some apart, ask `is a hero` or `is a foe`, or give them a feature.",
    die: `Roll it as \`1d${entity.name}\`.`,
    symbol: `Count it with \`count(dice showing ${entity.name})\`.`,
  };
  const hint =
    hints[entity.form] ??
    "It can be read only while something is happening: in a hook, such as `before Attack by me if ...`.";
  return reportError(
    scope,
    name.span,
    "wrong-sort",
    `${entity.name} is ${article(entity.word)}, which cannot be read here.`,
    hint,
  );
}

export function checkName(name: Name, scope: Scope, index?: Expression): TypedFormula {
  const { symbols } = scope.checker;
  const { shape, report } = scope;
  const key = keyOf(name.text);
  const local = findLocal(scope.locals, key);
  if (local) {
    report.warnIfRespelled(name, local.name);
    scope.listener?.onLocal(name, local.span);
    const { readyAfter, ...checked } = local.get();
    return checkReady(readyAfter, scope, name.span) ? checked : UNKNOWN;
  }
  const castMemberOrPart =
    scope.findInCast?.(name) ??
    (shape && !index ? resolvePart(shape, scope.resultLocal, name, scope, true) : undefined);
  if (castMemberOrPart) return castMemberOrPart;
  const outcomeShape = outcomeInScope(scope, name.span, true)?.shape;
  const outcome = outcomeShape?.outcomes.get(key);
  if (outcomeShape && outcome && !symbols.lookup(name.text)) {
    scope.listener?.onPart(name, outcomeShape, "outcomes");
    return {
      sort: "flag",
      formula: {
        op: "outcome is",
        outcome: (outcomeInScope(scope, name.span) ?? UNKNOWN).formula,
        name: outcome.name.text,
      },
    };
  }
  const inflectedPart =
    shape && !symbols.lookup(name.text) ? resolvePart(shape, scope.resultLocal, name, scope, false) : undefined;
  if (inflectedPart) return inflectedPart;
  const entity = symbols.lookupFuzzy(name.text);
  if (entity)
    return symbols.checkUse(entity, name, report, scope.findInCast !== undefined)
      ? checkEntity(entity, name, index, scope)
      : UNKNOWN;
  const kept = scope.findInCast && scope.resultLocal !== undefined ? shape?.local?.(key) : undefined;
  if (kept?.formula.op === "local" && kept.sort !== "result") {
    const formula: Formula = { op: "part", part: "local", name: kept.formula.name, of: scope.resultLocal };
    return { sort: kept.sort, kind: kept.kind, shape: kept.shape, formula };
  }
  reportUnknownName(name, scope);
  return UNKNOWN;
}

function reportUnknownName(name: Name, scope: Scope): void {
  const { checker, shape, report } = scope;
  const namedBy = (line: Line): Name | undefined =>
    line.form === "choose" ? line.question : line.form === "let" || line.form === "roll" ? line.name : undefined;
  if (scope.chosen?.some((chosen) => keyOf(chosen) === keyOf(name.text))) {
    const hint =
      "What a family chooses is simply held. Narrow the choice with `where`, ask with `I have ...`, or for several that differ write `choose 2 different from ...`.";
    return report.error(
      name.span,
      "unknown-name",
      `${name.text} only labels a choice of this family, and cannot be read.`,
      hint,
    );
  }
  if (scope.pendingLines?.some((line) => keyOf(namedBy(line)?.text ?? "") === keyOf(name.text))) {
    const hint = `Narrow the choice itself (\`from 1 to min(3, my Gold)\`, or \`where\`), and pay with \`subtract\`. In an action, \`value ${name.text}: from 1 to 3\` is chosen early enough.`;
    return report.error(
      name.span,
      "not-known-yet",
      `\`require\` and \`cost\` come before every step, so ${name.text} is not known yet.`,
      hint,
    );
  }
  const own = [...(shape?.parts.values() ?? [])].map((part) => part.name);
  const [elsewhere] = checker.symbols.happeningsWithPart(name.text, "value", "roll");
  if (elsewhere) {
    const has = own.length > 0 ? `${shape?.name} has ${own.join(", ")}. ` : "";
    const hint = `${has}To reach ${name.text}, hook on to ${elsewhere.name}, as in \`before ${elsewhere.name}${scope.me ? " by me:` or `... on me" : ""}:\`. A tag that is set there reaches the events that follow.`;
    return report.error(
      name.span,
      "value-elsewhere",
      `${name.text} is a value of ${elsewhere.name}${shape ? `, not of ${shape.name}` : ""}.`,
      hint,
    );
  }
  const [owner] = checker.symbols.happeningsWithPart(name.text, "let");
  if (owner && !checker.symbols.lookupFuzzy(name.text))
    return report.error(
      name.span,
      "value-elsewhere",
      `${name.text} is a \`let\` of ${owner.name}, so only the lines below it there can read it.`,
      `To use it, copy what \`houserule show ${quoteName(owner.name)}\` prints, put \`replace\` before it, and edit that.`,
    );
  const candidates = (): string[] => [
    ...localNames(scope.locals),
    ...own,
    ...checker.symbols.names(
      "stat",
      "tag",
      "feature",
      "happening",
      ...(scope.findInCast ? (["creature"] as const) : []),
    ),
  ];
  const team = TEAM_WORDS.get(keyOf(name.text));
  report.unknown(
    name,
    shape ? "value, stat, tag or feature" : "stat or feature",
    candidates,
    team
      ? `Say whom you are asking about: \`${scope.me ? "I am" : "actor is"} a ${team}\`.`
      : `If it is new, declare it at the left margin: \`tag ${name.text}\`, or \`stat ${name.text}: 0\`.`,
  );
}

/** A lower-case word is a kind, meaning the feature of it that is held, or else a name that lost its capital. */
export function checkWord(name: Name, scope: Scope, index?: Expression): TypedFormula {
  const kind = scope.checker.symbols.kind(name.text);
  if (!kind) return checkName(name, scope, index);
  return scope.subject ? heldFeature(scope.subject, kind, scope, name.span) : reportMissingOwner(scope, name.span);
}

export function heldFeature(owner: Formula, { name, line }: EntityOf<"kind">, scope: Scope, span: Span): TypedFormula {
  if (line.single) return { sort: "feature", kind: name, holder: owner, formula: { op: "held", owner, kind: name } };
  return reportError(
    scope,
    span,
    "several-held",
    `A creature can hold more than one ${name}.`,
    `Ask for one by name (\`I have ...\`), or use them as a group: \`count(my ${name})\`.`,
  );
}
