// One machine at play: it runs until a person is needed, and takes their answer.
import { NOWHERE } from "../../codegen/index.ts";
import type { FightSnapshot, TableSettings } from "../../data/index.ts";
import { type DiceSource, type Drawn, rollDice } from "../../dice/index.ts";
import { Playthrough, fightResultOf } from "../../play/index.ts";
import {
  type ChoiceRequest,
  Explanation,
  type Machine,
  type Offer,
  answering,
  drive,
  type RequestOf,
  SIDE,
} from "../../vm/index.ts";
import type { ResumePoint } from "../swap/resume-point.ts";
import type { LinkedScene } from "./linked-scene.ts";
import { isBetweenActions, Turns, underWay } from "./turns.ts";

export type PendingRoll = RequestOf<"roll">;

/** What outlasts a machine: the dice, and who decides. */
export interface Hands {
  dice: DiceSource;
  settings: TableSettings;
  /** How many choices of action the tactics and the seed are to see through. Undefined while people play. */
  lent?: number;
}

export class Run {
  readonly stage: LinkedScene;
  readonly game: Playthrough;
  readonly machine: Machine;
  readonly trace = new Explanation();
  waiting?: ChoiceRequest | PendingRoll;
  /** Of a test. */
  result?: string;
  end?: FightSnapshot["end"];
  /** The creatures and the place at the last choice between actions, if there has been one. */
  mark?: { world: Machine; round: number; spot: NonNullable<Turns["spot"]> };
  private readonly hands: Hands;
  private turns = new Turns();
  private askedThisRound = false;

  /** Starts at `stop`, or else at the beginning, with the creatures of `world`. */
  constructor(stage: LinkedScene, hands: Hands, world: Machine, stop?: ResumePoint) {
    [this.stage, this.hands] = [stage, hands];
    this.game = new Playthrough(stage.program, hands.dice, { explained: false });
    const machine = (this.machine = this.game.machine);
    if (stop) machine.load(stop.state);
    machine.adoptWorld(world);
    machine.explanation = this.trace;
    machine.asks = (_question, who, picksAction) => this.asks(who, picksAction);
    this.turns = stop?.turns ?? this.turns;
    for (const seen of world.explanation?.seen ?? []) this.trace.seen.add(seen);
    for (const text of underWay(machine)) this.trace.open({ kind: "happening", sort: "event", text, span: NOWHERE });
  }

  get isBetweenActions(): boolean {
    return this.waiting?.kind === "choice" && isBetweenActions(this.machine, this.waiting.picksAction);
  }

  /** The actions of the choice that is waiting. */
  offers(): Offer[] {
    this.machine.refuel();
    return (this.waiting?.kind === "choice" && this.waiting.offers?.()) || [];
  }

  private asks(who: number, picksAction: boolean): boolean {
    const { machine, hands } = this;
    const { layout } = this.stage.program.stats;
    const between = isBetweenActions(machine, picksAction);
    if (between) {
      const world = this.mark?.world ?? this.stage.program.start();
      world.adoptWorld(machine);
      this.mark = { world, round: this.game.rounds, spot: this.turns.arrive(machine, layout.nameOf(machine, who)) };
      hands.lent = hands.lent ? hands.lent - 1 : undefined;
    }
    const asked = hands.lent === undefined && !hands.settings.automatic.includes(layout.cell(machine, who, SIDE));
    if (between && !asked) this.turns.picked();
    return asked;
  }

  roll(request: PendingRoll, source: DiceSource): void {
    const drawn: Drawn[] = [];
    this.waiting = undefined;
    answering(this.machine, () => request.accept(rollDice(request.dice, source, drawn), drawn));
  }

  choose(choice: ChoiceRequest, option: number): void {
    if (isBetweenActions(this.machine, choice.picksAction)) this.turns.picked();
    this.waiting = undefined;
    answering(this.machine, () => choice.choose(option));
  }

  /** A person's pass is a move like any other, so it gets a line in the log. */
  pass(choice: ChoiceRequest): void {
    const who = this.stage.program.stats.layout.nameOf(this.machine, choice.who);
    this.trace.add({ kind: "choice", text: `${who} passes`, span: this.machine.span() ?? NOWHERE });
    this.choose(choice, choice.options.length - 1);
  }

  /** Someone who can do nothing at all is still shown why. */
  private isForced({ options, picksAction }: ChoiceRequest): boolean {
    return options.length === 1 && (!picksAction || this.turns.spot?.picks !== 0);
  }

  private startRound(request: RequestOf<"round">): "over" | void {
    const automatic = this.hands.lent === Infinity || !this.askedThisRound;
    const ending = this.game.startRound({ automatic });
    this.turns = new Turns();
    this.askedThisRound = false;
    if (!ending) return request.proceed();
    this.end = { result: "stalemate", ending };
    return "over";
  }

  /** Runs until a person is needed, or the scene is over. A choice that was waiting is asked again, of whoever now decides. */
  go(): void {
    const { hands, machine } = this;
    const { program } = this.stage;
    const waitFor = (request: ChoiceRequest | PendingRoll): "waiting" => {
      this.waiting = request;
      return "waiting";
    };
    this.waiting = undefined;
    drive<"waiting" | "over">(machine, {
      choice: (request) => {
        if (this.isForced(request)) return this.choose(request, 0);
        this.askedThisRound = true;
        return waitFor(request);
      },
      roll: (request) =>
        hands.settings.realDice && hands.lent === undefined ? waitFor(request) : this.roll(request, hands.dice),
      round: (request) => this.startRound(request),
      report: (request) => {
        this.result = program.stats.show(machine, request.value, request.step.value.sort);
        request.proceed();
      },
      done: () => {
        this.end = { result: fightResultOf(program, machine), ending: "finished" };
        return "over";
      },
    });
  }
}
