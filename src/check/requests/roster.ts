// Resolves the names of creatures from rosters and character files, which may collide with each other or with the
// rules.
import type { Name } from "../../../grammar/index.ts";
import type { Build } from "../../graph/index.ts";
import { keyOf } from "../../syntax/index.ts";
import { append, article, listed } from "../../util/index.ts";
import type { Report } from "../report.ts";
import type { Entity } from "../symbols.ts";

export interface RosterIdentity {
  name: string;
  /** The file that lists the creature. */
  origin?: string;
  /**
   * The creature's file was given as a combatant and not as a roster, so anything else of its name takes precedence.
   */
  yields?: boolean;
}

export interface RosterEntry extends RosterIdentity {
  build: Build;
}

const RULES = "the rules";
const ROSTER = "the roster";

const qualified = (name: string, origin: string): string =>
  `${name} from ${origin.replaceAll("[", "(").replaceAll("]", ")")}`;

/** Names the rules' own creature or feature, whatever a roster holds: `[Ogre from the rules]`. */
export const fromRules = (name: string): string => `[${qualified(name, RULES)}]`;

/** Names a roster's creature, whatever else has its name: `[Ogre from party.csv]`, `[Ogre from the roster]`. */
export const fromRoster = ({ name, origin = ROSTER }: RosterIdentity): string => `[${qualified(name, origin)}]`;

/** `Ogre` for `Ogre from the rules`, and undefined for any other name. */
export const nameInRules = (text: string): string | undefined => /^(.+) from the rules$/i.exec(text)?.[1];

export class RosterNames<Member extends RosterIdentity = RosterEntry> {
  readonly members: readonly Member[];
  private readonly byKey = new Map<string, Member[]>();

  constructor(members: readonly Member[]) {
    this.members = members;
    for (const member of members) {
      const { name, origin = ROSTER } = member;
      for (const key of new Set([name, qualified(name, ROSTER), qualified(name, origin)].map(keyOf)))
        append(this.byKey, key, member);
    }
  }

  /** The members that a name can mean. `isInRules` says that the rules declare the name too. */
  meanings(text: string, isInRules: boolean): Member[] {
    const all = this.byKey.get(keyOf(text)) ?? [];
    const lent = all.filter(({ yields }) => !yields);
    return lent.length > 0 || isInRules ? lent : all;
  }

  /** The roster's creature that a name means, if any. `namesake` is what the rules have of that name. */
  resolve(name: Name, namesake: Entity | undefined, report: Report): Member | undefined {
    const meanings = this.meanings(name.text, namesake !== undefined);
    const [first, second] = meanings;
    const spellings = [...new Set(meanings.map(fromRoster))];
    if (second)
      report.error(
        name.span,
        "two-meanings",
        `${meanings.length} creatures are called ${second.name}.`,
        spellings.length === meanings.length ? `Write ${listed(spellings)}.` : "Give each its own name.",
      );
    else if (first && namesake)
      report.warn(
        name.span,
        "two-meanings",
        `${first.name} is taken from ${first.origin ?? ROSTER}, though the rules have ${article(namesake.word)} of that name too.`,
        `To say which, write ${fromRoster(first)} or ${fromRules(namesake.name)}.`,
      );
    return first;
  }
}
