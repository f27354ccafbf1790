// A roll is not looked at when it is made. It stands in a slot, and the game branches only when a rule asks something
// of it: 10d6 has 60 million rolls, but "is there a six?" has two answers.
import { type Question, rollsAsked, tally } from "../../dice/counting/count.ts";
import type { Dice } from "../../dice/dice.ts";
import { FIRST_UNSEEN, isUnseen } from "../../dice/readings.ts";
import { append } from "../../util/collections.ts";
import type { Store } from "../../vm/store.ts";

export interface Asked {
  id: number;
  question: Question;
  slots: number[];
}

interface Fact {
  asked: Asked;
  answer: number;
}

/** The chances of the answers, each `ways` out of `outOf`. They leave out `missing` ways if dice can explode without end. */
export interface Spread {
  answers: { answer: number; ways: bigint }[];
  outOf: bigint;
  missing: bigint;
}

/** What is known of the unseen rolls. Equal knowledge is one object. */
export interface Knowledge {
  id: number;
  /** For each slot, the dice that were rolled, by their number in the store. 0 is a free slot. */
  rolls: readonly number[];
  facts: readonly Fact[];
  inquiries: Map<Asked, Inquiry>;
}

/** A question, asked when some things are already known. */
export interface Inquiry {
  asked: Asked;
  knowledge: Knowledge;
  spread?: Spread;
}

/** The facts that bear on some slots, however indirectly. */
function bearingOn(slots: Iterable<number>, facts: readonly Fact[]): { slots: Set<number>; facts: Fact[] } {
  const linked = new Set(slots);
  for (const slot of linked)
    for (const { asked } of facts) if (asked.slots.includes(slot)) for (const other of asked.slots) linked.add(other);
  return { slots: linked, facts: facts.filter(({ asked }) => linked.has(asked.slots[0]!)) };
}

export class Unseen {
  readonly nothing: Knowledge;
  private readonly store: Store;
  private readonly rarest: number;
  private readonly questions = new Map<string, Asked>();
  private readonly states = new Map<string, Knowledge>();
  private readonly tallies = new Map<string, { byFacts: Map<string, Spread["answers"]>; outOf: bigint }>();

  constructor(store: Store, rarest: number) {
    this.store = store;
    this.rarest = rarest;
    this.nothing = this.knowing([], []);
  }

  private knowing(rolls: readonly number[], facts: readonly Fact[]): Knowledge {
    let key = rolls.join();
    for (const { asked, answer } of facts) key += ` ${asked.id}=${answer}`;
    let knowledge = this.states.get(key);
    if (!knowledge) this.states.set(key, (knowledge = { id: this.states.size, rolls, facts, inquiries: new Map() }));
    return knowledge;
  }

  ask(question: Question): Asked {
    const key = JSON.stringify(question);
    let asked = this.questions.get(key);
    if (asked) return asked;
    const slots = [...new Set(rollsAsked(question).filter(isUnseen))].map((id) => id - FIRST_UNSEEN);
    this.questions.set(key, (asked = { id: this.questions.size, question, slots }));
    return asked;
  }

  inquiry(knowledge: Knowledge, asked: Asked): Inquiry {
    let inquiry = knowledge.inquiries.get(asked);
    if (!inquiry) knowledge.inquiries.set(asked, (inquiry = { asked, knowledge }));
    return inquiry;
  }

  withRoll({ rolls, facts }: Knowledge, dice: Dice): { slot: number; knowledge: Knowledge } {
    const slot = [...rolls, 0].indexOf(0);
    return { slot, knowledge: this.knowing(rolls.toSpliced(slot, 1, this.store.idOfDice(dice)), facts) };
  }

  withFact({ rolls, facts }: Knowledge, asked: Asked, answer: number): Knowledge {
    return this.knowing(rolls, [...facts, { asked, answer }]);
  }

  /** Forgets the rolls that no rule can look at any more. */
  keeping(knowledge: Knowledge, live: readonly number[]): Knowledge {
    if (live.length === 0) return this.nothing;
    if (knowledge.rolls.every((dice, slot) => !dice || live.includes(slot))) return knowledge;
    const { slots, facts } = bearingOn(live, knowledge.facts);
    return this.knowing(
      knowledge.rolls.slice(0, Math.max(...slots) + 1).map((dice, slot) => (slots.has(slot) ? dice : 0)),
      facts,
    );
  }

  /** The answers to the last question, for each way of answering the others. */
  private tallyOf(asked: readonly Asked[], rolls: readonly number[]) {
    const key = asked.map(({ id, slots }) => `${id}:${slots.map((slot) => rolls[slot]).join()}`).join(" ");
    const made = this.tallies.get(key);
    if (made) return made;
    const { store, rarest } = this;
    const rollOf = (id: number): Dice => store.dice(isUnseen(id) ? rolls[id - FIRST_UNSEEN]! : id);
    const { ways, outOf } = tally(
      asked.map(({ question }) => question),
      { rollOf, idOf: (dice) => store.idOfDice(dice), rarest },
    );
    const byFacts = new Map<string, Spread["answers"]>();
    for (const [answers, count] of ways) {
      const last = answers.lastIndexOf(",");
      append(byFacts, answers.slice(0, Math.max(0, last)), { answer: Number(answers.slice(last + 1)), ways: count });
    }
    this.tallies.set(key, { byFacts, outOf });
    return { byFacts, outOf };
  }

  private spreadGiven(facts: readonly Fact[], asked: Asked, rolls: readonly number[]): Omit<Spread, "missing"> {
    const { byFacts, outOf } = this.tallyOf([...facts.map((fact) => fact.asked), asked], rolls);
    return { answers: byFacts.get(facts.map(({ answer }) => answer).join()) ?? [], outOf };
  }

  spreadOf(inquiry: Inquiry): Spread {
    if (inquiry.spread) return inquiry.spread;
    const { asked, knowledge } = inquiry;
    const { facts } = bearingOn(asked.slots, knowledge.facts);
    let { answers, outOf } = this.spreadGiven(facts, asked, knowledge.rolls);
    const last = facts.at(-1);
    if (last) {
      const earlier = this.spreadGiven(facts.slice(0, -1), last.asked, knowledge.rolls);
      answers = answers.map(({ answer, ways }) => ({ answer, ways: ways * earlier.outOf }));
      outOf *= earlier.answers.find(({ answer }) => answer === last.answer)!.ways;
    }
    return (inquiry.spread = { answers, outOf, missing: answers.reduce((left, { ways }) => left - ways, outOf) });
  }
}
