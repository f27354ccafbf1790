// `pick an action`: a person picks among the legal ones, or the `try` lines do.
import { DEFAULT_TACTIC, type Feature, type StepOf, type Try } from "../../graph/index.ts";
import { type CreatureId, type Machine, NOBODY, type Offer, PAYS, SIDE, TARGET } from "../../vm/index.ts";
import { jump } from "../assembler.ts";
import type { Callee, EmitContext, LinkedTry, Linker } from "../context.ts";
import { link, linkIf } from "../env.ts";
import { linkCondition, linkSomeone, linkTrackCell } from "../formulas/formulas.ts";
import { linkGroup } from "../formulas/groups.ts";
import { linkPreferences } from "../formulas/preferences.ts";
import { emitDrain, linkArguments, prepare } from "./calls.ts";
import { decide } from "./decide.ts";

const ACTION_QUESTION = "Which action?";
export const TARGET_QUESTION = "On whom?";

export function linkTactic(
  { call, condition, preferences, span }: Try,
  source: number,
  callee: Callee,
  linker: Linker,
): LinkedTry {
  const { env } = callee.frame;
  const pass = linkArguments(call, callee, env, linker);
  const only = linkIf(call.target, env);
  const holds = linkCondition(condition, env);
  const prefer = linkPreferences(preferences, env);
  // The best of all who could be aimed at is also the best of those who may be, so it is tried first. A track can be
  // read of anyone, which not every formula can.
  const triesBestFirst =
    !condition &&
    preferences.every(
      (one) => "key" in one && one.key.op === "stat" && one.key.owner?.op === "target" && linkTrackCell(one.key, env),
    );
  return {
    source,
    span,
    hasArguments: call.values.length + call.tags.length > 0,
    apply: (machine) => pass(machine, machine.frame),
    targets(machine) {
      const aim = (target: CreatureId): void => machine.set(TARGET, target);
      if (only) aim(only(machine));
      const legal = !only
        ? callee.targets(machine, triesBestFirst ? (candidates) => prefer(machine, candidates, aim)[0]! : undefined)
        : callee.refusal(machine, false) === undefined
          ? [only(machine)]
          : [];
      const fitting = legal.filter((target) => {
        aim(target);
        return holds(machine);
      });
      const best = prefer(machine, fitting, aim);
      aim(NOBODY);
      return best;
    },
  };
}

/** A creature tries its own tactic's lines, then any marked `first`, then its features', then the default tactic's. */
export function rankOfTry({ kind, name }: Feature, { first }: Try): number {
  if (kind === "tactic" && name !== DEFAULT_TACTIC) return 0;
  return first ? 1 : kind === "tactic" ? 3 : 2;
}

interface Pick {
  callee: Callee;
  target: CreatureId;
  tactic?: LinkedTry;
}

/** Enters the frame that an action would have, for as long as `look` takes. */
function speculate<T>(machine: Machine, callee: Callee, actor: CreatureId, look: () => T): T {
  prepare(machine, callee, actor, NOBODY, PAYS);
  machine.enter();
  try {
    return look();
  } finally {
    machine.leave();
  }
}

const isFree = ({ happening }: Callee): boolean =>
  happening.gate.costs.every(({ amount }) => amount.op === "number" && amount.value <= 0);

/** `taken` is the register that says whether a free action has been picked. */
function offerOf(machine: Machine, callee: Callee, actor: CreatureId, taken: number | undefined): Offer {
  const { name: action, target: aims } = callee.happening;
  const usedUp = taken !== undefined && machine.get(taken) !== 0;
  const useUp = (): void => (taken === undefined ? undefined : machine.set(taken, 1));
  if (usedUp) return { action, targets: [], refusal: "it costs nothing, so it is picked only once", usedUp, useUp };
  return speculate(machine, callee, actor, () => {
    const targets = callee.targets(machine);
    if (targets.length > 0) return { action, targets, usedUp, useUp };
    // The first that it could have been aimed at shows why not.
    machine.set(TARGET, (aims && linkGroup(aims, callee.frame.env).members(machine)[0]) ?? NOBODY);
    return { action, targets, refusal: machine.observe(() => callee.refusal(machine, true)), usedUp, useUp };
  });
}

export function emitAct({ who, repeats, until, span }: StepOf<"act">, context: EmitContext): void {
  const { frame, env, linker } = context;
  const { assembler } = frame;
  const { stats, barred } = linker;
  const actions = [...linker.callees.values()].filter(({ happening }) => happening.sort === "action");
  // An action that costs nothing is picked once, or a turn would never end.
  const taken = new Map(
    actions.filter((callee) => repeats && isFree(callee)).map((callee) => [callee, assembler.registers()]),
  );
  for (const register of taken.values()) assembler.assign(span, register, () => 0);
  emitDrain(span, context);
  const start = assembler.mark();
  const end = assembler.label();
  if (until) assembler.goIf(span, link(until, env), end);

  const chooser = linkSomeone(who, "one to pick an action", env);
  assembler.uses(...taken.values());
  const run = (machine: Machine): void => {
    const actor = chooser(machine);
    if (stats.isOut(machine, actor)) return jump(machine, end);
    machine.checkpoint();
    const isBarred = ({ happening }: Callee): boolean =>
      barred !== undefined &&
      barred.actions.includes(happening.name) &&
      barred.sides.includes(stats.layout.cell(machine, actor, SIDE));
    const isOpen = (callee: Callee): boolean =>
      !isBarred(callee) && (!taken.has(callee) || !machine.get(taken.get(callee)!));
    decide<Pick | undefined>(machine, {
      form: "action",
      describe: (pick) => ({ action: pick?.callee.happening.name, value: pick?.target ?? NOBODY }),
      isPermitted: (pick) => !pick?.callee.happening.needsPermission,
      givesMore: (pick) => pick?.tactic?.hasArguments === true,
      question: ACTION_QUESTION,
      who: actor,
      options: () => [
        ...actions
          .filter(isOpen)
          .flatMap((callee) =>
            speculate(machine, callee, actor, () => callee.targets(machine)).map((target) => ({ callee, target })),
          ),
        undefined,
      ],
      offers: () => actions.map((callee) => offerOf(machine, callee, actor, taken.get(callee))),
      label: (pick) =>
        !pick
          ? "Pass"
          : pick.callee.happening.name +
            (pick.target === NOBODY ? "" : ` on ${stats.layout.nameOf(machine, pick.target)}`),
      automatic() {
        for (const { callee, tactic } of linker.tries) {
          if (!isOpen(callee) || (tactic.source && !stats.holds(tactic.source)(machine, actor))) continue;
          const targets = speculate(machine, callee, actor, () => {
            tactic.apply(machine);
            return tactic.targets(machine);
          });
          if (targets.length > 0) return targets.map((target) => ({ callee, target, tactic }));
        }
        return [undefined];
      },
      commit(pick) {
        if (!pick) return jump(machine, end);
        const { callee, target, tactic } = pick;
        if (taken.has(callee)) machine.set(taken.get(callee)!, 1);
        prepare(machine, callee, actor, NOBODY, PAYS);
        machine.enter();
        tactic?.apply(machine);
        machine.set(TARGET, target);
      },
    });
  };
  assembler.emit(span, run, { jumps: [end], marks: "pick" });
  emitDrain(span, context);
  if (repeats) assembler.goTo(span, start);
  assembler.mark(end);
}
