import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { expressionsOn, linesWithin } from "../../grammar/walk.ts";
import { parseFile } from "../../src/syntax/parse.ts";
import { diagnosticsOf } from "../helpers.ts";

/** Finds expressions without knowing the forms: they are the objects with a `form` below a line. */
function byReflection(node) {
  if (typeof node !== "object" || node === null) return [];
  return Object.entries(node)
    .filter(([key]) => key !== "body")
    .flatMap(([, child]) => [...(child?.form ? [child] : []), ...byReflection(child)]);
}

// Optional clauses that the bundled rules may not use.
const RARE = `
track A: starts at 1, from 0 to 2
encounter E: (X, A = 1) vs Y
event Rare:
  value V: from 1 to 4
  value W: a weapon where yes
  roll (V)d(V)kh(V)
  give X to target until target's next Turn ends
  give X for 2 Turn if yes
  take X from target
  may "Q" by target: stop
  choose C from allies where yes by target
  answer "Q" preferring highest 1, random
  try X by me on target with V = 1 if yes preferring lowest 2
  break ties by highest 1 where yes
  repeat until sum(1 for each ally where yes) is 1 to 2: stop
  for each ally where yes, until no: pick actions until yes
`;

test("the walk meets every expression that reflection finds", () => {
  const files = readdirSync("rulesets", { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".rules"),
  );
  const parsed = [RARE, ...files.map((name) => readFileSync(`rulesets/${name}`, "utf8"))].map((text) =>
    parseFile({ name: "any.rules", text }),
  );
  expect(parsed[0].diagnostics).toEqual([]);
  const lines = parsed.flatMap((file) => linesWithin(file.lines));
  expect(lines.flatMap(expressionsOn).length).toBeGreaterThan(1000);
  const differing = lines.filter((line) => {
    const walked = new Set(expressionsOn(line));
    const reflected = new Set(byReflection(line));
    return walked.size !== reflected.size || [...reflected].some((expression) => !walked.has(expression));
  });
  expect(differing).toEqual([]);
});

// A hook on an event that is about someone must say `by` or `on`. A hook on an impersonal event need not.
test.each([
  ["add 1 to Doom", []],
  ["for each creature: add 1 to its Life", []],
  ['say "me, my target"', []],
  ["add 1 to Doom if my Life > 0", ["needs-watch"]],
  ["if yes:\n    add count(enemies) to Doom", ["needs-watch"]],
  ["value Size: 1", ["needs-watch"]],
])("an event with `%s` gives %j", (step, codes) => {
  const text = `kind trait\ntrack Life: 1\ntrack Doom, shared: 0\nevent Dusk:\n  ${step}\ntrait Owl:\n  after Dusk: add 1 to my Life`;
  expect(diagnosticsOf(text).map(({ code }) => code)).toEqual(codes);
});
