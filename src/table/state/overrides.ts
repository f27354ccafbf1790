// The GM's overrides: set a track, or give or take a feature. No hook runs, but thresholds and bounds are brought up
// to date.
import { plainText, type Program } from "../../codegen/index.ts";
import type { Move, TrackValue } from "../../data/index.ts";
import { diceText } from "../../dice/index.ts";
import { type Feature, indexGraph, OUT, OWN_KIND } from "../../graph/index.ts";
import { fail } from "../../syntax/index.ts";
import { type CreatureId, type Machine, NOBODY } from "../../vm/index.ts";
import { BY_THE_GM } from "../view/log.ts";
import { counterOf } from "./counted.ts";
import { givableFeature, type LinkedScene } from "./linked-scene.ts";
import { creaturesIn, findNamed } from "./names.ts";
import { balancePiles } from "./piles.ts";
import { markAllAsSeen } from "./snapshot.ts";
import { hasEntry, trackEntriesOf, storeTrack, type TrackEntry, trackValue } from "./tracks.ts";

export type Override = Move & { do: "set" | "give" | "take" };

export function featureFor({ rules }: LinkedScene, written: string): Feature {
  const features = rules.graph.features.filter(({ removed }) => !removed);
  const { name, kind } = findNamed(written, features, "a feature of these rules");
  return (
    givableFeature(rules, name) ??
    fail({
      code: "wrong-sort",
      message: `${name} is a ${kind}, which cannot be given or taken.`,
      hint:
        kind === "threshold"
          ? "Set what its condition reads instead."
          : kind === OWN_KIND
            ? "Add one to the table instead."
            : "It always applies.",
    })
  );
}

function setPile(scene: LinkedScene, machine: Machine, owner: CreatureId, entry: TrackEntry, value: TrackValue): void {
  const { world, stats } = scene.program;
  const { stat } = entry.track;
  const { span } = stat;
  const before = stats.store.dice(world.stored(machine, entry.track, owner, 0));
  storeTrack(scene, machine, owner, entry, value);
  const elsewhere = balancePiles(scene.program, machine, stat, owner, before);
  if (elsewhere !== 0)
    fail({
      code: "no-such-face",
      message: `${stat.deck} and its discards have no ${diceText(elsewhere)} to spare.`,
      hint: "Take it from the hand that holds it first.",
    });
  const whose = owner === NOBODY ? "" : `${stats.layout.nameOf(machine, owner)}'s `;
  const text = `${whose}${entry.name}: now ${plainText(trackValue(scene.program, machine, owner, entry))}`;
  machine.explanation?.add({ kind: "track", text, why: BY_THE_GM, span });
  world.afterChange(machine, NOBODY, { span });
}

function setTrack(
  scene: LinkedScene,
  machine: Machine,
  owner: CreatureId,
  { track, value }: Override & { do: "set" },
): void {
  const { program } = scene;
  const entries = trackEntriesOf(program, owner).filter((entry) => hasEntry(program, machine, owner, entry));
  const whose = owner === NOBODY ? "the whole table" : program.stats.layout.nameOf(machine, owner);
  const entry = findNamed(track, entries, `a track of ${whose}`);
  const { span, shared } = entry.track.stat;
  const origin = { span, why: BY_THE_GM };
  if (entry.track.stat.deck !== undefined) return setPile(scene, machine, owner, entry, value);
  if (!storeTrack(scene, machine, owner, entry, value, origin))
    fail({
      code: "out-of-bounds",
      message: `${entry.name} cannot be ${plainText(value)} for ${whose}.`,
      hint: `It goes as far as ${plainText(trackValue(program, machine, owner, entry))}.`,
    });
  program.world.afterChange(machine, shared ? NOBODY : owner, { span });
}

function setFeature(
  scene: LinkedScene,
  machine: Machine,
  creature: CreatureId,
  move: Override & { do: "give" | "take" },
): void {
  const { world, stats } = scene.program;
  const { name, span } = featureFor(scene, move.feature);
  const id = stats.layout.featureId(name);
  const who = stats.layout.nameOf(machine, creature);
  if (move.do === "give") world.give(machine, creature, id, undefined);
  else if (!world.take(machine, creature, id))
    fail(
      stats.holds(id)(machine, creature)
        ? {
            code: "not-allowed",
            message: `${who} has ${name} through another feature.`,
            hint: "Take that one instead.",
          }
        : { code: "not-allowed", message: `${who} has no ${name}.`, hint: "There is nothing to take." },
    );
  const text = `${who} ${move.do === "give" ? "gains" : "loses"} ${name}`;
  machine.explanation?.add({ kind: "feature", text, why: BY_THE_GM, span });
  world.afterChange(machine, creature, { span });
}

/** To give or take a counted feature is to set its count to one more or one less. Any other move is left as it is. */
export function asCounted({ rules, program }: LinkedScene, machine: Machine, move: Override): Override {
  if (move.do === "set") return move;
  const feature = indexGraph(rules.graph).features.get(rules.lookup(move.feature)?.name ?? "");
  const counter = feature && counterOf(rules.graph, feature);
  if (!feature || !counter) return move;
  const { name, creature } = findNamed(move.creature, creaturesIn(program, machine), "here");
  const held = program.stats.stat(counter.name)(machine, creature, program.stats.layout.featureId(feature.name));
  if (move.do === "take" && held === 0)
    fail({ code: "not-allowed", message: `${name} has no ${feature.name}.`, hint: "There is nothing to take." });
  return {
    do: "set",
    creature: name,
    track: `${counter.name} for ${feature.name}`,
    value: held + (move.do === "give" ? 1 : -1),
  };
}

/** Puts a creature Out without a word in the log. */
export function putOut(program: Program, machine: Machine, creature: CreatureId): void {
  const out = program.stats.layout.featureId(OUT);
  program.world.give(machine, creature, out, undefined);
  machine.explanation?.seen.add(`${creature} ${out}`);
  markAllAsSeen(program, machine);
}

export function override(scene: LinkedScene, machine: Machine, move: Override): void {
  const { program } = scene;
  const owner =
    move.creature === undefined ? NOBODY : findNamed(move.creature, creaturesIn(program, machine), "here").creature;
  if (move.do === "set") setTrack(scene, machine, owner, move);
  else setFeature(scene, machine, owner, move);
  markAllAsSeen(program, machine);
}
