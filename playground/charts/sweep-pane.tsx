import type { JSX } from "preact";
import {
  listed,
  methodsText,
  percent,
  plainText,
  type Sweep,
  type SweepRequest,
  type SweepRow,
  sweepTable,
} from "../engine/page.ts";
import { findGame } from "../model/games.ts";
import { game, lastGoodRules, isBroken } from "../state/project.ts";
import { sheetsIn } from "../table/roster.ts";
import { Warnings } from "../table/warnings.tsx";
import { WhichOne } from "../table/which-one.tsx";
import { Button, Checkbox, NumberField } from "../ui/controls.tsx";
import { eachRow, formWithCreatures, rowsOf } from "./creature-fields.ts";
import { inSweep } from "./cells.ts";
import { Figure, SAMPLED_MARKING } from "./figure.tsx";
import { analysisTask, RequestedAnswerFrame, type AnswerInputs, Findings, PaneHeader } from "./pane-parts.tsx";
import { horizontalBars, type Chart, lineChart } from "./plots.ts";
import { rulesText } from "./question.ts";
import { SideField } from "./side-field.tsx";

const MOST_BARS = 24;
const MOST_FIGHTS_NAMED = 8;

const task = analysisTask<AnswerInputs<SweepRequest> & { sweep: Sweep }>(0);
const [form, fill] = formWithCreatures("sweep", ["first", "second"], () => {
  const [first = "", second = ""] = findGame(game.value)?.sweep ?? [];
  return { first, second, each: false, aim: 75 };
});

const describe = ({ varied }: Sweep, { values }: SweepRow): string =>
  values.map((value, index) => `${varied[index]}: ${plainText(value)}`).join(", ");

function chartOf(sweep: Sweep): Chart {
  const { varied, fights, rows, aimed } = sweep;
  if (varied.length === 1 && rows.every(({ values }) => typeof values[0] === "number")) {
    const pointsOf = (fight: number) =>
      rows.map(({ values, chances }) => ({ x: Number(values[0]), ...chances[fight]! }));
    return lineChart(
      fights.map((name, fight) => ({ name, points: pointsOf(fight) })),
      varied[0]!,
      aimed?.chance,
    );
  }
  const sorted = rows.toSorted((one, other) => other.mean - one.mean);
  if (rows.length <= MOST_BARS)
    return horizontalBars(
      sorted.map((row) => ({ label: describe(sweep, row), bars: [{ value: row.mean, text: percent(row.mean) }] })),
      { most: 1 },
    );
  const points = sorted.map(({ mean }, index) => ({ x: index + 1, chance: mean }));
  return lineChart(
    [{ name: fights.join(", "), points }],
    "Each combination, from side 1's best to its worst",
    aimed?.chance,
  );
}

function SweepResult({ sweep }: { sweep: Sweep }): JSX.Element {
  const { aimed, rows } = sweep;
  const found = aimed?.row ? `${describe(sweep, aimed.row)}, at ${percent(aimed.row.mean)}` : "None of these does.";
  return (
    <>
      <Warnings of={sweep} />
      {aimed && <Findings lists={{ [`The nearest that gives side 1 at least ${percent(aimed.chance)}`]: [found] }} />}
      <Figure
        title="Side 1's chance to win"
        method={methodsText(rows, sweep, SAMPLED_MARKING)}
        chart={chartOf(sweep)}
        table={sweepTable(sweep)}
        units={inSweep(sweep.varied.length)}
      />
    </>
  );
}

export function SweepPane(): JSX.Element {
  const rules = lastGoodRules.value;
  const { first, second, each, aim } = form.value;
  const sides = [first, second].map(rowsOf);
  const request = { sides, each, aim: aim / 100, sheets: sheetsIn(sides.flat()) };
  function run(event: Event): void {
    event.preventDefault();
    if (!rules) return;
    const under = rulesText(rules);
    task.run(async (worker, onProgress) => {
      const { sheets, ...asked } = request;
      const sweep = await worker.sweep(rules.sources, { ...asked, options: rules.options }, sheets, onProgress);
      return { rules, request, question: `${listed(sweep.fights, "and", MOST_FIGHTS_NAMED)}, under ${under}.`, sweep };
    });
  }
  const answer = task.answer.value;
  return (
    <div class="pane">
      <PaneHeader title="Sweep" task={task} broken={isBroken.value}>
        How many is too many? Put a range in one line: a count, as in <code>1 to 8 Name</code>, or a stat, as in{" "}
        <code>Name, Stat = 4 to 9</code>, or name a family of creatures.
      </PaneHeader>
      <form class="column" onSubmit={run}>
        <div class="sides">
          <SideField side={1} value={first} onChange={(to) => fill({ first: to })} />
          <SideField side={2} value={second} onChange={(to) => fill({ second: to })} />
        </div>
        <WhichOne
          rows={sides.flat()}
          onAnswer={(disambiguate) =>
            fill({ first: eachRow(first, disambiguate), second: eachRow(second, disambiguate) })
          }
        />
        <Checkbox
          label="Split the side that does not vary: each of its lines fights alone"
          value={each}
          onChange={(on) => fill({ each: on })}
        />
        <div class="fields">
          <NumberField
            label="Chance to aim for, in %"
            min={0}
            max={100}
            value={aim}
            onChange={(to) => fill({ aim: to })}
          />
          <Button look="primary" submit disabled={!rules}>
            Try them all
          </Button>
        </div>
      </form>
      <RequestedAnswerFrame task={task} answer={answer} request={request}>
        {answer && <SweepResult sweep={answer.sweep} />}
      </RequestedAnswerFrame>
    </div>
  );
}
