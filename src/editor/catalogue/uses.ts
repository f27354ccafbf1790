// Which declarations name which others, counting only the lines that house rules have left in force.
import type { Line, Span } from "../../../grammar/index.ts";
import { type Entity, isDeclaration } from "../../check/index.ts";
import { keyOf } from "../../syntax/index.ts";
import { type Binding, type NameReference, referencesOf } from "../service/references.ts";
import type { SemanticModel } from "../service/semantic-model.ts";
import { extentOf, partsOf } from "../service/tree.ts";

/** How a line uses a name, in the order in which uses are listed. */
export const USE_VERBS = ["hooks", "inherits", "starts", "changes", "gives", "takes", "has", "reads"] as const;
export type UseVerb = (typeof USE_VERBS)[number];

export interface NameUse {
  user: Entity;
  used: Binding;
  verb: UseVerb;
  /** The whole line of `user` in which the name stands, such as a hook with its steps. */
  span: Span;
}

const isIn = ({ span }: NameReference, part?: { span: Span }): boolean =>
  part !== undefined && part.span.start <= span.start && span.end <= part.span.end;

function verbOf(reference: NameReference, line: Line): UseVerb {
  const isAmong = (parts: readonly ({ span: Span } | undefined)[]): boolean =>
    parts.some((part) => isIn(reference, part));
  // In `my weapon's Range`, only the last name is written to.
  const ends = (part: { span: Span }): boolean =>
    "form" in part && part.form === "index" && "subject" in part
      ? ends(part.subject as { span: Span })
      : part.span.end === reference.span.end;
  switch (line.form) {
    case "hook":
      return isAmong(line.names) ? "hooks" : "reads";
    case "happening":
      return isAmong([line.parent]) ? "inherits" : "reads";
    case "do":
    case "try":
      if (isIn(reference, line.call.happening)) return "starts";
      return isAmong(line.call.entries.map(({ name }) => name)) ? "changes" : "reads";
    case "summon":
    case "fight":
      return "starts";
    case "change":
      return ends(line.subject) ? "changes" : "reads";
    case "shuffle":
    case "discard":
      return isAmong([line.form === "shuffle" ? line.deck : (line.from ?? line.cards)]) ? "changes" : "reads";
    case "cost":
      return ends(line.track) ? "changes" : "reads";
    case "give":
    case "take":
      return isAmong(line.features) ? `${line.form}s` : "reads";
    case "tag":
      return isAmong(line.names) ? "gives" : "reads";
    case "untag":
      return isAmong(line.names) ? "takes" : "reads";
    case "entries":
      return isAmong(line.entries.map(({ name }) => name)) ? "has" : "reads";
    case "encounter":
    case "party":
      return "has";
    default:
      return "reads";
  }
}

function useOf(reference: NameReference, model: SemanticModel): NameUse[] {
  const at = reference.lines.findLastIndex(isDeclaration);
  const declaration = reference.lines[at];
  const line = reference.lines.at(-1);
  if (!declaration || !line || !isDeclaration(declaration) || reference.declares) return [];
  if (reference.span === declaration.name.span || reference.span === declaration.word.span) return [];
  const user = model.draft?.checker.symbols.table(declaration.form).get(keyOf(declaration.name.text));
  if (!user || user.removed || user.form === "example") return [];
  const member = reference.lines[at + 1];
  const isInForce = member
    ? user.body.includes(member)
    : partsOf(user.line).some((part) => "span" in part && part.span === reference.span);
  const span = member ? extentOf(member) : declaration.span;
  return isInForce ? reference.bindings.map((used) => ({ user, used, verb: verbOf(reference, line), span })) : [];
}

const cache = new WeakMap<SemanticModel, NameUse[]>();

export function usesIn(model: SemanticModel): NameUse[] {
  const uses = cache.get(model) ?? referencesOf(model).flatMap((reference) => useOf(reference, model));
  cache.set(model, uses);
  return uses;
}
