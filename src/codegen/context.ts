// What the emitters of steps, hooks and happenings share. They call each other in circles, so they meet here.
import type { Span } from "../../grammar/index.ts";
import { type Feature, type Happening, type Hook, isTurn, type Scene, type Step } from "../graph/index.ts";
import { ACTOR, CAUSE, type Machine, type Read } from "../vm/index.ts";
import type { Label } from "./assembler.ts";
import type { Env } from "./env.ts";
import type { Frame, PartFormula, Tags } from "./frame.ts";
import type { StatEvaluator } from "./state/stats.ts";
import type { Origin, World } from "./state/world.ts";

export interface HeldHook {
  /** Numbered from 1 within the scene. */
  id: number;
  feature: Feature;
  hook: Hook;
}

/** A way for automatic play to pick an action. It is run with the action's frame as the current one. */
export interface LinkedTry {
  /** The feature or tactic that it comes from; 0 for the fallback of a ruleset that has none. */
  source: number;
  span: Span;
  hasArguments: boolean;
  /** Sets the tags and values that its `with` gives. */
  apply(machine: Machine): void;
  /** The best targets, of which there are several only if it picks at random. Nobody stands for no target. */
  targets(machine: Machine): number[];
}

/** A happening, linked. */
export interface Callee {
  happening: Happening;
  frame: Frame;
  hooks: HeldHook[];
  /** What callers read of it, in the order of `Machine.returned`. */
  exports: Map<string, PartFormula>;
  tactics: LinkedTry[];
  /** With its frame as the current one: why it cannot happen, if it cannot. The reason is worded only on request. */
  refusal(machine: Machine, worded: boolean): string | undefined;
  /**
   * With its frame as the current one: the targets on which it could happen. If the one that `favourite` picks from all
   * who could be aimed at is among them, the rest are not looked at, and it alone is returned.
   */
  targets(machine: Machine, favourite?: (candidates: number[]) => number): number[];
}

export interface Linker {
  stats: StatEvaluator;
  world: World;
  /** Nobody will pick actions or change creatures by hand. */
  automatic: boolean;
  barred: Scene["barred"];
  tags: Tags;
  callees: Map<string, Callee>;
  hooks: HeldHook[];
  /** The order in which automatic play tries things. */
  tries: { callee: Callee; tactic: LinkedTry }[];
  /** Work that must wait until every routine has been emitted. */
  fixups: (() => void)[];
  emit(steps: readonly Step[], context: EmitContext): void;
}

/** Where steps are being emitted. */
export interface EmitContext {
  linker: Linker;
  frame: Frame;
  env: Env;
  within?: HeldHook;
  /** Where `prevent` and `stop` go. */
  prevented: Label;
  stopped: Label;
  /** Emits the `after rolling` hooks. */
  afterRolling?: () => void;
  /** Whose dice these are, where each creature rolls in turn. */
  roller?: Read;
}

export const originOf = (context: EmitContext, span: Span): Origin => ({ span, rule: context.within?.feature.name });

export function emitStopped(how: "prevented" | "replaced", span: Span, context: EmitContext): void {
  const origin = originOf(context, span);
  const { happening } = context.frame;
  const { name, watch, lost, becoming } = happening ?? {};
  const text = `${watch ? `The ${lost ? "loss" : "gain"} of ${becoming}` : name} is ${how}`;
  // The short account leaves out a turn's heading, so this line must say whose it is.
  const isOwned = happening && isTurn(happening);
  context.frame.assembler.emit(span, (machine) => {
    if (!machine.explanation) return;
    const whose =
      isOwned && machine.get(ACTOR) ? `${context.env.stats.layout.nameOf(machine, machine.get(ACTOR))}'s ` : "";
    machine.explanation.add({ kind: "stopped", text: whose + text, why: origin.rule, ...origin });
  });
}

/** The feature whose hook started the happening at hand, if a hook did. */
export const ruleThatStarted = (machine: Machine, { hooks }: Linker): string | undefined =>
  hooks[machine.get(CAUSE) - 1]?.feature.name;
