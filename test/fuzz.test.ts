// Mutated and invented rulesets. `npm run fuzz` runs far more of them, from a fresh seed.
import fc from "fast-check";
import { expect, test } from "vitest";
import { KEYWORDS } from "../grammar/keywords.ts";
import { compile } from "../src/check/compile.ts";
import { fightScene, parseCached } from "../src/check/index.ts";
import { linkProgram } from "../src/codegen/program.ts";
import { seededDice } from "../src/dice/sources.ts";
import { tidy } from "../src/editor/service/tidy.ts";
import { Playthrough } from "../src/play/playthrough.ts";
import { checkBuildLimits } from "../src/rules/build-limits.ts";
import { BUNDLED, shelfOf } from "../src/rules/bundled.ts";
import { runExample } from "../src/rules/examples.ts";
import { formatDiagnostic, hasErrors, RulesError } from "../src/syntax/diagnostic.ts";
import { invented } from "./invented.ts";

const LONG = process.env.npm_lifecycle_event === "fuzz";
const RUNS = {
  seed: LONG ? Number(process.env.FUZZ_SEED ?? Date.now() % 1e9) : 1,
  numRuns: LONG ? Number(process.env.FUZZ_RUNS ?? 20_000) : 400,
  endOnFailure: true,
};

// Small files get more out of each mutation, so the games are cut down to their rules and a few examples.
const SEEDS = BUNDLED.map(({ text }) =>
  text
    .split(/^(?=example )/m)
    .slice(0, 5)
    .join("")
    .replace(/^#.*\n|^\n/gm, ""),
);
const ODDITIES = [
  ...KEYWORDS.keys(),
  ..."( ) , : = - + * / \" 's [ ] { } # \t \n 0 1 -1 99999999999 1d6 0d0 d% ! kh 2.5 __proto__ [constructor] [__proto__] Out count( any( max( \u0000 \ud800 İ ß".split(
    " ",
  ),
];

const mutation = fc.tuple(fc.nat(6), fc.nat(), fc.nat());

function mutate(text, [sort, first, second]) {
  const parts = sort < 2 ? text.split(/(?<=\n)/) : text.split(/(?<=\W)(?=\w)|(?<=\w)(?=\W)/);
  const [at, other] = [first % parts.length, parts[second % parts.length]];
  const names = text.match(/[A-Z]\w+(?: [A-Z]\w+)*|\b(?:me|my|target|actor|dice|it|none|\d+)\b/g) ?? [""];
  if (sort >= 5) {
    let seen = 0;
    return text.replace(/[A-Z]\w+(?: [A-Z]\w+)*|\b(?:me|my|target|actor|dice|it|none|\d+)\b/g, (name) =>
      seen++ === first % names.length ? names[second % names.length] : name,
    );
  }
  parts.splice(at, sort === 1 ? 0 : 1, ...[[], [other], [], [other], [ODDITIES[second % ODDITIES.length]]][sort]);
  return parts.join("");
}

const mutant = fc
  .tuple(fc.nat(SEEDS.length - 1), fc.array(mutation, { minLength: 1, maxLength: 3 }))
  .map(([index, edits]) => ({ name: "mutant.rules", text: edits.reduce(mutate, SEEDS[index]) }));

function refusedOrDone(work) {
  try {
    work();
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
  }
}

const withoutPlaces = (tree) =>
  JSON.stringify(tree, (key, part) => (key === "span" || key === "sources" ? undefined : part));

function expectFormattingKeepsMeaning(source, ruleset) {
  const text = tidy(source, shelfOf());
  const tidied = { ...source, text };
  expect(tidy(tidied, shelfOf())).toBe(text);
  expect(withoutPlaces(compile([tidied], shelfOf()).ruleset?.graph)).toBe(withoutPlaces(ruleset?.graph));
}

/** How a fight ends, or the code with which it is refused. */
function endOf(graph, scene, explained) {
  try {
    const game = new Playthrough(linkProgram(graph, scene), seededDice("1"), { explained });
    return [game.play(), game.rolled];
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    return error.diagnostics[0].code;
  }
}

/** Returns whether it compiled. */
function exercise(source) {
  const { ruleset, diagnostics, sources } = compile([source], shelfOf());
  for (const one of diagnostics) expect(formatDiagnostic(one, sources)).not.toMatch(/undefined|\[object|NaN/);
  if (!hasErrors(parseCached(source).diagnostics)) expectFormattingKeepsMeaning(source, ruleset);
  if (!ruleset) return false;
  const { graph } = ruleset;
  for (const example of graph.examples) if (example.span.file === source.name) runExample(graph, example);
  if (graph.sources.length < 3) refusedOrDone(() => checkBuildLimits(graph));
  for (const { name } of graph.encounters.slice(0, 1)) {
    refusedOrDone(() => {
      const { scene } = fightScene(ruleset, { encounter: name });
      expect(endOf(graph, scene, true)).toEqual(endOf(graph, scene, false));
    });
  }
  return true;
}

test.each([
  ["mutated", mutant],
  ["invented", invented.map((text) => ({ name: "invented.rules", text }))],
])(
  "%s rules are checked, played and formatted without a crash or a change of meaning",
  { timeout: LONG ? 0 : 300_000 },
  (_, sources) => {
    let played = 0;
    fc.assert(
      fc.property(sources, (source) => {
        if (exercise(source)) played++;
      }),
      RUNS,
    );
    expect(played).toBeGreaterThan(RUNS.numRuns / 20);
    expect(Object.keys(Object.prototype)).toEqual([]);
  },
);
