// The GM calls for a test, an action, a table, an event or plain dice.
import { signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { quoteName } from "../engine/page.ts";
import { choiceOf } from "../ui/happenings.ts";
import { Button, Checkbox, Select, TextField } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { makeMove } from "./game.ts";
import { givenNumbers, NumberFields, type TypedNumbers } from "./number-fields.tsx";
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
  const typed = useSignal<TypedNumbers>({});
  const tests = SORTS.flatMap((sort) => menu.tests.filter((one) => one.sort === sort));
  const test = last.value.what === DICE ? undefined : (tests.find(({ name }) => name === last.value.what) ?? tests[0]);
  const names = view.creatures.map(({ name }) => name);
  const here = (name: string | undefined): string | undefined =>
    name === "" || names.includes(name ?? "") ? name : undefined;
  const by =
    here(last.value.by) ??
    (test?.sort === "event" && (test.aimed || test.numbers.length === 0) ? "" : (names[0] ?? ""));
  const on = test?.aimed ? (here(last.value.on) ?? "") : "";

  /** What was ticked or typed for one test is not meant for another, where it might be out of sight. */
  function choose(what: string): void {
    tags.value = [];
    values.value = "";
    typed.value = {};
    fill({ what });
  }
  function call(): void {
    const given = [...tags.value.map(quoteName), ...givenNumbers(test?.numbers ?? [], typed.value), values.value.trim()]
      .filter(Boolean)
      .join(", ");
    const what = test ? `[${test.name}]` : last.value.dice;
    makeMove({ do: "test", what, ...(test && { by: by || undefined, on: on || undefined, with: given || undefined }) });
    onClose();
  }
  const numbers = test && (
    <NumberFields numbers={test.numbers} typed={typed.value} onChange={(to) => (typed.value = to)} />
  );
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
          onChange={choose}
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
        {test?.sort === "event" && numbers}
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
            {test.sort !== "event" && <div class="fields">{numbers}</div>}
            <TextField label="Values" value={values.value} hint="Name = 3" onChange={(text) => (values.value = text)} />
          </div>
        </details>
      )}
    </Dialog>
  );
}
