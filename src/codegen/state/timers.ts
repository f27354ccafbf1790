// What ends a feature that is held for a time: a clock, the creature that it goes by, and a count of starts.
import { type Duration, signatureOf } from "../../graph/index.ts";
import { known } from "../../util/index.ts";
import {
  CLOCK,
  type CreatureId,
  type FeatureId,
  type Layout,
  type Machine,
  type Offset,
  type Read,
  STARTS,
  WHOSE,
} from "../../vm/index.ts";
import { linkCondition } from "../formulas/formulas.ts";
import { evaluateFor, type StatEvaluator } from "./stats.ts";

export type TimerCells = readonly [clock: number, whose: number, starts: number];

export class Timers {
  private readonly stats: StatEvaluator;
  private readonly layout: Layout;
  /** What ends each timed feature. Clock 0 never strikes. */
  readonly clocks: Pick<Duration, "event" | "edge">[] = [{ event: "", edge: "ends" }];
  /** By clock: the condition of one that is a `while`. */
  private readonly conditions: (Read | undefined)[] = [];
  private readonly meanings: (string | undefined)[] = [];
  /** Each feature that can be timed, with its cell. */
  readonly cells: [feature: FeatureId, cell: number][];
  /** By feature: the clock and the count of starts of its `lasts` line. */
  private readonly ownDurations = new Map<number, { clock: number; starts: number }>();

  constructor(stats: StatEvaluator) {
    this.stats = stats;
    const layout = (this.layout = stats.layout);
    // In the order declared, so that features which end together are told in one order however the rules were linked.
    this.cells = [...layout.featureCells]
      .filter(([id]) => layout.reach.timed.has(layout.feature(id).name))
      .sort(([a], [b]) => a - b);
    for (const [id] of this.cells) {
      const { lasts } = layout.feature(id);
      if (lasts) this.ownDurations.set(id, { clock: this.clockFor(lasts), starts: lasts.starts });
    }
  }

  get hasConditions(): boolean {
    return this.conditions.length > 0;
  }

  clockFor({ event, edge, while: condition }: Pick<Duration, "event" | "edge" | "while">): number {
    // The same words can be two conditions, as `I` may or may not be the holder. A saved timer has only the words.
    const meaning = condition && signatureOf(condition);
    const found = this.clocks.findIndex(
      (one, at) =>
        one.event === event && one.edge === edge && (this.meanings[at] ?? meaning) === (meaning ?? this.meanings[at]),
    );
    const clock = found < 0 ? this.clocks.push({ event, edge }) - 1 : found;
    if (!condition) return clock;
    this.meanings[clock] = meaning;
    this.conditions[clock] = linkCondition(condition, this.stats.env);
    return clock;
  }

  ownTimer(creature: CreatureId, feature: FeatureId): TimerCells | undefined {
    const own = this.ownDurations.get(feature);
    return own && [own.clock, creature, own.starts];
  }

  /** Whether the creature was given the feature `while` something held that no longer does. */
  hasLapsed(machine: Machine, creature: CreatureId, name: string, cell: number): boolean {
    const { layout } = this;
    const holds = this.conditions[layout.cell(machine, creature, cell + CLOCK)];
    // The condition reads its holder from the register that otherwise holds an index.
    const holder: number = creature;
    return (
      holds !== undefined && !evaluateFor(machine, layout.cell(machine, creature, cell + WHOSE), holder, name, holds)
    );
  }

  /** What will end a feature that the creature was given, if anything will. */
  timerOf(machine: Machine, creature: CreatureId, feature: FeatureId) {
    const { layout } = this;
    const cell = layout.featureCells.get(feature);
    if (cell === undefined || !layout.reach.timed.has(layout.feature(feature).name)) return undefined;
    const read = (offset: Offset): number => layout.cell(machine, creature, cell + offset);
    return read(CLOCK) ? { ...known(this.clocks[read(CLOCK)]), whose: read(WHOSE), starts: read(STARTS) } : undefined;
  }
}
