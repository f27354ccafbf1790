// Lazy dice, by the principle of deferred decisions. A roll is not sampled when it is made: it stands in a slot, and
// the state branches only when a rule reads it. 10d6 has 60 million rolls, but `any(dice = 6)` has two answers.
//
// The answers given so far are the evidence, and each later reading is conditioned on it. For 2d6:
//
//   any(dice = 6)                     yes 11/36, no 25/36
//   sum(dice) >= 11, given that yes   yes  3/11, no  8/11
import {
  countWays,
  type Dice,
  type DiceQuestion,
  type Faces,
  FIRST_LAZY_ROLL,
  isLazyRoll,
  isPool,
  type Pool,
  rollsAsked,
  UNBOUNDED,
} from "../../dice/index.ts";
import { append } from "../../util/index.ts";
import type { Store } from "../../vm/index.ts";

export interface InternedQuestion {
  id: number;
  question: DiceQuestion;
  slots: number[];
}

interface Fact {
  asked: InternedQuestion;
  answer: number;
}

/** The chances of the answers, each `ways` out of `outOf`. They leave out `missing` ways if dice can explode without end. */
export interface Distribution {
  answers: { answer: number; ways: bigint }[];
  outOf: bigint;
  missing: bigint;
}

/** What is known of the lazy rolls. It is interned: equal evidence is one object. */
export interface Evidence {
  id: number;
  /** For each slot, the dice that were rolled, by their number in the store. 0 is a free slot. */
  rolls: readonly number[];
  facts: readonly Fact[];
  queries: Map<InternedQuestion, DiceQuery>;
}

/** A question about the dice, conditioned on evidence. */
export interface DiceQuery {
  asked: InternedQuestion;
  evidence: Evidence;
  distribution?: Distribution;
}

/** The facts that share a roll with these slots, directly or through other facts. */
function connectedTo(slots: Iterable<number>, facts: readonly Fact[]): { slots: Set<number>; facts: Fact[] } {
  const linked = new Set(slots);
  for (const slot of linked)
    for (const { asked } of facts) if (asked.slots.includes(slot)) for (const other of asked.slots) linked.add(other);
  return { slots: linked, facts: facts.filter(({ asked }) => linked.has(asked.slots[0]!)) };
}

export class LazyRolls {
  readonly noEvidence: Evidence;
  /** The joint answers that have been counted so far, as a measure of work. */
  counted = 0;
  private readonly store: Store;
  private readonly epsilon: number;
  private readonly questions = new Map<string, InternedQuestion>();
  private readonly evidenceByKey = new Map<string, Evidence>();
  private readonly jointCounts = new Map<string, { byFacts: Map<string, Distribution["answers"]>; outOf: bigint }>();

  constructor(store: Store, epsilon: number) {
    this.store = store;
    this.epsilon = epsilon;
    this.noEvidence = this.intern([], []);
  }

  private intern(rolls: readonly number[], facts: readonly Fact[]): Evidence {
    let key = rolls.join();
    for (const { asked, answer } of facts) key += ` ${asked.id}=${answer}`;
    let evidence = this.evidenceByKey.get(key);
    if (!evidence)
      this.evidenceByKey.set(key, (evidence = { id: this.evidenceByKey.size, rolls, facts, queries: new Map() }));
    return evidence;
  }

  ask(question: DiceQuestion): InternedQuestion {
    const key = JSON.stringify(question);
    let asked = this.questions.get(key);
    if (asked) return asked;
    const slots = [...new Set(rollsAsked(question).filter(isLazyRoll))].map((id) => id - FIRST_LAZY_ROLL);
    this.questions.set(key, (asked = { id: this.questions.size, question, slots }));
    return asked;
  }

  queryOf(evidence: Evidence, asked: InternedQuestion): DiceQuery {
    let query = evidence.queries.get(asked);
    if (!query) evidence.queries.set(asked, (query = { asked, evidence }));
    return query;
  }

  withRoll({ rolls, facts }: Evidence, dice: Dice): { slot: number; evidence: Evidence } {
    const slot = [...rolls, 0].indexOf(0);
    return { slot, evidence: this.intern(rolls.toSpliced(slot, 1, this.store.idOfDice(dice)), facts) };
  }

  withFact({ rolls, facts }: Evidence, asked: InternedQuestion, answer: number): Evidence {
    return this.intern(rolls, [...facts, { asked, answer }]);
  }

  /**
   * Forgets the dice of a pool from `face` upwards, of which `count` showed that face. The rest are then known only to
   * be lower, which makes them a smaller pool that rerolls the high faces. It holds if the facts say no more than that.
   */
  narrowed(evidence: Evidence, slot: number, face: number, count: number): Evidence {
    const pool = this.store.dice(evidence.rolls[slot]!);
    const { facts } = connectedTo([slot], evidence.facts);
    if (!isPool(pool) || pool.down.length > 0 || facts.length !== 2) return evidence;
    const [reroll, another] = pool.treatments;
    if (another || (reroll && reroll.word !== "r")) return evidence;
    const faces: Faces = [...(reroll?.faces.filter(([low]) => low < face) ?? []), [face, UNBOUNDED]];
    const toRoll = pool.toRoll - count;
    const rest: Pool = { ...pool, toRoll, treatments: toRoll > 0 ? [{ word: "r", count: 0, faces }] : [] };
    const others = evidence.facts.filter((fact) => !facts.includes(fact));
    return this.intern(evidence.rolls.with(slot, this.store.idOfDice(rest)), others);
  }

  /** Drops the rolls that no register refers to any more, and the facts about them. */
  keeping(evidence: Evidence, live: readonly number[]): Evidence {
    if (live.length === 0) return this.noEvidence;
    if (evidence.rolls.every((dice, slot) => !dice || live.includes(slot))) return evidence;
    const { slots, facts } = connectedTo(live, evidence.facts);
    return this.intern(
      evidence.rolls.slice(0, Math.max(...slots) + 1).map((dice, slot) => (slots.has(slot) ? dice : 0)),
      facts,
    );
  }

  /** The answers to the last question, for each way of answering the others. */
  private jointCountsOf(asked: readonly InternedQuestion[], rolls: readonly number[]) {
    const key = asked.map(({ id, slots }) => `${id}:${slots.map((slot) => rolls[slot]).join()}`).join(" ");
    const made = this.jointCounts.get(key);
    if (made) return made;
    const { store, epsilon } = this;
    const rollOf = (id: number): Dice => store.dice(isLazyRoll(id) ? rolls[id - FIRST_LAZY_ROLL]! : id);
    const { ways, outOf } = countWays(
      asked.map(({ question }) => question),
      { rollOf, idOf: (dice) => store.idOfDice(dice), epsilon },
    );
    this.counted += ways.size * asked.length;
    const byFacts = new Map<string, Distribution["answers"]>();
    for (const [answers, count] of ways) {
      const last = answers.lastIndexOf(",");
      append(byFacts, answers.slice(0, Math.max(0, last)), { answer: Number(answers.slice(last + 1)), ways: count });
    }
    this.jointCounts.set(key, { byFacts, outOf });
    return { byFacts, outOf };
  }

  private distributionGiven(
    facts: readonly Fact[],
    asked: InternedQuestion,
    rolls: readonly number[],
  ): Omit<Distribution, "missing"> {
    const { byFacts, outOf } = this.jointCountsOf([...facts.map((fact) => fact.asked), asked], rolls);
    return { answers: byFacts.get(facts.map(({ answer }) => answer).join()) ?? [], outOf };
  }

  distributionOf(query: DiceQuery): Distribution {
    if (query.distribution) return query.distribution;
    const { asked, evidence } = query;
    const { facts } = connectedTo(asked.slots, evidence.facts);
    let { answers, outOf } = this.distributionGiven(facts, asked, evidence.rolls);
    const last = facts.at(-1);
    if (last) {
      const earlier = this.distributionGiven(facts.slice(0, -1), last.asked, evidence.rolls);
      answers = answers.map(({ answer, ways }) => ({ answer, ways: ways * earlier.outOf }));
      outOf *= earlier.answers.find(({ answer }) => answer === last.answer)!.ways;
    }
    return (query.distribution = { answers, outOf, missing: answers.reduce((left, { ways }) => left - ways, outOf) });
  }
}
