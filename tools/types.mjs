// Writes the library's types as one file, which holds only what the public API reaches.
import { execSync } from "node:child_process";
import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { Extractor, ExtractorConfig } from "@microsoft/api-extractor";

const LOOSE = "dist/types";
execSync(`npx tsc --noCheck --noEmit false --declaration --emitDeclarationOnly --rootDir . --outDir ${LOOSE}`, {
  stdio: "inherit",
});
const entry = resolve(LOOSE, "src/index.d.ts");
const compilerOptions = {
  module: "esnext",
  moduleResolution: "bundler",
  target: "es2023",
  types: [],
  skipLibCheck: true,
};
const config = ExtractorConfig.prepare({
  configObject: {
    projectFolder: resolve("."),
    mainEntryPointFilePath: entry,
    compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
    dtsRollup: { enabled: true, untrimmedFilePath: resolve("dist/library/index.d.ts") },
    newlineKind: "lf",
  },
  configObjectFullPath: undefined,
  packageJsonFullPath: resolve("package.json"),
});
const messageCallback = (message) => (message.handled = message.logLevel !== "error");
const { succeeded } = Extractor.invoke(config, { localBuild: true, messageCallback });
rmSync(LOOSE, { recursive: true });
process.exitCode = succeeded ? 0 : 1;
