// Gates: the `require`, `cost` and `once per` lines that a happening, a hook or an option must pass.
import type { FrequencySyntax, Line, LineOf } from "../../../grammar/index.ts";
import type { Cost, Frequency, Gate, Requirement } from "../../graph/index.ts";
import { checkMessage } from "../expressions/messages.ts";
import { pure, type Scope, unnamedCreature } from "../scope.ts";
import { reportError, checkAs, sourceText } from "../types.ts";
import { resolvePeriod } from "./calls.ts";

/** A line has one counter of uses however often it is checked. A kind's line has one for each feature of the kind. */
const counterIds = new WeakMap<object, WeakMap<FrequencySyntax, string>>();

function checkFrequency(frequency: FrequencySyntax | undefined, scope: Scope): Frequency | undefined {
  if (!frequency) return undefined;
  const counterOwner = scope.owner?.form === "feature" ? scope.owner : scope.checker.symbols;
  const ids = counterIds.get(counterOwner) ?? new WeakMap<FrequencySyntax, string>();
  const id = ids.get(frequency) ?? scope.checker.fresh(`uses of ${scope.owner?.name ?? "an example"}`);
  counterIds.set(counterOwner, ids.set(frequency, id));
  const { times, per, anyones } = frequency;
  return { id, times, per: per && resolvePeriod(per, scope), ...(anyones && { anyones }) };
}

export function checkRequirement({ condition, message, span }: LineOf<"require">, scope: Scope): Requirement {
  return {
    condition: checkAs(condition, "flag", pure(scope)),
    message: message && checkMessage(message, pure(scope)),
    span,
  };
}

function checkCost({ amount, track, span }: LineOf<"cost">, scope: Scope): Cost[] {
  const payer = unnamedCreature(scope);
  const { formula, sort } = scope.checker.formula(track, { ...pure(scope), subject: payer, me: payer });
  const cost = checkAs(amount, "number", pure(scope));
  if (sort === "unknown") return [];
  if (formula.op === "stat" && sort === "number" && scope.checker.symbols.lookup(formula.name)?.word === "track")
    return [{ amount: cost, track: formula, span }];
  reportError(
    scope,
    track.span,
    "not-a-track",
    `\`${sourceText(scope, track.span)}\` cannot be spent.`,
    "A cost is paid from a track that holds a number, such as `track Mana: starts at 3`.",
  );
  return [];
}

export const isGateLine = ({ form }: Line): boolean => form === "require" || form === "cost" || form === "frequency";

/** Gathers the `require`, `cost` and `once per` lines of a block. */
export function checkGate(lines: readonly Line[], outer: Scope, frequency?: FrequencySyntax): Gate {
  const scope = { ...outer, pendingLines: lines };
  const gate: Gate = { requires: [], costs: [], frequency: checkFrequency(frequency, scope) };
  for (const line of lines) {
    if (line.form === "cost") gate.costs.push(...checkCost(line, scope));
    if (line.form === "frequency") gate.frequency = checkFrequency(line.frequency, scope);
    if (line.form !== "require") continue;
    if (line.alone)
      reportError(
        scope,
        line.span,
        "misplaced-line",
        "`require alone` checks a feature, not a happening.",
        "Leave out `alone`.",
      );
    gate.requires.push(checkRequirement(line, scope));
  }
  return gate;
}
