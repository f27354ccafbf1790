// What the library is asked. Texts are as the command line takes them.
import type { Ruleset } from "../check/compile.ts";
import type { Listed } from "../check/pieces.ts";
import type { RollWords } from "../check/scenes.ts";
import type { Sheet } from "../data/formats.ts";
import { readSheets } from "../data/rosters.ts";

export type { Effort } from "../analysis/requests.ts";

export interface Setting {
  /** Such as `"Zones = yes"`. */
  options?: readonly string[];
  /** Such as `"Rage = no"`. */
  answers?: readonly string[];
  /** Further creatures, which can then be named. */
  roster?: readonly Sheet[];
}

export type RollRequest = RollWords & Setting;

/** Who is on each side, such as `[["Brun"], ["3 Bandit"]]`, or one of the rules' encounters. */
export type FightRequest = Setting & ({ sides: readonly (readonly string[])[] } | { encounter: string });

export interface Progress {
  onProgress?: (done: number, total: number) => void;
  signal?: AbortSignal;
}

export function withRoster<Request extends Setting>(
  request: Request,
  ruleset: Ruleset,
): Request & { roster: readonly Listed[] } {
  return Object.assign({}, request, {
    roster: request.roster?.length ? readSheets(request.roster, ruleset).creatures : [],
  });
}
