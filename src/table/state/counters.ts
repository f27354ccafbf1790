// Names for the counters of `once per` lines. A snapshot stores uses by these names, since a graph's own ids change
// with any edit to the rules.
import { type Frequency, type Gate, type Graph, type Step, stepsIn } from "../../graph/index.ts";
import type { TableRules } from "./table-rules.ts";

/** Saved games hold these words, so they never change. */
const TIMING_WORDS = { before: "before", rolling: "after rolling", instead: "instead of", after: "after" };

const countersByGraph = new WeakMap<Graph, Map<string, Frequency>>();

/**
 * Each `once per` line, by its owner and its heading or question: `Hex`, `Berserker, Rage`,
 * `Lucky, after rolling Test`. Lines that would share a name are numbered in order.
 */
export function countersOf(graph: Graph): Map<string, Frequency> {
  const cached = countersByGraph.get(graph);
  if (cached) return cached;
  const counters = new Map<string, Frequency>();
  countersByGraph.set(graph, counters);
  const seen = new Set<string>();
  const add = (name: string, { frequency }: Gate): void => {
    if (!frequency || seen.has(frequency.id)) return;
    seen.add(frequency.id);
    let unique = name;
    for (let count = 2; counters.has(unique); count++) unique = `${name} (${count})`;
    counters.set(unique, frequency);
  };
  const addOptions = (owner: string, steps: readonly Step[]): void => {
    for (const step of stepsIn(steps))
      for (const { label, gate } of step.do === "branch" ? step.options : [])
        add(`${owner}, ${step.do === "branch" && step.optional ? step.question.label : label}`, gate);
  };
  for (const { name, hooks } of graph.features) {
    for (const { timing, happening, gate, steps } of hooks) {
      add(`${name}, ${TIMING_WORDS[timing]} ${happening}`, gate);
      addOptions(name, steps);
    }
  }
  for (const { name, gate, steps } of graph.happenings) {
    add(name, gate);
    addOptions(name, steps);
  }
  return counters;
}

/** Finds a counter by its name, even if a `rename` line has since renamed its owner. */
export function counterNamed(rules: TableRules, name: string): Frequency | undefined {
  const renamed = name.replace(/^[^,]+/, (owner) => rules.lookup(owner)?.name ?? owner);
  return countersOf(rules.graph).get(name) ?? countersOf(rules.graph).get(renamed);
}
