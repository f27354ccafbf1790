// Monaco's questions, put to the language service.
import * as monaco from "monaco-editor/editor";
import { type Edit, findBundled, type OutlineItem, iconOf, ICONS, locator } from "../engine/page.ts";
import { reveal } from "../state/navigation.ts";
import { isChecked, ownFiles, diagnostics, stack } from "../state/project.ts";
import { expectRename } from "../table/renames.ts";
import { announce, errorText } from "../ui/messages.tsx";
import { LANGUAGE } from "./language.ts";
import { fileOf, locationsOf, modelOf, cursorIn, rangeIn } from "./models.ts";
import { service, tidied } from "./service.ts";

const { languages } = monaco;
const ItemKind = languages.CompletionItemKind;
const SymbolKind = languages.SymbolKind;

function workspaceEdit(edits: readonly Edit[]): monaco.languages.WorkspaceEdit {
  return {
    edits: edits.flatMap(({ span, text }) => {
      const model = modelOf(span.file);
      if (!model) return [];
      return [
        { resource: model.uri, versionId: model.getVersionId(), textEdit: { range: rangeIn(model, span), text } },
      ];
    }),
  };
}

languages.registerCompletionItemProvider(LANGUAGE, {
  triggerCharacters: [" ", "("],
  async provideCompletionItems(model, position) {
    const cursor = cursorIn(model, position);
    const completions = await service().completions(cursor);
    const suggestions = completions.map(({ label, text, start, sort, detail }, index) => ({
      label: { label, description: detail },
      kind: ItemKind[ICONS[sort]],
      insertText: text,
      sortText: String(index).padStart(6, "0"),
      range: new monaco.Range(
        position.lineNumber,
        position.column - (cursor.offset - start),
        position.lineNumber,
        position.column,
      ),
      command: /[ (]$/.test(text) ? { id: "editor.action.triggerSuggest", title: "" } : undefined,
    }));
    return { suggestions };
  },
});

languages.registerHoverProvider(LANGUAGE, {
  async provideHover(model, position) {
    const hover = await service().hover(cursorIn(model, position));
    return hover && { range: rangeIn(model, hover.span), contents: [{ value: hover.markdown }] };
  },
});

languages.registerDefinitionProvider(LANGUAGE, {
  provideDefinition: async (model, position) => locationsOf(await service().definition(cursorIn(model, position))),
});

languages.registerReferenceProvider(LANGUAGE, {
  async provideReferences(model, position, { includeDeclaration }) {
    const uses = await service().uses(cursorIn(model, position));
    return locationsOf(uses.flatMap(({ span, declares }) => (declares && !includeDeclaration ? [] : [span])));
  },
});

monaco.editor.registerEditorOpener({
  openCodeEditor(_editor, uri, at) {
    const file = stack.peek().find(({ name }) => name === fileOf(uri));
    const model = file && modelOf(file.name);
    if (!file || !model || !at) return false;
    const offset = model.getOffsetAt("lineNumber" in at ? at : monaco.Range.getStartPosition(at));
    reveal(locator(file)(offset, offset));
    return true;
  },
});

languages.registerRenameProvider(LANGUAGE, {
  resolveRenameLocation: (model, position) =>
    service()
      .nameToRename(cursorIn(model, position))
      .then(
        ({ text, span }) => ({ text, range: rangeIn(model, span) }),
        (error: unknown) => ({ text: "", range: monaco.Range.fromPositions(position), rejectReason: errorText(error) }),
      ),
  async provideRenameEdits(model, position, to) {
    const cursor = cursorIn(model, position);
    // A bundled file is left alone, unless it is the one being edited.
    const isOwn = (name: string): boolean => !findBundled(name) || ownFiles.peek().some((file) => file.name === name);
    const editable = stack.peek().flatMap(({ name }) => (name === cursor.file || isOwn(name) ? [name] : []));
    try {
      const { edits, names } = await service().rename(cursor, to, editable);
      if (names) expectRename(...names);
      return workspaceEdit(edits);
    } catch (error) {
      // Monaco would only write the reason to the console.
      announce("editor", { tone: "warning", text: errorText(error) });
      return { edits: [] };
    }
  },
});

languages.registerCodeActionProvider(LANGUAGE, {
  provideCodeActions(model, { startLineNumber, endLineNumber }) {
    const actions = (isChecked.peek() ? diagnostics.peek() : []).flatMap(({ span, fix }) =>
      fix && span?.file === fileOf(model.uri) && startLineNumber <= span.line && span.line <= endLineNumber
        ? [{ title: fix.title, kind: "quickfix", isPreferred: true, edit: workspaceEdit([fix]) }]
        : [],
    );
    return { actions, dispose: () => undefined };
  },
});

languages.registerDocumentFormattingEditProvider(LANGUAGE, {
  async provideDocumentFormattingEdits(model) {
    const text = await tidied(fileOf(model.uri));
    return text === undefined ? [] : [{ range: model.getFullModelRange(), text }];
  },
});

languages.registerDocumentSymbolProvider(LANGUAGE, {
  async provideDocumentSymbols(model) {
    const symbol = (item: OutlineItem): monaco.languages.DocumentSymbol => ({
      name: item.name,
      detail: item.detail,
      kind: SymbolKind[iconOf(item)],
      tags: [],
      range: rangeIn(model, item.span),
      selectionRange: rangeIn(model, item.nameSpan),
      children: item.children.map(symbol),
    });
    return (await service().outline(fileOf(model.uri))).map(symbol);
  },
});
