// Searches for the circumstances in which one happening differs between two rulesets. It tries each pairing, the stat
// levels that a changed rule tests for, and the tags that the rules read, alone and two at a time. Simpler
// circumstances come first, and a change is kept only if no earlier one explains it.
import { type Happening, signatureOf } from "../../graph/index.ts";
import type { Change } from "../answers.ts";
import type { Variant } from "../requests.ts";
import { RESULT } from "../wording.ts";
import { type Circumstance, tagsRead, type PairingWithFeature, phrasesFor } from "./circumstances.ts";
import { ALLOWED, type Measurements } from "./measures.ts";
import { testsForWounds, levelsTested, levelsForHealing, type Participant } from "./stat-levels.ts";
import { type Probe, probe } from "./probes.ts";

const MAX_TAGS = 12;
/** How many pairings are tried at stat levels. */
const MAX_PAIRINGS_AT_LEVELS = 4;
/** After this many circumstances that were too large to solve, no more are tried. */
const MAX_TOO_LARGE = 6;
/** Two solved amounts that differ by less than this are the same. */
export const MEASURE_EPSILON = 1e-8;

type Both<T> = readonly [before: T, after: T];

const fingerprintOf = (measured: Both<Measurements>): string =>
  JSON.stringify(
    measured.map(({ measures }) => [...measures].map(([name, { amount }]) => `${name} ${amount.toFixed(8)}`).sort()),
  );

export const rolesIn = ({ needsTarget }: Happening): Participant[] => (needsTarget ? ["actor", "target"] : ["actor"]);

export class ChangeSearch {
  readonly found: { change: Change; circumstance: Circumstance }[] = [];
  /** How many circumstances could not be solved. */
  tooLarge = 0;
  /** The measures that only one of the two has. */
  readonly incomparable = new Set<string>();
  private readonly budget: number;
  private readonly variants: Both<Variant>;
  private readonly happenings: Both<Happening>;
  private readonly onFound?: (change: Change) => void;

  constructor(
    variants: Both<Variant>,
    happenings: Both<Happening>,
    budget: number,
    onFound?: (change: Change) => void,
  ) {
    this.onFound = onFound;
    this.budget = budget;
    this.variants = variants;
    this.happenings = happenings;
  }

  private probes(circumstance: Circumstance): Both<Probe> | undefined {
    const [before, after] = this.variants.map((variant, side) =>
      probe(variant, this.happenings[side]!, side === 0 ? { ...circumstance, ...circumstance.earlier } : circumstance),
    );
    return before && after && [before, after];
  }

  /** Whether a change adds nothing to those already found. */
  private isExplained({ measure, before, after }: Change, { holder, level, tags }: Circumstance): boolean {
    const [was, is] = this.happenings;
    // If a table's steps are unchanged, a change in the number rolled on it is not worth a row.
    if (measure === RESULT && is.sort === "table" && signatureOf(was.steps) === signatureOf(is.steps)) return true;
    const shift = after - before;
    return this.found.some(({ change, circumstance }) => {
      if (change.measure !== measure || (circumstance.holder && circumstance.holder.feature !== holder?.feature))
        return false;
      const knownShift = change.after - change.before;
      const sameTags = circumstance.tags.join() === tags.join();
      // A track near its limit clips a change, so a smaller shift at some level is the known change again.
      if (level && sameTags && knownShift / shift > 1) return true;
      return (
        Math.abs(knownShift - shift) < MEASURE_EPSILON &&
        (Math.abs(change.before - before) < MEASURE_EPSILON || sameTags)
      );
    });
  }

  /**
   * Whether the measure is an outcome, and the two rulesets have no outcome in common. An outcome added beside shared
   * ones can be compared, as it had a chance of 0.
   */
  private isIncomparableOutcome(measure: string): boolean {
    const was = this.happenings[0].outcomes.map(({ name }) => name);
    const is = this.happenings[1].outcomes.map(({ name }) => name);
    return (
      [...was, ...is, RESULT].includes(measure) && was.length + is.length > 0 && !was.some((name) => is.includes(name))
    );
  }

  private recordChanges(circumstance: Circumstance, [was, is]: Both<Measurements>): void {
    const method = was.bounded || is.bounded ? "bounded" : "exact";
    for (const [measure, { unit }] of new Map([...was.measures, ...is.measures])) {
      if (measure !== ALLOWED && was.measures.has(ALLOWED) !== is.measures.has(ALLOWED)) continue;
      // A measure that only one game has cannot be taken as 0 in the other.
      const isOneSided = was.measures.has(measure) !== is.measures.has(measure);
      if (isOneSided && (circumstance.earlier || this.isIncomparableOutcome(measure))) {
        this.incomparable.add(measure);
        continue;
      }
      const before = was.measures.get(measure)?.amount ?? 0;
      const after = is.measures.get(measure)?.amount ?? 0;
      const change: Change = {
        name: this.happenings[1].name,
        also: [],
        circumstances: phrasesFor(circumstance),
        measure,
        unit,
        before,
        after,
        method,
      };
      if (Math.abs(after - before) < MEASURE_EPSILON || this.isExplained(change, circumstance)) continue;
      this.found.push({ change, circumstance });
      this.onFound?.(change);
    }
  }

  /**
   * Records the changes in one circumstance. Returns a fingerprint of its measurements, by which circumstances with
   * the same effect are recognised, or undefined if it could not be measured.
   */
  private tryCircumstance(circumstance: Circumstance): string | undefined {
    if (this.tooLarge >= MAX_TOO_LARGE) return undefined;
    const [before, after] = this.probes(circumstance)?.map((one) => one.measure(this.budget)) ?? [];
    if (!before || !after || before === "error" || after === "error") return undefined;
    if (before === "too large" || after === "too large") {
      this.tooLarge++;
      return undefined;
    }
    this.recordChanges(circumstance, [before, after]);
    return before.measures.size + after.measures.size > 0 ? fingerprintOf([before, after]) : undefined;
  }

  /**
   * Tries tags alone and then in pairs. A tag that does nothing, or just what another does, is not tried in pairs
   * unless a changed rule reads it.
   */
  private tryTags(base: Circumstance, untagged: string, all: readonly string[], changedTags: readonly string[]): void {
    const seen = new Set<string | undefined>([untagged]);
    const effective = [...new Set([...changedTags, ...all])].slice(0, MAX_TAGS).filter((tag) => {
      const measured = this.tryCircumstance({ ...base, tags: [tag] });
      return changedTags.includes(tag) || !seen.has(measured) ? seen.add(measured) : false;
    });
    const ordered = all.filter((tag) => effective.includes(tag));
    ordered.forEach((first, index) => {
      for (const second of ordered.slice(index + 1))
        if (changedTags.length === 0 || changedTags.includes(first) || changedTags.includes(second))
          this.tryCircumstance({ ...base, tags: [first, second] });
    });
  }

  /** Whether the holder's feature is outside this happening's slice under both rulesets. */
  private isFeatureInert({ holder, ...circumstance }: Circumstance, probes: Both<Probe>): boolean {
    const withoutFeature = this.probes(circumstance);
    return probes.every((one, side) => {
      const other = withoutFeature?.[side];
      if (!other || one.slice().features.has(holder?.feature ?? "")) return false;
      // The feature may have replaced one that does matter.
      return one
        .slice()
        .differences(other.slice())
        .every(({ node }) => node === one.scene || node === other.scene);
    });
  }

  /** Tries the stat levels that the changed rules test for, and returns whether that found a change. */
  private tryLevels(base: Circumstance, all: readonly object[], differing: readonly object[]): boolean {
    const { length } = this.found;
    const { graph } = this.variants[1].ruleset;
    const roles = rolesIn(this.happenings[1]);
    const tested = levelsTested(differing, graph, base.holder && !base.holder.ally ? [base.holder.role] : roles);
    for (const level of [...tested, ...levelsForHealing(all, graph, roles)])
      if (roles.includes(level.role)) this.tryCircumstance({ ...base, level });
    return this.found.length > length;
  }

  /**
   * Tags are tried on blank creatures, and on the first ready-made creature that can do the happening. Stat levels are
   * tried on a few more, until one of them shows a change.
   */
  run(pairings: readonly PairingWithFeature[]): void {
    const graphs = this.variants.map(({ ruleset }) => ruleset.graph);
    let tagsTried = false;
    let levelTries = MAX_PAIRINGS_AT_LEVELS;
    for (const pairing of pairings) {
      const circumstance = { ...pairing, tags: [] };
      const isReadyMade = pairing.by !== undefined;
      const probes = this.probes(circumstance);
      if (!probes) continue;
      if (pairing.holder && this.isFeatureInert(circumstance, probes)) {
        if (isReadyMade) return;
        continue;
      }
      const differences = probes[0].slice().differences(probes[1].slice());
      const differing = differences.flatMap(({ node }) => node ?? []);
      if (!isReadyMade && pairings.length > 1 && testsForWounds(differing, graphs[1]!)) continue;
      const untagged = differences.length > 0 ? this.tryCircumstance(circumstance) : undefined;
      if (untagged === undefined || pairing.earlier) continue;
      if (levelTries-- > 0 && this.tryLevels(circumstance, probes[1].slice().contents, differing) && isReadyMade)
        levelTries = 0;
      if (tagsTried) continue;
      tagsTried = isReadyMade;
      this.tryTags(
        circumstance,
        untagged,
        tagsRead(
          probes.map((one) => one.slice().contents),
          graphs,
        ),
        tagsRead(differing, graphs),
      );
    }
  }
}
