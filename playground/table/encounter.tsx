import { useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { LIMITS, type TableSettings } from "../engine/page.ts";
import { game, lastGoodRules, isBroken } from "../state/project.ts";
import { Button, Notice, Select, TextField } from "../ui/controls.tsx";
import { DiagnosticList } from "../ui/diagnostics.tsx";
import { sessionSignal } from "../ui/session-signal.ts";
import { sideClass } from "./creatures.tsx";
import { Forecast } from "./forecast.tsx";
import { startGame, tableTask } from "./game.ts";
import { nameResolver, roster } from "./roster.ts";
import { encounter, encountersTask, readyEncounters, rewriteRows, changeEncounter, sides } from "./scene.ts";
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

export function Encounter(): JSX.Element {
  useSignalEffect(() => {
    const sources = lastGoodRules.value?.sources;
    const name = game.peek();
    if (sources) encountersTask.run(async (worker) => ({ game: name, all: await worker.encounters(sources) }));
  });
  const scene = encounter.value;
  if (!scene)
    return isBroken.value ? (
      <Notice tone="warning">The rules have errors. Mend them to play.</Notice>
    ) : (
      <p class="faint">Reading the rules…</p>
    );
  const ready = readyEncounters.value ?? [];
  const start = (fight: boolean): void =>
    void startGame({
      sides: sides.value,
      roster: roster.value,
      seed: scene.seed?.trim() || undefined,
      fight,
      ...settings.value,
    });
  const canAddSide = scene.sides.length < MOST_SIDES && scene.sides.every((rows) => rows.length > 0);
  return (
    <>
      <div class="row to-end spread">
        <Select
          label="Encounter"
          value={ready.find((one) => JSON.stringify(one.sides) === JSON.stringify(scene.sides))?.name ?? ""}
          choices={[...ready.map(({ name }) => name), { value: "", label: "Your own" }]}
          onChange={(name) => changeEncounter({ sides: ready.find((one) => one.name === name)?.sides ?? [[], []] })}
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
      <div class="sides">
        {scene.sides.slice(0, MOST_SIDES).map((rows, at) => (
          <EncounterSide
            key={at}
            side={at + 1}
            rows={rows}
            onChange={(to) =>
              changeEncounter({
                sides:
                  to.length === 0 && scene.sides.length > 2 ? scene.sides.toSpliced(at, 1) : scene.sides.with(at, to),
              })
            }
          />
        ))}
      </div>
      <p class="faint">A row may add features and figures after a comma, as a creature line does.</p>
      <WhichOne rows={scene.sides.flat()} onAnswer={rewriteRows} />
      <Forecast />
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
      <div class="row starting">
        <DiagnosticList diagnostics={tableTask.errors.value} />
        <Button look="primary" disabled={!lastGoodRules.value || sides.value.length < 2} onClick={() => start(true)}>
          Start the fight
        </Button>
        <Button disabled={!lastGoodRules.value || sides.value.length === 0} onClick={() => start(false)}>
          Sit down without a fight
        </Button>
      </div>
    </>
  );
}
