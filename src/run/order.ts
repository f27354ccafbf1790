// Turn order. Each creature has a place; those who tie share one, and go in listed order.
import { KEY, type Layout, NEXT, PLACE, SORTING } from "./layout.ts";
import { type Cells, NOBODY } from "./machine.ts";

/** In `SORTING`: a creature is to roll for its place, or has done so. */
export const [WAITING, KEYED] = [1, 2];

function column(cells: Cells, creatures: number, layout: Layout, offset: number): number[] {
  const values = [0];
  for (let creature = 1; creature <= creatures; creature++) values.push(layout.cell(cells, creature, offset));
  return values;
}

/** An insertion sort: casts are small and mostly in order already, and it keeps equals as they are listed. */
function sorted(creatures: number, compare: (a: number, b: number) => number): number[] {
  const order: number[] = [];
  for (let creature = 1; creature <= creatures; creature++) {
    let at = order.length;
    for (; at > 0 && compare(order[at - 1]!, creature) > 0; at--) order[at] = order[at - 1]!;
    order[at] = creature;
  }
  return order;
}

function chain(cells: Cells, order: readonly number[], layout: Layout): void {
  for (let at = 0; at <= order.length; at++)
    layout.setCell(cells, at > 0 ? order[at - 1]! : NOBODY, NEXT, at < order.length ? order[at]! : NOBODY);
}

/** Call it after setting places. */
export function followPlaces(cells: Cells, creatures: number, layout: Layout): void {
  const places = column(cells, creatures, layout, PLACE);
  chain(
    cells,
    sorted(creatures, (a, b) => places[a]! - places[b]!),
    layout,
  );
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
  const [places, waiting] = [column(cells, creatures, layout, PLACE), column(cells, creatures, layout, SORTING)];
  const sharing = places.map(() => 0);
  for (let creature = 1; creature <= creatures; creature++) if (waiting[creature]) sharing[places[creature]! - 1]!++;
  for (let creature = 1; creature <= creatures; creature++)
    if (sharing[places[creature]! - 1] === 1) layout.setCell(cells, creature, SORTING, 0);
}

/** Within each place, those with a key go first, lowest key first. */
export function placeByKey(cells: Cells, creatures: number, layout: Layout): void {
  const keyed = column(cells, creatures, layout, SORTING);
  if (!keyed.includes(KEYED)) return;
  const [places, keys] = [column(cells, creatures, layout, PLACE), column(cells, creatures, layout, KEY)];
  const compare = (a: number, b: number): number =>
    places[a]! - places[b]! || keyed[b]! - keyed[a]! || keys[a]! - keys[b]!;
  const order = sorted(creatures, compare);
  for (let at = 0, place = 1; at < creatures; at++) {
    const creature = order[at]!;
    if (at > 0 && compare(order[at - 1]!, creature) !== 0) place = at + 1;
    layout.setCell(cells, creature, PLACE, place);
    layout.setCell(cells, creature, KEY, 0);
    layout.setCell(cells, creature, SORTING, 0);
  }
  chain(cells, order, layout);
}

/** Every cell that these functions read or write. */
export function orderCells(creatures: number, layout: Layout): number[] {
  const rows = Array.from({ length: creatures }, (_, index) => layout.row(index + 1));
  return [layout.row(NOBODY) + NEXT, ...rows.flatMap((row) => [row + PLACE, row + NEXT, row + KEY, row + SORTING])];
}
