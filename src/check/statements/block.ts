// Checks a block of statements in two passes. The first builds each statement's scope: the names bound so far, and what
// `dice` and `outcome` mean there. The second checks statements on demand, because a hook or another happening may need
// the type of a value before the block is reached.
import type { Line, LineOf, Name } from "../../../grammar/index.ts";
import type { RollPlace, Step } from "../../graph/index.ts";
import { keyOf, placeOf } from "../../syntax/index.ts";
import { article } from "../../util/index.ts";
import { checkOptionSource } from "../expressions/groups.ts";
import { quoteName } from "../report.ts";
import {
  AT_START,
  findLocal,
  type Local,
  pure,
  type Scope,
  type Throw,
  type ScheduledFormula,
  type TypedFormula,
  UNKNOWN,
} from "../scope.ts";
import { reportError, checkAs, rollAt, toStorable, storedSort, firstThrowOf } from "../types.ts";
import { checkNestedCall, resolveHappening } from "./calls.ts";
import { checkQuestion } from "./choices.ts";
import { encounterNamed, encounterStep, reportMisspeltEncounter } from "./encounters.ts";
import { reportMisplaced } from "./placement.ts";
import { checkStatement, type Statement, statementsOf, withGuard } from "./statements.ts";

/** How the top-level block of a happening, an example or a request differs from a nested block. */
export interface BlockHost {
  /** The name under which the happening keeps a roll. */
  ownRoll?: (line: Line) => string | undefined;
  /** The steps for a line that only this host allows, or undefined for an ordinary line. */
  special: (statement: Statement, scope: Scope, position: number) => Step[] | undefined;
}

export class StatementBlock {
  /** The scope of each statement, by position. */
  readonly scopes: Scope[] = [];
  private readonly checks: (() => Step[])[] = [];
  private readonly names = new Map<string, Local>();
  private readonly host?: BlockHost;
  /** During the first pass, the scope that the next statement starts from. */
  private nextScope: Scope;

  constructor(statements: readonly Statement[], scope: Scope, host?: BlockHost) {
    this.host = host;
    this.nextScope = scope;
    statements.forEach((statement, position) => {
      const point = host?.ownRoll ? position : scope.point;
      const here = { ...this.nextScope, point, locals: { names: this.names, position, outer: scope.locals } };
      this.scopes.push(here);
      scope.listener?.onScope(statement.line.span, here);
      this.checks.push(this.plan(statement, here, position, statements[position - 1]?.line.form === "roll"));
    });
  }

  steps(): Step[] {
    return this.checks.flatMap((check) => check());
  }

  local(key: string): TypedFormula | undefined {
    return this.names.get(key)?.get();
  }

  private bind(name: Name, position: number, scope: Scope, get: () => TypedFormula): void {
    const duplicate =
      this.names.get(keyOf(name.text)) ??
      (scope.resultLocal === undefined ? scope.shape?.parts.get(keyOf(name.text))?.line : undefined);
    if (duplicate)
      reportError(
        scope,
        name.span,
        "declared-twice",
        `${name.text} is already named, at ${placeOf(duplicate.span)}.`,
        "Choose another name.",
      );
    const readyAfter = this.host?.ownRoll ? position : AT_START;
    this.names.set(keyOf(name.text), {
      name: name.text,
      span: name.span,
      position,
      get: (): ScheduledFormula => ({ ...get(), readyAfter }),
    });
  }

  /** The first pass for one statement. It updates `nextScope`, and returns the second pass. */
  private plan(statement: Statement, scope: Scope, position: number, followsRoll: boolean): () => Step[] {
    const { line } = statement;
    const guarded = (check: (scope: Scope) => Step[]) => (): Step[] => withGuard(line, scope, check);
    if (line.form === "choose" && line.count !== undefined)
      reportError(
        scope,
        line.span,
        "misplaced-line",
        "Only a family chooses several at once.",
        "Among steps, write a `choose` line for each.",
      );
    if (line.form === "choose" && line.index)
      reportError(
        scope,
        line.index.span,
        "not-indexed",
        "Only a family chooses a stat `for` something.",
        "Leave out `for`.",
      );
    if (line.form === "let" || (line.form === "choose" && line.source)) return this.planBinding(line, scope, position);
    if (line.form === "do") return guarded(this.planCall(line, scope, position));
    if (line.form === "outcome") this.nextScope = { ...this.nextScope, latest: { own: "outcome" } };
    if (line.form === "roll") {
      const roll = guarded(this.planRoll(line, scope, position, followsRoll));
      return () => [...roll(), ...(this.host?.special(statement, scope, position) ?? [])];
    }
    return () =>
      this.host?.special(statement, scope, position) ??
      withGuard(line, scope, (inner) => checkStatement(statement, inner));
  }

  private planBinding(line: LineOf<"let" | "choose">, scope: Scope, position: number): () => Step[] {
    const name = line.form === "let" ? line.name : line.question;
    const local = scope.checker.fresh(name.text);
    const checked = scope.checker.lazy(name.text, name.span, { type: UNKNOWN, steps: [] as Step[] }, () => {
      const prelude: Step[] = [];
      const inner = { ...scope, prelude };
      const { span } = line;
      if (line.guard)
        reportError(
          scope,
          line.guard.span,
          "needs-otherwise",
          `What is ${name.text} when this does not hold?`,
          "Add `otherwise` and a value.",
        );
      if (line.form === "let") {
        const type = toStorable(scope.checker.formula(line.value, inner), inner, line.value.span);
        return { type, steps: [...prelude, { do: "let", name: local, value: type.formula, span } as const] };
      }
      for (const stray of line.body) reportMisplaced(stray, "choice", scope.report);
      const among = checkOptionSource(line.source ?? { sort: name }, inner);
      const question = checkQuestion(name, line.by, among.type, scope, among);
      const type = { ...among.type, holder: among.inner.it?.holder, formula: UNKNOWN.formula };
      return {
        type,
        steps: [
          ...prelude,
          { do: "choose", question, into: local, sort: storedSort(type), from: among.group, span } as const,
        ],
      };
    });
    this.bind(name, position, scope, () => ({
      ...checked().type,
      changeable: line.form === "let",
      formula: { op: "local", name: local },
    }));
    return () => checked().steps;
  }

  private planRoll(
    line: LineOf<"roll">,
    scope: Scope,
    position: number,
    followsRoll: boolean,
  ): (scope: Scope) => Step[] {
    const named =
      line.dice.form === "name" &&
      !findLocal(scope.locals, keyOf(line.dice.name.text)) &&
      !scope.shape?.parts.has(keyOf(line.dice.name.text))
        ? scope.checker.symbols.lookup(line.dice.name.text)
        : undefined;
    if (named?.form === "happening") {
      this.nextScope = { ...this.nextScope, latest: { result: UNKNOWN } };
      reportError(
        scope,
        line.span,
        "wrong-sort",
        `${named.name} is ${article(named.word)}, not dice.`,
        `Write \`do ${named.name}\`.`,
        `do ${quoteName(named.name)}`,
      );
      return () => [];
    }
    const own = this.host?.ownRoll?.(line);
    const into: RollPlace = { name: own ?? scope.checker.fresh(line.name?.text ?? ""), own: own !== undefined };
    if (line.name && !into.own) this.bind(line.name, position, scope, () => ({ sort: "roll", formula: rollAt(into) }));
    const earlier = followsRoll && scope.resultLocal === undefined ? (scope.thrown?.places ?? []) : [];
    const thrown: Throw = { places: [...earlier, into], readyAfter: into.own ? position : AT_START };
    const keepsOutcome = into.own && this.nextScope.latest && "own" in this.nextScope.latest;
    this.nextScope = {
      ...this.nextScope,
      thrown,
      latest: keepsOutcome ? this.nextScope.latest : { thrown },
      ...(scope.findInCast ? { shape: undefined, resultLocal: undefined } : {}),
    };
    return (inner) => [
      { do: "roll", into, dice: checkAs(line.dice, "dice", inner), label: line.name?.text, span: line.span },
    ];
  }

  private planCall(line: LineOf<"do">, scope: Scope, position: number): (scope: Scope) => Step[] {
    const { pays, queued, span } = line;
    const encounter = encounterNamed(line.call.happening.text, scope);
    if (encounter) {
      const { by, on, entries } = line.call;
      if (by ?? on ?? entries[0] ?? line.keep ?? (queued || pays))
        reportError(
          scope,
          span,
          "misplaced-line",
          `${encounter.name} is an encounter, which the whole party meets.`,
          `Write just \`do ${quoteName(encounter.name)}\`.`,
        );
      return (inner) => encounterStep(encounter, inner, span);
    }
    const shape = reportMisspeltEncounter(line.call.happening, scope)
      ? undefined
      : resolveHappening(line.call.happening, scope);
    const keep = scope.checker.fresh(line.keep?.text ?? shape?.name ?? "");
    const result: TypedFormula = shape ? { sort: "result", shape, formula: { op: "local", name: keep } } : UNKNOWN;
    if (line.keep) this.bind(line.keep, position, scope, () => result);
    if (line.keep && queued)
      reportError(
        scope,
        span,
        "not-known-yet",
        "What comes of `then do` is not known until later, so `let` cannot keep it.",
        "Leave out `then`, or leave out `let`.",
      );
    if (!shape || (!queued && shape.outcomes.size > 0)) this.nextScope = { ...this.nextScope, latest: { result } };
    if (shape && scope.findInCast) {
      // An example reads the values and dice of what it last did.
      const thrown = shape.thrown.length > 0 ? { places: firstThrowOf(shape), readyAfter: AT_START } : undefined;
      this.nextScope = { ...this.nextScope, shape, resultLocal: keep, thrown, latest: { result } };
    }
    if (!shape) return () => [];
    const inherits = shape.entity?.line.sort === "event" && !scope.timing && !scope.findInCast;
    const must = scope.findInCast ? "happen" : undefined;
    return (inner) => [
      {
        do: "call",
        call: checkNestedCall(line.call, shape, inner),
        keep,
        inherits,
        pays,
        queued: queued && !scope.findInCast,
        must,
        span,
      },
    ];
  }
}

export const checkSteps = (lines: Line[], scope: Scope): Step[] =>
  new StatementBlock(statementsOf(lines), pure(scope)).steps();
