import { expect, test } from "vitest";
import { baselineOf } from "../../playground/model/baseline.ts";
import { houseRulesOf, withoutBlock } from "../../playground/model/files.ts";
import { isWorthKeeping, withPin, withVersion } from "../../playground/model/versions.ts";

const MINUTE = 60_000;
const TEXT = "rule Heavy Blows:\n  before Attack: add 1 to Harm\n";
const version = (name, text, minutes, more = {}) => ({ name, text, time: minutes * MINUTE, ...more });

test.each([
  ["a keystroke within the minute", 0.9, `${TEXT}x`, false],
  ["a keystroke after a minute", 1, `${TEXT}x`, true],
  ["a deleted line", 0.1, "rule Heavy Blows:\n", true],
  ["a paste", 0.1, TEXT + TEXT, true],
  ["a wipe", 0.1, "", true],
  ["a deleted file", 0.1, undefined, true],
  ["no change", 5, TEXT, false],
])("%s", (_, minutes, next, isKept) => {
  expect(isWorthKeeping([version("a", "old", 0)], version("a", TEXT, minutes), next)).toBe(isKept);
});

test("a file keeps its last 100 versions, the pinned one among them", () => {
  let versions = withPin([], ["a"], version("a", "pinned", 0));
  for (let at = 1; at <= 150; at++) versions = withVersion(versions, version("a", `text ${at}`, at));
  expect(versions).toHaveLength(100);
  expect(versions.slice(0, 2).map(({ text }) => text)).toEqual(["pinned", "text 52"]);
});

test("a large file makes room from its own versions", () => {
  let versions = [version("small", "one", 0), version("small", "two", 1)];
  for (let at = 2; at <= 9; at++) versions = withVersion(versions, version("large", String(at).repeat(1_000_000), at));
  expect(versions.map(({ text }) => text.slice(0, 3))).toEqual(["one", "two", "666", "777", "888", "999"]);
});

const project = {
  game: "ours",
  files: [
    { name: "ours", text: "# now" },
    { name: "low", text: "extends ours" },
    { name: "high", text: "tag Windy" },
    { name: "shared", text: "tag Wet" },
    { name: "unticked", text: "extends low" },
    { name: "sequel", text: "extends ours" },
    { name: "of-sequel", text: "extends sequel" },
  ],
  setups: [
    { game: "ours", houseRules: ["low", "high", "shared"], options: {} },
    { game: "sequel", houseRules: ["shared"], options: {} },
  ],
};
const before = (versions) => baselineOf(project, versions).sources.map(({ text }) => text);

test("one's own game is held against the first working text of the last sitting", () => {
  const yesterday = version("ours", "# yesterday", 0);
  const today = [version("ours", "broken", 1440, { broken: true }), version("ours", "# first", 1441)];
  expect(before([yesterday, ...today, version("ours", "# second", 1490)])).toEqual(["# first"]);
  expect(before([yesterday, version("low", "extends ours", 1440)])).toEqual(["# now"]);
});

test("a pinned house rule is laid over what is beneath it", () => {
  expect(before([version("high", "tag Calm", 0, { pinned: true })])).toEqual(["# now", "extends ours", "tag Calm"]);
});

test("a game's own house rules are those that no other game has", () => {
  expect(houseRulesOf(project, "ours").map(({ name }) => name)).toEqual(["low", "high", "unticked"]);
  expect(houseRulesOf(project, "low")).toEqual([]);
});

test.each([
  [`tag A\n\n${TEXT}\ntag B\n`, "tag A\n\ntag B\n"],
  [`tag A\r\n${TEXT.replaceAll("\n", "\r\n")}`, "tag A\n"],
  [`${TEXT}\n  after Attack: say "Ow"\n`, undefined],
  [TEXT.replace("Harm", "Harm if Advantage"), undefined],
])("a block is taken out of %j only if it is whole", (text, rest) => {
  expect(withoutBlock(text, TEXT)).toBe(rest);
});
