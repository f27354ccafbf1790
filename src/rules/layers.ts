// Tells which file of a ruleset is the game, and which files are house rules laid over it.
import { stemOf } from "../check/index.ts";
import { GAMES } from "./bundled.ts";

/** The bundled file that says how a fight goes. Games are built on it, and it is not a game itself. */
const FIGHTS = "fights";

/**
 * `files` are in layer order, lowest first. The game is the topmost bundled game, or a copy of one under its name, or
 * else the lowest file. Of two files with a game's name the lower is the game, since the upper extends it.
 */
export function gameAndHouseRules<File extends { name: string }>(
  files: readonly File[],
): { game?: File; houseRules: File[] } {
  const layers = files.filter(({ name }) => stemOf(name) !== FIGHTS);
  const stems = layers.map(({ name }) => stemOf(name));
  const bundled = stems.findLast((stem) => GAMES.includes(stem));
  const [game, ...houseRules] = layers.slice(bundled === undefined ? 0 : stems.indexOf(bundled));
  return { game, houseRules };
}
