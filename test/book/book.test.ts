import { describe, expect, test } from "vitest";
import { bookOf } from "../../src/book/compose.ts";
import { htmlOf } from "../../src/book/html.ts";
import { markdownOf } from "../../src/book/markdown.ts";
import { BUNDLED } from "../../src/rules/bundled.ts";
import { faultOf, rules } from "../helpers.ts";

const book = (layout, [game, ...houseRules], more = {}) =>
  bookOf({ layout, game: rules(game), ruleset: rules(game, ...houseRules), ...more });
const articlesOf = ({ sections }) => sections.flatMap(({ articles }) => articles);
const article = (printed, title) => articlesOf(printed).find((one) => one.title === title);
const texts = (lines) => lines.map(({ text }) => text);

const HOUSE = `change test Test:
  value Needs: 4
trait Bully:
  before Attack by me: add 1 to Harm
remove heritage Treefolk
rename heritage Lizardfolk to Saurian
`;

describe("the reference", () => {
  test.each(BUNDLED.filter(({ folder }) => !folder).map(({ name }) => name))(
    "of %s has all of it, unmarked",
    (game) => {
      const { features, happenings, stats, creatures } = rules(game).graph;
      const printed = articlesOf(book("reference", [game]));
      const names = [...features, ...happenings, ...stats, ...creatures].flatMap(({ name, becoming }) =>
        becoming || name === "Out" ? [] : [name],
      );
      expect(printed.map(({ title }) => title)).toEqual(expect.arrayContaining(names));
      expect(printed.filter(({ mark }) => mark)).toEqual([]);
    },
  );

  test("marks the house rules, down to the line", () => {
    const printed = book("reference", ["tiny-dungeon", HOUSE]);
    expect(articlesOf(printed).flatMap(({ title, mark }) => (mark ? [`${title} ${mark}`] : []))).toEqual([
      "Test changed",
      "Saurian changed",
      "Bully new",
    ]);
    expect(texts(article(printed, "Test").lines.filter(({ isHouse }) => isHouse))).toEqual(["Needs start at 4."]);
    expect(printed.sections.at(-1)).toMatchObject({ title: "Not used", articles: [{ title: "Treefolk" }] });
  });

  test("gives a test's odds by its tags, and counts a Critical as a Success", () => {
    // 1 - (2/3)^n, on two, three and one dice.
    const printed = book("reference", ["tiny-dungeon", "uneven-criticals"]);
    expect(article(printed, "Test").table.rows.map(({ cells }) => cells.slice(0, 2))).toEqual([
      ["Nothing", "55.6%"],
      ["Advantage, Enchanted or Family Trade", "70.4%"],
      ["Disadvantage, Untrained or Poor Sight", "33.3%"],
      ["Well Played", "100.0%"],
    ]);
    expect(texts(article(printed, "Attack").lines)).toContain(
      "Odds: Success 55.6% (Critical 2.8%), Failure 44.4% (exact).",
    );
  });

  test("prints a table as one", () => {
    expect(markdownOf(book("reference", ["notequest"]))).toContain(`### Door

- Roll 1d6.

| Roll | Result |
| --- | --- |
| 1 | You roll on Trap. |
| 2 or 3 | “The door is locked.” |
| 4 to 6 | “The door is open.” |`);
  });
});

describe("the handout", () => {
  test("holds only what differs", () => {
    const { sections } = book("handout", ["tiny-dungeon", HOUSE], { options: ["Heavy Blows = yes"] });
    expect(sections.map(({ title, articles }) => [title, ...articles.map((one) => one.title)])).toEqual([
      ["Options", "Heavy Blows is on"],
      ["Changed", "Test", "Saurian"],
      ["New", "Bully"],
      ["Not used", "Treefolk"],
      ["How the odds move", ""],
    ]);
    expect(sections[0].articles[0].lines[0].text).toMatch(
      /^Before any Attack, if the Group of the actor's weapon .*: add 1 to Harm\.$/,
    );
    const [changed] = sections[1].articles;
    expect([texts(changed.lines), texts(changed.dropped)]).toEqual([["Needs start at 4."], ["Needs start at 5."]]);
    // Two dice that each pass half the time.
    expect(sections[4].articles[0].table.rows[0].cells).toEqual([
      expect.stringMatching(/^Test, Save.*: Success$/),
      "55.6%",
      "75.0%",
    ]);
  });

  test("says what an option does, with no chain of apostrophes", () => {
    const zones = article(book("handout", ["tiny-dungeon"], { options: ["Zones = yes"] }), "Zones is on");
    expect(zones.text).toBe("Weapons reach only as far as their range.");
    expect(texts(zones.lines)).toContain("Heal: It is allowed only if your Zone is the target's Zone.");
    expect(texts(zones.lines).join()).toContain("the Range of the actor's weapon");
    expect(texts(zones.lines).join("\n")).not.toMatch(/'s \w+'s|the option/);
    const off = book("handout", ["notequest-evolved"], { options: ["Advanced Hits = no"] });
    expect(article(off, "Advanced Hits is off")).toMatchObject({
      text: expect.stringMatching(/^With it on: /),
      lines: [],
      dropped: [{ text: "Before any Attack, if the target is Lesser: set Needs to 4." }, {}],
    });
  });

  test("settles an option wherever it stands in a condition, whatever it is called", () => {
    const game = `option [on or off]: no
option Edge: 1
track Luck: 0
event Toss:
  add 1 to my Luck if not (not [on or off] or my Luck > 3)
  add Edge to my Luck
  add 5 to my Luck if my Luck = 0 and not [on or off]`;
    const printed = book("handout", [game], { options: ["[on or off] = yes", "Edge = 2"] });
    const { lines, dropped } = article(printed, "on or off is on");
    expect([texts(lines), texts(dropped)]).toEqual([
      [expect.stringMatching(/^Toss: If your Luck is 3 or less: add 1 /)],
      [expect.stringMatching(/^Toss: If your Luck is 0: add 5 /)],
    ]);
    expect(texts(article(printed, "Edge is 2").lines)).toEqual([expect.stringMatching(/^Toss: Add .*Edge/)]);
  });

  test("lists an adventure, and none of the machinery that counts the rounds", () => {
    const mine = "rule Surge:\n  before Attack if round > 2: add 1 to Harm\nadventure Cellar:\n  fight Rat\n";
    expect(articlesOf(book("handout", ["tiny-dungeon", mine])).map(({ word, title }) => `${word} ${title}`)).toEqual([
      "adventure Cellar",
      "rule Surge",
    ]);
    expect(article(book("reference", ["tiny-dungeon", mine]), "Cellar").mark).toBe("new");
  });

  test("says so when nothing does", () => {
    expect(markdownOf(book("handout", ["d2"]))).toContain("This table plays the game as it is written.");
  });
});

describe("cards", () => {
  test("spell out a trait's action, and work out a creature's figures", () => {
    const printed = book("cards", ["tiny-dungeon"]);
    expect(texts(article(printed, "Healer").lines[0].under)).toContain("On Success: apply 2 Healing to the target.");
    // A Dwarf has 8, and Tough adds 2.
    expect(article(printed, "Brun").figures).toContainEqual(["Max Hit Points", "10"]);
    expect(texts(article(printed, "Troll").lines)).toEqual([
      expect.stringMatching(/^Diehard: Instead of any Damage to you/),
    ]);
  });

  test("are of the kinds asked for, and an unknown one is refused", () => {
    expect(articlesOf(book("cards", ["d2"], { of: ["Classes"] })).map(({ title }) => title)).toEqual([
      "Fighter",
      "Sorcerer",
      "Cleric",
      "Thief",
    ]);
    expect(faultOf(() => book("cards", ["d2"], { of: ["rase"] })).hint).toBe("Did you mean race?");
    expect(faultOf(() => book("cards", ["fate-dice"])).code).toBe("no-cards");
  });
});

test.each(["reference", "handout", "cards"])("in the %s, an author's text stays text", (layout) => {
  const house = `ruleset "<i>Ours</i>"\ntrait [<b>Bold</b>]:\n  text "<img src=x> | [a](b) & \u001b[31m"\n  before Turn by me: say "</li>*x*"`;
  const printed = book(layout, ["tiny-dungeon", house]);
  const html = htmlOf(printed);
  const markdown = markdownOf(printed);
  expect(html).toContain("&#60;img src=x&#62; | [a](b) &#38; \ufffd[31m");
  expect(html).not.toMatch(/<(?:img|b|i)\b|<\/li>\*/);
  expect(markdown).toContain(String.raw`\<img src=x\> \| \[a\](b) \& ${"\ufffd"}\[31m`);
  expect(markdown).not.toMatch(/(?<!\\)<|(?<!\\)\*x/);
});

test("a handout says each thing once, and lists of a creature only what it has lost", () => {
  const house = `race Moth: give Hero
change creature Orc: Undead, Max Hit Points = 7
rule Bold:\n  try Attack preferring highest Hit Points\n`;
  const printed = book("handout", ["notequest", house]);
  expect(texts(article(printed, "Moth").lines)).toEqual(["You are a Hero."]);
  expect(texts(article(printed, "Orc").dropped)).toEqual(["Max Hit Points 6."]);
  expect(texts(article(printed, "Bold").lines)).toEqual([expect.stringContaining("Attack")]);
});
