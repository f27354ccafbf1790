import { railroads } from "./railroads.mjs";
import { textMate } from "./textmate.mjs";

export const FILES = {
  "grammar/houserule.tmLanguage.json": `${JSON.stringify(textMate(), undefined, 2)}\n`,
  "docs/syntax.svg": railroads(),
};
