import { readFile } from "node:fs/promises";
import Papa from "papaparse";
import {
  append,
  chooseGame,
  downloaded,
  drop,
  expect,
  expectAccessible,
  press,
  reload,
  show,
  test,
} from "./helpers.ts";

const figure = (view, name) => view.getByRole("figure", { name, exact: true });
const settled = (view) => expect(view.getByRole("progressbar")).toHaveCount(0, { timeout: 100_000 });

async function rowsOf(page, chart) {
  const { text } = await downloaded(page, chart, "CSV");
  expect(text).toMatch(/^\uFEFF\w/);
  const { data } = Papa.parse(text, { header: true, dynamicTyping: true });
  return data;
}

/** One throw of a d6 settles it: the Hero, who goes first, wins on a 1 to Edge. */
const DUEL = `extends fights
stat Edge: 3
kind knack
knack Keen: add 2 to Edge
knack Clumsy: subtract 1 from Edge
knack Tuneful
action Lunge:
  target enemy
  roll 1d6
  if sum(dice) <= my Edge: give Out to target
  otherwise: give Out to me
creature Hero
creature Foe
encounter Duel: Hero vs Foe
`;

async function openDuel(page, more = "") {
  await drop(page, { "duel.rules": DUEL + more });
  await press(page, "A game of its own");
}

test.use({ views: { rules: "shelf", results: "sweep" } });

test.describe("on a first visit", () => {
  test.use({ views: {} });

  test("the first screen's chart follows the typing, and is dimmed while the text is broken", async ({ page }) => {
    const view = page.getByRole("tabpanel", { name: "Changes" });
    const chances = figure(view, "Chances");
    // One die: 2 faces of 6 pass, then 3, then 4.
    await expect(chances).toContainText("Attack with Disadvantage: Success");
    await expect(chances).toContainText(/33\.3%\s*50\.0% \(\+16\.7\)/);
    await expect(figure(view, "Fights, played automatically")).toContainText("Ogre Bridge", { timeout: 100_000 });
    // A Bolt is an Attack too, but not one of the main rolls, so it comes with the whole comparison.
    await expect(chances).toContainText("Also Bolt");
    await expectAccessible(page);

    await append(page, "rule Kinder: before Attack if Disadvantage: limit Needs to at most ");
    await expect(view).toContainText("The rules have errors");
    await expect(view.locator(".stale")).toContainText(["50.0% (+16.7)"]);
    await page.keyboard.type("3");
    await expect(chances).toContainText("66.7% (+33.3)");
    await expect(view.locator(".stale").filter({ has: figure(page, "Chances") })).toHaveCount(0);
  });
});

test("an option and a ticked house rule reach the odds", async ({ page }) => {
  const view = await show(page, "Odds");
  await view.getByLabel("On", { exact: true }).fill("Ogre");
  await view.getByLabel("Measure").fill("Harm");
  await expect(view).toContainText("The mean is 1.00");
  await show(page, "House rules");
  await page.getByRole("switch", { name: "Heavy Blows" }).check();
  await expect(view).toContainText("The mean is 2.00");

  await view.getByLabel("Odds of").selectOption("Test");
  await view.getByLabel("With").fill("Advantage, Disadvantage");
  await expect(view).toContainText("(1/3)");
  await page.getByRole("checkbox", { name: "Gentle Disadvantage" }).check();
  // Two dice, of which either may show a 5 or a 6.
  await expect(view).toContainText("55.6% (5/9)");
  await reload(page);
  await expect(view.getByLabel("With")).toHaveValue("Advantage, Disadvantage");
  await expect(view).toContainText("55.6% (5/9)");
});

test("a chart has its numbers, a CSV, and an SVG that stands alone", async ({ page }) => {
  const view = await show(page, "Odds");
  await view.getByLabel("Odds of").selectOption({ label: "Dice or a formula…" });
  await view.getByLabel("Dice", { exact: true }).fill("2d6");
  const chart = figure(view, "2d6");
  const rows = await rowsOf(page, chart);
  expect(rows.map(({ Chance }) => Math.round(Chance * 36))).toEqual([1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]);
  const { text } = await downloaded(page, chart, "SVG");
  expect(text).toMatch(/^<svg xmlns="http:\/\/www.w3.org\/2000\/svg".*Exact\..*7: 16\.7%/s);
  expect(text).not.toMatch(/var\(|light-dark/);
  await page.emulateMedia({ colorScheme: "dark" });
  expect((await downloaded(page, chart, "SVG")).text).toBe(text);
  await chart.getByRole("tab", { name: "Numbers" }).click();
  await expect(chart.getByRole("row").nth(6)).toContainText("716.7%");
  await expectAccessible(page);

  await view.getByLabel("Dice", { exact: true }).fill("2d");
  await expect(view.locator(".problem")).toHaveCount(1);
  await expect(view.locator(".stale")).toContainText("2d6");
});

test("the odds of a pasted table are by row, with its words as text", async ({ page }) => {
  await openDuel(
    page,
    "table Weather:\n| d6 | Sky |\n|---|---|\n| 1-2 | Rain <b>and</b> hail |\n| 3 | Fog |\n| 4-6 | Sun |\n",
  );
  const view = await show(page, "Odds");
  await view.getByLabel("Odds of").selectOption("Weather");
  await expect(figure(view, "Weather")).toContainText(
    /1 to 2: Rain <b>and<\/b>\s*hail.*33\.3% \(1\/3\).*50\.0% \(1\/2\)/s,
  );
});

test("a fight's odds, a ranking and a sweep agree with a count of faces", async ({ page }) => {
  await openDuel(page);
  const odds = await show(page, "Odds");
  await odds.getByLabel("Odds of").selectOption("Duel");
  await expect(figure(odds, "Duel: who wins")).toContainText(/50\.0%\s*50\.0%/);

  const balance = await show(page, "Balance");
  await expect(balance).toContainText("Played well.");
  await expect(figure(balance, "Each knack, strongest first")).toContainText(/1\. Keen.*2\. Clumsy.*\+33\.3.*-16\.7/s);
  await balance.getByRole("tab", { name: "Numbers" }).first().click();
  await expect(balance.getByRole("row").nth(1)).toContainText("+33.3 points");
  await balance.getByLabel("In", { exact: true }).selectOption("Duel");
  await expect(balance).toContainText("In Duel, under duel.");
  await settled(balance);
  await expect(balance.locator(".findings")).toContainText("Tuneful");
  await expectAccessible(page);

  const sweep = await show(page, "Sweep");
  await sweep.getByLabel("Side 1").fill("Hero, Edge = 1 to 6");
  await sweep.getByLabel("Side 2").fill("Foe");
  await press(sweep, "Try them all");
  await expect(sweep).toContainText("Edge: 5, at 83.3%");
  await expectAccessible(page);
  await sweep.getByLabel("Side 2").fill("2 Foe");
  await expect(sweep.locator(".stale")).toContainText("Hero, Edge = 1 to 6 vs Foe, under duel.");
  expect((await downloaded(page, sweep, "SVG")).text).toContain("Hero, Edge = 1 to 6 vs Foe, under duel.");
  await sweep.getByLabel("Side 2").fill("Foe");
  await expect(sweep.locator(".stale")).toHaveCount(0);
  await append(page, "tag Windy");
  await expect(sweep).toContainText("The rules have changed since");
});

test("a sweep's fixed side fights together, or line by line when it is split", async ({ page }) => {
  await openDuel(page);
  const sweep = await show(page, "Sweep");
  await sweep.getByLabel("Side 1").fill("Hero, Edge = 1 to 2");
  await sweep.getByLabel("Side 2").fill("Foe\n2 Foe");
  const chancesOf = async (column) => (await rowsOf(page, sweep)).map((row) => Math.round(row[column] * 72));
  await sweep.getByRole("checkbox", { name: "each of its lines fights alone" }).check();
  await press(sweep, "Try them all");
  // In 72nds. The Hero must hit first, and each Foe that is left must then miss, as it does on 3 faces of 6.
  expect(await chancesOf("Hero, Edge = 1 to 2 vs Foe")).toEqual([12, 24]);
  expect(await chancesOf("Hero, Edge = 1 to 2 vs 2 Foe")).toEqual([6, 12]);

  await sweep.getByRole("checkbox", { name: "each of its lines fights alone" }).uncheck();
  await press(sweep, "Try them all");
  await expect(sweep.locator(".stale")).toHaveCount(0);
  expect(await chancesOf("Hero, Edge = 1 to 2 vs Foe + 2 Foe")).toEqual([3, 6]);
});

test("Sweep and Balance warn of a figure that is capped, and Sweep of one that nothing reads", async ({ page }) => {
  await openDuel(page, "track Grit: from 0 to 2\ncreature Giant: Grit = 9\nencounter Climb: Hero vs Giant\n");
  const sweep = await show(page, "Sweep");
  await sweep.getByLabel("Side 1").fill("Hero, Grit = 1 to 3");
  await sweep.getByLabel("Side 2").fill("Foe");
  await press(sweep, "Try them all");
  await expect(sweep.locator(".problem.warning")).toContainText([
    "Hero's Grit starts at 2, not 3.",
    "No rule of this fight reads Grit",
  ]);

  const balance = await show(page, "Balance");
  await expect(balance.locator(".problem.warning")).toContainText(["Giant's Grit starts at 2, not 9."]);
});

test("a sampled mean has its margin, of a roll, of a fight and in the forecast", async ({ page }) => {
  const view = await show(page, "Odds");
  await view.getByLabel("Odds of").selectOption({ label: "Dice or a formula…" });
  await view.getByLabel("Dice", { exact: true }).fill("40d20 * 40d20 * 40d20");
  await expect(view).toContainText(/Sampled: 20,000 runs.*The mean is [\d.]+ ± /, { timeout: 100_000 });
  const [, mean, margin] = /The mean is ([\d.]+) ± (\d+)/.exec(await view.innerText());
  // Each 40d20 has a mean of 420, and a variance of 40 × 399 / 12.
  const deviation = Math.sqrt((420 ** 2 + 1330) ** 3 - 420 ** 6);
  expect(margin / ((1.96 * deviation) / Math.sqrt(20_000))).toBeCloseTo(1, 1);
  expect(Math.abs(mean - 420 ** 3)).toBeLessThan(2 * margin);

  await drop(page, { "brawl.rules": "extends tiny-dungeon\nencounter Brawl: 8 Bandit vs 8 Bandit\n" });
  await view.getByLabel("Odds of").selectOption("Brawl");
  await expect(figure(view, "How long it lasts")).toContainText(/Sampled.*The mean is [\d.]+ ± 0\.\d rounds/, {
    timeout: 100_000,
  });
  const table = await show(page, "Table");
  await table.getByLabel("Encounter", { exact: true }).selectOption("Brawl");
  await expect(table).toContainText(/It lasts [\d.]+ ± 0\.\d rounds on average/, { timeout: 100_000 });
});

test("any two rulesets are compared", async ({ page }) => {
  const view = await show(page, "Compare");
  await view.getByRole("group", { name: "Second" }).getByLabel("Played").selectOption("gentle-disadvantage");
  await expect(figure(view, "Chances")).toContainText(/33\.3%\s*55\.6%/);
  await view.getByLabel("First", { exact: true }).last().selectOption("notequest");
  await view.getByLabel("Second", { exact: true }).last().selectOption("notequest-evolved");
  await expect(view).toContainText("Only in NoteQuest Evolved as written", { timeout: 100_000 });
  await expectAccessible(page);
});

test("long work can be stopped, and leaves no answer behind", async ({ page }) => {
  const view = await show(page, "Sweep");
  await view.getByLabel("Side 2").fill("1 to 200 Bandit");
  await press(view, "Try them all");
  await expect(view.getByRole("progressbar")).toHaveAttribute("value", /0\.\d/);
  await press(view, "Stop");
  await expect(view.getByRole("progressbar")).toHaveCount(0);
  await expect(view.getByRole("figure")).toHaveCount(0);
  await view.getByLabel("Side 2").fill("1 to 2 Rat");
  await press(view, "Try them all");
  await expect(view.getByRole("figure")).toContainText("1 to 2 Rat");
});

test("a runaway rule is stopped and named, and the page goes on", async ({ page }) => {
  const view = await show(page, "Odds");
  await append(page, "rule Echo: before Attack: do Attack");
  await expect(view.locator(".problem")).toContainText(/limit|100/);
  await page.keyboard.press("Home");
  await page.keyboard.type("#");
  await expect(view.locator(".problem")).toHaveCount(0);
  await settled(view);
  await expect(view.locator(".answer:not(.stale)")).toContainText("(19/27)");
});

test("a hint on the page names no command-line flag", async ({ page }) => {
  await drop(page, { "bare.rules": "creature Hero" });
  await press(page, "A game of its own");
  await expect(page.getByLabel("Game", { exact: true })).toHaveValue("bare");
  const sweep = await show(page, "Sweep");
  await sweep.getByLabel("Side 1").fill("Hero");
  await sweep.getByLabel("Side 2").fill("1 to 2 Hero");
  await press(sweep, "Try them all");
  await expect(sweep.locator(".problem")).toContainText("how a fight goes. Put extends fights at the top");
});

for (const game of ["The D2 System", "NoteQuest", "NoteQuest Evolved", "DR&D"]) {
  test(`${game}: the odds and the sweep that it opens with can be worked out`, async ({ page }) => {
    const odds = await show(page, "Odds");
    await chooseGame(page, game);
    await expect(odds.locator(".answer:not(.stale)")).toContainText(/ by (?!Brun)/);
    await expect(odds).not.toContainText("100.0%");
    const sweep = await show(page, "Sweep");
    await press(sweep, "Try them all");
    await settled(sweep);
    await expect(sweep.getByRole("figure")).toContainText(" vs ");
  });
}

test("the graph marks an edit of the game's own file, bundled or not", async ({ page }) => {
  const graph = await show(page, "Graph");
  const edited = graph.locator(".box .house");
  const game = await readFile("rulesets/tiny-dungeon.rules", "utf8");
  await drop(page, { "tiny-dungeon.rules": game.replace("value Harm: 1", "value Harm: 4") });
  await press(page, "Replace it");
  await expect(edited).toContainText(["Fighting Chance", "value Harm: 4"]);
  await expect(edited).toHaveCount(2);

  await openDuel(page);
  await expect(graph).toContainText("roll 1d6");
  await expect(edited).toHaveCount(0);
  await drop(page, { "duel.rules": DUEL.replace("roll 1d6", "roll 1d8") });
  await press(page, "Replace it");
  await expect(edited).toContainText(["roll 1d8"]);
});
