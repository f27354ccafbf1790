// The conditions that a form offers for a trigger: only those whose answer is known by then.
import { quoteName } from "../../check/index.ts";
import { AMOUNT, type Formula, type Graph, type Happening, ROUND } from "../../graph/index.ts";
import { keyOf } from "../../syntax/index.ts";
import { YOU } from "../english/voice.ts";
import { periodsOf } from "../periods.ts";
import { happeningOf, hasTeams, type TriggerContext, creatureOptions, type CreatureOptions } from "./triggers.ts";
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
import {
  featureOptions,
  featuresOf,
  statOptions,
  numberValues,
  originsOf,
  outcomeBlank,
  temporaryKinds,
  formulasRead,
  trackEvents,
  tracksOf,
} from "./queries.ts";
import { DEFEAT, isHarmVerb, watchesHarm } from "./harm.ts";
import { tagsOn, tagsToAsk } from "./tags.ts";
import { diceShapeOf } from "./dice.ts";

const COMPARED = pairsBlank("Comparison", { "at least": ">=", "at most": "<=", exactly: "=" });
const IS = pairsBlank("Is or is not", { is: "is", "is not": "is not" });

function isKnownAtMoment(formula: Formula | undefined, happening: Happening, { timing }: TriggerContext): boolean {
  const isLate = (one: Formula): boolean =>
    one.op === "local" ||
    (one.op === "part" &&
      (one.of !== undefined ||
        one.part === "outcome" ||
        (one.part === "roll" && !(timing === "rolling" && happening.thrown.includes(one.name)))));
  return timing === "after" || !formulasRead(formula, happening).some(isLate);
}

/** A choice among the named rolls of a happening, and all its dice together. */
function diceBlank({ thrown }: Happening): Blank {
  const each = thrown.length > 1 ? thrown.filter((name) => !/^dice \d+$/.test(name)) : [];
  return choiceBlank("Which dice", [
    ...each.map((name) => ({ label: /\b(?:die|dice)$/i.test(name) ? name : `${name} dice`, source: quoteName(name) })),
    { label: each.length > 0 ? "of all the dice" : "dice", source: "dice" },
  ]);
}

const isTagged = (happening: Happening, graph: Graph): boolean => tagsOn(graph, happening).likely.length > 0;

const aboutTags = (happening: Happening, graph: Graph): Phrase[] =>
  phrase(
    "Its tags",
    "{0} {1}",
    "{0}{1}",
    pairsBlank("Is or is not", { include: "", "do not include": "not " }),
    choiceBlank("Tag", tagsToAsk(graph, happening)),
  );

const namesBlank = (label: string, names: readonly string[]): Blank =>
  choiceBlank(
    label,
    names.map((name) => nameOption(name)),
  );

const aboutOrigins = (event: Happening, graph: Graph): Phrase[] =>
  phrase(
    "It comes from",
    "{0}",
    "{0}",
    namesBlank(
      "Origin",
      originsOf(event, graph).map(({ name }) => name),
    ),
  );

const aboutFigures = (names: readonly string[]): Phrase[] =>
  phrase(
    "Its figures",
    "{0} is {1} {2}",
    "{0} {1} {2}",
    namesBlank("Which figure", names),
    COMPARED,
    numberBlank("Amount", 1),
  );

function aboutHappening(happening: Happening, context: TriggerContext): Phrase[] {
  const { graph, timing } = context;
  const isRolled = timing === "rolling" || timing === "after";
  const { face, faces, isUsuallyOne, isAlwaysOne } = diceShapeOf(happening, graph);
  const known = numberValues(happening).filter((value) => isKnownAtMoment(value.base, happening, context));
  const chosen = happening.values.flatMap(({ name, open }) =>
    (open?.from.of === "features" ? featuresOf(graph, open.from.kind) : []).map((one) => ({
      label: `${name} is ${one.name}`,
      source: `${quoteName(name)} = ${quoteName(one.name)}`,
    })),
  );
  const dice = [
    ...phrase(
      "Faces",
      "{0} or more {1} show {2} {3}",
      "count({1} {2} {3}) >= {0}",
      { ...numberBlank("How many", isUsuallyOne ? 1 : 2), least: 1 },
      diceBlank(happening),
      pairsBlank("Comparison", { exactly: "=", "at least": ">=", "at most": "<=" }),
      { ...numberBlank("Face", face), ...faces },
    ),
    ...(isAlwaysOne
      ? []
      : phrase(
          "Matching dice",
          "{0} or more {1} are alike",
          "matches({1}) >= {0}",
          { ...numberBlank("How many", 2), least: 2 },
          diceBlank(happening),
        )),
    ...phrase("The total rolled", "is {0} {1}", "sum(dice) {0} {1}", COMPARED, numberBlank("Total", face)),
  ];
  const isDecided =
    timing === "after" || happening.outcomes.every(({ condition }) => isKnownAtMoment(condition, happening, context));
  return [
    ...(isRolled && happening.thrown.length > 0 ? dice : []),
    ...(isRolled && isDecided ? phrase("The outcome", "{0} {1}", "outcome {0} {1}", IS, outcomeBlank(happening)) : []),
    ...(isTagged(happening, graph) ? aboutTags(happening, graph) : []),
    ...aboutOrigins(happening, graph),
    ...phrase("What was chosen", "{0}", "{0}", choiceBlank("Choice", chosen)),
    ...aboutFigures(known.map(({ name }) => name)),
  ];
}

/** A hook on harm sees the tags of whatever dealt it, and all but a defeat has an amount. */
function aboutHarm({ graph, what, timing }: TriggerContext): Phrase[] {
  const [harm] = isHarmVerb(what) || timing === "lost" ? trackEvents(graph, "subtract") : [];
  return [
    ...(harm ? [...aboutOrigins(harm, graph), ...aboutTags(harm, graph)] : []),
    ...aboutFigures(what === DEFEAT ? [] : [AMOUNT]),
  ];
}

/** "you have" and "you do not have", for each subject. */
export const holderOptions = (subjects: readonly BlankOption[]): BlankOption[] =>
  subjects.flatMap(({ label, source }) => {
    const subject = source === "me" ? "I have" : `${source} has`;
    return [
      { label: `${label} ${label === YOU ? "have" : "has"}`, source: subject },
      { label: `${label} ${label === YOU ? "do" : "does"} not have`, source: `${subject} no` },
    ];
  });

/** The word `round` yields to a kind or a figure of the rules' own. */
const hasOwnRound = ({ kinds, stats }: Graph): boolean =>
  kinds.some(({ name }) => name === ROUND) || stats.some(({ name }) => keyOf(name) === ROUND);

/** The conditions on creatures and on the table, which need no happening. */
export function standingConditions(graph: Graph, { subjects, owners }: CreatureOptions): Phrase[] {
  const stats = [...tracksOf(graph), ...graph.stats.filter(({ role }) => role === "stat")];
  const switches = graph.stats.filter(({ role, sort }) => role === "option" && sort === "flag");
  const beings = subjects.map(({ label, source }) =>
    source === "me"
      ? { label: `${label} ${label === YOU ? "are" : "is"}`, source: "I am" }
      : { label: `${label} is`, source: `${source} is` },
  );
  const hasRounds = graph.happenings.some((one) => one.hasRounds) && !hasOwnRound(graph);
  return [
    ...phrase(
      "A creature's figure",
      "{0} {1} is {2} {3}",
      "{0} {1} {2} {3}",
      choiceBlank("Whose", owners),
      choiceBlank(
        "Which figure",
        stats.flatMap((stat) => statOptions(graph, stat)),
      ),
      COMPARED,
      numberBlank("Amount", 1),
    ),
    ...phrase(
      "A creature's features",
      "{0} {1}",
      "{0} {1}",
      choiceBlank("Who", holderOptions(subjects)),
      choiceBlank("Feature", featureOptions(graph, temporaryKinds(graph), true)),
    ),
    ...(hasTeams(graph)
      ? phrase(
          "Hero or foe",
          "{0} {1}",
          "{0} {1}",
          choiceBlank("Who", beings),
          pairsBlank("Which side", { "a hero": "a hero", "a foe": "a foe" }),
        )
      : []),
    ...(hasRounds
      ? phrase(
          "The round",
          "is {0} {1}",
          "round {0} {1}",
          pairsBlank("Comparison", { exactly: "=", "at least": ">=", "at most": "<=" }),
          { ...numberBlank("Which round", 1), least: 1 },
        )
      : []),
    ...phrase(
      "An option is on",
      "{0}",
      "{0}",
      choiceBlank(
        "Option",
        switches.map(({ name }) => nameOption(name)),
      ),
    ),
  ];
}

export function conditionPhrases(context: TriggerContext): Phrase[] {
  const { graph } = context;
  const happening = periodsOf(graph).includes(context.what) ? undefined : happeningOf(context);
  return [
    ...(happening ? aboutHappening(happening, context) : watchesHarm(context) ? aboutHarm(context) : []),
    ...standingConditions(graph, creatureOptions(context)),
    // No rule tags this happening, so the condition on tags is listed last.
    ...(happening && !isTagged(happening, graph) ? aboutTags(happening, graph) : []),
  ];
}
