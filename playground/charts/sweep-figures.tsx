// What a sweep found: a chart of its rows, a family's strongest builds, or mixes of monsters.
import type { ComponentChildren, JSX } from "preact";
import {
  figuresOf,
  methodsText,
  percent,
  plainText,
  searchSummary,
  type Sheet,
  type Sweep,
  type SweepRow,
  sweepTable,
  sweptText,
} from "../engine/page.ts";
import { Button } from "../ui/controls.tsx";
import { inSweep } from "./cells.ts";
import { Figure, SAMPLED_MARKING } from "./figure.tsx";
import { Findings } from "./pane-parts.tsx";
import { type Chart, COLOURS, horizontalBars, lineChart } from "./plots.ts";
import { keepCharacter, seatCharacter, setUp } from "./seating.ts";

const MOST_BARS = 24;

const describe = ({ varied }: Sweep, { values }: SweepRow): string =>
  values.flatMap((value, index) => (value === "" ? [] : [`${varied[index]}: ${plainText(value)}`])).join(", ");

function chartOf(sweep: Sweep): Chart {
  const { varied, fights, rows, aimed, measure } = sweep;
  const isMean = measure?.unit === "mean";
  if (varied.length === 1 && rows.every(({ values }) => typeof values[0] === "number")) {
    const pointsOf = (fight: number) =>
      rows.map((row) => {
        const { value, interval } = figuresOf(row)[fight]!;
        return { x: Number(row.values[0]), chance: value, interval };
      });
    return lineChart(
      fights.map((name, fight) => ({ name, points: pointsOf(fight) })),
      varied[0]!,
      aimed?.chance,
      isMean,
    );
  }
  const sorted = rows.toSorted((one, other) => other.mean - one.mean);
  if (rows.length <= MOST_BARS)
    return horizontalBars(
      sorted.map((row) => ({
        label: describe(sweep, row),
        bars: [{ value: row.mean, text: sweptText(row.mean, sweep) }],
      })),
      { most: isMean ? undefined : 1 },
    );
  const points = sorted.map(({ mean }, index) => ({ x: index + 1, chance: mean }));
  return lineChart(
    [{ name: fights.join(", "), points }],
    "Each combination, from the highest to the lowest",
    aimed?.chance,
    isMean,
  );
}

/** Something that was found, with its figure and what can be done with it. */
export function Suggestion(props: { text: string; figure?: string; children: ComponentChildren }): JSX.Element {
  return (
    <li>
      {props.figure && <strong class="number">{props.figure}</strong>}
      <span>{props.text}</span>
      <div class="row">{props.children}</div>
    </li>
  );
}

export function CharacterButtons({ sheet, foes }: { sheet: Sheet; foes: readonly string[] }): JSX.Element {
  return (
    <>
      <Button small onClick={() => keepCharacter(sheet)}>
        Save
      </Button>
      <Button small onClick={() => seatCharacter(sheet, foes)}>
        Seat
      </Button>
    </>
  );
}

/** A build without the name of its family, which is the same for all. */
export const picksText = (build: string): string => build.replace(/^[^,]*, /, "");

interface SweepProps {
  sweep: Sweep;
  /** Side 1, and those of side 2 that can sit at the table. */
  party: readonly string[];
  foes: readonly string[];
}

function Suggestions({ sweep, party, foes }: SweepProps): JSX.Element {
  const { rows, top } = sweep;
  const having = top?.having;
  const lists: [string, SweepRow[]][] = having
    ? [
        [`With ${having.name}`, rows.slice(0, having.rows)],
        [`Without ${having.name}`, rows.slice(having.rows)],
      ]
    : [[top ? "The strongest builds" : "Mixes to try", rows]];
  return (
    <section class="card column" aria-label="Suggestions">
      {lists.map(([title, some]) => [
        <h3 key={title}>{title}</h3>,
        <ul key={`${title} list`} class="suggestions" aria-label={title}>
          {some.map(({ build, sheet, foes: mix = [], mean }, at) => (
            <Suggestion key={at} text={build ? picksText(build) : mix.join(" + ")} figure={sweptText(mean, sweep)}>
              {sheet ? (
                <CharacterButtons sheet={sheet} foes={foes} />
              ) : (
                <Button small onClick={() => setUp([party, mix])}>
                  To the table
                </Button>
              )}
            </Suggestion>
          ))}
        </ul>,
      ])}
      {searchSummary(sweep).map((text) => (
        <p key={text} class="faint">
          {text}
        </p>
      ))}
    </section>
  );
}

function searchChart(sweep: Sweep): Chart {
  const { rows, top, measure } = sweep;
  return horizontalBars(
    rows.map((row, at) => ({
      label: row.build ? picksText(row.build) : (row.foes ?? []).join(" + "),
      bars: [
        {
          value: row.mean,
          interval: sweep.fights.length === 1 ? figuresOf(row)[0]?.interval : undefined,
          text: sweptText(row.mean, sweep),
          colour: at < (top?.having?.rows ?? Infinity) ? COLOURS.main : COLOURS.other,
        },
      ],
    })),
    { most: measure?.unit === "mean" ? undefined : 1 },
  );
}

export function SweepFigures(props: SweepProps): JSX.Element {
  const { sweep } = props;
  const { aimed, rows, measure, top, mixes, varied } = sweep;
  const isSearch = (top ?? mixes) !== undefined;
  const found = aimed?.row ? `${describe(sweep, aimed.row)}, at ${percent(aimed.row.mean)}` : "None of these does.";
  return (
    <>
      {aimed && <Findings lists={{ [`The nearest that gives side 1 at least ${percent(aimed.chance)}`]: [found] }} />}
      {isSearch && <Suggestions {...props} />}
      <Figure
        title={measure ? `The ${measure.unit} of ${measure.name}` : "Side 1's chance to win"}
        method={methodsText(rows, sweep, SAMPLED_MARKING)}
        chart={isSearch ? searchChart(sweep) : chartOf(sweep)}
        table={sweepTable(sweep)}
        units={inSweep(measure?.unit === "mean" ? Infinity : varied.length)}
      />
    </>
  );
}
