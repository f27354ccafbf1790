// Finds the rolls whose odds differ between two rulesets, and in which circumstances. For each test, action and table
// that a difference can reach, it tries the ready-made creatures, the features that differ, and the tags that its rules
// read, alone and two at a time. A finding is kept only if no simpler circumstance gives the same figures.
import { rollScene } from "../check/scenes.ts";
import type { Feature, Graph, Happening, Scene } from "../graph/graph.ts";
import { indexOf } from "../graph/index-of.ts";
import { formulasIn } from "../graph/walk.ts";
import { alwaysHeld } from "../run/reach.ts";
import { listed, RulesError } from "../syntax/diagnostic.ts";
import type { Change, Comparison } from "./answers.ts";
import { partsOf, signatureOf, unmatched } from "./differences.ts";
import { ALLOWED, type Figures, figuresOf, RESULT } from "./figures.ts";
import type { Variant } from "./requests.ts";

/** These keep the search short where two rulesets have little in common. */
const [MOST_CASTS, MOST_FEATURES, MOST_TAGS] = [10, 12, 12];
const ROUNDING = 1e-8;

interface Cast {
  by?: string;
  on?: string;
}

interface Circumstance extends Cast {
  holder?: { feature: string; role: "actor" | "target" };
  tags: string[];
}

type Both<T> = readonly [before: T, after: T];

const has = ({ features }: Graph, name: string): boolean => features.some((one) => one.name === name && !one.removed);
const isHeld = (feature: Feature): boolean => !feature.removed && !alwaysHeld(feature) && !feature.threshold;

/** Nobody in particular; then the first of each side of each encounter, both ways round; then any creature that differs. */
function castsOf([before, after]: Both<Graph>): Cast[] {
  const known = (name: string): boolean => indexOf(before).creatures.has(name) && indexOf(after).creatures.has(name);
  const duels = after.encounters.flatMap(({ cast }) => {
    const [by, on] = [1, 2].map((side) =>
      cast
        .filter((one) => one.side === side)
        .flatMap(({ name }) => [name, name.replace(/ \d+$/, "")])
        .find(known),
    );
    return by && on ? [{ by, on }] : [];
  });
  const [first] = duels;
  const changed = [...new Set(unmatched(before.creatures, after.creatures).map(({ name }) => name))].filter(known);
  const heroes = after.encounters.flatMap(({ cast }) =>
    cast.filter(({ side, name }) => side === 1 && known(name) && !duels.some(({ by }) => by === name)),
  );
  const all: Cast[] = [
    ...duels
      .flatMap(({ by, on }) => [
        { by, on },
        { by: on, on: by },
      ])
      .slice(0, MOST_CASTS),
    ...[...heroes.map(({ name }) => name), ...changed].slice(0, MOST_CASTS).map((by) => ({ by, on: first?.on })),
    ...changed.slice(0, MOST_CASTS).map((on) => ({ by: first?.by, on })),
  ];
  return [{}, ...new Map(all.map((cast) => [`${cast.by}\n${cast.on}`, cast])).values()];
}

/** Those that differ, and those that a part which differs asks about. */
function featuresOfNote([before, after]: Both<Graph>): string[] {
  const changed = unmatched(before.features, after.features);
  const parts = [
    unmatched(
      before.features.flatMap(({ hooks }) => hooks),
      after.features.flatMap(({ hooks }) => hooks),
    ),
    unmatched(before.happenings, after.happenings),
  ];
  const named = formulasIn(parts).flatMap((one) =>
    one.op === "holds" && one.feature.op === "feature" ? [one.feature.name] : [],
  );
  const held = new Set(after.features.filter(isHeld).map(({ name }) => name));
  return [...new Set([...changed.map(({ name }) => name), ...named])]
    .filter((name) => held.has(name))
    .slice(0, MOST_FEATURES);
}

const tagsRead = (parts: unknown, { tags }: Graph): string[] => {
  const read = new Set(formulasIn(parts).flatMap((one) => (one.op === "part" && one.part === "tag" ? [one.name] : [])));
  return tags.filter((tag) => read.has(tag));
};

const textOf = (figures: Both<Figures>): string =>
  JSON.stringify(
    figures.map(({ measures }) => [...measures].map(([name, { amount }]) => `${name} ${amount.toFixed(8)}`).sort()),
  );

class Search {
  readonly changes: Change[] = [];
  tooLarge = false;
  private readonly variants: Both<Variant>;
  private readonly happenings: Both<Happening>;
  /** Of a table that is as it was, the total says nothing. */
  private readonly rollsAlike: boolean;
  private readonly found: (Change & { circumstance: Circumstance })[] = [];

  constructor(variants: Both<Variant>, happenings: Both<Happening>) {
    this.variants = variants;
    this.happenings = happenings;
    this.rollsAlike =
      happenings[1].sort === "table" && signatureOf(happenings[0].steps) === signatureOf(happenings[1].steps);
  }

  private scenes({ by, on, holder, tags }: Circumstance): Both<Scene> | undefined {
    const sceneOf = (side: 0 | 1): Scene => {
      const [{ ruleset, options }, { name, within, needsTarget }] = [this.variants[side], this.happenings[side]];
      const { graph } = ruleset;
      const who = (creature: string | undefined, role: string, ...more: (string | undefined)[]): string =>
        [
          creature,
          ...[holder?.role === role ? holder.feature : undefined, ...more].filter((one) => one && has(graph, one)),
        ]
          .flatMap((one) => (one ? [`[${one}]`] : []))
          .join(", ");
      const aimed = needsTarget || holder?.role === "target";
      return rollScene(ruleset, {
        what: `[${name}]`,
        options,
        by: who(by, "actor", within),
        on: aimed ? who(on, "target") : undefined,
        with: tags
          .filter((tag) => graph.tags.includes(tag))
          .map((tag) => `[${tag}]`)
          .join(", "),
      }).scene;
    };
    try {
      return [sceneOf(0), sceneOf(1)];
    } catch (error) {
      if (error instanceof RulesError) return undefined;
      throw error;
    }
  }

  private note(circumstance: Circumstance, [before, after]: Both<Figures>): void {
    const { by, on, holder, tags } = circumstance;
    const { name, needsTarget } = this.happenings[1];
    const measures =
      before.measures.has(ALLOWED) === after.measures.has(ALLOWED)
        ? new Map([...before.measures, ...after.measures])
        : new Map([[ALLOWED, { unit: "chance" as const }]]);
    for (const [measure, { unit }] of measures) {
      const [was, is] = [before, after].map((figures) => figures.measures.get(measure)?.amount ?? 0) as [
        number,
        number,
      ];
      const isKnown = (earlier: (typeof this.found)[number]): boolean =>
        earlier.measure === measure &&
        Math.abs(earlier.after - earlier.before - (is - was)) < ROUNDING &&
        (Math.abs(earlier.before - was) < ROUNDING || earlier.circumstance.tags.join() === tags.join()) &&
        (!earlier.circumstance.holder || earlier.circumstance.holder.feature === holder?.feature);
      if (Math.abs(is - was) < ROUNDING || (measure === RESULT && this.rollsAlike) || this.found.some(isKnown))
        continue;
      const circumstances = [
        by && `by ${by}`,
        on && needsTarget && `on ${on}`,
        holder && `${holder.role} has ${holder.feature}`,
        tags.length > 0 && `with ${listed(tags, "and")}`,
      ].filter((words) => typeof words === "string");
      const change: Change = {
        name,
        also: [],
        circumstances,
        measure,
        unit,
        before: was,
        after: is,
        method: before.bounded || after.bounded ? "bounded" : "exact",
      };
      this.changes.push(change);
      this.found.push({ ...change, circumstance });
    }
  }

  /** Returns the figures as text, so that circumstances which come to the same can be told. */
  private measure(circumstance: Circumstance, scenes = this.scenes(circumstance)): string | undefined {
    const [before, after] = scenes
      ? ([0, 1] as const).map((side) =>
          figuresOf(this.variants[side].ruleset.graph, scenes[side], this.happenings[side]),
        )
      : [];
    if (!before || !after) return undefined;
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

  run(casts: readonly Cast[], holder?: Circumstance["holder"]): void {
    const [before, after] = this.variants.map(({ ruleset }) => ruleset.graph) as [Graph, Graph];
    let tagsTried = false;
    for (const [index, cast] of casts.entries()) {
      const circumstance = { ...cast, holder, tags: [] };
      const scenes = this.scenes(circumstance);
      if (!scenes) continue;
      const parts = [partsOf(before, scenes[0]), partsOf(after, scenes[1])] as const;
      const differing = unmatched(...parts);
      if (differing.length === 0 || (holder && this.idleHolder(circumstance, parts[1]))) continue;
      const plain = this.measure(circumstance, scenes);
      // Tags are tried on nobody in particular, and on the first ready-made creature that can do it.
      if (plain === undefined || tagsTried) continue;
      tagsTried = index > 0;
      const all = [...new Set([...tagsRead(parts[1], after), ...tagsRead(parts[0], before)])];
      this.tryTags(circumstance, plain, all, [
        ...new Set([...tagsRead(differing, after), ...tagsRead(differing, before)]),
      ]);
    }
  }

  /** The feature brings nothing to this happening, and nothing here asks about it. */
  private idleHolder({ holder, ...circumstance }: Circumstance, parts: readonly object[]): boolean {
    const bare = this.scenes(circumstance)?.[1];
    const brought = bare ? unmatched(parts.slice(1), partsOf(this.variants[1].ruleset.graph, bare).slice(1)) : parts;
    return (
      brought.length === 0 && !formulasIn(parts).some((one) => one.op === "feature" && one.name === holder?.feature)
    );
  }
}

/** Chances come before means, as the two cannot be held against each other. */
export const largestFirst = (a: Change, b: Change): number => {
  if (a.unit !== b.unit) return a.unit === "chance" ? -1 : 1;
  const larger = Math.abs(b.after - b.before) - Math.abs(a.after - a.before);
  return Math.abs(larger) < ROUNDING ? 0 : larger;
};

export function compareRolls(before: Variant, after: Variant): Pick<Comparison, "rolls" | "skipped"> {
  const graphs = [before.ruleset.graph, after.ruleset.graph] as const;
  const [casts, features] = [castsOf(graphs), featuresOfNote(graphs)];
  const [rolls, skipped] = [new Map<string, Change>(), [] as string[]];
  for (const happening of graphs[1].happenings) {
    const earlier = indexOf(graphs[0]).happenings.get(happening.name);
    if (!earlier || happening.sort === "event" || happening.removed || earlier.removed) continue;
    const search = new Search([before, after], [earlier, happening]);
    const some = happening.needsTarget ? casts : [...new Map(casts.map(({ by }) => [by, { by }])).values()];
    search.run(some);
    for (const feature of features)
      for (const role of happening.needsTarget ? (["actor", "target"] as const) : (["actor"] as const))
        search.run(some, { feature, role });
    if (search.tooLarge) skipped.push(`${happening.name} has too many ways to fall in some circumstances.`);
    for (const change of search.changes) {
      const key = JSON.stringify([
        change.circumstances,
        change.measure,
        change.before.toFixed(8),
        change.after.toFixed(8),
      ]);
      if (rolls.has(key)) rolls.get(key)!.also.push(change.name);
      else rolls.set(key, change);
    }
  }
  return { rolls: [...rolls.values()].sort(largestFirst), skipped };
}
