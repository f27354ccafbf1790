// Ties the checker's mutually recursive parts together. Declarations may refer to each other in any order, so stats and
// happenings are checked on demand and memoised.
import type { Line, Span } from "../../grammar/index.ts";
import type { Graph } from "../graph/index.ts";
import { keyOf, type Source } from "../syntax/index.ts";
import { append, LIMITS } from "../util/index.ts";
import { linesOfFeature } from "./declarations/features.ts";
import { ownFeaturesOf } from "./declarations/own-rules.ts";
import { type FullShape, shapeOf } from "./declarations/shapes.ts";
import { type CheckedStat, checkStatBase, outlineOf } from "./declarations/stats.ts";
import { checkFormula } from "./expressions/formulas.ts";
import type { Report } from "./report.ts";
import type { Checker, ScopeListener } from "./scope.ts";
import { checkSteps } from "./statements/block.ts";
import type { Entity, EntityOf, SymbolTable } from "./symbols.ts";

export interface FullChecker extends Checker {
  stat(entity: EntityOf<"stat">): CheckedStat;
  shape(entity: EntityOf<"happening">): FullShape;
  /** The text of every question that the rules ask, by key. */
  questions: Map<string, string>;
}

export interface Ruleset {
  graph: Graph;
  /** Checks the text of a request against these rules. */
  checker: FullChecker;
}

function collectQuestions(lines: readonly Line[], questions: Map<string, string>): void {
  for (const line of lines) {
    const label =
      line.form === "may" || line.form === "choose"
        ? line.question
        : line.form === "value" && line.content && !("formula" in line.content)
          ? line.name
          : undefined;
    if (label) questions.set(keyOf(label.text), label.text);
    collectQuestions(line.body, questions);
  }
}

/** `lines` are the top-level lines of every file, which are searched for questions. */
export function createChecker(
  symbols: SymbolTable,
  report: Report,
  sources: Source[],
  lines: readonly Line[],
  listener?: ScopeListener,
): FullChecker {
  const inProgress: string[] = [];
  const counts = new Map<string, number>();
  const stats = new Map<Entity, () => CheckedStat>();
  const shapes = new Map<Entity, () => FullShape | undefined>();

  function lazy<T>(name: string, span: Span, fallback: T, compute: () => T): () => T {
    let result: { value: T } | undefined;
    let startedAt = -1;
    return () => {
      if (result) return result.value;
      if (startedAt >= 0) {
        const cycle = [...inProgress.slice(startedAt), name].join(" needs ");
        report.error(
          span,
          "circle",
          `${name} depends on itself: ${cycle}.`,
          "Break the circle: one of them must stand on its own.",
        );
        return fallback;
      }
      if (inProgress.length >= LIMITS.nesting) {
        report.error(
          span,
          "limit-nesting",
          `${name} is in a chain of declarations longer than the limit of ${LIMITS.nesting}.`,
          "Shorten the chain.",
        );
        return fallback;
      }
      startedAt = inProgress.push(name) - 1;
      result = { value: compute() };
      inProgress.pop();
      return result.value;
    };
  }

  const checker: FullChecker = {
    symbols,
    report,
    listener,
    sources,
    ownFeatures: ownFeaturesOf(symbols),
    answers: new Map(),
    questions: new Map(),
    lazy,
    formula: checkFormula,
    steps: checkSteps,
    fresh(stem) {
      counts.set(stem, (counts.get(stem) ?? 0) + 1);
      return `${stem}#${counts.get(stem)}`;
    },
    stat(entity) {
      let get = stats.get(entity);
      if (!get) {
        const outline = outlineOf(entity, checker);
        stats.set(entity, (get = lazy(entity.name, entity.span, outline, () => checkStatBase(entity, outline))));
      }
      return get();
    },
    shape(entity) {
      const get =
        shapes.get(entity) ??
        lazy<FullShape | undefined>(entity.name, entity.span, undefined, () => shapeOf(entity, checker));
      shapes.set(entity, get);
      return get() ?? shapeOf({ ...entity, line: { ...entity.line, parent: undefined } }, checker);
    },
  };

  collectQuestions(lines, checker.questions);
  for (const source of [...symbols.each("feature"), ...checker.ownFeatures.values()]) {
    if (source.removed) continue;
    for (const line of linesOfFeature(source, checker))
      if (line.form === "answer") append(checker.answers, keyOf(line.question.text), { line, source });
  }
  return checker;
}
