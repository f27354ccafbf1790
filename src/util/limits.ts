/** A rules file may come from anyone. Each limit is far above real use, and passing one is an error that names it. */
export const LIMITS = {
  fileCharacters: 2_000_000,
  /** Brackets in a line, indented blocks, happenings inside happenings, and formulas that read formulas. */
  nesting: 100,
  wordsInLine: 2_000,
  layers: 100,
  number: 2_000_000_000,
  diceInRoll: 10_000,
  cardsInDeck: 500,
  sides: 1_000_000,
  creatures: 500,
  /** Steps and formula readings in one action, with all that it sets off. */
  steps: 500_000,
  optionsInChoice: 1_000,
  rounds: 1_000,
  /** A whole fight may take this many times the steps that one round may. */
  roundsOfSteps: 10,
  rosterRows: 20_000,
  familyMembers: 200_000,
  /**
   * Sampled runs: `runs` for a single answer, and `runsOfEach` for each answer of a comparison, a ranking or a sweep.
   */
  runs: 1_000_000_000,
  runsOfEach: 1_000_000,
  states: 10_000_000,
  rowsOfRanges: 2_000,
  /** Diagnostics from one check. */
  messages: 200,
} as const;
