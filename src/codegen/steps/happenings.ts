// One routine for each happening, with its hooks laid out in it in the order in which things resolve.
import type { Timing } from "../../../grammar/index.ts";
import { type Duration, inHookOrder } from "../../graph/index.ts";
import { ACTOR, CAUSE, type Machine, NOBODY, type Read, TARGET } from "../../vm/index.ts";
import type { Callee, EmitContext, Linker } from "../context.ts";
import { link } from "../env.ts";
import { linkTick } from "../state/time.ts";
import { linkTactic } from "./actions.ts";
import { emitHook, mindsOut } from "./hooks.ts";
import { emitPreconditions } from "./preconditions.ts";
import { emitTriggers } from "./triggers.ts";
import { emitSettle } from "./values.ts";

/** Who does what to whom, and with which tags and values. */
function explainStart({ happening, frame }: Callee, machine: Machine, { stats: sheets, tags, hooks }: Linker): void {
  const [actor, target] = [machine.get(ACTOR), machine.get(TARGET)];
  const nameOf = (creature: number): string => sheets.layout.nameOf(machine, creature);
  const given = [...frame.values.values()]
    .filter(({ base }) => machine.get(base + 1))
    .map(({ value, base }) => `${value.name} = ${sheets.show(machine, machine.get(base), value.sort)}`);
  const own = new Set(happening.tags.map(({ name }) => name));
  const tagged = sheets.layout.graph.tags.filter(
    (name) => machine.get(tags.at(name)[0]) & tags.at(name)[1] && !own.has(name),
  );
  const details = [...tagged, ...given];
  const text = `${actor === NOBODY ? "" : `${nameOf(actor)}: `}${happening.name}${target === NOBODY ? "" : ` on ${nameOf(target)}`}${details.length > 0 ? `, with ${details.join(", ")}` : ""}`;
  const rule = hooks[machine.get(CAUSE) - 1]?.feature.name;
  machine.explanation?.open({
    kind: "happening",
    sort: happening.hasRounds ? "fight" : happening.sort,
    text,
    why: rule,
    rule,
    span: happening.span,
  });
}

function emitTick(edge: Duration["edge"], { happening }: Callee, site: EmitContext): void {
  const { linker, frame } = site;
  let tick: ReturnType<typeof linkTick>;
  linker.later.push(() => (tick = linkTick(linker.world, happening.lineage, edge, happening.span)));
  frame.asm.emit(happening.span, (machine) => tick?.(machine, machine.get(ACTOR)));
  const { tracks, timed, periods } = linker.stats.layout.reach;
  const refilled = tracks.filter(
    ({ refills }) => edge === "starts" && refills !== undefined && happening.lineage.includes(refills),
  );
  const ended = happening.lineage.some((name) => periods.has(name)) ? timed : [];
  emitTriggers(happening.span, site, { names: [...refilled.map(({ name }) => name), ...ended] });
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
  const { asm } = frame;
  const { span } = happening;
  const [prevented, stopped, after, exit] = [asm.label(), asm.label(), asm.label(), asm.label()];
  const wasOut = hooks.some(({ hook }) => hook.timing === "after" && mindsOut(hook)) ? asm.registers() : undefined;
  const emitHooks = (timing: Timing): void => {
    for (const held of inHookOrder(hooks, timing, happening, linker.stats.layout.graph)) {
      emitHook(held, site, timing === "after" ? wasOut : undefined, timing === "instead" ? prevented : undefined);
    }
  };
  const site: EmitContext = {
    linker,
    frame,
    env: frame.env,
    prevented,
    stopped,
    afterRolling: () => emitHooks("rolling"),
  };

  const emitPayment = emitPreconditions(callee, site, () => linkTactics(callee, linker));
  asm.emit(span, (machine) => machine.explanation && explainStart(callee, machine, linker));
  const { isOut } = linker.stats;
  if (wasOut !== undefined)
    asm.assign(
      span,
      wasOut,
      (machine) => Number(isOut(machine, machine.get(ACTOR))) + 2 * Number(isOut(machine, machine.get(TARGET))),
    );
  emitPayment();
  emitTick("starts", callee, site);
  emitHooks("before");
  emitHooks("instead");
  linker.emit(happening.steps, site);
  asm.goTo(span, after);

  // What ends early still hands back values, as far as they can be worked out.
  for (const [label, next] of [
    [prevented, exit],
    [stopped, after],
  ] as const) {
    asm.mark(label);
    asm.assign(span, frame.holder, () => NOBODY);
    for (const name of frame.values.keys()) emitSettle(name, span, site, true);
    asm.goTo(span, next);
  }
  asm.mark(after);
  emitHooks("after");
  asm.mark(exit);
  emitTick("ends", callee, site);

  // Callers have said what they read only once all of them are linked.
  linker.later.push(() => {
    const exports: Read[] = [...callee.exports.values()].map((part) => link(part, frame.env));
    const leave = (machine: Machine): void => {
      [machine.refusal, machine.returned] = [undefined, exports.map((read) => read(machine))];
      machine.explanation?.close();
      machine.leave();
    };
    asm.emit(span, leave, { final: true });
  });
}
