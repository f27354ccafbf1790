// What a found tactic may ask about: the tracks and features that a scene's rules read, and at a rule's question, the
// values, tags and dice of what is happening.
import { quoteName } from "../../check/index.ts";
import {
  type Formula,
  type Graph,
  type Happening,
  indexGraph,
  namesFor,
  OUT,
  type Question,
  type Reach,
  referencesIn,
  ROUND,
  ROUND_TRACK,
  type Stat,
  stepsIn,
} from "../../graph/index.ts";
import type { Phrase, TrackPreference, Term } from "./lines.ts";

const ME: Formula = { op: "me" };
const TARGET: Formula = { op: "target" };
const MEMBER = "member";
const IT: Formula = { op: "local", name: MEMBER };

const phrase = (text: string, english: string): Phrase => ({ text, english });
const statOf = ({ name, shared }: Stat, owner: Formula): Formula => ({
  op: "stat",
  name,
  owner: shared === "all" ? undefined : owner,
});
const holds = (name: string, owner: Formula): Formula => ({ op: "holds", owner, feature: { op: "feature", name } });

function over(reading: "any" | "lowest" | "highest" | "sum", crowd: "enemy" | "ally", value: Formula): Formula {
  return {
    op: "over",
    reading,
    value,
    group: { of: "creatures", as: MEMBER, crowds: [crowd], relativeTo: ME, evenIfOut: false },
  };
}

const flagTerm = (text: string, english: string, formula: Formula, opposite: Phrase): Term => ({
  text,
  english,
  formula,
  opposite,
});

function comparing(left: Term, right: Term): Term {
  return flagTerm(
    `${left.text} >= ${right.text}`,
    `${left.english} is at least ${right.english}`,
    { op: "compare", comparison: ">=", sort: "number", left: left.formula, right: right.formula },
    phrase(`${left.text} < ${right.text}`, `${left.english} is less than ${right.english}`),
  );
}

function ownTrack(stat: Stat, of: "me" | "target"): Term {
  const [whose, english] =
    stat.shared === "all" ? ["", ""] : of === "me" ? ["my ", "your "] : ["target's ", "the target's "];
  const term = {
    ...phrase(whose + quoteName(stat.name), english + stat.name),
    formula: statOf(stat, of === "me" ? ME : TARGET),
  };
  if (stat.sort === "number") return term;
  return { ...term, english: `${term.english} is yes`, opposite: phrase(`not ${term.text}`, `${term.english} is no`) };
}

function termsOfTrack(stat: Stat): Term[] {
  const mine = ownTrack(stat, "me");
  if (stat.name === ROUND_TRACK) return [{ ...mine, ...phrase(ROUND, "the round") }];
  if (stat.shared) return [mine];
  const targets = ownTrack(stat, "target");
  if (stat.sort !== "number" || stat.refills !== undefined) return [mine];
  const extreme = (reading: "lowest" | "highest", crowd: "enemy" | "ally"): Term => ({
    ...phrase(`${reading}(${quoteName(stat.name)} for each ${crowd})`, `the ${reading} ${stat.name} of any ${crowd}`),
    formula: over(reading, crowd, statOf(stat, IT)),
  });
  return [
    mine,
    targets,
    extreme("lowest", "enemy"),
    extreme("highest", "enemy"),
    extreme("lowest", "ally"),
    comparing(mine, targets),
  ];
}

function termsOfFeature(name: string): Term[] {
  const written = quoteName(name);
  const anyEnemy = `any(enemies where it is ${written})`;
  return [
    flagTerm(
      `I am ${written}`,
      `you are ${name}`,
      holds(name, ME),
      phrase(`I am not ${written}`, `you are not ${name}`),
    ),
    flagTerm(
      `target is ${written}`,
      `the target is ${name}`,
      holds(name, TARGET),
      phrase(`target is not ${written}`, `the target is not ${name}`),
    ),
    flagTerm(
      anyEnemy,
      `an enemy is ${name}`,
      over("any", "enemy", holds(name, IT)),
      phrase(`not ${anyEnemy}`, `no enemy is ${name}`),
    ),
  ];
}

const isPlain = ({ per, sort }: Stat): boolean => per === undefined && (sort === "number" || sort === "flag");
const tracksRead = ({ tracks, unread }: Reach): Stat[] =>
  tracks.filter((stat) => isPlain(stat) && !unread.has(stat.name));
const stepsOf = ({ happenings, hooks }: Reach): unknown[] => [happenings, hooks.map(({ hook }) => hook)];

/** `I am Hidden`. */
export const featureTerm = (name: string): Term => termsOfFeature(name)[0]!;
/** `my Actions`. */
export const trackTerm = (stat: Stat): Term => ownTrack(stat, "me");

/** The terms about creatures, which any line can read. Of terms that tell the same, the first is used. */
export function creatureTerms(reach: Reach): Term[] {
  const changed = stepsIn(stepsOf(reach)).flatMap((step) =>
    (step.do === "give" || step.do === "take") && step.feature.op === "feature" ? [step.feature.name] : [],
  );
  const thresholds = reach.features.filter(({ threshold }) => threshold).map(({ name }) => name);
  const features = [...new Set([...changed, ...thresholds])].filter(
    (name) => name !== OUT && !reach.unread.has(name) && reach.features.some((feature) => feature.name === name),
  );
  const standing: Term = {
    ...phrase("count(enemies)", "the number of enemies"),
    formula: over("sum", "enemy", { op: "number", value: 1 }),
  };
  return [...tracksRead(reach).flatMap(termsOfTrack), ...features.flatMap(termsOfFeature), standing];
}

/** A question, with the happening in which it is asked and the options that are known before play. */
export interface AskedQuestion {
  question: Question;
  happening: Happening;
  form: "may" | "option" | "feature" | "number" | "creature" | undefined;
  labels: string[];
}

const formOfSort = (sort: string): AskedQuestion["form"] =>
  sort === "feature" || sort === "number" || sort === "creature" ? sort : undefined;

export function questionsIn(graph: Graph, { happenings, hooks }: Pick<Reach, "happenings" | "hooks">): AskedQuestion[] {
  const within = (part: unknown, happening: Happening): AskedQuestion[] =>
    stepsIn(part).flatMap((step): AskedQuestion[] => {
      if (step.do === "choose")
        return [{ question: step.question, happening, form: formOfSort(step.sort), labels: [] }];
      if (step.do !== "branch") return [];
      const labels = step.optional ? ["yes", "no"] : step.options.map(({ label }) => label);
      return [{ question: step.question, happening, form: step.optional ? "may" : "option", labels }];
    });
  return [
    ...happenings.flatMap((happening) => [
      ...within(happening, happening),
      ...happening.values.flatMap(({ open, sort }) =>
        open ? [{ question: open.question, happening, form: formOfSort(sort), labels: [] }] : [],
      ),
    ]),
    ...hooks.flatMap(({ hook }) => within(hook, indexGraph(graph).happenings.get(hook.happening)!)),
  ];
}

function termsOfHappening({ values, outcomes, thrown }: Happening, reach: Reach): Term[] {
  const numbers = values
    .filter(({ sort, open }) => sort === "number" && !open)
    .map(({ name }): Term => ({ ...phrase(quoteName(name), name), formula: { op: "part", part: "value", name } }));
  const wounds = tracksRead(reach).filter(({ sort, refills }) => sort === "number" && refills === undefined);
  const outcome: Formula = { op: "part", part: "outcome", name: "outcome" };
  const [first, ...more] = thrown.map((name): Formula => ({ op: "part", part: "roll", name }));
  const roll = first && more.reduce((left, right): Formula => ({ op: "join", operator: "+", left, right }), first);
  const readings = [
    ["total", "sum", "the total of the dice"],
    ["highest", "highest", "the highest die"],
    ["lowest", "lowest", "the lowest die"],
    ["count", "count", "the number of dice"],
    ["matches", "matches", "the number of dice alike"],
  ] as const;
  return [
    ...outcomes.map(({ name }) =>
      flagTerm(
        `outcome is ${quoteName(name)}`,
        `the outcome is ${name}`,
        { op: "outcome is", outcome, name },
        phrase(`outcome is not ${quoteName(name)}`, `the outcome is not ${name}`),
      ),
    ),
    ...readings.flatMap(([reading, word, english]): Term[] =>
      roll ? [{ ...phrase(`${word}(dice)`, english), formula: { op: "read", reading, roll } }] : [],
    ),
    ...numbers,
    ...numbers.flatMap((value) =>
      wounds.flatMap((stat) => [comparing(value, ownTrack(stat, "me")), comparing(value, ownTrack(stat, "target"))]),
    ),
  ];
}

/** The terms about what is happening that can be read everywhere that a question is asked. */
export function happeningTerms(label: string, graph: Graph, reach: Reach): Term[] {
  const [first = [], ...others] = questionsIn(graph, reach)
    .filter(({ question }) => question.label === label)
    .map(({ happening }) => termsOfHappening(happening, reach));
  const tags = new Set([
    ...namesFor("sets tag", referencesIn(stepsOf(reach))),
    ...reach.happenings.flatMap(({ lineage, tags, becoming }) =>
      becoming ? [] : [...lineage, ...tags.map(({ name }) => name)],
    ),
  ]);
  return [
    ...first.filter(({ text }) => others.every((terms) => terms.some((term) => term.text === text))),
    ...[...tags].map((name) =>
      flagTerm(
        quoteName(name),
        `it is tagged ${name}`,
        { op: "part", part: "tag", name },
        phrase(`not ${quoteName(name)}`, `it is not tagged ${name}`),
      ),
    ),
  ];
}

/** The ways to prefer one creature to another by a track. */
export const trackPreferences = (reach: Reach): TrackPreference[] =>
  tracksRead(reach)
    .filter(({ sort, shared, refills }) => sort === "number" && !shared && refills === undefined)
    .flatMap(({ name }) => (["lowest", "highest"] as const).map((direction) => ({ direction, stat: name })));

/** How the lines as written pick a target for an action, or else for any action that is aimed at the same creatures. */
export function writtenPreference(action: Happening, graph: Graph, { features }: Reach): TrackPreference | undefined {
  const crowdsOf = ({ target }: Happening): string => (target?.of === "creatures" ? target.crowds.join() : "");
  const tries = features
    .flatMap((feature) => feature.tries)
    .filter(({ call }) => crowdsOf(indexGraph(graph).happenings.get(call.happening)!) === crowdsOf(action))
    .toSorted((a, b) => Number(b.call.happening === action.name) - Number(a.call.happening === action.name));
  for (const {
    preferences: [first],
  } of action.target ? tries : [])
    if (
      first &&
      first.direction !== "random" &&
      first.key.op === "stat" &&
      !first.key.index &&
      first.key.owner?.op === "target"
    )
      return { direction: first.direction, stat: first.key.name };
  return undefined;
}

/** The term that a preference compares, read of the target. */
export const preferenceTerm = (stat: string): Term => ({
  ...phrase(`target's ${quoteName(stat)}`, `the target's ${stat}`),
  formula: { op: "stat", name: stat, owner: TARGET },
});
