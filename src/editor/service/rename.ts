// Renames a declaration and all its references, and checks the result before offering the edits.
import { type EntrySyntax, type Line, type Span, T, tidyName } from "../../../grammar/index.ts";
import { BUILT_IN, parseCached, quoteName } from "../../check/index.ts";
import { DEFAULT_TACTIC, FIGHT } from "../../graph/index.ts";
import { type Diagnostic, fail, hasErrors, keyOf, locator, placeOf, type Source, textAt } from "../../syntax/index.ts";
import { pluralOf } from "../english/voice.ts";
import { asName, quoted } from "../spelling.ts";
import { type Binding, type NameReference, referencesOf } from "./references.ts";
import { referenceAt, referencesAcross } from "./navigation.ts";
import { type CursorPosition, rebuildModel, type SemanticModel } from "./semantic-model.ts";
import { applyFixes, type Edit } from "./tidy.ts";
import { partsOf } from "./tree.ts";

export interface RenameRequest {
  to: string;
  /** What is declared in a file that may not be edited is renamed by a `rename` line instead. */
  canEdit: (file: string) => boolean;
  /** Other rules that share files with these. */
  others?: readonly SemanticModel[];
}

const refuse = (message: string, hint: string): never => fail({ code: "cannot-rename", message, hint });

/** The reference at the cursor. Throws a `RulesError` if it cannot be renamed. */
export function renameable(model: SemanticModel, cursor: CursorPosition): NameReference & { binding: Binding } {
  const reference = referenceAt(model, cursor);
  const [binding] = reference?.bindings ?? [];
  if (!reference || !binding || binding.is === "file")
    return refuse("There is nothing to rename here.", "Put the cursor on a name.");
  if (binding.declaredAt === BUILT_IN) refuse(`${reference.text} is built in.`, "It keeps its name in every game.");
  if (hasErrors(model.diagnostics))
    refuse("The rules have errors, so not every use can be found.", "Mend them first, and then rename.");
  return { ...reference, binding };
}

const isKind = (binding: Binding): boolean => binding.is === "entity" && binding.entity.form === "kind";

function checkName(to: string, binding: Binding, models: readonly SemanticModel[]): void {
  const { tokens } = T.lex(to, 0);
  if (isKind(binding) && (tokens.length !== 1 || tokens[0]?.tokenType !== T.Word))
    refuse(`${to} cannot be the name of a kind.`, "A kind is one lower-case word that the language does not use.");
  if (!to) refuse("The new name is empty.", "Type one or more words.");
  const isApart = (one: Binding): boolean => one.key.split(" ")[0] !== binding.key.split(" ")[0];
  const hasOwnNames = (one: Binding): boolean => /^(?:kind|example|encounter|file) /.test(one.key);
  const rival = (one: Binding): boolean =>
    one.key !== binding.key && !(isApart(one) && (hasOwnNames(one) || hasOwnNames(binding)));
  const taken = models
    .flatMap(referencesOf)
    .find(({ text, bindings }) => keyOf(text) === keyOf(to) && bindings.some(rival));
  if (taken) refuse(`${taken.text} is already a name, at ${placeOf(taken.span)}.`, "Choose another.");
}

/** `with Amount` is short for `with Amount = Amount`, of which only one half changes. */
function spelledOut({ text, span, bindings, lines }: NameReference, binding: Binding, to: string): string {
  const line = lines.at(-1);
  const entry = partsOf(line).find(
    (part): part is EntrySyntax => "name" in part && (part as EntrySyntax).name?.span === span,
  );
  if (!entry || !line || !("call" in line))
    return refuse(`The line at ${placeOf(span)} answers more than one ${text}.`, "Rename them by hand.");
  return bindings[0]?.key === binding.key ? `${to} = ${quoteName(text)}` : `${quoteName(text)} = ${to}`;
}

function editOf(reference: NameReference, binding: Binding, to: string, sources: readonly Source[]): Edit {
  const { span, text, bindings } = reference;
  if (binding.is === "entity" && isKind(binding))
    return { span, text: keyOf(text) === keyOf(binding.entity.name) ? to : pluralOf(to) };
  if (bindings.length > 1) return { span, text: spelledOut(reference, binding, quoteName(to)) };
  return { span, text: /^["“”„«]/.test(textAt(sources, span)) ? quoted(to) : quoteName(to) };
}

/** An edit that adds a `rename` line, just after the file's header and so before any use of the new name. */
function renameLine(source: Source, reference: NameReference, binding: Binding, to: string): Edit {
  if (binding.is !== "entity" || isKind(binding))
    return refuse(
      `${reference.text} belongs to ${binding.declaredAt.file}, which is not yours to edit.`,
      "Rename it in a copy of that file.",
    );
  const isHeader = ({ form }: Line): boolean => form === "extends" || form === "ruleset";
  const header = parseCached(source).lines.findLast(isHeader)?.span.end;
  const end = header === undefined ? 0 : header + source.text.slice(header).search(/[\r\n]|$/);
  const word = binding.entity.word;
  const name = binding.entity.name;
  const line = `rename ${word} ${quoteName(name)} to ${quoteName(to)}`;
  const gap = source.text.includes("\r\n") ? "\r\n\r\n" : "\n\n";
  return { span: locator(source)(end, end), text: header === undefined ? line + gap : gap + line };
}

function firstNewError(model: SemanticModel, edits: readonly Edit[]): Diagnostic | undefined {
  const editsIn = (name: string): Edit[] => edits.filter(({ span }) => span.file === name);
  const texts = new Map(model.sources.map(({ name, text }) => [name, applyFixes(text, editsIn(name))]));
  return rebuildModel(model, texts).diagnostics.find(({ severity }) => severity === "error");
}

/** Throws a `RulesError` rather than give edits that would change what the rules mean. */
export function renameAt(
  model: SemanticModel,
  cursor: CursorPosition,
  { to: typed, canEdit, others = [] }: RenameRequest,
): Edit[] {
  const { binding, ...reference } = renameable(model, cursor);
  const plain = tidyName(typed.trim().replace(/^"(.*)"$/, "$1"));
  const isLabel = binding.is === "question" || binding.key.startsWith("example ");
  const to = isKind(binding) || isLabel ? plain : asName(plain);
  const models = [
    model,
    ...others.filter(({ sources }) =>
      sources.some(({ name }) => name === cursor.file || name === binding.declaredAt.file),
    ),
  ];
  checkName(to, binding, models);
  const sources = models.flatMap((one) => one.sources);
  const references = referencesAcross(models, ({ key }) => key === binding.key);

  const isKnown = [FIGHT, DEFAULT_TACTIC].some((name) => binding.key === `name ${keyOf(name)}`);
  if (isKnown)
    refuse(`${reference.text} is a name that Houserule itself looks for.`, "It keeps its name in every game.");
  const here = model.sources.find(({ name }) => name === cursor.file);
  if (!here || !canEdit(here.name))
    return refuse(`${cursor.file} is not yours to edit.`, "Rename it from a house rule.");
  const isFrom = ({ file }: Span): boolean =>
    models.some((one) => {
      const own = one.sources.findIndex(({ name }) => name === cursor.file);
      const theirs = one.sources.findIndex(({ name }) => name === file);
      return own >= 0 && theirs >= own && canEdit(file);
    });
  const edit = (one: NameReference): Edit => editOf(one, binding, to, sources);
  const edits = references.every(({ span }) => canEdit(span.file))
    ? references.map(edit)
    : [renameLine(here, reference, binding, to), ...references.filter(({ span }) => isFrom(span)).map(edit)];
  const broken = firstNewError(model, edits);
  return broken ? refuse(`Calling it ${to} would break the rules: ${broken.message}`, "Choose another name.") : edits;
}
