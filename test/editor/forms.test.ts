import { describe, expect, test } from "vitest";
import { odds } from "../../src/analysis/odds.ts";
import { passageLines } from "../../src/editor/english/passages.ts";
import { clauseAt, formErrors, kindsFor, menuFor, newForm } from "../../src/editor/forms/form.ts";
import { formOf } from "../../src/editor/forms/reading.ts";
import { sourceOfForm } from "../../src/editor/forms/writing.ts";
import { lastingPhrases } from "../../src/editor/forms/lasting.ts";
import { timingsOf, watchables } from "../../src/editor/forms/triggers.ts";
import { fill, sourceOfPhrase } from "../../src/editor/forms/phrase.ts";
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
const english = (game, source) => passageLines(previewOf(sourcesOf(game, source)).entry.passages, (line) => line);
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

const labelsOf = (phrases, title) =>
  phrases
    .find((one) => one.title === title)
    .blanks.at(-1)
    .options.map(({ label }) => label);

describe("what a new rule starts with", () => {
  test.each([
    ["tiny-dungeon", "Recruit", "Ogre", "Hit Points"],
    ["d2", "Hilde", "Cave Bear", "Hit Points"],
    ["notequest", "Delver", "Minotaur", "Hit Points"],
    ["notequest-evolved", "Delver", "Minotaur", "Hit Points"],
    ["drnd", "Hrolf", "Ogre", "Life Points"],
  ])("makes an attack in %s hurt more, with its first condition or without", (game, by, on, track) => {
    const { graph } = rules(game);
    const mean = (...more) =>
      odds(rules(game, ...more), { what: "Attack", by, on, of: `target's ${track}` }).outcomes.reduce(
        (sum, { value, chance }) => sum + value * chance,
        0,
      );
    const form = { ...newForm(graph, "rule"), name: "Mine" };
    const always = mean(sourceOfForm(form, graph));
    const [clause] = form.clauses;
    clause.conditions = [fill(menuFor({ ...clause, graph, isRule: true }).conditions[0])];
    const sometimes = mean(sourceOfForm(form, graph));
    expect(sometimes).toBeLessThan(mean() - 0.001);
    expect(always).toBeLessThanOrEqual(sometimes + 1e-9);
  });

  test.each(GAMES)("never deals harm to the holder or an ally in %s", (game) => {
    const { graph } = rules(game);
    const victims = { "by me": "actor", "on me": "target", "by ally": "actor", "on ally": "target" };
    for (const { source: what } of watchables(graph))
      for (const { timing } of timingsOf(graph, what))
        for (const [watch, victim] of Object.entries(victims)) {
          const first = sourceOfPhrase(fill(menuFor({ graph, what, timing, watch, isRule: false }).effects[0]));
          expect(first, `${timing} ${what} ${watch}`).not.toMatch(
            new RegExp(`^do (Damage|Wound) on (me|${victim}) |^subtract 1 from my `),
          );
        }
  });

  test("says when the target is the holder", () => {
    const { effects } = menuFor({
      graph: rules("d2").graph,
      what: "Attack",
      timing: "after",
      watch: "on me",
      isRule: false,
    });
    expect(labelsOf(effects, "Deal or heal")).toEqual(["the actor", "you", "the target (you)"]);
  });

  test("lessens the harm that the holder takes", () => {
    const clause = clauseAt(rules("tiny-dungeon").graph, "trait", { what: "Damage" });
    expect([clause.whom, ...clause.effects].map(sourceOfPhrase)).toEqual([
      "before Damage on me",
      "subtract 1 from Amount",
    ]);
  });
});

describe("a form offers only what can still matter", () => {
  const menu = (game, what, timing) => menuFor({ graph: rules(game).graph, what, timing, isRule: true });

  test("not the number of dice, once they are rolled", () => {
    const figures = (...moment) => labelsOf(menu(...moment).effects, "Change a figure");
    expect(figures("notequest-evolved", "Attack", "before")).toEqual(["Pool", "Needs"]);
    expect(figures("notequest-evolved", "Attack", "rolling")).toEqual(["Needs"]);
    expect(figures("notequest", "Blow", "rolling")).toEqual(["Harm", "Bonus"]);
  });

  test("not a value that was read only by one that is now fixed", () => {
    const game =
      "track Luck: 0\ntest Try:\n  value Skill: 1\n  value Gain: Skill + 1\n  roll 1d6\n  add Gain to my Luck\n";
    expect(labelsOf(menu(game, "Try", "before").effects, "Change a figure")).toEqual(["Gain", "Skill"]);
    expect(labelsOf(menu(game, "Try", "rolling").effects, "Change a figure")).toEqual(["Gain"]);
  });

  test("not a tag that nothing has left to read", () => {
    const tags = (timing) => labelsOf(menu("tiny-dungeon", "Attack", timing).effects, "Tag it");
    expect(tags("before")).toContain("Advantage");
    expect(tags("before")).not.toContain("Good Roleplay");
    expect(tags("rolling")).toContain("Fire");
    expect(tags("rolling")).not.toContain("Advantage");
  });

  test("not matching dice on one coin", () => {
    expect(menu("d2", "Attack", "rolling").conditions.map(({ title }) => title)).not.toContain("Matching dice");
  });
});

describe("a change of moment", () => {
  const { graph } = rules("tiny-dungeon");
  const moved = (clause, kind, ...moments) => moments.reduce((one, to) => clauseAt(graph, kind, to, one), clause);
  const formWith = (purpose, clause) => ({ ...newForm(graph, purpose), name: "Mine", clauses: [clause] });

  test("keeps what does not fit, says where it would, and refuses to write it", () => {
    const over = moved(clauseAt(graph, "trait"), "trait", { timing: "after" });
    expect(over.effects.map(sourceOfPhrase)).toEqual(["add 1 to Harm"]);
    expect(over.effects[0].misfit).toContain("change the moment to “once the dice are rolled” or “before the roll”.");
    expect(formErrors(formWith("trait", over))).toHaveLength(1);
    const before = formWith("trait", moved(over, "trait", { timing: "before" }));
    expect(formErrors(before)).toEqual([]);
    expect(sourceOfForm(before, graph)).toBe("trait Mine:\n  before Attack by me:\n    add 1 to Harm\n");
  });

  test("keeps one pick of a sentence in its list, until another is made", () => {
    const clause = clauseAt(graph, "trait", { timing: "before" });
    clause.effects = [
      pick(menuFor({ ...clause, graph, isRule: false }).effects, "Change a figure", "raise", "2", "Pool"),
    ];
    const rolled = moved(clause, "trait", { timing: "rolling" });
    const [effect] = rolled.effects;
    expect(effect.misfit).toMatch(/^“Pool” does not fit this moment/);
    expect(labelsOf([effect.phrase], "Change a figure")).toEqual(["Harm", "Needs", "Pool"]);
    const [mended] = moved(
      { ...rolled, effects: [{ ...effect, values: effect.values.with(2, "Harm") }] },
      "trait",
      {},
    ).effects;
    expect([sourceOfPhrase(mended), mended.misfit]).toEqual(["add 2 to Harm", undefined]);
    expect(labelsOf([mended.phrase], "Change a figure")).toEqual(["Harm", "Needs"]);
  });

  test.each(["trait", "rule"])("gives a %s back whole after every other moment", (kind) => {
    const clause = clauseAt(graph, kind, { timing: "rolling" });
    const menu = menuFor({ ...clause, graph, isRule: kind === "rule" });
    const last = (phrase) =>
      fill(
        phrase,
        phrase.blanks.map((blank) => blank.options?.at(-1).source ?? "3"),
      );
    Object.assign(clause, {
      whom: last(menu.whom.at(-1)),
      conditions: menu.conditions.map(last),
      effects: menu.effects.map(last),
      often: last(menu.often.at(-1)),
    });
    const tour = watchables(graph).map(({ source: what }) => ({ what }));
    const timings = ["after", "before", "instead", "rolling"].map((timing) => ({ timing }));
    const back = formWith(kind, moved(clause, kind, ...timings, ...tour, { what: "Attack" }));
    expect(formErrors(back)).toEqual([]);
    expect(sourceOfForm(back, graph)).toBe(sourceOfForm(formWith(kind, clause), graph));
  });

  test("keeps the timing, and whose doing it is, from one happening to another", () => {
    const turn = moved(clauseAt(graph, "trait", { timing: "after" }), "trait", { what: "Turn" });
    expect([sourceOfPhrase(turn.whom), turn.whom.misfit]).toEqual(["after Turn by me", undefined]);
  });
});

test("“Ignore harm” starts with the kinds of harm, and leaves out the tags of other things", () => {
  const ignorable = (...texts) => labelsOf(lastingPhrases(rules(...texts).graph, "race"), "Ignore harm");
  const tiny = ignorable("tiny-dungeon");
  expect(tiny.slice(0, 4)).toEqual(["Magical Damage", "Fire Damage", "Cold Damage", "Damage from Attack"]);
  expect(tiny.join()).not.toMatch(/Persuasion|Good Roleplay|Restful/);
  expect(ignorable("notequest-evolved").join()).not.toMatch(/Easy|Difficult/);
  expect([ignorable("notequest")[0], ignorable("drnd")[0]]).toEqual(["Poisonous Damage", "Magic Wound"]);
  expect(ignorable("tiny-dungeon", "tag Acid\n")).toContain("Acid Damage");
  expect(ignorable("tiny-dungeon", "tag Acid\ntrait Spit:\n  before Attack by me: tag Acid\n")[3]).toBe("Acid Damage");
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
    expect(previewOf(sourcesOf("d2", source)).diagnostics).toMatchObject([
      { severity: "warning", code: "build-limit" },
    ]);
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
  expect(formErrors(form)).toEqual(["“Amount” takes a whole number or dice, such as 2 or 1d4.", "Give it a name."]);
  effect.values[1] = " D4+1";
  const named = { ...form, name: "hunter’s  mark", text: 'A "mark".\nOf sorts.' };
  expect(formErrors(named)).toEqual([]);
  expect(sourceOfForm(named, graph)).toBe(
    'trait [Hunter\'s Mark]:\n  text "A \\"mark\\". Of sorts."\n  after rolling Attack by me:\n    add 1d4 + 1 to Harm\n',
  );
  const taken = sourceOfForm({ ...named, name: "cleave" }, graph);
  expect(previewOf(sourcesOf("tiny-dungeon", taken)).diagnostics).toMatchObject([{ hint: "Choose another name." }]);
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

describe("a form on harm from any rule", () => {
  const { graph } = rules("tiny-dungeon");
  const written = (parts) => sourceOfForm({ ...newForm(graph, "trait"), name: "Mine", clauses: [], ...parts }, graph);
  const tracksAfter = (source, request) =>
    roll(rules("tiny-dungeon", source), { what: "Attack", dice: [5, 1], ...request }).creatures.map(
      ({ tracks }) => tracks.find(({ name }) => name === "Hit Points").value,
    );

  test("heals for a defeat, and for no lesser blow", () => {
    const source = written({ clauses: [clauseAt(graph, "trait", { what: "defeat" })] });
    expect(source).toBe(
      "trait Mine:\n  after I defeat an enemy:\n    do Healing on me with Amount = 1 if I am not Out\n",
    );
    const by = "Recruit, Mine, Hit Points = 2";
    expect(tracksAfter(source, { by, on: "Ogre, Hit Points = 1" })).toEqual([3, 0]);
    expect(tracksAfter(source, { by, on: "Ogre, Hit Points = 2" })).toEqual([2, 1]);
  });

  test("adds harm to a wound once, and not until the target falls", () => {
    const source = written({ clauses: [clauseAt(graph, "trait", { what: "wound" })] });
    expect(tracksAfter(source, { by: "Recruit, Mine", on: "Ogre, Hit Points = 5" })).toEqual([6, 3]);
  });

  test("keeps its holder from being healed", () => {
    const source = written({ lasting: [pick(lastingPhrases(graph, "trait"), "Never", "gain Hit Points")] });
    const request = { what: "Healing", by: "Ogre", with: "Amount = 1", dice: [] };
    expect(tracksAfter(source, { ...request, on: "Recruit, Mine, Hit Points = 2" })[1]).toBe(2);
    expect(tracksAfter(source, { ...request, on: "Recruit, Hit Points = 2" })[1]).toBe(3);
  });

  test.each([
    "after hero defeats foe if Attack:\n    add 1 to actor's Actions",
    "after a foe wounds a hero if Amount >= 2:\n    give Hidden to target",
    "after anyone loses Hit Points if Fire:\n    take Hidden from actor",
  ])("reopens `%s` in menus", (hook) => {
    const { clauses, asText } = formOf(`rule Mine:\n  ${hook}`, graph);
    const ids = clauses
      .flatMap(({ conditions, effects }) => [...conditions, ...effects])
      .map(({ phrase }) => phrase.id);
    expect([clauses.length, asText, ids.length, ids.includes("As written")]).toEqual([1, [], 2, false]);
  });
});
