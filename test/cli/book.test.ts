import { expect, test } from "vitest";
import { folder } from "./houserule.ts";

test("a house rule is held against the bundled game, or the first file, beneath it", () => {
  const { run, read } = folder({
    "mine.rules": "extends notequest-evolved\nchange test Check:\n  value Pool: 3\n",
    "game.rules": "extends fights\nstat Speed: 5\n",
    "house.rules": "extends game\nchange stat Speed: 6\n",
  });
  expect(run("book", "mine.rules", "--handout", "-o", "ours.md").stdout).toBe("Wrote ours.md.\n");
  expect(read("ours.md").match(/^#.*/gm)).toEqual([
    "# NoteQuest Evolved",
    "## Changed",
    "### Check (test)",
    "## How the odds move",
  ]);
  expect(run("book", "house.rules", "--handout", "--markdown").stdout).toContain("_No longer:_ It is 5");
  expect(run("book", "game.rules").stdout).toMatch(/^<!doctype html>.*The rules as written/s);
});

test("a roster becomes a deck", () => {
  const rows = Array.from({ length: 107 }, (_, index) => `Beast ${index + 1},Monster,${2 + (index % 5)}`);
  const { run } = folder({ "deck.csv": ["Name,From,Attack Dice", ...rows].join("\n") });
  const { stdout } = run("book", "drnd", "--roster", "deck.csv", "--markdown");
  expect(stdout.match(/^### /gm)).toHaveLength(107);
  expect(stdout).toContain("### Beast 107\n\nAttack Dice **3** · Accuracy **3**");
});

test("it writes over no rules, and says how to get a PDF", () => {
  const { run, read } = folder({ "mine.rules": "extends d2\n" });
  const refused = run("book", "mine.rules", "-o", "mine.rules");
  expect([refused.status, read("mine.rules")]).toEqual([1, "extends d2\n"]);
  expect(refused.stderr).toContain("For a PDF, open the HTML in a browser and print it.");
});
