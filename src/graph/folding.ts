// Partial evaluation: the rules as they would be written if one option were a constant. With Zones as yes, `require not
// Zones or my Zone = target's Zone` loses its first half, and with Zones as no the whole line goes.
import type { Formula } from "./formulas.ts";
import type { Graph, Happening } from "./graph.ts";
import type { Step } from "./steps.ts";
import { formulasIn } from "./walk.ts";

const flagOf = (formula: Formula | undefined): boolean | undefined =>
  formula?.op === "flag" ? formula.value : undefined;

/** Its operands are already folded. */
function foldedFormula(formula: Formula): Formula {
  if (formula.op === "not" && formula.operand.op === "flag") return { op: "flag", value: !formula.operand.value };
  if (formula.op === "if" && formula.condition.op === "flag") return formula.condition.value ? formula.yes : formula.no;
  if (formula.op !== "and" && formula.op !== "or") return formula;
  const { left, right } = formula;
  const [constant, other] = left.op === "flag" ? [left, right] : [right, left];
  if (constant.op !== "flag") return formula;
  return constant.value === (formula.op === "and") ? other : constant;
}

/** The fields of lines that hang on a condition, such as hooks, modifiers and tags. */
type Guarded = { condition?: Formula; if?: Formula };

/** What is left of one line of the list in `field`. */
function foldedLine(line: unknown, field: string): unknown[] {
  if (typeof line !== "object" || line === null || "op" in line) return [line];
  if (field === "happenings" && (line as Happening).gate.requires.some((one) => flagOf(one.condition) === false))
    return [{ ...line, removed: true }];
  const { condition, if: guard } = line as Guarded;
  const holds = flagOf(condition ?? guard);
  if (holds === undefined) return [line];
  const step = line as Step;
  if (step.do === "if") return holds ? step.yes : step.no;
  if (field === "requires" || field === "limits") return holds ? [] : [line];
  if (field === "outcomes") return [line];
  return holds ? [{ ...line, condition: undefined, if: undefined }] : [];
}

/** `graph` with each use of the option `name` replaced by `value`, and the lines that then cannot apply left out. */
export function withOptionFolded(graph: Graph, name: string, value: Formula): Graph {
  const isOption = (formula: Formula): boolean => formula.op === "stat" && formula.name === name;
  function fold(part: unknown, field: string): unknown {
    if (typeof part !== "object" || part === null || field === "span" || !formulasIn(part).some(isOption)) return part;
    if (Array.isArray(part)) return part.flatMap((item) => foldedLine(fold(item, field), field));
    const node = Object.fromEntries(Object.entries(part).map(([key, inner]) => [key, fold(inner, key)]));
    if (!("op" in node)) return node;
    return isOption(node as Formula) ? value : foldedFormula(node as Formula);
  }
  return fold(graph, "") as Graph;
}
