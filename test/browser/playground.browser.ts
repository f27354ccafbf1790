import { spawn } from "node:child_process";
import { once } from "node:events";
import { test as base, expect } from "@playwright/test";

let server;
let address;

base.beforeAll(async () => {
  server = spawn(process.execPath, ["dist/houserule.js", "playground", "--port", "0", "--no-open"]);
  const [said] = await once(server.stdout, "data");
  address = /http:\S+/.exec(String(said))[0];
});
base.afterAll(() => server.kill());

const test = base.extend({
  page: async ({ page }, use) => {
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "request",
      (request) => request.url().startsWith("http") && !request.url().startsWith(address) && faults.push(request.url()),
    );
    await page.goto(address);
    await expect(page.locator(".view-line").first()).toContainText("ruleset");
    await use(page);
    expect(faults).toEqual([]);
  },
});

const result = (page) => page.getByRole("region", { name: "Result" });
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function writeHouseRule(page, text) {
  await page.getByRole("button", { name: "My house rules" }).click();
  await page.locator(".view-lines").click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type(text);
}

test("a GM changes a rule of Tiny Dungeon, and the next roll obeys it and says why", async ({ page }) => {
  await page.getByLabel("Real dice").fill("2 3 1");
  await press(page, "Roll");
  await expect(result(page).getByRole("heading")).toHaveText("Failure");
  const advantage = result(page).getByRole("listitem").filter({ hasText: "Pool 2 → 3" });
  await expect(advantage).toContainText("Advantage, from Weapon Mastery");

  // The link selects the step that added the die, so typing replaces it.
  await advantage.getByRole("button").click();
  await page.keyboard.type("set Pool to 4");
  await expect(result(page)).toContainText("The rules have changed since");
  await page.getByLabel("Real dice").fill("2 3 1 6");
  await press(page, "Roll");
  await expect(result(page).getByRole("heading")).toHaveText("Success");
  await expect(result(page)).toContainText("Pool 2 → 4");
  await expect(result(page)).toContainText("Ogre's Hit Points 6 → 5");
  await expect(result(page)).toContainText("not used: Cleave (Ogre is still standing)");

  await page.reload();
  await page.getByLabel("Real dice").fill("2 3 1 6");
  await press(page, "Roll");
  await expect(result(page)).toContainText("Pool 2 → 4");
});

test("keywords, names and comments each have their own colour", async ({ page }) => {
  const colourOf = (text) =>
    page
      .locator(".view-line span span", { hasText: text })
      .first()
      .evaluate((span) => getComputedStyle(span).color);
  await expect.poll(async () => new Set(await Promise.all([/^option/, /^Zones/, /^#/].map(colourOf))).size).toBe(3);
});

test("a mistake is marked as it is typed, stops play, and is mended with one click", async ({ page }) => {
  await writeHouseRule(page, "trait Hale:\nadd 1 to Max Hit Pionts");
  await expect(page.getByRole("status").first()).toHaveText("1 error");
  await expect(page.locator(".squiggly-error")).toHaveCount(1);
  await press(page, "Roll");
  await expect(result(page)).toContainText("Did you mean Max Hit Points?");

  await press(page, "Write Max Hit Points");
  await expect(page.getByRole("status").first()).toContainText(/No errors\. (\d+) of \1 examples pass/);
  await page.getByLabel("On", { exact: true }).fill("Ogre, Hale");
  await page.getByLabel("Real dice").fill("6 6 6");
  await press(page, "Roll");
  await expect(result(page)).toContainText("Ogre's Hit Points 7 → 6");
});

test("text in the rules is shown as text", async ({ page }) => {
  await writeHouseRule(page, 'rule Shout:\nbefore Attack: say "<img src=x><b>boo</b>"');
  await press(page, "Roll");
  await expect(result(page)).toContainText("<img src=x><b>boo</b>");
  await expect(result(page).locator("img, b")).toHaveCount(0);
});

for (const game of ["Tiny Dungeon", "The D2 System", "NoteQuest", "NoteQuest Evolved", "DR&D"]) {
  test(`${game}: a fight runs to its end`, async ({ page }) => {
    await page.getByLabel("Ruleset").selectOption({ label: game });
    await press(page, "A fight");
    await page.getByLabel("Seed").fill("7");
    await press(page, "Fight");
    await expect(result(page).getByRole("heading")).toHaveText(/^(Side [12] wins|A draw) after \d+ rounds?/);
    await expect(result(page)).toContainText("Round 1");
  });
}
