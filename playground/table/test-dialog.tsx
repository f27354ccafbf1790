// The GM calls for a test, an action, a table, an event or plain dice.
import { signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { quoteName } from "../engine/page.ts";
import { choiceOf } from "../ui/happenings.ts";
import { Button, Checkbox, Select, TextField } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { makeMove } from "./game.ts";
import type { TableState } from "./table.worker.ts";

const DICE = "(dice)";
const SORTS = ["test", "table", "action", "event"];

/** A GM often calls for the same again. */
const last = signal<{ what?: string; by?: string; on?: string; dice: string }>({ dice: "2d6" });
const fill = (some: Partial<typeof last.value>): void => void (last.value = { ...last.value, ...some });

export function TestDialog({
  state: { menu, view },
  onClose,
}: {
  state: TableState;
  onClose: () => void;
}): JSX.Element {
  const tags = useSignal<string[]>([]);
  const values = useSignal("");
  const tests = SORTS.flatMap((sort) => menu.tests.filter((one) => one.sort === sort));
  const test = last.value.what === DICE ? undefined : (tests.find(({ name }) => name === last.value.what) ?? tests[0]);
  const names = view.creatures.map(({ name }) => name);
  const here = (name: string | undefined): string | undefined =>
    name === "" || names.includes(name ?? "") ? name : undefined;
  const by = here(last.value.by) ?? (test?.sort === "event" ? "" : (names[0] ?? ""));
  const on = test?.aimed ? (here(last.value.on) ?? "") : "";

  function call(): void {
    const given = [...tags.value.map(quoteName), values.value.trim()].filter(Boolean).join(", ");
    const what = test ? `[${test.name}]` : last.value.dice;
    makeMove({ do: "test", what, ...(test && { by: by || undefined, on: on || undefined, with: given || undefined }) });
    onClose();
  }
  const ticks = (some: string[]): JSX.Element => (
    <div class="ticks">
      {some.map((tag) => (
        <Checkbox
          key={tag}
          label={tag}
          value={tags.value.includes(tag)}
          onChange={(ticked) => (tags.value = ticked ? [...tags.value, tag] : tags.value.filter((one) => one !== tag))}
        />
      ))}
    </div>
  );
  return (
    <Dialog
      title="Call for a test"
      onClose={onClose}
      onSubmit={call}
      actions={
        <Button look="primary" icon="die" submit>
          Roll
        </Button>
      }
    >
      <div class="fields">
        <Select
          label="What"
          value={test?.name ?? DICE}
          choices={[...tests.map(choiceOf), { value: DICE, label: "Plain dice…", group: "Anything else" }]}
          onChange={(what) => fill({ what })}
        />
        {!test && <TextField label="Dice" value={last.value.dice} onChange={(dice) => fill({ dice })} />}
        {test && (
          <Select
            label="By"
            value={by}
            choices={[...names, { value: "", label: "Nobody, or everyone" }]}
            onChange={(to) => fill({ by: to })}
          />
        )}
        {test?.aimed && (
          <Select
            label="On"
            value={on}
            choices={[{ value: "", label: "Ask me" }, ...names]}
            onChange={(to) => fill({ on: to })}
          />
        )}
      </div>
      {test?.text !== undefined && <p class="faint">{test.text}</p>}
      {test && test.tags.length > 0 && (
        <fieldset>
          <legend>Tags</legend>
          {ticks(test.tags)}
        </fieldset>
      )}
      {test && (
        <details>
          <summary>Other tags, and values</summary>
          <div class="column">
            {ticks(menu.tags.filter((tag) => !test.tags.includes(tag)))}
            <TextField label="Values" value={values.value} hint="Name = 3" onChange={(text) => (values.value = text)} />
          </div>
        </details>
      )}
    </Dialog>
  );
}
