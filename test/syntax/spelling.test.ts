// Text as people really save it gives the same result as clean text, and tidies to it.
import { expect, test } from "vitest";
import { tidy } from "../../src/editor/service/tidy.ts";
import { roll } from "../../src/play/results.ts";
import { shelfOf } from "../../src/rules/bundled.ts";
import { decodeText } from "../../src/syntax/decode.ts";
import { faultOf, rules } from "../helpers.ts";

const CLEAN = `extends tiny-dungeon

trait Valentão:
  text "Picks on the wounded."
  before Attack by me if target's Hit Points <= 3 and my Max Actions >= 2 * 1:
    add 2 - 1 to Harm # once
`;
const result = (text) =>
  roll(rules(text), {
    what: "Attack",
    by: "Recruit, Valentão",
    on: "Ogre, Hit Points = 3",
    of: "target's Hit Points",
    dice: [5, 1],
  }).result;
const tidied = (text) => tidy({ name: "mine.rules", text }, shelfOf());
const curly = CLEAN.replace(/"(.*)"/, "“$1”").replace("'", "’");

test.each([
  ["clean", CLEAN],
  ["CRLF and a byte-order mark", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["a lone CR", CLEAN.replaceAll("\n", "\r")],
  ["curly quotes", curly],
  ["typeset signs", CLEAN.replace("<=", "≤").replace(">=", "≥").replace("*", "×").replace(" - ", " − ")],
  ["a word processor's dash", CLEAN.replace(" - ", " – ")],
  ["no-break spaces", CLEAN.replace(/(?<!extends|#| on| the|Picks) /g, "\u00a0")],
  ["zero-width spaces", CLEAN.replace("before", "before\u200b").replace("Hit", "Hit\u200b")],
  ["tabs", CLEAN.replaceAll("  ", "\t")],
  ["an indent of five", CLEAN.replaceAll("  ", "     ")],
  ["the whole file indented", CLEAN.replace(/^(?=.)/gm, "    ")],
  ["a code fence", `\`\`\`rules\n${CLEAN}\`\`\`\n`],
  ["decomposed accents", CLEAN.normalize("NFD")],
  ["capitals at the start of lines", CLEAN.replace(/^ *[a-z]/gm, (start) => start.toUpperCase())],
  [
    "names in lower case",
    CLEAN.replace("Hit Points", "hit points")
      .replace("Harm", "harm")
      .replace("Attack", "attack")
      .replace("Max Actions", "max actions"),
  ],
  ["the wrong number", CLEAN.replace("Hit Points", "Hit Point").replace("Attack", "Attacks")],
  ["cramped signs", CLEAN.replace(" <= ", "<=").replace(" * ", "*")],
  ["stray spaces and no last newline", CLEAN.replaceAll("\n", "  \n").replace(":", " :").trimEnd()],
])("%s", (_, text) => {
  expect(result(text)).toBe(1);
  expect(tidied(text)).toBe(CLEAN);
});

test("names match whatever their case", () => {
  expect(result(CLEAN.replace("Hit Points", "HIT POINTS"))).toBe(1);
});

const WINDOWS = new Map([
  ["“", 0x93],
  ["”", 0x94],
  ["’", 0x92],
]);

test.each([
  ["UTF-8", Buffer.from(curly)],
  ["UTF-8 with a mark", Buffer.from(`\ufeff${curly}`)],
  ["UTF-16 as Notepad writes it", Buffer.from(`\ufeff${curly}`, "utf16le")],
  ["UTF-16, big end first", Buffer.from(`\ufeff${curly}`, "utf16le").swap16()],
  ["UTF-16 with no mark", Buffer.from(curly, "utf16le")],
  ["Windows-1252", Buffer.from(Array.from(curly, (sign) => WINDOWS.get(sign) ?? sign.charCodeAt(0)))],
])("saved as %s", (_, bytes) => {
  expect(decodeText(bytes, "mine.rules")).toBe(curly);
});

test.each([
  "Name\nZoë",
  "Name,HP\nÅsa,3\n",
  "trait Épée",
  "Name;Speed\r\nAda;10\r\n",
  `${"# a\n".repeat(80_000)}# é\n`,
])("a file with one accent or none reads the same in each encoding (%#)", (text) => {
  const saved = ["utf8", "latin1", "utf16le"].map((encoding) => Buffer.from(text, encoding));
  for (const bytes of [...saved, Buffer.from(text, "utf16le").swap16()])
    expect(decodeText(bytes, "mine.rules") === text).toBe(true);
});

test("a Word document is named for what it is", () => {
  expect(faultOf(() => decodeText(Buffer.from("PK\x03\x04..."), "mine.rules")).message).toContain("Word");
});

test("tabs and spaces that could line up in two ways are refused, and named", () => {
  expect(faultOf(() => rules("event E:\n  if yes:\n    stop\n\tstop"))).toMatchObject({
    code: "mixed-indent",
    span: { line: 4 },
  });
});

test("tidying keeps comments, continued lines and the meaning of dice", () => {
  const text =
    "# top\nstat A:1d10!>=9+(2)D6 # why\n\n\n\n\nstat B :1d8! >=10\nevent E:\n\n\n     # inside\n     do E with Fire,\n     Fire\n     # after\n# margin\ntag Fire";
  expect(tidied(text)).toBe(
    "# top\nstat A: 1d10!>=9 + (2)d6 # why\n\n\nstat B: 1d8! >= 10\nevent E:\n\n  # inside\n  do E with Fire,\n    Fire\n  # after\n# margin\ntag Fire\n",
  );
});

test("tidying adds a missing colon, and refuses a line that it cannot read", () => {
  expect(tidied("event E\n    stop")).toBe("event E:\n  stop\n");
  expect(faultOf(() => tidied("event E:\n    add 1 to")).code).toBe("line-ends-early");
});
