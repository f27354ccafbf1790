import type { Formula, Sort } from "../graph/index.ts";
import type { CreatureId, FeatureId, Layout, Machine, Read, Store } from "../vm/index.ts";

export type ReadStat = (machine: Machine, owner: CreatureId, index: number) => number;
export type Holds = (machine: Machine, creature: CreatureId) => boolean;

/** What formulas can ask about creatures. */
export interface StatReader {
  layout: Layout;
  store: Store;
  stat(name: string): ReadStat;
  holds(feature: FeatureId): Holds;
  isOut: Holds;
  show(machine: Machine, value: number, sort: Sort): string;
}

/** Where a formula stands: in a stat, in a happening's steps, or in a hook. */
export interface Env {
  stats: StatReader;
  me: Read;
  local(name: string): Read;
  part(formula: Formula & { op: "part" }): Read;
  /** Turns a formula into a function. It is here so that the files that link formulas need not import each other. */
  link(formula: Formula, env: Env): Read;
}

export const link = (formula: Formula, env: Env): Read => env.link(formula, env);
export const linkIf = (formula: Formula | undefined, env: Env): Read | undefined => formula && link(formula, env);

/** A name that a loop or a choice points at one thing after another. */
export function withVariable(env: Env, name: string): { inner: Env; variable: { value: number } } {
  const variable = { value: 0 };
  return { variable, inner: { ...env, local: (asked) => (asked === name ? () => variable.value : env.local(asked)) } };
}

/** An outcome is stored as its line of descent, so that a Critical is known to be a Success. */
export const OUTCOME_SEPARATOR = "\n";
