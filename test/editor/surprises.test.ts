// Every effect that a form offers is played at every moment, in each game. None may fault, run on without end, turn harm
// into healing or healing into harm, or raise the fallen.
import { describe, expect, test } from "vitest";
import { clauseAt, fill, menuFor, newForm, sourceOfForm, timingsOf, watchables } from "../../src/editor/index.ts";
import { isAimed } from "../../src/editor/aiming.ts";
import { fight, roll } from "../../src/play/index.ts";
import { rules } from "../helpers.ts";

const GAMES = [
  { game: "tiny-dungeon", hero: "Recruit", foe: "Ogre", track: "Hit Points", harm: "Damage" },
  { game: "d2", hero: "Hilde", foe: "Cave Bear", track: "Hit Points", harm: "Damage" },
  { game: "notequest", hero: "Delver", foe: "Minotaur", track: "Hit Points", harm: "Damage" },
  { game: "notequest-evolved", hero: "Delver", foe: "Minotaur", track: "Hit Points", harm: "Damage" },
  { game: "drnd", hero: "Hrolf", foe: "Ogre", track: "Life Points", harm: "Wound" },
];

/** A phrase with its defaults, and with each other option of the blanks that say what is done, and to whom. */
function variantsOf(phrase, amount) {
  const first = phrase.blanks.map(({ sort }) => ({ amount, text: "Words" })[sort]);
  const others = phrase.blanks.flatMap(({ label, options = [] }, at) =>
    ["Change", "What", "Who", "Whose"].includes(label)
      ? options.slice(1).map(({ source }) => first.with(at, source))
      : [],
  );
  return [first, ...others].map((values) => fill(phrase, values));
}

/** Many of these effects would leave nobody able to win. */
const CURFEW = "rule Curfew:\n  after Round if round >= 2:\n    for each foe: give Out to it\n";

const notesIn = (notes) => notes.flatMap((note) => [note, ...notesIn(note.notes ?? [])]);

function faultIn(play) {
  try {
    play();
    return undefined;
  } catch (error) {
    return error.message;
  }
}

describe.each(GAMES)("in $game", ({ game, hero, foe, track, harm }) => {
  const plain = rules(game);
  const { graph } = plain;
  const blank = { ...newForm(graph, "trait"), lasting: [] };
  const happeningNamed = (what) => graph.happenings.find(({ name }) => name === what);
  const moments = watchables(graph).flatMap(({ source: what }) =>
    timingsOf(graph, what).map(({ timing }) => {
      const clause = clauseAt(graph, blank.kind, { what, timing });
      return { clause, menu: menuFor({ ...clause, graph, watch: clause.whom.phrase.id, isRule: false }) };
    }),
  );
  /** One trait for each list of clauses, as the form writes it. They are called Form0, Form1 and so on. */
  function withTraits(lists) {
    const sources = lists.map((clauses, at) => {
      const settled = clauses.map((clause) => clauseAt(graph, blank.kind, {}, clause));
      return sourceOfForm({ ...blank, name: `Form${at}`, clauses: settled }, graph);
    });
    return { sources, ruleset: rules(game, CURFEW + sources.join("\n").replace(/\nkind trait\n/g, "")) };
  }
  const left = ({ creatures }, at) => creatures[at].tracks.find(({ name }) => name === track).value;

  test("no effect faults or runs away, at any moment", () => {
    const lists = moments.map(({ clause, menu }) =>
      menu.effects
        .flatMap((phrase) => variantsOf(phrase, "1"))
        .map((effect) => ({ ...clause, effects: [effect] }))
        // Nothing would run after it.
        .toSorted(
          (a, b) => Number(a.effects[0].phrase.source === "prevent") - Number(b.effects[0].phrase.source === "prevent"),
        ),
    );
    const { ruleset } = withTraits(lists);
    const faults = moments.flatMap(({ clause: { what, timing } }, at) => {
      const happening = happeningNamed(what);
      const request = (more) => ({
        what: `[${what}]`,
        by: hero + more,
        on: isAimed(happening, graph) ? foe + more : undefined,
        seed: "1",
      });
      const canBeRolled =
        happening && !happening.hasRounds && !happening.adventure && !faultIn(() => roll(plain, request("")));
      const fault =
        (canBeRolled && faultIn(() => roll(ruleset, request(`, Form${at}`)))) ||
        faultIn(() => fight(ruleset, { sides: [[`${hero}, Form${at}`], [`${foe}, Form${at}`]], seed: "1" }));
      return fault ? [`${timing} ${what}: ${fault}`] : [];
    });
    expect(lists.flat().length).toBeGreaterThan(1000);
    expect(faults).toEqual([]);
  });

  test("lowering any figure never turns harm into healing, or healing into harm", () => {
    const lowerings = moments.flatMap(({ clause, menu }) => {
      const change = menu.effects.find(({ title }) => title === "Change a figure");
      const lower = change?.blanks[0].options.find(({ label }) => label === "lower").source;
      return (change?.blanks[2].options ?? []).map(({ source }) => [
        { ...clause, effects: [fill(change, [lower, "99", source])] },
      ]);
    });
    const { ruleset, sources } = withTraits(lowerings);
    const cure = moments
      .flatMap(({ menu }) => menu.effects)
      .find(({ title }) => title === "Deal or heal")
      .blanks[0].options.find(({ label }) => label !== harm);
    const surprises = sources.filter((_, at) => {
      const after = (what, seed, more) =>
        left(
          roll(ruleset, { what, by: `${hero}, Form${at}`, on: `${foe}, Form${at}, ${track} = 2`, seed, with: more }),
          1,
        );
      return (
        after("Attack", "1") > 2 ||
        after("Attack", "2") > 2 ||
        after(harm, "1", "Amount = 1") > 2 ||
        (cure && after(cure.label, "1", "Amount = 1") < 2)
      );
    });
    expect(lowerings.length).toBeGreaterThan(5);
    expect(surprises).toEqual([]);
  });

  test("a free action after an Attack is one more, and no more", () => {
    const { clause, menu } = moments.find((one) => one.clause.what === "Attack" && one.clause.timing === "after");
    const free = menu.effects.find(({ title }) => title === "Grant a free action");
    const { ruleset } = withTraits([[{ ...clause, effects: [fill(free, ["Attack"])] }]]);
    const attacks = (by) =>
      notesIn(roll(ruleset, { what: "Attack", by, on: `${foe}, Max ${track} = 999`, seed: "1" }).explanation).filter(
        ({ kind, text }) => kind === "happening" && /: Attack on /.test(text),
      ).length;
    expect([attacks(hero), attacks(`${hero}, Form0`)]).toEqual([1, 2]);
  });

  test("healing after harm does not raise the fallen, unless that is ticked", () => {
    const { clause, menu } = moments.find((one) => one.clause.what === harm && one.clause.timing === "after");
    const raise = fill(menu.effects.find(({ title }) => title === "Change a creature's track"));
    const { ruleset } = withTraits(
      [false, true].map((raisesFallen) => [{ ...clause, effects: [raise], raisesFallen }]),
    );
    const after = (trait, amount) =>
      left(
        roll(ruleset, {
          what: harm,
          by: hero,
          on: `${foe}, ${trait}, ${track} = 3`,
          with: `Amount = ${amount}`,
          seed: "1",
        }),
        1,
      );
    expect([after("Form0", 99) <= 0, after("Form1", 99) - after("Form0", 99)]).toEqual([true, 1]);
  });
});

test("in a game that would let harm go below 0, the form stops it there", () => {
  const game =
    "extends fights\ntrack Life: 5\nevent Hurt:\n  value Amount\n  subtract Amount from target's Life\ncreature Ada\n";
  const { graph } = rules(game);
  const source = sourceOfForm(
    { ...newForm(graph, "trait"), name: "Thick", clauses: [clauseAt(graph, "trait", { what: "Hurt" })] },
    graph,
  );
  const lifeAfter = (text) =>
    roll(rules(game, text), { what: "Hurt", by: "Ada", on: "Ada, Thick", with: "Amount = 0", of: "target's Life" })
      .result;
  expect([lifeAfter(source), lifeAfter(source.replace(/ +limit .*\n/, ""))]).toEqual([5, 6]);
});
