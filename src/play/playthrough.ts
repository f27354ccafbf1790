// Plays a scene through with dice from a seed or a script.
import { everyone, type Opening, type Plain, type Program } from "../codegen/index.ts";
import {
  type Dice,
  type DiceSource,
  diceText,
  type Drawn,
  holdsCards,
  poolsOf,
  rollDice,
  ScriptedDice,
} from "../dice/index.ts";
import { indexGraph, PARTY, type StepOf } from "../graph/index.ts";
import { ExactSolver, FLOATS, Recorder } from "../odds/index.ts";
import { LIMITS } from "../util/index.ts";
import { ACTOR, Explanation, type Machine, NOBODY, drive, type RequestOf, ScriptedAnswers, SIDE } from "../vm/index.ts";

export interface ReportedValue {
  step: StepOf<"report">;
  value: Plain;
  /** For a condition that is false: the values that made it so. */
  why?: string;
}

/** How a scene stopped: at its end, proved to have no end, or at the limit of rounds. */
export type Ending = "finished" | "endless" | "out of rounds";

/** Makes the choices of some sides. `choose` is given a machine that is stopped at a choice, and returns the option. */
export interface Player {
  sides: readonly number[];
  choose: (machine: Machine) => number;
}

/** The states that the solver may explore to prove that a fight cannot end. */
const STALEMATE_BUDGET = 5_000;
/** How often a round must have started from the same world before that proof is tried. */
const REPEATS_BEFORE_PROOF = 3;

export class Playthrough {
  readonly program: Program;
  readonly machine: Machine;
  readonly explanation?: Explanation;
  readonly reports: ReportedValue[] = [];
  /** Each die, in the order rolled. */
  readonly rolled: number[] = [];
  rounds = 0;
  /** Is shown the state at the start of each stage of an adventure. */
  onStage?: (stage: number, machine: Machine) => void;
  onRoll?: (dice: Dice) => void;
  private readonly dice: DiceSource;
  private readonly answers = new ScriptedAnswers();
  /** How many rounds have started from each state of the world. */
  private readonly roundStarts = new Map<number, number>();
  /** Doubles after each failed proof, so that a long fight tries only a few. */
  private nextProofRound = 0;
  /** The steps left for all the automatic rounds together. */
  private fuelReserve: number;
  private readonly fullReserve: number;
  private reply = (choice: RequestOf<"choice">): void => this.answers.reply(choice);
  /** A player has left the tactics in this round, so what the tactics can do proves nothing. */
  private hasDeviated = false;
  /** Where the latest fight is told, and how many rounds came before it. */
  private fight?: { level: unknown; after: number };

  constructor(program: Program, dice: DiceSource, { explained = true, undoes = true, opening = {} as Opening } = {}) {
    this.program = program;
    this.explanation = explained ? new Explanation() : undefined;
    this.machine = this.answers.attach(this.program.start(this.explanation, opening));
    this.fuelReserve = this.fullReserve = LIMITS.roundsOfSteps * this.machine.fuel;
    if (undoes) this.machine.undoFailedActions();
    this.dice = dice;
  }

  /** The steps of the automatic rounds so far: a measure of work. */
  get steps(): number {
    return this.fullReserve - this.fuelReserve + this.fullReserve / LIMITS.roundsOfSteps - this.machine.fuel;
  }

  /** An answer that was given in advance still holds. */
  handTo({ sides, choose }: Player): void {
    const { machine, reply } = this;
    const isScripted = machine.asks;
    machine.asks = (question, who, picksAction) =>
      isScripted(question, who, picksAction) || sides.includes(this.program.stats.layout.cell(machine, who, SIDE));
    this.reply = (choice) => {
      if (isScripted(choice.question, choice.who, choice.picksAction)) return reply(choice);
      const option = choice.options.length > 1 ? choose(machine) : 0;
      this.hasDeviated ||= option !== choice.suggested;
      choice.choose(option);
    };
  }

  /** Once rounds keep starting from the same world, asks the exact solver whether any roll from here can end the fight. */
  private isEndless(): boolean {
    // Two worlds with one hash only bring the proof forward.
    const { world } = this.machine;
    let key = 1;
    for (let cell = 0; cell < world.length; cell++) key = (Math.imul(key, 0x01000193) + world[cell]!) | 0;
    const times = (this.roundStarts.get(key) ?? 0) + 1;
    this.roundStarts.set(key, times);
    if (times <= REPEATS_BEFORE_PROOF || this.rounds < this.nextProofRound) return false;
    this.nextProofRound = this.rounds * 2;
    const machine = this.program.start();
    machine.load(this.machine.save());
    const recorder = new Recorder(this.program, { machine, answers: this.answers, endOf: () => 0 });
    return new ExactSolver(recorder, FLOATS).isEndless(STALEMATE_BUDGET);
  }

  /**
   * Starts the next round, or returns why the fight stops here. A round in which people choose is not `automatic`: they
   * may end a fight that the tactics never would, so it is not tested for endlessness, and uses none of the reserve.
   */
  startRound({ automatic = !this.hasDeviated } = {}): Ending | undefined {
    const { machine } = this;
    this.hasDeviated = false;
    if (this.rounds >= LIMITS.rounds) return "out of rounds";
    if (automatic && this.isEndless()) return "endless";
    const left = machine.fuel;
    machine.refuel();
    if (automatic) this.fuelReserve -= machine.fuel - left;
    if (this.fuelReserve < 0) return "out of rounds";
    const span = machine.span();
    this.rounds++;
    if (span) machine.explanation?.add({ kind: "round", text: `Round ${this.roundOfFight()}`, span });
    return undefined;
  }

  /** An adventure's rounds are summed, but each of its fights is told from round 1. */
  private roundOfFight(): number {
    const level = this.explanation?.level;
    if (this.fight && this.fight.level !== level) this.fight = { level, after: this.rounds - 1 };
    this.fight ??= { level, after: 0 };
    return this.rounds - this.fight.after;
  }

  /** Such as "Brun's Attack rolls 3d6". */
  purposeOf({ dice, roller }: RequestOf<"roll">): string {
    const { machine, program } = this;
    if (roller && holdsCards(dice)) return `${program.stats.layout.nameOf(machine, roller)} draws ${diceText(dice)}`;
    const actor = roller ?? machine.get(ACTOR);
    const whose = actor === NOBODY ? "" : `${program.stats.layout.nameOf(machine, actor)}'s `;
    const what = poolsOf(dice).some(({ toRoll }) => toRoll > 0) ? diceText(dice) : "again for a die that explodes";
    const { name } = machine.routineAt(machine.frame);
    const isChange = indexGraph(program.stats.layout.graph).happenings.get(name)?.becoming !== undefined;
    return `${machine.frame > 0 ? whose + (isChange ? "rule" : name) : "This"} ${holdsCards(dice) ? "draws" : "rolls"} ${what}`;
  }

  private roll(request: RequestOf<"roll">): void {
    if (this.dice instanceof ScriptedDice) this.dice.startRoll(this.purposeOf(request));
    const drawn: Drawn[] = [];
    const roll = rollDice(request.dice, this.dice, drawn);
    for (const { face, position = face } of drawn) this.rolled.push(position);
    this.onRoll?.(request.dice);
    request.accept(roll, drawn);
  }

  private report(request: RequestOf<"report">): void {
    const { step, value } = request;
    const why = step.value.sort === "flag" && !value ? request.why() : undefined;
    this.reports.push({ step, value: this.program.stats.plain(this.machine, value, step.value.sort), why });
    request.proceed();
  }

  private script(request: RequestOf<"script">): void {
    const { step } = request;
    if (step.do === "script answer") this.answers.add(step.label, step.answer);
    else if (this.dice instanceof ScriptedDice) this.dice.add(step.faces.map(String));
    request.proceed();
  }

  play(): Ending {
    return drive<Ending>(this.machine, {
      roll: (request) => this.roll(request),
      choice: (request) => this.reply(request),
      round: (request) => this.startRound() ?? request.proceed(),
      stage: (request) => (this.onStage?.(request.index, this.machine), request.proceed()),
      report: (request) => this.report(request),
      script: (request) => this.script(request),
      done: () => "finished",
    });
  }
}

/** Who won a fight: the number of a side, from 1, or else `DRAW` or `STALEMATE`. */
export type Verdict = number;
export const DRAW: Verdict = 0;
export const STALEMATE: Verdict = -1;

/** A verdict as answers give it: `side 1`, `side 2`, `draw` or `stalemate`. */
export const verdictName = (verdict: Verdict): string =>
  verdict === DRAW ? "draw" : verdict === STALEMATE ? "stalemate" : `side ${verdict}`;

export const fightResultOf = (program: Program, machine: Machine): string => verdictName(winnerOf(program, machine));

/** A side has lost when all of it is Out. */
export function winnerOf({ stats }: Program, machine: Machine): Verdict {
  const standing = new Set(
    everyone(machine)
      .filter((creature) => !stats.isOut(machine, creature))
      .map((creature) => stats.layout.cell(machine, creature, SIDE)),
  );
  // An adventure is lost even when it is a trap that fells the party, and no foe is there to have won.
  if (standing.size === 0 && stats.layout.scene.adventure !== undefined) return PARTY + 1;
  return standing.size === 1 ? [...standing][0]! : standing.size === 0 ? DRAW : STALEMATE;
}
