// Checks a feature: its hooks, modifiers, gifts, `try` lines and build limits. Rules, thresholds and tactics are
// features too.
import { type Expression, type Line, type LineOf, linesWithin, type Name, type Span } from "../../../grammar/index.ts";
import {
  type Call,
  type Feature,
  type Formula,
  type Hook,
  OUT,
  type Stat,
  subjectOf,
  type Try,
} from "../../graph/index.ts";
import { insertAfter, keyOf } from "../../syntax/index.ts";
import { listed } from "../../util/index.ts";
import { withMember } from "../expressions/groups.ts";
import { featureValue } from "../expressions/names.ts";
import { mergeLines } from "../load/merge.ts";
import { AT_START, type Checker, ME, ownScope, type Scope, type Shape } from "../scope.ts";
import { checkCall, resolveHappening } from "../statements/calls.ts";
import { checkModifier } from "../statements/changes.ts";
import { checkPreference } from "../statements/choices.ts";
import { counterOf } from "../statements/counted.ts";
import { checkLasts } from "../statements/durations.ts";
import { checkGate, checkRequirement, isGateLine } from "../statements/gates.ts";
import { reportMisplaced } from "../statements/placement.ts";
import type { EntityOf } from "../symbols.ts";
import { reportError, checkOptionalAs, firstThrowOf } from "../types.ts";
import { checkSetting } from "./builds.ts";
import { textIn } from "./text.ts";
import { shapeOfChange } from "./watches.ts";

/** Whether any rule does a happening `by` someone. */
const hasActor = ({ name }: Shape, { checker: { symbols } }: Scope): boolean =>
  linesWithin(symbols.declared().flatMap(({ body }) => body)).some(
    (line) => line.form === "do" && line.call.by !== undefined && keyOf(line.call.happening.text) === keyOf(name),
  );

function checkWatches(line: LineOf<"hook">, span: Span, shape: Shape, scope: Scope): void {
  const byTeam = line.watches.find(({ who }) => who.includes("hero") || who.includes("foe"));
  if (byTeam && shape.impersonal && !hasActor(shape, scope))
    reportError(
      scope,
      byTeam.span,
      "needs-owner",
      `${shape.name} belongs to no one creature.`,
      `Leave this out, and put the steps under \`for each ${byTeam.who[0]}:\`.`,
    );
  if (!scope.me) {
    const personal = line.watches.find(({ who }) => who.some((watched) => ["me", "ally", "enemy"].includes(watched)));
    if (personal)
      reportError(
        scope,
        personal.span,
        "no-me",
        "Nobody holds a rule, so it has no `me`, `ally` or `enemy`.",
        "A rule watches everyone. Leave this out, write `hero` or `foe`, or narrow it with `if actor is ...`.",
      );
    return;
  }
  if (line.watches.length > 0 || shape.impersonal) return;
  const isDoneToSomeone = shape.entity?.line.sort === "event" && shape.parts.size > 0;
  const [likely, other] = isDoneToSomeone ? ["on me", "by me"] : ["by me", "on me"];
  const fix = insertAfter(line.names.at(-1)?.span ?? span, ` ${likely}`, `Add ${likely}`);
  scope.report.error(
    span,
    "needs-watch",
    `Whose ${shape.name} does this watch?`,
    `Add \`${likely}\` or \`${other}\`: \`by\` is who does it, and \`on\` is whom it is done to.`,
    fix,
  );
}

/** Whoever falls in the same moment as its foe gets nothing for it, unless the hook says `even if Out`. */
function ifActorStands(condition: Formula | undefined): Formula {
  const stands: Formula = {
    op: "not",
    operand: { op: "holds", owner: { op: "actor" }, feature: { op: "feature", name: OUT } },
  };
  return condition ? { op: "and", left: stands, right: condition } : stands;
}

function checkHook(line: LineOf<"hook">, name: Name | undefined, outer: Scope): Hook[] {
  const { timing, verb, watches, evenIfOut, span } = line;
  const shape = name && !verb ? resolveHappening(name, outer) : shapeOfChange(name, line, outer);
  if (!shape) return [];
  const namesake = verb && outer.checker.symbols.lookup(shape.name);
  if (namesake?.form === "happening" && namesake.name === shape.name)
    reportError(
      outer,
      span,
      "declared-twice",
      `This hook needs the name [${shape.name}], which is taken by one of your own.`,
      "Rename yours.",
    );
  checkWatches(line, name?.span ?? span, shape, outer);
  const rolls = shape.thrown.length > 0;
  if (timing === "rolling" && !rolls)
    reportError(
      outer,
      name?.span ?? span,
      "no-dice",
      `${shape.name} rolls nothing, so this would never apply.`,
      "Write `before` or `after`, or hook on to the test that rolls.",
    );
  const point = timing === "after" ? Infinity : timing === "rolling" ? shape.thrownAt + 0.5 : AT_START;
  const thrown = rolls ? { places: firstThrowOf(shape), readyAfter: shape.thrownAt } : undefined;
  const by: Hook["by"] = outer.me && watches.length === 0 ? ["me"] : watches.find(({ role }) => role === "by")?.who;
  const on = watches.find(({ role }) => role === "on")?.who;
  const scope: Scope = { ...outer, subject: undefined, watched: subjectOf({ by, on }), shape, timing, point, thrown };
  const stray = timing === "before" ? undefined : line.body.find(({ form }) => form === "require");
  if (stray)
    reportError(
      scope,
      stray.span,
      "too-late",
      `By now it is too late to forbid ${shape.name}.`,
      "Put `require` in a `before` hook. To narrow this hook, add `if` to its heading.",
    );
  const condition = checkOptionalAs(line.condition, "flag", scope);
  return [
    {
      timing,
      happening: shape.name,
      by,
      on,
      evenIfOut: evenIfOut || verb !== undefined,
      condition: !name && !evenIfOut && !on?.includes("me") ? ifActorStands(condition) : condition,
      gate: checkGate(line.body, scope, line.frequency),
      steps: scope.checker.steps(
        line.body.filter((inner) => !isGateLine(inner)),
        scope,
      ),
      layer: scope.checker.symbols.layerOf(span),
      span,
    },
  ];
}

/** A player picks an action, its target and its open values. A tactic that sets more gives odds that nobody can play for. */
function warnOfUnpickableArguments({ values, tags }: Call, shape: Shape, { report }: Scope, span: Span): void {
  const isOpen = (name: string): boolean => {
    const line = shape.parts.get(keyOf(name))?.line;
    return line?.form === "value" && line.content !== undefined && !("formula" in line.content);
  };
  const set = [...values.filter(({ name }) => !isOpen(name)), ...tags].map(({ name }) => name);
  if (set.length > 0)
    report.warn(
      span,
      "not-a-choice",
      `No player can pick ${listed(set, "and")} for ${shape.name}, so fights with this line have odds that nobody can play for.`,
      `Leave out \`with\`. To make it a rule, write a hook: \`before ${shape.name} by me:\`.`,
    );
}

function checkTry({ call, first, condition, preferences, span }: LineOf<"try">, outer: Scope): Try[] {
  const shape = resolveHappening(call.happening, outer, "action");
  if (!shape) return [];
  const sort = shape.entity?.line.sort;
  if (sort !== "action")
    reportError(
      outer,
      call.happening.span,
      "wrong-sort",
      `A creature picks only actions, and ${shape.name} is declared with \`${sort}\`.`,
      `Declare an action for it: \`action Try ${shape.name} is a ${shape.name}\`.`,
    );
  if (call.by) reportError(outer, call.by.span, "misplaced-line", "A creature tries things itself.", "Leave out `by`.");
  const scope: Scope = { ...outer, me: ME, subject: undefined, shape };
  const ofTarget = withMember(scope, { sort: "creature", formula: { op: "target" } });
  const checked = checkCall(call, shape, scope);
  warnOfUnpickableArguments(checked, shape, scope, span);
  return [
    {
      call: checked,
      first,
      condition: checkOptionalAs(condition, "flag", scope),
      preferences: preferences.map((preference) => checkPreference(preference, ofTarget)),
      span,
    },
  ];
}

function checkGifts({ features, to, duration, guard, span }: LineOf<"give">, scope: Scope): Feature["gives"] {
  if (to ?? duration)
    reportError(
      scope,
      span,
      "misplaced-line",
      "Here `give` means: for as long as this is held.",
      "To give it to another, or for a time, put the line under a hook such as `after Attack by me:`.",
    );
  return features.flatMap((expression) => {
    const { formula, kind, sort } = scope.checker.formula(expression, scope);
    if (formula.op === "feature" && kind !== "rule" && kind !== "threshold")
      return [{ feature: formula.name, condition: checkOptionalAs(guard, "flag", scope) }];
    const isTag = expression.form === "name" && scope.checker.symbols.lookup(expression.name.text)?.form === "tag";
    if (sort !== "unknown" || isTag)
      reportError(
        scope,
        expression.span,
        "wrong-sort",
        "This is not a feature that can be given.",
        "Name a trait, a condition or another feature.",
      );
    return [];
  });
}

/** A `while` block is its lines, each with the condition put before its own. */
function withoutWhile(block: Line): Line[] {
  if (block.form !== "while") return [block];
  const also = (own?: Expression): Expression =>
    own ? { form: "and", left: block.condition, right: own, span: own.span } : block.condition;
  return block.body.flatMap(withoutWhile).map((line): Line => {
    if (line.form === "hook" || line.form === "try") return { ...line, condition: also(line.condition) };
    if (line.form === "change" || line.form === "give") return { ...line, guard: also(line.guard) };
    // Any other line cannot hang on a condition, and is reported as misplaced.
    return line.form === "text" ? line : { ...block, span: line.span, body: [] };
  });
}

/** A feature's lines, with those that it inherits from its kind. Its own line wins where the headings match. */
export function linesOfFeature({ word, body }: EntityOf<"feature">, checker: Checker): Line[] {
  const inherited = checker.symbols.kind(word)?.body.filter(({ form }) => form !== "text") ?? [];
  return (inherited.length > 0 ? mergeLines(inherited, body, true) : body).flatMap(withoutWhile);
}

function checkThreshold({ word, line, name }: EntityOf<"feature">, scope: Scope): Formula | undefined {
  if (word === "threshold" && !line.condition)
    reportError(
      scope,
      line.span,
      "needs-condition",
      `When does ${name} hold?`,
      `Write it as \`threshold ${name} if ...\`.`,
    );
  if (word !== "threshold" && line.condition)
    reportError(
      scope,
      line.condition.span,
      "misplaced-line",
      "Only a threshold has a condition in its heading.",
      "Put `if` on the lines inside it, or declare it with `threshold`.",
    );
  return word === "threshold" ? checkOptionalAs(line.condition, "flag", scope) : undefined;
}

export function checkFeature(entity: EntityOf<"feature">, checker: Checker, stats: ReadonlyMap<string, Stat>): Feature {
  const { name, word, span, removed } = entity;
  const feature: Feature = {
    name,
    kind: word,
    text: textIn(entity.body),
    span,
    gives: [],
    modifiers: [],
    hooks: [],
    tries: [],
    limits: [],
  };
  if (removed) return { ...feature, removed: true };
  const isRule = word === "rule";
  const scope = ownScope(checker, { owner: entity, it: isRule ? undefined : { ...featureValue(entity), holder: ME } });
  const copies = counterOf(word, { op: "feature", name }, ME, scope);
  feature.threshold =
    checkThreshold(entity, scope) ??
    (copies && { op: "compare", comparison: ">", sort: "number", left: copies, right: { op: "number", value: 0 } });
  for (const line of linesOfFeature(entity, checker)) {
    switch (line.form) {
      case "hook":
        feature.hooks.push(
          ...(line.names.length > 0 ? line.names : [undefined]).flatMap((watched) =>
            checkHook(line, watched, isRule ? { ...scope, me: undefined } : scope),
          ),
        );
        break;
      case "change":
        feature.modifiers.push(...checkModifier(line, scope));
        break;
      case "give":
        feature.gives.push(...checkGifts(line, scope));
        break;
      case "try":
        feature.tries.push(...checkTry(line, scope));
        break;
      case "lasts":
        feature.lasts = checkLasts(line, word, scope);
        break;
      case "require":
        feature.limits.push({ ...checkRequirement(line, scope), alone: line.alone });
        break;
      case "entries":
        for (const entry of line.entries) {
          const named = checker.symbols.resolve(entry.name, ["stat", "feature"], "stat", checker.report);
          const setting = named && checkSetting(entry, named, scope, entity);
          if (!setting) continue;
          const { stat, index, value } = setting;
          if (index === name) stats.get(stat.name)?.data.push({ feature: name, value });
          else if (stat.word === "track")
            reportError(
              scope,
              entry.span,
              "track-modified",
              `${stat.name} is a track, which only steps change.`,
              "Set the stat that it starts at instead.",
            );
          else
            feature.modifiers.push({
              stat: stat.name,
              index: index === undefined ? undefined : { op: "feature", name: index },
              operation: "set",
              amount: value,
              layer: checker.symbols.layerOf(entry.span),
              span: entry.span,
            });
        }
        break;
      case "tag":
        reportError(
          scope,
          line.span,
          "misplaced-line",
          "A tag belongs to something that happens, not to a feature.",
          "Put it under a hook, such as `before Test by me:`. A new tag is declared at the left margin.",
        );
        break;
      case "text":
      case "answer":
        break;
      default:
        reportMisplaced(line, "feature", checker.report);
    }
  }
  return feature;
}
