// Holds the table of precedence in docs/language.md against the parser.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseFragment } from "../../src/syntax/parse.ts";
import { verdict } from "../helpers.ts";

const parse = (text) => parseFragment({ name: "formula", text }, (grammar) => grammar.expression());

function treeOf(text) {
  const { result, diagnostics } = parse(text);
  expect(diagnostics).toEqual([]);
  return JSON.parse(JSON.stringify(result, (key, value) => (key === "span" ? undefined : value)));
}

const [, section] = /### Precedence\n(.*?)\n#/s.exec(readFileSync("docs/language.md", "utf8"));
const ROWS = [...section.matchAll(/^\| (\d+) +\|(.*?)\| `(.*?)` +\| `(.*?)` +\|$/gm)].map(
  ([, level, operators, written, meaning]) => ({ level: Number(level), operators, written, meaning }),
);

test("the table has every level", () => {
  expect(ROWS.map(({ level }) => level)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);
});

test.each(ROWS)("`$written` means `$meaning`", ({ written, meaning }) => {
  expect(treeOf(written)).toEqual(treeOf(meaning));
});

const INFIX = ROWS.flatMap(({ level, operators }) =>
  [...operators.matchAll(/`(\*|\/|\+|-|[<>]=?|=|is|has|showing|and|or)`/g)].map(([, sign]) => ({ level, sign })),
);
const COMPARISON = INFIX.find(({ sign }) => sign === "=").level;

test("every pair of infix operators groups as their levels say, and comparisons do not chain", () => {
  expect(INFIX).toHaveLength(14);
  for (const first of INFIX)
    for (const second of INFIX) {
      const text = `A ${first.sign} B ${second.sign} C`;
      const grouped =
        first.level <= second.level ? `(A ${first.sign} B) ${second.sign} C` : `A ${first.sign} (B ${second.sign} C)`;
      const chains = first.level === COMPARISON && second.level === COMPARISON;
      const expected = chains ? undefined : treeOf(grouped);
      expect([text, parse(text).result && treeOf(text)]).toEqual([text, expected]);
    }
});

test("the two exceptions hold", () => {
  const result = verdict(`
kind size
size Small
size Medium
size Large
track Pool: 0
tag Melee
event Swing: add 1 to my Pool if Melee

example "An or after is offers another match":
  given Ada: Medium
  given Bram: Large
  expect Ada is Small or Medium
  expect not (Bram is Small or Medium)

example "An if with no otherwise guards the line":
  given Ada
  do Swing by Ada
  expect Ada's Pool = 0
  do Swing by Ada with Melee
  expect Ada's Pool = 1
`);
  expect(result).toEqual({ faults: [], passed: 2 });
});
