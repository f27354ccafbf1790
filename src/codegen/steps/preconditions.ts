// Whether a happening can go ahead, and what must be settled first: its target and its open values.
import { formulasIn, givesOut, OUT } from "../../graph/index.ts";
import { article } from "../../util/index.ts";
import {
  ACTOR,
  CALLER,
  type CreatureId,
  DRY_RUN,
  FLAGS,
  type Machine,
  NOBODY,
  PAYS,
  TAGS,
  TARGET,
} from "../../vm/index.ts";
import { type Callee, type EmitContext, ruleThatStarted } from "../context.ts";
import { linkIf } from "../env.ts";
import { linkRelation, linkGroup } from "../formulas/groups.ts";
import { explainCondition } from "../formulas/reasons.ts";
import type { StatEvaluator } from "../state/stats.ts";
import { TARGET_QUESTION } from "./actions.ts";
import { linkPicking } from "./choices.ts";
import { decide } from "./decide.ts";
import { type Check, firstRefusal, linkCosts, linkFrequency, linkRequires } from "./gates.ts";
import { linkHookRequires } from "./hooks.ts";
import { costsOf, emitTriggers } from "./triggers.ts";

const pays = (machine: Machine): boolean => (machine.get(FLAGS) & PAYS) !== 0;

function whyOut(machine: Machine, creature: CreatureId, stats: StatEvaluator): string {
  const { layout } = stats;
  const cause = layout.reach.features.find(
    (feature) => givesOut(feature) && stats.holds(layout.featureId(feature.name))(machine, creature),
  );
  machine.self = creature;
  const because = cause?.threshold ? `, as ${explainCondition(machine, cause.threshold, stats.env)}` : "";
  return `${layout.nameOf(machine, creature)} is ${cause?.name ?? OUT}${because}`;
}

/** What holds whoever the target is. */
function linkActorChecks({ happening }: Callee, { linker: { stats } }: EmitContext): Check[] {
  const { name, within, removed, sort } = happening;
  const actorName = (machine: Machine): string => stats.layout.nameOf(machine, machine.get(ACTOR));
  if (removed) return [() => `${name} has been removed`];
  if (sort !== "action") return [];
  const home = within === undefined ? undefined : stats.layout.featureId(within);
  return [
    (machine, worded) => {
      const actor = machine.get(ACTOR);
      if (actor === NOBODY) return "nobody does it";
      if (home !== undefined && !stats.holds(home)(machine, actor))
        return worded ? `${actorName(machine)} has no ${within}` : "";
      return stats.isOut(machine, actor) ? (worded ? whyOut(machine, actor, stats) : "") : undefined;
    },
  ];
}

/** A rule's `do` may aim an action at anyone still standing. One who picks it must keep to its `target` line. */
function linkTargetCheck({ happening: { target: group } }: Callee, { env, linker }: EmitContext): Check[] {
  if (group?.of !== "creatures") return [];
  const { stats } = env;
  const { has, inner } = linkGroup(group, env);
  const fits = linkRelation(group.crowds, stats);
  const wanted = group.crowds.map((relation) => (relation === "me" ? "the actor" : article(relation))).join(" or ");
  return [
    (machine, worded) => {
      const target = machine.get(TARGET);
      const out = !group.evenIfOut && stats.isOut(machine, target);
      if (target !== NOBODY && (pays(machine) ? has(machine, target) : !out)) return undefined;
      if (!worded || target === NOBODY) return "there is nobody to aim it at";
      const name = stats.layout.nameOf(machine, target);
      return out
        ? whyOut(machine, target, linker.stats)
        : !fits(machine, machine.get(ACTOR), target) || !group.where
          ? `${name} is not ${wanted}`
          : explainCondition(machine, group.where, inner);
    },
  ];
}

/** The tags that a happening has by being what it is. */
function linkOwnTags({ happening }: Callee, { env, linker }: EmitContext): (machine: Machine) => void {
  const tags = [...happening.lineage.map((name) => ({ name, if: undefined })), ...happening.tags].map((tag) => ({
    place: linker.tags.at(tag.name),
    holds: linkIf(tag.if, env),
  }));
  return (machine) => {
    for (const { place, holds } of tags)
      if (!holds || holds(machine)) machine.stack[machine.frame + place[0]]! |= place[1];
  };
}

function linkPreconditions(callee: Callee, context: EmitContext) {
  const { frame, env, linker } = context;
  const { happening } = callee;
  const costs = linkCosts(happening.gate, env, linker);
  const frequency = linkFrequency(happening.gate, env.me, linker);
  const tag = linkOwnTags(callee, context);
  const first = linkActorChecks(callee, context);
  const checks: Check[] = [
    ...linkTargetCheck(callee, context),
    ...linkRequires(happening.gate, env),
    ...callee.hooks.filter(({ hook }) => hook.gate.requires.length > 0).map((held) => linkHookRequires(held, context)),
    ...frequency.checks,
    (machine, worded) => (pays(machine) ? firstRefusal(costs.checks, machine, worded) : undefined),
  ];
  const open = [...frame.values.values()].flatMap((storage) =>
    storage.value.open ? [{ storage, ...storage.value.open, group: linkGroup(storage.value.open.from, env) }] : [],
  );
  for (const { storage } of open) frame.assembler.uses(storage.base, storage.base + 1);

  /** Looks at the happening as if a value were one of its options. */
  const speculate = (machine: Machine, base: number, option: number, worded: boolean): string | undefined => {
    machine.stack.set([option, 1], machine.frame + base);
    const refusal = withValues(machine, worded);
    machine.stack.set([0, 0], machine.frame + base);
    return refusal;
  };

  /** It is allowed if some choice of its open values allows it. */
  function withValues(machine: Machine, worded: boolean): string | undefined {
    const unset = open.length > 0 ? open.find(({ storage }) => !machine.get(storage.base + 1)) : undefined;
    if (unset) {
      const options = unset.group.members(machine);
      if (options.some((option) => speculate(machine, unset.storage.base, option, false) === undefined))
        return undefined;
      return options[0] === undefined
        ? `there is no ${unset.storage.value.name} to choose`
        : speculate(machine, unset.storage.base, options[0], worded);
    }
    const given =
      open.length > 0 && pays(machine)
        ? open.find(({ storage, group }) => !group.has(machine, machine.get(storage.base)))
        : undefined;
    if (given)
      return `${env.stats.show(machine, machine.get(given.storage.base), given.storage.value.sort)} is not an option for ${given.storage.value.name}`;
    const at = machine.frame + TAGS;
    const { stack } = machine;
    const tags: number[] = [];
    for (let word = 0; word < linker.tags.words; word++) tags.push(stack[at + word]!);
    tag(machine);
    const refusal = firstRefusal(checks, machine, worded);
    for (let word = 0; word < tags.length; word++) stack[at + word] = tags[word]!;
    return refusal;
  }

  const aims = happening.target && linkGroup(happening.target, env);
  callee.refusal = (machine, worded) => firstRefusal(first, machine, worded) ?? withValues(machine, worded);
  // A cost that is the same for every target is looked at once. Every turn ends on one.
  const flatCosts = costs.checks.filter(
    (_, index) =>
      happening.sort === "action" &&
      !formulasIn(happening.gate.costs[index]).some(({ op }) => op === "target" || op === "part"),
  );
  const allows = (machine: Machine, target: CreatureId): boolean => {
    machine.set(TARGET, target);
    return withValues(machine, false) === undefined;
  };
  callee.targets = (machine, favourite) => {
    if (firstRefusal(first, machine, false) !== undefined) return [];
    if (pays(machine) && firstRefusal(flatCosts, machine, false) !== undefined) return [];
    const candidates = aims?.members(machine) ?? [NOBODY];
    const best = favourite && candidates.length > 1 ? favourite(candidates) : undefined;
    const legal =
      best !== undefined && allows(machine, best) ? [best] : candidates.filter((target) => allows(machine, target));
    machine.set(TARGET, NOBODY);
    return legal;
  };
  return {
    aims,
    open,
    speculate,
    tag,
    pay: (machine: Machine): void => {
      frequency.pay(machine);
      if (pays(machine)) costs.pay(machine);
    },
  };
}

/** Asks for what is missing, then leaves at once if the happening is not allowed. Returns what emits the payment. */
export function emitPreconditions(callee: Callee, context: EmitContext, linkTactics: () => void): () => void {
  const { frame, env, linker } = context;
  const { assembler } = frame;
  const { happening } = callee;
  const { span } = happening;
  const preconditions = assembler.shared(() => {
    const linked = linkPreconditions(callee, context);
    linkTactics();
    return linked;
  });

  if (happening.target) {
    const { aims } = preconditions();
    assembler.emit(span, (machine) => {
      if (machine.get(TARGET) !== NOBODY) return;
      const options = callee.targets(machine);
      // With no legal target, the first that it could have been aimed at shows why not.
      if (options.length === 0) return machine.set(TARGET, aims?.members(machine)[0] ?? NOBODY);
      const actor = machine.get(ACTOR);
      const preferred = (): number[] | undefined => {
        for (const tactic of callee.tactics) {
          const best =
            !tactic.source || linker.stats.holds(tactic.source)(machine, actor) ? tactic.targets(machine) : [];
          if (best.length > 0) return best;
        }
        return undefined;
      };
      const label = (target: CreatureId): string => env.stats.show(machine, target, "creature");
      decide(machine, {
        form: "target",
        question: TARGET_QUESTION,
        describe: (value) => ({ action: happening.name, value }),
        who: actor,
        options: () => options,
        label,
        automatic: () => preferred() ?? options.slice(0, 1),
        commit: (target) => machine.set(TARGET, target),
      });
    });
  }
  for (const { storage, question, group } of preconditions().open) {
    const { speculate } = preconditions();
    const pick = linkPicking(question, group, storage.value.sort, context);
    assembler.emit(span, (machine) => {
      const options = machine.get(storage.base + 1)
        ? []
        : group.members(machine).filter((option) => speculate(machine, storage.base, option, false) === undefined);
      if (options.length > 0)
        pick(machine, options, span, (option) => machine.stack.set([option, 1], machine.frame + storage.base), true);
    });
  }
  const { tag } = preconditions();
  assembler.emit(span, (machine) => {
    machine.checkNesting();
    const refusal = callee.refusal(machine, machine.explanation !== undefined || machine.get(CALLER) === 0);
    if (refusal === undefined && !(machine.get(FLAGS) & DRY_RUN)) return tag(machine);
    if (refusal !== undefined)
      machine.explanation?.add({
        kind: "unused",
        text: `${happening.name} is not allowed: ${refusal}`,
        why: ruleThatStarted(machine, linker),
        span,
      });
    machine.refusal = refusal;
    machine.returned = [];
    machine.leave();
  });
  return () => {
    if (happening.gate.costs.length === 0 && !happening.gate.frequency) return;
    assembler.emit(span, preconditions().pay, { marks: "change" });
    emitTriggers(span, context, costsOf(happening.gate));
  };
}
