import { describe, expect, test } from "vitest";
import { Table } from "../../src/table/table.ts";
import { faultOf, rules } from "../helpers.ts";
import { creature, features, lines, make, played, prompt, tiny, tinyWith, track } from "./helpers.ts";

const set = (who, name, value) => ({ do: "set", creature: who, track: name, value });
const give = (who, feature) => ({ do: "give", creature: who, feature });
const leave = (who) => ({ do: "leave", creature: who });
const join = (side, ...who) => ({ do: "join", side, who });
const meet = (...foes) => ({ do: "encounter", foes: [foes] });
const rest = (...events) => ({ do: "rest", events });
const names = (table) => table.view().creatures.map(({ name }) => name);
const titles = (table) => table.view().scenes.map(({ title }) => title);
const seat = (ruleset, party, ...moves) => played(ruleset, { sides: [party], fight: false }, ...moves);
/** The order is Recruit, Ogre, Rat. */
const brawl = (...moves) =>
  played(tiny, { sides: [["Recruit"], ["Ogre", "Rat"]], realDice: true }, [6, 6], [3, 3], [1, 1], ...moves);

describe("the next encounter", () => {
  test("meets the party as it stands, without the last foes", () => {
    const table = brawl(set("Recruit", "Hit Points", 2), give("Recruit", "Potion"), leave("Ogre"), leave("Rat"));
    make(table, { do: "encounter", name: "wolf pack" });
    expect(names(table)).toEqual(["Recruit", "Wolf 1", "Wolf 2", "Wolf 3", "Wolf 4"]);
    expect([track(table, "Recruit", "Hit Points"), features(table, "Recruit")]).toEqual([
      2,
      expect.arrayContaining(["Potion"]),
    ]);
    expect(table.view().scenes).toMatchObject([
      { title: "Against Ogre and Rat", start: 0, result: "Side 1 wins after 1 round: Recruit." },
      { title: "Wolf Pack" },
    ]);
  });

  test("keeps spent uses until the party rests", () => {
    const ruleset = tinyWith("action Shout:\n  once per Day");
    const table = seat(ruleset, ["Recruit"], { do: "test", what: "Shout", by: "Recruit" });
    const refusal = () => {
      make(table, meet("Rat, Max Actions = 0"), { do: "settings", automatic: [2] });
      const { refusal: why } = prompt(table).actions.find(({ name }) => name === "Shout");
      make(table, leave("Rat"));
      return why;
    };
    expect(refusal()).toMatch(/Day/);
    make(table, rest("Day"));
    expect(refusal()).toBeUndefined();
  });

  test.each([
    ["in mid-fight", () => brawl(meet("Wolf")), "not-now"],
    ["of unknown foes", () => seat(tiny, ["Brun"], meet("Wulf")), "unknown-name"],
    ["of no foes", () => seat(tiny, ["Brun"], { do: "encounter" }), "one-side"],
    ["for a fallen party", () => seat(tiny, ["Brun"], set("Brun", "Hit Points", 0), meet("Wolf")), "no-creatures"],
  ])("is refused %s", (_, play, code) => expect(faultOf(play).code).toBe(code));
});

describe("a rest", () => {
  const hurt = (...moves) =>
    seat(
      tiny,
      ["Recruit", "Mira", "Pip"],
      ...["Recruit", "Mira", "Pip"].map((who) => set(who, "Hit Points", 0)),
      give("Pip", "Dead"),
      ...moves,
    );
  const health = (table) => ["Recruit", "Mira", "Pip"].map((who) => track(table, who, "Hit Points"));

  test("heals each of the party but the dead, in a scene of its own, and is one move", () => {
    const table = hurt(rest("Sleep", "Day"));
    expect(health(table)).toEqual([6, 6, 0]);
    const { log, scenes } = table.view();
    expect(scenes.at(-1).title).toBe("The party rests");
    expect(log.slice(scenes.at(-1).start).map(({ text }) => text)).toEqual([
      "Recruit: Sleep",
      "Mira: Sleep",
      "Pip: Sleep",
      "Day",
    ]);
    table.undo();
    expect([health(table), titles(table)]).toEqual([[0, 0, 0], ["At the table"]]);
  });

  test("does once what is written for the whole party", () => {
    expect(health(hurt(rest("Short Halt")))).toEqual([2, 2, 0]);
  });

  test("takes values", () => expect(health(hurt(rest("sleep with Hours = 2")))).toEqual([2, 2, 0]));

  test("lets a day pass once, unless its rules ask whose day it is", () => {
    const doom = (hook) =>
      seat(tinyWith(`track Doom, shared: 0\nrule Dawn:\n  ${hook}`), ["3 Recruit"], rest("Day")).view().shared[0].value;
    expect(doom("after Day: add 1 to Doom")).toBe(1);
    expect(doom("after Day if actor is Adventurer: add 1 to Doom")).toBe(3);
  });
});

describe("in mid-fight", () => {
  test("newcomers take free names, act last in the round, and leave the turn as it was", () => {
    const table = brawl("Evade", join(2, "Ogre", "2 Rat"), join(3, { name: "Kara", from: "Recruit" }));
    expect(names(table)).toEqual(["Recruit", "Ogre", "Rat", "Ogre 2", "Rat 2", "Rat 3", "Kara"]);
    expect([prompt(table).who, track(table, "Recruit", "Actions"), creature(table, "Kara").side]).toEqual([
      "Recruit",
      1,
      3,
    ]);
    make(table, ...Array(6).fill("Pass"));
    expect([prompt(table).who, table.view().round]).toEqual(["Kara", 1]);
    expect(lines(table.view().log)).toContain("Ogre 2, Rat 2 and Rat 3 join side 2 | the GM");
  });

  test("one who leaves in its own turn hands it on, to one with all its actions", () => {
    const table = brawl("Pass", "Pass", "Evade", "Evade", "Pass", "Evade", leave("ogre"));
    expect([names(table), prompt(table).who, track(table, "Rat", "Actions")]).toEqual([["Recruit", "Rat"], "Rat", 2]);
    expect(table.view().round).toBe(2);
  });

  test("one who leaves in another's turn does not disturb it", () => {
    const table = brawl("Evade", leave("Rat"));
    expect([prompt(table).who, track(table, "Recruit", "Actions")]).toEqual(["Recruit", 1]);
    expect(
      lines(table.view().log)
        .filter((line) => line.includes("Rat ") && !line.includes("Initiative"))
        .at(-1),
    ).toBe("Rat leaves | the GM");
  });

  test("a side that plays itself waits for a leaver to go", () => {
    const table = brawl(join(1, "Veteran"), { do: "settings", automatic: [2], realDice: false }, leave("Recruit"));
    expect(prompt(table).who).toBe("Veteran");
    expect(lines(table.view().log).filter((line) => line.includes("Attack on Veteran"))).toHaveLength(4);
  });

  test("the last foe's leaving ends the fight, and what lasted until then", () => {
    const table = brawl("Focus", leave("Rat"), leave("Ogre"));
    expect([names(table), prompt(table).result]).toEqual([["Recruit"], "side 1"]);
    expect(features(table, "Recruit")).not.toContain("Focused");
    expect(faultOf(() => make(table, leave("Recruit"))).code).toBe("no-creatures");
  });

  test("nothing is left pointing at a leaver", () => {
    const ruleset = tinyWith(
      "track Rival: a creature\naction Taunt:\n  target enemy\n  set my Rival to target\n  give Hidden until target's next Turn ends",
    );
    const table = played(ruleset, { sides: [["Recruit"], ["Ogre", "Rat"]], fight: false });
    make(table, { do: "test", what: "Taunt", by: "Recruit", on: "Rat" }, leave("Rat"), join(2, "Rat"));
    expect([track(table, "Recruit", "Rival"), features(table, "Recruit").includes("Hidden")]).toEqual([null, false]);
  });

  test("a new sheet keeps the wounds and the turn", () => {
    const sheet = { name: "Other", from: "Recruit", features: ["Tough"], values: { "Experience Points": 4 } };
    const table = brawl("Evade", set("Recruit", "Hit Points", 3), { do: "sheet", creature: "Recruit", sheet });
    expect(creature(table, "Recruit").tracks.slice(0, 2)).toMatchObject([{ value: 3, most: 8 }, { value: 1 }]);
    expect(track(table, "Recruit", "Experience Points")).toBe(4);
  });

  test("a sheet that is only written out in full changes no track", () => {
    const ruleset = tinyWith("creature Squire: Recruit, Experience Points = 1");
    const sheet = { name: "Squire", features: ["Adventurer"], values: { "Experience Points": 1 } };
    const table = seat(ruleset, ["Squire"], set("Squire", "Experience Points", 3));
    expect(track(make(table, { do: "sheet", creature: "Squire", sheet }), "Squire", "Experience Points")).toBe(3);
  });

  test.each([
    join(0, "Rat"),
    join(1.5, "Rat"),
    join(1),
    join(1, "500 Rat"),
    join(1, { name: "X", features: ["Tuff"] }),
    leave("Wolf"),
  ])("%j is refused, and changes nothing", (move) => {
    const table = brawl();
    expect(faultOf(() => table.play(move)).code).not.toBe("internal");
    expect(table.view()).toEqual(brawl().view());
  });
});

describe("advancement", () => {
  test("is what was earned, and no wound or condition", () => {
    const moves = [
      set("Brun", "Experience Points", 3),
      set("Brun", "Hit Points", 1),
      set("Brun", "Zone", "Far"),
      give("Brun", "Lucky"),
      give("Brun", "Potion"),
      give("Brun", "Asleep"),
      { do: "take", creature: "Brun", feature: "Cleave" },
    ];
    const [brun, mira] = seat(tiny, ["Brun", "Mira"], ...moves).advancement();
    expect(brun.changes).toEqual(["gains Potion", "gains Lucky", "loses Cleave", "Experience Points 0 → 3"]);
    expect(mira).toMatchObject({ sheet: { from: "Mira" }, changes: [] });
    const next = played(tiny, { sides: [["[Brun from the roster]"]], roster: [brun.sheet], fight: false });
    expect([track(next, "Brun", "Experience Points"), track(next, "Brun", "Hit Points")]).toEqual([3, 10]);
    expect(features(next, "Brun").filter((name) => /Lucky|Cleave|Asleep/.test(name))).toEqual(["Lucky"]);
  });

  test("in D2 is the ranks bought, and not the spell points spent", () => {
    const table = seat(
      rules("d2"),
      ["Pyromancer"],
      set("Pyromancer", "Spell Points", 0),
      set("Pyromancer", "Skill Points", 1),
    );
    make(table, { do: "test", what: "Train", by: "Pyromancer", with: "Skill = Armor" });
    expect(table.advancement()[0].changes).toEqual(["Bought for Armor 0 → 1"]);
  });

  test("the sheets for a forecast have the wounds too", () => {
    expect(seat(tiny, ["Brun"], set("Brun", "Hit Points", 1)).standingSheets()).toMatchObject([
      { values: { "Hit Points": 1 } },
    ]);
  });
});

test("a whole evening is saved, swapped and undone, move by move", () => {
  const moves = [
    join(1, "Odile"),
    join(2, "Rat"),
    { do: "finish" },
    set("Mira", "Experience Points", 1),
    rest("Sleep", "Day"),
    meet("Wolf"),
    leave("Odile"),
    { do: "step" },
  ];
  const table = played(tiny, { sides: [["Brun", "Mira"], ["3 Bandit"]] });
  const views = moves.map((move) => {
    const view = table.view();
    make(table, move);
    return view;
  });
  expect(titles(table)).toEqual(["Against 3 Bandit", "After the fight", "The party rests", "Against Wolf"]);
  expect(table.swap(tinyWith("rule Idle"))).toEqual([]);
  const resumed = Table.resume(JSON.stringify(table.save()));
  expect([resumed.notices, resumed.view()]).toEqual([[], table.view()]);
  resumed.undo();
  for (const view of views.toReversed()) expect(resumed.undo() && resumed.view()).toEqual(view);
});

describe("the table's words", () => {
  test("an event has no outcome to tell", () => {
    expect(seat(tiny, ["Brun"], { do: "test", what: "Sleep", by: "Brun" }).view().log.at(-1).text).toBe("Brun: Sleep");
  });

  test("the winners are those still standing", () => {
    const table = brawl(join(1, "Pip"), give("Pip", "Dead"), give("Ogre", "Dead"), give("Rat", "Dead"));
    expect(prompt(table).text).toBe("Side 1 wins after 1 round: Recruit.");
  });

  test("a swap lists a lost track only for one whom play has changed it for", () => {
    const table = seat(tiny, ["Rat", "Ogre"], set("Ogre", "Depletion", 2));
    expect(table.swap(rules("notequest"), { preview: true }).filter((loss) => loss.includes("track"))).toEqual([
      "There is no track Depletion now (Ogre: 2).",
    ]);
  });

  test("a dice prompt names the die that it wants", () => {
    const table = played(rules("drnd"), { encounter: "Ogre Den", fight: false, realDice: true });
    make(table, { do: "test", what: "Defend", by: "Hrolf" });
    expect(prompt(table).purpose).toMatch(/Hrolf's Defend rolls \dd6 for Guard/);
    expect(prompt(make(table, { do: "roll" })).purpose).toBe("Hrolf's Defend rolls 1d6 for Wild");
  });

  test("a total is not taken for faces", () => {
    expect(faultOf(() => brawl("Attack on Ogre", [11])).message).toBe("A d6 cannot show 11, which looks like a total.");
  });
});

test("the die of a critical is asked for by its name", () => {
  const attack = { do: "test", what: "Attack", by: "Delver", on: "Orc" };
  const table = played(
    rules("notequest-evolved"),
    { sides: [["Delver"], ["Orc"]], fight: false, realDice: true },
    attack,
    [6, 6],
  );
  expect(prompt(table).purpose).toBe("Delver's Blow rolls 1d6 for Weapon Die");
  expect(prompt(make(table, [3])).purpose).toMatch(/^Delver's Blow rolls 1d6 for Extra/);
});
