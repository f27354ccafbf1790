import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { createServer } from "node:net";
import { join, resolve } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { folder } from "./houserule.ts";

const BEASTS = "extends tiny-dungeon\ncreature Beast:\n  choose Max Hit Points from 1 to 2\n";
const SWEEP = ["sweep", "Rat", "vs", "Beast", "-r", "mine.rules", "--pick", "1"];
const UNTIDY = "stat   Luck: 1   # Épée\n";
const TIDY = /^stat Luck: 1 +# Épée\n$/;

/** `houserule` stands for the built command. */
const shell = (cwd, line) =>
  spawnSync("sh", ["-c", line.replace("houserule", '"$0" "$1"'), process.execPath, resolve("dist/houserule.js")], {
    cwd,
    encoding: "utf8",
  });

test("an input or a file of another sort is not written over, and one of the same sort is", () => {
  const files = { "mine.rules": BEASTS, "notes.md": "# Our campaign\n\nDay one.", "package.json": "{}" };
  const { run, read, cwd } = folder(files);
  expect(run(...SWEEP, "--roster-out", "deck.json").status).toBe(0);
  fs.linkSync(join(cwd, "deck.json"), join(cwd, "twin.json"));
  const deck = read("deck.json");
  for (const [words, message] of [
    [[...SWEEP, "--roster", "deck.json", "--roster-out", "./twin.json"], /is read by this command/],
    [["character", "Rat", "-r", "mine.rules", "-o", "deck.json"], /is not a character/],
    [["compile", "mine.rules", "-o", "package.json"], /is not a compiled graph/],
    [["book", "mine.rules", "-o", "notes.md"], /is not a book/],
    [[...SWEEP, "--roster-out", "nowhere/deck.json"], /no such file or directory/],
  ])
    expect(run(...words)).toMatchObject({ status: 1, stdout: "", stderr: expect.stringMatching(message) });
  expect([...Object.keys(files), "deck.json"].map(read)).toEqual([...Object.values(files), deck]);
  for (const name of ["ours.md", "ours.md", "ours.html", "ours.html"])
    expect(run("book", "mine.rules", "--handout", "-o", name).status).toBe(0);
});

test("fmt rewrites neither a read-only file nor one with a stray byte", () => {
  const stray = Buffer.concat([Buffer.from(`${UNTIDY}# `), Buffer.from([0x92])]);
  const { run, read, cwd } = folder({
    "stray.rules": stray,
    "locked.rules": UNTIDY,
    "windows.rules": Buffer.from(UNTIDY, "latin1"),
  });
  fs.chmodSync(join(cwd, "locked.rules"), 0o444);
  expect(run("fmt", "stray.rules", "locked.rules", "windows.rules")).toMatchObject({
    status: 1,
    stdout: "windows.rules was tidied.\n",
    stderr: expect.stringMatching(/stray\.rules has bytes.*locked\.rules is read-only/s),
  });
  expect([fs.readFileSync(join(cwd, "stray.rules")), read("locked.rules")]).toEqual([stray, UNTIDY]);
  expect(read("windows.rules")).toMatch(TIDY);
});

describe.skipIf(process.platform === "win32")("with Unix files", () => {
  test("a link and a mode are kept", () => {
    const { run, read, cwd } = folder({ "real.rules": UNTIDY });
    fs.chmodSync(join(cwd, "real.rules"), 0o666);
    fs.symlinkSync("real.rules", join(cwd, "link.rules"));
    expect(run("fmt", "link.rules").status).toBe(0);
    expect(read("real.rules")).toMatch(TIDY);
    expect(fs.statSync(join(cwd, "real.rules")).mode & 0o777).toBe(0o666);
    expect(fs.readlinkSync(join(cwd, "link.rules"))).toBe("real.rules");
  });

  test("a pipe is written to", () => {
    const { cwd } = folder();
    execFileSync("mkfifo", ["pipe"], { cwd });
    const { stdout } = shell(cwd, "cat pipe & houserule character Rat -r tiny-dungeon -o pipe; wait");
    expect(JSON.parse(stdout).name).toBe("Rat");
    expect(fs.statSync(join(cwd, "pipe")).isFIFO()).toBe(true);
  });

  test.each(["-o", ">"])("a write with %s that is cut short is an error, and leaves no draft", (how) => {
    const { cwd } = folder();
    expect(shell(cwd, `ulimit -f 4; houserule compile d2 ${how} out.json`)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/cannot be written: file too large/),
    });
    expect(fs.readdirSync(cwd)).toEqual(how === ">" ? ["out.json"] : []);
  });

  test("CSV has a byte-order mark in a file, and none down a pipe", () => {
    const { cwd, read, run } = folder();
    shell(cwd, "houserule odds 1d4 --csv > odds.csv");
    expect(read("odds.csv")).toBe(`\ufeff${run("odds", "1d4", "--csv").stdout}`);
    expect(read("odds.csv")).toMatch(/^\ufeff\w/);
  });
});

describe("a flag", () => {
  test("that lists things is gathered when it is repeated", () => {
    const words = ["roll", "Test", "-r", "tiny-dungeon", "--with", "Pool = 3", "--with", "Needs = 4"];
    // Only a third die shows the 4, and it passes only if 4 is enough.
    expect(folder().json(...words, "--dice", "1,2", "--dice", "4").result).toBe("Success");
  });

  test.each([
    [["roll", "Test", "--by", "Brun", "--by", "Tough"], /write --by "Brun, Tough"/],
    [["roll", "1d6", "--seed", "1", "--seed=2"], /--seed takes one value, and was given "1" and "2"/],
    [["compile", "d2", "-o", "a.json", "--output", "b.json"], /--output takes one value/],
  ])("that takes one value is refused with two: %j", (words, message) => {
    expect(folder().run(...words)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  });

  test("that does nothing is spoken of", () => {
    expect(folder().run("odds", "1d6", "--runs", "9", "--budget", "5", "--column", "A = Name")).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/--budget does nothing here.*--column does nothing here/s),
    });
  });
});

test("the playground says why projects seem gone when its port is in use", async () => {
  const server = createServer();
  onTestFinished(() => void server.close());
  // If something else has the port, that does as well.
  await new Promise((done) => server.once("error", done).listen(4680, "127.0.0.1", done));
  expect(await folder().start("playground", "--no-open").says("not lost")).toContain("Port 4680 is in use");
});
