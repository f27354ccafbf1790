// Rolls and fights, as a command or a page asks for them.
import {
  type CheckedScene,
  fightScene,
  type FightSceneRequest,
  rollScene,
  type RollSceneRequest,
  type Ruleset,
} from "../check/index.ts";
import { everyone, linkProgram, type Plain, type Program } from "../codegen/index.ts";
import { freshSeed, ScriptedDice, type ScriptedFace, seededDice } from "../dice/index.ts";
import { alwaysHeld, OUT, type Scene } from "../graph/index.ts";
import { type Diagnostic, rethrow, RulesError, type Source } from "../syntax/index.ts";
import { type Note, SIDE } from "../vm/index.ts";
import { type Ending, type Player, Playthrough, fightResultOf } from "./playthrough.ts";
import { startingWarnings } from "./starting-figures.ts";

/** Where the dice come from. With neither, a seed is drawn. With both, the seed rolls any that are not given. */
export interface DiceSetting {
  seed?: string;
  dice?: readonly ScriptedFace[];
  /** Makes whoever is to choose for some sides, in place of their tactics. */
  player?: (program: Program, scene: Scene) => Player;
}

export interface CreatureState {
  name: string;
  side: number;
  out: boolean;
  features: string[];
  tracks: { name: string; value: Plain; changed: boolean }[];
}

export interface PlayResult {
  result: Plain;
  /** One play of the rules is one sample of them, unless the dice were given. */
  method: "sampled" | "given dice";
  seed?: string;
  /** How many dice were given before the seed took over. */
  given?: number;
  dice: number[];
  explanation: Note[];
  creatures: CreatureState[];
  warnings: Diagnostic[];
  sources: Source[];
}

export interface FightResult extends PlayResult {
  result: string;
  /** What was asked to be read at the end. */
  of?: Plain;
  rounds: number;
  ending: Ending;
}

/** Each creature's features and tracks. A track is `changed` if it differs from `before`. */
function statesOf(
  { program: { stats }, machine }: Playthrough,
  before: readonly CreatureState[] = [],
): CreatureState[] {
  const { layout } = stats;
  machine.refuel();
  return everyone(machine).map((creature) => {
    const features = layout.reach.features
      .filter(
        (one) => !alwaysHeld(one) && one.name !== OUT && stats.holds(layout.featureId(one.name))(machine, creature),
      )
      .map(({ name }) => name);
    const shown = layout.graph.stats.filter(
      ({ role, refills, within }) =>
        role === "track" && refills === undefined && (within === undefined || features.includes(within)),
    );
    const tracks = shown.flatMap((stat) =>
      layout.indexes(stat).flatMap((index) => {
        const name = layout.statName(stat.name, index);
        const value = stats.plain(machine, stats.stat(stat.name)(machine, creature, index), stat.sort);
        const old = before[creature - 1]?.tracks.find((track) => track.name === name);
        return index && !value && !old ? [] : [{ name, value, changed: old !== undefined && old.value !== value }];
      }),
    );
    return {
      name: layout.nameOf(machine, creature),
      side: layout.cell(machine, creature, SIDE),
      out: stats.isOut(machine, creature),
      features,
      tracks,
    };
  });
}

/** Play with given dice came to a fault, as when they run out. `explanation` is what had happened by then. */
export class UnfinishedPlay extends RulesError {
  readonly explanation: Note[];

  constructor({ diagnostics, sources }: RulesError, explanation: Note[]) {
    super(diagnostics, sources);
    this.explanation = explanation;
  }
}

function playScene(
  { graph }: Ruleset,
  { scene, warnings, sources }: CheckedScene,
  diceSetting: DiceSetting,
): { playthrough: Playthrough; ending: Ending; played: Omit<PlayResult, "result"> } {
  const { dice, seed = dice ? undefined : freshSeed() } = diceSetting;
  const script = dice && new ScriptedDice(dice, seed === undefined ? undefined : seededDice(seed));
  let soFar: Note[] | undefined;
  try {
    const playthrough = new Playthrough(
      linkProgram(graph, scene, { allTracks: true }),
      script ?? seededDice(seed ?? ""),
    );
    const startWarnings = startingWarnings(playthrough.program, playthrough.machine, scene.cast);
    if (diceSetting.player) playthrough.handTo(diceSetting.player(playthrough.program, scene));
    const before = statesOf(playthrough);
    soFar = script && playthrough.explanation?.notes;
    const ending = playthrough.play();
    script?.finish();
    const isSampled = !script || script.hasRunOut;
    return {
      playthrough,
      ending,
      played: {
        method: isSampled ? "sampled" : "given dice",
        seed: isSampled ? seed : undefined,
        given: isSampled ? dice?.length : undefined,
        dice: playthrough.rolled,
        explanation: playthrough.explanation?.notes ?? [],
        creatures: statesOf(playthrough, before),
        warnings: [...warnings, ...startWarnings],
        sources,
      },
    };
  } catch (error) {
    return rethrow(soFar && error instanceof RulesError ? new UnfinishedPlay(error, soFar) : error, sources);
  }
}

export function roll(ruleset: Ruleset, request: RollSceneRequest & DiceSetting): PlayResult {
  const { playthrough, played } = playScene(ruleset, rollScene(ruleset, request), request);
  return { result: playthrough.reports.at(-1)?.value ?? null, ...played };
}

export function fight(ruleset: Ruleset, request: FightSceneRequest & DiceSetting): FightResult {
  const { playthrough, ending, played } = playScene(ruleset, fightScene(ruleset, request), request);
  return {
    result: ending === "finished" ? fightResultOf(playthrough.program, playthrough.machine) : "stalemate",
    of: playthrough.reports.at(-1)?.value,
    rounds: playthrough.rounds,
    ending,
    ...played,
  };
}
