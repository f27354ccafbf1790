// What people at the table see. All of it is plain data.
import { evaluateFor, durationText } from "../../codegen/index.ts";
import type { TableSettings, TrackValue } from "../../data/index.ts";
import { faceName } from "../../dice/index.ts";
import {
  alwaysHeld,
  formulasIn,
  type Graph,
  isCounter,
  OUT,
  OWN_KIND,
  type Sort,
  stepsIn,
  turnsOf,
} from "../../graph/index.ts";
import { ACTOR, inTurnOrder, NOBODY, type Note, type Read, SIDE, TEMPLATE } from "../../vm/index.ts";
import { stagesOf } from "../adventure/trail.ts";
import { actionsOf } from "../state/choices.ts";
import { counterOf } from "../state/counted.ts";
import { cardNames, type PileKind, pileKindOf } from "../state/piles.ts";
import { cardsOfDraw, diceWanted, drawOf } from "../state/real-dice.ts";
import type { PendingRoll, Runner } from "../state/runner.ts";
import type { Session } from "../state/session.ts";
import { timerOf } from "../state/snapshot.ts";
import { hasEntry, trackEntriesOf, trackValue } from "../state/tracks.ts";
import { choiceToAdviseOn } from "./hint.ts";
import type { SceneView } from "./scenes.ts";

/** What the table is waiting for. */
export type Prompt =
  | {
      kind: "action";
      who: string;
      /** An action with a `refusal` is not allowed. An allowed action with no `targets` takes no target. */
      actions: { name: string; text?: string; targets: string[]; refusal?: string }[];
      /** What the tactic would do. Missing if it would pass. */
      suggested?: { action: string; target?: string };
    }
  | { kind: "question"; who?: string; question: string; options: string[]; suggested: string }
  | {
      kind: "dice";
      who?: string;
      /** Such as "Brun's Attack rolls 3d6". */
      purpose: string;
      /** The dice still to be rolled, in order. `faces` is there unless they are 1, 2, 3 and so on. */
      dice: { name: string; sides: number; faces?: { value: number; name: string }[] }[];
      /** The faces entered so far for this roll. */
      given: number[];
      /** For a draw, in which each of `dice` is the deck: the cards named so far, and the different ones that it has left. */
      cards?: { given: string[]; left: string[] };
    }
  /**
   * No fight is under way. After one, or after an adventure, `result` is `side 1`, `side 2`, `draw` or `stalemate`.
   * Between the stages of an adventure, `next` is the one that the move `go on` starts.
   */
  | { kind: "rest"; result?: string; text?: string; next?: string };

export interface TrackView {
  name: string;
  value: TrackValue;
  holds: Sort;
  least?: number;
  most?: number;
  /** It is the same for the creature's whole side. */
  bySide?: boolean;
  /** Worth showing at a glance: a threshold reads it, or something costs it. */
  use?: "vital" | "cost";
  /** Also worth showing: a number that outlasts a turn, and is not what the creature's sheet starts it at. */
  changed?: true;
  /** For a track that holds cards: what it is, and a name for each card. */
  pile?: { kind: PileKind; cards: string[] };
}

export interface CreatureView {
  name: string;
  side: number;
  out: boolean;
  tracks: TrackView[];
  /** Only a feature that is `from` the sheet or from play, or is counted, can be taken away. */
  features: {
    name: string;
    kind: string;
    from: "sheet" | "play" | "threshold" | "feature";
    lasts?: string;
    count?: number;
  }[];
}

export interface TableView {
  /** The title of the rules in force, which is that of the topmost file. */
  rules: string;
  /** The titles of the game, and of the files laid over it. */
  game: string;
  houseRules: string[];
  options: string[];
  seed: string;
  settings: TableSettings;
  /** 0 until a fight's first round. */
  round: number;
  /** The adventure under way. `stage` is the index of the one of its `stages` that is being played, or is next. */
  adventure?: { name: string; stages: string[]; stage: number };
  prompt: Prompt;
  /** No action or test is under way, so there may be a test, an override or a swap. */
  atRest: boolean;
  /** A hint can be given for the choice that is waiting. */
  canHint: boolean;
  /** In turn order. */
  creatures: CreatureView[];
  shared: TrackView[];
  /** A note for each round, action and test, with its explanation inside it. */
  log: Note[];
  /** The parts of the log, in order. The last is the scene at hand. */
  scenes: SceneView[];
  /** How many moves can be undone. */
  moves: number;
}

function trackUses(graph: Graph): Map<string, TrackView["use"]> {
  const { features, happenings } = graph;
  const costs = [...happenings, ...features.flatMap(({ hooks }) => hooks)].flatMap(({ gate }) => gate.costs);
  const vital = formulasIn(features.filter((feature) => !counterOf(graph, feature)).map(({ threshold }) => threshold));
  return new Map<string, TrackView["use"]>([
    ...costs.map(({ track }) => [track.name, "cost"] as const),
    ...vital.flatMap((formula) => (formula.op === "stat" ? [[formula.name, "vital"] as const] : [])),
  ]);
}

function tracksOf({ scene: { program }, machine }: Runner, owner: number): TrackView[] {
  const uses = trackUses(program.stats.layout.graph);
  const { graph } = program.stats.layout;
  const { stats } = graph;
  const turns = turnsOf(graph).flatMap(({ lineage }) => lineage);
  return trackEntriesOf(program, owner)
    .filter((entry) => hasEntry(program, machine, owner, entry))
    .sort((a, b) => stats.indexOf(a.track.stat) - stats.indexOf(b.track.stat))
    .map((entry) => {
      const { stat, least, most } = entry.track;
      const bound = (read?: Read): number | undefined =>
        read && machine.observe(() => evaluateFor(machine, owner, entry.index, stat.name, read));
      const value = trackValue(program, machine, owner, entry);
      const isLasting =
        owner !== NOBODY && stat.sort === "number" && !turns.includes(stat.refills ?? "") && !isCounter(stat);
      const kind = pileKindOf(stat);
      const cards = kind && cardNames(program.stats.store.dice(program.world.stored(machine, entry.track, owner, 0)));
      return {
        name: entry.name,
        value,
        holds: stat.sort,
        least: bound(least),
        most: bound(most),
        bySide: stat.shared === "side" || undefined,
        use: uses.get(stat.name),
        ...(kind && cards && { pile: { kind, cards } }),
        changed: (isLasting && value !== bound(program.stats.base(stat))) || undefined,
      };
    });
}

function creaturesOf(runner: Runner): CreatureView[] {
  const { machine } = runner;
  const { program } = runner.scene;
  const { stats } = program;
  const { layout } = stats;
  const holds = (feature: string, creature: number): boolean =>
    machine.observe(() => stats.holds(layout.featureId(feature))(machine, creature)) ?? false;
  return inTurnOrder(machine, layout).map((creature) => {
    const features = layout.reach.features
      .filter((feature) => !alwaysHeld(feature) && feature.kind !== OWN_KIND && holds(feature.name, creature))
      .map((held) => {
        const { name: feature, kind, threshold } = held;
        const counter = counterOf(layout.graph, held);
        const id = layout.featureId(feature);
        const cell = layout.featureCells.get(id);
        const timer = timerOf(program, machine, creature, id);
        const lasts = timer && durationText(timer, timer.whose ?? "the", timer.starts).trim();
        const isOnSheet =
          !timer && layout.templates[layout.cell(machine, creature, TEMPLATE)]?.build.features.includes(feature);
        const isStored = cell !== undefined && layout.cell(machine, creature, cell) !== 0;
        const count = counter && stats.stat(counter.name)(machine, creature, id);
        const from = threshold && count !== 0 ? "threshold" : !isStored ? "feature" : isOnSheet ? "sheet" : "play";
        return { name: feature, kind, from, lasts, ...(count ? { count } : {}) } as const;
      });
    return {
      name: layout.nameOf(machine, creature),
      side: layout.cell(machine, creature, SIDE),
      out: holds(OUT, creature),
      tracks: tracksOf(runner, creature),
      features: features.filter((feature) => feature.name !== OUT || feature.from !== "feature"),
    };
  });
}

/** Such as "Hrolf's Attack rolls 1d6 for Wild": with the roll's own name, and the feature that calls for it. */
function purposeOf({ playthrough, machine, scene }: Runner, roll: PendingRoll): string {
  const { features, happenings } = scene.program.stats.layout.reach;
  const rollIn = (part: unknown) => stepsIn(part).find((step) => step.span === machine.span() && step.do === "roll");
  const feature = features.find(({ hooks }) => rollIn(hooks));
  const step = rollIn(feature?.hooks ?? happenings);
  const names = [step?.do === "roll" ? step.label : undefined, feature?.name].filter(Boolean).join(", of ");
  return playthrough.purposeOf(roll) + (names && ` for ${names}`);
}

function promptOf({ runner, fight, faces, endingText }: Session): Prompt {
  const { waiting, machine, scene } = runner;
  const { layout } = scene.program.stats;
  if (!waiting) {
    const end = fight?.end;
    if (runner.nextStage) return { kind: "rest", next: runner.nextStage.label };
    if (!end) return { kind: "rest" };
    return { kind: "rest", result: end.result, text: endingText };
  }
  const nameOf = (creature: number): string | undefined =>
    creature === NOBODY ? undefined : layout.nameOf(machine, creature);
  if (waiting.kind === "roll") {
    const draw = drawOf(waiting.dice);
    const dice = diceWanted(waiting.dice, faces).map((die) => ({
      name: die.name,
      sides: die.sides,
      faces:
        die.faces && !die.pile
          ? [...new Set(die.faces)].map((value) => ({ value, name: faceName(die, value) }))
          : undefined,
    }));
    return {
      kind: "dice",
      who: nameOf(waiting.roller ?? machine.get(ACTOR)),
      purpose: purposeOf(runner, waiting),
      dice,
      given: draw ? [] : faces.map(Number),
      ...(draw && { cards: cardsOfDraw(draw, faces) }),
    };
  }
  const { question, options, suggested } = waiting;
  if (!waiting.picksAction)
    return {
      kind: "question",
      who: nameOf(waiting.who),
      question,
      options: [...options],
      suggested: options[suggested] ?? "",
    };
  const actions = actionsOf(runner, waiting);
  return {
    kind: "action",
    who: layout.nameOf(machine, waiting.who),
    actions: actions.map(({ targetOptions, ...action }) => ({
      ...action,
      targets: targetOptions.flatMap(({ name }) => name || []),
    })),
    suggested: actions
      .flatMap(({ name, targetOptions }) => targetOptions.map((target) => ({ action: name, target })))
      .flatMap(({ action, target }) =>
        target.option === suggested ? { action, target: target.name || undefined } : [],
      )[0],
  };
}

export function viewOf(session: Session): Omit<TableView, "seed" | "moves"> {
  const { runner, adventure } = session;
  runner.machine.refuel();
  return {
    rules: runner.scene.rules.graph.title,
    game: runner.scene.rules.titles.game,
    houseRules: [...runner.scene.rules.titles.houseRules],
    options: [...runner.scene.options],
    settings: structuredClone(session.controls.settings),
    round: session.fight?.round ?? 0,
    ...(adventure && {
      adventure: { stage: 0, ...adventure, stages: stagesOf(runner.scene.rules.graph, adventure.name) },
    }),
    prompt: promptOf(session),
    atRest: session.isAtRest,
    canHint: choiceToAdviseOn(runner) !== undefined,
    creatures: creaturesOf(runner),
    shared: tracksOf(runner, NOBODY),
    log: structuredClone(session.log()),
    scenes: structuredClone(session.scenes.all),
  };
}
