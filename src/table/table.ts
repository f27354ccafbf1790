// A game played move by move. It is its rules, its seed and its moves: undoing one, or recovering from one that
// failed, is playing the others again.
import { checkOptions, type Ruleset } from "../check/index.ts";
import { canonicalJson, type GameFile, type Move, openStored, type TableSettings } from "../data/index.ts";
import { freshSeed } from "../dice/index.ts";
import { fail, rethrow } from "../syntax/index.ts";
import { type Company, sheetsOf } from "./state/cast.ts";
import { Stages } from "./state/linked-scene.ts";
import { unlessRefused } from "./state/losses.ts";
import { checkedMove, gameFile, historiesOf, type History } from "./state/saved.ts";
import { Session, type Swap } from "./state/session.ts";
import { hidesRename, renamesBetween } from "./swap/renames.ts";
import { renamedText } from "./swap/renaming.ts";
import { type TableView, viewOf } from "./view/view.ts";

export type TableSetup = Company &
  Partial<TableSettings> & {
    /** Each is written `Name = value`. */
    options?: readonly string[];
    seed?: string;
    /** With `false`, everyone sits down and no fight starts. One side is then enough. */
    fight?: boolean;
  };

/** Gives a fault the texts that it may point into. */
function under<Result>({ graph }: Ruleset, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    return rethrow(error, graph.sources);
  }
}

function checked(ruleset: Ruleset, options: readonly string[]): string[] {
  checkOptions(ruleset, options);
  return [...options];
}

/** Every method that throws a `RulesError` leaves the game as it was. */
export class Table {
  /** After `resume`: what could not be brought back, as sentences. */
  readonly notices: string[] = [];
  private history: History;
  private sitting: Session;
  private readonly stages = new Stages();

  private constructor(history: History) {
    this.history = history;
    this.sitting = this.replay(history.moves);
  }

  static start(ruleset: Ruleset, setup: TableSetup): Table {
    const { options = [], seed = freshSeed(), realDice = false, automatic = [], fight = true } = setup;
    const blank = { tracks: {}, uses: {} };
    const creatures = sheetsOf(ruleset, setup).map((one) => ({ ...one, place: 1, gained: [], lost: [], ...blank }));
    const start = {
      options: checked(ruleset, options),
      settings: { realDice, automatic: [...automatic] },
      creatures,
      shared: blank,
      ...(fight && { fight: { round: 0 } }),
    };
    const table = new Table({ ruleset, seed, start, moves: [] });
    const [lost] = table.sitting.run.stage.lost;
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
    if (whole && canonicalJson(whole.sitting.snapshot()) === canonicalJson(file.now)) return whole;
    const table = new Table(histories.fromNow());
    table.notices.push(
      "This game's moves no longer lead to where it was saved. It goes on from there, without its log or undo.",
      ...table.sitting.lost,
    );
    return table;
  }

  private replay(moves: History["moves"]): Session {
    const { ruleset, start, seed } = this.history;
    const sitting = under(ruleset, () => new Session(ruleset, start, seed, this.stages));
    for (const move of moves) Table.make(move, sitting);
    return sitting;
  }

  private static make(move: Move | Swap, sitting: Session): void {
    under(move.do === "swap" ? move.ruleset : sitting.run.stage.ruleset, () => sitting.play(move));
  }

  private adopt(moves: History["moves"]): void {
    this.sitting = this.replay(moves);
    this.history = { ...this.history, moves };
  }

  /** The rules in force. */
  get ruleset(): Ruleset {
    return this.sitting.run.stage.ruleset;
  }

  view(): TableView {
    const { seed, moves } = this.history;
    return { ...viewOf(this.sitting), seed, moves: moves.length };
  }

  play(move: Move): void {
    const { moves } = this.history;
    const own = checkedMove(move);
    try {
      Table.make(own, this.sitting);
      this.history = { ...this.history, moves: [...moves, own] };
    } catch (error) {
      this.adopt(moves);
      throw error;
    }
  }

  /** Takes back the last move or swap, and says whether there was one. The seed will roll the same dice again. */
  undo(): boolean {
    const { moves } = this.history;
    if (moves.length > 0) this.adopt(moves.slice(0, -1));
    return moves.length > 0;
  }

  /**
   * Plays on under other rules, and returns what could not be carried over. With `preview`, it only says so.
   * A swap straight after another takes its place, so what the first one lost comes back, unless that would hide a rename.
   */
  swap(ruleset: Ruleset, { options, preview }: { options?: readonly string[]; preview?: boolean } = {}): string[] {
    const { moves } = this.history;
    const earlier = moves.slice(0, -1);
    const first = earlier.findLast((move) => move.do === "swap")?.ruleset ?? this.history.ruleset;
    const before = moves.at(-1)?.do === "swap" && !hidesRename(first, this.ruleset, ruleset) ? earlier : moves;
    const renames = renamesBetween(this.ruleset, ruleset);
    const kept = this.sitting.run.stage.options.map((option) => renamedText(option, (name) => renames.get(name)));
    const sitting = this.replay(before);
    const swap: Swap = {
      do: "swap",
      ruleset,
      options: options ? checked(ruleset, options) : kept,
    };
    Table.make(swap, sitting);
    if (!preview) [this.sitting, this.history] = [sitting, { ...this.history, moves: [...before, swap] }];
    return sitting.lost;
  }

  save(): GameFile {
    return gameFile(this.history, this.sitting.snapshot());
  }
}
