// The declarations of the rule graph, which is the checker's output and the intermediate representation that everything
// else reads. It is plain JSON, with house rules already applied, and its nodes refer to each other by name. Its field
// names are a stored format: run `npm run schemas` after changing this file, formulas.ts or steps.ts.
import type { HappeningSort, Operation, Span, Timing } from "../../grammar/index.ts";
import type { Build, Formula, Group, Relation, Sort } from "./formulas.ts";
import type { Argument, Call, Duration, Gate, Preference, Question, Requirement, Step } from "./steps.ts";

/** The one feature that the engine knows: a side loses when all of its creatures are Out. */
export const OUT = "Out";
export const FIGHT = "Fight";
/** The kind of the feature that holds the rules written in a creature. It has the creature's name. */
export const OWN_KIND = "creature";
export const DEFAULT_TACTIC = "Default";
/** The side of the heroes. */
export const PARTY = 1;
/** The word by which rules read the number of the round. */
export const ROUND = "round";
/** The shared track behind that word, which a graph has only if it is read. No file can spell a name with brackets in it. */
export const ROUND_TRACK = "[round]";

/** The value by which a hook on a track knows how much it rises or falls. */
export const AMOUNT = "Amount";
/** The local by which the event of a `before` hook on a change says that it was not prevented. */
export const ALLOWED = "allowed";

export const discardsOf = (deck: string): string => `${deck}'s discards`;

interface NamedNode {
  name: string;
  text?: string;
  span: Span;
}

/** Stats, tracks and options. In their formulas `me` is the owner, and the local `it` the index. */
export interface Stat extends NamedNode {
  role: "stat" | "track" | "option";
  sort: Sort;
  /** For a stat of sort `feature`, the kind of feature that it holds. */
  kind?: string;
  /** The kind by whose features the stat is indexed. */
  per?: string;
  /** The stat rates the features of its `per` kind, so a feature's name reads as this stat. */
  rates?: boolean;
  shared?: "all" | "side";
  /** The feature that declares the stat. A creature without that feature does not have the stat. */
  within?: string;
  base: Formula;
  /** Base values that features of the `per` kind declare for themselves, such as a Spear's Reach. */
  data: { feature: string; value: Formula }[];
  least?: Formula;
  most?: Formula;
  refills?: string;
  /** The track is a pile of the cards of this deck: the deck itself, its discards or a hand. */
  deck?: string;
}

export interface Modifier {
  stat: string;
  /** Without one, an indexed stat is modified for every index. */
  index?: Formula;
  operation: Operation;
  amount: Formula;
  condition?: Formula;
  /** The index in `sources` of the file that holds the line. */
  layer: number;
  span: Span;
}

export interface Hook {
  timing: Timing;
  happening: string;
  by?: Watch;
  on?: Watch;
  evenIfOut: boolean;
  condition?: Formula;
  gate: Gate;
  steps: Step[];
  layer: number;
  span: Span;
}

/** Whose happenings a hook watches, relative to the hook's holder. */
export type Watch = Relation[];

export interface Try {
  call: Call;
  /** It comes before the `try` lines of other features. */
  first?: true;
  condition?: Formula;
  preferences: Preference[];
  span: Span;
}

export interface BuildLimit extends Requirement {
  /** Checked on a blank creature that holds only this feature. */
  alone: boolean;
}

export interface Kind extends NamedNode {
  single: boolean;
}

/** Traits, weapons and the like; and also thresholds, tactics, and rules, which nobody holds and always apply. */
export interface Feature extends NamedNode {
  kind: string;
  removed?: boolean;
  threshold?: Formula;
  /** Its duration whenever it is gained without one. It is counted for the holder. */
  lasts?: Pick<Duration, "event" | "edge"> & { starts: number };
  gives: { feature: string; condition?: Formula }[];
  modifiers: Modifier[];
  hooks: Hook[];
  tries: Try[];
  limits: BuildLimit[];
}

export interface Value {
  name: string;
  sort: Sort;
  base: Formula;
  /** An open value is asked for unless it is given. */
  open?: { question: Question; from: Group };
}

export interface OutcomeRule {
  name: string;
  parent?: string;
  condition?: Formula;
}

export interface Happening extends NamedNode {
  sort: HappeningSort;
  /** The happening's name, then its ancestors by `is a`. Hooks on any of them apply. */
  lineage: string[];
  /** The feature that declares the happening. */
  within?: string;
  /** The happening is generated, and stands for a creature gaining this feature, or some of this track. */
  becoming?: string;
  /** With `becoming`: it stands for a loss instead. */
  lost?: true;
  /**
   * With `becoming`, where more is watched than the holding of a feature. A `change` comes after `figure` has changed. So
   * do a `wound` and a `defeat`, whose actor is the creature that caused it. A `write` comes before each step that would
   * change the track, and a `give` before each that would give the feature.
   */
  watch?: { sort: "change" | "wound" | "defeat" | "write" | "give"; figure: Formula };
  /** It is an adventure: its steps are stages, and it ends at once if the party falls. */
  adventure?: true;
  removed?: boolean;
  /** The happening is the Fight, so each pass of its `repeat` is a round. */
  hasRounds?: boolean;
  target?: Group;
  needsTarget: boolean;
  /** The GM must allow it, so a person can pick it and a solver cannot. */
  needsPermission?: true;
  tags: { name: string; if?: Formula; span: Span }[];
  values: Value[];
  outcomes: OutcomeRule[];
  /** The names of the rolls in the first throw, which together are `dice`. */
  thrown: string[];
  gate: Gate;
  steps: Step[];
  /** The rows of a table, if they are all plain numbers. An open end is missing, and `otherwise` has no ranges. */
  rows?: { ranges: { from?: number; to?: number }[]; text: string }[];
}

export interface Creature extends NamedNode {
  build: Build;
  /** The open choices of a family of creatures. `standIn` is a feature that is in `build` only as the first option. With a `count`, that many different features are chosen, and none stands in. */
  choices: { stat?: string; index?: string; from: Group; standIn?: string; count?: number }[];
  requires: Requirement[];
}

export interface Die extends NamedNode {
  faces: number[];
  /** For each face, the symbols on it. */
  symbols?: string[][];
  /** The die shows the total of these dice, and `faces` is empty. */
  madeOf?: Formula;
}

export interface CastMember {
  name: string;
  side: number;
  build: Build;
  /** The name of the ruleset's creature that the build starts from. */
  from?: string;
  /** The index, in the request's roster, of the creature that the build starts from. */
  listed?: number;
  /** The creature is a family with choices still open, and takes the first option of each. */
  family?: true;
}

/** The unit of execution: a cast of creatures, settings for options, and the steps to run. */
export interface Scene {
  cast: CastMember[];
  options: Argument[];
  /** The adventure that it runs. Only that one's stages are the scene's. */
  adventure?: string;
  /** Actions that some sides may not pick. */
  barred?: { sides: number[]; actions: string[] };
  steps: Step[];
}

export interface Encounter extends NamedNode {
  cast: CastMember[];
}

export interface Example extends NamedNode {
  /** Missing when a house rule took away something that the example needs. `broken` then holds the error message. */
  scene?: Scene;
  broken?: string;
}

export interface Graph {
  title: string;
  /** The base game first. */
  sources: { name: string; text: string }[];
  kinds: Kind[];
  tags: string[];
  dice: Die[];
  stats: Stat[];
  features: Feature[];
  happenings: Happening[];
  creatures: Creature[];
  encounters: Encounter[];
  /** The cast of each is its party, and its steps are those of the happening of its name. */
  adventures: Encounter[];
  examples: Example[];
}
