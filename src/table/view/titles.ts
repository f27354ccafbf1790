// What the rules at a table are called. A graph has only the title of its topmost file.
import { type Ruleset, stemOf, titleIn } from "../../check/index.ts";
import { GAMES } from "../../rules/index.ts";
import type { Source } from "../../syntax/index.ts";

export interface Titles {
  game: string;
  houseRules: string[];
}

/** Games are built on it, and it is none itself. */
const FIGHTS = "fights";

const titleOf = (source: Source): string => titleIn(source) ?? source.name;

/** The game is the topmost bundled one, or else the lowest file. */
export function titlesOf({ graph, checker }: Ruleset): Titles {
  const files = checker.sources.filter(({ name }) => stemOf(name) !== FIGHTS);
  const bundled = files.findLastIndex(({ name }) => GAMES.includes(stemOf(name)));
  const [game = graph.title, ...houseRules] = files.slice(Math.max(0, bundled)).map(titleOf);
  return { game, houseRules };
}
