// No flag is dropped without a word: one given twice, or one that the rest of the command leaves without effect.
import type { Command, Option } from "commander";
import { printable } from "../util/index.ts";
import { COLLECTORS } from "./options.ts";
import { warn } from "./output.ts";

export const warnUnused = (flag: string, reason: string): void =>
  warn({ code: "unused-flag", message: `--${flag} does nothing here: ${reason}.`, hint: "Leave it out." });

function adviceOn({ long }: Option, first: string, second: string): string {
  if (long === "--by" || long === "--on")
    return `For one creature with both, write ${long} "${first}, ${second}". Otherwise give one of them.`;
  return "Give one of them, and run the command again for the other.";
}

function refuseRepeats(command: Command): void {
  for (const option of command.options) {
    if (!option.required || COLLECTORS.has(option.parseArg)) continue;
    let first: string | undefined;
    command.on(`option:${option.name()}`, (value: string) => {
      first ??= value;
      if (value === first) return;
      const given = `${option.long} takes one value, and was given "${first}" and "${value}".`;
      command.error(printable(`error: ${given} ${adviceOn(option, first, value)}`));
    });
  }
}

function warnOfUnusedFlags(command: Command): void {
  const given = command.opts<Record<string, unknown>>();
  const warnIf = (flag: string, isUnused: unknown, reason: string): void => {
    if (isUnused && given[flag] !== undefined) warnUnused(flag, reason);
  };
  const name = command.name();
  const words = [command.args, given["roster"], given["by"], given["on"]].flat().join("\n");
  warnIf("budget", given["runs"], "--runs samples, and explores no states");
  warnIf("tolerance", given["runs"], "--runs samples, so the answer is never bounded");
  warnIf("full", given["odds"], "the odds of a fight are always shown in full");
  warnIf("roster", name === "balance" && !given["roll"], "balance plays the encounters of the rules");
  warnIf("column", !given["roster"] && !/\.\w+\s*(?:,|$)/m.test(words), "no roster is named");
}

export function guardFlags(program: Command): void {
  for (const command of program.commands) refuseRepeats(command.hook("preAction", warnOfUnusedFlags));
}
