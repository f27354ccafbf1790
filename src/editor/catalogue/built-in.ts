// The words that every game has without declaring them, as `show`, the playground and a hover explain them.
import { keyOf } from "../../syntax/index.ts";

export interface BuiltInWord {
  name: string;
  /** Its other spellings. */
  also: string[];
  meaning: string;
  /** Lines that use it, which check in any game with an Attack. */
  sample: string;
}

export const BUILT_IN_WORDS: readonly BuiltInWord[] = [
  {
    name: "heroes",
    also: ["hero", "party"],
    meaning: "The party: everyone on the first side of a fight. Write `hero`, `heroes` or `party`.",
    sample: 'rule Cheered On:\n  after Attack by hero: say "{count(heroes)} heroes cheer."',
  },
  {
    name: "foes",
    also: ["foe"],
    meaning: "Everyone who is not in the party. An `enemy` is different: to a foe, the heroes are enemies.",
    sample: 'rule Jeered At:\n  after Attack if actor is a foe: say "The foes jeer."',
  },
  {
    name: "round",
    also: [],
    meaning: "The number of the round of the fight. The first is 1, and outside a fight it is 0.",
    sample: 'rule First Blood:\n  after Attack if round = 1: say "It begins."',
  },
  {
    name: "while",
    also: [],
    meaning: "What it is written over, or after, lasts for as long as its condition holds.",
    sample:
      'rule Last One Standing:\n  while count(heroes) = 1:\n    after Attack by hero: say "Alone, and fighting on."',
  },
  {
    name: "loses",
    also: ["lose"],
    meaning: "Watches for a feature being taken away or running out, as `becomes` watches for one being gained.",
    sample: 'rule Back Up:\n  after anyone loses Out: say "{actor} is back in the fight."',
  },
  {
    name: "fight",
    also: [],
    meaning: "A step that brings in foes and fights them. The party keeps its wounds afterwards.",
    sample: "creature Lurker\nadventure Cellar:\n  fight 1d4 Lurker",
  },
];

export const builtInWordNamed = (typed: string): BuiltInWord | undefined =>
  BUILT_IN_WORDS.find(({ name, also }) => [name, ...also].includes(keyOf(typed.trim())));
