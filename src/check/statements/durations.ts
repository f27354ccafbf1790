// How long a gift lasts: until a period starts or ends, or while a condition holds.
import type { DurationSyntax, Expression, LineOf } from "../../../grammar/index.ts";
import { type Duration, type Feature, type Formula, formulasIn, INDEX, signatureOf, WHILE } from "../../graph/index.ts";
import { textAt } from "../../syntax/index.ts";
import { ME, pure, type Scope } from "../scope.ts";
import { checkAs, checkOptionalAs, number, reportError } from "../types.ts";
import { resolvePeriod } from "./calls.ts";

export function checkDuration(duration: DurationSyntax, holder: Formula, scope: Scope): Duration {
  const event = resolvePeriod(duration.event, scope);
  if ("count" in duration)
    return { event, edge: "ends", starts: checkAs(duration.count, "number", scope), whose: holder };
  const { edge, next, whose } = duration;
  return {
    event,
    edge,
    starts: number(next || edge === "starts" ? 1 : 0),
    whose: checkOptionalAs(whose, "creature", scope) ?? holder,
  };
}

/** A feature's own duration is also used where no rule gives it, as by the GM, so it can read nothing. */
export function checkLasts({ duration, span }: LineOf<"lasts">, kind: string, scope: Scope): Feature["lasts"] {
  const isPlain = !("count" in duration) || duration.count.form === "number";
  const checked = isPlain ? checkDuration(duration, ME, { ...scope, it: undefined }) : undefined;
  if (["rule", "threshold", "tactic"].includes(kind) || scope.checker.symbols.kind(kind)?.line.several) {
    const hint = "Put it in a feature that is given and then held, such as a condition.";
    reportError(scope, span, "misplaced-line", `This ${kind} cannot wear off.`, hint);
  } else if (checked?.starts.op !== "number" || checked.whose.op !== "me") {
    const hint = "For any other length, put it on the step that gives this: `give Slow to target for 1d4 Turn`.";
    reportError(scope, span, "misplaced-line", "`lasts` takes a plain number, and counts for the holder.", hint);
  } else return { event: checked.event, edge: checked.edge, starts: checked.starts.value };
  return undefined;
}

function substituted<Node>(node: Node, replace: (formula: Formula) => Formula | undefined): Node {
  if (typeof node !== "object" || node === null) return node;
  if (Array.isArray(node)) return node.map((item: unknown) => substituted(item, replace)) as Node;
  const replacement = "op" in node ? replace(node as Formula) : undefined;
  return (replacement ??
    Object.fromEntries(Object.entries(node).map(([key, part]) => [key, substituted(part, replace)]))) as Node;
}

/** The condition outlives the happening that gave the feature, so it can speak only of the holder and one other creature. */
export function checkWhile(condition: Expression, holder: Formula, scope: Scope): Duration {
  const checked = checkAs(condition, "flag", pure(scope));
  const parts = formulasIn(checked);
  const members = new Set(parts.flatMap((part) => (part.op === "over" ? [part.group.as] : [])));
  const owners = new Set(parts.flatMap((part) => ("owner" in part && part.owner ? [signatureOf(part.owner)] : [])));
  const isOutside = (part: Formula): boolean =>
    ["me", "actor", "target", "cast", "part"].includes(part.op) || (part.op === "local" && !members.has(part.name));
  const others = new Map(parts.filter(isOutside).map((part) => [signatureOf(part), part]));
  others.delete(signatureOf(holder));
  const [other, another] = others.values();
  if (another || (other && (other.op === "local" || other.op === "part") && !owners.has(signatureOf(other))))
    reportError(
      scope,
      condition.span,
      "bad-while",
      "This condition reads something that will be gone when the happening is over.",
      "After `give`, `while` can speak of the one who gets the feature, of one other creature, and of shared tracks. To decide once, write `if`.",
    );
  const lasting = substituted(checked, (part) =>
    !isOutside(part) ? undefined : signatureOf(part) === signatureOf(holder) ? { op: "local", name: INDEX } : ME,
  );
  const text = textAt(scope.checker.sources, condition.span).replace(/\s+/g, " ");
  return { event: WHILE + text, edge: "ends", starts: number(0), whose: other ?? holder, while: lasting };
}
