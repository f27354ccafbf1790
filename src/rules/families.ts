// The members of a family: every way to make its choices that passes its own `require` lines and the build limits.
// They can be listed if they are few enough. Any number can be drawn from at random, and walked from one to the next.
import { linkGroup, type Program } from "../codegen/index.ts";
import { type SeededDice, seededDice } from "../dice/index.ts";
import { type Creature, type Graph, indexGraph, isHeldSingly, statsUsedBy } from "../graph/index.ts";
import { known, LIMITS } from "../util/index.ts";
import type { Machine } from "../vm/index.ts";
import { linkAlone, linkLimit, ONLY_CREATURE } from "./build-limits.ts";

/**
 * One number for each position: a stat's value, or a feature's place in the graph, from 1. A choice of several
 * features has a position for each, in ascending order, and 0 in those that it has too few options to fill.
 */
export type Member = readonly number[];

type Choice = Creature["choices"][number];
type Check = (machine: Machine, worded: boolean) => string | undefined;

const PARTICLES = 12;
/** A family is listed unless its estimated size is this many times the limit, since the estimate is rough. */
const ESTIMATE_SLACK = 3;

const ascending = (a: number, b: number): number => a - b;

const binomial = (from: number, count: number): number =>
  count === 0 || count >= from ? 1 : (binomial(from - 1, count - 1) * from) / count;

function* combinations(options: readonly number[], count: number): Generator<number[]> {
  if (count === 0) return yield [];
  for (let at = 0; at + count <= options.length; at++)
    for (const rest of combinations(options.slice(at + 1), count - 1)) yield [options[at]!, ...rest];
}

const padded = (picks: readonly number[], count: number): number[] =>
  Array.from({ length: count }, (_, at) => picks[at] ?? 0);

/** Picks for one choice that keep as much of `wanted` as the options allow. The rest is random. */
function picksNear(choice: Choice, options: readonly number[], wanted: readonly number[], dice: SeededDice): number[] {
  const [number] = wanted;
  if (choice.from.of === "numbers" && number !== undefined)
    return [options.reduce((best, one) => (Math.abs(one - number) < Math.abs(best - number) ? one : best))];
  const { count = 1 } = choice;
  const picks = options.filter((option) => wanted.includes(option));
  const others = options.filter((option) => !picks.includes(option));
  while (picks.length < count && others.length > 0) picks.push(...others.splice(dice.side(others.length), 1));
  return padded(picks.sort(ascending), count);
}

export class FamilySpace {
  /** For each position of a member, the choice that fills it. */
  readonly positions: Choice[];
  private readonly graph: Graph;
  private readonly family: Creature;
  private readonly program: Program;
  private readonly groups: ReturnType<typeof linkGroup>[];
  /** By choice: the value of its stat. Until a choice is made, that is its first option. */
  private readonly figures: number[];
  private readonly firstFigures: readonly number[];
  private readonly requires: Check[];
  private readonly limits: Check[];
  private readonly checksReadTracks: boolean;

  constructor(graph: Graph, family: Creature) {
    this.graph = graph;
    this.family = family;
    const { name, build, choices, requires } = family;
    this.positions = choices.flatMap((choice) =>
      Array<Choice>(Math.min(choice.count ?? 1, graph.features.length + 1)).fill(choice),
    );
    const { program, machine } = linkAlone(graph, name, build, this.choosable());
    this.program = program;
    const { stats } = program;
    const { layout } = stats;
    this.firstFigures = choices.map(({ from }) => {
      machine.self = ONLY_CREATURE;
      return linkGroup(from, stats.env).candidates(machine)[0] ?? 0;
    });
    this.figures = [...this.firstFigures];
    this.groups = choices.map(({ stat, index, from }, at) => {
      if (stat !== undefined) stats.setFigure(0, stat, () => this.figures[at]!, index);
      return linkGroup(from, stats.env);
    });
    this.requires = requires.map((requirement) => linkLimit(requirement, program));
    const limits = layout.reach.features.flatMap((feature) =>
      feature.limits.filter(({ alone }) => !alone).map((limit) => ({ feature, limit })),
    );
    this.limits = limits.map(({ feature, limit }): Check => {
      const holds = stats.holds(layout.featureId(feature.name));
      const check = linkLimit(limit, program);
      return (member, worded) => (holds(member, ONLY_CREATURE) ? check(member, worded) : undefined);
    });
    const read = statsUsedBy([requires, limits.map(({ limit }) => limit)], [], graph, layout.reach.features);
    this.checksReadTracks = [...read].some((stat) => this.isTrack(stat));
  }

  /** Every feature that some choice might give. */
  choosable(): string[] {
    const kinds = this.positions.flatMap(({ stat, from }) =>
      stat === undefined && from.of === "features" ? [from.kind] : [],
    );
    return this.graph.features.flatMap(({ name, kind, removed }) => (kinds.includes(kind) && !removed ? [name] : []));
  }

  /** The family's fixed features, and those picked. The member may be only the first few picks. */
  featuresOf(member: Member): string[] {
    const { graph, positions } = this;
    let features = this.family.build.features.filter((name) => !positions.some(({ standIn }) => standIn === name));
    member.forEach((pick, at) => {
      if (positions[at]!.stat !== undefined || pick === 0) return;
      const { name, kind } = known(graph.features[pick - 1]);
      const isReplaced = (other: string): boolean =>
        other === name || (isHeldSingly(graph, kind) && indexGraph(graph).features.get(other)?.kind === kind);
      features = [...features.filter((other) => !isReplaced(other)), name];
    });
    return features;
  }

  private isTrack(stat: string): boolean {
    return this.program.stats.layout.stat(stat).role === "track";
  }

  /** The number of positions of the choice with this index. */
  private widthOf(index: number): number {
    return this.positions.filter((position) => position === this.family.choices[index]).length;
  }

  private optionsAt(index: number, picks: Member, machine: Machine): number[] {
    machine.refuel();
    machine.self = ONLY_CREATURE;
    const options = this.groups[index]!.members(machine);
    if (this.family.choices[index]!.count === undefined) return options;
    const held = this.featuresOf(picks);
    return options.filter((option) => !held.includes(this.graph.features[option - 1]!.name));
  }

  /** The creature once the choices up to this index have been made. Without `machine`, it is always made anew. */
  private after(index: number, picks: Member, machine?: Machine): Machine {
    const { choices } = this.family;
    choices.forEach((choice, at) => {
      if (choice.stat !== undefined) this.figures[at] = picks[this.positions.indexOf(choice)] ?? this.firstFigures[at]!;
    });
    if (index < 0) return this.program.start();
    // Stats are computed from `figures` when they are read. Features and tracks are stored, so they need a new machine.
    const { stat } = choices[index]!;
    const isStored =
      stat === undefined || this.isTrack(stat) || (this.checksReadTracks && index === choices.length - 1);
    return machine && !isStored ? machine : this.program.start(undefined, { features: [this.featuresOf(picks)] });
  }

  /** How many ways a choice with these options can be made. */
  private waysOf(index: number, options: readonly number[]): number {
    const { count } = this.family.choices[index]!;
    return count === undefined ? options.length : binomial(options.length, count);
  }

  private pick(index: number, options: readonly number[], wanted: Member, dice: SeededDice): number[] {
    const choice = this.family.choices[index]!;
    return picksNear({ ...choice, count: this.widthOf(index) }, options, wanted, dice);
  }

  /** Roughly how many ways there are to make the choices, legal or not, by sequential Monte Carlo with a fixed seed. */
  private estimatedSize(): number {
    const dice = seededDice(this.family.name);
    let particles: Member[] = [[]];
    let size = 1;
    for (const index of this.family.choices.keys()) {
      const nodes = particles.map((picks) => {
        const options = this.optionsAt(index, picks, this.after(index - 1, picks));
        return { picks, options, ways: this.waysOf(index, options) };
      });
      const total = nodes.reduce((sum, { ways }) => sum + ways, 0);
      if (total === 0) return 0;
      size *= total / nodes.length;
      particles = Array.from({ length: PARTICLES }, (_, at) => {
        let left = (total * (at + 0.5)) / PARTICLES;
        const { picks, options } = nodes.find(({ ways }) => (left -= ways) < 0)!;
        return [...picks, ...this.pick(index, options, [], dice)];
      });
    }
    return size;
  }

  /**
   * Every member, by backtracking, and those that only a build limit rules out, with the first such limit's message.
   * Undefined if there are more than `most` combinations.
   */
  list(most: number = LIMITS.familyMembers): { members: Member[]; illegal: Member[]; limit?: string } | undefined {
    if (this.estimatedSize() > ESTIMATE_SLACK * most) return undefined;
    const { choices } = this.family;
    const found: { members: Member[]; illegal: Member[]; limit?: string } = { members: [], illegal: [] };
    // Two choices of several features can come to the same features in more than one way.
    const seen = choices.some(({ count }) => count !== undefined) ? new Set<string>() : undefined;
    let tried = 0;
    const choose = (index: number, picks: Member, machine: Machine): void => {
      if (index === choices.length) {
        tried++;
        if (this.requires.some((check) => check(machine, false) !== undefined)) return;
        if (seen && seen.size === seen.add(this.keyOf(picks)).size) return;
        const broken = this.limits.find((check) => check(machine, false) !== undefined);
        found.limit ??= broken?.(machine, true);
        found[broken ? "illegal" : "members"].push(picks);
        return;
      }
      const options = this.optionsAt(index, picks, machine);
      const width = this.widthOf(index);
      if (this.waysOf(index, options) === 0) {
        tried++;
        return;
      }
      for (const some of combinations(options, Math.min(width, options.length))) {
        const longer = [...picks, ...padded(some, width)];
        choose(index + 1, longer, this.after(index, longer, machine));
        if (tried > most) return;
      }
    };
    choose(0, [], this.after(-1, []));
    return tried > most ? undefined : found;
  }

  /** Equal for members that are the same creature, but for the features and stats that `matters` rejects. */
  keyOf(member: Member, matters: (name: string) => boolean = () => true): string {
    const values = member.filter(
      (_, at) => this.positions[at]!.stat !== undefined && matters(this.positions[at]!.stat!),
    );
    return `${this.featuresOf(member).filter(matters).sort().join("\n")}\n${values.join()}`;
  }

  /**
   * Makes each choice in turn, as `wanted` has it if that is still an option, and otherwise at random. Undefined if the
   * result is not a member.
   */
  complete(wanted: readonly (number | undefined)[], dice: SeededDice): Member | undefined {
    let picks: Member = [];
    let machine = this.after(-1, picks);
    for (const index of this.family.choices.keys()) {
      const options = this.optionsAt(index, picks, machine);
      if (this.waysOf(index, options) === 0) return undefined;
      const own = wanted.slice(picks.length, picks.length + this.widthOf(index)).flatMap((pick) => pick ?? []);
      picks = [...picks, ...this.pick(index, options, own, dice)];
      machine = this.after(index, picks, machine);
    }
    return [...this.requires, ...this.limits].some((check) => check(machine, false) !== undefined) ? undefined : picks;
  }

  /** What a position could hold, given the member's earlier choices. */
  optionsFor(member: Member, position: number): number[] {
    const choice = this.positions[position]!;
    const index = this.family.choices.indexOf(choice);
    const earlier = member.slice(0, this.positions.indexOf(choice));
    return this.optionsAt(index, earlier, this.after(index - 1, earlier));
  }
}
