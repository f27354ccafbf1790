import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import sirv from "sirv";
import { append, expect, messages, press, reload, show, test } from "./helpers.ts";

test.use({ views: { results: "sweep" } });

const PATH = "/club/tools/";

/** Serves the site under a path. `site.worker`, once set, stands for a later build, and `site.missing` matches files that it lacks. */
async function host() {
  const files = sirv("dist/playground", { dev: true });
  const site = {};
  const server = createServer((request, response) => {
    if (!request.url.startsWith(PATH) || site.missing?.test(request.url)) return response.writeHead(404).end();
    request.url = request.url.slice(PATH.length - 1);
    if (!site.worker || request.url !== "/service-worker.js") return files(request, response);
    return response.writeHead(200, { "content-type": "text/javascript" }).end(site.worker);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  site.url = `http://127.0.0.1:${server.address().port}${PATH}`;
  site.stop = () => server.close().closeAllConnections();
  return site;
}

const nextWorker = () => readFileSync("dist/playground/service-worker.js", "utf8").replace('VERSION = "', "$&next-");

const controlled = (page) =>
  expect.poll(() => page.evaluate(() => Boolean(navigator.serviceWorker.controller))).toBe(true);

test("from a sub-path, it takes up a new version, and then works with the server gone", async ({
  open,
  newProfile,
}) => {
  const site = await host();
  const page = await open(await newProfile({ serviceWorkers: "allow" }), site.url);
  await controlled(page);
  await append(page, "trait Stout");

  site.worker = nextWorker();
  await reload(page);
  await page.evaluate(async () => (await navigator.serviceWorker.ready).update());
  await Promise.all([page.waitForEvent("load"), press(page, "Use it now")]);
  await expect.poll(() => page.evaluate(() => caches.keys())).toEqual([expect.stringContaining("next-")]);

  site.stop();
  await reload(page);
  await expect(page.locator(".view-lines").first()).toContainText("trait Stout");
  await press(page, "Cheat sheet");
  await expect(page.getByRole("heading", { name: "Cheat sheet" })).toBeVisible();
  await expect(await show(page, "Graph")).toContainText("Fighting Chance");
});

test("a first visit's tab hears of an update, and a newer link survives it", async ({ open, newProfile }) => {
  const site = await host();
  const profile = await newProfile({ serviceWorkers: "allow" });
  const first = await open(profile, site.url);
  await controlled(first);
  site.worker = nextWorker();
  const second = await open(profile, `${site.url}#share=2.abc`);
  await expect(messages(second)).toContainText("This link is version 2");
  await second.evaluate(async () => (await navigator.serviceWorker.ready).update());
  await expect(messages(first)).toContainText("A new version of Houserule is ready.");
  await Promise.all([first.waitForEvent("load"), second.waitForEvent("load"), press(second, "Use it now")]);
  await expect(second).toHaveURL(/#share=2\.abc$/);
  site.stop();
  await expect(await show(first, "Graph")).toContainText("Fighting Chance");
});

test("a file that the host lacks is named, and the rest works offline", async ({ open, newProfile }) => {
  const site = await host();
  site.missing = /balance-pane.*\.js/;
  const page = await open(await newProfile({ serviceWorkers: "allow" }), site.url);
  await expect(messages(page)).toContainText(/will not work offline: its host did not supply assets\/balance-pane/);
  await controlled(page);
  site.missing = /./;
  await page.reload();
  await expect(await show(page, "Graph")).toContainText("Fighting Chance");
  await expect(messages(page)).toContainText("balance-pane");

  site.missing = undefined;
  await page.reload();
  const kept = () =>
    page.evaluate(async () =>
      (await (await caches.open((await caches.keys())[0])).keys()).map(({ url }) => url).join(),
    );
  await expect.poll(kept).toContain("balance-pane");
  site.stop();
});

test.describe("on a first visit", () => {
  test.use({ views: {} });

  test("the page is usable before the editor has loaded", async ({ context, open }) => {
    let held = 0;
    await context.route(/monaco.*\.js$/, () => held++);
    const page = await open(context);
    await expect(page.locator(".editor")).toHaveAttribute("data-preview", /rule Fighting Chance/);
    await expect(page.getByRole("figure", { name: "Chances" })).toContainText("50.0%");
    await expect(await show(page, "Graph")).toContainText("Fighting Chance");
    await expect.poll(() => held).toBeGreaterThan(0);
  });
});

test("the page's policy refuses to run text as code", async ({ context, address }) => {
  const page = await context.newPage();
  await page.goto(address);
  const refused = await page.evaluate(
    () =>
      new Promise((done) => {
        addEventListener("securitypolicyviolation", ({ blockedURI }) => done(blockedURI));
        // oxlint-disable-next-line typescript/no-implied-eval
        setTimeout("0");
      }),
  );
  expect(refused).toBe("eval");
});
