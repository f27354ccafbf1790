// How a scene can end. The solver and the sampler know an ending only by its key, a whole number from a table here.
import type { Program } from "../codegen/index.ts";
import type { Scene } from "../graph/index.ts";
import type { EndingKey } from "../odds/index.ts";
import { STALEMATE, type Verdict, winnerOf } from "../play/index.ts";
import { type Machine, TEMPLATE } from "../vm/index.ts";
import type { Outcome } from "./answers.ts";

/** The value that a roll reports, or null if it reports none. */
export type RollResult = Outcome["value"];

export interface FightEnding {
  verdict: Verdict;
  /** For each member of the cast, whether it is Out at the end. */
  out: boolean[];
  /** In an adventure, the index of the last stage that was started. */
  stage?: number;
  /** What was read at the end, if anything was asked. */
  value?: RollResult;
}

/** What an analysis can ask of an ending. The less it asks, the fewer endings the solver must keep apart. */
export interface EndingsByKind {
  result: RollResult;
  verdict: Verdict;
  falls: FightEnding;
}
export type EndingKind = keyof EndingsByKind;

/** Numbers endings from 0, in the order in which they are first met. */
export class EndingTable<Ending> {
  private readonly keys = new Map<unknown, EndingKey>();
  private readonly endings: Ending[] = [];
  private readonly identityOf: (ending: Ending) => unknown;

  /** `identityOf` gives a primitive value that is equal for equal endings. */
  constructor(identityOf: (ending: Ending) => unknown) {
    this.identityOf = identityOf;
  }

  keyOf(ending: Ending): EndingKey {
    const identity = this.identityOf(ending);
    if (!this.keys.has(identity)) this.keys.set(identity, this.endings.push(ending) - 1);
    return this.keys.get(identity)!;
  }

  at(key: EndingKey): Ending {
    return this.endings[key]!;
  }
}

export interface EndingReader<Ending> {
  /**
   * The ending of a scene that has stopped, with the `value` of its report if it has one. It is not `finished` if it
   * stalled.
   */
  read(program: Program, scene: Scene, machine: Machine, finished: boolean, value?: RollResult): Ending;
  identityOf: (ending: Ending) => unknown;
}

const verdictAt: EndingReader<Verdict>["read"] = (program, _scene, machine, finished) =>
  finished ? winnerOf(program, machine) : STALEMATE;

/** Whether a member of the cast has left the scene. Its place may have gone to a later arrival. */
const hasLeft = ({ stats: { layout } }: Program, machine: Machine, index: number): boolean =>
  layout.stageCell !== undefined && (index >= machine.creatures || layout.cell(machine, index + 1, TEMPLATE) !== index);

export const ENDING_READERS: { [Kind in EndingKind]: EndingReader<EndingsByKind[Kind]> } = {
  result: {
    read: (_program, _scene, _machine, finished, value = null) => (finished ? value : "stalemate"),
    identityOf: (result) => result,
  },
  verdict: { read: verdictAt, identityOf: (verdict) => verdict },
  falls: {
    read: (program, scene, machine, finished, value) => ({
      verdict: verdictAt(program, scene, machine, finished),
      out: scene.cast.map((_, index) => hasLeft(program, machine, index) || program.stats.isOut(machine, index + 1)),
      stage: program.stats.layout.stageCell === undefined ? undefined : machine.read(program.stats.layout.stageCell),
      value,
    }),
    // The verdict, followed by one bit for each member of the cast.
    identityOf: ({ verdict, out, stage, value }) => {
      const bits = out.reduce((so, isOut) => 2n * so + (isOut ? 1n : 0n), BigInt(verdict));
      return stage === undefined && value === undefined ? bits : `${bits} ${stage} ${typeof value} ${value}`;
    },
  },
};
