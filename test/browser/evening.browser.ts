// Play that outlasts one fight. SCREENSHOTS names a folder for pictures of each step.
import { creature, duel, fault, heading, log, move, now, roll, section, settled, setUp, who } from "./at-the-table.ts";
import { append, chooseGame, expect, expectAccessible, PHONE, press, reload, show, test } from "./helpers.ts";

test.use({ views: { rules: "shelf", results: "table" } });

const dialog = (page) => page.getByRole("dialog");
const scenes = (page) => log(page).getByRole("heading", { level: 4 });
const picture = (page, name) =>
  process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });

async function setTrack(page, name, label, value) {
  await creature(page, name).click();
  const field = dialog(page).getByLabel(label).first();
  if (!(await field.isVisible())) await dialog(page).getByText("Other tracks").click();
  await field.fill(String(value));
  await move(page, "Done");
}

async function remove(page, name) {
  await creature(page, name).click();
  await move(page, "Leaves the table");
}

test("an evening: the party keeps its wounds, gains a hero, rests and advances, through a reload", async ({ page }) => {
  await setUp(page, "Brun", "2 Bandit");
  await page.getByLabel("Seed").fill("evening");
  await press(page, "Start the fight");
  await settled(page);
  await press(page, "Add someone");
  await dialog(page).getByLabel("Who").selectOption("Mira");
  await dialog(page).getByLabel("Joins").selectOption("Side 1, the party");
  await move(page, "Add");
  await remove(page, "Bandit 2");
  await move(page, "Finish");
  await expect(heading(page)).toContainText("Side 1 wins");
  await setTrack(page, "Brun", "Hit Points", 3);
  await setTrack(page, "Mira", "Experience Points", 2);
  await picture(page, "evening-1");

  await press(page, "New encounter");
  await expect(page.getByRole("region", { name: "Side 1" })).toContainText("Hit Points 3/10");
  await who(page, 2).fill("Wolf");
  await page.getByLabel("How many Wolf").fill("1");
  await expect(page.getByRole("region", { name: "Forecast" })).toContainText("The party's wounds count here");
  await expectAccessible(page);
  await picture(page, "evening-2");
  await press(page, "Start the fight");
  await expect(creature(page, "Wolf")).toBeVisible();
  await reload(page);
  await expect(creature(page, "Brun")).toContainText("Hit Points 3/10");
  await expect(creature(page, "Bandit")).toHaveCount(0);
  await remove(page, "Wolf");

  await press(now(page), "Rest");
  await dialog(page).getByLabel("Sleep").check();
  await dialog(page).getByLabel("Hours").fill("4");
  await dialog(page).getByLabel("Day", { exact: true }).check();
  await expectAccessible(page);
  await picture(page, "evening-3");
  await press(dialog(page), "Rest");
  await expect(creature(page, "Brun")).toContainText("Hit Points 7/10");
  await expect(scenes(page)).toHaveText(["The party rests", "Against Wolf", "After the fight", "Against 2 Bandit"]);
  await move(page, "Undo");
  await expect(creature(page, "Brun")).toContainText("Hit Points 3/10");

  await press(page, "Keep advancement");
  await expect(dialog(page).getByRole("checkbox")).toHaveAccessibleName("Mira: Experience Points 0 → 2");
  await move(page, "Write it on their sheets");
  await expect(page.getByRole("button", { name: "Keep advancement" })).toHaveCount(0);
  await expectAccessible(page);
  await picture(page, "evening-4");
  await section(page, "Characters");
  await expect(page.getByRole("list", { name: "Characters" })).toContainText("Experience Points 2");

  await press(page, "Edit Mira");
  await dialog(page).getByLabel("Tough", { exact: true }).check();
  await press(dialog(page), "Save");
  await section(page, "Play");
  await expect(creature(page, "Mira")).toContainText(/Hit Points \d\/8/);
});

test("the barrow is played from its door to its king and out, through a reload", async ({ page }) => {
  await chooseGame(page, "NoteQuest");
  await show(page, "Table");
  await page.getByLabel("Encounter", { exact: true }).selectOption("Old Barrow");
  await expect(page.getByRole("region", { name: "Forecast" })).toContainText("the party gets through");
  await page.getByLabel("Seed").fill("1");
  await page.getByRole("switch", { name: "Side 2 plays itself" }).check();
  await picture(page, "barrow-0");
  await press(page, "Start the adventure");
  await settled(page);
  const seen = [];
  while (!seen.at(-1)?.startsWith("The party has")) {
    const asked = await heading(page).textContent();
    seen.push(asked);
    const isFirst = seen.indexOf(asked) === seen.length - 1;
    if (isFirst) await picture(page, `barrow-${seen.length}`);
    if (isFirst && asked.includes("Two ways")) {
      await reload(page);
      await expect(heading(page)).toHaveText(asked);
      await page.getByRole("switch", { name: "Hints" }).check();
      await expect(now(page)).toContainText("The chance that side 1 gets through");
      await expectAccessible(page);
      await picture(page, "barrow-hint");
      await page.getByRole("switch", { name: "Hints" }).uncheck();
    }
    if (!asked.startsWith("The party has")) await now(page).locator(".primary").click();
    await settled(page);
  }
  expect(seen).toEqual(expect.arrayContaining(["Delver: Two ways lead on", "Next: Royal Tomb", "Delver's turn"]));
  expect(seen.at(-1)).toBe("The party has come through Old Barrow.");
  await expect(log(page)).toContainText("Barrow King");
  await expect(scenes(page).first()).toContainText("Way Out");
  await expect(creature(page, "Delver")).toContainText(/Torches \d/);
});

/** Sets a control, and gives what it shows once the page has drawn the table as busy, which is before any answer. */
const shownWhileBusy = (control, property, to) =>
  control.evaluate(
    (input, [key, value]) =>
      new Promise((resolve) => {
        new MutationObserver(() => resolve(input[key])).observe(document.querySelector(".game"), {
          attributeFilter: ["aria-busy"],
        });
        input[key] = value;
        input.dispatchEvent(new Event("change", { bubbles: true }));
      }),
    [property, to],
  );

test("a switch or a track stays as it was set while the table works on it", async ({ page }) => {
  await duel(page);
  await settled(page);
  expect(await shownWhileBusy(page.getByRole("switch", { name: "Real dice" }), "checked", false)).toBe(false);
  await settled(page);
  await creature(page, "Recruit").click();
  const hitPoints = dialog(page).getByLabel("Hit Points, of 6");
  expect(await shownWhileBusy(hitPoints, "value", "2")).toBe("2");
  await settled(page);
  await expect(hitPoints).toHaveValue("2");
  await picture(page, "override");
});

test("a switch that is pressed while the table works on another is not lost", async ({ page }) => {
  await duel(page);
  await settled(page);
  const realDice = page.getByRole("switch", { name: "Real dice" });
  const automatic = page.getByRole("switch", { name: "Side 2 plays itself" });
  const wasAutomatic = await automatic.isChecked();
  // The page draws itself between the presses, but no message from the worker can come between them.
  await realDice.evaluate(
    async (first, second) => {
      first.click();
      for (let ticks = 0; ticks < 20; ticks++) await Promise.resolve();
      second.click();
    },
    await automatic.elementHandle(),
  );
  await settled(page);
  await reload(page);
  await expect(realDice).not.toBeChecked();
  await expect(automatic).toBeChecked({ checked: !wasAutomatic });
});

test("hints give each option's chance, and a side can play well", async ({ page }) => {
  await duel(page);
  await page.getByRole("switch", { name: "Hints" }).check();
  await expect(now(page)).toContainText(/side 1 wins this fight, (exact|bounded)/);
  await expect(now(page).getByRole("button", { name: /^(Attack on Ogre|Pass) [\d.]+%$/ })).toHaveCount(2);
  await picture(page, "hints");
  await page.getByRole("switch", { name: "Real dice" }).uncheck();
  await settled(page);
  await page.getByRole("switch", { name: "Side 2 plays itself" }).check();
  await settled(page);
  await page.getByLabel("Side 2 plays well").check();
  await settled(page);
  await now(page).getByRole("button", { name: /^Pass/ }).click();
  await expect(log(page)).toContainText("Ogre: Attack on Recruit");
  await expect(heading(page)).toHaveText("Recruit's turn");
});

test("an event takes its number, a tag stays with its test, and quick presses all count", async ({ page }) => {
  await duel(page);
  await press(page, "Test");
  await dialog(page).getByLabel("Advantage", { exact: true }).check();
  await dialog(page).getByLabel("What").selectOption("Damage");
  await dialog(page).getByLabel("On", { exact: true }).selectOption("Ogre");
  await press(dialog(page), "Roll");
  await expect(dialog(page).getByLabel("Amount")).toBeFocused();
  await dialog(page).getByLabel("Amount").fill("1d4");
  await press(dialog(page), "Roll");
  await roll(page, "2");
  await expect(creature(page, "Ogre")).toContainText("Hit Points 4/6");
  await expect(log(page)).not.toContainText("Advantage");

  await creature(page, "Recruit").click();
  await dialog(page)
    .getByRole("button", { name: "1 less Hit Points" })
    .evaluate((button) => [1, 2, 3, 4].forEach(() => button.click()));
  await expect(dialog(page).getByLabel("Hit Points, of 6")).toHaveValue("2");
  await press(page, "Done");

  await section(page, "Characters");
  await press(page, "New character");
  await expect(dialog(page)).toContainText("This sheet is blank.");
});

test("real cards are named, and hands and piles are shown and outlast a reload", async ({ page }) => {
  await append(page, "\ndeck Pack, shared: standard\nhand Hand from Pack\n");
  await append(page, "rule Dealing:\n  before Fight:\n    for each creature: draw 2 cards from Pack into its Hand\n");
  await setUp(page, "Recruit", "Ogre");
  await page.getByRole("switch", { name: "Real dice" }).check();
  await press(page, "Start the fight");
  await expect(heading(page)).toContainText("Recruit draws 2 from Pack");
  await page.getByLabel("The cards").fill("QH 10s");
  await move(page, "Enter");
  await page.getByLabel("The cards").fill("Queen of Hearts");
  await move(page, "Enter");
  await expect(fault(page)).toContainText("Queen of Hearts is not among the cards that are left in Pack.");
  await page.getByLabel("The cards").fill("2 of Clubs");
  await picture(page, "cards-1");
  await expectAccessible(page);
  await move(page, "Draw for me");
  await roll(page, "6 6");
  await roll(page, "1 1");
  await reload(page);
  await expect(creature(page, "Recruit")).toContainText(/Hand 10 of Spades\s*Queen of Hearts/);
  await expect(creature(page, "Ogre")).toContainText("2 of Clubs");
  await expect(creature(page, "Everyone")).toContainText("Pack 48 cards");
  await picture(page, "cards-2");
  await creature(page, "Recruit").click();
  await dialog(page).getByLabel("Hand").fill("QH");
  await picture(page, "cards-3");
  await move(page, "Done");
  await expect(creature(page, "Everyone")).toContainText("Pack's discards 1 card");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("an adventure and its hints fit the screen", async ({ page }) => {
    await show(page, "Table");
    await page.getByLabel("Encounter", { exact: true }).selectOption("Forest Road");
    await press(page, "Start the adventure");
    await page.getByRole("switch", { name: "Hints" }).check();
    await expect(now(page)).toContainText("gets through, sampled");
    await picture(page, "phone");
    expect(await page.locator(".game").evaluate((game) => game.scrollWidth - game.clientWidth)).toBe(0);
  });
});
