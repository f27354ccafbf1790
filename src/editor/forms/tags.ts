// Which tags belong with a happening, judged by where the rules give them and read them.
import { type Graph, type Happening, type Hook, stepsIn, tagsReadIn } from "../../graph/index.ts";
import { memoised } from "../../util/index.ts";
import { nameOption, type BlankOption } from "./phrase.ts";
import { sortedByScore, happeningsOf, tagHeirsOf, formulasRead, type Moment, stepsAfter } from "./queries.ts";

const hooksOn = ({ features }: Graph, all: readonly Happening[]): Hook[] =>
  features
    .flatMap(({ hooks, removed }) => (removed ? [] : hooks))
    .filter(({ happening }) => all.some(({ lineage }) => lineage.includes(happening)));

/** The tags given to these happenings: by their own lines, by hooks on them, or by the calls that start them. */
const tagsGivenTo = (graph: Graph, all: readonly Happening[]): string[] => [
  ...all.flatMap(({ tags }) => tags.map(({ name }) => name)),
  ...stepsIn([all, hooksOn(graph, all)]).flatMap((step) => (step.do === "tag" ? [step.name] : [])),
  ...stepsIn([graph.happenings, graph.features]).flatMap((step) =>
    step.do === "call" && all.some(({ name }) => name === step.call.happening)
      ? step.call.tags.map(({ name }) => name)
      : [],
  ),
];

export const UNUSED_TAGS_GROUP = "Tags that no rule uses yet";

/** Tags that no rule gives or reads. They are offered everywhere, since nothing tells where they belong. */
export function unusedTags(graph: Graph): string[] {
  const used = new Set([...tagsReadIn([graph.happenings, graph.features]), ...tagsGivenTo(graph, graph.happenings)]);
  return graph.tags.filter((tag) => !used.has(tag));
}

/** The tags among `uses`, the most used first. */
const mostUsedTags = ({ tags }: Graph, uses: readonly string[]): string[] =>
  sortedByScore(
    tags.filter((tag) => uses.includes(tag)),
    (tag) => uses.filter((use) => use === tag).length,
  );

type TagsOn = Record<"likely" | "stray", readonly string[]>;

/**
 * The tags that a happening may have. `likely` tags describe it. `stray` tags are only inherited from a happening whose
 * own hooks read them, as Damage inherits Advantage from an Attack.
 */
export const tagsOn = (graph: Graph, happening: Happening): TagsOn => tagsByHappening(graph)(happening);

const tagsByHappening = memoised((graph: Graph) => memoised((happening: Happening) => findTags(graph, happening)));

function findTags(graph: Graph, happening: Happening): TagsOn {
  const above = happeningsOf(graph).filter((one) => tagHeirsOf(one, graph).has(happening));
  const inherited = tagsGivenTo(graph, above);
  const answered = tagsReadIn(hooksOn(graph, above));
  const likely = mostUsedTags(graph, [
    ...tagsReadIn([happening, hooksOn(graph, [happening])]),
    ...tagsGivenTo(graph, [happening]),
    ...inherited.filter((tag) => !answered.includes(tag)),
  ]);
  return {
    likely,
    stray: mostUsedTags(graph, inherited).filter((tag) => !likely.includes(tag)),
  };
}

/** Every tag, since the GM may put any on anything, with the likely ones set apart. */
export function tagsToAsk(graph: Graph, happening: Happening): BlankOption[] {
  const { likely, stray } = tagsOn(graph, happening);
  const others = new Set([...stray, ...graph.tags.filter((tag) => !likely.includes(tag))]);
  return [...likely.map((tag) => nameOption(tag)), ...[...others].map((tag) => nameOption(tag, "Other tags"))];
}

/** The tags worth giving at this timing: those that a later step, hook or heir reads. */
export function tagsToGive(graph: Graph, happening: Happening, timing: Moment): BlankOption[] {
  const heirs = [...tagHeirsOf(happening, graph)];
  // A hook on a happening that `is a` Test applies to some Tests, so it counts too.
  const sorts = happeningsOf(graph).filter(({ lineage }) => lineage.includes(happening.name));
  const hooks = hooksOn(graph, sorts).filter((hook) => timing === "before" || hook.timing !== "before");
  const own = formulasRead([stepsAfter(happening, timing), happening.outcomes], happening, timing);
  const read = tagsReadIn([own, hooks, heirs, hooksOn(graph, heirs)]);
  return [
    ...mostUsedTags(graph, read).map((tag) => nameOption(tag)),
    ...unusedTags(graph).map((tag) => nameOption(tag, UNUSED_TAGS_GROUP)),
  ];
}
