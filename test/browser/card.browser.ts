// The card under the editor, from an overpowered trait to a fair one.
import { append, editor, expect, expectAccessible, press, show, test } from "./helpers.ts";

const SLOW = { timeout: 280_000 };
const cardOf = (page) => page.getByRole("region", { name: "At the caret" });
const picture = (page, name) => process.env.SHOTS && page.screenshot({ path: `${process.env.SHOTS}/${name}.png` });

test("an overpowered trait is made fair without leaving the editor", async ({ page }) => {
  test.setTimeout(900_000);
  await append(page, "\ntrait Stout:\n  add 6 to Max Hit Points");
  const card = cardOf(page);
  await expect(card).toContainText("Stout is about as good as 6 Hit Points", SLOW);
  await expect(card).toContainText(/ranks [12] of \d+ traits/, SLOW);
  await press(card, "Stop");
  await expect(card.getByRole("progressbar")).toHaveCount(0);

  // Tough adds 2.
  await card.getByLabel("To match").selectOption("Tough");
  await expect(card).toContainText("With 2 in place of 6, Stout matches Tough.", SLOW);
  await picture(page, "overpowered");
  await expectAccessible(page);
  await page.locator(".fair-value").first().click();
  await expect(editor(page)).toContainText(/add\s2\sto\sMax\sHit\sPoints/);
  await expect(card).toContainText("At 2, Stout matches Tough.", SLOW);
  await expect(card).toContainText(/about as good as 2 Hit Points.*level with.*Tough/);
  await expect(page.locator(".fair-value")).toHaveCount(0);

  await expect(card).toContainText(/played well.*Best with.*strongest legal build .* with Stout .* without/, SLOW);
  const view = await show(page, "Balance");
  await expect(view).toContainText("Stout: about as good as 2 Hit Points, level with", SLOW);
  await expect(view).toContainText("Acrobat: Test with Acrobatics: Success 56% → 70%.");
  await expect(view).toContainText("Played well.", SLOW);
  await picture(page, "fair");

  await card.getByRole("button", { name: /^Write 3,/ }).click();
  await expect(editor(page)).toContainText(/add\s3\sto\sMax\sHit\sPoints/);
});

test("a trait with a choice in it is told when to use it", async ({ page }) => {
  test.setTimeout(600_000);
  await append(
    page,
    '\ntrait Reckless:\n  before Attack by me:\n    may "Overreach":\n      add 1 to Harm\n      subtract 1 from my Hit Points',
  );
  await expect(cardOf(page)).toContainText(/When to use it\s*Asked "Overreach", .* if /, SLOW);
  await picture(page, "choice");
});
