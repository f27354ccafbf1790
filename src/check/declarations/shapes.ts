// Works out a happening's shape. The names of its parts are read off its lines at once, and their types are inferred
// when first asked for.
import { type Expression, expressionsOn, type Line, type LineOf, linesWithin } from "../../../grammar/index.ts";
import type { Formula, OutcomeRule, Step } from "../../graph/index.ts";
import { keyOf, placeOf } from "../../syntax/index.ts";
import { LIMITS } from "../../util/index.ts";
import { type CheckedGroup, checkOptionSource, startScope } from "../expressions/groups.ts";
import { mergeLines } from "../load/merge.ts";
import {
  AT_START,
  type Checker,
  ME,
  type ProgramPoint,
  pure,
  rootScope,
  type Scope,
  type Shape,
  type ScheduledFormula,
  type Type,
  UNKNOWN,
} from "../scope.ts";
import { type BlockHost, StatementBlock } from "../statements/block.ts";
import { type Statement, statementsOf } from "../statements/statements.ts";
import { type EntityOf, isA } from "../symbols.ts";
import { coerce, number, checkAs, toStorable } from "../types.ts";

export interface CheckedValue {
  type: Type;
  base: Formula;
  readyAfter: ProgramPoint;
  /** The rolls hoisted out of the value's formula, which run at the value's own line. */
  prelude: Step[];
  open?: CheckedGroup;
}

export interface FullShape extends Shape {
  statements: Statement[];
  /** The scope before any of the happening's lines has run. */
  start: Scope;
  values: Map<Line, () => CheckedValue>;
  checkedOutcomes: () => { outcomes: OutcomeRule[]; readyAfter: ProgramPoint };
  /** Checks the happening's steps. `special` gives the steps of the lines that only a happening holds. */
  steps: (special: BlockHost["special"]) => Step[];
  outcomeAt: ProgramPoint;
}

export const emptyShape = (name: string): Shape => ({
  name,
  lineage: [name],
  lines: [],
  impersonal: false,
  parts: new Map(),
  outcomes: new Map(),
  outcomeReady: () => AT_START,
  thrown: [],
  thrownAt: AT_START,
});

const NO_VALUE: CheckedValue = { type: UNKNOWN, base: number(0), readyAfter: AT_START, prelude: [] };

function checkValue({ name, content }: LineOf<"value">, scope: Scope, parent: Shape | undefined): CheckedValue {
  // The parent's hooks read the value too, so an overriding value keeps the parent's type.
  const parentPart = parent?.parts.get(keyOf(name.text))?.get();
  const inherited = parentPart && { sort: parentPart.sort, kind: parentPart.kind, shape: parentPart.shape };
  if (!content)
    return {
      ...NO_VALUE,
      type: inherited ?? { sort: "number" },
      base: inherited && inherited.sort !== "number" ? { op: "none" } : number(0),
    };
  if (!("formula" in content)) {
    const open = checkOptionSource(content, startScope(scope));
    if (inherited) coerce({ ...open.type, formula: UNKNOWN.formula }, inherited, pure(scope), name.span);
    return { ...NO_VALUE, type: open.type, base: open.type.sort === "number" ? number(0) : { op: "none" }, open };
  }
  const { span } = content.formula;
  const prelude: Step[] = [];
  const inner = { ...scope, prelude, latestRead: { until: AT_START } } satisfies Scope;
  const checked = scope.checker.formula(content.formula, inner);
  const kept = checked.sort === "result" ? toStorable(checked, inner, span) : checked;
  const type = inherited ?? {
    sort: kept.sort === "roll" ? "number" : kept.sort === "none" ? "creature" : kept.sort,
    kind: kept.kind,
    shape: kept.shape,
  };
  const base = coerce(kept, type, inner, span);
  return { type, base, prelude, readyAfter: prelude.length > 0 ? scope.point : inner.latestRead.until };
}

function checkOutcomes(shape: Shape, scope: Scope): { outcomes: OutcomeRule[]; readyAfter: ProgramPoint } {
  const inner = { ...pure(scope), latest: undefined, latestRead: { until: AT_START } } satisfies Scope;
  const lines = [...shape.outcomes.values()];
  const outcomes = lines.map((line, index): OutcomeRule => {
    const parent = line.parent && shape.outcomes.get(keyOf(line.parent.text));
    if (line.parent && !parent)
      scope.report.unknown(line.parent, `outcome of ${shape.name}`, () => lines.map(({ name }) => name.text));
    const misordered = parent && lines.indexOf(parent) >= index;
    if (misordered)
      scope.report.error(
        line.span,
        "outcome-order",
        `${parent.name.text} must be declared before ${line.name.text}.`,
        "Move this line below it.",
      );
    const earlierFallback = lines
      .slice(0, index)
      .find((other) => !other.condition && keyOf(other.parent?.text ?? "") === keyOf(line.parent?.text ?? ""));
    if (earlierFallback && !line.condition)
      scope.report.error(
        line.span,
        "two-otherwise",
        `${earlierFallback.name.text} is already the outcome when no other holds.`,
        "Give one of them a condition.",
      );
    return {
      name: line.name.text,
      parent: misordered ? undefined : parent?.name.text,
      condition: line.condition && checkAs(line.condition, "flag", inner),
    };
  });
  return { outcomes, readyAfter: inner.latestRead.until };
}

/** Lines that are about the actor or the target even when they name neither. */
const PERSONAL_LINES = new Set<Line["form"]>(["value", "act", "give", "take", "summon", "may", "choose", "cost"]);

/** `it` and `anyone` mean the same whoever acts. Every other pronoun and crowd is relative to the actor or the target. */
const isPersonal = (expression: Expression): boolean =>
  (expression.form === "pronoun" && expression.who !== "it") ||
  (expression.form === "crowd" && expression.who !== "anyone");

const involvesSomeone = (line: Line): boolean => PERSONAL_LINES.has(line.form) || expressionsOn(line).some(isPersonal);

export function shapeOf(entity: EntityOf<"happening">, checker: Checker): FullShape {
  const { report, symbols } = checker;
  const base =
    entity.line.parent && symbols.resolve(entity.line.parent, ["happening"], "test, action, table or event", report);
  let parent = isA(base, "happening") ? checker.shape(base) : undefined;
  if (parent && parent.lineage.length >= LIMITS.nesting) {
    parent = report.error(
      entity.span,
      "limit-nesting",
      `${entity.name} is a kind of more things than the limit of ${LIMITS.nesting}.`,
      "Shorten the chain of `is a`.",
    );
  }
  const lines = parent
    ? mergeLines(
        parent.lines.filter(({ form }) => form !== "text"),
        entity.body,
        false,
      )
    : entity.body;
  const statements = statementsOf(lines);
  const shape: Shape = {
    ...emptyShape(entity.name),
    entity,
    parent,
    lines,
    lineage: [entity.name, ...(parent?.lineage ?? [])],
  };
  shape.impersonal = entity.line.sort === "event" && !linesWithin(lines).some(involvesSomeone);
  const start = rootScope(checker, { me: ME, shape, owner: entity });

  const rollNames = new Map<Line, string>();
  let special: BlockHost["special"] = () => undefined;
  let block: StatementBlock | undefined;
  const blockOf = (): StatementBlock =>
    (block ??= new StatementBlock(statements, start, {
      ownRoll: (line) => rollNames.get(line),
      special: (...all) => special(...all),
    }));
  const scopeAt = (position: number): Scope => blockOf().scopes[position] ?? start;

  const values: FullShape["values"] = new Map();
  const reportIfTaken = (name: string, line: Line, taken: { span: Line["span"] } | undefined): void => {
    if (taken)
      report.error(
        line.span,
        "declared-twice",
        `${entity.name} already has ${name}, at ${placeOf(taken.span)}.`,
        "Choose another name, or remove one of the two lines.",
      );
  };
  const addPart = (name: string, line: Line, get: () => ScheduledFormula): void => {
    reportIfTaken(name, line, shape.parts.get(keyOf(name))?.line);
    shape.parts.set(keyOf(name), { name, line, get });
  };
  let outcomeAt = AT_START;
  statements.forEach(({ line }, position) => {
    if (line.form === "value") {
      const name = parent?.parts.get(keyOf(line.name.text))?.name ?? line.name.text;
      const value = checker.lazy(name, line.name.span, NO_VALUE, () => checkValue(line, scopeAt(position), parent));
      values.set(line, value);
      addPart(name, line, () => ({
        ...value().type,
        readyAfter: value().readyAfter,
        formula: { op: "part", part: "value", name },
      }));
    } else if (line.form === "roll") {
      const name =
        (line.name && parent?.parts.get(keyOf(line.name.text))?.name) ??
        line.name?.text ??
        `dice ${rollNames.size + 1}`;
      if (rollNames.size === 0 || shape.thrownAt === position - 1) {
        shape.thrown = [...shape.thrown, name];
        shape.thrownAt = position;
      }
      rollNames.set(line, name);
      if (line.name)
        addPart(name, line, () => ({
          sort: "roll",
          readyAfter: position,
          formula: { op: "part", part: "roll", name },
        }));
    } else if (line.form === "outcome") {
      reportIfTaken(line.name.text, line, shape.outcomes.get(keyOf(line.name.text)));
      shape.outcomes.set(keyOf(line.name.text), line);
      outcomeAt = position;
    }
  });
  const checkedOutcomes = checker.lazy(
    `the outcome of ${entity.name}`,
    statements[outcomeAt]?.line.span ?? entity.span,
    { outcomes: [], readyAfter: AT_START },
    () => checkOutcomes(shape, scopeAt(outcomeAt)),
  );
  shape.local = (key) => blockOf().local(key);
  shape.outcomeReady = () => checkedOutcomes().readyAfter;
  const steps = (hostSteps: BlockHost["special"]): Step[] => {
    special = hostSteps;
    return blockOf().steps();
  };
  return Object.assign(shape, { statements, start, values, checkedOutcomes, steps, outcomeAt });
}
