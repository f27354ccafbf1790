import type { Build } from "../../graph/index.ts";
import { type Source, textAt } from "../../syntax/index.ts";
import type { CellValue } from "../rosters/cells.ts";
import { type CharacterFile, VERSIONS } from "./formats.ts";

/** A build in full, so that it does not change when the creature that it started from does. */
export function characterFile(
  name: string,
  { features, values }: Build,
  ruleset: string,
  sources: readonly Source[],
): CharacterFile {
  const cells = values.map(({ stat, index, value, span }): [string, CellValue] => {
    const constant =
      value.op === "number" || value.op === "flag" || value.op === "text"
        ? value.value
        : value.op === "feature"
          ? value.name
          : undefined;
    return [
      index === undefined ? stat : `${stat} for ${index}`,
      constant ??
        textAt(sources, span)
          .replace(/^[^=]*=/, "")
          .trim(),
    ];
  });
  return {
    format: "houserule-character",
    version: VERSIONS.character,
    ruleset,
    name,
    features,
    values: Object.fromEntries(cells),
  };
}
