// Which names fit at the cursor. A placeholder name (the probe) is put there, the line is finished in the shortest way,
// and the rules are checked. On failing to resolve the probe, the checker reports its scope and the names that it
// looked among. So `add 1 to ` is checked as `add 1 to [‸]`.
import { type Expression, K, type Span, T } from "../../../grammar/index.ts";
import { parseCached, type Scope, quoteName } from "../../check/index.ts";
import { type Graph, indexGraph, OUT } from "../../graph/index.ts";
import { pluralOf } from "../english/voice.ts";
import { periodsOf } from "../periods.ts";
import { rebuildModel, type SemanticModel } from "../service/semantic-model.ts";
import { linesAround, partsOf } from "../service/tree.ts";
import { quoted } from "../spelling.ts";
import { operandSuggestions } from "./operands.ts";
import { type CursorContext, viablePath } from "./context.ts";
import { entitySuggestion, keyword, type Suggestion } from "./suggestion.ts";

const PROBE = "[\u2038]";

/**
 * The checker accepts any happening after `per`, `rolling` or `pick`, but only a period, a roll or an action is of use
 * there.
 */
function isSensible(name: string, rules: readonly string[], { tokens }: CursorContext, graph: Graph): boolean {
  const happening = indexGraph(graph).happenings.get(name);
  const rule = rules.at(-2) ?? "";
  if (!happening) return true;
  if (["frequency", "duration", "trackClause"].includes(rule)) return periodsOf(graph).includes(name);
  if (rule === "watchedNames" && tokens.some(({ tokenType }) => tokenType === K.rolling))
    return happening.thrown.length > 0;
  const picks = rules.includes("tryLine") || tokens.at(-1)?.tokenType === K.pick;
  return rule !== "call" || !picks || happening.sort === "action";
}

const BEFORE_GROUPS = [K.each, K.of, K.from, K.target, K.or, K.my, K.its, T.Possessive, T.Open];

/** The words that name a group, as in `enemies` and `my traits`. */
function groupSuggestions(
  { tokens }: CursorContext,
  rules: readonly string[],
  kinds: readonly string[],
  scope?: Scope,
): Suggestion[] {
  const previous = tokens.at(-1)?.tokenType;
  const isGroup = rules.includes("group") && rules[rules.lastIndexOf("group") + 1] === "expression";
  if (!isGroup || !BEFORE_GROUPS.some((type) => type === previous)) return [];
  const rule = rules[rules.lastIndexOf("group") - 1];
  const isTarget = rule === "memberLine";
  const number = (word: string): string => (isTarget || previous === K.each ? word : pluralOf(word));
  const isOwned = previous === K.my || previous === K.its || previous === T.Possessive;
  const creatureWords = [
    ...["enemy", "ally"].map(number),
    ...(isOwned ? [] : ["hero", "foe"].map(number)),
    ...(isOwned ? [] : isTarget ? ["anyone", "me"] : [number("creature")]),
  ];
  return [
    ...creatureWords.map((label) => keyword(label)),
    ...(isTarget ? [] : kinds).map((kind): Suggestion => ({ label: number(kind), sort: "kind", detail: "kind" })),
    ...(rule === "forEachStep" && !isOwned && scope?.me ? [keyword("my", true)] : []),
  ];
}

export function namesAt(model: SemanticModel, context: CursorContext): Suggestion[] {
  const { source, start, end } = context;
  const viable = viablePath(
    context,
    PROBE,
    context.paths.filter(({ part }) => part.name === T.Name.name),
  );
  if (!viable) return [];
  const isAtCursor = (span: Span): boolean => span.file === source.name && span.end === start + PROBE.length;
  const seen: { candidates?: string[]; at?: Scope; near?: Scope } = {};
  // The condition of a `while` is checked with each line under it, so it is given one.
  const margin = " ".repeat(context.above.length * 2 + 2);
  const body = context.tokens[0]?.image === "while" ? `:\n${margin}give ${OUT}` : "";
  const text = `${source.text.slice(0, start)}${PROBE} ${viable.ending}${body}${source.text.slice(end)}`;
  const probed = rebuildModel(model, new Map([[source.name, text]]), {
    onUnknownName(name, candidates) {
      if (isAtCursor(name.span)) seen.candidates ??= [...candidates()];
    },
    onScope(span, scope) {
      if (
        span.file !== source.name ||
        span.start < start - context.before.length ||
        span.start > start + PROBE.length + viable.ending.length
      )
        return;
      // The innermost formula is checked last. A happening that inherits the line checks it again, which is ignored.
      if (isAtCursor(span) && (!seen.at || seen.at.owner === scope.owner)) seen.at = scope;
      seen.near ??= scope;
    },
  });
  const rewritten = probed.sources.find(({ name }) => name === source.name);
  const { rules } = viable.path;
  if (!probed.draft || !rewritten) return [];
  const { graph, checker } = probed.draft;
  const expressions = partsOf(linesAround(parseCached(rewritten).lines, start).at(-1))
    .slice(1)
    .filter((part): part is Expression => "form" in part && "span" in part && isAtCursor(part.span as Span));
  const scope = seen.at ?? seen.near;
  const groupWords = groupSuggestions(context, rules, checker.symbols.names("kind"), scope);
  if (context.tokens.at(-1)?.tokenType === K.showing) {
    const onCards = graph.stats.flatMap(({ base }) =>
      base.op === "cards" ? base.cards.flatMap(({ symbols }) => symbols) : [],
    );
    return [
      ...checker.symbols.all("symbol").map(entitySuggestion),
      ...[...new Set(onCards)].map((name): Suggestion => ({
        label: quoteName(name),
        sort: "other",
        detail: "on a card",
      })),
    ];
  }
  if (context.tokens[0]?.image === "hand" && context.tokens.at(-1)?.tokenType === K.from)
    return checker.symbols.all("stat").flatMap((stat) => (stat.word === "deck" ? [entitySuggestion(stat)] : []));
  if (context.tokens.at(-1)?.tokenType === K.option && context.above.at(-1)?.form === "example")
    return checker.symbols.all("stat").flatMap((stat) => (stat.word === "option" ? [entitySuggestion(stat)] : []));
  const candidates = seen.candidates ?? [];
  const namesOutcome =
    candidates.length > 0 && candidates.every((name) => checker.symbols.happeningsWithPart(name, "outcome").length > 0);
  const isOnlyGroup = groupWords.length > 0 && !rules.includes("reading") && !rules.includes("source");
  if (scope && expressions.length > 0 && !namesOutcome && !isOnlyGroup)
    return [...groupWords, ...operandSuggestions({ expressions, scope, rules }, context, candidates)];
  const hooks = graph.features.flatMap((feature) => feature.hooks);
  const hookCount = (name: string): number => hooks.filter(({ happening }) => happening === name).length;
  const named = candidates
    .toSorted((a, b) => hookCount(b) - hookCount(a))
    .filter((name) => !name.includes(PROBE.slice(1, -1)) && isSensible(name, rules, context, graph))
    .map((name): Suggestion => {
      if (rules.at(-3) === "answerLine") return { label: quoted(name), sort: "other", detail: "question" };
      const entity = namesOutcome ? undefined : checker.symbols.lookup(name);
      return entity
        ? entitySuggestion(entity)
        : { label: quoteName(name), sort: "part", detail: namesOutcome ? "outcome" : undefined };
    });
  const encounters =
    context.tokens.at(-1)?.tokenType === K.do ? checker.symbols.all("encounter").map(entitySuggestion) : [];
  return [...groupWords, ...named, ...encounters];
}
