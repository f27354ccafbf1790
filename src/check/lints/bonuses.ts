// Warns of a bonus that no rule reads. The dice of `roll 1d20 + 5` keep their own faces, so that a rule can tell a
// natural 20. The bonus is only in the total, and is lost if only the faces are read.
import { type Formula, formulasIn, type Graph, type Happening, type StepOf, stepsIn } from "../../graph/index.ts";
import { textAt } from "../../syntax/index.ts";
import type { Report } from "../report.ts";

const hasArithmetic = (dice: Formula): boolean =>
  dice.op === "join" &&
  (dice.operator !== "+" || [dice.left, dice.right].some((part) => part.op === "fixed" || hasArithmetic(part)));

/** The rolls whose faces a formula looks at, rather than their total. */
function facesReadBy(formula: Formula): Formula[] {
  const joined = (roll: Formula): Formula[] =>
    roll.op === "join" ? [...joined(roll.left), ...joined(roll.right)] : [roll];
  if (formula.op === "pairs") return [...joined(formula.left), ...joined(formula.right)];
  if (formula.op === "pick dice" || formula.op === "keep dice") return joined(formula.roll);
  return formula.op === "read" && (formula.reading !== "total" || formula.test) ? joined(formula.roll) : [];
}

export function warnOfUnreadBonuses(graph: Graph, report: Report): void {
  const rules = [graph.happenings, graph.features];
  const steps = stepsIn(rules);
  if (!steps.some((step) => step.do === "roll" && hasArithmetic(step.dice))) return;
  const formulas = formulasIn(rules);
  const byFaces = new Set(formulas.flatMap(facesReadBy));

  const usesOfOwn = (name: string, happening: Happening): Formula[] => {
    const subtypes = graph.happenings.filter(({ lineage }) => lineage.includes(happening.name));
    const watched = new Set(subtypes.flatMap(({ lineage }) => lineage));
    const hooks = graph.features.flatMap((feature) => feature.hooks.filter((hook) => watched.has(hook.happening)));
    const kept = new Set(
      steps.flatMap((step) => (step.do === "call" && watched.has(step.call.happening) ? [step.keep] : [])),
    );
    const inside = new Set(formulasIn([subtypes, hooks]));
    return formulas.filter(
      (formula) =>
        formula.op === "part" &&
        formula.part === "roll" &&
        formula.name === name &&
        (formula.of ? kept.has(formula.of) : inside.has(formula)),
    );
  };
  const warn = ({ span }: StepOf<"roll">, uses: readonly Formula[]): void => {
    if (uses.length === 0 || !uses.every((use) => byFaces.has(use))) return;
    report.warn(
      span,
      "unread-bonus",
      `Only the faces of \`${textAt(graph.sources, span).trim()}\` are read, so its arithmetic changes nothing.`,
      "Move it to where the dice are read, as in `highest(dice) + 5 >= 15`, or read the total: `dice >= 15`.",
    );
  };

  for (const step of steps)
    if (step.do === "roll" && !step.into.own && hasArithmetic(step.dice))
      warn(
        step,
        formulas.filter((formula) => formula.op === "local" && formula.name === step.into.name),
      );
  // Without outcomes, a happening's result is its total.
  for (const happening of graph.happenings.filter(({ outcomes }) => outcomes.length > 0))
    for (const step of happening.steps)
      if (step.do === "roll" && step.into.own && hasArithmetic(step.dice))
        warn(step, usesOfOwn(step.into.name, happening));
}
