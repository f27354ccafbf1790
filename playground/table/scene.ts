// The encounter that is being set up.
import { computed, signal } from "@preact/signals";
import type { SavedScene } from "../engine/page.ts";
import { withSetup } from "../model/files.ts";
import { changeProject, game, project, scene, setup } from "../state/project.ts";
import type { ReadyEncounter } from "../workers/encounters.ts";
import { nameResolver } from "./roster.ts";

/** The ruleset's own encounters and adventures. */
export const ownEncounters = signal<{ game: string; all: ReadyEncounter[] } | undefined>(undefined);

/** The ruleset's encounters, written so that each name means the rules' creature even if a character has that name. */
export const readyEncounters = computed(() => {
  const found = ownEncounters.value;
  if (found?.game !== game.value) return undefined;
  return found.all.map(({ sides, ...ready }) => ({
    ...ready,
    sides: sides.map((rows) => rows.map((row) => nameResolver.value.disambiguated(row, "rules"))),
  }));
});

/** The encounter on show: the one set up for this game, or else the ruleset's first. */
export const encounter = computed((): SavedScene | undefined => {
  if (scene.value) return scene.value;
  return readyEncounters.value && { sides: readyEncounters.value[0]?.sides ?? [[], []] };
});

/** Each game keeps its own encounter. One that came in a link moves into its game's setup at the first change. */
export function changeEncounter(parts: Partial<SavedScene>): void {
  const { game: _game, ...changed } = { sides: [], ...encounter.peek(), ...parts };
  const linked = project.peek().scene;
  changeProject({
    setups: withSetup(project.peek(), { ...setup.peek(), scene: changed }).setups,
    scene: linked === scene.peek() ? undefined : linked,
  });
}

/** Rewrites each row of the encounter that was set up, if one was. */
export function rewriteRows(rewrite: (row: string, side: number) => string): void {
  const saved = scene.peek();
  const rewritten = saved?.sides.map((rows, side) => rows.map((row) => rewrite(row, side)));
  if (rewritten && JSON.stringify(rewritten) !== JSON.stringify(saved?.sides)) changeEncounter({ sides: rewritten });
}

const filledIn = (all: readonly string[][]): string[][] =>
  all.map((rows) => rows.filter((row) => !/^\d*\s*$/.test(row))).filter((rows) => rows.length > 0);

/** The sides as they are played: without empty rows, or empty sides. */
export const sides = computed(() => filledIn(encounter.value?.sides ?? []));
/** The same, from side 2. */
export const foes = computed(() => filledIn(encounter.value?.sides.slice(1) ?? []));

/** The adventure that stands in place of side 2, if one does. */
export const adventure = computed(() => {
  const [, foes, more] = encounter.value?.sides ?? [];
  if (more) return undefined;
  return readyEncounters.value?.find((one) => one.adventure && JSON.stringify(one.sides[1]) === JSON.stringify(foes));
});
