// What the tests of the Table view share.
import { expect, press, show } from "./helpers.ts";

export const now = (page) => page.getByRole("region", { name: "Now" });
export const heading = (page) => now(page).getByRole("heading");
export const log = (page) => page.getByRole("region", { name: "Log" });
export const creature = (page, name) => page.getByRole("region", { name: "Creatures" }).getByRole("button", { name });
export const fault = (page) => page.getByRole("tabpanel", { name: "Table" }).getByRole("alert");
export const section = (page, name) => page.getByRole("tablist", { name: "Table" }).getByRole("tab", { name }).click();
export const settled = (page) => expect(page.locator('.game[aria-busy="false"]')).toBeVisible();

export async function move(page, name) {
  await settled(page);
  await press(page, name);
  await settled(page);
}

export async function roll(page, faces) {
  await page.getByLabel("They show").fill(faces);
  await move(page, "Enter");
}

export const who = (page, side) =>
  page.getByRole("region", { name: `Side ${side}` }).getByLabel("Who", { exact: true });

export async function setUp(page, ...sides) {
  await show(page, "Table");
  await page.getByLabel("Encounter", { exact: true }).selectOption("Your own");
  for (const [at, text] of sides.entries()) {
    await press(page.getByRole("region", { name: `Side ${at + 1}` }), "Add");
    await who(page, at + 1).fill(text);
  }
}

/** The Recruit against the Ogre, with real dice. The Recruit goes first. */
export async function duel(page) {
  await setUp(page, "Recruit", "Ogre");
  await page.getByRole("switch", { name: "Real dice" }).check();
  await press(page, "Start the fight");
  await roll(page, "6 6");
  await roll(page, "1, 1");
  await expect(heading(page)).toHaveText("Recruit's turn");
}
