import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../../src/check/compile.ts";
import { findBundled, shelfOf } from "../../src/rules/bundled.ts";
import { runExample } from "../../src/rules/examples.ts";
import { exactOdds, rules, sourcesOf } from "../helpers.ts";

const shuffled = (items) => fc.shuffledSubarray(items, { minLength: items.length });

const GAME =
  "kind trait\ntag Red, Blue\nstat Might: 3\ntest Test:\n  value Pool: 2\n  value Edge: Pool + my Might\n  roll (min(max(Pool, 0), 3))d2\n  value Score: dice * 100 + Edge\nrule Tags:\n  after Test if Red and Blue: stop\n";
const amount = fc.integer({ min: 1, max: 4 });
const change = (name) =>
  fc
    .tuple(
      fc.constantFrom(
        "add # to $",
        "subtract # from $",
        "set $ to #",
        "multiply $ by #",
        "divide $ by #",
        "limit $ to at most #",
        "limit $ to at least #",
      ),
      amount,
    )
    .map(([form, by]) => form.replace("#", by).replace("$", name));
const step = fc.oneof(
  change("Pool"),
  change("Edge"),
  fc.constantFrom("tag Red", "tag Blue", "untag Red", "add Pool to Edge"),
);
const condition = fc.constantFrom("", "", " if Red", " if not Blue", " if Pool > 2", " if Edge < 5");
const line = fc.oneof(
  change("Might"),
  fc.tuple(condition, step).map(([when, does]) => `before Test by me${when}: ${does}`),
  fc.tuple(condition, step).map(([when, does]) => `before Test by me${when}: ${does}`),
);
const traits = fc
  .array(line, { minLength: 2, maxLength: 6 })
  .map((lines) => lines.map((one, index) => `trait T${index}:\n  ${one}\n`));

test("shuffling declarations that draw no warning keeps the odds", () => {
  let compared = 0;
  const property = fc.property(
    traits.chain((written) => fc.tuple(fc.constant(written), shuffled(written))),
    ([written, other]) => {
      const { ruleset, diagnostics } = compile(sourcesOf(GAME + written.join("")), shelfOf());
      if (diagnostics.length > 0) return;
      compared++;
      const request = { what: "Test", by: written.map((_, index) => `T${index}`).join(), of: "Score" };
      expect(exactOdds(rules(other.join("") + GAME), request)).toEqual(exactOdds(ruleset, request));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1500 });
  expect(compared).toBeGreaterThan(500);
});

test.each(["tiny-dungeon", "d2", "notequest", "drnd"])(
  "%s passes its examples with its declarations in any order",
  (game) => {
    const declarations = findBundled(game).text.split(/^(?=[a-z])/m);
    const property = fc.property(shuffled(declarations), (order) => {
      const { graph } = rules(order.join(""));
      expect(
        graph.examples
          .map((example) => runExample(graph, example))
          .filter(({ failure }) => failure)
          .map(({ name }) => name),
      ).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 3, endOnFailure: true });
  },
);
