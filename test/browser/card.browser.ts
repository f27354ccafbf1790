// The card under the editor, from an overpowered trait to a fair one.
import { append, drop, editor, expect, expectAccessible, press, show, test } from "./helpers.ts";

const GAME = `extends fights
kind trait
tag Sunny
stat Aim: 3
stat Most: 3
track Hearts: starts at Most, at least 0
threshold Down if Hearts = 0: give Out
action Strike:
  target enemy
  value Needs: my Aim
  value Harm: 1
  roll 1d6
  outcome Hit: dice <= Needs
  outcome Miss: otherwise
  on Hit: subtract Harm from target's Hearts
trait Hale: add 1 to Most
trait Tough: add 2 to Most
trait Keen: add 1 to Aim
trait Basking:
  before Strike by me if Sunny: add 1 to Needs
creature Ada
creature Imp
creature Novice:
  choose 2 different from traits
encounter Bout: Ada vs Imp
`;

const cardOf = (page) => page.getByRole("region", { name: "At the caret" });
const SLOW = { timeout: 90_000 };

/** Pasted text is taken as it is, where typed text would be indented again. */
async function writeInGame(page, text) {
  await drop(page, { "duel.rules": GAME });
  await press(page, "A game of its own");
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await append(page, "\n");
  await page.keyboard.press("ControlOrMeta+V");
}

test.use({ views: { results: "sweep" } });

test("an overpowered trait is made fair without leaving the editor", async ({ page }) => {
  await writeInGame(page, "trait Stout:\n  add 4 to Most");
  const card = cardOf(page);
  await expect(card).toContainText("Stout is about as good as 4 Hearts, and ranks 1 of 4 traits", SLOW);
  await card.getByLabel("To match").selectOption("Tough");
  await expect(card).toContainText("With 2 in place of 4, Stout matches Tough.", SLOW);
  await expectAccessible(page);

  await page.locator(".fair-value").first().click();
  await expect(editor(page)).toContainText(/Stout:\s+add\s2\sto\sMost/);
  await expect(card).toContainText("At 2, Stout matches Tough.", SLOW);
  await expect(card).toContainText(/about as good as 2 Hearts.*level with Tough/);
  await expect(page.locator(".fair-value")).toHaveCount(0);
  await expect(card).toContainText(/played well.*Best with\s*Tough\..*with Stout .* without/, SLOW);

  const view = await show(page, "Balance");
  await expect(view.getByRole("figure").first()).toContainText(/1\. Tough.*1\. Stout/s, SLOW);
  await expect(view).toContainText("Basking: Strike with Sunny: Hit 50% → 67%.");
  await view.getByLabel("In", { exact: true }).selectOption({ label: "Strike" });
  await expect(view.getByRole("figure").first()).toContainText(/1\. Keen.*\+16\.7/s, SLOW);

  await card.getByRole("button", { name: /^Write 3,/ }).click();
  await expect(editor(page)).toContainText(/Stout:\s+add\s3\sto\sMost/);
});

test("a trait with a choice in it is told when to use it", async ({ page }) => {
  await writeInGame(
    page,
    'trait Reckless:\n  before Strike by me:\n    may "Overreach":\n      add 1 to Harm\n      subtract 1 from Needs',
  );
  // A second point of harm is wasted on a foe with one Heart.
  await expect(cardOf(page)).toContainText(/When to use it\s*Asked "Overreach", say .* if .*Hearts/, SLOW);
});
