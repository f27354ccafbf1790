import { useSignal, useSignalEffect } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { type RosterFile, type Sheet, VERSIONS } from "../engine/page.ts";
import { pickFiles } from "../project/opening.ts";
import { lastGoodRules } from "../state/project.ts";
import { Button } from "../ui/controls.tsx";
import { download } from "../ui/download.ts";
import { ask } from "../ui/messages.tsx";
import { DiagnosticList } from "../ui/diagnostics.tsx";
import { ColumnsDialog } from "./columns-dialog.tsx";
import { drafts, setDraft, UNSAVED } from "./drafts.ts";
import { importTask, review } from "./importing.ts";
import { changeCharacters } from "./renames.ts";
import { isListed, MOST_CHARACTERS, roster, sheetsTask } from "./roster.ts";
import { SheetDialog } from "./sheet-dialog.tsx";

const sheetCheck = sheetsTask<Map<string, string[]>>();

function downloadRoster(): void {
  const file: RosterFile = { format: "houserule-roster", version: VERSIONS.roster, creatures: roster.peek() };
  download("roster.json", JSON.stringify(file, undefined, 2));
}

async function remove(name: string): Promise<void> {
  const text = "The sheet will be gone for good. A game in progress keeps its own copy.";
  if (!(await ask({ title: `Delete ${name}?`, text, answers: ["Delete"], destroys: true }))) return;
  changeCharacters([name], []);
  setDraft(name, undefined);
}

function blankSheet(): Sheet {
  let count = 1;
  while (isListed(`Character ${count}`)) count++;
  return { name: `Character ${count}` };
}

const sheetSummaryOf = ({ from, features = [], values = {} }: Sheet): string =>
  [
    from ?? [],
    features,
    Object.entries(values).map(([field, value]) =>
      value === true ? field : `${field} ${value === false ? "no" : value}`,
    ),
  ]
    .flat()
    .join(", ");

export function Characters({ buttons }: { buttons: ComponentChildren }): JSX.Element {
  const edited = useSignal<Sheet | undefined>(undefined);
  useSignalEffect(() => {
    const sources = lastGoodRules.value?.sources;
    const sheets = roster.value;
    if (!sources || sheets.length === 0) return;
    sheetCheck.run(
      async (worker) =>
        new Map((await worker.errors(sources, sheets)).map((errors, at) => [sheets[at]?.name ?? "", errors])),
    );
  });
  return (
    <>
      <div class="row">
        <Button
          look="primary"
          icon="plus"
          disabled={!lastGoodRules.value || roster.value.length >= MOST_CHARACTERS}
          onClick={() => (edited.value = blankSheet())}
        >
          New character
        </Button>
        {buttons}
        <Button icon="upload" onClick={pickFiles}>
          Import a roster
        </Button>
        {roster.value.length > 0 && (
          <Button look="quiet" icon="download" onClick={downloadRoster}>
            Download all
          </Button>
        )}
      </div>
      {drafts.value.has(UNSAVED) && (
        <p class="breach">
          {drafts.value.get(UNSAVED)?.name.trim() || "A sheet"} is not saved yet. Press New character to go on with it.
        </p>
      )}
      <DiagnosticList diagnostics={importTask.errors.value} />
      {roster.value.length === 0 ? (
        <p class="faint">
          Build a character or a monster on the sheet that these rules give. Or import a roster: a Houserule JSON file,
          or a spreadsheet saved as CSV with a row for each creature. You say what its headings mean.
        </p>
      ) : (
        <ul class="list card" aria-label="Characters">
          {roster.value.map((sheet) => (
            <li key={sheet.name}>
              <div>
                <strong>{sheet.name}</strong>
                <p class="faint">{sheetSummaryOf(sheet)}</p>
                {drafts.value.has(sheet.name) && <p class="breach">Its sheet has changes that are not saved yet.</p>}
                {sheetCheck.answer.value?.get(sheet.name)?.map((error) => (
                  <p key={error} class="breach">
                    {error}
                  </p>
                ))}
              </div>
              <Button look="quiet" icon="pen" label={`Edit ${sheet.name}`} onClick={() => (edited.value = sheet)} />
              <Button
                look="quiet"
                icon="trash"
                label={`Delete ${sheet.name}`}
                onClick={() => void remove(sheet.name)}
              />
            </li>
          ))}
        </ul>
      )}
      {review.value && <ColumnsDialog review={review.value} />}
      {edited.value && <SheetDialog original={edited.value} onClose={() => (edited.value = undefined)} />}
    </>
  );
}
