// The GM's override of one creature's tracks and features. Each change is a move, and can be undone.
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { type CreatureView, plainText, type TrackValue, type TrackView } from "../engine/page.ts";
import { Button, Checkbox, Field, Notice, Select } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { DiagnosticList } from "../ui/diagnostics.tsx";
import { queueOverride, tableTask } from "./game.ts";
import { usePending } from "./pending.ts";
import type { TableState } from "./table.worker.ts";

function TrackField({
  track,
  creature,
  state,
}: {
  track: TrackView;
  creature?: string;
  state: TableState;
}): JSX.Element {
  const { name, holds, least, most, bySide, pile } = track;
  const label = bySide ? `${name} (whole side)` : name;
  const [value, set] = usePending<TrackValue>(track.value, (to) =>
    queueOverride({ do: "set", creature, track: name, value: to }),
  );
  if (holds === "flag") return <Checkbox label={label} value={value === true} onChange={set} />;
  if (holds === "creature" || holds === "feature") {
    const names =
      holds === "creature"
        ? state.view.creatures.map((one) => one.name)
        : (Object.entries(state.menu.holdable).find(([stat]) => `${name} for `.startsWith(`${stat} for `))?.[1] ?? []);
    const choices = [{ value: "", label: "none" }, ...names];
    return <Select label={label} value={String(value ?? "")} choices={choices} onChange={(to) => set(to || null)} />;
  }
  // The value is sent when the field is left, so that typing 12 does not first set 1.
  const input = (
    <Field label={most === undefined ? label : `${label}, of ${most}`}>
      {holds === "number" ? (
        <input
          type="number"
          value={plainText(value)}
          min={least}
          max={most}
          onChange={({ currentTarget }) => set(currentTarget.value ? Number(currentTarget.value) : null)}
        />
      ) : pile ? (
        <textarea rows={2} value={plainText(value)} onChange={({ currentTarget }) => set(currentTarget.value)} />
      ) : (
        <input value={plainText(value)} onChange={({ currentTarget }) => set(currentTarget.value)} />
      )}
    </Field>
  );
  if (pile) return <div class="wide">{input}</div>;
  if (typeof value !== "number" || track.use !== "vital") return input;
  // Each press counts from where the presses before it have left the track.
  const add = (change: number): void =>
    queueOverride(({ view }) => {
      const tracks = view.creatures.find((one) => one.name === creature)?.tracks ?? view.shared;
      const now = tracks.find((one) => one.name === name);
      const to = Number(now?.value) + change;
      return now && to >= (now.least ?? to) && to <= (now.most ?? to)
        ? { do: "set", creature, track: name, value: to }
        : undefined;
    });
  return (
    <div class="row to-end wide stepper">
      {input}
      <Button label={`1 less ${name}`} disabled={value === least} onClick={() => add(-1)}>
        −1
      </Button>
      <Button label={`1 more ${name}`} disabled={value === most} onClick={() => add(1)}>
        +1
      </Button>
    </div>
  );
}

function Features({ creature: { name, features }, state }: { creature: CreatureView; state: TableState }): JSX.Element {
  const picked = useSignal("");
  const others = state.menu.features.filter(
    (one) => !features.some((held) => held.name === one.name && held.count === undefined),
  );
  const feature = others.find((one) => one.name === picked.value)?.name ?? "";
  return (
    <>
      <h3>Features and conditions</h3>
      <ul class="row">
        {features.map(({ name: held, from, lasts, count }) => (
          <li key={held} class="badge held">
            {count !== undefined && `${count} × `}
            {held} {lasts}
            {(from === "sheet" || from === "play" || count !== undefined) && (
              <Button
                look="quiet"
                small
                icon="close"
                label={`Take ${held}`}
                onClick={() => queueOverride({ do: "take", creature: name, feature: held })}
              />
            )}
          </li>
        ))}
      </ul>
      <div class="row to-end">
        <Select
          label="Another"
          value={feature}
          choices={[{ value: "", label: "Choose…" }, ...others.map((one) => ({ value: one.name, group: one.kind }))]}
          onChange={(to) => (picked.value = to)}
        />
        <Button onClick={() => feature && queueOverride({ do: "give", creature: name, feature })}>Give</Button>
      </div>
    </>
  );
}

export function OverrideDialog({
  name,
  state,
  onClose,
}: {
  name?: string;
  state: TableState;
  onClose: () => void;
}): JSX.Element {
  const { creatures, shared, atRest } = state.view;
  const creature = creatures.find((one) => one.name === name);
  const tracks = creature?.tracks ?? shared;
  const isMain = ({ use, value, pile }: TrackView): boolean =>
    !creature || pile?.kind === "hand" || use === "vital" || (use === "cost" && Boolean(value));
  function leave(leaver: string): void {
    queueOverride({ do: "leave", creature: leaver });
    onClose();
  }
  const fields = (some: TrackView[]): JSX.Element => (
    <div class="fields">
      {some.map((track) => (
        <TrackField key={track.name} track={track} creature={name} state={state} />
      ))}
    </div>
  );
  return (
    <Dialog
      title={name ?? "Everyone"}
      onClose={onClose}
      actions={
        <>
          {creature && (
            <Button disabled={!atRest} onClick={() => leave(creature.name)}>
              Leaves the table
            </Button>
          )}
          <Button look="primary" onClick={onClose}>
            Done
          </Button>
        </>
      }
    >
      {!atRest && <Notice>An override must wait until the action under way is over.</Notice>}
      <DiagnosticList diagnostics={tableTask.errors.value} />
      <fieldset class="column" disabled={!atRest} aria-label="Overrides">
        {fields(tracks.filter(isMain))}
        {creature && <Features creature={creature} state={state} />}
        {!tracks.every(isMain) && (
          <details>
            <summary>Other tracks</summary>
            {fields(tracks.filter((track) => !isMain(track)))}
          </details>
        )}
      </fieldset>
    </Dialog>
  );
}
