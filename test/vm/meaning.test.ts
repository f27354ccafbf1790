// One ruling a test. Each is an example over a small game, with its figures worked out by hand.
import { describe, expect, test } from "vitest";
import { roll } from "../../src/play/results.ts";
import { rules, told, verdict } from "../helpers.ts";

const GAME = `extends fights
kind trait
kind weapon, one at a time:
  stat Reach: 5
tag Fire, Edge, Snag
event Day
stat Might: 10
track Life: starts at 10, from 0 to Might
track Log: 0
track Actions: starts at 1, refills each Turn
threshold Down if Life = 0: give Out
test Test:
  value Pool: 2
  roll (Pool)d6
  outcome Success: any(dice >= 5)
  outcome Failure: otherwise
event Hurt:
  value Amount
  subtract Amount from target's Life
action Attack is a Test:
  target enemy
  cost 1 Actions
  on Success: do Hurt with Amount = 1
event Note:
  value Digit
  set my Log to my Log * 10 + Digit
`;

function ruling(title, rules, example) {
  test(`${title}`, () => {
    const lines = example.split(/\n|; /).map((line) => `  ${line}`);
    expect(verdict(GAME, `${rules}\nexample "it":\n${lines.join("\n")}`)).toEqual({ faults: [], passed: 1 });
  });
}

describe("modifiers", () => {
  ruling(
    "combine as set, add, divide, multiply, limit, whatever their order",
    "trait A:\n  limit Might to at most 11\n  multiply Might by 3\ntrait B:\n  divide Might by 2\n  add 2 to Might\ntrait C: set Might to 5",
    "given X: A, B, C; given Y: A; expect X's Might = 9 and Y's Might = 11",
  );
  ruling("can round up", "trait A: divide Might by 4 rounded up", "given X: A; expect X's Might = 3");
  ruling(
    "apply over a creature's own base",
    "trait A: add 1 to Might",
    "given X: Might = 3, A; expect X's Might = 4 and X's Life = 4",
  );
  ruling(
    "apply over a base that `with` gives",
    "rule R:\n  before Test: add 1 to Pool",
    "dice 1, 1; do Test with Pool = 1; expect Pool = 2",
  );
  ruling(
    "reach a value through the formulas that read it",
    "event E:\n  value A: 1\n  value B: A * 10\nrule R:\n  before E: add 2 to A",
    "do E; expect B = 30",
  );
  ruling(
    "work on held dice",
    "stat Blade: 1d6\ntrait A:\n  add 1d4 to Blade\n  multiply Blade by 2",
    "given X: A; dice 3, 2; let Total = X's Blade; expect Total = 10",
  );
  ruling(
    "can cover every index",
    "weapon Pike: Reach = 10\nweapon Knife\ntrait Tall: add 1 to Reach for each weapon",
    "given X: Tall; expect X's Reach for Pike = 11 and X's Reach for Knife = 6 and Pike's Reach = 10",
  );
  ruling(
    "pull a track down with its bound",
    "trait Weak: set Might to 4",
    "given X; give Weak to X; expect X's Life = 4",
  );

  test("of two sets, the later layer wins", () => {
    const later = 'trait B: set Might to 2\nexample "it":\n  given X: B, A\n  expect X\'s Might = 2';
    expect(verdict(`${GAME}trait A: set Might to 1`, later)).toEqual({ faults: [], passed: 1 });
  });
});

describe("hooks", () => {
  ruling(
    "that read a tag wait for those that write it",
    "rule Late:\n  before Test if Edge: add 1 to Pool\ntrait Early:\n  before Test by me: tag Edge",
    "given X: Early; dice 1, 1, 1; do Test by X; expect Pool = 3",
  );
  ruling(
    "that untag win over those that tag",
    "trait A:\n  before Test by me: untag Snag\ntrait B:\n  before Test by me: tag Snag",
    "given X: A, B; dice 1, 1; do Test by X; expect not Snag",
  );
  ruling(
    "that read the dice wait for rerolls",
    "trait A:\n  after rolling Test by me if any(dice = 6): do Note with Digit = 1\ntrait B:\n  after rolling Test by me: reroll dice showing 1",
    "given X: A, B; dice 1, 2, 6; do Test by X; expect X's Log = 1 and sum(dice) = 8",
  );
  ruling(
    "go before, after rolling, the steps, after",
    "trait A:\n  after Attack by me: do Note with Digit = 4\n  before Hurt by me: do Note with Digit = 3\n  after rolling Attack by me: do Note with Digit = 2\n  before Attack by me: do Note with Digit = 1",
    "given X: A; against Y; dice 6, 6; do Attack by X on Y; expect X's Log = 1234",
  );
  ruling(
    "after a prevented happening do not fire",
    "trait A:\n  before Hurt on me: prevent\n  after Hurt on me: do Note by me with Digit = 1",
    "given X: A; do Hurt on X with Amount = 3; expect X's Life = 10 and X's Log = 0",
  );
  ruling(
    "do not replace what they caused",
    "trait A:\n  instead of Hurt on me: do Hurt with Amount = Amount - 1",
    "given X: A; do Hurt on X with Amount = 3; expect X's Life = 8",
  );
  ruling(
    "that are declined spend and replace nothing",
    'trait A:\n  instead of Hurt on me, once per Day:\n    may "Duck": say "Ducked."',
    'given X: A; answer "Duck": no; do Hurt on X with Amount = 3; answer "Duck": yes; do Hurt on X with Amount = 3; do Hurt on X with Amount = 1; expect X\'s Life = 6',
  );
  ruling(
    "fire once for each holder",
    "trait A:\n  before Test by ally: add 1 to Pool",
    "given X: A; given Y: A; given Z: A; against W: A; dice 1, 1, 1, 1; do Test by X; expect Pool = 4",
  );
  ruling(
    "can redirect",
    "trait Guard:\n  before Hurt on ally: set target to me\ntrait Thick:\n  before Hurt on me: subtract 1 from Amount",
    "given X: Thick, Guard; given Y; do Hurt on Y with Amount = 3; expect X's Life = 8 and Y's Life = 10",
  );
  ruling(
    "can forbid",
    "trait Meek:\n  before Attack by me: require my Life > 5",
    "given X: Meek, Life = 5; against Y; expect X cannot Attack on Y; expect X's Actions = 1",
  );
  ruling(
    "that read a missing target do not apply",
    "trait A:\n  before Test by me if target's Life < 5: add 1 to Pool",
    "given X: A; dice 1, 1; do Test by X; expect Pool = 2",
  );
  ruling(
    "watch a creature become something",
    "trait A:\n  after ally becomes Down: do Note by me with Digit = 7",
    "given X: A; given Y; do Hurt on Y with Amount = 10; do Hurt on Y with Amount = 1; expect X's Log = 7",
  );
  ruling(
    "of the fallen do not look on at allies and enemies",
    "trait A:\n  before Hurt on ally, even if Out: do Note by me with Digit = 1\n  after enemy becomes Down: do Note by me with Digit = 2\n  before Hurt on anyone if Amount = 3: do Note by me with Digit = 3",
    "given X: A, Life = 0; given Y; against Z; do Hurt on Y with Amount = 3; do Hurt on Z with Amount = 10; expect X's Log = 3",
  );
  ruling(
    "of the fallen still run for what is done to them",
    "trait A:\n  after Attack by enemy on me: do Note by me with Digit = 1",
    "given X: A, Life = 1; against Z; dice 6, 6; do Attack by Z on X; expect X is Down and X's Log = 1",
  );
  ruling(
    "on allies leave out the fallen, unless told",
    "trait A:\n  before Turn by ally: do Note by me with Digit = 1\n  before Turn by ally, even if Out: do Note by me with Digit = 2",
    "given X: A; given Y: Life = 0; do Turn by Y; expect X's Log = 2",
  );
  ruling(
    "still see the blow that fells an enemy",
    "trait A:\n  after Hurt on enemy: do Note by me with Digit = 1",
    "given X: A; against Y; do Hurt on Y with Amount = 10; expect X's Log = 1",
  );
});

describe("tags", () => {
  ruling(
    "pass to an event, with the name of what did it",
    "trait A:\n  before Hurt on me if Fire and Attack: add 2 to Amount",
    "given X; against Y: A; dice 6, 6; do Attack by X on Y with Fire; expect Y's Life = 7",
  );
  ruling(
    "do not pass to a test, or to what a hook does",
    "event E:\n  do Test\nrule R:\n  before Test if Fire: add 5 to Pool\n  before E: do Hurt with Amount = 1\n  before Hurt if Fire: add 5 to Amount",
    "given X; dice 1, 1; do E by X on X with Fire; expect X's Life = 9",
  );
});

describe("outcomes", () => {
  ruling(
    "that are a kind of another need its condition, and run both blocks",
    "change action Attack:\n  outcome Critical is a Success: matches(dice) = 2\n  on Critical: do Hurt with Amount = 2",
    "given X; against Y; dice 2, 2, 5, 5; do Attack by X on Y; expect outcome is Failure; do Attack by X on Y; expect outcome is Critical and outcome is Success and Y's Life = 7",
  );
  ruling(
    "can be kept",
    "event E:\n  let First = do Test\n  do Note with Digit = First's Pool\n  do Note with Digit = highest(First's dice) if First is Success",
    "given X; dice 1, 6; do E by X; expect X's Log = 26",
  );
});

describe("time", () => {
  const SLOW = "trait Slow\ntrait Cursed: give Slow";
  ruling(
    "for 2 Turn counts the holder's turns",
    SLOW,
    "given X; given Y; give Slow to X for 2 Turn; do Turn by X; do Turn by Y; expect X is Slow; do Turn by X; expect X is not Slow",
  );
  ruling(
    "giving again refreshes",
    SLOW,
    "given X; give Slow to X for 2 Turn; do Turn by X; give Slow to X for 2 Turn; do Turn by X; expect X is Slow",
  );
  ruling(
    "a timed gift never shortens a lasting one",
    SLOW,
    "given X: Slow; given Y: Cursed; give Slow to X for 1 Day; give Slow to Y for 1 Day; do Day; expect X is Slow and Y is Slow",
  );
  ruling("what a feature gives goes with it", SLOW, "given X: Cursed; take Cursed from X; expect X is not Slow");
  ruling(
    "a duration can hang on another's turn",
    SLOW,
    "given X; given Y; give Slow to X until Y's next Turn starts; do Turn by X; expect X is Slow; do Turn by Y; expect X is not Slow",
  );
  ruling(
    "`then do` waits for the action to end",
    "trait A:\n  before Attack by me: then do Note with Digit = 2\n  after Attack by me: do Note with Digit = 1",
    "given X: A; against Y; dice 1, 1; do Attack by X on Y; expect X's Log = 12",
  );
  ruling(
    "`do` is free, and `pick` pays",
    "",
    "given X; against Y; dice 1, 1, 1, 1; do Attack by X on Y; pick Attack by X on Y; expect X cannot Attack on Y",
  );
});

describe("creatures", () => {
  ruling(
    "hold one of a one-at-a-time kind: the later",
    "weapon Pike: Reach = 10\nweapon Knife\ncreature Guard: Pike",
    "given X: Knife, Guard; expect X's weapon = Knife and X has no Pike; give Pike to X; expect X's weapon's Reach = 10 and X has no Knife",
  );
  ruling(
    "share a track by side",
    "track Luck, shared by side: starts at 3",
    "given X; given Y; against Z; subtract 1 from X's Luck; expect Y's Luck = 2 and Z's Luck = 3",
  );
  ruling(
    "have a feature's track only with the feature",
    "trait Mage:\n  track Mana: starts at 4",
    "given X; expect X's Mana = 0; give Mage to X; expect X's Mana = 4",
  );
  ruling(
    "can be summoned",
    "creature Imp: Might = 2\nevent Call: summon Imp",
    "given X; do Call by X; do Call by X; expect sum(Life for each X's allies) = 4",
  );
});

describe("automatic play", () => {
  const LOUD =
    "action Shout:\n  cost 1 Actions\n  do Note with Digit = 5\ntactic Default:\n  try Attack preferring lowest Life\ntrait Loud:\n  try Shout if my Log = 0";
  ruling(
    "takes the first of the best targets",
    LOUD,
    "given X; against A; against B: Life = 3; against C: Life = 3; dice 6, 6; do Turn by X; expect B's Life = 2",
  );
  ruling(
    "settles a tie by the next preference",
    "tactic Default:\n  try Attack preferring highest Life then lowest Log",
    "given X; against A: Life = 4; against B: Life = 7, Log = 2; against C: Life = 7, Log = 1; against D: Life = 7, Log = 1; dice 6, 6; do Turn by X; expect C's Life = 6",
  );
  ruling(
    "draws lots only among the best",
    "tactic Default:\n  try Attack preferring lowest Life, random",
    "given X; against A: Life = 3; against B; against C: Life = 3; do Turn by X; expect C's Life = 2 with chance 5/18",
  );
  ruling("tries a feature's lines first", LOUD, "given X: Loud; against A; do Turn by X; expect X's Log = 5");
  ruling(
    "tries a creature's own tactic before those",
    `${LOUD}\ntactic Grim:\n  try Attack`,
    "given X: Loud, Grim; against A; dice 1, 1; do Turn by X; expect X's Log = 0",
  );
  ruling(
    "can pick at random",
    "tactic Default:\n  try Attack preferring random",
    "given X; against A; against B; do Turn by X; expect B's Life = 9 with chance 5/18",
  );
  ruling(
    "picks a free action once a turn",
    "action Hum: do Note with Digit = 3\ntactic Default:\n  try Hum",
    "given X; against A; do Turn by X; expect X's Log = 3",
  );
  ruling(
    "answers by preference",
    "event E:\n  choose Friend from allies\n  add 1 to Friend's Life\ntactic Default:\n  answer Friend preferring lowest Life",
    "given X; given A: Life = 5; given B: Life = 2; do E by X; expect B's Life = 3",
  );
  ruling(
    "offers only the options that can be paid for",
    'event E:\n  choose "Gift":\n    option "Big":\n      cost 20 Life\n      do Note with Digit = 9\n    option "Small": do Note with Digit = 1',
    "given X; do E by X; expect X's Log = 1",
  );
  ruling(
    "picks an open value that is allowed",
    "event E:\n  value Power: from 1 to 4\n  require Power >= 3",
    "given X; do E by X; expect Power = 3",
  );
});

test("an example that is wrong fails, and says what is so", () => {
  const { faults } = verdict(
    GAME,
    'example "it":\n  given X\n  expect X\'s Life = 9\nexample "odds":\n  do Test\n  expect outcome is Success with chance 1/2',
  );
  expect(faults).toEqual([
    expect.stringContaining("X's Life is 10, not 9"),
    expect.stringContaining("the chance of `outcome is Success` is 5/9 (55.6%), not 1/2"),
  ]);
});

describe("an example with no dice", () => {
  ruling("passes if it holds whatever is rolled", "", "given X; against Y; do Turn by X; expect Y's Life >= 9");
  ruling(
    "may change a `let`, and roll on a table",
    "table Luck:\n  roll 1d2\n  on 1, 2: do Note with Digit = 4",
    "given X; let Half = 5; divide Half by 2 rounded up; roll on Luck by X; expect Half = 3 and X's Log = 4",
  );

  test("fails if any roll breaks it, however rare", () => {
    expect(verdict('example "it":\n  expect 3d20 < 60').faults).toEqual([
      expect.stringContaining("it does not hold for every roll"),
    ]);
  });
});

test("two hooks go in the same order whether or not anyone holds a third that one of them waits for", () => {
  const text = `kind trait
tag Warm
track Said: 0
event Go:
  value Heat: 0
trait Listener:
  before Go by me if not Warm: set my Said to my Said * 10 + 1
trait Talker:
  before Go by me: set my Said to my Said * 10 + 2
trait Stove:
  before Go by me: tag Warm`;
  const said = (on) => roll(rules(text), { what: "Go", by: "Listener, Talker", on, of: "my Said" }).result;
  expect([said(undefined), said("Stove")]).toEqual([21, 21]);
});

describe("what one creature has because of another", () => {
  const AURA = `extends tiny-dungeon
trait Leader
threshold Led if any(allies where it is Leader): add 2 to Max Hit Points
`;

  test.each([
    ["Ada: Recruit", "Bo: Recruit, Leader"],
    ["Bo: Recruit, Leader", "Ada: Recruit"],
  ])("counts from the start and ends at once, with %s listed first", (first, second) =>
    expect(
      verdict(`${AURA}example "Led, and then not":
  given ${first}
  given ${second}
  expect Ada's Hit Points = 8
  do Damage on Bo with Amount = 9
  expect Ada's Hit Points = 6
  do Damage on Ada with Amount = 1
  expect Ada's Hit Points = 5`),
    ).toMatchObject({ faults: [] }),
  );

  test("is told when it ends", () => {
    const played = roll(rules(AURA), { what: "Damage", with: "Amount = 9", on: "2 Recruit, Leader" });
    expect(told(played)).toEqual(
      expect.arrayContaining(["  Recruit 2's Hit Points 8 → 6", "  Recruit 2 is no longer Led"]),
    );
  });

  test("changes as soon as another is summoned", () =>
    expect(
      verdict(`extends fights
kind condition
condition Duelling
track Frights: 0
creature Wolf
threshold Outnumbered if count(enemies) > 1
rule Fear: after hero becomes Outnumbered: add 1 to actor's Frights
example "A second foe":
  given Ada
  against Bo
  give Duelling to Ada while count(foes) = 1
  summon Wolf as foes
  expect Ada is not Duelling and Ada's Frights = 1`),
    ).toEqual({ faults: [], passed: 1 }));

  test("is counted by a shared track that is declared ahead of what keeps them standing", () =>
    expect(
      verdict(`track Luck, shared by side: starts at count(heroes)
track Life: 1
threshold Down if Life = 0: give Out
example "One each":
  given Ada
  given Bo
  expect Ada's Luck = 2`),
    ).toEqual({ faults: [], passed: 1 }));
});
