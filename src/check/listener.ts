import type { Name, Span } from "../../grammar/index.ts";
import type { Ruleset } from "./compile.ts";
import type { Scope, Shape } from "./scope.ts";

/** Looks on while the rules are checked, so that an editor need not work out again what a name means. */
export interface CheckListener {
  /** A step or a formula is being read. */
  onScope(span: Span, scope: Scope): void;
  /** A name means the `let`, roll or choice that is named at `home`. */
  onLocal(name: Name, home: Span): void;
  /** A name means a value, roll or outcome of a happening. */
  onPart(name: Name, shape: Shape, sort: "parts" | "outcomes"): void;
  /** A name means nothing, and one of `candidates` was wanted. */
  onUnknownName(name: Name, candidates: () => Iterable<string>): void;
  /** All has been read. Unlike the result of `compile`, this comes even if there are errors. */
  onChecked(draft: Ruleset): void;
}
