// Writes the JSON Schemas of the stored formats from their types. With --check, fails if they have drifted instead.
import { readFileSync, writeFileSync } from "node:fs";
import { createGenerator } from "ts-json-schema-generator";

// `do` must stay first among the fields of a move, so that a validator rules an alternative out before it descends.
const generator = createGenerator({
  path: "src/data/formats/{formats,games,request-fields}.ts",
  tsconfig: "tools/tsconfig.schemas.json",
  skipTypeCheck: true,
  sortProps: false,
});
const TYPES = {
  character: "CharacterFile",
  roster: "RosterFile",
  graph: "GraphFile",
  project: "ProjectFile",
  game: "GameFile",
  request: "RequestFields",
};

for (const [format, type] of Object.entries(TYPES)) {
  const path = `src/data/schemas/${format}.json`;
  const text = `${JSON.stringify(generator.createSchema(type), undefined, 2)}\n`;
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (readFileSync(path, "utf8") !== text) {
    console.error(`${path} does not match its type. Run: npm run schemas`);
    process.exitCode = 1;
  }
}
