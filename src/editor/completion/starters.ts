// The words that can start a line, by the line that encloses it.
import type { Line } from "../../../grammar/index.ts";
import { ADVENTURE, isDeclaration } from "../../check/index.ts";
import type { Suggestion } from "./suggestion.ts";

/** For each word, the description that is shown beside it. */
type Starters = Record<string, string>;

const FIGURES: Starters = {
  stat: "a figure that features modify",
  track: "a figure that steps change",
};
const HAPPENINGS: Starters = {
  action: "something to do in a turn",
  test: "a roll with outcomes",
  event: "something that happens",
  table: "a roll with a row for each total",
};
const TOP_LEVEL: Starters = {
  rule: "applies to everyone",
  example: "a test of your rules",
  ...HAPPENINGS,
  ...FIGURES,
  option: "a switch for the table",
  tag: "a label on a roll",
  threshold: "held while a condition holds",
  creature: "a ready-made creature",
  encounter: "two sides for a fight",
  adventure: "fights and events, one after another",
  tactic: "how automatic play chooses",
  kind: "a new sort of feature",
  die: "a die with faces of its own",
  deck: "cards to draw from",
  hand: "cards that are kept",
  change: "alters some lines of a declaration",
  replace: "starts a declaration afresh",
  remove: "takes a declaration out",
  rename: "gives a declaration a new name",
  extends: "the game that this builds on",
  ruleset: "the title of these rules",
};
const TEXT: Starters = { text: "words for people to read" };
const CHANGES: Starters = {
  add: "add 1 to something",
  subtract: "subtract 1 from something",
  set: "set something to 1",
  multiply: "multiply something by 2",
  divide: "divide something by 2",
  limit: "limit something to at least 1",
};
const ANSWER: Starters = { answer: "settles a question" };
const HELD: Starters = {
  before: "joins in first, to change or prevent it",
  "after rolling": "joins in once the dice are down",
  after: "joins in when it is over",
  "instead of": "takes its place",
  while: "lines that hold for as long as a condition does",
  ...CHANGES,
  give: "another feature, for as long as this is held",
  ...TEXT,
  ...HAPPENINGS,
  ...FIGURES,
  require: "a limit on who may have it",
  try: "when automatic play uses an action",
  ...ANSWER,
};
const FEATURE: Starters = { ...HELD, lasts: "how long it is held, unless a `give` says otherwise" };
const STEPS: Starters = {
  ...CHANGES,
  give: "a feature to a creature",
  take: "a feature from a creature",
  do: "makes something happen, for free",
  pick: "an action, paying its cost",
  "then do": "makes something happen after this action",
  if: "steps that depend on a condition",
  may: "asks yes or no",
  choose: "asks for one of several",
  let: "names a figure or a roll",
  roll: "rolls dice",
  on: "steps for one outcome or total",
  "for each": "steps for each of a group",
  repeat: "steps that are done several times",
  say: "tells the players something",
  summon: "brings creatures in",
  fight: "brings in foes, and fights them",
};
const WITH_CARDS: Starters = {
  draw: "cards from a deck",
  discard: "cards from a hand",
  shuffle: "puts a deck's discards back",
};
const DURING_HAPPENING: Starters = {
  tag: "labels what is happening",
  untag: "takes a label off",
  stop: "skips the steps that are left",
};
const BEFORE_ITS_END: Starters = { prevent: "stops it from happening" };
const AFTER_DICE: Starters = { reroll: "rolls dice again", explode: "adds a die for each that shows a face" };
const COST: Starters = { cost: "what must be paid" };
const REQUIRE: Starters = { require: "what must be so" };
const HAPPENING: Starters = {
  ...TEXT,
  target: "whom it may be aimed at",
  ...COST,
  ...REQUIRE,
  "needs permission": "the GM must allow it",
  "once per": "how often it can be done",
  value: "a figure that hooks can change",
  outcome: "one way that it can end",
  "order by": "sets who goes when",
  "break ties by": "settles a shared place in the order",
};
const EXAMPLE: Starters = {
  given: "a creature on the first side",
  against: "a creature on the other side",
  dice: "what each die shows",
  expect: "what must be so by now",
  option: "sets a switch",
  ...ANSWER,
  ...TEXT,
};

const isAdventure = (line?: Line): boolean => line?.form === "feature" && line.word.text === ADVENTURE;

function stepsUnder(above: readonly Line[]): Starters {
  const parent = above.at(-1);
  const enclosing = above.findLast((line) => line.form === "hook" || isDeclaration(line));
  const timing = enclosing?.form === "hook" ? enclosing.timing : undefined;
  const isGated = parent?.form === "may" || parent?.form === "option";
  return {
    ...(parent?.form === "happening" ? HAPPENING : parent?.form === "example" ? EXAMPLE : {}),
    ...(timing === "rolling" || enclosing?.form === "happening" ? AFTER_DICE : {}),
    ...STEPS,
    ...(enclosing?.form === "example" ? {} : { ...DURING_HAPPENING, ...(timing === "after" ? {} : BEFORE_ITS_END) }),
    ...(isGated || parent?.form === "hook" ? COST : {}),
    ...(isGated || (parent?.form === "hook" && timing === "before") ? REQUIRE : {}),
  };
}

function startersUnder(above: readonly Line[]): Starters {
  switch (above.at(-1)?.form) {
    case undefined:
      return TOP_LEVEL;
    case "feature":
      // An adventure is parsed as a feature of that kind.
      return isAdventure(above.at(-1)) ? { ...TEXT, party: "who sets out", ...STEPS } : FEATURE;
    case "kind":
      return FEATURE;
    case "while":
      return HELD;
    case "creature":
      return { ...HELD, choose: "a figure that varies in a family", ...REQUIRE };
    case "choose":
      return { option: "one thing to choose" };
    default:
      return stepsUnder(above);
  }
}

const STAND_ALONE = ["prevent", "stop", "otherwise", "needs permission"];

/** `previous` is the line before the cursor's, in the same block. */
export function starters(above: readonly Line[], previous: Line | undefined, hasDeck: boolean): Suggestion[] {
  const follows =
    ["if", "on", "may"].includes(previous?.form ?? "") || (previous?.form === "otherwise" && previous.condition);
  const own = startersUnder(above);
  const all = {
    ...(follows ? { otherwise: "steps for any other case" } : {}),
    ...own,
    ...(hasDeck && "roll" in own ? WITH_CARDS : {}),
  };
  return Object.entries(all).map(([label, detail]) => ({
    label,
    detail,
    sort: "line",
    needsMore: !STAND_ALONE.includes(label),
  }));
}
