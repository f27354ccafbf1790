// The triggers that a form offers: which happening a hook watches, at what timing, and for whom.
import type { Timing } from "../../../grammar/index.ts";
import { quoteName } from "../../check/index.ts";
import { type Graph, type Happening, indexGraph } from "../../graph/index.ts";
import { capitalised, pluralOf, possessive } from "../english/voice.ts";
import { isSharedPeriod, periodsOf } from "../periods.ts";
import { choiceBlank, type BlankOption, type FilledPhrase, type Phrase, phrase } from "./phrase.ts";
import { sortedByScore, featureOptions, featuresOf, happeningsOf, reachableFrom } from "./queries.ts";

export interface Trigger {
  /** A happening, or a threshold that a creature reaches. */
  what: string;
  timing: Timing;
}

/** A trigger within a ruleset. `isRule` tells a `rule`, which applies to everyone, from a feature that is held. */
export interface TriggerContext extends Trigger {
  graph: Graph;
  isRule: boolean;
  /** Whose doings the holder watches, such as `on me`: the id of one of `whomPhrases`. */
  watch?: string;
  /** The steps are those of a row of the table `what`, and not of a hook. */
  isRow?: boolean;
}

export const happeningOf = ({ graph, what }: Pick<TriggerContext, "graph" | "what">): Happening | undefined =>
  indexGraph(graph).happenings.get(what);

/** The happenings and thresholds that a hook can watch, by sort. Within a sort, those with most hooks come first. */
export function watchables(graph: Graph): BlankOption[] {
  const hooks = graph.features.flatMap((feature) => feature.hooks);
  const periods = periodsOf(graph);
  const weight = ({ name, target }: Happening): number =>
    hooks.filter(({ happening }) => happening === name).length +
    (target?.of === "creatures" && target.crowds.includes("enemy") ? 0.5 : 0);
  const happenings = sortedByScore(happeningsOf(graph), weight).filter(({ name }) => !periods.includes(name));
  const option = (name: string, group: string, label = name): BlankOption => ({ label, source: name, group });
  return [
    ...["action", "test", "event", "table"].flatMap((sort) =>
      happenings.filter((one) => one.sort === sort).map(({ name }) => option(name, capitalised(pluralOf(sort)))),
    ),
    ...periods.map((name) => option(name, "Times")),
    ...featuresOf(graph, "threshold").map(({ name }) => option(name, "Changes", `Becoming ${name}`)),
  ];
}

/** A new clause's default: the most watched action, or the first happening that it leads to which rolls dice. */
export function usualWatchable(graph: Graph): string | undefined {
  const what = watchables(graph)[0]?.source;
  const happening = what === undefined ? undefined : happeningOf({ graph, what });
  return (happening && [...reachableFrom(happening, graph)].find(({ thrown }) => thrown.length > 0)?.name) ?? what;
}

/** The timings that a happening has, with the likeliest first. */
export function timingsOf(graph: Graph, what: string): { timing: Timing; label: string }[] {
  const happening = happeningOf({ graph, what });
  if (!happening) return [{ timing: "after", label: "as it happens" }];
  const isPeriod = periodsOf(graph).includes(what);
  return [
    ...(happening.thrown.length > 0 ? [{ timing: "rolling", label: "once the dice are rolled" } as const] : []),
    {
      timing: "before",
      label: isPeriod ? "at its start" : happening.thrown.length > 0 ? "before the roll" : "just before it",
    },
    { timing: "after", label: isPeriod ? "at its end" : "when it is over" },
    // With something else in the place of its rounds, a fight would never end.
    ...(isSharedPeriod(what, graph) ? [] : [{ timing: "instead", label: "instead of it" } as const]),
  ];
}

const OPENINGS: Record<Timing, string> = {
  before: "before",
  rolling: "after rolling",
  instead: "instead of",
  after: "after",
};

const hasTarget = (context: TriggerContext): boolean =>
  happeningOf(context) !== undefined && !periodsOf(context.graph).includes(context.what);

/** A `rule` on a shared period, such as a Round, has no actor, so it is written as a loop over every creature. */
export const isForEach = ({ isRule, what, graph }: TriggerContext): boolean => isRule && isSharedPeriod(what, graph);

/** The group that a rule on a shared period goes through. */
export const groupOfWhom = ({ phrase: { id } }: FilledPhrase): string => /^by (hero|foe)$/.exec(id)?.[1] ?? "creature";

/** The phrases for whom a hook watches. The source of each is a hook's heading, perhaps with an `if`. */
export function whomPhrases(context: TriggerContext): Phrase[] {
  const { graph, what, timing, isRule } = context;
  const isBecoming = !happeningOf(context);
  const heading = isBecoming ? `after anyone becomes ${quoteName(what)}` : `${OPENINGS[timing]} ${quoteName(what)}`;
  const plain = (title: string, id: string, source: string): Phrase[] => [{ id, title, words: "", source, blanks: [] }];
  if (isRule) {
    const single = new Set(graph.kinds.flatMap((kind) => (kind.single ? [kind.name] : [])));
    const having = (title: string, role: string): Phrase[] =>
      phrase(
        title,
        "{0}",
        `${heading} if ${role} has {0}`,
        choiceBlank("With what", featureOptions(graph, single, true)),
      ).map((one) => ({ ...one, id: role }));
    return [
      ...plain("Everyone", "anyone", heading),
      ...(isForEach(context) ? [] : having(hasTarget(context) ? "Done by those with" : "Those with", "actor")),
      ...(hasTarget(context) ? having("Done to those with", "target") : []),
    ];
  }
  if (isSharedPeriod(what, graph)) return plain("You", "by me", heading);
  const crowds = { me: "you", ally: "an ally", enemy: "an enemy" };
  return Object.entries(crowds).flatMap(([who, words]) => {
    if (isBecoming)
      return plain(
        capitalised(words),
        `by ${who}`,
        heading.replace("anyone becomes", who === "me" ? "I become" : `${who} becomes`),
      );
    if (!hasTarget(context)) return plain(capitalised(words), `by ${who}`, `${heading} by ${who}`);
    const both = [
      ...plain(`Done by ${words}`, `by ${who}`, `${heading} by ${who}`),
      ...plain(`Done to ${words}`, `on ${who}`, `${heading} on ${who}`),
    ];
    // An event with a figure, such as harm, is more often suffered than done.
    const happening = happeningOf(context);
    return happening?.sort === "event" && happening.needsTarget ? both.toReversed() : both;
  });
}

type CreatureOption = BlankOption & { owner: string };

/** The creatures that a condition or a step can name, as subject or as owner. */
export function creatureOptions(context: TriggerContext): { subjects: BlankOption[]; owners: BlankOption[] } {
  const isAimed = hasTarget(context);
  const person = (label: string, source: string, owner = `${source}'s`): CreatureOption[] => [{ label, source, owner }];
  const target = isAimed ? person("the target", "target") : [];
  const actor = isSharedPeriod(context.what, context.graph)
    ? []
    : person(isAimed ? "the actor" : "that creature", "actor");
  const all = context.isRow
    ? person("whoever rolls", "me", "my")
    : isForEach(context)
      ? person("each creature", "it", "its")
      : [
          ...(context.isRule ? [] : person("you", "me", "my")),
          // The first is the default, so it must be someone who is always there.
          ...(happeningOf(context)?.needsTarget ? [...target, ...actor] : [...actor, ...target]),
        ];
  // "The target" of what is done to you is you, which is easily missed.
  const self = context.watch === "on me" ? "target" : context.watch === "by me" ? "actor" : undefined;
  return {
    subjects: all.map(({ label, source }) => ({ label: source === self ? `${label} (you)` : label, source })),
    owners: all.map(({ label, source, owner }) => ({
      label: `${possessive(label)}${source === self ? " (your)" : ""}`,
      source: owner,
    })),
  };
}
