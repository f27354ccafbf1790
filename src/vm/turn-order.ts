// Turn order. Each creature has a place; those who tie share one, and go in listed order.
import { LIMITS } from "../util/index.ts";
import type { Offset } from "./indexes.ts";
import { KEY, type Layout, NEXT, PLACE, SORTING } from "./layout.ts";
import { type Cells, NOBODY } from "./machine.ts";

/** In `SORTING`: a creature is to roll for its place, or has done so. */
export const WAITING = 1;
export const KEYED = 2;

// Scratch, by creature. A sampled fight works out its order each time, so this must not allocate.
const column = (): Int32Array => new Int32Array(LIMITS.creatures + 1);
const places = column();
const sorting = column();
const keys = column();
const order = column();

function load(into: Int32Array, cells: Cells, creatures: number, layout: Layout, offset: Offset): void {
  for (let creature = 1; creature <= creatures; creature++) into[creature] = layout.cell(cells, creature, offset);
}

const compare = (a: number, b: number): number =>
  places[a]! - places[b]! || sorting[b]! - sorting[a]! || keys[a]! - keys[b]!;

/** An insertion sort: casts are small, and it keeps equals as they are listed. */
function sortAndChain(cells: Cells, creatures: number, layout: Layout): void {
  for (let creature = 1; creature <= creatures; creature++) {
    let at = creature;
    for (; at > 1 && compare(order[at - 1]!, creature) > 0; at--) order[at] = order[at - 1]!;
    order[at] = creature;
  }
  for (let at = 0; at <= creatures; at++)
    layout.setCell(cells, order[at]!, NEXT, at < creatures ? order[at + 1]! : NOBODY);
}

/** Call it after setting places. */
export function followPlaces(cells: Cells, creatures: number, layout: Layout): void {
  load(places, cells, creatures, layout, PLACE);
  for (let creature = 1; creature <= creatures; creature++) sorting[creature] = keys[creature] = 0;
  sortAndChain(cells, creatures, layout);
}

export function inTurnOrder(cells: Cells, layout: Layout): number[] {
  const order: number[] = [];
  for (let next = layout.cell(cells, NOBODY, NEXT); next !== NOBODY; next = layout.cell(cells, next, NEXT))
    order.push(next);
  return order;
}

export function levelPlaces(cells: Cells, creatures: number, layout: Layout): void {
  for (let creature = 1; creature <= creatures; creature++) layout.setCell(cells, creature, PLACE, 1);
  followPlaces(cells, creatures, layout);
}

/** Of those who are waiting, only those who share a place with another of them go on waiting. */
export function keepTied(cells: Cells, creatures: number, layout: Layout): void {
  const sharing = keys;
  load(places, cells, creatures, layout, PLACE);
  load(sorting, cells, creatures, layout, SORTING);
  for (let creature = 1; creature <= creatures; creature++) sharing[places[creature]!] = 0;
  for (let creature = 1; creature <= creatures; creature++) if (sorting[creature]) sharing[places[creature]!]!++;
  for (let creature = 1; creature <= creatures; creature++)
    if (sharing[places[creature]!] === 1) layout.setCell(cells, creature, SORTING, 0);
}

/** Within each place, those with a key go first, lowest key first. */
export function placeByKey(cells: Cells, creatures: number, layout: Layout): void {
  load(sorting, cells, creatures, layout, SORTING);
  if (sorting.lastIndexOf(KEYED, creatures) < 1) return;
  load(places, cells, creatures, layout, PLACE);
  load(keys, cells, creatures, layout, KEY);
  sortAndChain(cells, creatures, layout);
  for (let at = 1, place = 1; at <= creatures; at++) {
    const creature = order[at]!;
    if (at > 1 && compare(order[at - 1]!, creature) !== 0) place = at;
    layout.setCell(cells, creature, PLACE, place);
    layout.setCell(cells, creature, KEY, 0);
    layout.setCell(cells, creature, SORTING, 0);
  }
}

/** Every cell that these functions read or write. */
export function orderCells(creatures: number, layout: Layout): number[] {
  const rows = Array.from({ length: creatures }, (_, index) => layout.row(index + 1));
  return [layout.row(NOBODY) + NEXT, ...rows.flatMap((row) => [row + PLACE, row + NEXT, row + KEY, row + SORTING])];
}
