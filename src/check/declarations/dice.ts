// Checks a declared die: a list of numbers, a list of symbols, or a roll whose total it shows.
import { type Die, FATE_DIE, formulasIn } from "../../graph/index.ts";
import { checkHasHighestTotal } from "../expressions/notation.ts";
import { type Checker, rootScope } from "../scope.ts";
import type { EntityOf } from "../symbols.ts";
import { checkAs } from "../types.ts";

export function checkDie({ name, span, line }: EntityOf<"die">, checker: Checker): Die {
  const { symbols, report } = checker;
  if (line.roll) {
    const scope = rootScope(checker);
    const dice = checkAs(line.roll, "dice", scope);
    const named = formulasIn(dice).some(
      (one) => one.op === "stat" || (one.op === "pool" && one.die !== undefined && one.die !== FATE_DIE),
    );
    if (named)
      report.error(
        line.roll.span,
        "bad-die",
        "A die is made of plain dice and numbers.",
        "Write it out, as in `4d6kh3`.",
      );
    return { name, span, faces: [], madeOf: checkHasHighestTotal(dice, line.roll.span, scope) };
  }
  const numbers = line.faces.filter((face) => typeof face === "number");
  if (line.faces.every((face) => typeof face === "number" || face.length === 0))
    return { name, span, faces: line.faces.map((face) => (typeof face === "number" ? face : 0)) };
  if (numbers.length > 0)
    report.error(
      span,
      "mixed-die",
      `${name} has both numbers and symbols.`,
      "A die carries one or the other. A blank face is `none`.",
    );
  const faceSymbols = line.faces.map((face) =>
    typeof face === "number" ? [] : face.map(({ text }) => symbols.lookup(text)?.name ?? text),
  );
  return { name, span, faces: faceSymbols.map((_, index) => index + 1), symbols: faceSymbols };
}
