import { computed, signal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import {
  type FightOdds,
  fromRoster,
  intervalText,
  keyOf,
  listed,
  meanText,
  methodText,
  percent,
} from "../engine/page.ts";
import { isViewShown } from "../state/navigation.ts";
import { withoutSample } from "../model/games.ts";
import { lastGoodRules } from "../state/project.ts";
import { Progress } from "../ui/controls.tsx";
import { DiagnosticList } from "../ui/diagnostics.tsx";
import { sideClass } from "./creatures.tsx";
import { continuing } from "./party.ts";
import { roster, sheetsTask } from "./roster.ts";
import { foes, sides } from "./scene.ts";
import { Warnings } from "./warnings.tsx";

/** Long enough to finish typing a word. */
const DEBOUNCE_MS = 300;

const task = sheetsTask<FightOdds>();

/** Whether the last answer is for the encounter as it now stands. */
const isCurrent = signal(false);
task.answer.subscribe(() => (isCurrent.value = true));

/** A party that goes on is side 1, with its wounds. */
const forecastCast = computed(() => {
  const party = continuing.value?.party?.standing;
  if (!party) return { sides: sides.value, roster: roster.value };
  const others = roster.value.filter(({ name }) => !party.some((hero) => keyOf(hero.name) === keyOf(name)));
  return { sides: [party.map(fromRoster), ...foes.value], roster: [...party, ...others] };
});

const ADVENTURE_OUTCOMES: Record<string, string> = { "side 1": "the party gets through", "side 2": "it falls" };

const classOf = (outcome: string): string => (outcome.startsWith("side") ? sideClass(Number(outcome.slice(5))) : "");

function Figures({ odds }: { odds: FightOdds }): JSX.Element {
  const { outcomes, rounds, creatures } = odds;
  const tactics = [...new Set(creatures.map(({ tactic }) => tactic))];
  return (
    <>
      <div class="shares" aria-hidden="true">
        {outcomes.map(({ value, chance }) => (
          <span key={value} class={classOf(value)} style={{ flexGrow: chance }} />
        ))}
      </div>
      <ul class="row spread">
        {outcomes.map((outcome) => (
          <li key={outcome.value} class={`chance ${classOf(outcome.value)}`}>
            <strong>{percent(outcome.chance)}</strong>{" "}
            {(odds.stages && ADVENTURE_OUTCOMES[outcome.value]) ??
              (classOf(outcome.value) ? `${outcome.value} wins` : outcome.value)}{" "}
            <span class="faint">{intervalText(outcome)}</span>
          </li>
        ))}
      </ul>
      <details>
        <summary>
          {rounds.mean > 0 ? `It lasts ${meanText(rounds.mean, rounds.margin, 1)} rounds on average. ` : ""}Who falls?
        </summary>
        <ul class="row switches">
          {creatures.map(({ name, falls }) => (
            <li key={name}>
              {name} <strong>{percent(falls.chance)}</strong>
            </li>
          ))}
        </ul>
      </details>
      <Warnings of={odds} />
      <p class="faint">
        {methodText(odds)} Everyone follows their tactic ({listed(tactics, "and")}), so people may do better or worse.
        {continuing.value && " The party's wounds count here, and its spent uses do not."}
      </p>
    </>
  );
}

export function Forecast(): JSX.Element | null {
  useSignalEffect(() => {
    const rules = lastGoodRules.value;
    const cast = forecastCast.value;
    if (!rules || !isViewShown("table") || cast.sides.length < 2) return undefined;
    const { sources, options } = rules;
    const timer = setTimeout(
      () =>
        task.run((worker, onProgress) =>
          worker.forecast({ sources: withoutSample(sources), options }, cast, onProgress),
        ),
      DEBOUNCE_MS,
    );
    return () => {
      clearTimeout(timer);
      if (task.running.peek()) task.cancel();
      isCurrent.value = false;
    };
  });
  if (forecastCast.value.sides.length < 2) return null;
  const odds = task.answer.value;
  return (
    <section class="card column" aria-label="Forecast">
      <div class="row spread">
        <h3>Forecast</h3>
        <Progress task={task} />
      </div>
      <DiagnosticList diagnostics={task.errors.value} />
      {odds && !task.errors.value && (
        <div class={isCurrent.value ? "column" : "column stale"}>
          <Figures odds={odds} />
        </div>
      )}
    </section>
  );
}
