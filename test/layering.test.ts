// The rules of which file may import which. Each is tried on the real source, and on a few files that break it.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { describe, expect, test } from "vitest";
import { GAMES } from "../playground/model/games.ts";
import { DEFAULT_TACTIC, FIGHT, OUT } from "../src/graph/index.ts";
import { findBundled, loadRules } from "../src/rules/index.ts";

/** A folder may import only from those before it. `src` and `playground` stand for the files directly in them. */
const LAYERS = [
  "src/util",
  "grammar",
  "src/syntax",
  "src/graph",
  "src/check",
  "src/dice",
  "src/vm",
  "src/codegen",
  "src/odds",
  "src/data",
  "src/play",
  "src/rules",
  "src/analysis",
  "src/table",
  "src/editor",
  "src/book",
  "src/library",
  "src/cli",
  "src",
  "playground/engine",
  "playground/workers",
  "playground/model",
  "playground/state",
  "playground/ui",
  "playground/project",
  "playground/table",
  "playground/charts",
  "playground/graph",
  "playground/editor",
  "playground/shelf",
  "playground/share",
  "playground/help",
  "playground",
];
/** The folders whose hints and help quote a bundled game as an example. */
const WITH_EXAMPLES = ["src/syntax", "src/analysis", "src/table", "src/cli"];

/** The text of each source file, by its path. */
const SOURCE = Object.fromEntries(
  ["grammar", "src", "playground"].flatMap((root) =>
    readdirSync(root, { recursive: true })
      .filter((name) => /\.tsx?$/.test(name))
      .map((name) => `${root}/${name.replaceAll("\\", "/")}`)
      .map((file) => [file, readFileSync(file, "utf8")]),
  ),
);

const withoutComments = (text) => text.replace(/^\s*\/\*[^]*?\*\/|(?<=^|\s)\/\/.*/gm, "");
const layerOf = (file) => (file.startsWith("grammar/") ? "grammar" : posix.dirname(file).split("/", 2).join("/"));
const isPlayground = (file) => file.startsWith("playground/");

/** Static, dynamic, bare and type imports, and re-exports. */
const specifiersIn = (text) =>
  [...withoutComments(text).matchAll(/\b(?:from |import |import\(\s*)"([^"]+)"/g)].map(([, specifier]) => specifier);

/** Every import of one source file by another. */
const importsIn = (files) =>
  Object.entries(files).flatMap(([from, text]) =>
    specifiersIn(text)
      .filter((specifier) => /^\..*\.tsx?$/.test(specifier))
      .map((specifier) => ({ from, to: posix.join(posix.dirname(from), specifier) })),
  );

const importsWhere = (isBreach) => (files) =>
  importsIn(files)
    .filter(isBreach)
    .map(({ from, to }) => `${from} imports ${to}`);

/** A depth-first search, which reports a circle for each import that leads back into the current path. */
function circlesIn(files) {
  const imports = importsIn(files);
  const finished = new Set();
  const visit = (file, path) => {
    if (path.includes(file)) return [[...path.slice(path.indexOf(file)), file].join(" > ")];
    if (finished.has(file)) return [];
    const circles = imports.filter(({ from }) => from === file).flatMap(({ to }) => visit(to, [...path, file]));
    finished.add(file);
    return circles;
  };
  return Object.keys(files).flatMap((file) => visit(file, []));
}

/** Words of the engine's own, which a game may happen to declare too. */
const NOT_OF_A_GAME = [
  // The language gives these to every game, and the last to a creature that has no name.
  DEFAULT_TACTIC,
  FIGHT,
  OUT,
  "Fighter",
  // Tokens.
  "Actions",
  "Close",
  "Reading",
  // Headings of the analyses' tables.
  "Circumstances",
  "Rank",
];

/** All that the bundled games declare. The engine may have none of these as a string, which code could test for. */
const GAME_NAMES = new Set(
  GAMES.flatMap((game) => {
    const { stats, features, happenings, creatures, tags } = loadRules([findBundled(game.name)]).graph;
    return [...[...stats, ...features, ...happenings, ...creatures].map(({ name }) => name), ...tags];
  }).filter((name) => !NOT_OF_A_GAME.includes(name)),
);

/** The commonest names may not even be part of a message or an identifier. */
const COMMON_NAMES = /Hit Points|Advantage|Attack\b|Damage|Initiative/g;

function gameNamesIn(text, hasExamples) {
  const code = hasExamples ? withoutComments(text).replace(/^\s*hint: .*/gm, "") : withoutComments(text);
  const pieces = code.split(/"((?:[^"\\\n]|\\.)*)"/);
  return pieces.flatMap((piece, index) => {
    const isString = index % 2 === 1;
    if (isString && GAME_NAMES.has(piece)) return [piece];
    if (hasExamples) return [];
    // A hint may quote a line of rules in backticks, as an example.
    return (isString ? piece.replace(/`[^`]*`/g, "") : piece).match(COMMON_NAMES) ?? [];
  });
}

const RULES = [
  {
    rule: "every folder has its place among the layers",
    breachesIn: (files) => Object.keys(files).filter((file) => !LAYERS.includes(layerOf(file))),
    broken: [{ "src/extras/a.ts": "" }, { "playground/extras/a.tsx": "" }],
  },
  {
    rule: "imports run one way",
    breachesIn: importsWhere(({ from, to }) => LAYERS.indexOf(layerOf(to)) > LAYERS.indexOf(layerOf(from))),
    broken: [
      { "src/vm/a.ts": 'import type { A } from "../odds/index.ts";' },
      { "grammar/a.ts": 'export { a } from "../src/syntax/index.ts";' },
      { "playground/project/a.ts": 'import "../table/game.ts";' },
      { "playground/ui/a.tsx": 'import { App } from "../app.tsx";' },
    ],
  },
  {
    rule: "a folder of the engine is imported only through its index.ts",
    breachesIn: importsWhere(
      ({ from, to }) => !isPlayground(to) && layerOf(to) !== layerOf(from) && to !== `${layerOf(to)}/index.ts`,
    ),
    broken: [
      { "src/odds/exact/a.ts": 'import { a } from "../../vm/machine.ts";' },
      { "src/cli/a.ts": 'await import(\n  "../syntax/decode.ts"\n);' },
      { "playground/engine/a.ts": 'export { a } from "../../src/data/rosters/index.ts";' },
    ],
  },
  {
    rule: "the playground reaches the engine only through playground/engine",
    breachesIn: importsWhere(
      ({ from, to }) => isPlayground(from) && !isPlayground(to) && layerOf(from) !== "playground/engine",
    ),
    broken: [
      { "playground/table/a.ts": 'import { a } from "../../src/table/index.ts";' },
      { "playground/a.tsx": 'await import("../grammar/index.ts");' },
    ],
  },
  {
    rule: "no imports run in a circle",
    breachesIn: circlesIn,
    broken: [{ "src/vm/a.ts": 'import type { B } from "./b.ts";', "src/vm/b.ts": 'import { a } from "./a.ts";' }],
  },
  {
    rule: "only the command line imports from Node",
    breachesIn: (files) =>
      Object.keys(files).filter(
        (file) => layerOf(file) !== "src/cli" && specifiersIn(files[file]).some((one) => one.startsWith("node:")),
      ),
    broken: [{ "src/data/a.ts": 'import { readFileSync } from "node:fs";' }],
  },
  {
    rule: "the table reaches the checker only through table-rules.ts",
    breachesIn: (files) =>
      Object.keys(files)
        .filter((file) => layerOf(file) === "src/table" && !file.endsWith("/table-rules.ts"))
        .filter((file) => /checker\b/i.test(withoutComments(files[file]))),
    broken: [{ "src/table/state/a.ts": "ruleset.checker.symbols.lookup(name);" }],
  },
  {
    rule: "the engine names nothing of any game",
    breachesIn: (files) =>
      Object.keys(files)
        .filter((file) => !isPlayground(file))
        .flatMap((file) =>
          gameNamesIn(files[file], WITH_EXAMPLES.includes(layerOf(file))).map((name) => `${file} names ${name}`),
        ),
    broken: [
      { "src/codegen/a.ts": 'const isVital = name === "Hit Points";' },
      { "src/check/lints/a.ts": 'const PERIODS = ["day", "Turn"];' },
      { "src/vm/a.ts": 'say("It has no Hit Points left.");' },
      { "src/dice/a.ts": "const withAdvantage = true;" },
      { "src/editor/forms/a.ts": 'const harm = happenings.get("Damage");' },
      { "src/analysis/a.ts": 'const isMain = name === "Attack";' },
    ],
  },
];

describe.each(RULES)("$rule", ({ breachesIn, broken }) => {
  test("holds in the source", () => {
    expect(breachesIn(SOURCE)).toEqual([]);
  });

  test.each(broken)("is broken by %j", (files) => {
    expect(breachesIn(files)).toHaveLength(1);
  });
});

test("the imports of the real source are found", () => {
  expect(importsIn(SOURCE)).toContainEqual({ from: "playground/app.tsx", to: "playground/graph/graph-pane.tsx" });
  expect(importsIn(SOURCE)).toContainEqual({ from: "src/index.ts", to: "src/library/index.ts" });
});
