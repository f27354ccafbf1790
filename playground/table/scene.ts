// The encounter that is being set up.
import { computed } from "@preact/signals";
import type { SavedScene } from "../../src/data/play.ts";
import { change, game, scene } from "../state.ts";
import { sheetsTask } from "./roster.ts";
import type { SheetsApi } from "./sheets.worker.ts";

/** The ruleset's own encounters. */
export const encounters = sheetsTask<{ game: string; all: ReturnType<SheetsApi["encounters"]> }>();

/** Until one is set up for this game, it is the ruleset's first. */
export const encounter = computed((): SavedScene | undefined => {
  if (scene.value && (scene.value.game ?? game.value) === game.value) return scene.value;
  const found = encounters.answer.value;
  return found?.game === game.value ? { sides: found.all[0]?.sides ?? [[], []] } : undefined;
});

export const setUp = (parts: Partial<SavedScene>): void =>
  change({ scene: { sides: [], ...encounter.peek(), game: game.peek(), ...parts } });

/** The sides as they are played: without empty rows, or empty sides. */
export const sides = computed(() =>
  (encounter.value?.sides ?? [])
    .map((troops) => troops.filter((troop) => !/^\d*\s*$/.test(troop)))
    .filter((troops) => troops.length > 0),
);
