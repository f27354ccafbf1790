import {
  type Balance,
  balance as runBalance,
  type BestRequest,
  compare as runCompare,
  type Comparison,
  type Effort,
  type FightOdds,
  fightOdds as solveFight,
  type Odds,
  odds as solveRoll,
  randomCharacter as drawCharacter,
  type Sweep,
  type SweepRequest,
  sweep as runSweep,
  type Variant,
} from "../analysis/index.ts";
import type { FightSequel } from "../check/index.ts";
import type { Sheet } from "../data/index.ts";
import { validateRequest, isRecord, withWarnings } from "./arguments.ts";
import { type FightRequest, prepareRequest, type Progress, type RollRequest } from "./requests.ts";
import { type Rules, rulesetOf } from "./rules.ts";

const workOf = ({ onProgress, signal }: Progress): Progress => ({ onProgress, signal });

export function odds(rules: Rules, request: RollRequest & Effort & { best?: boolean }): Odds {
  const prepared = prepareRequest("odds", request, rulesetOf(rules));
  return withWarnings(solveRoll(rulesetOf(rules), prepared.request), prepared.warnings);
}

export async function fightOdds(
  rules: Rules,
  request: FightRequest & FightSequel & Effort & BestRequest & Progress,
): Promise<FightOdds> {
  const prepared = prepareRequest("fightOdds", request, rulesetOf(rules));
  return withWarnings(
    await solveFight(rulesetOf(rules), prepared.request, workOf(prepared.request)),
    prepared.warnings,
  );
}

/** `tactic` is the one by which side 1 of each encounter plays. */
type CompareSide = Rules | { rules: Rules; options?: readonly string[]; tactic?: string };

export async function compare(
  before: CompareSide,
  after: CompareSide,
  request: { asWritten?: boolean; encounters?: readonly string[] } & Effort & Progress = {},
): Promise<Comparison> {
  const { request: effort, warnings } = validateRequest("compare", request);
  const variantOf = (side: CompareSide): Variant => {
    if (!isRecord(side) || !("rules" in side)) return { ruleset: rulesetOf(side as Rules) };
    const prepared = validateRequest("a side of compare", side as Exclude<CompareSide, Rules>);
    const { rules, options, tactic } = prepared.request;
    warnings.push(...prepared.warnings);
    return { ruleset: rulesetOf(rules), options, tactic };
  };
  return withWarnings(await runCompare(variantOf(before), variantOf(after), effort, workOf(effort)), warnings);
}

export async function balance(
  rules: Rules,
  request: {
    kind?: string;
    encounters?: readonly string[];
    pairs?: number;
    asWritten?: boolean;
    match?: string;
  } & Partial<RollRequest> &
    Effort &
    Progress = {},
): Promise<Balance> {
  const prepared = prepareRequest("balance", request, rulesetOf(rules));
  return withWarnings(
    await runBalance(rulesetOf(rules), prepared.request, workOf(prepared.request)),
    prepared.warnings,
  );
}

/** Something in the request names a family or holds a range, such as `"1 to 8 Bandit"`. */
export async function sweep(
  rules: Rules,
  request: ((FightRequest & FightSequel) | RollRequest) &
    Pick<SweepRequest, "each" | "pick" | "aim" | "top" | "having" | "mixes"> &
    Effort &
    Progress,
): Promise<Sweep> {
  const prepared = prepareRequest("sweep", request, rulesetOf(rules));
  return withWarnings(await runSweep(rulesetOf(rules), prepared.request, workOf(prepared.request)), prepared.warnings);
}

/** A legal member of a family, such as `"New Character, Dwarf"`. `build` names it in any request. */
export function randomCharacter(
  rules: Rules,
  request: { family: string; seed?: string },
): { build: string; sheet: Sheet; seed: string } {
  const checked = validateRequest("randomCharacter", request);
  return withWarnings(drawCharacter(rulesetOf(rules), checked.request), checked.warnings);
}
