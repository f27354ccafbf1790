// Rules put together at random from the language's own forms, with no regard for sense.
import fc from "fast-check";

const GAME = `extends fights
kind trait
kind weapon, one at a time:
  stat Reach: 5
  track Wear: at least 0
kind skill, rated by Rank:
  stat Rank: 0
skill Climb
weapon Pike: Reach = 10
die Boost: none, Spark, Spark and Spark
die Twice: 2d2
deck Pack, shared: 2 of 1, 2 and Red, 3
hand Hand from Pack
kind item, several at a time
item Torch
tag Fire
stat Might: 4
stat Blade: 1d3
stat Motto: "Go"
track Life: starts at Might, from 0 to Might
track Rival: a creature
track Luck, shared by side: 2
track Doom, shared: 0
track Actions: starts at 1, refills each Turn
threshold Down if Life = 0: give Out
trait Slow:
  track Drag: 1
test Test:
  value Pool: 2
  roll Main: (Pool)d3
  outcome Success: any(dice >= 3)
  outcome Failure: otherwise
event Hurt:
  value Amount: 1
  subtract Amount from target's Life
action Attack is a Test:
  target enemy
  cost 1 Actions
  on Success: do Hurt
creature Imp: Pike
creature Hero: Mine, Climb = 2
encounter Bout: Hero, Imp vs Hero
`;

const oneOf = (words) => fc.constantFrom(...words.split(" | "));
const fill = (template, holes) =>
  fc
    .tuple(...[...template.matchAll(/<(\w)>/g)].map((hole) => holes[hole[1]]))
    .map((parts) => template.replace(/<\w>/g, () => parts.shift()));
const anyOf = (templates, holes) => fc.oneof(...templates.split(" | ").map((template) => fill(template, holes)));

const w = oneOf("me | me | actor | target | my Rival | none");
const f = oneOf("Slow | Pike | Mine | Out | my weapon | target's weapon | Climb");
const changed = oneOf(
  "Pool | Amount | my Life | target's Life | my Luck | Doom | my Wear | my Drag | my Rival's Life | Kept",
);
const { n, c } = fc.letrec((tie) => {
  const holes = { n: tie("n"), c: tie("c"), w, f };
  const deeper = { maxDepth: 2, depthIdentifier: "formula" };
  return {
    n: fc.oneof(
      deeper,
      oneOf(
        "0 | 1 | 2 | -1 | my Might | target's Life | my Climb | my weapon's Reach | Doom | my place | Kept | my Blade | 1d3 | count(enemies)",
      ),
      anyOf(
        "(<n>) + (<n>) | (<n>) / (<n>) | max(<n>, <n>) | (<n> if <c> otherwise <n>) | (<n>)d(<n>) | 2d3kh(<n>) | 1d3! | count(2dBoost showing Spark) | sum(Life for each creature) | highest(Reach for each weapon) | count(dice >= <n>) | pairs(2d3 > 1d3) | Pool | remainder(<n>, 2) | count(dice without 1d3) + highest(dice) | highest(sum(it) + <n> for each set in dice) | count(runs of 2 in dice) | 1dTwice | 2d3min2 | a card from Pack | count(my Hand not showing Red) | my Torch",
        holes,
      ),
    ),
    c: fc.oneof(
      deeper,
      oneOf("yes | Fire | Attack | I am Slow | target is Out | my Rival is none | target is an ally"),
      anyOf(
        "<n> > <n> | not (<c>) | (<c>) or (<c>) | <w> has <f> | any(allies where Life < <n>) | outcome is Success | <n> is 1 to 2",
        holes,
      ),
    ),
  };
});
const holes = { n, c, w, f, x: changed };
const simple = anyOf(
  'set <x> to <n> | add <n> to <x> | divide <x> by <n> | limit <x> to at most <n> | give <f> to <w> | give <f> to <w> for (<n>) Turn | take <f> from <w> | do Hurt on <w> with Amount = <n> | do Test by <w> | then do Attack by <w> | pick Attack by <w> on <w> | set target to <w> | set my Rival to <w> | tag Fire | untag Fire | prevent | stop | reroll dice | reroll lowest(dice) | explode dice showing 3 | say "{<n>} {<w>} {<c>}" | summon Imp | order by highest <n> | break ties by random | roll <n> | choose Friend from allies | choose Size from 1 to <n> | pick an action | set outcome to Failure | reroll unmatched(dice) | draw 2 cards from Pack into my Hand | discard highest(my Hand, 1) | shuffle Pack | give 2 Torch to <w> | take Torch',
  holes,
);
const step = fc.oneof(
  simple,
  simple,
  anyOf(
    'if <c>: <s> | may "Act", once per Turn: <s> | may "React", once per anyone\'s Turn: <s> | for each creature even if Out: <s> | repeat <n> times: <s> | on Success: <s> | for each set in dice: <s> | for each set in 3d3: add sum(it) to Doom',
    { ...holes, s: simple },
  ),
);
const heading = anyOf(
  "<t> <h> <b> | <t> <h> <b> | <t> <h> <b> if <c> | after rolling Test <b> | after anyone becomes <g> | <m>",
  {
    c,
    t: oneOf("before | before | after | instead of"),
    h: oneOf("Attack | Attack | Test | Hurt | Turn | Round | Fight"),
    b: oneOf("by me | on me | by ally | on enemy | by anyone"),
    m: oneOf(
      "before I become Slow | before I lose Life | before anyone gains Life | after I lose Life | after I wound anyone if Attack | after anyone defeats anyone",
    ),
    g: oneOf("Down | Slow | Out"),
  },
);
const hook = fc
  .tuple(heading, fc.array(step, { minLength: 1, maxLength: 2 }))
  .map(
    ([head, steps]) => `  ${String(head)}:\n    let Kept = 1\n${steps.map((one) => `    ${String(one)}\n`).join("")}`,
  );
const lasting = anyOf(
  "  lasts for 1 Turn\n |   add <n> to Might\n |   set Blade to <n>\n |   give Slow if <c>\n |   require <c>\n |   try Attack preferring lowest <n>\n |   try Attack preferring highest Life then lowest <n>\n |   after Hurt: choose Foe from creatures\n  answer Foe preferring lowest Life then random\n",
  holes,
);

export const invented = fc
  .array(fc.oneof(hook, hook, hook, lasting), { minLength: 1, maxLength: 2 })
  .map((lines) => `${GAME}trait Mine:\n${lines.join("")}`);
