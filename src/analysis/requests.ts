// What the analyses are asked.
import type { Ruleset, SceneSetting } from "../check/index.ts";

/** How hard to try for an exact answer, and how to sample where there is none. */
export interface Effort {
  /** How many states may be explored before sampling. It counts states rather than time, so that answers repeat. */
  budget?: number;
  /** Always sample, this many times. */
  runs?: number;
  /** The most chance that a bounded answer may leave unresolved. */
  tolerance?: number;
  seed?: string;
}

/** One side of a comparison. */
export interface Variant extends Pick<SceneSetting, "options"> {
  ruleset: Ruleset;
  /** Side 1 of each encounter plays by it. */
  tactic?: string;
}

export interface BalanceRequest extends SceneSetting, Effort {
  /** Such as `trait`. Without one, the kind that the top house rule adds to, or else the largest. */
  kind?: string;
  /** Without any, all that the rules have. */
  encounters?: readonly string[];
  /** How many of the strongest are tried in pairs. */
  pairs?: number;
}

export interface SweepRequest extends SceneSetting, Effort {
  /**
   * Who is on each side. One of them may be a family, or hold a range: `1 to 12 Bandit`, `Ogre, Max Hit Points = 4 to 9`.
   * So may one of `options`: `Zones = no to yes`.
   */
  sides: readonly (readonly string[])[];
  /** Each creature of the other side is fought alone. */
  each?: boolean;
  pick?: number;
  /** A chance from 0 to 1. */
  aim?: number;
}
