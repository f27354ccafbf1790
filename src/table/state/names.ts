import { everyone, type Program } from "../../codegen/index.ts";
import { didYouMean, fail, keyOf } from "../../syntax/index.ts";
import { listed } from "../../util/index.ts";
import type { CreatureId, Machine } from "../../vm/index.ts";

/** Finds what a person named, in any case. `among` ends the sentence "X is not ...". */
export function findNamed<Item extends { name: string }>(written: string, items: readonly Item[], among: string): Item {
  const found =
    items.find(({ name }) => name === written) ?? items.find(({ name }) => keyOf(name) === keyOf(written.trim()));
  if (found) return found;
  const names = items.map(({ name }) => name);
  const hint = didYouMean(written, names) ?? (names.length > 0 ? `Name ${listed(names)}.` : "Leave it out.");
  return fail({ code: "unknown-name", message: `${written} is not ${among}.`, hint });
}

export const creaturesIn = ({ stats }: Program, machine: Machine): { name: string; creature: CreatureId }[] =>
  everyone(machine).map((creature) => ({ name: stats.layout.nameOf(machine, creature), creature }));
