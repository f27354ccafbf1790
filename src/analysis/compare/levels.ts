// Many rules wait for a number to stand somewhere: a wounded target, a full purse. The figures worth trying are read
// from the comparisons in the rules themselves.
import type { Comparator } from "../../../grammar/index.ts";
import {
  calledIn,
  conjuncts,
  type Formula,
  formulasIn,
  type Graph,
  type Happening,
  indexGraph,
  signatureOf,
  type Stat,
  stepsIn,
} from "../../graph/index.ts";
import { known } from "../../util/index.ts";

export type Participant = "actor" | "target";

/** A stat or a track of one of the two, set to a figure. */
export interface StatLevel {
  role: Participant;
  stat: string;
  value: number;
}

const MOST_LEVELS = 12;
/** How far from its limit a number stands when it only just passes. */
const JUST_PASSING: Record<Comparator, number> = { "<": -1, "<=": 0, "=": 0, ">=": 0, ">": 1 };

/** For one comparison: each number in it, with a figure that passes and then some that may not. */
function figuresIn(formula: Formula, graph: Graph): { stat: string; owner?: Formula; values: number[] }[] {
  if (formula.op !== "compare" || formula.sort !== "number") return [];
  const { left, right, comparison } = formula;
  const limit = right.op === "number" ? right.value : left.op === "number" ? left.value : undefined;
  const past = JUST_PASSING[comparison] * (right.op === "number" ? 1 : -1);
  const values = limit === undefined ? [1] : [limit + past, limit + past + 1, limit + past - 1];
  return formulasIn([left, right]).flatMap((one) => {
    const stat = one.op === "stat" && !one.index ? indexGraph(graph).stats.get(one.name) : undefined;
    // Held against a formula, only a track is likely to move, and a low one passes most tests for being hurt.
    if (one.op !== "stat" || !stat || stat.role === "option" || (limit === undefined && stat.role !== "track"))
      return [];
    return [{ stat: stat.name, owner: one.owner, values }];
  });
}

const thresholdOf = (formula: Formula, graph: Graph): Formula | undefined =>
  formula.op === "holds" && formula.feature.op === "feature"
    ? indexGraph(graph).features.get(formula.feature.name)?.threshold
    : undefined;

/** `mine` is who `me` can be in these parts. */
export function levelsAsked(parts: readonly object[], graph: Graph, mine: readonly Participant[]): StatLevel[] {
  const rolesOf = (owner?: Formula): readonly Participant[] =>
    owner?.op === "actor" || owner?.op === "target" ? [owner.op] : mine;
  const homes = graph.features.filter(
    ({ threshold, hooks }) => threshold && hooks.some((hook) => parts.includes(hook)),
  );
  const levels = formulasIn([parts, homes.map(({ threshold }) => threshold)]).flatMap((formula) =>
    [formula, ...formulasIn(thresholdOf(formula, graph))]
      .flatMap((one) => figuresIn(one, graph))
      .flatMap(({ stat, owner, values }) =>
        rolesOf(formula.op === "holds" ? formula.owner : owner).flatMap((role) =>
          values.map((value) => ({ role, stat, value })),
        ),
      ),
  );
  return [...new Map(levels.map((level) => [JSON.stringify(level), level])).values()].slice(0, MOST_LEVELS);
}

const startsFull = ({ base, most }: Stat): boolean => most !== undefined && signatureOf(most) === signatureOf(base);

/** A blank creature has so little of such a track that it seems wounded, with nothing to say so. */
export const asksAfterWounds = (parts: readonly object[], graph: Graph): boolean =>
  levelsAsked(parts, graph, ["actor"]).some(({ stat }) => startsFull(known(indexGraph(graph).stats.get(stat))));

/** A track that starts full shows nothing of what would add to it. */
export function levelsMended(parts: readonly object[], graph: Graph, roles: readonly Participant[]): StatLevel[] {
  const added = stepsIn(parts).flatMap((step) =>
    step.do === "write" && step.operation === "add" ? [step.track.name] : [],
  );
  return graph.stats
    .filter((stat) => added.includes(stat.name) && startsFull(stat))
    .flatMap(({ name }) => roles.map((role) => ({ role, stat: name, value: 1 })));
}

function meeting(role: Participant, threshold: Formula | undefined, graph: Graph): StatLevel[] {
  return (threshold ? conjuncts(threshold) : [])
    .flatMap((one) => figuresIn(one, graph).slice(0, 1))
    .map(({ stat, values }) => ({ role, stat, value: values[0]! }));
}

/** Where a happening starts from: the threshold that its target must have crossed, or the only one that sets it off. */
export function levelsAssumed({ name, sort, target }: Happening, graph: Graph): StatLevel[] {
  const calls = (part: unknown): boolean => calledIn(part).includes(name);
  const [caller, another] = sort === "action" || calls(graph.happenings) ? [] : graph.features.filter(calls);
  return [
    ...meeting("actor", another ? undefined : caller?.threshold, graph),
    ...(target?.where ? conjuncts(target.where) : []).flatMap((one) =>
      meeting("target", thresholdOf(one, graph), graph),
    ),
  ];
}
