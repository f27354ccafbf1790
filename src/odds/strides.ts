// A stride is all that can happen from the start of one action to the start of the next. It depends on only a few
// cells, so it is worked out once for each way that those stand, and then serves every game that agrees on them.
import type { Cells } from "../run/machine.ts";
import { applyWrites, type Block, holds, LEAF, type Node, TEST } from "./blocks.ts";
import { type Budget, Chain } from "./chain.ts";
import { ChangedCells } from "./changes.ts";
import { Conditions, type Keyed } from "./conditions.ts";
import { refuseAbove } from "./dice/ways.ts";
import { Flow } from "./flow.ts";
import type { Recorder } from "./recorder.ts";
import type { Inquiry } from "./unseen.ts";
import type { Weights } from "./weights.ts";

export type Stride<W> = { block: Block; writes: Int32Array; weight: W }[];

/** Recording a path costs about as much as exploring this many states, and so do this many of its steps. */
const [STATES_IN_PATH, STEPS_IN_STATE] = [2, 50];
const MOST_KEPT = 300_000;

const stopsAt = (block: Block): boolean => block.anchor || block.end !== undefined;

export class Strides<W> implements Cells {
  cutShort = false;
  private readonly recorder: Recorder;
  private readonly weights: Weights<W>;
  private readonly rarest: number;
  private readonly chain: Chain<W>;
  private readonly conditions: Conditions;
  private readonly cells: ChangedCells;
  private readonly chances = new Map<Inquiry, W[]>();
  /** By block. They hold for as long as no further cell turns out to change. */
  private known: (Keyed<Stride<W>> | undefined)[] = [];
  private slots = 0;
  private kept = 0;
  private budget!: Budget;

  constructor(recorder: Recorder, weights: Weights<W>, rarest: number) {
    this.recorder = recorder;
    this.weights = weights;
    this.rarest = rarest;
    this.chain = new Chain(recorder, weights);
    this.conditions = new Conditions(recorder.changes);
    this.cells = new ChangedCells(recorder.changes, recorder.changes.blank());
  }

  read(at: number): number {
    this.conditions.read(this.recorder.changes.slots[at]!);
    return this.cells.read(at);
  }

  write(at: number, value: number): void {
    this.read(at);
    this.cells.write(at, value);
  }

  /** The leaf that a game comes to, or the first split past the answers that are `assumed`. */
  private descend(block: Block, changes: Int32Array, assumed: readonly number[]): Node {
    const { recorder } = this;
    for (;;) {
      let [node, used] = [block.root, 0];
      while (node) {
        if (node.sort === TEST) {
          this.conditions.test(node);
          node = holds(node, changes) ? node.yes : node.no;
        } else if (node.sort === LEAF || used === assumed.length) return node;
        else node = node.branches!.get(assumed[used++]!);
      }
      const { steps } = recorder;
      used = 0;
      recorder.record(
        block,
        changes,
        (inquiry) => assumed[used++] ?? recorder.unseen.spreadOf(inquiry).answers[0]!.answer,
      );
      this.budget.spend(STATES_IN_PATH + (recorder.steps - steps) / STEPS_IN_STATE);
    }
  }

  /** Goes on from a leaf until the dice matter again, and links the game that that gives. */
  private follow(leaf: Node, from: Int32Array, weight: W): void {
    const { changes } = this.cells;
    for (let slot = 0, { count } = this.recorder.changes; slot < count; slot++) changes[slot] = from[slot]!;
    for (let steps = 0; ;) {
      const block = leaf.next!;
      for (let at = 0; at < leaf.writes.length; at += 2) this.conditions.read(leaf.writes[at]!);
      applyWrites(leaf.writes, changes);
      leaf.orders?.(this, block.creatures);
      if (stopsAt(block) || (leaf = this.descend(block, changes, [])).sort !== LEAF)
        return this.chain.link(block, changes, weight);
      if ((steps += leaf.steps) > this.recorder.fuel) this.recorder.overrun(block, changes);
    }
  }

  private branch(block: Block, changes: Int32Array, assumed: readonly number[], weight: W): void {
    const { weights } = this;
    const node = this.descend(block, changes, assumed);
    if (!node.inquiry) return this.follow(node, changes, weight);
    const { answers, outOf, missing } = this.recorder.unseen.spreadOf(node.inquiry);
    if (missing > 0n) this.chain.leaveUnresolved(weights.multiply(weight, weights.ratio(missing, outOf)));
    let chances = this.chances.get(node.inquiry);
    if (!chances) this.chances.set(node.inquiry, (chances = answers.map(({ ways }) => weights.ratio(ways, outOf))));
    for (let index = 0; index < answers.length; index++)
      this.branch(block, changes, [...assumed, answers[index]!.answer], weights.multiply(weight, chances[index]!));
  }

  /** A block that is recorded afresh may end elsewhere, so its branches are then begun again. */
  private readonly expand = (block: Block, changes: Int32Array): void => {
    for (let slots = -1; slots !== this.recorder.changes.count;) {
      slots = this.recorder.changes.count;
      this.chain.unlink();
      this.branch(block, changes, [], this.weights.one);
    }
  };

  private workOut(block: Block, changes: Int32Array): Stride<W> {
    const { chain, weights, recorder } = this;
    chain.grow(() => this.expand(block, changes), this.expand, stopsAt, this.budget, this.rarest);
    this.cutShort ||= chain.cutShort;
    const flow = chain.size > 2 ? new Flow(chain, weights) : undefined;
    const resting = flow?.fromStart() ?? [weights.zero, weights.one];
    const stride: Stride<W> = [];
    for (let state = 1; state < chain.size; state++) {
      if (resting[state] === weights.zero) continue;
      const [next, after, writes] = [chain.blockOf(state)!, chain.changesOf(state), [] as number[]];
      for (let slot = 0; next.end === undefined && slot < recorder.changes.count; slot++)
        if (after[slot] !== changes[slot]) writes.push(slot, after[slot]!);
      stride.push({ block: next, writes: Int32Array.from(writes), weight: resting[state]! });
    }
    refuseAbove(flow?.lost ?? 0, 0);
    return stride;
  }

  from(block: Block, changes: Int32Array, budget: Budget): Stride<W> {
    const { count } = this.recorder.changes;
    if (this.slots !== count || this.kept > MOST_KEPT) [this.known, this.slots, this.kept] = [[], count, 0];
    const found = Conditions.find(this.known[block.id], changes);
    if (found) return found;
    this.budget = budget;
    this.conditions.begin(changes);
    const stride = this.workOut(block, changes);
    this.known[block.id] = this.conditions.file(this.known[block.id], stride);
    this.kept++;
    return stride;
  }
}
