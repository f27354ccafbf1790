// The triggers that watch harm itself, whichever rule deals it: a wound, a defeat, and a change of a track of life.
import { givesOut, type Graph } from "../../graph/index.ts";
import type { BlankOption } from "./phrase.ts";
import { harmedTracksOf } from "./queries.ts";

/** The verbs of a hook that has two creatures and no name. Each stands as a trigger's `what`. */
export const WOUND = "wound";
export const DEFEAT = "defeat";

export const isHarmVerb = (what: string): boolean => what === WOUND || what === DEFEAT;

/** The tracks that harm lowers, and of which each creature has one. */
export function lifeTracksOf(graph: Graph): string[] {
  const harmed = harmedTracksOf(graph);
  return graph.stats.flatMap(({ name, shared, per }) =>
    harmed.includes(name) && !shared && per === undefined ? name : [],
  );
}

export const watchesHarm = ({ graph, what }: { graph: Graph; what: string }): boolean =>
  isHarmVerb(what) || lifeTracksOf(graph).includes(what);

export function harmWatchables(graph: Graph): BlankOption[] {
  const tracks = lifeTracksOf(graph);
  const canFall = graph.features.some((feature) => feature.threshold && givesOut(feature));
  return [
    ...(canFall && tracks.length > 0
      ? [
          { label: "Wounding someone", source: WOUND },
          { label: "Defeating someone", source: DEFEAT },
        ]
      : []),
    ...tracks.map((name) => ({ label: name, source: name })),
  ].map((option) => ({ ...option, group: "Harm, from any rule" }));
}

/** By the id of a phrase for whom: who does it, and to whom. */
const PARTIES: Record<string, [by: string, on: string]> = {
  "by anyone": ["anyone", "anyone"],
  "by me": ["I", "an enemy"],
  "on me": ["an enemy", "me"],
  "by ally": ["an ally", "an enemy"],
  "on ally": ["an enemy", "an ally"],
  "by enemy": ["an enemy", "anyone"],
  "on enemy": ["anyone", "an enemy"],
  "by hero": ["a hero", "a foe"],
  "on hero": ["anyone", "a hero"],
  "by foe": ["a foe", "a hero"],
  "on foe": ["anyone", "a foe"],
};

/** Such as `after I defeat an enemy`. */
export function harmHeading(verb: string, watch: string): string {
  const [by, on] = PARTIES[watch]!;
  return `after ${by} ${verb}${by === "I" ? "" : "s"} ${on}`;
}

/** A heading that was written with or without its articles, as `harmHeading` would write it. */
export const withArticles = (bare: string): string =>
  bare.replace(/ (?=ally|enemy)/g, " an ").replace(/ (?=hero|foe)/g, " a ");
