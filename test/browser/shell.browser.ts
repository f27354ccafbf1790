import { append, expect, expectAccessible, PHONE, press, show, test } from "./helpers.ts";

test.use({ views: { results: "sweep" } });

test("the rule graph marks the house rule, and is linked both ways with the source", async ({ page }) => {
  const view = await show(page, "Graph");
  await expect(view.getByRole("button", { name: /\(house rule\)/ })).toHaveText([/^Fighting Chance if Disadvantage/]);
  await expectAccessible(page);

  await append(page, "rule Soft: before Healing: add 1 to Amount");
  await expect(view.getByLabel("Draw")).toHaveValue("Healing");
  await expect(view.locator("[aria-current=true]")).toContainText("Soft add 1 to Amount");

  await view.getByRole("button", { name: "add Amount to target's Hit Points" }).click();
  await expect(page.getByLabel("File", { exact: true })).toHaveValue("tiny-dungeon");
  await expect(view.locator("[aria-current=true]")).toHaveText("add Amount to target's Hit Points");
});

test("the table's last roll is lit in the graph", async ({ page }) => {
  const table = await show(page, "Table");
  await table.getByRole("region", { name: "Side 1" }).getByLabel("Who", { exact: true }).fill("Recruit");
  await press(table, "Sit down without a fight");
  await press(table, "Test");
  await page.getByRole("dialog").getByRole("checkbox", { name: "Advantage", exact: true }).check();
  await page.getByRole("dialog").getByRole("button", { name: "Roll" }).click();
  await expect(table.getByRole("region", { name: "Log" })).toContainText("with Advantage");
  const graph = await show(page, "Graph");
  await expect(graph.locator(".hooks").getByRole("button", { name: /in the last roll/ })).toHaveText([
    /^Advantage Adds Dice/,
  ]);
});

test("house rules are ticked and put in order by keyboard, and the later one wins", async ({ page }) => {
  await append(page, "replace rule Disadvantage Wins: before Test if Disadvantage: set Pool to 5");
  const odds = await show(page, "Odds");
  await odds.getByLabel("With").fill("Disadvantage");
  await odds.getByLabel("Odds of").selectOption("Test");
  await odds.getByLabel("Measure").fill("Pool");
  await expect(odds).toContainText("The mean is 5.00");

  await page.getByRole("tab", { name: "Write" }).press("ArrowRight");
  await expect(page.getByRole("tab", { name: "House rules" })).toBeFocused();
  await page.getByRole("checkbox", { name: "Gentle Disadvantage" }).press("Space");
  await expect(odds).toContainText("The mean is 1.00");
  await page.getByRole("button", { name: "Move My house rules down" }).press("Enter");
  await expect(odds).toContainText("The mean is 5.00");
  await expect(page.getByRole("button", { name: "Move My house rules down" })).toBeFocused();
  await expectAccessible(page);

  await page.getByRole("button", { name: "Share" }).press("Enter");
  await page.getByRole("dialog").press("Escape");
  await expect(page.getByRole("button", { name: "Share" })).toBeFocused();
});

test("a game of one's own can be started and deleted", async ({ page }) => {
  await page.getByLabel("Game", { exact: true }).selectOption({ label: "Start a new game…" });
  // 8 or more on 2d6.
  await expect(await show(page, "Odds")).toContainText("(5/12)");
  await show(page, "House rules");
  await press(page, "Delete this game");
  await press(page, "Delete");
  await expect(page.getByLabel("Game", { exact: true })).toHaveValue("tiny-dungeon");
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, views: {} });

  test("every view is within reach, and none is wider than the screen", async ({ page }) => {
    await expect(page.getByRole("figure", { name: "Chances" })).toBeVisible();
    for (const name of ["Changes", "Odds", "Compare", "Balance", "Sweep", "Graph", "House rules", "Write", "Table"]) {
      const view = await show(page, name);
      await expect(view).not.toBeEmpty();
      const spill = await view.evaluate((element) => [
        element.scrollWidth - element.clientWidth,
        document.documentElement.scrollWidth - innerWidth,
      ]);
      expect(spill, name).toEqual([0, 0]);
    }
    await show(page, "House rules");
    await expectAccessible(page);
  });
});
