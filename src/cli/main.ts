import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { description, version } from "../../package.json";
import { parseFaces } from "../run/sources.ts";
import { type Diagnostic, RulesError } from "../syntax/diagnostic.ts";
import { checkCommand } from "./check.ts";
import { diagnosticJson, printDiagnostics, printJson } from "./output.ts";
import { fightCommand, rollCommand } from "./play.ts";
import { playgroundCommand } from "./playground.ts";
import { characterCommand, compileCommand, formatCommand } from "./write.ts";

const [FAULT, WRONG_CALL] = [1, 2];

const another = (value: string, earlier: string[] = []): string[] => [...earlier, value];
const examples = (...lines: string[]): string =>
  `\nExamples:\n${lines.map((line) => `  houserule ${line}`).join("\n")}`;

function exitUnless(ok: boolean): void {
  process.exitCode = ok ? 0 : FAULT;
}

function faces(text: string): number[] {
  const given = parseFaces(text);
  if (given) return given;
  throw new InvalidArgumentError("Give what each die showed, such as 6,2,3.");
}

function portNumber(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("A port is a number from 0 to 65535.");
}

const withScene = (command: Command): Command =>
  command
    .option("-r, --rules <rules>", "a bundled ruleset or a .rules file; repeat it to lay house rules on top", another)
    .option("--roster <file>", "a character file or a roster (JSON or CSV), whose creatures can then be named", another)
    .option("--option <setting>", 'set an option of the rules, such as "Zones = yes"', another)
    .option("--answer <answer>", 'answer a question of the rules, such as "Rage = no"', another)
    .option("--seed <seed>", "any text; the same seed gives the same result")
    .addOption(
      new Option("--dice <faces>", "use dice rolled on a real table, such as 6,2,3").argParser(faces).conflicts("seed"),
    )
    .option("--full", "explain every step, and every rule that did not apply")
    .option("--json", "print one JSON value");

const program = new Command("houserule")
  .description(description)
  .version(version)
  .exitOverride()
  .showHelpAfterError("(add --help for examples)")
  .addHelpText(
    "after",
    `${examples("roll 4d6kh3", "roll Attack -r tiny-dungeon --by Brun --on Ogre", 'fight Brun vs "3 Bandit" -r tiny-dungeon -r mine.rules', "check mine.rules", "playground")}

Bundled games: tiny-dungeon, d2, notequest, notequest-evolved, drnd`,
  );

program
  .command("check")
  .description("report errors, warnings and broken build limits, and run the examples")
  .argument("<rules...>", "bundled rulesets or .rules files, each laid over those before it")
  .option("--json", "print one JSON value")
  .option("--roster <file>", "also check a character file or a roster against the rules", another)
  .addHelpText(
    "after",
    examples("check mine.rules", "check tiny-dungeon mine.rules yours.rules", "check tiny-dungeon --roster party.csv"),
  )
  .action(async (names: string[], options: object) => exitUnless(await checkCommand(names, options)));

withScene(program.command("roll"))
  .description("roll dice, or a test, action, table or event, and explain the result")
  .argument("<what...>", "dice such as 2d6+1, or a name from the rules")
  .option("--by <who>", 'who does it, such as "Recruit, Goblin, Hit Points = 2"')
  .option("--on <who>", "whom it is done to")
  .option("--with <tags>", 'tags and values, such as "Advantage, Pool = 3"')
  .option("--of <expression>", `what to read afterwards, such as "target's Hit Points"`)
  .addHelpText(
    "after",
    examples(
      'roll "count(8d10 >= 8)" --seed 7',
      "roll Test -r tiny-dungeon --with Advantage --dice 2,4,5",
      `roll Attack -r tiny-dungeon --by "Recruit, Berserker" --on Ogre --answer "Rage = no"`,
      `roll Cast -r d2 --by Pyromancer --on Warden --with "Element = Fire" --of "target's Hit Points"`,
    ),
  )
  .action(rollCommand);

withScene(program.command("fight"))
  .description("play one fight to its end, and narrate it")
  .argument("<who...>", "creatures, with vs between the sides; or the name of an encounter")
  .addHelpText(
    "after",
    examples(
      'fight "Veteran, Cleave" vs "3 Bandit" -r tiny-dungeon --seed 7',
      'fight "Bandit Ambush" -r tiny-dungeon',
      'fight Pyromancer vs Warden -r d2 --option "Critical Hits = yes"',
    ),
  )
  .action(fightCommand);

program
  .command("fmt")
  .description("tidy rules files in place, and apply the fixes that are safe")
  .argument("<files...>", ".rules files")
  .option("--check", "change nothing, and exit with 1 if a file is not tidy")
  .addHelpText("after", examples("fmt mine.rules"))
  .action((names: string[], options: object) => exitUnless(formatCommand(names, options)));

program
  .command("compile")
  .description("write the rule graph as JSON, which -r can read")
  .argument("<rules...>", "bundled rulesets or .rules files, each laid over those before it")
  .option("-o, --output <file>", "where to write it, instead of printing it")
  .addHelpText("after", examples("compile tiny-dungeon mine.rules -o table.json"))
  .action(compileCommand);

program
  .command("character")
  .description("save a creature as a character file")
  .argument("<who>", 'such as "Dwarf, Tough, Spear"')
  .option("-r, --rules <rules>", "the rules that it is built under; repeat it to lay house rules on top", another)
  .option("--name <name>", "what it is called")
  .option("-o, --output <file>", "where to write it, instead of printing it")
  .addHelpText("after", examples('character "Veteran, Dwarf, Tough" -r tiny-dungeon --name Dagny -o dagny.json'))
  .action(characterCommand);

program
  .command("playground")
  .description("edit and play rules in the browser")
  .option("--port <number>", "the port to serve it on", portNumber)
  .option("--no-open", "only print its address")
  .action(playgroundCommand);

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_CALL;
  const unexpected: Diagnostic = {
    severity: "error",
    code: "internal",
    message: `Houserule itself went wrong: ${error instanceof Error ? error.message : String(error)}`,
    hint: "Please report this, with the command and the rules.",
  };
  const { diagnostics, sources } = error instanceof RulesError ? error : { diagnostics: [unexpected], sources: [] };
  printDiagnostics(diagnostics, sources);
  if (process.argv.includes("--json"))
    printJson({ ok: false, diagnostics: diagnostics.map((one) => diagnosticJson(one, sources)) });
  return FAULT;
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", () => process.exit());
program.parseAsync().catch((error: unknown) => (process.exitCode = report(error)));
