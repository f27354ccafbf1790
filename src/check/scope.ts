// The checker's environment: what is in view at one place in the rules. The parts of the checker are mutually recursive
// (a formula reads a stat, whose formula reads a feature), so they call each other through the `Checker` interface
// instead of importing each other.
import type { Expression, Line, LineOf, Name, Span, Timing } from "../../grammar/index.ts";
import type { Formula, RollPlace, Sort, Step } from "../graph/index.ts";
import type { Source } from "../syntax/index.ts";
import type { Report } from "./report.ts";
import type { RosterNames } from "./requests/roster.ts";
import type { Entity, EntityOf, SymbolTable } from "./symbols.ts";

export interface Type {
  /** `unknown` is the error type, which fits everywhere. `result` is a finished happening that `let` kept. */
  sort: Sort | "unknown" | "none" | "result";
  kind?: string;
  /** The happening behind a result or an outcome. */
  shape?: Shape;
}

export interface TypedFormula extends Type {
  formula: Formula;
  /** For a feature: the creature through which it was reached, as in `target's weapon`. */
  holder?: Formula;
  /** The formula is a local that `let` named, so later steps may change it. */
  changeable?: boolean;
}

export const UNKNOWN: TypedFormula = { sort: "unknown", formula: { op: "number", value: 0 } };

/**
 * A position in a happening: the index of one of its top-level statements. `before` hooks are at `AT_START`,
 * `after rolling` hooks half a step after the first throw, and `after` hooks at `Infinity`.
 */
export type ProgramPoint = number;
export const AT_START: ProgramPoint = -1;

export interface ScheduledFormula extends TypedFormula {
  /** The formula can be read only at later program points than this. */
  readyAfter: ProgramPoint;
}

/** The interface of a happening: what hooks and callers can know of it without checking its steps. */
export interface Shape {
  name: string;
  entity?: EntityOf<"happening">;
  parent?: Shape;
  lineage: string[];
  lines: Line[];
  /** The happening is an event that involves no particular creature, such as a Round or a Day. */
  impersonal: boolean;
  /** Values and named rolls, by key. */
  parts: Map<string, { name: string; line: Line; get: () => ScheduledFormula }>;
  /** A `let` or a choice among its own steps, by key. Only an example or a request may read one afterwards. */
  local?: (key: string) => TypedFormula | undefined;
  outcomes: Map<string, LineOf<"outcome">>;
  outcomeReady: () => ProgramPoint;
  /** The names of the rolls in the first throw. */
  thrown: string[];
  /** The program point of the last roll of the first throw. */
  thrownAt: ProgramPoint;
}

export interface Local {
  name: string;
  span: Span;
  /** The index, within its block, of the statement that declares the local. */
  position: number;
  get: () => ScheduledFormula;
}

/** The locals of one block, seen from the statement at `position`. Only those declared earlier are visible. */
export interface Locals {
  names: Map<string, Local>;
  position: number;
  outer?: Locals;
}

/** Adjacent `roll` lines, which `dice` reads as one roll. */
export interface Throw {
  places: RollPlace[];
  readyAfter: ProgramPoint;
}

/** Is told what each name resolves to, and in what scope each step and formula is checked. */
export interface ScopeListener {
  /** A step or a formula is about to be checked in this scope. */
  onScope(span: Span, scope: Scope): void;
  /** A name resolves to the `let`, roll or choice that is declared at `declaration`. */
  onLocal(name: Name, declaration: Span): void;
  /** A name resolves to a value, roll or outcome of a happening. */
  onPart(name: Name, shape: Shape, sort: "parts" | "outcomes"): void;
  /** A word such as `hero` or `round` has its built-in meaning, whatever the rules declare by that name. */
  onBuiltInWord(name: Name): void;
}

export interface Scope {
  checker: Checker;
  report: Report;
  /** Unset while an expression is only tried out, so that the editor does not hear of it. */
  listener?: ScopeListener;
  me?: Formula;
  /** In a rule's hook, which has no `me`: who is meant where a step names nobody. */
  watched?: "actor" | "target";
  /**
   * The creature whose stats a bare name means. Hooks and steps have none, since they have several creatures in view.
   */
  subject?: Formula;
  it?: TypedFormula;
  locals?: Locals;
  /** The happening whose values and tags are in view. */
  shape?: Shape;
  /** If `shape` is a finished happening, the local that keeps its result. */
  resultLocal?: string;
  point: ProgramPoint;
  /** An output: the latest `readyAfter` of anything that the formula being checked has read. */
  latestRead?: { until: ProgramPoint };
  /**
   * An output: the `roll` steps that are hoisted out of a formula, to run before it. Unset where rolling is an error.
   */
  prelude?: Step[];
  /** Inside a reading: the operands already checked for their type. Without it, each level of nesting doubles the work. */
  speculated?: Map<Expression, TypedFormula>;
  /** What `dice` means. */
  thrown?: Throw;
  /** What `on` and `outcome` read: the nearest call, outcome or roll above. */
  latest?: { result: TypedFormula } | { own: "outcome" } | { thrown: Throw };
  /** The feature, rule or happening that is being checked. */
  owner?: Entity;
  timing?: Timing;
  /** Creatures from character files and rosters. */
  roster?: RosterNames;
  /** In a `require` or `cost`: the steps beside it, none of which has run yet. */
  pendingLines?: readonly Line[];
  /** In a family: the labels of its choices. */
  chosen?: readonly string[];
  /** Set only in an example or a command. Finds a creature of the cast by name, or the default one without a name. */
  findInCast?: (name?: Name) => TypedFormula | undefined;
}

export interface StatShape extends Type {
  per?: string;
  shared: boolean;
}

export interface Checker {
  symbols: SymbolTable;
  report: Report;
  listener?: ScopeListener;
  sources: Source[];
  formula(expression: Expression, scope: Scope): TypedFormula;
  steps(lines: Line[], scope: Scope): Step[];
  stat(entity: EntityOf<"stat">): StatShape;
  shape(entity: EntityOf<"happening">): Shape;
  /** Memoises `compute`. If it needs its own result, the cycle is reported and `fallback` stands in. */
  lazy<T>(name: string, span: Span, fallback: T, compute: () => T): () => T;
  /** A unique name for a local or a counter, such as `Luck#3`. */
  fresh(stem: string): string;
  /** `answer` lines by the key of their question, each with the feature that holds it. */
  answers: Map<string, { line: LineOf<"answer">; source: Entity }[]>;
  /** The feature that stands for each creature with rules of its own, or that a rule asks after. */
  ownFeatures: ReadonlyMap<Entity, EntityOf<"feature">>;
}

export const rootScope = (checker: Checker, overrides: Partial<Scope> = {}): Scope => ({
  checker,
  report: checker.report,
  listener: checker.listener,
  point: AT_START,
  ...overrides,
});

export const ME: Formula = { op: "me" };

/** For formulas about one creature: stats, thresholds, modifiers, builds. */
export const ownScope = (checker: Checker, overrides: Partial<Scope> = {}): Scope =>
  rootScope(checker, { me: ME, subject: ME, ...overrides });

/** A scope in which rolling dice is an error. */
export const pure = (scope: Scope): Scope => ({ ...scope, prelude: undefined });

export function findLocal(locals: Locals | undefined, key: string): Local | undefined {
  for (let block = locals; block; block = block.outer) {
    const local = block.names.get(key);
    if (local && local.position < block.position) return local;
  }
  return undefined;
}

export function localNames(locals: Locals | undefined): string[] {
  if (!locals) return [];
  return [
    ...[...locals.names.values()].filter(({ position }) => position < locals.position).map(({ name }) => name),
    ...localNames(locals.outer),
  ];
}

/** Who is asked, pays or is given something where a step names nobody. */
export const unnamedCreature = ({ me, watched = "actor" }: Scope): Formula => me ?? { op: watched };
