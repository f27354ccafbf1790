// Build limits: the `require` lines of kinds, features and creatures. Breaking one is reported, and stops no play.
import { linkGroup, linkProgram, linkRequires, type Program } from "../codegen/index.ts";
import {
  type Build,
  type Creature,
  type Graph,
  indexGraph,
  isHeldSingly,
  type Requirement,
  statsUsedBy,
} from "../graph/index.ts";
import { startingWarnings } from "../play/index.ts";
import { type Diagnostic, fail, placeOf } from "../syntax/index.ts";
import { known, LIMITS, withCommas } from "../util/index.ts";
import { type Machine, withSpan } from "../vm/index.ts";

const ONLY_CREATURE = 1;

/** A program with one creature and no steps, for reading its stats. */
function linkAlone(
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
function linkLimit(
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

/** The features of the member that makes these picks: the family's fixed ones, and those picked. */
export function featuresOfMember(graph: Graph, { build, choices }: Creature, picks: readonly number[]): string[] {
  let features = build.features.filter((name) => !choices.some(({ standIn }) => standIn === name));
  picks.forEach((pick, at) => {
    if (choices[at]!.stat !== undefined) return;
    const { name, kind } = known(graph.features[pick - 1]);
    const isReplaced = (other: string): boolean =>
      other === name || (isHeldSingly(graph, kind) && indexGraph(graph).features.get(other)?.kind === kind);
    features = [...features.filter((other) => !isReplaced(other)), name];
  });
  return features;
}

/** The members of a family, by backtracking: each list of picks, one for each choice, that its `require` lines allow. */
export function familyMembers(graph: Graph, family: Creature): number[][] {
  const { name, span, build, choices, requires } = family;
  const kinds = choices.flatMap(({ stat, from }) => (stat === undefined && from.of === "features" ? [from.kind] : []));
  const { program, machine: firstMachine } = linkAlone(
    graph,
    name,
    build,
    graph.features.filter(({ kind }) => kinds.includes(kind)).map((feature) => feature.name),
  );
  const { stats } = program;
  const { layout } = stats;
  // Until a choice is made, it stands at its first option.
  const picked = choices.map(({ from }) => {
    firstMachine.self = ONLY_CREATURE;
    return linkGroup(from, stats.env).candidates(firstMachine)[0] ?? 0;
  });
  const groups = choices.map(({ stat, from }, index) => {
    if (stat !== undefined) stats.setFigure(0, stat, () => picked[index]!);
    return linkGroup(from, stats.env);
  });
  const limits = requires.map((requirement) => linkLimit(requirement, program));
  const isTrack = (stat: string): boolean => layout.stat(stat).role === "track";
  const readsTracks = [...statsUsedBy(requires, [], graph, layout.reach.features)].some(isTrack);
  const members: number[][] = [];
  let tried = 0;
  const countCombination = (): void => {
    if (++tried > LIMITS.familyMembers)
      fail(
        {
          code: "limit-family",
          message: `${name} has more combinations than the limit of ${withCommas(LIMITS.familyMembers)}.`,
          hint: "Narrow its choices.",
        },
        span,
      );
  };
  const choose = (index: number, machine: Machine): void => {
    const choice = choices[index];
    const group = groups[index];
    if (!choice || !group) {
      countCombination();
      if (limits.every((limit) => limit(machine, false) === undefined)) members.push([...picked]);
      return;
    }
    machine.refuel();
    machine.self = ONLY_CREATURE;
    const options = group.members(machine);
    if (options.length === 0) countCombination();
    for (const option of options) {
      picked[index] = option;
      // Stats are computed from `picked` when they are read. Features and tracks are stored, so they need a new machine.
      const restarts =
        choice.stat === undefined || (readsTracks && index === choices.length - 1) || isTrack(choice.stat);
      const features = restarts ? [featuresOfMember(graph, family, picked.slice(0, index + 1))] : undefined;
      choose(index + 1, features ? program.start(undefined, { features }) : machine);
    }
  };
  choose(0, firstMachine);
  return members;
}
