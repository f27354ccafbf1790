import fc from "fast-check";
import { expect, test } from "vitest";
import { entryNamed } from "../../src/editor/english/entries.ts";
import { LanguageService } from "../../src/editor/service/service.ts";
import { BUNDLED, shelfOf } from "../../src/rules/bundled.ts";
import { RulesError } from "../../src/syntax/diagnostic.ts";
import { rules } from "../helpers.ts";

const SMALL = BUNDLED.filter(
  ({ folder, name }) => folder === "cookbook" || ["magic-dice", "wild-magic", "fights"].includes(name),
);
const SCRAPS = [
  "",
  " ",
  "\n",
  "\r\n",
  "\t",
  ":",
  ",",
  '"',
  "(",
  "[",
  "'s ",
  " if ",
  " for ",
  " my ",
  "{",
  "🎲",
  "\u2028",
  "d",
];

/** What is refused in words is an answer too. */
function answer(work) {
  try {
    return work() ?? [];
  } catch (error) {
    if (error instanceof RulesError) return [];
    throw error;
  }
}

test("with a half-made edit anywhere, every question gets an answer that lies within the text", () => {
  const edit = fc.tuple(fc.constantFrom(...SMALL), fc.nat(), fc.nat(12), fc.constantFrom(...SCRAPS), fc.nat(30));
  let answered = 0;
  const holds = fc.property(edit, ([{ text: whole }, at, cut, scrap, back]) => {
    const start = at % whole.length;
    const source = { name: "mine", text: whole.slice(0, start) + scrap + whole.slice(start + cut) };
    const service = new LanguageService([source], shelfOf());
    for (const offset of [start + scrap.length, Math.max(0, start - back)]) {
      const place = { file: "mine", offset };
      const spans = [
        ...service.completions(place).map((one) => ({ file: "mine", start: one.start, end: offset })),
        ...service.definition(place),
        ...[
          service.hover(place) ?? [],
          service.references(place),
          service.outline("mine"),
          answer(() => service.rename(place, { to: "Other", canEdit: (file) => file === "mine" })),
        ]
          .flat()
          .map(({ span }) => span),
      ].filter(({ file }) => file === "mine");
      answered += spans.length;
      expect(
        spans.filter((span) => !(0 <= span.start && span.start <= span.end && span.end <= source.text.length)),
      ).toEqual([]);
    }
  });
  fc.assert(holds, { numRuns: Number(process.env.FUZZ_RUNS ?? 400), seed: Number(process.env.FUZZ_SEED ?? 1) });
  expect(answered).toBeGreaterThan(1000);
});

const nested = (wrap, core) => String(Array.from({ length: 30 }).reduce(wrap, core));

test.each([
  ["choices", nested((inner) => `(Odd if ${inner} otherwise Even)`, "Odd")],
  ["equalities", nested((inner) => `(${inner} = Odd)`, "Even")],
  ["readings", `${nested((inner) => `sum(highest(dice, ${inner}))`, "1")} > 2`],
  ["indexes", `my Start${"'s Next".repeat(30)} is none`],
])("deeply nested %s are read back at about their own length", (_title, condition) => {
  const text = `tag Odd, Even\nkind zone:\n  stat Next: a zone\nstat Start: a zone\ntest Deep:\n  roll 2d6\n  if ${condition}: stop`;
  const { length } = entryNamed("Deep", rules(text).graph).passages[1].text;
  expect(length).toBeLessThan(condition.length * 10);
});
