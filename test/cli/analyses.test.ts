import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { folder } from "./houserule.ts";

test.each([
  ["fight", "Ogre Bridge", "-r", "tiny-dungeon", "--odds", "--runs", "25000"],
  ["fight", "Bede", "vs", "2 Kobold", "-r", "d2", "--odds", "--best", "1", "--runs", "500"],
  ["sweep", "Warden", "vs", "2 Kobold", "1 Storm Imp", "-r", "d2", "--mixes", "2", "--runs", "200"],
  [
    "sweep",
    "Attack",
    "--by",
    "New Character, Dwarf, Thief",
    "--on",
    "Warden",
    "--of",
    "Power",
    "-r",
    "d2",
    "--top",
    "2",
  ],
  ["balance", "d2", "--kind", "race", "--runs", "100"],
  ["sweep", "Warden", "vs", "1", "to", "3", "Kobold", "-r", "d2"],
])("%s gives the same answer with one worker as with three", (...words) => {
  const [one, three] = ["1", "3"].map((count) => folder().json(...words, "--seed", "x", "--workers", count));
  expect(one.seed).toBe("x");
  expect(three).toEqual(one);
});

test("a fault that a worker meets is reported as any other", () => {
  const files = { "bad.rules": 'extends d2\nrule Slip:\n  after Attack: say "{1 / (1d6 - 1)}"\n' };
  const { status, stderr } = folder(files).run(
    "fight",
    "Sparring Match",
    "-r",
    "bad.rules",
    "--odds",
    "--runs",
    "30000",
    "--workers",
    "2",
  );
  expect([status, stderr]).toEqual([1, expect.stringMatching(/bad\.rules:3:\d+: error: This divides by 0.*\n.*3 \| /)]);
});

test("a fraction is two columns of CSV, which a spreadsheet cannot take for a date", () => {
  expect(folder().run("odds", "1d4 > 1", "--csv").stdout).toBe(
    "Result,Chance,Ways,Out of,Method\ntrue,0.75,3,4,exact\nfalse,0.25,1,4,exact\n",
  );
});

test("a house rule is compared with what it extends, or laid over the rules before it", () => {
  const text = "rule Grim:\n  before Flip: set outcome to Failure\n";
  const { json } = folder({ "grim.rules": `extends d2\n${text}`, "bare.rules": text });
  for (const names of [["grim.rules"], ["d2", "grim.rules"], ["d2", "bare.rules"]])
    expect(json("compare", ...names, "--runs", "1", "--as-written").rolls).toContainEqual(
      expect.objectContaining({ name: "Flip", measure: "Success", before: 0.5, after: 0 }),
    );
});

test("the members that a sweep picks are saved as a roster that can fight", () => {
  const { run, json, read } = folder({
    "brood.rules": "extends d2\ncreature Brood:\n  Kobold\n  choose Worth from 1 to 5\n  choose Class from classes\n",
  });
  run("sweep", "Warden", "vs", "Brood", "-r", "brood.rules", "--pick", "2", "--roster-out", "deck.json");
  const { creatures } = JSON.parse(read("deck.json"));
  expect(creatures.map(({ name, features }) => [name, features[0] === "Fighter"])).toEqual([
    ["Brood 1", false],
    ["Brood 2", true],
  ]);
  expect(json("fight", "Warden", "vs", "deck.json", "-r", "brood.rules").creatures).toHaveLength(3);
});

test.each([
  [["odds", "2d6", "--runs", "0"], 2, /whole number of 1 or more/],
  [["odds", "2d6", "--runs", "1e12"], 1, /from 1 to 1,000,000,000/],
  [["odds", "2d6", "--json", "--csv"], 2, /cannot be used with/],
  [["fight", "Warden", "vs", "Warden", "-r", "d2", "--runs", "5"], 2, /--runs goes with --odds/],
  [["compare", "d2"], 1, /nothing to compare/],
  [["balance"], 1, /no traits, races or the like/],
  [["sweep", "Warden", "vs", "1 to 2 Kobold", "-r", "d2", "--aim", "lots"], 2, /such as 75%/],
  [["sweep", "Warden", "vs", "1 to 2 Kobold", "-r", "d2", "--roster-out", "a.json"], 1, /Only a family/],
])("%j is refused", (words, status, message) => {
  expect(folder().run(...words)).toMatchObject({ status, stderr: expect.stringMatching(message) });
});

test("long work stops when it is interrupted", async () => {
  const running = spawn(process.execPath, [
    "dist/houserule.js",
    "fight",
    "Warden",
    "vs",
    "Warden",
    "-r",
    "d2",
    "--odds",
    "--runs",
    "1e9",
  ]);
  setTimeout(() => running.kill("SIGINT"), 1500);
  expect(await once(running, "exit")).toEqual([null, "SIGINT"]);
});
