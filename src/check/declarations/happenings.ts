// Emits the node of a test, action, table or event from its shape.
import { type Line, linesWithin } from "../../../grammar/index.ts";
import { FIGHT, type Formula, formulasIn, type Happening, type Step, type Value } from "../../graph/index.ts";
import { keyOf } from "../../syntax/index.ts";
import { checkGroup } from "../expressions/groups.ts";
import { ADVENTURE } from "../load/newer-words.ts";
import type { Scope } from "../scope.ts";
import { checkQuestion } from "../statements/choices.ts";
import { checkGate, isGateLine } from "../statements/gates.ts";
import { checkOns, type Statement, subjectOfOn } from "../statements/statements.ts";
import { resolveTag } from "../statements/steps.ts";
import { reportError, checkOptionalAs, sourceText, storedSort } from "../types.ts";
import type { FullShape } from "./shapes.ts";
import { checkRows, describeRows, withZerosOnTop } from "./tables.ts";
import { textIn } from "./text.ts";

const isHeading = (line: Line): boolean =>
  isGateLine(line) || ["text", "target", "tag", "permission"].includes(line.form);

function checkTarget({ lines, start }: FullShape): Happening["target"] {
  const line = lines.findLast(({ form }) => form === "target");
  if (line?.form !== "target") return undefined;
  const { group } = checkGroup(line.group, start);
  if (group.of !== "creatures")
    reportError(
      start,
      line.group.span,
      "wrong-type",
      "A target is a creature.",
      "Write `target enemy`, `target ally` or `target anyone`. To pick a feature, add `value Spell: a spell`.",
    );
  return group;
}

/** Whether the steps read something of the target. Passing the target on to a `do` does not count. */
const readsTarget = (steps: Step[]): boolean =>
  formulasIn(steps).some((formula: Formula) => "owner" in formula && formula.owner?.op === "target");

/** Each line of an adventure that does something starts a stage, named after what it does or else by its own words. */
function inStages(steps: readonly Step[], { statements, start }: FullShape): Step[] {
  const started = new Set<Line>();
  return steps.flatMap((step): Step[] => {
    const within = ({ span }: Line): boolean => span.file === step.span.file && span.start <= step.span.start;
    const line = statements.findLast((statement) => within(statement.line))?.line;
    const acts = line && linesWithin([line]).some(({ form }) => form === "do" || form === "fight");
    if (!acts || started.has(line)) return [step];
    const done = linesWithin([line]).filter(({ form }) => form === "do" || form === "fight");
    const [only] = done;
    const words = only?.form === "do" && done.length === 1 ? only.call.happening.text : sourceText(start, line.span);
    const label = words.charAt(0).toUpperCase() + words.slice(1);
    return [{ do: "stage", index: started.add(line).size - 1, label, span: line.span }, step];
  });
}

export function checkHappening(shape: FullShape): Happening | undefined {
  const { entity, lines, start, name } = shape;
  if (!entity) return undefined;
  const isTable = entity.line.sort === "table";
  const nameOf = (line: Line): string =>
    line.form === "value" ? (shape.parts.get(keyOf(line.name.text))?.name ?? "") : "";
  const rows = isTable ? shape.statements.find(({ line }) => line.form === "on") : undefined;

  const rowLines = rows ? withZerosOnTop([rows.line, ...rows.rest], lines) : [];
  const isAdventure = entity.word === ADVENTURE;
  const checked = shape.steps((statement: Statement, scope: Scope, position: number): Step[] | undefined => {
    const { line } = statement;
    const { span } = line;
    if (line.form === "party" && isAdventure) return [];
    if (line.form === "roll") return position === shape.thrownAt ? [{ do: "after rolling", span }] : [];
    if (line.form === "outcome") return position === shape.outcomeAt ? [{ do: "decide", span }] : [];
    if (line.form === "value")
      return [...(shape.values.get(line)?.().prelude ?? []), { do: "settle", name: nameOf(line), span }];
    if (statement !== rows) return isHeading(line) ? [] : undefined;
    const subject = subjectOfOn(line, scope);
    return checkOns(
      { line: rowLines[0]!, rest: rowLines.slice(1) },
      scope,
      subject.sort === "number" ? [{ do: "no row", table: name, amount: subject.formula, span: entity.span }] : [],
    ).map((step) => (step.do === "if" && subject.sort === "number" ? { ...step, row: true } : step));
  });

  const steps = isAdventure ? inStages(checked, shape) : checked;
  // A row that could not be read would be reported again as a gap.
  if (rows && !lines.some(({ form }) => form === "broken")) {
    const rolls = steps.flatMap((step) => (step.do === "roll" && step.into.own ? [step.dice] : []));
    checkRows(name, entity.span, rowLines, rolls.length === 1 ? rolls[0] : undefined, start.report);
  }
  const values = [...shape.values].map(([line, get]): Value => {
    const { type, base, open } = get();
    const label = { text: nameOf(line), span: line.span };
    return {
      name: label.text,
      sort: storedSort(type),
      base,
      open: open && { question: checkQuestion(label, undefined, type, start, open), from: open.group },
    };
  });
  const target = checkTarget(shape);
  return {
    name,
    text: textIn(lines),
    span: entity.span,
    sort: entity.line.sort,
    lineage: shape.lineage,
    within: entity.within?.form === "kind" ? undefined : entity.within?.name,
    removed: entity.removed ? true : undefined,
    hasRounds: start.checker.symbols.lookup(FIGHT) === entity ? true : undefined,
    target,
    needsTarget: target !== undefined || readsTarget(steps),
    adventure: isAdventure || undefined,
    needsPermission: lines.some(({ form }) => form === "permission") || undefined,
    tags: lines.flatMap((line) =>
      line.form === "tag"
        ? line.names
            .flatMap((tag) => resolveTag(tag, start))
            .map((tag) => ({ name: tag, if: checkOptionalAs(line.guard, "flag", start), span: line.span }))
        : [],
    ),
    values,
    outcomes: shape.checkedOutcomes().outcomes,
    thrown: shape.thrown,
    gate: checkGate(lines, start),
    steps,
    rows: rows && shape.outcomes.size === 0 ? describeRows(rowLines, start) : undefined,
  };
}
