// Finds a Chromium for the browser tests, or gets one. It throws rather than let them be skipped.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

// The headless shell is Chromium without its windows, and takes a third less processor time.
const SHELL = "chromium-headless-shell";
const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "chrome.exe"];
const USUAL_PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

const onPath = (names) =>
  (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
const installed = () =>
  [...onPath([SHELL]), ...onPath(NAMES), ...USUAL_PLACES, chromium.executablePath()].find((path) => existsSync(path));

export function findChromium() {
  const chosen = process.env.HOUSERULE_CHROMIUM;
  if (chosen && !existsSync(chosen)) throw new Error(`HOUSERULE_CHROMIUM names ${chosen}, which does not exist.`);
  if (chosen || installed()) return chosen || installed();

  const usesApt = process.getuid?.() === 0 && onPath(["apt-get"]).some((path) => existsSync(path));
  const apt = (name) => `apt-get install -y --no-install-recommends ${name} fonts-dejavu-core`;
  const command = usesApt
    ? `apt-get update && (${apt(SHELL)} || ${apt("chromium")})`
    : "npx playwright install chromium";
  console.log(`No Chromium was found. Running: ${command}`);
  execSync(command, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
  if (!installed())
    throw new Error(
      "Chromium could not be installed. Install Chrome or Chromium, or set HOUSERULE_CHROMIUM to its path.",
    );
  return installed();
}
