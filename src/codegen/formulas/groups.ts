import { partsOf } from "../../dice/index.ts";
import { type Group, PARTY, type Relation } from "../../graph/index.ts";
import { fail } from "../../syntax/index.ts";
import { LIMITS, withCommas } from "../../util/index.ts";
import { type Machine, NOBODY, SIDE, unlessNobody } from "../../vm/index.ts";
import { type Env, link, linkIf, type StatReader, withVariable } from "../env.ts";

export interface LinkedGroup {
  /** All that might be members, in listed order. */
  candidates: (machine: Machine) => readonly number[];
  has: (machine: Machine, candidate: number) => boolean;
  /** The first position among the candidates, from this one on, that holds a member. It is -1 if none does. */
  next: (machine: Machine, candidates: readonly number[], from: number) => number;
  members(machine: Machine): number[];
  /** Where `it` is `variable`, which `has` sets. */
  inner: Env;
  variable: { value: number };
}

/** Whether `other` is among these relations of `self`. */
export function linkRelation(
  crowds: readonly Relation[],
  { layout }: StatReader,
): (machine: Machine, self: number, other: number) => boolean {
  const [me, ally, enemy, hero, foe, anyone] = (["me", "ally", "enemy", "hero", "foe", "anyone"] as const).map(
    (relation) => crowds.includes(relation),
  );
  return (machine, self, other) => {
    if (anyone) return true;
    if ((hero || foe) && other !== NOBODY && (layout.cell(machine, other, SIDE) === PARTY ? hero : foe)) return true;
    if (self === NOBODY || other === NOBODY) return false;
    return (
      (self === other ? me : layout.cell(machine, self, SIDE) === layout.cell(machine, other, SIDE) ? ally : enemy) ===
      true
    );
  };
}

const counting = (from: number, to: number): number[] =>
  Array.from({ length: Math.max(0, to - from + 1) }, (_, index) => from + index);
const casts: number[][] = [];
export const everyone = ({ creatures }: Machine): readonly number[] => (casts[creatures] ??= counting(1, creatures));

/** The first creature from this one on that is of the right side and not Out. Large fights spend most of their time here. */
function linkSkip(
  group: Group & { of: "creatures" },
  env: Env,
): ((machine: Machine, from: number) => number) | undefined {
  const { layout, isOut } = env.stats;
  const { crowds, evenIfOut } = group;
  const [only, another] = crowds;
  if (another || (only !== "enemy" && only !== "anyone")) return undefined;
  const self = only === "enemy" ? linkIf(group.relativeTo, env) : undefined;
  return (machine, from) => {
    const { creatures } = machine;
    const owner = self ? self(machine) : NOBODY;
    if (only === "enemy" && owner === NOBODY) return creatures + 1;
    const ownSide = self ? layout.cell(machine, owner, SIDE) : 0;
    let other = from;
    while (
      other <= creatures &&
      ((self && layout.cell(machine, other, SIDE) === ownSide) || (!evenIfOut && isOut(machine, other)))
    )
      other++;
    machine.spend(other - from + 1);
    return other;
  };
}

function linkBase(group: Group, env: Env): Pick<LinkedGroup, "candidates" | "has"> {
  const { stats } = env;
  if (group.of === "creatures") {
    const self = linkIf(group.relativeTo, env);
    const fits = linkRelation(group.crowds, stats);
    return {
      candidates: everyone,
      has: (machine, other) =>
        fits(machine, self?.(machine) ?? NOBODY, other) && (group.evenIfOut || !stats.isOut(machine, other)),
    };
  }
  if (group.of === "features") {
    const features = stats.layout.kind(group.kind).filter((id) => !stats.layout.feature(id).removed);
    const holder = linkIf(group.heldBy, env);
    return {
      candidates: () => features,
      has: (machine, feature) => !holder || stats.holds(feature)(machine, holder(machine)),
    };
  }
  if (group.of === "parts") {
    const { store } = stats;
    const roll = link(group.roll, env);
    return {
      candidates: (machine) => partsOf(group.part, store.dice(roll(machine))).map((part) => store.idOfDice(part)),
      has: () => true,
    };
  }
  const from = link(group.from, env);
  const to = link(group.to, env);
  const candidates = (machine: Machine): number[] => {
    if (to(machine) - from(machine) < LIMITS.optionsInChoice) return counting(from(machine), to(machine));
    return fail({
      code: "limit-options",
      message: `This choice has more options than the limit of ${withCommas(LIMITS.optionsInChoice)}.`,
      hint: "Narrow the range.",
    });
  };
  return { candidates, has: (machine, amount) => from(machine) <= amount && amount <= to(machine) };
}

export function linkGroup(group: Group, env: Env): LinkedGroup {
  const base = linkBase(group, env);
  const { inner, variable } = withVariable(env, group.as);
  const where = group.where && unlessNobody(link(group.where, inner));
  const has = (machine: Machine, candidate: number): boolean => {
    machine.spend(1);
    if (!base.has(machine, candidate)) return false;
    variable.value = candidate;
    const fits = !where || where(machine) !== 0;
    variable.value = candidate;
    return fits;
  };
  const skip = group.of === "creatures" ? linkSkip(group, env) : undefined;
  const next: LinkedGroup["next"] = (machine, candidates, from) => {
    for (let at = from; at < candidates.length; at++) {
      if (skip) {
        at = skip(machine, at + 1) - 1;
        if (at >= candidates.length) break;
        variable.value = at + 1;
        const fits = !where || where(machine) !== 0;
        variable.value = at + 1;
        if (fits) return at;
      } else if (has(machine, candidates[at]!)) return at;
    }
    return -1;
  };
  return {
    candidates: base.candidates,
    has,
    next,
    members(machine) {
      const candidates = base.candidates(machine);
      const members: number[] = [];
      for (let at = next(machine, candidates, 0); at >= 0; at = next(machine, candidates, at + 1))
        members.push(candidates[at]!);
      // Two dice or cards that are alike are one option.
      return group.of === "parts" ? [...new Set(members)] : members;
    },
    inner,
    variable,
  };
}
