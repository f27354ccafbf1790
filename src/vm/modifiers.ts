// Changes to a stat or value are collected, then combined in one order whatever the order of the rules:
// set, add and subtract, divide, multiply, limit. A tally is the few cells in which they are collected.
import type { Operation } from "../../grammar/index.ts";
import { type Operator, OPERATORS } from "../dice/index.ts";
import type { Sort } from "../graph/index.ts";
import type { Store } from "./store.ts";

const PRESENT = 0;
const LAYER = 1;
const SET = 2;
const ADD = 3;
export const TALLY_SIZE = 9;

/** In the order in which they apply: the cell, how two of them merge, and what each does to the amount. */
const LATER = new Map<Operation, [cell: number, merge: Operator, apply: Operator]>([
  ["divide", [4, "*", "/"]],
  ["divide up", [5, "*", "/up"]],
  ["multiply", [6, "*", "*"]],
  ["at most", [7, "min", "min"]],
  ["at least", [8, "max", "max"]],
]);

const operate = (operator: Operator, left: number, right: number, sort: Sort, store: Store): number =>
  sort === "dice" ? store.join(operator, left, right) : OPERATORS[operator](left, right);

export function collect(
  cells: Int32Array,
  at: number,
  operation: Operation,
  amount: number,
  layer: number,
  sort: Sort,
  store: Store,
): void {
  const later = LATER.get(operation);
  const cell = later?.[0] ?? (operation === "set" ? SET : ADD);
  const seen = cells[at + PRESENT]! & (1 << cell);
  cells[at + PRESENT]! |= 1 << cell;
  if (later) cells[at + cell] = seen ? OPERATORS[later[1]](cells[at + cell]!, amount) : amount;
  else if (operation !== "set")
    cells[at + ADD] = operate(operation === "add" ? "+" : "-", cells[at + ADD]!, amount, sort, store);
  else if (layer >= cells[at + LAYER]!) {
    cells[at + LAYER] = layer;
    cells[at + SET] = amount;
  }
}

export const isSet = (cells: Int32Array, at: number): boolean => (cells[at + PRESENT]! & (1 << SET)) !== 0;

export function combine(cells: Int32Array, at: number, base: number, sort: Sort, store: Store): number {
  const present = cells[at + PRESENT]!;
  let amount = isSet(cells, at) ? cells[at + SET]! : base;
  if (present & (1 << ADD)) amount = operate("+", amount, cells[at + ADD]!, sort, store);
  if (present < 1 << (ADD + 1)) return amount;
  for (const [cell, , operator] of LATER.values()) {
    if (present & (1 << cell))
      amount = operate(
        operator,
        amount,
        sort === "dice" ? store.idOfDice(cells[at + cell]!) : cells[at + cell]!,
        sort,
        store,
      );
  }
  return amount;
}

/** Turns the factors and limits collected so far into a plain addition, so that they leave later changes alone. */
export function flatten(cells: Int32Array, at: number, read: () => number): void {
  if (cells[at + PRESENT]! < 1 << (ADD + 1)) return;
  const combined = read();
  cells[at + PRESENT] = (cells[at + PRESENT]! & (1 << SET)) | (1 << ADD);
  cells[at + ADD]! += combined - read();
}

/** A step changes a track at once. */
export function applyNow(operation: Operation, old: number, amount: number, sort: Sort, store: Store): number {
  if (operation === "set") return amount;
  if (sort === "roll") return store.moveCards(old, amount, operation === "add" ? 1 : -1);
  const later = LATER.get(operation);
  if (!later) return operate(operation === "add" ? "+" : "-", old, amount, sort, store);
  return operate(later[2], old, sort === "dice" ? store.idOfDice(amount) : amount, sort, store);
}
