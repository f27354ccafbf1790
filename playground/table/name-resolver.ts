// What a name in a row such as `2 Ogre, Tough` stands for, when a character and the rules both have it.
import {
  fromRoster,
  fromRules,
  type Graph,
  splitItems,
  keyOf,
  nameInRules,
  RosterNames,
  quoteName,
} from "../engine/page.ts";
import type { Choice } from "../ui/controls.tsx";

export type NameOrigin = "rules" | "roster";

interface RowItem {
  text: string;
  count: string;
  /** The character that this item stands for, unless the row says otherwise. */
  character?: string;
  /** The rules have that name too, and the row does not say which is meant. */
  isAmbiguous: boolean;
}

export class NameResolver {
  private readonly characters: RosterNames<{ name: string }>;
  private readonly creatures: string[];
  private readonly inRules: Map<string, "creature" | "feature">;

  constructor(graph: Pick<Graph, "creatures" | "features"> | undefined, characters: readonly string[]) {
    const { creatures = [], features = [] } = graph ?? {};
    this.characters = new RosterNames(characters.map((name) => ({ name })));
    this.creatures = creatures.map(({ name }) => name);
    this.inRules = new Map([
      ...features.filter(({ removed }) => !removed).map(({ name }) => [keyOf(name), "feature"] as const),
      ...creatures.map(({ name }) => [keyOf(name), "creature"] as const),
    ]);
  }

  private parseRow(row: string): RowItem[] {
    const characterOf = (name: string): string | undefined => this.characters.meanings(name, false)[0]?.name;
    const formOf = (name: string): string | undefined => this.inRules.get(keyOf(nameInRules(name) ?? name));
    let hasCreature = false;
    return splitItems(row, (name) => (characterOf(name) ?? formOf(name)) !== undefined).map(({ text, count, name }) => {
      const form = formOf(name);
      // After a creature, `Goblin` is the heritage, even where a character is called that.
      const character = hasCreature && !count && form === "feature" ? undefined : characterOf(name);
      hasCreature = (hasCreature && !count) || character !== undefined || form === "creature";
      return { text, count, character, isAmbiguous: character !== undefined && form !== undefined };
    });
  }

  private namesIn(rows: readonly string[], isWanted: (item: RowItem) => boolean): string[] {
    const items = rows.flatMap((row) => this.parseRow(row)).filter(isWanted);
    return [...new Set(items.flatMap(({ character }) => character ?? []))];
  }

  charactersIn(rows: readonly string[]): string[] {
    return this.namesIn(rows, () => true);
  }

  ambiguousIn(rows: readonly string[]): string[] {
    return this.namesIn(rows, ({ isAmbiguous }) => isAmbiguous);
  }

  /** How to write a name so that it has one meaning. */
  spelling(name: string, origin: NameOrigin): string {
    if (origin === "roster") return this.inRules.has(keyOf(name)) ? fromRoster({ name }) : quoteName(name);
    return this.characters.meanings(name, false).length > 0 ? fromRules(name) : quoteName(name);
  }

  /** Rewrites the characters' names in a row. A row in which nothing changes keeps its spacing. */
  private respelled(row: string, spell: (character: string, isAmbiguous: boolean) => string | undefined): string {
    const items = this.parseRow(row);
    const spellings = items.map(({ character, isAmbiguous }) => character && spell(character, isAmbiguous));
    if (!spellings.some(Boolean)) return row;
    return items.map(({ text, count }, at) => (spellings[at] ? count + spellings[at] : text)).join(", ");
  }

  /** Adds `from the rules` or `from the roster` to each ambiguous name in a row, or only to those among `names`. */
  disambiguated(row: string, origin: NameOrigin, names?: readonly string[]): string {
    return this.respelled(row, (name, isAmbiguous) =>
      isAmbiguous && (names?.includes(name) ?? true) ? this.spelling(name, origin) : undefined,
    );
  }

  renamed(row: string, from: string, to: string): string {
    return this.respelled(row, (name) => (name === from ? this.spelling(to, "roster") : undefined));
  }

  /** Everyone who can be picked, each written so that it has one meaning. */
  choices(): Choice[] {
    const choiceOf = (name: string, origin: NameOrigin, group: string): Choice => {
      const value = this.spelling(name, origin);
      // A closed menu does not show its groups.
      const whose = value === quoteName(name) ? "" : origin === "roster" ? " (yours)" : " (from the rules)";
      return { value, label: name + whose, group };
    };
    return [
      ...this.characters.members.map(({ name }) => choiceOf(name, "roster", "Your characters")),
      ...this.creatures.map((name) => choiceOf(name, "rules", "From the rules")),
    ];
  }
}
