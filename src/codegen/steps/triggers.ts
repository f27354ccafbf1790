// Hooks on a change, such as `after I become X`: after each step that changes a creature, starts the event of each
// watched feature or track that is no longer as it was last seen.
import type { Span } from "../../../grammar/index.ts";
import { AMOUNT, type Formula, type Gate } from "../../graph/index.ts";
import { known, memoised } from "../../util/index.ts";
import {
  ACTOR,
  CAUSE,
  type CreatureId,
  type Register,
  type Layout,
  type Machine,
  NOBODY,
  TAGS,
  TARGET,
} from "../../vm/index.ts";
import type { Callee, EmitContext, Linker } from "../context.ts";
import { linkIf } from "../env.ts";
import { everyone } from "../formulas/groups.ts";
import { dependenciesOf } from "../state/dependencies.ts";
import { linkWatched, watchedBy } from "../state/watched.ts";
import { prepare } from "./calls.ts";

/** What a step may have changed: tracks and features by name, and whose. Without names, anything. */
export interface Changed {
  names?: readonly string[];
  of?: Formula;
}

export const costsOf = ({ costs }: Gate): Changed => ({ names: costs.map(({ track }) => track.name) });

/** By generated event: the tracks and features on which its figure depends, if they are known. */
const dependenciesOfWatched = memoised(
  (layout: Layout) =>
    new Map([...layout.watchCells.keys()].map((one) => [one, dependenciesOf([watchedBy(one)], layout)])),
);

/**
 * Who brought about what is happening to the victim: the nearest other creature whose hook or happening is under way.
 * What has no actor, such as a Round, is nobody's doing.
 */
function culpritOf(machine: Machine, victim: CreatureId, holder: Register): CreatureId {
  for (const frame of machine.frames()) {
    const involved = [machine.stack[frame + holder]!, machine.stack[frame + ACTOR]!];
    const other = involved.find((creature) => creature > NOBODY && creature !== victim);
    if (other !== undefined || involved[1] === NOBODY) return other ?? NOBODY;
  }
  return NOBODY;
}

/**
 * Gives the event at `at` its Amount, and the tags of all that is being done to the creature: from the happening at hand
 * outwards, for as long as each is aimed at it. So a wound has the tags of the Attack, whichever rule deals it. Tags
 * that an event only inherited from the creature's own action are left out, as when a defender strikes back.
 */
export function describeChange(
  machine: Machine,
  at: number,
  { frame }: Callee,
  creature: CreatureId,
  amount: number,
  { tags, callees }: Linker,
): void {
  const { stack } = machine;
  const storage = frame.values.get(AMOUNT);
  if (storage) stack.set([amount, 1], at + storage.base);
  const frames = machine.frames();
  const sortOf = (outer: number): string | undefined => callees.get(machine.routineAt(outer).name)?.happening.sort;
  // A table befalls whoever rolls it, though it keeps the target of the attack that led to it.
  const befalls = (outer: number): boolean =>
    (stack[outer + TARGET] || stack[outer + ACTOR]) === creature ||
    (stack[outer + ACTOR] === creature && sortOf(outer) === "table");
  const end = frames.findIndex((outer) => !befalls(outer));
  let ownAction = frames[end] !== undefined && stack[frames[end] + ACTOR] === creature ? frames[end] : undefined;
  for (const outer of frames.slice(0, end < 0 ? undefined : end).reverse()) {
    const inherits = !stack[outer + CAUSE] && sortOf(outer) === "event";
    if (!inherits) ownAction = undefined;
    for (let word = TAGS; word < TAGS + tags.words; word++)
      stack[at + word]! |= stack[outer + word]! & ~(ownAction === undefined ? 0 : stack[ownAction + word]!);
  }
}

/**
 * Starts the event of each watched figure that has changed. Automatic play looks only at the figures that depend on what
 * has changed. Other play looks at all of them, since a GM may change anything between two steps.
 */
export function emitTriggers(span: Span, { frame, env, linker }: EmitContext, { names, of }: Changed): void {
  const { stats, callees } = linker;
  const { layout } = stats;
  if (layout.watchCells.size === 0) return;
  const dependencies = linker.automatic ? dependenciesOfWatched(layout) : undefined;
  const watched = [...layout.watchCells].flatMap(([happening, cell]) => {
    const own = dependencies?.get(happening);
    if (own && names && !names.some((one) => own.has(one))) return [];
    return [{ callee: known(callees.get(happening.name)), own, figure: linkWatched(happening, stats), cell }];
  });
  if (watched.length === 0) return;
  const whose = of && ["me", "actor", "target", "local", "cast"].includes(of.op) ? linkIf(of, env) : undefined;
  frame.assembler.emit(span, (machine) => {
    for (const { callee, own, figure, cell } of watched) {
      const { lost, watch } = callee.happening;
      for (const creature of own && whose ? [whose(machine)] : everyone(machine)) {
        const was = layout.cell(machine, creature, cell);
        const is = figure(machine, creature);
        if (is !== was) layout.setCell(machine, creature, cell, is);
        if (lost ? is >= was : is <= was) continue;
        const isCaused = watch?.sort === "wound" || watch?.sort === "defeat";
        const actor = isCaused ? culpritOf(machine, creature, frame.holder) : creature;
        if (isCaused && actor === NOBODY) continue;
        const at = prepare(machine, callee, actor, isCaused ? creature : NOBODY, 0);
        describeChange(machine, at, callee, creature, Math.abs(is - was), linker);
        machine.repeatInstruction();
        return machine.enter();
      }
    }
  });
}
