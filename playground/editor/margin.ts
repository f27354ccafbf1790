// What is drawn on the text: the marks under diagnostics, each example's pass or fail, each test's odds, and
// the value that would make a number fair.
import * as monaco from "monaco-editor/editor";
import { escapeMarkdown } from "../engine/page.ts";
import { openFile } from "../state/navigation.ts";
import { isChecked, stack } from "../state/project.ts";
import { tunings, writeValue } from "./card.ts";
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

const OFFER = "fair-value";
const offers = (): ReturnType<typeof tunings.peek> => tunings.value.filter(({ best, written }) => best !== written);

/** Shows each offer after its number, and writes the value when it is pressed. Returns a function for an effect. */
export function offerValuesIn(editor: monaco.editor.ICodeEditor): () => void {
  const decorations = editor.createDecorationsCollection();
  const here = (): ReturnType<typeof offers> => offers().filter(({ span }) => modelOf(span.file) === editor.getModel());
  editor.onMouseDown(({ target: { element, position } }) => {
    const offset = position && editor.getModel()?.getOffsetAt(position);
    const offer = element?.classList.contains(OFFER) ? here().find(({ span }) => span.end === offset) : undefined;
    if (offer) writeValue(offer, offer.best);
  });
  return () => {
    const model = modelOf(openFile.value?.name ?? "");
    decorations.set(
      here().flatMap(({ span, best, target, isNear }) => {
        const content = ` → ${best} to ${isNear ? "match" : "come nearer"} ${target.name} `;
        const after = { content, inlineClassName: OFFER, cursorStops: monaco.editor.InjectedTextCursorStops.None };
        return model ? [{ range: rangeIn(model, span), options: { after } }] : [];
      }),
    );
  };
}
