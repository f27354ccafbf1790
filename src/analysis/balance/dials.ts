// Instruments a graph for a ranking. The dials are stats of the first of the cast, so that versions of a fight which
// differ only in them can share one recording. Their names have brackets, as no name in the rules does.
import { NOWHERE } from "../../codegen/index.ts";
import {
  type Build,
  type Feature,
  type Formula,
  formulasIn,
  type Graph,
  indexGraph,
  type Modifier,
  givesOut,
  PARTY,
  type Stat,
  type StatFormula,
  type Step,
} from "../../graph/index.ts";
import type { RankedKind } from "./kinds.ts";

/** So much of the coin for each of side 1, so much for each foe, and 1 if the ranked features' `try` lines are ignored. */
export const DIALS = ["(party's coins)", "(foes' coins)", "(ignores tries)"] as const;

/** A feature that gives one more rank of a rated one. */
export const oneRankOf = (name: string): string => `(one more ${name})`;
/** While the first of the cast has this, every foe has the feature, those who arrive later among them. */
export const foesHave = (name: string): string => `(foes have ${name})`;

/** The game's measure of staying power: the track that puts a creature Out, and the stat that sets how long it lasts. */
export interface Coin {
  name: string;
  track: Stat;
  stat?: StatFormula;
}

export function coinOf(graph: Graph): Coin | undefined {
  const { stats } = indexGraph(graph);
  const isNumber = (formula: Formula, role: Stat["role"]): formula is StatFormula => {
    const stat = formula.op === "stat" ? stats.get(formula.name) : undefined;
    return stat?.role === role && stat.sort === "number" && !stat.shared;
  };
  for (const { threshold, removed } of graph.features.filter(givesOut)) {
    if (!threshold || removed) continue;
    const read = formulasIn(threshold);
    const track = stats.get(read.find((one) => isNumber(one, "track"))?.name ?? "");
    if (!track) continue;
    // A track that counts down starts at the stat, and one that counts up is compared with it.
    const stat = [track.base, ...read].find((one) => isNumber(one, "stat"));
    return { name: stat && stat !== track.base ? stat.name : track.name, track, stat };
  }
  return undefined;
}

const FIRST: Formula = { op: "cast", index: 0 };
const number = (value: number): Formula => ({ op: "number", value });
const dial = (name: string): Formula => ({ op: "stat", name, owner: FIRST });
const compared = (left: Formula, comparison: "=" | "<" | ">", right: number): Formula => ({
  op: "compare",
  comparison,
  sort: "number",
  left,
  right: number(right),
});
const IS_FOE = compared({ op: "side", owner: { op: "me" } }, ">", PARTY);
const COINS: Formula = { op: "if", condition: IS_FOE, yes: dial(DIALS[1]), no: dial(DIALS[0]) };

const featureOf = (name: string, parts: Partial<Feature> = {}): Feature => ({
  name,
  kind: "(dial)",
  span: NOWHERE,
  gives: [],
  modifiers: [],
  hooks: [],
  tries: [],
  limits: [],
  ...parts,
});

const adding = (stat: string, index: Formula | undefined, amount: Formula): Modifier => ({
  stat,
  index,
  operation: "add",
  amount,
  layer: 0,
  span: NOWHERE,
});

function coinModifiers({ name, index }: StatFormula): Modifier[] {
  const floor = {
    ...adding(name, index, number(1)),
    operation: "at least",
    condition: compared(COINS, "<", 0),
  } as const;
  return [adding(name, index, COINS), floor];
}

/** For a track that starts at a plain number. */
function withCoins(track: Stat): Stat {
  const raised = (left: Formula): Formula => ({
    op: "arithmetic",
    operator: "max",
    left: { op: "arithmetic", operator: "+", left, right: COINS },
    right: { op: "arithmetic", operator: "min", left, right: number(1) },
  });
  return { ...track, base: raised(track.base), most: track.most && raised(track.most) };
}

function withIgnorableTries(feature: Feature): Feature {
  const heeded = compared(dial(DIALS[2]), "=", 0);
  const tries = feature.tries.map((one) => ({
    ...one,
    condition: one.condition ? ({ op: "and", left: heeded, right: one.condition } as const) : heeded,
  }));
  return { ...feature, tries };
}

/** The steps of an adventure, with the foes that they bring stripped of some features. */
function withBareFoes(steps: Step[], names: ReadonlySet<string>, graph: Graph): Step[] {
  const bare = (build: Build): Build => ({ ...build, features: build.features.filter((name) => !names.has(name)) });
  return JSON.parse(JSON.stringify(steps), (_, node: Step | null) =>
    node?.do === "summon" && (node.side ?? PARTY) !== PARTY
      ? { ...node, build: bare(node.build ?? indexGraph(graph).creatures.get(node.creature)!.build) }
      : node,
  ) as Step[];
}

/** `forFoes` are the features that may have to be given to the foes of an adventure. */
export function withDials(graph: Graph, kind: RankedKind, forFoes: readonly string[]): Graph {
  const coin = coinOf(graph);
  const names = new Set(kind.features.map(({ name }) => name));
  const rating = graph.stats.find(({ rates, per }) => rates && per === kind.name);
  const ranks = [...names].flatMap((name) =>
    rating
      ? [featureOf(oneRankOf(name), { modifiers: [adding(rating.name, { op: "feature", name }, number(1))] })]
      : [],
  );
  const markers = forFoes.map((feature) => featureOf(foesHave(feature)));
  const gives = forFoes.map((feature): Feature["gives"][number] => ({
    feature,
    condition: {
      op: "and",
      left: IS_FOE,
      right: { op: "holds", owner: FIRST, feature: { op: "feature", name: foesHave(feature) } },
    },
  }));
  const rule = featureOf("(dials)", { kind: "rule", gives, modifiers: coin?.stat ? coinModifiers(coin.stat) : [] });
  const stripsFoes = kind.holders === "foes" && kind.against === "none";
  return {
    ...graph,
    stats: [
      ...graph.stats.map((stat) => (stat === coin?.track && !coin.stat ? withCoins(stat) : stat)),
      ...DIALS.map((name): Stat => ({ name, role: "stat", sort: "number", base: number(0), data: [], span: NOWHERE })),
    ],
    features: [
      ...graph.features.map((one) => (names.has(one.name) && one.tries.length > 0 ? withIgnorableTries(one) : one)),
      ...ranks,
      ...markers,
      rule,
    ],
    happenings: graph.happenings.map((one) =>
      one.adventure && stripsFoes ? { ...one, steps: withBareFoes(one.steps, names, graph) } : one,
    ),
  };
}
