// Who is at the table: creatures joining, leaving and changing their sheets. Each function makes a new snapshot.
import { everyone, type Program } from "../../codegen/index.ts";
import type { CreatureSnapshot, Holdings, Move, Newcomer, Sheet, Snapshot } from "../../data/index.ts";
import { type Graph, indexGraph, PARTY, unnumbered } from "../../graph/index.ts";
import { fail, keyOf } from "../../syntax/index.ts";
import { known, LIMITS } from "../../util/index.ts";
import { type Machine, NOBODY, SIDE } from "../../vm/index.ts";
import { type CastRequest, sheetOf, startingSheets } from "./cast.ts";
import { withHandsDiscarded } from "./piles.ts";
import type { TableRules } from "./table-rules.ts";

const seated = (sheet: Sheet, side: number, place = 1): CreatureSnapshot => ({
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
export function without(before: Snapshot, leavers: readonly string[], graph: Graph): Snapshot {
  const snapshot = withHandsDiscarded(before, leavers, graph);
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

export const isPartyStanding = ({ stats }: Program, machine: Machine, except = NOBODY): boolean =>
  everyone(machine).some(
    (one) => one !== except && stats.layout.cell(machine, one, SIDE) === PARTY && !stats.isOut(machine, one),
  );

export function requireParty(program: Program, machine: Machine): void {
  if (isPartyStanding(program, machine)) return;
  fail({
    code: "no-creatures",
    message: "Nobody of the party, which is side 1, is standing.",
    hint: "Rest first, have someone join, or start a new game.",
  });
}

/** The party, with what a move has it meet in place of everyone else. */
export function nextEncounter(rules: TableRules, now: Snapshot, move: Move & { do: "encounter" }): Snapshot {
  const { name, foes, fight = true } = move;
  const { encounter: _last, ...party } = without(now, foesIn(now), rules.graph);
  const start = fight && { fight: { round: 0 } };
  if (party.creatures.length === 0)
    fail({ code: "no-creatures", message: "There is no party on side 1.", hint: "Have someone join it first." });
  if (foes || name === undefined)
    return (foes ?? []).reduce<Snapshot>((next, who, at) => withNewcomers(next, sheetsOf(rules, who), PARTY + 1 + at), {
      ...party,
      ...(name !== undefined && { encounter: name }),
      ...start,
    });
  const encounter = rules.encounterName(name);
  const adventure = encounter === undefined ? rules.adventureName(name) : undefined;
  if (adventure !== undefined && !fight)
    fail({
      code: "bad-field",
      message: `${adventure} is an adventure, which starts at once.`,
      hint: "Leave out `fight`.",
    });
  if (adventure !== undefined) return { ...party, adventure: { name: adventure } };
  return startingSheets(rules, { encounter: name })
    .filter(({ side }) => side !== PARTY)
    .reduce<Snapshot>((next, { sheet, side }) => withNewcomers(next, [sheet], side), { ...party, encounter, ...start });
}

/** The name of the encounter or adventure that stands in place of side 2, if one does. A creature of that name comes first. */
function namedAsFoes(rules: TableRules, request: CastRequest): string | undefined {
  const [, foes, more] = "sides" in request ? request.sides : [];
  const written = foes?.join(" ") ?? "";
  const name = more ? undefined : (rules.encounterName(written) ?? rules.adventureName(written));
  const creatures = [...rules.graph.creatures, ...(request.roster ?? [])];
  return creatures.some((creature) => keyOf(creature.name) === keyOf(name ?? "")) ? undefined : name;
}

/** How a new game starts. `name` is what the log calls an encounter that is given by its sides. */
export function firstEncounter(
  rules: TableRules,
  request: CastRequest & { name?: string; fight?: boolean },
  setting: Pick<Snapshot, "options" | "settings">,
): Snapshot {
  const { fight = true } = request;
  const encounter = "sides" in request ? request.name : rules.encounterName(request.encounter);
  const name =
    "sides" in request ? namedAsFoes(rules, request) : encounter === undefined ? request.encounter : undefined;
  const cast = name !== undefined && "sides" in request ? { ...request, sides: request.sides.slice(0, 1) } : request;
  const creatures = startingSheets(rules, cast).map(({ sheet, side }) => seated(sheet, side));
  const seatedNow = { ...setting, creatures, shared: { tracks: {}, uses: {} } };
  if (name === undefined)
    return { ...seatedNow, ...(encounter !== undefined && { encounter }), ...(fight && { fight: { round: 0 } }) };
  const next = nextEncounter(rules, seatedNow, { do: "encounter", name, fight });
  return { ...next, creatures: next.creatures.map((creature) => ({ ...creature, place: 1 })) };
}

/** A track keeps its value, unless the new sheet gives it another figure than the old one did. */
export function withSheet(rules: TableRules, snapshot: Snapshot, name: string, sheet: Sheet): Snapshot {
  const figuresOf = (one: Sheet): Sheet["values"] => {
    const { creatures, sources } = rules.readSheets([one]);
    return sheetOf(rules, name, known(creatures[0]).build, sources).values;
  };
  const figures = figuresOf(sheet) ?? {};
  const changed = (creature: CreatureSnapshot): CreatureSnapshot => {
    const old = figuresOf(creature.sheet) ?? {};
    // A sheet gives a rating under its feature's name alone.
    const fieldOf = (track: string): string => {
      const [stat = "", feature = track] = track.split(" for ");
      return indexGraph(rules.graph).stats.get(stat)?.rates ? feature : track;
    };
    const isRewritten = (field: string): boolean => figures[field] !== undefined && figures[field] !== old[field];
    const tracks = Object.entries(creature.tracks).filter(([track]) => !isRewritten(fieldOf(track)));
    return { ...creature, sheet: { ...sheet, name }, tracks: Object.fromEntries(tracks) };
  };
  return { ...snapshot, creatures: snapshot.creatures.map((one) => (one.sheet.name === name ? changed(one) : one)) };
}
