import { RulesError } from "../../syntax/index.ts";
import { append, listed } from "../../util/index.ts";

const MAX_NAMES_LISTED = 8;

function inBrackets(all: readonly string[]): string {
  const names = listed([...new Set(all)].filter(Boolean), "and", MAX_NAMES_LISTED);
  return names && ` (${names})`;
}

/** What could not be carried into new rules: a sentence for each cause, with those whom it touches. */
export class Losses {
  private readonly causes = new Map<string, string[]>();
  private readonly lacking = new Map<string, string[]>();

  add(cause: string, whose = ""): void {
    append(this.causes, cause, whose);
  }

  /** Something that the rules do not have. All that the same creatures lose is told in one sentence. */
  lack(name: string, whose: string): void {
    append(this.lacking, name, whose);
  }

  list(): string[] {
    const lacked = new Map<string, string[]>();
    for (const [name, all] of this.lacking) append(lacked, inBrackets(all), name);
    return [
      ...[...lacked].map(([whose, names]) => `There is no ${listed(names, "or", Infinity)} now${whose}.`),
      ...[...this.causes].map(([cause, all]) => `${cause}${inBrackets(all)}.`),
    ];
  }
}

/** Undefined if the rules refuse it. */
export function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof RulesError) return undefined;
    throw error;
  }
}
