// Which file is in the editor, and what can be done with it as a whole.
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { findBundled, type Source } from "../engine/page.ts";
import { openFile, showFile } from "../state/navigation.ts";
import { editFile, stack } from "../state/project.ts";
import { Button, Select } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { download } from "../ui/download.ts";
import { ask } from "../ui/messages.tsx";
import { Differences } from "./differences.tsx";
import { isEditedCopy, labelOf } from "../model/files.ts";
import { HistoryDialog } from "./history-dialog.tsx";

function EditsDialog({ file, onClose }: { file: Source; onClose: () => void }): JSX.Element {
  const original = findBundled(file.name)?.text ?? "";
  async function reset(): Promise<void> {
    const text = "Your changes leave this file, and History keeps them. Your other files stay as they are.";
    if (!(await ask({ title: "Go back to the original?", text, answers: ["Reset"], destroys: true }))) return;
    onClose();
    editFile(file.name, original);
  }
  const actions = (
    <Button look="danger" icon="undo" onClick={() => void reset()}>
      Reset to the original
    </Button>
  );
  return (
    <Dialog title={`Your changes to ${file.name}`} wide onClose={onClose} actions={actions}>
      <Differences from={original} to={file.text} />
    </Dialog>
  );
}

export function FileBar(): JSX.Element | null {
  const dialog = useSignal<"edits" | "history" | undefined>(undefined);
  const close = (): void => (dialog.value = undefined);
  const file = openFile.value;
  if (!file) return null;
  return (
    <div class="file-bar">
      {isEditedCopy(file) && (
        <Button small onClick={() => (dialog.value = "edits")}>
          Edited
        </Button>
      )}
      <Select
        label="File"
        value={file.name}
        choices={stack.value.toReversed().map((one) => ({ value: one.name, label: labelOf(one, stack.value) }))}
        onChange={showFile}
      />
      <Button look="quiet" icon="clock" label="History" onClick={() => (dialog.value = "history")} />
      <Button
        look="quiet"
        icon="download"
        label="Download this file"
        onClick={() => download(`${file.name}.rules`, file.text)}
      />
      {dialog.value === "edits" && <EditsDialog file={file} onClose={close} />}
      {dialog.value === "history" && <HistoryDialog file={file.name} onClose={close} />}
    </div>
  );
}
