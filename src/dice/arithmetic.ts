import type { ArithmeticSign, Comparator } from "../../grammar/index.ts";
import type { Aggregate } from "../graph/index.ts";
import { fail } from "../syntax/index.ts";
import { LIMITS, withCommas } from "../util/index.ts";

export type Operator = ArithmeticSign | "max" | "min" | "remainder";

export function bounded(amount: number): number {
  if (!(Math.abs(amount) > LIMITS.number)) return amount | 0;
  return fail({
    code: "limit-number",
    message: `A number here grew past the limit of ${withCommas(LIMITS.number)}.`,
    hint: "Use smaller numbers, or bound this one with `limit`.",
  });
}

const divisor = (amount: number): number =>
  amount ||
  fail({
    code: "divide-by-zero",
    message: "This divides by 0.",
    hint: "Check the divisor first with `if`, or write `max(..., 1)`.",
  });

export const OPERATORS: Record<Operator, (left: number, right: number) => number> = {
  "+": (left, right) => bounded(left + right),
  "-": (left, right) => bounded(left - right),
  "*": (left, right) => bounded(left * right),
  "/": (left, right) => Math.floor(left / divisor(right)) | 0,
  "/up": (left, right) => Math.ceil(left / divisor(right)) | 0,
  max: (left, right) => Math.max(left, right),
  min: (left, right) => Math.min(left, right),
  remainder: (left, right) => left - right * Math.floor(left / divisor(right)),
};

/** Takes one more member's amount into the result of `sum`, `highest` and the like. Yes is 1 and no is 0. */
export const aggregated = (aggregate: Aggregate, soFar: number, amount: number): number =>
  OPERATORS[aggregate === "sum" ? "+" : aggregate === "lowest" || aggregate === "all" ? "min" : "max"](soFar, amount);

export const COMPARISONS: Record<Comparator, (left: number, right: number) => boolean> = {
  "=": (left, right) => left === right,
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
};
