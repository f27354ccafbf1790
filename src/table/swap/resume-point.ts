// Brings a machine of new rules to the turn at which the old ones stood, with no help from the interpreter: it
// rehearses one round on throwaway dice, with everyone passing, and notes where that creature is asked.
import type { Span } from "../../../grammar/index.ts";
import { everyone, type Program } from "../../codegen/index.ts";
import type { Turn } from "../../data/index.ts";
import { rollDice, seededDice } from "../../dice/index.ts";
import { LIMITS } from "../../util/index.ts";
import {
  Explanation,
  type ChoiceRequest,
  drive,
  type Instruction,
  inTurnOrder,
  type Machine,
  type Policy,
  type RequestOf,
  SORTING,
} from "../../vm/index.ts";
import { unlessRefused } from "../state/losses.ts";
import { isBetweenActions, placeKey, type TurnPosition, TurnTracker } from "../state/turns.ts";

/** A round in which passing never moves things on is cut off after this many choices for each creature. */
const MAX_PASSES = 50;

/** Somewhere that play could go on from: a choice of action, or without a spot the start of a round. */
export interface ResumePoint {
  state: Int32Array;
  turns: TurnTracker;
}

interface Rehearsal {
  roundStart?: ResumePoint;
  /** The first choice of each other creature, and every choice of the one sought. */
  choicePoints: (ResumePoint & { position: TurnPosition })[];
}

/** Rounds differ only in the world, unless the rules count them. */
const countsRounds = ({ stats }: Program): boolean =>
  stats.layout.reach.happenings.some(
    ({ hasRounds, steps }) => hasRounds && steps.some((step) => step.do === "repeat" && step.times),
  );

const isVisit = (position: TurnPosition, turn: Turn): boolean =>
  placeKey(position) === placeKey(turn) && position.visits === turn.visits;

/** A breakpoint just after the rules have sorted the turn order, which puts back the order that `world` has. */
function keepingOrder({ stats }: Program, machine: Machine, world: Machine): Policy<"stop">["breakpoint"] {
  let orderingStep: Span | undefined;
  return {
    at({ reorder, span }: Instruction): boolean {
      if (reorder) orderingStep = span;
      if (!orderingStep || span === orderingStep) return false;
      return !everyone(machine).some((creature) => stats.layout.cell(machine, creature, SORTING));
    },
    hit(): void {
      machine.adoptWorld(world);
      orderingStep = undefined;
    },
  };
}

/** Plays up to the end of the wanted round with everyone passing, and adds the resume points on the way to `found`. */
function rehearse(program: Program, world: Machine, round: number, turn: Turn, found: Rehearsal): void {
  const machine = program.start(new Explanation());
  const dice = seededDice("a rehearsal");
  let turns = new TurnTracker();
  let roundsLeft = countsRounds(program) ? Math.min(round, LIMITS.rounds) : Math.min(round, 1);
  let passesLeft = MAX_PASSES * world.creatures;

  function startRound(request: RequestOf<"round">): "stop" | void {
    turns = new TurnTracker();
    found.roundStart = { state: machine.save(), turns: turns.copy() };
    if (roundsLeft-- === 0) return "stop";
    machine.adoptWorld(world);
    machine.refuel();
    request.proceed();
  }

  function pass(request: ChoiceRequest): "stop" | void {
    const { position } = turns;
    if (!position) return "stop";
    const last = found.choicePoints.at(-1)?.position;
    if (last && isVisit(last, turn) && !isVisit(position, turn)) return "stop";
    const isWanted = position.creature === turn.creature;
    const isNew = isWanted || !found.choicePoints.some((one) => one.position.creature === position.creature);
    const offers = isWanted && turn.usedUp.length > 0 ? request.offers?.() : undefined;
    for (const offer of offers ?? []) if (turn.usedUp.includes(offer.action)) offer.useUp();
    if (roundsLeft === 0 && isNew && request.who <= world.creatures)
      found.choicePoints.push({ state: machine.save(), turns: turns.copy(), position });
    if (roundsLeft === 0 && --passesLeft === 0) return "stop";
    machine.refuel();
    turns.picked();
    request.choose(request.options.length - 1);
  }

  machine.adoptWorld(world);
  machine.asks = (_question, who, picksAction) => {
    if (!isBetweenActions(machine, picksAction)) return false;
    turns.arrive(machine, program.stats.layout.nameOf(machine, who));
    return true;
  };
  drive<"stop">(machine, {
    roll: (request) => request.accept(rollDice(request.dice, dice)),
    round: startRound,
    choice: pass,
    done: () => "stop",
    breakpoint: keepingOrder(program, machine, world),
  });
}

const isNotPast = (position: TurnPosition, turn: Turn): boolean =>
  position.visits < turn.visits || (position.visits === turn.visits && position.picks <= turn.picks);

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
  const found: Rehearsal = { choicePoints: [] };
  const samePlace = (): Rehearsal["choicePoints"] =>
    found.choicePoints.filter(({ position }) => placeKey(position) === placeKey(turn) && isNotPast(position, turn));
  const [standing] = worlds;
  for (const world of worlds) {
    // A fault further on in the round is for play to meet, if it ever gets there.
    unlessRefused(() => rehearse(program, world, round, turn, found));
    const exact = samePlace().findLast(({ position }) => isVisit(position, turn));
    if (exact) return { state: exact.state, turns: exact.turns.copy({ ...exact.position, picks: turn.picks }) };
  }
  const own = samePlace().at(-1) ?? found.choicePoints.find(({ position }) => position.creature === turn.creature);
  if (own || !standing) return own;
  const { layout } = program.stats;
  const order = inTurnOrder(standing, layout).map((creature) => layout.nameOf(standing, creature));
  const later = order.slice(order.indexOf(turn.creature) + 1);
  return found.choicePoints.find(({ position }) => later.includes(position.creature)) ?? found.roundStart;
}
