import { effect, untracked } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import {
  findBundled,
  type Graph,
  type Happening,
  type HeldHook,
  lineAt,
  type Note,
  type Source,
  type Span,
  stepsIn,
} from "../engine/page.ts";
import { findGame } from "../model/games.ts";
import { choiceOf, happeningsBySort } from "../ui/happenings.ts";
import { cursor } from "../state/navigation.ts";
import { baselineOf } from "../model/baseline.ts";
import { asWritten } from "../model/files.ts";
import { versions } from "../project/history.ts";
import { game, lastGoodRules, isBroken, project, setup, stack } from "../state/project.ts";
import { lastRoll } from "../table/game.ts";
import { Button, Checkbox, Select } from "../ui/controls.tsx";
import { sessionSignal } from "../ui/session-signal.ts";
import { useWidth } from "../ui/width.ts";
import { Drawing } from "./drawing.tsx";
import { editsIn } from "./edits.ts";
import { flowOf, hooksOn, lastNoteOf, spansOf, spansOfHook } from "./flow.ts";
import "./graph.css";

const WIDEST = 680;
/** Past this, the layout would hold up the page. */
const MOST_STEPS = 400;

const chosen = sessionSignal("graph", "");
const everyHook = sessionSignal("graph hooks", false);

function chosenIn(graph: Graph): Happening | undefined {
  const all = happeningsBySort(graph);
  const named = (wanted?: string): Happening | undefined => all.find(({ name }) => name === wanted);
  return named(chosen.value) ?? named(findGame(game.value)?.roll.what) ?? all[0];
}

function isUnderCursor({ sources }: Graph, spans: readonly Span[]): boolean {
  const { file, offset = 0 } = cursor.value ?? {};
  const text = sources.find(({ name }) => name === file)?.text ?? "";
  return spans.some((span) => {
    const start = span.start - span.column + 1;
    return span.file === file && offset >= start && offset <= Math.max(span.end, start + lineAt(text, span).length);
  });
}

const ownSpans = ({ span, steps, gate }: Happening): Span[] => [
  span,
  ...spansOf(steps),
  ...[...gate.costs, ...gate.requires].map((line) => line.span),
];

/** Keeps the happening on show if it has the caret's line, and otherwise shows one that does. */
function followCursor(graph: Graph): void {
  const has = (one?: Happening): boolean =>
    one !== undefined && isUnderCursor(graph, [...ownSpans(one), ...hooksOn(graph, one).flatMap(spansOfHook)]);
  if (has(chosenIn(graph))) return;
  const found = happeningsBySort(graph)
    .toSorted((one, other) => one.lineage.length - other.lineage.length)
    .find(has);
  if (found) chosen.value = found.name;
}

function followRoll(graph: Graph, roll: Note | undefined): void {
  const rolled = happeningsBySort(graph).filter((one) => roll && lastNoteOf([roll], one));
  const shown = chosenIn(graph);
  if (rolled[0] && !rolled.some((one) => one === shown)) chosen.value = rolled[0].name;
}

/** Calls `act` for each new value of a signal, as soon as the graph is that of the current text. */
function follow<T>(source: { value: T }, act: (graph: Graph, value: T) => void): () => void {
  let last: T | undefined;
  return effect(() => {
    const value = source.value;
    const rules = lastGoodRules.value;
    if (rules?.sources === stack.value && value !== last) untracked(() => act(rules.graph, (last = value)));
  });
}

/** A game of one's own was never published, so its edits are those since the version that Changes holds it against. */
const originals = (): readonly Source[] =>
  findBundled(game.peek()) ? asWritten([], game.peek()) : baselineOf(project.peek(), versions.peek()).sources;

function FlowView({ graph, happening }: { graph: Graph; happening: Happening }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const width = useWidth(frame);
  const { houseRules } = setup.value;
  const isEdited = useMemo(() => editsIn(graph.sources, originals()), [graph, versions.value]);
  const isHouse = (span: Span): boolean => houseRules.includes(span.file) || isEdited(span);
  const played = lastRoll.value && lastNoteOf([lastRoll.value], happening);
  const caretHook = hooksOn(graph, happening).find((held) => isUnderCursor(graph, spansOfHook(held)))?.hook;
  const shows = (held: HeldHook): boolean =>
    everyHook.value || held.feature.kind === "rule" || spansOfHook(held).some(isHouse) || held.hook === caretHook;
  const flow = useMemo(
    () => flowOf(graph, happening, shows, played),
    [graph, isEdited, happening, played, caretHook, houseRules, everyHook.value],
  );
  useEffect(
    () => frame.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" }),
    [cursor.value],
  );
  useEffect(() => frame.current?.scrollTo({ left: (frame.current.scrollWidth - width) / 2 }), [happening.name, width]);
  const next = new Set(stepsIn(happening.steps).flatMap((step) => (step.do === "call" ? step.call.happening : [])));
  return (
    <>
      <div class="row spread">
        <p class="row faint flow-key">
          <span class="house">House rule or edit</span>
          <span class="lit">{played ? `Last roll: ${played.text}` : "Roll it at the table to light its path"}</span>
        </p>
        <div class="row">
          {next.size > 0 && <span class="faint">Leads to</span>}
          {[...next].map((name) => (
            <Button key={name} small onClick={() => (chosen.value = name)}>
              {name}
            </Button>
          ))}
        </div>
      </div>
      <div class={isBroken.value ? "flow-frame stale" : "flow-frame"} ref={frame}>
        {width > 0 && (
          <Drawing
            flow={flow}
            widest={Math.min(WIDEST, width - 6)}
            isHouseRule={({ covers }) => covers.some(isHouse)}
            isAtCursor={({ covers }) => isUnderCursor(graph, covers)}
          />
        )}
      </div>
    </>
  );
}

export function GraphPane(): JSX.Element {
  useEffect(() => follow(cursor, followCursor), []);
  useEffect(() => follow(lastRoll, followRoll), []);
  const graph = lastGoodRules.value?.graph;
  const happening = graph && chosenIn(graph);
  return (
    <div class="pane">
      <div>
        <h2>How a rule resolves</h2>
        <p class="faint">Press a line to open its source. The caret in the editor is marked here.</p>
      </div>
      {!happening && <p>Nothing to draw: there is no working test, action, table or event.</p>}
      {graph && happening && (
        <>
          <div class="fields">
            <Select
              label="Draw"
              value={happening.name}
              choices={happeningsBySort(graph).map(choiceOf)}
              onChange={(name) => (chosen.value = name)}
            />
            <Checkbox label="Every feature" value={everyHook.value} onChange={(on) => (everyHook.value = on)} />
          </div>
          {stepsIn(happening.steps).length > MOST_STEPS ? (
            <p>It has more than {MOST_STEPS} steps, which is too many to draw.</p>
          ) : (
            <FlowView graph={graph} happening={happening} />
          )}
        </>
      )}
    </div>
  );
}
