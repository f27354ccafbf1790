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

/** An entry's first cells, and the value that it found. */
type Turn = readonly [sort: number, subject: number, usual: number, low: number, high: number, found: number];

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
  private readonly scratch: Int32Array;

  constructor(recorder: Recorder, answer: (inquiry: Inquiry) => number) {
    this.recorder = recorder;
    this.answer = answer;
    this.scratch = recorder.changes.blank();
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

  private append(cells: readonly number[], blanks = 0): number {
    const at = this.size;
    this.code = grown(this.code, (this.size += cells.length + blanks));
    for (let cell = 0; cell < cells.length; cell++) this.code[at + cell] = cells[cell]!;
    return at;
  }

  private graft(block: Block, turns: readonly Turn[], jump: readonly number[]): void {
    this.roots = grown(this.roots, block.id + 1);
    let link = -1;
    const reach = (make: () => number): number => {
      const at = (link < 0 ? this.roots[block.id]! : this.code[link]!) || make();
      if (link < 0) this.roots[block.id] = at;
      else this.code[link] = at;
      return at;
    };
    for (const [sort, subject, usual, low, high, found] of turns) {
      if (sort === RANGE)
        link = reach(() => this.append([sort, subject, usual, low, high], 2)) + (low <= found && found <= high ? 6 : 5);
      for (let onPage = sort === RANGE; !onPage;) {
        const at = reach(() => this.append([sort, subject, usual, found & -PAGE], 2 + PAGE));
        onPage = this.code[at + 3] === (found & -PAGE);
        link = at + linkFor(found, this.code[at + 3]!);
      }
    }
    reach(() => this.append(jump));
  }

  /** Adds nothing if a block had to be recorded afresh on the way. */
  private add(first: Block, start: Int32Array): void {
    const { recorder, scratch: changes } = this;
    this.refresh();
    for (let slot = 0; slot < this.slots; slot++) changes[slot] = start[slot]!;
    const [turns, known, written] = [[] as Turn[], [] as number[], [] as number[]];
    let [block, branching, steps] = [first, 0, 0];
    for (let node = block.root; ;) {
      if (!node) {
        recorder.record(block, changes, this.answer);
        if (recorder.changes.count !== this.slots) return this.refresh();
        node = block.root;
      } else if (node.sort === TEST) {
        const { slot, usual, low, high, exact } = node;
        if (
          !known.includes(slot) &&
          (exact || !turns.some((turn) => turn[1] === slot && turn[0] === RANGE && turn[3] === low && turn[4] === high))
        ) {
          turns.push([exact ? VALUE : RANGE, slot, usual, low, high, changes[slot]! ^ usual]);
          branching += exact ? OF_VALUE : 1;
          if (exact) known.push(slot);
        }
        node = afterTest(node, changes);
      } else if (node.sort !== LEAF) {
        const [inquiry, answer] = [this.numberOf(node.inquiry!, this.inquiries), this.answer(node.inquiry!)];
        if (!turns.some((turn) => turn[0] === ANSWER && turn[1] === inquiry)) {
          turns.push([ANSWER, inquiry, 0, 0, 0, answer]);
          branching += OF_VALUE;
        }
        node = node.branches!.get(answer);
      } else {
        applyWrites(node.writes, changes);
        for (let at = 0; at < node.writes.length; at += 2)
          if (!written.includes(node.writes[at]!)) known.push(written[written.push(node.writes[at]!) - 1]!);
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
          const writes = written.flatMap((slot) => [slot, changes[slot]!]);
          return this.graft(first, turns, [
            JUMP,
            block.id,
            steps,
            acts ? this.numberOf(node, this.leaves) : 0,
            writes.length,
            ...writes,
          ]);
        }
        node = block.root;
      }
    }
  }
}
