// Decks, their discards and hands. Each is a track that holds cards, and no move at the table makes or loses a card.
import { everyone, type Program, type Track } from "../../codegen/index.ts";
import type { Holdings, Snapshot } from "../../data/index.ts";
import { type Dice, diceText, handNamed, handOf, pileIn, pileOfDeck, withCards } from "../../dice/index.ts";
import { discardsOf, type Graph, indexGraph, signatureOf, type Stat } from "../../graph/index.ts";
import { known } from "../../util/index.ts";
import { type CreatureId, type Machine, NOBODY } from "../../vm/index.ts";
import type { Losses } from "./losses.ts";

export type PileKind = "deck" | "discards" | "hand";

export const pileKindOf = ({ name, deck }: Stat): PileKind | undefined =>
  deck === undefined ? undefined : name === deck ? "deck" : name === discardsOf(deck) ? "discards" : "hand";

/** Every card of the deck that a pile belongs to. */
function wholeDeck(graph: Graph, { deck = "" }: Stat): Dice {
  const { base } = known(indexGraph(graph).stats.get(deck));
  return handOf(pileOfDeck(base.op === "cards" ? base.cards : []));
}

export const cardsNamed = (graph: Graph, pile: Stat, text: string): ReturnType<typeof handNamed> =>
  handNamed(pileIn(wholeDeck(graph, pile)), text);

/** One name for each card, lowest first. */
export const cardNames = (cards: Dice): string[] =>
  pileIn(cards).flatMap(({ card, copies }) => Array<string>(copies).fill(card.name));

const minus = (cards: Dice, others: Dice): Dice => withCards(cards, others, -1);

/** A pile as one owner sees it. Owners who share a pile see the same `cell`. */
class Pile {
  readonly cell: number;
  private readonly program: Program;
  private readonly machine: Machine;

  constructor(program: Program, machine: Machine, { stat, offset }: Track, owner: CreatureId) {
    this.program = program;
    this.machine = machine;
    this.cell = program.stats.layout.trackAt(machine, stat, offset, owner, 0);
  }

  get cards(): Dice {
    return this.program.stats.store.dice(this.machine.read(this.cell));
  }

  set cards(cards: Dice) {
    this.machine.write(this.cell, this.program.stats.store.idOfDice(cards));
  }
}

const pileOf = (program: Program, machine: Machine, name: string, owner: CreatureId): Pile =>
  new Pile(program, machine, known(program.world.tracks.get(name)), owner);

/**
 * The GM has changed a pile from `before`. What it gained comes from its deck or the discards, and what it lost goes
 * there. Returns the cards that were in neither.
 */
export function balancePiles(program: Program, machine: Machine, stat: Stat, owner: CreatureId, before: Dice): Dice {
  const { deck = "" } = stat;
  const now = pileOf(program, machine, stat.name, owner).cards;
  const others = [deck, discardsOf(deck)]
    .filter((name) => name !== stat.name)
    .map((name) => pileOf(program, machine, name, owner));
  let wanted = minus(now, before);
  for (const other of others) {
    const { cards } = other;
    other.cards = minus(cards, wanted);
    wanted = minus(wanted, cards);
  }
  const last = known(others.at(-1));
  last.cards = withCards(last.cards, minus(before, now), 1);
  return wanted;
}

/** Gives each deck that a snapshot does not mention all the cards that are neither in a hand nor discarded. */
export function fillDecks(program: Program, machine: Machine, snapshot: Snapshot, losses: Losses): void {
  const { layout } = program.stats;
  const tracks = [...program.world.tracks.values()];
  for (const deck of tracks.filter(({ stat }) => pileKindOf(stat) === "deck")) {
    const { name, shared } = deck.stat;
    const piles = (["hand", "discards"] as const).flatMap((kind) =>
      tracks.filter(({ stat }) => stat.deck === name && pileKindOf(stat) === kind),
    );
    const cellOf = (owner: CreatureId): number => new Pile(program, machine, deck, owner).cell;
    for (const cell of new Set(everyone(machine).map(cellOf))) {
      const owners = everyone(machine).filter((owner) => cellOf(owner) === cell);
      const saved = shared === "all" ? [snapshot.shared] : owners.map((owner) => snapshot.creatures[owner - 1]);
      if (saved.some((holdings) => holdings?.tracks[name] !== undefined)) continue;
      let left = wholeDeck(layout.graph, deck.stat);
      const seen = new Set<number>();
      for (const track of piles)
        for (const owner of owners) {
          const pile = new Pile(program, machine, track, owner);
          if (seen.has(pile.cell)) continue;
          seen.add(pile.cell);
          const extra = minus(pile.cards, left);
          if (extra !== 0 && pileKindOf(track.stat) === "hand")
            losses.add(`${name} has too few of ${diceText(extra)} now`, layout.nameOf(machine, owner));
          pile.cards = minus(pile.cards, extra);
          left = minus(left, pile.cards);
        }
      new Pile(program, machine, deck, owners[0] ?? NOBODY).cards = left;
    }
  }
}

/** Leaves out each deck whose cards or hands differ under the new rules, so that `fillDecks` works it out afresh. */
export function withoutChangedDecks(snapshot: Snapshot, old: Graph, next: Graph): Snapshot {
  const pilesIn = ({ stats }: Graph, deck: string): string =>
    signatureOf(stats.filter((stat) => stat.deck === deck).map(({ name, shared, base }) => [name, shared, base]));
  const changed = next.stats.filter(
    (stat) => pileKindOf(stat) === "deck" && pilesIn(old, stat.name) !== pilesIn(next, stat.name),
  );
  const kept = <Owner extends Holdings>(owner: Owner): Owner => ({
    ...owner,
    tracks: Object.fromEntries(
      Object.entries(owner.tracks).filter(([track]) => !changed.some(({ name }) => name === track)),
    ),
  });
  return { ...snapshot, creatures: snapshot.creatures.map(kept), shared: kept(snapshot.shared) };
}

/** Puts the hands that are about to leave the table on the discards of the decks that stay. */
export function withHandsDiscarded(snapshot: Snapshot, leavers: readonly string[], graph: Graph): Snapshot {
  const next = structuredClone(snapshot);
  for (const hand of graph.stats.filter((stat) => pileKindOf(stat) === "hand" && stat.shared !== "all")) {
    const discards = known(indexGraph(graph).stats.get(discardsOf(hand.deck ?? "")));
    for (const leaver of next.creatures.filter(({ sheet }) => leavers.includes(sheet.name))) {
      const side = next.creatures.filter((one) => one.side === leaver.side);
      const sharers = hand.shared === "side" ? side : [leaver];
      if (sharers.at(-1) !== leaver || sharers.some(({ sheet }) => !leavers.includes(sheet.name))) continue;
      const cardsIn = (owner: Holdings, { name }: Stat): Dice =>
        cardsNamed(graph, hand, String(owner.tracks[name] ?? "")).hand;
      const held = cardsIn(leaver, hand);
      for (const owner of held === 0 ? [] : discards.shared === "all" ? [next.shared] : discards.shared ? side : [])
        owner.tracks[discards.name] = diceText(withCards(cardsIn(owner, discards), held, 1));
    }
  }
  return next;
}
