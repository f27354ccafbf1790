import { expect, test } from "vitest";
import { flowOf, lastNoteOf } from "../../playground/graph/flow.ts";
import { happeningsBySort } from "../../playground/happenings.ts";
import { GAMES } from "../../playground/games.ts";
import { roll } from "../../src/play/results.ts";
import { rules } from "../helpers.ts";

const ruleset = rules(`
tag Windy, Calm
track Score, shared: 0
event Cheer: say "Hurrah."
test Shot:
  value Bonus: 0
  roll 1d6
  outcome Hit: sum(dice) + Bonus >= 5
  outcome Miss: otherwise
  on Hit: do Cheer
  add 1 to Score if sum(dice) = 1
rule Tailwind: before Shot if Windy: add 1 to Bonus
rule Truce: before Shot if Calm: prevent
`);

function lit(request) {
  const shot = ruleset.graph.happenings.find(({ name }) => name === "Shot");
  const played = request && lastNoteOf(roll(ruleset, { what: "Shot", ...request }).explanation, shot);
  const { boxes, arrows } = flowOf(ruleset.graph, shot, () => true, played);
  return {
    rows: boxes.flatMap(({ rows }) => rows.filter((row) => row.lit).map(({ owner, text }) => owner ?? text)),
    turns: arrows.filter((arrow) => arrow.lit && arrow.label).map(({ label }) => label),
  };
}

const ALWAYS = ["value Bonus: 0", "roll 1d6", "outcome Hit or Miss", "on Hit"];

test("the path of a roll is lit, and nothing else", () => {
  expect(lit()).toEqual({ rows: [], turns: [] });
  expect(lit({ dice: [4] })).toEqual({ rows: ["test Shot", ...ALWAYS], turns: ["no"] });
  expect(lit({ dice: [1] }).rows).toEqual(["test Shot", ...ALWAYS, "add 1 to Score if sum(dice) = 1"]);
  expect(lit({ dice: [4], with: "Windy" })).toEqual({
    rows: ["test Shot", "Tailwind", ...ALWAYS, "do Cheer"],
    turns: ["yes"],
  });
  expect(lit({ dice: [], with: "Calm" }).rows).toEqual(["test Shot", "Truce"]);
});

test.each(GAMES)("in $name, every box of every graph is reached, and every row has words", ({ name }) => {
  const { graph } = rules(name);
  for (const happening of happeningsBySort(graph)) {
    const { boxes, arrows } = flowOf(graph, happening, () => true);
    expect(new Set([0, ...arrows.map(({ to }) => to)]).size).toBe(boxes.length);
    expect(boxes.flatMap(({ rows }) => rows).filter(({ text }) => !text.trim())).toEqual([]);
  }
});
