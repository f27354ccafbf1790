// The successors of a state, from the trace trees themselves: every answer that the dice can give is followed, up to
// the next split or boundary. Paths that a tree lacks are recorded on the way.
import type { Cells } from "../../vm/index.ts";
import type { DiceQuery } from "../trace/lazy-rolls.ts";
import type { Recorder } from "../trace/recorder.ts";
import { DeltaCells } from "../trace/state-delta.ts";
import { afterTest, applyWrites, LEAF, TEST, type TraceNode, type TraceTree } from "../trace/trace-tree.ts";
import type { Budget, MarkovChain, Successors } from "./markov-chain.ts";
import type { ReadSet } from "./read-set.ts";
import type { Arithmetic } from "./weights.ts";

/** Recording a path costs about as much as exploring this many states, and so do this many of its steps. */
const STATES_IN_PATH = 8;
const STEPS_IN_STATE = 50;
/** So does counting this many joint answers of dice. */
const ANSWERS_IN_STATE = 2;

export class Paths<W> implements Successors<W>, Cells {
  private readonly recorder: Recorder;
  private readonly weights: Arithmetic<W>;
  private readonly budget: Budget;
  private readonly cells: DeltaCells;
  private readonly chances = new Map<DiceQuery, W[]>();
  /** The answers assumed so far at the splits of the tree being walked. */
  private readonly assumed: number[] = [];
  private counted = 0;
  private chain!: MarkovChain<W>;
  private reads: ReadSet | undefined;

  constructor(recorder: Recorder, weights: Arithmetic<W>, budget: Budget) {
    this.recorder = recorder;
    this.weights = weights;
    this.budget = budget;
    this.cells = new DeltaCells(recorder.encoding, recorder.encoding.blank());
  }

  read(at: number): number {
    this.reads?.read(this.recorder.encoding.slots[at]!);
    return this.cells.read(at);
  }

  write(at: number, value: number): void {
    this.read(at);
    this.cells.write(at, value);
  }

  private record(tree: TraceTree, delta: Int32Array, depth: number): void {
    const { recorder, assumed } = this;
    const { steps } = recorder;
    let used = 0;
    recorder.record(tree, delta, (query) =>
      used < depth ? assumed[used++]! : recorder.lazyRolls.distributionOf(query).answers[0]!.answer,
    );
    this.budget.spend(STATES_IN_PATH + (recorder.steps - steps) / STEPS_IN_STATE);
  }

  /** The leaf that a state reaches, or the first split past `depth` assumed answers. */
  private descend(tree: TraceTree, delta: Int32Array, depth: number): TraceNode {
    for (;;) {
      let node = tree.root;
      for (let used = 0; node !== undefined;) {
        if (node.kind === TEST) {
          this.reads?.note(node);
          node = afterTest(node, delta);
        } else if (node.kind === LEAF || used === depth) return node;
        else node = node.branches!.get(this.assumed[used++]!);
      }
      this.record(tree, delta, depth);
    }
  }

  private follow(leaf: TraceNode, from: Int32Array, weight: W): void {
    const { delta } = this.cells;
    for (let slot = 0, { count } = this.recorder.encoding; slot < count; slot++) delta[slot] = from[slot]!;
    for (let steps = 0; ;) {
      const tree = leaf.next!;
      for (let at = 0; at < leaf.writes.length; at += 2) this.reads?.read(leaf.writes[at]!);
      applyWrites(leaf.writes, delta);
      leaf.reorder?.(this, tree.creatures);
      if (tree.boundary > 0 || (leaf = this.descend(tree, delta, 0)).kind !== LEAF)
        return this.chain.link(tree, delta, weight);
      if ((steps += leaf.steps) > this.recorder.fuel) this.recorder.overrun(tree, delta);
    }
  }

  private branch(tree: TraceTree, delta: Int32Array, depth: number, weight: W): void {
    const { weights } = this;
    const node = this.descend(tree, delta, depth);
    if (!node.query) return this.follow(node, delta, weight);
    const { lazyRolls } = this.recorder;
    const { answers, outOf, missing } = lazyRolls.distributionOf(node.query);
    this.budget.spend((lazyRolls.counted - this.counted) / ANSWERS_IN_STATE);
    this.counted = lazyRolls.counted;
    if (missing > 0n) this.chain.leaveUnresolved(weights.multiply(weight, weights.ratio(missing, outOf)));
    let chances = this.chances.get(node.query);
    if (!chances) this.chances.set(node.query, (chances = answers.map(({ ways }) => weights.ratio(ways, outOf))));
    for (let index = 0; index < answers.length; index++) {
      this.assumed[depth] = answers[index]!.answer;
      this.branch(tree, delta, depth + 1, weights.multiply(weight, chances[index]!));
    }
  }

  link(tree: TraceTree, delta: Int32Array, chain: MarkovChain<W>, reads: ReadSet | undefined): void {
    this.chain = chain;
    this.reads = reads;
    // A new slot invalidates trees, which may then end elsewhere, so the walk starts again.
    for (let slots = -1; slots !== this.recorder.encoding.count;) {
      if (slots >= 0) chain.unlink();
      slots = this.recorder.encoding.count;
      this.branch(tree, delta, 0, this.weights.one);
    }
  }
}
