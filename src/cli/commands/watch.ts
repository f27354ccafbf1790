// `check --watch`. It polls the files, which works however an editor saves them, and on any drive.
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fail, RulesError } from "../../syntax/index.ts";
import { printable } from "../../util/index.ts";
import { FileLoader, isFile, stampOf } from "../files.ts";
import { colours, print, printDiagnostics } from "../output.ts";
import { checkCommand } from "./check.ts";

const POLL_MS = 200;

export async function watchCommand(names: readonly string[], options: { roster?: string[] }): Promise<never> {
  const stamps = new Map<string, string>();
  const watch = (paths: readonly string[]): void => {
    for (const path of paths) if (!stamps.has(path)) stamps.set(path, stampOf(path));
  };
  let paths = [...names, ...(options.roster ?? [])].filter(isFile);
  for (let isFirst = true; ; isFirst = false) {
    // The files are stamped before they are read, so that a save during the check is not missed.
    stamps.clear();
    watch(paths);
    const files = new FileLoader();
    const ok = await checkCommand(names, options, files).catch((error: unknown) => {
      if (!(error instanceof RulesError) || (isFirst && files.opened().length === 0)) throw error;
      printDiagnostics(error.diagnostics, error.sources);
      return false;
    });
    paths = [...new Set([...paths, ...files.opened()])];
    if (paths.length === 0)
      fail({ code: "nothing-to-watch", message: "Bundled rules never change.", hint: "Name a file of your own." });
    // The error may be a base file that does not exist yet, so the folders are watched too.
    watch(ok ? paths : [...paths, ...paths.map(dirname)]);
    print(colours.dim(printable(`Watching ${paths.join(", ")}. Press Ctrl+C to stop.`)));
    while ([...stamps].every(([path, stamp]) => stampOf(path) === stamp)) await sleep(POLL_MS);
    print("");
  }
}
