// The names that other people's programs, scripts and rules rely on.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { KEYWORDS } from "../../grammar/keywords.ts";
import { folder } from "../cli/houserule.ts";
import { diagnosticsOf } from "../helpers.ts";
import * as library from "../../src/index.ts";

const words = (text) => text.match(/\S+/g) ?? [];
const sorted = (names) => [...names].sort((a, b) => a.localeCompare(b));

// These three lists may only grow. Adding to one promises the name for good.
const VALUES = "RulesError balance compare fightOdds loadRules odds randomCharacter resumeGame roll startGame sweep";
const TYPES = `
  Balance Change Comparison Diagnostic Effort FightOdds FightRequest Game GameFile Move Note Odds Outcome Progress
  Prompt Roll RollRequest Rules Setting Sheet Sweep SweepRow TableView`;
const FLAGS = {
  check: "--json --watch --roster --column",
  new: "--extends --game",
  roll: "-r --rules --option --seed --json --roster --column --answer --dice --full --by --on --with --of",
  odds: "-r --rules --option --seed --json --roster --column --answer --by --on --with --of --csv --runs --budget --tolerance --full --best",
  fight:
    "-r --rules --option --seed --json --roster --column --answer --dice --full --csv --runs --budget --tolerance --workers -i --interactive --real-dice --auto --odds --of --best --without",
  compare:
    "-r --rules --option --seed --json --csv --runs --budget --tolerance --workers --tactic --before-option --before-tactic --full --as-written --encounter",
  balance:
    "-r --rules --option --seed --json --roster --column --answer --csv --runs --budget --tolerance --workers --kind --encounter --pairs --as-written --match --roll --by --on --with --of",
  sweep:
    "-r --rules --option --seed --json --roster --column --answer --csv --runs --budget --tolerance --workers --each --aim --pick --roster-out --full --top --having --mixes --by --on --with --of",
  show: "-r --rules --json",
  fmt: "--check",
  compile: "-o --output",
  character: "-r --rules --name -o --output --random --seed",
  playground: "--port --no-open",
  book: "--handout --cards --of --roster --column --option --markdown -o --output",
  lsp: "--stdio --clientProcessId",
};

test("the library exports what it promises", () => {
  expect(sorted(Object.keys(library))).toEqual(sorted(words(VALUES)));
  const exported = [...readFileSync("src/index.ts", "utf8").matchAll(/^export (?:type )?\{(.*?)\}/gms)].flatMap(
    ([, names]) => names.split(",").flatMap((name) => words(name).slice(-1)),
  );
  expect(sorted(exported)).toEqual(sorted(words(`${VALUES} ${TYPES}`)));
});

test("the commands are those promised", () => {
  const [, listing] = /Commands:\n(.*?)\n\n/s.exec(folder().run("--help").stdout);
  expect(sorted(listing.match(/(?<=^  )\w+/gm))).toEqual(sorted([...Object.keys(FLAGS), "help"]));
});

test.each(Object.entries(FLAGS))("%s has the flags that it promises", (command, flags) => {
  const { stdout } = folder().run(command, "--help");
  const listed = stdout.match(/(?<=^  (?:-\w, )?)--?[\w-]+/gm);
  expect(sorted(listed)).toEqual(sorted(words(`${flags} -h --help`)));
});

// This list may not grow. Any other lower-case word may already name a kind in someone's game, so a later keyword must
// stay usable as the name of a kind: make it special only where no kind can stand, as READINGS are before a bracket.
const RESERVED = `
  a action actor add after against allies ally alone am an and answer anyone are at become becomes before break by
  cannot chance change choose cost creature creatures dice die divide do down each encounter ends enemies enemy
  event everyone example expect explode extends first for from give given has have highest if instead is it its kind
  least less let limit lowest may me mean more most multiply my next no nobody none not of on once one option or
  order otherwise outcome per pick place preferring prevent random rated refills remove rename repeat replace
  require reroll roll rolling rounded rule ruleset say set shared showing side starts stat stop subtract summon
  table tactic tag take target test text then threshold ties time times to track try twice untag untied until up
  value versus vs where with yes`;

test("the keywords are those of the first release", () => {
  expect(sorted(KEYWORDS.keys())).toEqual(sorted(words(RESERVED)));
});

test.each(["count", "sum", "max", "spell"])("%s can name a kind", (word) => {
  expect(diagnosticsOf(`kind ${word}\n${word} Ember\ncreature Imp: Ember`)).toEqual([]);
});
