// What the Sweep view is asked. Each of its questions keeps its own fields.
import { computed } from "@preact/signals";
import { quoteName, type SweepRequest } from "../engine/page.ts";
import { findGame } from "../model/games.ts";
import { game, lastGoodRules } from "../state/project.ts";
import { formWithCreatures, rowsOf, stagesOf } from "./creature-fields.ts";

export const QUESTIONS = [
  { value: "range", label: "A range" },
  { value: "builds", label: "Strongest builds" },
  { value: "mixes", label: "Mixes of monsters" },
] as const;
type SweepQuestion = (typeof QUESTIONS)[number]["value"];

/** The fields that hold side 1 and side 2 of each question. */
export const SIDE_FIELDS = {
  range: ["first", "second"],
  builds: ["family", "rivals"],
  mixes: ["party", "bestiary"],
} as const;

const BUILDS_SHOWN = 3;
const MIXES_SHOWN = 4;

/** The family that the rules declare last, which in a bundled game is that of a new character. */
export const usualFamily = computed(
  () => lastGoodRules.value?.graph.creatures.findLast(({ choices }) => choices.length > 0)?.name,
);

export const [form, fill] = formWithCreatures("sweep", Object.values(SIDE_FIELDS).flat(), () => {
  const { sweep: [first = "", second = ""] = [], rivals = "" } = findGame(game.value) ?? {};
  const question = "range" as SweepQuestion;
  // `what` is the name of a roll, or empty for a fight.
  const extras = { what: "", with: "", of: "", later: "", having: "", each: false, aim: 75 };
  return { question, first, second, family: "", rivals, party: first, bestiary: "", ...extras };
});

/** The roll that is swept in place of a fight, if any. */
export const happening = computed(() =>
  form.value.question === "mixes"
    ? undefined
    : lastGoodRules.value?.graph.happenings.find(({ name }) => name === form.value.what),
);

export const sides = computed(() => {
  const { question } = form.value;
  const [first = [], second = []] = SIDE_FIELDS[question].map((field) => rowsOf(form.value[field]));
  const usual = question === "builds" && first.length === 0 ? usualFamily.value : undefined;
  return [usual === undefined ? first : [quoteName(usual)], second];
});

export function sweepRequest(): SweepRequest {
  const { question, each, aim, later } = form.value;
  const given = (field: "with" | "of" | "having"): string | undefined => form.value[field].trim() || undefined;
  const [by, on] = sides.value.map((rows) => rows.join(", ") || undefined);
  const roll = happening.value;
  const of = given("of");
  const subject = roll
    ? {
        what: roll.name,
        by,
        on: roll.needsTarget || roll.target ? on : undefined,
        with: given("with"),
        of: of ?? (roll.outcomes[0] && quoteName(roll.outcomes[0].name)),
      }
    : { sides: sides.value, next: stagesOf(later), each: each && question !== "mixes", of };
  if (question === "builds") return { ...subject, top: BUILDS_SHOWN, having: given("having") };
  if (question === "mixes") return { ...subject, mixes: MIXES_SHOWN, aim: aim / 100 };
  // A measure may be an amount, which has no chance to aim for.
  return { ...subject, aim: roll || of ? undefined : aim / 100 };
}
