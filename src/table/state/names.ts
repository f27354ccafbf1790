import { everyone } from "../../codegen/formulas/groups.ts";
import type { Program } from "../../codegen/program.ts";
import { didYouMean, fail } from "../../syntax/diagnostic.ts";
import { keyOf } from "../../syntax/source.ts";
import { listed } from "../../util/wording.ts";
import type { Machine } from "../../vm/machine.ts";

/** Finds what a person named, in any case. `among` ends the sentence "X is not ...". */
export function pick<Item extends { name: string }>(written: string, items: readonly Item[], among: string): Item {
  const found =
    items.find(({ name }) => name === written) ?? items.find(({ name }) => keyOf(name) === keyOf(written.trim()));
  if (found) return found;
  const names = items.map(({ name }) => name);
  const hint = didYouMean(written, names) ?? (names.length > 0 ? `Name ${listed(names)}.` : "Leave it out.");
  return fail({ code: "unknown-name", message: `${written} is not ${among}.`, hint });
}

export const creaturesIn = ({ sheets }: Program, machine: Machine): { name: string; creature: number }[] =>
  everyone(machine).map((creature) => ({ name: sheets.layout.nameOf(machine, creature), creature }));
