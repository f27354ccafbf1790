// Reading a creature. Stats and derived features are never stored: each reading works them out from what is.
import { diceText, UNBOUNDED } from "../../dice/index.ts";
import {
  alwaysHeld,
  type Argument,
  type Feature,
  type Formula,
  INDEX,
  type Modifier,
  OUT,
  type Sort,
  type Stat,
} from "../../graph/index.ts";
import { fail } from "../../syntax/index.ts";
import { append, known, LIMITS } from "../../util/index.ts";
import {
  collect,
  combine,
  type CreatureId,
  type FeatureId,
  isSet,
  type Layout,
  type Machine,
  MAX_DEPTH,
  NOBODY,
  type Read,
  Store,
  TALLY_SIZE,
  TEMPLATE,
  unlessNobody,
} from "../../vm/index.ts";
import { type Env, type Holds, link, linkIf, OUTCOME_SEPARATOR, type ReadStat, type StatReader } from "../env.ts";
import { linkCondition, linkFormula } from "../formulas/formulas.ts";
import { type Cause, causeOfThreshold, linkCauses } from "./causes.ts";

const MAX_CAUSE_DEPTH = 4;
const NEVER: Holds = () => false;

/** Past the limit, a formula is followed a little further, to tell a circle from a chain that is only long. */
function failTooDeep(machine: Machine, owner: CreatureId, index: FeatureId, name: string, read: Read): never {
  const { tooDeep, depth } = machine;
  const key = `${name} ${owner} ${index}`;
  tooDeep.length = depth - MAX_DEPTH - 1;
  if (tooDeep.includes(key))
    fail({
      code: "circle",
      message: `${name} depends on itself.`,
      hint: "Break the circle, for instance by storing part of it in a track.",
    });
  tooDeep.push(key);
  machine.self = owner;
  machine.index = index;
  if (depth < 2 * MAX_DEPTH) read(machine);
  return fail({
    code: "limit-nesting",
    message: `${name} is in a chain of formulas longer than the limit of ${LIMITS.nesting}.`,
    hint: "Shorten the chain.",
  });
}

/** Runs a formula about one creature, in which that creature is `me`. */
export function evaluateFor(machine: Machine, owner: CreatureId, index: FeatureId, name: string, read: Read): number {
  const { self, index: outer } = machine;
  machine.spend(1);
  if (++machine.depth > MAX_DEPTH) failTooDeep(machine, owner, index, name, read);
  machine.self = owner;
  machine.index = index;
  const value = read(machine);
  machine.self = self;
  machine.index = outer;
  machine.depth--;
  return value;
}

export class StatEvaluator implements StatReader {
  readonly layout: Layout;
  readonly store = new Store();
  readonly isOut: Holds;
  /** For formulas run through `evaluateFor`. */
  readonly env: Env;
  private readonly stats = new Map<string, ReadStat>();
  private readonly holders: Holds[] = [NEVER];
  private readonly modifiers = new Map<string, [Feature, Modifier][]>();
  private readonly givers = new Map<string, [Feature, Formula | undefined][]>();
  /** The bases that builds give: by stat, then by template, then by index. */
  private readonly bases = new Map<string, Map<number, Read>[]>();
  private readonly options: readonly Argument[];
  private readonly possible: Set<Feature>;

  constructor(layout: Layout, options: readonly Argument[]) {
    this.layout = layout;
    this.options = options;
    this.possible = new Set(layout.reach.features);
    const outside = (): never => known<never>(undefined, "a happening for this formula");
    this.env = {
      stats: this,
      me: (machine) => machine.self,
      local: (name) => (name === INDEX ? (machine) => machine.index : outside()),
      part: outside,
      link: linkFormula,
    };
    for (const feature of layout.reach.features) {
      for (const modifier of feature.modifiers) append(this.modifiers, modifier.stat, [feature, modifier]);
      for (const { feature: given, condition } of feature.gives) append(this.givers, given, [feature, condition]);
    }
    // Out may be given by a threshold that itself asks who is Out, so it is linked on first use.
    let isOut: Holds | undefined;
    this.isOut = (machine, creature) => (isOut ??= this.holds(layout.featureId(OUT)))(machine, creature);
    layout.templates.forEach(({ build }, template) => {
      for (const { stat, index, value } of build.values)
        this.setBase(template, stat, index === undefined ? 0 : layout.featureId(index), link(value, this.env));
    });
  }

  private basesOf(stat: string): Map<number, Read>[] {
    const bases = this.bases.get(stat) ?? [];
    this.bases.set(stat, bases);
    return bases;
  }

  private setBase(template: number, stat: string, index: FeatureId, base: Read): void {
    (this.basesOf(stat)[template] ??= new Map()).set(index, base);
  }

  /** A base that is a number which play supplies, as a family's choice is. */
  setFigure(template: number, stat: string, figure: Read, index?: string): void {
    const isDice = this.layout.stat(stat).sort === "dice";
    this.setBase(
      template,
      stat,
      index === undefined ? 0 : this.layout.featureId(index),
      isDice ? (machine) => this.store.idOfDice(figure(machine)) : figure,
    );
  }

  /** A stat before its modifiers, or what a track starts at. Without `built`, a build's own figure is passed over. */
  base({ name, base, data }: Stat, built = true): Read {
    const bases = built ? this.basesOf(name) : [];
    const usual = link(this.options.findLast((option) => option.name === name)?.value ?? base, this.env);
    const own = new Map(data.map(({ feature, value }) => [this.layout.featureId(feature), link(value, this.env)]));
    return (machine) => {
      const given =
        machine.self === NOBODY || bases.length === 0
          ? undefined
          : bases[this.layout.cell(machine, machine.self, TEMPLATE)]?.get(machine.index);
      return (given ?? (own.size > 0 ? own.get(machine.index) : usual) ?? usual)(machine);
    };
  }

  /** Collects a modifier into the tally of the stat being worked out, unless it reads a creature who is not there. */
  private linkModifier(modifier: Modifier, { sort }: Stat): Read {
    const { operation, layer } = modifier;
    // `modified` has already matched an index that is a plain name.
    const index = modifier.index?.op === "feature" ? undefined : linkIf(modifier.index, this.env);
    const condition = linkIf(modifier.condition, this.env);
    const amount = link(modifier.amount, this.env);
    return unlessNobody((machine) => {
      if ((index && index(machine) !== machine.index) || (condition && !condition(machine))) return 0;
      collect(machine.tallies, machine.depth * TALLY_SIZE, operation, amount(machine), layer, sort, this.store);
      return 1;
    });
  }

  private modified(stat: Stat): Read {
    const base = this.base(stat);
    const modifiers = (this.modifiers.get(stat.name) ?? []).map(([feature, modifier]) => ({
      holds: alwaysHeld(feature) ? undefined : this.layout.featureId(feature.name),
      only: modifier.index?.op === "feature" ? this.layout.featureId(modifier.index.name) : undefined,
      apply: this.linkModifier(modifier, stat),
    }));
    if (modifiers.length === 0) return base;
    return (machine) => {
      const { tallies } = machine;
      const at = machine.depth * TALLY_SIZE;
      for (let cell = at; cell < at + TALLY_SIZE; cell++) tallies[cell] = 0;
      for (const { holds, only, apply } of modifiers) {
        // Asked first, so that a threshold on one skill can modify another without depending on itself.
        if (only !== undefined && only !== machine.index) continue;
        if (
          holds === undefined
            ? machine.self === NOBODY && stat.shared !== "all"
            : !this.holds(holds)(machine, machine.self)
        )
          continue;
        apply(machine);
      }
      return combine(tallies, at, isSet(tallies, at) ? 0 : base(machine), stat.sort, this.store);
    };
  }

  /** Constant folding: the value of a stat or an option that nothing in the scene gives or changes. */
  private constantOf({ name, base, data, within }: Stat): number | undefined {
    const usual = this.options.findLast((option) => option.name === name)?.value ?? base;
    const varies = this.modifiers.has(name) || this.basesOf(name).length + data.length > 0 || within !== undefined;
    return !varies && (usual.op === "number" || usual.op === "flag") ? Number(usual.value) : undefined;
  }

  private linkStat(stat: Stat): ReadStat {
    const { layout } = this;
    const offset = layout.trackCells.get(stat);
    const constant = offset === undefined ? this.constantOf(stat) : undefined;
    if (constant !== undefined) return () => constant;
    const formula = offset === undefined ? this.modified(stat) : this.base(stat, false);
    const live: ReadStat = (machine, owner, index) => evaluateFor(machine, owner, index, stat.name, formula);
    // With no feature to index by, a track reads as it would start.
    const read: ReadStat =
      offset === undefined
        ? live
        : (machine, owner, index) =>
            stat.per !== undefined && index === 0
              ? live(machine, owner, 0)
              : machine.read(layout.trackAt(machine, stat, offset, owner, index));
    if (stat.within === undefined || stat.shared === "all") return read;
    const home = layout.featureId(stat.within);
    return (machine, owner, index) => (this.holds(home)(machine, owner) ? read(machine, owner, index) : 0);
  }

  stat(name: string): ReadStat {
    let read = this.stats.get(name);
    if (!read) {
      // Linked on first use, since stats may refer to each other.
      let linked: ReadStat | undefined;
      this.stats.set(
        name,
        (read = (machine, owner, index) => (linked ??= this.linkStat(this.layout.stat(name)))(machine, owner, index)),
      );
    }
    return read;
  }

  /** The cells of the other features that cannot be held along with this one. */
  rivalCells(id: FeatureId): number[] {
    const { layout } = this;
    const { kind } = layout.feature(id);
    if (!layout.isHeldSingly(kind)) return [];
    return layout.kind(kind).flatMap((other) => (other === id ? [] : (layout.featureCells.get(other) ?? [])));
  }

  /**
   * The cells that decide whether a feature is held, if each does so by lying in a range: a feature that is stored, or a
   * threshold on a track, that gives this one with no condition. Out is mostly such, and is asked more than all else.
   */
  private plainCausesOf(feature: Feature, under: Set<Feature>): Cause[] | undefined {
    const { layout } = this;
    const id = layout.featureId(feature.name);
    if (!this.possible.has(feature)) return [];
    if (under.has(feature) || alwaysHeld(feature) || this.rivalCells(id).length > 0) return undefined;
    const cell = layout.featureCells.get(id);
    const stored: Cause[] = cell === undefined ? [] : [{ offset: cell, low: 1, high: UNBOUNDED }];
    if (feature.threshold) {
      const cause = causeOfThreshold(feature.threshold, layout);
      return cause && [...stored, cause];
    }
    const givers = (this.givers.get(feature.name) ?? []).map(([giver, condition]) =>
      condition ? undefined : this.plainCausesOf(giver, new Set([...under, feature])),
    );
    return under.size < MAX_CAUSE_DEPTH && givers.every((causes) => causes !== undefined)
      ? [...stored, ...givers.flat()]
      : undefined;
  }

  private linkHolds(id: FeatureId): Holds {
    const { layout } = this;
    const feature = layout.feature(id);
    if (!this.possible.has(feature)) return NEVER;
    if (alwaysHeld(feature)) return () => true;
    const cell = layout.featureCells.get(id);
    const threshold = feature.threshold && linkCondition(feature.threshold, this.env);
    const givers = (this.givers.get(feature.name) ?? []).map(([giver, condition]) => ({
      giver: layout.featureId(giver.name),
      condition: condition && linkCondition(condition, this.env),
    }));
    const stored: Holds =
      cell === undefined ? NEVER : (machine, creature) => layout.cell(machine, creature, cell) !== 0;
    if (!threshold && givers.length === 0) return stored;
    const rivals = this.rivalCells(id);
    const plain = rivals.length === 0 ? this.plainCausesOf(feature, new Set()) : undefined;
    if (plain) return linkCauses(plain, layout);
    const given: Read = (machine) => {
      const { self } = machine;
      if (rivals.some((rival) => layout.cell(machine, self, rival))) return 0;
      return Number(
        givers.some(({ giver, condition }) => this.holds(giver)(machine, self) && (!condition || condition(machine))),
      );
    };
    // A counted feature has both: it is a threshold on its count, and another feature may give it.
    const derived: Read =
      threshold && givers.length > 0 ? (machine) => threshold(machine) || given(machine) : (threshold ?? given);
    return (machine, creature) =>
      creature !== NOBODY &&
      (stored(machine, creature) || evaluateFor(machine, creature, 0, feature.name, derived) !== 0);
  }

  holds(feature: FeatureId): Holds {
    return (this.holders[feature] ??= this.linkHolds(feature));
  }

  /** A value as JSON would have it. */
  plain(machine: Machine, value: number, sort: Sort): number | boolean | string | null {
    if (sort === "number") return value;
    if (sort === "flag") return value !== 0;
    if (sort === "roll" && value === 0) return "no cards";
    if (sort === "dice" || sort === "roll") return diceText(this.store.dice(value));
    if (sort === "text") return this.store.text(value);
    if (value === 0) return null;
    if (sort === "outcome") return this.store.text(value).split(OUTCOME_SEPARATOR).at(-1) ?? null;
    return sort === "creature" ? this.layout.nameOf(machine, value) : this.layout.feature(value).name;
  }

  show(machine: Machine, value: number, sort: Sort): string {
    return plainText(this.plain(machine, value, sort));
  }
}

export type Plain = ReturnType<StatEvaluator["plain"]>;
export const plainText = (value: Plain): string =>
  value === null ? "none" : typeof value === "boolean" ? (value ? "yes" : "no") : String(value);
