// One routine for each happening, with its hooks laid out in it in the order in which things resolve.
import type { Timing } from "../../../grammar/index.ts";
import { type Duration, inHookOrder, ROUND_TRACK } from "../../graph/index.ts";
import { ACTOR, type CreatureId, type Machine, NOBODY, type Read, TARGET } from "../../vm/index.ts";
import { type Callee, type EmitContext, type Linker, ruleThatStarted } from "../context.ts";
import { link } from "../env.ts";
import { linkTick } from "../state/time.ts";
import { linkTactic } from "./actions.ts";
import { emitHook, emitSkipped, mindsOut } from "./hooks.ts";
import { emitPreconditions } from "./preconditions.ts";
import { emitTriggers } from "./triggers.ts";
import { emitSettle } from "./values.ts";

/** Who does what to whom, and with which tags and values. */
function explainStart({ happening, frame }: Callee, machine: Machine, linker: Linker): void {
  const { stats, tags } = linker;
  const actor = machine.get(ACTOR);
  const target = machine.get(TARGET);
  const nameOf = (creature: CreatureId): string => stats.layout.nameOf(machine, creature);
  const given = [...frame.values.values()]
    .filter(({ base }) => machine.get(base + 1))
    .map(({ value, base }) => `${value.name} = ${stats.show(machine, machine.get(base), value.sort)}`);
  const own = new Set(happening.tags.map(({ name }) => name));
  const tagged = stats.layout.graph.tags.filter(
    (name) => machine.get(tags.at(name)[0]) & tags.at(name)[1] && !own.has(name),
  );
  const details = [...tagged, ...given];
  const by = actor === NOBODY ? "" : `${nameOf(actor)}: `;
  const on = target === NOBODY ? "" : `${happening.watch ? "" : " on"} ${nameOf(target)}`;
  const subject = by + happening.name + on;
  const rule = ruleThatStarted(machine, linker);
  machine.explanation?.open({
    kind: "happening",
    sort: happening.hasRounds ? "fight" : happening.sort,
    text: details.length > 0 ? `${subject}, with ${details.join(", ")}` : subject,
    subject,
    why: rule,
    rule,
    span: happening.span,
  });
}

function emitTick(edge: Duration["edge"], { happening }: Callee, context: EmitContext): void {
  // Nothing is timed by a generated event, and a look for other changes here would start their events out of order.
  if (happening.becoming !== undefined) return;
  const { linker, frame } = context;
  let tick: ReturnType<typeof linkTick>;
  linker.fixups.push(() => (tick = linkTick(linker.world, happening.lineage, edge, happening.span)));
  frame.assembler.emit(happening.span, (machine) => tick?.(machine, machine.get(ACTOR)));
  const { tracks, timed, periods } = linker.stats.layout.reach;
  const refilled = tracks.filter(
    ({ refills }) => edge === "starts" && refills !== undefined && happening.lineage.includes(refills),
  );
  const ended = happening.lineage.some((name) => periods.has(name)) ? timed : [];
  emitTriggers(happening.span, context, { names: [...refilled.map(({ name }) => name), ...ended] });
}

function linkTactics(callee: Callee, linker: Linker): void {
  const { layout } = linker.stats;
  const { name, sort, target, span } = callee.happening;
  const { features } = layout.reach;
  for (const feature of features) {
    for (const one of feature.tries)
      if (one.call.happening === name)
        callee.tactics.push(linkTactic(one, layout.featureId(feature.name), callee, linker));
  }
  // A new game can be fought before it has a tactic.
  const isHostile = sort === "action" && target?.of === "creatures" && target.crowds.includes("enemy");
  if (isHostile && !layout.graph.features.some(({ kind }) => kind === "tactic")) {
    callee.tactics.push(
      linkTactic({ call: { happening: name, tags: [], values: [] }, preferences: [], span }, 0, callee, linker),
    );
  }
}

export function emitHappening(callee: Callee, linker: Linker): void {
  const { happening, frame, hooks } = callee;
  const { assembler } = frame;
  const { span } = happening;
  const prevented = assembler.label();
  const stopped = assembler.label();
  const after = assembler.label();
  const exit = assembler.label();
  const wasOut = hooks.some(({ hook }) => hook.timing === "after" && mindsOut(hook))
    ? assembler.registers()
    : undefined;
  const emitHooks = (timing: Timing): void => {
    for (const held of inHookOrder(hooks, timing, happening, linker.stats.layout.graph)) {
      emitHook(held, context, timing === "after" ? wasOut : undefined, timing === "instead" ? prevented : undefined);
    }
  };
  const context: EmitContext = {
    linker,
    frame,
    env: frame.env,
    prevented,
    stopped,
    afterRolling: () => emitHooks("rolling"),
  };

  const emitPayment = emitPreconditions(callee, context, () => linkTactics(callee, linker));
  assembler.emit(span, (machine) => machine.explanation && explainStart(callee, machine, linker));
  const { isOut } = linker.stats;
  if (wasOut !== undefined)
    assembler.assign(
      span,
      wasOut,
      (machine) => Number(isOut(machine, machine.get(ACTOR))) + 2 * Number(isOut(machine, machine.get(TARGET))),
    );
  emitPayment();
  emitTick("starts", callee, context);
  emitHooks("before");
  emitHooks("instead");
  linker.emit(happening.steps, context);
  assembler.goTo(span, after);

  // What ends early still hands back values, as far as they can be worked out.
  for (const [label, next] of [
    [prevented, exit],
    [stopped, after],
  ] as const) {
    assembler.mark(label);
    assembler.assign(span, frame.holder, () => NOBODY);
    if (label === prevented) emitSkipped(hooks, context);
    for (const name of frame.values.keys()) emitSettle(name, span, context, true);
    assembler.goTo(span, next);
  }
  assembler.mark(after);
  emitHooks("after");
  assembler.mark(exit);
  emitTick("ends", callee, context);
  // The hooks after a fight may read how long it took. Past them, there is no round.
  const round = happening.hasRounds ? linker.world.tracks.get(ROUND_TRACK) : undefined;
  if (round) assembler.emit(span, (machine) => linker.world.write(machine, round, NOBODY, 0, 0));

  // Callers have said what they read only once all of them are linked.
  linker.fixups.push(() => {
    const exports: Read[] = [...callee.exports.values()].map((part) => link(part, frame.env));
    const leave = (machine: Machine): void => {
      [machine.refusal, machine.returned] = [undefined, exports.map((read) => read(machine))];
      machine.explanation?.close();
      machine.leave();
    };
    assembler.emit(span, leave, { final: true });
  });
}
