// Brings a machine of new rules to the turn at which the old ones stood, with no help from the interpreter: it
// rehearses one round on throwaway dice, with everyone passing, and notes where that creature is asked.
import type { Span } from "../../../grammar/index.ts";
import { everyone, type Program } from "../../codegen/index.ts";
import type { Turn } from "../../data/index.ts";
import { rollDice, seededDice } from "../../dice/index.ts";
import { known, LIMITS } from "../../util/index.ts";
import { Explanation, type Instruction, inTurnOrder, type Machine, type Request, SORTING } from "../../vm/index.ts";
import { attempt } from "../state/losses.ts";
import { isBetweenActions, placeKey, type TurnPosition, Turns } from "../state/turns.ts";

/** A round in which passing never moves things on is cut off after this many choices for each creature. */
const MOST_PASSES = 50;

/** Somewhere that play could go on from: a choice of action, or without a spot the start of a round. */
export interface ResumePoint {
  state: Int32Array;
  turns: Turns;
}

interface Rehearsal {
  roundStart?: ResumePoint;
  /** The first choice of each other creature, and every choice of the one sought. */
  stops: (ResumePoint & { spot: TurnPosition })[];
}

/** Rounds differ only in the world, unless the rules count them. */
const countsRounds = ({ stats: sheets }: Program): boolean =>
  sheets.layout.reach.happenings.some(
    ({ hasRounds, steps }) => hasRounds && steps.some((step) => step.do === "repeat" && step.times),
  );

const isVisit = (spot: TurnPosition, turn: Turn): boolean =>
  placeKey(spot) === placeKey(turn) && spot.visits === turn.visits;

/** Runs to the next request. If the rules line everyone up on the way, the order of `world` is put back. */
function keepingOrder({ stats: sheets }: Program, machine: Machine, world: Machine): () => Request {
  let ordering: Span | undefined;
  const watch = ({ orders, span }: Instruction): boolean => {
    if (orders) ordering = span;
    if (!ordering || span === ordering) return false;
    if (everyone(machine).some((creature) => sheets.layout.cell(machine, creature, SORTING))) return false;
    machine.adoptWorld(world);
    ordering = undefined;
    return false;
  };
  return () => known(machine.run(watch));
}

function rehearse(program: Program, world: Machine, round: number, turn: Turn, found: Rehearsal): void {
  const machine = program.start(new Explanation());
  const dice = seededDice("a rehearsal");
  const run = keepingOrder(program, machine, world);
  let turns = new Turns();
  let roundsLeft = countsRounds(program) ? Math.min(round, LIMITS.rounds) : Math.min(round, 1);
  machine.adoptWorld(world);
  machine.asks = (question, who) =>
    isBetweenActions(machine, question) && Boolean(turns.arrive(machine, program.stats.layout.nameOf(machine, who)));
  for (let passes = 0; passes < MOST_PASSES * world.creatures;) {
    const request = run();
    if (request.kind === "roll") request.accept(rollDice(request.dice, dice));
    else if (request.kind === "round") {
      found.roundStart = { state: machine.save(), turns: (turns = new Turns()).copy() };
      if (roundsLeft-- === 0) return;
      machine.adoptWorld(world);
      machine.refuel();
      request.proceed();
    } else if (request.kind === "choice" && turns.spot) {
      const { spot } = turns;
      const last = found.stops.at(-1)?.spot;
      if (last && isVisit(last, turn) && !isVisit(spot, turn)) return;
      const isNew = spot.creature === turn.creature || !found.stops.some((one) => one.spot.creature === spot.creature);
      const offers = spot.creature === turn.creature && turn.usedUp.length > 0 ? request.offers?.() : undefined;
      for (const offer of offers ?? []) if (turn.usedUp.includes(offer.action)) offer.useUp();
      if (roundsLeft === 0 && isNew && request.who <= world.creatures)
        found.stops.push({ state: machine.save(), turns: turns.copy(), spot });
      if (roundsLeft === 0) passes++;
      machine.refuel();
      turns.picked();
      request.choose(request.options.length - 1);
    } else return;
  }
}

const isNotPast = (spot: TurnPosition, turn: Turn): boolean =>
  spot.visits < turn.visits || (spot.visits === turn.visits && spot.picks <= turn.picks);

/**
 * `worlds` are tried in turn. The creatures as they stand come first, but what the turn's own start did to them (a last
 * point of poison, say) would be done twice, and may keep them from being asked. Then fresh ones stand in.
 */
export function findResumePoint(
  program: Program,
  worlds: readonly Machine[],
  round: number,
  turn: Turn,
): ResumePoint | undefined {
  const found: Rehearsal = { stops: [] };
  const samePlace = (): Rehearsal["stops"] =>
    found.stops.filter(({ spot }) => placeKey(spot) === placeKey(turn) && isNotPast(spot, turn));
  const [standing] = worlds;
  for (const world of worlds) {
    // A fault further on in the round is for play to meet, if it ever gets there.
    attempt(() => rehearse(program, world, round, turn, found));
    const exact = samePlace().findLast(({ spot }) => isVisit(spot, turn));
    if (exact) return { state: exact.state, turns: exact.turns.copy({ ...exact.spot, picks: turn.picks }) };
  }
  const own = samePlace().at(-1) ?? found.stops.find(({ spot }) => spot.creature === turn.creature);
  if (own || !standing) return own;
  const { layout } = program.stats;
  const order = inTurnOrder(standing, layout).map((creature) => layout.nameOf(standing, creature));
  const later = order.slice(order.indexOf(turn.creature) + 1);
  return found.stops.find(({ spot }) => later.includes(spot.creature)) ?? found.roundStart;
}
