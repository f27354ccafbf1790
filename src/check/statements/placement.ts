// The diagnostic for a line that parses but stands in the wrong place, with a hint at where it belongs.
import type { Line } from "../../../grammar/index.ts";
import { START_HINT, diagnoseUnknownStart } from "../../syntax/index.ts";
import type { Report } from "../report.ts";

const PLACES = {
  top: "at the left margin",
  feature: "directly in a feature or rule",
  happening: "in a test, action, table or event",
  steps: "among steps",
  creature: "in a creature",
  choice: "directly under `choose`",
} as const;

const IN_HAPPENING = "It belongs directly in a test, action, table or event.";
const IN_FEATURE = "It belongs directly in a feature, a `rule` or a `tactic`.";
const IN_EXAMPLE = "It belongs directly in an `example`.";
const AT_MARGIN = "It belongs at the left margin. Remove its indent.";

const AURA_HINT =
  "For a step, put it under a hook, such as `before Attack by me:`. For a lasting bonus to others, write a `rule` with a line such as `add 1 to Speed if any(allies where it has Banner)`.";

const PLACEMENT_HINTS: Partial<Record<Line["form"], string>> = {
  value: `${IN_HAPPENING} To name something for a few lines, use \`let\`.`,
  outcome: IN_HAPPENING,
  target: IN_HAPPENING,
  while:
    "`while` holds lasting lines, hooks and `try` lines, directly in a feature or a rule. Among steps, write `if` or `repeat until`.",
  party: "It belongs directly in an `adventure`.",
  lasts: "It belongs directly in a feature, such as a condition. A `give` step can have a length of its own.",
  additions: AT_MARGIN,
  permission: "It belongs directly in an action.",
  frequency: "It belongs in an action, or at the end of a hook or a `may`: `after Attack by me, once per Day:`.",
  cost: "It belongs directly in an action, a hook, a `may` or an `option`.",
  require: "It belongs directly in an action, a hook, a `may`, an `option`, a feature or a creature.",
  text: "It belongs directly in a declaration. To tell the players something, use `say`.",
  hook: "It belongs directly in a feature, a creature or a rule. Put `rule My Rule:` above it, and indent it.",
  try: IN_FEATURE,
  answer: IN_FEATURE,
  given: IN_EXAMPLE,
  dice: IN_EXAMPLE,
  expect: IN_EXAMPLE,
  "expect refusal": IN_EXAMPLE,
  option: "It belongs under a `choose` line.",
  otherwise: "It belongs straight after an `if`, an `on` or a `may`, with the same indent.",
  entries: "It belongs in a creature or a feature.",
  remove: `${AT_MARGIN} To end a feature in play, write \`take Stunned from target\`.`,
  ruleset: AT_MARGIN,
  extends: AT_MARGIN,
  rename: AT_MARGIN,
};

const STEP_HINTS: Record<keyof typeof PLACES, string> = {
  top: "Indent it under the line that it belongs to.",
  feature: "Say when it happens: put it under a hook, such as `before Attack by me:`.",
  happening: "Remove it.",
  steps: "Remove it.",
  creature: "Say when it happens: put it under a hook, such as `before Attack by me:`.",
  choice: 'Put it under an `option "...":` line.',
};

export function reportMisplaced(line: Line, place: keyof typeof PLACES, report: Report): undefined {
  if (line.form === "broken") return undefined;
  if (line.form === "feature" && place !== "top" && !["rule", "tactic", "threshold"].includes(line.word.text)) {
    const unknownStart = diagnoseUnknownStart(line.word.text, line.word.span);
    if (unknownStart)
      return report.error(line.word.span, unknownStart.code, unknownStart.message, unknownStart.hint, unknownStart.fix);
    if (!line.colon)
      return report.error(
        line.word.span,
        "unknown-start",
        `No line starts with \`${line.word.text}\` here.`,
        `${START_HINT} A declaration belongs at the left margin.`,
      );
  }
  const isAura = line.form === "for each" && (place === "feature" || place === "creature");
  const hint = isAura ? AURA_HINT : (PLACEMENT_HINTS[line.form] ?? ("word" in line ? AT_MARGIN : STEP_HINTS[place]));
  return report.error(line.span, "misplaced-line", `This line cannot stand ${PLACES[place]}.`, hint);
}
