// Shows what a spreadsheet's headings were taken for, and lets the user say otherwise.
import type { JSX } from "preact";
import { type Column, listed } from "../engine/page.ts";
import { Button, Notice, Select } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { DiagnosticList } from "../ui/diagnostics.tsx";
import { importTask, type ColumnReview } from "./importing.ts";

const NOTHING = "nothing";
const MOST_NAMED = 6;
const MOST_DIAGNOSTICS = 20;

function remarkOn({ how, candidates = [] }: Column): string {
  if (how === "matched") return "Matched for you.";
  if (how !== "unknown") return "";
  return candidates.length > 0 ? `It could be ${listed(candidates)}.` : "The rules have no such name.";
}

export function ColumnsDialog({ review }: { review: ColumnReview }): JSX.Element {
  const { file, first, mapping } = review;
  const { sheets, warnings, errors, columns: now } = importTask.answer.value ?? first;
  const columns = now.length > 0 ? now : first.columns;
  const lacksName = now.length > 0 && !now.some(({ role }) => role === "name");
  const isReady = sheets.length > 0 && !importTask.outdated.value;
  const actions = (
    <>
      <Button onClick={() => review.finish(false)}>Cancel</Button>
      <Button look="primary" submit disabled={!isReady}>
        Import
      </Button>
    </>
  );
  return (
    <Dialog
      title={`The columns of ${file}`}
      wide
      onClose={() => review.finish(false)}
      onSubmit={() => review.finish(true)}
      actions={actions}
    >
      <p>Choose what each heading stands for, or pass it over.</p>
      <div class="fields headings">
        {columns.map((column, at) => {
          const { heading, readAs } = column;
          if (!heading) return null;
          const value = Object.hasOwn(mapping, heading) ? mapping[heading]! : readAs;
          const names = [...new Set([...first.meanings, first.columns[at]?.readAs ?? value, value])];
          return (
            <div key={at}>
              <Select
                label={heading}
                value={value}
                choices={[{ value: NOTHING, label: "Pass it over" }, ...names.filter((name) => name !== NOTHING)]}
                onChange={(name) => review.map({ ...mapping, [heading]: name })}
              />
              <p class={column.how === "unknown" ? "breach" : "faint"}>{remarkOn(column)}</p>
            </div>
          );
        })}
      </div>
      {lacksName ? (
        <Notice tone="warning">Choose Name for the column that has the creatures' names.</Notice>
      ) : (
        <DiagnosticList
          diagnostics={(importTask.errors.value ?? [...errors, ...warnings]).slice(0, MOST_DIAGNOSTICS)}
        />
      )}
      {sheets.length > 0 && (
        <p role="status">
          This will import{" "}
          {listed(
            sheets.map(({ name }) => name),
            "and",
            MOST_NAMED,
          )}
          .
        </p>
      )}
    </Dialog>
  );
}
