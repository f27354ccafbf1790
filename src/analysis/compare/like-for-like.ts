// Two games that share no creatures are held against each other by what all games have: each one's first duel, the harm
// of its usual attack there, and how long it lasts.
import { fightScene } from "../../check/index.ts";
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
import type { Change } from "../answers.ts";
import type { Plan } from "../effort.ts";
import { oddsOfFightScene } from "../fight-odds.ts";
import type { Variant } from "../requests.ts";
import { weakest } from "../statistics.ts";
import { HARM, ROUNDS } from "../wording.ts";
import type { Work } from "../workers/pool.ts";
import { ownDuels, type Pairing } from "./casts.ts";
import { wordsFor } from "./circumstances.ts";
import { probe } from "./probes.ts";

/** The last that the default tactic falls back on, of those aimed at an enemy. */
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

function harmOf(variant: Variant, cast: Pairing, budget: number) {
  const { graph } = variant.ruleset;
  const attack = usualAttack(graph);
  const figures = attack && probe(variant, attack, { ...cast, tags: [] })?.figures(budget);
  if (!attack || typeof figures !== "object" || figures.measures.size === 0) return undefined;
  const harms = [...vitalTracks(graph)].flatMap((track) => {
    const change = figures.measures.get(`target's ${track}`)?.amount;
    return change === undefined ? [] : [{ name: attack.name, track, harm: Math.abs(change), bounded: figures.bounded }];
  });
  return harms.length === 1 ? harms[0] : undefined;
}

/** Nothing where the two have one attack on one track, as that is then compared under its own name. */
export function compareHarm(before: Variant, after: Variant, budget: number): Change[] {
  const duels = ownDuels(before.ruleset.graph, after.ruleset.graph);
  const was = duels && harmOf(before, duels.earlier, budget);
  const is = duels && harmOf(after, duels, budget);
  if (!duels || !was || !is || (was.name === is.name && was.track === is.track)) return [];
  return [
    {
      name: was.name === is.name ? is.name : `${was.name} then ${is.name}`,
      also: [],
      circumstances: wordsFor({ ...duels, tags: [] }),
      measure: HARM,
      unit: "mean",
      before: was.harm,
      after: is.harm,
      method: was.bounded || is.bounded ? "bounded" : "exact",
    },
  ];
}

/** Side 1's chance in each game's own duel, and that duel's mean length. */
export async function compareDuels(
  before: Variant,
  after: Variant,
  plan: Plan,
  work: Work,
): Promise<{ wins: Change; rounds: Change } | undefined> {
  const duels = ownDuels(before.ruleset.graph, after.ruleset.graph);
  if (!duels) return undefined;
  const oddsOf = ({ ruleset, options, tactic }: Variant, { by, on }: Pairing) =>
    oddsOfFightScene(
      ruleset.graph,
      fightScene(ruleset, { options, sides: [[tactic ? `[${by}], [${tactic}]` : `[${by}]`], [`[${on}]`]] }),
      plan,
      work,
    );
  const was = await oddsOf(before, duels.earlier);
  const is = await oddsOf(after, duels);
  const method = weakest([was.method, is.method]);
  const common = {
    name: FIGHT,
    also: [],
    circumstances: [`${duels.earlier.by} vs ${duels.earlier.on} then ${duels.by} vs ${duels.on}`],
    method,
  };
  // The two games are sampled apart, so their errors add in squares.
  const marginOf = (first = 0, second = 0): number | undefined =>
    method === "sampled" ? Math.hypot(first, second) : undefined;
  const [won, wins] = [was, is].map(({ outcomes: [first] }) => ({
    chance: first?.chance ?? 0,
    margin: first?.interval && (first.interval[1] - first.interval[0]) / 2,
  }));
  return {
    wins: {
      ...common,
      measure: "side 1 wins",
      unit: "chance",
      before: won!.chance,
      after: wins!.chance,
      margin: marginOf(won!.margin, wins!.margin),
    },
    rounds: {
      ...common,
      measure: ROUNDS,
      unit: "mean",
      before: was.rounds.mean,
      after: is.rounds.mean,
      margin: marginOf(was.rounds.margin, is.rounds.margin),
    },
  };
}
