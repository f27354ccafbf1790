// A Vite plugin that compiles the schemas with Ajv at build time, since compiling them at run time needs eval.
import { readdirSync, readFileSync } from "node:fs";
import { Ajv } from "ajv";
import standaloneCode from "ajv/dist/standalone/index.js";

const ID = "virtual:validators";
// Each schema is exported under its file's name. That of an older version, such as gameV1.json, is for its migration.
const FORMATS = readdirSync(new URL("../src/data/schemas", import.meta.url))
  .map((file) => file.replace(/\.json$/, ""))
  .filter((name) => name !== "request");

const schemaOf = (name) =>
  JSON.parse(readFileSync(new URL(`../src/data/schemas/${name}.json`, import.meta.url), "utf8"));

function compiled(names, exported, options = {}) {
  // Without `unicode`, a length check needs no helper from Ajv at run time.
  const ajv = new Ajv({
    code: { source: true, esm: true },
    allowUnionTypes: true,
    inlineRefs: false,
    unicode: false,
    logger: false,
    ...options,
  });
  for (const name of names) ajv.addSchema(schemaOf(name), name);
  return standaloneCode(ajv, { ...Object.fromEntries(names.map((name) => [name, name])), ...exported });
}

const MODULES = {
  [ID]() {
    const moveWords = schemaOf("game").definitions.Move.anyOf.map(
      ({ properties }) => properties.do.enum ?? [properties.do.const],
    );
    return `${compiled(FORMATS, { move: "game#/definitions/Move" })}
export const moveWords = ${JSON.stringify(moveWords)};
export { request } from "${ID}/request";`;
  },
  // A request's `"3"` is taken for 3, which a stored file's is not.
  [`${ID}/request`]: () => compiled(["request"], {}, { coerceTypes: true }),
};

// The playground's page and each of its workers is a build of its own, and Ajv is the slowest part of each.
const written = {};

export const validators = () => ({
  name: "validators",
  resolveId: (id) => (Object.hasOwn(MODULES, id) ? `\0${id}` : undefined),
  load: (id) => (id.startsWith(`\0${ID}`) ? (written[id] ??= MODULES[id.slice(1)]()) : undefined),
});
