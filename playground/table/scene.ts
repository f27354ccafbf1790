// The encounter that is being set up.
import { computed } from "@preact/signals";
import type { SavedScene } from "../../src/data/play.ts";
import { withSetup } from "../project/files.ts";
import { change, game, project, scene, setup } from "../state.ts";
import { sheetsTask } from "./roster.ts";
import type { SheetsApi } from "./sheets.worker.ts";

/** The ruleset's own encounters. */
export const encounters = sheetsTask<{ game: string; all: ReturnType<SheetsApi["encounters"]> }>();

/** Until one is set up for this game, it is the ruleset's first. */
export const encounter = computed((): SavedScene | undefined => {
  if (scene.value) return scene.value;
  const found = encounters.answer.value;
  return found?.game === game.value ? { sides: found.all[0]?.sides ?? [[], []] } : undefined;
});

/** Each game keeps its own. One that came in a link moves into its game's setup at the first change. */
export function setUp(parts: Partial<SavedScene>): void {
  const { game: _game, ...changed } = { sides: [], ...encounter.peek(), ...parts };
  const linked = project.peek().scene;
  change({
    setups: withSetup(project.peek(), { ...setup.peek(), scene: changed }).setups,
    scene: linked === scene.peek() ? undefined : linked,
  });
}

/** The sides as they are played: without empty rows, or empty sides. */
export const sides = computed(() =>
  (encounter.value?.sides ?? [])
    .map((troops) => troops.filter((troop) => !/^\d*\s*$/.test(troop)))
    .filter((troops) => troops.length > 0),
);
