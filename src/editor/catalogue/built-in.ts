// The words that every game has without declaring them, as `show`, the playground and a hover explain them.
import { keyOf } from "../../syntax/index.ts";

export interface BuiltInWord {
  name: string;
  /** Its other spellings. */
  also: string[];
  meaning: string;
  /** Lines that use it, which check in any game with fights. */
  sample: string;
}

export const BUILT_IN_WORDS: readonly BuiltInWord[] = [
  {
    name: "heroes",
    also: ["hero", "party"],
    meaning: "The party: everyone on the first side of a fight. Write `hero`, `heroes` or `party`.",
    sample: 'rule Cheered On:\n  before Turn by hero: say "{count(heroes)} heroes cheer."',
  },
  {
    name: "foes",
    also: ["foe"],
    meaning: "Everyone who is not in the party. An `enemy` is different: to a foe, the heroes are enemies.",
    sample: 'rule Jeered At:\n  after Turn if actor is a foe: say "The foes jeer."',
  },
  {
    name: "round",
    also: [],
    meaning: "The number of the round of the fight. The first is 1, and outside a fight it is 0.",
    sample: 'rule Opening:\n  before Round if round = 1: say "It begins."',
  },
  {
    name: "while",
    also: [],
    meaning: "What it is written over, or after, lasts for as long as its condition holds.",
    sample:
      'rule Last One Standing:\n  while count(heroes) = 1:\n    before Turn by hero: say "Alone, and fighting on."',
  },
  {
    name: "lasts",
    also: [],
    meaning: "How long a feature is held, however it was gained, unless a `give` has a length of its own.",
    sample: "kind mood\nmood Sulking:\n  lasts for 2 Turn",
  },
  {
    name: "loses",
    also: ["lose", "gains", "gain"],
    meaning:
      "Watches a feature come or go, or a track rise or fall by `Amount`, whatever the cause. A `before` hook on a track can change the Amount, or `prevent` it.",
    sample:
      'track Gold: 0\nrule Taxes:\n  before hero gains Gold: subtract 1 from Amount\n  after anyone loses Out: say "{actor} is back in the fight."',
  },
  {
    name: "defeats",
    also: ["defeat", "wounds", "wound"],
    meaning:
      "`defeats` watches the `actor` put the `target` Out, by any means. `wounds` watches it take `Amount` of a track that the target needs to stay standing.",
    sample: 'rule Tally:\n  after hero defeats foe: say "{actor} has felled {target}."',
  },
  {
    name: "fight",
    also: [],
    meaning: "A step that brings in foes and fights them. The party keeps its wounds afterwards.",
    sample: "creature Lurker\nadventure Cellar:\n  fight 1d4 Lurker",
  },
  {
    name: "draw",
    also: ["discard", "discards", "shuffle", "card", "cards"],
    meaning:
      "Takes cards from a `deck`, which are then read as dice are. They go to its discards, or `into` a `hand` until a `discard`. `shuffle` puts the discards back.",
    sample:
      "deck Omens, shared: standard\nevent Foretell:\n  draw 2 cards from Omens\n  shuffle Omens if dice showing Ace",
  },
  {
    name: "sets",
    also: ["run", "runs"],
    meaning:
      "Parts of a roll. A `set` is all the dice that show one face, and a `run` is one die of each of some faces in a row.",
    sample:
      "test Five Dice:\n  roll 5d6\n  outcome Fine: any(sets of 3 or more in dice) or any(runs of 4 in dice)\n  outcome Poor: otherwise",
  },
  {
    name: "without",
    also: [],
    meaning: "The dice of one roll that are left once each die of another has removed one of its own face.",
    sample: "test Cancelling:\n  roll Mine: 4d6\n  roll Theirs: 2d6\n  value Best: highest(Mine without Theirs)",
  },
];

export const builtInWordNamed = (typed: string): BuiltInWord | undefined =>
  BUILT_IN_WORDS.find(({ name, also }) => [name, ...also].includes(keyOf(typed.trim())));
