// Blocks are short, so that the interpreter has few paths to run, and one after another they ask much the same things.
// A shortcut joins several, asks each thing once, and lies in one flat array, where it is quick to walk.
import { grown } from "../run/machine.ts";
import { afterTest, applyWrites, type Block, LEAF, type Node, TEST } from "./blocks.ts";
import type { Recorder } from "./recorder.ts";
import type { Inquiry } from "./unseen.ts";

/**
 * The sorts of entry, each followed by its cells. A link is where another entry starts, or 0 if that is not yet known.
 *   RANGE   slot, usual value, low, high, link for no, link for yes
 *   VALUE   slot, usual value, lowest value, link for lower values, link for higher ones, links for `PAGE` values
 *   ANSWER  inquiry, 0, and then as VALUE
 *   JUMP    block, steps, leaf that rolls or orders, count, then slots and what goes in them
 */
const [RANGE, VALUE, ANSWER, JUMP] = [1, 2, 3, 4];
const PAGE = 8;
export const [JUMP_BLOCK, JUMP_STEPS, JUMP_LEAF] = [1, 2, 3];

/** A shortcut ends once it has branched this much. An exact value has more branches than a range. */
const [MOST_BRANCHING, OF_VALUE] = [12, 3];
const MOST_CELLS = 4_000_000;

/** A turn is an entry's sort, subject, usual value, low and high, and then the value that it found. */
const TURN = 6;
const [READ, WRITTEN] = [1, 2];

const linkFor = (value: number, lowest: number): number =>
  value < lowest ? 4 : value - lowest >= PAGE ? 5 : 6 + value - lowest;

export class Shortcuts {
  code: Int32Array = new Int32Array(1024);
  /** 0 is no leaf. */
  leaves: (Node | undefined)[] = [undefined];
  private roots: Int32Array = new Int32Array(64);
  private size = 1;
  private slots = 0;
  private inquiries: Inquiry[] = [];
  private numbers = new Map<Inquiry | Node, number>();
  private readonly recorder: Recorder;
  private readonly answer: (inquiry: Inquiry) => number;
  // The shortcut being added.
  private readonly scratch: Int32Array;
  private readonly known: Int32Array;
  private turns: number[] = [];

  constructor(recorder: Recorder, answer: (inquiry: Inquiry) => number) {
    this.recorder = recorder;
    this.answer = answer;
    this.scratch = recorder.changes.blank();
    this.known = recorder.changes.blank();
  }

  /** They hold only for as long as no further cell turns out to change. */
  refresh(): void {
    if (this.slots === this.recorder.changes.count && this.size < MOST_CELLS) return;
    this.slots = this.recorder.changes.count;
    this.code.fill(0, 0, this.size);
    this.roots.fill(0);
    [this.size, this.leaves, this.inquiries, this.numbers] = [1, [undefined], [], new Map()];
  }

  /** Changes the game as the next shortcut does, and says where its JUMP is. */
  take(block: Block, changes: Int32Array): number {
    const { code, roots } = this;
    for (let at = block.id < roots.length ? roots[block.id]! : 0; at !== 0;) {
      const sort = code[at]!;
      if (sort === JUMP) {
        for (let write = at + 5, end = write + code[at + 4]!; write < end; write += 2)
          changes[code[write]!] = code[write + 1]!;
        return at;
      }
      const value =
        sort === ANSWER ? this.answer(this.inquiries[code[at + 1]!]!) : changes[code[at + 1]!]! ^ code[at + 2]!;
      if (sort === RANGE) at = code[code[at + 3]! <= value && value <= code[at + 4]! ? at + 6 : at + 5]!;
      else at = code[at + linkFor(value, code[at + 3]!)]!;
    }
    this.add(block, changes);
    return this.take(block, changes);
  }

  private numberOf<T extends Inquiry | Node>(item: T, list: (T | undefined)[]): number {
    if (!this.numbers.has(item)) this.numbers.set(item, list.push(item) - 1);
    return this.numbers.get(item)!;
  }

  /** The entry that a link leads to. If there is none, one of `size` cells is made, which starts with some of `cells`. */
  private reach(link: number, cells: readonly number[], from: number, given: number, size: number): number {
    if (this.code[link] !== 0) return this.code[link]!;
    const at = this.size;
    const code = (this.code = grown(this.code, (this.size += size)));
    for (let cell = 0; cell < given; cell++) code[at + cell] = cells[from + cell]!;
    return (code[link] = at);
  }

  private graft(block: Block, jump: readonly number[]): void {
    const { turns } = this;
    this.roots = grown(this.roots, block.id + 1);
    this.code[0] = this.roots[block.id]!;
    let link = 0;
    for (let turn = 0; turn < turns.length; turn += TURN) {
      const found = turns[turn + 5]!;
      if (turns[turn] === RANGE)
        link = this.reach(link, turns, turn, 5, 7) + (turns[turn + 3]! <= found && found <= turns[turn + 4]! ? 6 : 5);
      for (let onPage = turns[turn] === RANGE; !onPage;) {
        const at = this.reach(link, turns, turn, 4, 6 + PAGE);
        onPage = this.code[at + 3] === turns[turn + 3];
        link = at + linkFor(found, this.code[at + 3]!);
      }
    }
    this.reach(link, jump, 0, jump.length, jump.length);
    this.roots[block.id] = this.code[0];
  }

  /** Notes a turn, unless it has been taken. Says how much it branches. */
  private turn(sort: number, subject: number, usual: number, low: number, high: number, found: number): number {
    const { turns } = this;
    for (let at = sort === VALUE ? turns.length : 0; at < turns.length; at += TURN)
      if (turns[at + 1] === subject && turns[at] === sort && turns[at + 3] === low && turns[at + 4] === high) return 0;
    turns.push(sort, subject, usual, low, high, found);
    return sort === RANGE ? 1 : OF_VALUE;
  }

  /** Adds nothing if a block had to be recorded afresh on the way. */
  private add(first: Block, start: Int32Array): void {
    const { recorder, scratch: changes, known } = this;
    this.refresh();
    for (let slot = 0; slot < this.slots; slot++) {
      changes[slot] = start[slot]!;
      known[slot] = 0;
    }
    this.turns = [];
    const written: number[] = [];
    let [block, branching, steps] = [first, 0, 0];
    for (let node = block.root; ;) {
      if (!node) {
        recorder.record(block, changes, this.answer);
        if (recorder.changes.count !== this.slots) return this.refresh();
        node = block.root;
      } else if (node.sort === TEST) {
        const { slot, usual, exact } = node;
        const value = changes[slot]! ^ usual;
        if (!known[slot])
          branching += exact
            ? this.turn(VALUE, slot, usual, value & -PAGE, 0, value)
            : this.turn(RANGE, slot, usual, node.low, node.high, value);
        if (exact) known[slot] ||= READ;
        node = afterTest(node, changes);
      } else if (node.sort !== LEAF) {
        const answer = this.answer(node.inquiry!);
        branching += this.turn(ANSWER, this.numberOf(node.inquiry!, this.inquiries), 0, answer & -PAGE, 0, answer);
        node = node.branches!.get(answer);
      } else {
        const { writes } = node;
        applyWrites(writes, changes);
        for (let at = 0; at < writes.length; at += 2) {
          if (known[writes[at]!] !== WRITTEN) written.push(writes[at]!);
          known[writes[at]!] = WRITTEN;
        }
        block = node.next!;
        steps += node.steps;
        const acts = node.rolls !== 0 || node.orders !== undefined;
        if (
          acts ||
          block.startsRound ||
          block.end !== undefined ||
          branching >= MOST_BRANCHING ||
          steps > recorder.fuel
        ) {
          const jump = [JUMP, block.id, steps, acts ? this.numberOf(node, this.leaves) : 0, 2 * written.length];
          for (const slot of written) jump.push(slot, changes[slot]!);
          return this.graft(first, jump);
        }
        node = block.root;
      }
    }
  }
}
