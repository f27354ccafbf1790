// Finds declarations by what someone typed: the very name, a part of a happening, or else whatever is near.
import { type Entity, findInflected, inflectionsOf, isA, type Shape } from "../../check/index.ts";
import { closest, keyOf } from "../../syntax/index.ts";
import type { SemanticModel } from "../service/semantic-model.ts";
import { entitiesOf } from "./catalogue.ts";
import { sourcePartsOf } from "./source.ts";

const tidied = (typed: string): string =>
  keyOf(
    typed
      .replace(/[[\]"]/g, " ")
      .replace(/\s+/g, " ")
      .trim(),
  );

/** The declarations of this name, which may follow its word. An encounter may share its name with something else. */
export function entitiesNamed(model: SemanticModel, typed: string): Entity[] {
  const wanted = tidied(typed);
  const entities = entitiesOf(model);
  const exact = entities.filter(({ name, word }) => [keyOf(name), keyOf(`${word} ${name}`)].includes(wanted));
  if (exact.length > 0) return exact;
  const renamed = model.draft?.checker.symbols.lookup(wanted);
  return entities.filter((entity) => entity === renamed || inflectionsOf(wanted).includes(keyOf(entity.name)));
}

/** The happenings that declare a value, a roll or an outcome of this name, leaving out those that inherit it. */
export function ownersOfPart(model: SemanticModel, typed: string): Entity[] {
  return entitiesOf(model).filter((entity) => {
    const shape = isA(entity, "happening") && !entity.removed ? model.draft?.checker.shape(entity) : undefined;
    const has = (one?: Shape): boolean =>
      one !== undefined && (findInflected(one.parts, typed) ?? findInflected(one.outcomes, typed)) !== undefined;
    return has(shape) && !has(shape?.parent);
  });
}

/** Whether each word that was typed, less its ending, starts a word of the text, which is in lower case. */
export function hasWordsOf(typed: string, text: string): boolean {
  const within = ` ${text.replace(/[^\p{L}\p{N}]+/gu, " ")}`;
  return tidied(typed)
    .split(" ")
    .every((word) => within.includes(` ${word.length > 4 ? word.replace(/(?:e?s|ing|ed)$/, "") : word}`));
}

const texts = new WeakMap<Entity, string>();

/** Declarations of every sort, the nearest first: by name, then by a misspelling of it, then by what their lines say. */
export function entitiesNear(model: SemanticModel, typed: string): Entity[] {
  const wanted = tidied(typed);
  const rankOf = (entity: Entity): number => {
    const name = keyOf(entity.name);
    if (name === wanted) return 0;
    if (hasWordsOf(typed, name) || name.includes(wanted)) return 1;
    if (closest(wanted, [name, ...name.split(" ").filter((word) => word.length > 3)]) !== undefined) return 2;
    const text =
      texts.get(entity) ??
      keyOf(
        sourcePartsOf(model, entity)
          .flatMap(({ lines }) => lines)
          .join(" "),
      );
    texts.set(entity, text);
    return hasWordsOf(typed, text) ? 3 : Infinity;
  };
  return entitiesOf(model)
    .map((entity) => ({ entity, rank: rankOf(entity) }))
    .filter(({ rank }) => rank < Infinity)
    .sort((a, b) => a.rank - b.rank)
    .map(({ entity }) => entity);
}
