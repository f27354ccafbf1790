// Side 1's chance of winning one fight, solved or sampled. Rankings, comparisons and sweeps are all made of these.
import type { Recorder } from "../odds/index.ts";
import { STALEMATE, type Verdict } from "../play/index.ts";
import type { Diagnostic } from "../syntax/index.ts";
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
 * Memoises `solveWin` over the openings of one evaluator. Two openings have the same solution if they differ only in
 * parameters that the solution never read: a monster's Magic Resistance does not matter against a Warrior.
 */
export class WinCache {
  private readonly evaluator: Evaluator<"verdict">;
  /** A key lists every slot of the delta, so a key made before the delta gained a slot never matches again. */
  private readonly estimates = new Map<string, WinEstimate>();
  /** Each set of parameters that some solution read, as bits. */
  private readonly readMasks = new Set<number>();
  /** The recording that the keys refer to. */
  private recorder?: Recorder;

  constructor(evaluator: Evaluator<"verdict">) {
    this.evaluator = evaluator;
  }

  /** Solves the fight from the evaluator's present opening. Undefined if it is too large. */
  solve(): WinEstimate | undefined {
    const { recorder, opening, start = recorder.encoding.blank() } = this.evaluator;
    if (recorder !== this.recorder) this.estimates.clear();
    this.recorder = recorder;
    const tracked = Math.min(MAX_TRACKED_PARAMETERS, opening.figures?.length ?? 0);
    const keyFor = (mask: number): string => {
      const values = recorder.encoding.cells.map((cell, slot) =>
        cell >= tracked || (mask >> cell) & 1 ? start[slot] : 0,
      );
      return `${mask} ${values.join()}`;
    };
    for (const mask of this.readMasks) {
      const cached = this.estimates.get(keyFor(mask));
      if (cached) return cached;
    }
    const solved = solveWin(this.evaluator);
    if (!solved) return undefined;
    const mask = solved.parametersRead & (2 ** tracked - 1);
    this.readMasks.add(mask);
    this.estimates.set(keyFor(mask), solved.estimate);
    return solved.estimate;
  }
}
