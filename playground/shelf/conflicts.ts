// Where two house rules in play decide the same thing, and which of them has its way.
import { type Graph, type Operation, type Span, stepsIn } from "../engine/page.ts";

export interface Conflict {
  /** Such as `Harm of Attack`. */
  about: string;
  winner: Span;
  loser: Span;
  /**
   * Why the winner wins: it is the later of two `set` lines, it changes the loser's figure, or it is the first `instead
   * of`.
   */
  by: "order" | "change" | "instead";
}

/** A line that decides a value, a stat or a happening, rather than adding to it. */
interface Claim {
  span: Span;
  how: "base" | "set" | "limit" | "instead";
}

/** Sums and products combine with anything, so they decide nothing. */
const CLAIMS: Partial<Record<Operation, Claim["how"]>> = { set: "set", "at least": "limit", "at most": "limit" };

/** The claims on each value, stat and happening. */
function claimsIn({ features, happenings, stats }: Graph): [about: string, claims: Claim[]][] {
  const current = features.filter(({ removed }) => !removed);
  const claimOf = ({ operation, span }: { operation: Operation; span: Span }): Claim[] => {
    const how = CLAIMS[operation];
    return how ? [{ span, how }] : [];
  };
  const modifiers = current.flatMap((feature) => feature.modifiers);
  const allHooks = current.flatMap((feature) => feature.hooks);
  const onStats = stats.map(({ name, span }): [string, Claim[]] => [
    name,
    [{ span, how: "base" }, ...modifiers.filter(({ stat }) => stat === name).flatMap(claimOf)],
  ]);
  const onHappenings = happenings
    .filter(({ removed }) => !removed)
    .toSorted((one, other) => one.lineage.length - other.lineage.length)
    .flatMap(({ name, lineage, steps, values }): [string, Claim[]][] => {
      const hooks = allHooks.filter((hook) => lineage.includes(hook.happening));
      const all = stepsIn([steps, hooks.map((hook) => hook.steps)]);
      const on = (value: string): Claim[] =>
        all.flatMap((step): Claim[] => {
          if (step.do === "settle" && step.name === value) return [{ span: step.span, how: "base" }];
          return step.do === "modify" && step.name === value ? claimOf(step) : [];
        });
      const insteads = hooks.filter(({ timing }) => timing === "instead");
      return [
        [name, insteads.map(({ span }) => ({ span, how: "instead" }))],
        ...values.map((value): [string, Claim[]] => [`${value.name} of ${name}`, on(value.name)]),
      ];
    });
  return [...onStats, ...onHappenings];
}

/** A limit is applied after a `set`, and a `set` after the figure that it starts from. */
const STRENGTH = { base: 0, set: 1, limit: 2, instead: 0 };

function conflictOf(about: string, earlier: Claim, later: Claim): Conflict[] {
  if (earlier.how === "instead") return [{ about, winner: earlier.span, loser: later.span, by: "instead" }];
  if (earlier.how === later.how)
    return later.how === "set" ? [{ about, winner: later.span, loser: earlier.span, by: "order" }] : [];
  const strong = STRENGTH[earlier.how] < STRENGTH[later.how] ? later : earlier;
  const weak = strong === later ? earlier : later;
  return [{ about, winner: strong.span, loser: weak.span, by: "change" }];
}

/**
 * `houseRules` are the names of the files, in their order. A pair of files is reported once for each thing contested.
 */
export function conflictsIn(graph: Graph, houseRules: readonly string[]): Conflict[] {
  const layerOf = ({ span }: Claim): number => graph.sources.findIndex(({ name }) => name === span.file);
  const conflicts = claimsIn(graph).flatMap(([about, all]) => {
    const ours = all.filter(({ span }) => houseRules.includes(span.file));
    const claims = [...new Map(ours.map((claim) => [`${claim.span.file}/${claim.how}`, claim])).values()];
    return claims.flatMap((earlier) =>
      claims.filter((later) => layerOf(earlier) < layerOf(later)).flatMap((later) => conflictOf(about, earlier, later)),
    );
  });
  // A happening that `is a` another repeats its lines.
  const keyOf = ({ winner, loser }: Conflict): string => JSON.stringify([winner, loser]);
  return [...new Map(conflicts.toReversed().map((conflict) => [keyOf(conflict), conflict])).values()].toReversed();
}
