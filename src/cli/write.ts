// The commands that write files.
import { renameSync, statSync, writeFileSync, realpathSync } from "node:fs";
import { checkBuild } from "../check/builds.ts";
import { Pieces } from "../check/pieces.ts";
import { tidy } from "../editor/tidy.ts";
import { brokenLimits } from "../play/limits.ts";
import { fail, printable, RulesError } from "../syntax/diagnostic.ts";
import { Files, isFile } from "./files.ts";
import { rulesNamed } from "./inputs.ts";
import { print, printDiagnostics, safeJson } from "./output.ts";

/** Writes beside the file and then swaps, so that a full disk never leaves half of one. */
export function save(path: string, text: string): void {
  try {
    const [real, mode] = isFile(path) ? [realpathSync(path), statSync(path).mode] : [path, undefined];
    const draft = `${real}.${process.pid}.tmp`;
    writeFileSync(draft, text, { mode });
    renameSync(draft, real);
  } catch (error) {
    fail({
      code: "unwritable-file",
      message: `${path} cannot be written.`,
      hint: error instanceof Error ? error.message : String(error),
    });
  }
}

function deliver(text: string, output: string | undefined): void {
  if (output === undefined) return print(text);
  if (/\.rules$/i.test(output))
    fail({
      code: "unwritable-file",
      message: `${output} is a name for rules, and this is JSON.`,
      hint: "Give a name that ends in .json.",
    });
  save(output, `${text}\n`);
  print(printable(`Wrote ${output}.`));
}

/** Returns whether all went well. With `check`, that is whether every file was tidy already. */
export function formatCommand(names: readonly string[], { check }: { check?: boolean }): boolean {
  const files = new Files();
  const formatOne = (name: string): boolean => {
    const source = files.named(name);
    const path =
      files.pathOf(source) ??
      fail({
        code: "unwritable-file",
        message: `${name} is bundled, so it cannot be rewritten.`,
        hint: "Give the path of a .rules file.",
      });
    const text = tidy(source, files);
    if (text !== source.text && !check) save(path, text);
    print(printable(`${source.name} ${text === source.text ? "is tidy" : check ? "is not tidy" : "was tidied"}.`));
    return text === source.text || !check;
  };
  const results = names.map((name) => {
    try {
      return formatOne(name);
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      printDiagnostics(error.diagnostics, error.sources);
      return false;
    }
  });
  return results.every(Boolean);
}

export async function compileCommand(names: readonly string[], { output }: { output?: string }): Promise<void> {
  const { graphFile } = await import("../data/graphs.ts");
  deliver(safeJson(graphFile((await rulesNamed(names)).graph), 0), output);
}

export async function characterCommand(
  who: string,
  options: { rules?: string[]; name?: string; output?: string },
): Promise<void> {
  const { characterFile } = await import("../data/characters.ts");
  const ruleset = await rulesNamed(options.rules);
  const pieces = new Pieces(ruleset);
  const made = checkBuild(pieces.creature("the character", who), pieces.scope, true);
  const name = options.name?.trim() || (made.name ?? "Unnamed");
  const warnings = pieces.warnings();
  const limits = brokenLimits(ruleset.graph, { ...made, name });
  printDiagnostics(
    [...warnings, ...limits.map((limit) => ({ ...limit, severity: "warning" as const }))],
    pieces.checker.sources,
  );
  deliver(safeJson(characterFile(name, made.build, ruleset.graph.title, pieces.checker.sources)), options.output);
}
