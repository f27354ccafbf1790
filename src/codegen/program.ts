// Links a rule graph for one scene. What nobody present can hold or do is left out.
import type { Span } from "../../grammar/index.ts";
import { type Graph, reachOf, type ReachOptions, type Scene } from "../graph/index.ts";
import { append } from "../util/index.ts";
import { type Explanation, Layout, Machine, withSpan, type Routine } from "../vm/index.ts";
import type { Callee, HeldHook, LinkedTry, Linker } from "./context.ts";
import type { Env } from "./env.ts";
import { Frame, Tags } from "./frame.ts";
import { StatEvaluator } from "./state/stats.ts";
import { World } from "./state/world.ts";
import { rankOfTry } from "./steps/actions.ts";
import { emitHappening } from "./steps/happenings.ts";
import { emitSteps } from "./steps/steps.ts";

export interface Program {
  stats: StatEvaluator;
  world: World;
  routines: Routine[];
  /** By routine: where a formula stands that reads the happening under way. */
  envs: Env[];
  /** A machine about to run the scene's first step. */
  start(explanation?: Explanation, opening?: Opening): Machine;
}

/** How one run of a scene starts differently from the next. */
export interface Opening {
  /** What the spare cells hold. */
  figures?: readonly number[];
  /** For each of the cast, features in place of its build's. They must have been `wanted`. */
  features?: readonly (readonly string[])[];
}

export const NOWHERE: Span = { file: "", start: 0, end: 0, line: 1, column: 1 };

const tagsByGraph = new WeakMap<Graph, Tags>();

function orderTries({ callees, stats: { layout }, tries }: Linker): void {
  const order = (a: LinkedTry, b: LinkedTry): number => {
    const [first, second] = [a, b].map(({ source }) => (source ? layout.feature(source) : undefined));
    if (!first || !second) return Number(!first) - Number(!second);
    const position = (feature: typeof first, { span }: LinkedTry): number =>
      feature.tries.findIndex((one) => one.span === span);
    const rank = (feature: typeof first, linked: LinkedTry): number =>
      rankOfTry(feature, feature.tries[position(feature, linked)]!);
    return rank(first, a) - rank(second, b) || a.source - b.source || position(first, a) - position(second, b);
  };
  for (const callee of callees.values())
    for (const tactic of callee.tactics.sort(order)) tries.push({ callee, tactic });
  tries.sort((a, b) => order(a.tactic, b.tactic));
}

export function linkProgram(graph: Graph, scene: Scene, wanted: ReachOptions = {}): Program {
  const reach = reachOf(graph, scene, wanted);
  const stats = new StatEvaluator(new Layout(graph, scene, reach, wanted.spareCells), scene.options);
  const tags = tagsByGraph.get(graph) ?? new Tags([...graph.tags, ...graph.happenings.map(({ name }) => name)]);
  tagsByGraph.set(graph, tags);
  const hooks = reach.hooks.map((held, index) => ({ ...held, id: index + 1 }));
  const linker: Linker = {
    stats,
    world: new World(stats),
    automatic: wanted.automatic ?? false,
    barred: scene.barred,
    tags,
    callees: new Map(),
    hooks,
    tries: [],
    fixups: [],
    emit: emitSteps,
  };

  for (const timer of wanted.timers ?? []) linker.world.timers.clockFor(timer);

  const hooksOn = new Map<string, HeldHook[]>();
  for (const held of hooks) append(hooksOn, held.hook.happening, held);
  const main = new Frame(0, undefined, scene.steps, stats, tags);
  for (const happening of reach.happenings) {
    const own = happening.lineage.flatMap((name) => hooksOn.get(name) ?? []);
    const frame = new Frame(
      linker.callees.size + 1,
      happening,
      [happening.steps, own.map(({ hook }) => hook.steps)],
      stats,
      tags,
    );
    const callee: Callee = {
      happening,
      frame,
      hooks: own,
      exports: new Map(),
      tactics: [],
      refusal: () => undefined,
      targets: () => [],
    };
    linker.callees.set(happening.name, callee);
  }
  for (const callee of linker.callees.values()) emitHappening(callee, linker);
  const end = main.assembler.label();
  emitSteps(scene.steps, { linker, frame: main, env: main.env, prevented: end, stopped: end });
  main.assembler.mark(end);
  main.assembler.emit(NOWHERE, (machine) => machine.leave(), { final: true });
  for (const work of linker.fixups) work();
  orderTries(linker);
  for (const { frame } of linker.callees.values()) frame.forgetPosition();

  const frames = [main, ...[...linker.callees.values()].map(({ frame }) => frame)];
  const routines = frames.map(({ assembler }) => assembler.routine);
  const start = (explanation?: Explanation, { figures = [], features }: Opening = {}): Machine => {
    const machine = new Machine(routines);
    machine.explanation = explanation;
    machine.world = Int32Array.from(figures);
    machine.fuel *= 1 + scene.cast.length;
    try {
      linker.world.join(
        machine,
        scene.cast.map(({ side }, template) => ({ template, side, place: 1, features: features?.[template] })),
      );
    } catch (error) {
      throw withSpan(error, undefined);
    }
    machine.refuel();
    machine.prepare(main.assembler.routine);
    machine.enter();
    return machine;
  };
  return { stats, world: linker.world, routines, envs: frames.map(({ env }) => env), start };
}
