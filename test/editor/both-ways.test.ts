// From a file to its rows and forms, and back.
import { describe, expect, test } from "vitest";
import {
  blocksOf,
  buildModel,
  fill,
  formErrors,
  formOf,
  GameReference,
  menuFor,
  clauseAt,
  newForm,
  previewOf,
  readBack,
  sourceOfForm,
  withBlock,
  withBlockDeleted,
} from "../../src/editor/index.ts";
import { findBundled, shelfOf } from "../../src/rules/bundled.ts";
import { messages, rules, sourcesOf } from "../helpers.ts";

const GAMES = ["tiny-dungeon", "d2", "notequest", "notequest-evolved", "drnd"];

/** What a graph means, whatever the places and the order of its lines, and the numbers of its made-up names. */
function meaningOf(node) {
  const text = JSON.stringify(node, (key, value) =>
    ["span", "layer", "has", "label"].includes(key) ? undefined : value,
  );
  return text.replace(/#\d+/g, "#");
}

test.each(GAMES)(
  "every declaration of %s that has a form means the same once the form has written it afresh",
  (game) => {
    // A form writes the row `on 1, 2` as `on 1 to 2`.
    const file = { name: "game.rules", text: findBundled(game).text.replace(/^( +on \d+), (\d+):/gm, "$1 to $2:") };
    const { graph } = rules(file);
    let { text } = file;
    let forms = 0;
    for (const block of blocksOf(file).toReversed()) {
      const form = formOf(block.source, graph);
      if (!form) continue;
      forms++;
      expect(sourceOfForm(form, graph)).toBe(`${block.source}\n`);
      expect(formErrors(form)).toEqual([]);
      // With no source to match, each member is written as if it had been edited, in its old place.
      const members = form.original.members.map((member) => ({ ...member, source: "" }));
      text = withBlock(
        text,
        block,
        sourceOfForm({ ...form, original: { ...form.original, members, rewritten: "" } }, graph),
        false,
      );
    }
    expect(forms).toBeGreaterThan(10);
    const comments = (all) =>
      all
        .match(/# .*/g)
        .map((one) => one.trim())
        .toSorted();
    expect(comments(text)).toEqual(comments(file.text));
    const rewritten = rules({ ...file, text }).graph;
    const isOwn = ({ span }) => span.file === file.name;
    const parts = (of) => [
      ...of.features.filter(isOwn).map((one) => meaningOf({ ...one, hooks: one.hooks.map(meaningOf).toSorted() })),
      ...[...of.creatures, ...of.encounters, ...of.happenings.filter(({ sort }) => sort === "table")]
        .filter(isOwn)
        .map(meaningOf),
    ];
    expect(parts(rewritten)).toEqual(parts(graph));
  },
);

describe("a block", () => {
  const text =
    '# Ours.\r\nextends d2\r\n\r\ntrait Keen:  # new\r\n  text "Sharp."\r\n\r\n  # More to come.\r\n\r\n# Between.\r\nrule Last\r\n';
  const first = (of) => blocksOf({ name: "mine", text: of })[0];

  test("is switched off and on again to the very same file", () => {
    const off = withBlock(text, first(text), first(text).source, true);
    expect(first(off)).toMatchObject({ name: "Keen", isOff: true });
    expect(rules(off).graph.features.map(({ name }) => name)).not.toContain("Keen");
    expect(withBlock(off, first(off), first(off).source, false)).toBe(text);
  });

  test("is deleted alone", () => {
    expect(withBlockDeleted(text, first(text))).toBe(
      "# Ours.\r\nextends d2\r\n\r\n  # More to come.\r\n\r\n# Between.\r\nrule Last\r\n",
    );
  });
});

test("each number that is read back is tied to its own place, though they are all alike", () => {
  const text = `trait Twos:\n  text "2 of them."\n  before Attack by me if my Hit Points > 2, twice per Fight:\n    add 2d2 to Pool\n    add 2 to Harm\n  add 2 to Speed\n`;
  const [{ lines }] = readBack(buildModel(sourcesOf("tiny-dungeon", text), shelfOf()), "mine.rules");
  const shown = lines.map(({ pieces }) =>
    pieces.map((piece) => (typeof piece === "string" ? piece : `[line ${piece.span.line}]`)).join(""),
  );
  expect(shown).toEqual([
    "Add [line 6] to Speed.",
    "Before your Attack, if your Hit Points are more than [line 3], twice per Fight: add 2d2 to Pool; add [line 5] to Harm.",
  ]);
});

test("the newer words are read into menus, not kept as text", () => {
  const source = `rule Mine:
  add 1 to Speed while I am a hero
  after a foe loses Drunk: say "Sober."
  after Attack by hero if round >= 2 and target is a foe: give Drunk to target while actor has no Unconscious
  after Round:
    for each foe: say "Grr."
`;
  const { whiles, clauses, asText } = formOf(source, rules("tiny-dungeon").graph);
  const titles = (all) => all.map(({ phrase }) => phrase.title);
  expect([asText, titles(whiles[0].conditions)]).toEqual([[], ["Hero or foe"]]);
  expect(
    clauses.map(({ timing, whom, conditions, effects }) => [timing, ...titles([whom, ...conditions, ...effects])]),
  ).toEqual([
    ["lost", "A foe", "Announce"],
    ["after", "Done by a hero", "The round", "Hero or foe", "Give while"],
    ["after", "Each foe", "Announce"],
  ]);
});

test("a form's warning asks for no source text", () => {
  const source =
    'track Luck, shared: 3\nrule Mine:\n  before Attack:\n    may "Luck": subtract 1 from Luck\n  after Attack: then do Attack by actor\n';
  const { diagnostics } = previewOf(sourcesOf("tiny-dungeon", source));
  expect(messages("tiny-dungeon", source)).toContain("`");
  expect(diagnostics.map(({ code }) => code).toSorted()).toEqual(["grants-itself", "open-pool"]);
  for (const { hint } of diagnostics) expect(hint).toMatch(/^[^`]+$/);
});

test("a form will not let a game lean on a house rule", () => {
  const game = { name: "game.rules", text: "extends fights\nkind trait\ncreature Ada: Keen\n" };
  const place = { file: game.name, start: 0, end: Infinity };
  const { diagnostics } = previewOf([game, { name: "house.rules", text: "extends game\ntrait Keen\n" }], place);
  expect(diagnostics).toMatchObject([{ severity: "error", code: "unknown-name" }]);
});

test("a free action gets a limit, unless it was written without one", () => {
  const { graph } = rules("tiny-dungeon");
  const clause = clauseAt(graph, "trait", { timing: "after" });
  const free = menuFor({ ...clause, graph, isRule: false }).effects.find(
    ({ title }) => title === "Grant a free action",
  );
  const written = (one) =>
    sourceOfForm({ ...newForm(graph, "trait"), name: "Mine", clauses: [clauseAt(graph, "trait", {}, one)] }, graph);
  expect(written({ ...clause, effects: [fill(free)] })).toContain("after Attack by me, once per Turn:");
  const cleaving = "trait Mine:\n  after Attack by me if target has Unconscious:\n    then do Attack by me\n";
  expect(written(formOf(cleaving, graph).clauses[0])).toBe(cleaving);
});

test("rows, forms and the reference survive a file that is cut short or has a line missing", () => {
  const whole = `extends fights\ntrack Life: 3\nkind trait\ndeck Pack: standard\ntrait Keen:   # new\n  while round > 1: give Out\n  after Turn by me if my Life < 2:\n    may "Rest": add 1 to my Life\n# off: creature Ada: Keen\ntable Sky:\n  | 1-2 | Rain |\n  | 3-4 | Sun |\nencounter Duel: Ada vs 2 Ada\n`;
  const lines = whole.split("\n");
  const broken = [
    ...Array.from({ length: Math.floor(whole.length / 7) }, (_, at) => whole.slice(0, at * 7)),
    ...lines.map((_, at) => lines.toSpliced(at, 1).join("\n")),
  ];
  const rows = broken.flatMap((text) => {
    const model = buildModel(sourcesOf(text), shelfOf());
    const reference = new GameReference(model);
    for (const listing of reference.search("e").found) expect(reference.page(listing).name).toBe(listing.name);
    return readBack(model, "mine.rules").map((block) => {
      const form = block.hasForm && formOf(block.source, model.draft.graph);
      expect((form ? sourceOfForm(form, model.draft.graph) : block.source).trimEnd()).toBe(block.source.trimEnd());
      expect(withBlock(text, block, block.source, block.isOff).trimEnd()).toBe(text.trimEnd());
      return block;
    });
  });
  expect(rows.length).toBeGreaterThan(100);
});
