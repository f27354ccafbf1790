// Converts between a machine's world, whose cells mean something only under one program, and a snapshot, which goes by
// names and can be restored under any rules.
import { everyone, markAsSeen, NOWHERE, plainText, type Program } from "../../codegen/index.ts";
import type { CreatureSnapshot, FightSnapshot, Holdings, Snapshot, Timer } from "../../data/index.ts";
import { ROUND_TRACK } from "../../graph/index.ts";
import { known } from "../../util/index.ts";
import { type CreatureId, Explanation, Machine, NOBODY, type Offset, PLACE, SIDE, TEMPLATE } from "../../vm/index.ts";
import { renamedField } from "../swap/apply-renames.ts";
import { summonedSheet } from "./cast.ts";
import { counterNamed, countersOf } from "./counters.ts";
import { clockOf, givableFeature, type LinkedScene } from "./linked-scene.ts";
import { unlessRefused, type Losses } from "./losses.ts";
import { creaturesIn } from "./names.ts";
import { cardsNamed, fillDecks, pileKindOf } from "./piles.ts";
import { trackEntriesOf, storeTrack, trackValue } from "./tracks.ts";

export const isUnderWay = (fight: FightSnapshot | undefined): boolean => fight !== undefined && !fight.end;

function captureHoldings({ program }: LinkedScene, machine: Machine, owner: CreatureId): Holdings {
  const { layout } = program.stats;
  const uses = [...countersOf(layout.graph)].flatMap(([name, { id }]) => {
    const counter = layout.counters.get(id);
    const used = counter ? layout.cell(machine, owner, counter.cell) : 0;
    return used > 0 ? [[name, used] as const] : [];
  });
  const tracks = trackEntriesOf(program, owner).map(
    (entry) => [entry.name, trackValue(program, machine, owner, entry)] as const,
  );
  return { tracks: Object.fromEntries(tracks), uses: Object.fromEntries(uses) };
}

export function timerOf(
  { world, stats }: Program,
  machine: Machine,
  creature: CreatureId,
  id: number,
): Timer | undefined {
  const found = world.timers.timerOf(machine, creature, id);
  if (!found) return undefined;
  const { whose, ...timer } = found;
  return whose === NOBODY ? timer : { ...timer, whose: stats.layout.nameOf(machine, whose) };
}

function captureCreature(scene: LinkedScene, machine: Machine, creature: CreatureId): CreatureSnapshot {
  const { layout } = scene.program.stats;
  const cell = (offset: Offset): number => layout.cell(machine, creature, offset);
  const template = known(layout.templates[cell(TEMPLATE)]);
  const { build } = template;
  const held = [...layout.featureCells]
    .filter(([, offset]) => cell(offset) !== 0)
    .sort(([a], [b]) => a - b)
    .map(([id]) => ({ feature: layout.feature(id).name, timer: timerOf(scene.program, machine, creature, id) }));
  return {
    sheet: scene.sheets[cell(TEMPLATE)] ?? summonedSheet(scene.rules, template, layout.nameOf(machine, creature)),
    side: cell(SIDE),
    place: cell(PLACE),
    gained: held.flatMap(({ feature, timer }) =>
      timer ? [{ feature, timer }] : build.features.includes(feature) ? [] : [{ feature }],
    ),
    lost: build.features.filter((feature) => !held.some((one) => one.feature === feature)),
    ...captureHoldings(scene, machine, creature),
  };
}

export const captureWorld = (
  scene: LinkedScene,
  machine: Machine,
): Pick<Snapshot, "options" | "creatures" | "shared"> => ({
  options: scene.options,
  creatures: everyone(machine).map((creature) => captureCreature(scene, machine, creature)),
  shared: captureHoldings(scene, machine, NOBODY),
});

/** The creatures as their sheets start them, in the snapshot's order of play. The machine has nothing to run. */
export function startingWorld({ program }: LinkedScene, { creatures }: Snapshot): Machine {
  const machine = new Machine(program.routines);
  machine.explanation = new Explanation();
  machine.fuel *= 1 + creatures.length;
  program.world.join(
    machine,
    creatures.map(({ side, place }, template) => ({ template, side, place: Math.min(place, creatures.length) })),
  );
  return machine;
}

/** Leaves out each track that `isDropped` and that play has not changed, since nobody loses anything with it. */
export function withoutUntouched(
  scene: LinkedScene,
  snapshot: Snapshot,
  isDropped: (track: string) => boolean,
): Snapshot {
  const fresh = captureWorld(scene, startingWorld(scene, snapshot));
  const touched = <Owner extends Holdings>(owner: Owner, start: Holdings | undefined): Owner => ({
    ...owner,
    tracks: Object.fromEntries(
      Object.entries(owner.tracks).filter(([name, value]) => value !== start?.tracks[name] || !isDropped(name)),
    ),
  });
  return {
    ...snapshot,
    creatures: snapshot.creatures.map((creature, at) => touched(creature, fresh.creatures[at])),
    shared: touched(snapshot.shared, fresh.shared),
  };
}

function restoreFeatures(
  scene: LinkedScene,
  machine: Machine,
  creature: CreatureId,
  saved: CreatureSnapshot,
  losses: Losses,
): void {
  const { rules, program } = scene;
  const { world, stats } = program;
  const idOf = (name: string): number | undefined => {
    const feature = givableFeature(rules, name);
    return feature && stats.layout.featureId(feature.name);
  };
  for (const id of [...saved.lost, ...saved.gained.map(({ feature }) => feature)].map(idOf))
    if (id !== undefined) world.take(machine, creature, id);
  for (const { feature, timer } of saved.gained) {
    const id = idOf(feature);
    const clock = timer && clockOf(rules, timer);
    if (id === undefined) losses.add(`${feature} cannot be held now`, saved.sheet.name);
    else if (!timer) world.give(machine, creature, id, undefined);
    else if (!clock) losses.add(`${feature} ends, as there is no ${timer.event} now`, saved.sheet.name);
    else {
      const whose = creaturesIn(program, machine).find(({ name }) => name === timer.whose)?.creature ?? NOBODY;
      world.give(machine, creature, id, [world.timers.clockFor(clock), whose, timer.starts]);
    }
  }
}

function restoreHoldings(
  scene: LinkedScene,
  machine: Machine,
  owner: CreatureId,
  { tracks, uses }: Holdings,
  losses: Losses,
): void {
  const { rules, program } = scene;
  const { layout } = program.stats;
  const whose = owner === NOBODY ? "" : layout.nameOf(machine, owner);
  const withOwner = (value: string): string => (whose ? `${whose}: ${value}` : value);
  const currentName = (track: string): string => renamedField(track, (name) => rules.lookup(name)?.name);
  const unplaced = new Map(Object.entries(tracks).map(([name, value]) => [currentName(name), value]));
  for (const entry of trackEntriesOf(program, owner)) {
    const value = unplaced.get(entry.name);
    if (value === undefined) continue;
    unplaced.delete(entry.name);
    if (entry.track.stat.deck !== undefined) {
      const { hand, unknown } = cardsNamed(rules.graph, entry.track.stat, String(value ?? ""));
      program.world.write(machine, entry.track, owner, entry.index, program.stats.store.idOfDice(hand));
      if (pileKindOf(entry.track.stat) === "hand") for (const card of unknown) losses.addUnknown(card, whose);
      continue;
    }
    if (unlessRefused(() => storeTrack(scene, machine, owner, entry, value))) continue;
    const change = `${plainText(value)} → ${plainText(trackValue(program, machine, owner, entry))}`;
    losses.add(`${entry.name} must change to fit`, withOwner(change));
  }
  for (const [name, value] of unplaced)
    if (value) losses.add(`There is no track ${name} now`, withOwner(plainText(value)));
  for (const [name, used] of Object.entries(uses)) {
    const counter = layout.counters.get(counterNamed(rules, name)?.id ?? "");
    if (counter) layout.setCell(machine, owner, counter.cell, used);
    else losses.add(`The uses of ${name} are no longer counted`, whose);
  }
}

/** Records the state of each creature as already seen, so that no hook on a change runs for it. */
export function markAllAsSeen({ stats }: Program, machine: Machine): void {
  for (const creature of everyone(machine)) markAsSeen(machine, creature, stats);
}

/** A machine with the snapshot's creatures. Whatever the snapshot does not mention has its starting value. */
export function restoreWorld(scene: LinkedScene, snapshot: Snapshot, losses: Losses): Machine {
  const machine = startingWorld(scene, snapshot);
  snapshot.creatures.forEach((saved, index) => restoreFeatures(scene, machine, index + 1, saved, losses));
  [snapshot.shared, ...snapshot.creatures].forEach((saved, owner) =>
    restoreHoldings(scene, machine, owner, saved, losses),
  );
  // The table counts rounds whether or not the rules do, so a rule that is swapped in reads the right one.
  const round = scene.program.world.tracks.get(ROUND_TRACK);
  if (round && snapshot.fight && isUnderWay(snapshot.fight))
    scene.program.world.write(machine, round, NOBODY, 0, snapshot.fight.round);
  fillDecks(scene.program, machine, snapshot, losses);
  scene.program.world.afterChange(machine, NOBODY, { span: NOWHERE });
  markAllAsSeen(scene.program, machine);
  return machine;
}
