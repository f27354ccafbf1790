import { expect, test } from "vitest";
import { fight } from "../../src/play/results.ts";
import { rules } from "../helpers.ts";
import { folder } from "./houserule.ts";

const BULLY = "extends tiny-dungeon\ntrait Bully:\n  before Attack by me if target's Hit Points <= 3: add 1 to Harm\n";

test("roll reads a house rule, real dice and --of", () => {
  const words = [
    "roll",
    "Attack",
    "-r",
    "mine.rules",
    "--by",
    "Recruit, Bully",
    "--on",
    "Ogre, Hit Points = 3",
    "--dice",
    "5,1",
  ];
  const { run, json } = folder({ "mine.rules": BULLY });
  expect(json(...words, "--of", "target's Hit Points")).toMatchObject({ result: 1, method: "given dice" });
  expect(run(...words).stdout).toMatch(/Harm 1 → 2 +Bully +mine\.rules:3/);
});

test("the seed that is drawn is printed, and repeats the roll", () => {
  const { run } = folder();
  const { stdout } = run("roll", "20d6");
  expect(run("roll", "20d6", "--seed", /seed (\w+)/.exec(stdout)[1]).stdout).toBe(stdout);
});

test.each([
  ["tiny-dungeon", "Bandit Ambush"],
  ["d2", "Kobold Warren"],
  ["notequest-evolved", "Crypt"],
  ["drnd", "Dragon Hoard"],
])("a fight in %s ends in the terminal as it does in the library", (game, encounter) => {
  const { result, rounds, dice } = fight(rules(game), { encounter, seed: "7" });
  const { run, json } = folder();
  expect(json("fight", encounter, "-r", game, "--seed", "7")).toMatchObject({ result, rounds, dice });
  expect(run("fight", encounter, "-r", game, "--seed", "7").stdout).toMatch(/Side \d wins after \d+ rounds?/);
});

test("sides may be quoted or not", () => {
  const { json } = folder();
  const names = (...words) =>
    json("fight", ...words, "-r", "tiny-dungeon").creatures.map(({ name, side }) => `${side} ${name}`);
  const expected = ["1 Brun", "2 Bandit 1", "2 Bandit 2"];
  expect([names("Brun", "vs", "2", "Bandit"), names("Brun vs 2 Bandits")]).toEqual([expected, expected]);
});

test("check reports every error at once, on standard error, and exits 1", () => {
  const { status, stderr } = folder({
    "mine.rules": "extends tiny-dungeon\nremove trait Cleeve\ntrait Hale:\n  add 1 to\n  add 1 to Sped\n",
  }).run("check", "mine.rules");
  expect(status).toBe(1);
  expect(stderr.match(/^mine\.rules:\d+:\d+/gm)).toEqual(["mine.rules:2:14", "mine.rules:4:11", "mine.rules:5:12"]);
});

test("a file extends the one beside it, and a base comes along once", () => {
  const { json } = folder({ "a.rules": BULLY, "b.rules": "extends a\ntrait Calm" });
  expect(json("roll", "1", "-r", "tiny-dungeon", "-r", "a.rules", "-r", "b", "--by", "Bully, Calm").result).toBe(1);
});

test.each([
  [["roll", "Atack", "-r", "tiny-dungeon"], 1, "Did you mean Attack?"],
  [["roll", "1d6", "-r", "tiny-dungon"], 1, "Did you mean tiny-dungeon?"],
  [["roll", "Load", "-r", "tiny-dungeon", "--by", "Mira"], 1, "Load is not allowed: Mira's Loaded is yes"],
  [["roll", "Attack", "-r", "tiny-dungeon", "--answer", "Rag = no"], 1, "Did you mean Rage?"],
  [["check", "a.rules"], 1, "a.rules extends b.rules extends a.rules"],
  [["check", "gone.rules"], 1, "There is no file called gone.rules"],
  [["fight", "Brun", "vs", "-r", "tiny-dungeon"], 1, "two sides"],
  [["roll"], 2, "missing required argument"],
  [["roll", "1d6", "--dice", "six"], 2, "such as 6,2,3"],
  [["fight", "Brun", "vs", "Ogre", "-r", "tiny-dungeon", "--dice", "6"], 1, "has run out"],
  [["fight", "Brun", "vs", "Ogre", "--dice", "6", "--odds"], 2, "cannot be used with"],
])("%j exits with %i", (words, status, message) => {
  const ran = folder({ "a.rules": "extends b", "b.rules": "extends a" }).run(...words);
  expect(ran).toMatchObject({ status, stderr: expect.stringContaining(message) });
});

test("a house rule that is named after its game does not silently take its place", () => {
  const { run } = folder({ "d2.rules": "extends d2\nrace Big: add 1 to Armor", "other.rules": "extends d2" });
  expect(run("check", "other.rules").stderr).toMatch(/extends the house rule d2\.rules.*hidden-game/);
  expect(run("check", "d2.rules").stderr).toBe("");
});

test("a stranger's text cannot command the terminal", () => {
  const { run } = folder({ "mine.rules": 'event Shout: say "\u001b[2Jboo"' });
  expect(run("roll", "Shout", "-r", "mine.rules").stdout).toContain("\ufffd[2Jboo");
});

test("the examples in --help work", () => {
  const { run } = folder({ "mine.rules": "extends tiny-dungeon", "yours.rules": "" });
  const lines = [[], ["roll"], ["fight"]].flatMap((command) =>
    run(...command, "--help").stdout.match(/(?<=^ {2}houserule )(?:roll|fight).*/gm),
  );
  expect(lines.length).toBeGreaterThan(8);
  for (const line of lines)
    expect(run(...line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', "")))).toMatchObject({
      status: 0,
      stderr: "",
    });
});

test("fmt tidies in place, once, and leaves alone what it cannot read", () => {
  const broken = "event E:\n    add 1 to\n";
  const { run, read } = folder({
    "mine.rules": Buffer.from("\ufeffExtends d2\r\nrace Giant\r\n\tadd 1 to armor\r\n", "utf16le"),
    "broken.rules": broken,
  });
  expect(run("fmt", "--check", "mine.rules").status).toBe(1);
  expect(run("fmt", "broken.rules", "mine.rules").status).toBe(1);
  expect([read("mine.rules"), read("broken.rules")]).toEqual(["extends d2\nrace Giant:\n  add 1 to Armor\n", broken]);
  expect(run("fmt", "--check", "mine.rules").status).toBe(0);
});

test.each(["CI", "FORCE_COLOR"])("piped output has no colour, though %s is set", (setting) => {
  const { run } = folder({ "bad.rules": "stat\n" }, { [setting]: "1" });
  const rolled = run("roll", "Attack", "-r", "tiny-dungeon");
  const checked = run("check", "bad.rules");
  expect([rolled.status, checked.status]).toEqual([0, 1]);
  expect(rolled.stdout + checked.stderr).not.toContain("\u001b");
});

test("a fight whose dice run out shows how far it came, and still fails", () => {
  const { stdout, stderr, status } = folder().run(
    ..."fight Recruit vs Ogre -r tiny-dungeon --dice 6,6,1,1,5,1".split(" "),
  );
  expect([stdout, status]).toEqual(["", 1]);
  expect(stderr).toMatch(/Ogre's Hit Points 6 → 5.*have run out/s);
});
