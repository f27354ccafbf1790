import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { GAMES, houseTextOf, NEW_GAME } from "../playground/model/games.ts";
import { diagnosticsOf, verdict } from "./helpers.ts";

const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name).replaceAll("\\", "/"));

const SAMPLES = ["README.md", ...filesIn("docs", ".md")].flatMap((file) =>
  [...readFileSync(file, "utf8").matchAll(/```rules\n(.*?)```/gs)].map((found, index) => [file, index + 1, found[1]]),
);

test.each(SAMPLES)("%s: sample %i checks, and its examples pass", (_file, _index, text) => {
  expect(verdict(text).faults).toEqual([]);
});

test.each(GAMES)("the playground's sample house rule for $name checks once it is switched on", (game) => {
  expect(diagnosticsOf(houseTextOf(game.name).replace(/^# off: /gm, ""))).toEqual([]);
});

test("the playground's new game checks", () => {
  expect(diagnosticsOf(NEW_GAME)).toEqual([]);
});
