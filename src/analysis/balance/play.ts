// Good play for a ranking, which needs it dozens of times over. The baseline tries every plain line. A row starts from
// what the baseline found, and tries only the lines that bear on its feature, with those fitted to a solved duel.
import {
  calledIn,
  type Feature,
  formulasIn,
  type Graph,
  type Happening,
  indexGraph,
  namesFor,
  referencesIn,
  type Step,
} from "../../graph/index.ts";
import { isTry, keyOfPlay, type TacticLine, withLine } from "../best/lines.ts";
import { plainLines, proxiesOf } from "../best/proposals.ts";
import { questionsIn } from "../best/terms.ts";
import type { Plan } from "../effort.ts";
import type { Bench, Version } from "./bench.ts";
import { withGifts } from "./kits.ts";
import { differenceOf } from "./ranks.ts";

/** A way to play otherwise. */
export type Change = (version: Version) => Version;

const DUEL_STATES = 12_000;
/** The runs of each heat, as a share of those of the figures that are reported, or of `MAX_RUNS`. */
const HEATS = [0.25, 1.5];
const MAX_RUNS = 2_000;
const FINALISTS = 3;
const STEPS = 2;
/** A change must gain this much, and this many standard errors. */
const LEAST_GAIN = 0.002;
const LEAST_ERRORS = 1.3;

export const adding =
  (lines: readonly TacticLine[]): Change =>
  (version) => ({ ...version, lines: lines.reduceRight(withLine, version.lines) });

const keyOf = ({ lines, ignoresTries, cast }: Version): string =>
  JSON.stringify([keyOfPlay([{ members: [], lines }]), ignoresTries, cast.map(({ build }) => build.features)]);

/** Greedy search, by two heats on common seeds for each step. The seeds are not those of the figures that are reported. */
export async function improved(bench: Bench, start: Version, changes: readonly Change[], plan: Plan): Promise<Version> {
  const tried = new Set([keyOf(start)]);
  let version = start;
  let left = changes;
  for (let step = 0; step < STEPS && left.length > 0; step++) {
    let entrants = left
      .map((change) => ({ change, version: change(version), gain: 0, error: 0 }))
      .filter((entrant) => !tried.has(keyOf(entrant.version)) && tried.add(keyOf(entrant.version)));
    for (const share of HEATS) {
      if (entrants.length === 0) return version;
      const runs = Math.ceil(Math.min(plan.runs, MAX_RUNS) * share);
      const heat = { ...plan, runs, seed: `${plan.seed}/heat ${step} ${share}`, isHeat: true as const };
      const [base, ...estimates] = await Promise.all(
        [version, ...entrants.map((entrant) => entrant.version)].map((one) => bench.attempt(one, heat)),
      );
      if (!Number.isFinite(base?.mean)) return version;
      entrants = entrants
        .flatMap((entrant, index) =>
          estimates[index] ? [{ ...entrant, ...differenceOf(estimates[index], base!) }] : [],
        )
        .filter(({ gain, error }) => gain + error / 2 > LEAST_GAIN)
        .sort((a, b) => b.gain - a.gain)
        // On common seeds, equal figures mean lines that play alike.
        .filter((one, at, all) => at === 0 || one.gain !== all[at - 1]!.gain || one.error !== all[at - 1]!.error)
        .slice(0, FINALISTS);
    }
    const winner = entrants.find(({ gain, error }) => gain > Math.max(LEAST_GAIN, LEAST_ERRORS * error));
    if (!winner) break;
    version = winner.version;
    left = entrants.flatMap((other) => (other === winner ? [] : [other.change]));
  }
  return version;
}

/** The plain lines that any of a version's holders could use. */
export function linesOpenTo(bench: Bench, version: Version): TacticLine[] {
  const scene = bench.sceneOf(version);
  const kinds = new Map(version.setting.holders.map((index) => [scene.cast[index]!.build.features.join(), index]));
  const lines = [...kinds.values()].flatMap((index) => plainLines(bench.graph, scene, { members: [index], lines: [] }));
  return [...new Map(lines.map((line) => [keyOfPlay([{ members: [], lines: [line] }]), line])).values()];
}

/** The names of the happenings that an action leads to, and of the features that it gives on the way. */
function consequencesOf(action: Happening, graph: Graph): Set<string> {
  const { happenings, features } = indexGraph(graph);
  const names = new Set([action.name]);
  for (const name of names) {
    const steps = [happenings.get(name)?.steps ?? [], features.get(name)?.hooks ?? []];
    for (const next of [...calledIn(steps), ...namesFor("gives feature", referencesIn(steps))]) names.add(next);
  }
  return names;
}

/** What a feature lets its holder decide, and the game's actions that set it up. */
export interface Choices {
  actions: string[];
  questions: string[];
  setUps: string[];
}

export function choicesOf(feature: Feature, graph: Graph): Choices {
  const parts = withGifts(feature, graph);
  const actions = graph.happenings.filter(
    ({ sort, removed, needsPermission }) => sort === "action" && !removed && !needsPermission,
  );
  const own = actions.filter(({ within }) => parts.some(({ name }) => name === within));
  const hooks = parts.flatMap((part) => part.hooks.map((hook) => ({ feature: part, hook })));
  const watched = new Set([
    ...hooks.map(({ hook }) => hook.happening),
    ...formulasIn([parts, own]).flatMap((one) =>
      one.op === "holds" && one.feature.op === "feature" ? [one.feature.name] : [],
    ),
  ]);
  const usual = graph.features
    .flatMap(({ kind, tries }) => (kind === "tactic" ? tries : []))
    .filter(({ condition }) => !condition);
  const setUps = actions
    .filter(({ name, within }) => within === undefined && !usual.some(({ call }) => call.happening === name))
    .filter((action) => [...consequencesOf(action, graph)].some((name) => watched.has(name)));
  return {
    actions: own.map(({ name }) => name),
    questions: questionsIn(graph, { happenings: own, hooks }).map(({ question }) => question.label),
    setUps: setUps.map(({ name }) => name),
  };
}

export const isAbout = (line: TacticLine, { actions, questions }: Choices): boolean =>
  isTry(line) ? actions.includes(line.action) : questions.includes(line.question);

/** Lists of lines worth trying for a feature that the version's holders have. The duel is taken from `proxy`. */
export async function linesFor(
  choices: Choices,
  bench: Bench,
  version: Version,
  proxy: Version,
  plan: Plan,
): Promise<TacticLine[][]> {
  const { actions, questions, setUps } = choices;
  if (actions.length + questions.length + setUps.length === 0) return [];
  const plain = linesOpenTo(bench, version).filter(
    (line) => isAbout(line, choices) || (isTry(line) && setUps.includes(line.action)),
  );
  const scene = bench.sceneOf(proxy);
  const holder = scene.cast[proxy.setting.holders[0] ?? -1];
  const [duel] = holder && plain.length > 0 ? proxiesOf(bench.graph, scene, holder) : [];
  const fitted = duel ? await bench.fit(proxy, duel, { ...plan, budget: DUEL_STATES }) : [];
  return [...fitted, ...plain.map((line) => [line])];
}

const isOptional = (step: Step): boolean =>
  step.do === "if"
    ? [...step.yes, ...step.no].every(isOptional)
    : step.do === "branch" && step.optional && step.otherwise.length === 0;

/** Whether the holder can play just as if it lacked the feature. */
export function onlyAddsChoices(feature: Feature, graph: Graph): boolean {
  const { name, hooks, modifiers, gives } = feature;
  const others = [
    graph.features.filter((one) => one !== feature).map((one) => [one.hooks, one.modifiers, one.gives, one.threshold]),
    graph.happenings.filter(({ within }) => within !== name),
    graph.stats,
    graph.creatures,
  ];
  return (
    modifiers.length + gives.length === 0 &&
    hooks.every(
      ({ timing, gate, steps }) =>
        timing !== "instead" && gate.costs.length + gate.requires.length === 0 && steps.every(isOptional),
    ) &&
    !formulasIn(others).some((one) => one.op === "feature" && one.name === name)
  );
}
