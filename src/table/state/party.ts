// Who is at the table: creatures joining, leaving and changing their sheets. Each function makes a new snapshot.
import { everyone, type Program } from "../../codegen/index.ts";
import type { CreatureSnapshot, Holdings, Move, Newcomer, Sheet, Snapshot } from "../../data/index.ts";
import { type Graph, indexGraph, unnumbered } from "../../graph/index.ts";
import { fail, keyOf } from "../../syntax/index.ts";
import { LIMITS } from "../../util/index.ts";
import { type Machine, SIDE } from "../../vm/index.ts";
import { startingSheets } from "./cast.ts";
import type { TableRules } from "./table-rules.ts";

export const PARTY = 1;

export const seated = (sheet: Sheet, side: number, place = 1): CreatureSnapshot => ({
  sheet,
  side,
  place,
  gained: [],
  lost: [],
  tracks: {},
  uses: {},
});

/** Throws if the rules refuse any part of a newcomer. */
export function sheetsOf(rules: TableRules, who: readonly Newcomer[]): Sheet[] {
  return who.flatMap((newcomer) => {
    if (typeof newcomer === "string") return startingSheets(rules, { sides: [[newcomer]] }).map(({ sheet }) => sheet);
    rules.readSheets([newcomer]);
    return [newcomer];
  });
}

/** Newcomers go last in the turn order. One whose name is taken gets the next free number. */
export function withNewcomers(snapshot: Snapshot, sheets: readonly Sheet[], side: number): Snapshot {
  const creatures = [...snapshot.creatures];
  if (sheets.length === 0) fail({ code: "no-creatures", message: "Nobody is named to join.", hint: "Name someone." });
  if (!Number.isInteger(side) || side < 1 || side > LIMITS.creatures)
    fail({ code: "bad-field", message: `There cannot be a side ${side}.`, hint: "Give a number from 1." });
  if (creatures.length + sheets.length > LIMITS.creatures)
    fail({
      code: "limit-creatures",
      message: `That is more creatures than the limit of ${LIMITS.creatures}.`,
      hint: "Have some leave first.",
    });
  const last = Math.max(...creatures.map(({ place }) => place));
  const taken = new Set(creatures.map(({ sheet }) => keyOf(sheet.name)));
  for (const sheet of sheets) {
    const stem = unnumbered(sheet.name);
    let name = sheet.name;
    const isTaken = (): boolean =>
      taken.has(keyOf(name)) ||
      (name === stem ? taken.has(keyOf(`${stem} 1`)) : name === `${stem} 1` && taken.has(keyOf(stem)));
    for (let number = 2; isTaken(); number++) name = `${stem} ${number}`;
    taken.add(keyOf(name));
    creatures.push(seated({ ...sheet, name }, side, Math.max(1, Math.min(last + 1, LIMITS.creatures))));
  }
  return { ...snapshot, creatures };
}

/** A track that held one of the leavers is emptied, and a feature that waited for a leaver's turn ends. */
export function without(snapshot: Snapshot, leavers: readonly string[], graph: Graph): Snapshot {
  const { stats } = indexGraph(graph);
  const isLeaver = (name: unknown): boolean => leavers.some((leaver) => leaver === name);
  const holdsCreatures = (track: string): boolean =>
    (stats.get(track) ?? stats.get(track.replace(/ for .*/, "")))?.sort === "creature";
  const tracksOf = ({ tracks }: Holdings): Holdings["tracks"] =>
    Object.fromEntries(
      Object.entries(tracks).map(([track, value]) => [track, isLeaver(value) && holdsCreatures(track) ? null : value]),
    );
  const staying = snapshot.creatures.filter(({ sheet }) => !isLeaver(sheet.name));
  return {
    ...snapshot,
    creatures: staying.map((creature) => ({
      ...creature,
      place: 1 + staying.filter(({ place }) => place < creature.place).length,
      tracks: tracksOf(creature),
      gained: creature.gained.filter(({ timer }) => !isLeaver(timer?.whose)),
    })),
    shared: { ...snapshot.shared, tracks: tracksOf(snapshot.shared) },
  };
}

export const foesIn = ({ creatures }: Snapshot): string[] =>
  creatures.filter(({ side }) => side !== PARTY).map(({ sheet }) => sheet.name);

export function requireParty({ stats }: Program, machine: Machine): void {
  const isStanding = (one: number): boolean =>
    stats.layout.cell(machine, one, SIDE) === PARTY && !stats.isOut(machine, one);
  if (everyone(machine).some(isStanding)) return;
  fail({
    code: "no-creatures",
    message: "Nobody of the party, which is side 1, is standing.",
    hint: "Rest first, have someone join, or start a new game.",
  });
}

/** The party, with the foes that a move brings in place of everyone else. */
export function nextEncounter(rules: TableRules, now: Snapshot, { name, foes }: Move & { do: "encounter" }): Snapshot {
  const { encounter: _last, ...party } = without(now, foesIn(now), rules.graph);
  if (party.creatures.length === 0)
    fail({ code: "no-creatures", message: "There is no party on side 1.", hint: "Have someone join it first." });
  if (foes || name === undefined)
    return (foes ?? []).reduce<Snapshot>((next, who, at) => withNewcomers(next, sheetsOf(rules, who), PARTY + 1 + at), {
      ...party,
      ...(name !== undefined && { encounter: name }),
    });
  return startingSheets(rules, { encounter: name })
    .filter(({ side }) => side !== PARTY)
    .reduce<Snapshot>((next, { sheet, side }) => withNewcomers(next, [sheet], side), {
      ...party,
      encounter: rules.encounterName(name),
    });
}

/** A track keeps its value, unless the new sheet gives it another figure than the old one did. */
export function withSheet(snapshot: Snapshot, name: string, sheet: Sheet): Snapshot {
  const changed = (creature: CreatureSnapshot): CreatureSnapshot => {
    const isRewritten = (track: string): boolean =>
      sheet.values?.[track] !== undefined && sheet.values[track] !== creature.sheet.values?.[track];
    const tracks = Object.entries(creature.tracks).filter(([track]) => !isRewritten(track));
    return { ...creature, sheet: { ...sheet, name }, tracks: Object.fromEntries(tracks) };
  };
  return { ...snapshot, creatures: snapshot.creatures.map((one) => (one.sheet.name === name ? changed(one) : one)) };
}
