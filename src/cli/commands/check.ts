import type { ColumnMapping } from "../../data/index.ts";
import { outline } from "../../play/index.ts";
import { brokenLimits, checkRules } from "../../rules/index.ts";
import { hasErrors, placeOf } from "../../syntax/index.ts";
import { counted, known, printable, withCommas } from "../../util/index.ts";
import { FileLoader } from "../files.ts";
import { loadRoster, loadSources } from "../inputs.ts";
import { colours, diagnosticJson, explanationText, print, printDiagnostics, printJson } from "../output.ts";

const MOST_CONSEQUENCES = 5;

/** Returns whether the rules are free of errors. */
export async function checkCommand(
  names: readonly string[],
  { json, roster = [], column }: { json?: boolean; roster?: string[]; column?: ColumnMapping },
  files = new FileLoader(),
): Promise<boolean> {
  const {
    ruleset,
    diagnostics,
    sources: layers,
    examples,
    consequences,
    families,
  } = checkRules(await loadSources(names, files), files);
  const top = layers.at(-1)?.name;
  const sources = [...layers];
  let creatureCount = 0;
  for (const path of ruleset ? roster : []) {
    const read = await loadRoster(path, known(ruleset), column);
    for (const source of read.sources) sources.push(source);
    for (const one of [
      ...read.warnings,
      ...read.creatures.flatMap((creature) => brokenLimits(known(ruleset).graph, creature)),
    ])
      diagnostics.push(one);
    creatureCount += read.creatures.length;
  }
  const ok = !hasErrors(diagnostics);
  printDiagnostics(diagnostics, sources);
  if (json) {
    printJson({
      ok,
      diagnostics: diagnostics.map((one) => diagnosticJson(one, sources)),
      examples: examples.map(({ name, span, failure, method }) => ({
        name,
        file: span.file,
        line: span.line,
        passed: !failure,
        method,
      })),
      consequences: consequences.map((one) => diagnosticJson(one, sources)),
      families,
    });
    return ok;
  }
  for (const { name, failure, explanation } of examples) {
    if (!diagnostics.some(({ span }) => span === failure?.span) || explanation.length === 0) continue;
    print(
      `${printable(`What happened in "${name}":`)}\n${explanationText(
        outline(explanation).map((line) => ({ ...line, depth: line.depth + 1 })),
        new Set(sources.map((source) => source.name)),
      )}\n`,
    );
  }
  if (consequences.length > 0) {
    print("These are not errors. They show what the house rules change in the rules beneath:");
    for (const { message, span } of consequences.slice(0, MOST_CONSEQUENCES))
      print(`  ${printable(message)}  ${colours.dim(span ? printable(placeOf(span)) : "")}`);
    if (consequences.length > MOST_CONSEQUENCES)
      print(`  and ${consequences.length - MOST_CONSEQUENCES} more, which --json lists`);
    print("");
  }
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const own = examples.filter(({ span }) => span.file === top);
  const passed = own.filter(({ failure }) => !failure).length;
  const sampled = own.filter(({ failure, method }) => !failure && method === "sampled").length;
  const parts = [
    errors > 0 ? counted(errors, "error") : "no errors",
    ...(diagnostics.length > errors ? [counted(diagnostics.length - errors, "warning")] : []),
    ...(own.length > 0
      ? [
          own.length === 1
            ? `its example ${passed ? "passes" : "fails"}`
            : `${passed} of its ${counted(own.length, "example")} pass`,
        ]
      : []),
    ...(sampled > 0 ? [`${sampled} of them on a sample of the dice`] : []),
    ...(creatureCount > 0 ? [`${counted(creatureCount, "creature")} read`] : []),
    ...(consequences.length > 0 ? [`${counted(consequences.length, "change")} to the rules beneath`] : []),
    ...families
      .filter(({ name }) => ruleset?.graph.creatures.find((one) => one.name === name)?.span.file === top)
      .map(
        ({ name, members }) =>
          `${name} is a family ${members === undefined ? "too large to list" : `of ${withCommas(members)}`}`,
      ),
  ];
  print(
    (ok ? colours.green : colours.red)(printable(`${ruleset?.graph.title ?? names.join(", ")}: ${parts.join(", ")}.`)),
  );
  return ok;
}
