// The role that a feature, a track or an event plays in a game. Each of these rules is stated here and nowhere else.
import type { Formula } from "./formulas.ts";
import {
  DEFAULT_TACTIC,
  discardsOf,
  type Feature,
  type Graph,
  type Happening,
  type Hook,
  OUT,
  OWN_KIND,
  ROUND_TRACK,
  type Stat,
} from "./graph.ts";
import { indexGraph } from "./lookup.ts";
import type { Step } from "./steps.ts";
import { calledIn, stepsIn } from "./walk.ts";

/** Rules and `tactic Default` apply to every creature without being given. */
export const alwaysHeld = ({ kind, name }: Feature): boolean =>
  kind === "rule" || (kind === "tactic" && name === DEFAULT_TACTIC);

/** Whether a build, a step or the GM can give the feature. A threshold or a creature's own rules cannot be. */
export const canBeGiven = (feature: Feature): boolean =>
  !feature.removed && !feature.threshold && !alwaysHeld(feature) && feature.kind !== OWN_KIND;

export const givesOut = ({ gives }: Feature): boolean => gives.some(({ feature }) => feature === OUT);

/** Whether a creature holds one feature of this kind at most, so that giving one replaces the last. */
export const isHeldSingly = ({ kinds }: Graph, kind: string | undefined): boolean =>
  kind === "tactic" || kinds.some(({ name, single }) => single && name === kind);

/**
 * Whom a rule's hook is about, and so who is asked, who pays and whose uses are counted: the hero that its heading
 * names, or else the foe, or else the actor.
 */
export function subjectOf({ by = [], on = [] }: Pick<Hook, "by" | "on">): "actor" | "target" {
  const team = (["hero", "foe"] as const).find((one) => by.includes(one) || on.includes(one));
  return team && !by.includes(team) ? "target" : "actor";
}

/** The track that counts the features of a kind that is held `several at a time`. */
export const isCounter = (stat?: Stat): boolean => stat?.rates === true && stat.name === `Number of each ${stat.per}`;

export const isRound = (formula: Formula): boolean => formula.op === "stat" && formula.name === ROUND_TRACK;

/** A track that the checker adds, and that no author wrote. */
export const isGenerated = (stat: Stat): boolean =>
  stat.name === ROUND_TRACK || isCounter(stat) || (stat.deck !== undefined && stat.name === discardsOf(stat.deck));

/** A turn is an event whose own steps let a creature pick an action, whatever the game calls it. */
export const isTurn = ({ sort, steps }: Happening): boolean =>
  sort === "event" && stepsIn(steps).some((step) => step.do === "act");

export const turnsOf = ({ happenings }: Graph): Happening[] => happenings.filter(isTurn);

/** Whether these steps let a creature pick an action, by themselves or by what they do. */
export function handsOutTurns(steps: readonly Step[], graph: Graph): boolean {
  const bodies = new Set([steps]);
  for (const body of bodies) {
    if (stepsIn(body).some((step) => step.do === "act")) return true;
    for (const name of calledIn(body)) bodies.add(indexGraph(graph).happenings.get(name)?.steps ?? []);
  }
  return false;
}
