import { describe, expect, test } from "vitest";
import { fightOdds, loadRules, odds, randomCharacter, sweep } from "../../src/index.ts";
import { checkBuild, RequestChecker } from "../../src/check/index.ts";
import { brokenLimits } from "../../src/rules/index.ts";
import { rules } from "../helpers.ts";

const GAME = `
stat Might: 0
kind perk:
  require count(my perks) <= 3 and not (I have P7 and I have P8), "Those two do not mix."
${[1, 2, 3, 4, 5, 6, 7, 8].map((worth) => `perk P${worth}: add ${2 ** worth} to Might`).join("\n")}
perk Idle
perk Dull
kind skill, rated by Rank:
  stat Rank: 0
skill Brawn
skill Wits
creature Pair:
  choose 2 different from perks
creature Twice:
  choose 1 different from perks
  choose 1 different from perks
creature Big:
  choose 3 different from perks
  choose Brawn from 0 to 6
  choose Wits from 0 to 6 - Brawn
creature Outlaw:
  P7, P8
  choose Brawn from 1 to 2
`;
const game = loadRules({ text: GAME });
const MEASURE = "my Might + Brawn + 3 * min(Wits, 2)";

describe("a family", () => {
  test.each(["Pair", "Twice"])("%s has each legal pair once", async (by) => {
    const { rows, warnings } = await sweep(game, { what: "my Might", by });
    expect(
      new Set(
        rows.map(({ values }) =>
          values
            .map(String)
            .toSorted((a, b) => a.localeCompare(b))
            .join(),
        ),
      ).size,
    ).toBe((10 * 9) / 2 - 1);
    expect(rows).toHaveLength(44);
    expect(warnings[0].message).toBe(`A build limit leaves out 1 of the 45 ways to build ${by}.`);
  });

  test("that cannot keep a limit is still listed, with a warning", async () => {
    const { rows, warnings } = await sweep(game, { what: "Brawn", by: "Outlaw" });
    expect(rows.map(({ mean }) => mean)).toEqual([1, 2]);
    expect(warnings[0].code).toBe("build-limit");
  });

  test.each(["tiny-dungeon", "d2", "notequest", "drnd"])("gives legal random characters in %s", (name) => {
    const ruleset = rules(name);
    const loaded = loadRules(name);
    const drawn = ["1", "2", "3", "4", "5", "6"].map((seed) =>
      randomCharacter(loaded, { family: "New Character", seed }),
    );
    expect(new Set(drawn.map(({ build }) => build)).size).toBeGreaterThan(2);
    expect(randomCharacter(loaded, { family: "New Character", seed: "1" })).toEqual(drawn[0]);
    for (const { build } of drawn) {
      const request = new RequestChecker(ruleset);
      const made = checkBuild(request.creature("who", build), request.scope, true);
      expect(brokenLimits(ruleset.graph, { ...made, name: build })).toEqual([]);
    }
  });

  test("gives a Human four traits, and anyone else three", () => {
    const dungeon = loadRules("tiny-dungeon");
    const traitsOf = (heritage) => {
      const { sheet } = randomCharacter(dungeon, { family: `New Character, ${heritage}`, seed: "1" });
      return odds(dungeon, { what: "count(my traits)", by: "Ada", roster: [{ ...sheet, name: "Ada" }] }).mean;
    };
    expect(["Human", "Dwarf", "Salimar"].map(traitsOf)).toEqual([4, 3, 3]);
  });
});

describe("the strongest members", () => {
  test("of a searched family are those that arithmetic gives, with a feature and without", async () => {
    const { rows, top } = await sweep(game, { what: MEASURE, by: "Big", top: 1, having: "p7", seed: "1" });
    expect(top.how).toBe("searched");
    expect(rows.map(({ mean }) => mean)).toEqual([128 + 64 + 32 + 4 + 6, 256 + 64 + 32 + 4 + 6]);
    expect(rows[0].build).toBe("Big, P5, P6, P7, Brawn = 4, Wits = 2");
    expect(top.having).toEqual({ name: "P7", rows: 1, shift: -128, margin: 0 });
  });

  test("can be made to have a feature that does nothing", async () => {
    const { rows } = await sweep(game, { what: "my Might", by: "Pair", top: 1, having: "Dull" });
    expect(rows.map(({ build }) => build)).toEqual(["Pair, P8, Dull", "Pair, P6, P8"]);
  });

  test.each([1, 2])("on side %i are the best of the full list, and their sheets fight as well", async (side) => {
    const quest = loadRules("notequest");
    const sidesWith = (who) => (side === 1 ? [[who], ["Gargoyle"]] : [["Gargoyle"], [who]]);
    const sides = sidesWith("New Character, Halfling");
    const means = (await sweep(quest, { sides })).rows.map(({ mean }) => mean);
    const [best] = (await sweep(quest, { sides, top: 1 })).rows;
    expect(best.mean).toBeCloseTo(side === 1 ? Math.max(...means) : Math.min(...means), 9);
    const fought = await fightOdds(quest, { sides: sidesWith("Ada"), roster: [{ ...best.sheet, name: "Ada" }] });
    expect(fought.outcomes[0].chance).toBeCloseTo(best.mean, 9);
  });

  test("are refused without a family, or with a feature that it cannot choose", async () => {
    const codeOf = (request) => sweep(game, request).catch((error) => error.diagnostics[0].code);
    expect(await codeOf({ what: "1d6", top: 1 })).toBe("no-family");
    expect(await codeOf({ what: "1d6", by: "Pair", having: "Brawn" })).toBe("unknown-name");
  });
});

describe("a sweep", () => {
  const dungeon = loadRules("tiny-dungeon");

  test("of a roll gives the chance of a five or six on that many dice", async () => {
    const { rows, measure } = await sweep(dungeon, { what: "Test", with: "Pool = 1 to 3", of: "Success" });
    expect(measure).toEqual({ name: "Success", unit: "chance" });
    rows.forEach(({ chances }, at) => expect(chances[0].chance).toBeCloseTo(1 - (2 / 3) ** (at + 1), 12));
  });

  test("of a number, sampled, has the mean within its margin", async () => {
    const { rows } = await sweep(game, { what: "1d6 + my Might", by: "Might = 1 to 2", runs: 4000, seed: "1" });
    rows.forEach(({ means: [{ mean, margin }] }, at) => {
      expect(margin).toBeCloseTo((1.96 * Math.sqrt(35 / 12)) / Math.sqrt(4000), 2);
      expect(Math.abs(mean - (4.5 + at))).toBeLessThan(2 * margin);
    });
  });

  test("of fights in a row measures what the odds of each row do", async () => {
    const asked = { next: [["Rat"]], of: "Hit Points" };
    const { rows } = await sweep(dungeon, { sides: [["Veteran"], ["1 to 2 Bandit"]], ...asked });
    const { of } = await fightOdds(dungeon, { sides: [["Veteran"], ["2 Bandit"]], ...asked });
    expect(rows[1].mean).toBeCloseTo(of.mean, 9);
  });

  test("takes an adventure as the other side", async () => {
    const day = loadRules("tiny-dungeon", {
      text: "adventure Day Out:\n  party: Veteran\n  fight Bandit\n  fight Wolf",
    });
    const { rows } = await sweep(day, { sides: [["Recruit, Max Hit Points = 5 to 6"], ["Day Out"]] });
    const { outcomes } = await fightOdds(day, { sides: [["Recruit"], ["Bandit"]], next: [["Wolf"]] });
    expect(rows[1].mean).toBeCloseTo(outcomes[0].chance, 9);
  });
});

describe("mixes of monsters", () => {
  const quest = loadRules("notequest");
  const bestiary = ["3 Giant Rat", "2 Orc", "1 Gargoyle"];

  test("start with the nearest of all that the counts allow, and differ in their kinds", async () => {
    const aim = 0.6;
    const all = [0, 1, 2, 3]
      .flatMap((rats) =>
        [0, 1, 2].flatMap((orcs) => [0, 1].map((one) => [`${rats} Giant Rat`, `${orcs} Orc`, `${one} Gargoyle`])),
      )
      .slice(1);
    const gaps = [];
    for (const foes of all) {
      const { outcomes } = await fightOdds(quest, { sides: [["Delver"], foes], runs: 1000, seed: "all" });
      gaps.push(Math.abs(outcomes[0].chance - aim));
    }
    const { rows } = await sweep(quest, { sides: [["Delver"], bestiary], mixes: 2, aim, seed: "1" });
    expect(Math.abs(rows[0].mean - aim)).toBeLessThan(Math.min(...gaps) + 0.04);
    const allowed = all.map((foes) =>
      foes
        .filter((who) => !who.startsWith("0"))
        .join()
        .replace(/\b1 /g, ""),
    );
    for (const { foes } of rows) expect(allowed).toContain(foes.join());
    expect(rows[0].foes).not.toEqual(rows[1].foes);
  });

  test("say when none comes near", async () => {
    const { warnings } = await sweep(quest, { sides: [["Delver"], ["1 Giant Rat"]], mixes: 1, aim: 0.5 });
    expect(warnings.map(({ code }) => code)).toEqual(["few-mixes"]);
  });
});
