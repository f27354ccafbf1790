// Checks an example, and lowers it to a scene whose `expect` lines are `report` steps.
import type { Expression, Line, LineOf, Name } from "../../../grammar/index.ts";
import type { Argument, CastMember, Scene, Step } from "../../graph/index.ts";
import { keyOf } from "../../syntax/index.ts";
import type { Report } from "../report.ts";
import { type Checker, ownScope, rootScope, type Scope, type TypedFormula } from "../scope.ts";
import { StatementBlock } from "../statements/block.ts";
import { checkNestedCall, resolveHappening } from "../statements/calls.ts";
import { statementsOf, withRolls } from "../statements/statements.ts";
import { type EntityOf, isA } from "../symbols.ts";
import { reportError, checkAs, shown, sourceText } from "../types.ts";
import { checkBuild, creatureOf } from "./builds.ts";

const BLANK_CREATURE = "Someone";

/** The creatures of an example. A creature of the ruleset that is only mentioned joins as an opponent. */
class ExampleCast {
  readonly members: CastMember[] = [];
  private readonly scope: Scope;

  constructor(scope: Scope) {
    this.scope = scope;
  }

  private indexOf(name: string): number {
    return this.members.findIndex((member) => keyOf(member.name) === keyOf(name));
  }

  addGiven({ name, side, entries }: LineOf<"given">): void {
    if (this.indexOf(name.text) >= 0)
      reportError(
        this.scope,
        name.span,
        "declared-twice",
        `${name.text} is already in this example.`,
        "Choose another name.",
      );
    const { symbols } = this.scope.checker;
    const namesake = symbols.lookup(name.text);
    // A name that an example made up is not the creature that a later file calls so.
    const isLater = namesake && !namesake.line?.mode && symbols.layerOf(namesake.span) > symbols.layerOf(name.span);
    const isCreature = namesake?.form === "creature" && !(isLater && entries.length > 0);
    const isListed = entries[0]?.span.start === name.span.start;
    const { build } = checkBuild(
      isCreature && !isListed ? [{ name, span: name.span }, ...entries] : entries,
      this.scope,
      true,
    );
    this.members.push({ name: name.text, side, build });
  }

  find = (name?: Name): TypedFormula | undefined => {
    const { checker, report } = this.scope;
    let index = this.indexOf(name?.text ?? BLANK_CREATURE);
    if (index < 0) {
      const entity = name && checker.symbols.lookup(name.text);
      if (name && !isA(entity, "creature")) return undefined;
      if (name && entity) checker.symbols.checkUse(entity, name, report, true);
      const build = isA(entity, "creature") ? creatureOf(entity, checker).build : { features: [], values: [] };
      index =
        this.members.push({ name: name?.text ?? BLANK_CREATURE, side: this.members.length > 0 ? 2 : 1, build }) - 1;
    }
    return { sort: "creature", formula: { op: "cast", index } };
  };
}

export function checkOption(name: Name, value: Expression, scope: Scope): Argument[] {
  const { symbols } = scope.checker;
  const option = symbols.lookupFuzzy(name.text);
  if (isA(option, "stat") && option.word === "option")
    return [{ name: option.name, value: checkAs(value, scope.checker.stat(option), scope) }];
  const options = symbols
    .all("stat")
    .filter(({ word }) => word === "option")
    .map((entity) => entity.name);
  scope.report.unknown(name, "option", () => options, options.length > 0 ? undefined : "This ruleset has no options.");
  return [];
}

export function checkQuestionAsked(label: Name, questions: ReadonlyMap<string, string>, report: Report): void {
  if (questions.has(keyOf(label.text))) return;
  report.unknown(
    label,
    "question",
    () => questions.values(),
    "A question is the text after `may` or `choose`, or the name of an open value.",
    (text) => `"${text}"`,
  );
}

function checkExampleLine(line: Line, scope: Scope, options: Argument[]): Step[] | undefined {
  const { span } = line;
  switch (line.form) {
    case "given":
    case "text":
      return [];
    case "stat":
      if (line.sort !== "option" || !line.starts || !("formula" in line.starts)) return undefined;
      options.push(...checkOption(line.name, line.starts.formula, rootScope(scope.checker, { report: scope.report })));
      return [];
    case "dice":
      return [{ do: "script dice", faces: line.faces, span }];
    case "answer": {
      const { value, question } = line;
      if (!value) {
        reportError(
          scope,
          span,
          "bad-answer",
          "In an example, an answer names what is picked.",
          `Write it after a colon: \`answer "${question.text}": yes\`.`,
        );
        return [];
      }
      const answer =
        value.form === "text" ? value.value : value.form === "name" ? value.name.text : sourceText(scope, value.span);
      return [{ do: "script answer", label: question.text, answer, span }];
    }
    case "expect":
      return withRolls(scope, (inner) => {
        const sort = line.odds?.measure === "mean" ? "number" : "flag";
        return [
          {
            do: "report",
            value: shown({ sort, formula: checkAs(line.value, sort, inner) }, inner, span),
            odds: line.odds,
            span,
          },
        ];
      });
    case "expect refusal": {
      const shape = resolveHappening(line.call.happening, scope);
      if (!shape) return [];
      return withRolls(scope, (inner) => [
        {
          do: "call",
          call: checkNestedCall(line.call, shape, inner),
          inherits: false,
          pays: true,
          queued: false,
          must: "be refused",
          span,
        },
      ]);
    }
    default:
      return undefined;
  }
}

/** A build is fixed before any creature is there, so a figure in it cannot name one. */
function reportCastInBuilds(givens: readonly LineOf<"given">[], { symbols }: Checker, report: Report): void {
  const cast = new Set(givens.map(({ name }) => keyOf(name.text)));
  for (const { name: owner, entries } of givens)
    for (const { name, value } of entries)
      if (value?.form === "name" && cast.has(keyOf(value.name.text)) && !symbols.lookupFuzzy(value.name.text))
        report.error(
          value.span,
          "not-known-yet",
          `${value.name.text} is not there yet when ${owner.text} is built.`,
          `Write a step below instead: \`set ${owner.text}'s ${name.text} to ${value.name.text}\`.`,
        );
}

export function checkExample({ body, span, name }: EntityOf<"example">, checker: Checker, report: Report): Scene {
  const cast = new ExampleCast(ownScope(checker, { report }));
  const givens = body.filter((line) => line.form === "given");
  reportCastInBuilds(givens, checker, report);
  for (const line of givens) cast.addGiven(line);
  if (!body.some(({ form }) => form === "expect" || form === "expect refusal" || form === "broken")) {
    report.warn(
      span,
      "expects-nothing",
      `"${name}" expects nothing, so it shows only that the rules run.`,
      "Add a line such as `expect Ada's Speed = 20`.",
    );
  }
  const options: Argument[] = [];
  const scope = rootScope(checker, { report, findInCast: cast.find, point: Infinity });
  const steps = new StatementBlock(statementsOf(body), scope, {
    special: ({ line }, here) => checkExampleLine(line, here, options),
  }).steps();
  return { cast: cast.members, options, steps };
}
