// The bundled games as syntax trees, which the build stores so that the command need not parse them each time it starts.
import { compile, type ParsedAhead, parseCached } from "../check/index.ts";
import { known } from "../util/index.ts";
import { findSkimmed, GAMES } from "./bundled.ts";

export function parsedGames(): [name: string, parsed: ParsedAhead][] {
  return GAMES.map((name) => {
    const source = known(findSkimmed(name));
    // Checking parses the formulas in its texts.
    known(compile([source], { find: findSkimmed, names: () => [] }).ruleset, `a ruleset for ${name}`);
    const { lines, interpolated } = parseCached(source);
    return [name, { lines, interpolated }];
  });
}
