// A Vite plugin that writes the playground's service worker, with the list of all that was built.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const offline = () => ({
  name: "offline",
  writeBundle({ dir }, bundle) {
    const built = Object.keys(bundle).sort();
    const hash = createHash("sha256");
    for (const file of built) hash.update(readFileSync(join(dir, file)));
    const files = built.map((file) => (file === "index.html" ? "./" : file));
    const head = `const VERSION = "${hash.digest("hex").slice(0, 16)}";\nconst FILES = ${JSON.stringify(files)};\n`;
    const body = readFileSync(new URL("../playground/service-worker.js", import.meta.url), "utf8");
    writeFileSync(join(dir, "service-worker.js"), head + body);
  },
});
