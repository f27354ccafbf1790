// What a rule can do at its moment, and how often.
import { spelled } from "../../check/report.ts";
import type { Happening } from "../../graph/graph.ts";
import { stepsIn } from "../../graph/walk.ts";
import { isShared, periodsOf } from "../periods.ts";
import { happeningOf, type Occasion, people } from "./moments.ts";
import { type Blank, choice, figure, named, type Option, pairs, phrase, type Phrase } from "./phrase.ts";
import {
  bestFirst,
  dealers,
  featureOptions,
  figuresOf,
  happeningsOf,
  leadsTo,
  numbers,
  outcomesOf,
  passingKinds,
  reads,
  tagOptions,
  tracksOf,
} from "./stock.ts";

const changes = (what: string): Blank =>
  pairs("Change", { raise: `add {1} to ${what}`, lower: `subtract {1} from ${what}` });

/** The values that still matter, with those that are passed on, as harm is, first. */
function changeable(happening: Happening, { timing }: Occasion): Option[] {
  const thrownAt = happening.steps.findIndex((step) => step.do === "after rolling");
  const later = happening.steps.slice(timing === "rolling" ? thrownAt + 1 : 0);
  const namesIn = (part: unknown): string[] =>
    reads(part, happening).flatMap((one) => (one.op === "part" && one.part === "value" && !one.of ? [one.name] : []));
  const used = namesIn([later, happening.outcomes]);
  const passed = namesIn(stepsIn(later).filter((step) => step.do === "call" || step.do === "write"));
  const values = numbers(happening).filter(({ name }) => used.includes(name));
  return bestFirst(values, ({ name }) => (passed.includes(name) ? passed.length - passed.indexOf(name) : 0)).map(
    ({ name }) => named(name),
  );
}

function onHappening(happening: Happening, occasion: Occasion): Phrase[] {
  const { graph, timing } = occasion;
  const [values, amount] = [choice("Which figure", changeable(happening, occasion)), figure("Amount", 1, "amount")];
  const rerolls = pairs("Which dice", {
    "all the dice": "dice",
    "the lowest die": "lowest(dice)",
    "the highest die": "highest(dice)",
    "every die showing 1": "dice showing 1",
  });
  const tags = choice("Tag", periodsOf(graph).includes(happening.name) ? [] : tagOptions(graph, happening));
  return [
    ...phrase("Change a figure", "{0} {2} by {1}", "{0}", changes("{2}"), amount, values),
    ...phrase("Set a figure", "{0} to {1}", "set {0} to {1}", values, amount),
    ...phrase(
      "Double or halve",
      "{0} {1}",
      "{0}",
      pairs("Change", { double: "multiply {1} by 2", halve: "divide {1} by 2" }),
      values,
    ),
    ...(timing === "rolling"
      ? phrase("Reroll", "{0}", "reroll {0}", rerolls)
      : phrase("Tag it", "{0} {1}", "{0} {1}", pairs("With or without", { with: "tag", without: "untag" }), tags)),
    ...phrase("Decide its outcome", "as {0}", "set outcome to {0}", outcomesOf(happening)),
    ...phrase("Prevent it", "", "prevent"),
  ];
}

function durations(occasion: Occasion): Blank {
  const { graph } = occasion;
  const ends = periodsOf(graph).map((period) =>
    isShared(period, graph)
      ? { label: `until the ${period} ends`, source: `until ${spelled(period)} ends` }
      : { label: `until their next ${period} ends`, source: `for 1 ${spelled(period)}` },
  );
  return choice("How long", [...ends, { label: "for good", source: "" }]);
}

export function effectPhrases(occasion: Occasion): Phrase[] {
  const { graph, timing } = occasion;
  const [happening, { subjects, owners }] = [happeningOf(occasion), people(occasion)];
  const [who, amount] = [choice("Who", subjects), figure("Amount", 1, "amount")];
  const tracks = choice(
    "Which track",
    tracksOf(graph).flatMap((stat) => figuresOf(graph, stat)),
  );
  const passing = stepsIn([graph.happenings, graph.features]).flatMap((step) =>
    step.do === "give" && step.duration && step.feature.op === "feature" ? [step.feature.name] : [],
  );
  const features = choice(
    "Feature",
    bestFirst(featureOptions(graph, passingKinds(graph)), ({ label }) => Number(passing.includes(label))),
  );
  // What leads back to the watched happening would set this rule off again, without end.
  const isSafe = (one: Happening): boolean =>
    ![...leadsTo(one, graph)].some(({ lineage }) => lineage.includes(occasion.what));
  const dealt = [...dealers(graph, "subtract"), ...dealers(graph, "add")].filter(isSafe).map(({ name, values }) => ({
    label: name,
    source: `${spelled(name)} on {2} with ${spelled(values[0]?.name ?? "")} = {1}`,
  }));
  const actions = happeningsOf(graph).filter(({ sort, within }) => sort === "action" && within === undefined);
  const isAimed = ({ target }: Happening): number =>
    Number(target?.of === "creatures" && target.crowds.includes("enemy"));
  return [
    ...(happening && (timing === "before" || timing === "rolling") ? onHappening(happening, occasion) : []),
    ...phrase("Deal or heal", "{1} {0} to {2}", "do {0}", choice("What", dealt), amount, who),
    ...phrase(
      "Change a creature's track",
      "{0} {2} {3} by {1}",
      "{0}",
      changes("{2} {3}"),
      amount,
      choice("Whose", owners),
      tracks,
    ),
    ...phrase("Give", "{0} to {1} {2}", "give {0} to {1} {2}", features, who, durations(occasion)),
    ...phrase("Take away", "{0} from {1}", "take {0} from {1}", features, who),
    ...phrase(
      "Grant a free action",
      "{0} for {1}",
      "then do {0} by {1}",
      choice(
        "Action",
        bestFirst(actions, isAimed).map(({ name }) => named(name)),
      ),
      who,
    ),
    ...phrase("Announce", "{0}", "say {0}", { label: "Words", sort: "text", initial: "" }),
  ];
}

export function oftenPhrases({ graph }: Occasion): Phrase[] {
  const periods = choice(
    "Period",
    periodsOf(graph).map((name) => named(name)),
  );
  const times = pairs("Times", { once: "once", twice: "twice", "3 times": "3 times", "5 times": "5 times" });
  return [...phrase("Every time", "", ""), ...phrase("At most", "{0} per {1}", "{0} per {1}", times, periods)];
}
