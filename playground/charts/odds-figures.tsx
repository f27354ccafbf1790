import type { ComponentChildren, JSX } from "preact";
import {
  type Chance,
  type FightOdds,
  fightTable,
  listed,
  meanText,
  methodText,
  type Odds,
  oddsTable,
  percent,
  plainText,
  type ResultTable,
} from "../engine/page.ts";
import { Tabs } from "../ui/controls.tsx";
import { sessionSignal } from "../ui/session-signal.ts";
import { AttritionFigures } from "./attrition-figures.tsx";
import { Figure } from "./figure.tsx";
import { type BarGroup, horizontalBars, histogram, COLOURS } from "./plots.ts";

const READINGS = [
  { value: "chance", label: "Exactly" },
  { value: "atLeast", label: "At least" },
  { value: "atMost", label: "At most" },
] as const;
/** A longer fraction says less than its percentage. */
const LONGEST_FRACTION = 11;
/** A long tail of chances below this is not drawn. */
const TAIL_CUTOFF = 0.0002;

const MOST_BARS = 100;

const reading = sessionSignal<(typeof READINGS)[number]["value"]>("odds reading", "chance");

function barOf(label: string, { chance, fraction, interval }: Chance, colour?: string): BarGroup {
  const short = fraction?.includes("/") && fraction.length <= LONGEST_FRACTION ? ` (${fraction})` : "";
  return { label, bars: [{ value: chance, interval, colour, text: percent(chance) + short }] };
}

function withoutTails<Item extends { chance: number }>(items: Item[]): Item[] {
  const floor = TAIL_CUTOFF * items.reduce((most, { chance }) => Math.max(most, chance), 0);
  const isSeen = ({ chance }: Item): boolean => chance > floor;
  return items.slice(items.findIndex(isSeen), items.findLastIndex(isSeen) + 1);
}

export function OddsFigure({ title, odds }: { title: string; odds: Odds }): JSX.Element {
  const { outcomes, mean } = odds;
  const shared = { title, table: oddsTable(odds) };
  if (odds.rows) {
    const { rows } = odds;
    const bars = rows.slice(0, MOST_BARS).map((row) => barOf(`${row.roll}: ${row.text}`, row));
    const table = {
      headings: ["Roll", "Row", "Chance"],
      rows: rows.map(({ roll, text, chance }) => [roll, text, chance]),
    };
    return <Figure title={title} table={table} method={methodText(odds)} chart={horizontalBars(bars, { most: 1 })} />;
  }
  if (!outcomes.every(({ value }) => typeof value === "number")) {
    const bars = outcomes
      .slice(0, MOST_BARS)
      .map((one) => barOf(one.value === null ? "No outcome" : plainText(one.value), one));
    return <Figure {...shared} method={methodText(odds)} chart={horizontalBars(bars, { most: 1 })} />;
  }
  const points = withoutTails(outcomes).map((one) => ({
    x: Number(one.value),
    chance: one[reading.value] ?? 0,
    interval: reading.value === "chance" ? one.interval : undefined,
  }));
  const label = READINGS.find(({ value }) => value === reading.value)!.label;
  return (
    <>
      <Tabs label="Chance of" pills value={reading.value} tabs={READINGS} onChange={(to) => (reading.value = to)} />
      <Figure
        {...shared}
        method={methodText(odds) + (mean === undefined ? "" : ` The mean is ${meanText(mean, odds.meanMargin, 2)}.`)}
        chart={histogram(points, label)}
      />
    </>
  );
}

/** The children stand under the chart of who wins. */
export function FightFigures(props: {
  title: string;
  fight: FightOdds;
  measure?: string;
  children?: ComponentChildren;
}): JSX.Element {
  const { title, fight, measure = "", children } = props;
  const { outcomes, rounds, creatures, stages, of } = fight;
  // One table holds them all, and its first column tells them apart.
  const { headings, rows } = fightTable(fight);
  const tableOf = (measure: string): ResultTable => ({ headings, rows: rows.filter(([first]) => first === measure) });
  const method = methodText(fight);
  const tactics = [...new Set(creatures.map(({ tactic }) => tactic))].join(", ");
  const winner = (value: string): string => {
    if (stages && value.startsWith("side"))
      return value === "side 1" ? "The party gets through" : "It falls on the way";
    const names = creatures.filter(({ side }) => value === `side ${side}`).map(({ name }) => name);
    return names.length > 0 ? listed(names, "and", 4) : value;
  };
  const colourOf = (side: boolean): string => (side ? COLOURS.main : COLOURS.other);
  const lengths = withoutTails(rounds.chances.map((chance, x) => ({ x, chance })));
  return (
    <>
      <Figure
        title={`${title}: ${stages ? "how it ends" : "who wins"}`}
        method={`${method} Tactics: ${tactics}.`}
        chart={horizontalBars(
          outcomes.map((one) => barOf(winner(one.value), one, colourOf(one.value === "side 1"))),
          { most: 1 },
        )}
        table={tableOf("result")}
      />
      {stages && <AttritionFigures stages={stages} method={methodText({ ...fight, tooLarge: undefined })} />}
      {of && <OddsFigure title={`${measure}, at the end`} odds={of} />}
      {children}
      {lengths.length > 0 && (
        <Figure
          title="How long it lasts"
          method={`${method} The mean is ${meanText(rounds.mean, rounds.margin, 1)} rounds.`}
          chart={histogram(lengths, "Rounds")}
          table={tableOf("ends in round")}
        />
      )}
      <Figure
        title="Who falls"
        method={method}
        chart={horizontalBars(
          creatures
            .filter(({ side }) => !stages || side === 1)
            .map(({ name, side, falls }) => barOf(name, falls, colourOf(side === 1))),
          { most: 1 },
        )}
        table={tableOf("falls")}
      />
    </>
  );
}
