import type { Balance, Comparison, FightOdds, Odds, Sweep } from "../analysis/answers.ts";
import { balance as rank } from "../analysis/balance.ts";
import { compare as holdAgainst } from "../analysis/compare.ts";
import { fightOdds as solveFight } from "../analysis/fight-odds.ts";
import { odds as solveRoll } from "../analysis/odds.ts";
import { sweep as runThrough } from "../analysis/sweep.ts";
import {
  type Effort,
  type FightRequest,
  type Progress,
  type RollRequest,
  type Setting,
  withRoster,
} from "./requests.ts";
import { type Rules, rulesetOf } from "./rules.ts";

const workOf = ({ onProgress, signal }: Progress): Progress => ({ onProgress, signal });

export const odds = (rules: Rules, request: RollRequest & Effort): Odds =>
  solveRoll(rulesetOf(rules), withRoster(request, rulesetOf(rules)));

export const fightOdds = async (rules: Rules, request: FightRequest & Effort & Progress): Promise<FightOdds> =>
  solveFight(rulesetOf(rules), withRoster(request, rulesetOf(rules)), workOf(request));

/** `tactic` is the one by which side 1 of each encounter plays. */
type Side = Rules | { rules: Rules; options?: readonly string[]; tactic?: string };

export async function compare(before: Side, after: Side, request: Effort & Progress = {}): Promise<Comparison> {
  const variantOf = (side: Side) =>
    "rules" in side
      ? { ruleset: rulesetOf(side.rules), options: side.options, tactic: side.tactic }
      : { ruleset: rulesetOf(side) };
  return holdAgainst(variantOf(before), variantOf(after), request, workOf(request));
}

export const balance = async (
  rules: Rules,
  request: { kind?: string; encounters?: readonly string[]; pairs?: number } & Setting & Effort & Progress = {},
): Promise<Balance> => rank(rulesetOf(rules), withRoster(request, rulesetOf(rules)), workOf(request));

/** One of `sides` names a family or holds a range, such as `"1 to 8 Bandit"`. */
export const sweep = async (
  rules: Rules,
  request: { sides: readonly (readonly string[])[]; each?: boolean; pick?: number; aim?: number } & Setting &
    Effort &
    Progress,
): Promise<Sweep> => runThrough(rulesetOf(rules), withRoster(request, rulesetOf(rules)), workOf(request));
