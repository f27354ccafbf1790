// Tracks as people and saved games name them, and their values as plain data.
import { evaluateFor, link, plainText, type Program, type Track } from "../../codegen/index.ts";
import type { TrackValue } from "../../data/index.ts";
import { ROUND_TRACK } from "../../graph/index.ts";
import { fail } from "../../syntax/index.ts";
import { article, known, LIMITS, listed } from "../../util/index.ts";
import { type CreatureId, type Machine, NOBODY } from "../../vm/index.ts";
import type { LinkedScene } from "./linked-scene.ts";
import { creaturesIn, findNamed } from "./names.ts";
import { cardsNamed } from "./piles.ts";

/** One stored value: a plain track, or one index of a track such as `Uses for Heal`. */
export interface TrackEntry {
  name: string;
  track: Track;
  index: number;
}

/** A creature's entries, or with `NOBODY` the entries that the whole table shares. Each follows those that bound it. */
export function trackEntriesOf({ world, stats: { layout } }: Program, owner: CreatureId): TrackEntry[] {
  return [...world.tracks.values()]
    .filter(({ stat }) => (stat.shared === "all") === (owner === NOBODY) && stat.name !== ROUND_TRACK)
    .flatMap((track) =>
      layout.indexes(track.stat).map((index) => ({
        name: index === 0 ? track.stat.name : `${track.stat.name} for ${layout.feature(index).name}`,
        track,
        index,
      })),
    );
}

/** A track that a feature declares exists only for the holders of that feature. */
export function hasEntry(
  { stats }: Program,
  machine: Machine,
  owner: CreatureId,
  { track: { stat } }: TrackEntry,
): boolean {
  if (stat.within === undefined || owner === NOBODY) return true;
  return stats.holds(stats.layout.featureId(stat.within))(machine, owner);
}

export const trackValue = (
  { stats, world }: Program,
  machine: Machine,
  owner: CreatureId,
  entry: TrackEntry,
): TrackValue => stats.plain(machine, world.stored(machine, entry.track, owner, entry.index), entry.track.stat.sort);

/** Encodes a value as the whole number that the machine stores. Throws if the track cannot hold a value of that sort. */
function cellFor(
  { program, rules }: LinkedScene,
  machine: Machine,
  owner: CreatureId,
  entry: TrackEntry,
  value: TrackValue,
): number {
  const { stats } = program;
  const { name, sort, kind } = entry.track.stat;
  if (sort === "number" && Number.isInteger(value) && Math.abs(Number(value)) <= LIMITS.number) return Number(value);
  if (sort === "flag" && typeof value === "boolean") return Number(value);
  if (sort === "text" && typeof value === "string") return stats.store.idOfText(value);
  if ((sort === "creature" || sort === "feature") && value === null) return 0;
  if (sort === "creature" && typeof value === "string")
    return findNamed(value, creaturesIn(program, machine), "here").creature;
  if (sort === "feature" && typeof value === "string") {
    const fitting = rules.graph.features.filter((one) => !one.removed && (!kind || one.kind === kind));
    const currentName = rules.lookup(value)?.name ?? value;
    return stats.layout.featureId(findNamed(currentName, fitting, article(kind || "feature")).name);
  }
  if (sort === "roll" && entry.track.stat.deck !== undefined) {
    const { hand, unknown } = cardsNamed(rules.graph, entry.track.stat, String(value ?? ""));
    if (unknown.length === 0) return stats.store.idOfDice(hand);
    fail({
      code: "no-such-face",
      message: `${entry.track.stat.deck} has no card called ${listed(unknown)}.`,
      hint: "Name each card as the log does, with commas between.",
    });
  }
  if (sort === "dice" && value !== null) {
    const [written] = rules.readSheets([{ name, values: { [entry.name]: value } }]).creatures;
    return evaluateFor(machine, owner, entry.index, name, link(known(written?.build.values[0]).value, stats.env));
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
    message: `${entry.name} cannot be ${plainText(value)}.`,
    hint: `It holds ${holds}.`,
  });
}

/** Says whether the value fitted within the track's bounds. If not, the nearest that does is stored. */
export function storeTrack(
  scene: LinkedScene,
  machine: Machine,
  owner: CreatureId,
  entry: TrackEntry,
  value: TrackValue,
  origin?: Parameters<Program["world"]["write"]>[5],
): boolean {
  const { world } = scene.program;
  const cell = cellFor(scene, machine, owner, entry, value);
  world.write(machine, entry.track, owner, entry.index, cell, origin);
  return world.stored(machine, entry.track, owner, entry.index) === cell;
}
