// Every decision of play comes through here, and is made by a person, by a solver, or else by the tactic.
import { plainDie, totalOf } from "../../dice/index.ts";
import type { CreatureId, DecisionForm, Machine, Move, MoveRequest, Offer, RollRequest } from "../../vm/index.ts";

export interface Decision<Option> {
  form: DecisionForm;
  question: string;
  who: CreatureId;
  options(): Option[];
  label: (option: Option) => string;
  offers?: () => Offer[];
  /** What the tactic picks. Of several, one is drawn with a die. */
  automatic(): Option[];
  commit: (option: Option, asked: boolean) => void;
  describe?: (option: Option) => Pick<Move, "action" | "value">;
  /** Whether a solver may take an option. */
  isPermitted?: (option: Option) => boolean;
  /** Whether a pick of the tactic does more than the option of that label would, by giving values or tags. */
  givesMore?: (option: Option) => boolean;
}

function drawAmong<Option>(machine: Machine, best: readonly Option[], { commit }: Decision<Option>): RollRequest {
  return {
    kind: "roll",
    dice: { die: plainDie(best.length), down: [], toRoll: 1, treatments: [] },
    accept: (roll) => {
      machine.resume();
      commit(best[totalOf(roll) - 1]!, false);
    },
  };
}

function listMoves<Option>(
  machine: Machine,
  decision: Decision<Option>,
  options: readonly Option[],
): ReturnType<MoveRequest["list"]> {
  const { form, question, who, label, describe, commit } = decision;
  const best = decision.automatic();
  const isPlain = best.length === 1 && !decision.givesMore?.(best[0]!);
  const moveOf = (option: Option, position: number): Move => ({
    label: label(option),
    value: 0,
    ...describe?.(option),
    position,
  });
  const listed = options.map(moveOf);
  const own = moveOf(best[0]!, -1);
  const same = isPlain ? listed.find((move) => move.label === own.label && move.value === own.value) : undefined;
  const moves = [same ?? own, ...listed.filter((move) => move !== same)];
  return {
    point: { form, question, who, moves },
    make(move) {
      if (move === 0 && best.length > 1) return drawAmong(machine, best, decision);
      machine.resume();
      commit(move === 0 ? best[0]! : options[moves[move]!.position]!, false);
      return undefined;
    },
  };
}

function askPerson<Option>(machine: Machine, decision: Decision<Option>): void {
  const { question, who, offers, commit } = decision;
  const best = decision.automatic();
  const options = decision.options();
  const labels = options.map(decision.label);
  machine.pause({
    kind: "choice",
    question,
    who,
    picksAction: decision.form === "action",
    options: labels,
    suggested: Math.max(0, labels.indexOf(decision.label(best[0]!))),
    offers,
    choose: (index) => {
      machine.resume();
      commit(options[index]!, true);
    },
  });
}

export function decide<Option>(machine: Machine, decision: Decision<Option>): void {
  const { form, question, who } = decision;
  if (machine.asks(question, who, form === "action")) return askPerson(machine, decision);
  if (machine.controls?.(who)) {
    const options = decision.options().filter((option) => decision.isPermitted?.(option) ?? true);
    if (options.length > 1) return machine.pause({ kind: "move", list: () => listMoves(machine, decision, options) });
  }
  const best = decision.automatic();
  if (best.length === 1) decision.commit(best[0]!, false);
  else machine.pause(drawAmong(machine, best, decision));
}
