// The effects and frequencies that a form offers for a trigger.
import { quoteName } from "../../check/index.ts";
import { type Graph, type Happening, stepsIn, type Value } from "../../graph/index.ts";
import { isSharedPeriod, periodsOf } from "../periods.ts";
import { happeningOf, type TriggerContext, creatureOptions } from "./triggers.ts";
import {
  type Blank,
  choiceBlank,
  numberBlank,
  nameOption,
  type BlankOption,
  pairsBlank,
  type Phrase,
  phrase,
} from "./phrase.ts";
import { holderOptions } from "./conditions.ts";
import { hostilityOf } from "./hostility.ts";
import {
  sortedByScore,
  trackEvents,
  featureOptions,
  statOptions,
  happeningsOf,
  reachableFrom,
  numberValues,
  outcomeBlank,
  temporaryKinds,
  formulasRead,
  stepsAfter,
  stepsBefore,
  tracksOf,
} from "./queries.ts";
import { tagsToGive } from "./tags.ts";

/** The ids of the effects that other parts of a form must recognise. */
export const EFFECTS = {
  change: "Change a figure",
  deal: "Deal or heal",
  track: "Change a creature's track",
  giveWhile: "Give while",
  free: "Grant a free action",
  say: "Announce",
} as const;

/** A choice between two opposite changes. With `lessens`, the default is the one that makes less. */
const changeBlank = (more: BlankOption, less: BlankOption, lessens: boolean): Blank =>
  choiceBlank("Change", lessens ? [less, more] : [more, less]);

const raiseOrLowerBlank = (what: string, lessens = false): Blank =>
  changeBlank(
    { label: "raise", source: `add {1} to ${what}` },
    { label: "lower", source: `subtract {1} from ${what}` },
    lessens,
  );

/**
 * The values that a later step or an outcome still reads. Those passed to a call or a track, as harm is, come first.
 */
function changeableValues(happening: Happening, { timing }: TriggerContext): { values: Value[]; passesOn: boolean } {
  const namesIn = (part: unknown, from = timing): string[] =>
    formulasRead(part, happening, from).flatMap((one) =>
      one.op === "part" && one.part === "value" && !one.of ? [one.name] : [],
    );
  const later = stepsAfter(happening, timing);
  const used = namesIn([later, happening.outcomes]);
  const passed = namesIn(stepsIn(later).filter((step) => step.do === "call" || step.do === "write"));
  // A value that sized a roll already made is spent: to change it now adds no dice.
  const spent = namesIn(
    stepsIn(stepsBefore(happening, timing)).filter((step) => step.do === "roll"),
    "before",
  );
  const values = numberValues(happening).filter(
    ({ name }) => passed.includes(name) || (used.includes(name) && !spent.includes(name)),
  );
  return {
    values: sortedByScore(values, ({ name }) => (passed.includes(name) ? passed.length - passed.indexOf(name) : 0)),
    passesOn: values.some(({ name }) => passed.includes(name)),
  };
}

function happeningEffects(happening: Happening, context: TriggerContext): Phrase[] {
  const { graph, timing } = context;
  const { values: all, passesOn } = changeableValues(happening, context);
  const lessens = passesOn && hostilityOf(context).suffers;
  const values = choiceBlank(
    "Which figure",
    all.map(({ name }) => nameOption(name)),
  );
  const usual = all[0]?.base.op === "number" ? all[0].base.value : 1;
  const rerolls = pairsBlank("Which dice", {
    "all the dice": "dice",
    "the lowest die": "lowest(dice)",
    "the highest die": "highest(dice)",
    "every die showing 1": "dice showing 1",
  });
  const tags = choiceBlank(
    "Tag",
    periodsOf(graph).includes(happening.name) ? [] : tagsToGive(graph, happening, timing),
  );
  return [
    ...phrase(
      EFFECTS.change,
      "{0} {2} by {1}",
      "{0}",
      raiseOrLowerBlank("{2}", lessens),
      numberBlank("Amount", 1, "amount"),
      values,
    ),
    ...phrase(
      "Set a figure",
      "{0} to {1}",
      "set {0} to {1}",
      values,
      numberBlank("Amount", lessens ? 0 : usual + 1, "amount"),
    ),
    ...phrase(
      "Double or halve",
      "{0} {1}",
      "{0}",
      changeBlank(
        { label: "double", source: "multiply {1} by 2" },
        { label: "halve", source: "divide {1} by 2" },
        lessens,
      ),
      values,
    ),
    ...(timing === "rolling" ? phrase("Reroll", "{0}", "reroll {0}", rerolls) : []),
    ...phrase("Tag it", "{0} {1}", "{0} {1}", pairsBlank("With or without", { with: "tag", without: "untag" }), tags),
    ...phrase("Decide its outcome", "as {0}", "set outcome to {0}", outcomeBlank(happening)),
    ...(isSharedPeriod(happening.name, graph) ? [] : phrase("Prevent it", "", "prevent")),
  ];
}

function durationBlank(context: TriggerContext): Blank {
  const { graph } = context;
  const ends = periodsOf(graph).map((period) =>
    isSharedPeriod(period, graph)
      ? { label: `until the ${period} ends`, source: `until ${quoteName(period)} ends` }
      : { label: `until their next ${period} ends`, source: `for 1 ${quoteName(period)}` },
  );
  return choiceBlank("How long", [...ends, { label: "for good", source: "" }]);
}

/** The features that some action gives to its own actor, which are taken to be benefits. */
const selfBuffsOf = (graph: Graph): string[] =>
  happeningsOf(graph)
    .flatMap(({ sort, steps }) => (sort === "action" ? steps : []))
    .flatMap((step) =>
      step.do === "give" && ["me", "actor"].includes(step.to.op) && step.feature.op === "feature"
        ? [step.feature.name]
        : [],
    );

/** The first phrase is a new clause's default, so it must have an effect, and must not harm the holder. */
export function effectPhrases(context: TriggerContext): Phrase[] {
  const { graph, timing } = context;
  const happening = happeningOf(context);
  const { subjects, owners } = creatureOptions(context);
  const who = choiceBlank("Who", subjects);
  const doer = choiceBlank(
    "Who",
    sortedByScore(subjects, ({ source }) => Number(source !== "target")),
  );
  const amount = numberBlank("Amount", 1, "amount");
  const { foe } = hostilityOf(context);
  const foeFirst = choiceBlank(
    "Who",
    sortedByScore(subjects, ({ source }) => Number(source === foe)),
  );
  const tracks = choiceBlank(
    "Which track",
    tracksOf(graph).flatMap((stat) => statOptions(graph, stat)),
  );
  const temporary = stepsIn([graph.happenings, graph.features]).flatMap((step) =>
    step.do === "give" && step.duration && step.feature.op === "feature" ? [step.feature.name] : [],
  );
  const selfBuffs = selfBuffsOf(graph);
  const gifts = sortedByScore(
    featureOptions(graph, temporaryKinds(graph)),
    ({ label }) => Number(temporary.includes(label)) + Number(selfBuffs.includes(label)),
  );
  const features = choiceBlank("Feature", gifts);
  const isBenefit = selfBuffs.includes(gifts[0]?.label ?? "");
  const gainer = isBenefit ? who : foeFirst;
  const loser = isBenefit ? foeFirst : who;
  // A gift that hangs on a feature which nobody has would end at once, so the default is until someone falls.
  const whileBlanks = [
    choiceBlank(
      "While who",
      sortedByScore(holderOptions(subjects), ({ source }) => Number(source.endsWith(" no"))),
    ),
    choiceBlank("Has what", featureOptions(graph, new Set(["threshold"]), true)),
  ];
  // An event that leads back to the watched happening would set this rule off again, without end.
  const isSafe = (one: Happening): boolean =>
    ![...reachableFrom(one, graph, true)].some(({ lineage }) => lineage.includes(context.what));
  const harms = trackEvents(graph, "subtract").filter(isSafe);
  const cures = trackEvents(graph, "add").filter(isSafe);
  const harmsFoe = foe !== undefined && harms.length > 0;
  const dealt = (harmsFoe ? [...harms, ...cures] : [...cures, ...harms]).map(({ name, values }) => ({
    label: name,
    source: `${quoteName(name)} on {2} with ${quoteName(values[0]?.name ?? "")} = {1}`,
  }));
  const actions = happeningsOf(graph).filter(({ sort, within }) => sort === "action" && within === undefined);
  const isAimed = ({ target }: Happening): number =>
    Number(target?.of === "creatures" && target.crowds.includes("enemy"));
  const deal = phrase(
    EFFECTS.deal,
    "{1} {0} to {2}",
    "do {0}",
    choiceBlank("What", dealt),
    amount,
    harmsFoe ? foeFirst : who,
  );
  const isOpen = happening !== undefined && (timing === "before" || timing === "rolling");
  const own = isOpen ? happeningEffects(happening, context) : [];
  // Where the happening passes on no harm that could be raised, the default is to deal harm separately.
  const isDealFirst = harmsFoe && !(isOpen && changeableValues(happening, context).passesOn);
  const wouldHarmHolder = !harmsFoe && cures.length === 0;
  return [
    ...(isDealFirst ? [...deal, ...own] : [...own, ...(wouldHarmHolder ? [] : deal)]),
    ...phrase(
      EFFECTS.track,
      "{0} {2} {3} by {1}",
      "{0}",
      raiseOrLowerBlank("{2} {3}"),
      amount,
      choiceBlank("Whose", owners),
      tracks,
    ),
    ...phrase("Give", "{0} to {1} {2}", "give {0} to {1} {2}", features, gainer, durationBlank(context)),
    ...phrase(
      EFFECTS.giveWhile,
      "{0} to {1} while {2} {3}",
      "give {0} to {1} while {2} {3}",
      features,
      gainer,
      ...whileBlanks,
    ),
    ...phrase("Take away", "{0} from {1}", "take {0} from {1}", features, loser),
    ...phrase(
      EFFECTS.free,
      "{0} for {1}",
      "then do {0} by {1}",
      choiceBlank(
        "Action",
        sortedByScore(actions, isAimed).map(({ name }) => nameOption(name)),
      ),
      doer,
    ),
    ...phrase(
      "Roll on a table",
      "{0} for {1}",
      "do {0} by {1}",
      choiceBlank(
        "Table",
        happeningsOf(graph)
          .filter((one) => one.sort === "table" && isSafe(one))
          .map(({ name }) => nameOption(name)),
      ),
      doer,
    ),
    ...phrase(EFFECTS.say, "{0}", "say {0}", { label: "Words", sort: "text", initial: "" }),
    ...(wouldHarmHolder ? deal : []),
  ];
}

export function frequencyPhrases({ graph }: TriggerContext): Phrase[] {
  const periods = choiceBlank(
    "Period",
    periodsOf(graph).flatMap((name) => [
      nameOption(name),
      ...(isSharedPeriod(name, graph) ? [] : [{ label: `anyone's ${name}`, source: `anyone's ${quoteName(name)}` }]),
    ]),
  );
  const times = pairsBlank("Times", { once: "once", twice: "twice", "3 times": "3 times", "5 times": "5 times" });
  return [...phrase("Every time", "", ""), ...phrase("At most", "{0} per {1}", "{0} per {1}", times, periods)];
}
