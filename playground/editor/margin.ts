// What is drawn on the text: the marks under diagnostics, each example's pass or fail, and each test's odds.
import * as monaco from "monaco-editor/editor";
import { escapeMarkdown } from "../engine/page.ts";
import { isChecked, stack } from "../state/project.ts";
import { LANGUAGE } from "./language.ts";
import { modelOf, rangeIn } from "./models.ts";
import { allDiagnostics, exampleResults } from "./examples.ts";

export function showDiagnostics(): void {
  if (!isChecked.value) return;
  for (const { name } of stack.value) {
    const model = modelOf(name);
    if (!model) continue;
    const markers = allDiagnostics.value.flatMap(({ span, severity, message, hint }) => {
      if (span?.file !== name) return [];
      const level = severity === "error" ? monaco.MarkerSeverity.Error : monaco.MarkerSeverity.Warning;
      return [{ ...rangeIn(model, span).toJSON(), severity: level, message: `${message}\n${hint}` }];
    });
    monaco.editor.setModelMarkers(model, LANGUAGE, markers);
  }
}

const decorationIds = new WeakMap<monaco.editor.ITextModel, string[]>();

/** While the text is being changed, the last marks stay and move with their lines. */
export function showExampleResults(): void {
  if (!exampleResults.value) return;
  const { examples, odds } = exampleResults.value;
  for (const { name } of stack.value) {
    const model = modelOf(name);
    if (!model) continue;
    const marks = examples
      .filter(({ span }) => span.file === name)
      .map(({ span, state, note }) => ({
        range: rangeIn(model, { start: span.start, end: span.start }),
        options: { glyphMarginClassName: `example-${state}`, glyphMarginHoverMessage: { value: escapeMarkdown(note) } },
      }));
    const figures = odds
      .filter(({ span }) => span.file === name)
      .map(({ nameSpan: { start }, text }) => {
        const { lineNumber } = model.getPositionAt(start);
        const after = {
          content: `  ${text}`,
          inlineClassName: "test-odds",
          cursorStops: monaco.editor.InjectedTextCursorStops.None,
        };
        return {
          range: new monaco.Range(lineNumber, 1, lineNumber, model.getLineMaxColumn(lineNumber)),
          options: { after },
        };
      });
    decorationIds.set(model, model.deltaDecorations(decorationIds.get(model) ?? [], [...marks, ...figures]));
  }
}
