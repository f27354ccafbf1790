import { useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { LIMITS, type TableSettings, type TableView } from "../engine/page.ts";
import { game, lastGoodRules, isBroken } from "../state/project.ts";
import { Button, Notice, Select, Switch, TextField } from "../ui/controls.tsx";
import { DiagnosticList } from "../ui/diagnostics.tsx";
import { sessionSignal } from "../ui/session-signal.ts";
import { CreatureFigures, sideClass } from "./creatures.tsx";
import { Forecast } from "./forecast.tsx";
import { continueGame, startGame, tableTask } from "./game.ts";
import { continuing, keepsParty, tableBetweenFights } from "./party.ts";
import { nameResolver, roster } from "./roster.ts";
import {
  adventure,
  encounter,
  foes,
  ownEncounters,
  readyEncounters,
  rewriteRows,
  changeEncounter,
  sides,
} from "./scene.ts";
import { Settings } from "./settings.tsx";
import { WhichOne } from "./which-one.tsx";

const MOST_SIDES = 8;

const settings = sessionSignal<TableSettings>("table settings", { realDice: false, automatic: [] });

function splitCount(row: string): [count: number, who: string] {
  const [, count = "1", who = ""] = /^(?:(\d+) )?(.*)$/s.exec(row) ?? [];
  return [Number(count), who];
}
const withCount = (count: number, who: string): string => (count === 1 ? who : `${count} ${who}`);

function CreatureRow({ row, onChange }: { row: string; onChange: (row?: string) => void }): JSX.Element {
  const [count, who] = splitCount(row);
  return (
    <li>
      <input
        type="number"
        required
        aria-label={`How many ${who}`}
        value={count}
        min={1}
        max={LIMITS.creatures}
        onInput={({ currentTarget }) =>
          currentTarget.validity.valid && onChange(withCount(currentTarget.valueAsNumber, who))
        }
      />
      <input
        aria-label="Who"
        value={who}
        spellcheck={false}
        onInput={({ currentTarget }) => onChange(withCount(count, currentTarget.value))}
      />
      <Button look="quiet" icon="close" label={`Remove ${who}`} onClick={() => onChange()} />
    </li>
  );
}

function EncounterSide({
  side,
  rows,
  onChange,
}: {
  side: number;
  rows: string[];
  onChange: (rows: string[]) => void;
}): JSX.Element {
  const picked = useSignal("");
  const choices = nameResolver.value.choices();
  const who = (choices.find(({ value }) => value === picked.value) ?? choices[0])?.value ?? "";
  function add(): void {
    const at = rows.findIndex((row) => splitCount(row)[1] === who);
    onChange(at < 0 ? [...rows, who] : rows.with(at, withCount(splitCount(rows[at] ?? "")[0] + 1, who)));
  }
  return (
    <section class={`card column side ${sideClass(side)}`} aria-label={`Side ${side}`}>
      <h3>Side {side}</h3>
      <ul class="troops">
        {rows.map((row, at) => (
          <CreatureRow
            key={at}
            row={row}
            onChange={(to) => onChange(to === undefined ? rows.toSpliced(at, 1) : rows.with(at, to))}
          />
        ))}
      </ul>
      <div class="row to-end joining">
        <Select label="Who joins" value={who} choices={choices} onChange={(to) => (picked.value = to)} />
        <Button icon="plus" onClick={add}>
          Add
        </Button>
      </div>
    </section>
  );
}

function PartyAsItStands({ view }: { view: TableView }): JSX.Element {
  return (
    <section class={`card column side ${sideClass(1)}`} aria-label="Side 1">
      <h3>Side 1: the party</h3>
      <ul>
        {view.creatures
          .filter(({ side }) => side === 1)
          .map((creature) => (
            <li key={creature.name} class={creature.out ? "creature out" : "creature"}>
              <strong class="creature-name">{creature.name}</strong>
              <CreatureFigures creature={creature} />
            </li>
          ))}
      </ul>
      {view.adventure && <p class="breach">Going on from here leaves {view.adventure.name} unfinished.</p>}
    </section>
  );
}

function AdventureCard({ name, text, stages }: { name: string; text?: string; stages: string[] }): JSX.Element {
  return (
    <section class={`card column side ${sideClass(2)}`} aria-label="Adventure">
      <h3>{name}</h3>
      {text !== undefined && <p>{text}</p>}
      <ol class="stages">
        {stages.map((stage, at) => (
          <li key={at}>{stage}</li>
        ))}
      </ol>
    </section>
  );
}

function Sides({ all }: { all: string[][] }): JSX.Element {
  const cardOf = (rows: string[], at: number): JSX.Element => {
    if (at === 0 && continuing.value) return <PartyAsItStands key={at} view={continuing.value.view} />;
    const { name, adventure: details } = adventure.value ?? {};
    if (at === 1 && name && details) return <AdventureCard key={at} name={name} {...details} />;
    const change = (to: string[]): void =>
      changeEncounter({ sides: to.length === 0 && all.length > 2 ? all.toSpliced(at, 1) : all.with(at, to) });
    return <EncounterSide key={at} side={at + 1} rows={rows} onChange={change} />;
  };
  return <div class="sides">{all.slice(0, MOST_SIDES).map(cardOf)}</div>;
}

function StartButtons({ name, seed }: { name?: string; seed?: string }): JSX.Element {
  const isAdventure = adventure.value !== undefined;
  const sideCount = continuing.value ? 1 + foes.value.length : sides.value.length;
  function start(fight: boolean): void {
    const setsOut = isAdventure && fight;
    const others = isAdventure ? [] : foes.value;
    const title = isAdventure && !fight ? undefined : name;
    if (continuing.value)
      return continueGame({ name: title, fight, cast: setsOut ? undefined : { sides: others, roster: roster.value } });
    const cast = { sides: isAdventure && !fight ? sides.value.slice(0, 1) : sides.value, roster: roster.value };
    void startGame({ ...cast, name: title, seed: seed?.trim() || undefined, fight, ...settings.value });
  }
  return (
    <div class="row starting">
      <DiagnosticList diagnostics={tableTask.errors.value} />
      <Button look="primary" disabled={!lastGoodRules.value || sideCount < 2} onClick={() => start(true)}>
        {isAdventure ? "Start the adventure" : "Start the fight"}
      </Button>
      <Button disabled={!lastGoodRules.value || sideCount <= Number(isAdventure)} onClick={() => start(false)}>
        Sit down without a fight
      </Button>
    </div>
  );
}

export function Encounter(): JSX.Element {
  useSignalEffect(() => {
    const all = lastGoodRules.value?.encounters;
    if (all) ownEncounters.value = { game: game.peek(), all };
  });
  const scene = encounter.value;
  if (!scene)
    return isBroken.value ? (
      <Notice tone="warning">The rules have errors. Mend them to play.</Notice>
    ) : (
      <p class="faint">Reading the rules…</p>
    );
  const ready = readyEncounters.value ?? [];
  const from = continuing.value ? 1 : 0;
  const isChosen = (one: { sides: string[][] }): boolean =>
    JSON.stringify(one.sides.slice(from)) === JSON.stringify(scene.sides.slice(from));
  const chosen = adventure.value ?? ready.find(isChosen);
  function choose(name: string): void {
    const [own = [], ...others] = ready.find((one) => one.name === name)?.sides ?? [[], []];
    // The party's rows stay while the party does, and for an adventure that has no party of its own.
    const keepsRows = continuing.value !== undefined || (name !== "" && own.length === 0);
    changeEncounter({ sides: [keepsRows ? (scene?.sides[0] ?? []) : own, ...others] });
  }
  const canAddSide =
    !adventure.value && scene.sides.length < MOST_SIDES && scene.sides.slice(from).every((rows) => rows.length > 0);
  return (
    <>
      <div class="row to-end spread">
        <Select
          label="Encounter"
          value={chosen?.name ?? ""}
          choices={[
            ...ready.map((one) => ({ value: one.name, group: one.adventure && "Adventures" })),
            { value: "", label: "Your own" },
          ]}
          onChange={choose}
        />
        <Button
          look="quiet"
          small
          icon="plus"
          disabled={!canAddSide}
          onClick={() => changeEncounter({ sides: [...scene.sides, []] })}
        >
          Another side
        </Button>
      </div>
      {tableBetweenFights.value && (
        <Switch
          label="The party at the table goes on, with its wounds and gains"
          value={keepsParty.value}
          onChange={(on) => (keepsParty.value = on)}
        />
      )}
      <Sides all={scene.sides} />
      <p class="faint">A row may add features and figures after a comma, as a creature line does.</p>
      <WhichOne rows={scene.sides.slice(from).flat()} onAnswer={rewriteRows} />
      <Forecast />
      {!continuing.value && (
        <>
          <Settings
            settings={settings.value}
            sides={sides.value.map((_, at) => at + 1)}
            onChange={(to) => (settings.value = to)}
          />
          <div class="row">
            <TextField
              label="Seed, to repeat the dice"
              value={scene.seed ?? ""}
              hint="any"
              onChange={(seed) => changeEncounter({ seed })}
            />
          </div>
        </>
      )}
      <StartButtons name={chosen?.name} seed={scene.seed} />
    </>
  );
}
