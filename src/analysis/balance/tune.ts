// Tunes a number in a feature: measures the feature with other values written in its place, and
// finds the one that comes nearest to a target.
import { K, type Span, T } from "../../../grammar/index.ts";
import { compile, embeddedResolver, type Ruleset } from "../../check/index.ts";
import { type Feature, type Graph, indexGraph } from "../../graph/index.ts";
import { closest, fail, keyOf, lineAt, locator, logicalLinesOf, RulesError, type Source } from "../../syntax/index.ts";
import { LIMITS } from "../../util/index.ts";
import type { Balance, Tuning } from "../answers.ts";
import { houseRuleFiles, type RankedKind } from "./kinds.ts";
import type { Row } from "./study.ts";

/** In place of a feature's name: the median of the game's own. */
export const MIDDLE = "middle";
const MAX_VALUES = 7;
/** A value matches if it comes this near to the target, as a share of it, or within the margins. */
const NEAR_SHARE = 0.25;
/** These lines say how a feature is played or described, and not how strong it is. */
const UNTUNED = [K.try, K.answer, K.text];

/** The whole numbers in the house rules' declarations of a feature, or if there are none, in the game's. */
export function numbersIn(feature: Feature, graph: Graph): Span[] {
  const spans = [feature, ...feature.hooks, ...feature.modifiers].map(({ span }) => span);
  const files = spans.map(({ file }) => file);
  const own = files.filter((file) => houseRuleFiles(graph).includes(file));
  return graph.sources
    .filter(({ name }) => (own.length > 0 ? own : files).includes(name))
    .flatMap((source) => {
      const lines = logicalLinesOf(source.text);
      const margin = Math.min(...lines.map(({ indent }) => indent));
      const headingOf = (offset: number): unknown =>
        lines.findLast(({ start, indent }) => start <= offset && indent === margin);
      const headings = spans.filter(({ file }) => file === source.name).map(({ start }) => headingOf(start));
      const locate = locator(source);
      return lines
        .filter(({ start, tokens }) => headings.includes(headingOf(start)) && !UNTUNED.includes(tokens[0]!.tokenType))
        .flatMap(({ tokens }) => tokens.filter(({ tokenType }) => tokenType === T.Whole))
        .map(({ startOffset, image }) => locate(startOffset, startOffset + image.length));
    });
}

/** The name of the feature to match as the rules spell it, or `MIDDLE`. */
export function nameToMatch(asked: string, { name: kind, features }: RankedKind): string {
  const names = features.map(({ name }) => name);
  const key = keyOf(asked.trim().replace(/^\[(.*)\]$/, "$1"));
  const meant = closest(asked, names);
  return (
    [...names, MIDDLE].find((name) => keyOf(name) === key) ??
    fail({
      code: "unknown-name",
      message: `There is no ${kind} called ${asked} to match.`,
      hint: meant ? `Did you mean ${meant}?` : `Name one, or give \`${MIDDLE}\` for the middle of the game's own.`,
    })
  );
}

export function targetOf(name: string, ranking: Balance["ranking"], kind: RankedKind, tuned: string): Tuning["target"] {
  const theirs = ranking.filter(({ names }) => ![tuned, ...kind.own].includes(names[0]!));
  const named = ranking.find(({ names }) => names[0] === name);
  const row = named ?? (name === MIDDLE ? theirs[(theirs.length - 1) >> 1] : undefined);
  if (row) return { name: row.names[0]!, isMiddle: !named, shift: row.shift, margin: row.margin };
  return fail({
    code: "nothing-to-match",
    message:
      name === MIDDLE
        ? `No ${kind.name} of the game's own has a rank here.`
        : `${name} has no rank here, so there is no figure to match.`,
    hint: "Match one that is in the ranking, or measure by another encounter or roll.",
  });
}

/** One object for each file, so that those which do not change are parsed once. */
const skimmedSources = new WeakMap<Graph, Source[]>();

function withValue(graph: Graph, { file, start, end }: Span, value: number): Ruleset | undefined {
  const skimmed = skimmedSources.get(graph) ?? graph.sources.map((source) => ({ ...source, skimmed: true }));
  skimmedSources.set(graph, skimmed);
  const sources = skimmed.map((source) =>
    source.name === file ? { ...source, text: source.text.slice(0, start) + value + source.text.slice(end) } : source,
  );
  return compile(sources, embeddedResolver(sources)).ruleset;
}

type Point = Tuning["values"][number];

/** Between two values that lie on both sides of the target, or else further out past the one that is nearest to it. */
function nextValue(points: readonly Point[], target: number): number | undefined {
  const side = ({ shift }: Point): number => Math.sign(shift - target);
  const at = points.findIndex((point, index) => index > 0 && side(point) !== side(points[index - 1]!));
  if (at > 0) return (points[at - 1]!.value + points[at]!.value) >> 1;
  const lowest = points[0]!;
  const highest = points.at(-1)!;
  return Math.abs(lowest.shift - target) < Math.abs(highest.shift - target) ? lowest.value >> 1 : 2 * highest.value;
}

/** `measure` gives the feature's row under other rules. */
export async function tune(
  graph: Graph,
  row: Pick<Row, "names" | "shift" | "margin">,
  span: Span,
  target: Tuning["target"],
  measure: (ruleset: Ruleset, feature: Feature) => Promise<Row>,
): Promise<Tuning> {
  const name = row.names[0]!;
  const { text } = graph.sources.find((source) => source.name === span.file)!;
  const written = Number(text.slice(span.start, span.end));
  const points: Point[] = [{ value: written, shift: row.shift, margin: row.margin }];
  const tried = new Set([written]);
  const add = async (value: number): Promise<void> => {
    tried.add(value);
    const ruleset = withValue(graph, span, value);
    const feature = ruleset && indexGraph(ruleset.graph).features.get(name);
    try {
      const found = ruleset && feature && (await measure(ruleset, feature));
      if (found) points.push({ value, shift: found.shift, margin: found.margin });
    } catch (error) {
      // A value with which the rules cannot be played, such as a divisor of 0, is no candidate.
      if (!(error instanceof RulesError)) throw error;
    }
    points.sort((a, b) => a.value - b.value);
  };
  const step = Math.max(1, written >> 2);
  for (const value of [written - step, written + step]) if (value > 0) await add(value);
  while (tried.size < MAX_VALUES) {
    const value = nextValue(points, target.shift);
    // A 0 would do away with most rules, which is no way to tune them.
    if (!value || value > LIMITS.number || tried.has(value)) break;
    await add(value);
  }
  const gap = ({ shift }: Point): number => Math.abs(shift - target.shift);
  const [best] = points.toSorted(
    (a, b) => gap(a) - gap(b) || Math.abs(a.value - written) - Math.abs(b.value - written),
  );
  const isNear = gap(best!) <= Math.max(NEAR_SHARE * Math.abs(target.shift), best!.margin + target.margin) + 1e-9;
  return { name, span, line: lineAt(text, span), written, target, values: points, best: best!.value, isNear };
}
