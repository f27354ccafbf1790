// Finds the rolls whose odds differ between two rulesets, and in which circumstances. For each test, action and table
// that a difference can reach, it tries the ready-made creatures, the features that differ, the numbers that they
// ask after, and the tags that its rules read, alone and two at a time. A finding is kept only if no simpler
// circumstance gives the same change.
import type { Graph, Happening } from "../graph/graph.ts";
import { indexOf } from "../graph/index-of.ts";
import { formulasIn } from "../graph/walk.ts";
import type { Change, Comparison } from "./answers.ts";
import { type Cast, castsOf, type Circumstance, featuresOfNote, tagsRead, wordsFor } from "./circumstances.ts";
import { signatureOf, unmatched, unmatchedHooks } from "./differences.ts";
import { ALLOWED, type Figures, RESULT } from "./figures.ts";
import { levelsAsked, type Role } from "./levels.ts";
import { type Probe, probe } from "./probes.ts";
import type { Variant } from "./requests.ts";

const [MOST_TAGS, MOST_CASTS_AT_LEVELS] = [12, 4];
/** With more new rolls than this, it is another game. */
const MOST_NEW = 6;
const ROUNDING = 1e-8;

type Both<T> = readonly [before: T, after: T];

const textOf = (figures: Both<Figures>): string =>
  JSON.stringify(
    figures.map(({ measures }) => [...measures].map(([name, { amount }]) => `${name} ${amount.toFixed(8)}`).sort()),
  );

class Search {
  readonly found: { change: Change; circumstance: Circumstance }[] = [];
  tooLarge = false;
  private readonly variants: Both<Variant>;
  private readonly happenings: Both<Happening>;

  constructor(variants: Both<Variant>, happenings: Both<Happening>) {
    this.variants = variants;
    this.happenings = happenings;
  }

  private probes(circumstance: Circumstance): Both<Probe> | undefined {
    const [before, after] = this.variants.map((variant, side) => probe(variant, this.happenings[side]!, circumstance));
    return before && after && [before, after];
  }

  private isKnown({ measure, before, after }: Change, { holder, level, tags }: Circumstance): boolean {
    const [was, is] = this.happenings;
    // Of a table that is as it was, the total says nothing.
    if (measure === RESULT && is.sort === "table" && signatureOf(was.steps) === signatureOf(is.steps)) return true;
    const shift = after - before;
    return this.found.some(({ change, circumstance }) => {
      if (change.measure !== measure || (circumstance.holder && circumstance.holder.feature !== holder?.feature))
        return false;
      const [known, sameTags] = [change.after - change.before, circumstance.tags.join() === tags.join()];
      // A track that is near its end cuts short any change to it, which is no news.
      if (level && sameTags && known / shift > 1) return true;
      return Math.abs(known - shift) < ROUNDING && (Math.abs(change.before - before) < ROUNDING || sameTags);
    });
  }

  private note(circumstance: Circumstance, [was, is]: Both<Figures>): void {
    const method = was.bounded || is.bounded ? "bounded" : "exact";
    for (const [measure, { unit }] of new Map([...was.measures, ...is.measures])) {
      if (measure !== ALLOWED && was.measures.has(ALLOWED) !== is.measures.has(ALLOWED)) continue;
      const [before, after] = [was.measures.get(measure)?.amount ?? 0, is.measures.get(measure)?.amount ?? 0];
      const change: Change = {
        name: this.happenings[1].name,
        also: [],
        circumstances: wordsFor(circumstance),
        measure,
        unit,
        before,
        after,
        method,
      };
      if (Math.abs(after - before) >= ROUNDING && !this.isKnown(change, circumstance))
        this.found.push({ change, circumstance });
    }
  }

  /** Returns the figures as text, so that circumstances which come to the same can be told; nothing if it cannot be done. */
  private measure(circumstance: Circumstance): string | undefined {
    const [before, after] = this.probes(circumstance)?.map((one) => one.figures()) ?? [];
    if (!before || !after || before === "a fault" || after === "a fault") return undefined;
    if (before === "too large" || after === "too large") return void (this.tooLarge = true);
    this.note(circumstance, [before, after]);
    return before.measures.size + after.measures.size > 0 ? textOf([before, after]) : undefined;
  }

  /** Tags that do nothing, or just what another does, are not tried in pairs unless a part that differs reads them. */
  private tryTags(base: Circumstance, plain: string, all: readonly string[], ofNote: readonly string[]): void {
    const seen = new Set<string | undefined>([plain]);
    const telling = [...new Set([...ofNote, ...all])].slice(0, MOST_TAGS).filter((tag) => {
      const figures = this.measure({ ...base, tags: [tag] });
      return ofNote.includes(tag) || !seen.has(figures) ? seen.add(figures) : false;
    });
    const ordered = all.filter((tag) => telling.includes(tag));
    ordered.forEach((first, index) => {
      for (const second of ordered.slice(index + 1))
        if (ofNote.length === 0 || ofNote.includes(first) || ofNote.includes(second))
          this.measure({ ...base, tags: [first, second] });
    });
  }

  /** The feature brings nothing to this happening on either side, and nothing here asks about it. */
  private isIdle({ holder, ...circumstance }: Circumstance, probes: Both<Probe>): boolean {
    const bare = this.probes(circumstance);
    return probes.every(
      (one, side) =>
        bare !== undefined &&
        unmatched(one.parts().slice(1), bare[side]!.parts().slice(1)).length === 0 &&
        !formulasIn(one.parts()).some((formula) => formula.op === "feature" && formula.name === holder?.feature),
    );
  }

  /** Says whether it found anything. */
  private tryLevels(base: Circumstance, differing: readonly object[]): boolean {
    const { length } = this.found;
    const roles: Role[] = this.happenings[1].needsTarget ? ["actor", "target"] : ["actor"];
    for (const level of levelsAsked(
      differing,
      this.variants[1].ruleset.graph,
      base.holder ? [base.holder.role] : roles,
    ))
      if (roles.includes(level.role)) this.measure({ ...base, level });
    return this.found.length > length;
  }

  /**
   * Tags are tried on nobody in particular, and on the first ready-made creature that can do it. Levels go on to a few
   * more, until one of them shows a change.
   */
  run(casts: readonly Cast[], holder?: Circumstance["holder"]): void {
    const graphs = this.variants.map(({ ruleset }) => ruleset.graph);
    let [tagsTried, levelTries] = [false, MOST_CASTS_AT_LEVELS];
    for (const [index, cast] of casts.entries()) {
      const circumstance = { ...cast, holder, tags: [] };
      const probes = this.probes(circumstance);
      if (!probes) continue;
      if (holder && this.isIdle(circumstance, probes)) {
        if (index > 0) return;
        continue;
      }
      const differing = unmatched(probes[0].parts(), probes[1].parts());
      const plain = differing.length > 0 ? this.measure(circumstance) : undefined;
      if (plain === undefined) continue;
      if (levelTries-- > 0 && this.tryLevels(circumstance, differing) && index > 0) levelTries = 0;
      if (tagsTried) continue;
      tagsTried = index > 0;
      this.tryTags(
        circumstance,
        plain,
        tagsRead(
          probes.map((one) => one.parts()),
          graphs,
        ),
        tagsRead(differing, graphs),
      );
    }
  }
}

/** Chances come before means, as the two cannot be held against each other. */
export function largestFirst(a: Change, b: Change): number {
  if (a.unit !== b.unit) return a.unit === "chance" ? -1 : 1;
  const larger = Math.abs(b.after - b.before) - Math.abs(a.after - a.before);
  return Math.abs(larger) < ROUNDING ? 0 : larger;
}

/** Those that are not a kind of another, that the usual tactics use, or that the difference names. */
function mainHappenings(before: Graph, after: Graph): Set<string> {
  return new Set([
    ...after.happenings
      .filter(({ lineage, sort }) => lineage.length === 1 && sort !== "action")
      .map(({ name }) => name),
    ...after.features
      .filter(({ kind }) => kind === "tactic")
      .flatMap(({ tries }) => tries.map(({ call }) => call.happening)),
    ...unmatchedHooks(before, after).map(({ happening }) => happening),
    ...unmatched(before.happenings, after.happenings).map(({ name }) => name),
  ]);
}

/** A new action has no odds before, so what it does stands against nothing. */
function novelties(before: Variant, after: Variant): Change[] {
  const [was, is] = [before.ruleset.graph, after.ruleset.graph];
  const added = is.happenings.filter(
    ({ name, sort, removed }) => ["action", "test"].includes(sort) && !removed && !indexOf(was).happenings.has(name),
  );
  return (added.length > MOST_NEW ? [] : added).flatMap((happening) => {
    const [nobody, ...readyMade] = castsOf(was, is, happening.needsTarget);
    for (const cast of [...readyMade, nobody]) {
      const circumstance = { ...cast, tags: [] };
      const figures = probe(after, happening, circumstance)?.figures();
      if (typeof figures !== "object" || !figures.measures.has(ALLOWED)) continue;
      return [...figures.measures]
        .filter(([measure]) => measure !== ALLOWED)
        .map(([measure, { unit, amount }]): Change => ({
          name: happening.name,
          also: [],
          circumstances: ["new", ...wordsFor(circumstance)],
          measure,
          unit,
          before: 0,
          after: amount,
          method: figures.bounded ? "bounded" : "exact",
        }));
    }
    return [];
  });
}

/** `quickly` looks only at the main rolls, so that the answer can follow typing. */
export function compareRolls(
  before: Variant,
  after: Variant,
  { quickly = false } = {},
): Pick<Comparison, "rolls" | "skipped"> {
  const [was, is] = [before.ruleset.graph, after.ruleset.graph];
  const [features, main] = [featuresOfNote(was, is), quickly ? mainHappenings(was, is) : undefined];
  const [rolls, skipped] = [new Map<string, Change>(), [] as string[]];
  for (const happening of is.happenings) {
    const { name, sort, needsTarget } = happening;
    const earlier = indexOf(was).happenings.get(name);
    if (!earlier || sort === "event" || happening.removed || earlier.removed || main?.has(name) === false) continue;
    const [search, casts] = [new Search([before, after], [earlier, happening]), castsOf(was, is, needsTarget)];
    search.run(casts);
    for (const feature of features) {
      search.run(casts, { feature, role: "actor" });
      if (needsTarget) search.run(casts, { feature, role: "target" });
    }
    if (search.tooLarge)
      skipped.push(
        `${name} is too large to solve in some circumstances, which are left out. Its odds can still be sampled.`,
      );
    for (const { change } of search.found) {
      const key = JSON.stringify([
        change.circumstances,
        change.measure,
        change.before.toFixed(8),
        change.after.toFixed(8),
      ]);
      if (rolls.has(key)) rolls.get(key)!.also.push(name);
      else rolls.set(key, change);
    }
  }
  return { rolls: [...[...rolls.values()].sort(largestFirst), ...novelties(before, after)], skipped };
}
