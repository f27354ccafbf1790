import { describe, expect, test, vi } from "vitest";
import { Advisor } from "../../src/analysis/best/advisor.ts";
import { Table } from "../../src/table/table.ts";
import { hintText } from "../../src/table/view/hint-text.ts";
import { faultOf, rules } from "../helpers.ts";
import { DARTS, lines, make, played, prompt, tiny } from "./helpers.ts";

const darts = rules(DARTS);
const DUEL = { sides: [["Ada"], ["Bo"]] };

describe("a hint", () => {
  test("gives the chances that a geometric series gives", () => {
    // Ada aims from then on, and hits 2 times in 3. Bo flings, and hits 1 time in 6.
    const onHerTurn = 2 / 3 / (1 - (1 / 3) * (5 / 6));
    const onHisTurn = (5 / 6) * onHerTurn;
    const hint = played(darts, DUEL).hint();
    expect(hint).toMatchObject({ how: "solved", side: 1, goal: "fight" });
    expect(hint.options).toEqual([
      {
        label: "Fling on Bo",
        move: { do: "act", action: "Fling", target: "Bo" },
        chance: expect.closeTo(1 / 6 + (5 / 6) * onHisTurn, 7),
        advised: false,
      },
      {
        label: "Aim on Bo",
        move: { do: "act", action: "Aim", target: "Bo" },
        chance: expect.closeTo(onHerTurn, 7),
        advised: true,
      },
      { label: "Pass", move: { do: "pass" }, chance: expect.closeTo(onHisTurn, 7), advised: false },
    ]);
    expect(hintText(hint)).toMatch(/side 1 wins this fight, (exact|bounded)/);
  });

  test("is sampled in a large fight, says so, and leaves the game and its dice alone", () => {
    const setup = { encounter: "Bandit Ambush" };
    const table = played(tiny, setup);
    const hint = table.hint();
    expect(hint).toMatchObject({ how: "rolled out", method: "sampled" });
    expect(hintText(hint)).toMatch(/sampled \([\d,]+ runs of each option, within \d/);
    expect(hint.options.filter(({ advised }) => advised)).toHaveLength(1);
    expect(make(table, { do: "finish" }).view()).toEqual(played(tiny, setup, { do: "finish" }).view());
  });

  test("is exact in a duel, since it leaves out what needs permission", () => {
    const { method, options } = played(tiny, { sides: [["Recruit"], ["Ogre"]] }).hint();
    expect([method, options.filter(({ chance }) => chance === undefined).map(({ label }) => label)]).toEqual([
      "exact",
      ["Draw"],
    ]);
  });

  test("is refused when nobody has a choice", () => {
    expect(faultOf(() => played(darts, DUEL, { do: "finish" }).hint()).code).toBe("not-now");
  });
});

describe("a side that plays well", () => {
  const acts = (table, who) => lines(table.view().log).filter((line) => line.startsWith(`${who}: `));

  test("takes the advised option, when it plays itself and when it is stepped", () => {
    const table = played(darts, { ...DUEL, automatic: [2], playsWell: [2] }, "Pass");
    expect(acts(table, "Bo")).toEqual(["Bo: Aim on Ada"]);
    expect(acts(played(darts, { ...DUEL, automatic: [2] }, "Pass"), "Bo")).toEqual(["Bo: Fling on Ada"]);
    expect(acts(played(darts, { ...DUEL, playsWell: [1] }, { do: "step" }), "Ada")).toEqual(["Ada: Aim on Bo"]);
  });

  test("is replayed from its record on undo, swap and resume, without a search", () => {
    const table = played(tiny, { sides: [["Recruit"], ["Ogre"]], automatic: [2], playsWell: [2] }, "Attack", "Attack");
    const before = table.view();
    make(table, "Pass");
    const saved = table.save();
    expect(saved.wellPlayed.length).toBeGreaterThan(1);
    const advise = vi.spyOn(Advisor.prototype, "advise");
    const resumed = Table.resume(JSON.stringify(saved));
    expect([resumed.notices, resumed.view()]).toEqual([[], table.view()]);
    resumed.undo();
    resumed.swap(tiny, { preview: true });
    expect(resumed.view()).toEqual(before);
    expect(advise).not.toHaveBeenCalled();
    advise.mockRestore();
    expect(make(resumed, "Pass").save()).toEqual(saved);
  });

  test("goes on from the snapshot if its record is spoilt", () => {
    const saved = played(darts, { ...DUEL, automatic: [1, 2], playsWell: [1] }).save();
    const table = Table.resume({ ...saved, wellPlayed: ["Juggle"] });
    expect([table.notices.length, prompt(table).result]).toEqual([1, saved.now.fight.end.result]);
  });
});
