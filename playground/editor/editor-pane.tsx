import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { isFirstChartDue } from "../charts/first-chart.ts";
import { counted, type Fix } from "../engine/page.ts";
import { isPhone, openFile } from "../state/navigation.ts";
import { editFile, isChecked, stack } from "../state/project.ts";
import { Button } from "../ui/controls.tsx";
import { withdraw } from "../ui/messages.tsx";
import { DiagnosticItem, DiagnosticList } from "../ui/diagnostics.tsx";
import { FormButtons } from "./form-buttons.tsx";
import { Insight } from "./insight.tsx";
import type { MountedEditor } from "./monaco.ts";
import { tidied } from "./service.ts";
import { TextBox } from "./text-box.tsx";
import { allDiagnostics, runExamplesOnEdit, exampleResults } from "./examples.ts";
import "./editor.css";

/** Enough characters to fill the editor, which shows them as plain text until Monaco has loaded. */
const PREVIEW_LENGTH = 3000;

const textOf = (file: string): string | undefined => stack.peek().find(({ name }) => name === file)?.text;

function apply({ span, text }: Fix): void {
  const old = textOf(span.file);
  if (old !== undefined) editFile(span.file, old.slice(0, span.start) + text + old.slice(span.end));
}

async function tidyOpenFile(): Promise<void> {
  const file = openFile.peek();
  withdraw("editor");
  const text = file && (await tidied(file.name));
  if (file && text !== undefined && textOf(file.name) === file.text) editFile(file.name, text);
}

function statusText(): string {
  const errors = allDiagnostics.value.filter(({ severity, code }) => severity === "error" && code !== "example-fails");
  if (errors.length > 0) return `${counted(errors.length, "error")}.`;
  if (!isChecked.value) return "Checking…";
  const own = exampleResults.value?.examples.filter(({ span }) => span.file === openFile.value?.name) ?? [];
  const passing = own.filter(({ state }) => state === "passes").length;
  const examples = ` ${passing} of ${counted(own.length, "example")} ${passing === 1 ? "passes" : "pass"}.`;
  return `No errors.${own.length > 0 ? examples : ""}`;
}

function Consequences(): JSX.Element | null {
  const consequences = exampleResults.value?.consequences ?? [];
  if (consequences.length === 0) return null;
  return (
    <details class="consequences">
      <summary>{counted(consequences.length, "change")} to the game's own examples and creatures</summary>
      <DiagnosticList diagnostics={consequences} />
    </details>
  );
}

/** Fills the column under the bar of files, and stays mounted while other views are on show. */
export function EditorPane(): JSX.Element {
  const container = useRef<HTMLDivElement>(null);
  const below = useRef<HTMLDivElement>(null);
  const editor = useSignal<MountedEditor | "failed" | undefined>(undefined);
  const isPlain = isPhone.value || editor.value === "failed";
  const isWaiting = isFirstChartDue.value;
  useEffect(() => (isWaiting ? undefined : runExamplesOnEdit()), [isWaiting]);
  useEffect(() => {
    if (isPlain || isWaiting) return undefined;
    const mounting = import("./monaco.ts").then(
      ({ mountEditor }) =>
        (editor.value = container.current ? mountEditor(container.current, () => below.current?.focus()) : undefined),
      () => void (editor.value = "failed"),
    );
    return () => void mounting.then((mounted) => mounted?.dispose());
  }, [isPlain, isWaiting]);
  const mounted = isPlain || editor.value === "failed" ? undefined : editor.value;
  return (
    <>
      <div class="editor-tools">
        <FormButtons purposes={["trait", "race", "rule"]} />
      </div>
      {isPlain ? (
        <TextBox />
      ) : (
        <div
          class="editor"
          ref={container}
          data-outdated={!exampleResults.value || undefined}
          data-preview={mounted ? undefined : openFile.value?.text.slice(0, PREVIEW_LENGTH)}
        />
      )}
      <Insight />
      <div class="problems" ref={below} role="group" aria-label="Problems" tabIndex={0}>
        <div class="status-line">
          <p class="status" role="status">
            {statusText()}
          </p>
          {!isPlain && (
            <Button look="quiet" small disabled={!mounted} onClick={() => mounted?.showOutline()}>
              Outline
            </Button>
          )}
          <Button look="quiet" small onClick={() => void tidyOpenFile()}>
            Tidy
          </Button>
        </div>
        <ul>
          {allDiagnostics.value.map((diagnostic, index) => (
            <DiagnosticItem key={index} diagnostic={diagnostic}>
              {diagnostic.fix !== undefined && (
                <Button small disabled={!isChecked.value} onClick={() => diagnostic.fix && apply(diagnostic.fix)}>
                  {diagnostic.fix.title}
                </Button>
              )}
            </DiagnosticItem>
          ))}
        </ul>
        <Consequences />
      </div>
    </>
  );
}
