// Hooks that spend a track to lower a value, as armour does, beside other hooks on that value.
import { expect, test } from "vitest";
import { faultsOf } from "../helpers.ts";

test("armour is not spent on harm that is prevented, unless the ban waits for the armour", () =>
  expect(
    faultsOf(`extends tiny-dungeon
tag Poison
trait Immune:
  before Damage on me if Poison: prevent
trait Hardy:
  before Damage on me if Amount = 1: prevent
example "Immune":
  given Ada: Recruit, Armor Master, Immune
  do Damage by Ada on Ada with Poison, Amount = 2
  expect Ada's Armor Points = 3
  do Damage by Ada on Ada with Amount = 2
  expect Ada's Armor Points = 1
example "What gets through":
  given Ada: Recruit, Armor Master, Hardy
  do Damage by Ada on Ada with Amount = 4
  expect Ada's Armor Points = 0 and Ada's Hit Points = 6
`),
  ).toBe(""));

test.each([
  ["multiply Amount by 2", 1, 1, 1, 0],
  ["divide Amount by 2", 4, 3, 0, 1],
  ["limit Amount to at most 1", 3, 3, 0, 2],
  ["limit Amount to at least 1", 2, 3, 0, 1],
  ["add 1 to Amount", 2, 1, 2, 0],
])("after `%s`, armour stops as much of %i damage as it pays for", (step, amount, armour, lost, left) =>
  expect(
    faultsOf(`extends tiny-dungeon
trait Odd: before Damage on me: ${step}
example "One blow":
  given Ada: Recruit, Odd, Armor Master, Armor Points = ${armour}
  do Damage on Ada with Amount = ${amount}
  expect Ada's Hit Points = 6 - ${lost} and Ada's Armor Points = ${left}
`),
  ).toBe(""),
);
