// The live state of a game, from its start to its latest move. Whenever the rules or the scene change, the session takes
// a snapshot by name and starts a new runner from it. A move that throws leaves the session unusable, and the table
// then replays its history into a new one.
import { NOWHERE } from "../../codegen/index.ts";
import type { FightSnapshot, Move, Snapshot } from "../../data/index.ts";
import { ScriptedDice } from "../../dice/index.ts";
import { OUT, turnsOf } from "../../graph/index.ts";
import { endingText, STALEMATE, winnerOf } from "../../play/index.ts";
import { fail } from "../../syntax/index.ts";
import { listed } from "../../util/index.ts";
import { type Note, SIDE } from "../../vm/index.ts";
import { renamesBetween } from "../swap/detect-renames.ts";
import { renamedField, renamedSnapshot } from "../swap/apply-renames.ts";
import { findResumePoint } from "../swap/resume-point.ts";
import { ruleChanges, sayNote } from "../swap/rule-changes.ts";
import { gmNote, logEntries, restLogEntries, testLogEntries } from "../view/log.ts";
import { fightTitle, Scenes } from "../view/scenes.ts";
import { detachedSheet } from "./cast.ts";
import type { LinkPurpose, LinkCache, LinkedScene, TestMove } from "./linked-scene.ts";
import { Losses } from "./losses.ts";
import { optionFor } from "./choices.ts";
import { creaturesIn, findNamed } from "./names.ts";
import { featureFor, type Override, override, putOut } from "./overrides.ts";
import { nextEncounter, requireParty, sheetsOf, withNewcomers, without, withSheet } from "./party.ts";
import { diceWanted } from "./real-dice.ts";
import { type Controls, Runner, settingsOf } from "./runner.ts";
import { captureWorld, startingWorld, restoreWorld, withoutUntouched } from "./snapshot.ts";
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
  readonly scenes = new Scenes();
  /** How the last fight ended, as a sentence. It is kept, since those who won may leave. */
  endingText?: string;
  /** The snapshot that the current runner started from. */
  private startingSnapshot: Snapshot;
  /** What the current runner plays. */
  private purpose: LinkPurpose = {};
  /** Whether more than one side was standing when the GM last stepped in. */
  private wasUndecided = false;
  /** The log of every runner before the current one. */
  private readonly earlierLog: Note[] = [];
  private readonly linkCache: LinkCache;

  constructor(rules: TableRules, start: Snapshot, controls: Controls, linkCache: LinkCache) {
    this.startingSnapshot = start;
    this.linkCache = linkCache;
    this.controls = controls;
    this.runner = this.startRunner(rules, start);
    this.scenes.open(isUnderWay(start.fight) ? fightTitle(start) : "At the table", 0);
    if (start.fight?.end) this.closeFight();
    this.advance();
  }

  /** The current runner plays a test or a rest for the GM. Any fight waits in `startingSnapshot` until that is over. */
  private get isTesting(): boolean {
    return this.purpose.test !== undefined || this.purpose.rest !== undefined;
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
    const { notes } = explanation;
    const { test, rest } = this.purpose;
    const latest = test
      ? testLogEntries(notes, testResult)
      : rest
        ? restLogEntries(notes)
        : logEntries(notes, scene.rules.graph);
    return [...this.earlierLog, ...latest];
  }

  /** In the middle of an action or a test, this is the game as it was before that began. */
  snapshot(): Snapshot {
    const { runner, fight } = this;
    const { settings } = this.controls;
    if (this.isTesting || (isUnderWay(fight) && !runner.checkpoint)) return { ...this.startingSnapshot, settings };
    const { encounter } = this.startingSnapshot;
    const setting = { settings, ...(encounter !== undefined && !fight?.end && { encounter }) };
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
    this.purpose = purpose;
    this.lost = [...scene.lost, ...losses.list()];
    return runner;
  }

  private replaceRunner(snapshot: Snapshot, purpose?: LinkPurpose, rules = this.runner.scene.rules): void {
    this.earlierLog.splice(0, Infinity, ...this.log());
    this.runner = this.startRunner(rules, snapshot, purpose);
  }

  private openScene(title: string): void {
    this.scenes.open(title, this.log().length);
  }

  private closeFight(): void {
    const { fight, runner } = this;
    if (!fight?.end) return;
    const { program } = runner.scene;
    const creatures = creaturesIn(program, runner.machine).map(({ name, creature }) => ({
      name,
      side: program.stats.layout.cell(runner.machine, creature, SIDE),
      out: program.stats.isOut(runner.machine, creature),
    }));
    this.endingText = endingText({ ...fight.end, rounds: fight.round, creatures });
    this.scenes.close("After the fight", this.endingText);
  }

  /** Runs until a person is needed. When a test ends, the scene that it interrupted resumes with the test's effects. */
  private advance(): void {
    this.faces = [];
    if (!this.isTesting && !isUnderWay(this.fight)) return;
    this.runner.advance();
    if (this.runner.waiting) return;
    if (!this.isTesting) return this.closeFight();
    if (this.purpose.rest) this.scenes.close("After the rest");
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
    this.scenes.openInterlude(() => this.log().length);
    return this.snapshot();
  }

  /** Begins a move that is allowed only between fights. The last fight is then forgotten. */
  private interruptBetweenFights(): Snapshot {
    const { fight, ...now } = this.interrupt();
    if (isUnderWay(fight))
      refuseForNow("A fight is under way already.", "Play it to its end first, or have the foes leave.");
    return now;
  }

  private swap({ rules, options }: Swap): void {
    this.interrupt();
    const [old, whole] = this.standing();
    const renames = renamesBetween(old.rules, rules);
    const isGone = (track: string): boolean =>
      renamedField(track, (name) => renames.get(name))
        .split(" for ")
        .some((name) => rules.lookup(name)?.removed !== false);
    const now = withoutUntouched(old, whole, isGone);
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

  private startFight(now: Snapshot): void {
    const creatures = now.creatures.map((creature) => ({ ...creature, place: 1 }));
    this.openScene(fightTitle(now));
    this.replaceRunner({ ...now, creatures, fight: { round: 0 } });
    this.advance();
  }

  private encounter(move: Move & { do: "encounter" }): void {
    const now = this.interruptBetweenFights();
    const { scene, machine } = this.runner;
    const next = nextEncounter(scene.rules, now, move);
    if (move.fight === false) {
      this.openScene(next.encounter ?? "At the table");
      return this.replaceRunner(next);
    }
    requireParty(scene.program, machine);
    this.startFight(next);
  }

  private rest(events: readonly string[]): void {
    const now = this.interruptBetweenFights();
    if (events.length === 0)
      fail({ code: "bad-field", message: "A rest needs an event.", hint: "Name one, such as Day." });
    this.openScene("The party rests");
    this.replaceRunner(withTurnTracksRefilled(now, this.runner.scene.rules), { rest: events });
    this.advance();
  }

  /** Goes on with other creatures or other sheets, from the same turn. */
  private reseat(next: Snapshot, text: string): void {
    this.replaceRunner(next);
    this.earlierLog.push(gmNote(text, this.lost.length > 0 ? this.lost.map((loss) => sayNote(loss)) : undefined));
    this.advanceAfterInterruption();
  }

  private join({ side, who }: Move & { do: "join" }): void {
    const { fight, ...now } = this.interrupt();
    const next = withNewcomers(now, sheetsOf(this.runner.scene.rules, who), side);
    const names = next.creatures.slice(now.creatures.length).map(({ sheet }) => sheet.name);
    const text = `${listed(names, "and")} ${names.length > 1 ? "join" : "joins"} side ${side}`;
    this.reseat({ ...next, ...(isUnderWay(fight) && { fight }) }, text);
  }

  private creatureNamed(written: string): { name: string; creature: number } {
    return findNamed(written, creaturesIn(this.runner.scene.program, this.runner.machine), "here");
  }

  private changeSheet({ creature, sheet }: Move & { do: "sheet" }): void {
    const now = this.interrupt();
    const { name } = this.creatureNamed(creature);
    this.runner.scene.rules.readSheets([sheet]);
    this.reseat(withSheet(now, name, sheet), `${name}'s sheet changes`);
  }

  /** In a fight the leaver is first put Out, so that the rules themselves end its turn, or the fight. */
  private leave(written: string): void {
    const now = this.interrupt();
    const { name, creature } = this.creatureNamed(written);
    if (now.creatures.length === 1)
      fail({ code: "no-creatures", message: `${name} is the last at the table.`, hint: "Have another join first." });
    this.runner.explanation.add(gmNote(`${name} leaves`));
    this.controls.leaving.push(name);
    if (!isUnderWay(now.fight)) return;
    if (!this.runner.scene.program.stats.layout.reach.stored.has(OUT)) this.replaceRunner(now, { gift: OUT });
    putOut(this.runner.scene.program, this.runner.machine, creature);
    this.advanceAfterInterruption();
  }

  private dismissLeavers(): void {
    if (this.controls.leaving.length === 0 || !this.isAtRest) return;
    this.replaceRunner(without(this.snapshot(), this.controls.leaving.splice(0), this.runner.scene.rules.graph));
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
    this.runner.machine.refuel();
    this.controls.autoPicks = undefined;
    this.dispatch(move);
    this.dismissLeavers();
  }

  private dispatch(move: Move | Swap): void {
    const { runner, controls } = this;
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
      case "settings":
        controls.settings = settingsOf({ ...controls.settings, ...move });
        return this.handOver();
      case "start fight":
        return this.startFight(this.interruptBetweenFights());
      case "encounter":
        return this.encounter(move);
      case "rest":
        return this.rest(move.events);
      case "join":
        return this.join(move);
      case "leave":
        return this.leave(move.creature);
      case "sheet":
        return this.changeSheet(move);
      case "test":
        return this.test(move);
      case "swap":
        return this.swap(move);
      default:
        return this.override(move);
    }
  }
}
