// The rule graph: a checked ruleset, with its house rules laid over it, as plain JSON. Things refer to each other by
// name. Formulas are pure; only `roll`, `order` and the choices leave anything open.
import type {
  Arithmetic,
  Comparator,
  HappeningSort,
  NotationWord,
  Operation,
  Span,
  Timing,
} from "../../grammar/index.ts";

export type { Arithmetic, Comparator, NotationWord, Operation, Span, Timing };

/** The one feature that the engine knows: a side loses when all of it is Out. */
export const OUT = "Out";
export const FIGHT = "Fight";
/** The local by which the formulas of an indexed stat know their index. */
export const INDEX = "it";
export const DEFAULT_TACTIC = "Default";
/** `dF`, which no name can be mistaken for. */
export const FATE_DIE = "(Fate)";

/** What d66 shows: 11 to 16, 21 to 26, and so on. */
export const digitFaces = (sides: number): number[] =>
  (sides < 100 ? [1, 2, 3, 4, 5, 6] : digitFaces(Math.floor(sides / 10))).flatMap((leading) =>
    [1, 2, 3, 4, 5, 6].map((last) => 10 * leading + last),
  );

/** `dice` are not yet rolled, and a `roll` is. */
export type Sort = "number" | "flag" | "text" | "dice" | "roll" | "creature" | "feature" | "outcome";

export type Group = { as: string; where?: Formula } & (
  | { of: "creatures"; crowds: ("me" | "ally" | "enemy" | "anyone")[]; relativeTo?: Formula; evenIfOut: boolean }
  | { of: "features"; kind: string; heldBy?: Formula }
  | { of: "numbers"; from: Formula; to: Formula }
);

/** Picks dice by what they show. */
export type FaceTest =
  { comparison: Comparator; to: Formula } | { ranges: { from?: Formula; to?: Formula }[] } | { symbol: string };

export interface Notation {
  word: NotationWord;
  comparison?: Comparator;
  amount?: Formula;
}

export type DiceReading = "total" | "count" | "any" | "all" | "highest" | "lowest" | "matches";

export interface StatFormula {
  op: "stat";
  name: string;
  owner?: Formula;
  index?: Formula;
}

export type Formula =
  | { op: "number"; value: number }
  | { op: "flag"; value: boolean }
  | { op: "text"; value: string }
  | { op: "none" }
  | { op: "feature"; name: string }
  | { op: "me" | "actor" | "target" }
  | { op: "cast"; index: number }
  /** A `let`, a choice, or the member of a group. */
  | { op: "local"; name: string }
  /** A part of this happening, or of the one kept as the local `of`. */
  | { op: "part"; part: "value" | "roll" | "outcome" | "actor" | "target" | "tag"; name: string; of?: string }
  | StatFormula
  /** `has` only words it: a creature is Stunned, but has a Shield. */
  | { op: "holds"; owner: Formula; feature: Formula; has?: true }
  | { op: "held"; owner: Formula; kind: string }
  | { op: "place" | "side"; owner: Formula }
  | { op: "outcome is"; outcome: Formula; name: string }
  | { op: "arithmetic"; operator: Arithmetic | "max" | "min"; left: Formula; right: Formula }
  | { op: "compare"; comparison: Comparator; sort: Sort; left: Formula; right: Formula }
  | { op: "and" | "or"; left: Formula; right: Formula }
  | { op: "not"; operand: Formula }
  | { op: "if"; condition: Formula; yes: Formula; no: Formula }
  /** With `digits`, a die of 66 or 666 `sides` is that many d6, read as the digits of one number. */
  | { op: "pool"; count: Formula; sides?: Formula; digits?: true; die?: string; notation: Notation[] }
  /** Dice whose arithmetic reaches each die. */
  | { op: "each die"; dice: Formula }
  /** A number as dice that always show it. */
  | { op: "fixed"; amount: Formula }
  | { op: "join"; operator: Arithmetic | "max" | "min"; left: Formula; right: Formula }
  | { op: "pick dice"; roll: Formula; test: FaceTest }
  | { op: "keep dice"; roll: Formula; which: "highest" | "lowest"; count: Formula }
  | { op: "read"; reading: DiceReading; roll: Formula; test?: FaceTest }
  | { op: "pairs"; comparison: Comparator; left: Formula; right: Formula }
  | { op: "over"; reading: "sum" | "any" | "all" | "highest" | "lowest"; group: Group; value: Formula };

export interface Typed {
  formula: Formula;
  sort: Sort;
}

export type Message = (string | Typed)[];

export interface Frequency {
  /** Names its counter. Every copy of one source line shares it. */
  id: string;
  times: number;
  per?: string;
}

export interface Cost {
  amount: Formula;
  track: StatFormula;
  span: Span;
}

export interface Requirement {
  condition: Formula;
  message?: Message;
  span: Span;
}

/** What must hold, and be paid, before something is allowed. */
export interface Gate {
  requires: Requirement[];
  costs: Cost[];
  frequency?: Frequency;
}

export type Preference = { direction: "highest" | "lowest"; key: Formula } | { direction: "random" };

/** How automatic play settles a question: an `answer` line, read where the question is asked. */
export interface Answer {
  /** The tactic or feature that it stands in. */
  source: string;
  value?: Formula;
  preferences: Preference[];
  span: Span;
}

export interface Question {
  label: string;
  asks: Formula;
  /** The line that was written last comes first. */
  answers: Answer[];
}

export interface Argument {
  name: string;
  value: Formula;
}

export interface Call {
  happening: string;
  actor?: Formula;
  target?: Formula;
  tags: { name: string; if?: Formula }[];
  values: Argument[];
}

export interface Duration {
  event: string;
  edge: "starts" | "ends";
  /** How many times the event must start first. */
  starts: Formula;
  whose: Formula;
}

/** Where a roll is kept: among the happening's own, which hooks can read, or in a local. */
export interface RollPlace {
  name: string;
  own: boolean;
}

export type StepForm =
  | { do: "roll"; into: RollPlace; dice: Formula; label?: string }
  | {
      do: "reroll" | "explode";
      rolls: RollPlace[];
      test?: FaceTest;
      which?: "highest" | "lowest";
      count?: Formula;
      once: boolean;
    }
  | { do: "let"; name: string; value: Formula }
  /** Fixes a value, which until now followed its formula. */
  | { do: "settle"; name: string }
  | { do: "decide" }
  | { do: "after rolling" }
  | { do: "modify"; name: string; operation: Operation; amount: Formula; layer: number }
  | { do: "write"; track: StatFormula; operation: Operation; amount: Formula }
  | { do: "set target"; to: Formula }
  | { do: "set outcome"; to: string }
  | { do: "tag" | "untag"; name: string }
  | { do: "give"; feature: Formula; kind: string; to: Formula; duration?: Duration }
  | { do: "take"; feature: Formula; from: Formula }
  | {
      do: "call";
      call: Call;
      keep?: string;
      inherits: boolean;
      pays: boolean;
      queued: boolean;
      must?: "happen" | "be refused";
    }
  | { do: "act"; who: Formula; repeats: boolean; until?: Formula }
  | { do: "say"; message: Message }
  | { do: "if"; condition: Formula; yes: Step[]; no: Step[] }
  | { do: "no row"; table: string; amount: Formula }
  | {
      do: "branch";
      question: Question;
      optional: boolean;
      options: { label: string; gate: Gate; steps: Step[] }[];
      otherwise: Step[];
    }
  | { do: "choose"; question: Question; into: string; sort: Sort; from: Group }
  | { do: "for each"; group: Group; until?: Formula; steps: Step[] }
  | { do: "repeat"; times?: Formula; until?: Formula; steps: Step[] }
  /** `steps` work out the key of the creature `as`. */
  | {
      do: "order";
      refines: boolean;
      as: string;
      where?: Formula;
      steps: Step[];
      key: Formula;
      lowest: boolean;
      untilUntied: boolean;
    }
  | { do: "summon"; creature: string; by: Formula }
  | { do: "prevent" }
  | { do: "stop" }
  /** Hands a value to whoever runs the scene: the result of a roll, or an example's `expect`. */
  | { do: "report"; value: Typed; odds?: { measure: "chance" | "mean"; written: string } }
  | { do: "script dice"; faces: number[] }
  | { do: "script answer"; label: string; answer: string };

export type Step = StepForm & { span: Span };
export type StepOf<Do extends Step["do"]> = Step & { do: Do };

interface NamedNode {
  name: string;
  text?: string;
  span: Span;
}

/** Stats, tracks and options. In their formulas `me` is the owner, and the local `it` the index. */
export interface Stat extends NamedNode {
  role: "stat" | "track" | "option";
  sort: Sort;
  /** The kind of feature that it holds. */
  kind?: string;
  per?: string;
  /** It rates the features of its kind, and goes by their names. */
  rates?: boolean;
  shared?: "all" | "side";
  /** The feature that declares it. Those without the feature have none. */
  within?: string;
  base: Formula;
  /** Bases that features of the `per` kind give for themselves. */
  data: { feature: string; value: Formula }[];
  least?: Formula;
  most?: Formula;
  refills?: string;
}

export interface Modifier {
  stat: string;
  /** Without one, an indexed stat is modified for every index. */
  index?: Formula;
  operation: Operation;
  amount: Formula;
  condition?: Formula;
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

export type Watch = ("me" | "ally" | "enemy" | "anyone")[];

export interface Try {
  call: Call;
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
  /** Itself, then what it `is a`. Hooks on any of them apply. */
  lineage: string[];
  /** The feature that brings it. */
  within?: string;
  /** It stands for a creature becoming this feature. */
  becoming?: string;
  removed?: boolean;
  /** It is the Fight, so each pass of its `repeat` is a round. */
  hasRounds?: boolean;
  target?: Group;
  needsTarget: boolean;
  tags: { name: string; if?: Formula; span: Span }[];
  values: Value[];
  outcomes: OutcomeRule[];
  /** The rolls that make up `dice`. */
  thrown: string[];
  gate: Gate;
  steps: Step[];
}

export interface Build {
  features: string[];
  values: { stat: string; index?: string; value: Formula; span: Span }[];
}

export interface Creature extends NamedNode {
  build: Build;
  /** A family: its members differ in these. `standIn` is in the build only as the first option. */
  choices: { stat?: string; from: Group; standIn?: string }[];
  requires: Requirement[];
}

export interface Die extends NamedNode {
  faces: number[];
  /** For each face, the symbols on it. */
  symbols?: string[][];
}

export interface CastMember {
  name: string;
  side: number;
  build: Build;
  /** The rules' creature that it starts from. */
  from?: string;
  /** Or the place, in the request's roster, of the creature that it starts from. */
  listed?: number;
  /** It is a family with choices still open, and stands as the first member. */
  family?: true;
}

/** Something to run: who is there, and what they do. */
export interface Scene {
  cast: CastMember[];
  options: Argument[];
  steps: Step[];
}

export interface Encounter extends NamedNode {
  cast: CastMember[];
}

export interface Example extends NamedNode {
  /** Missing when a house rule took away something that it needs. */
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
  examples: Example[];
}
