// Lines worth trying in a fight that is too large to solve. Some come from solving a part of it, such as one hero
// against one or two of the enemy. The rest are the plain things that a player would think of.
import {
  type CastMember,
  type Graph,
  type Happening,
  indexGraph,
  reachOf,
  type Scene,
  signatureOf,
  type Step,
  stepsIn,
} from "../../graph/index.ts";
import { FLOATS } from "../../odds/index.ts";
import type { Plan } from "../effort.ts";
import type { Subject } from "../evaluator.ts";
import type { TrackPreference, Tactic, TacticLine, TryLine } from "./lines.ts";
import { fightScore, NOBODY_WINS } from "./scores.ts";
import { BestPlay } from "./solved.ts";
import { featuresOf } from "./tactics.ts";
import { featureTerm, questionsIn, trackPreferences, trackTerm, writtenPreference } from "./terms.ts";

const KINDS_OF_ENEMY = 2;
/** The fit of a small fight may step through this many times the states that solving it may explore. */
const FIT_WORK_PER_STATE = 25;

/** Those of the cast, and those whom the later fights of an adventure bring. */
function enemiesOf(graph: Graph, scene: Scene, { side }: CastMember): CastMember[] {
  const later = reachOf(graph, scene, { automatic: true }).summons.flatMap(
    ({ creature: name, build, count, side: theirs }) => {
      const copies = !count ? 1 : count.op === "number" ? Math.min(count.value, 2) : 2;
      const arrival = { name, side: theirs ?? side, build: build ?? indexGraph(graph).creatures.get(name)!.build };
      return Array.from({ length: copies }, () => arrival);
    },
  );
  return [...scene.cast, ...later].filter((other) => other.side !== side);
}

/** Small fights for one member of the cast, who is side 1 and listed first in each. The duel with the commonest enemy comes first. */
export function proxiesOf(graph: Graph, scene: Scene, member: CastMember): Scene[] {
  const enemies = enemiesOf(graph, scene, member);
  const fight = graph.happenings.find(({ hasRounds }) => hasRounds);
  if (!fight || enemies.length === 0) return [];
  const call = { happening: fight.name, tags: [], values: [] };
  const steps: Step[] = [
    ...scene.steps.filter((step) => step.do === "script answer"),
    { do: "call", call, inherits: false, pays: false, queued: false, span: fight.span },
  ];
  const isAlike = (a: CastMember, b: CastMember): boolean => signatureOf(a.build) === signatureOf(b.build);
  const copiesOf = (enemy: CastMember): number => enemies.filter((other) => isAlike(enemy, other)).length;
  const kinds = enemies
    .filter((enemy, index) => enemies.findIndex((other) => isAlike(enemy, other)) === index)
    .sort((a, b) => copiesOf(b) - copiesOf(a))
    .slice(0, KINDS_OF_ENEMY);
  const pair = [kinds[0]!, kinds[1] ?? enemies[1]].filter((enemy) => enemy !== undefined);
  const barred = scene.barred?.sides.includes(member.side) ? { ...scene.barred, sides: [1] } : undefined;
  return [...kinds.map((enemy) => [enemy]), ...(pair.length > 1 ? [pair] : [])].map((foes) => ({
    ...scene,
    barred,
    steps,
    adventure: undefined,
    cast: [{ ...member, side: 1 }, ...foes.map((foe) => ({ ...foe, side: 2 }))],
  }));
}

/** Solves a small fight, and gives ever better lines for its first creature. There are none if it is too large. */
export function fitProxy(subject: Subject<"verdict">, plan: Plan): TacticLine[][] {
  const best = BestPlay.solve(
    { ...subject, controlled: [1], endless: NOBODY_WINS, score: (verdict) => fightScore(verdict, 1) },
    plan,
    FLOATS,
  );
  return (best?.tactics(1, FIT_WORK_PER_STATE * plan.budget) ?? []).flatMap(([tactic]) =>
    tactic ? [tactic.lines] : [],
  );
}

/** The stats in which the builds of some creatures differ. */
function differingStats(cast: readonly CastMember[], graph: Graph): TrackPreference[] {
  const names = new Set(
    cast.flatMap(({ build }) => build.values.flatMap(({ stat, index }) => (index === undefined ? [stat] : []))),
  );
  const valueOf = ({ build }: CastMember, name: string): string =>
    signatureOf(build.values.find(({ stat }) => stat === name) ?? {});
  return [...names]
    .filter(
      (name) =>
        indexGraph(graph).stats.get(name)?.sort === "number" &&
        new Set(cast.map((member) => valueOf(member, name))).size > 1,
    )
    .flatMap((stat) => (["highest", "lowest"] as const).map((direction) => ({ direction, stat })));
}

/** Single lines that need no fitting: each action first, last and left over, each target, and each plain answer. */
export function plainLines(graph: Graph, scene: Scene, { members }: Tactic): TacticLine[] {
  const member = scene.cast[members[0]!]!;
  const reach = reachOf(graph, scene, { automatic: true, everyAction: true, unwatched: true });
  const held = new Set(featuresOf(member, graph).map(({ name }) => name));
  const enemies = enemiesOf(graph, scene, member);
  const byTrack = trackPreferences(reach);
  const barred = scene.barred?.sides.includes(member.side) ? scene.barred.actions : [];

  const isOpen = ({ name, sort, within, needsPermission, removed }: Happening): boolean =>
    sort === "action" &&
    !needsPermission &&
    !removed &&
    !barred.includes(name) &&
    (within === undefined || held.has(within));
  const matters = ({ steps, lineage }: Happening): boolean =>
    reach.hooks.some(({ hook }) => hook.happening === lineage[0] && hook.steps.length > 0) ||
    stepsIn(steps).some((step) =>
      step.do === "give" || step.do === "take"
        ? step.feature.op !== "feature" || !reach.unread.has(step.feature.name)
        : step.do === "write"
          ? !reach.unread.has(step.track.name)
          : step.do === "call" || step.do === "summon",
    );
  const linesFor = (action: Happening): TryLine[] => {
    const line: TryLine = { action: action.name, when: [], preference: writtenPreference(action, graph, reach) };
    const gifts = stepsIn(action.steps).flatMap((step) =>
      step.do === "give" && step.feature.op === "feature" ? [step.feature.name] : [],
    );
    const perTurn = action.gate.costs
      .map(({ track }) => indexGraph(graph).stats.get(track.name)!)
      .filter(({ refills }) => refills);
    const isHostile = action.target?.of === "creatures" && action.target.crowds.includes("enemy");
    const preferences = isHostile && enemies.length > 1 ? [...byTrack, ...differingStats(enemies, graph)] : [];
    return [
      line,
      { ...line, spare: true },
      ...(action.target ? [] : gifts).map((name): TryLine => ({
        ...line,
        when: [{ term: featureTerm(name), comparison: "=", value: 0 }],
      })),
      ...perTurn.map((stat): TryLine => ({ ...line, when: [{ term: trackTerm(stat), comparison: "=", value: 1 }] })),
      ...preferences.map((preference) => ({ ...line, preference })),
    ];
  };
  const hooks = reach.hooks.filter(
    ({ feature }) => held.has(feature.name) || !scene.cast.some(({ build }) => build.features.includes(feature.name)),
  );
  const answers = questionsIn(graph, {
    hooks,
    happenings: reach.happenings.filter((one) => one.sort !== "action" || isOpen(one)),
  }).flatMap(({ question, form, labels }) => {
    const preferences: TrackPreference[] =
      form === "creature" ? byTrack : form === "number" ? [{ direction: "highest" }, { direction: "lowest" }] : [];
    return form
      ? [...labels, ...preferences].map((otherwise) => ({ question: question.label, form, cases: [], otherwise }))
      : [];
  });
  return [...reach.happenings.filter((action) => isOpen(action) && matters(action)).flatMap(linesFor), ...answers];
}
