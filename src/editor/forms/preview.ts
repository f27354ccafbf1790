import type { Span } from "../../../grammar/index.ts";
import { compile } from "../../check/index.ts";
import type { Graph } from "../../graph/index.ts";
import { checkBuildLimits, gameAndHouseRules, shelfOf } from "../../rules/index.ts";
import type { Diagnostic, DiagnosticCode, Source } from "../../syntax/index.ts";
import { encounterEntry, entryNamed, type RulebookEntry } from "../english/entries.ts";

export interface Preview {
  /** What the declaration does, read back from the checked graph. Missing when there are errors. */
  entry?: RulebookEntry;
  diagnostics: Diagnostic[];
}

/** Where a form's source stands among the files. */
export type Place = Pick<Span, "file" | "start" | "end">;

const FORM_HINTS: Partial<Record<string, string>> = {
  "declared-twice": "Choose another name.",
  "never-fires": "Change or remove a condition, or pick another moment.",
  "raises-the-fallen": "If that is not meant, untick “Even those who are Out”.",
  "grants-itself": "Give it a limit under “How often”.",
  "open-pool": "If it is for the party alone, pick a hero under “For whom”.",
  "second-table": "To use your rows instead, find that table under “The game”, and press Replace.",
  "order-matters": "Give one of them a condition, or switch one off.",
} satisfies Partial<Record<DiagnosticCode, string>>;

/** A hint that asks for source text is of no use in a form. */
const forForm = (diagnostic: Diagnostic): Diagnostic => ({
  ...diagnostic,
  hint: FORM_HINTS[diagnostic.code] ?? (diagnostic.hint.includes("`") ? "" : diagnostic.hint),
});

function entryAt(graph: Graph, isWithin: (span?: Span) => boolean): RulebookEntry | undefined {
  const encounter = graph.encounters.find(({ span }) => isWithin(span));
  const declared = [...graph.features, ...graph.creatures, ...graph.happenings].find(({ span }) => isWithin(span));
  return encounter ? encounterEntry(encounter) : declared && entryNamed(declared.name, graph);
}

/** Reads back the declaration at a place, which by default is the whole of the last file. */
export function previewOf(rules: readonly Source[], place?: Place): Preview {
  const { file, start, end } = place ?? { file: rules.at(-1)?.name, start: 0, end: Infinity };
  const isWithin = (span?: Span): boolean =>
    span !== undefined && span.file === file && span.start >= start && span.end <= end;
  const { ruleset, diagnostics, sources } = compile(rules, shelfOf(rules));
  // A game must also work without its house rules.
  const { game, houseRules } = gameAndHouseRules(sources);
  const alone = game?.name === file && game && houseRules.length > 0 ? compile([game], shelfOf(rules)).diagnostics : [];
  const graph = ruleset?.graph;
  const hasLimits =
    graph?.features.some(({ span, limits }) => isWithin(span) && limits.some((limit) => limit.alone)) ||
    graph?.creatures.some(({ span }) => isWithin(span));
  // A broken build limit stops no play, so it is only a warning here.
  const limits = graph && hasLimits ? checkBuildLimits(graph) : [];
  const shown = [
    ...diagnostics,
    ...(graph ? alone.filter(({ severity }) => severity === "error") : []),
    ...limits.map((one): Diagnostic => ({ ...one, severity: "warning" })),
  ].filter(({ span, severity }) => isWithin(span) || severity === "error");
  return { entry: graph && entryAt(graph, isWithin), diagnostics: shown.map(forForm) };
}
