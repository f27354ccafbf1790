// The built playground in Chromium: how long a keystroke takes to reach the page, by the page's own clock.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chromium } from "@playwright/test";
import { findChromium } from "../tools/chromium.mjs";
import { median, row, shown } from "./timing.mjs";

const KEYSTROKES = 15;
/** Milliseconds between one answer and the next keystroke. */
const REST = 250;
const RULE = "\nrule Kinder: before Attack if Disadvantage: limit Needs to at most 4";
const STATUS = ".problems .status";
const CHART = "[aria-label=Changes] figure";

/** Types over the last character, and times how long the text takes to show. */
async function keystroke(page, key, selector, text) {
  await page.keyboard.press("Shift+ArrowLeft");
  await page.waitForTimeout(REST);
  const watch = await page.evaluateHandle(
    ([where, wanted]) => {
      const shows = () => document.querySelector(where)?.textContent.includes(wanted);
      if (shows()) throw new Error(`${wanted} shows before the keystroke.`);
      const took = new Promise((done, fail) => {
        let pressed;
        addEventListener("keydown", ({ timeStamp }) => (pressed = timeStamp), { once: true, capture: true });
        const observer = new MutationObserver(() => {
          if (!shows()) return;
          observer.disconnect();
          done(performance.now() - pressed);
        });
        observer.observe(document.querySelector("main"), { subtree: true, childList: true, characterData: true });
        setTimeout(() => fail(new Error(`${wanted} never showed.`)), 60_000);
      });
      return { took };
    },
    [selector, text],
  );
  await page.keyboard.press(key);
  return watch.evaluate(({ took }) => took);
}

async function typeIn(page, file, work) {
  await page.getByLabel("File", { exact: true }).selectOption(file);
  await page.locator(".view-lines").first().click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText(RULE);
  const errors = [];
  const odds = [];
  for (let at = 0; at < KEYSTROKES; at++) {
    // The one die hits on `needs` or more.
    const needs = 2 + (at % 2);
    odds.push(await keystroke(page, String(needs), CHART, `${((100 * (7 - needs)) / 6).toFixed(1)}% (+`));
    errors.push(await keystroke(page, "?", STATUS, "1 error"));
  }
  row(`A keystroke in ${work}`, `${shown(median(errors))} to fresh errors, ${shown(median(odds))} to fresh odds`);
}

async function openPage(browser, address) {
  const page = await browser.newPage({ viewport: { width: 1360, height: 820 }, serviceWorkers: "block" });
  await page.addInitScript(
    (selectors) => {
      globalThis.seen = [];
      new MutationObserver(() => {
        for (const [at, selector] of selectors.entries())
          if (document.querySelector(selector)) globalThis.seen[at] ??= performance.now();
      }).observe(document, { subtree: true, childList: true });
    },
    ["main", ".view-line", CHART],
  );
  await page.goto(address);
  for (const selector of [".view-line", CHART]) await page.locator(selector).first().waitFor();
  const times = await page.evaluate(() => [
    performance.getEntriesByName("first-contentful-paint")[0].startTime,
    ...globalThis.seen,
  ]);
  return { page, times };
}

export async function typing() {
  const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });
  const server = spawn(process.execPath, ["dist/houserule.js", "playground", "--port", "0", "--no-open"]);
  try {
    const [address] = /http:\S+/.exec(String(await once(server.stdout, "data")));
    const openings = [];
    for (const [file, work] of [["tiny-dungeon", "Tiny Dungeon itself"], [{ index: 0 }, "a house rule"], []]) {
      const { page, times } = await openPage(browser, address);
      openings.push(times);
      if (file) await typeIn(page, file, work);
      await page.close();
    }
    const [paint, layout, monaco, chart] = [0, 1, 2, 3].map((at) => shown(median(openings.map((times) => times[at]))));
    row("Opening the playground", `first paint at ${paint}, the panes ${layout}, Monaco ${monaco}, the chart ${chart}`);
  } finally {
    server.kill();
    await browser.close();
  }
}
