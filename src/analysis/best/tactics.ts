// Found tactics as rules: the text that a user can keep, and a graph compiled from that same text.
import { compile, embeddedResolver, quoteName } from "../../check/index.ts";
import {
  alwaysHeld,
  type CastMember,
  DEFAULT_TACTIC,
  type Feature,
  type Graph,
  indexGraph,
  type Scene,
  signatureOf,
  unnumbered,
} from "../../graph/index.ts";
import { keyOf, RulesError, type Source } from "../../syntax/index.ts";
import { append } from "../../util/index.ts";
import { isTry, lineText, type Play, type TacticLine } from "./lines.ts";
import { questionsIn } from "./terms.ts";

const FILE = "(found tactics)";

/** The features of a build, and those that they give. */
export function featuresOf({ build }: CastMember, graph: Graph): Feature[] {
  const names = new Set(build.features);
  for (const name of names)
    for (const { feature } of indexGraph(graph).features.get(name)?.gives ?? []) names.add(feature);
  return graph.features.filter(({ name }) => names.has(name));
}

const ownTactic = (member: CastMember, graph: Graph): Feature | undefined =>
  featuresOf(member, graph).find((feature) => feature.kind === "tactic" && !alwaysHeld(feature));

/**
 * An empty tactic for each set of like creatures on these sides. A creature holds one tactic at a time, so one whose own
 * tactic does more than choose cannot be given another.
 */
export function playAsWritten(graph: Graph, { cast }: Scene, sides: readonly number[]): Play {
  const alike = new Map<string, number[]>();
  cast.forEach((member, index) => {
    const own = ownTactic(member, graph);
    if (sides.includes(member.side) && (!own || own.hooks.length + own.modifiers.length + own.gives.length === 0))
      append(alike, `${member.side} ${signatureOf(member.build)}`, index);
  });
  return [...alike.values()].map((members) => ({ members, lines: [] }));
}

/** A game with no tactic attacks the first enemy. Once it has one, that must be said. */
function impliedTries({ features, happenings }: Graph): string[] {
  if (features.some(({ kind }) => kind === "tactic")) return [];
  return happenings
    .filter(
      ({ sort, target, removed }) =>
        sort === "action" && !removed && target?.of === "creatures" && target.crowds.includes("enemy"),
    )
    .map(({ name }) => `try ${quoteName(name)}`);
}

/** The lines under the heading. They repeat what the creature's own tactic said, since they take its place. */
function bodyOf(lines: readonly TacticLine[], member: CastMember, graph: Graph): string[] {
  const written = ({ span }: Pick<Feature, "span">): string =>
    graph.sources
      .find(({ name }) => name === span.file)!
      .text.slice(span.start, span.end)
      .replace(/\s*(?:#[^\r\n]*)?[\r\n]\s*/g, " ");
  const own = ownTactic(member, graph);
  const tries = lines.filter(isTry);
  const spare = tries.filter((line) => line.spare);
  const answered = new Set(lines.flatMap((line) => (isTry(line) ? [] : [line.question])));
  const hooks = graph.features.flatMap((feature) => feature.hooks.map((hook) => ({ feature, hook })));
  const ownAnswers = (own ? questionsIn(graph, { happenings: graph.happenings, hooks }) : []).flatMap(({ question }) =>
    answered.has(question.label) ? [] : question.answers.filter(({ source }) => source === own?.name).slice(0, 1),
  );
  const others = [
    ...featuresOf(member, graph).filter(({ kind }) => kind !== "tactic"),
    ...graph.features.filter(alwaysHeld).toSorted((a, b) => Number(a.kind === "tactic") - Number(b.kind === "tactic")),
  ];
  const beforeSpare =
    spare.length > 0 ? [...others.flatMap((feature) => feature.tries.map(written)), ...impliedTries(graph)] : [];
  return [
    ...new Set([
      ...tries.filter((line) => !line.spare).map(lineText),
      ...(own?.tries ?? []).map(written),
      ...beforeSpare,
      ...spare.map(lineText),
      ...lines.filter((line) => !isTry(line)).map(lineText),
      ...ownAnswers.map(written),
    ]),
  ];
}

const declaration = (name: string, body: readonly string[]): string =>
  `tactic ${quoteName(name)}:\n${body.map((line) => `  ${line}\n`).join("")}`;

function impliedDefault(graph: Graph): string {
  const tries = impliedTries(graph);
  return tries.length > 0 ? `${declaration(DEFAULT_TACTIC, tries)}\n` : "";
}

/** `Way of Brun`, or if that is taken, `Way of Brun II`. */
function freeName(member: CastMember, graph: Graph, taken: readonly string[]): string {
  const declared = [...graph.features, ...graph.happenings, ...graph.stats, ...graph.creatures, ...graph.dice];
  const names = new Set([...declared.map(({ name }) => name), ...graph.tags, ...taken].map(keyOf));
  const stem = `Way of ${unnumbered(member.name).replace(/[[\]]/g, "")}`;
  const suffixes = ["", " II", " III", " IV", " V"];
  for (let count = 0; ; count++) {
    const name = stem + (suffixes[count] ?? ` ${count + 1}`);
    if (!names.has(keyOf(name))) return name;
  }
}

/** A name for each tactic of a play that has lines, and the rules that declare them all. */
export function rulesOfPlay(play: Play, graph: Graph, { cast }: Scene): { names: string[]; texts: string[] } {
  const names: string[] = [];
  const texts = play.map(({ members, lines }, index) => {
    const member = cast[members[0]!]!;
    names.push(freeName(member, graph, names));
    return (index === 0 ? impliedDefault(graph) : "") + declaration(names.at(-1)!, bodyOf(lines, member, graph));
  });
  return { names, texts };
}

/** One object for each file, so that it is parsed once. */
const sourcesByGraph = new WeakMap<Graph, Source[]>();

/** The graph with these tactics declared, and the name of each. One that does not compile has no name. */
function compileTactics(graph: Graph, bodies: readonly string[][]): { graph: Graph; names: (string | undefined)[] } {
  const sources = sourcesByGraph.get(graph) ?? graph.sources.map((source) => ({ ...source, skimmed: true }));
  sourcesByGraph.set(graph, sources);
  const names: (string | undefined)[] = bodies.map((_, index) => `${FILE} ${sources.length}.${index + 1}`);
  const file = `${FILE} ${sources.length}`;
  for (;;) {
    let text = impliedDefault(graph);
    const starts = bodies.map((body, index) => {
      const start = text.length;
      if (names[index] !== undefined) text += declaration(names[index], body);
      return start;
    });
    const all = [...sources, { name: file, text }];
    const { ruleset, diagnostics } = compile(all, embeddedResolver(all));
    if (ruleset) return { graph: ruleset.graph, names };
    const faulty = diagnostics.flatMap(({ severity, span }) =>
      severity === "error" && span?.file === file ? [starts.findLastIndex((start) => start <= span.start)] : [],
    );
    if (!faulty.some((index) => names[index] !== undefined)) throw new RulesError(diagnostics, all);
    for (const index of faulty) names[index] = undefined;
  }
}

/**
 * Each scene with its creatures holding the tactics of its play, and one graph for them all. A scene is undefined if a
 * line cannot stand where its question is asked.
 */
export function withPlays(
  graph: Graph,
  versions: readonly { scene: Scene; play: Play }[],
): { graph: Graph; scenes: (Scene | undefined)[] } {
  const bodies = new Map<string, number>();
  const assigned = versions.map(({ scene, play }) =>
    play.flatMap(({ members, lines }) => {
      if (lines.length === 0) return [];
      const key = bodyOf(lines, scene.cast[members[0]!]!, graph).join("\n");
      if (!bodies.has(key)) bodies.set(key, bodies.size);
      return [{ members, body: bodies.get(key)! }];
    }),
  );
  if (bodies.size === 0) return { graph, scenes: versions.map(({ scene }) => scene) };
  const compiled = compileTactics(
    graph,
    [...bodies.keys()].map((key) => key.split("\n")),
  );
  const scenes = versions.map(({ scene }, version) => {
    const tactics = assigned[version]!;
    if (tactics.some(({ body }) => compiled.names[body] === undefined)) return undefined;
    const cast = scene.cast.map((member, index) => {
      const name = compiled.names[tactics.find(({ members }) => members.includes(index))?.body ?? -1];
      if (name === undefined) return member;
      const others = member.build.features.filter((held) => indexGraph(graph).features.get(held)?.kind !== "tactic");
      return { ...member, build: { ...member.build, features: [...others, name] } };
    });
    return { ...scene, cast };
  });
  return { graph: compiled.graph, scenes };
}
