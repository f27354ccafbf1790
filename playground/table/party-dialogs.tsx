// What the GM does with the party between actions: bring someone in, rest, and keep what was earned.
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { type Advancement, keyOf, LIMITS, listed } from "../engine/page.ts";
import { Button, Checkbox, NumberField, Select } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { announce } from "../ui/messages.tsx";
import { bringIn, makeMove } from "./game.ts";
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

export function RestDialog({ state: { menu }, onClose }: DialogProps): JSX.Element {
  const ticked = useSignal<string[]>([]);
  const typed = useSignal<Record<string, TypedNumbers>>({});
  function rest(): void {
    const events = ticked.value.map((name) => {
      const given = givenNumbers(menu.rests.find((one) => one.name === name)?.numbers ?? [], typed.value[name] ?? {});
      return given.length > 0 ? `[${name}] with ${given.join(", ")}` : name;
    });
    makeMove({ do: "rest", events });
    onClose();
  }
  const action = (
    <Button look="primary" submit disabled={ticked.value.length === 0}>
      Rest
    </Button>
  );
  return (
    <Dialog title="The party rests" onClose={onClose} onSubmit={rest} actions={action}>
      <p class="faint">
        {menu.rests.length > 0
          ? "Tick what happens to the whole party, in the order that it happens."
          : "These rules have no event for a rest. Write one, such as `event Sleep:`."}
      </p>
      <ul class="rests">
        {menu.rests.map(({ name, text, numbers }) => (
          <li key={name}>
            <Checkbox
              label={name}
              value={ticked.value.includes(name)}
              onChange={(on) =>
                (ticked.value = on ? [...ticked.value, name] : ticked.value.filter((one) => one !== name))
              }
            />
            {text !== undefined && <p class="faint">{text}</p>}
            {ticked.value.includes(name) && numbers.length > 0 && (
              <div class="fields">
                <NumberFields
                  numbers={numbers}
                  typed={typed.value[name] ?? {}}
                  onChange={(to) => (typed.value = { ...typed.value, [name]: to })}
                />
              </div>
            )}
          </li>
        ))}
      </ul>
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
    announce("sheet", { tone: "good", text: `It is kept for ${names}, under Characters.`, ofProject: true });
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
