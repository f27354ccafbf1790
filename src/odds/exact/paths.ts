// Follows a block down every answer that the dice can give, and on until they matter again.
import type { Cells } from "../../vm/index.ts";
import type { DiceQuery } from "../trace/lazy-rolls.ts";
import type { Recorder } from "../trace/recorder.ts";
import { DeltaCells } from "../trace/state-delta.ts";
import { afterTest, applyWrites, LEAF, TEST, type TraceNode, type TraceTree } from "../trace/trace-tree.ts";
import type { Budget, MarkovChain } from "./markov-chain.ts";
import type { ReadSet } from "./read-set.ts";
import type { Weights } from "./weights.ts";

/** Links a game to what can come next, and tells `conditions` what that depended on. */
export interface Successors<W> {
  link(block: TraceTree, changes: Int32Array, chain: MarkovChain<W>, conditions: ReadSet | undefined): void;
}

/** Recording a path costs about as much as exploring this many states, and so do this many of its steps. */
const [STATES_IN_PATH, STEPS_IN_STATE] = [8, 50];

export class Paths<W> implements Successors<W>, Cells {
  private readonly recorder: Recorder;
  private readonly weights: Weights<W>;
  private readonly budget: Budget;
  private readonly cells: DeltaCells;
  private readonly chances = new Map<DiceQuery, W[]>();
  /** The answers that the dice are taken to have given so far in the block. */
  private readonly assumed: number[] = [];
  private chain!: MarkovChain<W>;
  private conditions: ReadSet | undefined;

  constructor(recorder: Recorder, weights: Weights<W>, budget: Budget) {
    this.recorder = recorder;
    this.weights = weights;
    this.budget = budget;
    this.cells = new DeltaCells(recorder.delta, recorder.delta.blank());
  }

  read(at: number): number {
    this.conditions?.read(this.recorder.delta.slots[at]!);
    return this.cells.read(at);
  }

  write(at: number, value: number): void {
    this.read(at);
    this.cells.write(at, value);
  }

  private record(block: TraceTree, changes: Int32Array, depth: number): void {
    const { recorder, assumed } = this;
    const { steps } = recorder;
    let used = 0;
    recorder.record(block, changes, (inquiry) =>
      used < depth ? assumed[used++]! : recorder.lazyRolls.distributionOf(inquiry).answers[0]!.answer,
    );
    this.budget.spend(STATES_IN_PATH + (recorder.steps - steps) / STEPS_IN_STATE);
  }

  /** The leaf that a game comes to, or the first split past `depth` of the assumed answers. */
  private descend(block: TraceTree, changes: Int32Array, depth: number): TraceNode {
    for (;;) {
      let node = block.root;
      for (let used = 0; node !== undefined;) {
        if (node.sort === TEST) {
          this.conditions?.note(node);
          node = afterTest(node, changes);
        } else if (node.sort === LEAF || used === depth) return node;
        else node = node.branches!.get(this.assumed[used++]!);
      }
      this.record(block, changes, depth);
    }
  }

  private follow(leaf: TraceNode, from: Int32Array, weight: W): void {
    const { changes } = this.cells;
    for (let slot = 0, { count } = this.recorder.delta; slot < count; slot++) changes[slot] = from[slot]!;
    for (let steps = 0; ;) {
      const block = leaf.next!;
      for (let at = 0; at < leaf.writes.length; at += 2) this.conditions?.read(leaf.writes[at]!);
      applyWrites(leaf.writes, changes);
      leaf.orders?.(this, block.creatures);
      if (block.rest > 0 || (leaf = this.descend(block, changes, 0)).sort !== LEAF)
        return this.chain.link(block, changes, weight);
      if ((steps += leaf.steps) > this.recorder.fuel) this.recorder.overrun(block, changes);
    }
  }

  private branch(block: TraceTree, changes: Int32Array, depth: number, weight: W): void {
    const { weights } = this;
    const node = this.descend(block, changes, depth);
    if (!node.inquiry) return this.follow(node, changes, weight);
    const { answers, outOf, missing } = this.recorder.lazyRolls.distributionOf(node.inquiry);
    if (missing > 0n) this.chain.leaveUnresolved(weights.multiply(weight, weights.ratio(missing, outOf)));
    let chances = this.chances.get(node.inquiry);
    if (!chances) this.chances.set(node.inquiry, (chances = answers.map(({ ways }) => weights.ratio(ways, outOf))));
    for (let index = 0; index < answers.length; index++) {
      this.assumed[depth] = answers[index]!.answer;
      this.branch(block, changes, depth + 1, weights.multiply(weight, chances[index]!));
    }
  }

  link(block: TraceTree, changes: Int32Array, chain: MarkovChain<W>, conditions: ReadSet | undefined): void {
    this.chain = chain;
    this.conditions = conditions;
    // A block that is recorded afresh may end elsewhere, so its branches are then begun again.
    for (let slots = -1; slots !== this.recorder.delta.count;) {
      if (slots >= 0) chain.unlink();
      slots = this.recorder.delta.count;
      this.branch(block, changes, 0, this.weights.one);
    }
  }
}
