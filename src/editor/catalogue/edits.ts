// The lines with which a house rule changes, replaces or removes a declaration. Until they are edited, the first two
// leave the rules as they are.
import type { Line } from "../../../grammar/index.ts";
import { type Entity, headingOf, isA } from "../../check/index.ts";
import type { SemanticModel } from "../service/semantic-model.ts";
import { currentText, INDENT, sourcePartsOf, titleOf } from "./source.ts";

export interface HouseRuleLines {
  change?: string;
  replace?: string;
  remove?: string;
}

/** The lines that a `change` would put in the place of the old. Any other it would add, so that it ran twice. */
function replaceableLines({ body, form }: Entity): Line[] {
  const headings = body.map((line) => headingOf(line, form === "feature" || form === "kind" || form === "creature"));
  const isUnique = (heading?: string): boolean =>
    heading !== undefined && headings.indexOf(heading) === headings.lastIndexOf(heading);
  return body.filter((line, index) => line.form === "entries" || isUnique(headings[index]));
}

/** They are offered as comments, since a copy in force would no longer follow its parent. */
function inheritedValues(model: SemanticModel, entity: Entity): string[] {
  const shape = isA(entity, "happening") ? model.draft?.checker.shape(entity) : undefined;
  const values = [...(shape?.parts.values() ?? [])].flatMap(({ line }) =>
    line.form === "value" && !entity.body.includes(line) ? [currentText(model, line.span).replace(/\s+/g, " ")] : [],
  );
  return values.length > 0
    ? [`From ${shape?.parent?.name}. Delete a # to give ${entity.name} its own:`, ...values]
    : [];
}

export function houseRuleLinesFor(model: SemanticModel, entity: Entity): HouseRuleLines {
  if (entity.removed || !model.sources.some(({ name }) => name === entity.span.file)) return {};
  const remove = entity.form === "kind" ? undefined : `remove ${titleOf(entity)}\n`;
  if (!entity.line) return { remove };
  const printed = (members?: readonly Line[]): string =>
    sourcePartsOf(model, entity, members)
      .flatMap(({ lines }) => lines.map((line) => `${line}\n`))
      .join("");
  const lines = replaceableLines(entity);
  const notes = [
    ...inheritedValues(model, entity),
    ...(lines.length < entity.body.length
      ? ["Its other lines stay, and a new step runs after them. To rewrite them, use Replace."]
      : []),
  ].map((note) => `${INDENT}# ${note}\n`);
  const heading = printed(lines);
  const change = lines.length === 0 && notes.length > 0 ? heading.replace(/\n$/, ":\n") : heading;
  return { change: `change ${change}${notes.join("")}`, replace: `replace ${printed()}`, remove };
}
