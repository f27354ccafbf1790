// Steps that bind no name and do not depend on their neighbours. A new simple step gets a case in `checkStep`. block.ts
// checks `let`, `roll` and `do`, and statements.ts the branches.
import type { Expression, Line, LineOf, Name } from "../../../grammar/index.ts";
import { type Formula, PARTY, type RollPlace, type Step, type StepOf } from "../../graph/index.ts";
import { keyOf } from "../../syntax/index.ts";
import { checkDiscard, checkShuffle } from "../expressions/cards.ts";
import { splitFaceTest } from "../expressions/dice.ts";
import { checkGroup, withMember } from "../expressions/groups.ts";
import { checkCells, checkMessage } from "../expressions/messages.ts";
import { pure, type Scope, type TypedFormula, unnamedCreature } from "../scope.ts";
import { coerce, reportError, number, checkAs, checkOptionalAs, sourceText } from "../types.ts";
import { resolveHappening } from "./calls.ts";
import { checkChange } from "./changes.ts";
import { checkPreference } from "./choices.ts";
import { checkCounted } from "./counted.ts";
import { checkDuration, checkWhile } from "./durations.ts";
import { checkArrivals, checkFight, FOES } from "./encounters.ts";
import { reportMisplaced } from "./placement.ts";

export function resolveTag(name: Name, scope: Scope): string[] {
  const { symbols } = scope.checker;
  if (!symbols.lookupFuzzy(name.text)) {
    scope.report.unknown(
      name,
      "tag",
      () => symbols.names("tag"),
      `If it is new, declare it at the left margin: \`tag ${name.text}\`.`,
    );
    return [];
  }
  const tag = symbols.resolve(name, ["tag", "happening"], "tag", scope.report);
  return tag ? [tag.name] : [];
}

/** The creature that a step names, or else the one whom its hook or happening is about. */
function creatureOrDefault(named: Expression | undefined, line: Line, scope: Scope): Formula {
  if (named) return checkAs(named, "creature", scope);
  if (scope.me) return scope.me;
  if (scope.shape && !scope.findInCast) return unnamedCreature(scope);
  return reportError(
    scope,
    line.span,
    "needs-owner",
    "Which creature is this about?",
    "Name it, as in `give Stunned to Ada`.",
  ).formula;
}

function checkGivable(expression: Expression, scope: Scope): { feature: Formula; kind: string } {
  const checked = scope.checker.formula(expression, scope);
  if (checked.formula.op === "part" && checked.formula.part === "tag") {
    const name = checked.formula.name;
    return {
      feature: reportError(
        scope,
        expression.span,
        "wrong-sort",
        `${name} is a tag of what is happening, not a feature of a creature.`,
        `Write \`tag ${name}\` or \`untag ${name}\`.`,
      ).formula,
      kind: "",
    };
  }
  if (checked.kind === "rule" || checked.kind === "threshold") {
    reportError(
      scope,
      expression.span,
      "wrong-sort",
      `${sourceText(scope, expression.span)} is a ${checked.kind}, which cannot be given or taken.`,
      checked.kind === "rule" ? "A rule always applies." : "A threshold holds exactly while its condition does.",
    );
  }
  return { feature: coerce(checked, "feature", scope, expression.span), kind: checked.kind ?? "" };
}

/** Where the rolls that a formula reads are stored, if it is nothing but a join of stored rolls. */
function placesIn(formula: Formula): RollPlace[] | undefined {
  if (formula.op === "local") return [{ name: formula.name, own: false }];
  if (formula.op === "part" && formula.part === "roll" && formula.of === undefined)
    return [{ name: formula.name, own: true }];
  if (formula.op !== "join") return undefined;
  const left = placesIn(formula.left);
  const right = placesIn(formula.right);
  return left && right && [...left, ...right];
}

/** The roll of which a formula picks some dice. */
const wholeRollOf = (formula: Formula): Formula =>
  formula.op === "without"
    ? wholeRollOf(formula.left)
    : formula.op === "pick dice" || formula.op === "keep dice" || formula.op === "matched dice"
      ? wholeRollOf(formula.roll)
      : formula;

function checkReroll({ form, dice, once, span }: LineOf<"reroll">, scope: Scope): Step[] {
  const step: StepOf<"reroll" | "explode"> = { do: form, rolls: [], once, span };
  let filtered = dice;
  if (
    dice.form === "reading" &&
    (dice.reading === "highest" || dice.reading === "lowest") &&
    dice.operands[0] &&
    form === "reroll"
  ) {
    step.which = dice.reading;
    step.count = checkOptionalAs(dice.operands[1]?.of, "number", scope) ?? number(1);
    filtered = dice.operands[0].of;
  }
  const { dice: rolled, test } = splitFaceTest(filtered, scope);
  const checked = scope.checker.formula(rolled, scope);
  const rolls = checked.sort === "roll" ? placesIn(checked.formula) : undefined;
  if (rolls) return [{ ...step, rolls, test: test?.() }];
  const among = checked.sort === "roll" && form === "reroll" ? placesIn(wholeRollOf(checked.formula)) : undefined;
  if (among) return [{ ...step, rolls: among, picked: checked.formula, test: test?.() }];
  if (checked.sort !== "unknown")
    reportError(
      scope,
      rolled.span,
      "wrong-type",
      `\`${sourceText(scope, rolled.span)}\` is not a roll that was just made.`,
      `Write \`${form} dice\`, or the name of a roll, perhaps with \`showing 1\`.`,
    );
  return [];
}

function checkOrder({ preference, refines, where, untilUntied, span }: LineOf<"order">, scope: Scope): Step[] {
  const as = scope.checker.fresh("it");
  const member: TypedFormula = { sort: "creature", formula: { op: "local", name: as } };
  const steps: Step[] = [];
  const inner = { ...withMember(scope, member), prelude: steps };
  const order = {
    do: "order",
    refines,
    as,
    where: checkOptionalAs(where, "flag", pure(inner)),
    steps,
    untilUntied,
    span,
  } as const;
  if (preference.direction === "random") {
    const die: Expression = { form: "pool", die: { form: "number", value: 20, span }, notation: [], span };
    return [{ ...order, key: checkAs(die, "number", inner), lowest: false, untilUntied: true }];
  }
  // `order by highest Initiative` has each creature make the test of that name.
  const { key } = preference;
  const isTest =
    key.form === "name" &&
    preference.direction !== "first" &&
    scope.checker.symbols.lookup(key.name.text)?.form === "happening" &&
    !scope.shape?.parts.has(keyOf(key.name.text));
  const shape = isTest ? resolveHappening(key.name, scope) : undefined;
  if (shape) {
    const keep = scope.checker.fresh("");
    steps.push({
      do: "call",
      call: { happening: shape.name, actor: member.formula, tags: [], values: [] },
      keep,
      inherits: false,
      pays: false,
      queued: false,
      span,
    });
    return [
      {
        ...order,
        key: coerce({ sort: "result", shape, formula: { op: "local", name: keep } }, "number", inner, key.span),
        lowest: preference.direction === "lowest",
      },
    ];
  }
  const checked = checkPreference(preference, inner);
  return checked.direction === "random" ? [] : [{ ...order, key: checked.key, lowest: checked.direction === "lowest" }];
}

function checkInHappening(line: Line, scope: Scope): boolean {
  if (scope.shape && !scope.findInCast) return true;
  reportError(
    scope,
    line.span,
    "no-happening",
    "Nothing is happening here for this line to act on.",
    "It belongs in a hook, or in a test, action, table or event. To tag a `do`, write `with`.",
  );
  return false;
}

export function checkStep(line: Line, scope: Scope): Step[] {
  const { span } = line;
  switch (line.form) {
    case "change":
      return checkChange(line, scope);
    case "tag":
    case "untag":
      return checkInHappening(line, scope)
        ? line.names.flatMap((name) => resolveTag(name, scope)).map((name) => ({ do: line.form, name, span }))
        : [];
    case "give": {
      const to = creatureOrDefault(line.to, line, scope);
      const lasting = line.lasting ? line.guard : undefined;
      if (lasting && line.duration)
        reportError(
          scope,
          lasting.span,
          "bad-while",
          "A gift has one length.",
          "Keep either `while` or the time, and give a second feature for the other.",
        );
      const duration = lasting
        ? checkWhile(lasting, to, scope)
        : line.duration && checkDuration(line.duration, to, scope);
      return line.features.map((feature) => {
        const given = checkGivable(feature, scope);
        return checkCounted(line, given, to, scope) ?? { do: "give", ...given, to, duration, span };
      });
    }
    case "take":
      return line.features.map((feature) => {
        const taken = checkGivable(feature, scope);
        const from = creatureOrDefault(line.from, line, scope);
        return checkCounted(line, taken, from, scope) ?? { do: "take", feature: taken.feature, from, span };
      });
    case "act":
      return checkInHappening(line, scope)
        ? [
            {
              do: "act",
              who: unnamedCreature(scope),
              repeats: line.repeats,
              until: checkOptionalAs(line.until, "flag", pure(scope)),
              span,
            },
          ]
        : [];
    case "say":
      return [
        { do: "say", message: line.cells ? checkCells(line.cells, scope) : checkMessage(line.text, scope), span },
      ];
    case "for each": {
      const { group, inner } = checkGroup(line.group, scope);
      const steps = scope.checker.steps(line.body, { ...inner, subject: scope.subject });
      return [{ do: "for each", group, until: checkOptionalAs(line.until, "flag", pure(scope)), steps, span }];
    }
    case "repeat":
      return [
        {
          do: "repeat",
          times: checkOptionalAs(line.times, "number", scope),
          until: checkOptionalAs(line.until, "flag", pure(scope)),
          steps: scope.checker.steps(line.body, scope),
          span,
        },
      ];
    case "order":
      return checkOrder(line, scope);
    case "reroll":
    case "explode":
      return checkReroll(line, scope);
    case "summon": {
      const where = line.team
        ? { side: line.team === "hero" ? PARTY : FOES }
        : { by: creatureOrDefault(undefined, line, scope) };
      return checkArrivals(line.arrivals, where, scope, span);
    }
    case "discard":
      return checkDiscard(line, scope);
    case "shuffle":
      return checkShuffle(line, scope);
    case "fight":
      return checkFight(line, scope);
    case "prevent":
      if (scope.timing === "after")
        reportError(
          scope,
          span,
          "too-late",
          `${scope.shape?.name} has already happened, so it cannot be prevented.`,
          "Write `before` instead of `after`.",
        );
      return checkInHappening(line, scope) ? [{ do: "prevent", span }] : [];
    case "stop":
      return checkInHappening(line, scope) ? [{ do: "stop", span }] : [];
    default:
      reportMisplaced(line, "steps", scope.report);
      return [];
  }
}
