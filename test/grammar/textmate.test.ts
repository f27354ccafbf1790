import { readFileSync } from "node:fs";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { expect, test } from "vitest";
import { highlight } from "../../src/editor/service/highlight.ts";
import { BUNDLED } from "../../src/rules/bundled.ts";

const COLOURS = {
  "keyword.control": "keyword",
  "storage.type": "kind",
  "variable.other": "name",
  "constant.other.dice": "dice",
  "constant.numeric": "number",
  "string.quoted.double": "string",
  "comment.line.number-sign": "comment",
  "keyword.operator": "sign",
};
const ODD = [
  "  | 1-2 | Rain if wet |",
  "3-6 Sun",
  "roll 4d6kh3!>=5 + (Pool)d6r1 + 4dF + d% # done",
  "trait [Hunter's Mark]: set 戦士 to “x”",
  'say "open',
];

test("VS Code's own tokenizer colours every bundled line as the playground does", async () => {
  await oniguruma.loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm"));
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => JSON.parse(readFileSync("grammar/houserule.tmLanguage.json", "utf8")),
  });
  const grammar = await registry.loadGrammar("source.houserule");
  const lines = [...new Set([...BUNDLED.flatMap(({ text }) => text.split("\n")), ...ODD])];
  const differing = lines.filter((line) => {
    const { tokens } = grammar.tokenizeLine(line, textmate.INITIAL);
    const colourAt = (start) =>
      COLOURS[
        tokens
          .findLast((one) => one.startIndex <= start)
          .scopes.at(-1)
          .replace(".houserule", "")
      ];
    return highlight(line).some(({ start, colour }) => colourAt(start) !== colour);
  });
  expect(lines.length).toBeGreaterThan(1000);
  expect(differing).toEqual([]);
});
