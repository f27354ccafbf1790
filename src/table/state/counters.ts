import { type Frequency, type Gate, type Graph, type Step, stepsIn } from "../../graph/index.ts";
import type { TableRules } from "./table-rules.ts";

const countersByGraph = new WeakMap<Graph, Map<string, Frequency>>();

/**
 * Each `once per` line, under a name that edits elsewhere leave alone: `Hex`, `Berserker, Rage`,
 * `Lucky, after rolling Test`.
 */
export function countersOf(graph: Graph): Map<string, Frequency> {
  const counters = countersByGraph.get(graph) ?? new Map<string, Frequency>();
  if (countersByGraph.has(graph)) return counters;
  countersByGraph.set(graph, counters);
  const seen = new Set<string>();
  const add = (name: string, { frequency }: Gate): void => {
    if (!frequency || seen.has(frequency.id)) return;
    seen.add(frequency.id);
    let free = name;
    for (let count = 2; counters.has(free); count++) free = `${name} (${count})`;
    counters.set(free, frequency);
  };
  const addOptions = (owner: string, steps: readonly Step[]): void => {
    for (const step of stepsIn(steps))
      for (const { label, gate } of step.do === "branch" ? step.options : [])
        add(`${owner}, ${step.do === "branch" && step.optional ? step.question.label : label}`, gate);
  };
  for (const { name, hooks } of graph.features) {
    for (const { timing, happening, gate, steps } of hooks) {
      add(
        `${name}, ${{ before: "before", rolling: "after rolling", instead: "instead of", after: "after" }[timing]} ${happening}`,
        gate,
      );
      addOptions(name, steps);
    }
  }
  for (const { name, gate, steps } of graph.happenings) {
    add(name, gate);
    addOptions(name, steps);
  }
  return counters;
}

/** Finds it under its owner's new name too. */
export function counterNamed(rules: TableRules, name: string): Frequency | undefined {
  const renamed = name.replace(/^[^,]+/, (owner) => rules.lookup(owner)?.name ?? owner);
  return countersOf(rules.graph).get(name) ?? countersOf(rules.graph).get(renamed);
}
