// Rolls and fights, as a command or a page asks for them.
import type { Ruleset } from "../check/compile.ts";
import type { CheckedScene } from "../check/requests/request-checker.ts";
import { type FightRequest, fightScene, type RollRequest, rollScene } from "../check/requests/scenes.ts";
import { everyone } from "../codegen/formulas/groups.ts";
import { linkProgram } from "../codegen/program.ts";
import type { Plain } from "../codegen/state/stats.ts";
import { freshSeed, ScriptedDice, seededDice } from "../dice/sources.ts";
import { OUT } from "../graph/graph.ts";
import { alwaysHeld } from "../graph/reach.ts";
import { type Diagnostic, rethrow } from "../syntax/diagnostic.ts";
import type { Source } from "../syntax/source.ts";
import type { Note } from "../vm/explanation.ts";
import { SIDE } from "../vm/layout.ts";
import { type Ending, Game, verdictOf } from "./playthrough.ts";
import { startingWarnings } from "./starting-figures.ts";

/** Where the dice come from. With neither, a seed is drawn. */
export interface Chance {
  seed?: string;
  dice?: readonly number[];
}

export interface CreatureState {
  name: string;
  side: number;
  out: boolean;
  features: string[];
  tracks: { name: string; value: Plain; changed: boolean }[];
}

export interface Played {
  result: Plain;
  /** One play of the rules is one sample of them, unless the dice were given. */
  method: "sampled" | "given dice";
  seed?: string;
  dice: number[];
  explanation: Note[];
  creatures: CreatureState[];
  warnings: Diagnostic[];
  sources: Source[];
}

export interface Fought extends Played {
  result: string;
  rounds: number;
  ending: Ending;
}

function statesOf({ program: { sheets }, machine }: Game, before: readonly CreatureState[] = []): CreatureState[] {
  const { layout } = sheets;
  machine.refuel();
  return everyone(machine).map((creature) => {
    const features = layout.reach.features
      .filter(
        (one) => !alwaysHeld(one) && one.name !== OUT && sheets.holds(layout.featureId(one.name))(machine, creature),
      )
      .map(({ name }) => name);
    const shown = layout.graph.stats.filter(
      ({ role, refills, within }) =>
        role === "track" && refills === undefined && (within === undefined || features.includes(within)),
    );
    const tracks = shown.flatMap((stat) =>
      layout.indexes(stat).flatMap((index) => {
        const name = layout.statName(stat.name, index);
        const value = sheets.plain(machine, sheets.stat(stat.name)(machine, creature, index), stat.sort);
        const old = before[creature - 1]?.tracks.find((track) => track.name === name);
        return index && !value && !old ? [] : [{ name, value, changed: old !== undefined && old.value !== value }];
      }),
    );
    return {
      name: layout.nameOf(machine, creature),
      side: layout.cell(machine, creature, SIDE),
      out: sheets.isOut(machine, creature),
      features,
      tracks,
    };
  });
}

function play(
  { graph }: Ruleset,
  { scene, warnings, sources }: CheckedScene,
  chance: Chance,
): { game: Game; ending: Ending; played: Omit<Played, "result"> } {
  const script = chance.dice && new ScriptedDice(chance.dice);
  const seed = script ? undefined : (chance.seed ?? freshSeed());
  try {
    const game = new Game(linkProgram(graph, scene, { allTracks: true }), script ?? seededDice(seed ?? ""));
    const clipped = startingWarnings(game.program, game.machine, scene.cast);
    const before = statesOf(game);
    const ending = game.play();
    script?.finish();
    const method = script ? "given dice" : "sampled";
    return {
      game,
      ending,
      played: {
        method,
        seed,
        dice: game.rolled,
        explanation: game.trace?.notes ?? [],
        creatures: statesOf(game, before),
        warnings: [...warnings, ...clipped],
        sources,
      },
    };
  } catch (error) {
    return rethrow(error, sources);
  }
}

export function roll(ruleset: Ruleset, request: RollRequest & Chance): Played {
  const { game, played } = play(ruleset, rollScene(ruleset, request), request);
  return { result: game.reports.at(-1)?.value ?? null, ...played };
}

export function fight(ruleset: Ruleset, request: FightRequest & Chance): Fought {
  const { game, ending, played } = play(ruleset, fightScene(ruleset, request), request);
  return {
    result: ending === "finished" ? verdictOf(game.program, game.machine) : "stalemate",
    rounds: game.rounds,
    ending,
    ...played,
  };
}
