import { creature, duel, fault, heading, log, move, now, roll, section, settled, setUp, who } from "./at-the-table.ts";
import {
  append,
  chooseGame,
  downloaded,
  drop,
  expect,
  expectAccessible,
  PHONE,
  press,
  reload,
  show,
  test,
} from "./helpers.ts";

test.use({ views: { rules: "shelf", results: "table" } });

async function hit(page) {
  await move(page, "Attack on Ogre");
  await roll(page, "62");
}

test("real dice are typed or pressed, and a line of the log opens and leads to its rule", async ({ page }) => {
  await duel(page);
  await now(page).getByText("Not allowed").click();
  await expect(now(page)).toContainText("Stabilise: there is nobody to aim it at.");
  await move(page, "Attack on Ogre");
  await expect(heading(page)).toHaveText("Recruit's Attack rolls 2d6");
  await roll(page, "7 1");
  await expect(fault(page)).toContainText("A d6 shows 1 to 6.");
  await expectAccessible(page);
  await page.getByLabel("They show").fill("");
  await press(page, "5 on a d6");
  await move(page, "3 on a d6");
  await expect(creature(page, "Ogre")).toContainText("Hit Points 5/6");

  const entry = log(page).getByRole("group").first();
  await expect(entry.getByRole("img")).toHaveCount(2);
  await entry.getByText("Recruit: Attack on Ogre").click();
  await expectAccessible(page);
  await entry.getByRole("listitem").filter({ hasText: "6 → 5" }).getByRole("button").click();
  await expect(page.locator(".view-lines")).toContainText("subtract Amount from target's Hit Points");
});

test("a double click makes one move, a pass is logged, and pressed dice are kept", async ({ page }) => {
  await duel(page);
  // The second click comes once the next prompt is there.
  async function doubleClick(name) {
    await now(page).getByRole("button", { name, exact: true }).click();
    await settled(page);
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await settled(page);
  }
  await doubleClick("Pass");
  await expect(heading(page)).toHaveText("Ogre's turn");
  await expect(log(page).getByText(/passes/)).toHaveText(["Recruit passes"]);
  await doubleClick("Attack on Recruit");
  await expect(page.getByLabel("They show")).toHaveValue("");
  await now(page).getByRole("button", { name: "6 on a d6" }).dblclick();
  await expect(creature(page, "Recruit")).toContainText("Hit Points 5/6");

  for (const [face, button] of [
    [1, "Roll for me"],
    [2, "Roll for me"],
    [3, "Step"],
  ]) {
    await move(page, "Undo");
    if (face > 1) await move(page, "Undo");
    await press(now(page), `${face} on a d6`);
    await move(page, button);
    const dice = log(page).getByRole("group").first().getByRole("img");
    await expect(dice).toHaveCount(2);
    await expect(dice.first()).toHaveAccessibleName(`${face} on a d6`);
  }
});

test("a finished fight is not replaced unasked, and each game keeps its encounter", async ({ page }) => {
  await duel(page);
  await move(page, "Finish");
  await press(page, "New encounter");
  // The switch is there only if the Recruit has won.
  for (const keeps of await page.getByRole("switch", { name: "The party at the table" }).all()) await keeps.uncheck();
  await press(page, "Start the fight");
  await press(page.getByRole("dialog"), "Cancel");
  await press(page, "Start the fight");
  const kept = await downloaded(page, page.getByRole("dialog"), "Download it first");
  expect(JSON.parse(kept.text).moves.at(-1)).toEqual({ do: "finish" });
  await expect(page.getByLabel("They show")).toBeVisible();

  await section(page, "Encounter");
  await chooseGame(page, "NoteQuest");
  await expect(who(page, 1).first()).not.toHaveValue("Recruit");
  await setUp(page, "Tam", "Orc");
  await chooseGame(page, "Tiny Dungeon");
  await expect(who(page, 1)).toHaveValue("Recruit");
  await reload(page);
  await section(page, "Encounter");
  await chooseGame(page, "NoteQuest");
  await expect(who(page, 1)).toHaveValue("Tam");
});

test("a game whose moves no longer replay stays whole in the project until the next move", async ({ page }) => {
  await duel(page);
  await hit(page);
  const play = JSON.parse((await downloaded(page, page, "Download the game")).text);
  play.moves.at(-1).faces = [1, 1];
  const project = { name: "Old", game: "tiny-dungeon", files: [], setups: [], characters: [], play };
  await drop(page, { "old.json": JSON.stringify({ format: "houserule-project", version: 1, ...project }) });
  await expect(page.getByText("no longer lead to where it was saved")).toBeVisible();
  expect(JSON.parse((await downloaded(page, page, "Download the game")).text)).toEqual(play);
});

test("the graph shows the last roll's dice and values, whole, also after a reload", async ({ page }) => {
  await duel(page);
  await press(page, "Test");
  await page.getByRole("dialog").getByLabel("What").selectOption("Save");
  await page.getByRole("dialog").getByLabel("Disadvantage", { exact: true }).check();
  await press(page.getByRole("dialog"), "Roll");
  await roll(page, "5");
  const graph = await show(page, "Graph");
  await reload(page);
  await expect(graph.getByRole("button", { name: /^value Pool/ })).toContainText("Pool 2 → 1");
  await expect(graph.getByRole("img", { name: "5 on a d6" })).toBeVisible();
  await graph.getByLabel("Every feature").check();
  const faults = await graph.locator(".box").evaluateAll((boxes) => {
    const places = boxes.map((box) => box.getBoundingClientRect());
    const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const isCut = (row) => row.scrollWidth > row.clientWidth || row.scrollHeight > row.clientHeight;
    return boxes.filter((box, at) => [...box.children].some(isCut) || places.some((one) => overlap(one, places[at])));
  });
  expect(faults).toEqual([]);
  await expectAccessible(page);
});

test("a rule is swapped in in mid-fight, and the swap is undone", async ({ page }) => {
  await duel(page);
  await hit(page);
  await append(page, "\nchange action Attack:\n  value Harm: 3");
  await expect(page.getByText("Play goes on under the new rules.")).toBeVisible();
  await expect(heading(page)).toHaveText("Recruit's turn");
  await hit(page);
  await expect(creature(page, "Ogre")).toContainText("Hit Points 2/6");

  await move(page, "Undo");
  await move(page, "Undo");
  await move(page, "Undo the swap");
  await hit(page);
  await expect(creature(page, "Ogre")).toContainText("Hit Points 4/6");
  await move(page, "Swap in the new rules");
  await expect(page.getByText("Play goes on under the new rules.")).toBeVisible();

  await append(page, "\ntrait trait trait");
  await expect(page.getByText("the table keeps those that work")).toBeVisible();
  await move(page, "Pass");
  await expect(heading(page)).toHaveText("Recruit's turn");
});

test("what another game cannot take over is listed first", async ({ page }) => {
  await duel(page);
  await chooseGame(page, "NoteQuest");
  await expect(page.getByRole("list", { name: "What cannot carry over" })).toContainText(
    "There is no Adventurer, Short Sword or Proficient for Light Melee now (Recruit).",
  );
  await expect(now(page).getByRole("button", { name: "Evade" })).toBeVisible();
  await expectAccessible(page);
  await move(page, "Swap anyway");
  await expect(now(page).getByRole("button", { name: "Evade" })).toHaveCount(0);
  await move(page, "Attack on Ogre");
  await roll(page, "4");
  await expect(creature(page, "Ogre")).toContainText("Hit Points 2/6");
});

test("a game survives a reload in the middle of a roll, shows in a second tab, and opens from its file", async ({
  page,
  context,
  open,
  newProfile,
}) => {
  await duel(page);
  await hit(page);
  await move(page, "Attack on Ogre");
  await reload(page);
  await expect(heading(page)).toHaveText("Recruit's Attack rolls 2d6");
  const other = await open(context);
  await show(other, "Table");
  await roll(other, "5 5");
  await expect(creature(page, "Ogre")).toContainText("Hit Points 4/6");

  const file = await downloaded(page, page, "Download the game");
  const stranger = await open(await newProfile());
  await drop(stranger, { [file.name]: file.text });
  await expect(heading(stranger)).toHaveText("Ogre's turn");
  await move(stranger, "Undo");
  await expect(creature(stranger, "Ogre")).toContainText("Hit Points 5/6");
});

test("a reload comes back to the views that were on show", async ({ page }) => {
  const view = await show(page, "Sweep");
  await reload(page);
  await expect(view).toContainText("How many is too many?");
});

test("the GM overrules a track and a condition, and calls for a test with tags", async ({ page }) => {
  await duel(page);
  await creature(page, "Recruit").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Another").selectOption("Harmless");
  await dialog.getByLabel("Hit Points, of 6").fill("2");
  await press(dialog, "Give");
  await expect(dialog.getByRole("button", { name: "Take Harmless" })).toBeVisible();
  await expectAccessible(page);
  await press(dialog, "Done");
  await expect(creature(page, "Recruit")).toContainText("Hit Points 2/6");
  await expect(now(page)).toContainText("Not allowed: Stabilise, Attack");

  await press(page, "Test");
  await dialog.getByLabel("What").selectOption("Save");
  await dialog.getByLabel("By").selectOption("Ogre");
  await dialog.getByLabel("Advantage", { exact: true }).check();
  await expectAccessible(page);
  await press(dialog, "Roll");
  await expect(heading(page)).toHaveText("Ogre's Save rolls 3d6");
  await roll(page, "1 2 5");
  await expect(log(page)).toContainText("Ogre: Save, with Advantage: Success");
  await expect(heading(page)).toHaveText("Recruit's turn");
});

test("a runaway rule is stopped, and the game is as it was", async ({ page }) => {
  await duel(page);
  await append(page, '\nrule Loop:\n  after Evade:\n    repeat until actor\'s Hit Points < 0: say "Again."');
  await expect(page.getByText("Play goes on under the new rules.")).toBeVisible();
  await move(page, "Evade");
  await expect(fault(page)).toContainText("The rules ran past the limit of 500,000 steps");
  await expect(creature(page, "Recruit")).toContainText("Actions 2");
  await hit(page);
  await expect(creature(page, "Ogre")).toContainText("Hit Points 5/6");
});

test("a reaction's roll is labelled in the log", async ({ page }) => {
  await append(page, "\nrule Flinch:\n  after Attack: do Save by target");
  await duel(page);
  await hit(page);
  await roll(page, "15");
  await expect(log(page).getByRole("group").first()).toContainText("Ogre: Save (Flinch)");
});

test("the forecast follows the encounter", async ({ page }) => {
  await setUp(page, "Rat, Max Actions = 0", "Ogre");
  const forecast = page.getByRole("region", { name: "Forecast" });
  await expect(forecast).toContainText("100.0% side 2 wins");
  await who(page, 2).fill("Ogr");
  await expect(forecast).toContainText("Did you mean Ogre?");
  // Two Rats alike, each of which needs 1 hit: only the tie for initiative, which the first wins, parts them.
  await who(page, 1).fill("Rat");
  await who(page, 2).fill("Rat");
  const tie = 146 / 1296;
  const first = (1 - tie) / 2;
  const miss = (4 / 9) ** 2;
  const wins = (first + tie + first * miss) / (1 + miss);
  await expect(forecast).toContainText(`${(100 * wins).toFixed(1)}% side 1 wins`);
  await expect(forecast).toContainText("Exact.");
  await expectAccessible(page);
});

test("a fight is played by keyboard alone", async ({ page }) => {
  await duel(page);
  await expect(page.getByRole("button", { name: "Attack on Ogre" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("They show")).toBeFocused();
  await page.keyboard.type("6 6\n");
  await expect(creature(page, "Ogre")).toContainText("Hit Points 5/6");
  await expect(page.getByRole("button", { name: "Attack on Ogre" })).toBeFocused();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  for (const game of ["Tiny Dungeon", "The D2 System", "NoteQuest", "NoteQuest Evolved", "DR&D"])
    test(`a fight of ${game} is stepped, played and finished`, async ({ page }) => {
      await chooseGame(page, game);
      await show(page, "Table");
      await page.getByLabel("Encounter", { exact: true }).selectOption({ index: 1 });
      await page.getByLabel("Seed").fill("7");
      await press(page, "Start the fight");
      await move(page, "Step");
      await now(page).locator(".primary").click();
      await settled(page);
      expect(await log(page).getByRole("group").count()).toBeGreaterThan(1);
      await move(page, "Finish");
      await expect(heading(page)).toHaveText(/wins after|A draw after/);
      expect(await page.locator(".view:visible").evaluate((view) => view.scrollWidth - view.clientWidth)).toBe(0);
    });
});
