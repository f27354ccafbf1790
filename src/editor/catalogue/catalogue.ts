// The rules in play as a reference: what there is of each sort, and for one declaration its source, its English, what it
// reads and what touches it. `houserule show` and the playground both print this.
import type { Span } from "../../../grammar/index.ts";
import { BUILT_IN, type Entity, isA, isDeclaration, parseCached } from "../../check/index.ts";
import { gameAndHouseRules } from "../../rules/index.ts";
import { keyOf, logicalLinesOf, placeOf } from "../../syntax/index.ts";
import { append } from "../../util/index.ts";
import { type Passage, passageLines } from "../english/passages.ts";
import { aboutEntity, passagesWithin } from "../service/hover.ts";
import type { SemanticModel } from "../service/semantic-model.ts";
import { currentText, isCounterOfKind, sourcePartsOf } from "./source.ts";
import { type NameUse, USE_VERBS, usesIn, type UseVerb } from "./uses.ts";

export interface Listing {
  name: string;
  /** The word that declares it, such as `trait` or `action`. */
  word: string;
  /** What house rules have done to it. */
  house?: "new" | "changed" | "removed";
}

/** A line elsewhere in the rules that names a declaration. */
export interface Touch extends Listing {
  how: UseVerb;
  /** The line hooks this ancestor, and so applies to the declaration too. */
  through?: string;
  source: string;
  /** The line in English, if it has a sentence of its own. */
  english?: string;
  place: string;
}

export interface Description extends Listing {
  /** Where it is declared. Missing if it is built in. */
  place?: string;
  /** The feature or kind inside which it is declared. */
  within?: Listing;
  /** The author's own words. */
  text?: string;
  english: Passage[];
  /** Its lines as they stand. A comment marks those of house rules. */
  source: string;
  /** For a happening: what it `is a`, and its values and outcomes, inherited ones included. */
  ancestors: string[];
  values: string[];
  outcomes: string[];
  /** For a kind: its features. */
  members: Listing[];
  reads: Listing[];
  touchedBy: Touch[];
}

const FORMS = ["happening", "stat", "tag", "die", "kind", "feature", "creature", "encounter"] as const;
const WORDS_BEFORE_KINDS = [
  "test",
  "action",
  "event",
  "table",
  "rule",
  "option",
  "stat",
  "track",
  "threshold",
  "tag",
  "deck",
  "hand",
];
const WORDS_AFTER_KINDS = ["creature", "encounter", "adventure", "tactic", "die", "kind"];

export const entitiesOf = ({ draft }: SemanticModel): Entity[] =>
  FORMS.flatMap((form) => draft?.checker.symbols.all(form) ?? []).filter(
    (entity) => (!entity.removed || entity.removed.byName) && !isCounterOfKind(entity),
  );

const LONGEST_EXCERPT = 160;

/** A line and those under it without their comments, or only the first if together they are long. */
function onOneLine(text: string): string {
  const lines = logicalLinesOf(text).map(({ start, end }) => text.slice(start, end).replace(/\s+/g, " "));
  const whole = lines.map((line, index) => (line.endsWith(":") || index === lines.length - 1 ? line : `${line};`));
  return lines.length > 1 && whole.join(" ").length > LONGEST_EXCERPT ? `${lines[0]} ...` : whole.join(" ");
}

export class Catalogue {
  readonly model: SemanticModel;
  private readonly houseFiles: Set<string>;
  /** The entities that the game itself declares. */
  private readonly published = new Set<Entity>();
  private readonly english = new Map<Entity, Passage[]>();

  constructor(model: SemanticModel) {
    this.model = model;
    this.houseFiles = new Set(gameAndHouseRules(model.sources).houseRules.map(({ name }) => name));
    for (const source of model.sources.filter(({ name }) => !this.houseFiles.has(name)))
      for (const line of parseCached(source).lines.flatMap((top) => [top, ...top.body])) {
        const entity = isDeclaration(line) && model.draft?.checker.symbols.table(line.form).get(keyOf(line.name.text));
        if (entity) this.published.add(entity);
      }
  }

  private isHouse(span?: Span): boolean {
    return span !== undefined && this.houseFiles.has(span.file);
  }

  listingOf(entity: Entity): Listing {
    const { name, word, removed, span, line, renamedAt } = entity;
    if (removed) return { name, word, house: "removed" };
    if (this.isHouse(span) && !this.published.has(entity)) return { name, word, house: "new" };
    return this.isHouse(line?.span) || this.isHouse(renamedAt) ? { name, word, house: "changed" } : { name, word };
  }

  /** Everything that the rules declare, by the word that declares it. */
  groups(): { word: string; members: Listing[] }[] {
    const kinds = this.model.draft?.checker.symbols.names("kind") ?? [];
    const groups = new Map<string, Listing[]>(
      [...WORDS_BEFORE_KINDS, ...kinds, ...WORDS_AFTER_KINDS].map((word) => [word, []]),
    );
    for (const entity of entitiesOf(this.model)) append(groups, entity.word, this.listingOf(entity));
    return [...groups].flatMap(([word, members]) => (members.length > 0 ? [{ word, members }] : []));
  }

  /** The lines of a declaration as they stand, ready to follow `replace`. */
  sourceOf(entity: Entity, withMarks = false): string {
    const marksLines = withMarks && this.listingOf(entity).house !== "new";
    return sourcePartsOf(this.model, entity)
      .flatMap(({ lines: [first = "", ...rest], span }, index) => {
        // The heading of a `change` is the house rule's, even if only a line under it differs.
        const isHeadingOfChange = index === 0 && entity.line?.mode === "change" && entity.body.length > 0;
        const isMarked = marksLines && this.isHouse(span) && !isHeadingOfChange;
        return [isMarked ? `${first}   # house rule, ${placeOf(span)}` : first, ...rest];
      })
      .join("\n");
  }

  englishOf(entity: Entity): Passage[] {
    const { draft } = this.model;
    const passages = this.english.get(entity) ?? (draft ? aboutEntity(entity, this.model, draft.graph).passages : []);
    this.english.set(entity, passages);
    return passages;
  }

  /** One touch for each line among `uses`, by what the line chiefly does. */
  touches(uses: readonly NameUse[], through?: string): Touch[] {
    const byLine = new Map<string, Touch>();
    for (const how of USE_VERBS)
      for (const { user, span } of uses.filter(({ verb }) => verb === how)) {
        const place = placeOf(span);
        const house = this.isHouse(span) ? this.listingOf(user).house : undefined;
        const source = onOneLine(currentText(this.model, span));
        const english = passageLines(passagesWithin(this.englishOf(user), span), (text) => text).join(" ") || undefined;
        if (!byLine.has(place))
          byLine.set(place, { name: user.name, word: user.word, house, how, through, source, english, place });
      }
    return [...byLine.values()];
  }

  private usesOf(entity: Entity | undefined): NameUse[] {
    return usesIn(this.model).filter(
      ({ user, used }) => used.is === "entity" && used.entity === entity && user !== entity,
    );
  }

  describe(entity: Entity): Description {
    const { model } = this;
    const { draft } = model;
    const shape = isA(entity, "happening") ? draft?.checker.shape(entity) : undefined;
    const ancestors = shape?.lineage.slice(1) ?? [];
    const inheritedHooks = ancestors.flatMap((name) =>
      this.touches(
        this.usesOf(draft?.checker.symbols.lookup(name)).filter(({ verb }) => verb === "hooks"),
        name,
      ),
    );
    const read = usesIn(model).flatMap(({ user, used }) =>
      user === entity && used.is === "entity" && used.entity !== entity ? [used.entity] : [],
    );
    const members = entitiesOf(model).filter(({ form, word }) => form === "feature" && word === entity.name);
    const about = draft && aboutEntity(entity, model, draft.graph);
    return {
      ...this.listingOf(entity),
      place: entity.span === BUILT_IN ? undefined : placeOf(entity.removed?.span ?? entity.span),
      within: entity.within && this.listingOf(entity.within),
      text: about?.text,
      english: about?.passages ?? [],
      source: entity.span === BUILT_IN ? "" : this.sourceOf(entity, true),
      ancestors,
      values: [...(shape?.parts.values() ?? [])].map(({ name }) => name),
      outcomes: [...(shape?.outcomes.values() ?? [])].map(({ name }) => name.text),
      members: entity.form === "kind" ? members.map((one) => this.listingOf(one)) : [],
      reads: [...new Set(read)].map((one) => this.listingOf(one)),
      touchedBy: [...this.touches(this.usesOf(entity)), ...inheritedHooks],
    };
  }
}
