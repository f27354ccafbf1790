import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { counted, LINE_BREAK, withCommas } from "../engine/page.ts";
import { showFile, showResults } from "../state/navigation.ts";
import { ownFiles, stack } from "../state/project.ts";
import { Button, Notice, Select } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { download } from "../ui/download.ts";
import { announce, errorText, withdraw } from "../ui/messages.tsx";
import { Differences } from "./differences.tsx";
import { findFile, labelOf } from "../model/files.ts";
import { isHistoryFailing, pin, replaceText, versions } from "./history.ts";
import { addRules } from "./opening.ts";
import { timeText } from "../ui/time.ts";
import { HISTORY_LIMITS, type Version } from "../model/versions.ts";

function restore({ name, text, time }: Version): void {
  const present = findFile(ownFiles.peek(), name);
  if (!present) {
    addRules({ name, text }).catch((error: unknown) => announce("files", { tone: "error", text: errorText(error) }));
    return;
  }
  replaceText(name, text);
  showFile(name);
  function undo(replaced: string): void {
    withdraw("editor");
    replaceText(name, replaced);
  }
  announce("editor", {
    tone: "good",
    text: `${name} is back as it was ${timeText(time)}.`,
    actions: { Undo: () => undo(present.text) },
    ofProject: true,
  });
}

function sizeText({ text }: Version): string {
  return text.trim() ? counted(text.trimEnd().split(LINE_BREAK).length, "line") : "empty";
}

export function HistoryDialog({ file, onClose }: { file: string; onClose: () => void }): JSX.Element {
  const name = useSignal(file);
  const chosenTime = useSignal<number | undefined>(undefined);
  const listed = versions.value.filter((version) => version.name === name.value).toReversed();
  const chosen = listed.find(({ time }) => time === chosenTime.value) ?? listed[0];
  const present = findFile(ownFiles.value, name.value);
  const names = [...new Set([file, ...versions.value.map((version) => version.name)])];
  const files = names.flatMap((one) => findFile(ownFiles.value, one) ?? []);
  const choices = names.map((value) => {
    const found = files.find((one) => one.name === value);
    return { value, label: found ? labelOf(found, files) : `${value} (deleted)` };
  });
  const isInPlay = stack.value.some((one) => one.name === name.value);

  function compare(version: Version): void {
    pin(version);
    onClose();
    showResults("changes");
  }
  const actions = chosen && (
    <>
      <Button icon="download" onClick={() => download(`${chosen.name}.rules`, chosen.text)}>
        Download
      </Button>
      <Button icon="chart" disabled={!isInPlay} onClick={() => (chosen.pinned ? pin() : compare(chosen))}>
        {chosen.pinned ? "Unpin" : "Pin in Changes"}
      </Button>
      <Button
        look="primary"
        icon="undo"
        disabled={chosen.text === present?.text}
        onClick={() => (onClose(), restore(chosen))}
      >
        Restore
      </Button>
    </>
  );
  return (
    <Dialog title="History" wide onClose={onClose} actions={actions}>
      <Select label="Versions of" value={name.value} choices={choices} onChange={(to) => (name.value = to)} />
      {isHistoryFailing.value && (
        <Notice tone="warning">
          This browser is not storing these, so they last only until you leave the project.
        </Notice>
      )}
      {chosen ? (
        <div class="history">
          <ul aria-label="Versions">
            {listed.map((version, index) => (
              <li key={index}>
                <Button look="quiet" pressed={version === chosen} onClick={() => (chosenTime.value = version.time)}>
                  <span>{timeText(version.time)}</span>
                  <span class="faint">
                    {sizeText(version)}
                    {version.broken && ", with errors"}
                    {version.pinned && ", pinned"}
                  </span>
                </Button>
              </li>
            ))}
          </ul>
          <section class="column" aria-label="What restoring it would change" tabIndex={0}>
            <p class="faint">
              {chosen.text === present?.text
                ? "This is the same as the file as it stands."
                : "Restoring it brings back the + lines, and takes away the - lines."}
            </p>
            <Differences from={present?.text ?? ""} to={chosen.text} />
          </section>
        </div>
      ) : (
        <p>This file has no earlier versions yet.</p>
      )}
      <p class="faint">
        A version is kept each minute that you type, and before any larger change. This browser keeps the last{" "}
        {HISTORY_LIMITS.versionsOfFile} of each file, within {withCommas(HISTORY_LIMITS.characters)} characters for the
        project.
      </p>
    </Dialog>
  );
}
