// What each move does to a session.
import { NOWHERE } from "../../codegen/index.ts";
import type { Move, Snapshot } from "../../data/index.ts";
import { ScriptedDice } from "../../dice/index.ts";
import { OUT, PARTY, turnsOf } from "../../graph/index.ts";
import { fail } from "../../syntax/index.ts";
import { listed } from "../../util/index.ts";
import type { CreatureId } from "../../vm/index.ts";
import { renamedField, renamedSnapshot } from "../swap/apply-renames.ts";
import { renamesBetween } from "../swap/detect-renames.ts";
import { ruleChanges, sayNote } from "../swap/rule-changes.ts";
import { gmNote } from "../view/log.ts";
import { openingTitle } from "../view/scenes.ts";
import { detachedSheet } from "./cast.ts";
import { optionFor } from "./choices.ts";
import type { TestMove } from "./linked-scene.ts";
import { creaturesIn, findNamed } from "./names.ts";
import { asCounted, featureFor, type Override, override, putOut } from "./overrides.ts";
import { isPartyStanding, nextEncounter, requireParty, sheetsOf, withNewcomers, without, withSheet } from "./party.ts";
import { withoutChangedDecks } from "./piles.ts";
import { diceWanted, drawOf } from "./real-dice.ts";
import { settingsOf } from "./runner.ts";
import { refuseForNow, type Session } from "./session.ts";
import { isUnderWay, withoutUntouched } from "./snapshot.ts";
import type { TableRules } from "./table-rules.ts";

interface Swap {
  do: "swap";
  rules: TableRules;
  options: string[];
}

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

function swap(session: Session, { rules, options }: Swap): void {
  session.interrupt();
  const [old, whole] = session.standing();
  const renames = renamesBetween(old.rules, rules);
  const rename = (name: string): string | undefined => renames.get(name);
  const isGone = (track: string): boolean =>
    renamedField(track, rename)
      .split(" for ")
      .some((name) => rules.lookup(name)?.removed !== false);
  const now = withoutUntouched(old, whole, isGone);
  const creatures = now.creatures.map((one) =>
    renames.has(one.sheet.from ?? "") ? one : { ...one, sheet: detachedSheet(one.sheet, old.rules, rules) },
  );
  const renamed = renamedSnapshot({ ...now, options, creatures }, rename, rules.graph);
  const adventure = renamed.adventure && rules.adventureName(renamed.adventure.name);
  if (adventure !== undefined) session.controls.trail?.moveTo(rules.graph, adventure, rename);
  session.replaceRunner(withoutChangedDecks(renamed, old.rules.graph, rules.graph), {}, rules);
  const notes = [...session.lost.map((text) => sayNote(text)), ...ruleChanges(old, session.runner.scene)];
  session.earlierLog.push({ kind: "happening", sort: "swap", text: "The rules change", span: NOWHERE, notes });
  session.advanceAfterInterruption();
}

function overrule(session: Session, given: Override): void {
  const now = session.interrupt();
  const { scene, machine } = session.runner;
  const move = asCounted(scene, machine, given);
  const gift = move.do === "give" ? featureFor(scene, move.feature).name : undefined;
  if (gift !== undefined && !scene.program.stats.layout.reach.stored.has(gift)) session.replaceRunner(now, { gift });
  override(session.runner.scene, session.runner.machine, move);
  session.advanceAfterInterruption();
}

function callForTest(session: Session, test: TestMove): void {
  const now = session.interrupt();
  const { rules } = session.runner.scene;
  session.replaceRunner(isUnderWay(now.fight) ? now : withTurnTracksRefilled(now, rules), { test });
  session.advance();
}

function begin(session: Session, next: Snapshot): void {
  session.openScene(openingTitle(next));
  session.controls.trail = undefined;
  session.replaceRunner({ ...next, creatures: next.creatures.map((creature) => ({ ...creature, place: 1 })) });
  session.advance();
}

function startFight(session: Session): void {
  const now = session.interruptBetweenFights();
  if (now.adventure)
    refuseForNow(`${now.adventure.name} is under way.`, "Go on with it, or leave it for another encounter.");
  begin(session, { ...now, fight: { round: 0 } });
}

function encounter(session: Session, move: Move & { do: "encounter" }): void {
  const { adventure, ...now } = session.interruptBetweenFights();
  const { scene, machine } = session.runner;
  const next = nextEncounter(scene.rules, now, move);
  if (move.fight !== false) requireParty(scene.program, machine);
  if (adventure) session.runner.explanation.add(gmNote(`The party leaves ${adventure.name}`));
  begin(session, next);
}

function rest(session: Session, events: readonly string[]): void {
  const now = session.interruptBetweenFights();
  if (events.length === 0)
    fail({ code: "bad-field", message: "A rest needs an event.", hint: "Name one, such as Day." });
  session.openScene("The party rests");
  session.replaceRunner(withTurnTracksRefilled(now, session.runner.scene.rules), { rest: events });
  session.advance();
}

/** Goes on with other creatures or other sheets, from the same turn. */
function reseat(session: Session, next: Snapshot, text: string): void {
  session.replaceRunner(next);
  const { lost } = session;
  session.earlierLog.push(gmNote(text, lost.length > 0 ? lost.map((loss) => sayNote(loss)) : undefined));
  session.advanceAfterInterruption();
}

function join(session: Session, { side, who }: Move & { do: "join" }): void {
  const { fight, ...now } = session.interrupt();
  const next = withNewcomers(now, sheetsOf(session.runner.scene.rules, who), side);
  const names = next.creatures.slice(now.creatures.length).map(({ sheet }) => sheet.name);
  const text = `${listed(names, "and")} ${names.length > 1 ? "join" : "joins"} side ${side}`;
  if (side === PARTY) session.controls.trail?.party.push(...names);
  reseat(session, { ...next, ...(isUnderWay(fight) && { fight }) }, text);
}

const creatureNamed = ({ runner }: Session, written: string): { name: string; creature: CreatureId } =>
  findNamed(written, creaturesIn(runner.scene.program, runner.machine), "here");

function changeSheet(session: Session, { creature, sheet }: Move & { do: "sheet" }): void {
  const now = session.interrupt();
  const { name } = creatureNamed(session, creature);
  reseat(session, withSheet(session.runner.scene.rules, now, name, sheet), `${name}'s sheet changes`);
}

/** In a fight the leaver is first put Out, so that the rules themselves end its turn, or the fight. */
function leave(session: Session, written: string): void {
  const now = session.interrupt();
  const { name, creature } = creatureNamed(session, written);
  const { scene, machine } = session.runner;
  if (now.creatures.length === 1 || (now.adventure && !isPartyStanding(scene.program, machine, creature)))
    fail({
      code: "no-creatures",
      message: `${name} is the last ${now.adventure ? "of the party who is standing" : "at the table"}.`,
      hint: "Have another join first.",
    });
  session.runner.explanation.add(gmNote(`${name} leaves`));
  session.controls.leaving.push(name);
  if (!isUnderWay(now.fight)) return;
  if (!session.runner.scene.program.stats.layout.reach.stored.has(OUT)) session.replaceRunner(now, { gift: OUT });
  putOut(session.runner.scene.program, session.runner.machine, creatureNamed(session, name).creature);
  session.advanceAfterInterruption();
}

function dismissLeavers(session: Session): void {
  const { controls, runner } = session;
  if (controls.leaving.length === 0 || !session.isAtRest) return;
  session.replaceRunner(without(session.snapshot(), controls.leaving.splice(0), runner.scene.rules.graph));
  session.earlierLog.push(...session.lost.map((loss) => sayNote(loss)));
  session.advance();
}

/** Faces are collected until the roll is complete. With none given, the seed rolls the dice that are missing. */
function roll(session: Session, { faces: rolled, cards }: Omit<Move & { do: "roll" }, "do"> = {}): void {
  const { runner, controls } = session;
  const { waiting } = runner;
  if (waiting?.kind !== "roll") return refuseForNow("No dice are wanted now.", "See what the table is waiting for.");
  if (cards && !drawOf(waiting.dice)) refuseForNow("Dice are wanted now, not cards.", "Give what each die shows.");
  const given = rolled || cards ? [...(rolled ?? []), ...(cards ?? [])] : undefined;
  const faces = [...session.faces, ...(given ?? [])];
  if (diceWanted(waiting.dice, faces).length > 0 && given) {
    session.faces = faces;
    return;
  }
  const script = new ScriptedDice(faces);
  let left = faces.length;
  runner.roll(waiting, { face: (die) => (left-- > 0 ? script : controls.dice).face(die) });
  session.advance();
}

/** After the controls have changed, lets the tactics or the seed answer the waiting request, if it is now theirs. */
function handOver(session: Session): void {
  const { runner, controls } = session;
  if (runner.waiting?.kind !== "roll") session.advance();
  else if (controls.autoPicks !== undefined || !controls.settings.realDice) roll(session);
}

function playItself(session: Session, how: "step" | "finish"): void {
  const { runner, controls } = session;
  if (!runner.waiting && !runner.nextStage) refuseForNow("No fight is under way.", "Start one first.");
  controls.autoPicks = how === "finish" ? Infinity : Number(runner.isAtPause);
  controls.finishesAdventure = how === "finish" && !isUnderWay(session.fight);
  if (runner.nextStage) session.goOn();
  handOver(session);
}

function dispatch(session: Session, move: Move | Swap): void {
  const { runner, controls } = session;
  switch (move.do) {
    case "pass":
      runner.pass(optionFor(runner, move)[0]);
      return session.advance();
    case "act":
    case "answer":
      runner.choose(...optionFor(runner, move));
      return session.advance();
    case "roll":
      return roll(session, move);
    case "step":
    case "finish":
      return playItself(session, move.do);
    case "go on":
      if (!runner.nextStage) refuseForNow("No adventure is waiting to go on.", "See what the table is waiting for.");
      session.goOn();
      return session.advance();
    case "settings":
      controls.settings = settingsOf({ ...controls.settings, ...move });
      return handOver(session);
    case "start fight":
      return startFight(session);
    case "encounter":
      return encounter(session, move);
    case "rest":
      return rest(session, move.events);
    case "join":
      return join(session, move);
    case "leave":
      return leave(session, move.creature);
    case "sheet":
      return changeSheet(session, move);
    case "test":
      return callForTest(session, move);
    case "swap":
      return swap(session, move);
    default:
      return overrule(session, move);
  }
}

export function playMove(session: Session, move: Move | Swap): void {
  session.runner.machine.refuel();
  session.controls.autoPicks = undefined;
  dispatch(session, move);
  dismissLeavers(session);
}
