// Warns of a resource that was most likely meant for the party, and that a rule lets the foes spend as well.
import {
  calledIn,
  conjuncts,
  type Feature,
  formulasIn,
  type Formula,
  type Gate,
  type Graph,
  type Hook,
  indexGraph,
  type Stat,
  type Step,
  stepsIn,
  turnsOf,
} from "../../graph/index.ts";
import type { Report } from "../report.ts";

/** A stock such as Torches: every creature starts with some, no turn brings it back, and running out fells nobody. */
function isCommonStock({ name, base, within, refills }: Stat, graph: Graph): boolean {
  const refillsEachTurn = turnsOf(graph).some((turn) => turn.name === refills);
  const isVital = formulasIn(graph.features.map(({ threshold }) => threshold)).some(
    (one) => one.op === "stat" && one.name === name,
  );
  return base.op === "number" && base.value > 0 && within === undefined && !refillsEachTurn && !isVital;
}

const picksSomeone = (part: unknown): boolean =>
  formulasIn(part).some(({ op }) => op === "holds" || op === "side" || op === "held");

export function warnOfOpenPools(graph: Graph, report: Report): void {
  // With no fights there are no foes.
  if (!graph.happenings.some(({ hasRounds }) => hasRounds)) return;
  const { stats, features } = indexGraph(graph);
  const houseRules = graph.sources.at(-1)?.name;
  const check = (gate: Gate, steps: readonly Step[], conditions: Formula[], remedy: string): void => {
    const requirements = [...conditions, ...gate.requires.flatMap(({ condition }) => conjuncts(condition))];
    if (picksSomeone(requirements)) return;
    for (const { track, span } of gate.costs) {
      const stat = stats.get(track.name);
      if (stat && (stat.shared || (span.file === houseRules && isCommonStock(stat, graph))))
        report.warn(
          span,
          "open-pool",
          stat.shared === "all"
            ? `The foes can spend ${track.name} too, since this is open to everyone.`
            : `The foes have ${track.name} of their own, and will spend them on this too.`,
          `If it is for the party alone, ${remedy}. If the foes are meant to, say so with \`${remedy.includes("require") ? "require I am a hero or I am a foe" : "by hero or foe"}\`.`,
        );
    }
    for (const step of steps) {
      if (step.do === "if")
        check({ requires: [], costs: [] }, [...step.yes, ...step.no], [...requirements, step.condition], remedy);
      if (step.do !== "branch") continue;
      for (const option of step.options) {
        const spent = stepsIn(option.steps).flatMap((inner) =>
          inner.do === "write" && inner.operation === "subtract"
            ? [{ track: inner.track, amount: inner.amount, span: inner.span }]
            : [],
        );
        check({ ...option.gate, costs: [...option.gate.costs, ...spent] }, [], requirements, remedy);
      }
    }
  };
  const watchesTeam = ({ by = [], on = [] }: Hook): boolean =>
    [...by, ...on].some((who) => who === "hero" || who === "foe");
  for (const hook of graph.features.flatMap(({ kind, hooks }: Feature) => (kind === "rule" ? hooks : [])))
    if (!watchesTeam(hook))
      check(
        hook.gate,
        hook.steps,
        hook.condition ? [hook.condition] : [],
        "add `by hero` or `on hero` to the hook's heading",
      );
  const called = new Set(calledIn([graph.happenings, graph.features]));
  const tries = graph.features.flatMap((feature) => feature.tries);
  for (const { sort, within, name, gate, steps } of graph.happenings) {
    const isOpen = within === undefined || features.get(within)?.kind === "rule";
    const conditions = tries.flatMap(({ call, condition }) => (call.happening === name && condition) || []);
    if (sort === "action" && isOpen && !called.has(name))
      check(gate, steps, conditions, "add the line `require I am a hero`");
  }
}
