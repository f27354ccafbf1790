// A game's history as a file, and back.
import * as validators from "virtual:validators";
import { embeddedResolver, type Ruleset } from "../../check/index.ts";
import { type GameFile, jsonCopy, type Move, refuseField, type Snapshot, VERSIONS } from "../../data/index.ts";
import { loadRules } from "../../rules/index.ts";
import { fail } from "../../syntax/index.ts";
import { listed } from "../../util/index.ts";

/** A change of rules, as a history keeps it. */
export interface RecordedSwap {
  do: "swap";
  ruleset: Ruleset;
  options: string[];
}

/** The whole of a game. Play is deterministic, so replaying the moves from the start gives the present state. */
export interface History {
  ruleset: Ruleset;
  seed: string;
  start: Snapshot;
  moves: readonly (Move | RecordedSwap)[];
  /** The options that sides took by playing well. */
  wellPlayed: readonly string[];
}

/** A copy of a move that fits the stored format. A game with any other move in it could be saved but not opened. */
export function validatedMove(move: Move): Move {
  const copy = jsonCopy(move, "The move");
  const word = typeof copy === "object" && copy !== null && "do" in copy ? copy.do : undefined;
  if (validators.move(copy)) return copy as Move;
  const alternative = validators.moveWords.findIndex((words) => words.some((one) => one === word));
  const errors = validators.move.errors?.filter(({ schemaPath }) => schemaPath.includes(`anyOf/${alternative}/`)) ?? [];
  const text = JSON.stringify(move)?.slice(0, 200) ?? "Nothing";
  if (errors.length > 0) return refuseField(errors, `${text} is not a move`);
  return fail({
    code: "bad-field",
    message: `${text} is not a move.`,
    hint: `A move is such as { "do": "act", "action": "Attack" }, where "do" is ${listed(validators.moveWords.flat())}.`,
  });
}

export function gameFile({ ruleset, seed, start, moves, wellPlayed }: History, now: Snapshot): GameFile {
  const files: GameFile["files"] = [];
  const fileIndexesOf = ({ graph }: Ruleset): number[] =>
    graph.sources.map(({ name, text }) => {
      const at = files.findIndex((file) => file.name === name && file.text === text);
      return at < 0 ? files.push({ name, text }) - 1 : at;
    });
  const rules = fileIndexesOf(ruleset);
  const saved = moves.map((move) =>
    move.do === "swap" ? { do: move.do, rules: fileIndexesOf(move.ruleset), options: move.options } : move,
  );
  return structuredClone({
    format: "houserule-game",
    version: VERSIONS.game,
    seed,
    files,
    rules,
    start,
    moves: saved,
    wellPlayed: [...wellPlayed],
    now,
  });
}

const textsOf = (sources: GameFile["files"]): string => JSON.stringify(sources.map(({ name, text }) => [name, text]));

/** Compiles each set of rules once, and only when it is asked for and is not among `compiledAlready`. */
function rulesetsOf(
  { files }: GameFile,
  compiledAlready: readonly Ruleset[],
): (fileIndexes: readonly number[]) => Ruleset {
  const compiled = new Map(compiledAlready.map((ruleset) => [textsOf(ruleset.graph.sources), ruleset]));
  return (fileIndexes) => {
    const sources = fileIndexes.map(
      (at) =>
        files[at] ??
        fail({ code: "bad-field", message: "This saved game lacks one of its rules files.", hint: "Save it again." }),
    );
    const ruleset = compiled.get(textsOf(sources)) ?? loadRules(sources, embeddedResolver(sources));
    compiled.set(textsOf(sources), ruleset);
    return ruleset;
  };
}

/** Two ways to open a saved game: replay all its moves, or start anew from its last snapshot. */
export function historiesOf(
  file: GameFile,
  compiledAlready: readonly Ruleset[],
): { whole(): History; fromNow(): History } {
  const { seed, rules, start, moves, wellPlayed, now } = file;
  const rulesetOf = rulesetsOf(file, compiledAlready);
  return {
    whole: () => ({
      ruleset: rulesetOf(rules),
      seed,
      start,
      wellPlayed,
      moves: moves.map((move) =>
        move.do === "swap" ? { do: move.do, ruleset: rulesetOf(move.rules), options: move.options } : move,
      ),
    }),
    fromNow: () => ({
      ruleset: rulesetOf(moves.findLast((move) => move.do === "swap")?.rules ?? rules),
      // The same seed would roll the game's first dice over again.
      seed: `${seed}/${moves.length}`,
      start: now,
      moves: [],
      wellPlayed: [],
    }),
  };
}
