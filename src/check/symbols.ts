// The symbol table: every declaration of a ruleset, once its house rules have been laid over it.
import type { Declaration, Line, LineOf, Name, Span } from "../../grammar/index.ts";
import { keyOf, placeOf } from "../syntax/index.ts";
import { article } from "../util/index.ts";
import { findInflected, inflectionsOf, type Report } from "./report.ts";

export type EntityForm = Declaration["form"] | "tag" | "symbol";

/** One declaration, still as syntax. */
export interface Entity {
  name: string;
  form: EntityForm;
  /** The first word of the declaration: `trait`, `action`, `stat`. For a feature, this is its kind. */
  word: string;
  span: Span;
  line?: Declaration;
  body: Line[];
  /** The feature or kind inside which the entity is declared. */
  within?: Entity;
  /**
   * A removed entity stays in the table, so that earlier files still resolve. `byName` is false if it went only with
   * the declaration around it.
   */
  removed?: { span: Span; byName: boolean };
  renamedAt?: Span;
}

export type EntityOf<F extends Declaration["form"]> = Omit<Entity, "line"> & { form: F; line: LineOf<F> };

export const isA = <F extends Declaration["form"]>(
  entity: { form: EntityForm } | undefined,
  form: F,
): entity is EntityOf<F> => entity?.form === form;

/** Kinds, examples and encounters each have a namespace of their own. Everything else shares one. */
const namespaceOf = (form: EntityForm): string =>
  form === "kind" || form === "example" || form === "encounter" ? form : "name";
export const namespaceOfWord = (word: string | undefined): EntityForm =>
  word === "example" || word === "encounter" ? word : "feature";

/** The forms that cannot be removed while an earlier file still uses them. */
const MUST_BE_UNUSED = new Set<EntityForm>(["stat", "tag", "die"]);

export class SymbolTable {
  private readonly namespaces = new Map<string, Map<string, Entity>>();
  private readonly files: readonly string[];

  constructor(files: readonly string[]) {
    this.files = files;
  }

  /** The index of a span's file. Later layers win, and the text of a request lies over every file. */
  layerOf(span: Span): number {
    const layer = this.files.indexOf(span.file);
    return layer < 0 ? this.files.length : layer;
  }

  get fileCount(): number {
    return this.files.length;
  }

  /** The namespace that holds entities of this form, by key. A renamed entity is there under both of its names. */
  table(form: EntityForm): Map<string, Entity> {
    const table = this.namespaces.get(namespaceOf(form)) ?? new Map<string, Entity>();
    this.namespaces.set(namespaceOf(form), table);
    return table;
  }

  all(form: EntityForm): Entity[] {
    return [...new Set(this.table(form).values())].filter((entity) => entity.form === form);
  }

  each<F extends Declaration["form"]>(form: F): EntityOf<F>[] {
    return this.all(form) as EntityOf<F>[];
  }

  /** Everything that stands in the rules, but for kinds and examples. */
  declared(): Entity[] {
    return [...new Set([...this.table("feature").values(), ...this.table("encounter").values()])].filter(
      ({ removed }) => !removed,
    );
  }

  names(...forms: EntityForm[]): string[] {
    return forms.flatMap((form) => this.all(form)).flatMap(({ name, removed }) => (removed ? [] : [name]));
  }

  /** A kind may be named in the plural. */
  kind(word: string): EntityOf<"kind"> | undefined {
    const found = findInflected(this.table("kind"), word);
    return isA(found, "kind") ? found : undefined;
  }

  /** Finds a name in the shared namespace, whatever its form. */
  lookup(name: string): Entity | undefined {
    return this.table("feature").get(keyOf(name));
  }

  /** The happenings with a line of one of these forms that has this name. */
  happeningsWithPart(name: string, ...forms: ("value" | "roll" | "outcome" | "let")[]): Entity[] {
    const named = (line: Line): boolean =>
      forms.some((form) => line.form === form) && "name" in line && keyOf(line.name?.text ?? "") === keyOf(name);
    return this.all("happening").filter(({ body }) => body.some(named));
  }

  /** Finds a name, or else its plural or singular. Of several matches it prefers one of `forms`. */
  lookupFuzzy(name: string, forms?: readonly EntityForm[]): Entity | undefined {
    const fits = (entity?: Entity): boolean => entity !== undefined && (forms?.includes(entity.form) ?? true);
    const exact = this.lookup(name);
    return fits(exact)
      ? exact
      : (inflectionsOf(name)
          .map((key) => this.table("feature").get(key))
          .find(fits) ?? exact);
  }

  /**
   * Reports a removed or misspelled name, and says whether the use is valid. A removed name is valid in files before
   * its removal, unless `strict`.
   */
  checkUse(entity: Entity, name: Name, report: Report, strict: boolean): boolean {
    const { removed, renamedAt } = entity;
    const layer = this.layerOf(name.span);
    if (removed && (strict || layer >= this.layerOf(removed.span))) {
      report.error(
        name.span,
        "removed-name",
        `${entity.name} was removed at ${placeOf(removed.span)}.`,
        "Leave it out here, or do not remove it.",
      );
      return false;
    }
    if (removed?.byName && MUST_BE_UNUSED.has(entity.form)) {
      report.error(
        removed.span,
        "still-used",
        `${entity.name} cannot be removed: ${placeOf(name.span)} uses it.`,
        "Remove or replace what uses it too.",
      );
    }
    if (!renamedAt || layer >= this.layerOf(renamedAt)) report.warnIfRespelled(name, entity.name);
    return true;
  }

  /** Resolves a name that must be of one of `forms`, and reports a failure. `what` names those forms in the message. */
  resolve(name: Name, forms: readonly EntityForm[], what: string, report: Report, strict = false): Entity | undefined {
    const entity = this.lookupFuzzy(name.text, forms);
    if (!entity) return report.unknown(name, what, () => this.names(...forms));
    if (!forms.includes(entity.form)) {
      return report.error(
        name.span,
        "wrong-sort",
        `${entity.name} is ${article(entity.word)}, but ${article(what)} belongs here.`,
        `It is declared at ${placeOf(entity.span)}.`,
      );
    }
    return this.checkUse(entity, name, report, strict) ? entity : undefined;
  }
}
