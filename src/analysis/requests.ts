// The requests that the analyses take.
import type { FightSequel, RollWords, Ruleset, SceneSetting } from "../check/index.ts";

/** How hard to try for an exact answer, and how to sample where there is none. */
export interface Effort {
  /** How many states may be explored before sampling. Unlike time, states count the same on every machine. */
  budget?: number;
  /** Always sample, this many times. */
  runs?: number;
  /** The most chance that a bounded answer may leave unresolved. */
  tolerance?: number;
  seed?: string;
}

export interface BestRequest {
  /** The side that plays its best, or `"all"` for both of two. Everyone else follows their tactics. */
  best?: number | "all";
  /** Actions that those sides may not pick. */
  without?: readonly string[];
}

/** One side of a comparison. */
export interface Variant extends Pick<SceneSetting, "options"> {
  ruleset: Ruleset;
  /** The name of a tactic for side 1 of each encounter to play by. */
  tactic?: string;
}

export interface CompareRequest extends Effort {
  /** The encounters and adventures to compare. The default is all that both have. */
  encounters?: readonly string[];
  /** Leaves out the fights played well. */
  asWritten?: boolean;
}

/** With `what`, features are ranked by a roll. `of` is the measure, of that roll or at the end of each encounter. */
export interface BalanceRequest extends SceneSetting, Effort, Partial<RollWords> {
  /** The kind of feature to rank, such as `trait`. The default is the kind that the house rules add to, or else the largest. */
  kind?: string;
  /** The encounters or adventures to measure by. The default is all the encounters. */
  encounters?: readonly string[];
  /** How many of the strongest features are tried in pairs. */
  pairs?: number;
  /** Everyone follows their tactics. Without it, those who have the feature play well. */
  asWritten?: boolean;
  /** A feature, or `middle` for the middle of the game's own, to which the numbers in the house rules are tuned. */
  match?: string;
  /** For an editor: only this feature gets a row, or with `match`, only its numbers are tuned. */
  only?: string;
}

/** It asks about `sides`, or an `encounter` or adventure, or the roll `what`. */
export interface SweepRequest extends SceneSetting, Effort, FightSequel, Partial<RollWords> {
  /**
   * Who is on each side. One of them may be a family, or hold a range: `1 to 12 Bandit`, `Ogre, Max Hit Points = 4 to 9`.
   * So may `by`, `on`, `with`, `next` or one of `options`: `Zones = no to yes`.
   */
  sides?: readonly (readonly string[])[];
  encounter?: string;
  /** How many of the family's strongest members to find, in place of listing all. */
  top?: number;
  /** A feature, for the strongest members with it beside the strongest without. */
  having?: string;
  /** How many mixes of the second side's creatures to suggest, each leaving side 1 about the chance `aim`. */
  mixes?: number;
  /** Each creature of the other side is fought alone. */
  each?: boolean;
  /** How many rows to pick, spread evenly from side 1's best chance to its worst. */
  pick?: number;
  /** A chance for side 1, from 0 to 1, to which the nearest row is found. */
  aim?: number;
}
