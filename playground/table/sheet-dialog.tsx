// A character sheet, as the ruleset generates it.
import { batch, useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { keyOf, listed, plainText, type Sheet, type SheetFigure, type SheetForm } from "../engine/page.ts";
import { lastGoodRules } from "../state/project.ts";
import { Button, Checkbox, Notice, Select, TextField } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { DiagnosticList } from "../ui/diagnostics.tsx";
import { drafts, setDraft, UNSAVED } from "./drafts.ts";
import { sendToTable } from "./party.ts";
import { changeCharacters, renameCharacter } from "./renames.ts";
import { isListed, sheetsTask } from "./roster.ts";

type SheetValue = NonNullable<Sheet["values"]>[string];
interface SheetProps {
  sheet: Sheet;
  onChange: (parts: Partial<Sheet>) => void;
}

const task = sheetsTask<{ original: Sheet; form: SheetForm }>();
const titled = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

function KindField({ kind, sheet, onChange }: SheetProps & { kind: SheetForm["kinds"][number] }): JSX.Element {
  const { features = [] } = sheet;
  const names = kind.features.map(({ name }) => name);
  const without = (gone: string[]): string[] => features.filter((name) => !gone.includes(name));
  if (kind.single) {
    const given = kind.features.find(({ name, held }) => held && !features.includes(name));
    // A feature that these rules lack has no known kind, so it might be of this one.
    const none = task.answer.value?.form.lacking.length ? "Unknown" : "None";
    return (
      <Select
        label={titled(kind.title)}
        value={features.find((name) => names.includes(name)) ?? ""}
        choices={[{ value: "", label: given ? `${given.name} (given)` : none }, ...names]}
        onChange={(name) => onChange({ features: [...without(names), ...(name ? [name] : [])] })}
      />
    );
  }
  return (
    <fieldset class="wide">
      <legend>{titled(kind.title)}</legend>
      <div class="ticks">
        {kind.features.map(({ name, text, held }) => {
          const isGiven = held && !task.answer.value?.form.sheet.features?.includes(name);
          return (
            <label key={name} class="tick" title={text}>
              <input
                type="checkbox"
                checked={isGiven || features.includes(name)}
                disabled={isGiven}
                onChange={({ currentTarget }) =>
                  onChange({ features: [...without([name]), ...(currentTarget.checked ? [name] : [])] })
                }
              />
              <span>
                {name} {isGiven && <span class="faint">given</span>}
              </span>
            </label>
          );
        })}
      </div>
    </fieldset>
  );
}

/** An empty field is left to the rules, and shows what they make it. */
function FigureField({ figure, sheet, onChange }: SheetProps & { figure: SheetFigure }): JSX.Element {
  const { field, label, holds, value, options } = figure;
  const cells = Object.entries(sheet.values ?? {});
  const own = cells.find(([name]) => name === field)?.[1];
  const set = (cell: SheetValue | undefined): void =>
    onChange({
      values: Object.fromEntries([
        ...cells.filter(([name]) => name !== field),
        ...(cell === undefined ? [] : [[field, cell] as const]),
      ]),
    });
  if (holds === "flag")
    return (
      <Checkbox
        label={label}
        value={(own ?? value) === true}
        onChange={(on) => set(own === undefined ? on : undefined)}
      />
    );
  const shown = plainText(value);
  if (options) {
    const choices = [
      { value: "", label: own === undefined ? `${shown} (as usual)` : "As usual" },
      ...options,
      ...(own === undefined || options.includes(String(own))
        ? []
        : [{ value: String(own), label: keyOf(String(own)) === "none" ? "None" : `${own} (not in these rules)` }]),
    ];
    return (
      <Select label={label} value={String(own ?? "")} choices={choices} onChange={(name) => set(name || undefined)} />
    );
  }
  return (
    <div class="figure-field">
      <TextField
        label={label}
        value={String(own ?? "")}
        hint={shown}
        onChange={(text) =>
          set(text === "" ? undefined : holds !== "text" && String(Number(text)) === text ? Number(text) : text)
        }
      />
      {own !== undefined && String(own) !== shown && <span class="faint">comes to {shown}</span>}
    </div>
  );
}

/** Each feature that the rules lack stays on the sheet until another is put in its place. */
function UnknownFeatures({ form, sheet, onChange }: SheetProps & { form: SheetForm }): JSX.Element | null {
  const { features = [] } = sheet;
  if (form.lacking.length === 0) return null;
  const choices = [
    { value: "", label: "Put in its place…" },
    ...form.kinds.flatMap((kind) => kind.features.map(({ name }) => ({ value: name, group: titled(kind.title) }))),
  ];
  function replace(old: string, name: string): void {
    const rivals = form.kinds.find((kind) => kind.single && kind.features.some((one) => one.name === name))?.features;
    const gone = [old, name, ...(rivals ?? []).map((one) => one.name)];
    onChange({ features: [...features.filter((one) => !gone.includes(one)), name] });
  }
  return (
    <div class="fields">
      {form.lacking.map((old) => (
        <Select
          key={old}
          label={`${old} is not in these rules`}
          value=""
          choices={choices}
          onChange={(name) => name && replace(old, name)}
        />
      ))}
    </div>
  );
}

function Sections({ form, usual, ...editing }: SheetProps & { form: SheetForm; usual: boolean }): JSX.Element {
  const kinds = form.kinds.filter((kind) => kind.usual === usual).sort((a, b) => Number(b.single) - Number(a.single));
  return (
    <>
      <div class="fields">
        {kinds.map((kind) => (
          <KindField key={kind.title} kind={kind} {...editing} />
        ))}
      </div>
      {form.figures
        .filter((section) => section.usual === usual)
        .map(({ title, figures }) => (
          <fieldset key={title}>
            <legend>{title}</legend>
            <div class="ticks figures">
              {figures.map((figure) => (
                <FigureField key={figure.field} figure={figure} {...editing} />
              ))}
            </div>
          </fieldset>
        ))}
    </>
  );
}

function verdictOf({ sheet: { features = [], values = {} }, unlimited }: SheetForm): string {
  if (features.length + Object.keys(values).length === 0)
    return "This sheet is blank. Fill it in, or start from a creature.";
  if (!unlimited) return "Within the build limits.";
  if (unlimited.length === 0) return "These rules have no build limits.";
  return `No build limit applies to this sheet. They come with ${listed(unlimited, "or", 4)}.`;
}

export function SheetDialog({ original, onClose }: { original: Sheet; onClose: () => void }): JSX.Element {
  const savedAs = useMemo(() => (isListed(original.name) ? original.name : UNSAVED), [original]);
  const wasKept = useMemo(() => drafts.peek().has(savedAs), [savedAs]);
  const opened = useMemo(() => drafts.peek().get(savedAs) ?? original, [savedAs, original]);
  const draft = useSignal(opened);
  const sheet = draft.value;
  function onChange(parts: Partial<Sheet>): void {
    draft.value = { ...draft.value, ...parts };
    setDraft(savedAs, draft.value);
  }
  function finish(): void {
    setDraft(savedAs, undefined);
    onClose();
  }
  useSignalEffect(() => {
    const sources = lastGoodRules.value?.sources;
    const asked = draft.value;
    if (!sources) return;
    task.run(async (worker) => {
      const form = await worker.form(sources, { ...asked, name: asked.name.trim() || "This one" });
      // A creature to start from is copied out, so that any part of it can be changed.
      const { from, name, notes } = draft.peek();
      if (from !== undefined && from === asked.from) draft.value = { ...form.sheet, name, notes };
      else if (draft.peek() === opened) draft.value = { ...form.respelled, name };
      return { original, form };
    });
  });
  const form = task.answer.value?.original === original ? task.answer.value.form : undefined;
  const name = sheet.name.replace(/\s+/g, " ").trim().normalize("NFC");
  const isTaken = keyOf(name) !== keyOf(original.name) && isListed(name);
  const refusal = !name
    ? "Give it a name."
    : isTaken
      ? `There is already a ${name}.`
      : /[[\]]/.test(name) && "A name cannot hold square brackets.";

  function save(): void {
    if (refusal) return;
    const { notes, ...rest } = sheet;
    batch(() => {
      const saved = { ...rest, name, ...(notes && { notes }) };
      if (savedAs !== UNSAVED && savedAs !== name) renameCharacter(savedAs, saved);
      else changeCharacters([name], [saved]);
      if (savedAs !== UNSAVED && drafts.peek().has(savedAs))
        sendToTable(original, form && form.unknown.length > 0 ? form.sheet : saved);
      finish();
    });
  }
  const errors = [refusal || [], form?.unknown ?? [], form?.broken.map(({ message }) => message) ?? []].flat();
  const actions = (
    <>
      <div class="verdict">
        <Notice tone={errors.length > 0 ? "warning" : form && !form.unlimited ? "good" : "info"}>
          {errors.length > 0 ? errors.map((error) => <p key={error}>{error}</p>) : form ? verdictOf(form) : "Checking…"}
        </Notice>
      </div>
      <Button onClick={finish}>Cancel</Button>
      <Button look="primary" submit disabled={Boolean(refusal)}>
        Save
      </Button>
    </>
  );
  return (
    <Dialog title="Character sheet" wide onClose={onClose} onSubmit={save} actions={actions}>
      {wasKept && <p class="faint">This is as you left it, not saved yet. Cancel throws the changes away.</p>}
      <div class="fields">
        <TextField label="Name" value={sheet.name} onChange={(text) => onChange({ name: text })} />
        <Select
          label="Start afresh from"
          value=""
          choices={[
            { value: "", label: "Choose a creature…" },
            ...(lastGoodRules.value?.graph.creatures.map((one) => one.name) ?? []),
          ]}
          onChange={(from) => from && onChange({ from, features: [], values: {} })}
        />
      </div>
      <DiagnosticList diagnostics={task.errors.value} />
      {form && <UnknownFeatures form={form} sheet={sheet} onChange={onChange} />}
      {form && form.unknown.length > 0 && (
        <Button small onClick={() => onChange({ features: form.sheet.features, values: form.sheet.values })}>
          Leave out what these rules cannot read
        </Button>
      )}
      {form && (
        <>
          <Sections form={form} usual sheet={sheet} onChange={onChange} />
          <details>
            <summary>Everything else that these rules have</summary>
            <div class="column">
              <Sections form={form} usual={false} sheet={sheet} onChange={onChange} />
            </div>
          </details>
        </>
      )}
      <TextField label="Notes" rows={2} value={sheet.notes ?? ""} onChange={(notes) => onChange({ notes })} />
    </Dialog>
  );
}
