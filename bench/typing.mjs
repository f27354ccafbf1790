// The built playground beside the release's, in Chromium: how long opening and a keystroke take, by the page's clock.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chromium } from "@playwright/test";
import { findChromium } from "../tools/chromium.mjs";
import { release } from "./release.mjs";
import { median, row, timesAsFast } from "./timing.mjs";

const OPENINGS = 5;
/** Each file is typed in at this many sittings, of this many keystrokes. */
const SITTINGS = 2;
const KEYSTROKES = 8;
/** Milliseconds between one answer and the next keystroke. */
const REST = 250;
const RULE = "\nrule Kinder: before Attack if Disadvantage: limit Needs to at most 4";
const STATUS = ".problems .status";
const CHART = "[aria-label=Changes] figure";
/** The first chart may have only the changes found so far. It has every main roll once its view is no longer busy. */
const PARTS = {
  "the panes": "main",
  "the first chart": `${CHART} .plot svg`,
  "every main roll": "[aria-label=Changes] [aria-busy=false] .plot svg",
  Monaco: ".view-line",
};
const FILES = { "Tiny Dungeon": "tiny-dungeon", "a house rule": { index: 0 } };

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

/** Opens the playground as on a first visit, and notes when each part first shows. */
async function openPage(browser, address) {
  const page = await browser.newPage({ viewport: { width: 1360, height: 820 }, serviceWorkers: "block" });
  await page.addInitScript((parts) => {
    globalThis.seen = {};
    new MutationObserver(() => {
      for (const [part, selector] of Object.entries(parts))
        if (document.querySelector(selector)) globalThis.seen[part] ??= performance.now();
    }).observe(document, { subtree: true, childList: true, attributeFilter: ["aria-busy"] });
  }, PARTS);
  await page.goto(address);
  const count = Object.keys(PARTS).length;
  await page.waitForFunction((all) => Object.keys(globalThis.seen).length === all, count, {
    polling: REST,
    timeout: 60_000,
  });
  return { page, times: await page.evaluate(() => globalThis.seen) };
}

/** Opens a file, adds a rule to it, and times keystrokes in that rule. */
async function typeIn(page, file) {
  await page.getByLabel("File", { exact: true }).selectOption(file);
  await page.locator(".view-lines").first().click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText(RULE);
  const times = [];
  for (let at = 0; at < KEYSTROKES; at++) {
    // The one die hits on `needs` or more, where the game needs 5. The workers keep their last few rulesets, so no text comes again soon.
    const needs = 1 + (at % 3);
    const odds = await keystroke(page, String(needs), CHART, `% (+${((100 * (5 - needs)) / 6).toFixed(1)})`);
    times.push({ "to fresh odds": odds, "to fresh errors": await keystroke(page, "?!"[at % 2], STATUS, "1 error") });
  }
  return times;
}

/** Prints a row for each figure. `times` has today's measurements and then the release's. */
function report(work, times) {
  for (const figure of Object.keys(times[0][0])) {
    const [ours, theirs] = times.map((all) => ({ ms: median(all.map((one) => one[figure])) }));
    row(`${work}: ${figure}`, timesAsFast(ours, theirs, "the release"));
  }
}

/** Has today's build and the release take turns, each in a new page, and gathers what `measure` returns for each. */
async function inTurns(browser, addresses, rounds, measure) {
  const times = addresses.map(() => []);
  for (let round = 0; round < rounds; round++)
    for (const side of round % 2 === 0 ? [0, 1] : [1, 0]) {
      const opened = await openPage(browser, addresses[side]);
      times[side].push(...(await measure(opened)));
      await opened.page.close();
    }
  return times;
}

export async function typing() {
  const folders = [".", release()];
  const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });
  const servers = folders.map((folder) =>
    spawn(process.execPath, [`${folder}/dist/houserule.js`, "playground", "--port", "0", "--no-open"]),
  );
  try {
    const addresses = await Promise.all(
      servers.map(async ({ stdout }) => /http:\S+/.exec(String(await once(stdout, "data")))[0]),
    );
    // The browser's own start would count against whichever build came first.
    await inTurns(browser, addresses, 1, () => []);
    report("Opening", await inTurns(browser, addresses, OPENINGS, ({ times }) => [times]));
    for (const [work, file] of Object.entries(FILES))
      report(`A keystroke in ${work}`, await inTurns(browser, addresses, SITTINGS, ({ page }) => typeIn(page, file)));
  } finally {
    for (const server of servers) server.kill();
    await browser.close();
  }
}
