// Warns of rules that can never do anything, and of actions that cost nothing.
import {
  conjuncts,
  type Feature,
  type Formula,
  formulasIn,
  type Graph,
  type Happening,
  type Hook,
  stepsIn,
  tagsReadIn,
  triedBy,
} from "../../graph/index.ts";
import { append, byName } from "../../util/index.ts";
import { structuralKey } from "../load/merge.ts";
import type { Report } from "../report.ts";
import type { SymbolTable } from "../symbols.ts";

/** For a comparison with a constant: the key of its left side, and the inclusive range that it allows. */
function rangeOf(part: Formula): [what: string, low: number, high: number] | undefined {
  if (part.op !== "compare" || part.right.op !== "number") return undefined;
  const { comparison } = part;
  const { value } = part.right;
  const low = comparison === ">" ? value + 1 : comparison === ">=" || comparison === "=" ? value : -Infinity;
  return [
    structuralKey(part.left),
    low,
    comparison === "<" ? value - 1 : comparison === "<=" || comparison === "=" ? value : Infinity,
  ];
}

/** What must all hold for a condition to hold. By De Morgan's law, `not (A or B)` needs `not A` and `not B`. */
const requirementsOf = (condition: Formula): Formula[] =>
  conjuncts(condition).flatMap((part) =>
    part.op === "not" && part.operand.op === "or"
      ? [part.operand.left, part.operand.right].flatMap((operand) => requirementsOf({ op: "not", operand }))
      : [part],
  );

/** Whether the conditions cannot all hold. It is conservative: false means only that no contradiction was found. */
export function contradict(...conditions: (Formula | undefined)[]): boolean {
  const parts = conditions.flatMap((condition) => (condition ? requirementsOf(condition) : []));
  const keyOfTest = (part: Formula): string => structuralKey(part.op === "holds" ? { ...part, has: undefined } : part);
  const asserted = new Set(parts.map(keyOfTest));
  const ranges = new Map<string, [number, number]>();
  const equals = new Map<string, string>();
  return parts.some((part) => {
    if (part.op === "flag") return !part.value;
    if (part.op === "not") return asserted.has(keyOfTest(part.operand));
    if (part.op === "compare" && part.right.op === "feature") {
      const earlier = equals.get(structuralKey(part.left)) ?? part.right.name;
      equals.set(structuralKey(part.left), earlier);
      return earlier !== part.right.name;
    }
    const range = rangeOf(part);
    if (!range) return false;
    const [low, high] = ranges.get(range[0]) ?? [-Infinity, Infinity];
    ranges.set(range[0], [Math.max(low, range[1]), Math.min(high, range[2])]);
    return Math.max(low, range[1]) > Math.min(high, range[2]);
  });
}

/** Which happenings call which, and what each can inherit from its callers. */
class CallGraph {
  private readonly happenings: Map<string, Happening>;
  private readonly subtypes = new Map<string, Happening[]>();
  /** For each event, the happenings whose steps call it, and so pass their tags on. */
  private readonly callers = new Map<string, Happening[]>();
  /** The tags that some line sets by name. */
  private readonly explicitTags = new Set<string>();
  readonly actorless = new Set<string>();
  readonly untargeted = new Set<string>();

  constructor(graph: Graph) {
    this.happenings = byName(graph.happenings);
    for (const happening of graph.happenings) {
      for (const name of happening.lineage) append(this.subtypes, name, happening);
      for (const { name } of happening.tags) this.explicitTags.add(name);
      for (const step of stepsIn(happening.steps))
        if (step.do === "call" && step.inherits) append(this.callers, step.call.happening, happening);
    }
    const steps = stepsIn([graph.happenings, graph.features]);
    const calls = steps.flatMap((step) => (step.do === "call" ? [step.call] : []));
    for (const { name } of [
      ...calls.flatMap(({ tags }) => tags),
      ...steps.flatMap((step) => (step.do === "tag" ? [step] : [])),
    ])
      this.explicitTags.add(name);
    // The Fight has neither actor nor target, and nor do the events inside it that are not given one.
    const targeted = new Set(
      calls.filter(({ target }) => target && target.op !== "target").map(({ happening }) => happening),
    );
    const parts = graph.happenings.filter(({ hasRounds }) => hasRounds);
    for (const { name } of parts) this.actorless.add(name);
    for (const part of parts) {
      this.untargeted.add(part.name);
      for (const step of stepsIn(part.steps)) {
        const inner = step.do === "call" ? this.happenings.get(step.call.happening) : undefined;
        if (
          step.do !== "call" ||
          inner?.sort !== "event" ||
          inner.needsTarget ||
          targeted.has(inner.name) ||
          parts.includes(inner)
        )
          continue;
        if (this.actorless.has(part.name) && step.call.actor?.op === "actor") this.actorless.add(inner.name);
        parts.push(inner);
      }
    }
  }

  /** Whether `tag` names a happening that `watched` can never be, or be called from. */
  neverFrom(watched: string, tag: string): boolean {
    if (!this.happenings.has(tag) || this.explicitTags.has(tag)) return false;
    const origins = new Set(this.subtypes.get(watched));
    for (const origin of origins) {
      // Any happening's steps may change a creature.
      if (origin.becoming !== undefined) return false;
      if (origin.lineage.includes(tag)) return false;
      for (const caller of this.callers.get(origin.name) ?? []) origins.add(caller);
    }
    return true;
  }
}

function whyDead(hook: Hook, feature: Feature, callGraph: CallGraph): [message: string, hint: string] | undefined {
  const { happening, condition } = hook;
  if (contradict(condition))
    return ["its condition cannot hold", "Two parts of it contradict each other. Was one `and` meant to be `or`?"];
  for (const part of condition ? conjuncts(condition) : []) {
    if (part.op === "part" && part.part === "tag" && callGraph.neverFrom(happening, part.name)) {
      return [
        `${happening} never has the tag ${part.name}`,
        `A happening passes its tags only to the events that its own steps start. Hook on to ${part.name} itself, or leave it out.`,
      ];
    }
  }
  if (
    hook.on?.includes("anyone") === false &&
    callGraph.untargeted.has(happening) &&
    !callGraph.actorless.has(happening)
  ) {
    return [`${happening} is not done to anyone`, "Write `by` instead of `on`."];
  }
  if (
    callGraph.actorless.has(happening) &&
    formulasIn([condition, hook.steps]).some((formula) => "owner" in formula && formula.owner?.op === "actor")
  ) {
    return [
      `${happening} has no actor`,
      feature.kind === "rule"
        ? "Put the steps under `for each creature:`, and write `its` for `actor's`."
        : "Write `my` for `actor's`.",
    ];
  }
  return undefined;
}

/** In a game where actions cost a track that refills, a tried action without that cost is most likely a mistake. */
function warnOfFreeActions({ happenings, stats, features }: Graph, report: Report): void {
  const refilled = new Set(stats.filter(({ refills }) => refills !== undefined).map(({ name }) => name));
  const price = happenings.flatMap(({ gate }) => gate.costs).find(({ track }) => refilled.has(track.name))?.track.name;
  const tried = new Set(triedBy(features));
  for (const { name, span, gate } of price === undefined ? [] : happenings) {
    if (!tried.has(name) || gate.costs.some(({ track }) => track.name === price)) continue;
    report.warn(
      span,
      "free-action",
      `${name} costs no ${price}, so it comes on top of a creature's other actions.`,
      `Add \`cost 1 ${price}\`. If it is meant to be free, add \`cost 0 ${price}\`.`,
    );
  }
}

export function warnOfDeadRules(graph: Graph, symbols: SymbolTable, report: Report): void {
  warnOfFreeActions(graph, report);
  const callGraph = new CallGraph(graph);
  for (const feature of graph.features) {
    if (contradict(feature.threshold))
      report.warn(
        feature.span,
        "never-fires",
        `${feature.name} can never hold.`,
        "Two parts of its condition contradict each other.",
      );
    for (const hook of feature.hooks) {
      const reason = whyDead(hook, feature, callGraph);
      if (reason) report.warn(hook.span, "never-fires", `This can never apply: ${reason[0]}.`, reason[1]);
      const ended = hook.steps.findIndex((step) => step.do === "prevent" || step.do === "stop");
      const unreached = ended < 0 ? undefined : hook.steps[ended + 1];
      if (unreached)
        report.warn(
          unreached.span,
          "never-fires",
          `This is never reached, as \`${hook.steps[ended]?.do}\` comes first.`,
          "Move it up.",
        );
    }
  }
  const read = new Set(tagsReadIn([graph.happenings, graph.features]));
  const top = graph.sources.at(-1)?.name;
  for (const { name, span, removed } of symbols.all("tag")) {
    // A tag of the base game may be left unread by what a house rule removes.
    if (read.has(name) || removed || span.file !== top) continue;
    report.warn(
      span,
      "unread-tag",
      `Nothing reads the tag ${name}, so it changes nothing.`,
      `Add a rule that does, such as \`before Test if ${name}: ...\`.`,
    );
  }
}
