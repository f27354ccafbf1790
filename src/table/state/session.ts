// The live state of a game, from its start to its latest move. Whenever the rules or the scene change, the session takes
// a snapshot by name and starts a new runner from it. A move that throws leaves the session unusable, and the table
// then replays its history into a new one.
import { NOWHERE } from "../../codegen/index.ts";
import type { FightSnapshot, Move, Snapshot } from "../../data/index.ts";
import { ScriptedDice, seededDice } from "../../dice/index.ts";
import { turnsOf } from "../../graph/index.ts";
import { STALEMATE, winnerOf } from "../../play/index.ts";
import { fail } from "../../syntax/index.ts";
import type { Note } from "../../vm/index.ts";
import { renamesBetween } from "../swap/detect-renames.ts";
import { renamedSnapshot } from "../swap/apply-renames.ts";
import { findResumePoint } from "../swap/resume-point.ts";
import { ruleChanges, sayNote } from "../swap/rule-changes.ts";
import { logEntries, testLogEntries } from "../view/log.ts";
import { detachedSheet } from "./cast.ts";
import type { LinkPurpose, LinkCache, TestMove } from "./linked-scene.ts";
import { Losses } from "./losses.ts";
import { optionFor } from "./choices.ts";
import { featureFor, type Override, override } from "./overrides.ts";
import { diceWanted } from "./real-dice.ts";
import { type Controls, Runner } from "./runner.ts";
import { captureWorld, startingWorld, restoreWorld } from "./snapshot.ts";
import type { TableRules } from "./table-rules.ts";
import { passOption } from "./turns.ts";

export interface Swap {
  do: "swap";
  rules: TableRules;
  options: string[];
}

const refuseForNow = (message: string, hint: string): never => fail({ code: "not-now", message, hint });
const isUnderWay = (fight: FightSnapshot | undefined): boolean => fight !== undefined && !fight.end;

/** Outside a fight there are no turns, so whatever a turn would refill is full. */
function withTurnTracksRefilled(snapshot: Snapshot, { graph }: TableRules): Snapshot {
  const turns = turnsOf(graph).flatMap(({ lineage }) => lineage);
  const refilled = graph.stats.filter(({ refills }) => turns.includes(refills ?? "")).map(({ name }) => name);
  const creatures = snapshot.creatures.map((creature) => ({
    ...creature,
    tracks: Object.fromEntries(Object.entries(creature.tracks).filter(([name]) => !refilled.includes(name))),
  }));
  return { ...snapshot, creatures };
}

export class Session {
  runner: Runner;
  readonly controls: Controls;
  /** What the current runner could not restore from its snapshot, as sentences. */
  lost: string[] = [];
  /** The real dice given so far for the roll that is waiting. */
  faces: number[] = [];
  /** The snapshot that the current runner started from. */
  private startingSnapshot: Snapshot;
  /** The current runner plays a test for the GM. Any fight waits in `startingSnapshot` until the test is over. */
  private isTesting = false;
  /** Whether more than one side was standing when the GM last stepped in. */
  private wasUndecided = false;
  /** The log of every runner before the current one. */
  private readonly earlierLog: Note[] = [];
  private readonly linkCache: LinkCache;

  constructor(rules: TableRules, start: Snapshot, seed: string, linkCache: LinkCache) {
    this.startingSnapshot = start;
    this.linkCache = linkCache;
    this.controls = { dice: seededDice(seed), settings: start.settings };
    this.runner = this.startRunner(rules, start);
    this.advance();
  }

  get fight(): FightSnapshot | undefined {
    const { runner, startingSnapshot } = this;
    if (this.isTesting || !isUnderWay(startingSnapshot.fight)) return startingSnapshot.fight;
    return runner.end ? { round: runner.playthrough.rounds, end: runner.end } : { round: runner.playthrough.rounds };
  }

  /** No action or test is under way, so the GM may step in. */
  get isAtRest(): boolean {
    return !this.isTesting && (!this.runner.waiting || this.runner.isBetweenActions);
  }

  log(): Note[] {
    const { explanation, testResult, scene } = this.runner;
    return [
      ...this.earlierLog,
      ...(this.isTesting
        ? testLogEntries(explanation.notes, testResult)
        : logEntries(explanation.notes, scene.rules.graph)),
    ];
  }

  /** In the middle of an action or a test, this is the game as it was before that began. */
  snapshot(): Snapshot {
    const { runner, fight } = this;
    const { settings } = this.controls;
    if (this.isTesting || (isUnderWay(fight) && !runner.checkpoint)) return { ...this.startingSnapshot, settings };
    if (!isUnderWay(fight) || !runner.checkpoint)
      return { ...captureWorld(runner.scene, runner.machine), settings, ...(fight && { fight }) };
    const offers = runner.isBetweenActions ? runner.offers() : [];
    const usedUp = offers.filter((offer) => offer.usedUp).map(({ action }) => action);
    const { world, round, position } = runner.checkpoint;
    return { ...captureWorld(runner.scene, world), settings, fight: { round, turn: { ...position, usedUp } } };
  }

  private startRunner(rules: TableRules, snapshot: Snapshot, purpose: LinkPurpose = {}): Runner {
    const { round = 0, turn } = (!purpose.test && isUnderWay(snapshot.fight) && snapshot.fight) || {};
    const scene = this.linkCache.link(rules, snapshot, { ...purpose, fight: isUnderWay(snapshot.fight) });
    const losses = new Losses();
    const world = restoreWorld(scene, snapshot, losses);
    const resumePoint = turn && findResumePoint(scene.program, [world, startingWorld(scene, snapshot)], round, turn);
    const runner = new Runner(scene, this.controls, world, resumePoint);
    const next = resumePoint?.turns.position?.creature;
    if (resumePoint) runner.playthrough.rounds = round;
    if (turn && next !== turn.creature) {
      const instead =
        next !== undefined ? `${next} goes next` : resumePoint ? "a new round starts" : "the fight starts again";
      losses.add(`${turn.creature} has no turn here now, so ${instead}`);
    }
    this.startingSnapshot = snapshot;
    this.isTesting = purpose.test !== undefined;
    this.lost = [...scene.lost, ...losses.list()];
    return runner;
  }

  private replaceRunner(snapshot: Snapshot, purpose?: LinkPurpose, rules = this.runner.scene.rules): void {
    this.earlierLog.splice(0, Infinity, ...this.log());
    this.runner = this.startRunner(rules, snapshot, purpose);
  }

  /** Runs until a person is needed. When a test ends, the scene that it interrupted resumes with the test's effects. */
  private advance(): void {
    this.faces = [];
    if (this.isTesting || isUnderWay(this.fight)) this.runner.advance();
    if (!this.isTesting || this.runner.waiting) return;
    const { startingSnapshot, runner } = this;
    this.replaceRunner({ ...startingSnapshot, ...captureWorld(runner.scene, runner.machine) });
    this.advanceAfterInterruption();
  }

  /** The rules look for a winner only after an action, so a turn ends here if the GM has settled the fight. */
  private advanceAfterInterruption(): void {
    this.advance();
    const { runner } = this;
    const { waiting } = runner;
    if (waiting?.kind !== "choice" || !runner.isBetweenActions || !this.wasUndecided) return;
    if (winnerOf(runner.scene.program, runner.machine) === STALEMATE) return;
    runner.choose(waiting, passOption(waiting));
    this.advance();
  }

  /** Begins a move of the GM's, which is allowed only at rest, and returns the game as it stands. */
  private interrupt(): Snapshot {
    if (!this.isAtRest) refuseForNow("That must wait until what is under way is over.", "Finish it, or undo it.");
    this.wasUndecided = winnerOf(this.runner.scene.program, this.runner.machine) === STALEMATE;
    return this.snapshot();
  }

  private swap({ rules, options }: Swap): void {
    const now = this.interrupt();
    const old = this.runner.scene;
    const renames = renamesBetween(old.rules, rules);
    const creatures = now.creatures.map((one) =>
      renames.has(one.sheet.from ?? "") ? one : { ...one, sheet: detachedSheet(one.sheet, old.rules, rules) },
    );
    const renamed = renamedSnapshot({ ...now, options, creatures }, (name) => renames.get(name), rules.graph);
    this.replaceRunner(renamed, {}, rules);
    const notes = [...this.lost.map((text) => sayNote(text)), ...ruleChanges(old, this.runner.scene)];
    this.earlierLog.push({ kind: "happening", sort: "swap", text: "The rules change", span: NOWHERE, notes });
    this.advanceAfterInterruption();
  }

  private override(move: Override): void {
    const now = this.interrupt();
    const { scene } = this.runner;
    const gift = move.do === "give" ? featureFor(scene, move.feature).name : undefined;
    if (gift !== undefined && !scene.program.stats.layout.reach.stored.has(gift)) this.replaceRunner(now, { gift });
    override(this.runner.scene, this.runner.machine, move);
    this.advanceAfterInterruption();
  }

  private test(test: TestMove): void {
    const now = this.interrupt();
    this.replaceRunner(isUnderWay(now.fight) ? now : withTurnTracksRefilled(now, this.runner.scene.rules), { test });
    this.advance();
  }

  private startFight(): void {
    const now = this.interrupt();
    if (isUnderWay(now.fight)) refuseForNow("A fight is under way already.", "Play it to its end first.");
    const creatures = now.creatures.map((creature) => ({ ...creature, place: 1 }));
    this.replaceRunner({ ...now, creatures, fight: { round: 0 } });
    this.advance();
  }

  /** Faces are collected until the roll is complete. With none given, the seed rolls the dice that are missing. */
  private roll(given: readonly number[] | undefined): void {
    const { runner, controls } = this;
    const { waiting } = runner;
    if (waiting?.kind !== "roll") return refuseForNow("No dice are wanted now.", "See what the table is waiting for.");
    const faces = [...this.faces, ...(given ?? [])];
    if (diceWanted(waiting.dice, faces).length > 0 && given) {
      this.faces = faces;
      return;
    }
    const script = new ScriptedDice(faces);
    let left = faces.length;
    runner.roll(waiting, { face: (die) => (left-- > 0 ? script : controls.dice).face(die) });
    this.advance();
  }

  /** After the controls have changed, lets the tactics or the seed answer the waiting request, if it is now theirs. */
  private handOver(): void {
    const { runner, controls } = this;
    if (runner.waiting?.kind !== "roll") this.advance();
    else if (controls.autoPicks !== undefined || !controls.settings.realDice) this.roll(undefined);
  }

  play(move: Move | Swap): void {
    const { runner, controls } = this;
    runner.machine.refuel();
    controls.autoPicks = undefined;
    switch (move.do) {
      case "pass":
        runner.pass(optionFor(runner, move)[0]);
        return this.advance();
      case "act":
      case "answer":
        runner.choose(...optionFor(runner, move));
        return this.advance();
      case "roll":
        return this.roll(move.faces);
      case "step":
      case "finish":
        if (!runner.waiting) refuseForNow("No fight is under way.", "Start one first.");
        controls.autoPicks = move.do === "finish" ? Infinity : Number(runner.isBetweenActions);
        return this.handOver();
      case "settings": {
        const { realDice = controls.settings.realDice, automatic = controls.settings.automatic } = move;
        controls.settings = { realDice, automatic };
        return this.handOver();
      }
      case "start fight":
        return this.startFight();
      case "test":
        return this.test(move);
      case "swap":
        return this.swap(move);
      default:
        return this.override(move);
    }
  }
}
