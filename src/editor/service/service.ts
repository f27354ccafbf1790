// What an editor asks about the rules. Answers are plain data, in offsets, for Monaco and the language server alike.
import type { Span } from "../../../grammar/index.ts";
import { parseCached, type SourceResolver } from "../../check/index.ts";
import type { Diagnostic, Source } from "../../syntax/index.ts";
import { type Completion, completionsAt } from "../completion/complete.ts";
import { type Hover, hoverAt } from "./hover.ts";
import { definitionAt, type OutlineItem, outlineOf, referencesAt } from "./navigation.ts";
import { renameable, renameAt, type RenameRequest } from "./rename.ts";
import { type CursorPosition, type SemanticModel, buildModel } from "./semantic-model.ts";
import { type Edit, tidy } from "./tidy.ts";

/**
 * Answers for one version of the files. Make a new service after each edit: a `Source` that is the same object is not
 * parsed again. No example is run here, so that errors come quickly.
 */
export class LanguageService {
  readonly model: SemanticModel;

  /** Each of `roots` is laid over those before it. */
  constructor(roots: readonly Source[], resolver: SourceResolver) {
    this.model = buildModel(roots, resolver);
  }

  private source(file: string): Source {
    return this.model.sources.find(({ name }) => name === file) ?? { name: file, text: "" };
  }

  diagnostics(): Diagnostic[] {
    return this.model.diagnostics;
  }

  completions(cursor: CursorPosition): Completion[] {
    return completionsAt(this.model, cursor);
  }

  hover(cursor: CursorPosition): Hover | undefined {
    return hoverAt(this.model, cursor);
  }

  definition(cursor: CursorPosition): Span[] {
    return definitionAt(this.model, cursor);
  }

  /** `others` are the models of other rulesets that share files with this one. */
  references(cursor: CursorPosition, others: readonly SemanticModel[] = []): { span: Span; declares: boolean }[] {
    return referencesAt(this.model, cursor, others);
  }

  /** This and `rename` throw a `RulesError` that says why not. */
  nameToRename(cursor: CursorPosition): { text: string; span: Span } {
    const { text, span } = renameable(this.model, cursor);
    return { text, span };
  }

  rename(cursor: CursorPosition, request: RenameRequest): Edit[] {
    return renameAt(this.model, cursor, request);
  }

  /** The whole file, tidied. Throws a `RulesError` if a line cannot be read. */
  format(file: string): string {
    return tidy(this.source(file), this.model.resolver);
  }

  outline(file: string): OutlineItem[] {
    const source = this.source(file);
    return outlineOf(parseCached(source).lines, source.text);
  }
}
