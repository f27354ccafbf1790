// Solves one roll of a happening for all its measures: the chance of each outcome, and what it does to the cast.
import { linkProgram, OUTCOME_SEPARATOR, type Program } from "../../codegen/index.ts";
import type { Graph, Happening, Scene } from "../../graph/index.ts";
import { type EndOf, ExactSolver, FLOATS, Recorder } from "../../odds/index.ts";
import { RulesError } from "../../syntax/index.ts";
import type { Machine } from "../../vm/index.ts";
import type { Change } from "../answers.ts";
import { EndingTable } from "../endings.ts";
import { RESULT } from "../wording.ts";

const TOLERANCE = 1e-9;
/** The name of a third creature in a scene. Its brackets keep it apart from any name in the rules. */
export const ALLY = "(ally)";
/** A measure that is 1 if the happening is allowed in the scene. */
export const ALLOWED = "is allowed";

export interface Measurements {
  /** By name, such as `Success` or `target's Hit Points`. A measure that is missing is 0. */
  measures: Map<string, { unit: Change["unit"]; amount: number }>;
  bounded: boolean;
}

/** Reads one measure from the state of the machine. */
interface Gauge {
  measure: string;
  unit: Change["unit"];
  read: (machine: Machine) => number;
}

interface RollEnding {
  /** A number, or the names of an outcome and of those that it is a kind of. */
  result: number | string[];
  /** How far each gauge has moved since the start. */
  changes: number[];
}

/** A gauge for each track of each creature, and for each feature that a creature can gain or lose. */
function gaugesOf({ stats }: Program, { cast }: Scene, start: Machine): Gauge[] {
  const { layout } = stats;
  // A cost that is refilled, such as the actions of a turn, does not count as an effect of the roll.
  const paid = layout.reach.happenings.flatMap(({ gate }) => gate.costs.map(({ track }) => track.name));
  const tracks = layout.reach.tracks.filter(
    ({ name, sort, refills, per }) => sort === "number" && per === undefined && !(refills && paid.includes(name)),
  );
  const roleOf = (index: number): string => (index === 0 ? "actor" : cast[index]?.name === ALLY ? "ally" : "target");
  return cast.flatMap(({ build, side }, index): Gauge[] => [
    ...tracks
      .filter(({ shared }) => !shared || index === (shared === "all" ? 0 : cast.findIndex((one) => one.side === side)))
      .map(({ name, shared }): Gauge => ({
        measure: shared === "all" ? name : `${roleOf(index)}'s ${name}`,
        unit: "mean",
        read: (machine) => stats.stat(name)(machine, index + 1, 0),
      })),
    ...[...layout.reach.stored]
      .filter((name) => !build.features.includes(name))
      .map((name): Gauge => {
        const holds = (machine: Machine): boolean => stats.holds(layout.featureId(name))(machine, index + 1);
        const held = holds(start);
        return {
          measure: `${roleOf(index)} ${held ? "loses" : "gains"} ${name}`,
          unit: "chance",
          read: (machine) => Number(holds(machine) !== held),
        };
      }),
  ]);
}

function solve(graph: Graph, scene: Scene, { outcomes }: Happening, budget: number): Measurements | "too large" {
  const program = linkProgram(graph, scene, { automatic: true });
  const start = program.start();
  const gauges = gaugesOf(program, scene, start);
  const starts = gauges.map(({ read }) => read(start));
  const resultOf = (request: Parameters<EndOf>[0]): RollEnding["result"] => {
    if (request.kind !== "report") return [];
    const { sort } = request.step.value;
    if (sort === "number") return request.value;
    const outcome = sort === "outcome" ? program.stats.store.text(request.value) : "";
    return outcome ? outcome.split(OUTCOME_SEPARATOR) : [];
  };
  const endings = new EndingTable<RollEnding>((ending) => JSON.stringify(ending));
  const endOf: EndOf = (request, machine) =>
    endings.keyOf({
      result: resultOf(request),
      changes: gauges.map(({ read }, index) => read(machine) - starts[index]!),
    });
  const solution = new ExactSolver(new Recorder(program, { endOf, machine: start }), FLOATS).solve(budget, TOLERANCE);
  if (!solution || solution.endless.length > 0) return "too large";
  const measures: Measurements["measures"] = new Map([[ALLOWED, { unit: "chance", amount: 1 }]]);
  const add = (measure: string, unit: Change["unit"], amount: number): void =>
    void measures.set(measure, { unit, amount: (measures.get(measure)?.amount ?? 0) + amount });
  // With only two outcomes, the chance of the second follows from the first, so it is left out.
  const [, second, third] = outcomes.filter(({ parent }) => parent === undefined);
  for (const [key, chance] of solution.ends) {
    const { result, changes } = endings.at(key);
    if (typeof result === "number") add(RESULT, "mean", result * chance);
    else for (const name of result) if (third || name !== second?.name) add(name, "chance", chance);
    changes.forEach((change, index) => change && add(gauges[index]!.measure, gauges[index]!.unit, change * chance));
  }
  return { measures, bounded: solution.unresolved > 0 };
}

/**
 * A happening that is not allowed in this scene has no measures. Any other error, such as a missing target, gives
 * "error".
 */
export function measureRoll(
  graph: Graph,
  scene: Scene,
  happening: Happening,
  budget: number,
): Measurements | "too large" | "error" {
  try {
    return solve(graph, scene, happening, budget);
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    return error.diagnostics[0]?.code === "not-allowed" ? { measures: new Map(), bounded: false } : "error";
  }
}
