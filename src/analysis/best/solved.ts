// A fight or a roll solved as a game: the best strategy, what each action is worth, and that strategy in words.
import type { Graph, Scene } from "../../graph/index.ts";
import {
  type Arithmetic,
  exploreGame,
  type GameGraph,
  MAXIMISER,
  MINIMISER,
  type Objective,
  type Solution,
  solutionOf,
  type SolvedGame,
  solveGame,
} from "../../odds/index.ts";
import { fail } from "../../syntax/index.ts";
import { type DecisionPoint, SIDE } from "../../vm/index.ts";
import type { Plan } from "../effort.ts";
import type { EndingKind, EndingsByKind } from "../endings.ts";
import { Evaluator, type Subject } from "../evaluator.ts";
import { estimatedStates } from "../size.ts";
import { fitTactics } from "./fit.ts";
import type { Play } from "./lines.ts";
import { rollScore } from "./scores.ts";
import { playAsWritten } from "./tactics.ts";

/** What is to be solved. The first of `controlled` wants `score` high. In a fight, a second wants it low. */
export interface GameSubject<Kind extends EndingKind> extends Subject<Kind> {
  controlled: readonly number[];
  score: (ending: EndingsByKind[Kind]) => number;
  /** The score of play that never ends. */
  endless: number;
}

/** A roll that never ends is refused, so it must pay less than any result can. */
const NEVER_ENDING = -1e10;
/** Choices that no creature is asked, and those of the actor's side. */
const CHOOSERS = [1, 0];

export function rollGame(graph: Graph, scene: Scene): GameSubject<"result"> {
  const report = scene.steps.findLast((step) => step.do === "report");
  if (report?.value.sort !== "number" && report?.value.sort !== "flag")
    fail({
      code: "not-a-measure",
      message: "Best play needs a number, or a yes or no, to make as high as it can.",
      hint: "Say what to measure, such as `outcome is Success` or `sum(dice)`. To make a number low, put a minus before it.",
    });
  return { graph, scene, ending: "result", controlled: CHOOSERS, score: rollScore, endless: NEVER_ENDING };
}

/** The estimate of a scene's size may be this many times too high. */
const OVERESTIMATE = 5;
/** The features that choices give multiply a fight's states by at least this, for each creature past the second. */
const FEATURE_STATES = 20;

const isHopeless = ({ graph, scene, ending }: Subject, { budget }: Plan): boolean =>
  ending !== "result" &&
  (scene.cast.length > 2 || scene.adventure !== undefined) &&
  estimatedStates(graph, scene) * FEATURE_STATES * Math.max(1, scene.cast.length - 2) > OVERESTIMATE * budget;

export class BestPlay<Kind extends EndingKind, W> {
  readonly evaluator: Evaluator<Kind>;
  readonly game: GameGraph<W>;
  private readonly subject: GameSubject<Kind>;
  private readonly arithmetic: Arithmetic<W>;
  private readonly objective: Objective;
  private readonly solved: SolvedGame;

  private constructor(
    subject: GameSubject<Kind>,
    evaluator: Evaluator<Kind>,
    game: GameGraph<W>,
    arithmetic: Arithmetic<W>,
  ) {
    this.subject = subject;
    this.evaluator = evaluator;
    this.game = game;
    this.arithmetic = arithmetic;
    this.objective = {
      endless: subject.endless,
      at(state) {
        const end = game.endAt(state);
        return end === undefined ? 0 : subject.score(evaluator.endingAt(end));
      },
      playerAt: (state) => this.signOf(this.sideAt(state, game.pointAt(state)!)),
    };
    this.solved = solveGame(game, this.objective);
  }

  /** Undefined if the game is too large for the plan's budget. */
  static solve<Kind extends EndingKind, W>(
    subject: GameSubject<Kind>,
    plan: Plan,
    arithmetic: Arithmetic<W>,
    onSpend?: (left: number) => void,
  ): BestPlay<Kind, W> | undefined {
    if (plan.budget === 0 || isHopeless(subject, plan)) return undefined;
    const evaluator = new Evaluator(subject, plan);
    const { recorder } = evaluator;
    const start = { tree: recorder.first, delta: recorder.encoding.blank() };
    const game = exploreGame(recorder, arithmetic, [start], {
      states: plan.budget,
      tolerance: plan.tolerance,
      onSpend,
    });
    return game && new BestPlay(subject, evaluator, game, arithmetic);
  }

  private signOf(side: number): number {
    return side === this.subject.controlled[0] || this.subject.ending === "result" ? MAXIMISER : MINIMISER;
  }

  private sideAt(state: number, { who }: DecisionPoint): number {
    return (
      this.subject.scene.cast[who - 1]?.side ??
      this.evaluator.program.stats.layout.cell(this.game.machineAt(state), who, SIDE)
    );
  }

  /** The score under best play. */
  get value(): number {
    return this.solved.values[0]!;
  }

  /** How the scene ends under best play. */
  solution(): Solution<W> {
    const { game, solved } = this;
    return solutionOf(
      game.chainOf((state) => solved.strategy[state]!),
      this.arithmetic,
    );
  }

  /** For each action that a side can ever pick: the score that it loses if it may not, and plays its best without. */
  actionWorths(side: number): { name: string; worth: number }[] {
    const { game, solved, objective } = this;
    const offered = new Set<string>();
    const taken = new Set<string>();
    const seen = new Set<DecisionPoint>();
    for (let state = 0; state < game.size; state++) {
      const point = game.pointAt(state);
      if (point?.form !== "action" || this.sideAt(state, point) !== side) continue;
      if (!seen.has(point)) for (const { action } of point.moves) if (action !== undefined) offered.add(action);
      seen.add(point);
      taken.add(point.moves[solved.strategy[state]!]!.action ?? "");
    }
    const worthOf = (name: string): number => {
      const isBarred = (state: number, move: number): boolean => {
        const point = game.pointAt(state)!;
        return point.form === "action" && point.moves[move]!.action === name && this.sideAt(state, point) === side;
      };
      const without = solveGame(game, { ...objective, isBarred }, solved.strategy).values[0]!;
      return Math.max(0, this.signOf(side) * (this.value - without));
    };
    // A strategy that never takes an action is still there to be played without it.
    return [...offered].map((name) => ({ name, worth: taken.has(name) ? worthOf(name) : 0 }));
  }

  /** Ever better tactics for a side. See `fitTactics`. */
  tactics(side: number, maxWork: number): Play[] {
    const { game, solved, objective, evaluator } = this;
    const { graph, scene } = this.subject;
    return fitTactics(
      {
        game,
        solved,
        program: evaluator.program,
        endless: objective.endless,
        sign: this.signOf(side),
        start: playAsWritten(graph, scene, [side]),
        isFriend: (state, point) => this.sideAt(state, point) === side,
      },
      maxWork,
    );
  }
}
