// What the Odds view is asked.
import { computed } from "@preact/signals";
import { type BestRequest, type FightSceneRequest, quoteName, type RollSceneRequest } from "../engine/page.ts";
import { findGame } from "../model/games.ts";
import { showResults } from "../state/navigation.ts";
import { game, lastGoodRules } from "../state/project.ts";
import { choiceOf, happeningsBySort, usualMeasureOf } from "../ui/happenings.ts";
import { formWithCreatures, rowsOf, stagesOf } from "./creature-fields.ts";

export const DICE = "(dice)";
export const FIGHT = "(fight)";
export const CREATURE_FIELDS = ["by", "on", "first", "second", "party"] as const;

export const [form, fill] = formWithCreatures("odds", CREATURE_FIELDS, () => {
  const { what = "", by = "", on = "" } = findGame(game.value)?.roll ?? {};
  // `best` is the number of a side, `all`, or empty for play by the tactics.
  return {
    what,
    by,
    on,
    with: "",
    of: "",
    dice: "4d6kh3",
    first: by,
    second: on,
    best: "",
    without: "",
    party: "",
    later: "",
  };
});

export const choices = computed(() => {
  const graph = lastGoodRules.value?.graph;
  const rolled = graph ? happeningsBySort(graph).filter(({ hasRounds, adventure }) => !hasRounds && !adventure) : [];
  const fought = graph?.encounters.map(({ name }) => ({ value: name, group: "Encounters" })) ?? [];
  return [
    ...rolled.map(choiceOf),
    ...fought,
    ...(graph?.adventures.map(({ name }) => ({ value: name, group: "Adventures" })) ?? []),
    { value: FIGHT, label: "A fight of your own…", group: "Anything else" },
    { value: DICE, label: "Dice or a formula…", group: "Anything else" },
  ];
});
/** Until something is picked, it is the first roll, or in a game that has only events, the first fight. */
export const what = computed(() => {
  const picked = choices.value.find(({ value }) => value === form.value.what);
  return (
    picked ??
    choices.value.find(({ group }) => group !== "Events" && group !== "Anything else") ??
    choices.value[0]!
  ).value;
});
export const happening = computed(() =>
  lastGoodRules.value?.graph.happenings.find((one) => one.name === what.value && !one.adventure),
);
export const adventure = computed(() => lastGoodRules.value?.graph.adventures.find(({ name }) => name === what.value));
/** The encounter or adventure whose own cast is in use. */
export const encounter = computed(() =>
  adventure.value && rowsOf(form.value.party).length > 0
    ? undefined
    : (adventure.value ?? lastGoodRules.value?.graph.encounters.find(({ name }) => name === what.value)),
);
export const isFight = computed(() => what.value !== DICE && !happening.value);

export const sideCount = computed(() => Math.max(2, ...(encounter.value?.cast ?? []).map(({ side }) => side)));
export const actionNames = computed(() =>
  (lastGoodRules.value?.graph.happenings ?? [])
    .filter(({ sort, removed, needsPermission }) => sort === "action" && !removed && !needsPermission)
    .map(({ name }) => name),
);

/** What is measured if the field is left empty. Best play needs a number, and takes the chance of the first outcome. */
export const usualMeasure = computed(() => {
  const usual = happening.value && usualMeasureOf(lastGoodRules.value!.graph, happening.value);
  const outcome = form.value.best ? happening.value?.outcomes[0] : undefined;
  return usual ?? (outcome && `outcome is ${quoteName(outcome.name)}`);
});

export function rollRequest(): RollSceneRequest & { best?: boolean } {
  const given = (field: "by" | "on" | "with" | "of"): string | undefined => form.value[field].trim() || undefined;
  if (!happening.value) return { what: form.value.dice };
  const on = happening.value.needsTarget || happening.value.target ? given("on") : undefined;
  const of = given("of") ?? usualMeasure.value;
  return { what: what.value, by: given("by"), on, with: given("with"), of, best: form.value.best !== "" };
}

export function fightRequest(): FightSceneRequest & BestRequest {
  const { first, second, party, later, of, best, without } = form.value;
  const sides = adventure.value ? [rowsOf(party), [what.value]] : [first, second].map(rowsOf);
  const cast = {
    ...(encounter.value ? { encounter: what.value } : { sides }),
    next: stagesOf(later),
    of: of.trim() || undefined,
  };
  if (!best) return cast;
  const barred = actionNames.value.filter((name) => name === without);
  return { ...cast, best: best === "all" ? best : Number(best), without: barred };
}

/** The rows of the form that name creatures and that are in use. */
export function creatureRows(): string[] {
  const { first, second, party, later } = form.value;
  const fighters = what.value === FIGHT ? [first, second] : adventure.value ? [party] : [];
  if (isFight.value) return [...fighters.flatMap(rowsOf), ...stagesOf(later).flat()];
  const { by, on } = rollRequest();
  return [by ?? [], on ?? []].flat();
}

/** Opens the Odds view at a fight in which side 1 plays its best. */
export function showBestPlay([first = [], second = []]: readonly string[][]): void {
  fill({ what: FIGHT, first: first.join("\n"), second: second.join("\n"), later: "", of: "", best: "1", without: "" });
  showResults("odds");
}
