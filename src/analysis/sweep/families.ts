// The members of a family, cut into jobs.
import { checkBuild, RequestChecker, type Ruleset, type SceneSetting } from "../../check/index.ts";
import { characterFile, type Sheet } from "../../data/index.ts";
import { type Creature, type Graph, indexGraph, type Scene } from "../../graph/index.ts";
import { familyMembers, featuresOfMember } from "../../rules/index.ts";
import { fail } from "../../syntax/index.ts";
import { append, known } from "../../util/index.ts";
import type { Plan } from "../effort.ts";
import type { SweepJob } from "../workers/jobs.ts";

/** Members in one job share what is recorded. It is fixed, so that the number of workers changes no answer. */
const MEMBERS_IN_JOB = 5_200;

/** A family as a request names it, with whatever the request adds. */
export interface Family extends Creature {
  side: number;
  /** What the request adds, as a sheet has it. */
  extras: Pick<Sheet, "features" | "values">;
}

/** The family that one of the texts names, if one does. Each text names one creature. */
export function familyIn(
  ruleset: Ruleset,
  sides: readonly (readonly string[])[],
  { roster }: SceneSetting,
): Family | undefined {
  const pieces = new RequestChecker(ruleset, roster);
  const { scope, checker } = pieces;
  const families = sides.flatMap((texts, side) =>
    texts
      .flatMap((text) => pieces.castEntries(`side ${side + 1}`, text))
      .flatMap(({ entries }): Family[] => {
        const { build, choices, requires, from } = checkBuild(entries, scope, true);
        const declared = indexGraph(ruleset.graph).creatures.get(from ?? "");
        if (!declared || choices.length === 0) return [];
        const added = entries.filter((entry) => checkBuild([entry], scope, true).from === undefined);
        const { features, values } = characterFile("", checkBuild(added, scope, true).build, "", checker.sources);
        return [{ ...declared, build, choices, requires, side: side + 1, extras: { features, values } }];
      }),
  );
  pieces.warnings();
  const [family, another] = families;
  if (another)
    fail({
      code: "two-families",
      message: `${family?.name} and ${another.name} are both families.`,
      hint: "Sweep one at a time.",
    });
  return family;
}

/** Each member is a figure for each choice: a number, or a feature's place in the graph. */
export function membersOf(graph: Graph, family: Family): number[][] {
  const members = familyMembers(graph, family);
  if (members.length > 0) return members;
  return fail({
    code: "empty-family",
    message: `${family.name} has no members.`,
    hint: "Its `require` lines rule out every choice.",
  });
}

/** A member's picks as people write them. */
export const picksOf = (graph: Graph, { choices }: Family, member: readonly number[]): (number | string)[] =>
  member.map((figure, at) => (choices[at]!.from.of === "features" ? known(graph.features[figure - 1]).name : figure));

export function sheetOfMember(name: string, family: Family, picks: readonly (number | boolean | string)[]): Sheet {
  const { choices, extras } = family;
  return {
    name,
    from: family.name,
    features: [
      ...(extras.features ?? []),
      ...choices.flatMap(({ stat }, at) => (stat === undefined ? [String(picks[at])] : [])),
    ],
    values: {
      ...extras.values,
      ...Object.fromEntries(choices.flatMap(({ stat }, at) => (stat === undefined ? [] : [[stat, picks[at]!]]))),
    },
  };
}

/** A member's stats are figures given to one linked scene. Each pick of features takes a scene of its own. */
export function jobsFor(
  graph: Graph,
  scene: Scene,
  plan: Plan,
  family: Family | undefined,
  members: readonly number[][],
): { job: SweepJob; members: number[] }[] {
  const job = { do: "sweep", graph, scene, ending: "verdict", plan } as const;
  if (!family) return [{ job: { ...job, parameterValues: [[]] }, members: [0] }];
  const { choices } = family;
  const cast = scene.cast.flatMap((member, index) => (member.family ? [index] : []));
  const part = (member: number, ofStats: boolean): number[] =>
    members[member]!.filter((_, index) => (choices[index]!.stat !== undefined) === ofStats);
  const byFeatures = new Map<string, number[]>();
  members.forEach((_, member) => append(byFeatures, part(member, false).join(), member));
  return [...byFeatures.values()].flatMap((alike) => {
    const features = featuresOfMember(graph, family, members[alike[0]!]!);
    const built = scene.cast.map((one) => (one.family ? { ...one, build: { ...one.build, features } } : one));
    const parameters = { cast, stats: choices.flatMap(({ stat }) => stat ?? []) };
    const size = Math.ceil(alike.length / Math.ceil(alike.length / MEMBERS_IN_JOB));
    return Array.from({ length: Math.ceil(alike.length / size) }, (_, index) => {
      const some = alike.slice(index * size, (index + 1) * size);
      return {
        job: {
          ...job,
          scene: { ...scene, cast: built },
          parameters,
          parameterValues: some.map((member) => part(member, true)),
        },
        members: some,
      };
    });
  });
}
