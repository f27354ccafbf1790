// Everything that a ruleset names, once its house rules have been laid over it.
import type { Declaration, Line, LineOf, Name, Span } from "../../grammar/index.ts";
import { keyOf, placeOf } from "../syntax/index.ts";
import { article } from "../util/index.ts";
import { findInflected, inflectionsOf, type Report } from "./report.ts";

export type EntityForm = Declaration["form"] | "tag" | "symbol";

export interface Entity {
  name: string;
  form: EntityForm;
  /** How its declaration starts: `trait`, `action`, `stat`. */
  word: string;
  span: Span;
  line?: Declaration;
  body: Line[];
  /** The feature or kind that declares it. */
  within?: Entity;
  /** What was removed stays known, so that the rules beneath the house rule still make sense. */
  removed?: { span: Span; byName: boolean };
  renamedAt?: Span;
}

export type EntityOf<F extends Declaration["form"]> = Omit<Entity, "line"> & { form: F; line: LineOf<F> };

export const isA = <F extends Declaration["form"]>(
  entity: { form: EntityForm } | undefined,
  form: F,
): entity is EntityOf<F> => entity?.form === form;

/** Kinds, examples and encounters are never confused with other things, so each has names of its own. */
const namespaceOf = (form: EntityForm): string =>
  form === "kind" || form === "example" || form === "encounter" ? form : "name";
export const namespaceOfWord = (word: string | undefined): EntityForm =>
  word === "example" || word === "encounter" ? word : "feature";

const MUST_BE_UNUSED = new Set<EntityForm>(["stat", "tag", "die"]);

export class SymbolTable {
  private readonly namespaces = new Map<string, Map<string, Entity>>();
  private readonly files: readonly string[];

  constructor(files: readonly string[]) {
    this.files = files;
  }

  /** Later files win. Text from a command lies over them all. */
  layerOf(span: Span): number {
    const layer = this.files.indexOf(span.file);
    return layer < 0 ? this.files.length : layer;
  }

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

  names(...forms: EntityForm[]): string[] {
    return forms.flatMap((form) => this.all(form)).flatMap(({ name, removed }) => (removed ? [] : [name]));
  }

  /** A kind may be named in the plural. */
  kind(word: string): EntityOf<"kind"> | undefined {
    const found = findInflected(this.table("kind"), word);
    return isA(found, "kind") ? found : undefined;
  }

  lookup(name: string): Entity | undefined {
    return this.table("feature").get(keyOf(name));
  }

  /** The happenings with a line of one of these forms that has this name. */
  happeningsWithPart(name: string, ...forms: ("value" | "roll" | "outcome")[]): Entity[] {
    const named = (line: Line): boolean =>
      forms.some((form) => line.form === form) && "name" in line && keyOf(line.name?.text ?? "") === keyOf(name);
    return this.all("happening").filter(({ body }) => body.some(named));
  }

  /** Finds a name, forgiving a wrong number. Of several readings it takes one of the wanted forms. */
  lookupFuzzy(name: string, forms?: readonly EntityForm[]): Entity | undefined {
    const fits = (entity?: Entity): boolean => entity !== undefined && (forms?.includes(entity.form) ?? true);
    const exact = this.lookup(name);
    return fits(exact)
      ? exact
      : (inflectionsOf(name)
          .map((key) => this.table("feature").get(key))
          .find(fits) ?? exact);
  }

  /** Reports what is amiss in this use of an entity, and says whether it can stand. */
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

  /** Finds a name that must be of one of `forms`, which `what` words. */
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
