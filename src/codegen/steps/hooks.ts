import { conjuncts, type Hook, OUT, subjectOf, type Watch } from "../../graph/index.ts";
import {
  ACTOR,
  CAUSE,
  CAUSE_HOLDER,
  type CreatureId,
  type Machine,
  NOBODY,
  type Read,
  TARGET,
} from "../../vm/index.ts";
import { jump, type Label } from "../assembler.ts";
import { type EmitContext, emitStopped, type HeldHook } from "../context.ts";
import { type Env, link } from "../env.ts";
import { linkCondition } from "../formulas/formulas.ts";
import { everyone, linkRelation } from "../formulas/groups.ts";
import { explainCondition } from "../formulas/reasons.ts";
import { emitBranch } from "./choices.ts";
import { type Check, firstRefusal, linkPrice, linkRequires } from "./gates.ts";
import { costsOf, emitTriggers } from "./triggers.ts";

/** Stands in the holder's register while a rule runs. */
const RULE_HOLDER = -1;
const ONLY_RULE = [RULE_HOLDER];
const NO_HOLDERS: readonly number[] = [];

const envOf = ({ frame }: EmitContext): Env => ({ ...frame.env, me: (machine) => machine.get(frame.holder) });
const onlyMe = (watch: Watch | undefined): boolean => watch?.length === 1 && watch[0] === "me";

const takesSides = (watch: Watch = []): boolean => watch.length > 0 && !watch.includes("anyone") && !onlyMe(watch);

/** Whether a hook leaves out the happenings of those who are Out. */
export const mindsOut = ({ by, on, evenIfOut }: Hook): boolean => !evenIfOut && (takesSides(by) || takesSides(on));

/** Who keeps a holder's hook from running, by being Out. `wasOut` has a bit each for the actor and the target. */
function linkFallen({ hook }: HeldHook, { linker: { stats } }: EmitContext, wasOut?: Read) {
  if (!takesSides(hook.by) && !takesSides(hook.on)) return undefined;
  const watched = [
    { watch: hook.by, role: ACTOR, bit: 1 },
    { watch: hook.on, role: TARGET, bit: 2 },
  ].filter(({ watch }) => mindsOut(hook) && takesSides(watch));
  return (machine: Machine, holder: CreatureId): number => {
    const looksOn = holder !== machine.get(ACTOR) && holder !== machine.get(TARGET);
    if (looksOn && stats.isOut(machine, holder)) return holder;
    for (const { role, bit } of watched) {
      const other = machine.get(role);
      // One who fell in this very happening is still watched afterwards.
      if (other !== holder && stats.isOut(machine, other) && (!wasOut || wasOut(machine) & bit)) return other;
    }
    return NOBODY;
  };
}

type Missed = (fallen: number) => void;

/** Those who hold the hook and are watching this happening. */
function linkHolders(
  held: HeldHook,
  context: EmitContext,
  wasOut?: Read,
): (machine: Machine, missed?: Missed) => readonly number[] {
  const { feature, hook } = held;
  const { stats } = context.linker;
  const id = stats.layout.featureId(feature.name);
  if (feature.kind === "rule" && !takesSides(hook.by) && !takesSides(hook.on)) return () => ONLY_RULE;
  const by = linkRelation(hook.by ?? ["anyone"], stats);
  const on = linkRelation(hook.on ?? ["anyone"], stats);
  const fallenFor = linkFallen(held, context, wasOut);
  if (feature.kind === "rule")
    return (machine) =>
      by(machine, NOBODY, machine.get(ACTOR)) &&
      on(machine, NOBODY, machine.get(TARGET)) &&
      !fallenFor?.(machine, NOBODY)
        ? ONLY_RULE
        : [];
  const sole = onlyMe(hook.by) ? ACTOR : onlyMe(hook.on) ? TARGET : undefined;
  return (machine, missed) => {
    const holds = stats.holds(id);
    const actor = machine.get(ACTOR);
    const target = machine.get(TARGET);
    // What has neither actor nor target, such as a new round, happens to everyone.
    if (actor === NOBODY && target === NOBODY) return everyone(machine).filter((holder) => holds(machine, holder));
    if (sole === undefined) machine.spend(machine.creatures);
    else if (!holds(machine, machine.get(sole))) return NO_HOLDERS;
    return (sole === undefined ? everyone(machine) : [machine.get(sole)]).filter((holder) => {
      if (!holds(machine, holder) || !by(machine, holder, actor) || !on(machine, holder, target)) return false;
      const fallen = fallenFor ? fallenFor(machine, holder) : NOBODY;
      if (fallen !== NOBODY) missed?.(fallen);
      return fallen === NOBODY;
    });
  };
}

/** The `require` lines of a `before` hook, which are checked before anything happens. */
export function linkHookRequires(held: HeldHook, context: EmitContext): Check {
  const { frame } = context;
  const env = envOf(context);
  const holders = linkHolders(held, context);
  const applies = linkCondition(held.hook.condition, env);
  const checks = linkRequires(held.hook.gate, env);
  return (machine, worded) => {
    let refusal: string | undefined;
    for (const holder of holders(machine)) {
      machine.set(frame.holder, holder);
      if (applies(machine)) refusal ??= firstRefusal(checks, machine, worded);
    }
    machine.set(frame.holder, NOBODY);
    return refusal && `${refusal} (${held.feature.name})`;
  };
}

/** A replacement never applies to what it caused. */
const causedThis = (machine: Machine, id: number, holder: CreatureId): boolean =>
  machine
    .frames()
    .some((frame) => machine.stack[frame + CAUSE] === id && machine.stack[frame + CAUSE_HOLDER] === holder);

/** A hook nearly applied if some of its condition held, or if what failed is more than a tag or an option. */
function noteUnused(machine: Machine, { feature, hook }: HeldHook, env: Env, refusal: string | undefined): void {
  const parts = hook.condition ? conjuncts(hook.condition) : [];
  const failed =
    refusal === undefined ? parts.findIndex((part) => !machine.observe(() => link(part, env)(machine))) : -1;
  const part = parts[failed];
  const isTag = part?.op === "part" && part.part === "tag";
  const far =
    failed >= 0 && (feature.kind === "rule" ? failed === 0 || isTag || part?.op === "holds" : failed === 0 && isTag);
  const whyNot = part ? explainCondition(machine, part, env) : (refusal ?? "");
  machine.onHook?.(hook.span, whyNot);
  machine.explanation?.add({
    kind: "unused",
    sort: feature.kind === "rule" ? "rule" : "feature",
    text: `not used: ${feature.name} (${whyNot})`,
    rule: feature.name,
    span: hook.span,
    minor: far || undefined,
  });
}

/** Runs a hook once for each holder. An `instead of` hook that applies goes on to `replaced`. */
export function emitHook(held: HeldHook, outer: EmitContext, wasOut: number | undefined, replaced?: Label): void {
  const { hook, feature, id } = held;
  const { frame, linker } = outer;
  const { assembler } = frame;
  const { span, steps, gate } = hook;
  if (steps.length === 0 && gate.costs.length === 0 && !replaced) return;
  const env = envOf(outer);
  const next = assembler.mark();
  const end = assembler.label();
  const context: EmitContext = { ...outer, env, within: held, stopped: next };
  const subject = subjectOf(hook) === "target" ? TARGET : ACTOR;
  const user: Read = feature.kind === "rule" ? (machine) => machine.get(subject) : env.me;
  const price = assembler.shared(() => linkPrice(gate, env, user, linker, feature.name));

  const holders = linkHolders(held, context, wasOut === undefined ? undefined : assembler.read(wasOut));
  const applies = linkCondition(hook.condition, env);
  const { checks } = price();
  const scan = (machine: Machine): void => {
    const last = machine.get(frame.holder);
    const missed: Missed | undefined =
      machine.explanation && last === NOBODY
        ? (fallen) => noteUnused(machine, held, env, `${env.stats.layout.nameOf(machine, fallen)} is ${OUT}`)
        : undefined;
    for (const holder of last === RULE_HOLDER ? NO_HOLDERS : holders(machine, missed)) {
      if ((holder > 0 && holder <= last) || (replaced && causedThis(machine, id, holder))) continue;
      machine.set(frame.holder, holder);
      const fits = applies(machine);
      const refusal = fits ? firstRefusal(checks, machine, machine.explanation !== undefined) : undefined;
      if (fits && refusal === undefined) return machine.onHook?.(span);
      if (machine.explanation) noteUnused(machine, held, env, refusal);
    }
    machine.set(frame.holder, NOBODY);
    jump(machine, end);
  };
  assembler.emit(span, scan, { jumps: [end] });

  const before = (): void => {
    if (gate.costs.length > 0 || gate.frequency) {
      assembler.emit(span, price().pay);
      emitTriggers(span, context, costsOf(gate));
    }
    if (replaced) emitStopped("replaced", span, context);
  };
  const after = (): void => replaced && assembler.goTo(span, replaced);
  const inner = { ...context, stopped: replaced ?? next };
  const [only] = steps;
  // A hook that is only a question has not fired if that is declined: it spends nothing, and replaces nothing.
  if (steps.length === 1 && only?.do === "branch" && only.otherwise.length === 0)
    emitBranch(only, inner, { before, after });
  else {
    before();
    linker.emit(steps, inner);
    after();
  }
  assembler.goTo(span, next);
  assembler.mark(end);
}

/** Explains why the `after` hooks of a happening that was prevented or replaced do not run. */
export function emitSkipped(hooks: readonly HeldHook[], context: EmitContext): void {
  const { frame } = context;
  const skipped = hooks.filter(({ hook }) => hook.timing === "after");
  if (skipped.length === 0) return;
  const env = envOf(context);
  const refusal = `the ${frame.happening?.name} did not take place`;
  frame.assembler.emit(skipped[0]!.hook.span, (machine) => {
    for (const held of machine.explanation ? skipped : []) {
      const { condition } = held.hook;
      const wouldRun = (holder: CreatureId): boolean => {
        machine.set(frame.holder, holder);
        return !condition || Boolean(machine.observe(() => link(condition, env)(machine)));
      };
      if (machine.observe(() => linkHolders(held, context)(machine))?.some(wouldRun))
        noteUnused(machine, held, env, refusal);
      machine.set(frame.holder, NOBODY);
    }
  });
}
