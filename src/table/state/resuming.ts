// Starts a runner from a snapshot: links a program for its creatures, and finds its place in the fight or the adventure.
import type { Snapshot } from "../../data/index.ts";
import { PARTY } from "../../graph/index.ts";
import { retrace } from "../adventure/retrace.ts";
import { stagesOf, Trail } from "../adventure/trail.ts";
import { findResumePoint } from "../swap/resume-point.ts";
import type { LinkCache, LinkedScene, LinkPurpose } from "./linked-scene.ts";
import { Losses } from "./losses.ts";
import { foesIn, without } from "./party.ts";
import { type Controls, Runner } from "./runner.ts";
import { isUnderWay, restoreWorld, startingWorld } from "./snapshot.ts";
import type { TableRules } from "./table-rules.ts";
import { TurnTracker } from "./turns.ts";

export const isTest = ({ test, rest }: LinkPurpose): boolean => test !== undefined || rest !== undefined;

interface Resumption {
  rules: TableRules;
  purpose: LinkPurpose;
  controls: Controls;
  linkCache: LinkCache;
}

interface Resumed {
  runner: Runner;
  /** What the runner did start from. */
  snapshot: Snapshot;
  /** What could not be restored, as sentences. */
  lost: string[];
}

/** `place` is a saved machine at the snapshot's place in its adventure. */
function runnerAt(
  scene: LinkedScene,
  snapshot: Snapshot,
  { purpose, controls }: Resumption,
  place?: Int32Array,
): Resumed {
  const { round = 0, turn } = (!purpose.test && isUnderWay(snapshot.fight) && snapshot.fight) || {};
  const losses = new Losses();
  const world = restoreWorld(scene, snapshot, losses);
  const resumePoint =
    turn && findResumePoint(scene.program, [world, startingWorld(scene, snapshot)], { round, turn, from: place });
  const runner = new Runner(
    scene,
    controls,
    world,
    resumePoint ?? (place && { state: place, turns: new TurnTracker() }),
  );
  const next = resumePoint?.turns.position?.creature;
  if (resumePoint) runner.playthrough.rounds = round;
  if (turn && next !== turn.creature) {
    const instead =
      next !== undefined ? `${next} goes next` : resumePoint ? "a new round starts" : "the fight starts again";
    losses.add(`${turn.creature} has no turn here now, so ${instead}`);
  }
  return { runner, snapshot, lost: [...scene.lost, ...losses.list()] };
}

/** When a fight ends, all but the first so many creatures leave. So those who go on are put first. */
function alongTrail(snapshot: Snapshot, adventure: string, trail: Trail, how: Resumption): Resumed | undefined {
  const isFighting = isUnderWay(snapshot.fight);
  const party = snapshot.creatures.filter(
    ({ sheet, side }) => side === PARTY && (!isFighting || trail.party.includes(sheet.name)),
  );
  const now = { ...snapshot, creatures: [...new Set([...party, ...snapshot.creatures])] };
  const scene = how.linkCache.link(how.rules, now, { ...how.purpose, adventure });
  if (trail.at === undefined) return runnerAt(scene, now, how);
  const place = party.length > 0 && retrace(scene, isFighting ? { ...now, creatures: party } : now, trail);
  return place ? runnerAt(scene, now, how, place) : undefined;
}

const withLoss = (resumed: Resumed, loss: string): Resumed => ({ ...resumed, lost: [...resumed.lost, loss] });

/** Failing the very place, the stage starts again. Failing that, play goes on without the adventure. */
function inAdventure(
  snapshot: Snapshot,
  { name, stage }: NonNullable<Snapshot["adventure"]>,
  how: Resumption,
): Resumed {
  const { rules, controls } = how;
  const { adventure: _adventure, ...outside } = snapshot;
  const adventure = rules.adventureName(name);
  if (adventure === undefined) return withLoss(resume(outside, how), `There is no adventure ${name} now.`);
  const hasTrail = controls.trail !== undefined || stage === undefined;
  const trail = (controls.trail ??= new Trail());
  const exact = hasTrail && alongTrail(snapshot, adventure, trail, how);
  if (exact) return exact;
  const again = Math.max(0, hasTrail ? trail.stage : (stage ?? 0));
  const label = stagesOf(rules.graph, adventure)[again];
  const { fight, ...between } = snapshot;
  const party = fight ? without(between, foesIn(between), rules.graph) : between;
  trail.rewindTo(again);
  const restarted = label !== undefined && party.creatures.length > 0 && alongTrail(party, adventure, trail, how);
  return restarted
    ? withLoss(restarted, `${adventure} goes on from the start of ${label}.`)
    : withLoss(resume(outside, how), `${adventure} cannot go on from here.`);
}

export function resume(snapshot: Snapshot, how: Resumption): Resumed {
  const { rules, purpose, controls, linkCache } = how;
  if (snapshot.adventure && !isTest(purpose)) return inAdventure(snapshot, snapshot.adventure, how);
  if (!snapshot.adventure) controls.trail = undefined;
  return runnerAt(linkCache.link(rules, snapshot, { ...purpose, fight: isUnderWay(snapshot.fight) }), snapshot, how);
}
