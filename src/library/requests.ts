// What the library is asked. Texts are as the command line takes them.
import type { RollWords, RosterEntry, Ruleset } from "../check/index.ts";
import { readSheets, type Sheet } from "../data/index.ts";
import type { Diagnostic } from "../syntax/index.ts";
import { type LibraryCall, validateRequest } from "./arguments.ts";

export type { Effort } from "../analysis/index.ts";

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

/** Validates a request and checks its roster against the rules. The warnings are of both. */
export function prepareRequest<Request extends Setting>(
  call: LibraryCall,
  given: Request,
  ruleset: Ruleset,
): { request: Request & { roster: readonly RosterEntry[] }; warnings: Diagnostic[] } {
  const { request, warnings } = validateRequest(call, given);
  const roster = request.roster?.length ? readSheets(request.roster, ruleset) : { creatures: [], warnings: [] };
  return { request: Object.assign(request, { roster: roster.creatures }), warnings: [...warnings, ...roster.warnings] };
}
