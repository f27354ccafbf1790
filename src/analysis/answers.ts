// What the analyses answer. All of it is plain data, and it is what `--json` prints.

import type { Sheet } from "../data/index.ts";
import type { Span } from "../../grammar/index.ts";
import type { Diagnostic } from "../syntax/index.ts";

/** How an answer was found. */
export interface Method {
  method: "exact" | "bounded" | "sampled";
  /** The chance that a bounded answer leaves out. It is never shared among the outcomes. Other answers have 0. */
  unresolved: number;
  /** How many runs a sampled answer took, and from which seed. */
  runs?: number;
  seed?: string;
  /** If it could not be solved within the budget: a sentence that names the track or the order of turns to blame. */
  tooLarge?: string;
}

/** What is lost without something: a chance in a fight, where a draw counts as half a win, or the mean of a roll. */
export interface Worth {
  worth: number;
  /** Half the width of the 95% interval, or 0 if it is exact. */
  margin: number;
}

export interface FoundTactic {
  /** Such as `Way of Brun`. No declaration of the rules has this name. */
  name: string;
  side: number;
  /** The names of those who play by it. */
  creatures: string[];
  /** Its declaration, ready to add to a rules file. */
  text: string;
  /** The lines that are new. The declaration also repeats any old ones that it needs. */
  lines: (Worth & { text: string; english: string })[];
}

export interface IdleRules {
  /** How many fights were watched. */
  fights: number;
  rules: { name: string; kind: string; reason: string }[];
}

/** How a roll is played at its best. */
export interface BestRoll {
  how: "solved";
  /** The mean when the choices are made as written, and when they are made by `tactics`. */
  asWritten: number;
  withTactics: number;
  tactics: FoundTactic[];
  /** How those two figures and the worth of each line were found. */
  method: Method["method"];
  runs?: number;
  seed: string;
}

/** How a fight is played well. `asWritten` and `withTactics` are the chance that the first of `sides` wins. */
export interface GoodPlay extends Omit<BestRoll, "how"> {
  /** Solved play is the best there is. Searched play is that of `tactics`, and best play does at least as well. */
  how: "solved" | "searched";
  sides: number[];
  /** If solved, a side plays its best without the action. If searched, it keeps its tactics, and only the actions that those try are listed. */
  actions: (Worth & { side: number; name: string })[];
  /** The rules that never fire when `tactics` are played. */
  idle: IdleRules;
}

export interface Chance {
  chance: number;
  /** The chance in lowest terms, such as `5/9`. Only the exact odds of a roll have it. */
  fraction?: string;
  /** The 95% interval of a sampled chance. */
  interval?: [low: number, high: number];
}

export interface Outcome extends Chance {
  value: number | boolean | string | null;
  /** The chances of this value or more, and of this value or less. Only numbers have them. */
  atLeast?: number;
  atMost?: number;
  /** For a total of a table, the index of its row in `rows`. */
  row?: number;
}

export interface Odds extends Method {
  /** Warnings about the request, such as a value that the rules cap. */
  warnings: Diagnostic[];
  /** Numbers lowest first, and named outcomes as the rules list them. */
  outcomes: Outcome[];
  mean?: number;
  meanFraction?: string;
  /** Half the width of the 95% interval of a sampled mean. */
  meanMargin?: number;
  /** For a table, the chance of each row. `roll` is its totals, such as `1 to 5`, and `text` its words. */
  rows?: (Chance & { roll: string; text: string })[];
  play?: BestRoll;
}

/** What the party has, as means over the runs in which any of it is standing at that point. */
export interface PartyState {
  /** How many of the heroes are standing. */
  standing: number;
  /** The tracks that change on the way. A shared one has no `creature`. */
  tracks: { name: string; creature?: string; mean: number }[];
}

/** One fight, rest or other part of an adventure. */
export interface Stage {
  name: string;
  /** The chances that the party gets this far, and that it falls here. */
  reached: Chance;
  falls: Chance;
  /** Missing if the party never gets that far. */
  before?: PartyState;
  after?: PartyState;
}

export interface FightOdds extends Method {
  warnings: Diagnostic[];
  /** `side 1`, `side 2` and so on, then `draw` and `stalemate` if they can happen. */
  outcomes: (Chance & { value: string })[];
  /** The length of the fights that end. `chances[3]` is the chance that the fight ends in round 3. */
  rounds: {
    mean: number;
    /** Half the width of the 95% interval of a sampled mean. */
    margin?: number;
    chances: number[];
    /** The chance of a fight longer than the limit of rounds, at which `chances` stops. */
    longer?: number;
  };
  /** `falls` is the chance of being Out at the end. */
  creatures: { name: string; side: number; falls: Chance; tactic: string }[];
  play?: GoodPlay;
  /** The odds of what was asked to be read at the end. A fight that never ends has no value. */
  of?: Odds;
  /** Of an adventure, or of fights in a row. `side 1` is getting through them all, and `rounds` is of all together. */
  stages?: Stage[];
}

/** One chance or mean under two sets of rules. */
export interface Change {
  /** The test, action or table, or the encounter. */
  name: string;
  /** The names of other rolls that change in just the same way. */
  also: string[];
  /** Such as `with Advantage`, `by a Dwarf` or `on Ogre`. Empty if the change needs no special circumstance. */
  circumstances: string[];
  /** Such as `Success`, `side 1 wins` or `target's Hit Points`. */
  measure: string;
  /** A chance from 0 to 1, or the mean change in a track. */
  unit: "chance" | "mean";
  before: number;
  after: number;
  method: Method["method"];
  /** Half the width of the 95% interval of a sampled change. */
  margin?: number;
}

/** Side 1's chance in an encounter when it plays well, against the tactics of the other sides. */
export interface PlayedChange extends Change {
  /** Searched play is good play, and best play does at least as well. */
  how: "solved" | "searched";
  /** What side 1 does otherwise than its tactics say, in English. */
  linesBefore: string[];
  linesAfter: string[];
  /** A few sentences, if the change played well is clearly not the change as written. */
  disagreement?: string;
}

/** When to use a feature or an action that differs and that offers a choice. */
export interface ChoiceAdvice {
  name: string;
  /** In English. */
  advice: string;
  /** The duel that was solved, and side 1's chance in it as written and at its best. */
  sides: string[][];
  asWritten: number;
  best: number;
  /** The lines of the advice, and then any others of the tactic in which they were found. */
  lines: FoundTactic["lines"];
}

export interface GoodPlayComparison {
  encounters: PlayedChange[];
  whenToUse: ChoiceAdvice[];
  /** What was not played well, and why. */
  skipped: string[];
}

export interface Comparison {
  /** Each list has its largest change first, and chances before means. */
  rolls: Change[];
  /** The encounters that both have. A feature that differs, and that nobody in them has, is given to side 1. */
  encounters: Change[];
  /** It is missing if only the tactics as written were asked for, or the two have no encounter in common. */
  play?: GoodPlayComparison;
  examples: { name: string; file: string; line: number; before: string; after: string }[];
  /** What only one of the two has, such as `trait Bully`. */
  added: string[];
  removed: string[];
  /** What could not be compared, and why. */
  skipped: string[];
  runs: number;
  seed: string;
}

/** How far something moves its holders' chance of winning, or another measure, as a mean over the encounters. */
export interface Effect {
  /** One feature, or a pair. */
  names: string[];
  /** The chance after less the chance before, from -1 to 1. */
  shift: number;
  /** Half the width of the 95% interval, or 0 if nothing was sampled. */
  margin: number;
  method: Method["method"];
  /** `level` is how much of the coin each opponent was given to make the fight even. */
  encounters: { name: string; before: number; after: number; level?: number }[];
  /** The gear, training or condition that it needs, and was measured with. */
  given?: string[];
  /** What its holders do otherwise than those without it, in English. */
  lines?: string[];
  /** How much of the ranking's `coin` would shift the baseline as far. It is missing if no amount that was tried does. */
  coins?: number;
}

/** The worth of a feature for several values of one number in it. */
export interface Tuning {
  name: string;
  /** Where the number stands, its whole line, and its present value. */
  span: Span;
  line: string;
  written: number;
  /** The feature to match, which may have been taken for the middle of the game's own. */
  target: { name: string; isMiddle: boolean; shift: number; margin: number };
  /** Lowest first. */
  values: { value: number; shift: number; margin: number; coins?: number }[];
  /** The value that comes nearest to the target, and whether that is near enough to call a match. */
  best: number;
  isNear: boolean;
}

export interface Balance {
  kind: string;
  warnings: Diagnostic[];
  /** Strongest first. Features whose shifts differ by less than the sampling error share a rank. */
  ranking: (Effect & { rank: number })[];
  /** Features that have no rank: no rule of a fight can use them, or none did in these encounters. */
  idle: {
    name: string;
    reason: "nothing in a fight" | "nothing in these encounters";
    /** A sentence that names what is missing, or the condition that never held. */
    why: string;
    /** What it does to the rolls that it watches or brings, and to stats. */
    elsewhere?: Change[];
  }[];
  /** The strongest pairs. `synergy` is what a pair gives beyond the sum of its two features' shifts. */
  pairs: (Effect & { synergy: number })[];
  /** Where each feature of the house rules falls, such as `between Tough and Diehard`. */
  placed: { name: string; place: string }[];
  /** Who is given each feature. For foes, `shift` is a rise in the chance that side 1 does not win. */
  holders: "heroes" | "foes";
  /** What a row is held against: having none of the kind, one rank less of it, or the mean of the game's own. */
  against: "none" | "one rank less" | "the average";
  /** If not, the holders play well: by what a search found in a fight, and at their best in a roll. */
  asWritten: boolean;
  /** Such as `side 1 wins`, or the expression that was asked for. With a `unit` of `mean`, shifts are amounts. */
  measure: string;
  unit: Change["unit"];
  /** The game's measure of staying power, such as `Hit Points`. */
  coin?: string;
  /** The encounters or the roll that were used, each with the coins that made it even. */
  baselines: { name: string; level: number }[];
  /** What was left out, and why. */
  skipped: string[];
  /** If something was to be matched: one for each number in the features of the house rules. */
  tunings?: Tuning[];
  runs: number;
  seed: string;
}

export interface SweepRow {
  /** The values that make this row, one for each name in `varied`. */
  values: (number | boolean | string)[];
  /** Side 1's chance of winning, or that of the `measure`, for each of `fights`. Empty if the measure is a number. */
  chances: Chance[];
  /** If the measure is a number: its mean for each of `fights`, with half the width of a sampled 95% interval. */
  means?: { mean: number; margin?: number }[];
  /** Of one of the strongest members: the words that name it in any request, and its sheet. */
  build?: string;
  sheet?: Sheet;
  /** Of a suggested mix: side 2, such as `["2 Wolf", "Ogre"]`. */
  foes?: string[];
  mean: number;
  /** The mean chance that nobody wins or loses. */
  stalemate: number;
  method: Method["method"];
}

export interface Sweep {
  /** Warnings about the request, a value that the rules cap, or a value that changes no row. */
  warnings: Diagnostic[];
  /** The names of the counts, stats, options and choices that differ from row to row. */
  varied: string[];
  /** The name of the family, if the rows are its members. */
  family?: string;
  /** Such as `Hrolf vs Monster`. */
  fights: string[];
  /** What the rows hold, if it is not side 1's chance of winning. */
  measure?: { name: string; unit: "chance" | "mean" };
  rows: SweepRow[];
  /** If the rows are a family's strongest members, strongest first. A search may have missed a stronger one. */
  top?: {
    how: "listed" | "searched";
    /** How many members were tried. Those that differ only in what cannot matter count as one. */
    tried: number;
    /** The first `rows` rows have this feature, and the rest do not. `shift` is the best with it less the best without. */
    having?: { name: string; rows: number; shift: number; margin: number };
  };
  /** If the rows are mixes of monsters: the chance that they aim for, and how many were tried. */
  mixes?: { chance: number; tried: number };
  /** With a number to pick: that many rows, spread evenly from side 1's best chance to its worst. */
  picked?: SweepRow[];
  /** With a chance to aim for: the row that comes nearest while still giving side 1 that chance, if any does. */
  aimed?: { chance: number; row?: SweepRow };
  runs: number;
  seed: string;
}
