// The lines with which a house rule changes, replaces or removes a declaration. Until they are edited, the first two
// leave the rules as they are.
import type { Line } from "../../../grammar/index.ts";
import { type Entity, headingOf } from "../../check/index.ts";
import type { SemanticModel } from "../service/semantic-model.ts";
import { INDENT, sourcePartsOf, titleOf } from "./source.ts";

export interface HouseRuleLines {
  change?: string;
  replace?: string;
  remove?: string;
}

/** The lines that a `change` would put in the place of the old. Any other it would add, so that it ran twice. */
function replaceableLines({ body, form }: Entity): Line[] {
  const headings = body.map((line) => headingOf(line, form === "feature" || form === "kind"));
  const isUnique = (heading?: string): boolean =>
    heading !== undefined && headings.indexOf(heading) === headings.lastIndexOf(heading);
  return body.filter((line, index) => line.form === "entries" || isUnique(headings[index]));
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
  const note =
    lines.length < entity.body.length
      ? `${INDENT}# Its other lines stay, and a new step runs after them. To rewrite them, use Replace.\n`
      : "";
  const heading = printed(lines);
  const change = lines.length === 0 && note ? heading.replace(/\n$/, ":\n") : heading;
  return { change: `change ${change}${note}`, replace: `replace ${printed()}`, remove };
}
