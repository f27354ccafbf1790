// `houserule lsp`: the playground's language service, for any editor.
import * as lsp from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { version } from "../../../package.json";
import type { Span } from "../../../grammar/index.ts";
import { hoverMarkdown, type LanguageService, type Place, type SemanticModel } from "../../editor/index.ts";
import { checkRules } from "../../rules/index.ts";
import { type Diagnostic, RulesError } from "../../syntax/index.ts";
import { completionItem, diagnosticsIn, LEGEND, semanticTokens, symbolOf, workspaceEdit } from "./convert.ts";
import { Workspace } from "./workspace.ts";

/** Keystrokes that come faster than this are checked together. */
const PAUSE = 20;
const LOOK_EVERY_MS = 500;

const CAPABILITIES: lsp.ServerCapabilities = {
  textDocumentSync: { openClose: true, change: lsp.TextDocumentSyncKind.Incremental, save: true },
  completionProvider: { triggerCharacters: [" ", "("] },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: { prepareProvider: true },
  codeActionProvider: { codeActionKinds: [lsp.CodeActionKind.QuickFix] },
  documentFormattingProvider: true,
  documentSymbolProvider: true,
  semanticTokensProvider: { legend: LEGEND, full: true },
};

/** A refusal reaches the person as its own words. */
function refusing<Answer>(work: () => Answer): Answer | lsp.ResponseError {
  try {
    return work();
  } catch (error) {
    const [fault] = error instanceof RulesError ? error.diagnostics : [];
    if (!fault) throw error;
    return new lsp.ResponseError(lsp.LSPErrorCodes.RequestFailed, `${fault.message} ${fault.hint}`);
  }
}

function publishProblems(
  connection: lsp.Connection,
  documents: lsp.TextDocuments<TextDocument>,
  workspace: Workspace,
): void {
  /** Examples take a while, so they are run only when something is saved, and for files that stand as saved. */
  const savedVersions = new Map<string, number>();
  const withExamples = new WeakMap<LanguageService, Diagnostic[]>();
  const published = new Map<string, LanguageService>();
  let wasSaved = false;
  let waiting: NodeJS.Timeout | undefined;
  function publish(): void {
    waiting = undefined;
    for (const { uri, version: at } of documents.all()) {
      const file = workspace.nameOf(uri);
      const service = workspace.service(file);
      if (wasSaved && savedVersions.get(uri) === at && !withExamples.has(service))
        withExamples.set(service, checkRules(service.survey.sources, workspace).diagnostics);
      const diagnostics = diagnosticsIn(file, withExamples.get(service) ?? service.problems(), workspace);
      published.set(uri, service);
      void connection.sendDiagnostics({ uri, version: at, diagnostics });
    }
    wasSaved = false;
  }
  // Not every editor tells of files that it does not have open.
  setInterval(() => {
    const isStale = ({ uri }: TextDocument): boolean => published.get(uri) !== workspace.service(workspace.nameOf(uri));
    if (waiting || !documents.all().some(isStale)) return;
    wasSaved = true;
    publish();
  }, LOOK_EVERY_MS).unref();
  function soon(): void {
    clearTimeout(waiting);
    waiting = setTimeout(publish, PAUSE);
  }
  documents.onDidChangeContent(soon);
  documents.onDidSave(({ document }) => {
    savedVersions.set(document.uri, document.version);
    wasSaved = true;
    soon();
  });
  documents.onDidClose(({ document: { uri } }) => {
    savedVersions.delete(uri);
    published.delete(uri);
    void connection.sendDiagnostics({ uri, diagnostics: [] });
    soon();
  });
}

export function serveLanguage(): void {
  const connection = lsp.createConnection(process.stdin, process.stdout);
  const documents = new lsp.TextDocuments(TextDocument);
  const workspace = new Workspace(documents);

  function about({ uri }: lsp.TextDocumentIdentifier): { file: string; service: LanguageService; text: string } {
    const file = workspace.nameOf(uri);
    return { file, service: workspace.service(file), text: workspace.source(file)?.text ?? "" };
  }
  function at({ textDocument, position }: lsp.TextDocumentPositionParams): [LanguageService, Place] {
    const { file, service, text } = about(textDocument);
    return [service, { file, offset: TextDocument.create(file, "", 0, text).offsetAt(position) }];
  }
  const locationOf = (span: Span): lsp.Location => ({
    uri: workspace.uriOf(span.file),
    range: workspace.rangeOf(span),
  });
  const othersOf = ({ file }: Place): SemanticModel[] => workspace.neighbours(file).map(({ survey }) => survey);

  connection.onInitialize(() => ({ capabilities: CAPABILITIES, serverInfo: { name: "houserule", version } }));
  connection.onCompletion((asked) => {
    const [service, place] = at(asked);
    const rangeFrom = (start: number): lsp.Range => workspace.rangeOf({ file: place.file, start, end: place.offset });
    return service.completions(place).map((one, index) => completionItem(one, rangeFrom(one.start), index));
  });
  connection.onHover((asked) => {
    const [service, place] = at(asked);
    const hover = service.hover(place);
    return (
      hover && { range: workspace.rangeOf(hover.span), contents: { kind: "markdown", value: hoverMarkdown(hover) } }
    );
  });
  connection.onDefinition((asked) => {
    const [service, place] = at(asked);
    return service.definition(place).map(locationOf);
  });
  connection.onReferences((asked) => {
    const [service, place] = at(asked);
    const uses = service.uses(place, othersOf(place));
    return uses.flatMap(({ span, declares }) =>
      declares && !asked.context.includeDeclaration ? [] : [locationOf(span)],
    );
  });
  connection.onPrepareRename((asked) => {
    const [service, place] = at(asked);
    return refusing(() => {
      const { text, span } = service.nameToRename(place);
      return { placeholder: text, range: workspace.rangeOf(span) };
    });
  });
  connection.onRenameRequest((asked) => {
    const [service, place] = at(asked);
    const renaming = {
      to: asked.newName,
      canEdit: (file: string) => !workspace.isBundled(file),
      others: othersOf(place),
    };
    return refusing(() => workspaceEdit(service.rename(place, renaming), workspace));
  });
  connection.onCodeAction(({ textDocument, range }) => {
    const { file, service } = about(textDocument);
    return service.problems().flatMap(({ span, fix }) => {
      const line = span?.file === file ? workspace.rangeOf(span).start.line : -1;
      if (!fix || line < range.start.line || line > range.end.line) return [];
      return [{ title: fix.title, kind: lsp.CodeActionKind.QuickFix, edit: workspaceEdit([fix], workspace) }];
    });
  });
  connection.onDocumentFormatting(({ textDocument }) => {
    const { file, service, text } = about(textDocument);
    return refusing(() => {
      const newText = service.format(file);
      return newText === text ? [] : [{ range: workspace.rangeOf({ file, start: 0, end: text.length }), newText }];
    });
  });
  connection.onDocumentSymbol(({ textDocument }) => {
    const { file, service } = about(textDocument);
    return service.outline(file).map((heading) => symbolOf(heading, workspace));
  });
  connection.languages.semanticTokens.on(({ textDocument }) => semanticTokens(about(textDocument).text));

  publishProblems(connection, documents, workspace);
  documents.listen(connection);
  connection.listen();
}
