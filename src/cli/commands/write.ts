// The commands that write files.
import { checkBuild, RequestChecker } from "../../check/index.ts";
import { tidy } from "../../editor/index.ts";
import { brokenLimits } from "../../rules/index.ts";
import { fail, RulesError } from "../../syntax/index.ts";
import { printable } from "../../util/index.ts";
import { type FileSort, writeFile } from "../destination.ts";
import { FileLoader, readBytes } from "../files.ts";
import { loadRuleset } from "../inputs.ts";
import { print, printDiagnostics, safeJson } from "../output.ts";

export function printOrWrite(text: string, output: string | undefined, sort: FileSort): void {
  if (output === undefined) print(text);
  else if (writeFile(output, `${text}\n`, sort)) print(printable(`Wrote ${output}.`));
}

/** Returns whether all went well. With `check`, that is whether every file was tidy already. */
export async function formatCommand(names: readonly string[], { check }: { check?: boolean }): Promise<boolean> {
  const files = new FileLoader();
  const { isMisread } = await import("../lazy-decode.ts");
  const formatOne = async (name: string): Promise<boolean> => {
    const source = await files.load(name);
    const path =
      files.pathOf(source) ??
      fail({
        code: "unwritable-file",
        message: `${name} is bundled, so it cannot be rewritten.`,
        hint: "Give the path of a .rules file.",
      });
    const text = tidy(source, files);
    if (text !== source.text && isMisread(readBytes(path), source.text))
      fail({
        code: "not-text",
        message: `${source.name} has bytes that are not text in its encoding, so it is not rewritten.`,
        hint: "Open it in an editor, mend the odd character, and save it as UTF-8.",
      });
    if (text !== source.text && !check) writeFile(path, text, "tidied rules");
    print(printable(`${source.name} ${text === source.text ? "is tidy" : check ? "is not tidy" : "was tidied"}.`));
    return text === source.text || !check;
  };
  let ok = true;
  for (const name of names) {
    try {
      if (!(await formatOne(name))) ok = false;
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      printDiagnostics(error.diagnostics, error.sources);
      ok = false;
    }
  }
  return ok;
}

export async function compileCommand(names: readonly string[], { output }: { output?: string }): Promise<void> {
  const { graphFile } = await import("../lazy-formats.ts");
  printOrWrite(safeJson(graphFile((await loadRuleset(names)).graph), 0), output, "graph");
}

export async function characterCommand(
  who: string,
  options: { rules?: string[]; name?: string; output?: string; random?: boolean; seed?: string },
): Promise<void> {
  const { characterFile } = await import("../lazy-formats.ts");
  const ruleset = await loadRuleset(options.rules);
  if (options.random) {
    const file = (await import("./analyse.ts")).randomCharacterFile(ruleset, who, options);
    return printOrWrite(safeJson(file), options.output, "character");
  }
  const requestChecker = new RequestChecker(ruleset);
  const made = checkBuild(requestChecker.creature("the character", who), requestChecker.scope, true);
  const name = options.name?.trim() || (made.name ?? "Unnamed");
  const warnings = requestChecker.warnings();
  const limits = brokenLimits(ruleset.graph, { ...made, name });
  printDiagnostics(
    [...warnings, ...limits.map((limit) => ({ ...limit, severity: "warning" as const }))],
    requestChecker.checker.sources,
  );
  printOrWrite(
    safeJson(characterFile(name, made.build, ruleset.graph.title, requestChecker.checker.sources)),
    options.output,
    "character",
  );
}
