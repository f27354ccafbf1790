import { append } from "../graph/walk.ts";
import { listed, RulesError } from "../syntax/diagnostic.ts";

const MOST_NAMED = 8;

/** What could not be carried into new rules: a sentence for each cause, with those whom it touches. */
export class Losses {
  private readonly causes = new Map<string, string[]>();

  add(cause: string, whose = ""): void {
    append(this.causes, cause, whose);
  }

  list(): string[] {
    return [...this.causes].map(([cause, all]) => {
      const named = listed([...new Set(all)].filter(Boolean), "and", MOST_NAMED);
      return named ? `${cause} (${named}).` : `${cause}.`;
    });
  }
}

/** Undefined if the rules refuse it. */
export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof RulesError) return undefined;
    throw error;
  }
}
