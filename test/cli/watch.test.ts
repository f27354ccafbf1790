import { renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "./houserule.ts";

test("it follows a file and its base through faults, a save by renaming, and a deletion", async () => {
  const { start, cwd } = folder({ "mine.rules": 'ruleset "First"\nextends base\n' });
  const save = (name, text) => {
    writeFileSync(join(cwd, "draft"), text);
    renameSync(join(cwd, "draft"), join(cwd, name));
  };
  const watch = start("check", "mine.rules", "--watch");
  const after = async (said) => {
    await watch.says(said);
    await watch.says("Watching");
  };
  await after("1 error");
  save("base.rules", "stat Luck: 1\n");
  await after("First: no errors");
  save("base.rules", "stat Luck: Lack\n");
  await after("1 error");
  save("base.rules", "stat Luck: 2\n");
  await after("First: no errors");
  rmSync(join(cwd, "mine.rules"));
  await watch.says("There is no file called mine.rules.");
  save("mine.rules", 'ruleset "Second"\nextends base\n');
  expect(await watch.says("Second: no errors")).toContain("Second");
});

test.each([
  ["tiny-dungeon", "Bundled rules never change."],
  ["mien.rules", "There is no file called mien.rules."],
])("it does not wait on %s", (name, message) => {
  expect(folder().run("check", name, "--watch")).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
});
