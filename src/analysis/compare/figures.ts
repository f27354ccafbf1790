// All that one roll of a happening comes to: its outcomes, and what it does to the actor and the target.
import { linkProgram, OUTCOME_SEPARATOR, type Program } from "../../codegen/index.ts";
import type { Graph, Happening, Scene } from "../../graph/index.ts";
import { type EndOf, ExactSolver, FLOATS, Recorder } from "../../odds/index.ts";
import { RulesError } from "../../syntax/index.ts";
import type { Machine } from "../../vm/index.ts";
import type { Change } from "../answers.ts";
import { EndingTable } from "../endings.ts";
import { RESULT } from "../wording.ts";

const TOLERANCE = 1e-9;
/** The name of a third creature in a scene. */
export const ALLY = "(ally)";
export const ALLOWED = "is allowed";

export interface Figures {
  /** A measure that is missing is 0. */
  measures: Map<string, { unit: Change["unit"]; amount: number }>;
  bounded: boolean;
}

type Gauge = readonly [measure: string, unit: Change["unit"], read: (machine: Machine) => number];

function gaugesOf({ stats: sheets }: Program, { cast }: Scene, start: Machine): Gauge[] {
  const { layout } = sheets;
  // What is paid and soon comes back, such as the actions of a turn, is no effect of the roll.
  const paid = layout.reach.happenings.flatMap(({ gate }) => gate.costs.map(({ track }) => track.name));
  const tracks = layout.reach.tracks.filter(
    ({ name, sort, refills, per }) => sort === "number" && per === undefined && !(refills && paid.includes(name)),
  );
  const roleOf = (index: number): string => (index === 0 ? "actor" : cast[index]?.name === ALLY ? "ally" : "target");
  return cast.flatMap(({ build, side }, index): Gauge[] => [
    ...tracks
      .filter(({ shared }) => !shared || index === (shared === "all" ? 0 : cast.findIndex((one) => one.side === side)))
      .map(({ name, shared }): Gauge => [
        shared === "all" ? name : `${roleOf(index)}'s ${name}`,
        "mean",
        (machine) => sheets.stat(name)(machine, index + 1, 0),
      ]),
    ...[...layout.reach.stored]
      .filter((name) => !build.features.includes(name))
      .map((name): Gauge => {
        const holds = (machine: Machine): boolean => sheets.holds(layout.featureId(name))(machine, index + 1);
        const held = holds(start);
        return [
          `${roleOf(index)} ${held ? "loses" : "gains"} ${name}`,
          "chance",
          (machine) => Number(holds(machine) !== held),
        ];
      }),
  ]);
}

function solve(graph: Graph, scene: Scene, { outcomes }: Happening, budget: number): Figures | "too large" {
  const program = linkProgram(graph, scene, { automatic: true });
  const start = program.start();
  const gauges = gaugesOf(program, scene, start);
  const starts = gauges.map(([, , read]) => read(start));
  const endings = new EndingTable<{ result: string | number | null; changes: number[] }>((ending) =>
    JSON.stringify(ending),
  );
  const endOf: EndOf = (request, machine) => {
    const { sort } = request.kind === "report" ? request.step.value : { sort: undefined };
    const result =
      request.kind !== "report"
        ? null
        : sort === "outcome"
          ? program.stats.store.text(request.value)
          : sort === "number"
            ? request.value
            : null;
    return endings.keyOf({ result, changes: gauges.map(([, , read], index) => read(machine) - starts[index]!) });
  };
  const solution = new ExactSolver(new Recorder(program, { endOf, machine: start }), FLOATS).solve(budget, TOLERANCE);
  if (!solution || solution.endless.length > 0) return "too large";
  const measures: Figures["measures"] = new Map([[ALLOWED, { unit: "chance", amount: 1 }]]);
  const add = (measure: string, unit: Change["unit"], amount: number): void =>
    void measures.set(measure, { unit, amount: (measures.get(measure)?.amount ?? 0) + amount });
  // Of two outcomes, the second says nothing that the first does not.
  const [, second, third] = outcomes.filter(({ parent }) => parent === undefined);
  for (const [end, chance] of solution.ends) {
    const { result, changes } = endings.at(end);
    if (typeof result === "number") add(RESULT, "mean", result * chance);
    else
      for (const name of result ? result.split(OUTCOME_SEPARATOR) : [])
        if (third || name !== second?.name) add(name, "chance", chance);
    changes.forEach((change, index) => change && add(gauges[index]![0], gauges[index]![1], change * chance));
  }
  return { measures, bounded: solution.unresolved > 0 };
}

/** What is not allowed in this scene has no measures. Any other fault, such as a missing target, gives no figures at all. */
export function figuresOf(
  graph: Graph,
  scene: Scene,
  happening: Happening,
  budget: number,
): Figures | "too large" | "a fault" {
  try {
    return solve(graph, scene, happening, budget);
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    return error.diagnostics[0]?.code === "not-allowed" ? { measures: new Map(), bounded: false } : "a fault";
  }
}
