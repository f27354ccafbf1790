import { defineConfig } from "@playwright/test";
import { findChromium } from "./tools/chromium.mjs";
import { IN_CHROMIUM } from "./tools/v8-flags.mjs";

export default defineConfig({
  testDir: "test/browser",
  testMatch: "*.browser.ts",
  // A page has workers of its own, so more than a few pages at once would only get in each other's way.
  workers: 2,
  fullyParallel: true,
  timeout: 240_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    viewport: { width: 1360, height: 820 },
    actionTimeout: 60_000,
    serviceWorkers: "block",
    launchOptions: {
      executablePath: findChromium(),
      args: ["--disable-gpu", "--disable-quic", `--js-flags=${IN_CHROMIUM.join(" ")}`],
    },
  },
});
