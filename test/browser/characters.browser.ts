// Characters at the table: their sheets, rosters, links and renames.
import { creature, log, section, settled, setUp, who } from "./at-the-table.ts";
import { append, drop, expect, expectAccessible, press, show, test } from "./helpers.ts";

test.use({ views: { rules: "shelf", results: "table" } });

test("a character is built within the limits, a roster is imported, and they sit down", async ({ page }) => {
  await show(page, "Table");
  await section(page, "Characters");
  await press(page, "New character");
  const sheet = page.getByRole("dialog");
  await sheet.getByLabel("Name").fill("<b>Dagny</b>");
  await sheet.getByLabel("Heritage").selectOption("Dwarf");
  for (const trait of ["Tough", "Lucky", "Cleave", "Diehard"]) await sheet.getByLabel(trait, { exact: true }).check();
  await expect(sheet.getByRole("status")).toContainText("A new adventurer has three traits");
  await sheet.getByLabel("Diehard").uncheck();
  await expect(sheet.getByRole("status")).toHaveText("Within the build limits.");
  await expect(sheet.getByLabel("Max Hit Points")).toHaveAttribute("placeholder", "10");
  await expectAccessible(page);
  await press(sheet, "Save");

  await drop(page, { "foes.csv": "Name;Traits;Max Hit Points\r\nGrub;Tuff;3\r\n" });
  await expect(page.getByText("foes.csv, row 2, Traits")).toBeVisible();
  await press(page.getByRole("dialog"), "Cancel");
  await drop(page, { "foes.csv": "Name;Traits;Max Hit Points\r\nGrub;Lucky;3\r\n" });
  await expect(page.getByRole("list", { name: "Characters" })).toContainText("Lucky, Max Hit Points 3");

  await section(page, "Encounter");
  await page.getByLabel("Encounter", { exact: true }).selectOption("Your own");
  const side = page.getByRole("region", { name: "Side 1" });
  for (const label of ["<b>Dagny</b>", "Grub", "Grub"]) {
    await side.getByLabel("Who joins").selectOption({ label });
    await press(side, "Add");
  }
  await press(page, "Sit down without a fight");
  await expect(creature(page, "<b>Dagny</b>")).toContainText("Hit Points 10/10");
  await expect(creature(page, "Grub 2")).toContainText("Hit Points 3/3");
});

test("a spreadsheet's headings are shown as matched, and the rest are mapped or passed over", async ({ page }) => {
  const foes = "Who,Max HP,Pace,Page,Description\nGrub,27 (6d6 + 6),15,212,Smells\n";
  await drop(page, { "foes.csv": foes });
  const dialog = page.getByRole("dialog");
  await press(dialog, "Cancel");
  await expect(page.getByRole("list", { name: "Characters" })).toHaveCount(0);
  await drop(page, { "foes.csv": foes });
  await expect(dialog.getByLabel("Max HP")).toHaveValue("Max Hit Points");
  await expect(dialog.getByRole("button", { name: "Import" })).toBeDisabled();
  await dialog.getByLabel("Who").selectOption("Name");
  await dialog.getByLabel("Pace").selectOption("Speed");
  await dialog.getByLabel("Page").selectOption("Speed");
  await expect(dialog).toContainText("two columns read as Speed");
  await dialog.getByLabel("Page").selectOption("Pass it over");
  await expect(dialog).toContainText("27 (6d6 + 6) is read as 27");
  await expect(dialog).not.toContainText("--column");
  await expectAccessible(page);
  await press(dialog, "Import");
  await expect(page.getByRole("list", { name: "Characters" })).toHaveText("GrubMax Hit Points 27, Speed 15");
  await press(page, "Edit Grub");
  await expect(dialog.getByLabel("Notes")).toHaveValue("Smells");
});

test("a character takes the place of no namesake, in any view", async ({ page }) => {
  await setUp(page, "Brun", "Ogre");
  await drop(page, {
    "cave.csv": "Name,Max Hit Points\nOgre,2\nWatch,3\n",
    "gate.csv": "Name,Max Hit Points\nWatch,4\n",
  });
  await press(page.getByRole("dialog"), "Keep both");
  await expect(page.getByRole("list", { name: "Characters" })).toContainText(
    /WatchMax Hit Points 3.*\(gate\)Max Hit Points 4/,
  );
  await section(page, "Encounter");
  await expect(who(page, 2)).toHaveValue("[Ogre from the rules]");
  await who(page, 1).fill("Ogre");
  await press(page, "My Ogre");
  await press(page, "Sit down without a fight");
  await expect(creature(page, "Ogre 1")).toContainText("Hit Points 2/2");
  await expect(creature(page, "Ogre 2")).toContainText("Hit Points 6/6");

  const odds = await show(page, "Odds");
  await expect(odds.getByLabel("On", { exact: true })).toHaveValue("[Ogre from the rules]");
  await odds.getByLabel("Measure").fill("target's Max Hit Points");
  await expect(odds).toContainText("The mean is 6.00");
  await odds.getByLabel("On", { exact: true }).fill("Ogre");
  await expect(odds).toContainText("Which Ogre?");
  await expect(odds).toContainText("The mean is 2.00");
  await press(odds, "The rules' Ogre");
  await expect(odds).toContainText("The mean is 6.00");

  const sweep = await show(page, "Sweep");
  await sweep.getByLabel("Side 1").fill("");
  await sweep.getByLabel("Add to the first side").selectOption({ label: "Watch (gate)" });
  await sweep.getByLabel("Side 2").fill("1 to 2 Rat");
  await press(sweep, "Try them all");
  await expect(sweep.getByRole("figure")).toContainText("[Watch (gate)] vs 1 to 2 Rat");
});

test("a link holds only the characters of its encounter", async ({ page, open, newProfile }) => {
  await drop(page, { "party.csv": "Name,Max Hit Points\nAl,2\nAlice,3\nBand,4\n" });
  await expect(page.getByText("Imported Al")).toBeVisible();
  await section(page, "Encounter");
  await setUp(page, "Alice", "2 Bandit");
  await press(page, "Share");
  await expect(page.getByLabel("Link")).toHaveValue(/#share/);
  const reader = await open(await newProfile(), await page.getByLabel("Link").inputValue());
  await expect(who(reader, 1)).toHaveValue("Alice");
  await section(reader, "Characters");
  await expect(reader.getByRole("list", { name: "Characters" }).locator("strong")).toHaveText(["Alice"]);
});

test("a sheet that is closed unsaved is kept until it is saved or cancelled", async ({ page }) => {
  await section(page, "Characters");
  await press(page, "New character");
  const sheet = page.getByRole("dialog");
  await sheet.getByLabel("Name").fill("Kara");
  await sheet.getByLabel("Tough", { exact: true }).check();
  await page.keyboard.press("Escape");
  await section(page, "Encounter");
  await section(page, "Characters");
  await expect(page.getByText("Kara is not saved yet.")).toBeVisible();
  await press(page, "New character");
  await expect(sheet.getByLabel("Name")).toHaveValue("Kara");
  await expect(sheet.getByLabel("Tough", { exact: true })).toBeChecked();
  await press(sheet, "Save");

  await press(page, "Edit Kara");
  await sheet.getByLabel("Lucky", { exact: true }).check();
  await press(sheet, "Close");
  await press(page, "New character");
  await expect(sheet.getByLabel("Name")).toHaveValue("Character 1");
  await press(sheet, "Cancel");
  await press(page, "Edit Kara");
  await expect(sheet.getByLabel("Lucky", { exact: true })).toBeChecked();
  await press(sheet, "Cancel");
  await expect(page.getByText("not saved yet")).toHaveCount(0);
  await expect(page.getByRole("list", { name: "Characters" })).not.toContainText("Lucky");
});

test("renames reach the characters, the encounter and the fight, and so does undoing one", async ({ page }) => {
  await append(page, "\nheritage Emberkin:\n  set Max Hit Points to 7");
  const sheet = page.getByRole("dialog");
  const characters = page.getByRole("list", { name: "Characters" });
  await section(page, "Characters");
  await press(page, "New character");
  await sheet.getByLabel("Name").fill("Kara");
  await sheet.getByLabel("Heritage").selectOption("Emberkin");
  await press(sheet, "Save");
  await section(page, "Encounter");
  await setUp(page, "Kara", "Ogre, Emberkin");
  await section(page, "Characters");
  await press(page, "Edit Kara");
  await sheet.getByLabel("Name").fill("Karin");
  await press(sheet, "Save");
  await section(page, "Encounter");
  await expect(who(page, 1)).toHaveValue("Karin");
  await press(page, "Start the fight");
  await settled(page);

  await page.locator(".view-lines").first().getByText("Emberkin", { exact: true }).click();
  await page.keyboard.press("F2");
  await expect(page.locator(".rename-box input")).toBeFocused();
  await page.keyboard.type("ashkin\n");
  await expect(page.getByText("Play goes on under the new rules.")).toBeVisible();
  await expect(creature(page, "Karin")).toContainText("Hit Points 7/7");
  await log(page).getByText("The rules change").click();
  await expect(log(page).locator(".lines")).toContainText("The heritage Emberkin is now called Ashkin.");
  await expect(page.getByText("Tiny Dungeon 2e with My house rules, seed")).toBeVisible();
  await section(page, "Encounter");
  await expect(who(page, 2)).toHaveValue("Ogre, Ashkin");
  await expect(page.getByRole("region", { name: "Forecast" })).toContainText("side 2 wins");
  await section(page, "Characters");
  await expect(characters).toHaveText(/^KarinAshkin$/);

  await page.locator(".view-lines").first().click();
  await page.keyboard.press("ControlOrMeta+Z");
  await expect(characters).toHaveText(/^KarinEmberkin$/);

  // Typing over a name is no rename: the sheet keeps the old one, and says so.
  await page.locator(".view-lines").first().getByText("Emberkin", { exact: true }).dblclick();
  await page.keyboard.insertText("Cinderkin");
  await expect(characters).toContainText("There is no Emberkin now");
  await press(page, "Edit Karin");
  await expect(sheet.getByLabel("Heritage").locator(":checked")).toHaveText("Unknown");
  await sheet.getByLabel("Emberkin is not in these rules").selectOption("Cinderkin");
  await expect(sheet.getByLabel("Heritage")).toHaveValue("Cinderkin");
});
