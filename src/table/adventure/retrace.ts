// Finds an adventure's place in a program that has been linked anew, as after a swap or when someone joins. A spare
// machine plays the adventure from its start, with the rolls and answers of the trail and without its fights. Only that
// machine's stack is kept, so nothing happens twice to the real creatures.
import type { Snapshot } from "../../data/index.ts";
import { rollDice, ScriptedDice, seededDice } from "../../dice/index.ts";
import { drive, type Machine, PC, type RequestOf } from "../../vm/index.ts";
import type { LinkedScene } from "../state/linked-scene.ts";
import { Losses, unlessRefused } from "../state/losses.ts";
import { isPartyStanding } from "../state/party.ts";
import { restoreWorld, startingWorld } from "../state/snapshot.ts";
import { isFightFrame } from "../state/turns.ts";
import { isSameSpot, type Mark, type Spot, spotAt, type Trail, type World } from "./trail.ts";

/** New rules may lead off the trail, into a loop that throwaway dice never leave. */
const MOST_STRAYS = 1_000;
/** The scene's own frame, and the adventure's. */
const OUTER_FRAMES = 2;

type Stop = "arrived" | "astray";

class Retracing {
  private readonly scene: LinkedScene;
  private readonly now: Snapshot;
  private readonly trail: Trail;
  private readonly machine: Machine;
  private readonly dice = seededDice("a rehearsal");
  private stage = -1;
  /** What is left of this stage's marks. Undefined for a stage that the trail does not have. */
  private marks?: Mark[];
  /** What to answer when the question at hand comes up again, in its own world. */
  private answer?: string;
  private strays = 0;
  private stop?: Stop;

  constructor(scene: LinkedScene, now: Snapshot, trail: Trail) {
    this.scene = scene;
    this.now = now;
    this.trail = trail;
    this.machine = scene.program.start();
    this.machine.asks = (question) => this.isAsked(spotAt(this.machine, "question", question));
    this.enter(-1);
  }

  /** The creatures are today's, so that their numbers on the stack are right. Each is as it stood then, if it was there. */
  private adopt({ creatures, shared }: World = this.now): void {
    const asTheyStood = this.now.creatures.map((one) => ({
      ...(creatures.find(({ sheet }) => sheet.name === one.sheet.name) ?? one),
      sheet: one.sheet,
      side: one.side,
    }));
    this.machine.adoptWorld(restoreWorld(this.scene, { ...this.now, creatures: asTheyStood, shared }, new Losses()));
    this.machine.refuel();
    // A fallen party would end the rehearsal, and whoever kept it going then may have left since.
    if (!isPartyStanding(this.scene.program, this.machine))
      this.machine.adoptWorld(startingWorld(this.scene, this.now));
  }

  private enter(stage: number): void {
    const leg = this.trail.legs.find((one) => one.stage === stage);
    this.stage = stage;
    this.marks = leg && [...leg.marks];
    this.adopt(leg?.world);
  }

  /** The trail's next mark at this spot. Without one, this may be the place that is looked for. */
  private take(spot: Spot): Mark | undefined {
    const { at, stage } = this.trail;
    const position = this.marks?.findIndex((mark) => isSameSpot(mark, spot)) ?? -1;
    if (position >= 0) return this.marks?.splice(0, position + 1).at(-1);
    if (typeof at === "object" && stage === this.stage && isSameSpot(at, spot)) this.stop = "arrived";
    else if (++this.strays > MOST_STRAYS) this.stop = "astray";
    return undefined;
  }

  private isAsked(spot: Spot): boolean {
    if (this.answer !== undefined) return true;
    const mark = this.take(spot);
    if (mark) this.adopt(mark.world);
    this.answer = mark?.answer;
    return this.answer !== undefined || this.stop !== undefined;
  }

  private roll(request: RequestOf<"roll">): void {
    const mark = this.take(spotAt(this.machine, "roll"));
    if (mark) this.adopt(mark.world);
    const recorded = mark && unlessRefused(() => rollDice(request.dice, new ScriptedDice(mark.faces)));
    request.accept(recorded ?? rollDice(request.dice, this.dice));
  }

  private isAtFight(): boolean {
    return isFightFrame(this.scene.rules.graph, this.machine, this.machine.frame);
  }

  /** Leaves the happening that has just been entered. */
  private skip(): void {
    const { machine } = this;
    const mark = this.isAtFight() ? this.take(spotAt(machine, "fight")) : undefined;
    if (this.stop) return;
    machine.leave();
    machine.returned = [];
    machine.refusal = undefined;
    this.adopt(mark?.world);
  }

  private isSkipped(): boolean {
    const { machine } = this;
    if (machine.get(PC) !== 0) return false;
    return this.isAtFight() || (!this.marks && machine.frames().length > OUTER_FRAMES);
  }

  run(): Int32Array | undefined {
    let isAskedAgain = false;
    const stop = drive<Stop>(this.machine, {
      roll: (request) => (this.roll(request), this.stop),
      choice: (request) => {
        // The options were listed before the mark's world was taken on, so the question is asked once more.
        if (this.stop || (isAskedAgain = !isAskedAgain)) return this.stop;
        const option = request.options.indexOf(this.answer ?? "");
        this.answer = undefined;
        return request.choose(option < 0 ? request.suggested : option);
      },
      stage: (request) => {
        if (request.index === this.trail.at) return "arrived";
        if (request.index > this.trail.stage) return "astray";
        this.enter(request.index);
        return request.proceed();
      },
      round: () => "astray",
      done: () => "astray",
      breakpoint: { at: () => this.isSkipped(), hit: () => (this.skip(), this.stop) },
    });
    return stop === "arrived" ? this.machine.save() : undefined;
  }
}

/**
 * A saved machine at the place where the trail ends: before a stage, at a question, or at the start of a fight.
 * Undefined if the rules no longer lead there. The creatures of `now` must be the first of the scene's cast.
 */
export const retrace = (scene: LinkedScene, now: Snapshot, trail: Trail): Int32Array | undefined =>
  unlessRefused(() => new Retracing(scene, now, trail).run());
