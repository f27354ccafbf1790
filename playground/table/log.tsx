import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { summaryOf, type Note, outline, type SceneView, type TableView } from "../engine/page.ts";
import { Button, Checkbox } from "../ui/controls.tsx";
import { SourceLink } from "../ui/diagnostics.tsx";
import { Dice, WithDice } from "./dice.tsx";

const PAGE = 100;
const MOST_LINES = 1000;
const MOST_IN_SUMMARY = 12;

export function NoteSummary({ note }: { note: Note }): JSX.Element {
  const parts = summaryOf(note);
  return (
    <span class="gist">
      <strong>
        <WithDice {...note} />
      </strong>
      {note.why !== undefined && <span class="why">{note.why}</span>}
      {parts.slice(0, MOST_IN_SUMMARY).map(({ kind, text, dice, why, label }, index) => (
        <span key={index} class={`told ${kind}`}>
          {label} {dice ? <Dice dice={dice} /> : text} {dice && why}
        </span>
      ))}
      {parts.length > MOST_IN_SUMMARY && <span class="told">…</span>}
    </span>
  );
}

function Explanation({ note, full }: { note: Note; full: boolean }): JSX.Element {
  const lines = outline(note.sort === "swap" ? (note.notes ?? []) : [note], { full });
  return (
    <ol class="lines">
      {lines.slice(0, MOST_LINES).map((line, index) => (
        <li key={index} class={line.kind} style={{ paddingLeft: `${Math.min(line.depth, 6) * 0.75}rem` }}>
          <span>
            <WithDice {...line} /> {line.why !== undefined && <span class="why">{line.why}</span>}
          </span>
          <SourceLink span={line.span} />
        </li>
      ))}
      {lines.length > MOST_LINES && <li class="unused">{lines.length - MOST_LINES} more lines are left out.</li>}
    </ol>
  );
}

function LogEntry({ note, full }: { note: Note; full: boolean }): JSX.Element {
  const isOpen = useSignal(false);
  if (note.kind === "round") return <li class="round">{note.text}</li>;
  return (
    <li>
      <details onToggle={({ currentTarget }) => (isOpen.value = currentTarget.open)}>
        <summary>
          <NoteSummary note={note} />
        </summary>
        {isOpen.value && <Explanation note={note} full={full} />}
      </details>
    </li>
  );
}

export const isWorthLogging = ({ minor, kind }: Note): boolean => !minor && kind !== "unused";

type LogRow = { note: Note; at: number } | { scene: SceneView; at: number };

/** The latest round is at the top, under its heading, and so is the latest entry of each. */
function latestFirst(notes: readonly Note[], start: number, full: boolean): LogRow[] {
  const rounds: { note: Note; at: number }[][] = [[]];
  notes.forEach((note, at) => {
    if (note.kind === "round") rounds.push([]);
    if (full || isWorthLogging(note)) rounds.at(-1)?.push({ note, at: start + at });
  });
  return rounds.toReversed().flatMap(([first, ...rest], position) => {
    if (!first) return [];
    if (first.note.kind === "round") return [first, ...rest.toReversed()];
    // Without a heading of its own, what came before the first round would seem part of that round.
    const heading = { note: { ...first.note, kind: "round" as const, text: "Before round 1" }, at: -1 - start };
    return [...(position > 0 ? [heading] : []), ...rest.toReversed(), first];
  });
}

/** The latest scene is at the top too. One with nothing to show is left out. */
function rowsOf({ log, scenes }: TableView, full: boolean): LogRow[] {
  const parts = scenes.map((scene, at): LogRow[] => {
    const rows = latestFirst(log.slice(scene.start, scenes[at + 1]?.start), scene.start, full);
    return rows.length > 0 || scene.result !== undefined ? [{ scene, at }, ...rows] : [];
  });
  return parts.toReversed().flat();
}

export function Log({ view }: { view: TableView }): JSX.Element {
  const full = useSignal(false);
  const shown = useSignal(PAGE);
  const rows = rowsOf(view, full.value);
  return (
    <section class="log column" aria-label="Log">
      <div class="row spread">
        <h3>Log, latest first</h3>
        <Checkbox label="Every step" value={full.value} onChange={(on) => (full.value = on)} />
      </div>
      {rows.length === 0 ? (
        <p class="faint">Nothing has happened yet. Each line here will open into its explanation.</p>
      ) : (
        <ol class="card">
          {rows.slice(0, shown.value).map((row) =>
            "scene" in row ? (
              <li key={`scene ${row.at}`} class="scene">
                <h4>{row.scene.title}</h4>
                {row.scene.result}
              </li>
            ) : (
              <LogEntry key={row.at} note={row.note} full={full.value} />
            ),
          )}
        </ol>
      )}
      {rows.length > shown.value && <Button onClick={() => (shown.value += PAGE)}>Show earlier lines</Button>}
    </section>
  );
}
