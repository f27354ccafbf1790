import { odds } from "../src/analysis/odds.ts";
import { compile } from "../src/check/compile.ts";
import { outline } from "../src/play/outline.ts";
import { roll } from "../src/play/results.ts";
import { findBundled, shelfOf } from "../src/rules/bundled.ts";
import { checkRules, loadRules } from "../src/rules/load.ts";
import { formatDiagnostic } from "../src/syntax/diagnostic.ts";

/** Each is a bundled name or the text of a file. */
export const sourcesOf = (...texts) =>
  texts.map(
    (text, index) =>
      (text.name ? text : findBundled(text)) ?? {
        name: index === texts.length - 1 ? "mine.rules" : `file${index + 1}.rules`,
        text,
      },
  );

export const rules = (...texts) => loadRules(sourcesOf(...texts));

export const diagnosticsOf = (...texts) => compile(sourcesOf(...texts), shelfOf()).diagnostics;

export function messages(...texts) {
  const { diagnostics, sources } = compile(sourcesOf(...texts), shelfOf());
  return diagnostics.map((one) => formatDiagnostic(one, sources)).join("\n\n");
}

/** The errors and failing examples of a ruleset, and how many of its examples pass. */
export function verdict(...texts) {
  const { diagnostics, examples, sources } = checkRules(sourcesOf(...texts));
  const faults = diagnostics
    .filter(({ severity }) => severity === "error")
    .map((one) => formatDiagnostic(one, sources));
  return { faults, passed: examples.filter(({ failure }) => !failure).length };
}

/** Its warnings, errors and failing examples. */
export const faultsOf = (text) => [messages(text), ...verdict(text).faults].join("");

const plain = rules();
export const rolled = (what, ...dice) => roll(plain, { what, dice }).result;

export const told = (played) =>
  outline(played.explanation).map(({ depth, text, why }) => `${"  ".repeat(depth)}${text}${why ? ` | ${why}` : ""}`);

/** The first diagnostic of what a call throws. */
export function faultOf(work) {
  try {
    work();
  } catch (error) {
    if (!error.diagnostics) throw error;
    return error.diagnostics[0];
  }
  throw new Error("Nothing was refused.");
}

export const exactOdds = (ruleset, request) =>
  Object.fromEntries(odds(ruleset, request).outcomes.map(({ value, fraction }) => [String(value), fraction]));

export const chancesOf = ({ outcomes }) => Object.fromEntries(outcomes.map(({ value, chance }) => [value, chance]));
