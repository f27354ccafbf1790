// Steps that change the happening itself: its values, tags and outcome.
import { conjuncts, formulasIn, type Step, type StepOf, tracksSpentBy } from "../../graph/index.ts";
import { known } from "../../util/index.ts";
import { collect, flatten, type Machine } from "../../vm/index.ts";
import { type EmitContext, originOf } from "../context.ts";
import { link } from "../env.ts";

/** A rule that is named after the tag it answers is explained by the tag, and by whatever gave it: "Advantage, from Acrobat". */
function causeOf(machine: Machine, { within }: EmitContext): string | undefined {
  if (within?.feature.kind !== "rule" || !within.hook.condition) return within?.feature.name;
  for (const part of conjuncts(within.hook.condition)) {
    const given =
      part.op === "part" && part.part === "tag" ? machine.explanation?.level.tags.get(part.name) : undefined;
    if (given?.why === undefined || part.op !== "part") continue;
    given.minor = true;
    const cause = `${part.name}, from ${given.why}`;
    const { name } = within.feature;
    return ` ${name} `.includes(` ${part.name} `) ? cause : `${name} (${cause})`;
  }
  return within.feature.name;
}

export function emitModify({ name, operation, amount, layer, span }: StepOf<"modify">, context: EmitContext): void {
  const { frame, env } = context;
  const { stats } = env;
  const storage = frame.storageOf(name);
  const { sort, base } = storage.value;
  const tally = known(storage.tally);
  const by = link(amount, env);
  const read = frame.linkValue(storage);
  const waitsForDice =
    !storage.settled &&
    context.within?.hook.timing === "before" &&
    formulasIn(base).some(
      (part) => part.op === "local" || (part.op === "part" && part.part !== "value" && part.part !== "tag"),
    );
  // Armour pays for each point that it stops, so what it takes off must not be doubled, halved or limited afterwards.
  const hook = context.within?.hook;
  const soaks =
    hook !== undefined &&
    operation === "subtract" &&
    sort === "number" &&
    tracksSpentBy(hook).length > 0 &&
    formulasIn(hook.steps).some((part) => part.op === "part" && part.part === "value" && part.name === name);
  frame.assembler.emit(span, (machine) => {
    if (soaks) flatten(machine.stack, machine.frame + tally, () => read(machine));
    const old = machine.explanation && !waitsForDice ? machine.observe(() => read(machine)) : undefined;
    const change = by(machine);
    collect(machine.stack, machine.frame + tally, operation, change, layer, sort, stats.store);
    if (!machine.explanation) return;
    const now = old === undefined ? undefined : machine.observe(() => read(machine));
    const show = (value: number): string => stats.show(machine, value, sort);
    const pending = `${name}: ${operation} ${operation === "set" || operation === "add" || operation === "subtract" ? show(change) : change}`;
    const text =
      old === undefined || now === undefined
        ? pending
        : old === now
          ? `${name} stays ${show(now)}`
          : `${name} ${show(old)} → ${show(now)}`;
    const idle = old === now && old !== undefined && (operation === "at least" || operation === "at most");
    machine.explanation.add({
      kind: "value",
      text,
      why: causeOf(machine, context),
      minor: idle || undefined,
      ...originOf(context, span),
    });
  });
}

export function emitTag(step: StepOf<"tag" | "untag">, context: EmitContext): void {
  const { name, span } = step;
  const [register, mask] = context.linker.tags.at(name);
  context.frame.assembler.emit(span, (machine) => {
    const old = machine.get(register);
    machine.set(register, step.do === "tag" ? old | mask : old & ~mask);
    const { explanation } = machine;
    if (!explanation) return;
    const idle = old === machine.get(register);
    const text = step.do === "untag" ? `no longer ${name}` : idle ? `already ${name}` : name;
    const note = explanation.add({
      kind: "tag",
      text,
      why: causeOf(machine, context),
      minor: (idle && step.do === "untag") || undefined,
      ...originOf(context, span),
    });
    if (!idle) explanation.level.tags.set(name, note);
  });
}

export function emitSettle(name: string, span: Step["span"], { frame }: EmitContext, leniently = false): void {
  const storage = frame.storageOf(name);
  const fixed = frame.assembler.read(storage.base + 1);
  const formula = storage.formula();
  frame.assembler.emit(span, (machine) => {
    if (!fixed(machine))
      machine.set(storage.base, leniently ? (machine.observe(() => formula(machine)) ?? 0) : formula(machine));
    machine.set(storage.base + 1, 1);
  });
}

export function emitDecide({ span }: Step, { frame, env }: EmitContext): void {
  const outcome = env.part({ op: "part", part: "outcome", name: "outcome" });
  frame.assembler.emit(span, (machine) => {
    machine.set(frame.outcome, outcome(machine));
    if (!machine.explanation) return;
    const text = env.stats.show(machine, machine.get(frame.outcome), "outcome");
    const last = machine.explanation.level.notes.findLast(({ kind, minor }) => kind !== "unused" && !minor);
    if (last?.kind === "roll" && last.why === undefined) last.why = text;
    else machine.explanation.add({ kind: "outcome", text, span });
  });
  frame.decided = true;
}
