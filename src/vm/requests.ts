// What the machine stops to ask for.
import type { Dice, Drawn } from "../dice/index.ts";
import type { Sort, StepOf } from "../graph/index.ts";
import type { CreatureId } from "./indexes.ts";

/** An action as it stands for whoever is to pick one. */
export interface Offer {
  action: string;
  /** Nobody stands for no target. Without any, `refusal` says why. */
  targets: number[];
  refusal?: string;
  /** It costs nothing and has been picked, so it cannot be again. `useUp` makes that so. */
  usedUp: boolean;
  useUp(): void;
}

export interface ChoiceRequest {
  kind: "choice";
  question: string;
  who: CreatureId;
  /** The choice is of an action in a turn, rather than of an answer to a rule's question. */
  picksAction: boolean;
  options: string[];
  /** What the tactic would pick. */
  suggested: number;
  /** Of a choice of action. Their targets, in order, are its options, of which the last is to pass. */
  offers?: () => Offer[];
  choose(option: number): void;
}

export interface RollRequest {
  kind: "roll";
  dice: Dice;
  /** In explained play: whom the roll or the draw is for, if that is not simply the actor. */
  roller?: CreatureId;
  accept(roll: Dice, drawn?: readonly Drawn[]): void;
  /** Goes on with a roll that has not been looked at, if the rules can wait. */
  defer?: (id: number) => void;
}

/** One thing that a solver may do at a decision. */
export interface Move {
  label: string;
  /** The action that it picks or aims. Passing has none. */
  action?: string;
  /** The target, or else the creature, feature or number that is chosen. */
  value: number;
  /** Its place among the options as the rules list them, or -1 if only the tactic can make it. */
  position: number;
}

/** What is decided: an action, its target, a `may`, an `option`, or one of a group of this sort. */
export type DecisionForm = "action" | "target" | "may" | "option" | Sort;

/** A decision as plain data. The first move is the tactic's own, so best play can never do worse than the tactic. */
export interface DecisionPoint {
  form: DecisionForm;
  question: string;
  who: CreatureId;
  moves: Move[];
}

/** A decision of a creature that a solver controls. */
export interface MoveRequest {
  kind: "move";
  /** `make` returns a request if the move is that of a tactic which picks at random. */
  list(): { point: DecisionPoint; make(move: number): RollRequest | undefined };
}

export type Request =
  | RollRequest
  | ChoiceRequest
  | MoveRequest
  | { kind: "round"; proceed(): void }
  /** A part of an adventure starts. The request after the last part has no label. */
  | { kind: "stage"; index: number; label?: string; proceed(): void }
  | { kind: "report"; step: StepOf<"report">; value: number; why(): string; proceed(): void }
  | { kind: "script"; step: StepOf<"script dice" | "script answer">; proceed(): void }
  | { kind: "done" };
