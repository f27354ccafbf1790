// Warnings of two rules in one file of which only their order decides between them.
import type { Span } from "../../../grammar/index.ts";
import {
  asksAnything,
  type Feature,
  type Formula,
  type Graph,
  type Hook,
  type HookResource,
  isHeldSingly,
  readsOf,
  stepsIn,
  type Watch,
  writesOf,
} from "../../graph/index.ts";
import { placeOf } from "../../syntax/index.ts";
import { append, byName, known } from "../../util/index.ts";
import { wordsOf } from "../load/merge.ts";
import type { Report } from "../report.ts";
import { contradict } from "./dead-rules.ts";

/** How many earlier rules each is compared with, so that a huge file is not compared with itself all over. */
const MOST_RIVALS = 50;

interface OrderClaim {
  feature: Feature;
  span: Span;
  condition?: Formula;
}

interface HookClaim extends OrderClaim {
  hook: Hook;
  lineage: string[];
  reads: Set<HookResource>;
  writes: HookResource[];
  sets: Map<string, string>;
  asks: boolean;
}

function hookClash(a: HookClaim, b: HookClaim): [does: string, hint: string] | undefined {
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
  const waits = (one: HookClaim, other: HookClaim): boolean => other.writes.some((thing) => one.reads.has(thing));
  if (a.asks === b.asks && waits(a, b) && waits(b, a))
    return [
      "read what the other changes",
      "They run in the order written. To settle it, let one of them not read what the other changes.",
    ];
  return undefined;
}

export function warnOfOrder(graph: Graph, report: Report): void {
  const happenings = byName(graph.happenings);

  function compare<C extends OrderClaim>(
    groups: Map<string, C[]>,
    sameHolder: (a: C, b: C) => boolean,
    clash: (a: C, b: C) => [string, string] | undefined,
  ): void {
    for (const claims of groups.values()) {
      claims.sort((a, b) => a.span.start - b.span.start);
      claims.forEach((later, index) => {
        for (const earlier of claims.slice(Math.max(0, index - MOST_RIVALS), index)) {
          const apart =
            earlier.feature !== later.feature &&
            earlier.feature.kind === later.feature.kind &&
            isHeldSingly(graph, later.feature.kind) &&
            sameHolder(earlier, later);
          // One feature's own lines are in the order that its author chose.
          const found =
            apart || earlier.feature === later.feature || earlier.span === later.span
              ? undefined
              : clash(earlier, later);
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

  const sets = new Map<string, (OrderClaim & { stat: string; amount: string })[]>();
  const hooks = new Map<string, HookClaim[]>();
  for (const feature of graph.features) {
    for (const { stat, index, operation, amount, condition, span } of feature.modifiers) {
      if (operation === "set")
        append(sets, wordsOf([span.file, stat, index]), { feature, span, condition, stat, amount: wordsOf(amount) });
    }
    for (const hook of feature.hooks) {
      const happening = known(happenings.get(hook.happening));
      const { lineage } = happening;
      const settings = stepsIn(hook.steps).flatMap((step) =>
        step.do === "modify" && step.operation === "set" ? [[step.name, wordsOf(step.amount)] as const] : [],
      );
      const claim = {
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
      if (hook.timing === "instead" || claim.writes.length > 0)
        append(hooks, wordsOf([hook.span.file, hook.timing, lineage.at(-1)]), claim);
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
  compare(hooks, (a, b) => onlyMine(a.hook, b.hook, "by") || onlyMine(a.hook, b.hook, "on"), hookClash);
}
