import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { OutlineLine } from "../../src/play/outline.ts";
import type { Outcome } from "./engine.worker.ts";
import { Place, Problem } from "../ui/problem.tsx";

const MOST_LINES = 3000;

/** Draws the faces in a roll's line as dice. */
function Text({ line: { text, dice = [] } }: { line: OutlineLine }): JSX.Element {
  const faces = `rolled ${dice.map(({ face }) => face).join(" ")}`;
  const at = dice.length > 0 ? text.lastIndexOf(faces) : -1;
  if (at < 0) return <>{text}</>;
  return (
    <>
      {text.slice(0, at)}rolled
      {dice.map(({ die, face }) => [
        " ",
        <span class="die" title={die}>
          {face}
        </span>,
      ])}
      {text.slice(at + faces.length)}
    </>
  );
}

export function Explanation({ outcome, stale }: { outcome: Outcome; stale: boolean }): JSX.Element {
  const full = useSignal(false);
  const faults = "faults" in outcome ? outcome.faults : outcome.warnings;
  const problems = (
    <ul>
      {faults.map((problem, index) => (
        <Problem key={index} problem={problem} />
      ))}
    </ul>
  );
  if ("faults" in outcome) return problems;
  const lines = full.value ? outcome.full : outcome.short;
  return (
    <>
      <h2 class="headline">{outcome.headline}</h2>
      <p class="aside">
        {outcome.chance}.{stale && " The rules have changed since."}
        <label>
          <input type="checkbox" checked={full.value} onChange={() => (full.value = !full.value)} /> Show every step
        </label>
      </p>
      {problems}
      {outcome.details.length > 0 && (
        <ul class="details">
          {outcome.details.map((detail) => (
            <li key={detail}>{detail}</li>
          ))}
        </ul>
      )}
      <ol class="lines">
        {lines.slice(0, MOST_LINES).map((line, index) => (
          <li key={index} class={line.kind}>
            <span style={{ paddingLeft: `${Math.min(line.depth, 10)}rem` }}>
              <Text line={line} />
            </span>
            <span class="why">{line.why}</span>
            {line.kind !== "round" && <Place span={line.span} />}
          </li>
        ))}
      </ol>
      {lines.length > MOST_LINES && <p class="aside">{lines.length - MOST_LINES} more lines are left out.</p>}
    </>
  );
}
