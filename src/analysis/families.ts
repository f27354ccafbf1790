// The members of a family, cut into jobs.
import { checkBuild } from "../check/builds.ts";
import type { Ruleset } from "../check/compile.ts";
import { Pieces, type Setting } from "../check/pieces.ts";
import type { Creature, Graph, Scene } from "../graph/graph.ts";
import { append, known, unnumbered } from "../graph/walk.ts";
import { familyMembers } from "../play/limits.ts";
import { fail } from "../syntax/diagnostic.ts";
import type { Plan } from "./effort.ts";
import type { ProspectJob } from "./jobs.ts";

/** Members in one job share what is recorded. It is fixed, so that the number of workers changes no answer. */
const MEMBERS_IN_JOB = 5_200;

interface Family extends Creature {
  side: number;
  members: number[][];
}

/** The family that one of the texts names, if one does. */
export function familyIn(
  ruleset: Ruleset,
  sides: readonly (readonly string[])[],
  { roster }: Setting,
): Family | undefined {
  const pieces = new Pieces(ruleset, roster);
  const families = sides.flatMap((texts, side) =>
    texts.flatMap((text) => {
      const troop = pieces.read(`side ${side + 1}`, text, (grammar) => grammar.troop());
      const made = troop && checkBuild(troop.entries, pieces.scope, true);
      const declared = ruleset.graph.creatures.find(({ name }) => name === made?.name);
      return made?.choices.length && declared ? [{ ...declared, ...made, name: declared.name, side: side + 1 }] : [];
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
  const members = family ? familyMembers(ruleset.graph, family) : [[]];
  if (members.length === 0)
    fail({
      code: "empty-family",
      message: `${family?.name} has no members.`,
      hint: "Its `require` lines rule out every choice.",
    });
  return family && { ...family, members };
}

/** A member's stats are figures given to one linked scene. Each pick of features takes a scene of its own. */
export function jobsFor(
  graph: Graph,
  scene: Scene,
  plan: Plan,
  family?: Family,
): { job: ProspectJob; members: number[] }[] {
  const job = { do: "prospects", graph, scene, ending: "verdict", plan } as const;
  if (!family) return [{ job: { ...job, figures: [[]] }, members: [0] }];
  const { choices, members } = family;
  const cast = scene.cast.flatMap(({ name, side }, index) =>
    side === family.side && [name, unnumbered(name)].includes(family.name) ? [index] : [],
  );
  const kinds = choices.flatMap(({ stat, from }) => (stat === undefined && from.of === "features" ? [from.kind] : []));
  const part = (member: number, ofStats: boolean): number[] =>
    members[member]!.filter((_, index) => (choices[index]!.stat !== undefined) === ofStats);
  const byFeatures = new Map<string, number[]>();
  members.forEach((_, member) => append(byFeatures, part(member, false).join(), member));
  return [...byFeatures.values()].flatMap((alike) => {
    const picked = part(alike[0]!, false).map((id) => known(graph.features[id - 1]).name);
    const standing = kinds.map((kind) => graph.features.find((one) => one.kind === kind && !one.removed)?.name);
    const built = scene.cast.map((one, index) =>
      cast.includes(index)
        ? {
            ...one,
            build: {
              ...one.build,
              features: [...one.build.features.filter((name) => !standing.includes(name)), ...picked],
            },
          }
        : one,
    );
    const open = { cast, stats: choices.flatMap(({ stat }) => stat ?? []) };
    const size = Math.ceil(alike.length / Math.ceil(alike.length / MEMBERS_IN_JOB));
    return Array.from({ length: Math.ceil(alike.length / size) }, (_, index) => {
      const some = alike.slice(index * size, (index + 1) * size);
      return {
        job: { ...job, scene: { ...scene, cast: built }, open, figures: some.map((member) => part(member, true)) },
        members: some,
      };
    });
  });
}
