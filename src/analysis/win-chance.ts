// Side 1's chance of winning one fight, solved or sampled. Rankings, comparisons and sweeps are all made of these.
import { BackwardSolver, type Recorder } from "../odds/index.ts";
import { STALEMATE, type Verdict } from "../play/index.ts";
import { type Diagnostic, RulesError } from "../syntax/index.ts";
import type { Method } from "./answers.ts";
import type { Evaluator } from "./evaluator.ts";

const SIDE_1: Verdict = 1;
/** A solution says which parameters it read in the bits of one 32-bit number. */
const MAX_TRACKED_PARAMETERS = 32;

export interface WinEstimate extends Pick<Method, "method"> {
  /** The chance that side 1 wins. */
  chance: number;
  /** The chance of a stalemate. */
  stalemate: number;
  /** If sampled: 1 for each run that side 1 won, and otherwise 0. */
  wins?: Uint8Array;
  /** If sampled: a hash of who won each run and in how many rounds. */
  fingerprint?: number;
  warnings?: Diagnostic[];
}

export function sampleWin(evaluator: Evaluator<"verdict">, runs: number): WinEstimate {
  const wins = new Uint8Array(runs);
  let winCount = 0;
  let stalemates = 0;
  let fingerprint = 0;
  for (let run = 0; run < runs; run++) {
    const verdict = evaluator.run(run);
    const won = Number(verdict === SIDE_1);
    wins[run] = won;
    winCount += won;
    stalemates += Number(verdict === STALEMATE);
    fingerprint = (Math.imul(fingerprint, 31) + 2 * evaluator.rounds + won) | 0;
  }
  return { chance: winCount / runs, stalemate: stalemates / runs, method: "sampled", wins, fingerprint };
}

/** Undefined if the fight is too large. `parametersRead` has a bit for each parameter that the answer depends on. */
export function solveWin(
  evaluator: Evaluator<"verdict">,
): { estimate: WinEstimate; parametersRead: number } | undefined {
  const solution = evaluator.solve();
  if (!solution) return undefined;
  const chances = evaluator.chancesIn(solution);
  const estimate: WinEstimate = {
    chance: Math.min(1, chances.get(SIDE_1) ?? 0),
    stalemate: solution.endless.reduce((total, { chance }) => total + chance, chances.get(STALEMATE) ?? 0),
    method: solution.unresolved > 0 ? "bounded" : "exact",
  };
  return { estimate, parametersRead: solution.firstCells };
}

/**
 * Solves the openings of one evaluator, sharing work between them. Parameters that no solution has read are blanked, so
 * openings that differ only in those are one: a monster's Magic Resistance does not matter against a Warrior.
 */
export class WinCache {
  private readonly evaluator: Evaluator<"verdict">;
  /** A key lists every slot of the delta, so a key made before the delta gained a slot never matches again. */
  private readonly estimates = new Map<string, WinEstimate>();
  /** The parameters that some solution has read, as bits. */
  private read = 0;
  /** The recording that the keys refer to. */
  private recorder?: Recorder;
  /** It is dropped at the first fight that it cannot solve. */
  private shared?: BackwardSolver;

  constructor(evaluator: Evaluator<"verdict">) {
    this.evaluator = evaluator;
  }

  private blankedStart(): Int32Array {
    const { recorder, opening, start = recorder.encoding.blank() } = this.evaluator;
    const tracked = Math.min(MAX_TRACKED_PARAMETERS, opening.figures?.length ?? 0);
    const blanked = start.slice();
    recorder.encoding.cells.forEach(
      (cell, slot) => cell < tracked && !((this.read >> cell) & 1) && (blanked[slot] = 0),
    );
    return blanked;
  }

  private key(): string {
    return `${this.read} ${this.blankedStart().subarray(0, this.recorder?.encoding.count).join()}`;
  }

  /** Speculates that the blanked parameters are not read, and solves again with any that are. */
  private solveShared(solver: BackwardSolver): WinEstimate | undefined {
    for (;;) {
      let chance: number | undefined;
      try {
        chance = solver.solve(this.blankedStart(), this.evaluator.firstBudget);
      } catch (error) {
        // A blanked parameter may be the cause, so the fault is left for the true start to raise.
        if (!(error instanceof RulesError)) throw error;
      }
      const isSound = (solver.firstCells & ~this.read) === 0;
      this.read |= solver.firstCells;
      if (!isSound) continue;
      if (chance === undefined) return (this.shared = undefined);
      return { chance: Math.min(1, chance), stalemate: 0, method: "exact" };
    }
  }

  /** Solves the fight from the evaluator's present opening. Undefined if it is too large. */
  solve(): WinEstimate | undefined {
    const { evaluator } = this;
    const { recorder, opening } = evaluator;
    if (recorder !== this.recorder) {
      this.estimates.clear();
      const payoffOf = (end: number): number | undefined =>
        evaluator.endingAt(end) === STALEMATE ? undefined : Number(evaluator.endingAt(end) === SIDE_1);
      this.shared = opening.figures?.length ? new BackwardSolver(recorder, payoffOf) : undefined;
    }
    this.recorder = recorder;
    let estimate = this.estimates.get(this.key()) ?? (this.shared && this.solveShared(this.shared));
    if (!estimate) {
      const solved = solveWin(evaluator);
      this.read |= solved?.parametersRead ?? 0;
      estimate = solved?.estimate;
    }
    if (estimate) this.estimates.set(this.key(), estimate);
    return estimate;
  }
}
