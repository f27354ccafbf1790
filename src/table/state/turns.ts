// Says where in a round each choice of action falls, in words that hold under other rules too.
import type { Turn } from "../../data/index.ts";
import { BUSY, FLAGS, type Machine, PC } from "../../vm/index.ts";

export type TurnPosition = Omit<Turn, "usedUp">;

/** An action that another action grants is part of that one. */
export const isBetweenActions = (machine: Machine, picksAction: boolean): boolean =>
  picksAction && !(machine.get(FLAGS) & BUSY);

export const underWay = (machine: Machine): string[] =>
  machine
    .frames()
    .reverse()
    .slice(1)
    .map((frame) => machine.routineAt(frame).name);

export const placeKey = ({ creature, within }: Pick<TurnPosition, "creature" | "within">): string =>
  JSON.stringify([creature, within]);

export class Turns {
  spot?: TurnPosition;
  private readonly visits: Map<string, number>;
  /** The happening and the step of the last choice. Unknown just after a change of rules. */
  private last?: { happening: unknown; step: number };

  constructor(visits: ReadonlyMap<string, number> = new Map(), spot?: TurnPosition) {
    this.visits = new Map(visits);
    this.spot = spot;
  }

  /** For another machine that has been put at the same choice. */
  copy(spot = this.spot): Turns {
    return new Turns(this.visits, spot);
  }

  /** Call it whenever the machine, which must be explaining, asks for an action. */
  arrive(machine: Machine, creature: string): TurnPosition {
    const { spot, last } = this;
    const here = { creature, within: underWay(machine) };
    const key = placeKey(here);
    this.last = { happening: machine.explanation?.level, step: machine.get(PC) };
    const stays = !last || (last.happening === this.last.happening && last.step === this.last.step);
    if (spot && stays && placeKey(spot) === key) return spot;
    const visits = this.visits.get(key) ?? 0;
    this.visits.set(key, visits + 1);
    return (this.spot = { ...here, visits, picks: 0 });
  }

  picked(): void {
    this.spot &&= { ...this.spot, picks: this.spot.picks + 1 };
  }
}
