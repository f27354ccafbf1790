// Which file is in the editor, and what can be done with it as a whole.
import { useSignal } from "@preact/signals";
import { structuredPatch } from "diff";
import type { JSX } from "preact";
import { findBundled } from "../../src/play/bundled.ts";
import type { Source } from "../../src/syntax/source.ts";
import { openFile, showFile } from "../navigation.ts";
import { edit, stack } from "../state.ts";
import { Button, Select } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { download } from "../ui/download.ts";
import { ask } from "../ui/messages.tsx";
import { isEditedCopy, labelOf } from "./files.ts";

/** Past this many changed lines, finding the differences would hold up the page. */
const MOST_CHANGES = 2000;

function Differences({ file, onClose }: { file: Source; onClose: () => void }): JSX.Element {
  const original = findBundled(file.name)?.text ?? "";
  const patch = structuredPatch("", "", original, file.text, "", "", { context: 2, maxEditLength: MOST_CHANGES });
  async function reset(): Promise<void> {
    const text = "Your changes to this file will be thrown away. Your other files stay as they are.";
    if (!(await ask({ title: "Go back to the original?", text, answers: ["Reset"], destroys: true }))) return;
    onClose();
    edit(file.name, original);
  }
  const actions = (
    <Button look="danger" icon="undo" onClick={() => void reset()}>
      Reset to the original
    </Button>
  );
  return (
    <Dialog title={`Your changes to ${file.name}`} wide onClose={onClose} actions={actions}>
      {!patch && <p>More than {MOST_CHANGES} lines differ from the original, which is too many to show.</p>}
      {patch?.hunks.map(({ newStart, lines }) => (
        <section key={newStart}>
          <h3 class="faint">From line {newStart}</h3>
          <pre class="source">
            {lines.map((line, index) => {
              const Line = line.startsWith("+") ? "ins" : line.startsWith("-") ? "del" : "span";
              return !line.startsWith("\\") && <Line key={index}>{`${line[0]} ${line.slice(1)}`}</Line>;
            })}
          </pre>
        </section>
      ))}
    </Dialog>
  );
}

export function FileBar(): JSX.Element | null {
  const comparing = useSignal(false);
  const file = openFile.value;
  if (!file) return null;
  return (
    <div class="file-bar">
      {isEditedCopy(file) && (
        <Button small onClick={() => (comparing.value = true)}>
          Edited
        </Button>
      )}
      <Select
        label="File"
        value={file.name}
        choices={stack.value.toReversed().map((one) => ({ value: one.name, label: labelOf(one, stack.value) }))}
        onChange={showFile}
      />
      <Button
        look="quiet"
        icon="download"
        label="Download this file"
        onClick={() => download(`${file.name}.rules`, file.text)}
      />
      {comparing.value && <Differences file={file} onClose={() => (comparing.value = false)} />}
    </div>
  );
}
