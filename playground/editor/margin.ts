// What is drawn on the text: the marks under faults, and each example's pass or fail.
import * as monaco from "monaco-editor/editor";
import { escapeMarkdown } from "../../src/editor/english/markdown.ts";
import { isChecked, stack } from "../state.ts";
import { LANGUAGE } from "./language.ts";
import { modelOf, rangeIn } from "./models.ts";
import { allProblems, verdict } from "./verdict.ts";

type Model = monaco.editor.ITextModel;

export function showProblems(): void {
  if (!isChecked.value) return;
  for (const { name } of stack.value) {
    const model = modelOf(name);
    if (!model) continue;
    const markers = allProblems.value.flatMap(({ span, severity, message, hint }) => {
      if (span?.file !== name) return [];
      const level = severity === "error" ? monaco.MarkerSeverity.Error : monaco.MarkerSeverity.Warning;
      return [{ ...rangeIn(model, span).toJSON(), severity: level, message: `${message}\n${hint}` }];
    });
    monaco.editor.setModelMarkers(model, LANGUAGE, markers);
  }
}

const drawn = new WeakMap<Model, string[]>();

/** While the text is being changed, the last marks stay and move with their lines. */
export function showVerdict(): void {
  const { examples } = verdict.value ?? {};
  if (!examples) return;
  for (const { name } of stack.value) {
    const model = modelOf(name);
    if (!model) continue;
    const marks = examples
      .filter(({ span }) => span.file === name)
      .map(({ span, state, note }) => ({
        range: rangeIn(model, { start: span.start, end: span.start }),
        options: { glyphMarginClassName: `example-${state}`, glyphMarginHoverMessage: { value: escapeMarkdown(note) } },
      }));
    drawn.set(model, model.deltaDecorations(drawn.get(model) ?? [], marks));
  }
}
