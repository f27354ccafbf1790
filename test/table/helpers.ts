import { outline } from "../../src/play/outline.ts";
import { Table } from "../../src/table/table.ts";
import { rules } from "../helpers.ts";

export const tiny = rules("tiny-dungeon");
export const tinyWith = (text) => rules(`extends tiny-dungeon\n\n${text}`);

/** Each move is an action and its target, real dice, or a move as it stands. */
export function make(table, ...moves) {
  for (const move of moves) {
    const [action, target] = typeof move === "string" ? move.split(" on ") : [];
    if (Array.isArray(move)) table.play({ do: "roll", faces: move });
    else table.play(action === "Pass" ? { do: "pass" } : action ? { do: "act", action, target } : move);
  }
  return table;
}

export const played = (ruleset, setup, ...moves) => make(Table.start(ruleset, { seed: "1", ...setup }), ...moves);
export const creature = (table, name) => table.view().creatures.find((one) => one.name === name);
export const track = (table, name, which) => creature(table, name).tracks.find((one) => one.name === which)?.value;
export const features = (table, name) => creature(table, name).features.map((one) => one.name);
export const prompt = (table) => table.view().prompt;
export const lines = (notes) => outline(notes).map(({ text, why }) => (why ? `${text} | ${why}` : text));

/** One hit ends it. The tactic flings, though aiming is better. */
export const DARTS = `extends fights
track Life: 1
track Darts: starts at 1, refills each Turn
threshold Down if Life = 0: give Out
action Fling:
  target enemy
  cost 1 Darts
  roll 1d6
  on 6: set target's Life to 0
action Aim:
  target enemy
  cost 1 Darts
  roll 1d6
  on 3 to 6: set target's Life to 0
tactic Default:
  try Fling
creature Ada: Life = 1
creature Bo: Life = 1
`;
