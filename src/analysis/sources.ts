import { RulesError } from "../syntax/diagnostic.ts";
import type { Source } from "../syntax/source.ts";

/** Gives a fault in the rules the texts that it points into, and throws it on. */
export function rethrow(error: unknown, sources: readonly Source[]): never {
  if (error instanceof RulesError && error.sources.length < sources.length) error.sources = sources;
  throw error;
}
