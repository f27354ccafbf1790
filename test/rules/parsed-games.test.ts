import { expect, test } from "vitest";
import { compile, withParse } from "../../src/check/index.ts";
import { BUNDLED, findBundled, findSkimmed } from "../../src/rules/bundled.ts";
import { parsedGames } from "../../src/rules/parsed-games.ts";

const stored = new Map(parsedGames().map(([name, tree]) => [name, JSON.stringify(tree)]));
const compileWith = (name, find) => compile([find(name)], { find, names: () => [] });

test.each([...stored.keys()])("%s compiles from its stored tree as it does from its text", (name) => {
  const fromTree = (wanted) => withParse({ ...findSkimmed(wanted) }, () => JSON.parse(stored.get(wanted)));
  const fromText = (wanted) => ({ ...findSkimmed(wanted) });
  expect(compileWith(name, fromTree).ruleset.graph).toEqual(compileWith(name, fromText).ruleset.graph);
});

test("no bundled file has a warning, so loading one to play may skip the lints", () => {
  const warned = BUNDLED.filter(({ name }) => compileWith(name, findBundled).diagnostics.length > 0);
  expect(warned.map(({ name }) => name)).toEqual([]);
});
