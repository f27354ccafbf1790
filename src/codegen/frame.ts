// The registers of one happening: its values, rolls, outcome and tags, and the locals of its steps and hooks.
import {
  type Formula,
  formulasIn,
  type Happening,
  type OutcomeRule,
  type RollPlace,
  type Step,
  stepsIn,
  type Value,
} from "../graph/index.ts";
import { known } from "../util/index.ts";
import { ACTOR, combine, type Machine, type Read, type Register, TAGS, TALLY_SIZE, TARGET } from "../vm/index.ts";
import { Assembler } from "./assembler.ts";
import { type Env, link, linkIf, OUTCOME_SEPARATOR, type StatReader } from "./env.ts";
import { linkFormula } from "./formulas/formulas.ts";

export type PartFormula = Formula & { op: "part" };

export interface ValueStorage {
  value: Value;
  /** Holds the base once it is given or settled; the next register says whether it is. */
  base: Register;
  tally?: Register;
  /** Its line has been passed, so its formula no longer counts. */
  settled: boolean;
  formula: () => Read;
}

/** What a caller reads of a happening that it did: by part, the caller's own register for it. */
export type Kept = Map<string, { part: PartFormula; register: Register }>;
const partKey = ({ part, name }: PartFormula): string => `${part} ${name}`;

export class Tags {
  private readonly bits: Map<string, number>;
  readonly words: number;

  constructor(names: readonly string[]) {
    this.bits = new Map(names.map((name, index) => [name, index]));
    this.words = Math.ceil(names.length / 32);
  }

  /** The register and the bit within it. */
  at(name: string): [register: Register, mask: number] {
    const bit = known(this.bits.get(name), `the tag ${name}`);
    return [TAGS + (bit >> 5), 1 << (bit & 31)];
  }
}

export class Frame {
  readonly assembler: Assembler;
  readonly happening?: Happening;
  readonly values = new Map<string, ValueStorage>();
  readonly kept = new Map<string, Kept>();
  readonly outcome: Register;
  /** The holder of the hook that is running. */
  readonly holder: Register;
  readonly env: Env;
  /** The outcome lines have been passed. */
  decided = false;
  readonly liveOutcome: () => Read;
  private readonly named = new Map<string, number>();
  private readonly tags: Tags;
  private readonly rerolled: Set<string>;
  private readonly dieByDie: Set<string>;

  /** `steps` are all that will run in it, those of hooks too. */
  constructor(id: number, happening: Happening | undefined, steps: unknown, stats: StatReader, tags: Tags) {
    const assembler = (this.assembler = new Assembler(id, happening?.name ?? "the scene", TAGS + tags.words + 1));
    this.happening = happening;
    this.tags = tags;
    this.outcome = assembler.registers();
    this.holder = TAGS + tags.words;
    const me: Read = (machine) => machine.get(ACTOR);
    this.env = {
      stats,
      me,
      local: (name) => assembler.read(this.register({ name, own: false })),
      part: (part) => this.part(part),
      link: linkFormula,
    };
    const all: Step[] = stepsIn(steps);
    const modified = new Set(all.flatMap((step) => (step.do === "modify" ? [step.name] : [])));
    this.rerolled = new Set(all.flatMap((step) => (step.do === "reroll" ? step.rolls.map(({ name }) => name) : [])));
    const readings = formulasIn([steps, happening?.values, happening?.outcomes]).filter(
      (one) =>
        one.op === "pairs" ||
        (one.op === "over" && one.group.of === "parts") ||
        (one.op === "read" && (one.reading !== "total" || one.test)),
    );
    this.dieByDie = new Set(
      formulasIn(readings).flatMap((one) => (one.op === "local" || one.op === "part" ? [one.name] : [])),
    );
    for (const value of happening?.values ?? []) {
      const tally = modified.has(value.name) ? assembler.registers(TALLY_SIZE) : undefined;
      this.values.set(value.name, {
        value,
        base: assembler.registers(2),
        tally,
        settled: false,
        formula: assembler.shared(() => link(value.base, this.env)),
      });
    }
    this.liveOutcome = assembler.shared(() => this.linkOutcomes(undefined));
  }

  register({ name, own }: RollPlace): Register {
    const key = `${own ? "roll" : "local"} ${name}`;
    const register = this.named.get(key) ?? this.assembler.registers();
    this.named.set(key, register);
    return register;
  }

  /** Where a roll that may be made anew keeps its dice as they were before rolling. */
  recipe({ name, own }: RollPlace): Register | undefined {
    return this.rerolled.has(name) ? this.register({ name: `dice for ${name}`, own }) : undefined;
  }

  storageOf(name: string): ValueStorage {
    return known(this.values.get(name), `the value ${name}`);
  }

  linkValue(storage: ValueStorage): Read {
    const { assembler, env } = this;
    const { tally, value } = storage;
    const stored = assembler.read(storage.base);
    const [fixed, formula] = storage.settled ? [] : [assembler.read(storage.base + 1), storage.formula()];
    const base: Read =
      fixed && formula
        ? (machine) => {
            if (fixed(machine)) return stored(machine);
            machine.spend(1);
            return formula(machine);
          }
        : stored;
    if (tally === undefined) return base;
    assembler.uses(...Array.from({ length: TALLY_SIZE }, (_, cell) => tally + cell));
    return (machine) => combine(machine.stack, machine.frame + tally, base(machine), value.sort, env.stats.store);
  }

  outcomeId(name: string): number {
    const line: string[] = [];
    const find = (wanted: string | undefined): OutcomeRule | undefined =>
      this.happening?.outcomes.find((outcome) => outcome.name === wanted);
    for (let outcome = find(name); outcome; outcome = find(outcome.parent)) line.unshift(outcome.name);
    return this.env.stats.store.idOfText(line.join(OUTCOME_SEPARATOR));
  }

  /** The first outcome that holds wins, with `otherwise` last; then the same among those that are a kind of it. */
  private linkOutcomes(parent: string | undefined): Read {
    const rivals = (this.happening?.outcomes ?? [])
      .filter((outcome) => outcome.parent === parent)
      .toSorted((a, b) => Number(!a.condition) - Number(!b.condition));
    const linked = rivals.map(({ name, condition }) => ({
      holds: linkIf(condition, this.env),
      narrower: this.linkOutcomes(name),
    }));
    const own = parent === undefined ? 0 : this.outcomeId(parent);
    return (machine) => linked.find(({ holds }) => !holds || holds(machine))?.narrower(machine) ?? own;
  }

  private part(formula: PartFormula): Read {
    const { assembler } = this;
    const { part, name, of } = formula;
    if (of !== undefined) {
      const kept = this.keptBy(of);
      const entry = kept.get(partKey(formula)) ?? {
        part: { ...formula, of: undefined },
        register: assembler.registers(),
      };
      kept.set(partKey(formula), entry);
      return assembler.read(entry.register);
    }
    switch (part) {
      case "value":
        return this.linkValue(this.storageOf(name));
      case "roll":
      case "local":
        return assembler.read(this.register({ name, own: part === "roll" }));
      case "outcome": {
        const stored = assembler.read(this.outcome);
        const live = this.decided ? undefined : this.liveOutcome();
        return live ? (machine) => stored(machine) || live(machine) : stored;
      }
      case "tag": {
        const [register, mask] = this.tags.at(name);
        return (machine) => Number((machine.get(register) & mask) !== 0);
      }
      default:
        return (machine: Machine) => machine.get(part === "actor" ? ACTOR : TARGET);
    }
  }

  /** Explanations link formulas during play, when any line may be the one that is running. */
  forgetPosition(): void {
    this.decided = false;
    for (const storage of this.values.values()) storage.settled = false;
  }

  /** Whether the rules look at a roll's dice one by one, so that its total would mean nothing to a reader. */
  readsDieByDie(name: string): boolean {
    return this.dieByDie.has(name);
  }

  keptBy(local: string): Kept {
    const kept: Kept = this.kept.get(local) ?? new Map();
    this.kept.set(local, kept);
    return kept;
  }
}
