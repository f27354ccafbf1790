import { chooseGame, expect, expectAccessible, show, test } from "./helpers.ts";

test("the page opens on a house rule, and each game has its own", async ({ page }) => {
  await expect(page.locator(".view-lines")).toContainText("extends tiny-dungeon");
  await show(page, "Table");
  await expectAccessible(page);
  await chooseGame(page, "NoteQuest");
  await expect(page.locator(".view-lines")).toContainText("extends notequest");
});
