// `test` gives a page with the built playground open, and fails on any console error or request to another site.
// For a phone: `test.use(PHONE)`. For a second tab: `open(context)`. For another person: `open(await newProfile())`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

export { expect };

export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true };

export const test = base.extend({
  // The views that a page opens at, as after a reload. Monaco and the first chart are most of what opening costs,
  // while the shelf and Sweep do no work until they are asked.
  views: [undefined, { option: true }],

  address: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = spawn(process.execPath, ["dist/houserule.js", "playground", "--port", "0", "--no-open"]);
      const [said] = await once(server.stdout, "data");
      await use(/http:\S+/.exec(String(said))[0]);
      server.kill();
    },
    { scope: "worker" },
  ],

  open: async ({ address, views }, use) => {
    const faults = [];
    await use(async (context, url = address) => {
      const page = await context.newPage();
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("request", (request) => {
        if (request.url().startsWith("http") && new URL(request.url()).origin !== new URL(url).origin)
          faults.push(request.url());
      });
      if (views) await page.addInitScript((state) => history.state ?? history.replaceState(state, ""), views);
      await page.goto(url);
      await expect(page.getByRole("main")).toBeVisible();
      return page;
    });
    expect(faults).toEqual([]);
  },

  newProfile: async ({ browser, viewport }, use) => {
    const contexts = [];
    await use(async (options = {}) => {
      contexts.push(await browser.newContext({ viewport, serviceWorkers: "block", ...options }));
      return contexts.at(-1);
    });
    for (const context of contexts) await context.close();
  },

  page: async ({ context, open }, use) => use(await open(context)),
});

export const press = (within, name) => within.getByRole("button", { name, exact: true }).click();

/** Goes to a view such as "Write" or "Table", on a desktop or a phone. */
export async function show(page, name) {
  const docked = page.getByRole("navigation", { name: "Views" }).getByRole("button", { name, exact: true });
  await docked
    .or(page.getByRole("tab", { name, exact: true }))
    .first()
    .click();
  return page.getByRole("tabpanel", { name, exact: true });
}

export const chooseGame = (page, label) => page.getByRole("banner").getByLabel("Game").selectOption({ label });

/** Reloads once all is saved. */
export async function reload(page) {
  await expect(page.locator("[data-saving]")).toHaveCount(0);
  await page.reload();
}

/** Fails on whatever axe finds serious, in light and in dark. */
export async function expectAccessible(page) {
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    // The page has no frames, so axe needs no second page to gather its findings in.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    // Only colours differ in the dark.
    if (colorScheme === "dark") axe.withRules(["color-contrast", "link-in-text-block"]);
    const { violations } = await axe.analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme}: ${id}: ${html}`))).toEqual([]);
  }
}

/** Adds text to the end of the open file, on a desktop. */
export async function append(page, text) {
  await show(page, "Write");
  await page.locator(".view-lines").first().click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText(text);
}

/** Drops files, given as `{ name: text or bytes }`, on the page. */
export async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle(
    (given) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of given) transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    },
    Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
  );
  await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
}

/** The file that pressing a button downloads. */
export async function downloaded(page, within, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(within, button)]);
  return { name: download.suggestedFilename(), text: await readFile(await download.path(), "utf8") };
}
