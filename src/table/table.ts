// A game played move by move. It is event-sourced: the history (rules, seed, start and moves) is the truth, and the
// session is derived from it. Undo, and recovery from a move that fails, replay the history into a new session.
import type { Ruleset } from "../check/index.ts";
import { canonicalJson, type GameFile, type Move, openStored, type Sheet, type TableSettings } from "../data/index.ts";
import { freshSeed, seededDice } from "../dice/index.ts";
import { fail, rethrow } from "../syntax/index.ts";
import type { CastRequest } from "./state/cast.ts";
import { type Advancement, advancementOf, standingSheets } from "./state/advancement.ts";
import { GoodPlay } from "./state/good-play.ts";
import { LinkCache } from "./state/linked-scene.ts";
import { unlessRefused } from "./state/losses.ts";
import { validatedMove, gameFile, historiesOf, type History, type RecordedSwap } from "./state/saved.ts";
import { playMove } from "./state/moves.ts";
import { firstEncounter } from "./state/party.ts";
import { settingsOf } from "./state/runner.ts";
import { Session } from "./state/session.ts";
import { type TableRules, tableRules } from "./state/table-rules.ts";
import { hidesRename, renamesBetween } from "./swap/detect-renames.ts";
import { renamedText } from "./swap/apply-renames.ts";
import { hintOf, type TableHint } from "./view/hint.ts";
import { type TableView, viewOf } from "./view/view.ts";

export type TableSetup = CastRequest &
  Partial<TableSettings> & {
    /** Each is written `Name = value`. */
    options?: readonly string[];
    seed?: string;
    /** With `false`, everyone sits down and no fight starts. One side is then enough. */
    fight?: boolean;
    /** What the log calls an encounter that is given by its `sides`. */
    name?: string;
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
  private readonly linkCache: LinkCache;

  /** A new game `isNew`, so the sides that play well have no record to follow yet. */
  private constructor(history: History, { linkCache = new LinkCache(), isNew = false } = {}) {
    this.history = history;
    this.linkCache = linkCache;
    this.session = this.replay(history.moves, isNew);
    this.keep(history.moves);
  }

  static start(ruleset: Ruleset, setup: TableSetup): Table {
    const { options = [], seed = freshSeed(), realDice = false, automatic = [], playsWell } = setup;
    const rules = tableRules(ruleset);
    const start = firstEncounter(rules, setup, {
      options: checkedOptions(ruleset, options),
      settings: settingsOf({ realDice, automatic, playsWell }),
    });
    const table = new Table({ ruleset, seed, start, moves: [], wellPlayed: [] }, { isNew: true });
    const [lost] = table.session.runner.scene.lost;
    if (lost !== undefined)
      fail({
        code: "bad-field",
        message: `A creature cannot be written down as a sheet. ${lost}`,
        hint: "Give it a plain figure there, or declare it in the rules with `creature`.",
      });
    return table;
  }

  /** Opens what `save` gave, or its JSON. `name` is what messages call it. What `earlier` has compiled is used again. */
  static resume(saved: GameFile | string, name = "The saved game", earlier?: Table): Table {
    const file = openStored({ name, text: typeof saved === "string" ? saved : JSON.stringify(saved) }, "game");
    const histories = historiesOf(file, earlier ? [earlier.history.ruleset, earlier.ruleset] : []);
    const whole = unlessRefused(() => new Table(histories.whole(), { linkCache: earlier?.linkCache }));
    if (whole && canonicalJson(whole.session.snapshot()) === canonicalJson(file.now)) return whole;
    const table = new Table(histories.fromNow(), { isNew: true });
    table.notices.push(
      "This game's moves no longer lead to where it was saved. It goes on from there, without its log or undo.",
      ...table.session.lost,
    );
    return table;
  }

  private replay(moves: History["moves"], isNew = false): Session {
    const { ruleset, start, seed, wellPlayed } = this.history;
    const goodPlay = new GoodPlay(seed, isNew ? undefined : wellPlayed);
    const controls = { dice: seededDice(seed), settings: start.settings, goodPlay, leaving: [] };
    const rules = tableRules(ruleset);
    const session = withSources(rules, () => new Session(rules, start, controls, this.linkCache));
    for (const move of moves) Table.apply(move, session);
    goodPlay.endReplay();
    return session;
  }

  private static apply(move: Move | RecordedSwap, session: Session): void {
    if (move.do !== "swap") return withSources(session.runner.scene.rules, () => playMove(session, move));
    const rules = tableRules(move.ruleset);
    withSources(rules, () => playMove(session, { do: "swap", rules, options: move.options }));
  }

  /** Records the moves that have led to the session. */
  private keep(moves: History["moves"]): void {
    this.history = { ...this.history, moves, wellPlayed: [...this.session.controls.goodPlay.taken] };
  }

  private replayAndKeep(moves: History["moves"]): void {
    this.session = this.replay(moves);
    this.keep(moves);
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

  hint(): TableHint {
    return withSources(this.session.runner.scene.rules, () => hintOf(this.session));
  }

  advancement(): Advancement[] {
    return advancementOf(...this.session.standing());
  }

  /** The party with its wounds, as sheets for a forecast. */
  standingSheets(): Sheet[] {
    return standingSheets(...this.session.standing());
  }

  play(move: Move): void {
    const { moves } = this.history;
    const validated = validatedMove(move);
    try {
      Table.apply(validated, this.session);
      this.keep([...moves, validated]);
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
      this.keep([...before, swap]);
    }
    return session.lost;
  }

  save(): GameFile {
    return gameFile(this.history, this.session.snapshot());
  }
}
