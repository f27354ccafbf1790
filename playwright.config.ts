import { defineConfig } from "@playwright/test";
import { findChromium } from "./tools/chromium.mjs";

export default defineConfig({
  testDir: "test/browser",
  testMatch: "*.browser.ts",
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    viewport: { width: 1360, height: 820 },
    actionTimeout: 60_000,
    serviceWorkers: "block",
    launchOptions: { executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] },
  },
});
