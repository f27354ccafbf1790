// Go to definition, find references, and the outline of a file.
import type { Line, Span } from "../../../grammar/index.ts";
import { BUILT_IN, isDeclaration } from "../../check/index.ts";
import { type Binding, type NameReference, referencesOf } from "./references.ts";
import { containsCursor, type CursorPosition, type SemanticModel, startKeyOf, buildModel } from "./semantic-model.ts";
import { extentOf } from "./tree.ts";

export const referenceAt = (model: SemanticModel, cursor: CursorPosition): NameReference | undefined =>
  referencesOf(model).find(({ span }) => containsCursor(span, cursor));

/** Where a name is declared. From a house rule's `replace` or `value` line, that is the line which it overrides. */
export function definitionAt(model: SemanticModel, cursor: CursorPosition): Span[] {
  const original = (binding: Binding): Span | undefined =>
    referencesOf(model).find(({ declares, bindings }) => declares && bindings.some(({ key }) => key === binding.key))
      ?.span;
  return (referenceAt(model, cursor)?.bindings ?? []).flatMap((binding) => {
    const declaredAt = containsCursor(binding.declaredAt, cursor)
      ? (original(binding) ?? binding.declaredAt)
      : binding.declaredAt;
    return declaredAt === BUILT_IN ? [] : [declaredAt];
  });
}

/**
 * Every reference with a wanted binding, in any of these models. The checker skips a line that a house rule replaces,
 * so each file is also checked without the files above it.
 */
export function referencesAcross(
  models: readonly SemanticModel[],
  wanted: (binding: Binding) => boolean,
): NameReference[] {
  const stacks = models.flatMap((model) => [
    ...model.sources.slice(1).map((_, index) => buildModel(model.sources.slice(0, index + 1), model.resolver)),
    model,
  ]);
  const references = stacks.flatMap(referencesOf).filter(({ bindings }) => bindings.some(wanted));
  return [...new Map(references.map((reference) => [startKeyOf(reference.span), reference])).values()];
}

/** The keys of a binding. An entity that a house rule renamed has one key for each of its names. */
function keysOf(model: SemanticModel, binding: Binding): string[] {
  if (binding.is !== "entity") return [binding.key];
  const allBindings = referencesOf(model).flatMap(({ bindings }) => bindings);
  return allBindings.flatMap((one) => (one.is === "entity" && one.entity === binding.entity ? [one.key] : []));
}

export function referencesAt(
  model: SemanticModel,
  cursor: CursorPosition,
  others: readonly SemanticModel[],
): Pick<NameReference, "span" | "declares">[] {
  const keys = new Set(referenceAt(model, cursor)?.bindings.flatMap((binding) => keysOf(model, binding)));
  const references = keys.size > 0 ? referencesAcross([model, ...others], ({ key }) => keys.has(key)) : [];
  return references.map(({ span, declares }) => ({ span, declares }));
}

export interface OutlineItem {
  name: string;
  /** Such as `trait`, or `change action`. */
  detail: string;
  form: Line["form"];
  nameSpan: Span;
  span: Span;
  children: OutlineItem[];
}

/** Declarations, and the hooks, values and outcomes directly in them. */
export function outlineOf(lines: readonly Line[], text: string, nested = false): OutlineItem[] {
  return lines.flatMap((line): OutlineItem[] => {
    const { form } = line;
    const item = (name: string, detail: string, nameSpan: Span, under: OutlineItem[] = []): OutlineItem => ({
      name: name || detail,
      detail,
      form,
      nameSpan,
      span: extentOf(line),
      children: under,
    });
    if (isDeclaration(line)) {
      const under = form === "example" ? [] : outlineOf(line.body, text, true);
      return [item(line.name.text, `${line.mode ?? ""} ${line.word.text}`.trim(), line.name.span, under)];
    }
    if (line.form === "tag" && !nested) return line.names.map((name) => item(name.text, "tag", name.span));
    if (line.form === "hook")
      return [item(text.slice(line.span.start, line.span.end).replace(/\s+/g, " "), "hook", line.span)];
    const isNamed =
      line.form === "value" || line.form === "outcome" || line.form === "remove" || line.form === "rename";
    return isNamed ? [item(line.name.text, form, line.name.span)] : [];
  });
}
