// Which features a ranking is of, who holds them, and what they are held against.
import { RequestChecker, type Ruleset } from "../../check/index.ts";
import { canBeGiven, type Feature, type Graph, isHeldSingly, PARTY } from "../../graph/index.ts";
import { gameAndHouseRules } from "../../rules/index.ts";
import { fail } from "../../syntax/index.ts";
import type { Balance } from "../answers.ts";
import { featuresOf } from "../best/tactics.ts";
import { pickedByPlayers } from "../differences.ts";

export interface RankedKind extends Pick<Balance, "against" | "holders"> {
  name: string;
  features: Feature[];
  /** The names of those that the house rules declare or change. */
  own: string[];
}

/**
 * The names of the house rules' files, or of the topmost file. What they declare is measured in the encounters of the
 * files beneath them, so nothing counts up to the first file that has encounters.
 */
export function houseRuleFiles({ sources, encounters }: Graph): string[] {
  const { houseRules } = gameAndHouseRules(sources);
  const baseline = sources.findIndex(({ name }) => encounters.some(({ span }) => span.file === name));
  const above = baseline < 0 ? houseRules : sources.slice(baseline + 1);
  return above.filter((file) => houseRules.includes(file) || file === sources.at(-1)).map(({ name }) => name);
}

/** The features that the house rules declare or change. */
export function houseRuleFeatures(graph: Graph): Feature[] {
  const files = houseRuleFiles(graph);
  return graph.features.filter((feature) =>
    [feature, ...feature.hooks, ...feature.modifiers, ...feature.tries].some(({ span }) => files.includes(span.file)),
  );
}

/** The default is the kind that the house rules add to, or else the one with most features that act. */
function nameOfKind(ruleset: Ruleset, asked: string | undefined): string {
  const { graph } = ruleset;
  const { kinds, features } = graph;
  const isUsed = (kind: string): boolean => features.some((one) => one.kind === kind && canBeGiven(one));
  const names = [...new Set([...kinds.map(({ name }) => name), "tactic"])].filter(isUsed);
  if (asked === undefined) {
    const activeCount = (kind: string): number =>
      features.filter((one) => one.kind === kind && one.hooks.length + one.modifiers.length > 0).length;
    return (
      pickedByPlayers(houseRuleFeatures(graph), graph).find(({ kind }) => names.includes(kind))?.kind ??
      names.toSorted((a, b) => activeCount(b) - activeCount(a))[0] ??
      fail({
        code: "nothing-to-rank",
        message: "These rules have no traits, races or the like to rank.",
        hint: "Declare a kind, such as `kind trait`, or name a game that has one.",
      })
    );
  }
  const request = new RequestChecker(ruleset);
  const kind = request.checker.symbols.kind(asked.trim())?.name ?? asked.trim().toLowerCase().replace(/s$/, "");
  if (!names.includes(kind)) request.report.unknown(request.name("the kind", asked), "kind", () => names);
  request.warnings();
  return kind;
}

/** A kind belongs to the foes if some ready-made creature has one of it, and none that is ever on side 1 does. */
function holdersOf(kind: string, graph: Graph): Balance["holders"] {
  const party = [...graph.encounters, ...graph.adventures].flatMap(({ cast }) =>
    cast.filter(({ side }) => side === PARTY),
  );
  const kindsOf = ({ build }: Pick<(typeof party)[number], "build">): string[] =>
    featuresOf({ build, name: "", side: PARTY }, graph).map((feature) => feature.kind);
  const partyKinds = new Set(party.flatMap(kindsOf));
  const foes = graph.encounters.flatMap(({ cast }) => cast.filter(({ side }) => side !== PARTY));
  const foeKinds = new Set(foes.flatMap(kindsOf));
  // A creature that is in no encounter counts as a foe unless it has something of a kind that only the party has.
  const others = graph.creatures.filter(
    (one) => !kindsOf(one).some((has) => partyKinds.has(has) && !foeKinds.has(has)),
  );
  const isHeld = foeKinds.has(kind) || others.some((one) => one.choices.length === 0 && kindsOf(one).includes(kind));
  return isHeld && foeKinds.size > 0 && !partyKinds.has(kind) && kind !== "tactic" ? "foes" : "heroes";
}

export function kindToRank(ruleset: Ruleset, asked: string | undefined): RankedKind {
  const { graph } = ruleset;
  const name = nameOfKind(ruleset, asked);
  const features = graph.features.filter((one) => one.kind === name && canBeGiven(one));
  const own = houseRuleFeatures(graph).flatMap((one) => (features.includes(one) ? [one.name] : []));
  const isRated = graph.stats.some(({ rates, per }) => rates && per === name);
  const hasRivals = isHeldSingly(graph, name) && features.length - own.length > 1;
  return {
    name,
    features,
    own,
    holders: holdersOf(name, graph),
    against: isRated ? "one rank less" : hasRivals ? "the average" : "none",
  };
}
