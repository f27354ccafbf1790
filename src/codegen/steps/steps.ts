import type { Step, StepOf } from "../../graph/index.ts";
import { fail } from "../../syntax/index.ts";
import { TARGET } from "../../vm/index.ts";
import { type EmitContext, emitStopped, originOf } from "../context.ts";
import { link } from "../env.ts";
import { linkCondition } from "../formulas/formulas.ts";
import { linkMessage, why } from "../formulas/reasons.ts";
import { emitAct } from "./actions.ts";
import { emitCall } from "./calls.ts";
import { emitBranch, emitChoose } from "./choices.ts";
import { emitForEach, emitRepeat } from "./loops.ts";
import { emitOrder } from "./order.ts";
import { emitReroll, emitRoll } from "./rolls.ts";
import { emitDecide, emitModify, emitSettle, emitTag } from "./values.ts";
import { emitGive, emitSummon, emitTake, emitWrite } from "./world.ts";

function emitIf({ condition, yes, no, span }: StepOf<"if">, site: EmitContext): void {
  const { asm } = site.frame;
  const [other, end] = [asm.label(), asm.label()];
  const holds = linkCondition(condition, site.env);
  asm.goIf(span, (machine) => !holds(machine), other);
  emitSteps(yes, site);
  if (no.length > 0) asm.goTo(span, end);
  asm.mark(other);
  emitSteps(no, site);
  asm.mark(end);
}

function emitStep(step: Step, site: EmitContext): void {
  const { frame, env } = site;
  const { asm } = frame;
  const { span } = step;
  const origin = originOf(site, span);
  switch (step.do) {
    case "roll":
      return emitRoll(step, site);
    case "reroll":
    case "explode":
      return emitReroll(step, site);
    case "let":
      return asm.assign(span, frame.register({ name: step.name, own: false }), link(step.value, env));
    case "settle":
      emitSettle(step.name, span, site);
      frame.slot(step.name).settled = true;
      return;
    case "decide":
      return emitDecide(step, site);
    case "after rolling":
      return site.afterRolling?.();
    case "modify":
      return emitModify(step, site);
    case "write":
      return emitWrite(step, site);
    case "set target": {
      const target = link(step.to, env);
      return asm.emit(span, (machine) => {
        const [old, now] = [machine.get(TARGET), target(machine)];
        machine.set(TARGET, now);
        machine.explanation?.add({
          kind: "target",
          text: `target ${[old, now].map((one) => env.stats.show(machine, one, "creature")).join(" → ")}`,
          why: origin.rule,
          ...origin,
        });
      });
    }
    case "set outcome": {
      const outcome = frame.outcomeId(step.to);
      return asm.emit(span, (machine) => {
        machine.set(frame.outcome, outcome);
        machine.explanation?.add({ kind: "outcome", text: `counts as ${step.to}`, why: origin.rule, ...origin });
      });
    }
    case "tag":
    case "untag":
      return emitTag(step, site);
    case "give":
      return emitGive(step, site);
    case "take":
      return emitTake(step, site);
    case "call":
      return emitCall(step, site);
    case "act":
      return emitAct(step, site);
    case "say": {
      const words = linkMessage(step.message, env);
      // Worked out even when unexplained, so that a fault in it shows either way.
      return asm.emit(span, (machine) => {
        const text = words(machine);
        machine.explanation?.add({ kind: "say", text, why: origin.rule, ...origin });
      });
    }
    case "if":
      return emitIf(step, site);
    case "no row": {
      const amount = link(step.amount, env);
      return asm.emit(span, (machine) =>
        fail({
          code: "no-row",
          message: `The table ${step.table} has no row for ${amount(machine)}.`,
          hint: "Add a row such as `on 11 or more:`, or end the table with `otherwise:`.",
        }),
      );
    }
    case "branch":
      return emitBranch(step, site);
    case "choose":
      return emitChoose(step, site);
    case "for each":
      return emitForEach(step, site);
    case "repeat":
      return emitRepeat(step, site);
    case "order":
      return emitOrder(step, site);
    case "summon":
      return emitSummon(step, site);
    case "prevent":
      emitStopped("prevented", span, site);
      return asm.goTo(span, site.prevented);
    case "stop":
      return asm.goTo(span, site.stopped);
    case "report": {
      const { formula } = step.value;
      const read = link(formula, env);
      return asm.emit(span, (machine) =>
        machine.pause({
          kind: "report",
          step,
          value: read(machine),
          why: () => why(machine, formula, env),
          proceed: () => machine.resume(),
        }),
      );
    }
    case "script dice":
    case "script answer":
      return asm.emit(span, (machine) => machine.pause({ kind: "script", step, proceed: () => machine.resume() }));
  }
}

export function emitSteps(steps: readonly Step[], site: EmitContext): void {
  for (const step of steps) emitStep(step, site);
}
