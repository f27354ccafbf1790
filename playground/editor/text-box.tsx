// A plain text box that stands in for Monaco, which does not work on a phone.
import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { cursor, openFile, revealRequest } from "../state/navigation.ts";
import { projectId } from "../project/storage.ts";
import { editFile } from "../state/project.ts";

/** A phone's keyboard has no Tab, so a new line starts as far in as the last, and further after a colon. */
function indentOnEnter(event: InputEvent, box: HTMLTextAreaElement): void {
  if (event.inputType !== "insertLineBreak") return;
  const line = box.value.slice(0, box.selectionStart).split("\n").at(-1) ?? "";
  const indent = line.trim() ? (/^\s*/.exec(line)?.[0] ?? "") + (/:\s*$/.test(line) ? "  " : "") : "";
  // Unlike setting the text, this can be undone.
  if (indent && document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
}

export function TextBox(): JSX.Element | null {
  const box = useRef<HTMLTextAreaElement>(null);
  useSignalEffect(() => {
    const span = revealRequest.value;
    const element = box.current;
    if (!span || !element) return;
    // The box counts every line ending as one character.
    const within = (offset: number): number =>
      (openFile.peek()?.text ?? "").slice(0, offset).replaceAll("\r\n", "\n").length;
    // A browser scrolls to the caret on focus, but not to a selection.
    element.blur();
    element.setSelectionRange(within(span.start), within(span.start));
    element.focus();
    element.setSelectionRange(within(span.start), within(span.end));
  });
  const file = openFile.value;
  if (!file) return null;
  const follow = ({ currentTarget }: { currentTarget: HTMLTextAreaElement }): void => {
    cursor.value = { file: file.name, offset: currentTarget.selectionStart };
  };
  return (
    <textarea
      // Each file has a box of its own, so that the browser's Undo stays within it.
      key={`${projectId.value}/${file.name}`}
      ref={box}
      class="editor text-box"
      aria-label="The rules"
      autocapitalize="off"
      autocomplete="off"
      autocorrect="off"
      spellcheck={false}
      value={file.text}
      onBeforeInput={(event) => indentOnEnter(event, event.currentTarget)}
      onInput={({ currentTarget }) => editFile(file.name, currentTarget.value)}
      onKeyUp={follow}
      onClick={follow}
    />
  );
}
