import { basename, dirname, join, relative, resolve } from "node:path";
import { findBundled, loadRules, newGame, newHouseRule } from "../../rules/index.ts";
import { fail } from "../../syntax/index.ts";
import { printable } from "../../util/index.ts";
import { writeFile } from "../destination.ts";
import { FileLoader } from "../files.ts";
import { print } from "../output.ts";

async function houseRuleAt(path: string, title: string, base: string): Promise<string> {
  const files = new FileLoader();
  const source = await files.load(base);
  const { graph } = loadRules([source], files);
  const own = files.pathOf(source);
  const named = own === undefined ? source.name : relative(dirname(resolve(path)), own).replaceAll("\\", "/");
  const stem = named.replace(/\.rules(?:\.txt)?$/, "");
  return newHouseRule(title, /^[a-z][\w-]*$/i.test(stem) ? stem : `"${stem}"`, graph);
}

export async function newCommand(
  words: readonly string[],
  options: { extends: string; game?: boolean },
): Promise<void> {
  const wanted = words.join(" ").replace(/\.rules$/i, "");
  const name = basename(wanted).trim();
  const stem = name
    .replace(/[^\p{L}\p{M}\p{N}_]+/gu, "-")
    .replace(/^-|-$/g, "")
    .toLowerCase();
  const hint = "Give another name.";
  if (!stem) fail({ code: "bad-name", message: `"${words.join(" ")}" cannot be the name of a file.`, hint });
  // A file with a bundled ruleset's name would hide that ruleset from every `extends` line in its folder.
  if (findBundled(stem)) fail({ code: "bad-name", message: `${stem} is the name of a bundled ruleset.`, hint });
  const path = join(dirname(wanted), `${stem}.rules`);
  const title = name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");
  const text = options.game ? newGame(title) : await houseRuleAt(path, title, options.extends);
  writeFile(path, text, "new rules");
  const quoted = /\s/.test(path) ? `"${path}"` : path;
  const next = options.game ? `fight Cellar -r ${quoted}` : `compare ${quoted}`;
  print(printable(`Wrote ${path}. Edit it, and try:\n  houserule check ${quoted} --watch\n  houserule ${next}`));
}
