// What the page says to its user outside any pane: notices under the masthead, and questions in a dialog.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { diagnosticsOf } from "../workers/task.ts";
import { Button, Notice } from "./controls.tsx";
import { Dialog } from "./dialog.tsx";
import { Prose } from "./diagnostics.tsx";

interface Banner {
  tone?: "info" | "good" | "warning" | "error";
  text: string;
  actions?: Record<string, () => unknown>;
  /** The banner cannot be dismissed, and stays until it is withdrawn. */
  lasting?: boolean;
  /** The banner is about the open project, so it goes when another is opened. */
  ofProject?: boolean;
}

const messages = signal<ReadonlyMap<string, Banner>>(new Map());

/** A message replaces the last on its topic. */
export function announce(topic: string, message: Banner): void {
  messages.value = new Map(messages.peek()).set(topic, message);
}

export function withdraw(topic: string): void {
  if (messages.peek().has(topic)) messages.value = new Map([...messages.peek()].filter(([key]) => key !== topic));
}

export function withdrawProjectMessages(): void {
  messages.value = new Map([...messages.peek()].filter(([, { ofProject }]) => !ofProject));
}

export const errorText = (error: unknown): string =>
  diagnosticsOf(error)
    .slice(0, 3)
    .map(({ message, hint }) => `${message} ${hint}`)
    .join(" ");

interface Confirmation {
  title: string;
  text: string;
  /** The labels of the buttons. The last is the main one. */
  answers: string[];
  destroys?: boolean;
}

const question = signal<(Confirmation & { settle: (answer?: string) => void }) | undefined>(undefined);

/** Gives nothing if the question is cancelled. */
export function ask(asked: Confirmation): Promise<string | undefined> {
  question.peek()?.settle();
  return new Promise((resolve) => {
    const settle = (answer?: string): void => {
      question.value = undefined;
      resolve(answer);
    };
    question.value = { ...asked, settle };
  });
}

export function Messages(): JSX.Element {
  const asked = question.value;
  return (
    <aside class="messages" aria-label="Messages">
      {[...messages.value].map(([topic, { tone, text, actions = {}, lasting }]) => (
        <Notice
          key={topic}
          tone={tone}
          actions={
            <>
              {Object.entries(actions).map(([label, act]) => (
                <Button key={label} small onClick={act}>
                  {label}
                </Button>
              ))}
              {!lasting && <Button look="quiet" small icon="close" label="Dismiss" onClick={() => withdraw(topic)} />}
            </>
          }
        >
          <Prose text={text} />
        </Notice>
      ))}
      {asked && (
        <Dialog
          key={asked}
          title={asked.title}
          onClose={() => asked.settle()}
          actions={[undefined, ...asked.answers].map((answer) => (
            <Button
              key={answer}
              look={answer !== asked.answers.at(-1) ? "plain" : asked.destroys ? "danger" : "primary"}
              onClick={() => asked.settle(answer)}
            >
              {answer ?? "Cancel"}
            </Button>
          ))}
        >
          <p>{asked.text}</p>
        </Dialog>
      )}
    </aside>
  );
}
