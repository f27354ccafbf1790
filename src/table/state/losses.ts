import { RulesError } from "../../syntax/index.ts";
import { append, listed } from "../../util/index.ts";

const MAX_NAMES_LISTED = 8;

function inBrackets(owners: readonly string[]): string {
  const names = listed([...new Set(owners)].filter(Boolean), "and", MAX_NAMES_LISTED);
  return names && ` (${names})`;
}

/** What could not be carried into new rules: a sentence for each cause, with the creatures that it affects. */
export class Losses {
  private readonly ownersByCause = new Map<string, string[]>();
  private readonly ownersByUnknownName = new Map<string, string[]>();

  add(cause: string, whose = ""): void {
    append(this.ownersByCause, cause, whose);
  }

  /** A name that the rules do not declare. Names that the same creatures lose share one sentence. */
  addUnknown(name: string, whose: string): void {
    append(this.ownersByUnknownName, name, whose);
  }

  list(): string[] {
    const namesByOwners = new Map<string, string[]>();
    for (const [name, owners] of this.ownersByUnknownName) append(namesByOwners, inBrackets(owners), name);
    return [
      ...[...namesByOwners].map(([whose, names]) => `There is no ${listed(names, "or", Infinity)} now${whose}.`),
      ...[...this.ownersByCause].map(([cause, owners]) => `${cause}${inBrackets(owners)}.`),
    ];
  }
}

/** The result of `work`, or undefined if it throws a `RulesError`. */
export function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof RulesError) return undefined;
    throw error;
  }
}
