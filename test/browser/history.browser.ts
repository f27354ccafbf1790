import {
  addByForm,
  append,
  chooseGame,
  downloaded,
  drop,
  editor,
  expect,
  expectAccessible,
  messages,
  openText,
  press,
  reload,
  shareLink,
  show,
  storedProjects,
  switchProject,
  test,
} from "./helpers.ts";

test.use({ views: { results: "sweep" } });

const dialog = (page) => page.getByRole("dialog");
const fileNames = async (page) => (await storedProjects(page)).first?.files.map(({ name }) => name);

test("a form's Undo takes only its rule, whatever was unticked, typed or switched since", async ({ page }) => {
  const before = await openText(page);
  await addByForm(page, "Hard Knocks");
  await append(page, "# Later.");
  await show(page, "House rules");
  await page.getByRole("checkbox", { name: "My house rules" }).uncheck();
  await chooseGame(page, "NoteQuest");
  await press(messages(page), "Undo");
  await expect.poll(async () => (await storedProjects(page)).first.files[0].text).toBe(`${before}\n# Later.`);

  await addByForm(page, "Light Blows");
  await switchProject(page, "New project");
  await expect(messages(page)).toBeEmpty();
});

test("Ctrl+Z never brings in another project's text", async ({ page }) => {
  await append(page, "# Mine.");
  const mine = await openText(page);
  await switchProject(page, "New project");
  await append(page, "# Theirs.");
  await switchProject(page, "Open My table");
  await editor(page).click();
  await page.keyboard.press("ControlOrMeta+Z");
  expect(await openText(page)).toBe(mine);
});

test("a wiped file is restored after a reload, which can be undone, and no version is given away", async ({ page }) => {
  await append(page, "# Secret.");
  const whole = await openText(page);
  await editor(page).click();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.insertText("#");
  await reload(page);
  await press(page, "Project");
  expect((await downloaded(page, page, "Download the project")).text).not.toContain("Secret");
  await press(page, "Close");
  await press(page, "History");
  await expect(dialog(page).locator("ins").last()).toHaveText("+ # Secret.");
  await expectAccessible(page);
  await press(page, "Restore");
  expect(await openText(page)).toBe(whole);
  await press(messages(page), "Undo");
  expect(await openText(page)).toBe("#");
});

test("History has what a dropped file replaced, a reset game and a deleted file", async ({ page }) => {
  const latest = async (file) => {
    await press(page, "History");
    await dialog(page).getByLabel("Versions of").selectOption(file);
    return (await downloaded(page, dialog(page), "Download")).text;
  };
  await append(page, "# 1");
  const mine = await openText(page);
  await drop(page, { "my-tiny-dungeon.rules": mine.replace("# 1", "# 2") });
  await press(page, "Replace it");
  expect(await latest("my-tiny-dungeon")).toBe(mine);
  await press(page, "Close");

  await page.getByLabel("File", { exact: true }).selectOption("tiny-dungeon");
  await append(page, "# 3");
  await press(page, "Edited");
  await press(page, "Reset to the original");
  await press(page, "Reset");
  expect(await latest("tiny-dungeon")).toMatch(/# 3$/);
  await press(page, "Close");

  await press(await show(page, "House rules"), "Delete My house rules");
  await press(page, "Delete");
  await show(page, "Write");
  await latest({ label: "my-tiny-dungeon (deleted)" });
  await press(page, "Restore");
  await expect(editor(page)).toContainText("# 2");
});

test("one's own game is held against an earlier version, which can be pinned", async ({ page }) => {
  const game = (needs) =>
    `ruleset "Darts"\ntest Throw:\n  roll 1d6\n  outcome Hit: sum(dice) >= ${needs}\n  outcome Miss: otherwise\n`;
  const replace = async (needs) => {
    await drop(page, { "darts.rules": game(needs) });
    await press(page, "Replace it");
  };
  await drop(page, { "darts.rules": game(4) });
  await press(page, "A game of its own");
  const changes = await show(page, "Changes");
  await expect(changes).toContainText("Held against Darts as it stands");
  await replace(5);
  await expect(changes).toContainText("Held against Darts as it was today at");
  // Three faces of six, then two, then one.
  await expect(changes.getByRole("figure", { name: "Chances" })).toContainText(/50(\.0)?%.*33\.3%/);
  await press(changes, "Start from now");
  await replace(6);
  await reload(page);
  await expect(changes.getByRole("group", { name: "Held against" })).toContainText("pinned");
  await expect(changes.getByRole("figure", { name: "Chances" })).toContainText(/33\.3%.*16\.7%/);
  await press(changes, "Unpin");
  await expect(changes.getByRole("figure", { name: "Chances" })).toContainText(/50(\.0)?%.*16\.7%/);
  await switchProject(page, "New project");
  await expect(changes.getByRole("figure", { name: "Chances" })).toContainText("the game as written");
});

test("Cancel on a dropped file adds nothing, and a deleted game takes its house rules until Undo", async ({ page }) => {
  await drop(page, { "stray.rules": "tag Windy" });
  await press(page, "Cancel");
  await drop(page, { "extra.rules": "extends skirmish\ntag Windy", "skirmish.rules": "test Shot: roll 1d8" });
  await press(page, "A game of its own");
  await expect.poll(() => fileNames(page)).toEqual(["my-tiny-dungeon", "skirmish", "extra"]);
  await press(await show(page, "House rules"), "Delete this game");
  await expect(dialog(page)).toContainText("Its house rules go with it: extra.");
  await press(page, "Delete");
  await expect.poll(() => fileNames(page)).toEqual(["my-tiny-dungeon"]);
  await press(messages(page), "Undo");
  await expect(page.getByRole("list", { name: "In play" })).toHaveText("extra");
  await expect(page.getByLabel("Game", { exact: true })).toHaveValue("skirmish");
});

test("a project that another tab deletes can be kept, with its history", async ({ page, context, open }) => {
  await append(page, "# Mine.");
  const second = await open(context);
  await switchProject(second, "New project");
  await press(second, "Project");
  await press(second, "Delete My table");
  await press(second, "Delete");
  await expect(messages(page)).toContainText("This project was deleted in another tab.");
  await expect(page.getByRole("banner")).not.toContainText("saved");
  await press(page, "Keep it");
  await expect(messages(page)).toBeEmpty();
  await reload(page);
  await expect(editor(page)).toContainText("# Mine.");
  await press(page, "History");
  await expect(dialog(page).locator("del").last()).toHaveText("- # Mine.");
});

test("Back leads to the project that was left, and namesakes can be told apart", async ({ page, context, open }) => {
  const name = (tab) => tab.locator(".project-name");
  await append(page, "# Mine.");
  const link = await shareLink(page);
  await page.goto(link);
  await expect(name(page)).toHaveText("My table (shared)");
  await append(page, "# Theirs.");
  await expect(page).not.toHaveURL(/#/);
  await page.goBack();
  await expect(name(page)).toHaveText("My table · saved");
  await page.goForward();
  await expect(name(page)).toHaveText("My table (shared) · saved");

  const second = await open(context, link);
  await expect(name(second)).toHaveText("My table (shared) 2");
  await press(second, "Keep it");
  await press(second, "Project");
  await dialog(second).getByLabel("Name").fill("My table (shared)");
  await expect(second.locator("[data-saving]")).toHaveCount(0);
  await second.close();
  await page.goto(link);
  await press(page, "Back to my project");
  await expect(name(page)).toHaveText("My table · saved");
  await press(page, "Project");
  await expect(dialog(page).getByRole("listitem")).toHaveText(
    Array(2).fill(/My table \(shared\) \([12] of 2\)Tiny Dungeon · 1 file · changed today at/),
  );
});

test("the browser is asked to keep the work, and its refusal is said once", async ({ context, open }) => {
  await context.addInitScript(() => (navigator.storage.persist = async () => ((window.wasAsked = true), false)));
  const page = await open(context);
  expect(await page.evaluate(() => window.wasAsked)).toBeUndefined();
  await append(page, "# Mine.");
  await expect(messages(page)).toContainText("This browser may clear your saved work");
  await reload(page);
  await press(page, "Project");
  await expect(dialog(page)).toContainText("This browser may clear your saved work");
  await expect(messages(page)).toBeEmpty();
});
