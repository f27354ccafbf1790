import {
  type Balance,
  balance as rank,
  compare as holdAgainst,
  type Comparison,
  type Effort,
  type FightOdds,
  fightOdds as solveFight,
  type Odds,
  odds as solveRoll,
  type Sweep,
  sweep as runThrough,
  type Variant,
} from "../analysis/index.ts";
import { checked, isRecord, withWarnings } from "./arguments.ts";
import { type FightRequest, prepared, type Progress, type RollRequest, type Setting } from "./requests.ts";
import { type Rules, rulesetOf } from "./rules.ts";

const workOf = ({ onProgress, signal }: Progress): Progress => ({ onProgress, signal });

export function odds(rules: Rules, request: RollRequest & Effort): Odds {
  const asked = prepared("odds", request, rulesetOf(rules));
  return withWarnings(solveRoll(rulesetOf(rules), asked.request), asked.warnings);
}

export async function fightOdds(rules: Rules, request: FightRequest & Effort & Progress): Promise<FightOdds> {
  const asked = prepared("fightOdds", request, rulesetOf(rules));
  return withWarnings(await solveFight(rulesetOf(rules), asked.request, workOf(asked.request)), asked.warnings);
}

/** `tactic` is the one by which side 1 of each encounter plays. */
type Side = Rules | { rules: Rules; options?: readonly string[]; tactic?: string };

export async function compare(before: Side, after: Side, request: Effort & Progress = {}): Promise<Comparison> {
  const { request: effort, warnings } = checked("compare", request);
  const variantOf = (side: Side): Variant => {
    if (!isRecord(side) || !("rules" in side)) return { ruleset: rulesetOf(side as Rules) };
    const asked = checked("a side of compare", side as Exclude<Side, Rules>);
    const { rules, options, tactic } = asked.request;
    warnings.push(...asked.warnings);
    return { ruleset: rulesetOf(rules), options, tactic };
  };
  return withWarnings(await holdAgainst(variantOf(before), variantOf(after), effort, workOf(effort)), warnings);
}

export async function balance(
  rules: Rules,
  request: { kind?: string; encounters?: readonly string[]; pairs?: number } & Setting & Effort & Progress = {},
): Promise<Balance> {
  const asked = prepared("balance", request, rulesetOf(rules));
  return withWarnings(await rank(rulesetOf(rules), asked.request, workOf(asked.request)), asked.warnings);
}

/** One of `sides` names a family or holds a range, such as `"1 to 8 Bandit"`. */
export async function sweep(
  rules: Rules,
  request: { sides: readonly (readonly string[])[]; each?: boolean; pick?: number; aim?: number } & Setting &
    Effort &
    Progress,
): Promise<Sweep> {
  const asked = prepared("sweep", request, rulesetOf(rules));
  return withWarnings(await runThrough(rulesetOf(rules), asked.request, workOf(asked.request)), asked.warnings);
}
