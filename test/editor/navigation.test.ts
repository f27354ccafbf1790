import { describe, expect, test } from "vitest";
import { passageLines } from "../../src/editor/english/passages.ts";
import { hoverMarkdown } from "../../src/editor/service/hover.ts";
import { applyFixes } from "../../src/editor/service/tidy.ts";
import { faultOf } from "../helpers.ts";
import { cursor } from "./cursor.ts";

const BULLY = `extends tiny-dungeon
trait Bully:
  text "Picks on the wounded."
  before Attack by me if target's Hit Points <= 3, once per Fight:
    add 1 to Harm
  add 5 to Speed
`;
/** The cursor is put just inside the first `word`. */
const on = (word, text = BULLY) => cursor(text.replace(word, `${word[0]}|${word.slice(1)}`));

test("an error comes with a fix that mends it", () => {
  const broken = BULLY.replace("Harm", "Harn");
  const [problem, ...others] = cursor(broken).service.diagnostics();
  expect([problem.message, others]).toEqual(["There is no value, stat, tag or feature called Harn.", []]);
  expect(applyFixes(broken, [problem.fix])).toBe(BULLY);
});

test("a failing example is not looked at on the way to the errors", () => {
  expect(cursor(`${BULLY}example "Wrong":\n  expect Ogre's Speed = 1`).service.diagnostics()).toEqual([]);
});

describe("definition", () => {
  test.each([
    ["Attack", BULLY, "tiny-dungeon: action Attack is a Test:"],
    ["Harm", BULLY, "tiny-dungeon: value Harm: 1"],
    ["trait", BULLY, "tiny-dungeon: kind trait"],
    ["Fight", BULLY, "fights: event Fight:"],
    ["Pool", "extends tiny-dungeon\nrule R:\n  before Dodge: add 1 to Pool", "tiny-dungeon: value Pool: 1"],
    [
      "Failure",
      "extends tiny-dungeon\nrule R:\n  after Attack if Failure: stop",
      "tiny-dungeon: outcome Failure: otherwise",
    ],
    ["Cleave", "extends tiny-dungeon\nreplace trait Cleave", "tiny-dungeon: trait Cleave:"],
    ["Harm", "extends tiny-dungeon\nchange action Attack:\n  value Harm: 2", "tiny-dungeon: value Harm: 1"],
    ["Rage", 'extends tiny-dungeon\ntactic T:\n  answer "Rage": no', 'tiny-dungeon: may "Rage":'],
    ["Luck}", 'event E:\n  let Luck = 1d6\n  say "It is {Luck}."', "mine.rules: let Luck = 1d6"],
    ["Ada's", 'stat S: 1\nexample "E":\n  given Ada\n  expect Ada\'s S = 1', "mine.rules: given Ada"],
    ["Speed", BULLY.replace("Harm", "Harn"), "tiny-dungeon: stat Speed: 25"],
  ])("of %s", (word, text, line) => {
    const { service, place, shown } = on(word, text);
    expect(service.definition(place).map(shown)).toEqual([line]);
  });

  test("of a base is its first line, and a keyword has none", () => {
    const base = on("tiny-dungeon");
    expect(base.service.definition(base.place)).toMatchObject([{ file: "tiny-dungeon", line: 1 }]);
    const keyword = on("before");
    expect(keyword.service.definition(keyword.place)).toEqual([]);
  });
});

describe("uses", () => {
  const usesOf = (...texts) => {
    const { service, place, shown } = cursor(...texts);
    return service.references(place).map(({ span }) => shown(span).replace(/^\S+ /, ""));
  };

  test("tell apart values of one name in happenings that are not related", () => {
    const text = "test A:\n  value Po|ol: 1\ntest B is an A:\n  value Pool: 2\ntest C:\n  value Pool: 3\n";
    const hooks = "rule R:\n  before B: add 4 to Pool\n  before C: add 5 to Pool";
    expect(usesOf(text + hooks)).toEqual(["value Pool: 1", "value Pool: 2", "before B: add 4 to Pool"]);
  });

  test("include both names of what was renamed, and lines that were replaced", () => {
    const base = "tag Fire\nrule Old:\n  before Hit if Fire: prevent\nevent Hit";
    const house = "rename tag Fire to Flame\nreplace rule Old:\n  before Hit if Fl|ame: stop";
    expect(new Set(usesOf(base, house))).toEqual(
      new Set(["tag Fire", "before Hit if Fire: prevent", "rename tag Fire to Flame", "before Hit if Flame: stop"]),
    );
  });
});

describe("hover", () => {
  const hover = (word, text) => {
    const { service, place } = on(word, text);
    const found = service.hover(place);
    return found && [found.title, ...passageLines(found.passages, (line) => line)];
  };
  const HOOK = "Before your Attack, if the target's Hit Points are 3 or less, once per Fight: add 1 to Harm.";

  test("on a name reads all of it, and elsewhere the rule at hand", () => {
    expect(hover("Bully")).toEqual(["trait Bully", "Add 5 to Speed.", HOOK]);
    expect(hover("before")).toEqual(["trait Bully", HOOK]);
    expect(hover("add 1")).toEqual(["trait Bully", HOOK]);
    expect(hover("add 5")).toEqual(["trait Bully", "Add 5 to Speed."]);
    expect(hover("Harm")).toEqual(["value Harm, of Attack", "Harm starts at 1."]);
    expect(hover("Hit Points")).toEqual([
      "track Hit Points",
      "It starts at Max Hit Points and runs from 0 to Max Hit Points.",
    ]);
  });

  test("does not read back a rule that has an error, but still reads the others", () => {
    const broken = BULLY.replace("Harm", "Harn");
    expect(hover("Bully", broken)).toEqual(["trait Bully", "It can be read back once its errors are mended."]);
    expect(hover("Attack", broken)).toContain("Costs 1 Action.");
  });

  test("keeps an author's text as text", () => {
    const { service, place } = on("Bully", BULLY.replace("Picks on the wounded.", "<b>x</b> ![y](http://z.test) *w*"));
    expect(hoverMarkdown(service.hover(place))).toContain(String.raw`\<b\>x\</b\> !\[y\](http\://z.test) \*w\*`);
  });
});

test("the outline has declarations, with their hooks under them", () => {
  const { service, textOf } = cursor(`${BULLY}tag A, B\nchange action Attack:\n  value Harm: 2\n`);
  const headings = service.outline("mine.rules");
  expect(headings.map(({ detail, name, children }) => [detail, name, ...children.map((one) => one.name)])).toEqual([
    ["trait", "Bully", "before Attack by me if target's Hit Points <= 3, once per Fight"],
    ["tag", "A"],
    ["tag", "B"],
    ["change action", "Attack", "Harm"],
  ]);
  expect(textOf(headings[0].span)).toBe(BULLY.slice(BULLY.indexOf("trait")).trimEnd());
});

test("format tidies a file, and refuses one that it cannot read", () => {
  const untidy = BULLY.replace("add 1 to Harm", "Add  1 to harm").replaceAll("\n  ", "\n   ");
  expect(cursor(untidy).service.format("mine.rules")).toBe(BULLY);
  expect(faultOf(() => cursor(`${BULLY}  add to\n`).service.format("mine.rules")).span.line).toBe(7);
});
