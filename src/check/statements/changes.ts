// `set`, `add`, `subtract`, `multiply`, `divide` and `limit`: as steps, and as the lasting modifiers of a feature.
import { type LineOf, type Operation, type Span, TEAM_WORDS } from "../../../grammar/index.ts";
import { type Formula, INDEX, type Modifier, type Step } from "../../graph/index.ts";
import { type DiagnosticCode, keyOf, placeOf, rewrite } from "../../syntax/index.ts";
import { listed } from "../../util/index.ts";
import { checkOptionSource } from "../expressions/groups.ts";
import { checkPattern } from "../expressions/patterns.ts";
import { quoteName } from "../report.ts";
import type { Scope, TypedFormula } from "../scope.ts";
import { coerce, reportError, ratingOf, checkAs, checkOptionalAs, describeType, sourceText } from "../types.ts";

function checkSubject({ subject }: LineOf<"change">, scope: Scope): TypedFormula {
  const checked = scope.checker.formula(subject, scope);
  const isRated =
    checked.formula.op !== "stat" && checked.formula.op !== "part" && ratingOf(checked.kind, scope) !== undefined;
  return isRated ? { sort: "number", formula: coerce(checked, "number", scope, subject.span) } : checked;
}

function checkAmount({ operation, amount, subject }: LineOf<"change">, type: TypedFormula, scope: Scope): Formula {
  if (operation === "set") return checkAs(amount, type, scope);
  if (type.sort !== "number" && type.sort !== "dice") {
    return reportError(
      scope,
      subject.span,
      "wrong-type",
      `\`${sourceText(scope, subject.span)}\` is ${describeType(type)}, so it can only be set.`,
      `Write \`set ${sourceText(scope, subject.span)} to ...\`.`,
    ).formula;
  }
  const sums: Operation[] = ["add", "subtract"];
  return checkAs(amount, sums.includes(operation) ? type : "number", scope);
}

const OPERATORS = {
  add: "+",
  subtract: "-",
  multiply: "*",
  divide: "/",
  "divide up": "/up",
  "at least": "max",
  "at most": "min",
} as const;

function changedLocal(line: LineOf<"change">, local: TypedFormula, scope: Scope): Formula {
  const isRoll = local.sort === "roll";
  const amount = checkAmount(line, isRoll ? { ...local, sort: "number" } : local, scope);
  const right: Formula = isRoll ? { op: "fixed", amount } : amount;
  return line.operation === "set"
    ? right
    : { op: isRoll ? "join" : "arithmetic", operator: OPERATORS[line.operation], left: local.formula, right };
}

function reportUnchangeable({ formula, sort }: TypedFormula, span: Span, scope: Scope): void {
  if (sort === "unknown") return;
  const name = sourceText(scope, span);
  const hints: Partial<Record<Formula["op"], string>> = {
    local: `Copy it first, as in \`let Result = ${name}\`, and change the copy.`,
    feature: "Features come and go with `give` and `take`.",
    holds: "Features come and go with `give` and `take`.",
    held: "Features come and go with `give` and `take`.",
  };
  const isTag = formula.op === "part" && formula.part === "tag";
  const values = [...(scope.shape?.parts.values() ?? [])].flatMap((part) =>
    part.line.form === "value" ? [part.name] : [],
  );
  const other = isTag && scope.checker.symbols.lookup(formula.name)?.form === "happening" && values.length > 0;
  const hint = other
    ? `${name} is a happening. What can be changed in ${scope.shape?.name} is ${listed(values)}.`
    : isTag
      ? `Write \`tag ${name}\` or \`untag ${name}\`.`
      : hints[formula.op];
  reportError(
    scope,
    span,
    "cannot-change",
    `\`${name}\` cannot be changed like this.`,
    hint ?? "Steps change tracks, and the values of their own happening.",
  );
}

export function checkChange(line: LineOf<"change">, scope: Scope): Step[] {
  const { operation, span, each } = line;
  if (each) {
    const { group, inner } = checkOptionSource({ sort: each }, scope);
    return [{ do: "for each", group, steps: checkChange({ ...line, each: undefined }, inner), span }];
  }
  // A value can be modified before its base is known.
  const subject = checkSubject(line, { ...scope, point: Infinity, latestRead: undefined });
  const { formula } = subject;
  if (formula.op === "target" && operation === "set")
    return [{ do: "set target", to: checkAs(line.amount, "creature", scope), span }];
  if (formula.op === "part" && formula.of === undefined && formula.part === "outcome" && operation === "set") {
    const named = checkPattern(subject, line.subject.span, { from: line.amount, span: line.amount.span }, scope);
    return named.op === "outcome is" ? [{ do: "set outcome", to: named.name, span }] : [];
  }
  if (formula.op === "part" && formula.of === undefined && formula.part === "value") {
    if (scope.timing === "after") {
      scope.report.warn(
        span,
        "too-late",
        `${scope.shape?.name} is over by now, so changing ${formula.name} does little.`,
        "Change it in a `before` or `after rolling` hook.",
      );
    }
    return [
      {
        do: "modify",
        name: formula.name,
        operation,
        amount: checkAmount(line, subject, scope),
        layer: scope.checker.symbols.layerOf(span),
        span,
      },
    ];
  }
  if (formula.op === "local" && subject.changeable)
    return [{ do: "let", name: formula.name, value: changedLocal(line, subject, scope), span }];
  if (formula.op !== "stat") {
    reportUnchangeable(subject, line.subject.span, scope);
    return [];
  }
  const entity = scope.checker.symbols.lookup(formula.name);
  if (subject.sort === "roll") {
    const hint = "Cards move with `draw`, `discard` and `shuffle`.";
    reportError(scope, line.subject.span, "cannot-change", `${formula.name} holds cards.`, hint);
    return [];
  }
  if (entity?.word === "track")
    return [{ do: "write", track: formula, operation, amount: checkAmount(line, subject, scope), span }];
  const word = entity?.word === "stat" && entity.span.file === span.file ? entity.line?.word : undefined;
  const hint =
    entity?.word === "option"
      ? `In an example, write \`option ${quoteName(formula.name)}: ...\`. For the whole game, write \`change option\` at the margin.`
      : `To change it for a while, put this line in a feature and \`give\` that.${word ? ` To store it, declare it with \`track\` at ${placeOf(word.span)}.` : ""}`;
  const message = `${sourceText(scope, line.subject.span).replace(/^(?:my|its|.*'s) /, "")} is ${entity?.word === "option" ? "an option" : "a stat"}, and steps change only tracks.`;
  scope.report.error(
    line.subject.span,
    "stat-written",
    message,
    hint,
    word && { ...rewrite(word.span, "track"), title: `Make ${formula.name} a track` },
  );
  return [];
}

export function checkModifier(line: LineOf<"change">, outer: Scope): Modifier[] {
  const { operation, guard, span, each } = line;
  const team = each && !outer.checker.symbols.kind(each.text) ? TEAM_WORDS.get(keyOf(each.text)) : undefined;
  if (team) {
    const hint = `In a rule, end the line with \`if I am a ${team}\`.`;
    reportError(outer, span, "not-indexed", "Outside a hook, `for each` goes with a kind.", hint);
    return [];
  }
  const anyIndex: Formula = { op: "local", name: INDEX };
  const scope = each
    ? { ...outer, it: { ...checkOptionSource({ sort: each }, outer).type, formula: anyIndex } }
    : outer;
  const subject = checkSubject(line, scope);
  const { formula } = subject;
  if (formula.op !== "stat" || subject.sort === "roll") {
    reportUnchangeable(subject, line.subject.span, scope);
    return [];
  }
  const entity = scope.checker.symbols.lookup(formula.name);
  const reject = (code: DiagnosticCode, message: string, hint: string): [] => {
    reportError(scope, line.subject.span, code, message, hint);
    return [];
  };
  if (entity?.word === "track") {
    const limit =
      entity.line?.form === "stat" && entity.line.to?.form === "name" ? entity.line.to.name.text : undefined;
    const name = quoteName(formula.name);
    const hint =
      limit === undefined
        ? `To start with another amount, copy the track's line from \`houserule show ${name}\`, put \`change\` before it, and write \`starts at (${formula.index?.op === "feature" ? `2 if I am Nomad and it is ${quoteName(formula.index.name)} otherwise 0` : "12 if I am Nomad otherwise 10"})\`. To change it in play, use a hook.`
        : `Change the stat ${limit} instead, or change the track in a hook, such as \`before Turn by me:\`.`;
    reportError(
      scope,
      line.subject.span,
      "track-modified",
      `${formula.name} is a track, which only steps change.`,
      hint,
      limit,
    );
    return [];
  }
  if (formula.owner && formula.owner.op !== "me")
    return reject(
      "modifies-other",
      "A feature modifies only the stats of its holder.",
      "Give the other creature a feature, in a hook.",
    );
  if (!formula.owner && scope.owner?.word !== "rule")
    return reject(
      "modifies-shared",
      `${formula.name} is shared, so no one creature's feature can modify it.`,
      "Put this line in a `rule`.",
    );
  if (each && formula.index !== anyIndex)
    return reject("not-indexed", `There is no ${formula.name} for each ${each.text}.`, "Leave out `for each`.");
  const layer = scope.checker.symbols.layerOf(span);
  return [
    {
      stat: formula.name,
      index: each ? undefined : formula.index,
      operation,
      amount: checkAmount(line, subject, scope),
      condition: checkOptionalAs(guard, "flag", scope),
      layer,
      span,
    },
  ];
}
