// Tracks where in a round each pick of an action falls. A position goes by names and counts, so it keeps its meaning
// under other rules: see swap/resume-point.ts.
import type { Program } from "../../codegen/index.ts";
import type { Turn } from "../../data/index.ts";
import { type Graph, indexGraph } from "../../graph/index.ts";
import { BUSY, type ChoiceRequest, FLAGS, type Machine, PC } from "../../vm/index.ts";

export type TurnPosition = Omit<Turn, "usedUp">;

/** The last option of a pick of an action is always to pass. */
export const passOption = ({ options }: ChoiceRequest): number => options.length - 1;

/** A pick that is made inside another action, such as an extra attack, counts as part of that action. */
export const isBetweenActions = (machine: Machine, picksAction: boolean): boolean =>
  picksAction && !(machine.get(FLAGS) & BUSY);

/** The frame of the fight that is under way, if one is. */
export const fightFrame = ({ stats }: Program, machine: Machine): number | undefined =>
  machine.frames().find((frame) => isFightFrame(stats.layout.graph, machine, frame));

export const isFightFrame = (graph: Graph, machine: Machine, frame: number): boolean =>
  indexGraph(graph).happenings.get(machine.routineAt(frame).name)?.hasRounds === true;

/** The names of the happenings on the call stack, outermost first, without the scene's own frame. */
export const eventsUnderWay = (machine: Machine): string[] =>
  machine
    .frames()
    .reverse()
    .slice(1)
    .map((frame) => machine.routineAt(frame).name);

/** Equal for two picks by one creature inside the same events. */
export const placeKey = ({ creature, within }: Pick<TurnPosition, "creature" | "within">): string =>
  JSON.stringify([creature, within]);

/** Counts the visits and the picks of one round. */
export class TurnTracker {
  position?: TurnPosition;
  /** How many visits each `placeKey` has had. */
  private readonly visits: Map<string, number>;
  /** The call and the instruction that asked for the last pick. Undefined in a copy, which serves another machine. */
  private last?: { happening: unknown; step: number };

  constructor(visits: ReadonlyMap<string, number> = new Map(), position?: TurnPosition) {
    this.visits = new Map(visits);
    this.position = position;
  }

  /** A tracker for another machine that has been put at the same pick. */
  copy(position = this.position): TurnTracker {
    return new TurnTracker(this.visits, position);
  }

  /**
   * Call it whenever the machine asks for an action. The same instruction of the same call continues a visit, and any
   * other starts one. Calls are told apart by their notes, so the machine must have an explanation.
   */
  arrive(machine: Machine, creature: string): TurnPosition {
    const { position, last } = this;
    const here = { creature, within: eventsUnderWay(machine) };
    const key = placeKey(here);
    this.last = { happening: machine.explanation?.level, step: machine.get(PC) };
    const isSameVisit = !last || (last.happening === this.last.happening && last.step === this.last.step);
    if (position && isSameVisit && placeKey(position) === key) return position;
    const visits = this.visits.get(key) ?? 0;
    this.visits.set(key, visits + 1);
    return (this.position = { ...here, visits, picks: 0 });
  }

  picked(): void {
    this.position &&= { ...this.position, picks: this.position.picks + 1 };
  }
}
