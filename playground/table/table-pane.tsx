import { effect, type Signal, signal, useSignal } from "@preact/signals";
import { wrap } from "comlink";
import type { JSX } from "preact";
import { parseFaces } from "../../src/run/sources.ts";
import type { Source } from "../../src/syntax/source.ts";
import type { Engine, Menu, Outcome } from "./engine.worker.ts";
import { Explanation } from "./explanation.tsx";
import { findGame, GAMES } from "../games.ts";
import { game, goodRules, stack as files } from "../state.ts";
import "./table.css";

const engine = wrap<Engine>(new Worker(new URL("engine.worker.ts", import.meta.url), { type: "module" }));
const menu = signal<Menu | undefined>(undefined);
effect(() => void (goodRules.value && engine.menu(goodRules.value.sources).then((found) => (menu.value = found))));

const OWN = "";
const SORTS = { action: "Actions", test: "Tests", table: "Tables", event: "Events" };

function Field({
  label,
  value,
  hint,
  list,
}: {
  label: string;
  value: Signal<string>;
  hint?: string;
  list?: string;
}): JSX.Element {
  return (
    <label class="field">
      {label}
      <input
        value={value.value}
        placeholder={hint}
        list={list}
        spellcheck={false}
        onInput={({ currentTarget }) => (value.value = currentTarget.value)}
      />
    </label>
  );
}

function Side({ label, value }: { label: string; value: Signal<string> }): JSX.Element {
  return (
    <label class="field">
      {label}
      <textarea
        rows={3}
        value={value.value}
        spellcheck={false}
        onInput={({ currentTarget }) => (value.value = currentTarget.value)}
      />
    </label>
  );
}

const given = ({ value }: Signal<string>): string | undefined => value.trim() || undefined;
const linesIn = ({ value }: Signal<string>): string[] => value.split("\n").filter((line) => line.trim());

/** Its fields start afresh with each game. */
function PlayForm(): JSX.Element {
  const sample = (findGame(game.value) ?? GAMES[0]).roll;
  const mode = useSignal<"Roll" | "Fight">("Roll");
  const [what, expression, by, on, tags] = [
    useSignal(sample.what),
    useSignal("2d6"),
    useSignal(sample.by),
    useSignal(sample.on),
    useSignal(""),
  ];
  const [picked, first, second] = [
    useSignal<string | undefined>(undefined),
    useSignal(sample.by),
    useSignal(sample.on),
  ];
  const [seed, dice] = [useSignal(""), useSignal("")];
  const switched = useSignal(new Map<string, boolean>());
  const shown = useSignal<{ outcome: Outcome; files: Source[] } | undefined>(undefined);

  const { happenings = [], creatures = [], encounters = [], switches = [] } = menu.value ?? {};
  const happening = happenings.find(({ name }) => name === what.value);
  const encounter = picked.value === undefined ? encounters[0] : encounters.find(({ name }) => name === picked.value);

  function play(): Promise<Outcome> | Outcome {
    const faces = given(dice) === undefined ? undefined : parseFaces(dice.value);
    if (given(dice) !== undefined && !faces) {
      return {
        faults: [
          {
            severity: "error",
            code: "bad-dice",
            message: "Those dice cannot be read.",
            hint: "Give what each die showed, such as `6 2 3`.",
          },
        ],
      };
    }
    const options = switches.flatMap(({ name }) =>
      switched.value.has(name) ? [`[${name}] = ${switched.value.get(name) ? "yes" : "no"}`] : [],
    );
    const setting = { options, seed: given(seed), dice: faces };
    if (mode.value === "Fight")
      return engine.fight(files.value, {
        ...setting,
        ...(encounter ? { encounter: encounter.name } : { sides: [linesIn(first), linesIn(second)] }),
      });
    if (menu.value && !happening) return engine.roll(files.value, { ...setting, what: expression.value });
    return engine.roll(files.value, { ...setting, what: what.value, by: given(by), on: given(on), with: given(tags) });
  }

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    const current = files.value;
    shown.value = { outcome: await play(), files: current };
  }

  const rollFields = (
    <>
      <label class="field">
        What
        <select
          value={happening ? what.value : OWN}
          onChange={({ currentTarget }) => (what.value = currentTarget.value)}
        >
          {Object.entries(SORTS).map(([sort, title]) => (
            <optgroup key={sort} label={title}>
              {happenings
                .filter((one) => one.sort === sort)
                .map(({ name }) => (
                  <option key={name}>{name}</option>
                ))}
            </optgroup>
          ))}
          <option value={OWN}>Plain dice…</option>
        </select>
      </label>
      {happening ? (
        <>
          <Field label="With" value={tags} hint="tags, or Name = 3" />
          <Field label="By" value={by} hint="a creature, and any features" list="creatures" />
          <Field label="On" value={on} hint={happening.needsTarget ? "a creature" : "nobody"} list="creatures" />
        </>
      ) : (
        <Field label="Dice to roll" value={expression} />
      )}
    </>
  );

  const fightFields = (
    <>
      <label class="field wide">
        Encounter
        <select value={encounter?.name ?? OWN} onChange={({ currentTarget }) => (picked.value = currentTarget.value)}>
          {encounters.map(({ name, sides }) => (
            <option key={name} value={name}>
              {name}: {sides}
            </option>
          ))}
          <option value={OWN}>Your own sides…</option>
        </select>
      </label>
      {!encounter && (
        <>
          <Side label="Side 1, one to a line" value={first} />
          <Side label="Side 2, one to a line" value={second} />
        </>
      )}
    </>
  );

  return (
    <div class="play pane">
      <div class="bar">
        <div class="row">
          {(["Roll", "Fight"] as const).map((name) => (
            <button
              key={name}
              type="button"
              class="button"
              aria-pressed={mode.value === name}
              onClick={() => (mode.value = name)}
            >
              {name === "Roll" ? "One roll" : "A fight"}
            </button>
          ))}
        </div>
      </div>
      <form class="fields" onSubmit={(event) => void submit(event)}>
        {mode.value === "Roll" ? rollFields : fightFields}
        <Field label="Real dice" value={dice} hint="optional: 6 2 3" />
        <Field label="Seed" value={seed} hint="optional: repeats a result" />
        <div class="wide row">
          <button type="submit" class="button primary">
            {mode.value}
          </button>
          {switches.map(({ name, on: usual }) => (
            <label key={name} class="tick">
              <input
                type="checkbox"
                checked={switched.value.get(name) ?? usual}
                onChange={({ currentTarget }) =>
                  (switched.value = new Map(switched.value).set(name, currentTarget.checked))
                }
              />
              {name}
            </label>
          ))}
        </div>
        <datalist id="creatures">
          {creatures.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
      </form>
      <div class="outcome" role="region" aria-label="Result" aria-live="polite" tabIndex={0}>
        {shown.value ? (
          <Explanation outcome={shown.value.outcome} stale={shown.value.files !== files.value} />
        ) : (
          <p class="aside">
            Change a rule, then press {mode.value}. Each line of the result says which rule it came from, and links to
            it.
          </p>
        )}
      </div>
    </div>
  );
}

export const TablePane = (): JSX.Element => <PlayForm key={game.value} />;
