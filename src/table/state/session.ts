// The live state of a game, from its start to its latest move. Whenever the rules or the scene change, the session takes
// a snapshot by name and starts a new runner from it. A move that throws leaves the session unusable, and the table
// then replays its history into a new one.
import type { FightSnapshot, Snapshot } from "../../data/index.ts";
import type { ScriptedFace } from "../../dice/index.ts";
import { PARTY } from "../../graph/index.ts";
import { endingText, fightResultOf, STALEMATE, verdictName, winnerOf } from "../../play/index.ts";
import { fail } from "../../syntax/index.ts";
import { type Note, SIDE } from "../../vm/index.ts";
import { sayNote } from "../swap/rule-changes.ts";
import { logEntries, restLogEntries, testLogEntries } from "../view/log.ts";
import { openingTitle, Scenes } from "../view/scenes.ts";
import type { LinkPurpose, LinkCache, LinkedScene } from "./linked-scene.ts";
import { creaturesIn } from "./names.ts";
import { isTest, resume } from "./resuming.ts";
import type { Controls, Runner } from "./runner.ts";
import { captureWorld, isUnderWay } from "./snapshot.ts";
import type { TableRules } from "./table-rules.ts";
import { passOption } from "./turns.ts";

export const refuseForNow = (message: string, hint: string): never => fail({ code: "not-now", message, hint });

export class Session {
  runner: Runner;
  readonly controls: Controls;
  /** What the current runner could not restore from its snapshot, as sentences. */
  lost: string[] = [];
  /** The real dice or cards given so far for the roll that is waiting. */
  faces: ScriptedFace[] = [];
  readonly scenes = new Scenes();
  /** How the last fight or adventure ended, as a sentence. It is kept, since those who won may leave. */
  endingText?: string;
  /** The log of every runner before the current one. */
  readonly earlierLog: Note[] = [];
  /** The snapshot that the current runner started from. */
  private startingSnapshot: Snapshot;
  /** What the current runner plays. */
  private purpose: LinkPurpose = {};
  /** Whether more than one side was standing when the GM last stepped in. */
  private wasUndecided = false;
  private readonly linkCache: LinkCache;

  constructor(rules: TableRules, start: Snapshot, controls: Controls, linkCache: LinkCache) {
    this.startingSnapshot = start;
    this.linkCache = linkCache;
    this.controls = controls;
    this.runner = this.startRunner(rules, start);
    this.scenes.open(openingTitle(start), 0);
    if (start.fight?.end) this.close();
    this.advance();
  }

  /** The current runner plays a test or a rest for the GM. Any fight waits in `startingSnapshot` until that is over. */
  private get isTesting(): boolean {
    return isTest(this.purpose);
  }

  /** At the end of an adventure, this has the adventure's result. */
  get fight(): FightSnapshot | undefined {
    const { runner, startingSnapshot } = this;
    if (!runner.scene.goal) return startingSnapshot.fight;
    const round = runner.playthrough.rounds;
    return runner.end ? { round, end: runner.end } : runner.isFighting ? { round } : undefined;
  }

  /** The adventure that is under way. */
  get adventure(): Snapshot["adventure"] {
    const { runner, controls } = this;
    if (this.isTesting) return this.startingSnapshot.adventure;
    const name = runner.scene.program.stats.layout.scene.adventure;
    const stage = controls.trail?.stage ?? -1;
    return name === undefined || runner.end ? undefined : { name, ...(stage >= 0 && { stage }) };
  }

  /** No action or test is under way, so the GM may step in. */
  get isAtRest(): boolean {
    return !this.isTesting && (!this.runner.waiting || this.runner.isAtPause);
  }

  log(): Note[] {
    const { explanation, testResult, scene } = this.runner;
    const { notes } = explanation;
    const { test, rest } = this.purpose;
    const latest = test ? testLogEntries(notes, testResult) : rest ? restLogEntries(notes) : logEntries(notes, scene);
    return [...this.earlierLog, ...latest];
  }

  /** In the middle of an action or a test, this is the game as it was before that began. */
  snapshot(): Snapshot {
    const { runner, fight, adventure } = this;
    const { settings } = this.controls;
    if (this.isTesting || (isUnderWay(fight) && !runner.checkpoint && !adventure))
      return { ...this.startingSnapshot, settings };
    const { encounter } = this.startingSnapshot;
    const setting = {
      settings,
      ...(encounter !== undefined && !fight?.end && { encounter }),
      ...(adventure && { adventure }),
    };
    if (!isUnderWay(fight) || !runner.checkpoint)
      return { ...captureWorld(runner.scene, runner.machine), ...setting, ...(fight && { fight }) };
    const offers = runner.isBetweenActions ? runner.offers() : [];
    const usedUp = offers.filter((offer) => offer.usedUp).map(({ action }) => action);
    const { world, round, position } = runner.checkpoint;
    return { ...captureWorld(runner.scene, world), ...setting, fight: { round, turn: { ...position, usedUp } } };
  }

  /** The snapshot, with a scene whose cast is all of its creatures, including any that were summoned. */
  standing(): [LinkedScene, Snapshot] {
    const now = this.snapshot();
    return [this.linkCache.link(this.runner.scene.rules, now, {}), now];
  }

  private startRunner(rules: TableRules, from: Snapshot, purpose: LinkPurpose = {}): Runner {
    const { runner, snapshot, lost } = resume(from, {
      rules,
      purpose,
      controls: this.controls,
      linkCache: this.linkCache,
    });
    this.startingSnapshot = snapshot;
    this.purpose = purpose;
    this.lost = lost;
    return runner;
  }

  replaceRunner(snapshot: Snapshot, purpose?: LinkPurpose, rules = this.runner.scene.rules): void {
    this.earlierLog.splice(0, Infinity, ...this.log());
    this.runner = this.startRunner(rules, snapshot, purpose);
  }

  openScene(title: string): void {
    this.scenes.open(title, this.log().length);
  }

  private fightText(end: NonNullable<FightSnapshot["end"]>, rounds: number): string {
    const { machine, scene } = this.runner;
    const { stats } = scene.program;
    const creatures = creaturesIn(scene.program, machine).map(({ name, creature }) => ({
      name,
      side: stats.layout.cell(machine, creature, SIDE),
      out: stats.isOut(machine, creature),
    }));
    return endingText({ ...end, rounds, creatures });
  }

  private close(): void {
    const { fight, runner } = this;
    if (!fight?.end) return;
    const { adventure } = runner.scene.program.stats.layout.scene;
    const { result, ending } = fight.end;
    if (adventure === undefined || ending !== "finished") this.endingText = this.fightText(fight.end, fight.round);
    else {
      const isThrough = result === verdictName(PARTY) || result === verdictName(STALEMATE);
      this.endingText = `The party has ${isThrough ? "come through" : "fallen in"} ${adventure}.`;
    }
    this.scenes.close(adventure === undefined ? "After the fight" : "After the adventure", this.endingText);
  }

  /** One of an adventure's fights is over, and the foes are about to leave. */
  private closeFightOnTheWay(): void {
    const { runner, controls } = this;
    const result = fightResultOf(runner.scene.program, runner.machine);
    const stage = controls.trail?.legs.at(-1)?.label;
    this.scenes.close(
      stage ? `${stage}, after the fight` : "After the fight",
      this.fightText({ result, ending: "finished" }, runner.playthrough.rounds),
    );
    this.scenes.openInterlude(() => this.log().length);
    runner.playthrough.rounds = 0;
    controls.leaving = controls.leaving.filter((name) => controls.trail?.party.includes(name));
    if (!controls.finishesAdventure) controls.autoPicks = undefined;
  }

  /** Starts the stage that the adventure is waiting before. */
  goOn(): void {
    this.openScene(this.runner.nextStage?.label ?? "");
    this.runner.startStage();
  }

  /** The table waits between stages, unless nobody is playing the party. */
  private passesMilestone(stop: ReturnType<Runner["advance"]>): boolean {
    const { runner, controls } = this;
    const { nextStage } = runner;
    if (stop === "fight over") this.closeFightOnTheWay();
    if (!nextStage) return stop === "fight over";
    const goesOn =
      nextStage.index === 0 || controls.autoPicks === Infinity || controls.settings.automatic.includes(PARTY);
    if (goesOn) this.goOn();
    else this.scenes.close(`Before ${nextStage.label}`);
    return goesOn;
  }

  /** Runs until a person is needed. When a test ends, the scene that it interrupted resumes with the test's effects. */
  advance(): void {
    const { runner, startingSnapshot } = this;
    this.faces = [];
    if (!this.isTesting && (!runner.scene.goal || runner.end)) return;
    while (this.passesMilestone(runner.advance()));
    if (runner.waiting || runner.nextStage) return;
    if (!this.isTesting) return this.close();
    if (this.purpose.rest) this.scenes.close("After the rest");
    this.replaceRunner({ ...startingSnapshot, ...captureWorld(runner.scene, runner.machine) });
    this.earlierLog.push(...this.lost.map((loss) => sayNote(loss)));
    this.advanceAfterInterruption();
  }

  /** The rules look for a winner only after an action, so a turn ends here if the GM has settled the fight. */
  advanceAfterInterruption(): void {
    this.advance();
    const { runner } = this;
    const { waiting } = runner;
    if (waiting?.kind !== "choice" || !runner.isBetweenActions || !this.wasUndecided) return;
    if (winnerOf(runner.scene.program, runner.machine) === STALEMATE) return;
    runner.choose(waiting, passOption(waiting));
    this.advance();
  }

  /** Begins a move of the GM's, which is allowed only at rest, and returns the game as it stands. */
  interrupt(): Snapshot {
    if (!this.isAtRest) refuseForNow("That must wait until what is under way is over.", "Finish it, or undo it.");
    this.wasUndecided = winnerOf(this.runner.scene.program, this.runner.machine) === STALEMATE;
    this.scenes.openInterlude(() => this.log().length);
    return this.snapshot();
  }

  /** Begins a move that is allowed only between fights. The last fight is then forgotten. */
  interruptBetweenFights(): Snapshot {
    const { fight, ...now } = this.interrupt();
    if (isUnderWay(fight))
      refuseForNow("A fight is under way already.", "Play it to its end first, or have the foes leave.");
    return now;
  }
}
