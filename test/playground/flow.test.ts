import { expect, test } from "vitest";
import { GAMES } from "../../playground/model/games.ts";
import { editsIn } from "../../playground/graph/edits.ts";
import { flowOf, lastNoteOf } from "../../playground/graph/flow.ts";
import { happeningsBySort } from "../../playground/ui/happenings.ts";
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

function rowsAfter(request) {
  const own = rules(`
tag Windy
test Shot:
  value Pool: 2
  roll (Pool)d6
  outcome Hit: any(dice >= 5)
  outcome Miss: otherwise
rule Gale: before Shot if Windy: set Pool to 1
`);
  const shot = own.graph.happenings.find(({ name }) => name === "Shot");
  const played = lastNoteOf(roll(own, { what: "Shot", ...request }).explanation, shot);
  const rows = flowOf(own.graph, shot, () => true, played).boxes.flatMap((box) => box.rows);
  return Object.fromEntries(rows.map(({ owner, text, results }) => [owner ?? text, results.map((one) => one.text)]));
}

test("each line shows what came of it, and a value what changed it", () => {
  expect(rowsAfter({ dice: [5], with: "Windy" })).toMatchObject({
    Gale: ["Pool 2 → 1"],
    "value Pool: 2": ["Pool 2 → 1"],
    "roll (Pool)d6": ["rolled 5"],
    "outcome Hit or Miss": ["Hit"],
  });
  expect(rowsAfter({ dice: [1, 2] })).toMatchObject({ "value Pool: 2": [], "outcome Hit or Miss": ["Miss"] });
});

test("only the lines that differ from the game as written are edits", () => {
  const text =
    "test Shot:\n  value Bonus: 0\n  roll 1d6\n  outcome Hit: sum(dice) + Bonus > 4\n  outcome Miss: otherwise\n";
  function editedRows(from, to) {
    const { graph } = rules(text.replace(from, to));
    const isEdited = editsIn(graph.sources, [{ name: graph.sources.at(-1).name, text }]);
    const rows = flowOf(graph, graph.happenings[0], () => true).boxes.flatMap((box) => box.rows);
    return rows.filter(({ covers }) => covers.some(isEdited)).map((row) => row.text);
  }
  expect(editedRows("", "")).toEqual([]);
  expect(editedRows("test", "# A comment moves every line.\ntest")).toEqual([]);
  expect(editedRows("1d6", "2d6")).toEqual(["roll 2d6"]);
  expect(editedRows("> 4", "> 3")).toEqual(["outcome Hit or Miss"]);
  expect(editedRows("otherwise", "sum(dice) < 5")).toEqual(["outcome Hit or Miss"]);
});
