// Loaded after the page has painted.
import { effect } from "@preact/signals";
import * as monaco from "monaco-editor/editor";
// oxlint-disable-next-line import/default -- Vite supplies the default export of a ?worker import.
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
import "monaco-editor/features/register.all";
import { type Colour, highlight } from "../../src/editor/highlight.ts";
import type { Span } from "../../src/graph/graph.ts";
import { openFile, wanted } from "../navigation.ts";
import { edit, isChecked, problems, stack } from "../state.ts";

const LANGUAGE = "houserule";
const INKS: Record<Colour, [light: string, dark: string]> = {
  keyword: ["8a3ea8", "d2a3ec"],
  kind: ["a8421f", "f0a07e"],
  name: ["1c2430", "eceae4"],
  dice: ["0a6b5a", "6fd8bd"],
  number: ["1a5aa8", "8cbcf7"],
  string: ["5f6b12", "c3cf7a"],
  comment: ["6f6a60", "9c978c"],
  sign: ["5c5850", "b5b0a5"],
};

globalThis.MonacoEnvironment = { getWorker: () => new EditorWorker() };

const noState: monaco.languages.IState = { clone: () => noState, equals: () => true };
monaco.languages.register({ id: LANGUAGE });
monaco.languages.setTokensProvider(LANGUAGE, {
  getInitialState: () => noState,
  tokenize: (line) => ({
    endState: noState,
    tokens: highlight(line).map(({ start, colour }) => ({ startIndex: start, scopes: colour })),
  }),
});
monaco.languages.setLanguageConfiguration(LANGUAGE, {
  comments: { lineComment: "#" },
  brackets: [["(", ")"]],
  autoClosingPairs: [{ open: "(", close: ")" }],
  folding: { offSide: true },
  onEnterRules: [{ beforeText: /:\s*$/, action: { indentAction: monaco.languages.IndentAction.Indent } }],
});
for (const [shade, name, base, background] of [
  [0, "light", "vs", "#fffdf8"],
  [1, "dark", "vs-dark", "#1c1b19"],
] as const) {
  const rules = Object.entries(INKS).map(([token, inks]) => ({
    token,
    foreground: inks[shade],
    fontStyle: token === "comment" ? "italic" : token === "dice" ? "bold" : "",
  }));
  monaco.editor.defineTheme(name, { base, inherit: true, rules, colors: { "editor.background": background } });
}

const models = new Map<string, monaco.editor.ITextModel>();
const rangeOf = (model: monaco.editor.ITextModel, { start, end }: Span): monaco.Range =>
  monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));

function modelFor(name: string, text: string): monaco.editor.ITextModel {
  const known = models.get(name);
  if (known) return known;
  const model = monaco.editor.createModel(text, LANGUAGE);
  model.onDidChangeContent(
    () => stack.peek().find((file) => file.name === name)?.text !== model.getValue() && edit(name, model.getValue()),
  );
  models.set(name, model);
  return model;
}

monaco.languages.registerCodeActionProvider(LANGUAGE, {
  provideCodeActions(model, range) {
    const actions = (isChecked.value ? problems.value : []).flatMap(({ span, fix }) => {
      if (!span || !fix || models.get(span.file) !== model || span.line !== range.startLineNumber) return [];
      const textEdit = { range: rangeOf(model, fix.span), text: fix.text };
      return [
        {
          title: fix.title,
          kind: "quickfix",
          edit: { edits: [{ resource: model.uri, versionId: model.getVersionId(), textEdit }] },
        },
      ];
    });
    return { actions, dispose: () => undefined };
  },
});

function showProblems(): void {
  if (!isChecked.value) return;
  for (const { name, text } of stack.value) {
    const model = modelFor(name, text);
    const markers = problems.value.flatMap(({ span, severity, message, hint, code }) => {
      if (span?.file !== name) return [];
      const { startLineNumber, startColumn, endLineNumber, endColumn } = rangeOf(model, span);
      const level = severity === "error" ? monaco.MarkerSeverity.Error : monaco.MarkerSeverity.Warning;
      return [
        {
          startLineNumber,
          startColumn,
          endLineNumber,
          endColumn,
          severity: level,
          message: `${message}\n${hint}`,
          code,
        },
      ];
    });
    monaco.editor.setModelMarkers(model, LANGUAGE, markers);
  }
}

export function mountEditor(home: HTMLElement): void {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const editor = monaco.editor.create(home, {
    model: null,
    theme: dark.matches ? "dark" : "light",
    ariaLabel: "The rules",
    automaticLayout: true,
    detectIndentation: false,
    tabSize: 2,
    fontSize: 14,
    lineNumbersMinChars: 4,
    minimap: { enabled: false },
    padding: { top: 10 },
    quickSuggestions: false,
    scrollBeyondLastLine: false,
    renderFinalNewline: "on",
    fixedOverflowWidgets: true,
    unicodeHighlight: { ambiguousCharacters: false },
    wordWrap: "on",
    wrappingIndent: "indent",
  });
  dark.addEventListener("change", () => monaco.editor.setTheme(dark.matches ? "dark" : "light"));
  const views = new Map<monaco.editor.ITextModel | null, monaco.editor.ICodeEditorViewState | null>();
  effect(() => {
    for (const { name, text } of stack.value) {
      const model = modelFor(name, text);
      // As an edit, so that a reset can be undone.
      if (model.getValue() !== text) {
        model.pushStackElement();
        model.pushEditOperations(null, [{ range: model.getFullModelRange(), text }], () => null);
      }
      if (name !== openFile.value?.name || editor.getModel() === model) continue;
      views.set(editor.getModel(), editor.saveViewState());
      editor.setModel(model);
      editor.restoreViewState(views.get(model) ?? null);
    }
  });
  effect(showProblems);
  effect(() => {
    const model = wanted.value && models.get(wanted.value.file);
    if (!wanted.value || !model) return;
    editor.setSelection(rangeOf(model, wanted.value));
    editor.revealLineInCenter(wanted.value.line, monaco.editor.ScrollType.Immediate);
    editor.focus();
  });
}
