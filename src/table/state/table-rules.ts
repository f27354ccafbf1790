// All that the table may know of a ruleset: its rule graph, its names, and ways to check what people type. No other
// file of the table holds a checker or its symbol table.
import {
  castOfSides,
  checkOptions,
  fightScene,
  isA,
  RequestChecker,
  type RollSceneRequest,
  rollScene,
  type RosterEntry,
  type Ruleset,
  titleIn,
} from "../../check/index.ts";
import { readSheets, type Roster, type Sheet } from "../../data/index.ts";
import type { CastMember, Graph, Scene, Step } from "../../graph/index.ts";
import { gameAndHouseRules } from "../../rules/index.ts";
import { keyOf, type Source } from "../../syntax/index.ts";
import { known } from "../../util/index.ts";

/** Who is on each side, as `houserule fight` takes them, or one of the ruleset's encounters. */
export type Lineup = { sides: readonly (readonly string[])[] } | { encounter: string };

interface NamedDeclaration {
  /** Its current name, after any `rename` line. */
  name: string;
  /** How its declaration starts: `trait`, `action`, `stat`. */
  word: string;
  removed: boolean;
}

export interface TableRules {
  readonly graph: Graph;
  /** The titles of the game, and of the files laid over it. */
  readonly titles: { readonly game: string; readonly houseRules: readonly string[] };
  /** Every declaration, by the `keyOf` of its name and of each name that it had before a `rename` line. */
  readonly declarations: ReadonlyMap<string, NamedDeclaration>;
  /** Finds a declaration by its current or former name, in any case. */
  lookup(name: string): NamedDeclaration | undefined;

  // Each of these throws a `RulesError` for text that the rules refuse.
  readSheets(sheets: readonly Sheet[]): Roster;
  checkOptions(options: readonly string[]): Scene["options"];
  /** Unlike a fight's, this cast may have only one side. `sources` are the texts that its builds point into. */
  checkCast(lineup: Lineup, roster: readonly RosterEntry[]): { cast: CastMember[]; sources: Source[] };
  /** The steps of `houserule roll`, in which the actor is cast member 0 and the target is cast member 1. */
  rollSteps(request: RollSceneRequest): Step[];
  fightSteps(sideCount: number): Step[];
  /** Whether an event's own lines speak of no actor, so that it happens once for everyone. */
  isImpersonal(event: string): boolean;
  /** An encounter's name as the rules spell it. */
  encounterName(written: string): string | undefined;
  /** The same for an adventure, which may have been renamed. */
  adventureName(written: string): string | undefined;
  /** The first of the cast leads. */
  adventureSteps(name: string): Step[];
}

const keyOfWritten = (written: string): string => keyOf(written.trim().replace(/^\[(.*)\]$/, "$1"));

function narrow(ruleset: Ruleset): TableRules {
  const { graph, checker } = ruleset;
  const titleOf = (source: Source): string => titleIn(source) ?? source.name;
  const { game, houseRules } = gameAndHouseRules(checker.sources);
  const declarations = new Map<string, NamedDeclaration>();
  for (const [key, { name, word, removed }] of checker.symbols.table("feature"))
    declarations.set(key, { name, word, removed: removed !== undefined });
  return {
    graph,
    titles: { game: game ? titleOf(game) : graph.title, houseRules: houseRules.map(titleOf) },
    declarations,
    lookup: (name) => declarations.get(keyOf(name)),
    readSheets: (sheets) => readSheets(sheets, ruleset),
    checkOptions: (options) => checkOptions(ruleset, options),
    checkCast(lineup, roster) {
      const requestChecker = new RequestChecker(ruleset, roster);
      const cast =
        "sides" in lineup
          ? castOfSides(lineup.sides, requestChecker)
          : fightScene(ruleset, { encounter: lineup.encounter }).scene.cast;
      // Asking for the warnings throws if there were errors.
      requestChecker.warnings();
      return { cast, sources: requestChecker.checker.sources };
    },
    rollSteps: (request) => rollScene(ruleset, request).scene.steps,
    isImpersonal(event) {
      const entity = checker.symbols.lookup(event);
      return isA(entity, "happening") && checker.shape(entity).impersonal;
    },
    encounterName: (written) => graph.encounters.find(({ name }) => keyOf(name) === keyOfWritten(written))?.name,
    adventureName: (written) =>
      graph.adventures.find(({ name }) => name === declarations.get(keyOfWritten(written))?.name)?.name,
    adventureSteps: (name) => [
      {
        do: "call",
        call: { happening: name, actor: { op: "cast", index: 0 }, tags: [], values: [] },
        inherits: false,
        pays: false,
        queued: false,
        span: known(graph.adventures.find((adventure) => adventure.name === name)).span,
      },
    ],
    fightSteps(sideCount) {
      // A fight's steps do not depend on who fights, so a blank creature stands on each side.
      const sides = Array.from({ length: sideCount }, () => ["Anyone"]);
      const roster = [{ name: "Anyone", build: { features: [], values: [] } }];
      return fightScene(ruleset, { sides, roster }).scene.steps;
    },
  };
}

const views = new WeakMap<Ruleset, TableRules>();

/** A ruleset always gets the same view, because the table's caches go by its identity. */
export function tableRules(ruleset: Ruleset): TableRules {
  const view = views.get(ruleset) ?? narrow(ruleset);
  views.set(ruleset, view);
  return view;
}
