// Mounts Monaco. This module is loaded after the first chart, and never on a phone.
import { effect } from "@preact/signals";
import * as monaco from "monaco-editor/editor";
// oxlint-disable-next-line import/default -- Vite supplies the default export of a ?worker import.
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
import "monaco-editor/features/register.all";
import { cursor, isDark, openFile, revealRequest } from "../state/navigation.ts";
import { offerValuesIn, showDiagnostics, showExampleResults } from "./margin.ts";
import { syncModels, modelOf, cursorIn, rangeIn } from "./models.ts";
import { service } from "./service.ts";
import "./providers.ts";

globalThis.MonacoEnvironment = { getWorker: () => new EditorWorker() };

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  model: null,
  ariaLabel: "The rules. Press Escape to leave them.",
  automaticLayout: true,
  detectIndentation: false,
  tabSize: 2,
  fontSize: 14,
  glyphMargin: true,
  folding: false,
  lineNumbersMinChars: 3,
  minimap: { enabled: false },
  stickyScroll: { enabled: false },
  padding: { top: 10 },
  // Enter takes a suggestion only if that would change something, so it still ends a finished line.
  acceptSuggestionOnEnter: "smart",
  wordBasedSuggestions: "off",
  occurrencesHighlight: "off",
  scrollBeyondLastLine: false,
  renderFinalNewline: "on",
  fixedOverflowWidgets: true,
  unicodeHighlight: { ambiguousCharacters: false },
  unusualLineTerminators: "off",
  wordWrap: "on",
  wrappingIndent: "indent",
};

export interface MountedEditor {
  showOutline(): void;
  dispose(): void;
}

const IDLE = "!suggestWidgetVisible && !findWidgetVisible && !renameInputVisible && !referenceSearchVisible";

/** `onLeave` moves the focus out of the editor, in which Tab indents. */
export function mountEditor(container: HTMLElement, onLeave: () => void): MountedEditor {
  const editor = monaco.editor.create(container, OPTIONS);
  const views = new WeakMap<monaco.editor.ITextModel, monaco.editor.ICodeEditorViewState | null>();
  editor.addCommand(
    monaco.KeyCode.Escape,
    onLeave,
    `editorTextFocus && !editorHasSelection && !editorHoverVisible && ${IDLE}`,
  );
  // The language service starts on focus, so that the first suggestion does not wait for it.
  editor.onDidFocusEditorText(service);
  editor.onDidChangeCursorPosition(({ position }) => {
    const model = editor.getModel();
    if (model) cursor.value = cursorIn(model, position);
  });

  // The card under the editor grows as it is worked out, and must not cover the line that it is about.
  let lastHeight = 0;
  editor.onDidLayoutChange(({ height }) => {
    const caret = editor.getPosition();
    const top = caret && editor.getScrolledVisiblePosition(caret)?.top;
    if (caret && top && top > 0 && top < lastHeight) editor.revealPosition(caret, monaco.editor.ScrollType.Immediate);
    lastHeight = height;
  });

  function showOpenFile(): void {
    syncModels();
    const shown = editor.getModel();
    const model = modelOf(openFile.value?.name ?? "");
    if (shown === model) return;
    if (shown) views.set(shown, editor.saveViewState());
    editor.setModel(model);
    editor.restoreViewState((model && views.get(model)) ?? null);
  }

  function showRevealRequest(): void {
    const span = revealRequest.value;
    if (!span) return;
    // A frame later, when a hidden editor has got its size back.
    requestAnimationFrame(() => {
      const model = editor.getModel();
      if (!model || model !== modelOf(span.file)) return;
      editor.layout();
      editor.setSelection(rangeIn(model, span));
      editor.revealLineInCenterIfOutsideViewport(span.line, monaco.editor.ScrollType.Immediate);
      editor.focus();
    });
  }

  const showTheme = (): void => monaco.editor.setTheme(isDark.value ? "dark" : "light");
  const stops = [
    showTheme,
    showOpenFile,
    showDiagnostics,
    showExampleResults,
    offerValuesIn(editor),
    showRevealRequest,
  ].map((show) => effect(show));
  return {
    showOutline() {
      editor.focus();
      editor.trigger("outline", "editor.action.quickOutline", undefined);
    },
    dispose() {
      for (const stop of stops) stop();
      editor.dispose();
    },
  };
}
