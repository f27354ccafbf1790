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
    const errors = [];
    await use(async (context, url = address) => {
      const page = await context.newPage();
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      page.on("pageerror", (error) => errors.push(error.message));
      page.on("request", (request) => {
        if (request.url().startsWith("http") && new URL(request.url()).origin !== new URL(url).origin)
          errors.push(request.url());
      });
      // A browser under test refuses to keep storage for good, and the page would say so in the middle of every test.
      await page.addInitScript(() => (StorageManager.prototype.persist = async () => true));
      if (views) await page.addInitScript((state) => history.state ?? history.replaceState(state, ""), views);
      await page.goto(url);
      await expect(page.getByRole("main")).toBeVisible();
      return page;
    });
    expect(errors).toEqual([]);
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

export const editor = (page) => page.locator(".view-lines").first();
export const messages = (page) => page.getByRole("complementary", { name: "Messages" });

/** The whole text of the file in the editor. */
export async function openText(page) {
  await show(page, "Write");
  return (await downloaded(page, page, "Download this file")).text;
}

/** Adds the house rule that the form starts with, from the shelf, where a banner then offers to undo it. */
export async function addByForm(page, name) {
  await press(await show(page, "House rules"), "New house rule");
  await page.getByRole("dialog").getByLabel("Name", { exact: true }).fill(name);
  await press(page, "Add it");
  await expect(messages(page)).toContainText(`${name} is in play`);
}

export async function shareLink(page) {
  await press(page, "Share");
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(/#share/);
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await press(page, "Close");
  return link;
}

/** Presses a button of the Project dialog that leads to another project. */
export async function switchProject(page, button) {
  await press(page, "Project");
  await press(page.getByRole("dialog"), button);
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

/** Every project in the browser's storage, by id. */
export const storedProjects = (page) =>
  page.evaluate(async () => {
    const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const database = await result(indexedDB.open("houserule"));
    const store = database.transaction("projects").objectStore("projects");
    const [ids, texts] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    database.close();
    return Object.fromEntries(ids.map((id, index) => [id, JSON.parse(texts[index])]));
  });
