// Hooks that watch a track rise or fall, or one creature defeat another.
import { describe, expect, test } from "vitest";
import { fightOdds } from "../../src/analysis/fight-odds.ts";
import { fight, roll } from "../../src/play/results.ts";
import { diagnosticsOf, exactOdds, faultsOf, messages, rules, told, verdict } from "../helpers.ts";

describe("a hook on a track", () => {
  test("can stop every way of healing", () =>
    expect(
      faultsOf(`extends tiny-dungeon
condition Rot:
  before I gain Hit Points: prevent
example "Healing":
  given Ada: Recruit, Rot, Hit Points = 2
  do Sleep by Ada
  expect Ada's Hit Points = 2
example "Diehard":
  given Ada: Recruit, Rot, Diehard, Hit Points = 1
  against Ogre
  dice 6, 6
  do Attack by Ogre on Ada
  expect Ada's Hit Points = 1
example "A Death Save":
  given Ada: Recruit, Rot, Hit Points = 0
  dice 6, 6
  do Turn by Ada
  expect Ada is Unconscious
example "Others heal, and harm is as it was":
  given Ada: Recruit, Rot
  given Bo: Recruit, Hit Points = 2
  do Healing by Ada on Bo with Amount = 3
  do Damage by Bo on Ada with Amount = 2
  expect Bo's Hit Points = 5 and Ada's Hit Points = 4
`),
    ).toBe(""));

  test("changes the Amount, which never turns round, and its own steps do not set it off again", () =>
    expect(
      faultsOf(`extends tiny-dungeon
track Gold: 5
trait Taxed:
  before I gain Gold: subtract 3 from Amount
trait Tipped:
  before I gain Gold: add 1 to my Gold
trait Careful:
  before I lose Gold: divide Amount by 2
event Find:
  value Coins
  add Coins to my Gold
event Settle:
  value Coins
  set my Gold to Coins
example "Taxed":
  given Ada: Taxed
  do Find by Ada with Coins = 2
  expect Ada's Gold = 5
  do Settle by Ada with Coins = 15
  expect Ada's Gold = 12
example "Tipped":
  given Ada: Tipped
  do Find by Ada with Coins = 2
  expect Ada's Gold = 8
example "Careful":
  given Ada: Careful
  do Find by Ada with Coins = -4
  expect Ada's Gold = 3
`),
    ).toBe(""));

  test("afterwards sees what really changed, by a step, a cost, a refill or a bound", () =>
    expect(
      faultsOf(`extends tiny-dungeon
track Mana: starts at 3, from 0 to 3, refills each Day
track Up: 0
track Down: 0
condition Frail: subtract 4 from Max Hit Points
action Zap:
  require I am a hero
  cost 2 Mana
rule Counting:
  after anyone gains Mana or Hit Points: add Amount to actor's Up
  after anyone loses Mana or Hit Points: add Amount to actor's Down
example "Mana":
  given Ada: Recruit
  pick Zap by Ada
  expect Ada's Down = 2 and Ada's Up = 0
  do Day
  expect Ada's Up = 2
example "Hit Points":
  given Ada: Recruit
  do Healing by Ada on Ada with Amount = 3
  expect Ada's Up = 0
  give Frail to Ada
  expect Ada's Down = 4
  do Damage by Ada on Ada with Amount = 9
  expect Ada's Down = 6
`),
    ).toBe(""));

  test("has the tags of what changed the track", () =>
    expect(
      faultsOf(`extends tiny-dungeon
track Burns: 0
trait Flammable:
  before I lose Hit Points if Fire: add 1 to Amount
  after I lose Hit Points if Fire: add Amount to my Burns
example "Fire":
  given Ada: Recruit, Flammable
  do Damage by Ada on Ada with Amount = 1
  do Damage by Ada on Ada with Fire, Amount = 1
  expect Ada's Burns = 2 and Ada's Hit Points = 3
`),
    ).toBe(""));

  test("gives the odds of the same rule written on Damage", async () => {
    const sides = [["Recruit, Thick"], ["Ogre"]];
    const [byTrack, byEvent] = await Promise.all(
      [
        "before I lose Hit Points, once per Round: prevent\n  after I lose Hit Points: give Focused until Fight ends",
        "before Damage on me, once per Round: prevent\n  after Damage on me: give Focused until Fight ends",
      ].map((hooks) => fightOdds(rules(`extends tiny-dungeon\ntrait Thick:\n  ${hooks}`), { sides })),
    );
    expect(byTrack.method).toBe("exact");
    byEvent.outcomes.forEach(({ chance }, at) => expect(byTrack.outcomes[at].chance).toBeCloseTo(chance, 10));
  });

  test.each([
    ["after I gain Speed: stop", /worked out from a formula/],
    ["after I lose Doom: stop", /is shared/],
    ["after I lose Loaded: stop", /not a number/],
    ["before I become Unconscious: prevent", /`before I lose` and the name of the track/],
    ["before I become Evading: prevent", /gives Evading for as long/],
    ["before I lose Asleep: prevent", /only once it has happened/],
    ["before I defeat an enemy: prevent", /only once it has happened/],
    ["before I lose Actions: prevent", /Paying a cost/],
    ["before I gain Actions: prevent", /refills each Turn/],
    ["before Healing on me: prevent", /Diehard.*\n[^]*before I gain Hit Points/],
    ["after enemy defeats: stop", /`enemy`/],
    ["after enemy becomes Out by me: stop", /after I defeat an enemy/],
  ])("`%s` is told what is wrong", (line, said) =>
    expect(messages(`extends tiny-dungeon\ntrack Doom, shared: 0\ntrait Mine:\n  ${line}`)).toMatch(said),
  );
});

test("a gift can be prevented, and is then never held", () =>
  expect(
    faultsOf(`extends tiny-dungeon
track Naps: 0
track Curse: a condition
trait Sleepless:
  before I become Asleep: prevent
rule Counting:
  after anyone becomes Asleep: add 1 to actor's Naps
example "By name, and by a formula":
  given Ada: Recruit, Sleepless, Curse = Asleep
  given Bo: Recruit
  give Asleep to Ada
  give Ada's Curse to Ada
  give Ada's Curse to Bo
  give Focused to Ada
  expect Ada is not Asleep and Ada's Naps = 0 and Ada is Focused and Bo is Asleep and Bo's Naps = 1
`),
  ).toBe(""));

describe("a wound", () => {
  const DRAIN = "track Taken: 0\nrule Drain:\n  after anyone wounds anyone if Attack: add Amount to actor's Taken\n";

  test("is what was really lost, whichever rule dealt it", () =>
    expect(
      faultsOf(`extends tiny-dungeon
${DRAIN}
trait Thorns:
  after Hit on me: subtract 1 from actor's Hit Points
example "More than it had":
  given Ada: Recruit
  against Rat
  dice 6, 6
  do Attack by Ada on Rat with Harm = 5
  expect Ada's Taken = 1
example "Diehard":
  given Ada: Recruit
  against Bo: Recruit, Diehard, Hit Points = 3
  dice 6, 6
  do Attack by Ada on Bo with Harm = 5
  expect Ada's Taken = 1 and Bo's Hit Points = 2
example "Armour, and thorns, which are no Attack":
  given Ada: Recruit
  against Bo: Recruit, Armor Master, Thorns
  dice 6, 6
  do Attack by Ada on Bo
  expect Ada's Taken = 0 and Bo's Taken = 0 and Ada's Hit Points = 5
`),
    ).toBe(""));

  test("has none of the tags of the victim's own attack", () =>
    expect(
      faultsOf(`extends drnd
${DRAIN}
example "Hrolf blocks, and his special action wounds the Goblin":
  given Hrolf
  against Goblin
  dice 4, 4, 1, 5, 5, 6
  do Attack by Goblin on Hrolf
  expect Goblin's Life Points = 1 and Hrolf's Taken = 0
example "His special action in his own attack is part of it":
  given Hrolf
  against Goblin
  dice 2, 2, 2, 2, 6, 1, 1
  do Attack by Hrolf on Goblin
  expect Goblin's Life Points = 1 and Hrolf's Taken = 1
`),
    ).toBe(""));

  test("has the tags of the blow that a critical follows", () =>
    expect(
      faultsOf(`extends d2
${DRAIN}
example "Through Armor":
  option Critical Hits: yes
  dice 2, 2
  do Attack by Pyromancer on Warden
  expect Pyromancer's Taken = 1
`),
    ).toBe(""));

  test.each(["notequest", "notequest-evolved", "drnd"])("can be watched in %s", (game) =>
    expect(messages(`extends ${game}\n${DRAIN}`)).toBe(""),
  );

  test("needs a track that runs low", () =>
    expect(
      messages(
        "extends fights\ntrack Stress: 0\nthreshold Broken if Stress > 2: give Out\nrule R:\n  after hero wounds foe: stop",
      ),
    ).toMatch(/Nobody can be wounded/));

  test("can be kept from killing, though no Damage is done", () =>
    expect(
      faultsOf(`extends notequest
ability Rune:
  before I lose Hit Points if Attack and Amount >= my Hit Points: set Amount to my Hit Points - 1
example "Deathtouch":
  given Ada: Delver, Rune
  against Orc, Deathtouch, Armed
  do Attack by Orc on Ada
  expect Ada's Hit Points = 1
`),
    ).toBe(""));
});

test("a change that a hook waits for is still put down to the line that makes it", () => {
  const game = rules("extends tiny-dungeon\ncondition Rot:\n  before I gain Hit Points: prevent");
  const played = roll(game, { what: "Attack", by: "Ogre", on: "Recruit, Diehard, Hit Points = 1", dice: [6, 6] });
  expect(told(played).join("\n")).toContain("Hit Points 1 → 2 | Diehard");
});

describe("a defeat", () => {
  const TALLY = "track Kills: 0\nrule Tally:\n  after anyone defeats anyone: add 1 to actor's Kills\n";

  test("counts once, for whoever caused it, by Damage or not", () =>
    expect(
      faultsOf(`extends tiny-dungeon
${TALLY}
trait Thorns:
  after Hit on me: subtract 9 from actor's Hit Points
example "A blow, and then a blow to the corpse":
  given Ada: Recruit
  against Rat
  do Damage by Ada on Rat with Amount = 1
  do Damage by Ada on Rat with Amount = 1
  expect Ada's Kills = 1
example "Thorns":
  given Ada: Recruit, Thorns
  against Rat
  do Hit by Rat on Ada with Amount = 1
  expect Ada's Kills = 1 and Rat's Kills = 0
example "One's own doing":
  given Ada: Recruit
  do Damage by Ada on Ada with Amount = 9
  expect Ada's Kills = 0
`),
    ).toBe(""));

  test("is nobody's when a Round does it, even in an adventure", () => {
    const game = rules(`extends tiny-dungeon
${TALLY}
rule Gas:
  before Round:
    for each foe: set its Hit Points to 0
adventure Sewer:
  party: Recruit
  fight 2 Rat
`);
    expect(exactOdds(game, { what: "Sewer", by: "Recruit", of: "my Kills" })).toEqual({ 0: "1" });
  });

  test("waits to see whether the undead rise, and needs its actor standing", () =>
    expect(
      faultsOf(`extends notequest
${TALLY}
example "It rises":
  given Ada: Delver
  against Skeleton
  dice 1
  do Damage by Ada on Skeleton with Amount = 9
  expect Ada's Kills = 0
example "It stays down":
  given Ada: Delver
  against Skeleton
  dice 2
  do Damage by Ada on Skeleton with Amount = 9
  expect Ada's Kills = 1
example "It explodes":
  given Ada: Delver
  against Goblin
  dice 1
  do Attack by Ada on Goblin
  expect Ada's Kills = 1
example "It takes its killer with it":
  given Ada: Delver, Hit Points = 1
  against Goblin
  dice 1
  do Attack by Ada on Goblin
  expect Ada's Kills = 0 and Goblin's Kills = 1
`),
    ).toBe(""));

  test("comes when the blow falls, though the fallen may yet strike back", () =>
    expect(
      faultsOf(`extends d2
${TALLY}
example "Striking":
  given Ada: Warden
  against Kobold, Striking
  do Damage by Ada on Kobold with Amount = 9
  expect Kobold is not Out and Ada's Kills = 1
  take Striking from Kobold
  expect Ada's Kills = 1
`),
    ).toBe(""));

  test("is told in the story of a fight", () => {
    const game = rules(`extends tiny-dungeon\n${TALLY}`);
    expect(told(fight(game, { sides: [["Veteran"], ["Rat"]], seed: "1" })).join("\n")).toContain("Kills 0 → 1");
  });
});

test("the new verbs leave a kind of that name alone", () =>
  expect(
    diagnosticsOf(
      "extends tiny-dungeon\nkind gain\nkind defeat\ngain Raise\ndefeat Rout\nstat Many: count(gains) + count(defeats)",
    ),
  ).toEqual([]));

test("an `after` hook that is skipped says why", () => {
  const game = rules("extends tiny-dungeon\ntrait Grabby:\n  after Damage by me if Attack: give Asleep to target");
  const played = roll(game, {
    what: "Attack",
    by: "Ogre, Grabby",
    on: "Recruit, Diehard, Hit Points = 1",
    dice: [6, 6],
  });
  expect(told(played).join("\n")).toContain("not used: Grabby (the Damage did not take place)");
});

test.each([
  ["Turn", 1],
  ["anyone's Turn", 2],
])("a use that is once per %s is made %i times in two Turns of another creature", (period, uses) => {
  const text = `extends fights
kind trait
track Jeers: 0
event Poke
rule Poking: before Turn: repeat 2 times: do Poke by actor
trait Heckler: after Poke by enemy, once per ${period}: add 1 to my Jeers
example "Two turns":
  given Ada: Heckler
  against Bo
  do Turn by Bo
  do Turn by Bo
  expect Ada's Jeers = ${uses}`;
  expect(verdict(text)).toEqual({ faults: [], passed: 1 });
});

test.each([
  ["", 2],
  [", once per anyone's Strike", 1],
])("a hook on a loss%s runs %i times for a blow and its critical", (limit, runs) => {
  const text = `extends d2
track Dents: 0
rule Denting: after anyone loses Hit Points${limit}: add 1 to actor's Dents
example "Two critical blows":
  option Critical Hits: yes
  given Warden
  against Cave Bear
  dice 2, 2, 2, 2
  do Attack by Warden on Cave Bear
  do Attack by Warden on Cave Bear
  expect Cave Bear's Dents = ${2 * runs}`;
  expect(verdict(text).faults).toEqual([]);
});

test("one who cheats a Deathtouch is not then killed by the same blow", () => {
  const text = `extends notequest
ability Charmed:
  before I lose Hit Points if Amount >= my Hit Points, once: set Amount to my Hit Points - 1
example "It leaves 1":
  given Ada: Delver, Charmed
  against Lich: Grunt, Deathtouch, Armed
  do Blow by Lich on Ada
  expect Ada's Hit Points = 1`;
  expect(verdict(text).faults).toEqual([]);
});

describe("an event of one's own that is named as a change is", () => {
  test.each(["wounds", "defeats", "losing Gold", "has lost Gold", "would gain Gold", "would become Rich"])(
    "[%s] runs its hooks when it is done, and only then",
    (name) => {
      const text = `track Gold: 0
event [${name}]
rule Paying: after [${name}]: add 3 to actor's Gold
example "Once":
  given Ada
  do [${name}] by Ada
  subtract 1 from Ada's Gold
  expect Ada's Gold = 2`;
      expect(verdict(text)).toEqual({ faults: [], passed: 1 });
    },
  );

  test("is not taken for the change", () => {
    const text = "extends tiny-dungeon\nevent [wounds]\ntrait Cruel: after I wound an enemy: give Hidden";
    expect(messages(text)).toContain("needs the name [wounds]");
  });
});

test("a hook on gaining a feature has the tags of what brought it about", () =>
  expect(
    faultsOf(`extends tiny-dungeon
condition Charred
rule Pyre:
  after anyone becomes Unconscious if Fire and Attack: give Charred to actor
example "Felled by a dragon, and by an ogre":
  given Ada: Recruit, Hit Points = 1
  given Bo: Recruit, Hit Points = 1
  dice 6, 6, 6, 6
  do Attack by Dragon on Ada
  do Attack by Ogre on Bo
  expect Ada is Charred and Bo is Out and Bo is not Charred
`),
  ).toBe(""));

test("a die that a hook on a change rolls is asked for in plain words", () => {
  const game = rules("extends d2\ncondition Lucky:\n  before I lose Hit Points: subtract 1d2 from Amount");
  expect(() => roll(game, { what: "Attack", by: "Hilde", on: "Warden, Lucky", dice: [2] })).toThrow(
    "Warden's rule rolls 1d2",
  );
});

test("a change that a table makes to its roller has the table's tag, and not the attack's", () =>
  expect(
    faultsOf(`extends notequest-evolved
ability Rowan:
  before I become Broken Weapon if Fumble Table: prevent
  before I lose Hit Points if Fumble Table and not Attack: limit Amount to at most 1
example "Two fumbles":
  given Delver: Rowan
  dice 1, 1, 1, 1, 1, 3, 6
  repeat 2 times: do Attack by Delver on Orc
  expect Delver has no Broken Weapon and Delver's Hit Points = 19
`),
  ).toBe(""));
