// The `houserule` command: its subcommands and flags, and how an error ends it.
import { Command, CommanderError, Option } from "commander";
import { description, version } from "../../package.json";

import { type Diagnostic, RulesError } from "../syntax/index.ts";
import type { AnalysisOptions } from "./commands/analyse.ts";
import { fightCommand, rollCommand } from "./commands/play.ts";
import { guardFlags } from "./flags.ts";
import {
  collect,
  parseChance,
  columnOption,
  examplesHelp,
  sideOrAll,
  wholeNumber,
  withEffortOptions,
  withWorkerOptions,
  withPlayOptions,
  withRollOptions,
  withRulesOptions,
  withSceneOptions,
  withInteractiveOptions,
} from "./options.ts";
import { diagnosticJson, outputFailed, printDiagnostics, printJson } from "./output.ts";

const EXIT_ERROR = 1;
const EXIT_USAGE = 2;

// Each command is loaded only when it is used, so that a plain roll starts sooner.
const analyses = () => import("./commands/analyse.ts");
const writers = () => import("./commands/write.ts");

function exitUnless(ok: boolean): void {
  process.exitCode = ok ? 0 : EXIT_ERROR;
}

const program = new Command("houserule")
  .description(description)
  .version(version)
  .exitOverride()
  .showHelpAfterError("(add --help for examples)")
  .addHelpText(
    "after",
    `${examplesHelp("roll 4d6kh3", "roll Attack -r tiny-dungeon --by Brun --on Ogre", 'fight Brun vs "3 Bandit" -r tiny-dungeon -r mine.rules', "check mine.rules", "playground")}

Bundled games: tiny-dungeon, d2, notequest, notequest-evolved, drnd`,
  );

program
  .command("check")
  .description("report errors, warnings and broken build limits, and run the examples")
  .argument("<rules...>", "bundled rulesets or .rules files, each laid over those before it")
  .option("--json", "print one JSON value")
  .addOption(new Option("--watch", "check again whenever one of the files is saved").conflicts("json"))
  .option("--roster <file>", "also check a character file or a roster against the rules", collect)
  .addOption(columnOption())
  .addHelpText(
    "after",
    examplesHelp(
      "check mine.rules",
      "check tiny-dungeon mine.rules yours.rules",
      "check tiny-dungeon --roster party.csv",
    ),
  )
  .action(async (names: string[], options: { watch?: boolean; roster?: string[] }) =>
    options.watch
      ? (await import("./commands/watch.ts")).watchCommand(names, options)
      : exitUnless(await (await import("./commands/check.ts")).checkCommand(names, options)),
  );

program
  .command("show")
  .description("print a rule as it stands, with what touches it; or list all that the rules have")
  .argument("[name...]", "anything that the rules declare, or a sort of thing, such as traits")
  .requiredOption(
    "-r, --rules <rules>",
    "a bundled ruleset or a .rules file; repeat it to lay house rules on top",
    collect,
  )
  .option("--json", "print one JSON value")
  .addHelpText(
    "after",
    examplesHelp(
      "show -r tiny-dungeon",
      "show Attack -r mine.rules",
      "show tables -r notequest",
      "show recipes immune -r d2",
    ),
  )
  .action(async (words: string[], options: { rules: string[] }) =>
    exitUnless(await (await import("./commands/show.ts")).showCommand(words, options)),
  );

program
  .command("new")
  .description("start a house rule or a game from a template")
  .argument("<name...>", "what to call it, or the path of its file")
  .option("--extends <rules>", "the rules that the house rule is for", "tiny-dungeon")
  .addOption(new Option("--game", "start a game of your own instead").conflicts("extends"))
  .addHelpText("after", examplesHelp("new mine", 'new "Grim Nights" --extends notequest', "new skirmish --game"))
  .action(async (words: string[], options: { extends: string }) =>
    (await import("./commands/new.ts")).newCommand(words, options),
  );

withRollOptions(withPlayOptions(program.command("roll")))
  .description("roll dice, or a test, action, table or event, and explain the result")
  .addHelpText(
    "after",
    examplesHelp(
      'roll "count(8d10 >= 8)" --seed 7',
      "roll Test -r tiny-dungeon --with Advantage --dice 2,4,5",
      `roll Attack -r tiny-dungeon --by "Recruit, Berserker" --on Ogre --answer "Rage = no"`,
      `roll Cast -r d2 --by Pyromancer --on Warden --with "Element = Fire" --of "target's Hit Points"`,
    ),
  )
  .action(rollCommand);

withEffortOptions(withRollOptions(withSceneOptions(program.command("odds"))))
  .description("work out the odds of dice, or of a test, action, table or event")
  .option("--full", "list every result, with its fraction")
  .option("--best", "make the actor's choices so that the mean is as high as it can be")
  .addHelpText(
    "after",
    examplesHelp(
      "odds 4d6kh3",
      "odds Test -r tiny-dungeon --with Advantage",
      `odds Attack -r tiny-dungeon --by Brun --on Ogre --of "target's Hit Points"`,
    ),
  )
  .action(async (words: string[], options: AnalysisOptions) => (await analyses()).oddsCommand(words, options));

withInteractiveOptions(withWorkerOptions(withPlayOptions(program.command("fight"))))
  .description("play one fight to its end and narrate it, or work out its odds")
  .addOption(new Option("--odds", "give each side's chance, rather than play once").conflicts("dice"))
  .option("--of <expression>", 'what to read at the end, such as "count(heroes)"')
  .option("--best <side>", "this side plays well, or with all, both do; with --odds, as well as it can", sideOrAll)
  .option("--without <action>", "with --odds and --best: those sides may not pick this action", collect)
  .argument(
    "<who...>",
    "creatures, with vs between the sides and then before each later fight; or an encounter or adventure",
  )
  .addHelpText(
    "after",
    examplesHelp(
      'fight Veteran vs Bandit then Wolf -r tiny-dungeon --odds --of "Hit Points > 2"',
      'fight "Veteran, Cleave" vs "3 Bandit" -r tiny-dungeon --seed 7',
      'fight "Bandit Ambush" -r tiny-dungeon --odds',
      'fight "Recruit, Shield Bearer, Shield" vs Ogre -r tiny-dungeon --odds --best 1',
      "fight Brun vs Ogre -r tiny-dungeon --interactive --auto 2",
      'fight Pyromancer vs Warden -r d2 --option "Critical Hits = yes"',
    ),
  )
  .action(
    async (words: string[], options: AnalysisOptions & { odds?: boolean; interactive?: boolean }, command: Command) => {
      if (options.odds) return (await analyses()).fightOddsCommand(words, options);
      const stray = ["runs", "budget", "tolerance", "workers", "csv", "without"].find((name) => name in options);
      if (stray) return command.error(`error: --${stray} goes with --odds`);
      if (!options.interactive) return fightCommand(words, options);
      return exitUnless(await (await import("./commands/interactive.ts")).interactiveCommand(words, options));
    },
  );

withWorkerOptions(withRulesOptions(program.command("compare")))
  .description("find what a house rule, another ruleset, an option or a tactic changes")
  .argument("[rules...]", "a house rule; or the rules before, then the rules after")
  .option("--tactic <name>", "side 1's tactic afterwards")
  .option("--before-option <setting>", "an option beforehand, as --option sets one afterwards", collect)
  .option("--before-tactic <name>", "side 1's tactic beforehand")
  .option("--encounter <name>", "compare only this encounter or adventure; it may be repeated", collect)
  .option("--as-written", "leave out the fights played well, which take most of the time")
  .option("--full", "list every change")
  .addHelpText(
    "after",
    examplesHelp(
      "compare mine.rules",
      "compare tiny-dungeon gentle-disadvantage",
      "compare notequest notequest-evolved",
      'compare d2 --option "Critical Hits = yes"',
    ),
  )
  .action(async (names: string[], options: AnalysisOptions) => (await analyses()).compareCommand(names, options));

withWorkerOptions(withSceneOptions(program.command("balance")))
  .description("rank traits, races or any other kind by what they do to the chance of winning")
  .argument("[rules...]", "bundled rulesets or .rules files, each laid over those before it")
  .option("--kind <kind>", "what to rank, such as trait or heritage")
  .option("--encounter <name>", "measure by this encounter or adventure; it may be repeated", collect)
  .addOption(new Option("--roll <what>", "measure by this roll rather than by encounters").conflicts("encounter"))
  .option("--by <who>", "who makes the roll")
  .option("--on <who>", "whom it is made on")
  .option("--with <tags>", "the roll's tags and values")
  .option("--of <expression>", "what to measure afterwards, where higher is better")
  .option("--as-written", "everyone follows their tactics, which is quicker than playing well")
  .option("--match <feature>", "tune the numbers in your rules to be as strong as this one, or as the middle")
  .option("--pairs <number>", "how many of the strongest to try in pairs (4)", wholeNumber(0))
  .addHelpText(
    "after",
    examplesHelp(
      "balance mine.rules",
      "balance mine.rules --match Tough",
      "balance tiny-dungeon --kind heritage",
      "balance tiny-dungeon --roll Save --by Recruit",
    ),
  )
  .action(async (names: string[], options: AnalysisOptions) => (await analyses()).balanceCommand(names, options));

withRollOptions(
  withWorkerOptions(withSceneOptions(program.command("sweep"))),
  "a fight as for fight, or a roll as for odds",
)
  .description("try each member of a family of creatures, or each number of a range, in the same fight or roll")
  .option("--top <number>", "find this many of a family's strongest members, however large it is", wholeNumber(1))
  .option("--having <feature>", "find the strongest members with this feature, and the strongest without")
  .option(
    "--mixes <number>",
    "suggest this many mixes of side 2's creatures, or of the game's, for --aim (75%)",
    wholeNumber(1),
  )
  .option("--each", "each of the opponents fights alone")
  .option("--aim <chance>", "find what comes nearest to leaving side 1 this chance, such as 75%", parseChance)
  .option("--pick <number>", "pick this many, spread evenly from easy to deadly", wholeNumber(1))
  .option("--roster-out <file>", "save the family's members, or those picked, as a roster in JSON")
  .option("--full", "list every row")
  .addHelpText(
    "after",
    examplesHelp(
      'sweep Brun Mira vs "1 to 12 Bandit" -r tiny-dungeon --aim 75%',
      'sweep Brun vs "Ogre, Max Hit Points = 4 to 12" -r tiny-dungeon',
      "sweep Brun Mira vs Bandit Wolf Ogre Troll -r tiny-dungeon --mixes 4 --aim 80%",
      'sweep "New Character, Dwarf" vs Troll Ogre -r tiny-dungeon --top 3 --having Berserker',
      'sweep Test -r tiny-dungeon --with "Pool = 1 to 4" --of Success',
      "sweep Warrior Dwarf Elf Wizard vs Monster -r drnd --each --pick 107 --roster-out deck.json",
    ),
  )
  .action(async (words: string[], options: AnalysisOptions) => (await analyses()).sweepCommand(words, options));

program
  .command("fmt")
  .description("tidy rules files in place, and apply the fixes that are safe")
  .argument("<files...>", ".rules files")
  .option("--check", "change nothing, and exit with 1 if a file is not tidy")
  .addHelpText("after", examplesHelp("fmt mine.rules"))
  .action(async (names: string[], options: object) =>
    exitUnless(await (await writers()).formatCommand(names, options)),
  );

program
  .command("compile")
  .description("write the rule graph as JSON, which -r can read")
  .argument("<rules...>", "bundled rulesets or .rules files, each laid over those before it")
  .option("-o, --output <file>", "where to write it, instead of printing it")
  .addHelpText("after", examplesHelp("compile tiny-dungeon mine.rules -o table.json"))
  .action(async (names: string[], options: object) => (await writers()).compileCommand(names, options));

program
  .command("character")
  .description("save a creature as a character file")
  .argument("<who>", 'such as "Dwarf, Tough, Spear"')
  .option("-r, --rules <rules>", "the rules that it is built under; repeat it to lay house rules on top", collect)
  .option("--name <name>", "what it is called")
  .option("--random", "make a family's open choices at random, within the build limits")
  .addOption(new Option("--seed <seed>", "any text; the same seed gives the same choices").implies({ random: true }))
  .option("-o, --output <file>", "where to write it, instead of printing it")
  .addHelpText(
    "after",
    examplesHelp(
      'character "Veteran, Dwarf, Tough" -r tiny-dungeon --name Dagny -o dagny.json',
      'character "New Character, Fey" -r tiny-dungeon --random',
    ),
  )
  .action(async (who: string, options: object) => (await writers()).characterCommand(who, options));

program
  .command("playground")
  .description("edit and play rules in the browser")
  .option("--port <number>", "the port to serve it on", wholeNumber(0, 65_535))
  .option("--no-open", "only print its address")
  .action(async (options: { open: boolean }) => (await import("./commands/playground.ts")).playgroundCommand(options));

program
  .command("book")
  .description("write the rules in English, to print: all of them, a handout of the house rules, or cards")
  .argument("<rules...>", "bundled rulesets or .rules files, each laid over those before it")
  .addOption(new Option("--handout", "only what this table plays differently").conflicts(["cards", "of", "roster"]))
  .option("--cards", "cards to cut out, of the game's traits and creatures")
  .option("--of <kind>", "make the cards of this kind instead, or of creatures; it may be repeated", collect)
  .option("--roster <file>", "make the cards of a roster's creatures instead", collect)
  .addOption(columnOption())
  .option("--option <setting>", 'set an option of the rules, such as "Zones = yes"', collect)
  .option("--markdown", "print Markdown rather than HTML")
  .option("-o, --output <file>", "an .html or .md file to write, instead of printing it")
  .addHelpText(
    "after",
    examplesHelp(
      "book tiny-dungeon -o rules.html",
      "book mine.rules --handout -o ours.md",
      "book drnd --roster deck.json -o deck.html",
    ),
  )
  .action(async (names: string[], options: object) => (await import("./commands/book.ts")).bookCommand(names, options));

program
  .command("lsp")
  .description("serve errors, suggestions, hover and the rest to a code editor")
  .option("--stdio", "talk over standard input and output, as it does anyway")
  .option("--clientProcessId <id>", "end when this process does")
  .action(async () => (await import("./lsp/server.ts")).serveLanguage());

function reportError(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_USAGE;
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
  return EXIT_ERROR;
}

guardFlags(program);
process.stdout.on("error", outputFailed);
// Dice such as `-1d4` are no flag. A space before them keeps them from being read as one.
const words = process.argv.map((word) => (/^-\d*d[\dF%]/.test(word) ? ` ${word}` : word));
program.parseAsync(words).catch((error: unknown) => (process.exitCode = reportError(error)));
