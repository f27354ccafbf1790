// The GM's word. It sets off no rule, though thresholds and bounds follow it.
import { plainText } from "../../codegen/index.ts";
import type { Move } from "../../data/index.ts";
import type { Feature } from "../../graph/index.ts";
import { fail } from "../../syntax/index.ts";
import { type Machine, NOBODY } from "../../vm/index.ts";
import { BY_THE_GM } from "../view/log.ts";
import { givableFeature, type LinkedScene } from "./linked-scene.ts";
import { creaturesIn, pick } from "./names.ts";
import { overlook } from "./snapshot.ts";
import { hasSlot, slotsOf, store, valueIn } from "./tracks.ts";

export type Override = Move & { do: "set" | "give" | "take" };

export function featureFor({ ruleset }: LinkedScene, written: string): Feature {
  const features = ruleset.graph.features.filter(({ removed }) => !removed);
  const { name, kind } = pick(written, features, "a feature of these rules");
  return (
    givableFeature(ruleset, name) ??
    fail({
      code: "wrong-sort",
      message: `${name} is a ${kind}, which cannot be given or taken.`,
      hint: kind === "threshold" ? "Set what its condition reads instead." : "It always applies.",
    })
  );
}

function setTrack(
  stage: LinkedScene,
  machine: Machine,
  owner: number,
  { track, value }: Override & { do: "set" },
): void {
  const { program } = stage;
  const slots = slotsOf(program, owner).filter((slot) => hasSlot(program, machine, owner, slot));
  const whose = owner === NOBODY ? "the whole table" : program.stats.layout.nameOf(machine, owner);
  const slot = pick(track, slots, `a track of ${whose}`);
  const { span, shared } = slot.track.stat;
  const origin = { span, why: BY_THE_GM };
  if (!store(stage, machine, owner, slot, value, origin))
    fail({
      code: "out-of-bounds",
      message: `${slot.name} cannot be ${plainText(value)} for ${whose}.`,
      hint: `It goes as far as ${plainText(valueIn(program, machine, owner, slot))}.`,
    });
  program.world.afterChange(machine, shared ? NOBODY : owner, { span });
}

function setFeature(
  stage: LinkedScene,
  machine: Machine,
  creature: number,
  move: Override & { do: "give" | "take" },
): void {
  const { world, stats: sheets } = stage.program;
  const { name, span } = featureFor(stage, move.feature);
  const [id, who] = [sheets.layout.featureId(name), sheets.layout.nameOf(machine, creature)];
  if (move.do === "give") world.give(machine, creature, id, undefined);
  else if (!world.take(machine, creature, id))
    fail(
      sheets.holds(id)(machine, creature)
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

export function override(stage: LinkedScene, machine: Machine, move: Override): void {
  const { program } = stage;
  const owner =
    move.creature === undefined ? NOBODY : pick(move.creature, creaturesIn(program, machine), "here").creature;
  if (move.do === "set") setTrack(stage, machine, owner, move);
  else setFeature(stage, machine, owner, move);
  overlook(program, machine);
}
