// Finds the family that a sweep names, lists its members, and cuts them into jobs.
import { checkBuild, RequestChecker, type Ruleset, type SceneSetting } from "../../check/index.ts";
import { characterFile, type Sheet } from "../../data/index.ts";
import { type Creature, type Graph, indexGraph, type Scene } from "../../graph/index.ts";
import { familyMembers, featuresOfMember } from "../../rules/index.ts";
import { fail } from "../../syntax/index.ts";
import { append, known } from "../../util/index.ts";
import type { Plan } from "../effort.ts";
import type { SweepJob } from "../workers/jobs.ts";

/** The members of one job share a recording. The number is fixed, so that the number of workers changes no answer. */
const MEMBERS_PER_JOB = 5_200;

/** A family as a request names it, with whatever the request adds. */
export interface Family extends Creature {
  side: number;
  /** The features and values that the request adds, in the form of a character sheet. */
  extras: Pick<Sheet, "features" | "values">;
}

/** The family that one of the texts names, if one does. Each text names one creature. */
export function familyIn(
  ruleset: Ruleset,
  sides: readonly (readonly string[])[],
  { roster }: SceneSetting,
): Family | undefined {
  const request = new RequestChecker(ruleset, roster);
  const { scope, checker } = request;
  const families = sides.flatMap((texts, side) =>
    texts
      .flatMap((text) => request.castEntries(`side ${side + 1}`, text))
      .flatMap(({ entries }): Family[] => {
        const { build, choices, requires, from } = checkBuild(entries, scope, true);
        const declared = indexGraph(ruleset.graph).creatures.get(from ?? "");
        if (!declared || choices.length === 0) return [];
        const added = entries.filter((entry) => checkBuild([entry], scope, true).from === undefined);
        const { features, values } = characterFile("", checkBuild(added, scope, true).build, "", checker.sources);
        return [{ ...declared, build, choices, requires, side: side + 1, extras: { features, values } }];
      }),
  );
  request.warnings();
  const [family, another] = families;
  if (another)
    fail({
      code: "two-families",
      message: `${family?.name} and ${another.name} are both families.`,
      hint: "Sweep one at a time.",
    });
  return family;
}

/**
 * A member is one number for each of the family's choices: a stat's value, or a feature's place in the graph, from 1.
 */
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
  member.map((value, at) => (choices[at]!.from.of === "features" ? known(graph.features[value - 1]).name : value));

/** A member as a character sheet, for a roster. */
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

/**
 * Members with the same features share one linked scene, whose parameters are their stats. Each job comes with the
 * indexes of its members.
 */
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
  const choicesOf = (member: number, ofStats: boolean): number[] =>
    members[member]!.filter((_, index) => (choices[index]!.stat !== undefined) === ofStats);
  const byFeatures = new Map<string, number[]>();
  members.forEach((_, member) => append(byFeatures, choicesOf(member, false).join(), member));
  return [...byFeatures.values()].flatMap((sameFeatures) => {
    const features = featuresOfMember(graph, family, members[sameFeatures[0]!]!);
    const built = scene.cast.map((one) => (one.family ? { ...one, build: { ...one.build, features } } : one));
    const parameters = { cast, stats: choices.flatMap(({ stat }) => stat ?? []) };
    const size = Math.ceil(sameFeatures.length / Math.ceil(sameFeatures.length / MEMBERS_PER_JOB));
    return Array.from({ length: Math.ceil(sameFeatures.length / size) }, (_, index) => {
      const some = sameFeatures.slice(index * size, (index + 1) * size);
      return {
        job: {
          ...job,
          scene: { ...scene, cast: built },
          parameters,
          parameterValues: some.map((member) => choicesOf(member, true)),
        },
        members: some,
      };
    });
  });
}
