// Says where in a round each choice of action falls, in words that hold under other rules too.
import type { Turn } from "../../data/index.ts";
import { BUSY, FLAGS, type Machine, PC } from "../../vm/index.ts";

export type TurnPosition = Omit<Turn, "usedUp">;

/** An action that another action grants is part of that one. */
export const isBetweenActions = (machine: Machine, picksAction: boolean): boolean =>
  picksAction && !(machine.get(FLAGS) & BUSY);

export const eventsUnderWay = (machine: Machine): string[] =>
  machine
    .frames()
    .reverse()
    .slice(1)
    .map((frame) => machine.routineAt(frame).name);

export const placeKey = ({ creature, within }: Pick<TurnPosition, "creature" | "within">): string =>
  JSON.stringify([creature, within]);

export class TurnTracker {
  position?: TurnPosition;
  private readonly visits: Map<string, number>;
  /** The happening and the step of the last choice. Unknown just after a change of rules. */
  private last?: { happening: unknown; step: number };

  constructor(visits: ReadonlyMap<string, number> = new Map(), position?: TurnPosition) {
    this.visits = new Map(visits);
    this.position = position;
  }

  /** For another machine that has been put at the same choice. */
  copy(position = this.position): TurnTracker {
    return new TurnTracker(this.visits, position);
  }

  /** Call it whenever the machine, which must be explaining, asks for an action. */
  arrive(machine: Machine, creature: string): TurnPosition {
    const { position, last } = this;
    const here = { creature, within: eventsUnderWay(machine) };
    const key = placeKey(here);
    this.last = { happening: machine.explanation?.level, step: machine.get(PC) };
    const stays = !last || (last.happening === this.last.happening && last.step === this.last.step);
    if (position && stays && placeKey(position) === key) return position;
    const visits = this.visits.get(key) ?? 0;
    this.visits.set(key, visits + 1);
    return (this.position = { ...here, visits, picks: 0 });
  }

  picked(): void {
    this.position &&= { ...this.position, picks: this.position.picks + 1 };
  }
}
