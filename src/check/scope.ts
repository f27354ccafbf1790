// What the checker knows at one spot in the rules. The parts of the checker call each other in circles (a formula
// reads a stat, whose formula reads a feature), so they meet at the `Checker` interface rather than import each other.
import type { Expression, Line, LineOf, Name, Span, Timing } from "../../grammar/index.ts";
import type { Formula, RollPlace, Sort, Step } from "../graph/index.ts";
import type { Source } from "../syntax/index.ts";
import type { Report } from "./report.ts";
import type { RosterNames } from "./requests/roster.ts";
import type { Entity, EntityOf, SymbolTable } from "./symbols.ts";

export interface Type {
  /** `unknown` follows an error and fits everywhere. `result` is a happening that `let` kept. */
  sort: Sort | "unknown" | "none" | "result";
  kind?: string;
  /** The happening behind a result or an outcome. */
  shape?: Shape;
}

export interface TypedFormula extends Type {
  formula: Formula;
  /** For a feature: the creature through which it was reached, as in `target's weapon`. */
  holder?: Formula;
  /** It was named by `let`, so later steps may change it. */
  changeable?: boolean;
}

export const UNKNOWN: TypedFormula = { sort: "unknown", formula: { op: "number", value: 0 } };

/** How far into a happening's lines something is. Hooks run before the first, after a throw, or after the last. */
export type ProgramPoint = number;
export const AT_START: ProgramPoint = -1;

export interface ScheduledFormula extends TypedFormula {
  /** It can be read after this moment. */
  readyAfter: ProgramPoint;
}

/** What others can know of a happening without reading its steps. */
export interface Shape {
  name: string;
  entity?: EntityOf<"happening">;
  parent?: Shape;
  lineage: string[];
  lines: Line[];
  /** An event that speaks of nobody, such as a Round or a Day. */
  impersonal: boolean;
  /** Values and named rolls, by key. */
  parts: Map<string, { name: string; line: Line; get: () => ScheduledFormula }>;
  outcomes: Map<string, LineOf<"outcome">>;
  outcomeReady: () => ProgramPoint;
  /** The rolls of its first throw, and the moment at which they are in. */
  thrown: string[];
  thrownAt: ProgramPoint;
}

export interface Local {
  name: string;
  span: Span;
  /** Its line's place in its block. */
  position: number;
  get: () => ScheduledFormula;
}

export interface Locals {
  names: Map<string, Local>;
  position: number;
  outer?: Locals;
}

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
}

export interface Scope {
  checker: Checker;
  report: Report;
  /** Unset while an expression is only tried out, so that the editor does not hear of it. */
  listener?: ScopeListener;
  me?: Formula;
  /** Whose stats a bare name means. Hooks and steps have none, since they have several creatures in view. */
  subject?: Formula;
  it?: TypedFormula;
  locals?: Locals;
  /** The happening whose values and tags are in view; `of` is the local that kept it, if it is over. */
  shape?: Shape;
  resultLocal?: string;
  point: ProgramPoint;
  /** Collects the latest moment that a formula waits for. */
  latestRead?: { until: ProgramPoint };
  /** Where rolls inside a formula are put. Without it, a formula may not roll. */
  prelude?: Step[];
  /** What `dice` means, and what `on` and `outcome` read. */
  thrown?: Throw;
  latest?: { result: TypedFormula } | { own: "outcome" } | { thrown: Throw };
  /** The feature, rule or happening being read. */
  owner?: Entity;
  timing?: Timing;
  /** Creatures from character files and rosters. */
  roster?: RosterNames;
  /** In a `require` or `cost`: the steps beside it, none of which has run yet. */
  pendingLines?: readonly Line[];
  /** In an example or a command: the creatures by name. Without a name, a blank one. */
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
  /** Runs `work` once, on first use. If it needs itself, that is reported and `fallback` stands in. */
  lazy<T>(name: string, span: Span, fallback: T, work: () => T): () => T;
  /** A name for a local or a counter that nothing else has. */
  fresh(stem: string): string;
  /** `answer` lines by the key of their question, with the feature that each stands in. */
  answers: Map<string, { line: LineOf<"answer">; source: Entity }[]>;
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
