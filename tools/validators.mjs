// A Vite plugin that compiles the schemas with Ajv at build time, since compiling them at run time needs eval.
import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import standaloneCode from "ajv/dist/standalone/index.js";

const ID = "virtual:validators";
const FORMATS = ["character", "roster", "graph", "project", "game"];

export const validators = () => ({
  name: "validators",
  resolveId: (id) => (id === ID ? `\0${ID}` : undefined),
  load(id) {
    if (id !== `\0${ID}`) return undefined;
    // Without `unicode`, a length check needs no helper from Ajv at run time.
    const ajv = new Ajv({
      code: { source: true, esm: true },
      allowUnionTypes: true,
      inlineRefs: false,
      unicode: false,
      logger: false,
    });
    for (const format of FORMATS)
      ajv.addSchema(
        JSON.parse(readFileSync(new URL(`../src/data/schemas/${format}.json`, import.meta.url), "utf8")),
        format,
      );
    const whole = Object.fromEntries(FORMATS.map((format) => [format, format]));
    return standaloneCode(ajv, { ...whole, move: "game#/definitions/Move" });
  },
});
