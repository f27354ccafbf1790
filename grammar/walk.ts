// Walks the syntax tree. Each switch returns in every case, so a new form of line or expression does not compile until
// it says here which expressions it holds.
import type {
  CallSyntax,
  DurationSyntax,
  EntrySyntax,
  Expression,
  GroupSyntax,
  Line,
  Pattern,
  PreferenceSyntax,
  ValueSyntax,
} from "./tree.ts";

/** An optional child that is absent is `undefined`. */
type Children = (Expression | undefined)[];

const inGroup = (group?: GroupSyntax): Children => [group?.of, group?.where];
const inPattern = ({ from, to }: Pattern): Children => [from, typeof to === "object" ? to : undefined];
const inEntries = (entries: readonly EntrySyntax[]): Children => entries.map(({ value }) => value);
const inDuration = (duration?: DurationSyntax): Expression | undefined =>
  duration && ("count" in duration ? duration.count : duration.whose);

const inCall = ({ by, on, entries }: CallSyntax): Children => [by, on, ...inEntries(entries)];
const inPreference = (preference: PreferenceSyntax): Children => ("key" in preference ? [preference.key] : []);

function inValue(value?: ValueSyntax): Children {
  if (!value) return [];
  if ("formula" in value) return [value.formula];
  if ("sort" in value) return [value.where];
  return "group" in value ? inGroup(value.group) : [value.from, value.to];
}

function childrenOfExpression(expression: Expression): Children {
  switch (expression.form) {
    case "number":
    case "flag":
    case "text":
    case "none":
    case "name":
    case "word":
    case "pronoun":
    case "crowd":
    case "builtin":
      return [];
    case "member":
      return [expression.owner, expression.member];
    case "index":
      return [expression.subject, expression.index];
    case "pool": {
      const { count, die, notation } = expression;
      const sides = die !== "fate" && "form" in die ? die : undefined;
      return [count, sides, ...notation.map(({ amount }) => amount)];
    }
    case "braces":
      return [...expression.rolls, ...expression.notation.map(({ amount }) => amount)];
    case "cards":
      return [expression.count, expression.deck, expression.into];
    case "parts":
      return [...(expression.size ? inPattern(expression.size) : []), expression.roll];
    case "negate":
    case "not":
      return [expression.operand];
    case "arithmetic":
    case "compare":
    case "without":
    case "and":
    case "or":
      return [expression.left, expression.right];
    case "is":
      return [expression.subject, ...inPattern(expression.pattern)];
    case "showing":
      return [expression.dice, ...expression.patterns.flatMap(inPattern)];
    case "conditional":
      return [expression.value, expression.condition, expression.otherwise];
    case "reading":
      return [...expression.operands.flatMap(inGroup), ...inGroup(expression.each)];
  }
}

function childrenOfLine(line: Line): Children {
  switch (line.form) {
    case "ruleset":
    case "extends":
    case "remove":
    case "rename":
    case "kind":
    case "happening":
    case "creature":
    case "example":
    case "text":
    case "permission":
    case "frequency":
    case "tag":
    case "untag":
    case "say":
    case "option":
    case "prevent":
    case "stop":
    case "additions":
    case "dice":
    case "broken":
      return [];
    case "feature":
    case "outcome":
    case "require":
    case "hook":
    case "if":
    case "while":
    case "otherwise":
      return [line.condition];
    case "summon":
    case "fight":
      return line.arrivals.flatMap(({ count, entries }) => [count, ...inEntries(entries)]);
    case "die":
      return [line.roll];
    case "discard":
      return [line.cards, line.from];
    case "shuffle":
      return [line.deck];
    case "party":
      return line.members.flatMap(({ entries }) => inEntries(entries));
    case "stat":
      return [...inValue(line.starts), line.from, line.to];
    case "encounter":
      return line.sides.flat().flatMap(({ entries }) => inEntries(entries));
    case "entries":
    case "given":
      return inEntries(line.entries);
    case "value":
      return inValue(line.content);
    case "roll":
    case "reroll":
    case "explode":
      return [line.dice];
    case "target":
      return inGroup(line.group);
    case "cost":
      return [line.amount, line.track];
    case "try":
      return [...inCall(line.call), line.condition, ...line.preferences.flatMap(inPreference)];
    case "answer":
      return [line.value, ...line.preferences.flatMap(inPreference)];
    case "change":
      return [line.subject, line.amount];
    case "give":
      return [line.count, ...line.features, line.to, inDuration(line.duration)];
    case "lasts":
      return [inDuration(line.duration)];
    case "take":
      return [line.count, ...line.features, line.from];
    case "do":
    case "expect refusal":
      return inCall(line.call);
    case "act":
      return [line.until];
    case "let":
    case "expect":
      return [line.value];
    case "on":
      return line.patterns.flatMap(inPattern);
    case "may":
      return [line.by];
    case "choose":
      return [...inValue(line.source), line.by];
    case "for each":
      return [...inGroup(line.group), line.until];
    case "repeat":
      return [line.times, line.until];
    case "order":
      return [...inPreference(line.preference), line.where];
  }
}

/** These lines and all that is indented under them, in the order written. */
export const linesWithin = (lines: readonly Line[]): Line[] =>
  lines.flatMap((line) => [line, ...linesWithin(line.body)]);

/** Every expression on one line, outermost first. Its body is not included, nor the `{formulas}` inside its texts. */
export function expressionsOn(line: Line): Expression[] {
  const found = [...childrenOfLine(line), line.guard].filter((child) => child !== undefined);
  // The list grows as it is read, which visits the tree breadth first without recursion.
  for (const expression of found) for (const child of childrenOfExpression(expression)) if (child) found.push(child);
  return found;
}
