import { expect, test } from "vitest";
import { signatureOf } from "../../src/graph/signature.ts";
import { rules } from "../helpers.ts";

const signatureOfEvent = (text) => signatureOf(rules(text).graph.happenings.find(({ name }) => name === "Loot"));

test("the numbers of locals, which depend on the rest of the rules, are no part of a signature", () => {
  const loot = `event Loot:
  let Luck = 1d6
  choose Friend from allies
  let Found = do Search
  order by highest Luck
  for each creature: say "{Luck} {Friend} {it} {Found's Haul}"
event Search: value Haul: 1`;
  const earlier = loot.replaceAll("Loot", "Earlier").replace(/\nevent Search.*/, "");
  expect(signatureOfEvent(`${earlier}\n${loot}`)).toBe(signatureOfEvent(loot));
});

test("a name that ends as a local's does is part of a signature", () => {
  const giving = (name) => `kind gear\ngear [Potion #1]\ngear [Potion #2]\nevent Loot: give [${name}]`;
  expect(signatureOfEvent(giving("Potion #1"))).not.toBe(signatureOfEvent(giving("Potion #2")));
});
