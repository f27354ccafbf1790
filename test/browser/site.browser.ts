import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import sirv from "sirv";
import { append, expect, press, reload, show, test } from "./helpers.ts";

test.use({ views: { results: "sweep" } });

const PATH = "/club/tools/";

/** Serves the site under a path. `site.worker`, once set, stands for a later build. */
async function host() {
  const files = sirv("dist/playground", { dev: true });
  const site = {};
  const server = createServer((request, response) => {
    if (!request.url.startsWith(PATH)) return response.writeHead(404).end();
    request.url = request.url.slice(PATH.length - 1);
    if (!site.worker || request.url !== "/service-worker.js") return files(request, response);
    return response.writeHead(200, { "content-type": "text/javascript" }).end(site.worker);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  site.url = `http://127.0.0.1:${server.address().port}${PATH}`;
  site.stop = () => server.close().closeAllConnections();
  return site;
}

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

  site.worker = readFileSync("dist/playground/service-worker.js", "utf8").replace('VERSION = "', "$&next-");
  await reload(page);
  await page.evaluate(async () => (await navigator.serviceWorker.ready).update());
  await Promise.all([page.waitForEvent("load"), press(page, "Use it now")]);
  await expect.poll(() => page.evaluate(() => caches.keys())).toEqual([expect.stringContaining("next-")]);

  site.stop();
  await reload(page);
  await expect(page.locator(".view-lines").first()).toContainText("trait Stout");
  await expect(await show(page, "Graph")).toContainText("Fighting Chance");
});

test("the page is usable before the editor has loaded", async ({ context, open }) => {
  let held = 0;
  await context.route(/monaco.*\.js$/, () => held++);
  const page = await open(context);
  await expect(await show(page, "Graph")).toContainText("Fighting Chance");
  expect(held).toBeGreaterThan(0);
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
