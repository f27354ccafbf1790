// Ranks the features of a kind by what they do to the chance of winning. Each is given to everyone on side 1 of each
// encounter, and held against the same encounter in which none of them has it.
import { fightScene, RequestChecker, type Ruleset } from "../../check/index.ts";
import { type Feature, isHeldSingly, Slice } from "../../graph/index.ts";
import { GAMES } from "../../rules/index.ts";
import { type Diagnostic, fail, rethrow } from "../../syntax/index.ts";
import { adviceOnTrying } from "../advice.ts";
import type { Balance } from "../answers.ts";
import { pickedByPlayers } from "../differences.ts";
import { checkRange, planOf } from "../effort.ts";
import { type FightVersion, goAlike, WinEstimates, withFeatures } from "../paired.ts";
import type { BalanceRequest } from "../requests.ts";
import { marginOf, mean, weakest } from "../statistics.ts";
import { firstOfEach } from "../warnings.ts";
import { phaseOf, type Work } from "../workers/pool.ts";
import { type Measured, placeAmong, ranked } from "./ranks.ts";

const USUAL_EFFORT = { budget: 100_000, runs: 1_000 };
const [USUAL_PAIRED, MOST_PAIRED] = [4, 20];
/** Those that the house rules declare or change. The first file with fights of its own is the game, as is a bundled one. */
function newFeatures({ graph }: Ruleset): Feature[] {
  const files = graph.sources.map(({ name }) => name);
  const game = files.findIndex((name) => graph.encounters.some(({ span }) => span.file === name));
  const own = game < 0 ? [] : files.slice(game + 1).filter((name) => name === files.at(-1) || !GAMES.includes(name));
  return graph.features.filter((feature) =>
    [feature, ...feature.hooks, ...feature.modifiers, ...feature.tries].some(({ span }) => own.includes(span.file)),
  );
}

function kindToRank(ruleset: Ruleset, asked: string | undefined): string {
  const { kinds, features } = ruleset.graph;
  const sizeOf = (kind: string): number => features.filter((one) => one.kind === kind && !one.removed).length;
  const names = [...new Set([...kinds.map(({ name }) => name), "tactic"])].filter((kind) => sizeOf(kind) > 0);
  if (asked === undefined) {
    const acts = (kind: string): number =>
      features.filter((one) => one.kind === kind && one.hooks.length + one.modifiers.length > 0).length;
    const usual =
      pickedByPlayers(newFeatures(ruleset), ruleset.graph).find(({ kind }) => names.includes(kind))?.kind ??
      names.toSorted((a, b) => acts(b) - acts(a))[0];
    return (
      usual ??
      fail({
        code: "nothing-to-rank",
        message: "These rules have no traits, races or the like to rank.",
        hint: "Declare a kind, such as `kind trait`, or name a game that has one.",
      })
    );
  }
  const pieces = new RequestChecker(ruleset);
  const kind = pieces.checker.symbols.kind(asked.trim())?.name ?? asked.trim().toLowerCase().replace(/s$/, "");
  if (!names.includes(kind)) pieces.report.unknown(pieces.name("the kind", asked), "kind", () => names);
  pieces.warnings();
  return kind;
}

const published = <T extends Measured>({ differences: _differences, idle: _idle, ...effect }: T) => effect;

async function rank(ruleset: Ruleset, request: BalanceRequest, work: Work): Promise<Balance> {
  const { graph } = ruleset;
  const plan = planOf(request, USUAL_EFFORT);
  checkRange("number of features to pair", request.pairs, 0, MOST_PAIRED);
  const kind = kindToRank(ruleset, request.kind);
  const single = isHeldSingly(graph, kind);
  const warnings: Diagnostic[] = [];
  const fights = new Map(
    (request.encounters?.length ? request.encounters : graph.encounters.map(({ name }) => name)).map(
      (encounter): [string, FightVersion] => {
        const checked = fightScene(ruleset, { ...request, encounter });
        warnings.push(...checked.warnings);
        return [encounter, { graph, scene: checked.scene }];
      },
    ),
  );
  if (fights.size === 0)
    fail({
      code: "no-encounters",
      message: "These rules have no encounters to measure by.",
      hint: "Add a line such as `encounter Bridge: Hero vs Ogre`.",
    });

  const prospects = new WinEstimates(plan);
  const without = (fight: FightVersion, names: string[]): FightVersion =>
    single ? fight : withFeatures(fight, names, false);
  const all = graph.features.filter((one) => one.kind === kind && !one.removed).map(({ name }) => name);
  const inertIn = new Map(
    [...fights.values()].map((fight) => [
      fight,
      new Set(
        single ? [] : all.filter((name) => !new Slice(graph, withFeatures(fight, [name]).scene).features.has(name)),
      ),
    ]),
  );
  const given = (fight: FightVersion, names: string[]): FightVersion =>
    names.length === 1 && inertIn.get(fight)!.has(names[0]!) ? without(fight, names) : withFeatures(fight, names);
  const measure = async (sets: string[][], part: Work): Promise<Measured[]> => {
    const versions = (fight: FightVersion): FightVersion[] => [
      fight,
      ...sets.flatMap((names) => [without(fight, names), given(fight, names)]),
    ];
    await prospects.learn(
      new Map([...fights].map(([name, fight]) => [name, sets.length > 0 ? versions(fight) : []])),
      part,
    );
    return sets.map((names) => {
      const pairs = [...fights].map(([name, fight]) => ({
        name,
        before: prospects.of(without(fight, names)),
        after: prospects.of(given(fight, names)),
      }));
      const [differences, method] = [
        prospects.differences(pairs),
        weakest(pairs.flatMap(({ before, after }) => [before.method, after.method])),
      ];
      const encounters = pairs.map(({ name, before, after }) => ({ name, before: before.chance, after: after.chance }));
      const margin = method === "sampled" ? marginOf(differences, 1 / fights.size) : 0;
      const idle = !single && pairs.every(({ before, after }) => goAlike(before, after));
      return {
        names,
        shift: mean(encounters.map(({ before, after }) => after - before)),
        margin,
        method,
        encounters,
        differences,
        idle,
      };
    });
  };

  const inert = all.filter((name) => [...inertIn.values()].every((names) => names.has(name)));
  const paired = single ? 0 : (request.pairs ?? USUAL_PAIRED);
  const effects = await measure(
    all.filter((name) => !inert.includes(name)).map((name) => [name]),
    phaseOf(work, 0, paired > 1 ? 70 : 100),
  );
  const ranking = ranked(
    effects.filter(({ idle }) => !idle),
    1 / fights.size,
  );
  const idle: Balance["idle"] = [
    ...effects
      .filter((effect) => effect.idle)
      .map(({ names }) => ({ name: names[0]!, reason: "nothing in these encounters" as const })),
    ...inert.map((name) => ({ name, reason: "nothing in a fight" as const })),
  ];
  const strongest = ranking.slice(0, paired);
  const couples = strongest.flatMap((first, index) =>
    strongest.slice(index + 1).map((second) => [first, second] as const),
  );
  const together = await measure(
    couples.map(([a, b]) => [...a.names, ...b.names]),
    phaseOf(work, 70, 100),
  );
  return {
    kind,
    warnings: firstOfEach(warnings),
    ranking: ranking.map(published),
    idle,
    pairs: together
      .map((pair, index) => ({
        ...published(pair),
        synergy: pair.shift - couples[index]![0].shift - couples[index]![1].shift,
      }))
      .sort((a, b) => b.shift - a.shift),
    placed: newFeatures(ruleset)
      .filter(({ name }) => all.includes(name))
      .map(({ name }) => ({
        name,
        place: [placeAmong(name, { ranking, idle }), adviceOnTrying(graph, ({ within }) => within === name)]
          .filter(Boolean)
          .join(". "),
      })),
    runs: plan.runs,
    seed: plan.seed,
  };
}

export const balance = (ruleset: Ruleset, request: BalanceRequest = {}, work: Work = {}): Promise<Balance> =>
  rank(ruleset, request, work).catch((error: unknown) => rethrow(error, ruleset.graph.sources));
