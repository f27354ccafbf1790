// Drives one machine with the table's policy: run until a person must choose or roll, then wait for the answer.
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
import type { GoodPlay } from "./good-play.ts";
import type { LinkedScene } from "./linked-scene.ts";
import { eventsUnderWay, isBetweenActions, passOption, type TurnPosition, TurnTracker } from "./turns.ts";

export type PendingRoll = RequestOf<"roll">;

/** What a session passes on from one runner to the next: the dice, and who decides. */
export interface Controls {
  dice: DiceSource;
  settings: TableSettings;
  /** How many more actions the tactics pick, with seeded dice, for `step` or `finish`. Undefined while people play. */
  autoPicks?: number;
  goodPlay: GoodPlay;
  /** Creatures who are about to leave. Play stops at the next pick of an action, whoever it falls to, to let them go. */
  leaving: string[];
}

/** A copy of the settings, which has `playsWell` only if some side does. */
export const settingsOf = ({ realDice, automatic, playsWell = [] }: TableSettings): TableSettings => ({
  realDice,
  automatic: [...automatic],
  ...(playsWell.length > 0 && { playsWell: [...playsWell] }),
});

export class Runner {
  readonly scene: LinkedScene;
  readonly playthrough: Playthrough;
  readonly machine: Machine;
  readonly explanation = new Explanation();
  waiting?: ChoiceRequest | PendingRoll;
  /** The result of the GM's test, as text. */
  testResult?: string;
  end?: FightSnapshot["end"];
  /** The game at the latest pick of an action. Snapshots are taken from it, so that none holds half an action. */
  checkpoint?: { world: Machine; round: number; position: TurnPosition };
  private readonly controls: Controls;
  private turns = new TurnTracker();
  /** Someone has chosen in this round otherwise than the tactics would, or may have. */
  private askedThisRound = false;
  /** The choice at hand is one that a side makes by playing well. */
  private isWellPlayed = false;

  /** Starts at `resumePoint`, or else at the beginning, with the creatures of `world`. */
  constructor(scene: LinkedScene, controls: Controls, world: Machine, resumePoint?: ResumePoint) {
    this.scene = scene;
    this.controls = controls;
    this.playthrough = new Playthrough(scene.program, controls.dice, { explained: false });
    const { machine } = this.playthrough;
    this.machine = machine;
    if (resumePoint) machine.load(resumePoint.state);
    machine.adoptWorld(world);
    machine.explanation = this.explanation;
    machine.asks = (_question, who, picksAction) => this.isAskedOfPerson(who, picksAction);
    this.turns = resumePoint?.turns ?? this.turns;
    for (const seen of world.explanation?.seen ?? []) this.explanation.seen.add(seen);
    for (const text of eventsUnderWay(machine))
      this.explanation.open({ kind: "happening", sort: "event", text, span: NOWHERE });
  }

  get isBetweenActions(): boolean {
    return this.waiting?.kind === "choice" && isBetweenActions(this.machine, this.waiting.picksAction);
  }

  /** The actions on offer, if a pick of an action is waiting. */
  offers(): Offer[] {
    this.machine.refuel();
    return (this.waiting?.kind === "choice" && this.waiting.offers?.()) || [];
  }

  /** Called by the machine at every choice. Says whether the tactic is passed over, and takes a checkpoint between actions. */
  private isAskedOfPerson(who: number, picksAction: boolean): boolean {
    const { machine, controls } = this;
    const { layout } = this.scene.program.stats;
    const between = isBetweenActions(machine, picksAction);
    if (between) {
      const world = this.checkpoint?.world ?? this.scene.program.start();
      world.adoptWorld(machine);
      this.checkpoint = {
        world,
        round: this.playthrough.rounds,
        position: this.turns.arrive(machine, layout.nameOf(machine, who)),
      };
      controls.autoPicks = controls.autoPicks ? controls.autoPicks - 1 : undefined;
    }
    const { automatic, playsWell = [] } = controls.settings;
    const side = layout.cell(machine, who, SIDE);
    const isPersons = controls.autoPicks === undefined && !automatic.includes(side);
    const isHeld = between && controls.leaving.length > 0;
    this.isWellPlayed = !isPersons && !isHeld && this.scene.goal !== undefined && playsWell.includes(side);
    const asked = isPersons || isHeld || this.isWellPlayed;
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
    const who = this.scene.program.stats.layout.nameOf(this.machine, choice.who);
    this.explanation.add({ kind: "choice", text: `${who} passes`, span: this.machine.span() ?? NOWHERE });
    this.choose(choice, passOption(choice));
  }

  /** A choice with one option is made unasked, except a turn's first pick, so that a person sees why nothing is allowed. */
  private isForced({ options, picksAction }: ChoiceRequest): boolean {
    if (this.controls.leaving.length > 0 && isBetweenActions(this.machine, picksAction)) return false;
    return options.length === 1 && (!picksAction || this.turns.position?.picks !== 0);
  }

  private playWell(request: ChoiceRequest): void {
    const option = this.controls.goodPlay.optionFor(this.scene.program, this.machine, request);
    this.askedThisRound ||= option !== request.suggested;
    this.choose(request, option);
  }

  private startRound(request: RequestOf<"round">): "over" | void {
    const automatic =
      !this.askedThisRound || (this.controls.autoPicks === Infinity && !this.controls.settings.playsWell);
    const ending = this.playthrough.startRound({ automatic });
    this.turns = new TurnTracker();
    this.askedThisRound = false;
    if (!ending) return request.proceed();
    this.end = { result: "stalemate", ending };
    return "over";
  }

  /** Runs until a person is needed, or the scene is over. A waiting choice is asked afresh, as the settings may differ. */
  advance(): void {
    const { controls, machine } = this;
    const { program } = this.scene;
    const waitFor = (request: ChoiceRequest | PendingRoll): "waiting" => {
      this.waiting = request;
      return "waiting";
    };
    this.waiting = undefined;
    drive<"waiting" | "over">(machine, {
      choice: (request) => {
        if (this.isWellPlayed) return this.playWell(request);
        if (this.isForced(request)) return this.choose(request, 0);
        this.askedThisRound = true;
        return waitFor(request);
      },
      roll: (request) =>
        controls.settings.realDice && controls.autoPicks === undefined
          ? waitFor(request)
          : this.roll(request, controls.dice),
      round: (request) => this.startRound(request),
      report: (request) => {
        const { sort } = request.step.value;
        // An event has no outcome, which is not worth saying.
        if (program.stats.plain(machine, request.value, sort) !== null)
          this.testResult = program.stats.show(machine, request.value, sort);
        request.proceed();
      },
      done: () => {
        this.end = { result: fightResultOf(program, machine), ending: "finished" };
        return "over";
      },
    });
  }
}
