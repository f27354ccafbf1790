import { describe, expect, test } from "vitest";
import { Table } from "../../src/table/table.ts";
import { faultOf, rules } from "../helpers.ts";
import { creature, features, lines, make, played, prompt, tiny, tinyWith, track } from "./helpers.ts";

const DUEL = { sides: [["Recruit"], ["Ogre"]], realDice: true };
/** The Recruit's initiative, then the Ogre's. */
const FIRST = [
  [6, 6],
  [1, 1],
];
const duel = (...moves) => played(tiny, DUEL, ...FIRST, ...moves);
const actionOf = (table, name) => prompt(table).actions.find((action) => action.name === name);

describe("actions", () => {
  test("the legal ones come with their targets, and the others with why not", () => {
    const table = played(tiny, { sides: [["Recruit"], ["2 Bandit"]], realDice: true }, ...FIRST, [1, 2]);
    expect(prompt(table)).toMatchObject({ who: "Recruit", suggested: { action: "Attack", target: "Bandit 1" } });
    expect(actionOf(table, "Attack").targets).toEqual(["Bandit 1", "Bandit 2"]);
    expect(actionOf(table, "Evade")).toMatchObject({ targets: [], refusal: undefined });
    expect(actionOf(table, "Stabilise").refusal).toBe("there is nobody to aim it at");
    expect(actionOf(table, "Give Potion")).toBeUndefined();
    expect(faultOf(() => make(table, "Attack"))).toMatchObject({
      code: "needs-target",
      hint: "Name Bandit 1 or Bandit 2.",
    });
    expect(faultOf(() => make(table, "Atack")).hint).toBe("Did you mean Attack?");
    expect(faultOf(() => make(table, "Attack on Recruit")).message).toBe("Recruit is not a target for Attack.");
  });

  test("a refusal is in the rule's own words, though the action has a target", () => {
    const table = duel({ do: "give", creature: "Recruit", feature: "Harmless" });
    expect(faultOf(() => make(table, "Attack")).message).toBe("Attack is not allowed: Recruit is harmless (Harmless).");
  });

  test("a turn ends by itself once nothing can be paid for, but one who can do nothing at all is shown why", () => {
    expect(prompt(duel("Evade", "Focus")).who).toBe("Ogre");
    const idle = played(tiny, { ...DUEL, sides: [["Recruit, Max Actions = 0"], ["Ogre"]] }, ...FIRST);
    expect(actionOf(idle, "Attack").refusal).toBe("it costs 1, and Recruit's Actions is 0");
  });

  test("the rules' own questions are asked", () => {
    const table = played(tiny, { ...DUEL, sides: [["Recruit, Berserker"], ["Ogre"]] }, ...FIRST, "attack");
    expect(prompt(table)).toMatchObject({ kind: "question", who: "Recruit", question: "Rage", options: ["yes", "no"] });
    expect(faultOf(() => make(table, "Evade")).code).toBe("not-now");
    expect(prompt(make(table, { do: "answer", answer: "Yes" })).purpose).toBe("Recruit's Attack rolls 1d6");
    expect(track(make(table, [5]), "Ogre", "Hit Points")).toBe(4);
  });

  test("a step plays one action, and a side may be left to its tactics", () => {
    const table = duel({ do: "step" });
    expect([prompt(table).who, track(table, "Recruit", "Actions")]).toEqual(["Recruit", 1]);
    make(table, { do: "settings", automatic: [2], realDice: false }, "Pass");
    expect([prompt(table).who, table.view().round]).toEqual(["Recruit", 2]);
    expect(table.view().log.filter(({ text }) => text.startsWith("Ogre: Attack"))).toHaveLength(2);
  });

  test("a pass is logged, also in a game that is opened again", () => {
    const table = played(tiny, { sides: [["Recruit"], ["Ogre"]] });
    const { who } = prompt(table);
    make(table, "Pass");
    for (const one of [table, Table.resume(table.save())])
      expect(lines(one.view().log).filter((line) => line.includes("passes"))).toEqual([`${who} passes`]);
  });

  test("people may pass for as long as they like, where the tactics would call a stalemate", () => {
    const table = played(tinyWith("change action Attack:\n  value Harm: 0"), { ...DUEL, realDice: false });
    make(table, ...Array(20).fill("Pass"));
    expect([prompt(table).kind, table.view().round]).toEqual(["action", 11]);
    expect(prompt(make(table, { do: "finish" })).text).toMatch(/no roll of the dice can end this fight/);
  });
});

describe("real dice", () => {
  const rolling = (what) =>
    played(
      rules("symbol-dice"),
      { sides: [["Ada"]], roster: [{ name: "Ada" }], fight: false, realDice: true },
      { do: "test", what },
    );
  const wanted = (table) => prompt(table).dice.map(({ name }) => name);

  test("a die that explodes is asked for only once it has", () => {
    const table = rolling("1d4 + 2d6! + 1d8");
    expect(wanted(table)).toEqual(["d4", "d6", "d6"]);
    expect(wanted(make(table, [3, 6]))).toEqual(["d6"]);
    expect(wanted(make(table, [2]))).toEqual(["d6"]);
    expect(wanted(make(table, [1]))).toEqual(["d8"]);
    expect(make(table, [8]).view().log.at(-1).text).toBe("Roll: 20");
  });

  test("a face that cannot be, or one too many, is refused and the roll waits", () => {
    const table = duel("Attack");
    expect(faultOf(() => make(table, [7, 1])).hint).toBe("A d6 shows 1 to 6.");
    expect(faultOf(() => make(table, [1, 2, 3])).code).toBe("too-many-dice");
    expect(track(make(table, [1, 5]), "Ogre", "Hit Points")).toBe(5);
  });

  test("the seed may roll what is left", () => {
    expect(track(duel("Attack", [6], { do: "roll" }), "Ogre", "Hit Points")).toBe(5);
  });
});

describe("the GM", () => {
  const party = (...moves) => played(tiny, { sides: [["Brun", "Recruit"]], fight: false, realDice: true }, ...moves);

  test("calls for a test with tags, outside a fight", () => {
    const table = party({ do: "test", what: "Save", by: "Recruit", with: "Disadvantage, Lethal" });
    expect(prompt(table).purpose).toBe("Recruit's Save rolls 1d6");
    expect(
      make(table, [4])
        .view()
        .log.map(({ text }) => text),
    ).toEqual(["Recruit: Save, with Disadvantage, Lethal: Failure"]);
    expect([creature(table, "Recruit").out, creature(table, "Brun").out]).toEqual([true, false]);
  });

  test("is asked for a target that was left out, and actions do not run out between fights", () => {
    const table = played(tiny, { sides: [["Recruit"], ["2 Ogre"]], fight: false, realDice: true });
    for (let blows = 0; blows < 3; blows++)
      make(table, { do: "test", what: "Attack", by: "Recruit" }, { do: "answer", answer: "Ogre 2" }, [6, 6]);
    make(table, { do: "start fight" }, ...FIRST, [1, 1]);
    expect([prompt(table).who, track(table, "Ogre 2", "Hit Points")]).toEqual(["Recruit", 3]);
  });

  test("starts a Day, which brings back everyone's uses, and the turn goes on", () => {
    const ruleset = tinyWith("action Shout, once per Day:\n  cost 1 Actions");
    const table = played(ruleset, DUEL, ...FIRST, "Shout", { do: "test", what: "2d6" }, [1, 2]);
    expect(actionOf(table, "Shout").refusal).toBe("already used this Day");
    make(table, { do: "test", what: "Day" });
    expect([actionOf(table, "Shout").refusal, track(table, "Recruit", "Actions")]).toEqual([undefined, 1]);
  });

  test("sets a track, within its bounds, and a fight that this settles is over", () => {
    const table = duel({ do: "set", creature: "Ogre", track: "hit points", value: 2 });
    expect(lines(table.view().log).at(-1)).toBe("Ogre's Hit Points 6 → 2 | the GM");
    const set = (value) => make(table, { do: "set", creature: "Ogre", track: "Hit Points", value });
    expect(faultOf(() => set(7)).hint).toBe("It goes as far as 6.");
    expect(faultOf(() => set(1.5)).hint).toBe("It holds a whole number.");
    expect(track(table, "Ogre", "Hit Points")).toBe(2);
    expect(prompt(set(0))).toMatchObject({ kind: "rest", result: "side 1" });
  });

  test("sets tracks that hold dice, text or a creature, and one that the table shares", () => {
    const ruleset = tinyWith('track Edge: 1d4\ntrack Motto: "Hold"\ntrack Rival: a creature\ntrack Doom, shared: 0');
    const values = { Edge: "2d8 + 1", Motto: "Flee!", Rival: "Ogre" };
    const table = played(ruleset, DUEL, ...FIRST, { do: "set", track: "Doom", value: 3 });
    for (const [name, value] of Object.entries(values))
      make(table, { do: "set", creature: "Recruit", track: name, value });
    expect(table.swap(ruleset)).toEqual([]);
    expect(table.save().now).toMatchObject({ shared: { tracks: { Doom: 3 } }, creatures: [{ tracks: values }, {}] });
  });

  test("gives a feature that no rule here could, and it works at once", () => {
    const table = duel("Focus", { do: "give", creature: "Recruit", feature: "Potion" }, "Give Potion on Recruit");
    expect([features(table, "Recruit").includes("Potion"), prompt(table).who]).toEqual([false, "Ogre"]);
  });

  test("is told what cannot be given or taken", () => {
    const table = party();
    const refusal = (move, feature) => faultOf(() => make(table, { do: move, creature: "Brun", feature })).message;
    expect(refusal("give", "Unconscious")).toBe("Unconscious is a threshold, which cannot be given or taken.");
    expect(refusal("take", "Adventurer")).toBe("Brun has Adventurer through another feature.");
    expect(refusal("take", "Asleep")).toBe("Brun has no Asleep.");
  });

  test("sets off no rule by an override", () => {
    const table = played(rules("notequest"), { sides: [["Delver"], ["Skeleton", "Orc"]], realDice: true });
    make(table, { do: "set", creature: "Skeleton", track: "Hit Points", value: 0 }, "Attack", [2]);
    expect([prompt(table).who, creature(table, "Skeleton").out]).toEqual(["Orc", true]);
  });

  test("waits for an action to end", () => {
    expect(faultOf(() => duel("Attack", { do: "test", what: "Test", by: "Ogre" })).code).toBe("not-now");
  });
});

describe("nothing is lost", () => {
  test.each([
    ["limit-steps", 'after Attack: \n    repeat until actor\'s Hit Points < 0: say "Again."'],
    ["limit-nesting", "after Damage: do Damage with Amount = 0"],
  ])("a runaway rule (%s) leaves the game as it was", (code, hook) => {
    const table = played(tinyWith(`rule Loop:\n  ${hook}`), DUEL, ...FIRST, "Attack");
    const before = table.view();
    expect(faultOf(() => make(table, [6, 6]))).toMatchObject({ code, span: { file: expect.stringMatching(/./) } });
    expect(table.view()).toEqual(before);
    table.undo();
    expect(features(make(table, "Evade"), "Recruit")).toContain("Evading");
  });

  test("what is not a move is refused before it can spoil a save", () => {
    const table = duel();
    for (const move of [{ do: "pass", why: "bored" }, { do: "fly" }, undefined])
      expect(faultOf(() => table.play(move)).code).toBe("bad-field");
    expect(Table.resume(table.save()).view()).toEqual(table.view());
  });

  test("undo goes back to the start, and no further", () => {
    const table = duel();
    expect([table.undo(), table.undo(), table.undo()]).toEqual([true, true, false]);
  });

  test("a game whose moves no longer replay goes on from its snapshot", () => {
    const saved = duel("Attack", [6, 6], "Evade", "Attack", [1, 1]).save();
    for (const moves of [[], [{ do: "answer", answer: "no" }]]) {
      const table = Table.resume({ ...saved, moves });
      expect(table.notices).toEqual([expect.stringContaining("no longer lead")]);
      expect([prompt(table).who, track(table, "Ogre", "Hit Points"), track(table, "Ogre", "Actions")]).toEqual([
        "Ogre",
        5,
        1,
      ]);
      expect(creature(table, "Recruit").features).toContainEqual(
        expect.objectContaining({ name: "Evading", lasts: "until Recruit's next Turn starts" }),
      );
      expect(Table.resume(table.save()).notices).toEqual([]);
    }
  });

  test.each([
    ["newer-version", (saved) => ({ ...saved, version: saved.version + 1 })],
    ["wrong-format", (saved) => ({ ...saved, format: "houserule-roster" })],
    ["bad-field", (saved) => ({ ...saved, now: { ...saved.now, creatures: [] } })],
    ["bad-field", (saved) => ({ ...saved, rules: [7] })],
    ["bad-json", (saved) => JSON.stringify(saved).slice(0, 500)],
  ])("a damaged game is refused: %s", (code, damage) => {
    expect(faultOf(() => Table.resume(damage(duel().save()))).code).toBe(code);
  });
});
