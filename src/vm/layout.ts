// Where everything lies in the world: shared cells, then a row for each side, then a row for each creature.
import {
  type Build,
  type Feature,
  type Frequency,
  type Graph,
  type Happening,
  type StepOf,
  indexGraph,
  isHeldSingly,
  type Reach,
  type Scene,
  type Stat,
  stepsIn,
  unnumbered,
} from "../graph/index.ts";
import { known } from "../util/index.ts";
import type { Address, CreatureId, FeatureId, Offset } from "./indexes.ts";
import type { Cells, Machine } from "./machine.ts";

/**
 * The cells that start a creature's row. `NEXT` follows from the places: it is who comes after, and nobody's is who
 * goes first. `KEY` and `SORTING` are in use only while an order is being worked out.
 */
export const TEMPLATE: Offset = 0;
export const SIDE: Offset = 1;
export const PLACE: Offset = 2;
export const NEXT: Offset = 3;
export const KEY: Offset = 4;
export const SORTING: Offset = 5;
/** After a timed feature's own cell: what ends it, whose that must be, and how often it must start first. */
export const CLOCK = 1;
export const WHOSE = 2;
export const STARTS = 3;

export interface Template {
  name: string;
  build: Build;
}

export class Layout {
  readonly graph: Graph;
  readonly scene: Scene;
  readonly reach: Reach;
  /** The cast, then whatever can be summoned. */
  readonly templates: Template[];
  readonly stats: Map<string, Stat>;
  private readonly featureIds: Map<string, number>;
  private readonly ofKind: Map<string, number[]>;
  readonly featureCells = new Map<FeatureId, Offset>();
  readonly trackCells = new Map<Stat, Offset>();
  readonly counters = new Map<string, Frequency & { cell: Offset }>();
  /**
   * By the event that stands for gaining or losing a feature: whether a creature was last seen to hold that feature.
   */
  readonly watchCells = new Map<Happening, Offset>();
  /** In an adventure, the cell that holds the index of the stage under way. */
  readonly stageCell: number | undefined;
  /** The highest side that anyone can be on. */
  readonly sides: number;
  readonly sharedSize: number;
  private readonly ordinals: number[];
  private readonly sizes = { all: 0, side: 0, creature: SORTING + 1 };

  constructor(graph: Graph, scene: Scene, reach: Reach, spareCells = 0) {
    this.claim("all", spareCells);
    this.graph = graph;
    this.reach = reach;
    this.scene = scene;
    this.templates = [
      ...scene.cast,
      ...graph.creatures.filter(({ name }) => reach.summoned.has(name)),
      ...reach.summons.flatMap(({ creature: name, build }) => (build ? [{ name, build }] : [])),
    ];
    ({
      stats: this.stats,
      featureIds: this.featureIds,
      ofKind: this.ofKind,
      ordinals: this.ordinals,
    } = indexGraph(graph));
    for (const name of reach.stored)
      this.featureCells.set(this.featureId(name), this.claim("creature", reach.timed.has(name) ? STARTS + 1 : 1));
    for (const stat of reach.tracks) {
      this.trackCells.set(
        stat,
        this.claim(stat.shared ?? "creature", stat.per === undefined ? 1 : this.kind(stat.per).length),
      );
    }
    const hooks = reach.hooks.map(({ hook }) => hook);
    const options = stepsIn([hooks, reach.happenings, scene.steps]).flatMap((step) =>
      step.do === "branch" ? step.options : [],
    );
    const frequencies = [...hooks, ...reach.happenings, ...options].flatMap(({ gate }) => gate.frequency ?? []);
    for (const frequency of [...frequencies, ...reach.counters])
      if (!this.counters.has(frequency.id))
        this.counters.set(frequency.id, { ...frequency, cell: this.claim("creature", 1) });
    for (const happening of reach.happenings)
      if (happening.becoming !== undefined && !["write", "give"].includes(happening.watch?.sort ?? ""))
        this.watchCells.set(happening, this.claim("creature", 1));
    const hasStages = scene.adventure !== undefined || scene.steps.some((step) => step.do === "stage");
    this.stageCell = hasStages ? this.claim("all", 1) : undefined;
    this.sides = [...scene.cast, ...reach.summons].reduce((most, { side = 0 }) => Math.max(most, side), 0);
    this.sharedSize = this.sizes.all + this.sizes.side * this.sides;
  }

  /** The cells of the tracks that a side shares. */
  sideCells(side: number): Address[] {
    return Array.from({ length: this.sizes.side }, (_, at) => this.sizes.all + (side - 1) * this.sizes.side + at);
  }

  templateOf({ creature, build }: StepOf<"summon">): number {
    const { length } = this.scene.cast;
    return this.templates.findIndex((one, at) => at >= length && (build ? one.build === build : one.name === creature));
  }

  private claim(row: keyof Layout["sizes"], cells: number): Offset {
    return (this.sizes[row] += cells) - cells;
  }

  kind(name: string): readonly FeatureId[] {
    return this.ofKind.get(name) ?? [];
  }

  isHeldSingly(kind: string): boolean {
    return isHeldSingly(this.graph, kind);
  }

  featureId(name: string): FeatureId {
    return known(this.featureIds.get(name), `the feature ${name}`);
  }

  feature(id: FeatureId): Feature {
    return known(this.graph.features[id - 1]);
  }

  stat(name: string): Stat {
    return known(this.stats.get(name), `the stat ${name}`);
  }

  /** A stat or track as the rules would name it. */
  statName(name: string, index: FeatureId): string {
    if (index === 0) return name;
    return this.stat(name).rates ? this.feature(index).name : `${name} for ${this.feature(index).name}`;
  }

  /** Nobody has a row too, which holds nothing but counters. */
  row(creature: CreatureId): Address {
    return this.sharedSize + creature * this.sizes.creature;
  }

  cell(cells: Cells, creature: CreatureId, offset: Offset): number {
    return cells.read(this.row(creature) + offset);
  }

  setCell(cells: Cells, creature: CreatureId, offset: Offset, value: number): void {
    cells.write(this.row(creature) + offset, value);
  }

  /** `offset` is the track's own, from `trackCells`. */
  trackAt(machine: Machine, { shared }: Stat, offset: Offset, owner: CreatureId, index: FeatureId): Address {
    const within = offset + this.ordinals[index]!;
    if (shared === "all") return within;
    return (
      within +
      (shared === "side" ? this.sizes.all + (this.cell(machine, owner, SIDE) - 1) * this.sizes.side : this.row(owner))
    );
  }

  /** The indexes for which a stat has a value. */
  indexes({ per }: Stat): readonly FeatureId[] {
    return per === undefined ? [0] : this.kind(per);
  }

  /** A summoned creature is numbered after its namesakes. */
  nameOf(machine: Machine, creature: CreatureId): string {
    if (creature === 0) return "nobody";
    const nameAt = (one: CreatureId): string => this.templates[this.cell(machine, one, TEMPLATE)]!.name;
    const name = nameAt(creature);
    if (this.cell(machine, creature, TEMPLATE) < this.scene.cast.length) return name;
    let namesakes = 0;
    for (let earlier = 1; earlier < creature; earlier++) if (unnumbered(nameAt(earlier)) === name) namesakes++;
    return namesakes > 0 ? `${name} ${namesakes + 1}` : name;
  }
}
