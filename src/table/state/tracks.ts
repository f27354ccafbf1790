// Tracks as people and saved games name them, and their values as plain data.
import { evaluateFor, link, plainText, type Program, type Track } from "../../codegen/index.ts";
import { readSheets, type TrackValue } from "../../data/index.ts";
import { fail } from "../../syntax/index.ts";
import { article, known, LIMITS } from "../../util/index.ts";
import { type Machine, NOBODY } from "../../vm/index.ts";
import type { LinkedScene } from "./linked-scene.ts";
import { creaturesIn, pick } from "./names.ts";

/** A track, or one index of it. */
export interface Slot {
  name: string;
  track: Track;
  index: number;
}

/** A creature's slots, or nobody's, which are those that the whole table shares. Each comes after those that bound it. */
export function slotsOf({ world, stats: { layout } }: Program, owner: number): Slot[] {
  return [...world.tracks.values()]
    .filter(({ stat }) => (stat.shared === "all") === (owner === NOBODY))
    .flatMap((track) =>
      layout.indexes(track.stat).map((index) => ({
        name: index === 0 ? track.stat.name : `${track.stat.name} for ${layout.feature(index).name}`,
        track,
        index,
      })),
    );
}

/** Those without the feature that brings a track have none of it. */
export function hasSlot(
  { stats: sheets }: Program,
  machine: Machine,
  owner: number,
  { track: { stat } }: Slot,
): boolean {
  if (stat.within === undefined || owner === NOBODY) return true;
  return sheets.holds(sheets.layout.featureId(stat.within))(machine, owner);
}

export const valueIn = ({ stats: sheets, world }: Program, machine: Machine, owner: number, slot: Slot): TrackValue =>
  sheets.plain(machine, world.stored(machine, slot.track, owner, slot.index), slot.track.stat.sort);

function cellFor(
  { program, ruleset }: LinkedScene,
  machine: Machine,
  owner: number,
  slot: Slot,
  value: TrackValue,
): number {
  const { stats: sheets } = program;
  const { name, sort, kind } = slot.track.stat;
  if (sort === "number" && Number.isInteger(value) && Math.abs(Number(value)) <= LIMITS.number) return Number(value);
  if (sort === "flag" && typeof value === "boolean") return Number(value);
  if (sort === "text" && typeof value === "string") return sheets.store.idOfText(value);
  if ((sort === "creature" || sort === "feature") && value === null) return 0;
  if (sort === "creature" && typeof value === "string")
    return pick(value, creaturesIn(program, machine), "here").creature;
  if (sort === "feature" && typeof value === "string") {
    const fitting = ruleset.graph.features.filter((one) => !one.removed && (!kind || one.kind === kind));
    const now = ruleset.checker.symbols.lookup(value)?.name ?? value;
    return sheets.layout.featureId(pick(now, fitting, article(kind || "feature")).name);
  }
  if (sort === "dice" && value !== null) {
    const [written] = readSheets([{ name, values: { [slot.name]: value } }], ruleset).creatures;
    return evaluateFor(machine, owner, slot.index, name, link(known(written?.build.values[0]).value, sheets.env));
  }
  const holds =
    sort === "number"
      ? "a whole number"
      : sort === "flag"
        ? "yes or no"
        : sort === "text" || sort === "dice"
          ? sort
          : article(kind || sort);
  return fail({
    code: "wrong-type",
    message: `${slot.name} cannot be ${plainText(value)}.`,
    hint: `It holds ${holds}.`,
  });
}

/** Says whether the value fitted within the track's bounds. If not, the nearest that does is stored. */
export function store(
  stage: LinkedScene,
  machine: Machine,
  owner: number,
  slot: Slot,
  value: TrackValue,
  origin?: Parameters<Program["world"]["write"]>[5],
): boolean {
  const { world } = stage.program;
  const cell = cellFor(stage, machine, owner, slot, value);
  world.write(machine, slot.track, owner, slot.index, cell, origin);
  return world.stored(machine, slot.track, owner, slot.index) === cell;
}
