// Who sits at the table. Each is kept as a sheet: the ruleset's creature that it starts from, and how it differs.
// So an edit to that creature reaches a game in progress, and under other rules the sheet keeps what they know.
import {
  castOfSides,
  fightScene,
  type RosterIdentity,
  membersNamedIn,
  RequestChecker,
  type Ruleset,
} from "../../check/index.ts";
import { characterFile, readSheets, type Roster, type Sheet } from "../../data/index.ts";
import { type Build, type CastMember, type Creature, indexGraph } from "../../graph/index.ts";
import { fail, type Source } from "../../syntax/index.ts";
import { known } from "../../util/index.ts";
import { unlessRefused, type Losses } from "./losses.ts";

/** Who is on each side, as `houserule fight` takes them, or one of the ruleset's encounters. */
export type Company = { roster?: readonly (Sheet & RosterIdentity)[] } & (
  { sides: readonly (readonly string[])[] } | { encounter: string }
);

function creatureNamed({ graph, checker }: Ruleset, name: string | undefined): Creature | undefined {
  const entity = name === undefined ? undefined : checker.symbols.lookup(name);
  return graph.creatures.find((creature) => creature.name === entity?.name);
}

/** `sources` are the texts that the build was written in. A rating goes by its feature's name, as people write it. */
function cellsOf({ graph }: Ruleset, build: Build, sources: readonly Source[]): [string, number | boolean | string][] {
  const values = build.values.map(({ index, ...value }) =>
    index !== undefined && indexGraph(graph).stats.get(value.stat)?.rates
      ? { ...value, stat: index }
      : { ...value, index },
  );
  return Object.entries(characterFile("", { ...build, values }, "", sources).values ?? {});
}

export function sheetOf(
  ruleset: Ruleset,
  name: string,
  build: Build,
  sources: readonly Source[],
  base?: Creature,
): Sheet {
  const usual = new Map(base ? cellsOf(ruleset, base.build, sources) : []);
  return {
    name,
    ...(base && { from: base.name }),
    features: build.features.filter((feature) => !base?.build.features.includes(feature)),
    values: Object.fromEntries(cellsOf(ruleset, build, sources).filter(([field, value]) => usual.get(field) !== value)),
  };
}

/** The sheets of those whom the sides name. One who is not here may well be for other rules. */
const sheetsNamed = (company: Company): (Sheet & RosterIdentity)[] =>
  "sides" in company ? membersNamedIn(company.sides.flat(), company.roster ?? []) : [];

export function rosterFor(ruleset: Ruleset, company: Company): Roster {
  const sheets = sheetsNamed(company);
  const roster = readSheets(
    sheets.map(({ origin: _origin, yields: _yields, ...sheet }) => sheet),
    ruleset,
  );
  const creatures = roster.creatures.map((creature, index) => {
    const { origin, yields } = known(sheets[index]);
    return { ...creature, origin, yields };
  });
  return { ...roster, creatures };
}

/** Unlike a fight, a table may have only one side. */
function castOf(ruleset: Ruleset, company: Company): { cast: CastMember[]; sources: Source[] } {
  const { creatures, sources } = rosterFor(ruleset, company);
  const pieces = new RequestChecker(ruleset, creatures);
  const cast =
    "sides" in company
      ? castOfSides(company.sides, pieces)
      : fightScene(ruleset, { encounter: company.encounter }).scene.cast;
  pieces.warnings();
  return { cast, sources: [...pieces.checker.sources, ...sources] };
}

export function sheetsOf(ruleset: Ruleset, company: Company): { sheet: Sheet; side: number }[] {
  const { cast, sources } = castOf(ruleset, company);
  if (cast.length === 0) fail({ code: "no-creatures", message: "Nobody is at the table.", hint: "Add someone." });
  const sheets = sheetsNamed(company);
  return cast.map(({ name, side, build, from, listed }) => {
    const base = creatureNamed(ruleset, listed === undefined ? from : sheets[listed]?.from);
    return { sheet: sheetOf(ruleset, name, build, sources, base), side };
  });
}

/** A sheet whose creature the new rules lack is written out in full, under the old ones. */
export function unbased(sheet: Sheet, old: Ruleset, rules: Ruleset): Sheet {
  const base = creatureNamed(old, sheet.from);
  if (!base || creatureNamed(rules, sheet.from)) return sheet;
  const { creatures, sources } = readSheets([sheet], old);
  return sheetOf(old, sheet.name, known(creatures[0]).build, sources);
}

/** As much of a sheet as these rules accept, and its build. */
export function fitted(sheet: Sheet, ruleset: Ruleset, losses: Losses): { sheet: Sheet; build: Build } {
  const { name, from, features = [], values = {} } = sheet;
  const buildOf = (part: Omit<Sheet, "name">): Build =>
    known(readSheets([{ ...part, name }], ruleset).creatures[0]).build;
  const whole = unlessRefused(() => buildOf(sheet));
  if (whole) return { sheet, build: whole };
  const fits = (part: Omit<Sheet, "name">, field: string): boolean => {
    if (unlessRefused(() => buildOf(part))) return true;
    const entity = ruleset.checker.symbols.lookup(field);
    if (entity && !entity.removed) losses.add(`These rules cannot read the sheet's ${field}`, name);
    else losses.lack(field, name);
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
