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
  return {
    candidates: base.candidates,
    has,
    // Two dice or cards that are alike are one option.
    members: (machine) =>
      (group.of === "parts" ? [...new Set(base.candidates(machine))] : base.candidates(machine)).filter((one) =>
        has(machine, one),
      ),
    inner,
    variable,
  };
}
