// The steps of the rule graph: statements, told apart by `do`. Every effect is a step: rolling, choosing and writing.
import type { Operation, Span } from "../../grammar/index.ts";
import type { Build, FaceTest, Formula, Group, Message, Sort, StatFormula, Typed } from "./formulas.ts";

export interface Frequency {
  /** The name of the counter of uses. Every copy of one source line shares it. */
  id: string;
  times: number;
  per?: string;
  /** The uses come back whoever starts that period, and not only with one of the user's own. */
  anyones?: true;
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

/** The preconditions of a happening, a hook or an option: what must hold, what must be paid, and how often. */
export interface Gate {
  requires: Requirement[];
  costs: Cost[];
  frequency?: Frequency;
}

export type Preference = { direction: "highest" | "lowest"; key: Formula } | { direction: "random" };

/** How automatic play settles a question: an `answer` line, read where the question is asked. */
export interface Answer {
  /** The tactic or feature that holds the `answer` line. */
  source: string;
  value?: Formula;
  preferences: Preference[];
  span: Span;
}

export interface Question {
  label: string;
  /** The creature that is asked. */
  asks: Formula;
  /** Latest first: by file, then by position in the file. */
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

/** How the `event` of a duration starts when it is a condition. No name starts in lower case without brackets. */
export const WHILE = "while ";

export interface Duration {
  event: string;
  edge: "starts" | "ends";
  /** How many times the event must start first. */
  starts: Formula;
  whose: Formula;
  /** It ends as soon as this fails, and `event` is the text of it. In it `me` is `whose`, and the local `it` the holder. */
  while?: Formula;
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
      /** The dice to roll again, where `test` and `which` cannot say. */
      picked?: Formula;
      once: boolean;
    }
  /** `steps` move the cards between piles. The other fields say what that amounts to. */
  | {
      do: "move cards";
      verb: "draw" | "discard" | "shuffle";
      cards?: Formula;
      from: StatFormula;
      to?: StatFormula;
      steps: Step[];
    }
  | { do: "let"; name: string; value: Formula }
  /** Fixes a value, which until now followed its formula. */
  | { do: "settle"; name: string }
  /** Fixes the happening's outcome. */
  | { do: "decide" }
  /** Marks where the `after rolling` hooks run. */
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
  /** A `row` is one of a table's, of which exactly one fits. */
  | { do: "if"; condition: Formula; yes: Step[]; no: Step[]; row?: true }
  /** Raises the error that a table has no row for the total `amount`. */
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
  /** The creature joins the `side`, or else that of `by`. With a `build`, `creature` is only its name. */
  | { do: "summon"; creature: string; build?: Build; count?: Formula; by?: Formula; side?: number }
  /**
   * `steps` bring in the foes and do the Fight. If the party falls, all that is under way ends. Otherwise those who came
   * for the fight leave, and with `dismissesCast` so do the foes of the scene's own cast.
   */
  | { do: "encounter"; label: string; steps: Step[]; dismissesCast?: true }
  /** Marks the start of a part of an adventure. The marker after the last part has no label. */
  | { do: "stage"; index: number; label?: string }
  | { do: "prevent" }
  | { do: "stop" }
  /** Hands a value to whoever runs the scene: the result of a roll, or an example's `expect`. */
  | { do: "report"; value: Typed; odds?: { measure: "chance" | "mean"; written: string } }
  | { do: "script dice"; faces: (number | string)[] }
  | { do: "script answer"; label: string; answer: string };

export type Step = StepForm & { span: Span };
export type StepOf<Do extends Step["do"]> = Step & { do: Do };
