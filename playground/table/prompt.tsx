// What the table is waiting for.
import type { JSX } from "preact";
import { type Prompt, type TableView, typedFaces } from "../engine/page.ts";
import { Button, TextField } from "../ui/controls.tsx";
import { Die } from "./dice.tsx";
import { makeMove, showSection } from "./game.ts";
import { facesSoFar, moveWithTypedFaces, isUnreadable, typedText } from "./real-dice.ts";

type PromptOf<Kind extends Prompt["kind"]> = { prompt: Prompt & { kind: Kind } };

/** A die with more sides than this is typed rather than tapped. */
const MOST_FACES = 20;

function Actions({ prompt: { who, actions, suggested } }: PromptOf<"action">): JSX.Element {
  const allowed = actions.filter(({ refusal }) => refusal === undefined);
  const refused = actions.filter(({ refusal }) => refusal !== undefined);
  const button = (action: string, target?: string, text?: string): JSX.Element => (
    <button
      key={target ?? action}
      type="button"
      class={`button ${suggested?.action === action && suggested.target === target ? "primary" : "plain"}`}
      title={text}
      onClick={() => makeMove({ do: "act", action, target })}
    >
      {target !== undefined && <span class="unseen">{action} on </span>}
      {target ?? action}
    </button>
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
        <Button look={suggested ? "plain" : "primary"} onClick={() => makeMove({ do: "pass" })}>
          Pass
        </Button>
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
        {question.replace(/\??$/, "?")}
      </h2>
      <div class="row">
        {options.map((answer, index) => (
          <Button
            key={index}
            look={answer === suggested ? "primary" : "plain"}
            onClick={() => makeMove({ do: "answer", answer })}
          >
            {answer}
          </Button>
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

function Rest({
  prompt: { text },
  view,
  onTest,
}: PromptOf<"rest"> & { view: TableView; onTest: () => void }): JSX.Element {
  const standing = new Set(view.creatures.filter(({ out }) => !out).map(({ side }) => side));
  return (
    <>
      <h2>{text ?? "No fight is under way"}</h2>
      <div class="row">
        <Button look={text ? "plain" : "primary"} icon="die" onClick={onTest}>
          Call for a test
        </Button>
        {standing.size > 1 && <Button onClick={() => makeMove({ do: "start fight" })}>Start the fight</Button>}
        <Button look={text ? "primary" : "plain"} onClick={() => showSection("encounter")}>
          New encounter
        </Button>
      </div>
    </>
  );
}

export function PromptFor({ view, onTest }: { view: TableView; onTest: () => void }): JSX.Element {
  const { prompt } = view;
  if (prompt.kind === "action") return <Actions prompt={prompt} />;
  if (prompt.kind === "question") return <Question prompt={prompt} />;
  if (prompt.kind === "dice") return <RealDice key={view.moves} prompt={prompt} />;
  return <Rest prompt={prompt} view={view} onTest={onTest} />;
}
