// Finds where to resume a fight after a swap of rules. This is on-stack replacement: a running program is exchanged for
// another, and the old call stack, whose addresses mean nothing to the new code, must be mapped to an equivalent one.
//
// The stack is not translated. The old position is saved as a path of names (a `Turn`), and the new program is rehearsed:
// a spare machine plays a round on throwaway dice, with everyone passing, until it asks at that same path. That machine's
// stack is kept, and its world is replaced by the real creatures, so nothing that the rehearsal did to them lasts.
//
// For example, the order is Brun, Ogre, Rat, and the rules are swapped after the Ogre's first action of round 3:
//
//   saved      { creature: "Ogre", within: ["Fight", "Round", "Turn"], visits: 0, picks: 1 }
//   rehearsal  Fight starts > Round starts > Brun is asked, and passes > Ogre is asked inside Fight, Round, Turn: a match
//   resumed    that stack, with the real wounds and actions left, in round 3, with one pick made
//
// Without a match, play resumes at another pick of the Ogre's. If the Ogre is never asked, it resumes with the next
// creature in the order that is, or else at the start of a new round.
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
import { isBetweenActions, passOption, placeKey, type TurnPosition, TurnTracker } from "../state/turns.ts";

/** A round in which passing never moves things on is cut off after this many picks for each creature. */
const MAX_PASSES = 50;

/** A saved machine that play can go on from. It is at a pick of an action, or at a round's start if `turns` has no position. */
export interface ResumePoint {
  state: Int32Array;
  turns: TurnTracker;
}

interface FightPlace {
  round: number;
  turn: Turn;
  /** For a fight inside an adventure: a saved machine that has just entered it. */
  from?: Int32Array;
}

interface Rehearsal {
  roundStart?: ResumePoint;
  /** Every pick of the creature whose turn it was, and the first pick of each other creature. */
  choicePoints: (ResumePoint & { position: TurnPosition })[];
}

/** The stack is the same in every round, so one rehearsed round will do, unless a counted `repeat` runs the rounds. */
const countsRounds = ({ stats }: Program): boolean =>
  stats.layout.reach.happenings.some(
    ({ hasRounds, steps }) => hasRounds && steps.some((step) => step.do === "repeat" && step.times),
  );

const isSameVisit = (position: TurnPosition, turn: Turn): boolean =>
  placeKey(position) === placeKey(turn) && position.visits === turn.visits;

/** A breakpoint just after the rules have sorted the turn order, which puts back the order that `world` has. */
function keepingOrder({ stats }: Program, machine: Machine, world: Machine): NonNullable<Policy<"stop">["breakpoint"]> {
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
function rehearse(program: Program, world: Machine, { round, turn, from }: FightPlace, found: Rehearsal): void {
  const machine = program.start(new Explanation());
  if (from) machine.load(from);
  const outermost = machine.frame;
  const ordering = keepingOrder(program, machine, world);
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
    if (last && isSameVisit(last, turn) && !isSameVisit(position, turn)) return "stop";
    const isWanted = position.creature === turn.creature;
    const isKept = isWanted || !found.choicePoints.some((one) => one.position.creature === position.creature);
    const offers = isWanted && turn.usedUp.length > 0 ? request.offers?.() : undefined;
    for (const offer of offers ?? []) if (turn.usedUp.includes(offer.action)) offer.useUp();
    if (roundsLeft === 0 && isKept && request.who <= world.creatures)
      found.choicePoints.push({ state: machine.save(), turns: turns.copy(), position });
    if (roundsLeft === 0 && --passesLeft === 0) return "stop";
    machine.refuel();
    turns.picked();
    request.choose(passOption(request));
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
    breakpoint: {
      at: (next) => machine.frame < outermost || ordering.at(next),
      hit: () => (machine.frame < outermost ? "stop" : ordering.hit()),
    },
  });
}

const isNotPast = (position: TurnPosition, turn: Turn): boolean =>
  position.visits < turn.visits || (position.visits === turn.visits && position.picks <= turn.picks);

/**
 * Rehearses with each of `worlds` until one gives a match. The first is the real world. A rehearsal repeats what the start
 * of a turn does, such as a point of poison, and that may put a creature out before it is asked. So the caller also gives
 * a world of unharmed creatures. Undefined if no round starts under the new rules.
 */
export function findResumePoint(
  program: Program,
  worlds: readonly Machine[],
  place: FightPlace,
): ResumePoint | undefined {
  const { turn } = place;
  const found: Rehearsal = { choicePoints: [] };
  const samePlace = (): Rehearsal["choicePoints"] =>
    found.choicePoints.filter(({ position }) => placeKey(position) === placeKey(turn) && isNotPast(position, turn));
  const [realWorld] = worlds;
  for (const world of worlds) {
    // An error later in the round must not stop the swap. Real play reports it, if it gets that far.
    unlessRefused(() => rehearse(program, world, place, found));
    const exact = samePlace().findLast(({ position }) => isSameVisit(position, turn));
    if (exact) return { state: exact.state, turns: exact.turns.copy({ ...exact.position, picks: turn.picks }) };
  }
  const otherPick =
    samePlace().at(-1) ?? found.choicePoints.find(({ position }) => position.creature === turn.creature);
  if (otherPick || !realWorld) return otherPick;
  const { layout } = program.stats;
  const order = inTurnOrder(realWorld, layout).map((creature) => layout.nameOf(realWorld, creature));
  const later = order.slice(order.indexOf(turn.creature) + 1);
  return found.choicePoints.find(({ position }) => later.includes(position.creature)) ?? found.roundStart;
}
