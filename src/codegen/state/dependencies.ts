// What a formula about one creature depends on, so that a change to anything else need not have it worked out again.
import { type Formula, formulasIn } from "../../graph/index.ts";
import type { Layout } from "../../vm/index.ts";

/** The stats, tracks and features that these formulas read, however indirectly. Undefined unless all are the creature's own. */
export function dependenciesOf(formulas: readonly (Formula | undefined)[], layout: Layout): Set<string> | undefined {
  const { features } = layout.reach;
  const names = new Set<string>();
  const addOwn = (parts: unknown): boolean =>
    formulasIn(parts).every((formula) => {
      if (formula.op === "stat" || formula.op === "feature") names.add(formula.name);
      if ("owner" in formula && formula.owner && formula.owner.op !== "me") return false;
      return formula.op === "holds"
        ? formula.feature.op === "feature"
        : !["over", "held", "place"].includes(formula.op);
    });
  if (!addOwn(formulas)) return undefined;
  for (const name of names) {
    const stat = layout.stats.get(name);
    const own = features.find((one) => one.name === name);
    const parts: unknown[] = [
      stat,
      own?.threshold,
      layout.templates.map(({ build }) => build.values.filter((value) => value.stat === name)),
    ];
    for (const other of features) {
      const bearing = [
        ...other.modifiers.filter((one) => one.stat === name),
        ...other.gives.filter((gift) => gift.feature === name),
      ];
      if (bearing.length > 0 || (own && other.kind === own.kind && layout.isHeldSingly(own.kind)))
        names.add(other.name);
      parts.push(bearing);
    }
    // A feature that lasts `while` something holds can end through any change at all.
    if (stat?.shared || layout.reach.conditional.has(name)) return undefined;
    if (stat?.within !== undefined) names.add(stat.within);
    if (!addOwn(parts)) return undefined;
  }
  return names;
}
