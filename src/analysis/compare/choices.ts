// When to use each choice that a change brings: it is solved in a close duel, and put into words.
import { fightScene, quoteName } from "../../check/index.ts";
import { alwaysHeld, type Graph, indexGraph, symmetricDifference, triedBy } from "../../graph/index.ts";
import { listed } from "../../util/index.ts";
import type { ChoiceAdvice } from "../answers.ts";
import { solveFight } from "../best/best-fight.ts";
import { idleRules } from "../best/idle-rules.ts";
import { isTry, lineText } from "../best/lines.ts";
import { measurementOf } from "../best/measure.ts";
import { type AskedQuestion, questionsIn } from "../best/terms.ts";
import { pickedByPlayers } from "../differences.ts";
import { type Plan, planOf } from "../effort.ts";
import { totalsOf } from "../fight-totals.ts";
import { type FightVersion, WinEstimates } from "../paired.ts";
import type { Variant } from "../requests.ts";
import { mapJobs, phaseOf, type Work } from "../workers/pool.ts";
import { MAX_FEATURES_TRIED } from "./fights.ts";

/** How many creatures of each side are paired, and the runs by which the closest duels are found. */
const MAX_DUELLISTS = 4;
const SORTING_RUNS = 100;
const ADVICE_RUNS = 2_000;
const DUELS_TRIED = 3;
const DUEL_STATES = 100_000;
const FIT_WORK = 1_500_000;

/** A feature or an action that differs, and what it lets a player decide. */
interface NewChoice {
  name: string;
  /** Whether the hero must be given it. */
  isGiven: boolean;
  actions: string[];
  questions: AskedQuestion[];
}

interface Duel extends FightVersion {
  sides: string[][];
}

function newChoices(before: Graph, after: Graph): NewChoice[] {
  const differing = new Set<object>(symmetricDifference(before.features, after.features));
  const changed = new Set<object>(symmetricDifference(before.happenings, after.happenings));
  const picked = pickedByPlayers(after.features, after);
  const actions = after.happenings.filter((one) => one.sort === "action" && !one.removed && !one.needsPermission);
  const ofFeatures = [...picked, ...after.features.filter(alwaysHeld)].flatMap((feature): NewChoice[] => {
    const own = actions.filter(({ within }) => within === feature.name);
    if (!differing.has(feature) && !own.some((action) => changed.has(action))) return [];
    const questions = questionsIn(after, { happenings: own, hooks: feature.hooks.map((hook) => ({ feature, hook })) });
    return [{ name: feature.name, isGiven: !alwaysHeld(feature), actions: own.map(({ name }) => name), questions }];
  });
  const ofActions = actions
    .filter(({ name, within }) => within === undefined && !indexGraph(before).happenings.has(name))
    .map((action): NewChoice => {
      const questions = questionsIn(after, { happenings: [action], hooks: [] });
      return { name: action.name, isGiven: false, actions: [action.name], questions };
    });
  return [...ofFeatures, ...ofActions].filter(({ actions: own, questions }) => own.length + questions.length > 0);
}

/** The duels between the encounters' heroes and their foes, the most even first. */
async function duelsFor(choice: NewChoice, { ruleset, options }: Variant, plan: Plan, work: Work): Promise<Duel[]> {
  const { graph } = ruleset;
  const cast = graph.encounters.flatMap((encounter) => encounter.cast);
  const namesOn = (wanted: number): string[] =>
    [...new Set(cast.flatMap(({ side, from }) => (side === wanted && from ? [from] : [])))].slice(0, MAX_DUELLISTS);
  const duels = namesOn(1).flatMap((hero) =>
    namesOn(2).map((foe): Duel => {
      const hasIt = indexGraph(graph).creatures.get(hero)?.build.features.includes(choice.name);
      const holder = [hero, ...(choice.isGiven && !hasIt ? [choice.name] : [])].map(quoteName).join(", ");
      const sides = [[holder], [quoteName(foe)]];
      return { graph, sides, scene: fightScene(ruleset, { sides, options }).scene };
    }),
  );
  const estimates = new WinEstimates({ ...plan, budget: 0, runs: SORTING_RUNS });
  await estimates.estimateAll(new Map([["", duels]]), work);
  const lean = (duel: Duel): number => Math.abs(estimates.of(duel).chance - 0.5);
  return duels.sort((a, b) => lean(a) - lean(b));
}

const reasonIdle = ({ name }: NewChoice, { graph, scene }: FightVersion, { seed }: Plan): string | undefined =>
  idleRules(graph, scene, seed).rules.find((rule) => rule.name === name)?.reason;

/** What to do about a choice for which no line was found. */
function adviceAsWritten({ actions, questions }: NewChoice, graph: Graph, worthless: readonly string[]): string {
  const tried = triedBy(graph.features);
  const ofActions = actions.map((name) =>
    worthless.includes(name)
      ? `${name} is never worth taking here.`
      : tried.includes(name)
        ? `Use ${name} as its \`try\` line says: nothing that was found does much better.`
        : `${name} is seldom worth taking here, and no short rule says when.`,
  );
  const ofQuestions = questions.map(({ question: { label, answers }, form }) =>
    answers.length > 0
      ? `Answer "${label}" as its \`answer\` line says: nothing that was found does much better.`
      : `Asked "${label}", ${form === "may" ? "say yes" : "take the first option"}: nothing that was found does much better.`,
  );
  return [...new Set([...ofActions, ...ofQuestions])].join(" ");
}

async function adviseIn(choice: NewChoice, duel: Duel, plan: Plan, work: Work): Promise<ChoiceAdvice | undefined> {
  const { graph, scene, sides } = duel;
  const best = solveFight(graph, scene, [1], plan, { signal: work.signal });
  if (!best) return undefined;
  const plays = best.tactics(1, FIT_WORK);
  const measurement = measurementOf(graph, scene, plays, [1], plan);
  const { tactics, asWritten } = measurement.read(await mapJobs(measurement.jobs, work));
  const own = plays
    .flat()
    .flatMap(({ lines }) => lines)
    .filter((line) =>
      isTry(line)
        ? choice.actions.includes(line.action)
        : choice.questions.some(({ question }) => question.label === line.question),
    )
    .map(lineText);
  const lines = tactics.flatMap((tactic) => tactic.lines);
  const advice = lines.filter(({ text }) => own.includes(text));
  const otherwise = (): string => {
    const reason = choice.actions.length === 0 ? reasonIdle(choice, measurement, plan) : undefined;
    if (reason) return `It never came up here: ${reason}.`;
    const worthwhile = best.actionWorths(1).flatMap(({ name, worth }) => (worth > 1e-9 ? [name] : []));
    const worthless = choice.actions.filter((name) => !worthwhile.includes(name));
    return adviceAsWritten(choice, graph, worthless);
  };
  return {
    name: choice.name,
    advice: advice.length > 0 ? advice.map(({ english }) => english).join(" ") : otherwise(),
    sides,
    asWritten: asWritten.wins,
    best: Math.min(1, totalsOf(best.evaluator, best.solution()).verdicts.get(1) ?? 0),
    lines: advice.length > 0 ? [...advice, ...lines.filter((line) => !advice.includes(line))] : [],
  };
}

export async function adviseOnChoices(
  before: Graph,
  after: Variant,
  effort: Plan,
  work: Work,
): Promise<{ whenToUse: ChoiceAdvice[]; skipped: string[] }> {
  const plan = { ...effort, budget: DUEL_STATES };
  const choices = newChoices(before, after.ruleset.graph);
  const whenToUse: ChoiceAdvice[] = [];
  const tried = choices.slice(0, MAX_FEATURES_TRIED);
  for (const [index, choice] of tried.entries()) {
    const phase = phaseOf(work, (100 * index) / tried.length, (100 * (index + 1)) / tried.length);
    const duels = await duelsFor(choice, after, plan, phaseOf(phase, 0, 30));
    // A feature may need gear that only one of the heroes has.
    const firing = duels.find((duel) => reasonIdle(choice, duel, plan) === undefined);
    for (const duel of [...new Set([firing ?? [], duels].flat())].slice(0, DUELS_TRIED)) {
      const found = await adviseIn(choice, duel, plan, phaseOf(phase, 30, 100));
      if (!found) continue;
      whenToUse.push(found);
      break;
    }
  }
  const left = choices.map(({ name }) => name).filter((name) => !whenToUse.some((one) => one.name === name));
  const remark = `No duel was solved to show when to use ${listed(left, "or", 4)}. Ask for best play in a fight that has it.`;
  return { whenToUse, skipped: left.length > 0 ? [remark] : [] };
}

/** When to use one feature, whoever declared it. Undefined if it offers no choice, or no duel with it could be solved. */
export async function adviseOn(
  name: string,
  variant: Variant,
  seed: string,
  work: Work,
): Promise<ChoiceAdvice | undefined> {
  const { graph } = variant.ruleset;
  const without = { ...graph, features: graph.features.filter((one) => one.name !== name) };
  const plan = planOf({ seed }, { budget: DUEL_STATES, runs: ADVICE_RUNS });
  return (await adviseOnChoices(without, variant, plan, work)).whenToUse[0];
}
