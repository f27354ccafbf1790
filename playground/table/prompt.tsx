// What the table is waiting for.
import type { ComponentChildren, JSX } from "preact";
import { hintText, type Move, percent, type Prompt, typedFaces } from "../engine/page.ts";
import { Button, Progress, Switch, TextField } from "../ui/controls.tsx";
import { DiagnosticList } from "../ui/diagnostics.tsx";
import { Die } from "./dice.tsx";
import { makeMove, showSection } from "./game.ts";
import { hint, hintFor, hintTask, wantsHints } from "./hints.ts";
import { advancedIn } from "./party-dialogs.tsx";
import type { TableState } from "./table.worker.ts";
import { facesSoFar, moveWithTypedFaces, isUnreadable, typedRoll, typedText } from "./real-dice.ts";

type PromptOf<Kind extends Prompt["kind"]> = { prompt: Prompt & { kind: Kind } };

/** A die with more sides than this is typed rather than tapped. */
const MOST_FACES = 20;

/** With a hint, it shows its chance, and is coloured if it is the one advised. */
function Option(props: { move: Move; suggested: boolean; title?: string; children: ComponentChildren }): JSX.Element {
  const { move, suggested, title, children } = props;
  const hinted = hintFor(move);
  return (
    <button
      type="button"
      class={`button ${(hinted?.advised ?? suggested) ? "primary" : "plain"}`}
      title={title}
      onClick={() => makeMove(move)}
    >
      {children}
      {hinted?.chance !== undefined && <span class="hinted"> {percent(hinted.chance)}</span>}
    </button>
  );
}

function Hints(): JSX.Element {
  return (
    <div class="hints">
      <div class="row spread">
        <Switch label="Hints" value={wantsHints.value} onChange={(on) => (wantsHints.value = on)} />
        <Progress task={hintTask} />
      </div>
      {hint.value && <p class="faint">{hintText(hint.value)}</p>}
      <DiagnosticList diagnostics={hintTask.errors.value} />
    </div>
  );
}

function Actions({ prompt: { who, actions, suggested } }: PromptOf<"action">): JSX.Element {
  const allowed = actions.filter(({ refusal }) => refusal === undefined);
  const refused = actions.filter(({ refusal }) => refusal !== undefined);
  const button = (action: string, target?: string, text?: string): JSX.Element => (
    <Option
      key={target ?? action}
      move={{ do: "act", action, target }}
      suggested={suggested?.action === action && suggested.target === target}
      title={text}
    >
      {target !== undefined && <span class="unseen">{action} on </span>}
      {target ?? action}
    </Option>
  );
  return (
    <>
      <h2>{who}'s turn</h2>
      {allowed
        .filter(({ targets }) => targets.length > 0)
        .map(({ name, targets, text }) => (
          <div key={name} class="aimed">
            <strong title={text}>{name}</strong>
            <div class="row">{targets.map((target) => button(name, target, text))}</div>
          </div>
        ))}
      <div class="row">
        {allowed.filter(({ targets }) => targets.length === 0).map(({ name, text }) => button(name, undefined, text))}
        <Option move={{ do: "pass" }} suggested={!suggested}>
          Pass
        </Option>
      </div>
      {refused.length > 0 && (
        <details class="faint" open={allowed.length === 0}>
          <summary>Not allowed: {refused.map(({ name }) => name).join(", ")}</summary>
          <ul class="refusals">
            {refused.map(({ name, refusal }) => (
              <li key={name}>
                <strong>{name}:</strong> {refusal}.
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

function Question({ prompt: { who, question, options, suggested } }: PromptOf<"question">): JSX.Element {
  return (
    <>
      <h2>
        {who !== undefined && `${who}: `}
        {options.includes("yes") ? question.replace(/\??$/, "?") : question}
      </h2>
      <div class="row">
        {options.map((answer, index) => (
          <Option key={index} move={{ do: "answer", answer }} suggested={answer === suggested}>
            {answer}
          </Option>
        ))}
      </div>
    </>
  );
}

function RealDice({ prompt: { purpose, dice, given } }: PromptOf<"dice">): JSX.Element {
  const shown = facesSoFar.value;
  const next = dice[shown?.length ?? 0] ?? dice[0];
  const sides =
    next?.faces ??
    Array.from({ length: next && next.sides <= MOST_FACES ? next.sides : 0 }, (_, at) => ({
      value: at + 1,
      name: String(at + 1),
    }));
  function tap(face: number): void {
    const sofar = [...(shown ?? []), face];
    const all = typedFaces(sofar.join(" "), dice) ?? sofar;
    typedText.value = `${all.join(" ")} `;
    if (all.length >= dice.length) makeMove({ do: "roll", faces: all });
  }
  function submit(event: Event): void {
    event.preventDefault();
    isUnreadable.value = !shown?.length;
    if (shown?.length) makeMove({ do: "roll", faces: shown });
  }
  return (
    <form class="column" onSubmit={submit}>
      <h2>{purpose}</h2>
      {given.length > 0 && (
        <p>
          So far: {given.join(" ")}. Roll {dice.length === 1 ? `one more ${dice[0]?.name}` : `${dice.length} more`}.
        </p>
      )}
      <div class="row to-end">
        <TextField
          label="They show"
          value={typedText.value}
          hint={dice
            .slice(0, 8)
            .map(({ name }) => name)
            .join(" ")}
          onChange={(text) => (typedText.value = text)}
        />
        <Button look="primary" submit>
          Enter
        </Button>
        <Button onClick={() => moveWithTypedFaces({ do: "roll" })}>Roll for me</Button>
      </div>
      {isUnreadable.value && <p role="alert">Give a number for each die, such as 6 2 3.</p>}
      {next && sides.length > 0 && (
        <div class="row faces" role="group" aria-label="Or press each face">
          {sides.map(({ value, name }) => (
            <button key={value} type="button" onClick={() => tap(value)}>
              <Die die={next.name} face={name} />
            </button>
          ))}
        </div>
      )}
    </form>
  );
}

function RealCards({ prompt: { purpose, dice, cards } }: PromptOf<"dice">): JSX.Element {
  const { given = [], left = [] } = cards ?? {};
  function submit(event: Event): void {
    event.preventDefault();
    const move = typedRoll();
    isUnreadable.value = !move;
    if (move) makeMove(move);
  }
  return (
    <form class="column" onSubmit={submit}>
      <h2>{purpose}</h2>
      {given.length > 0 && (
        <p>
          So far: {given.join(", ")}. Draw {dice.length} more.
        </p>
      )}
      <div class="row to-end">
        <TextField
          label={dice.length > 1 ? "The cards" : "The card"}
          value={typedText.value}
          hint={left.slice(-Math.min(2, dice.length)).join(", ")}
          suggestions={left}
          onChange={(text) => (typedText.value = text)}
        />
        <Button look="primary" submit>
          Enter
        </Button>
        <Button onClick={() => moveWithTypedFaces({ do: "roll" })}>Draw for me</Button>
      </div>
      {isUnreadable.value && <p role="alert">Name each card, with commas between.</p>}
      {left.length <= MOST_FACES && (
        <div class="row faces" role="group" aria-label="Or press each card">
          {left.map((card) => (
            <button key={card} type="button" onClick={() => makeMove({ do: "roll", cards: [card] })}>
              <Die die={card} face={card} />
            </button>
          ))}
        </div>
      )}
    </form>
  );
}

export type GmDialog = "test" | "join" | "rest" | "advancement";

interface PromptProps {
  state: TableState;
  onOpen: (dialog: GmDialog) => void;
}

function Rest({ prompt: { text, next }, state, onOpen }: PromptOf<"rest"> & PromptProps): JSX.Element {
  const { creatures } = state.view;
  const standing = new Set(creatures.filter(({ out }) => !out).map(({ side }) => side));
  const isSeated = text === undefined && next === undefined && state.view.scenes.every(({ result }) => !result);
  return (
    <>
      <h2>{next === undefined ? (text ?? "No fight is under way") : `Next: ${next}`}</h2>
      <div class="row">
        {next === undefined ? (
          <>
            <Button look={isSeated ? "plain" : "primary"} onClick={() => showSection("encounter")}>
              New encounter
            </Button>
            {standing.size > 1 && <Button onClick={() => makeMove({ do: "start fight" })}>Start the fight</Button>}
          </>
        ) : (
          <Button look="primary" onClick={() => makeMove({ do: "go on" })}>
            Go on
          </Button>
        )}
        {creatures.some(({ side }) => side === 1) && <Button onClick={() => onOpen("rest")}>Rest</Button>}
        <Button look={isSeated ? "primary" : "plain"} icon="die" onClick={() => onOpen("test")}>
          Call for a test
        </Button>
        {advancedIn(state).length > 0 && <Button onClick={() => onOpen("advancement")}>Keep advancement</Button>}
      </div>
    </>
  );
}

export function PromptFor({ state, onOpen }: PromptProps): JSX.Element {
  const { prompt, moves, canHint } = state.view;
  if (prompt.kind === "dice" && prompt.cards) return <RealCards key={moves} prompt={prompt} />;
  if (prompt.kind === "dice") return <RealDice key={moves} prompt={prompt} />;
  if (prompt.kind === "rest") return <Rest prompt={prompt} state={state} onOpen={onOpen} />;
  return (
    <>
      {prompt.kind === "action" ? <Actions prompt={prompt} /> : <Question prompt={prompt} />}
      {canHint && <Hints />}
    </>
  );
}
