// What an editor asks about the rules. All answers are plain data, in offsets, for Monaco and the language server alike.
import type { Span } from "../../../grammar/index.ts";
import { parseCached, type SourceResolver } from "../../check/index.ts";
import type { Diagnostic, Source } from "../../syntax/index.ts";
import { type Completion, completionsAt } from "../completion/complete.ts";
import { type Hover, hoverAt } from "./hover.ts";
import { definitionAt, type Heading, outlineOf, usesAt } from "./navigation.ts";
import { renameable, renameAt, type Renaming } from "./rename.ts";
import { type Place, type SemanticModel, surveyOf } from "./semantic-model.ts";
import { type Edit, tidy } from "./tidy.ts";

/**
 * The rules as they stand after one edit. Make a new one for the next: a file that has not changed is not parsed again
 * if it is the same object. No example is run here, so that errors come quickly.
 */
export class LanguageService {
  readonly survey: SemanticModel;

  /** Each of `roots` is laid over those before it. */
  constructor(roots: readonly Source[], shelf: SourceResolver) {
    this.survey = surveyOf(roots, shelf);
  }

  private source(file: string): Source {
    return this.survey.sources.find(({ name }) => name === file) ?? { name: file, text: "" };
  }

  problems(): Diagnostic[] {
    return this.survey.diagnostics;
  }

  completions(place: Place): Completion[] {
    return completionsAt(this.survey, place);
  }

  hover(place: Place): Hover | undefined {
    return hoverAt(this.survey, place);
  }

  definition(place: Place): Span[] {
    return definitionAt(this.survey, place);
  }

  /** `others` are rules that share files with these. */
  uses(place: Place, others: readonly SemanticModel[] = []): { span: Span; declares: boolean }[] {
    return usesAt(this.survey, place, others);
  }

  /** This and `rename` throw a `RulesError` that says why not. */
  nameToRename(place: Place): { text: string; span: Span } {
    const { text, span } = renameable(this.survey, place);
    return { text, span };
  }

  rename(place: Place, renaming: Renaming): Edit[] {
    return renameAt(this.survey, place, renaming);
  }

  /** The whole file, tidied. Throws a `RulesError` if a line cannot be read. */
  format(file: string): string {
    return tidy(this.source(file), this.survey.shelf);
  }

  outline(file: string): Heading[] {
    const source = this.source(file);
    return outlineOf(parseCached(source).lines, source.text);
  }
}
