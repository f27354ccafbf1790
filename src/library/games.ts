import { type GameFile, jsonCopy, type Move, type Sheet } from "../data/index.ts";
import { type Advancement, Table, type TableHint, type TableView } from "../table/index.ts";
import { validateRequest } from "./arguments.ts";
import { type Rules, rulesetOf } from "./rules.ts";

/** A game played move by move. A method that throws a `RulesError` leaves it as it was. */
export interface Game {
  /** What `resumeGame` could not bring back, and fields of a setup or a swap that were not used. */
  readonly notices: readonly string[];
  /** The creatures, the log, and what the game is waiting for. */
  view(): TableView;
  play(move: Move): void;
  /** The chance of winning after each option of the choice that is waiting. It leaves the game and its dice as they are. */
  hint(): TableHint;
  /** The sheet of each creature of side 1, with what it has gained in play written on it. */
  advancement(): Advancement[];
  /** Says whether there was a move or a swap to take back. */
  undo(): boolean;
  /** Plays on under other rules, and returns what could not be carried over. With `preview`, nothing changes. */
  swap(rules: Rules, how?: { options?: readonly string[]; preview?: boolean }): string[];
  /** Plain JSON, with the text of its rules. */
  save(): GameFile;
}

type GameSetup = ({ sides: readonly (readonly string[])[] } | { encounter: string }) & {
  roster?: readonly Sheet[];
  options?: readonly string[];
  seed?: string;
  /** Every roll waits for dice from a real table. */
  realDice?: boolean;
  /** The sides, counted from 1, that their tactics play. */
  automatic?: number[];
  /** The sides that follow the hints rather than their tactics, whenever they play themselves. */
  playsWell?: number[];
  /** With `false`, everyone sits down and no fight starts. */
  fight?: boolean;
};

const gameFacade = (table: Table): Game => ({
  notices: table.notices,
  view: () => table.view(),
  play: (move) => table.play(move),
  hint: () => table.hint(),
  advancement: () => table.advancement(),
  undo: () => table.undo(),
  swap: (rules, how) => {
    const { request, warnings } = validateRequest("swap", how);
    const lost = table.swap(rulesetOf(rules), request);
    table.notices.push(...warnings.map(({ message }) => message));
    return lost;
  },
  save: () => table.save(),
});

export function startGame(rules: Rules, setup: GameSetup): Game {
  const ruleset = rulesetOf(rules);
  const { request, warnings } = validateRequest("startGame", setup);
  const table = Table.start(ruleset, request);
  table.notices.push(...warnings.map(({ message }) => message));
  return gameFacade(table);
}

/** Opens what `save` gave, or its JSON. */
export const resumeGame = (saved: GameFile | string): Game =>
  gameFacade(Table.resume(jsonCopy(saved, "The saved game") as GameFile | string));
