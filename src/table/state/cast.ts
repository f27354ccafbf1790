// The creatures at the table. Each is kept as a sheet: the ruleset's creature that it starts from, and its differences
// from that creature. So an edit to the creature reaches a game in progress, and other rules can read part of the sheet.
import { type RosterIdentity, membersNamedIn, type Ruleset } from "../../check/index.ts";
import { characterFile, type Roster, type Sheet } from "../../data/index.ts";
import { type Build, type Creature, type Graph, indexGraph } from "../../graph/index.ts";
import { fail, type Source } from "../../syntax/index.ts";
import { known } from "../../util/index.ts";
import { unlessRefused, type Losses } from "./losses.ts";
import { type Lineup, type TableRules, tableRules } from "./table-rules.ts";

/** A lineup, with the sheets of any further creatures that it may name. */
export type CastRequest = Lineup & { roster?: readonly (Sheet & RosterIdentity)[] };

function creatureNamed(rules: TableRules, name: string | undefined): Creature | undefined {
  const current = name === undefined ? undefined : rules.lookup(name)?.name;
  return rules.graph.creatures.find((creature) => creature.name === current);
}

/** A build's values as a sheet's fields. `sources` are the texts that it was written in. A rating takes its feature's name. */
function valuesOf(graph: Graph, build: Build, sources: readonly Source[]): [string, number | boolean | string][] {
  const values = build.values.map(({ index, ...value }) =>
    index !== undefined && indexGraph(graph).stats.get(value.stat)?.rates
      ? { ...value, stat: index }
      : { ...value, index },
  );
  return Object.entries(characterFile("", { ...build, values }, "", sources).values ?? {});
}

/** The sheet of a build. With `base`, the sheet starts from that creature and holds only the differences. */
export function sheetOf(
  { graph }: { graph: Graph },
  name: string,
  build: Build,
  sources: readonly Source[],
  base?: Creature,
): Sheet {
  const baseValues = new Map(base ? valuesOf(graph, base.build, sources) : []);
  return {
    name,
    ...(base && { from: base.name }),
    features: build.features.filter((feature) => !base?.build.features.includes(feature)),
    values: Object.fromEntries(
      valuesOf(graph, build, sources).filter(([field, value]) => baseValues.get(field) !== value),
    ),
  };
}

/** The sheet of one whom the rules have brought in, perhaps with a build of its own. */
export function summonedSheet(rules: TableRules, template: { name: string; build: Build }, name: string): Sheet {
  const base = creatureNamed(rules, template.name);
  if (base?.build === template.build) return { name, from: base.name };
  return sheetOf(rules, name, template.build, rules.graph.sources, base);
}

/** Only the sheets that the sides name are checked, because the rest of the roster may be written for other rules. */
const sheetsNamed = (request: CastRequest): (Sheet & RosterIdentity)[] =>
  "sides" in request ? membersNamedIn(request.sides.flat(), request.roster ?? []) : [];

function namedRoster(rules: TableRules, request: CastRequest): Roster {
  const sheets = sheetsNamed(request);
  const roster = rules.readSheets(sheets.map(({ origin: _origin, yields: _yields, ...sheet }) => sheet));
  const creatures = roster.creatures.map((creature, index) => {
    const { origin, yields } = known(sheets[index]);
    return { ...creature, origin, yields };
  });
  return { ...roster, creatures };
}

export const rosterFor = (ruleset: Ruleset, request: CastRequest): Roster => namedRoster(tableRules(ruleset), request);

/** The sheet and the side of each creature that a new game starts with. */
export function startingSheets(rules: TableRules, request: CastRequest): { sheet: Sheet; side: number }[] {
  const roster = namedRoster(rules, request);
  const { cast, sources: lineupSources } = rules.checkCast(request, roster.creatures);
  const sources = [...lineupSources, ...roster.sources];
  if (cast.length === 0) fail({ code: "no-creatures", message: "Nobody is at the table.", hint: "Add someone." });
  const sheets = sheetsNamed(request);
  return cast.map(({ name, side, build, from, listed }) => {
    const base = creatureNamed(rules, listed === undefined ? from : sheets[listed]?.from);
    return { sheet: sheetOf(rules, name, build, sources, base), side };
  });
}

/** The sheets of each side, for a move that brings them to a game in progress. */
export function castSheets(ruleset: Ruleset, request: CastRequest): Sheet[][] {
  const cast = startingSheets(tableRules(ruleset), request);
  const sides = [...new Set(cast.map(({ side }) => side))];
  return sides.map((side) => cast.filter((one) => one.side === side).map(({ sheet }) => sheet));
}

/** If the new rules lack the creature that a sheet starts from, the sheet is written out in full from the old rules. */
export function detachedSheet(sheet: Sheet, old: TableRules, rules: TableRules): Sheet {
  const base = creatureNamed(old, sheet.from);
  if (!base || creatureNamed(rules, sheet.from)) return sheet;
  const { creatures, sources } = old.readSheets([sheet]);
  return sheetOf(old, sheet.name, known(creatures[0]).build, sources);
}

/** As much of a sheet as these rules accept, and its build. Each field that is dropped is added to `losses`. */
export function fitSheet(sheet: Sheet, rules: TableRules, losses: Losses): { sheet: Sheet; build: Build } {
  const { name, from, features = [], values = {} } = sheet;
  const buildOf = (part: Omit<Sheet, "name">): Build => known(rules.readSheets([{ ...part, name }]).creatures[0]).build;
  const whole = unlessRefused(() => buildOf(sheet));
  if (whole) return { sheet, build: whole };
  const fits = (part: Omit<Sheet, "name">, field: string): boolean => {
    if (unlessRefused(() => buildOf(part))) return true;
    const declaration = rules.lookup(field);
    if (declaration && !declaration.removed) losses.add(`These rules cannot read the sheet's ${field}`, name);
    else losses.addUnknown(field, name);
    return false;
  };
  const kept = {
    name,
    ...(from !== undefined && fits({ from }, from) ? { from } : {}),
    features: features.filter((feature) => fits({ features: [feature] }, feature)),
    values: Object.fromEntries(
      Object.entries(values).filter(([field, value]) => fits({ values: { [field]: value } }, field)),
    ),
  };
  return { sheet: kept, build: buildOf(kept) };
}
