// The game runs here, off the page's thread. Each request brings the saved game that it is about, so a worker that
// was stopped loses nothing.
import {
  formulasIn,
  type GameFile,
  givableFeature,
  type Graph,
  type Happening,
  type Move,
  Table,
  type TableSetup,
  type TableView,
} from "../engine/table.ts";
import type { Rules } from "../state/project.ts";
import { rulesetOf, serve } from "../workers/serve.ts";

/** What the GM can call for and give, under the rules that the table is playing. */
export interface Menu {
  /** `tags` are those that it or its hooks read. */
  tests: (Pick<Happening, "name" | "sort" | "text"> & { aimed: boolean; tags: string[] })[];
  tags: string[];
  features: { name: string; kind: string }[];
  /** By track, the features that it can hold. */
  holdable: Record<string, string[]>;
}

export interface Seen {
  saved: GameFile;
  view: TableView;
  menu: Menu;
  sources: Graph["sources"];
  notices: string[];
  /** What a swap would lose, if one was held back for that. */
  atStake?: string[];
}

function menuOf({ ruleset }: Table): Menu {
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
  const standing = features.filter(({ removed }) => !removed);
  const holdable = stats
    .filter(({ role, sort }) => role === "track" && sort === "feature")
    .map(({ name, kind }) => [name, standing.filter((one) => one.kind === kind).map((one) => one.name)] as const);
  return {
    tests,
    tags,
    features: standing.filter(({ name }) => givableFeature(ruleset, name)).map(({ name, kind }) => ({ name, kind })),
    holdable: Object.fromEntries(holdable),
  };
}

const menus = new WeakMap<Graph, Menu>();
let open: { text: string; table: Table } | undefined;

function seen(table: Table): Seen {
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
  start: ({ sources, options }: Rules, setup: TableSetup): Seen =>
    seen(Table.start(rulesetOf(sources), { ...setup, options })),

  open: (saved: object): Seen => seen(tableOf(saved)),

  openFile: (name: string, text: string): Seen => seen(Table.resume(text, name)),

  play(saved: GameFile, move: Move): Seen {
    const table = tableOf(saved);
    table.play(move);
    return seen(table);
  },

  /** Real dice that were pressed count, and `move` hands over whatever is still to do after them. */
  playAfterFaces(saved: GameFile, faces: number[], move: Move): Seen {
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
    return seen(table);
  },

  undo(saved: GameFile): Seen {
    const table = tableOf(saved);
    table.undo();
    return seen(table);
  },

  /** Unless it is `agreed`, a swap that would lose something is held back. */
  swap(saved: GameFile, { sources, options }: Rules, agreed: boolean): Seen {
    const [table, ruleset] = [tableOf(saved), rulesetOf(sources)];
    const atStake = agreed ? [] : table.swap(ruleset, { options, preview: true });
    if (atStake.length > 0) return { ...seen(table), atStake };
    table.swap(ruleset, { options });
    return seen(table);
  },
};

export type TableApi = typeof api;
serve(api);
