// Steps for which a hook waits, such as `before I gain Gold` or `before I become Stunned`. The step first starts that
// hook's event, and then makes what is left of the change.
import { ALLOWED, AMOUNT, type Formula, type Happening, type StepOf } from "../../graph/index.ts";
import { known } from "../../util/index.ts";
import { applyNow, NOBODY } from "../../vm/index.ts";
import { jump } from "../assembler.ts";
import type { EmitContext } from "../context.ts";
import { link } from "../env.ts";
import { prepare } from "./calls.ts";
import { describeChange } from "./triggers.ts";
import { emitPlainGive, emitPlainWrite } from "./world.ts";

const intercepts = (happening: Happening | undefined, track: string): boolean =>
  happening?.watch?.sort === "write" && happening.becoming === track;

export function emitWrite(step: StepOf<"write">, context: EmitContext): void {
  const { track, operation, span } = step;
  const { frame, env, linker } = context;
  const { assembler } = frame;
  const events = linker.stats.layout.reach.happenings.filter((one) => intercepts(one, track.name));
  // Such a hook's own steps do not start it again.
  if (events.length === 0 || intercepts(frame.happening, track.name)) return emitPlainWrite(step, context);

  const done = assembler.label();
  const name = `change of ${track.name}`;
  const amount: Formula = { op: "local", name };
  const register = frame.register({ name, own: false });
  for (const event of events) {
    const next = assembler.label();
    const callee = known(linker.callees.get(event.name));
    callee.exports.set(ALLOWED, { op: "part", part: "local", name: ALLOWED });
    callee.exports.set(AMOUNT, { op: "part", part: "value", name: AMOUNT });
    const owner = link(known(track.owner), env);
    const old = link(track, env);
    const by = link(step.amount, env);
    assembler.emit(
      span,
      (machine) => {
        const before = old(machine);
        const size =
          (applyNow(operation, before, by(machine), "number", linker.stats.store) - before) * (event.lost ? -1 : 1);
        if (size <= 0) return jump(machine, next);
        const creature = owner(machine);
        describeChange(machine, prepare(machine, callee, creature, NOBODY, 0), callee, creature, size, linker);
        machine.enter();
      },
      { jumps: [next] },
    );
    assembler.emit(
      span,
      (machine) => {
        const [allowed, size = 0] = machine.returned;
        // Lowering a gain never turns it into a loss.
        machine.set(register, Math.max(0, size));
        if (!allowed) jump(machine, done);
      },
      { writes: [register], jumps: [done] },
    );
    emitPlainWrite({ ...step, operation: event.lost ? "subtract" : "add", amount }, context);
    assembler.goTo(span, done);
    assembler.mark(next);
  }
  emitPlainWrite(step, context);
  assembler.mark(done);
}

export function emitGive(step: StepOf<"give">, context: EmitContext): void {
  const { feature, to, span } = step;
  const { frame, env, linker } = context;
  const { assembler } = frame;
  const { layout } = linker.stats;
  const done = assembler.label();
  for (const { name, watch, becoming = "" } of layout.reach.happenings) {
    if (watch?.sort !== "give" || frame.happening?.name === name) continue;
    if (feature.op === "feature" && feature.name !== becoming) continue;
    const next = assembler.label();
    const callee = known(linker.callees.get(name));
    callee.exports.set(ALLOWED, { op: "part", part: "local", name: ALLOWED });
    const watched = layout.featureId(becoming);
    const given = link(feature, env);
    const receiver = link(to, env);
    assembler.emit(
      span,
      (machine) => {
        const creature = receiver(machine);
        if (given(machine) !== watched || creature === NOBODY) return jump(machine, next);
        describeChange(machine, prepare(machine, callee, creature, NOBODY, 0), callee, creature, 0, linker);
        machine.enter();
      },
      { jumps: [next] },
    );
    assembler.goIf(span, ({ returned: [allowed] }) => !allowed, done);
    assembler.mark(next);
  }
  emitPlainGive(step, context);
  assembler.mark(done);
}
