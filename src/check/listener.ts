// How an editor follows the checker, so that it need not resolve names a second time.
import type { Ruleset } from "./checker.ts";
import type { UnknownNameListener } from "./report.ts";
import type { ScopeListener } from "./scope.ts";

export interface CheckListener extends ScopeListener, UnknownNameListener {
  /** Checking is over. Unlike the result of `compile`, this draft comes even if there are errors. */
  onChecked(draft: Ruleset): void;
}
