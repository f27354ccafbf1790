// Drives one machine with the table's policy: run until a person must choose or roll, then wait for the answer.
import { NOWHERE } from "../../codegen/index.ts";
import type { FightSnapshot, TableSettings } from "../../data/index.ts";
import { type DiceSource, type Drawn, rollDice } from "../../dice/index.ts";
import { PARTY } from "../../graph/index.ts";
import { Playthrough, fightResultOf } from "../../play/index.ts";
import {
  answering,
  type ChoiceRequest,
  type CreatureId,
  drive,
  Explanation,
  type Machine,
  type Offer,
  PC,
  type Policy,
  type RequestOf,
  SIDE,
} from "../../vm/index.ts";
import { type Mark, type Spot, spotAt, type Trail } from "../adventure/trail.ts";
import type { ResumePoint } from "../swap/resume-point.ts";
import type { GoodPlay } from "./good-play.ts";
import type { LinkedScene } from "./linked-scene.ts";
import { captureWorld } from "./snapshot.ts";
import {
  eventsUnderWay,
  fightFrame,
  isBetweenActions,
  isFightFrame,
  passOption,
  type TurnPosition,
  TurnTracker,
} from "./turns.ts";

export type PendingRoll = RequestOf<"roll">;

/** Why a runner has stopped. Only in an adventure does it stop at the end of a fight, or before a stage. */
type Stop = "waiting" | "over" | "fight over";

/** What a session passes on from one runner to the next: the dice, and who decides. */
export interface Controls {
  dice: DiceSource;
  settings: TableSettings;
  /** How many more actions the tactics pick, with seeded dice, for `step` or `finish`. Undefined while people play. */
  autoPicks?: number;
  goodPlay: GoodPlay;
  /** Creatures who are about to leave. Play stops at the next pick of an action, whoever it falls to, to let them go. */
  leaving: string[];
  /** `finish` was asked for outside a fight, so it does not stop at the end of one. */
  finishesAdventure?: boolean;
  trail?: Trail;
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
  /** The stage that an adventure is waiting before. */
  nextStage?: RequestOf<"stage">;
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
  /** In an adventure: the frame of the fight that is under way. */
  private fightFrame?: number;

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
    machine.asks = (question, who, picksAction) => {
      const asked = this.isAskedOfPerson(who, picksAction);
      if (!asked) this.mark("question", { question });
      return asked;
    };
    if (this.trail) this.fightFrame = fightFrame(scene.program, machine);
    this.turns = resumePoint?.turns ?? this.turns;
    for (const seen of world.explanation?.seen ?? []) this.explanation.seen.add(seen);
    for (const text of eventsUnderWay(machine))
      this.explanation.open({ kind: "happening", sort: "event", text, span: NOWHERE });
  }

  private get trail(): Trail | undefined {
    return this.scene.goal === "adventure" ? this.controls.trail : undefined;
  }

  /** False only in an adventure, outside its fights. */
  get isFighting(): boolean {
    return !this.trail || this.fightFrame !== undefined;
  }

  private isTurnsPick(picksAction: boolean): boolean {
    return this.isFighting && isBetweenActions(this.machine, picksAction);
  }

  get isBetweenActions(): boolean {
    return this.waiting?.kind === "choice" && this.isTurnsPick(this.waiting.picksAction);
  }

  /** A choice is waiting at which play can be broken off and taken up again. */
  get isAtPause(): boolean {
    return this.isBetweenActions || (this.waiting?.kind === "choice" && !this.isFighting);
  }

  /** Adds to an adventure's trail whatever is rolled or answered outside its fights. */
  private mark(kind: Spot["kind"], { question, ...given }: Pick<Mark, "question" | "faces" | "answer">): void {
    const { machine, scene } = this;
    if (!this.isFighting)
      this.trail?.add({ ...spotAt(machine, kind, question), ...given, world: captureWorld(scene, machine) });
  }

  startStage(): void {
    const { nextStage, trail, scene, machine } = this;
    if (!nextStage || !trail) return;
    trail.legs.push({
      stage: nextStage.index,
      label: nextStage.label ?? "",
      world: captureWorld(scene, machine),
      marks: [],
    });
    trail.at = undefined;
    this.nextStage = undefined;
    nextStage.proceed();
  }

  /** Notes where each of an adventure's fights starts, and stops where it ends. */
  private fightEdges(trail: Trail): Policy<Stop>["breakpoint"] {
    const { machine, scene } = this;
    return {
      at: () =>
        this.fightFrame === undefined
          ? machine.get(PC) === 0 && isFightFrame(scene.rules.graph, machine, machine.frame)
          : machine.frame < this.fightFrame,
      hit: () => {
        const world = captureWorld(scene, machine);
        this.checkpoint = undefined;
        this.turns = new TurnTracker();
        if (this.fightFrame !== undefined) {
          this.fightFrame = undefined;
          if (typeof trail.at === "object") trail.add({ ...trail.at, world });
          return "fight over";
        }
        this.fightFrame = machine.frame;
        trail.at = spotAt(machine, "fight");
        trail.party = world.creatures.filter(({ side }) => side === PARTY).map(({ sheet }) => sheet.name);
        return undefined;
      },
    };
  }

  /** The actions on offer, if a pick of an action is waiting. */
  offers(): Offer[] {
    this.machine.refuel();
    return (this.waiting?.kind === "choice" && this.waiting.offers?.()) || [];
  }

  /** Called by the machine at every choice. Says whether the tactic is passed over, and takes a checkpoint between actions. */
  private isAskedOfPerson(who: CreatureId, picksAction: boolean): boolean {
    const { machine, controls } = this;
    const { layout } = this.scene.program.stats;
    const between = this.isTurnsPick(picksAction);
    if (between) {
      const world = this.checkpoint?.world ?? this.scene.program.start();
      world.adoptWorld(machine);
      this.checkpoint = {
        world,
        round: this.playthrough.rounds,
        position: this.turns.arrive(machine, layout.nameOf(machine, who)),
      };
    }
    if (between || !this.isFighting) controls.autoPicks = controls.autoPicks ? controls.autoPicks - 1 : undefined;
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
    answering(this.machine, () => {
      const rolled = rollDice(request.dice, source, drawn);
      this.mark("roll", { faces: drawn.map(({ die, face, position }) => (position ? die.name : face)) });
      request.accept(rolled, drawn);
    });
  }

  choose(choice: ChoiceRequest, option: number): void {
    if (this.isTurnsPick(choice.picksAction)) this.turns.picked();
    this.mark("question", { question: choice.question, answer: choice.options[option] });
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
    if (this.controls.leaving.length > 0 && this.isTurnsPick(picksAction)) return false;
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
  advance(): Stop {
    const { controls, machine, trail } = this;
    const { program } = this.scene;
    const waitFor = (request: ChoiceRequest | PendingRoll): "waiting" => {
      this.waiting = request;
      if (trail && !this.isFighting)
        trail.at = spotAt(machine, "question", request.kind === "choice" ? request.question : "");
      return "waiting";
    };
    this.waiting = undefined;
    this.nextStage = undefined;
    return drive<Stop>(machine, {
      breakpoint: trail && this.fightEdges(trail),
      stage: (request) => {
        if (!trail) return request.proceed();
        this.nextStage = request;
        trail.at = request.index;
        return "waiting";
      },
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
