// A game played move by move. It is event-sourced: the history (rules, seed, start and moves) is the truth, and the
// session is derived from it. Undo, and recovery from a move that fails, replay the history into a new session.
import type { Ruleset } from "../check/index.ts";
import { canonicalJson, type GameFile, type Move, openStored, type TableSettings } from "../data/index.ts";
import { freshSeed } from "../dice/index.ts";
import { fail, rethrow } from "../syntax/index.ts";
import { type CastRequest, startingSheets } from "./state/cast.ts";
import { LinkCache } from "./state/linked-scene.ts";
import { unlessRefused } from "./state/losses.ts";
import { validatedMove, gameFile, historiesOf, type History, type RecordedSwap } from "./state/saved.ts";
import { Session } from "./state/session.ts";
import { type TableRules, tableRules } from "./state/table-rules.ts";
import { hidesRename, renamesBetween } from "./swap/detect-renames.ts";
import { renamedText } from "./swap/apply-renames.ts";
import { type TableView, viewOf } from "./view/view.ts";

export type TableSetup = CastRequest &
  Partial<TableSettings> & {
    /** Each is written `Name = value`. */
    options?: readonly string[];
    seed?: string;
    /** With `false`, everyone sits down and no fight starts. One side is then enough. */
    fight?: boolean;
  };

/** Attaches the rules' texts to any error, so that its lines can be quoted. */
function withSources<Result>({ graph }: TableRules, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    return rethrow(error, graph.sources);
  }
}

function checkedOptions(ruleset: Ruleset, options: readonly string[]): string[] {
  tableRules(ruleset).checkOptions(options);
  return [...options];
}

/** Every method that throws a `RulesError` leaves the game as it was. */
export class Table {
  /** After `resume`: what could not be brought back, as sentences. */
  readonly notices: string[] = [];
  private history: History;
  private session: Session;
  private readonly linkCache = new LinkCache();

  private constructor(history: History) {
    this.history = history;
    this.session = this.replay(history.moves);
  }

  static start(ruleset: Ruleset, setup: TableSetup): Table {
    const { options = [], seed = freshSeed(), realDice = false, automatic = [], fight = true } = setup;
    const blank = { tracks: {}, uses: {} };
    const creatures = startingSheets(tableRules(ruleset), setup).map((one) => ({
      ...one,
      place: 1,
      gained: [],
      lost: [],
      ...blank,
    }));
    const start = {
      options: checkedOptions(ruleset, options),
      settings: { realDice, automatic: [...automatic] },
      creatures,
      shared: blank,
      ...(fight && { fight: { round: 0 } }),
    };
    const table = new Table({ ruleset, seed, start, moves: [] });
    const [lost] = table.session.runner.scene.lost;
    if (lost !== undefined)
      fail({
        code: "bad-field",
        message: `A creature cannot be written down as a sheet. ${lost}`,
        hint: "Give it a plain figure there, or declare it in the rules with `creature`.",
      });
    return table;
  }

  /** Opens what `save` gave, or its JSON. `name` is what messages call it. */
  static resume(saved: GameFile | string, name = "The saved game"): Table {
    const file = openStored({ name, text: typeof saved === "string" ? saved : JSON.stringify(saved) }, "game");
    const histories = historiesOf(file);
    const whole = unlessRefused(() => new Table(histories.whole()));
    if (whole && canonicalJson(whole.session.snapshot()) === canonicalJson(file.now)) return whole;
    const table = new Table(histories.fromNow());
    table.notices.push(
      "This game's moves no longer lead to where it was saved. It goes on from there, without its log or undo.",
      ...table.session.lost,
    );
    return table;
  }

  private replay(moves: History["moves"]): Session {
    const { ruleset, start, seed } = this.history;
    const rules = tableRules(ruleset);
    const session = withSources(rules, () => new Session(rules, start, seed, this.linkCache));
    for (const move of moves) Table.apply(move, session);
    return session;
  }

  private static apply(move: Move | RecordedSwap, session: Session): void {
    if (move.do !== "swap") return withSources(session.runner.scene.rules, () => session.play(move));
    const rules = tableRules(move.ruleset);
    withSources(rules, () => session.play({ do: "swap", rules, options: move.options }));
  }

  private replayAndKeep(moves: History["moves"]): void {
    this.session = this.replay(moves);
    this.history = { ...this.history, moves };
  }

  private rulesetAfter(moves: History["moves"]): Ruleset {
    return moves.findLast((move) => move.do === "swap")?.ruleset ?? this.history.ruleset;
  }

  /** The rules in force. */
  get ruleset(): Ruleset {
    return this.rulesetAfter(this.history.moves);
  }

  view(): TableView {
    const { seed, moves } = this.history;
    return { ...viewOf(this.session), seed, moves: moves.length };
  }

  play(move: Move): void {
    const { moves } = this.history;
    const validated = validatedMove(move);
    try {
      Table.apply(validated, this.session);
      this.history = { ...this.history, moves: [...moves, validated] };
    } catch (error) {
      this.replayAndKeep(moves);
      throw error;
    }
  }

  /** Takes back the last move or swap, and says whether there was one. The seed will roll the same dice again. */
  undo(): boolean {
    const { moves } = this.history;
    if (moves.length > 0) this.replayAndKeep(moves.slice(0, -1));
    return moves.length > 0;
  }

  /**
   * Plays on under other rules, and returns what could not be carried over. With `preview`, nothing changes.
   * A swap straight after another replaces it, so that what the first lost comes back, unless that would hide a rename.
   */
  swap(ruleset: Ruleset, { options, preview }: { options?: readonly string[]; preview?: boolean } = {}): string[] {
    const { moves } = this.history;
    const earlier = moves.slice(0, -1);
    const inForce = this.session.runner.scene.rules;
    const next = tableRules(ruleset);
    const replacesLastSwap =
      moves.at(-1)?.do === "swap" && !hidesRename(tableRules(this.rulesetAfter(earlier)), inForce, next);
    const before = replacesLastSwap ? earlier : moves;
    const renames = renamesBetween(inForce, next);
    const renamedOptions = this.session.runner.scene.options.map((option) =>
      renamedText(option, (name) => renames.get(name)),
    );
    const session = this.replay(before);
    const swap: RecordedSwap = {
      do: "swap",
      ruleset,
      options: options ? checkedOptions(ruleset, options) : renamedOptions,
    };
    Table.apply(swap, session);
    if (!preview) {
      this.session = session;
      this.history = { ...this.history, moves: [...before, swap] };
    }
    return session.lost;
  }

  save(): GameFile {
    return gameFile(this.history, this.session.snapshot());
  }
}
