// Build limits: the `require` lines of kinds, features and creatures. Breaking one is reported, and stops no play.
import { linkProgram, linkRequires, type Program } from "../codegen/index.ts";
import { type Build, type Creature, type Graph, type Requirement } from "../graph/index.ts";
import { startingWarnings } from "../play/index.ts";
import { type Diagnostic, placeOf } from "../syntax/index.ts";
import { known } from "../util/index.ts";
import { type Machine, withSpan } from "../vm/index.ts";

export const ONLY_CREATURE = 1;

/** A program with one creature and no steps, for reading its stats. */
export function linkAlone(
  graph: Graph,
  name: string,
  build: Build,
  alsoHeld: string[] = [],
): { program: Program; machine: Machine } {
  const program = linkProgram(
    graph,
    { cast: [{ name, side: 1, build }], options: [], steps: [] },
    { features: alsoHeld, allTracks: true },
  );
  return { program, machine: program.start() };
}

/** The linked check returns a message if the creature breaks the requirement. Without `worded`, that may be empty. */
export function linkLimit(
  requirement: Requirement,
  { stats }: Program,
): (machine: Machine, worded: boolean) => string | undefined {
  const check = known(linkRequires({ requires: [requirement], costs: [] }, stats.env)[0]);
  return (machine, worded) => {
    machine.refuel();
    machine.self = ONLY_CREATURE;
    try {
      return check(machine, worded);
    } catch (error) {
      throw withSpan(error, requirement.span);
    }
  };
}

const limitError = (name: string, message: string, limit: Requirement, span: Diagnostic["span"]): Diagnostic => ({
  severity: "error",
  code: "build-limit",
  message: `${name} breaks a limit: ${message}.`,
  hint: `The limit is at ${placeOf(limit.span)}. It does not stop play.`,
  span,
});

/** Each limit that a build breaks, once, and each figure that its tracks cannot start at. */
export function brokenLimits(
  graph: Graph,
  { name, build, requires = [], span }: Pick<Creature, "name" | "build"> & Partial<Creature>,
): Diagnostic[] {
  const { program, machine } = linkAlone(graph, name, build);
  const { layout } = program.stats;
  const held = layout.reach.features.filter(
    (feature) =>
      feature.limits.length > 0 && program.stats.holds(layout.featureId(feature.name))(machine, ONLY_CREATURE),
  );
  const broken = [...held.flatMap(({ limits }) => limits.filter((limit) => !limit.alone)), ...requires].flatMap(
    (limit) => {
      const message = linkLimit(limit, program)(machine, true);
      return message === undefined ? [] : [[message, limitError(name, message, limit, span)] as const];
    },
  );
  return [...new Map(broken).values(), ...startingWarnings(program, machine, [{ name, side: 1, build, listed: 0 }])];
}

/** Checks each feature's limits on itself, on a creature with nothing else, and then each creature that is not a family. */
export function checkBuildLimits(graph: Graph): Diagnostic[] {
  // What every creature gets from a rule or a threshold must not count against the feature.
  const bare = {
    ...graph,
    features: graph.features.map((one) =>
      one.kind === "rule" || one.threshold ? { ...one, modifiers: [], gives: [] } : one,
    ),
  };
  const ofFeatures = graph.features.flatMap(({ name, limits, span }) => {
    const own = limits.filter((limit) => limit.alone);
    if (own.length === 0) return [];
    const { program, machine } = linkAlone(bare, name, { features: [name], values: [] });
    return own.flatMap((limit) => {
      const message = linkLimit(limit, program)(machine, true);
      return message === undefined ? [] : [limitError(name, message, limit, span)];
    });
  });
  const ofCreatures = graph.creatures
    .filter(({ choices }) => choices.length === 0)
    .flatMap((creature) => brokenLimits(graph, creature));
  return [...ofFeatures, ...ofCreatures];
}
