// The course of an adventure: where the party falls, and what it has left after each stage.
import type { JSX } from "preact";
import { percent, type Stage } from "../engine/page.ts";
import { Figure } from "./figure.tsx";
import { horizontalBars, stageChart } from "./plots.ts";

export function AttritionFigures({ stages, method }: { stages: Stage[]; method: string }): JSX.Element {
  const states = [stages[0]?.before, ...stages.map(({ after }) => after)];
  const labels = ["Start", ...stages.map(({ name }) => name)];
  const gauges = states[0]?.tracks ?? [];
  const means = `${method} Each is a mean over the parties that get through that stage.`;
  return (
    <>
      {[...new Set(gauges.map(({ name }) => name))].map((track) => {
        const series = gauges.flatMap(({ name, creature = "The party" }, at) =>
          name === track ? [{ name: creature, values: states.map((state) => state?.tracks[at]?.mean) }] : [],
        );
        return (
          <Figure
            key={track}
            title={`${track} left after each stage`}
            method={means}
            chart={stageChart(labels, series)}
            table={{
              headings: ["After", ...series.map(({ name }) => name)],
              rows: labels.map((label, at) => [label, ...series.map(({ values }) => values[at])]),
            }}
            units={() => undefined}
          />
        );
      })}
      <Figure
        title="Where the party falls"
        method={method}
        chart={horizontalBars(
          stages.map(({ name, falls }, at) => ({
            label: `${at + 1}. ${name}`,
            bars: [{ value: falls.chance, interval: falls.interval, text: percent(falls.chance) }],
          })),
          {},
        )}
        table={{
          headings: ["Stage", "Reached", "Falls here", "Standing after it"],
          rows: stages.map(({ name, reached, falls, after }) => [name, reached.chance, falls.chance, after?.standing]),
        }}
        units={(_table, column) => (column === 1 || column === 2 ? "chance" : undefined)}
      />
    </>
  );
}
