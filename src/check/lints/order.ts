// Warns where only their written order decides between two rules.
import type { Span } from "../../../grammar/index.ts";
import {
  asksAnything,
  conjuncts,
  type Feature,
  type Formula,
  formulasIn,
  type Graph,
  type Hook,
  type HookResource,
  indexGraph,
  inHookOrder,
  isHeldSingly,
  namesFor,
  readsOf,
  referencesIn,
  stepsIn,
  tracksSpentBy,
  type Watch,
  writesOf,
} from "../../graph/index.ts";
import { placeOf } from "../../syntax/index.ts";
import { append, byName, known } from "../../util/index.ts";
import { structuralKey } from "../load/merge.ts";
import type { Report } from "../report.ts";
import { contradict } from "./dead-rules.ts";

/** How many earlier rules each rule is compared with. The bound keeps the lint linear in the size of a file. */
const MAX_COMPARED = 50;

interface OrderedRule {
  feature: Feature;
  span: Span;
  condition?: Formula;
}

interface OrderedHook extends OrderedRule {
  hook: Hook;
  lineage: string[];
  reads: Set<HookResource>;
  writes: HookResource[];
  sets: Map<string, string>;
  asks: boolean;
}

function hookConflict(a: OrderedHook, b: OrderedHook): [does: string, hint: string] | undefined {
  if (!a.lineage.includes(b.hook.happening) && !b.lineage.includes(a.hook.happening)) return undefined;
  if (a.hook.timing === "instead" && a.asks === b.asks) {
    return [
      `replace ${b.hook.happening}`,
      "Only the first applies. Give them conditions that cannot both hold, or use `before` and change a value.",
    ];
  }
  const set = [...a.sets].find(([name, amount]) => (b.sets.get(name) ?? amount) !== amount)?.[0];
  if (set !== undefined)
    return [
      `set ${set}`,
      "The one that runs later wins. Use `add` or `limit`, which combine in any order, or conditions that cannot both hold.",
    ];
  const waits = (reader: OrderedHook, writer: OrderedHook): boolean =>
    writer.writes.some((resource) => reader.reads.has(resource));
  if (a.asks === b.asks && waits(a, b) && waits(b, a))
    return [
      "read what the other changes",
      "They run in the order written. To settle it, let one of them not read what the other changes.",
    ];
  return undefined;
}

/** `if Amount > 0` looks harmless, but it reads the value, and so puts a free reduction behind the game's armour. */
function warnOfLateReduction(hook: Hook, { features }: Graph, report: Report): void {
  const [step] = hook.steps;
  if (step?.do !== "modify" || hook.steps.some((one) => one.do !== "modify")) return;
  if (step.operation !== "subtract" && step.operation !== "divide") return;
  if (hook.gate.frequency || hook.gate.costs.length > 0) return;
  const isValue = (one: Formula): boolean => one.op === "part" && one.part === "value" && one.name === step.name;
  const isGuard = (one: Formula): boolean =>
    one.op === "compare" &&
    one.comparison === ">" &&
    isValue(one.left) &&
    one.right.op === "number" &&
    !one.right.value;
  if (formulasIn(hook).filter(isValue).length !== 1 || !formulasIn(hook.condition).some(isGuard)) return;
  for (const { name, hooks } of features)
    for (const other of hooks) {
      const isAhead = other.layer < hook.layer && other.happening === hook.happening && other.timing === hook.timing;
      const [spent] = isAhead && !asksAnything(other) && formulasIn(other).some(isValue) ? tracksSpentBy(other) : [];
      if (spent !== undefined && !contradict(other.condition, hook.condition))
        return report.warn(
          hook.span,
          "order-matters",
          `This reads ${step.name}, and so runs after ${name}, which spends ${spent} on what this would have stopped.`,
          `Leave out \`${step.name} > 0\`, and this runs first.`,
        );
    }
}

/** One line gives a condition and a later one asks for it, but the values that they read put the later one first. */
function warnOfSwappedLines({ hooks }: Feature, graph: Graph, report: Report): void {
  const givenBy = ({ steps }: Hook): string[] => [...namesFor("gives feature", referencesIn(steps))];
  hooks.forEach((asker, at) => {
    const asked = formulasIn(asker.condition).flatMap((part) => (part.op === "feature" ? [part.name] : []));
    const happening = known(indexGraph(graph).happenings.get(asker.happening));
    for (const giver of asked.length > 0 ? hooks.slice(Math.max(0, at - MAX_COMPARED), at) : []) {
      const gift = giver.happening === asker.happening && givenBy(giver).find((name) => asked.includes(name));
      if (
        gift &&
        giver.timing === asker.timing &&
        inHookOrder([{ hook: giver }, { hook: asker }], asker.timing, happening, graph)[0]?.hook === asker
      )
        report.warn(
          asker.span,
          "order-matters",
          `This runs before line ${giver.span.line}, which gives the ${gift} that it asks about.`,
          `Hooks that change a value run before those that read it. Put these steps under line ${giver.span.line} as well.`,
        );
    }
  });
}

/** `if Amount >= 2: set Amount to 1` is meant as a cap, but what other rules add still goes on top of a `set`. */
function warnOfSetAsCap({ condition, steps }: Hook, report: Report): void {
  for (const step of stepsIn(steps)) {
    if (step.do !== "modify" || step.operation !== "set" || step.amount.op !== "number") continue;
    const cap = step.amount.value;
    const isAbove = (test: Formula): boolean =>
      test.op === "compare" &&
      test.left.op === "part" &&
      test.left.name === step.name &&
      test.right.op === "number" &&
      (test.comparison === ">" ? test.right.value >= cap : test.comparison === ">=" && test.right.value > cap);
    if (condition && conjuncts(condition).some(isAbove))
      report.warn(
        step.span,
        "set-as-cap",
        `What other rules add to ${step.name} still goes on top of this, so it may stay above ${cap}.`,
        `Write \`limit ${step.name} to at most ${cap}\`.`,
      );
  }
}

export function warnOfOrder(graph: Graph, report: Report): void {
  const happenings = byName(graph.happenings);

  function compare<Rule extends OrderedRule>(
    groups: Map<string, Rule[]>,
    sameHolder: (a: Rule, b: Rule) => boolean,
    conflict: (a: Rule, b: Rule) => [string, string] | undefined,
  ): void {
    for (const rules of groups.values()) {
      rules.sort((a, b) => a.span.start - b.span.start);
      rules.forEach((later, index) => {
        for (const earlier of rules.slice(Math.max(0, index - MAX_COMPARED), index)) {
          const areExclusive =
            earlier.feature !== later.feature &&
            earlier.feature.kind === later.feature.kind &&
            isHeldSingly(graph, later.feature.kind) &&
            sameHolder(earlier, later);
          // One feature's own lines are in the order that its author chose.
          const found =
            areExclusive || earlier.feature === later.feature || earlier.span === later.span
              ? undefined
              : conflict(earlier, later);
          if (!found || contradict(earlier.condition, later.condition)) continue;
          return report.warn(
            later.span,
            "order-matters",
            `${later.feature.name} and ${earlier.feature.name} (${placeOf(earlier.span)}) both ${found[0]}, so their order matters.`,
            found[1],
          );
        }
      });
    }
  }

  const sets = new Map<string, (OrderedRule & { stat: string; amount: string })[]>();
  const hooks = new Map<string, OrderedHook[]>();
  for (const feature of graph.features) {
    for (const { stat, index, operation, amount, condition, span } of feature.modifiers) {
      if (operation === "set")
        append(sets, structuralKey([span.file, stat, index]), {
          feature,
          span,
          condition,
          stat,
          amount: structuralKey(amount),
        });
    }
    warnOfSwappedLines(feature, graph, report);
    for (const hook of feature.hooks) {
      if (hook.layer > 0 && hook.layer === graph.sources.length - 1) {
        warnOfLateReduction(hook, graph, report);
        warnOfSetAsCap(hook, report);
      }
      const happening = known(happenings.get(hook.happening));
      const { lineage } = happening;
      const settings = stepsIn(hook.steps).flatMap((step) =>
        step.do === "modify" && step.operation === "set" ? [[step.name, structuralKey(step.amount)] as const] : [],
      );
      const rule = {
        feature,
        hook,
        lineage,
        span: hook.span,
        condition: hook.condition,
        reads: readsOf(hook, happening),
        writes: writesOf(hook),
        sets: new Map(settings),
        asks: asksAnything(hook),
      };
      if (hook.timing === "instead" || rule.writes.length > 0)
        append(hooks, structuralKey([hook.span.file, hook.timing, lineage.at(-1)]), rule);
    }
  }
  const hint = "For a creature with both, the later one wins. Use `add` or `limit`, which combine in any order.";
  compare(
    sets,
    () => true,
    (a, b) => (a.amount === b.amount ? undefined : [`set ${b.stat}`, hint]),
  );
  const isOnlyMe = (watch?: Watch): boolean => watch?.length === 1 && watch[0] === "me";
  const onlyMine = (a: Hook, b: Hook, role: "by" | "on"): boolean => isOnlyMe(a[role]) && isOnlyMe(b[role]);
  compare(hooks, (a, b) => onlyMine(a.hook, b.hook, "by") || onlyMine(a.hook, b.hook, "on"), hookConflict);
}
