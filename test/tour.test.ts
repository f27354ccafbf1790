import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BUNDLED } from "../src/rules/bundled.ts";

// Their examples are run with those of every bundled ruleset.
test("the tour shows each lesson as it is bundled, in order and under its title", () => {
  const shown = [...readFileSync("docs/tour.md", "utf8").matchAll(/^## (.+)\n[^#]*?```rules\n([^]*?)```/gm)];
  const lessons = BUNDLED.filter(({ folder }) => folder === "lessons");
  expect(lessons).toHaveLength(12);
  expect(shown.map(([, , text]) => text)).toEqual(lessons.map(({ text }) => text));
  expect(shown.map(([, title]) => `ruleset "${title}"`)).toEqual(lessons.map(({ text }) => text.split("\n")[0]));
});
