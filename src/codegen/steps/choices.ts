// The steps that ask a question: `may`, `choose` and open values. In automatic play the `answer` lines reply.
import { DEFAULT_TACTIC, type Question, type Sort, type StepOf } from "../../graph/index.ts";
import { fail, keyOf } from "../../syntax/index.ts";
import type { Machine } from "../../vm/index.ts";
import { jump, type Label } from "../assembler.ts";
import { type EmitContext, originOf } from "../context.ts";
import { type Env, link } from "../env.ts";
import { linkCondition, linkSomeone } from "../formulas/formulas.ts";
import { type LinkedGroup, linkGroup } from "../formulas/groups.ts";
import { linkPreferences } from "../formulas/preferences.ts";
import { explainCondition } from "../formulas/reasons.ts";
import { decide } from "./decide.ts";
import { firstRefusal, linkPrice, linkRequires } from "./gates.ts";
import { costsOf, emitTriggers } from "./triggers.ts";

/** A creature's own tactic answers first, then the default one, then its features. */
function linkAnswers({ answers, asks }: Question, env: Env, inner: Env, { linker: { stats } }: EmitContext) {
  const { layout } = stats;
  const rank = (source: string): number =>
    layout.feature(layout.featureId(source)).kind !== "tactic" ? 2 : source === DEFAULT_TACTIC ? 1 : 0;
  const me = link(asks, env);
  return answers
    .toSorted((a, b) => rank(a.source) - rank(b.source))
    .map((answer) => {
      const source = layout.featureId(answer.source);
      const applies = (machine: Machine): boolean => stats.holds(source)(machine, me(machine));
      return {
        answer,
        applies,
        value: answer.value && linkCondition(answer.value, env),
        prefer: linkPreferences(answer.preferences, inner),
      };
    });
}

/** Asks for one of a group, and hands it to `commit`. */
export function linkPicking(question: Question, group: LinkedGroup, sort: Sort, context: EmitContext) {
  const { env, linker } = context;
  const who = link(question.asks, env);
  const answers = linkAnswers(question, env, group.inner, context);
  return (
    machine: Machine,
    options: number[],
    span: StepOf<"choose">["span"],
    commit: (option: number) => void,
    quietly = false,
  ): void => {
    const label = (option: number): string => linker.stats.show(machine, option, sort);
    decide(machine, {
      form: sort,
      question: question.label,
      who: who(machine),
      options: () => options,
      describe: (value) => ({ value }),
      label,
      automatic() {
        for (const { applies, value, prefer } of answers) {
          if (!applies(machine)) continue;
          if (!value) return prefer(machine, options, (option) => (group.variable.value = option));
          if (options.includes(value(machine))) return [value(machine)];
        }
        return options.slice(0, 1);
      },
      commit(option) {
        if (!quietly)
          machine.explanation?.add({
            kind: "choice",
            text: `${question.label}: ${label(option)}`,
            why: context.within?.feature.name,
            ...originOf(context, span),
          });
        commit(option);
      },
    });
  };
}

export function emitChoose({ question, into, sort, from, span }: StepOf<"choose">, context: EmitContext): void {
  const { frame, env } = context;
  const register = frame.register({ name: into, own: false });
  const group = linkGroup(from, env);
  const pick = linkPicking(question, group, sort, context);
  const run = (machine: Machine): void => {
    const options = group.members(machine);
    if (options.length > 0) return pick(machine, options, span, (option) => machine.set(register, option));
    if (sort === "number")
      fail({
        code: "no-options",
        message: `There is no number to choose for ${question.label}.`,
        hint: "The range is empty. Check for that first with `if`.",
      });
    machine.set(register, 0);
  };
  frame.assembler.emit(span, run, { writes: [register] });
}

/** `may`, and `choose` with options. `taken` emits what comes before and after the steps of an option that is taken. */
export function emitBranch(
  step: StepOf<"branch">,
  context: EmitContext,
  taken?: { before(): void; after(): void },
): void {
  const { question, optional, span } = step;
  const { frame, env, linker } = context;
  const { assembler } = frame;
  const origin = originOf(context, span);
  const declined = assembler.label();
  const end = assembler.label();
  const who = linkSomeone(question.asks, `one to ask about "${question.label}"`, env);
  const options = step.options.map((option) => {
    const price = assembler.shared(() => linkPrice(option.gate, env, link(question.asks, env), linker, origin.rule));
    return {
      ...option,
      price,
      checks: [...linkRequires(option.gate, env), ...price().checks],
      start: assembler.label(),
    };
  });
  const no = { label: "no", start: declined };
  const answers = linkAnswers(question, env, env, context);
  const unused = (machine: Machine, reason: string): void =>
    void machine.explanation?.add({
      kind: "unused",
      text: `not used: ${[...new Set([origin.rule, question.label])].filter(Boolean).join(", ")} (${reason})`,
      ...origin,
    });

  const run = (machine: Machine): void => {
    const open: { label: string; start: Label }[] = options.filter(
      ({ checks }) => firstRefusal(checks, machine, false) === undefined,
    );
    if (open.length === 0) {
      if (machine.explanation && options[0]) unused(machine, firstRefusal(options[0].checks, machine, true) ?? "");
      return jump(machine, declined);
    }
    const answer = answers.find(({ applies }) => applies(machine));
    decide(machine, {
      form: optional ? "may" : "option",
      question: question.label,
      who: who(machine),
      options: () => (optional ? [...open, no] : open),
      label: ({ label }) => label,
      automatic() {
        const value = answer?.value?.(machine);
        if (optional) return value === 0 ? [no] : open;
        return [
          open.find(({ label }) => value !== undefined && keyOf(label) === keyOf(linker.stats.store.text(value))) ??
            open[0]!,
        ];
      },
      commit(option, asked) {
        jump(machine, option.start);
        if (!machine.explanation) return;
        const chooser = linker.stats.layout.nameOf(machine, who(machine));
        const reason = answer?.answer.value;
        if (option === no)
          unused(
            machine,
            asked || !reason || reason.op === "flag"
              ? `${chooser} declines`
              : `${chooser} declines: ${explainCondition(machine, reason, env)}`,
          );
        else
          machine.explanation.add({
            kind: "choice",
            text: `${chooser} chooses ${optional ? question.label : option.label}`,
            why: origin.rule,
            ...origin,
          });
      },
    });
  };
  assembler.emit(span, run, { jumps: [declined, ...options.map(({ start }) => start)], final: true });
  for (const { start, price, gate, steps } of options) {
    assembler.mark(start);
    taken?.before();
    if (gate.costs.length > 0 || gate.frequency) {
      assembler.emit(span, price().pay);
      emitTriggers(span, context, costsOf(gate));
    }
    linker.emit(steps, context);
    taken?.after();
    assembler.goTo(span, end);
  }
  assembler.mark(declined);
  linker.emit(step.otherwise, context);
  assembler.mark(end);
}
