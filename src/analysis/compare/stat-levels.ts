// Chooses the values of stats and tracks at which to try a roll. Many rules apply only at some values, as with a
// wounded target, so the values are read from the comparisons in the rules: this is boundary-value analysis.
import type { Comparator } from "../../../grammar/index.ts";
import {
  calledIn,
  conjuncts,
  type Formula,
  formulasIn,
  type Graph,
  type Happening,
  indexGraph,
  ROUND_TRACK,
  signatureOf,
  type Stat,
  stepsIn,
} from "../../graph/index.ts";
import { known } from "../../util/index.ts";

export type Participant = "actor" | "target";

/** A stat or a track of the actor or the target, set to a value. */
export interface StatLevel {
  role: Participant;
  stat: string;
  value: number;
}

const MAX_LEVELS = 12;
/** What to add to the limit of a comparison to get the nearest value that passes it. */
const PASSING_OFFSET: Record<Comparator, number> = { "<": -1, "<=": 0, "=": 0, ">=": 0, ">": 1 };

/**
 * For each stat in one comparison with a number: a value that just passes, and then the values on either side of that.
 */
function boundaryValues(formula: Formula, graph: Graph): { stat: string; owner?: Formula; values: number[] }[] {
  if (formula.op !== "compare" || formula.sort !== "number") return [];
  const { left, right, comparison } = formula;
  const limit = right.op === "number" ? right.value : left.op === "number" ? left.value : undefined;
  const offset = PASSING_OFFSET[comparison] * (right.op === "number" ? 1 : -1);
  const values = limit === undefined ? [1] : [limit + offset, limit + offset + 1, limit + offset - 1];
  return formulasIn([left, right]).flatMap((one) => {
    const isSettable = one.op === "stat" && !one.index && one.name !== ROUND_TRACK;
    const stat = isSettable ? indexGraph(graph).stats.get(one.name) : undefined;
    // In a comparison with a formula only a track is tried, at 1, which passes most tests for being hurt.
    if (one.op !== "stat" || !stat || stat.role === "option" || (limit === undefined && stat.role !== "track"))
      return [];
    return [{ stat: stat.name, owner: one.owner, values }];
  });
}

const thresholdOf = (formula: Formula, graph: Graph): Formula | undefined =>
  formula.op === "holds" && formula.feature.op === "feature"
    ? indexGraph(graph).features.get(formula.feature.name)?.threshold
    : undefined;

/**
 * The levels that the comparisons in some parts of a graph test for. `ownRoles` are the roles that `me` can have
 * there.
 */
export function levelsTested(parts: readonly object[], graph: Graph, ownRoles: readonly Participant[]): StatLevel[] {
  const rolesOf = (owner?: Formula): readonly Participant[] =>
    owner?.op === "actor" || owner?.op === "target" ? [owner.op] : ownRoles;
  const thresholdFeatures = graph.features.filter(
    ({ threshold, hooks }) => threshold && hooks.some((hook) => parts.includes(hook)),
  );
  const levels = formulasIn([parts, thresholdFeatures.map(({ threshold }) => threshold)]).flatMap((formula) =>
    [formula, ...formulasIn(thresholdOf(formula, graph))]
      .flatMap((one) => boundaryValues(one, graph))
      .flatMap(({ stat, owner, values }) =>
        rolesOf(formula.op === "holds" ? formula.owner : owner).flatMap((role) =>
          values.map((value) => ({ role, stat, value })),
        ),
      ),
  );
  return [...new Map(levels.map((level) => [JSON.stringify(level), level])).values()].slice(0, MAX_LEVELS);
}

const startsFull = ({ base, most }: Stat): boolean => most !== undefined && signatureOf(most) === signatureOf(base);

/**
 * Whether these parts test a track that starts full. A blank creature has so little of such a track that it passes for
 * wounded, which the circumstance would not say.
 */
export const testsForWounds = (parts: readonly object[], graph: Graph): boolean =>
  levelsTested(parts, graph, ["actor"]).some(({ stat }) => startsFull(known(indexGraph(graph).stats.get(stat))));

/** Sets to 1 each track that starts full and that these parts add to, since healing shows only on the wounded. */
export function levelsForHealing(parts: readonly object[], graph: Graph, roles: readonly Participant[]): StatLevel[] {
  const added = stepsIn(parts).flatMap((step) =>
    step.do === "write" && step.operation === "add" ? [step.track.name] : [],
  );
  return graph.stats
    .filter((stat) => added.includes(stat.name) && startsFull(stat))
    .flatMap(({ name }) => roles.map((role) => ({ role, stat: name, value: 1 })));
}

/** Levels at which the condition of a threshold holds. */
function levelsMeeting(role: Participant, threshold: Formula | undefined, graph: Graph): StatLevel[] {
  return (threshold ? conjuncts(threshold) : [])
    .flatMap((one) => boundaryValues(one, graph).slice(0, 1))
    .map(({ stat, values }) => ({ role, stat, value: values[0]! }));
}

/**
 * The levels that a happening takes for granted: those of a threshold that its target must have crossed, and of the
 * only threshold that calls it, as with a Death Save.
 */
export function levelsAssumed({ name, sort, target }: Happening, graph: Graph): StatLevel[] {
  const calls = (part: unknown): boolean => calledIn(part).includes(name);
  const [caller, another] = sort === "action" || calls(graph.happenings) ? [] : graph.features.filter(calls);
  return [
    ...levelsMeeting("actor", another ? undefined : caller?.threshold, graph),
    ...(target?.where ? conjuncts(target.where) : []).flatMap((one) =>
      levelsMeeting("target", thresholdOf(one, graph), graph),
    ),
  ];
}
