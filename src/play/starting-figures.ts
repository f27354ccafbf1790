// Warns of figures in a build that play will not use as they were given.
import { evaluateFor, type Program } from "../codegen/index.ts";
import type { CastMember, Feature, Stat } from "../graph/index.ts";
import type { Diagnostic } from "../syntax/index.ts";
import { type CreatureId, type Layout, Machine } from "../vm/index.ts";

/** Why a track does not start at the figure that a build gives it. */
function boundHint(layout: Layout, { most, within }: Stat, index: number, given: number, actual: number): string {
  if (within !== undefined && actual === 0) return `Only those with ${within} have it.`;
  if (most?.op !== "stat" || given < actual) return "That is as far as the track goes.";
  const bound = layout.statName(most.name, most.index?.op === "feature" ? layout.featureId(most.index.name) : index);
  return `It is capped by ${bound}. Add \`${bound} = ${given}\`, or start from a creature that has enough.`;
}

/** The feature that sets a stat whatever its base is. */
function setterOf({ stats }: Program, machine: Machine, creature: CreatureId, stat: string): Feature | undefined {
  return stats.layout.reach.features.find(
    ({ name, modifiers }) =>
      modifiers.some((one) => one.stat === stat && one.operation === "set" && !one.condition && !one.index) &&
      stats.holds(stats.layout.featureId(name))(machine, creature),
  );
}

/** A build may give a track a figure that its bounds do not allow, or a request or an example may give a stat that a feature sets. */
export function startingWarnings(
  program: Program,
  machine: Machine,
  cast: readonly CastMember[],
  isExample = false,
): Diagnostic[] {
  const { stats } = program;
  const { layout } = stats;
  return cast.flatMap(({ name, build, listed }, at) =>
    build.values.flatMap(({ stat: statName, index, span }): Diagnostic[] => {
      const stat = layout.stat(statName);
      const indexId = index === undefined ? 0 : layout.featureId(index);
      const { sources, creatures } = layout.graph;
      const isRequested = isExample
        ? !creatures.some((creature) => creature.build.values.some((value) => value.span === span))
        : listed === undefined && !sources.some((source) => source.name === span.file);
      const setter = stat.role !== "track" && isRequested ? setterOf(program, machine, at + 1, statName) : undefined;
      if (stat.shared || (stat.role !== "track" && !setter)) return [];
      const given = evaluateFor(machine, at + 1, indexId, statName, stats.base(stat));
      const actual = stats.stat(statName)(machine, at + 1, indexId);
      if (given === actual) return [];
      const shown = (value: number): string => stats.show(machine, value, stat.sort);
      const message = `${name}'s ${statName} ${setter ? "is" : "starts at"} ${shown(actual)}, not ${shown(given)}.`;
      const hint = setter
        ? `${setter.name} sets it, whatever figure is given.`
        : boundHint(layout, stat, indexId, given, actual);
      return [{ severity: "warning", code: "out-of-bounds", message, hint, span }];
    }),
  );
}
