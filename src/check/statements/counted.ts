// Features of a kind that is held `several at a time`. The kind is rated by a track that nobody declares, so `my Torch`
// is a number, `give` and `take` change that number, and the feature is held while it is above 0.
import type { Line, LineOf } from "../../../grammar/index.ts";
import type { Formula, StatFormula, Step } from "../../graph/index.ts";
import type { Scope } from "../scope.ts";
import { checkOptionalAs, number, ratingOf, reportError } from "../types.ts";

/** Gives a kind that is held several at a time the track that counts it. */
export function withCounter(line: Line): Line {
  if (line.form !== "kind" || !line.several || line.ratedBy) return line;
  const { span } = line.name;
  const name = { text: `Number of each ${line.name.text}`, span };
  const from = { form: "number", value: 0, span } as const;
  const word = { text: "track", span };
  return {
    ...line,
    ratedBy: name,
    body: [...line.body, { form: "stat", sort: "track", word, name, from, span, colon: false, body: [] }],
  };
}

/** How many of a feature a creature has. Undefined if its kind is not counted. */
export function counterOf(kind: string, feature: Formula, owner: Formula, scope: Scope): StatFormula | undefined {
  const name = scope.checker.symbols.kind(kind)?.line.several && ratingOf(kind, scope);
  return name ? { op: "stat", name, owner, index: feature } : undefined;
}

/** The step for `give` or `take` of a counted feature, or undefined for any other. */
export function checkCounted(
  line: LineOf<"give" | "take">,
  { feature, kind }: { feature: Formula; kind: string },
  owner: Formula,
  scope: Scope,
): Step | undefined {
  const { count, span } = line;
  const track = counterOf(kind, feature, owner, scope);
  if (!track && count && kind)
    reportError(
      scope,
      count.span,
      "takes-no-value",
      `A creature holds each ${kind} once or not at all.`,
      `To count them, write \`change kind ${kind}, several at a time\`.`,
    );
  if (track && line.form === "give" && (line.duration ?? line.lasting))
    reportError(
      scope,
      span,
      "bad-while",
      `Each ${kind} is counted, and so cannot be given for a time.`,
      "Use `take` when it ends.",
    );
  const amount = checkOptionalAs(count, "number", scope) ?? number(1);
  return track && { do: "write", track, operation: line.form === "give" ? "add" : "subtract", amount, span };
}
