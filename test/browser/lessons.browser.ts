import {
  append,
  chooseGame,
  expect,
  messages,
  openText,
  press,
  reload,
  show,
  storedProjects,
  test,
} from "./helpers.ts";

test.use({ views: { results: "sweep" } });

test("a lesson opens with its words, leads to the next, and leaves the reader's work alone", async ({ page }) => {
  const editor = page.locator(".view-lines").first();
  const words = page.getByRole("complementary", { name: "Messages" });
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

test("the tour keeps its place over edits, reloads and a new game, and leaves no projects", async ({ page }) => {
  await append(page, "# Mine.");
  await chooseGame(page, "11. Replace, rename, remove");
  await expect(messages(page)).toContainText("replace starts a rule afresh");
  await append(page, "# Scribbles.");
  await reload(page);
  await expect(messages(page)).toContainText("replace starts a rule afresh");
  expect(await openText(page)).toContain("# Scribbles.");

  await chooseGame(page, "Start a new game…");
  await expect(messages(page)).toContainText("The tour waits at lesson 11");
  await press(page, "Back to the lesson");
  await expect(messages(page)).toContainText("replace starts a rule afresh");
  expect(await openText(page)).toContain("# Scribbles.");
  await press(page, "Project");
  await press(page, "Start it again");
  expect(await openText(page)).not.toContain("# Scribbles.");

  await press(page, "Next lesson");
  await expect(page.getByLabel("Game", { exact: true })).toHaveValue("lesson-12");
  await reload(page);
  await press(page, "Back to my project");
  await expect(page.getByLabel("Game", { exact: true })).toHaveValue("my-game");
  expect(Object.values(await storedProjects(page))).toMatchObject([
    { files: [{ text: expect.stringContaining("# Mine.") }, { name: "my-game" }] },
  ]);
});
