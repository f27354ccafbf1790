import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { GAMES, houseTextOf, NEW_GAME } from "../playground/model/games.ts";
import { diagnosticsOf, verdict } from "./helpers.ts";

const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name).replaceAll("\\", "/"));
const importsOf = (file) =>
  [...readFileSync(file, "utf8").matchAll(/(?:from |import\()"([^"]+)"/g)].map((found) => found[1]);

const ORDER = [
  "grammar",
  "src/syntax",
  "src/graph",
  "src/check",
  "src/run",
  "src/odds",
  "src/data",
  "src/play",
  "src/analysis",
  "src/table",
  "src/editor",
  "src/book",
  "src/library",
  "src/cli",
  "src",
];
const rankOf = (path) => ORDER.findIndex((folder) => path.startsWith(`${folder}/`));
const SOURCE = [...filesIn("grammar", ".ts"), ...filesIn("src", ".ts")];

test("a folder imports only from those above it", () => {
  const upward = SOURCE.flatMap((file) =>
    importsOf(file)
      .filter((path) => path.startsWith(".") && rankOf(join(dirname(file), path).replaceAll("\\", "/")) > rankOf(file))
      .map((path) => `${file} imports ${path}`),
  );
  expect(SOURCE.filter((file) => rankOf(file) < 0)).toEqual([]);
  expect(upward).toEqual([]);
});

test("only the command line touches Node", () => {
  expect(
    SOURCE.filter((file) => !file.startsWith("src/cli/") && importsOf(file).some((path) => path.startsWith("node:"))),
  ).toEqual([]);
});

test("the interpreter names nothing of any game", () => {
  const withoutComments = (file) => readFileSync(file, "utf8").replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, "");
  const engine = SOURCE.filter((file) => /^grammar|^src\/(?:run|odds|graph)/.test(file));
  expect(
    engine.filter((file) => /Hit Points|Advantage|Attack\b|Damage|Initiative|"Turn"/.test(withoutComments(file))),
  ).toEqual([]);
});

const SAMPLES = ["README.md", ...filesIn("docs", ".md")].flatMap((file) =>
  [...readFileSync(file, "utf8").matchAll(/```rules\n(.*?)```/gs)].map((found, index) => [file, index + 1, found[1]]),
);

test.each(SAMPLES)("%s: sample %i checks, and its examples pass", (_file, _index, text) => {
  expect(verdict(text).faults).toEqual([]);
});

test.each(GAMES)("the playground's sample house rule for $name checks once its marks are deleted", (game) => {
  expect(diagnosticsOf(houseTextOf(game.name).replace(/^# (?=rule| )/gm, ""))).toEqual([]);
});

test("the playground's new game checks", () => {
  expect(diagnosticsOf(NEW_GAME)).toEqual([]);
});
