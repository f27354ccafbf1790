import { fail, keyOf } from "../syntax/index.ts";
import { listed } from "../util/index.ts";
import type { Machine } from "./machine.ts";
import type { ChoiceRequest } from "./requests.ts";

/** Answers given in advance, by an example or a command. Other questions go to the tactic. */
export class ScriptedAnswers {
  private readonly answers = new Map<string, string>();

  attach(machine: Machine): Machine {
    machine.asks = (question) => this.answers.size > 0 && this.answers.has(keyOf(question));
    return machine;
  }

  add(question: string, answer: string): void {
    this.answers.set(keyOf(question), answer);
  }

  /** Equal answers have equal keys. */
  get key(): string {
    return this.answers.size > 0 ? JSON.stringify([...this.answers]) : "";
  }

  with(question: string, answer: string): ScriptedAnswers {
    const more = new ScriptedAnswers();
    for (const entry of [...this.answers, [question, answer] as const]) more.add(...entry);
    return more;
  }

  reply(choice: ChoiceRequest): void {
    const answer = this.answers.get(keyOf(choice.question)) ?? "";
    const option = choice.options.findIndex((one) => keyOf(one) === keyOf(answer));
    if (option < 0)
      fail({
        code: "bad-answer",
        message: `"${answer}" is not an answer to "${choice.question}" here.`,
        hint: `The options are ${listed(choice.options, "and")}.`,
      });
    choice.choose(option);
  }
}
