// Compares two games that share no creatures by what all games have. In the first duel of each, that is the harm of the
// usual attack, side 1's chance of winning, and the number of rounds.
import { SceneBuilder } from "../../check/index.ts";
import {
  DEFAULT_TACTIC,
  FIGHT,
  type Graph,
  type Happening,
  indexGraph,
  namesFor,
  OUT,
  referencesIn,
  triedBy,
} from "../../graph/index.ts";
import type { Change, FightOdds } from "../answers.ts";
import type { Plan } from "../effort.ts";
import { oddsOfFightScene } from "../fight-odds.ts";
import type { Variant } from "../requests.ts";
import { weakestMethod } from "../statistics.ts";
import { HARM, ROUNDS } from "../wording.ts";
import type { Work } from "../workers/pool.ts";
import { crossGameDuels, type Pairing } from "./pairings.ts";
import { phrasesFor } from "./circumstances.ts";
import { probe } from "./probes.ts";

/** The last action aimed at an enemy that the default tactic tries, since that is what it falls back on. */
function usualAttack(graph: Graph): Happening | undefined {
  const { features, happenings } = indexGraph(graph);
  const isAttack = ({ sort, target, within }: Happening): boolean =>
    sort === "action" && within === undefined && target?.of === "creatures" && target.crowds.includes("enemy");
  const tactic = features.get(DEFAULT_TACTIC);
  const tried = triedBy(tactic ? [tactic] : []).flatMap((name) => happenings.get(name) ?? []);
  return tried.findLast(isAttack) ?? graph.happenings.find(isAttack);
}

/** The tracks that are read by a threshold which puts a creature Out. */
function vitalTracks({ features }: Graph): Set<string> {
  const fatal = new Set([OUT]);
  for (const name of fatal)
    for (const feature of features) if (feature.gives.some((gift) => gift.feature === name)) fatal.add(feature.name);
  return namesFor(
    "stat",
    referencesIn(features.flatMap(({ name, threshold }) => (fatal.has(name) && threshold) || [])),
  );
}

interface AttackHarm {
  /** The name of the attack. */
  name: string;
  track: string;
  /** The mean amount by which it moves that track. */
  harm: number;
  bounded: boolean;
}

/** Undefined unless the usual attack changes exactly one vital track. */
function harmOf(variant: Variant, pairing: Pairing, budget: number): AttackHarm | undefined {
  const { graph } = variant.ruleset;
  const attack = usualAttack(graph);
  const measured = attack && probe(variant, attack, { ...pairing, tags: [] })?.measure(budget);
  if (!attack || typeof measured !== "object" || measured.measures.size === 0) return undefined;
  const harms = [...vitalTracks(graph)].flatMap((track) => {
    const change = measured.measures.get(`target's ${track}`)?.amount;
    return change === undefined
      ? []
      : [{ name: attack.name, track, harm: Math.abs(change), bounded: measured.bounded }];
  });
  return harms.length === 1 ? harms[0] : undefined;
}

/** Gives no row if both games have the same attack on the same track, as that is compared under its own name. */
export function compareHarm(before: Variant, after: Variant, budget: number): Change[] {
  const duels = crossGameDuels(before.ruleset.graph, after.ruleset.graph);
  const was = duels && harmOf(before, duels.earlier, budget);
  const is = duels && harmOf(after, duels, budget);
  if (!duels || !was || !is || (was.name === is.name && was.track === is.track)) return [];
  return [
    {
      name: was.name === is.name ? is.name : `${was.name} then ${is.name}`,
      also: [],
      circumstances: phrasesFor({ ...duels, tags: [] }),
      measure: HARM,
      unit: "mean",
      before: was.harm,
      after: is.harm,
      method: was.bounded || is.bounded ? "bounded" : "exact",
    },
  ];
}

/** Side 1's chance of winning, with half the width of its 95% interval if it was sampled. */
const winChanceOf = ({ outcomes: [first] }: FightOdds): { chance: number; margin?: number } => ({
  chance: first?.chance ?? 0,
  margin: first?.interval && (first.interval[1] - first.interval[0]) / 2,
});

/** Side 1's chance in each game's own duel, and that duel's mean length. */
export async function compareDuels(
  before: Variant,
  after: Variant,
  plan: Plan,
  work: Work,
): Promise<{ wins: Change; rounds: Change } | undefined> {
  const duels = crossGameDuels(before.ruleset.graph, after.ruleset.graph);
  if (!duels) return undefined;
  const oddsOf = ({ ruleset, options, tactic }: Variant, { by, on }: Pairing) =>
    oddsOfFightScene(
      ruleset.graph,
      new SceneBuilder(ruleset, { options }).fight([[{ names: tactic ? [by!, tactic] : [by!] }], [{ names: [on!] }]]),
      plan,
      work,
    );
  const was = await oddsOf(before, duels.earlier);
  const is = await oddsOf(after, duels);
  const method = weakestMethod([was.method, is.method]);
  const common = {
    name: FIGHT,
    also: [],
    circumstances: [`${duels.earlier.by} vs ${duels.earlier.on} then ${duels.by} vs ${duels.on}`],
    method,
  };
  // The two games are sampled independently, so their margins add in quadrature.
  const jointMargin = (first = 0, second = 0): number | undefined =>
    method === "sampled" ? Math.hypot(first, second) : undefined;
  const winBefore = winChanceOf(was);
  const winAfter = winChanceOf(is);
  return {
    wins: {
      ...common,
      measure: "side 1 wins",
      unit: "chance",
      before: winBefore.chance,
      after: winAfter.chance,
      margin: jointMargin(winBefore.margin, winAfter.margin),
    },
    rounds: {
      ...common,
      measure: ROUNDS,
      unit: "mean",
      before: was.rounds.mean,
      after: is.rounds.mean,
      margin: jointMargin(was.rounds.margin, is.rounds.margin),
    },
  };
}
