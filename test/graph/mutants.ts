// A small game that uses every way in which one rule can bear on another, and small random changes to its text.
import fc from "fast-check";

export const GAME = `extends fights
kind trait
kind stance, one at a time
kind knack:
  stat Edge: 0
tag Fire
tag Frost
option Grim: no
die Blade: 1, 2, 3, 4, 5
die Club: 1, 1, 2, 4
die Unused: 1, 2
stat Aim: 2
stat Most: 2
stat Bite: 1
stat Charm: 1
track Life: starts at Most, from 0 to Most
track Fame: 0
threshold Down if Life = 0: give Out
threshold Famous if Fame >= 1: add 1 to Charm
event Hurt:
  value Amount: 1
  subtract Amount from target's Life
action Strike:
  target enemy
  value Needs: my Aim
  roll 1dBlade
  outcome Hit: dice <= Needs
  outcome Miss: otherwise
  on Hit: do Hurt with Amount = my Bite
  may "Press": set my Fame to 1
action Bash is a Strike:
  roll 1dClub
test Woo:
  roll 1dUnused + my Charm
  outcome Won: dice >= 3
  outcome Lost: otherwise
knack Feint: Edge = 1
knack Lunge
knack Parry: Edge = 0
stance Low: give Keen
stance High
stance Wide
trait Keen:
  add 1 to Aim
trait Steady:
  set Aim to 1
trait Wild:
  set Aim to 3
trait Tough:
  add 1 to Most
trait Plain:
  add 0 to Charm
trait Big:
  text "Only a creature's formula reads it."
trait Modest:
  answer "Press": no
trait Proud:
  answer "Press": yes
trait Vain:
  before Strike by me if my Fame > 0: add 1 to Needs
trait Burning:
  before Strike by me: tag Fire
trait Dry:
  before Hurt on me if Fire: add 1 to Amount
trait Chilled:
  before Hurt on me if Frost: add 1 to Amount
trait Lucky:
  before Strike by me, once per Fight: set Needs to 4
trait Cursed:
  before Strike by me: set Needs to 1
  before Strike by me: set Needs to 2
trait Sly:
  before Strike by me:
    choose Trick from knacks
    add my Edge for Trick to Needs
trait Brute:
  try Bash
trait Caller:
  before Line Up, once per Fight: summon Imp
trait Poised:
  give Low
tactic Default:
  try Strike
creature Imp: Most = 1, Aim = 1
creature Ghost: Most = 1
creature Ada: Vain, Modest, Proud, Poised, Most = (3 if Big otherwise 2)
creature Bo: Steady, Wild, Dry, Sly
creature Cy: Lucky, Cursed, Brute, High
creature Di: Caller, Plain, Most = 1
encounter First: Ada vs Bo
encounter Second: Cy vs Ada
encounter Third: Di vs Ghost
`;

/** Any of these may stand where another of its list does. */
const ALIKE = [
  "Keen Steady Wild Tough Plain Big Modest Proud Vain Burning Dry Chilled Lucky Cursed Sly Brute Caller Poised",
  "Aim Most Bite Charm",
  "Blade Club Unused",
  "Low High Wide",
  "Fire Frost",
  "Imp Ghost",
  "Strike Bash Woo",
  "yes no",
  "0 1 2 3 4",
].map((names) => names.split(" "));

const blocksOf = (text) => text.trimEnd().split(/\n(?=\S)/);
const pick = (items, draw) => items[draw % items.length];
const featuresIn = (blocks) => blocks.flatMap((block, at) => (/^trait .*:\n/.test(block) ? [at] : []));

const MUTATIONS = {
  word(text, where, what) {
    const found = pick([...text.matchAll(new RegExp(`\\b(?:${ALIKE.flat().join("|")})\\b(?!:\\n)`, "g"))], where);
    const others = ALIKE.find((names) => names.includes(found[0])).filter((name) => name !== found[0]);
    return text.slice(0, found.index) + pick(others, what) + text.slice(found.index + found[0].length);
  },
  "swap the bodies of two traits"(text, first, second) {
    const blocks = blocksOf(text);
    const a = pick(featuresIn(blocks), first);
    const b = pick(featuresIn(blocks), second);
    const split = (at) => /^(.*?\n)(.*)$/s.exec(blocks[at]).slice(1);
    return blocks
      .with(a, split(a)[0] + split(b)[1])
      .with(b, split(b)[0] + split(a)[1])
      .join("\n");
  },
  "swap two neighbours"(text, where) {
    const blocks = blocksOf(text);
    const at = 1 + (where % (blocks.length - 2));
    return blocks.toSpliced(at, 2, blocks[at + 1], blocks[at]).join("\n");
  },
  "swap two lines"(text, where) {
    const lines = text.split("\n");
    const isInner = (line) => line?.startsWith("  ");
    const at = pick(
      lines.flatMap((line, at) => (isInner(line) && isInner(lines[at + 1]) ? [at] : [])),
      where,
    );
    return lines.toSpliced(at, 2, lines[at + 1], lines[at]).join("\n");
  },
  "one at a time": (text, which) =>
    which % 2
      ? text.replace("kind stance, one at a time", "kind stance")
      : text.replace("kind knack:", "kind knack, one at a time:"),
};

/** Every single change of one sort, for a test that leaves nothing to chance. */
export const everyMutant = (sort, count) => Array.from({ length: count }, (_, at) => MUTATIONS[sort](GAME, at, at + 1));

export const mutants = fc
  .array(
    fc.tuple(
      fc.constantFrom("word", "word", ...Object.keys(MUTATIONS)),
      fc.noBias(fc.nat(9999)),
      fc.noBias(fc.nat(9999)),
    ),
    { minLength: 1, maxLength: 2 },
  )
  .map((changes) => changes.reduce((text, [sort, a, b]) => MUTATIONS[sort](text, a, b), GAME));
