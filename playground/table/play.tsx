import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { listed, type Note, type TableView } from "../engine/page.ts";
import { pickFiles } from "../project/opening.ts";
import { savedGame } from "../state/project.ts";
import { Button, Notice } from "../ui/controls.tsx";
import { DiagnosticList } from "../ui/diagnostics.tsx";
import { Creatures } from "./creatures.tsx";
import { downloadGame, openSavedGame, queueSettings, showSection, tableTask, undo } from "./game.ts";
import { NoteSummary, isWorthLogging, Log } from "./log.tsx";
import { OverrideDialog } from "./override-dialog.tsx";
import { AdvancementDialog, JoinDialog, RestDialog } from "./party-dialogs.tsx";
import { usePending } from "./pending.ts";
import { type GmDialog, PromptFor } from "./prompt.tsx";
import { moveWithTypedFaces } from "./real-dice.ts";
import { Settings } from "./settings.tsx";
import { SwapNotice } from "./swap-notice.tsx";
import type { TableState } from "./table.worker.ts";
import { TestDialog } from "./test-dialog.tsx";

const MOST_LATEST = 5;
const MOST_HOUSE_RULES = 3;
const DIALOGS = { test: TestDialog, join: JoinDialog, rest: RestDialog, advancement: AdvancementDialog };

/** When the control that had the focus goes with its prompt, the new prompt's usual answer takes it. */
function useKeptFocus(state: TableState) {
  const container = useRef<HTMLDivElement>(null);
  const last = useRef<Element | null>(null);
  last.current = container.current?.contains(document.activeElement) ? document.activeElement : null;
  useLayoutEffect(() => {
    const had = last.current;
    if (!had || (had.isConnected && !had.matches(":disabled, .prompt .plain"))) return;
    // On a touch screen, a text field would bring up the keyboard.
    const usual = matchMedia("(pointer: coarse)").matches ? ".prompt .primary" : ".prompt :is(input, .primary)";
    container.current?.querySelector<HTMLElement>(usual)?.focus({ preventScroll: true });
  }, [state]);
  return container;
}

/** What has happened since the last move, such as a monster's whole turn. Failing that, the last entry. */
function useLatest({ view }: TableState): Note[] {
  const before = useRef(view);
  return useMemo(() => {
    const { log, moves, atRest } = before.current;
    before.current = view;
    const logged = (notes: Note[]): Note[] => notes.filter((note) => isWorthLogging(note) && note.kind !== "round");
    const fresh = view.moves === moves + 1 ? logged(view.log.slice(log.length - Number(!atRest))) : [];
    return fresh.length > 0 ? fresh.slice(-MOST_LATEST) : logged(view.log).slice(-1);
  }, [view]);
}

function Stages({ name, stages, stage }: NonNullable<TableView["adventure"]>): JSX.Element {
  return (
    <ol class="stages" aria-label={name}>
      {stages.map((label, at) => (
        <li key={at} class={at < stage ? "passed" : undefined} aria-current={at === stage && "step"}>
          {label}
        </li>
      ))}
    </ol>
  );
}

function GameInProgress({ state }: { state: TableState }): JSX.Element {
  const { view, notices } = state;
  const { prompt, round, moves, adventure } = view;
  const dialog = useSignal<GmDialog | { name?: string } | undefined>(undefined);
  const close = (): void => (dialog.value = undefined);
  const open = (opened: GmDialog): void => void (dialog.value = opened);
  const Opened = typeof dialog.value === "string" ? DIALOGS[dialog.value] : undefined;
  const latest = useLatest(state);
  const [settings, setSettings] = usePending(view.settings, (to) =>
    queueSettings(() => moveWithTypedFaces({ do: "settings", ...to })),
  );
  const isOver = prompt.kind === "rest" && prompt.next === undefined;
  return (
    <div class="game column" ref={useKeptFocus(state)} aria-busy={tableTask.running.value}>
      <div class="row moves">
        <h3>{round > 0 && !isOver ? `Round ${round}` : (adventure?.name ?? view.game)}</h3>
        <Button small icon="undo" disabled={moves === 0} onClick={undo}>
          Undo
        </Button>
        <Button small disabled={isOver} onClick={() => moveWithTypedFaces({ do: "step" })}>
          Step
        </Button>
        <Button small disabled={isOver} onClick={() => moveWithTypedFaces({ do: "finish" })}>
          Finish
        </Button>
        <Button small icon="die" disabled={!view.atRest} onClick={() => open("test")}>
          Test
        </Button>
      </div>
      {adventure && <Stages {...adventure} />}
      {notices.length > 0 && <Notice tone="warning">{notices.join(" ")}</Notice>}
      <SwapNotice state={state} />
      {tableTask.errors.value && typeof dialog.value !== "object" && (
        <div role="alert">
          <DiagnosticList diagnostics={tableTask.errors.value} />
          <p class="faint">The game is as it was before that.</p>
        </div>
      )}
      <div class="board">
        <div class="column">
          <section class="card column prompt" aria-label="Now">
            <PromptFor state={state} onOpen={open} />
            <p class="latest" role="status">
              {latest.map((note, index) => (
                <NoteSummary key={index} note={note} />
              ))}
              <span class="unseen">
                {prompt.kind === "dice" ? prompt.purpose : "who" in prompt && `Next: ${prompt.who}`}
              </span>
            </p>
          </section>
          <Creatures view={view} onOpen={(name) => (dialog.value = { name })} onJoin={() => open("join")} />
          <Settings
            settings={settings}
            sides={[...new Set([...view.creatures.map(({ side }) => side), ...(adventure ? [2] : [])])].sort(
              (a, b) => a - b,
            )}
            onChange={setSettings}
          />
          <div class="row spread">
            <span class="faint">
              {view.game}
              {view.houseRules.length > 0 && ` with ${listed(view.houseRules, "and", MOST_HOUSE_RULES)}`}, seed{" "}
              {view.seed}
            </span>
            <Button look="quiet" small icon="download" onClick={downloadGame}>
              Download the game
            </Button>
          </div>
        </div>
        <Log view={view} />
      </div>
      {Opened && <Opened state={state} onClose={close} />}
      {typeof dialog.value === "object" && <OverrideDialog name={dialog.value.name} state={state} onClose={close} />}
    </div>
  );
}

export function Play(): JSX.Element {
  const state = tableTask.answer.value;
  if (state) return <GameInProgress state={state} />;
  if (tableTask.running.value) return <p class="faint">Opening the game…</p>;
  return (
    <div class="card column">
      <h2>{savedGame.value ? "The game in progress is not open" : "No game is in progress"}</h2>
      <DiagnosticList diagnostics={tableTask.errors.value} />
      <div class="row">
        <Button look="primary" onClick={() => showSection("encounter")}>
          Set up an encounter
        </Button>
        <Button icon="upload" onClick={pickFiles}>
          Open a saved game
        </Button>
        {savedGame.value && <Button onClick={openSavedGame}>Try it again</Button>}
        {savedGame.value && (
          <Button icon="download" onClick={downloadGame}>
            Download the game
          </Button>
        )}
      </div>
    </div>
  );
}
