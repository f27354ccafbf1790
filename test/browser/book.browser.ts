import { downloaded, expect, press, show, test } from "./helpers.ts";

test.use({ views: { rules: "shelf", results: "sweep" } });

const sheetsIn = (pdf) => pdf.toString("latin1").match(/\/Type \/Page\b/g).length;

test("the cheat sheet prints on two pages, with nothing of the playground around it", async ({ page }) => {
  await press(page, "Cheat sheet");
  await expect(page.getByRole("heading", { name: "What each game calls things" })).toBeAttached();
  for (const format of ["A4", "Letter"]) expect(sheetsIn(await page.pdf({ format }))).toBe(2);
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("banner")).toBeHidden();
});

test("the handout prints on one sheet, and the cards nine to a sheet", async ({ page, context }) => {
  const shelf = await show(page, "House rules");
  await shelf.getByRole("checkbox", { name: "Riposte" }).check();
  await press(page, "Keep the sample");
  await press(shelf, "Print for the table");
  const dialog = page.getByRole("dialog");
  const preview = dialog.frameLocator("iframe");
  await expect(preview.getByRole("main")).toContainText(/Fighting Chance.*Riposte.*33\.3%50\.0%/s);
  expect((await downloaded(page, dialog, "Markdown")).text).toContain("### Riposte (trait)");

  await press(dialog, "Print");

  const paper = await context.newPage();
  async function sheets(format) {
    await paper.setContent((await downloaded(page, dialog, "HTML")).text);
    return sheetsIn(await paper.pdf({ format }));
  }
  expect(await sheets("Letter")).toBe(1);

  await dialog.getByRole("tab", { name: "Cards" }).click();
  await expect(preview.getByRole("heading", { name: "Dragon" })).toBeAttached();
  const cards = await preview.getByRole("article").count();
  for (const format of ["A4", "Letter"]) expect(await sheets(format)).toBe(Math.ceil(cards / 9));
  const heights = await paper.getByRole("article").evaluateAll((all) => all.map((card) => card.offsetHeight));
  expect(new Set(heights).size).toBe(1);

  await dialog.getByRole("tab", { name: "Whole game" }).click();
  await preview.getByRole("link", { name: "Traits" }).click();
  await expect(preview.getByRole("heading", { name: "Traits", exact: true })).toBeInViewport();
});
