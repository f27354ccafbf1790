// Build limits: the `require` lines of kinds, features and creatures. Breaking one is reported, and stops no play.
import type { Build, CastMember, Creature, Graph, Requirement } from "../graph/graph.ts";
import { known } from "../graph/walk.ts";
import { link } from "../run/env.ts";
import { linkRequires } from "../run/gates.ts";
import { linkGroup } from "../run/groups.ts";
import { type Machine, placed } from "../run/machine.ts";
import { linkProgram, type Program } from "../run/program.ts";
import { about } from "../run/sheets.ts";
import { type Diagnostic, fail } from "../syntax/diagnostic.ts";
import { LIMITS, withCommas } from "../syntax/limits.ts";
import { placeOf } from "../syntax/source.ts";

const ONLY = 1;

function alone(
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

/** Gives the message of a requirement that the creature breaks. */
function linkLimit(
  requirement: Requirement,
  { sheets }: Program,
): (machine: Machine, worded: boolean) => string | undefined {
  const check = known(linkRequires({ requires: [requirement], costs: [] }, sheets.env)[0]);
  return (machine, worded) => {
    machine.refuel();
    machine.self = ONLY;
    try {
      return check(machine, worded);
    } catch (error) {
      throw placed(error, requirement.span);
    }
  };
}

const breach = (name: string, message: string, limit: Requirement, span: Diagnostic["span"]): Diagnostic => ({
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
  const { program, machine } = alone(graph, name, build);
  const { layout } = program.sheets;
  const held = layout.reach.features.filter(
    (feature) => feature.limits.length > 0 && program.sheets.holds(layout.featureId(feature.name))(machine, ONLY),
  );
  const broken = [...held.flatMap(({ limits }) => limits.filter((limit) => !limit.alone)), ...requires].flatMap(
    (limit) => {
      const message = linkLimit(limit, program)(machine, true);
      return message === undefined ? [] : [[message, breach(name, message, limit, span)] as const];
    },
  );
  return [...new Map(broken).values(), ...startingWarnings(program, machine, [{ name, side: 1, build }])];
}

export function checkLimits(graph: Graph): Diagnostic[] {
  // What everyone gets from a rule or a threshold is not the feature's doing.
  const bare = {
    ...graph,
    features: graph.features.map((one) =>
      one.kind === "rule" || one.threshold ? { ...one, modifiers: [], gives: [] } : one,
    ),
  };
  const ofFeatures = graph.features.flatMap(({ name, limits, span }) => {
    const own = limits.filter((limit) => limit.alone);
    if (own.length === 0) return [];
    const { program, machine } = alone(bare, name, { features: [name], values: [] });
    return own.flatMap((limit) => {
      const message = linkLimit(limit, program)(machine, true);
      return message === undefined ? [] : [breach(name, message, limit, span)];
    });
  });
  const ofCreatures = graph.creatures
    .filter(({ choices }) => choices.length === 0)
    .flatMap((creature) => brokenLimits(graph, creature));
  return [...ofFeatures, ...ofCreatures];
}

/** The members of a family: each way of making its choices that its `require` lines allow. */
export function familyMembers(graph: Graph, { name, span, build, choices, requires }: Creature): number[][] {
  const kinds = choices.flatMap(({ stat, from }) => (stat === undefined && from.of === "features" ? [from.kind] : []));
  const { program, machine } = alone(
    graph,
    name,
    build,
    graph.features.filter(({ kind }) => kinds.includes(kind)).map((feature) => feature.name),
  );
  const { sheets } = program;
  const { layout } = sheets;
  const picked: number[] = [];
  const groups = choices.map(({ stat, from }, index) => {
    if (stat !== undefined) sheets.setBase(0, stat, 0, () => picked[index] ?? 0);
    return linkGroup(from, sheets.env);
  });
  const limits = requires.map((requirement) => linkLimit(requirement, program));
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
  const choose = (index: number): void => {
    const [choice, group] = [choices[index], groups[index]];
    if (!choice || !group) {
      countCombination();
      if (limits.every((limit) => limit(machine, false) === undefined)) members.push([...picked]);
      return;
    }
    machine.refuel();
    machine.self = ONLY;
    const options = group.members(machine);
    if (options.length === 0) countCombination();
    for (const option of options) {
      picked[index] = option;
      const track = choice.stat === undefined ? undefined : layout.trackCells.get(layout.stat(choice.stat));
      if (track !== undefined) layout.setCell(machine, ONLY, track, option);
      if (choice.stat === undefined)
        for (const one of group.candidates(machine))
          layout.setCell(machine, ONLY, known(layout.featureCells.get(one)), Number(one === option));
      choose(index + 1);
    }
  };
  choose(0);
  return members;
}

/** A build may give a track a figure that its bounds do not allow. */
export function startingWarnings({ sheets }: Program, machine: Machine, cast: readonly CastMember[]): Diagnostic[] {
  const { layout } = sheets;
  return cast.flatMap(({ name, build }, at) =>
    build.values.flatMap(({ stat, index, value, span }): Diagnostic[] => {
      const which = index === undefined ? 0 : layout.featureId(index);
      if (layout.stat(stat).role !== "track" || layout.stat(stat).shared) return [];
      const [given, has] = [
        about(machine, at + 1, which, stat, link(value, sheets.env)),
        sheets.stat(stat)(machine, at + 1, which),
      ];
      const { most, within } = layout.stat(stat);
      const hint =
        within !== undefined && has === 0
          ? `Only those with ${within} have it.`
          : most?.op === "stat" && given > has
            ? `Add \`${layout.statName(most.name, most.index?.op === "feature" ? layout.featureId(most.index.name) : which)} = ${given}\`, or start from a creature that has enough.`
            : "That is as far as the track goes.";
      return given === has
        ? []
        : [
            {
              severity: "warning",
              code: "out-of-bounds",
              message: `${name}'s ${stat} starts at ${has}, not ${given}.`,
              hint,
              span,
            },
          ];
    }),
  );
}
