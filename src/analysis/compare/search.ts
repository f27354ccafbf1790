// Looks for the circumstances in which one happening differs between two rulesets: the numbers that a difference asks
// after, and the tags that its rules read, alone and two at a time. A finding is kept only if no simpler circumstance
// gives the same change.
import { type Happening, signatureOf } from "../../graph/index.ts";
import type { Change } from "../answers.ts";
import type { Variant } from "../requests.ts";
import { RESULT } from "../wording.ts";
import { type Circumstance, tagsRead, type Untagged, wordsFor } from "./circumstances.ts";
import { ALLOWED, type Figures } from "./figures.ts";
import { asksAfterWounds, levelsAsked, levelsMended, type Participant } from "./levels.ts";
import { type Probe, probe } from "./probes.ts";

const [MOST_TAGS, MOST_CASTS_AT_LEVELS] = [12, 4];
/** After this many circumstances that were too large to solve, no more are tried. */
const PATIENCE = 6;
export const ROUNDING = 1e-8;

type Both<T> = readonly [before: T, after: T];

const textOf = (figures: Both<Figures>): string =>
  JSON.stringify(
    figures.map(({ measures }) => [...measures].map(([name, { amount }]) => `${name} ${amount.toFixed(8)}`).sort()),
  );

export const rolesIn = ({ needsTarget }: Happening): Participant[] => (needsTarget ? ["actor", "target"] : ["actor"]);

export class Search {
  readonly found: { change: Change; circumstance: Circumstance }[] = [];
  /** How many circumstances could not be solved. */
  tooLarge = 0;
  /** The measures that only one of the two has. */
  readonly unlike = new Set<string>();
  private readonly budget: number;
  private readonly variants: Both<Variant>;
  private readonly happenings: Both<Happening>;

  constructor(variants: Both<Variant>, happenings: Both<Happening>, budget: number) {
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

  /** An outcome that is added to others had no chance before. One of a roll that is judged in quite another way had none to compare. */
  private isForeignOutcome(measure: string): boolean {
    const [was, is] = this.happenings.map(({ outcomes }) => outcomes.map(({ name }) => name)) as [string[], string[]];
    return (
      [...was, ...is, RESULT].includes(measure) && was.length + is.length > 0 && !was.some((name) => is.includes(name))
    );
  }

  private note(circumstance: Circumstance, [was, is]: Both<Figures>): void {
    const method = was.bounded || is.bounded ? "bounded" : "exact";
    for (const [measure, { unit }] of new Map([...was.measures, ...is.measures])) {
      if (measure !== ALLOWED && was.measures.has(ALLOWED) !== is.measures.has(ALLOWED)) continue;
      // Two games each have measures of their own, of which the other's 0 would say nothing.
      const isLopsided = was.measures.has(measure) !== is.measures.has(measure);
      if (isLopsided && (circumstance.earlier || this.isForeignOutcome(measure))) {
        this.unlike.add(measure);
        continue;
      }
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
    if (this.tooLarge >= PATIENCE) return undefined;
    const [before, after] = this.probes(circumstance)?.map((one) => one.figures(this.budget)) ?? [];
    if (!before || !after || before === "a fault" || after === "a fault") return undefined;
    if (before === "too large" || after === "too large") {
      this.tooLarge++;
      return undefined;
    }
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
    return probes.every((one, side) => {
      const other = bare?.[side];
      if (!other || one.slice().features.has(holder?.feature ?? "")) return false;
      // It may have taken the place of one that does matter.
      return one
        .slice()
        .differences(other.slice())
        .every(({ node }) => node === one.scene || node === other.scene);
    });
  }

  /** Says whether it found anything. */
  private tryLevels(base: Circumstance, all: readonly object[], differing: readonly object[]): boolean {
    const { length } = this.found;
    const { graph } = this.variants[1].ruleset;
    const roles = rolesIn(this.happenings[1]);
    const asked = levelsAsked(differing, graph, base.holder && !base.holder.ally ? [base.holder.role] : roles);
    for (const level of [...asked, ...levelsMended(all, graph, roles)])
      if (roles.includes(level.role)) this.measure({ ...base, level });
    return this.found.length > length;
  }

  /**
   * Tags are tried on nobody in particular, and on the first ready-made creature that can do it. Levels go on to a few
   * more, until one of them shows a change.
   */
  run(casts: readonly Untagged[]): void {
    const graphs = this.variants.map(({ ruleset }) => ruleset.graph);
    let [tagsTried, levelTries] = [false, MOST_CASTS_AT_LEVELS];
    for (const cast of casts) {
      const [circumstance, isReadyMade] = [{ ...cast, tags: [] }, cast.by !== undefined];
      const probes = this.probes(circumstance);
      if (!probes) continue;
      if (cast.holder && this.isIdle(circumstance, probes)) {
        if (isReadyMade) return;
        continue;
      }
      const differences = probes[0].slice().differences(probes[1].slice());
      const differing = differences.flatMap(({ node }) => node ?? []);
      if (!isReadyMade && casts.length > 1 && asksAfterWounds(differing, graphs[1]!)) continue;
      const plain = differences.length > 0 ? this.measure(circumstance) : undefined;
      if (plain === undefined || cast.earlier) continue;
      if (levelTries-- > 0 && this.tryLevels(circumstance, probes[1].slice().contents, differing) && isReadyMade)
        levelTries = 0;
      if (tagsTried) continue;
      tagsTried = isReadyMade;
      this.tryTags(
        circumstance,
        plain,
        tagsRead(
          probes.map((one) => one.slice().contents),
          graphs,
        ),
        tagsRead(differing, graphs),
      );
    }
  }
}
