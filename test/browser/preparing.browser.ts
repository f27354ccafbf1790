// Adventures and best play in the Odds view, and what the Sweep view finds for a homebrewer and for a GM.
import { append, drop, expect, expectAccessible, messages, PHONE, press, show, test } from "./helpers.ts";

/** Each blow is a d6, and the Hero, who goes first, hits on a 1 to Edge. A Foe hits on a 1 to 3, and falls to one hit. */
const ROAD = `extends fights
stat Edge: 3
track Life: starts at 1, at least 0
threshold Fallen if Life = 0: give Out
action Strike:
  target enemy
  roll 1d6
  subtract 1 from target's Life if dice <= my Edge
tactic Default: try Strike
kind knack
knack Keen: add 2 to Edge
knack Sharp: add 1 to Edge
knack Clumsy: subtract 1 from Edge
creature Hero: Life = 3
creature Foe
creature Brute: Life = 2
creature Fresh:
  choose 2 different from knacks
encounter Duel: Hero vs Foe, Brute
event Nap: set my Life to 3
adventure Long Road:
  party: Hero
  fight Foe
  fight Brute
`;

test.use({ views: { rules: "shelf", results: "sweep" } });

const figure = (view, name) => view.getByRole("figure", { name, exact: true });

async function openRoad(page) {
  await drop(page, { "road.rules": ROAD });
  await press(page, "A game of its own");
}

test("an adventure, and the same fights in a row, are drawn stage by stage", async ({ page }) => {
  await openRoad(page);
  const odds = await show(page, "Odds");
  await odds.getByLabel("Odds of").selectOption("Long Road");
  // The first Foe wins by three hits, each with a chance of 1 in 3 of coming before the Hero's: 1 in 27.
  await expect(figure(odds, "Where the party falls")).toContainText(/1\. Fight Foe.*2\. Fight Brute.*3\.7%/s);
  // Of 27 heroes, 18 keep 3, 6 keep 2 and 2 keep 1: a mean of 68 / 26.
  await expect(figure(odds, "Life left after each stage")).toContainText(/3\.0\s*2\.6/);
  await expectAccessible(page);

  await odds.getByLabel("Party, one to a line").fill("Hero, Life = 1");
  await expect(figure(odds, "Where the party falls")).toContainText("33.3%");

  await odds.getByLabel("Odds of").selectOption({ label: "A fight of your own…" });
  await odds.getByLabel("Side 1").fill("Hero");
  await odds.getByLabel("Side 2").fill("Foe");
  await odds.getByLabel("Then, one to a line").fill("Nap");
  await odds.getByLabel("Measure at the end").fill("Life = 3");
  await expect(figure(odds, "Life = 3, at the end")).toContainText("96.3%");
});

test("the strongest build with a knack stands beside the strongest without, and can be seated", async ({ page }) => {
  await openRoad(page);
  const sweep = await show(page, "Sweep");
  await sweep.getByRole("tab", { name: "Strongest builds" }).click();
  await sweep.getByLabel("Side 2").fill("Foe");
  await sweep.getByLabel("With and without").fill("Clumsy");
  await press(sweep, "Search");
  // With an Edge of 4, the first hit is the Hero's with a chance of 4 / (4 + 2 / 2).
  await expect(sweep.getByRole("list", { name: "With Clumsy" }).getByRole("listitem").first()).toContainText(
    "80.0%Keen, Clumsy",
  );
  const without = sweep.getByRole("list", { name: "Without Clumsy" });
  await expect(without).toContainText("100.0%Keen, Sharp");
  await expectAccessible(page);

  await press(sweep, "Roll one up");
  await press(sweep.getByRole("list", { name: "A random character" }), "Save");
  await expect(messages(page)).toContainText("Character 1 is among");
  await press(without, "Seat");
  await expect(page.getByRole("region", { name: "Side 1" }).getByLabel("Who", { exact: true })).toHaveValue(
    /Character [12]/,
  );
  await expect(page.getByRole("tabpanel", { name: "Table", exact: true })).toContainText("100");
  await page.getByRole("tab", { name: "Characters" }).click();
  await expect(page.getByRole("list", { name: "Characters" })).toContainText("Keen, Sharp");
});

test("a roll is swept by any measure", async ({ page }) => {
  await openRoad(page);
  const sweep = await show(page, "Sweep");
  await sweep.getByLabel("Tried in").selectOption("Strike");
  await sweep.getByLabel("By, one to a line").fill("Hero, Edge = 1 to 3");
  await sweep.getByLabel("On, one to a line").fill("Brute");
  await sweep.getByLabel("Measure").fill("target's Life");
  await press(sweep, "Try them all");
  await sweep.getByRole("tab", { name: "Numbers" }).click();
  await expect(sweep.getByRole("row").nth(3)).toContainText("1.5");
});

test("a homebrewer who types a choice is told when to use it, and one press keeps the tactic", async ({ page }) => {
  await openRoad(page);
  const changes = await show(page, "Changes");
  await expect(changes).toContainText("No single roll has changed");
  await append(page, '\nknack Steady:\n  after rolling Strike by me: may "Again": reroll dice\n');
  const advice = changes.getByRole("region", { name: "When to use Steady" });
  await expect(advice).toContainText('Asked "Again"', { timeout: 90_000 });
  await press(advice, "Open in Odds");

  const odds = await show(page, "Odds");
  await odds.getByLabel("Side 1").fill("Foe, Steady");
  await odds.getByLabel("Side 2").fill("Foe");
  // Rerolling just the misses hits 3 times in 4, so the first hit is side 1's with a chance of 6 in 7.
  await expect(odds.getByRole("figure").first()).toContainText("85.7%");
  await expect(figure(odds, "What each action is worth")).toContainText("Strike");
  await expectAccessible(page);
  await press(odds.getByRole("region", { name: "Best play" }), "Add to my rules");
  await odds.getByLabel("Played").selectOption("");
  await expect(odds.locator(".answer:not(.stale)")).toContainText(/Tactics: Way of Foe.*85\.7%/s);
  await expect(messages(page)).toContainText("Way of Foe is now a part of");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a suggested mix is one press from the table", async ({ page }) => {
    await openRoad(page);
    await show(page, "Charts");
    const sweep = await show(page, "Sweep");
    await sweep.getByRole("tab", { name: "Mixes of monsters" }).click();
    await sweep.getByLabel("Party, one to a line").fill("Hero");
    await sweep.getByLabel("Chance to aim for").fill("96");
    await press(sweep, "Suggest some");
    const first = sweep.getByRole("list", { name: "Mixes to try" }).getByRole("listitem").first();
    await expect(first).toContainText("96.3%Foe");
    await press(first, "To the table");
    await expect(page.getByRole("region", { name: "Side 2" }).getByLabel("Who", { exact: true })).toHaveValue("Foe");
  });
});
