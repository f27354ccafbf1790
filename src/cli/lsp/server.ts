// `houserule lsp`: the playground's language service, for any editor.
import * as lsp from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { version } from "../../../package.json";
import type { Span } from "../../../grammar/index.ts";
import { hoverMarkdown, type LanguageService, type CursorPosition, type SemanticModel } from "../../editor/index.ts";
import { checkRules } from "../../rules/index.ts";
import { type Diagnostic, RulesError } from "../../syntax/index.ts";
import { completionItem, diagnosticsIn, LEGEND, semanticTokens, documentSymbol, workspaceEdit } from "./convert.ts";
import { Workspace } from "./workspace.ts";

/** Keystrokes that come faster than this are checked together. */
const DEBOUNCE_MS = 20;
const POLL_MS = 500;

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

/** Turns a `RulesError` into an error of the protocol, so that the editor shows its message. */
function orResponseError<Answer>(work: () => Answer): Answer | lsp.ResponseError {
  try {
    return work();
  } catch (error) {
    const [diagnostic] = error instanceof RulesError ? error.diagnostics : [];
    if (!diagnostic) throw error;
    return new lsp.ResponseError(lsp.LSPErrorCodes.RequestFailed, `${diagnostic.message} ${diagnostic.hint}`);
  }
}

function publishDiagnostics(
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
        withExamples.set(service, checkRules(service.model.sources, workspace).diagnostics);
      const diagnostics = diagnosticsIn(file, withExamples.get(service) ?? service.diagnostics(), workspace);
      published.set(uri, service);
      void connection.sendDiagnostics({ uri, version: at, diagnostics });
    }
    wasSaved = false;
  }
  // Bases are polled, since not every editor reports changes to files that it does not have open.
  setInterval(() => {
    const isStale = ({ uri }: TextDocument): boolean => published.get(uri) !== workspace.service(workspace.nameOf(uri));
    if (waiting || !documents.all().some(isStale)) return;
    wasSaved = true;
    publish();
  }, POLL_MS).unref();
  function schedulePublish(): void {
    clearTimeout(waiting);
    waiting = setTimeout(publish, DEBOUNCE_MS);
  }
  documents.onDidChangeContent(schedulePublish);
  documents.onDidSave(({ document }) => {
    savedVersions.set(document.uri, document.version);
    wasSaved = true;
    schedulePublish();
  });
  documents.onDidClose(({ document: { uri } }) => {
    savedVersions.delete(uri);
    published.delete(uri);
    void connection.sendDiagnostics({ uri, diagnostics: [] });
    schedulePublish();
  });
}

export function serveLanguage(): void {
  const connection = lsp.createConnection(process.stdin, process.stdout);
  const documents = new lsp.TextDocuments(TextDocument);
  const workspace = new Workspace(documents);

  function documentOf({ uri }: lsp.TextDocumentIdentifier): { file: string; service: LanguageService; text: string } {
    const file = workspace.nameOf(uri);
    return { file, service: workspace.service(file), text: workspace.source(file)?.text ?? "" };
  }
  function cursorOf({ textDocument, position }: lsp.TextDocumentPositionParams): [LanguageService, CursorPosition] {
    const { file, service, text } = documentOf(textDocument);
    return [service, { file, offset: TextDocument.create(file, "", 0, text).offsetAt(position) }];
  }
  const locationOf = (span: Span): lsp.Location => ({
    uri: workspace.uriOf(span.file),
    range: workspace.rangeOf(span),
  });
  const othersOf = ({ file }: CursorPosition): SemanticModel[] => workspace.neighbours(file).map(({ model }) => model);

  connection.onInitialize(() => ({ capabilities: CAPABILITIES, serverInfo: { name: "houserule", version } }));
  connection.onCompletion((params) => {
    const [service, place] = cursorOf(params);
    const rangeFrom = (start: number): lsp.Range => workspace.rangeOf({ file: place.file, start, end: place.offset });
    return service.completions(place).map((one, index) => completionItem(one, rangeFrom(one.start), index));
  });
  connection.onHover((params) => {
    const [service, place] = cursorOf(params);
    const hover = service.hover(place);
    return (
      hover && { range: workspace.rangeOf(hover.span), contents: { kind: "markdown", value: hoverMarkdown(hover) } }
    );
  });
  connection.onDefinition((params) => {
    const [service, place] = cursorOf(params);
    return service.definition(place).map(locationOf);
  });
  connection.onReferences((params) => {
    const [service, place] = cursorOf(params);
    const uses = service.references(place, othersOf(place));
    return uses.flatMap(({ span, declares }) =>
      declares && !params.context.includeDeclaration ? [] : [locationOf(span)],
    );
  });
  connection.onPrepareRename((params) => {
    const [service, place] = cursorOf(params);
    return orResponseError(() => {
      const { text, span } = service.nameToRename(place);
      return { placeholder: text, range: workspace.rangeOf(span) };
    });
  });
  connection.onRenameRequest((params) => {
    const [service, place] = cursorOf(params);
    const renaming = {
      to: params.newName,
      canEdit: (file: string) => !workspace.isBundled(file),
      others: othersOf(place),
    };
    return orResponseError(() => workspaceEdit(service.rename(place, renaming), workspace));
  });
  connection.onCodeAction(({ textDocument, range }) => {
    const { file, service } = documentOf(textDocument);
    return service.diagnostics().flatMap(({ span, fix }) => {
      const line = span?.file === file ? workspace.rangeOf(span).start.line : -1;
      if (!fix || line < range.start.line || line > range.end.line) return [];
      return [{ title: fix.title, kind: lsp.CodeActionKind.QuickFix, edit: workspaceEdit([fix], workspace) }];
    });
  });
  connection.onDocumentFormatting(({ textDocument }) => {
    const { file, service, text } = documentOf(textDocument);
    return orResponseError(() => {
      const newText = service.format(file);
      return newText === text ? [] : [{ range: workspace.rangeOf({ file, start: 0, end: text.length }), newText }];
    });
  });
  connection.onDocumentSymbol(({ textDocument }) => {
    const { file, service } = documentOf(textDocument);
    return service.outline(file).map((heading) => documentSymbol(heading, workspace));
  });
  connection.languages.semanticTokens.on(({ textDocument }) => semanticTokens(documentOf(textDocument).text));

  publishDiagnostics(connection, documents, workspace);
  documents.listen(connection);
  connection.listen();
}
