// The graph treats cards as dice, and piles as tracks. This tells them apart again for the English.
import { type Card, type Formula, formulasIn, type Graph, indexGraph, stepsIn } from "../../graph/index.ts";
import { listed } from "../../util/index.ts";
import type { Voice } from "./voice.ts";

const cache = new WeakMap<Graph, Set<string>>();

function readsCards(part: unknown, graph: Graph, holders: ReadonlySet<string>, happening?: string): boolean {
  return formulasIn(part).some(
    (one) =>
      one.op === "draw" ||
      (one.op === "stat" && indexGraph(graph).stats.get(one.name)?.deck !== undefined) ||
      (one.op === "local" && holders.has(one.name)) ||
      (one.op === "part" && one.part === "roll" && holders.has(`${happening}/${one.name}`)),
  );
}

/** The locals, and each happening's rolls, that hold cards. */
function cardHoldersIn(graph: Graph): Set<string> {
  const holders = new Set<string>();
  const hooks = graph.features
    .flatMap((feature) => feature.hooks)
    .map(({ happening, steps }) => ({ name: happening, steps }));
  for (const { name, steps } of graph.stats.some(({ deck }) => deck) ? [...graph.happenings, ...hooks] : [])
    for (const step of stepsIn(steps)) {
      const reads = (part: unknown): boolean => readsCards(part, graph, holders, name);
      if (step.do === "roll" && reads(step.dice))
        holders.add(step.into.own ? `${name}/${step.into.name}` : step.into.name);
      if (step.do === "let" && reads(step.value)) holders.add(step.name);
      if (step.do === "choose" && reads(step.from)) holders.add(step.into);
    }
  return holders;
}

/** Whether a roll is of cards. */
export function isCards(roll: Formula, { graph, happening }: Voice): boolean {
  const holders = cache.get(graph) ?? cardHoldersIn(graph);
  cache.set(graph, holders);
  return readsCards(roll, graph, holders, happening?.name);
}

const STANDARD_PACK = 52;
const isStandard = ({ name, symbols }: Card): boolean => symbols.length > 0 && name.endsWith(` of ${symbols.at(-1)}`);

/** "a standard pack and 2 × Joker", "6 numbered 0", "one each of 1 to 10 with Cups" */
export function cardList(cards: readonly Card[]): string {
  const packs = cards.filter(isStandard).reduce((sum, { copies }) => sum + copies, 0) / STANDARD_PACK;
  const runs: { first: Card; last: number }[] = [];
  for (const card of cards.filter((one) => !isStandard(one))) {
    const run = runs.at(-1);
    const isAlike = run?.first.copies === card.copies && run.first.symbols.join() === card.symbols.join();
    if (run && isAlike && card.number === run.last + 1) run.last = card.number;
    else runs.push({ first: card, last: card.number });
  }
  const signed = (number: number): string => String(number).replace("-", "−");
  const items = runs.map(({ first: { name, number, symbols, copies }, last }) => {
    if (name === symbols.join(" and ")) return `${copies} × ${name}`;
    const marks = symbols.length > 0 ? ` with ${symbols.join(" and ")}` : "";
    return last === number
      ? `${copies} numbered ${signed(number)}${marks}`
      : `${copies} each of ${signed(number)} to ${signed(last)}${marks}`;
  });
  const standard = packs === 0 ? [] : [packs === 1 ? "a standard pack" : `${packs} standard packs`];
  return listed([...standard, ...items], "and", Infinity) || "no cards";
}
