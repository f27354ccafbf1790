import { withCapacity } from "../../vm/index.ts";

const FIRST_TABLE = 64;

/** Hash-conses rows of whole numbers: equal rows get the same id, counted from 0. A row is a head and some cells. */
export class Interner {
  size = 0;
  private cells: Int32Array = new Int32Array(256);
  /** For each row: where its cells start, its head and its hash. */
  private rows: Int32Array = new Int32Array(96);
  /** Open addressing. An entry is an id plus 1, and 0 is empty. */
  private table = new Int32Array(FIRST_TABLE);

  /** How many cells it holds. */
  get cellCount(): number {
    return this.rows[3 * this.size]!;
  }

  clear(): void {
    this.size = 0;
    if (this.table.length > 16 * FIRST_TABLE) this.table = new Int32Array(FIRST_TABLE);
    else this.table.fill(0);
  }

  idOf(head: number, given: Int32Array, length: number): number {
    let hash = Math.imul(head + 1, 0x9e3779b1);
    for (let at = 0; at < length; at++) hash = Math.imul((hash << 5) + (hash >>> 27) + given[at]!, 0x85ebca6b);
    hash ^= hash >>> 15;
    const { table, rows, cells } = this;
    let place = hash & (table.length - 1);
    for (let id = table[place]! - 1; id >= 0; id = table[(place = (place + 1) & (table.length - 1))]! - 1) {
      const start = rows[3 * id]!;
      if (rows[3 * id + 2] !== hash || rows[3 * id + 1] !== head || rows[3 * id + 3]! - start !== length) continue;
      let at = 0;
      while (at < length && cells[start + at] === given[at]) at++;
      if (at === length) return id;
    }
    return this.add(place, hash, head, given, length);
  }

  private add(place: number, hash: number, head: number, given: Int32Array, length: number): number {
    const start = this.cellCount;
    const id = this.size++;
    this.cells = withCapacity(this.cells, start + length);
    this.rows = withCapacity(this.rows, 3 * id + 4);
    const { cells, rows } = this;
    for (let at = 0; at < length; at++) cells[start + at] = given[at]!;
    rows[3 * id + 1] = head;
    rows[3 * id + 2] = hash;
    rows[3 * id + 3] = start + length;
    this.table[place] = id + 1;
    if (this.size * 2 > this.table.length) this.rehash();
    return id;
  }

  private rehash(): void {
    const table = (this.table = new Int32Array(this.table.length * 4));
    for (let id = 0; id < this.size; id++) {
      let place = this.rows[3 * id + 2]! & (table.length - 1);
      while (table[place]) place = (place + 1) & (table.length - 1);
      table[place] = id + 1;
    }
  }

  headOf(id: number): number {
    return this.rows[3 * id + 1]!;
  }

  /** A view, valid until the next row is added. */
  cellsOf(id: number): Int32Array {
    return this.cells.subarray(this.rows[3 * id], this.rows[3 * id + 3]);
  }

  /** Fills the first `length` cells of `into`, with zeros past the end of the row. */
  copy(id: number, into: Int32Array, length: number): void {
    const { cells } = this;
    const start = this.rows[3 * id]!;
    const own = this.rows[3 * id + 3]! - start;
    for (let at = 0; at < length; at++) into[at] = at < own ? cells[start + at]! : 0;
  }
}
