// What the machine stops to ask for.
import type { Dice, Drawn } from "../dice/index.ts";
import type { StepOf } from "../graph/index.ts";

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
  who: number;
  /** The choice is of an action in a turn, rather than of an answer to a rule's question. */
  picksAction: boolean;
  options: string[];
  /** What the tactic would pick. */
  suggested: number;
  /** Of a choice of action. Their targets, in order, are its options, of which the last is to pass. */
  offers?: () => Offer[];
  choose(option: number): void;
}

export type Request =
  | {
      kind: "roll";
      dice: Dice;
      accept(roll: Dice, drawn?: readonly Drawn[]): void;
      /** Goes on with a roll that has not been looked at, if the rules can wait. */
      defer?: (id: number) => void;
    }
  | ChoiceRequest
  | { kind: "round"; proceed(): void }
  | { kind: "report"; step: StepOf<"report">; value: number; why(): string; proceed(): void }
  | { kind: "script"; step: StepOf<"script dice" | "script answer">; proceed(): void }
  | { kind: "done" };
