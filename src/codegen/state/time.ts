import type { Span } from "../../../grammar/index.ts";
import type { Duration } from "../../graph/index.ts";
import { CLOCK, type CreatureId, type Machine, NOBODY, STARTS, WHOSE } from "../../vm/index.ts";
import { everyone } from "../formulas/groups.ts";
import type { World } from "./world.ts";

/**
 * What the start or end of a happening does as a period of time: for its actor, or for everyone if it has none.
 * Call it once every duration has its clock. Undefined when it does nothing.
 */
export function linkTick(
  world: World,
  lineage: readonly string[],
  edge: Duration["edge"],
  span: Span,
): ((machine: Machine, actor: CreatureId) => void) | undefined {
  const { layout } = world;
  const applies = (event: string | undefined): boolean => event !== undefined && lineage.includes(event);
  const counters = edge === "starts" ? [...layout.counters.values()].filter(({ per }) => applies(per)) : [];
  const everyonesCounters = counters.filter(({ anyones }) => anyones);
  const refills = edge === "starts" ? [...world.tracks.values()].filter(({ stat }) => applies(stat.refills)) : [];
  const refilled = refills.map(({ stat }) => stat.name);
  const fires = world.timers.clocks.map(({ event }) => applies(event));
  const timed = fires.includes(true) ? world.timers.cells : [];
  if (counters.length + refills.length + timed.length === 0) return undefined;
  return (machine, actor) => {
    for (const [feature, cell] of timed) {
      const width = layout.row(1) - layout.row(0);
      for (let creature = 1, at = layout.row(1) + cell; creature <= machine.creatures; creature++, at += width) {
        const clock = machine.read(at + CLOCK);
        if (clock === 0 || !fires[clock] || (actor !== NOBODY && actor !== machine.read(at + WHOSE))) continue;
        if (edge === "starts" && machine.read(at + STARTS) > 0)
          machine.write(at + STARTS, machine.read(at + STARTS) - 1);
        if (world.timers.clocks[clock]!.edge !== edge || machine.read(at + STARTS) > 0) continue;
        world.take(machine, creature, feature);
        machine.explanation?.add({
          kind: "feature",
          text: `${layout.nameOf(machine, creature)}'s ${layout.feature(feature).name} ends`,
          span,
          minor: true,
        });
        world.afterChange(machine, creature, { span }, [layout.feature(feature).name]);
      }
    }
    for (const { cell } of everyonesCounters)
      for (let creature = NOBODY; creature <= machine.creatures; creature++) layout.setCell(machine, creature, cell, 0);
    for (const creature of actor === NOBODY ? [NOBODY, ...everyone(machine)] : [actor]) {
      for (const { cell } of counters) layout.setCell(machine, creature, cell, 0);
      for (const track of refills)
        if (creature !== NOBODY || track.stat.shared === "all") world.start(machine, track, creature, track.refill);
      if (refills.length > 0 && creature !== NOBODY) world.afterChange(machine, creature, { span }, refilled);
    }
  };
}
