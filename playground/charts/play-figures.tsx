// Good play: the tactics that were found, what each action is worth, and when to use a new choice.
import type { ComponentChildren, JSX } from "preact";
import {
  actionsSummary,
  adviceSource,
  type BestRoll,
  type ChoiceAdvice,
  type FoundTactic,
  type GoodPlay,
  idleSummary,
  listed,
  playSummary,
  points,
  worthText,
} from "../engine/page.ts";
import { Button } from "../ui/controls.tsx";
import { Prose } from "../ui/diagnostics.tsx";
import { inRanking } from "./cells.ts";
import { Figure } from "./figure.tsx";
import { showBestPlay } from "./odds-form.ts";
import { Findings } from "./pane-parts.tsx";
import { horizontalBars } from "./plots.ts";

type Line = FoundTactic["lines"][number];

function LinesTable(props: { lines: Line[]; heading: string; worthOf: (line: Line) => string }): JSX.Element {
  return (
    <table class="data tactic-lines">
      <thead>
        <tr>
          <th>What to do</th>
          <th class="number">{props.heading}</th>
        </tr>
      </thead>
      <tbody>
        {props.lines.map((line) => (
          <tr key={line.text}>
            <td>
              {line.english}
              <code>{line.text}</code>
            </td>
            <td class="number">{props.worthOf(line)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

const Card = ({ title, children }: { title: string; children: ComponentChildren }): JSX.Element => (
  <section class="card column" aria-label={title}>
    <h3>{title}</h3>
    {children}
  </section>
);

interface PlayProps {
  play: GoodPlay | BestRoll;
  /** It is missing while the answer is out of date. */
  onAdopt?: (tactic: FoundTactic) => void;
}

export function TacticsCard({ play, onAdopt }: PlayProps): JSX.Element {
  const heading = "sides" in play ? "Points lost without it" : "Lost without it";
  return (
    <Card title={play.how === "solved" ? "Best play" : "Good play"}>
      <p>{playSummary(play)}</p>
      {play.tactics.map((tactic) => (
        <div key={tactic.name} class="column" role="group" aria-label={tactic.name}>
          <div class="row spread">
            <strong>For {listed(tactic.creatures, "and")}</strong>
            <Button small icon="plus" disabled={!onAdopt} onClick={() => onAdopt?.(tactic)}>
              Add to my rules
            </Button>
          </div>
          <LinesTable lines={tactic.lines} heading={heading} worthOf={(line) => worthText(line, play)} />
        </div>
      ))}
    </Card>
  );
}

export function ActionFigures({ play }: { play: GoodPlay }): JSX.Element {
  const { worthwhile, never } = actionsSummary(play);
  const labelOf = ({ name, side }: GoodPlay["actions"][number]): string =>
    play.sides.length > 1 ? `${name}, for side ${side}` : name;
  const how =
    play.how === "solved"
      ? "The points that a side loses if it may not pick the action, and plays its best without it. Exact."
      : "The points that a side loses if it keeps its tactics but may not pick the action. A figure with a margin is sampled.";
  return (
    <>
      {worthwhile.length > 0 && (
        <Figure
          title="What each action is worth"
          method={how}
          chart={horizontalBars(
            worthwhile.map((action) => ({
              label: labelOf(action),
              bars: [{ value: action.worth, text: worthText(action, play) }],
            })),
            {},
          )}
          table={{
            headings: ["Action", "Worth", "Margin (95%)"],
            rows: play.actions.map((action) => [labelOf(action), action.worth, action.margin || undefined]),
          }}
          units={inRanking({ unit: "chance" })}
        />
      )}
      <Findings lists={{ "Actions that are not needed": never, "Rules that are not used": idleSummary(play.idle) }} />
    </>
  );
}

export function AdviceCard({ advice }: { advice: ChoiceAdvice }): JSX.Element {
  return (
    <Card title={`When to use ${advice.name}`}>
      {advice.lines.length > 0 ? (
        <LinesTable
          lines={advice.lines}
          heading="Points gained"
          worthOf={({ worth, margin }) => points(worth, margin)}
        />
      ) : (
        <p>
          <Prose text={advice.advice} />
        </p>
      )}
      <div class="row spread">
        <p class="faint">{adviceSource(advice)}</p>
        <Button small onClick={() => showBestPlay(advice.sides)}>
          Open in Odds
        </Button>
      </div>
    </Card>
  );
}
