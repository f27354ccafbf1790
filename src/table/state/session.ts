// A game from its start to its latest move. A new machine takes over whenever the rules or the scene change, and
// gets the creatures by name. After a move that fails, a sitting is of no further use: the table plays a new one.
import type { Ruleset } from "../../check/index.ts";
import { NOWHERE } from "../../codegen/index.ts";
import type { FightSnapshot, Move, Snapshot } from "../../data/index.ts";
import { ScriptedDice, seededDice } from "../../dice/index.ts";
import { turnsOf } from "../../graph/index.ts";
import { fightResultOf } from "../../play/index.ts";
import { fail } from "../../syntax/index.ts";
import type { Note } from "../../vm/index.ts";
import { renamesBetween } from "../swap/renames.ts";
import { renamedSnapshot } from "../swap/renaming.ts";
import { findResumePoint } from "../swap/resume-point.ts";
import { newsOf, said } from "../swap/rule-changes.ts";
import { logOf, testLog } from "../view/log.ts";
import { unbased } from "./cast.ts";
import type { LinkPurpose, Stages, Test } from "./linked-scene.ts";
import { Losses } from "./losses.ts";
import { optionFor } from "./options.ts";
import { featureFor, type Override, override } from "./overrides.ts";
import { diceWanted } from "./real-dice.ts";
import { type Hands, Run } from "./run.ts";
import { capture, freshFrom, laidFrom } from "./snapshot.ts";

export interface Swap {
  do: "swap";
  ruleset: Ruleset;
  options: string[];
}

const refuse = (message: string, hint: string): never => fail({ code: "not-now", message, hint });
const isOn = (fight: FightSnapshot | undefined): boolean => fight !== undefined && !fight.end;

/** Outside a fight there are no turns, so whatever a turn would refill is full. */
function rested(snapshot: Snapshot, { graph }: Ruleset): Snapshot {
  const turns = turnsOf(graph).flatMap(({ lineage }) => lineage);
  const refilled = graph.stats.filter(({ refills }) => turns.includes(refills ?? "")).map(({ name }) => name);
  const creatures = snapshot.creatures.map((creature) => ({
    ...creature,
    tracks: Object.fromEntries(Object.entries(creature.tracks).filter(([name]) => !refilled.includes(name))),
  }));
  return { ...snapshot, creatures };
}

export class Session {
  run: Run;
  readonly hands: Hands;
  /** What the present machine could not take over. */
  lost: string[] = [];
  /** The real dice given so far for the roll that is waiting. */
  faces: number[] = [];
  /** The game as the present machine took it over, and whether it did so for a test. */
  private seated: Snapshot;
  private isTesting = false;
  /** Whether more than one side was standing when the GM last stepped in. */
  private wasOpen = false;
  private readonly earlier: Note[] = [];
  private readonly stages: Stages;

  constructor(ruleset: Ruleset, start: Snapshot, seed: string, stages: Stages) {
    [this.seated, this.stages] = [start, stages];
    this.hands = { dice: seededDice(seed), settings: start.settings };
    this.run = this.seat(ruleset, start);
    this.go();
  }

  get fight(): FightSnapshot | undefined {
    const { run, seated } = this;
    if (this.isTesting || !isOn(seated.fight)) return seated.fight;
    return run.end ? { round: run.game.rounds, end: run.end } : { round: run.game.rounds };
  }

  /** Nothing is under way, so the GM may step in. */
  get isAtRest(): boolean {
    return !this.isTesting && (!this.run.waiting || this.run.isBetweenActions);
  }

  log(): Note[] {
    const { trace, result, stage } = this.run;
    return [
      ...this.earlier,
      ...(this.isTesting ? testLog(trace.notes, result) : logOf(trace.notes, stage.ruleset.graph)),
    ];
  }

  /** In the middle of an action, this is the game as it was before it. */
  snapshot(): Snapshot {
    const { run, fight } = this;
    const { settings } = this.hands;
    if (this.isTesting || (isOn(fight) && !run.mark)) return { ...this.seated, settings };
    if (!isOn(fight) || !run.mark) return { ...capture(run.stage, run.machine), settings, ...(fight && { fight }) };
    const offers = run.isBetweenActions ? run.offers() : [];
    const usedUp = offers.filter((offer) => offer.usedUp).map(({ action }) => action);
    const { world, round, spot } = run.mark;
    return { ...capture(run.stage, world), settings, fight: { round, turn: { ...spot, usedUp } } };
  }

  private seat(ruleset: Ruleset, snapshot: Snapshot, purpose: LinkPurpose = {}): Run {
    const { round = 0, turn } = (!purpose.test && isOn(snapshot.fight) && snapshot.fight) || {};
    const stage = this.stages.for(ruleset, snapshot, { ...purpose, fight: isOn(snapshot.fight) });
    const losses = new Losses();
    const world = laidFrom(stage, snapshot, losses);
    const stop = turn && findResumePoint(stage.program, [world, freshFrom(stage, snapshot)], round, turn);
    const run = new Run(stage, this.hands, world, stop);
    const next = stop?.turns.spot?.creature;
    if (stop) run.game.rounds = round;
    if (turn && next !== turn.creature) {
      const instead = next !== undefined ? `${next} goes next` : stop ? "a new round starts" : "the fight starts again";
      losses.add(`${turn.creature} has no turn here now, so ${instead}`);
    }
    this.seated = snapshot;
    this.isTesting = purpose.test !== undefined;
    this.lost = [...stage.lost, ...losses.list()];
    return run;
  }

  private reseat(snapshot: Snapshot, purpose?: LinkPurpose, ruleset = this.run.stage.ruleset): void {
    this.earlier.splice(0, Infinity, ...this.log());
    this.run = this.seat(ruleset, snapshot, purpose);
  }

  private go(): void {
    this.faces = [];
    if (this.isTesting || isOn(this.fight)) this.run.go();
    if (!this.isTesting || this.run.waiting) return;
    const { seated, run } = this;
    this.reseat({ ...seated, ...capture(run.stage, run.machine) });
    this.goOn();
  }

  /** The rules look for a winner only after an action, so a turn ends here if the GM has settled the fight. */
  private goOn(): void {
    this.go();
    const { run } = this;
    const { waiting } = run;
    if (waiting?.kind !== "choice" || !run.isBetweenActions || !this.wasOpen) return;
    if (fightResultOf(run.stage.program, run.machine) === "stalemate") return;
    run.choose(waiting, waiting.options.length - 1);
    this.go();
  }

  private interrupt(): Snapshot {
    if (!this.isAtRest) refuse("That must wait until what is under way is over.", "Finish it, or undo it.");
    this.wasOpen = fightResultOf(this.run.stage.program, this.run.machine) === "stalemate";
    return this.snapshot();
  }

  private swap({ ruleset, options }: Swap): void {
    const now = this.interrupt();
    const old = this.run.stage;
    const renames = renamesBetween(old.ruleset, ruleset);
    const creatures = now.creatures.map((one) =>
      renames.has(one.sheet.from ?? "") ? one : { ...one, sheet: unbased(one.sheet, old.ruleset, ruleset) },
    );
    const renamed = renamedSnapshot({ ...now, options, creatures }, (name) => renames.get(name), ruleset.graph);
    this.reseat(renamed, {}, ruleset);
    const notes = [...this.lost.map((text) => said(text)), ...newsOf(old, this.run.stage)];
    this.earlier.push({ kind: "happening", sort: "swap", text: "The rules change", span: NOWHERE, notes });
    this.goOn();
  }

  private override(move: Override): void {
    const now = this.interrupt();
    const { stage } = this.run;
    const gift = move.do === "give" ? featureFor(stage, move.feature).name : undefined;
    if (gift !== undefined && !stage.program.stats.layout.reach.stored.has(gift)) this.reseat(now, { gift });
    override(this.run.stage, this.run.machine, move);
    this.goOn();
  }

  private test(test: Test): void {
    const now = this.interrupt();
    this.reseat(isOn(now.fight) ? now : rested(now, this.run.stage.ruleset), { test });
    this.go();
  }

  private startFight(): void {
    const now = this.interrupt();
    if (isOn(now.fight)) refuse("A fight is under way already.", "Play it to its end first.");
    const creatures = now.creatures.map((creature) => ({ ...creature, place: 1 }));
    this.reseat({ ...now, creatures, fight: { round: 0 } });
    this.go();
  }

  private roll(given: readonly number[] | undefined): void {
    const { run, hands } = this;
    const { waiting } = run;
    if (waiting?.kind !== "roll") return refuse("No dice are wanted now.", "See what the table is waiting for.");
    const faces = [...this.faces, ...(given ?? [])];
    if (diceWanted(waiting.dice, faces).length > 0 && given) {
      this.faces = faces;
      return;
    }
    const script = new ScriptedDice(faces);
    let left = faces.length;
    run.roll(waiting, { face: (die) => (left-- > 0 ? script : hands.dice).face(die) });
    this.go();
  }

  /** Goes on from a pause at which someone else may now decide. */
  private handOver(): void {
    const { run, hands } = this;
    if (run.waiting?.kind !== "roll") this.go();
    else if (hands.lent !== undefined || !hands.settings.realDice) this.roll(undefined);
  }

  play(move: Move | Swap): void {
    const { run, hands } = this;
    run.machine.refuel();
    hands.lent = undefined;
    switch (move.do) {
      case "pass":
        run.pass(optionFor(run, move)[0]);
        return this.go();
      case "act":
      case "answer":
        run.choose(...optionFor(run, move));
        return this.go();
      case "roll":
        return this.roll(move.faces);
      case "step":
      case "finish":
        if (!run.waiting) refuse("No fight is under way.", "Start one first.");
        hands.lent = move.do === "finish" ? Infinity : Number(run.isBetweenActions);
        return this.handOver();
      case "settings": {
        const { realDice = hands.settings.realDice, automatic = hands.settings.automatic } = move;
        hands.settings = { realDice, automatic };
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
