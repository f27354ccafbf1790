import { expect, test } from "vitest";
import {
  balance,
  compare,
  fightOdds,
  loadRules,
  odds,
  resumeGame,
  roll,
  RulesError,
  startGame,
  sweep,
} from "../../src/index.ts";

const rules = loadRules("tiny-dungeon");
const sides = [["Rat"], ["Rat"]];
const game = () => startGame(rules, { sides, seed: "1" });

test("a figure in quotes, or a seed without them, is read as meant, and the caller's request is left alone", () => {
  const request = { what: "2d6", dice: ["3", "4"], by: null };
  expect([roll(rules, request).result, request.dice]).toEqual([7, ["3", "4"]]);
  expect(odds(rules, { what: "1d6", runs: "50", seed: 7 })).toEqual(odds(rules, { what: "1d6", runs: 50, seed: "7" }));
  const saved = startGame(rules, { sides, seed: 7, automatic: ["2"] }).save();
  expect(saved).toMatchObject({ seed: "7", start: { settings: { automatic: [2] } } });
  expect(resumeGame({ ...saved, seed: 7 }).view().seed).toBe("7");
});

test("a character file is a sheet, and a field that is not used gets a warning", () => {
  const ada = { format: "houserule-character", version: 1, name: "Ada", values: { Speed: 3 }, Level: 2 };
  const { result, warnings } = roll(rules, { what: "Speed", by: "Ada", roster: [ada], runs: 5, label: "mine" });
  expect(result).toBe(3);
  expect(warnings.map(({ message }) => /"(\w+)" is not used/.exec(message)[1])).toEqual(["runs", "label", "Level"]);
});

test.each([
  [() => roll(rules), /"what" is missing/],
  [() => roll(rules, "2d6"), /the request must be/],
  [() => roll("tiny-dungeon", { what: "2d6" }), /^rules:/],
  [() => roll(rules, { what: "2d6", dice: "3,4" }), /dice: this must be a list/],
  [() => roll(rules, { what: "2d6", dice: [3, "four"] }), /Die number 2 is given as four, which a d6 cannot show/],
  [() => roll(rules, { what: "2d6", dice: [3, null] }), /dice, item 2: this must be /],
  [() => roll(rules, { what: "2d6", seeed: "1" }), /no field "seeed"/],
  [() => odds(rules, { what: "Test", with: ["Advantage"] }), /with: this must be text/],
  [() => odds(rules, { what: "Test", options: "Zones = yes" }), /options: this must be a list/],
  [() => odds(rules, { what: "Test", roster: [{ features: [] }] }), /roster, item 1: the field "name"/],
  [() => fightOdds(rules, { sides: ["Rat", "Rat"] }), /sides, item 1: this must be a list/],
  [() => fightOdds(rules, {}), /"encounter" or "sides" is missing/],
  [() => fightOdds(rules, { sides, onProgress: true }), /onProgress/],
  [() => sweep(rules, { sides, signal: new AbortController() }), /signal/],
  [() => sweep(rules, { sides, aim: "75%" }), /aim: this must be a number/],
  [() => balance(rules, { encounters: "Ogre Bridge" }), /encounters: this must be a list/],
  [() => compare(rules), /^rules:/],
  [() => compare(rules, { rules, option: ["Zones = yes"] }), /no field "option"/],
  [() => loadRules(["d2"]), /argument 1/],
  [() => loadRules("d2", { name: "mine.rules", text: new Uint8Array(1) }), /argument 2, text/],
  [() => startGame(rules, { sides, automatic: 2 }), /automatic: this must be a list/],
  [() => game().play({ do: "roll", faces: ["3"] }), /faces, item 1: this must be a number/],
  [() => game().play({ do: "act", action: "Attack", on: "Rat 2" }), /no field "on"/],
  [() => game().play({ do: "act" }), /"action" is missing/],
  [() => game().play(), /not a move/],
  [() => game().swap(rules, { preview: "yes" }), /preview: this must be true or false/],
  [() => resumeGame(), /is not a game/],
])("a faulty argument is a RulesError that names it (%#)", async (call, message) => {
  const error = await Promise.resolve()
    .then(call)
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(RulesError);
  expect(error.message).toMatch(message);
});
