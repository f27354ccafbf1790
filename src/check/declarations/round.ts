// The number of the round is a shared track that the Fight keeps up. It is added only to rules that read it, since it
// would otherwise multiply the states of every fight.
import {
  formulasIn,
  type Graph,
  type Happening,
  isRound,
  ROUND_TRACK,
  type Stat,
  type Step,
} from "../../graph/index.ts";
import { number } from "../types.ts";

export function withRoundTrack(graph: Graph): Graph {
  const formulas = formulasIn([
    graph.stats,
    graph.features,
    graph.happenings,
    graph.creatures,
    graph.examples,
    graph.encounters,
  ]);
  const readings = formulas.filter(isRound).length;
  if (readings === 0 || graph.stats.some(({ name }) => name === ROUND_TRACK)) return graph;
  const figures = formulas.flatMap((one) =>
    one.op === "compare" && isRound(one.left) && one.right.op === "number" ? [one.right.value] : [],
  );
  const fight = graph.happenings.find(({ hasRounds }) => hasRounds);
  const span = fight?.span ?? graph.features[0]!.span;
  const stat: Stat = {
    name: ROUND_TRACK,
    span,
    role: "track",
    sort: "number",
    shared: "all",
    base: number(0),
    data: [],
    // Rounds past the last that any rule names are all alike, and counting them would make a fight's states endless.
    most: figures.length === readings ? number(Math.max(0, ...figures) + 1) : undefined,
    refills: fight?.name,
  };
  const count: Step = {
    do: "write",
    track: { op: "stat", name: ROUND_TRACK },
    operation: "add",
    amount: number(1),
    span,
  };
  const counting = (happening: Happening): Happening => ({
    ...happening,
    steps: happening.steps.map((step) => (step.do === "repeat" ? { ...step, steps: [count, ...step.steps] } : step)),
  });
  return {
    ...graph,
    stats: [...graph.stats, stat],
    happenings: graph.happenings.map((one) => (one === fight ? counting(one) : one)),
  };
}
