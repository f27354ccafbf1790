import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DARTS } from "../table/helpers.ts";
import { folder } from "./houserule.ts";

const DUEL = ["fight", "Recruit", "vs", "Ogre", "-r", "tiny-dungeon", "--real-dice"];
const FIRST = ["6 6", "1,1"];

test("actions are picked by number, by name or by Enter, with real dice and the GM's word", () => {
  const { stdout, stderr, status } = folder().typing(
    [
      ...FIRST,
      "why",
      "1",
      "5 2",
      "undo",
      "2 2",
      "attack  on OGRE",
      "6 6",
      "give Harmless to Ogre",
      "test Save by Ogre with Advantage",
      "1 1 6",
      "set Recruit’s Hit Points to 2",
      "status",
      "take Harmless from Ogre",
      "",
      "5 5",
    ],
    ...DUEL,
  );
  expect([stderr, status]).toEqual(["", 0]);
  expect(stdout).toContain("Recruit's turn\n* 1. Attack on Ogre\n");
  expect(stdout).toContain("Stabilise: there is nobody to aim it at.");
  expect(stdout).toMatch(/Hit Points 6 → 5.*Undone\..*rolled 2 2 +Failure.*Hit Points 6 → 5/s);
  expect(stdout).toContain("Ogre: Save, with Advantage: Success");
  expect(stdout).toMatch(/Ogre: Hit Points 5\/6, .*Harmless/);
  expect(stdout).toContain("Recruit's Hit Points 2 → 1");
});

test("finishing, or leaving both sides to their tactics, ends as `fight` does", () => {
  const { run, typing } = folder();
  const words = ["fight", "Wolf Pack", "-r", "tiny-dungeon", "--seed", "5"];
  const [verdict] = /^Side \d wins.*/m.exec(run(...words).stdout);
  expect(typing(["finish"], ...words, "-i").stdout).toContain(verdict);
  expect(typing([], ...words, "--auto", "1", "--auto", "2").stdout).toContain(verdict);
});

test("a slip is explained and play goes on, and a script that has one fails", () => {
  const { stdout, stderr, status } = folder().typing([...FIRST, "evad", "load", "99", "\u001b[2J", "evade"], ...DUEL);
  expect(stderr).toMatch(/Did you mean Evade\?.*Load is not allowed.*99 is not an option/s);
  expect(stdout).toContain("Recruit gains Evading");
  expect(stdout + stderr).not.toContain("\u001b");
  expect(status).toBe(1);
});

test("a game with a roster is saved and goes on, and no other file is overwritten", () => {
  const roster = "Name,From,Max Hit Points\nDagny,Recruit,4 + 5\n";
  const { typing, read } = folder({ "party.csv": roster, "other.json": "{}" });
  const first = typing(
    [...FIRST, "1", "6 6", "save other.json", "save game.json", "save game.json"],
    ...DUEL.with(1, "party.csv"),
  );
  expect([first.stderr.match(/error/g), read("other.json")]).toEqual([["error"], "{}"]);
  const { stdout } = typing(["1", "6 6"], "fight", "-i", "game.json");
  expect(stdout).toContain("Dagny: Hit Points 9/9");
  expect(stdout).toContain("Ogre's Hit Points 5 → 4");
});

test("swap reads the rules again, says first what it would lose, and refuses rules with errors", async () => {
  const { start, cwd } = folder({ "mine.rules": "extends tiny-dungeon\n" });
  const fight = start(...DUEL, "-r", "mine.rules");
  const swapIn = (text, ...lines) => {
    writeFileSync(join(cwd, "mine.rules"), `extends tiny-dungeon\n${text}\n`);
    fight.type("swap", ...lines);
  };
  fight.type(...FIRST);
  await fight.says("Recruit's turn");
  swapIn("stat Luck: Lack");
  expect(await fight.says("error")).toContain("mine.rules:2");
  swapIn("change creature Ogre: Max Hit Points = 4", "swap", "1", "6 6");
  await fight.says("Hit Points must change to fit (Ogre: 6 → 4).\nThat cannot carry over.");
  expect(await fight.says("Ogre's Hit Points 4 → 3")).toContain("The rules change");
});

test("it does not go with what would play for you", () => {
  expect(folder().run(...DUEL, "--json").status).toBe(2);
});

test("an evening: the party goes on wounded, takes in a hero of the roster, rests, and keeps what it earned", () => {
  const { typing, read } = folder({ "friends.csv": "Name,From\nDagny,Recruit\n" });
  const { stdout, stderr } = typing(
    [
      ...FIRST,
      "hint",
      "set Recruit's Hit Points to 2",
      "set Recruit's Experience Points to 3",
      "add Dagny to side 1",
      "remove Ogre",
      "rest Sleep with Hours = 1, then Day",
      "keep party.json",
      "next Rat, 2 Wolf",
      "step",
    ],
    ...DUEL,
    "--roster",
    "friends.csv",
  );
  expect(stderr).toBe("");
  expect(stdout).toMatch(/1\. Attack on Ogre +[\d.]+% +take this.*wins this fight, exact/s);
  expect(stdout).toMatch(/== The party rests ==.*Recruit's Hit Points 2 → 3.*== Against Rat and 2 Wolf ==/s);
  expect(JSON.parse(read("party.json")).creatures).toMatchObject([
    { name: "Recruit", values: { "Experience Points": 3 } },
    { name: "Dagny" },
  ]);
});

test("an adventure is played with Enter alone, through a save, and `then` is refused", () => {
  const { run, typing } = folder();
  const words = ["fight", "Tam", "vs", "Old Barrow", "-r", "notequest", "--seed", "1"];
  const first = typing(["", "", "save game.json"], ...words, "--auto", "2");
  expect([first.stderr, first.stdout]).toEqual(["", expect.stringMatching(/Next: Antechamber.*Tam: The lock/s)]);
  const isThrough = JSON.parse(run(...words, "--json").stdout).result === "side 1";
  const { stdout } = typing(Array(150).fill(""), "fight", "-i", "game.json");
  expect(stdout).toContain(`The party has ${isThrough ? "come through" : "fallen in"} Old Barrow.`);
  expect(run(...words, "then", "Orc", "-i").stderr).toContain("one thing at a time");
});

test("real cards are typed as real dice are", () => {
  const words = ["fight", "Fencer", "vs", "Fencer", "-r", "card-initiative", "--real-dice"];
  const { stdout, stderr } = folder().typing(["qh", "QH", "Queen of Spades"], ...words);
  expect(stderr).toContain("QH is not among the cards that are left in Pack.");
  expect(stdout).toMatch(/Fencer 2 draws 1 from Pack for Dealing. Name 1 card./);
  expect(stdout).toMatch(/Hand \(Queen of Spades\).*Pack 52 cards.*Fencer 2's turn/s);
});

test("--best has a side play well, in a narrated fight and at the table", () => {
  const { run, typing } = folder({ "darts.rules": DARTS });
  const words = ["fight", "Ada", "vs", "Bo", "-r", "darts.rules", "--seed", "1"];
  expect(run(...words).stdout).toContain("Ada: Fling on Bo");
  expect(run(...words, "--best", "1").stdout).toContain("Ada: Aim on Bo");
  expect(typing(["pass"], ...words, "-i", "--best", "2").stdout).toContain("Bo: Aim on Ada");
});
