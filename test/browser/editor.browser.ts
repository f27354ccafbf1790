import { append, expect, expectAccessible, PHONE, press, show, test } from "./helpers.ts";

const lines = (page) => page.locator(".view-lines").first();
const problems = (page) => page.getByRole("group", { name: "Problems" });
const suggestions = (page) => page.locator(".suggest-widget.visible");

const BULLY = "\ntrait Bully:\n  before Attack by me if target's Hit Points <= 3:\n    add 1 to Harm\n";

/** Pasted text is taken as it is, where typed text would be indented again. */
async function write(page, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await append(page, "\n");
  await page.keyboard.press("ControlOrMeta+V");
}

test.use({ views: { results: "sweep" } });

const word = (page, text) => lines(page).getByText(text, { exact: true }).last();

test("a homebrewer's new trait goes from an error to its fix and a passing example", async ({ page }) => {
  test.slow();
  await write(page, BULLY.replace("Harm", "Harn"));
  await expect(problems(page)).toContainText("There is no value, stat, tag or feature called Harn. Did you mean Harm?");
  await expect(page.locator(".squiggly-error")).toHaveCount(1);
  await press(problems(page), "Write Harm");
  await expect(problems(page)).toContainText("No errors.");

  const example = (name, left) =>
    `example "${name}":\n  given Ada: Recruit, Bully\n  dice 5, 1\n  do Attack by Ada on Bandit\n  expect Bandit's Hit Points = ${left}\n`;
  await write(page, example("One blow fells a bandit", 0) + example("Wrong", 1));
  await expect(problems(page)).toContainText("1 of 2 examples passes.");
  await expect(problems(page)).toContainText('"Wrong" fails');
  await expect(page.locator(".example-passes")).toHaveCount(1);
  await expect(page.locator(".example-fails")).toHaveCount(1);
  await expectAccessible(page);
});

test("a test shows its odds, which follow the text", async ({ page }) => {
  await write(page, "test Luck is a Test:\n  value Pool: 3");
  // At least one 5 or 6 is 1 - (2/3)^3 on three dice, and 1 - (2/3)^4 on four.
  await expect(lines(page)).toContainText(/Success\s70.4%,\sFailure\s29.6%\s\(exact\)/);
  await page.keyboard.press("Backspace");
  await page.keyboard.type("4");
  await expect(page.getByRole("region", { name: "At the caret" })).toHaveText(
    "Luck: Success 80.2%, Failure 19.8% (exact)",
  );
});

test("a line is written from suggestions that fit", async ({ page }) => {
  await write(page, "trait Bully:\n  ");
  await page.keyboard.type("bef");
  for (const wanted of ["before", "Attack"]) {
    await expect(suggestions(page).locator(".focused")).toContainText(wanted);
    if (wanted === "Attack") await expect(suggestions(page)).not.toContainText("Cleave");
    await page.keyboard.press("Enter");
    if (wanted === "before") await page.keyboard.type("att");
  }
  await page.keyboard.type(" by me:\nadd 1 to ");
  await expect(suggestions(page)).toContainText("Harm");
  await page.keyboard.type("my hit p");
  await expect(suggestions(page).locator(".focused")).toContainText("Hit Points");
  await page.keyboard.press("Tab");
  await expect(lines(page)).toContainText(/before\sAttack\sby\sme:\s+add\s1\sto\smy\sHit\sPoints/);
  await expect(problems(page)).toContainText("No errors.");
  await page.keyboard.press("Escape");
  await expect(problems(page)).toBeFocused();
});

test("hover reads a rule back, and a name leads to the base game and to its uses", async ({ page }) => {
  await write(page, BULLY);
  await word(page, "Bully").hover();
  await expect(page.locator(".monaco-hover:visible")).toContainText(
    "Before your Attack, if the target's Hit Points are 3 or less: add 1 to Harm.",
  );
  await word(page, "Harm").click();
  await page.keyboard.press("Shift+F12");
  await expect(page.locator(".peekview-widget")).toContainText("tiny-dungeon");
  await page.keyboard.press("Escape");
  // The caret is still on Harm. A second click could miss, as the lines move while the list closes.
  await expect(page.locator(".peekview-widget")).toHaveCount(0);
  await page.keyboard.press("F12");
  await expect(page.getByLabel("File", { exact: true })).toHaveValue("tiny-dungeon");
  await expect(lines(page)).toContainText(/value\sHarm:\s1/);

  await press(page, "Outline");
  await page.keyboard.type("Cleave");
  await expect(page.locator(".quick-input-list")).toContainText("Cleave");
  await page.keyboard.press("Enter");
  await expect(lines(page)).toContainText(/trait\sCleave:/);
});

test("a rename reaches every use, leaves the bundled game alone, and is refused for a name that is taken", async ({
  page,
}) => {
  await write(page, `${BULLY}creature Thug:   Bully ,  Cleave\n`);
  async function rename(from, to) {
    await word(page, from).click();
    await page.keyboard.press("F2");
    await expect(page.locator(".rename-box input")).toBeFocused();
    await page.keyboard.type(`${to}\n`);
  }
  await rename("Bully", "Tough");
  await expect(page.getByRole("complementary", { name: "Messages" })).toContainText("Tough is already a name");
  await rename("Bully", "Brute");
  await expect(lines(page)).toContainText(/trait\sBrute:.*Thug:\s+Brute/);
  await rename("Cleave", "Hew");
  await expect(lines(page)).toContainText(/rename\strait\sCleave\sto\sHew/);
  await press(page, "Tidy");
  await expect(lines(page)).toContainText(/Thug:\sBrute,\sHew/);
  await expect(problems(page)).toContainText("No errors.");
});

const part = (dialog, name) => dialog.getByRole("group", { name, exact: true });
const readBack = (dialog) => dialog.getByRole("region", { name: "What it will do" });

async function addBothForms(page) {
  await press(page, "New house rule");
  const dialog = page.getByRole("dialog");
  await press(dialog, "Add a condition");
  await expect(readBack(dialog)).toHaveText(
    "Once the dice are rolled for any Attack, if 2 or more dice show 6: add 1 to Harm.",
  );
  await press(dialog, "Add it");
  await expect(dialog).toContainText("Give it a name.");
  await dialog.getByLabel("Name").fill("double sixes");
  await expectAccessible(page);
  await press(dialog, "Add it");
  await expect(dialog).toBeHidden();

  await press(page, "New race");
  await dialog.getByLabel("Name").fill("Dwarf");
  await expect(dialog).toContainText("Dwarf is already a heritage");
  await dialog.getByLabel("Name").fill("Ifrit");
  await part(dialog, "Always").getByLabel("Amount").fill("7");
  await press(dialog, "Add a lasting effect");
  await dialog.getByLabel("Lasting effect").last().selectOption("Ignore harm");
  await dialog.getByLabel("What is ignored").selectOption({ label: "Fire Damage" });
  await expect(readBack(dialog)).toContainText("Max Hit Points are 7.");
  await expect(readBack(dialog)).toContainText(
    "Before any Damage to you, if it is tagged Fire: the Damage is prevented.",
  );
  await press(dialog, "Add it");
  await expect(dialog).toBeHidden();
}

const PROOF = `
example "Both forms hold in play":
  given Ada: Ifrit
  dice 6, 6, 6, 6
  do Attack by Dragon on Ada
  expect Ada's Hit Points = 7
  do Attack by Ogre on Ada
  expect Ada's Hit Points = 5
`;

test("a GM adds a house rule and a race without typing a keyword", async ({ page }) => {
  await expect(lines(page)).toContainText("extends");
  await addBothForms(page);
  await expect(lines(page)).toContainText(/rule\sDouble\sSixes:.*heritage\sIfrit:/);
  await write(page, PROOF);
  await expect(problems(page)).toContainText("1 of 1 example passes.");
});

test("a form keeps what was picked through a change of moment, and says what does not fit", async ({ page }) => {
  await press(page, "New house rule");
  const dialog = page.getByRole("dialog");
  const moveTo = (label) => dialog.getByLabel("At what moment").selectOption({ label });
  await dialog.getByLabel("Name").fill("Double Sixes");
  await press(dialog, "Add a condition");
  await part(dialog, "Then").getByLabel("Amount").fill("2");

  await moveTo("when it is over");
  await expect(part(dialog, "Then")).toContainText("“Change a figure” does not fit this moment.");
  await expect(readBack(dialog)).toHaveText(/^Part of this does not fit/);
  await press(dialog, "Add it");
  await expectAccessible(page);

  await moveTo("before the roll");
  await expect(part(dialog, "Then")).not.toContainText("does not fit");
  await expect(part(dialog, "If")).toContainText("“Faces” does not fit this moment.");
  await dialog.getByLabel("What happens").selectOption("Turn");
  await dialog.getByLabel("What happens").selectOption("Attack");

  await moveTo("once the dice are rolled");
  await expect(readBack(dialog)).toHaveText(
    "Once the dice are rolled for any Attack, if 2 or more dice show 6: add 2 to Harm.",
  );
  await press(dialog, "Add it");
  await expect(lines(page)).toContainText(/add\s2\sto\sHarm/);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a text box stands in, with the same fixes and forms, and Monaco is never fetched", async ({ page }) => {
    const box = (await show(page, "Write")).getByRole("textbox", { name: "The rules" });
    await addBothForms(page);
    await box.fill(`${await box.inputValue()}${PROOF}\ntrait Quick:`);
    await box.pressSequentially("\nadd 5 to Sped");
    await expect(box).toHaveValue(/trait Quick:\n {2}add 5 to Sped$/);
    await expectAccessible(page);
    await press(problems(page), "Write Speed");
    await expect(problems(page)).toContainText("No errors. 1 of 1 example passes.");
    const fetched = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    expect(fetched.filter((name) => name.includes("monaco"))).toEqual([]);
  });
});
