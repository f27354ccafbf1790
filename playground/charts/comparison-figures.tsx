import type { JSX } from "preact";
import {
  type Change,
  type Comparison,
  comparisonTable,
  figureText,
  type GoodPlayComparison,
  listed,
  methodsText,
  points,
  signed,
} from "../engine/page.ts";
import { Figure, SAMPLED_MARKING } from "./figure.tsx";
import type { ComparedNames } from "./main-rolls.ts";
import { Findings } from "./pane-parts.tsx";
import { type BarGroup, horizontalBars, COLOURS } from "./plots.ts";

function groupOf(change: Change): BarGroup {
  const { name, circumstances, measure, unit, before, after, also, margin } = change;
  const shift =
    unit === "chance"
      ? points(after - before, margin)
      : signed(after - before, 2) + (margin ? ` ± ${margin.toFixed(2)}` : "");
  return {
    label: `${name + circumstances.map((words) => (/^(?:by|on|with) /.test(words) ? " " : ", ") + words).join("")}: ${measure}`,
    note: also.length > 0 ? `Also ${listed(also, "and", 4)}` : undefined,
    bars: [
      { value: before, text: figureText(before, change), colour: COLOURS.other },
      { value: after, text: `${figureText(after, change)} (${before === after ? "same" : shift})` },
    ],
  };
}

/** A change that many rolls share matters more than one of a single roll. */
const reachOf = ({ before, after, also }: Change): number => Math.abs(after - before) * (1 + also.length);

interface ChangesProps {
  title: string;
  changes: Change[];
  names: ComparedNames;
  /** How many changes are drawn. The Numbers view lists them all. */
  most: number;
  /** How the changes were sampled, if they are fights. */
  of?: Pick<Comparison, "runs" | "seed">;
  about?: string;
}

function ChangesFigure({ title, changes, names, most, of, about = "" }: ChangesProps): JSX.Element | null {
  if (changes.length === 0) return null;
  const key = [
    { name: names[0], colour: COLOURS.other },
    { name: names[1], colour: COLOURS.main },
  ];
  const more = changes.length > most ? ` ${most} of ${changes.length} changes are drawn.` : "";
  return (
    <Figure
      title={title}
      method={about + methodsText(changes, of ?? {}, SAMPLED_MARKING) + more}
      chart={horizontalBars(
        changes
          .toSorted((one, other) => reachOf(other) - reachOf(one))
          .slice(0, most)
          .map(groupOf),
        {
          key,
          most: changes[0]?.unit === "chance" ? 1 : undefined,
        },
      )}
      table={comparisonTable({
        rolls: [],
        encounters: [],
        examples: [],
        [of ? "encounters" : "rolls"]: changes,
      })}
    />
  );
}

export function RollFigures({ changes, ...rest }: Omit<ChangesProps, "title">): JSX.Element {
  const inUnit = (wanted: Change["unit"]): Change[] => changes.filter(({ unit }) => unit === wanted);
  return (
    <>
      <ChangesFigure title="Chances" changes={inUnit("chance")} {...rest} />
      <ChangesFigure title="Average effects" changes={inUnit("mean")} {...rest} />
    </>
  );
}

/** Everything in a comparison but its rolls: fights, examples, and what only one ruleset has. */
export function ComparisonDetails({
  comparison,
  names,
}: {
  comparison: Comparison;
  names: ComparedNames;
}): JSX.Element {
  const { encounters, examples, added, removed, skipped } = comparison;
  const inOne = (items: string[]): string[] => (items.length > 0 ? [listed(items, "and", 40)] : []);
  return (
    <>
      <ChangesFigure
        title="Fights, played automatically"
        changes={encounters}
        names={names}
        most={12}
        of={comparison}
      />
      <Findings
        lists={{
          [`Only in ${names[1]}`]: inOne(added),
          [`Only in ${names[0]}`]: inOne(removed),
          "Examples that come out differently": examples.map(({ name, after }) => (
            <>
              {name} <span class="faint">{after}</span>
            </>
          )),
          "Not compared": skipped,
        }}
      />
    </>
  );
}

export function GoodPlayFigures(props: {
  play: GoodPlayComparison;
  names: ComparedNames;
  of: ChangesProps["of"];
}): JSX.Element {
  const { play, names, of } = props;
  const searched = play.encounters.filter(({ how }) => how === "searched").map(({ name }) => name);
  const about =
    searched.length > 0
      ? `In ${listed([...new Set(searched)], "and")}, side 1 plays by what a short search found, and best play may do better. `
      : "Side 1 plays its best. ";
  return (
    <>
      <ChangesFigure
        title="Fights, played well"
        changes={play.encounters}
        names={names}
        most={12}
        of={of}
        about={about}
      />
      <Findings
        lists={{
          "Where good play tells another story": play.encounters.flatMap(({ disagreement }) => disagreement ?? []),
          "Left out of good play": play.skipped,
        }}
      />
    </>
  );
}
