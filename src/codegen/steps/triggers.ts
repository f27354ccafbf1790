// `after I become X` and `after I lose X`: after a change, starts the event for each watched feature that a creature
// has gained or lost.
import type { Span } from "../../../grammar/index.ts";
import { type Formula, type Gate } from "../../graph/index.ts";
import { known } from "../../util/index.ts";
import { type Layout, NOBODY } from "../../vm/index.ts";
import type { EmitContext } from "../context.ts";
import { linkIf } from "../env.ts";
import { everyone } from "../formulas/groups.ts";
import { dependenciesOf } from "../state/dependencies.ts";
import { prepare } from "./calls.ts";

/** What a step may have changed: tracks and features by name, and whose. Without names, anything. */
export interface Changed {
  names?: readonly string[];
  of?: Formula;
}

export const costsOf = ({ costs }: Gate): Changed => ({ names: costs.map(({ track }) => track.name) });

const watchedBy = new WeakMap<Layout, Map<string, Set<string> | undefined>>();

/**
 * Starts the event of each watched feature that has been gained or lost. Automatic play looks only at the features that
 * depend on what has changed. Other play looks at all of them, since a GM may change anything between two steps.
 */
export function emitTriggers(span: Span, { frame, env, linker }: EmitContext, { names, of }: Changed): void {
  const { stats, callees } = linker;
  const { layout } = stats;
  const dependencies =
    watchedBy.get(layout) ??
    new Map(
      [...layout.watchCells.keys()].map(({ becoming: name = "" }) => [
        name,
        linker.automatic ? dependenciesOf([{ op: "feature", name }], layout) : undefined,
      ]),
    );
  watchedBy.set(layout, dependencies);

  const watched = [...callees.values()].flatMap((callee) => {
    const name = callee.happening.becoming;
    const own = name === undefined ? undefined : dependencies.get(name);
    if (name === undefined || (own && names && !names.some((one) => own.has(one)))) return [];
    return [{ callee, own, feature: layout.featureId(name), cell: known(layout.watchCells.get(callee.happening)) }];
  });
  if (watched.length === 0) return;
  const whose = of && ["me", "actor", "target", "local", "cast"].includes(of.op) ? linkIf(of, env) : undefined;
  frame.assembler.emit(span, (machine) => {
    for (const { callee, own, feature, cell } of watched) {
      for (const creature of own && whose ? [whose(machine)] : everyone(machine)) {
        const was = layout.cell(machine, creature, cell);
        const is = Number(stats.holds(feature)(machine, creature));
        if (is !== was) layout.setCell(machine, creature, cell, is);
        const fires = callee.happening.lost ? is < was : is > was;
        if (!fires) continue;
        prepare(machine, callee, creature, NOBODY, 0);
        machine.repeatInstruction();
        return machine.enter();
      }
    }
  });
}
