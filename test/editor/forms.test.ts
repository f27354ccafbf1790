import { describe, expect, test } from "vitest";
import { linesOf } from "../../src/editor/english/passages.ts";
import { clauseAt, faultsIn, kindsFor, menuFor, newForm, sourceOfForm } from "../../src/editor/forms/form.ts";
import { lastingPhrases } from "../../src/editor/forms/lasting.ts";
import { timingsOf, watchables } from "../../src/editor/forms/moments.ts";
import { fill } from "../../src/editor/forms/phrase.ts";
import { previewOf } from "../../src/editor/forms/preview.ts";
import { roll } from "../../src/play/results.ts";
import { formatText } from "../../src/syntax/format.ts";
import { exactOdds, messages, rules, sourcesOf } from "../helpers.ts";

const GAMES = ["tiny-dungeon", "d2", "notequest", "notequest-evolved", "drnd"];

/** Picks a phrase by its title, and fills its blanks as a person would: by the labels of options. */
function pick(phrases, title, ...entries) {
  const phrase = phrases.find((one) => one.title === title);
  const values = entries.map(
    (entry, at) => phrase.blanks[at].options?.find(({ label }) => label === entry).source ?? entry,
  );
  return fill(phrase, values);
}
const english = (game, source) => linesOf(previewOf(sourcesOf(game), source).entry.passages, (line) => line);
const left = (ruleset, request, track = "Hit Points") => roll(ruleset, { ...request, of: `target's ${track}` }).result;

function doubleSixes(game) {
  const { graph } = rules(game);
  const form = { ...newForm(graph, "rule"), name: "double sixes" };
  const [clause] = form.clauses;
  clause.conditions = [pick(menuFor({ ...clause, graph, isRule: true }).conditions, "Faces")];
  return sourceOfForm(form, graph);
}

describe("double sixes deal 1 more", () => {
  const source = doubleSixes("tiny-dungeon");

  test("takes a name and one pick, and reads back", () => {
    expect(source).toBe("rule Double Sixes:\n  after rolling Attack if count(dice = 6) >= 2:\n    add 1 to Harm\n");
    expect(english("tiny-dungeon", source)).toEqual([
      "Once the dice are rolled for any Attack, if 2 or more dice show 6: add 1 to Harm.",
    ]);
  });

  test("does so on one roll in 36", () => {
    // Of 36 rolls, 16 have no 5 or 6, one is two sixes, and the other 19 are plain hits on 6 Hit Points.
    const request = { what: "Attack", by: "Recruit", on: "Ogre", of: "target's Hit Points" };
    expect(exactOdds(rules("tiny-dungeon", source), request)).toEqual({ 4: "1/36", 5: "19/36", 6: "4/9" });
  });

  test("takes the same picks in a game that counts hits", () => {
    // Two sixes are two hits and two criticals, and the defence blocks none.
    const request = { what: "Attack", by: "Goblin", on: "Goblin, Max Life Points = 9", dice: [6, 6, 2, 1, 2] };
    expect(left(rules("drnd"), request, "Life Points")).toBe(5);
    expect(left(rules("drnd", doubleSixes("drnd")), request, "Life Points")).toBe(4);
  });
});

describe("a race with 7 Hit Points that ignores fire", () => {
  function race(game, ignored) {
    const { graph } = rules(game);
    const form = { ...newForm(graph, "race"), name: "Ifrit" };
    const phrases = lastingPhrases(graph, form.kind);
    form.lasting = [pick(phrases, "Set a figure", "Max Hit Points", "7"), pick(phrases, "Ignore harm", ignored)];
    return sourceOfForm(form, graph);
  }

  test("in Tiny Dungeon", () => {
    const source = race("tiny-dungeon", "Fire Damage");
    expect(source).toBe("heritage Ifrit:\n  set Max Hit Points to 7\n  before Damage on me if Fire: prevent\n");
    const attacked = (by) => left(rules("tiny-dungeon", source), { what: "Attack", by, on: "Ifrit", dice: [5, 1] });
    expect([attacked("Dragon"), attacked("Ogre")]).toEqual([7, 6]);
  });

  test("in D2, where fire is an element, and 7 is more than a race may give", () => {
    const source = race("d2", "Cast with Fire");
    const cast = (element, dice) =>
      left(rules("d2", source), {
        what: "Cast",
        by: "Pyromancer, Spell for Cold = 3",
        on: "Ifrit",
        with: `Element = ${element}`,
        dice,
      });
    expect([cast("Fire", []), cast("Cold", [2])]).toEqual([7, 4]);
    expect(previewOf(sourcesOf("d2"), source).problems).toMatchObject([{ severity: "warning", code: "build-limit" }]);
  });

  test("in NoteQuest, where fire is a spell", () => {
    const ruleset = rules("notequest", race("notequest", "Damage from Cast Fireball"));
    const hit = (what) =>
      left(ruleset, { what, by: "Delver, Uses for Fireball = 1, Uses for Lightning = 1", on: "Ifrit" });
    expect([hit("Cast Fireball"), hit("Cast Lightning")]).toEqual([7, 1]);
  });
});

test("each game's own words for a trait and a race are found, or made", () => {
  const kinds = GAMES.map((game) => ["trait", "race"].map((purpose) => kindsFor(rules(game).graph, purpose)[0]).join());
  expect(kinds).toEqual(["trait,heritage", "trait,race", "ability,race", "ability,race", "knack,class"]);
});

/** Each phrase, once for each of the first few options of its blanks, and once for their last. */
const variants = (phrases) =>
  phrases.flatMap((phrase) =>
    [0, 1, -1].map((at) =>
      fill(
        phrase,
        phrase.blanks.map((blank) => (blank.sort === "text" ? 'Say "{x}"' : blank.options?.at(at)?.source)),
      ),
    ),
  );

test.each(GAMES)("in %s, every phrase at every moment writes tidy source that checks", (game) => {
  const { graph } = rules(game);
  const forms = ["trait", "race", "rule"].flatMap((purpose) => {
    const form = newForm(graph, purpose);
    const lasting = variants(lastingPhrases(graph, form.kind)).map((one) => ({ ...form, lasting: [one] }));
    const moments = purpose === "race" ? [] : watchables(graph);
    const clauses = moments.flatMap(({ source: what }) =>
      timingsOf(graph, what).flatMap(({ timing }) => {
        const clause = clauseAt(graph, form.kind, { what, timing });
        const menu = menuFor({ graph, what, timing, isRule: purpose === "rule" });
        const whole = { conditions: variants(menu.conditions), effects: variants(menu.effects) };
        return [
          { ...clause, ...whole, often: fill(menu.often.at(-1)), optional: true },
          ...menu.whom.map((whom) => ({ ...clause, whom: fill(whom) })),
        ];
      }),
    );
    return [...lasting, { ...form, clauses }];
  });
  const written = forms.map((form, index) => sourceOfForm({ ...form, name: `Form${index}` }, graph));
  const source = written.map((one, index) => (index > 0 ? one.replace(/^kind trait\n\n/, "") : one)).join("\n");
  expect(source.split("\n").length).toBeGreaterThan(2000);
  expect(
    messages(game, source)
      .split("\n\n")
      .filter((one) => one.includes(": error: "))
      .slice(0, 5),
  ).toEqual([]);
  expect(formatText(source)).toBe(source);
});

test("a form says what is missing, and forgives how a figure is typed", () => {
  const { graph } = rules("tiny-dungeon");
  const form = newForm(graph, "trait");
  const [effect] = form.clauses[0].effects;
  effect.values[1] = "lots";
  expect(faultsIn(form)).toEqual(["“Amount” takes a whole number or dice, such as 2 or 1d4.", "Give it a name."]);
  effect.values[1] = " D4+1";
  const named = { ...form, name: "hunter’s  mark", text: 'A "mark".\nOf sorts.' };
  expect(faultsIn(named)).toEqual([]);
  expect(sourceOfForm(named, graph)).toBe(
    'trait [Hunter\'s Mark]:\n  text "A \\"mark\\". Of sorts."\n  after rolling Attack by me:\n    add 1d4 + 1 to Harm\n',
  );
  const taken = sourceOfForm({ ...named, name: "cleave" }, graph);
  expect(previewOf(sourcesOf("tiny-dungeon"), taken).problems).toMatchObject([{ hint: "Choose another name." }]);
});

test("a rule on a Round goes through every creature, and a limit is kept", () => {
  const { graph } = rules("tiny-dungeon");
  const clause = clauseAt(graph, "rule", { what: "Round", timing: "after" });
  const menu = menuFor({ ...clause, graph, isRule: true });
  clause.conditions = [pick(menu.conditions, "A creature's figure", "each creature's", "Hit Points", "at most", "2")];
  clause.effects = [pick(menu.effects, "Deal or heal", "Healing", "1")];
  clause.often = pick(menu.often, "At most", "once", "Fight");
  const source = sourceOfForm({ ...newForm(graph, "rule"), name: "Second Wind", clauses: [clause] }, graph);
  expect(english("tiny-dungeon", source)).toEqual([
    "At the end of each Round, once per Fight:",
    "For each creature whose Hit Points are 2 or less: apply 1 Healing to that creature.",
  ]);
});
