// The triggers that a form offers: which happening a hook watches, at what timing, and for whom.
import { TEAM_WORDS } from "../../../grammar/index.ts";
import { quoteName } from "../../check/index.ts";
import { formulasIn, type Graph, type Happening, indexGraph, type Step, stepsIn } from "../../graph/index.ts";
import { isAimed } from "../aiming.ts";
import { capitalised, pluralOf, possessive } from "../english/voice.ts";
import { isSharedPeriod, periodsOf } from "../periods.ts";
import { harmHeading, harmWatchables, isHarmVerb, lifeTracksOf } from "./harm.ts";
import { choiceBlank, type BlankOption, type FilledPhrase, type Phrase, phrase } from "./phrase.ts";
import {
  sortedByScore,
  featureOptions,
  featuresOf,
  happeningsOf,
  type Moment,
  reachableFrom,
  temporaryKinds,
} from "./queries.ts";

export interface Trigger {
  /** A happening, a feature or a track that a creature gains or loses, or a verb of harm.ts. */
  what: string;
  timing: Moment;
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

/** The happenings and features that a hook can watch, by sort. Within a sort, those with most hooks come first. */
export function watchables(graph: Graph): BlankOption[] {
  const hooks = graph.features.flatMap((feature) => feature.hooks);
  const periods = periodsOf(graph);
  const weight = ({ name, target }: Happening): number =>
    hooks.filter(({ happening }) => happening === name).length +
    (target?.of === "creatures" && target.crowds.includes("enemy") ? 0.5 : 0);
  const happenings = sortedByScore(happeningsOf(graph), weight).filter(
    (one) => !periods.includes(one.name) && !isNoOnes(one, graph),
  );
  const option = (name: string, group: string): BlankOption => ({ label: name, source: name, group });
  return [
    ...["action", "test", "event", "table"].flatMap((sort) =>
      happenings.filter((one) => one.sort === sort).map(({ name }) => option(name, capitalised(pluralOf(sort)))),
    ),
    ...harmWatchables(graph),
    ...periods.map((name) => option(name, "Times")),
    ...["threshold", ...temporaryKinds(graph)].flatMap((kind) =>
      featuresOf(graph, kind).map(({ name }) => option(name, "Gained or lost")),
    ),
  ];
}

/** A new clause's default: the most watched action, or the first happening that it leads to which rolls dice. */
export function usualWatchable(graph: Graph): string | undefined {
  const what = watchables(graph)[0]?.source;
  const happening = what === undefined ? undefined : happeningOf({ graph, what });
  return (happening && [...reachableFrom(happening, graph)].find(({ thrown }) => thrown.length > 0)?.name) ?? what;
}

/** The timings that a happening has, with the likeliest first. */
export function timingsOf(graph: Graph, what: string): { timing: Moment; label: string }[] {
  const happening = happeningOf({ graph, what });
  if (isHarmVerb(what)) return [{ timing: "after", label: "once it is done" }];
  if (lifeTracksOf(graph).includes(what))
    return [
      { timing: "lost", label: "when any is lost" },
      { timing: "after", label: "when any is gained" },
    ];
  if (!happening)
    return [
      { timing: "after", label: "when it is gained" },
      { timing: "lost", label: "when it is lost" },
    ];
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

const OPENINGS: Record<Moment, string> = {
  lost: "after",
  before: "before",
  rolling: "after rolling",
  instead: "instead of",
  after: "after",
};

/** Whether an event may have no actor of its own, as the whole party's rest has none. A form cannot say whose it is. */
function isNoOnes(happening: Happening, graph: Graph): boolean {
  if (happening.sort !== "event" || isAimed(happening, graph)) return false;
  // A plain `do` passes on whoever there is, and so names no one.
  const passedOn = stepsIn(happening.steps).flatMap((step) =>
    step.do === "call" ? [step.call.actor, step.call.target] : [],
  );
  const involvesSomeone = formulasIn(happening).some(
    (one) => one.op === "me" || ((one.op === "actor" || one.op === "target") && !passedOn.includes(one)),
  );
  const isDoneBySomeone = (step: Step): boolean =>
    step.do === "call" && step.call.happening === happening.name && (step.call.actor?.op ?? "actor") !== "actor";
  return (
    happening.adventure === true ||
    (!involvesSomeone && !stepsIn([graph.happenings, graph.features]).some(isDoneBySomeone))
  );
}

const hasTarget = (context: TriggerContext): boolean =>
  isHarmVerb(context.what) || (happeningOf(context) !== undefined && !periodsOf(context.graph).includes(context.what));

/** A `rule` on a shared period, such as a Round, has no actor, so it is written as a loop over every creature. */
export const isForEach = ({ isRule, what, graph }: TriggerContext): boolean => isRule && isSharedPeriod(what, graph);

/** Whether `hero` and `foe` mean the two teams, as they do unless the rules have a kind of such a name. */
export const hasTeams = ({ kinds }: Graph): boolean => !kinds.some(({ name }) => TEAM_WORDS.has(name));

/** The group that such a rule goes through. */
export const groupOfWhom = ({ phrase: { id } }: FilledPhrase): string => /^by (hero|foe)$/.exec(id)?.[1] ?? "creature";

/** The phrases for whom a hook watches. The source of each is a hook's heading, perhaps with an `if`. */
export function whomPhrases(context: TriggerContext): Phrase[] {
  const { graph, what, timing, isRule } = context;
  const isBecoming = !happeningOf(context) && !isHarmVerb(what);
  const verb = timing === "lost" ? "lose" : lifeTracksOf(graph).includes(what) ? "gain" : "become";
  const becoming = (who: string): string =>
    `after ${who === "me" ? `I ${verb}` : `${who} ${verb}s`} ${quoteName(what)}`;
  const heading = isBecoming
    ? becoming("anyone")
    : isHarmVerb(what)
      ? harmHeading(what, "by anyone")
      : `${OPENINGS[timing]} ${quoteName(what)}`;
  const narrowed = (watch: string): string => (isHarmVerb(what) ? harmHeading(what, watch) : `${heading} ${watch}`);
  const plain = (title: string, id: string, source: string): Phrase[] => [{ id, title, words: "", source, blanks: [] }];
  const watching = (crowds: Record<string, string>): Phrase[] =>
    Object.entries(crowds).flatMap(([who, words]) => {
      if (isBecoming) return plain(capitalised(words), `by ${who}`, becoming(who));
      if (isForEach(context)) return plain(`Each ${who}`, `by ${who}`, heading);
      if (!hasTarget(context)) return plain(capitalised(words), `by ${who}`, `${heading} by ${who}`);
      const both = [
        ...plain(`Done by ${words}`, `by ${who}`, narrowed(`by ${who}`)),
        ...plain(`Done to ${words}`, `on ${who}`, narrowed(`on ${who}`)),
      ];
      // An event with a figure, such as harm, is more often suffered than done.
      const happening = happeningOf(context);
      return happening?.sort === "event" && happening.needsTarget ? both.toReversed() : both;
    });
  if (!isRule)
    return isSharedPeriod(what, graph)
      ? plain("You", "by me", heading)
      : watching({ me: "you", ally: "an ally", enemy: "an enemy" });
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
    ...(hasTeams(graph) ? watching({ hero: "a hero", foe: "a foe" }) : []),
    ...(isForEach(context) ? [] : having(hasTarget(context) ? "Done by those with" : "Those with", "actor")),
    ...(hasTarget(context) ? having("Done to those with", "target") : []),
  ];
}

type CreatureOption = BlankOption & { owner: string };

export interface CreatureOptions {
  subjects: BlankOption[];
  owners: BlankOption[];
}

/** The creatures that a condition or a step can name, as subject or as owner. */
export function creatureOptions(context: TriggerContext): CreatureOptions {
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
