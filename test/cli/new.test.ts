import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BUNDLED } from "../../src/rules/bundled.ts";
import { newHouseRule } from "../../src/rules/templates.ts";
import { diagnosticsOf, rules } from "../helpers.ts";
import { folder } from "./houserule.ts";

test.each(BUNDLED.filter(({ folder: group }) => !group || group === "cookbook"))(
  "a new house rule for $name checks cleanly",
  ({ name }) => {
    expect(diagnosticsOf(newHouseRule('Our "own" {rules}', name, rules(name).graph))).toEqual([]);
  },
);

test("a new game can be fought, and house rules for it made one on another, in any folder", () => {
  const { run, cwd } = folder();
  mkdirSync(join(cwd, "our rules"));
  expect(run("new", "Grim", "Nights", "--game").stdout).toContain("Wrote grim-nights.rules.");
  expect(run("check", "grim-nights").stdout).toBe("Grim Nights: no errors, its example passes.\n");
  run("new", "our rules/first.rules", "--extends", "grim-nights");
  run("new", "second", "--extends", "our rules/first.rules");
  expect(run("check", "second")).toMatchObject({ stdout: "Second: no errors.\n", stderr: "" });
  expect(run("fight", "Cellar", "-r", "second").stdout).toContain("The house rule is at work.");
  expect(run("fmt", "--check", "grim-nights.rules", "second.rules").status).toBe(0);
});

test.each([
  [["mine"], "There is already a mine.rules"],
  [["Tiny Dungeon"], "the name of a bundled ruleset"],
  [["???"], "cannot be the name of a file"],
  [["nowhere/yours"], "cannot be written"],
  [["yours", "--extends", "tiny-dungon"], "Did you mean tiny-dungeon?"],
])("new %j is refused, and overwrites nothing", (words, message) => {
  const { run, read } = folder({ "mine.rules": "# Precious." });
  expect(run("new", ...words)).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
  expect(read("mine.rules")).toBe("# Precious.");
});
