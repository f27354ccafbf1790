import { append, chooseGame, expect, press, show, test } from "./helpers.ts";

test.use({ views: { results: "sweep" } });

test("a lesson opens with its words, leads to the next, and leaves the reader's work alone", async ({ page }) => {
  const [editor, words] = [page.locator(".view-lines").first(), page.getByRole("complementary", { name: "Messages" })];
  await append(page, "# Mine.");
  await chooseGame(page, "11. Replace, rename, remove");
  await expect(editor).toContainText("remove trait Cleave");
  await expect(words).toContainText("replace starts a rule afresh");
  await append(page, "# Scribbles.");
  await press(words, "Next lesson");
  await expect(editor).toContainText("threshold Beaten");
  await show(page, "Table");
  await press(page, "Start the fight");
  await expect(page.getByRole("heading", { name: "Hero's turn" })).toBeVisible();
  await press(words, "Back to my project");
  await expect(editor).toContainText("# Mine.");
  await expect(words).toBeEmpty();
});
