import { expect, test } from "vitest";
import { applyFixes } from "../../src/editor/service/tidy.ts";
import { checkRules } from "../../src/rules/load.ts";
import { diagnosticsOf, messages, sourcesOf, verdict } from "../helpers.ts";
import { MISTAKES } from "./mistakes.ts";

test.each(MISTAKES)("%s: %s", (code, text, fixed) => {
  const diagnostics = diagnosticsOf("tiny-dungeon", text);
  expect(diagnostics.map((one) => one.code)).toEqual([code]);
  const [{ message, hint, fix }] = diagnostics;
  expect(`${message} ${hint}`).not.toMatch(/token|EOF|identifier|parse|undefined/i);
  const left = fixed ? diagnosticsOf("tiny-dungeon", applyFixes(text, [fix])) : [];
  expect(left).toEqual([]);
});

test("the wording, beside each source", async () => {
  const shown = MISTAKES.map(([, text]) => `${text}\n\n${messages("tiny-dungeon", text)}\n`);
  await expect(shown.join("\n--------\n\n")).toMatchFileSnapshot("messages.snapshot.txt");
});

test.each([
  "trait Quick: add 5 to Speed\ntrait Slow: set Speed to 20",
  "heritage A: set Speed to 30\nheritage B: set Speed to 20",
  "rule A:\n  before Attack if Fire: set Harm to 2\nrule B:\n  before Attack if not Fire: set Harm to 3",
  "trait Mine:\n  before Damage on me if Attack: prevent\n  after Fight: give Hidden",
])("no warning for: %s", (text) => {
  expect(diagnosticsOf("tiny-dungeon", text)).toEqual([]);
});

test("a line that cannot be read does not make its name unknown elsewhere", () => {
  expect(diagnosticsOf("stat Might: 1 +\nstat Power: Might * 2").map(({ code }) => code)).toEqual(["line-ends-early"]);
});

test("a base that is missing is the only thing reported", () => {
  expect(diagnosticsOf("extends tiny-dungon\ntrait Mine: add 1 to Speed")).toMatchObject([
    { hint: "Did you mean tiny-dungeon?" },
  ]);
});

test("an element that stands alone as a condition is pointed to the value that holds it", () => {
  const faultsOf = (hook) => verdict("d2", `race Mine:\n  before ${hook} on me if Fire: prevent`).faults.join();
  expect(faultsOf("Cast")).toContain("Write `Element is Fire`");
  expect(faultsOf("Damage")).toContain("`before Cast if Element is Fire: tag ...`");
});

test("a house rule that sets itself off gets one warning, at its own line", () => {
  const { diagnostics } = checkRules(
    sourcesOf("tiny-dungeon", "rule Loop:\n  after Damage: do Damage with Amount = 0"),
  );
  expect(diagnostics.map(({ code, span }) => [code, span.file, span.line])).toEqual([
    ["limit-nesting", "mine.rules", 2],
  ]);
});

test.each([
  "trait Mine:\n  before Turn by me if I am not Out: add 1 to my Hit Points",
  "trait Mine:\n  before Turn by me:\n    add 1 to my Hit Points if my Hit Points > 0",
  "trait Mine:\n  before Turn by me even if Out: add 1 to my Hit Points",
  "rule Mine:\n  before Turn by anyone even if Out: add 1 to actor's Hit Points",
  "trait Mine:\n  before Death Save by ally even if Out: tag Advantage",
  "gear Banner\nrule Mine:\n  add 5 to Speed if any(allies where it has Banner)",
])("the advice on the fallen and on auras leaves nothing to say: %s", (text) => {
  expect(messages("tiny-dungeon", text)).toBe("");
});
