// The way that an adventure has come: each roll, answer and fight outside its fights, with the world as it stood then.
// All of it goes by names, so that `retrace` can follow it under another program.
import type { Snapshot } from "../../data/index.ts";
import type { ScriptedFace } from "../../dice/index.ts";
import { type Graph, indexGraph } from "../../graph/index.ts";
import type { Machine } from "../../vm/index.ts";
import { type Rename, renamedSnapshot } from "../swap/apply-renames.ts";

export type World = Pick<Snapshot, "options" | "creatures" | "shared">;

/** Where the rules roll, ask or fight: the innermost happening, and the question if there is one. */
export interface Spot {
  kind: "roll" | "question" | "fight";
  within: string;
  question?: string;
}

export interface Mark extends Spot {
  /** Just before a roll or an answer, and just after a fight. */
  world: World;
  faces?: ScriptedFace[];
  /** Missing if the tactic answered. */
  answer?: string;
}

export interface Leg {
  /** The index of its stage. What comes before the first stage is at -1. */
  stage: number;
  label: string;
  world?: World;
  marks: Mark[];
}

export function spotAt(machine: Machine, kind: Spot["kind"], question?: string): Spot {
  const [own = 0, caller = 0] = machine.frames();
  return { kind, within: machine.routineAt(kind === "fight" ? caller : own).name, question };
}

export const isSameSpot = (a: Spot, b: Spot): boolean =>
  a.kind === b.kind && a.within === b.within && a.question === b.question;

export const stagesOf = (graph: Graph, adventure: string): string[] =>
  (indexGraph(graph).happenings.get(adventure)?.steps ?? []).flatMap((step) =>
    step.do === "stage" ? (step.label ?? []) : [],
  );

export class Trail {
  legs: Leg[] = [{ stage: -1, label: "", marks: [] }];
  /** Where play last stopped: in the last leg, or before the stage of this index. */
  at?: Spot | number;
  /** In a fight, those who go on after it. Everyone else came for the fight. */
  party: string[] = [];

  /** The index of the stage that is under way, or is next. */
  get stage(): number {
    return typeof this.at === "number" ? this.at : (this.legs.at(-1)?.stage ?? -1);
  }

  add(mark: Mark): void {
    this.legs.at(-1)?.marks.push(mark);
  }

  /** Goes back to just before a stage. */
  rewindTo(stage: number): void {
    this.legs = this.legs.filter((leg) => leg.stage < stage);
    this.at = stage;
  }

  /** Follows a swap of rules. A stage is the next that has its label, or else the next of all. */
  moveTo(graph: Graph, adventure: string, rename: Rename): void {
    const labels = stagesOf(graph, adventure);
    const renamed = <Some extends Spot>(spot: Some): Some => ({ ...spot, within: rename(spot.within) ?? spot.within });
    const oldLabels = this.legs.map(({ label }) => rename(label) ?? label);
    let last = -1;
    this.legs = this.legs.flatMap((leg, at) => {
      const found = labels.indexOf(oldLabels[at] ?? "", last + 1);
      const isRemoved = found < 0 && oldLabels.includes(labels[last + 1] ?? "", at + 1);
      if (leg.stage >= 0 && isRemoved) return [];
      if (leg.stage >= 0) last = found < 0 ? last + 1 : found;
      const marks = leg.marks.map((mark) => ({ ...renamed(mark), world: renamedSnapshot(mark.world, rename, graph) }));
      const world = leg.world && renamedSnapshot(leg.world, rename, graph);
      return [{ stage: last, label: labels[last] ?? "", world, marks }];
    });
    this.at = typeof this.at === "number" ? last + 1 : this.at && renamed(this.at);
  }
}
