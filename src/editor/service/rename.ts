import { type EntrySyntax, type Line, type Span, T, tidyName } from "../../../grammar/index.ts";
import { BUILT_IN, parseCached, quoteName } from "../../check/index.ts";
import { DEFAULT_TACTIC, FIGHT } from "../../graph/index.ts";
import { type Diagnostic, fail, hasErrors, keyOf, locator, placeOf, type Source, textAt } from "../../syntax/index.ts";
import { pluralOf } from "../english/voice.ts";
import { asName, quoted } from "../spelling.ts";
import { type Meaning, type Mention, mentionsOf } from "./mentions.ts";
import { mentionAt, mentionsAcross } from "./navigation.ts";
import { type Place, resurvey, type SemanticModel } from "./semantic-model.ts";
import { applyFixes, type Edit } from "./tidy.ts";
import { partsOf } from "./tree.ts";

export interface Renaming {
  to: string;
  /** What is declared in a file that may not be edited is renamed by a `rename` line instead. */
  canEdit: (file: string) => boolean;
  /** Other rules that share files with these. */
  others?: readonly SemanticModel[];
}

const refuse = (message: string, hint: string): never => fail({ code: "cannot-rename", message, hint });

/** The name at the cursor, or the reason why it must stay as it is. */
export function renameable(survey: SemanticModel, place: Place): Mention & { meaning: Meaning } {
  const mention = mentionAt(survey, place);
  const [meaning] = mention?.meanings ?? [];
  if (!mention || !meaning || meaning.is === "file")
    return refuse("There is nothing to rename here.", "Put the cursor on a name.");
  if (meaning.home === BUILT_IN) refuse(`${mention.text} is built in.`, "It keeps its name in every game.");
  if (hasErrors(survey.diagnostics))
    refuse("The rules have errors, so not every use can be found.", "Mend them first, and then rename.");
  return { ...mention, meaning };
}

const isKind = (meaning: Meaning): boolean => meaning.is === "entity" && meaning.entity.form === "kind";

function checkName(to: string, meaning: Meaning, surveys: readonly SemanticModel[]): void {
  const { tokens } = T.lex(to, 0);
  if (isKind(meaning) && (tokens.length !== 1 || tokens[0]?.tokenType !== T.Word))
    refuse(`${to} cannot be the name of a kind.`, "A kind is one lower-case word that the language does not use.");
  if (!to) refuse("The new name is empty.", "Type one or more words.");
  const isApart = (one: Meaning): boolean => one.key.split(" ")[0] !== meaning.key.split(" ")[0];
  const hasOwnNames = (one: Meaning): boolean => /^(?:kind|example|encounter|file) /.test(one.key);
  const rival = (one: Meaning): boolean =>
    one.key !== meaning.key && !(isApart(one) && (hasOwnNames(one) || hasOwnNames(meaning)));
  const taken = surveys
    .flatMap(mentionsOf)
    .find(({ text, meanings }) => keyOf(text) === keyOf(to) && meanings.some(rival));
  if (taken) refuse(`${taken.text} is already a name, at ${placeOf(taken.span)}.`, "Choose another.");
}

/** `with Amount` is short for `with Amount = Amount`, of which only one half changes. */
function spelledOut({ text, span, meanings, lines }: Mention, meaning: Meaning, to: string): string {
  const line = lines.at(-1);
  const entry = partsOf(line).find(
    (part): part is EntrySyntax => "name" in part && (part as EntrySyntax).name?.span === span,
  );
  if (!entry || !line || !("call" in line))
    return refuse(`The line at ${placeOf(span)} answers more than one ${text}.`, "Rename them by hand.");
  return meanings[0]?.key === meaning.key ? `${to} = ${quoteName(text)}` : `${quoteName(text)} = ${to}`;
}

function editOf(mention: Mention, meaning: Meaning, to: string, sources: readonly Source[]): Edit {
  const { span, text, meanings } = mention;
  if (meaning.is === "entity" && isKind(meaning))
    return { span, text: keyOf(text) === keyOf(meaning.entity.name) ? to : pluralOf(to) };
  if (meanings.length > 1) return { span, text: spelledOut(mention, meaning, quoteName(to)) };
  return { span, text: /^["“”„«]/.test(textAt(sources, span)) ? quoted(to) : quoteName(to) };
}

/** The line goes before any that could use the new name. */
function renameLine(source: Source, mention: Mention, meaning: Meaning, to: string): Edit {
  if (meaning.is !== "entity" || isKind(meaning))
    return refuse(
      `${mention.text} belongs to ${meaning.home.file}, which is not yours to edit.`,
      "Rename it in a copy of that file.",
    );
  const isHeader = ({ form }: Line): boolean => form === "extends" || form === "ruleset";
  const header = parseCached(source).lines.findLast(isHeader)?.span.end;
  const end = header === undefined ? 0 : header + source.text.slice(header).search(/[\r\n]|$/);
  const [word, name] = [meaning.entity.word, meaning.entity.name];
  const line = `rename ${word} ${quoteName(name)} to ${quoteName(to)}`;
  const gap = source.text.includes("\r\n") ? "\r\n\r\n" : "\n\n";
  return { span: locator(source)(end, end), text: header === undefined ? line + gap : gap + line };
}

function firstNewError(survey: SemanticModel, edits: readonly Edit[]): Diagnostic | undefined {
  const editsIn = (name: string): Edit[] => edits.filter(({ span }) => span.file === name);
  const texts = new Map(survey.sources.map(({ name, text }) => [name, applyFixes(text, editsIn(name))]));
  return resurvey(survey, texts).diagnostics.find(({ severity }) => severity === "error");
}

/** Throws a `RulesError` rather than give edits that would change what the rules mean. */
export function renameAt(survey: SemanticModel, place: Place, { to: typed, canEdit, others = [] }: Renaming): Edit[] {
  const { meaning, ...mention } = renameable(survey, place);
  const plain = tidyName(typed.trim().replace(/^"(.*)"$/, "$1"));
  const isLabel = meaning.is === "question" || meaning.key.startsWith("example ");
  const to = isKind(meaning) || isLabel ? plain : asName(plain);
  const surveys = [
    survey,
    ...others.filter(({ sources }) => sources.some(({ name }) => name === place.file || name === meaning.home.file)),
  ];
  checkName(to, meaning, surveys);
  const sources = surveys.flatMap((one) => one.sources);
  const mentions = mentionsAcross(surveys, ({ key }) => key === meaning.key);

  const isKnown = [FIGHT, DEFAULT_TACTIC].some((name) => meaning.key === `name ${keyOf(name)}`);
  if (isKnown) refuse(`${mention.text} is a name that Houserule itself looks for.`, "It keeps its name in every game.");
  const here = survey.sources.find(({ name }) => name === place.file);
  if (!here || !canEdit(here.name))
    return refuse(`${place.file} is not yours to edit.`, "Rename it from a house rule.");
  const isFrom = ({ file }: Span): boolean =>
    surveys.some((one) => {
      const [own, theirs] = [place.file, file].map((name) => one.sources.findIndex((source) => source.name === name));
      return own !== undefined && own >= 0 && theirs !== undefined && theirs >= own && canEdit(file);
    });
  const edit = (one: Mention): Edit => editOf(one, meaning, to, sources);
  const edits = mentions.every(({ span }) => canEdit(span.file))
    ? mentions.map(edit)
    : [renameLine(here, mention, meaning, to), ...mentions.filter(({ span }) => isFrom(span)).map(edit)];
  const broken = firstNewError(survey, edits);
  return broken ? refuse(`Calling it ${to} would break the rules: ${broken.message}`, "Choose another name.") : edits;
}
