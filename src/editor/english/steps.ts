// English for steps, as instructions. A passage here is a bare phrase, with no capital or full stop.
import { type Formula, ROUND_TRACK, type Step, type StepOf } from "../../graph/index.ts";
import { article } from "../../util/index.ts";
import { callWords } from "./calls.ts";
import { changeWords, giftWords, writeWords } from "./changes.ts";
import { wording } from "./conditions.ts";
import { memberNoun } from "./formulas.ts";
import { encounterWords, summonWords } from "./arrivals.ts";
import { requirementPassage, gateWords, timesWords } from "./gates.ts";
import { headed, type Passage } from "./passages.ts";
import { cardWords, orderWords, outcomePassage, rerollWords, rollWords, valueWords } from "./rolls.ts";
import { withLocal, conjugated, sameFormula, type Voice, whatHappens, writtenName, YOU } from "./voice.ts";

function branchPassages({ question, optional, options, otherwise, span }: StepOf<"branch">, voice: Voice): Passage[] {
  const who = wording.noun(question.asks, voice);
  const read = options.map(({ label, gate, steps }) => {
    const heading = optional ? `${who} may choose “${question.label}”` : `“${label}”`;
    const under = [...gate.requires.map((one) => requirementPassage(one, voice)), ...stepPassages(steps, voice)];
    return headed([heading, ...gateWords(gate, voice)].join(", "), under, span);
  });
  return [
    ...(optional ? read : [{ text: `${conjugated(who, "choose")} one (“${question.label}”):`, span, under: read }]),
    ...(otherwise.length > 0 ? [headed("otherwise", stepPassages(otherwise, voice), span)] : []),
  ];
}

const alternatives = (formula: Formula): Formula[] =>
  formula.op === "or" ? [...alternatives(formula.left), ...alternatives(formula.right)] : [formula];

/** A condition on nothing but the outcome or the total reads as the row of a table. */
const conditionHeading = (condition: string): string =>
  `if ${condition}`.replace(/^if the (?:outcome|total rolled) is (?!not |.* (?:and|is|are) )/, "on ");

/**
 * `earlier` are the conditions of the `if` steps just before. A condition that negates only those reads "otherwise".
 */
function conditionalPassages({ condition, yes, no, span }: StepOf<"if">, voice: Voice, earlier: Formula[]): Passage[] {
  const then = stepPassages(yes, voice);
  const otherwise = stepPassages(no, voice);
  if (then.length + otherwise.length === 0) return [];
  const isRest =
    condition.op === "not" &&
    alternatives(condition.operand).every((part) => earlier.some((one) => sameFormula(one, part)));
  const heading = isRest ? "otherwise" : conditionHeading(wording.condition(condition, voice));
  return [headed(heading, then, span), ...(otherwise.length > 0 ? [headed("otherwise", otherwise, span)] : [])];
}

function oneLineWords(step: Step, voice: Voice): string | undefined {
  const noun = (formula: Formula): string => wording.noun(formula, voice);
  const until = (formula?: Formula): string => (formula ? `until ${wording.condition(formula, voice)}` : "");
  switch (step.do) {
    case "roll":
      return rollWords(step, voice);
    case "settle":
      return valueWords(step, voice);
    case "reroll":
    case "explode":
      return rerollWords(step, voice);
    case "move cards":
      return cardWords(step, voice);
    case "let":
      return `let ${writtenName(step.name)} be ${noun(step.value)}`;
    case "modify":
      return changeWords(step.operation, step.name, wording.operand(step.amount, voice));
    case "write":
      // The checker adds the step that counts the rounds.
      return step.track.name === ROUND_TRACK ? undefined : writeWords(step, voice);
    case "set target":
      return `${conjugated(noun(step.to), "become")} the target instead`;
    case "set outcome":
      return `the outcome becomes ${step.to}`;
    case "tag":
    case "untag":
      return `${whatHappens(voice)} ${step.do === "tag" ? "gains" : "loses"} the tag ${step.name}`;
    case "give":
    case "take":
      return giftWords(step, voice);
    case "call":
      return callWords(step, voice);
    case "act":
      return `${conjugated(noun(step.who), "take")} ${step.repeats ? `actions ${until(step.until) || "at will"}` : "one action"}`;
    case "say":
      return `“${wording.message(step.message, voice)}”`;
    case "choose": {
      const who = noun(step.question.asks);
      const chosen = `${article(wording.members(step.from, voice))}, called ${writtenName(step.into)}`;
      return `${who === YOU ? "choose" : conjugated(who, "choose")} ${chosen}`;
    }
    case "order":
      return orderWords(step, voice);
    case "summon":
      return summonWords(step, voice);
    case "encounter":
      return encounterWords(step, voice);
    case "prevent":
      return `${whatHappens(voice)} is prevented`;
    case "stop":
      return "skip the rest of this";
    default:
      return undefined;
  }
}

function passagesOf(step: Step, voice: Voice, earlier: Formula[]): Passage[] {
  const { span } = step;
  const until = "until" in step && step.until ? `until ${wording.condition(step.until, voice)}` : "";
  switch (step.do) {
    case "if":
      return conditionalPassages(step, voice, earlier);
    case "branch":
      return branchPassages(step, voice);
    case "decide":
      return [outcomePassage(step, voice)];
    case "for each": {
      const { group } = step;
      const inner = withLocal(voice, group.as, `that ${memberNoun(group, voice)}`);
      const heading = `for each ${wording.members(group, voice)}${until && `, ${until}`}`;
      return [headed(heading, stepPassages(step.steps, inner), span)];
    }
    case "repeat": {
      const { times } = step;
      const count =
        times?.op === "number" ? timesWords(times.value) : times && `as many times as ${wording.noun(times, voice)}`;
      return [headed(`repeat ${count ?? until}`, stepPassages(step.steps, voice), span)];
    }
    default: {
      const text = oneLineWords(step, voice);
      return text === undefined ? [] : [{ text, span }];
    }
  }
}

export function stepPassages(steps: readonly Step[], voice: Voice): Passage[] {
  const earlier: Formula[] = [];
  return steps.flatMap((step) => {
    const passages = passagesOf(step, voice, earlier);
    if (step.do === "if") earlier.push(...alternatives(step.condition));
    else earlier.length = 0;
    return passages;
  });
}
