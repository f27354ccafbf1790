// The game runs here, off the page's thread. Each request brings the saved game that it is about, so a worker that
// was stopped loses nothing.
import {
  formulasIn,
  type GameFile,
  canBeGiven,
  type Graph,
  type Happening,
  type Move,
  Table,
  type TableSetup,
  type TableView,
} from "../engine/table.ts";
import type { RulesInPlay } from "../state/project.ts";
import { rulesetOf, serve } from "../workers/serve.ts";

/** What the GM can call for and give, under the rules that the table is playing. */
export interface GmMenu {
  /** Each happening that can be called for, with the tags that it or its hooks read. */
  tests: (Pick<Happening, "name" | "sort" | "text"> & { aimed: boolean; tags: string[] })[];
  tags: string[];
  features: { name: string; kind: string }[];
  /** By track, the features that it can hold. */
  holdable: Record<string, string[]>;
}

export interface TableState {
  saved: GameFile;
  view: TableView;
  menu: GmMenu;
  sources: Graph["sources"];
  notices: string[];
  /** What a swap would lose, if one was held back for that. */
  losses?: string[];
}

function menuOf({ ruleset }: Table): GmMenu {
  const { happenings, features, tags, stats } = ruleset.graph;
  const hooks = features.flatMap((feature) => feature.hooks);
  const tests = happenings
    .filter(({ removed, becoming, hasRounds }) => !removed && becoming === undefined && !hasRounds)
    .map((happening) => {
      const { name, sort, text, lineage, needsTarget, target } = happening;
      const parts = formulasIn([happening, hooks.filter((hook) => lineage.includes(hook.happening))]);
      const read = parts.flatMap((part) => (part.op === "part" && part.part === "tag" ? [part.name] : []));
      return {
        name,
        sort,
        text,
        aimed: needsTarget || target !== undefined,
        tags: tags.filter((tag) => read.includes(tag)),
      };
    });
  const current = features.filter(({ removed }) => !removed);
  const holdable = stats
    .filter(({ role, sort }) => role === "track" && sort === "feature")
    .map(({ name, kind }) => [name, current.filter((one) => one.kind === kind).map((one) => one.name)] as const);
  return {
    tests,
    tags,
    features: current.filter(canBeGiven).map(({ name, kind }) => ({ name, kind })),
    holdable: Object.fromEntries(holdable),
  };
}

const menus = new WeakMap<Graph, GmMenu>();
let open: { text: string; table: Table } | undefined;

function stateOf(table: Table): TableState {
  const saved = table.save();
  const { graph } = table.ruleset;
  open = { text: JSON.stringify(saved), table };
  const menu = menus.get(graph) ?? menuOf(table);
  menus.set(graph, menu);
  return { saved, view: table.view(), menu, sources: graph.sources, notices: table.notices.splice(0) };
}

function tableOf(saved: object): Table {
  const text = JSON.stringify(saved);
  return open?.text === text ? open.table : Table.resume(text, "The game in progress");
}

const api = {
  start: ({ sources, options }: RulesInPlay, setup: TableSetup): TableState =>
    stateOf(Table.start(rulesetOf(sources), { ...setup, options })),

  open: (saved: object): TableState => stateOf(tableOf(saved)),

  openFile: (name: string, text: string): TableState => stateOf(Table.resume(text, name)),

  play(saved: GameFile, move: Move): TableState {
    const table = tableOf(saved);
    table.play(move);
    return stateOf(table);
  },

  /** Enters the real dice typed so far, and then plays `move` unless those dice have already done what it asks. */
  playAfterFaces(saved: GameFile, faces: number[], move: Move): TableState {
    const table = tableOf(saved);
    table.play({ do: "roll", faces });
    const { prompt, atRest } = table.view();
    const isRolled = prompt.kind !== "dice" || prompt.given.length === 0;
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
    const ruleset = rulesetOf(sources);
    const losses = agreed ? [] : table.swap(ruleset, { options, preview: true });
    if (losses.length > 0) return { ...stateOf(table), losses };
    table.swap(ruleset, { options });
    return stateOf(table);
  },
};

export type TableApi = typeof api;
serve(api);
