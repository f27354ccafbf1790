import type { Span } from "../../../grammar/index.ts";
import type { Call, StepOf } from "../../graph/index.ts";
import { fail } from "../../syntax/index.ts";
import { known } from "../../util/index.ts";
import {
  ACTOR,
  BUSY,
  CAUSE,
  CAUSE_HOLDER,
  type CreatureId,
  DRY_RUN,
  FLAGS,
  type Machine,
  NOBODY,
  PAYS,
  type Register,
  TAGS,
  TARGET,
} from "../../vm/index.ts";
import type { Callee, EmitContext, Linker } from "../context.ts";
import { type Env, link, linkIf } from "../env.ts";

/** Writes what a `with` gives into the frame that starts at `at`. */
export function linkArguments(
  { tags, values }: Call,
  { frame }: Callee,
  env: Env,
  linker: Linker,
): (machine: Machine, at: number) => void {
  const linkedTags = tags.map((tag) => ({ place: linker.tags.at(tag.name), holds: linkIf(tag.if, env) }));
  const linkedValues = values.map(({ name, value }) => ({ base: frame.storageOf(name).base, read: link(value, env) }));
  return (machine, at) => {
    for (const { place, holds } of linkedTags) if (!holds || holds(machine)) machine.stack[at + place[0]]! |= place[1];
    for (const { base, read } of linkedValues) {
      machine.stack[at + base] = read(machine);
      machine.stack[at + base + 1] = 1;
    }
  };
}

/** Makes a frame ready above the current one, and says where. */
export function prepare(
  machine: Machine,
  { frame, happening }: Callee,
  actor: CreatureId,
  target: CreatureId,
  flags: number,
): number {
  const at = machine.prepare(frame.assembler.routine);
  machine.stack[at + ACTOR] = actor;
  machine.stack[at + TARGET] = target;
  // A fight that a table starts has turns like any other, so it does not count as part of that table.
  const busy = happening.hasRounds ? 0 : happening.sort === "event" ? machine.get(FLAGS) & BUSY : BUSY;
  machine.stack[at + FLAGS] = flags | busy;
  return at;
}

/** Runs what `then do` has queued, unless an action is still under way. Each runs from here, so a chain stays flat. */
export function emitDrain(span: Span, { frame }: EmitContext): void {
  frame.assembler.emit(span, (machine) => {
    const next = machine.get(FLAGS) & BUSY ? undefined : machine.queue.shift();
    if (!next) return;
    const at = machine.prepare(machine.routineOf(next));
    machine.stack.set(next, at);
    machine.repeatInstruction();
    machine.enter();
  });
}

function emitReturn({ keep, must, call, span }: StepOf<"call">, callee: Callee, { frame, linker }: EmitContext): void {
  const copies: [register: Register, from: number][] = [];
  const writes: number[] = [];
  const run = (machine: Machine): void => {
    const { refusal, returned } = machine;
    if (must === "happen" && refusal !== undefined) {
      fail({
        code: "not-allowed",
        message: `${call.happening} is not allowed: ${refusal || "a rule forbids it"}.`,
        hint: "Change who does it, to whom, or what they have.",
      });
    }
    if (must === "be refused" && refusal === undefined)
      fail({
        code: "was-allowed",
        message: `${call.happening} was allowed.`,
        hint: "`cannot` asks about `require` lines, costs and `once per`. To try a `prevent`, `do` it and expect that nothing changed.",
      });
    for (const [register, from] of copies) machine.set(register, returned[from] ?? 0);
  };
  if (keep === undefined && !must) return;
  frame.assembler.emit(span, run, { writes });
  // Which parts are read is known only once the lines below have been linked.
  linker.fixups.unshift(() => {
    for (const [key, { part, register }] of keep === undefined ? [] : frame.keptBy(keep)) {
      if (!callee.exports.has(key)) callee.exports.set(key, part);
      copies.push([register, [...callee.exports.keys()].indexOf(key)]);
      writes.push(register);
    }
  });
}

export function emitCall(step: StepOf<"call">, context: EmitContext): void {
  const { call, inherits, pays, queued, span } = step;
  const { frame, env, linker, within } = context;
  const callee = known(linker.callees.get(call.happening), call.happening);
  const actor = linkIf(call.actor, env);
  const target = linkIf(call.target, env);
  const pass = linkArguments(call, callee, env, linker);
  const holder = within && frame.assembler.read(frame.holder);
  const { words } = linker.tags;
  frame.assembler.emit(span, (machine) => {
    if (step.must) machine.checkpoint();
    const at = prepare(
      machine,
      callee,
      actor?.(machine) ?? NOBODY,
      target?.(machine) ?? NOBODY,
      (pays ? PAYS : 0) | (queued ? BUSY : 0) | (step.must === "be refused" ? DRY_RUN : 0),
    );
    const { stack } = machine;
    if (inherits) stack.copyWithin(at + TAGS, machine.frame + TAGS, machine.frame + TAGS + words);
    if (within && holder) [stack[at + CAUSE], stack[at + CAUSE_HOLDER]] = [within.id, holder(machine)];
    pass(machine, at);
    if (!queued) return machine.enter();
    machine.spend(10);
    machine.queue.push(stack.slice(at, at + callee.frame.assembler.routine.size));
  });
  if (queued) return;
  emitReturn(step, callee, context);
  emitDrain(span, context);
}
