import { type Step, type StepOf, stepsIn } from "../../graph/index.ts";
import { fail } from "../../syntax/index.ts";
import { TARGET } from "../../vm/index.ts";
import type { Label } from "../assembler.ts";
import { type EmitContext, emitStopped, originOf } from "../context.ts";
import { link } from "../env.ts";
import { linkCondition } from "../formulas/formulas.ts";
import { linkMessage, explainCondition } from "../formulas/reasons.ts";
import { emitAct } from "./actions.ts";
import { emitCall } from "./calls.ts";
import { emitBranch, emitChoose } from "./choices.ts";
import { emitEncounter, emitPartyCheck, emitStage, emitSummon } from "./encounters.ts";
import { emitForEach, emitRepeat } from "./loops.ts";
import { emitOrder } from "./order.ts";
import { emitMoveCards, emitReroll, emitRoll } from "./rolls.ts";
import { emitDecide, emitModify, emitSettle, emitTag } from "./values.ts";
import { emitGive, emitWrite } from "./intercepts.ts";
import { emitTake } from "./world.ts";

/** With `done`, the steps go on there after `yes`. */
function emitIf({ condition, yes, no, span }: StepOf<"if">, context: EmitContext, done?: Label): void {
  const { assembler } = context.frame;
  const other = assembler.label();
  const end = assembler.label();
  const holds = linkCondition(condition, context.env);
  assembler.goIf(span, (machine) => !holds(machine), other);
  emitSteps(yes, context);
  if (done ?? no.length > 0) assembler.goTo(span, done ?? end);
  assembler.mark(other);
  emitSteps(no, context);
  assembler.mark(end);
}

function emitStep(step: Step, context: EmitContext): void {
  const { frame, env } = context;
  const { assembler } = frame;
  const { span } = step;
  const origin = originOf(context, span);
  switch (step.do) {
    case "roll":
      return emitRoll(step, context);
    case "reroll":
    case "explode":
      return emitReroll(step, context);
    case "move cards":
      return emitMoveCards(step, context);
    case "let":
      return assembler.assign(span, frame.register({ name: step.name, own: false }), link(step.value, env));
    case "settle":
      emitSettle(step.name, span, context);
      frame.storageOf(step.name).settled = true;
      return;
    case "decide":
      return emitDecide(step, context);
    case "after rolling":
      return context.afterRolling?.();
    case "modify":
      return emitModify(step, context);
    case "write":
      return emitWrite(step, context);
    case "set target": {
      const target = link(step.to, env);
      return assembler.emit(span, (machine) => {
        const old = machine.get(TARGET);
        const now = target(machine);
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
      return assembler.emit(span, (machine) => {
        machine.set(frame.outcome, outcome);
        machine.explanation?.add({ kind: "outcome", text: `counts as ${step.to}`, why: origin.rule, ...origin });
      });
    }
    case "tag":
    case "untag":
      return emitTag(step, context);
    case "give":
      return emitGive(step, context);
    case "take":
      return emitTake(step, context);
    case "call":
      emitCall(step, context);
      return frame.happening?.adventure ? emitPartyCheck(span, context) : undefined;
    case "act":
      return emitAct(step, context);
    case "say": {
      const words = linkMessage(step.message, env);
      // Worked out even when unexplained, so that a fault in it shows either way.
      return assembler.emit(span, (machine) => {
        const text = words(machine);
        machine.explanation?.add({ kind: "say", text, why: origin.rule, ...origin });
      });
    }
    case "if":
      return emitIf(step, context);
    case "no row": {
      const amount = link(step.amount, env);
      return assembler.emit(span, (machine) =>
        fail({
          code: "no-row",
          message: `The table ${step.table} has no row for ${amount(machine)}.`,
          hint: "Add a row such as `on 11 or more:`, or end the table with `otherwise:`.",
        }),
      );
    }
    case "branch":
      return emitBranch(step, context);
    case "choose":
      return emitChoose(step, context);
    case "for each":
      return emitForEach(step, context);
    case "repeat":
      return emitRepeat(step, context);
    case "order":
      return emitOrder(step, context);
    case "summon":
      return emitSummon(step, context);
    case "encounter":
      return emitEncounter(step, context);
    case "stage":
      return emitStage(step, context);
    case "prevent":
      emitStopped("prevented", span, context);
      return assembler.goTo(span, context.prevented);
    case "stop":
      return assembler.goTo(span, context.stopped);
    case "report": {
      const { formula } = step.value;
      const read = link(formula, env);
      return assembler.emit(span, (machine) =>
        machine.pause({
          kind: "report",
          step,
          value: read(machine),
          why: () => explainCondition(machine, formula, env),
          proceed: () => machine.resume(),
        }),
      );
    }
    case "script dice":
    case "script answer":
      return assembler.emit(span, (machine) =>
        machine.pause({ kind: "script", step, proceed: () => machine.resume() }),
      );
  }
}

function exclusiveRowsIn(steps: readonly Step[]): Step[] {
  const rows = steps.filter((step) => step.do === "if" && step.row);
  return stepsIn(rows).some((step) => step.do === "reroll" || step.do === "explode") ? [] : rows;
}

export function emitSteps(steps: readonly Step[], context: EmitContext): void {
  const { assembler, happening } = context.frame;
  // Just one row of a table fits, so it jumps past the others. The roll is then dead inside the row, and exact odds can
  // merge all the totals that lead there.
  const rows = new Set(happening?.rows && steps === happening.steps ? exclusiveRowsIn(steps) : []);
  const afterRows = assembler.label();
  for (const step of steps) {
    if (step.do === "if" && rows.delete(step)) {
      emitIf(step, context, afterRows);
      if (rows.size === 0) assembler.mark(afterRows);
    } else emitStep(step, context);
  }
}
