// What the GM can call for and give, under the rules that the table is playing.
import { calledIn, canBeGiven, counterOf, formulasIn, type Graph, type Happening, stepsIn } from "../engine/table.ts";

export interface Callable extends Pick<Happening, "name" | "sort" | "text" | "within"> {
  aimed: boolean;
  /** The tags that it or its hooks read. */
  tags: string[];
  /** The numbers that it can be given. One is `needed` if the event would otherwise work with 0. */
  numbers: { name: string; usual?: number; needed: boolean }[];
}

export interface GmMenu {
  tests: Callable[];
  /** The events that a party can go through together. */
  rests: Callable[];
  tags: string[];
  features: { name: string; kind: string }[];
  /** By track, the features that it can hold. */
  holdable: Record<string, string[]>;
}

function callableOf({ features, tags }: Graph, happening: Happening): Callable {
  const { name, sort, text, within, lineage, needsTarget, target, values } = happening;
  const hooks = features.flatMap((feature) => feature.hooks).filter((hook) => lineage.includes(hook.happening));
  const read = formulasIn([happening, hooks]).flatMap((part) =>
    part.op === "part" && part.part === "tag" ? [part.name] : [],
  );
  const numbers = values.flatMap(({ name: value, sort: holds, base, open }) => {
    if (holds !== "number" || open) return [];
    const usual = base.op === "number" ? base.value : undefined;
    return [{ name: value, usual, needed: sort === "event" && usual === 0 && needsTarget }];
  });
  return {
    name,
    sort,
    text,
    within,
    aimed: needsTarget || target !== undefined,
    tags: tags.filter((tag) => read.includes(tag)),
    numbers,
  };
}

/** The names of all that these steps can lead to. */
function reachedFrom({ happenings }: Graph, steps: unknown): Set<string> {
  const reached = new Set(calledIn(steps));
  for (const name of reached)
    for (const next of calledIn(happenings.find((one) => one.name === name)?.steps ?? [])) reached.add(next);
  return reached;
}

/** An event is a rest if it is no part of a fight, an action or a hook, and needs no enemy. */
function restsOf(graph: Graph, callable: readonly Happening[]): Happening[] {
  const { happenings, features } = graph;
  const fight = happenings.find(({ hasRounds }) => hasRounds);
  const inPlay = reachedFrom(graph, [features, fight, happenings.filter(({ sort }) => sort !== "event")]);
  const needsEnemies = (steps: Happening["steps"]): boolean =>
    stepsIn(steps).some(
      (step) => step.do === "for each" && step.group.of === "creatures" && step.group.crowds.includes("enemy"),
    );
  return callable.filter(
    ({ name, sort, needsTarget, steps }) =>
      sort === "event" &&
      !needsTarget &&
      !needsEnemies(steps) &&
      !inPlay.has(name) &&
      !reachedFrom(graph, steps).has(fight?.name ?? ""),
  );
}

export function menuOf(graph: Graph): GmMenu {
  const { happenings, features, tags, stats } = graph;
  const callable = happenings.filter(
    ({ removed, becoming, hasRounds, adventure }) => !removed && becoming === undefined && !hasRounds && !adventure,
  );
  const current = features.filter(({ removed }) => !removed);
  const holdable = stats
    .filter(({ role, sort }) => role === "track" && sort === "feature")
    .map(({ name, kind }) => [name, current.filter((one) => one.kind === kind).map((one) => one.name)] as const);
  return {
    tests: callable.map((happening) => callableOf(graph, happening)),
    rests: restsOf(graph, callable).map((happening) => callableOf(graph, happening)),
    tags,
    features: current
      .filter((feature) => canBeGiven(feature) || counterOf(graph, feature))
      .map(({ name, kind }) => ({ name, kind })),
    holdable: Object.fromEntries(holdable),
  };
}
