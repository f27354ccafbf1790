// Questions: `may`, `choose`, and the `answer` lines with which automatic play settles them.
import type { Expression, Line, LineOf, Name, PreferenceSyntax, Span } from "../../../grammar/index.ts";
import type { Answer, Formula, Preference, Question, Step } from "../../graph/index.ts";
import { keyOf } from "../../syntax/index.ts";
import type { CheckedGroup } from "../expressions/groups.ts";
import { pure, type Scope, type Type, unnamedCreature } from "../scope.ts";
import { reportError, number, checkAs, checkOptionalAs } from "../types.ts";
import { checkGate, isGateLine } from "./gates.ts";
import { reportMisplaced } from "./placement.ts";

export function checkPreference(preference: PreferenceSyntax, scope: Scope): Preference {
  if (preference.direction === "random") return preference;
  if (preference.direction !== "first")
    return { direction: preference.direction, key: checkAs(preference.key, "number", scope) };
  return {
    direction: "highest",
    key: { op: "if", condition: checkAs(preference.key, "flag", scope), yes: number(1), no: number(0) },
  };
}

/** Each `answer` line is checked in the scope of the question, so that it sees the values and tags there. */
export function checkQuestion(
  label: Name,
  by: Expression | undefined,
  type: Type,
  scope: Scope,
  among?: CheckedGroup,
): Question {
  const asks: Formula = checkOptionalAs(by, "creature", pure(scope)) ?? unnamedCreature(scope);
  if (!by && !scope.me && (!scope.shape || scope.findInCast))
    reportError(scope, label.span, "needs-owner", "Who is asked?", "Add `by` and a creature.");
  const layerOf = (span: Span): number => scope.checker.symbols.layerOf(span);
  const latestFirst = (scope.checker.answers.get(keyOf(label.text)) ?? []).toSorted(
    ({ line: a }, { line: b }) => layerOf(b.span) - layerOf(a.span) || b.span.start - a.span.start,
  );
  const answers = latestFirst.map(({ line, source }): Answer => {
    const answerScope: Scope = { ...pure(among?.inner ?? scope), me: asks, latestRead: undefined };
    if (!among && line.preferences.length > 0)
      reportError(
        scope,
        line.span,
        "bad-answer",
        `"${label.text}" has nothing to prefer among.`,
        `Answer it after a colon: \`answer "${label.text}": ${type.sort === "flag" ? "yes" : '"..."'}\`.`,
      );
    const preferences = among ? line.preferences.map((preference) => checkPreference(preference, answerScope)) : [];
    return {
      source: source.name,
      value: checkOptionalAs(line.value, type, { ...answerScope, it: scope.it, subject: scope.subject }),
      preferences,
      span: line.span,
    };
  });
  return { label: label.text, asks, answers };
}

export function checkMay(line: LineOf<"may">, otherwise: Step[], scope: Scope): Step {
  const question = checkQuestion(line.question, line.by, { sort: "flag" }, scope);
  const gate = checkGate(line.body, { ...scope, me: question.asks }, line.frequency);
  const steps = scope.checker.steps(
    line.body.filter((inner) => !isGateLine(inner)),
    scope,
  );
  return {
    do: "branch",
    question,
    optional: true,
    options: [{ label: "yes", gate, steps }],
    otherwise,
    span: line.span,
  };
}

export function checkBranches(line: LineOf<"choose">, otherwise: Step[], scope: Scope): Step {
  const question = checkQuestion(line.question, line.by, { sort: "text" }, scope);
  if (line.body.length === 0)
    reportError(
      scope,
      line.span,
      "empty-block",
      "There is nothing to choose from.",
      'Add `from` and a group, or indent `option "...":` lines under it.',
    );
  const options = line.body.flatMap((option: Line) => {
    if (option.form !== "option") {
      reportMisplaced(option, "choice", scope.report);
      return [];
    }
    const steps = scope.checker.steps(
      option.body.filter((inner) => !isGateLine(inner)),
      scope,
    );
    return [{ label: option.label.text, gate: checkGate(option.body, { ...scope, me: question.asks }), steps }];
  });
  const labels = options.map(({ label }) => label);
  for (const { value, span } of question.answers) {
    if (value?.op === "text" && !labels.some((label) => keyOf(label) === keyOf(value.value))) {
      scope.report.error(
        span,
        "bad-answer",
        `"${value.value}" is not an option of "${question.label}".`,
        `Its options are ${labels.join(", ")}.`,
      );
    }
  }
  return { do: "branch", question, optional: false, options, otherwise, span: line.span };
}
