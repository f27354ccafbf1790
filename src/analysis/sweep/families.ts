// Finds the family that a sweep names, and gives its members as values, as text and as sheets.
import { checkBuild, quoteName, RequestChecker, type Ruleset, type SceneSetting } from "../../check/index.ts";
import { characterFile, type Sheet } from "../../data/index.ts";
import { freshSeed, type SeededDice, seededDice } from "../../dice/index.ts";
import { type Build, type Creature, type Formula, type Graph, indexGraph } from "../../graph/index.ts";
import { FamilySpace, type Member } from "../../rules/index.ts";
import { type Diagnostic, fail, rethrow } from "../../syntax/index.ts";
import { known, LIMITS, listed, withCommas } from "../../util/index.ts";

/** How often to make a family's choices at random before giving up on finding a member. */
const MOST_DRAWS = 2_000;

/** A family as a request names it, with whatever the request adds. */
export interface Family extends Creature {
  side: number;
  /** The words that name it, without a count. */
  words: string;
  space: FamilySpace;
  /** The features and values that the request adds, in the form of a character sheet. */
  extras: Pick<Sheet, "features" | "values">;
}

/** The family that one of the texts names, if one does. Each text names one creature. */
export function familyIn(
  ruleset: Ruleset,
  sides: readonly (readonly string[])[],
  { roster }: SceneSetting,
): Family | undefined {
  const { graph } = ruleset;
  const request = new RequestChecker(ruleset, roster);
  const { scope, checker } = request;
  const families = sides.flatMap((texts, side) =>
    texts.flatMap((text) =>
      request.castEntries(`side ${side + 1}`, text).flatMap(({ entries }): Omit<Family, "space">[] => {
        const { build, choices, requires, from } = checkBuild(entries, scope, true);
        const declared = indexGraph(graph).creatures.get(from ?? "");
        if (!declared || choices.length === 0) return [];
        const added = entries.filter((entry) => checkBuild([entry], scope, true).from === undefined);
        const { features, values } = characterFile("", checkBuild(added, scope, true).build, "", checker.sources);
        const words = text.replace(/^\s*\d+\s+/, "").trim();
        return [{ ...declared, build, choices, requires, words, side: side + 1, extras: { features, values } }];
      }),
    ),
  );
  request.warnings();
  const [family, another] = families;
  if (another)
    fail({
      code: "two-families",
      message: `${family?.name} and ${another.name} are both families.`,
      hint: "Sweep one at a time.",
    });
  return family && { ...family, space: new FamilySpace(graph, family) };
}

export function refuseNoFamily({ creatures }: Graph, message: string): never {
  const names = creatures.flatMap(({ name, choices }) => (choices.length > 0 ? [name] : []));
  const hint = names.length > 0 ? `Name ${listed(names)}.` : "Declare a creature with `choose` lines.";
  return fail({ code: "no-family", message, hint });
}

export const refuseEmpty = ({ name }: Family, which = "members"): never =>
  fail({
    code: "empty-family",
    message: `${name} has no ${which}.`,
    hint: "Its `require` lines or the build limits rule out every choice.",
  });

/** A family that no build limit can be kept by is listed whole, as a limit stops no play. */
export function membersOf(family: Family): { members: Member[]; warnings: Diagnostic[] } {
  const { name, span } = family;
  const { members, illegal, limit } =
    family.space.list() ??
    fail(
      {
        code: "limit-family",
        message: `${name} has more combinations than the limit of ${withCommas(LIMITS.familyMembers)}.`,
        hint: "Search for its strongest members instead, as with `--top 5`, or narrow its choices.",
      },
      span,
    );
  if (illegal.length === 0) return members.length > 0 ? { members, warnings: [] } : refuseEmpty(family);
  const all = withCommas(members.length + illegal.length);
  const message =
    members.length > 0
      ? `A build limit leaves out ${withCommas(illegal.length)} of the ${all} ways to build ${name}.`
      : `Every way to build ${name} breaks a limit. All are listed even so.`;
  return {
    members: members.length > 0 ? members : illegal,
    warnings: [{ severity: "warning", code: "build-limit", message, hint: `For one: ${limit}.`, span }],
  };
}

/** A member that keeps what it can of `wanted`, and that `accepts` allows. Undefined if none turns up. */
export function drawMember(
  { space }: Family,
  dice: SeededDice,
  wanted: () => readonly (number | undefined)[] = () => [],
  accepts: (member: Member) => boolean = () => true,
): Member | undefined {
  for (let draw = 0; draw < MOST_DRAWS; draw++) {
    const member = space.complete(wanted(), dice);
    if (member && accepts(member)) return member;
  }
  return undefined;
}

type Position = FamilySpace["positions"][number];

/** What a position varies: a kind, a stat, or a feature of a rated kind. */
function nameOfPosition(graph: Graph, { stat, index, from }: Position, quote = (name: string): string => name): string {
  if (stat === undefined) return from.of === "features" ? from.kind : "";
  if (index === undefined) return quote(stat);
  return indexGraph(graph).stats.get(stat)?.rates ? quote(index) : `${quote(stat)} for ${quote(index)}`;
}

export const variedBy = (graph: Graph, { space }: Family): string[] =>
  space.positions.map((position) => nameOfPosition(graph, position));

/** A member's picks as people write them. A position that is not filled has an empty text. */
export const picksOf = (graph: Graph, { space }: Family, member: Member): (number | string)[] =>
  member.map((value, at) =>
    space.positions[at]!.from.of !== "features" ? value : value === 0 ? "" : known(graph.features[value - 1]).name,
  );

/** A member in the words of any request, such as `New Character, Dwarf, Tough`. A 0 that it has anyway is left out. */
export function wordsOfMember(graph: Graph, family: Family, member: Member): string {
  const entries = picksOf(graph, family, member).flatMap((pick, at) => {
    const position = family.space.positions[at]!;
    const { stat, from } = position;
    if (pick === "" || (pick === 0 && from.of === "numbers" && from.from.op === "number" && from.from.value === 0))
      return [];
    const value = typeof pick === "string" ? quoteName(pick) : pick;
    return [stat === undefined ? value : `${nameOfPosition(graph, position, quoteName)} = ${value}`];
  });
  return [family.words, ...entries].join(", ");
}

/** The sheet, in full, of the creature that some words name. */
export function sheetOfWords(ruleset: Ruleset, name: string, words: string, { roster }: SceneSetting): Sheet {
  const request = new RequestChecker(ruleset, roster);
  const { build } = checkBuild(request.creature("the character", words), request.scope, true);
  const isZero = (formula?: Formula): boolean => formula?.op === "number" && formula.value === 0;
  const saysSomething = ({ stat, index, value }: Build["values"][number]): boolean => {
    const { base, data } = known(indexGraph(ruleset.graph).stats.get(stat));
    return !isZero(value) || !isZero(data.find(({ feature }) => feature === index)?.value ?? base);
  };
  const needed = { ...build, values: build.values.filter(saysSomething) };
  const { features, values } = characterFile(name, needed, "", request.checker.sources);
  return { name, features, values };
}

/** A member as a sheet that starts from its family, for a roster. */
export function sheetOfMember(name: string, family: Family, picks: readonly (number | boolean | string)[]): Sheet {
  const { space, extras } = family;
  const values = space.positions.flatMap(({ stat, index }, at): [string, (typeof picks)[number]][] =>
    stat === undefined ? [] : [[index === undefined ? stat : `${stat} for ${index}`, picks[at]!]],
  );
  return {
    name,
    from: family.name,
    features: [
      ...(extras.features ?? []),
      ...space.positions.flatMap(({ stat }, at) => (stat === undefined && picks[at] !== "" ? [String(picks[at])] : [])),
    ],
    values: { ...extras.values, ...Object.fromEntries(values) },
  };
}

/** A legal member of a family, with each choice made in turn at random. `build` is the same creature in words. */
export function randomCharacter(
  ruleset: Ruleset,
  request: { family: string; seed?: string } & SceneSetting,
): { build: string; sheet: Sheet; seed: string } {
  const { graph } = ruleset;
  const { seed = freshSeed() } = request;
  try {
    const family =
      (request.family.trim() ? familyIn(ruleset, [[request.family]], request) : undefined) ??
      refuseNoFamily(graph, "A random character needs a family, with choices left to make.");
    const member = drawMember(family, seededDice(seed)) ?? refuseEmpty(family, "legal member that could be found");
    const build = wordsOfMember(graph, family, member);
    return { build, sheet: sheetOfWords(ruleset, family.name, build, request), seed };
  } catch (error) {
    return rethrow(error, graph.sources);
  }
}
