// The fights of a comparison with side 1 playing well, before and after: solved where both are small, and otherwise by
// a modest search.
import { reachOf, signatureOf } from "../../graph/index.ts";
import { listed } from "../../util/index.ts";
import type { Change, GoodPlayComparison, PlayedChange } from "../answers.ts";
import { solveFight } from "../best/best-fight.ts";
import { keyOfPlay, lineEnglish, type Play } from "../best/lines.ts";
import { type SearchEffort, searchPlay } from "../best/search.ts";
import { withPlays } from "../best/tactics.ts";
import type { Plan } from "../effort.ts";
import { totalsOf } from "../fight-totals.ts";
import { type FightVersion, WinEstimates } from "../paired.ts";
import { weakestMethod } from "../statistics.ts";
import { points } from "../wording.ts";
import { phaseOf, type Work } from "../workers/pool.ts";
import { changeIn, estimatePairs, type FightPair, haveSameSlice, mergedIfAlike } from "./fights.ts";
import { largestFirst } from "./rolls.ts";

const MAX_FIGHTS = 3;
const SOLVED_STATES = 60_000;
const FIT_WORK = 500_000;
const MODEST_SEARCH: SearchEffort = { proxyStates: 40_000, proxies: 1, heats: [250, 1_500], steps: 2 };
/** The runs by which a version picks among the tactics as written, those found for it and those found for the other. */
const CHOOSING_RUNS = 2_000;
/** Good play cannot add much to a fight that is won this often as written. */
const WON_ANYWAY = 0.99;
/** Two shifts tell different stories if they are this far apart, beyond their margins. */
const LEAST_DISAGREEMENT = 0.03;

interface Played {
  change: Change;
  how: PlayedChange["how"];
  plays: [before: Play, after: Play];
}

function solvePair({ was, is }: FightPair, asWritten: Change, plan: Plan, work: Work): Played | undefined {
  const small = { ...plan, budget: Math.min(plan.budget, SOLVED_STATES) };
  const solve = ({ graph, scene }: FightVersion): ReturnType<typeof solveFight> =>
    solveFight(graph, scene, [1], small, { signal: work.signal });
  const after = solve(is);
  const before = after && solve(was);
  if (!before) return undefined;
  const totals = [before, after].map((best) => totalsOf(best.evaluator, best.solution()));
  const [first, second] = totals.map(({ verdicts }) => Math.min(1, verdicts.get(1) ?? 0));
  const method = weakestMethod(totals.map((one) => one.method.method));
  return {
    change: { ...asWritten, before: first!, after: second!, method, margin: undefined },
    how: "solved",
    plays: [before.tactics(1, FIT_WORK).at(-1) ?? [], after.tactics(1, FIT_WORK).at(-1) ?? []],
  };
}

/** A search can miss for one version what it finds for the other, which would pass for an effect of the rules. */
async function betterPlay(
  { graph, scene }: FightVersion,
  candidates: readonly Play[],
  plan: Plan,
  work: Work,
): Promise<{ version: FightVersion; play: Play }> {
  const plays = [...new Map(candidates.map((play) => [keyOfPlay(play), play])).values()];
  const compiled = withPlays(
    graph,
    plays.map((play) => ({ scene, play })),
  );
  const entrants = compiled.scenes.flatMap((one, index) =>
    one ? [{ version: { graph: compiled.graph, scene: one }, play: plays[index]! }] : [],
  );
  if (entrants.length < 2) return entrants[0] ?? { version: { graph, scene }, play: [] };
  const estimates = new WinEstimates({
    ...plan,
    budget: 0,
    runs: Math.min(plan.runs, CHOOSING_RUNS),
    seed: `${plan.seed}/choosing`,
  });
  await estimates.estimateAll(new Map([["", entrants.map(({ version }) => version)]]), work);
  return entrants.reduce((best, next) =>
    estimates.of(next.version).chance > estimates.of(best.version).chance ? next : best,
  );
}

const haveSameHeroes = ({ was, is }: FightPair): boolean =>
  new Set([was, is].map(({ scene }) => scene.cast.map(({ side, name }) => side === 1 && name).join())).size === 1;

/** The rules beneath a house rule are searched once, though they are compared after every edit. */
const searchesByGraph = new WeakMap<object, Map<string, Play>>();

async function searchOnce({ graph, scene }: FightVersion, plan: Plan, work: Work): Promise<Play> {
  const searches = searchesByGraph.get(graph) ?? new Map<string, Play>();
  searchesByGraph.set(graph, searches);
  const key = JSON.stringify([signatureOf(scene), plan]);
  if (!searches.has(key)) searches.set(key, await searchPlay(graph, scene, [1], plan, work, MODEST_SEARCH));
  return searches.get(key)!;
}

async function searchPair(pair: FightPair, estimates: WinEstimates, plan: Plan, work: Work): Promise<Played> {
  const first = await searchOnce(pair.was, plan, phaseOf(work, 0, 40));
  const second = await searchOnce(pair.is, plan, phaseOf(work, 40, 80));
  const shared = haveSameHeroes(pair) ? [first, second] : [];
  const before = await betterPlay(pair.was, [[], first, ...shared], plan, phaseOf(work, 80, 85));
  const after = await betterPlay(pair.is, [[], second, ...shared], plan, phaseOf(work, 85, 90));
  const played = { ...pair, was: before.version, is: after.version };
  await estimatePairs([played], estimates, phaseOf(work, 90, 100));
  return { change: changeIn(played, estimates), how: "searched", plays: [before.play, after.play] };
}

const labelOf = ({ name, circumstances }: FightPair): string =>
  circumstances.length > 0 ? `${name} (${circumstances.join(", ")})` : name;

const sentencesOf = (play: Play, { scene }: FightVersion): string[] =>
  play.flatMap(({ members, lines }) => {
    const names = members.map((member) => scene.cast[member]!.name);
    return lines.map((line) => `${listed(names, "and")}: ${lineEnglish(line)}`);
  });

function rowOf(pair: FightPair, asWritten: Change, { change, how, plays }: Played): PlayedChange {
  const written = asWritten.after - asWritten.before;
  const well = change.after - change.before;
  const differs = Math.abs(well - written) > LEAST_DISAGREEMENT + Math.hypot(change.margin ?? 0, asWritten.margin ?? 0);
  const linesBefore = sentencesOf(plays[0], pair.was);
  const linesAfter = sentencesOf(plays[1], pair.is);
  // The version that gains more from good play has the lines that explain the gap.
  const [when, lines, others] =
    well > written ? ["after", linesAfter, linesBefore] : ["before", linesBefore, linesAfter];
  const telling = lines.find((line) => !others.includes(line)) ?? lines[0];
  const story =
    `${labelOf(pair)}: the change is ${points(written)} points as written, but ${points(well)} played well.` +
    ` The tactics as written miss more ${when} it.${telling ? ` ${telling}` : ""}`;
  return { ...change, how, linesBefore, linesAfter, disagreement: differs ? story : undefined };
}

const fightersIn = ({ graph, scene }: FightVersion): number =>
  scene.cast.length *
  (scene.adventure === undefined ? 1 : reachOf(graph, scene, { automatic: true }).summons.length + 1);

export async function playPairsWell(
  all: readonly FightPair[],
  estimates: WinEstimates,
  plan: Plan,
  work: Work,
): Promise<Omit<GoodPlayComparison, "whenToUse">> {
  const pairs = all.filter(({ was, is }) => !haveSameSlice(was, is, true));
  const merged = pairs.map(mergedIfAlike);
  await estimatePairs(merged, estimates, phaseOf(work, 0, 10));
  const rows = pairs.map((pair, index) => ({ pair, asWritten: changeIn(merged[index]!, estimates) }));
  const won = rows.filter(({ asWritten }) => Math.min(asWritten.before, asWritten.after) > WON_ANYWAY);
  const open = rows.filter((row) => !won.includes(row)).sort((a, b) => fightersIn(a.pair.is) - fightersIn(b.pair.is));
  const chosen = open.slice(0, MAX_FIGHTS);
  const encounters: PlayedChange[] = [];
  for (const [index, { pair, asWritten }] of chosen.entries()) {
    const phase = phaseOf(work, 10 + (90 * index) / chosen.length, 10 + (90 * (index + 1)) / chosen.length);
    const played = solvePair(pair, asWritten, plan, phase) ?? (await searchPair(pair, estimates, plan, phase));
    encounters.push(rowOf(pair, asWritten, played));
  }
  const notPlayed = (some: typeof rows, reason: string): string[] =>
    some.length > 0
      ? [`Not played well, ${reason}: ${listed([...new Set(some.map(({ pair }) => pair.name))], "and")}.`]
      : [];
  return {
    encounters: encounters.sort(largestFirst),
    skipped: [
      ...notPlayed(won, "as side 1 wins anyway"),
      ...notPlayed(open.slice(MAX_FIGHTS), `as only the ${MAX_FIGHTS} smallest fights are`),
    ],
  };
}
