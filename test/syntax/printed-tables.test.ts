import { expect, test } from "vitest";
import { odds } from "../../src/analysis/odds.ts";
import { csvOf, oddsTable } from "../../src/analysis/tables.ts";
import { roll } from "../../src/play/results.ts";
import { formatText } from "../../src/syntax/format.ts";
import { diagnosticsOf, rules, told } from "../helpers.ts";

const rowsOf = (text) =>
  odds(rules(text), { what: "Weather" }).rows.map((row) => `${row.roll}|${row.fraction}|${row.text}`);
const WEATHER = ["1 to 2|1/3|Rain", "3|1/6|Fog", "4 to 6|1/2|Sun"];

test.each([
  ["lines", '  roll d6\n  on 1-2: say "Rain"\n  on 3: say "Fog"\n  on 4–6: say "Sun"'],
  ["Markdown", "  | d6 | Sky |\n  |:--:|---|\n  | 1-2 | Rain |\n  | 3 | Fog |\n  | 4-6 | Sun |"],
  ["Markdown at the margin", "| **1d6** | Sky |\n|---|---|\n| 1–2 | Rain |\n| 3 | Fog |\n| 4–6 | Sun |"],
  ["Markdown with no outer bars", "d6 | Sky\n--- | ---\n1-2 | Rain\n3 | Fog\n4-6 | Sun"],
  ["a spreadsheet", "Roll\tSky\r\n1-2\tRain\r\n3\tFog\r\n4-6\tSun\r\n\t\r\n"],
  ["CSV", 'd6,Sky\n1-2,"Rain"\n3,Fog\n4-6,Sun'],
  ["a book's page", "  D6 Sky\n  1-2 Rain\n  3 Fog\n  4-6 Sun"],
  ["a numbered list under a roll", "  roll 1d6\n  1-2. Rain\n  3. Fog\n  4-6. Sun"],
  ["two columns side by side", "| d6 | Sky | d6 | Sky |\n|-|-|-|-|\n| 1-2 | Rain | 4-6 | Sun |\n| 3 | Fog | | |"],
])("a table as %s, before and after fmt", (_, body) => {
  const text = `table Weather:\n${body}\nstat After: 1\n`;
  expect(rowsOf(text)).toEqual(WEATHER);
  expect(rowsOf(formatText(text))).toEqual(WEATHER);
  expect(formatText(formatText(text))).toBe(formatText(text));
});

test("fmt leaves ranges and columns as they are printed", () => {
  const text =
    "table Luck:\n  roll d100\n  on 01-05: stop\n  on 6+: stop\n\ntable Sky:\n  | d2 | Sky  |\n  | 1  | Rain |\n  | 2  | Sun  |\n";
  expect(formatText(text)).toBe(text);
});

test("cells keep their signs, name their columns and roll what is in braces", () => {
  const ruleset = rules('table Weather:\n| d2 | Sky | Find |\n| 1 | "Rain" \\| #1 hail | {1d4} coins |\n| 2 | Sun | |');
  expect(told(roll(ruleset, { what: "Weather", dice: [1, 3] })).join("\n")).toContain(
    'Sky: "Rain" | #1 hail; Find: 3 coins',
  );
});

test.each([
  ["on 01-95: stop\n  on 96-00: stop", ["1 to 95|19/20|stop", "96 to 100|1/20|stop"]],
  ["on 01-99: stop\n  on 00: stop", ["1 to 99|99/100|stop", "100|1/100|stop"]],
  ["on 00-04: stop\n  on 05-99: stop", ["100, 1 to 4|1/20|stop", "5 to 99|19/20|stop"]],
  [
    "on 10-: stop\n  on 91+: stop\n  otherwise: stop",
    ["10 or less|1/10|stop", "91 or more|1/10|stop", "otherwise|4/5|stop"],
  ],
])("on a d100, %j", (rows, expected) => expect(rowsOf(`table Weather:\n  roll d100\n  ${rows}`)).toEqual(expected));

test("the dice are told from the rows when no heading names them", () => {
  expect(rowsOf("table Weather:\n2-6 Rain\n7-12 Sun")).toEqual(["2 to 6|5/12|Rain", "7 to 12|7/12|Sun"]);
  expect(rowsOf("table Weather:\n11-26 Rain\n31-66 Sun")).toEqual(["11 to 26|1/3|Rain", "31 to 66|2/3|Sun"]);
});

test.each([
  ["| d6 | Sky |\n| 1-2 | Rain |\n| 01-Feb | Fog |", "table-row"],
  ["| d6 | Sky |\n| 1-2 | Rain |\n| 4-6 | Sun |", "table-gap"],
  ["| Roll | Sky |\n| 1-2 | Rain |\n| 3+ | Sun |", "table-row"],
])("%j is refused", (body, code) => expect(diagnosticsOf(`table Weather:\n${body}`)[0].code).toBe(code));

test("a table's CSV gives each total its row and its words", () => {
  const ruleset = rules(
    'table Weather:\n  roll 1d4\n  on 1 to 2: say "=Rain"\n  on 3: say "Fog"\n  otherwise: say "Sun"',
  );
  const lines = csvOf(oddsTable(odds(ruleset, { what: "Weather" }))).split("\r\n");
  expect(lines).toEqual([
    "Result,Chance,Ways,Out of,At least,At most,Method,Row,Words",
    `1,0.25,1,4,1,0.25,exact,1 to 2,"'=Rain"`,
    `2,0.25,1,4,0.75,0.5,exact,1 to 2,"'=Rain"`,
    "3,0.25,1,4,0.5,0.75,exact,3,Fog",
    "4,0.25,1,4,0.25,1,exact,otherwise,Sun",
  ]);
});
