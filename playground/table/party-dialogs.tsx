// What the GM does with the party between actions: bring someone in, rest, and keep what was earned.
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { type Advancement, keyOf, LIMITS, listed, quoteName } from "../engine/page.ts";
import { Button, Checkbox, NumberField, Select } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { announce } from "../ui/messages.tsx";
import { bringIn, makeMove } from "./game.ts";
import type { Callable } from "./gm-menu.ts";
import { givenNumbers, NumberFields, type TypedNumbers } from "./number-fields.tsx";
import { keepAdvancement } from "./party.ts";
import { isListed, MOST_CHARACTERS, nameResolver, roster } from "./roster.ts";
import type { TableState } from "./table.worker.ts";

interface DialogProps {
  state: TableState;
  onClose: () => void;
}

export function JoinDialog({ state: { view }, onClose }: DialogProps): JSX.Element {
  const choices = nameResolver.value.choices();
  const who = useSignal(choices[0]?.value ?? "");
  const count = useSignal(1);
  const side = useSignal(view.round > 0 && view.prompt.kind !== "rest" ? "2" : "1");
  const lastSide = Math.max(2, ...view.creatures.map((creature) => creature.side + 1));
  const sides = Array.from({ length: lastSide }, (_, at) => ({
    value: String(at + 1),
    label: at === 0 ? "Side 1, the party" : `Side ${at + 1}`,
  }));
  function join(): void {
    bringIn(Number(side.value), { sides: [[`${count.value} ${who.value}`]], roster: roster.peek() });
    onClose();
  }
  const action = (
    <Button look="primary" submit disabled={!who.value}>
      Add
    </Button>
  );
  return (
    <Dialog title="Add someone" onClose={onClose} onSubmit={join} actions={action}>
      <div class="fields">
        <Select label="Who" value={who.value} choices={choices} onChange={(to) => (who.value = to)} />
        <NumberField
          label="How many"
          value={count.value}
          min={1}
          max={LIMITS.creatures}
          onChange={(to) => (count.value = to)}
        />
        <Select label="Joins" value={side.value} choices={sides} onChange={(to) => (side.value = to)} />
      </div>
      <p class="faint">In a fight, a newcomer goes last in the turn order.</p>
    </Dialog>
  );
}

/** What has been ticked and typed for one event of a rest. */
interface RestStep {
  event: Callable;
  tags: string[];
  typed: TypedNumbers;
}

function RestDetails({ step, onChange }: { step: RestStep; onChange: (step: RestStep) => void }): JSX.Element {
  const { event, tags, typed } = step;
  return (
    <div class="ticks">
      <NumberFields numbers={event.numbers} typed={typed} onChange={(to) => onChange({ ...step, typed: to })} />
      {event.tags.map((tag) => (
        <Checkbox
          key={tag}
          label={tag}
          value={tags.includes(tag)}
          onChange={(on) => onChange({ ...step, tags: on ? [...tags, tag] : tags.filter((one) => one !== tag) })}
        />
      ))}
    </div>
  );
}

export function RestDialog({ state: { menu, view }, onClose }: DialogProps): JSX.Element {
  const steps = useSignal<RestStep[]>([]);
  const held = view.creatures.flatMap(({ side, features }) => (side === 1 ? features.map(({ name }) => name) : []));
  const isHeld = (feature: string): boolean =>
    held.includes(feature) || !menu.features.some(({ name }) => name === feature);
  const offered = menu.rests.filter(({ within }) => within === undefined || isHeld(within));
  function rest(): void {
    const events = steps.value.map(({ event: { name, numbers }, tags, typed }) => {
      const given = [...tags.map(quoteName), ...givenNumbers(numbers, typed)];
      return given.length > 0 ? `[${name}] with ${given.join(", ")}` : `[${name}]`;
    });
    makeMove({ do: "rest", events });
    onClose();
  }
  function itemOf(event: Callable): JSX.Element {
    const at = steps.value.findIndex((one) => one.event.name === event.name);
    const step = steps.value[at];
    return (
      <li key={event.name}>
        <Checkbox
          label={event.name}
          value={step !== undefined}
          onChange={(on) =>
            (steps.value = on ? [...steps.value, { event, tags: [], typed: {} }] : steps.value.toSpliced(at, 1))
          }
        />
        {event.text !== undefined && <p class="faint">{event.text}</p>}
        {step && <RestDetails step={step} onChange={(to) => (steps.value = steps.value.with(at, to))} />}
      </li>
    );
  }
  const actions = (
    <>
      <span class="verdict">{steps.value.map(({ event }) => event.name).join(", then ")}</span>
      <Button look="primary" submit disabled={steps.value.length === 0}>
        Rest
      </Button>
    </>
  );
  return (
    <Dialog title="The party rests" onClose={onClose} onSubmit={rest} actions={actions}>
      <p class="faint">
        {offered.length > 0
          ? "Tick what happens to the whole party, in the order that it happens."
          : "These rules have no event for a rest. Add one, and it will be offered here."}
      </p>
      <ul class="rests">{offered.map(itemOf)}</ul>
    </Dialog>
  );
}

export const advancedIn = ({ party }: TableState): Advancement[] =>
  party?.advancement.filter(({ changes }) => changes.length > 0) ?? [];

export function AdvancementDialog({ state, onClose }: DialogProps): JSX.Element {
  const party = advancedIn(state);
  const unticked = useSignal<string[]>([]);
  const kept = party.filter(({ sheet }) => !unticked.value.includes(sheet.name));
  const hasRoom = roster.value.length + kept.filter(({ sheet }) => !isListed(sheet.name)).length <= MOST_CHARACTERS;
  function keep(): void {
    keepAdvancement(kept);
    const names = listed(
      kept.map(({ sheet }) => sheet.name),
      "and",
    );
    announce("sheet", {
      tone: "good",
      text: `The advancement of ${names} is written down, under Characters.`,
      ofProject: true,
    });
    onClose();
  }
  /** The sheet at the table may be of the rules' creature of that name, and not of the project's character. */
  function whereKept({ name, from }: Advancement["sheet"]): string {
    const own = roster.value.find((one) => keyOf(one.name) === keyOf(name));
    return !own ? "Becomes one of your characters" : own.from === from ? "" : `Replaces your own, different ${name}`;
  }
  const action = (
    <Button look="primary" submit disabled={kept.length === 0 || !hasRoom}>
      Write it on their sheets
    </Button>
  );
  return (
    <Dialog title="Keep advancement" onClose={onClose} onSubmit={keep} actions={action}>
      <ul class="rests">
        {party.map(({ sheet, changes }) => (
          <li key={sheet.name}>
            <Checkbox
              label={`${sheet.name}: ${changes.join(", ")}`}
              value={!unticked.value.includes(sheet.name)}
              onChange={(on) =>
                (unticked.value = on
                  ? unticked.value.filter((one) => one !== sheet.name)
                  : [...unticked.value, sheet.name])
              }
            />
            <p class="faint">{whereKept(sheet)}</p>
          </li>
        ))}
      </ul>
      <p class="faint">Wounds, conditions and spent uses stay at the table, and are not written down.</p>
      {!hasRoom && <p class="breach">That would pass the limit of {MOST_CHARACTERS} characters.</p>}
    </Dialog>
  );
}
