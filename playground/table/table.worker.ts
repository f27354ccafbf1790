// The game runs here, off the page's thread. Each request brings the saved game that it is about, so a worker that
// was stopped loses nothing.
import {
  type Advancement,
  castSheets,
  type GameFile,
  type Graph,
  type Move,
  type Sheet,
  Table,
  type TableHint,
  type TableSetup,
  type TableView,
} from "../engine/table.ts";
import type { RulesInPlay } from "../state/project.ts";
import { rulesetToPlay, serve } from "../workers/serve.ts";
import { type GmMenu, menuOf } from "./gm-menu.ts";

/** Creatures as the page's rows name them, with the project's characters. */
export interface Cast {
  sides: string[][];
  roster: Sheet[];
}

export interface TableState {
  saved: GameFile;
  view: TableView;
  menu: GmMenu;
  sources: Graph["sources"];
  notices: string[];
  /** Between fights: what the party has earned, and sheets that have its wounds too. */
  party?: { advancement: Advancement[]; standing: Sheet[] };
  /** What a swap would lose, if one was held back for that. */
  losses?: string[];
}

const menus = new WeakMap<Graph, GmMenu>();
let open: { text: string; table: Table } | undefined;

function stateOf(table: Table): TableState {
  const saved = table.save();
  const { graph } = table.ruleset;
  open = { text: JSON.stringify(saved), table };
  const menu = menus.get(graph) ?? menuOf(graph);
  menus.set(graph, menu);
  const view = table.view();
  const isBetweenFights = view.atRest && (view.prompt.kind === "rest" || view.round === 0);
  const party = isBetweenFights ? { advancement: table.advancement(), standing: table.standingSheets() } : undefined;
  return { saved, view, party, menu, sources: graph.sources, notices: table.notices.splice(0) };
}

function tableOf(saved: object): Table {
  const text = JSON.stringify(saved);
  return open?.text === text ? open.table : Table.resume(text, "The game in progress", open?.table);
}

function played(saved: GameFile, moveFor: (table: Table) => Move): TableState {
  const table = tableOf(saved);
  table.play(moveFor(table));
  return stateOf(table);
}

const api = {
  start: ({ sources, options }: RulesInPlay, setup: TableSetup): TableState =>
    stateOf(Table.start(rulesetToPlay(sources), { ...setup, options })),

  open: (saved: object): TableState => stateOf(tableOf(saved)),

  openFile: (name: string, text: string): TableState => stateOf(Table.resume(text, name)),

  play: (saved: GameFile, move: Move): TableState => played(saved, () => move),

  join: (saved: GameFile, side: number, cast: Cast): TableState =>
    played(saved, ({ ruleset }) => ({ do: "join", side, who: castSheets(ruleset, cast).flat() })),

  /** The party meets the sides of `cast`. Without any, it sets out on the adventure of that `name`. */
  meet: (saved: GameFile, { name, fight, cast }: { name?: string; fight: boolean; cast?: Cast }): TableState =>
    played(saved, ({ ruleset }) => ({
      do: "encounter",
      name,
      fight,
      foes: cast && (cast.sides.length > 0 ? castSheets(ruleset, cast) : []),
    })),

  hint(saved: GameFile): TableHint {
    const table = tableOf(saved);
    open = { text: JSON.stringify(saved), table };
    return table.hint();
  },

  /** Enters the real dice or cards typed so far, and then plays `move` unless those dice have already done what it asks. */
  playAfterFaces(saved: GameFile, faces: Move, move: Move): TableState {
    const table = tableOf(saved);
    table.play(faces);
    const { prompt, atRest } = table.view();
    const isRolled = prompt.kind !== "dice" || (prompt.cards ?? prompt).given.length === 0;
    const isDone = move.do === "roll" ? isRolled : move.do === "step" ? atRest : prompt.kind === "rest";
    try {
      if (move.do === "settings" || !isDone) table.play(move);
    } catch (error) {
      table.undo();
      throw error;
    }
    return stateOf(table);
  },

  undo(saved: GameFile): TableState {
    const table = tableOf(saved);
    table.undo();
    return stateOf(table);
  },

  /** Unless it is `agreed`, a swap that would lose something is held back. */
  swap(saved: GameFile, { sources, options }: RulesInPlay, agreed: boolean): TableState {
    const table = tableOf(saved);
    const ruleset = rulesetToPlay(sources);
    const losses = agreed ? [] : table.swap(ruleset, { options, preview: true });
    if (losses.length > 0) return { ...stateOf(table), losses };
    table.swap(ruleset, { options });
    return stateOf(table);
  },
};

export type TableApi = typeof api;
serve(api);
