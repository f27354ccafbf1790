// Runs a ruleset's examples, which are its own tests. One with a `dice` line is played once with those dice. One that
// expects odds is solved exactly. Any other must hold for every way that the dice can fall.
import type { Span } from "../../grammar/index.ts";
import { linkProgram, type Program } from "../codegen/index.ts";
import { type DiceSource, ScriptedDice, seededDice } from "../dice/index.ts";
import {
  type Example,
  type Formula,
  formulasIn,
  type Graph,
  indexGraph,
  type Scene,
  signatureOf,
  type StepOf,
} from "../graph/index.ts";
import {
  type EndOf,
  ExactSolver,
  FLOATS,
  type Fraction,
  fractions,
  fractionText,
  FractionsUnavailable,
  quotient,
  Recorder,
  type Recording,
  type Solution,
  type Arithmetic,
} from "../odds/index.ts";
import { Playthrough, startingWarnings } from "../play/index.ts";
import { type Diagnostic, fail, RulesError, textAt } from "../syntax/index.ts";
import { listed, withCommas } from "../util/index.ts";
import type { Note } from "../vm/index.ts";

export interface ExampleResult {
  name: string;
  span: Span;
  /** `error` is there if the rules raised an error, rather than giving another result than the example expects. */
  failure?: { message: string; hint: string; span: Span; error?: Diagnostic; misfitDice?: "more" | "fewer" };
  /** With no dice given, it is tried on every way that they can fall, or on a sample if there are too many. */
  method: "given dice" | "exact" | "sampled";
  explanation: Note[];
}

const DICE_NEEDED: Partial<Record<Diagnostic["code"], "more" | "fewer">> = {
  "too-few-dice": "more",
  "too-many-dice": "fewer",
};

/** Budgets count the states that the exact solver may explore. */
const ODDS_BUDGET = 300_000;
const ANY_DICE_BUDGET = 20_000;
const SAMPLES = 50;
/** How many plays may be tried in search of one that shows a failure which the solver has found. */
const WITNESS_SAMPLES = 300;
const TOLERANCE = 1e-9;

const failExpectation = (message: string, hint: string, span: Span): never =>
  fail({ code: "example-fails", message, hint }, span);

/** The chance or the mean of what an `expect` line reads, over every way that the dice can fall. */
function measure<W>(program: Program, step: StepOf<"report">, weights: Arithmetic<W>): W {
  const endOf: EndOf = (request) => (request.kind === "report" && request.step === step ? request.value : undefined);
  const solve = (rolls?: Recording["rolls"]): Solution<W> | undefined =>
    new ExactSolver(new Recorder(program, { endOf, rolls }), weights).solve(ODDS_BUDGET, TOLERANCE);
  const draws = program.stats.layout.reach.tracks.some(({ deck }) => deck !== undefined);
  const solution = (draws ? solve("last draw") : undefined) ?? solve();
  if (!solution)
    return failExpectation(
      `Its odds take more than the limit of ${withCommas(ODDS_BUDGET)} states to work out.`,
      "Use fewer dice or creatures, or script the dice.",
      step.span,
    );
  let sum = weights.zero;
  for (const [value, chance] of solution.ends)
    sum = weights.add(sum, weights.multiply(chance, weights.ratio(BigInt(value), 1n)));
  return sum;
}

function measureExactly(program: Program, step: StepOf<"report">): Fraction {
  try {
    return measure(program, step, fractions());
  } catch (error) {
    if (!(error instanceof FractionsUnavailable)) throw error;
    const hint =
      "Dice that can explode without end give none, nor does a long fight. Expect a decimal or a percentage.";
    return failExpectation("its odds cannot be given as an exact fraction.", hint, step.span);
  }
}

/** What an `expect` line measures, in its own words. */
function subjectOf({ stats }: Program, { span }: StepOf<"report">): string {
  const line = textAt(stats.layout.graph.sources, span).replace(/\s+/g, " ");
  return `of \`${line.replace(/^ ?expect | with (?:chance|mean) .*$/g, "").trim()}\``;
}

/** A fraction or a whole number must match exactly. A decimal or a percentage must match to the digits written. */
function checkOdds(program: Program, step: StepOf<"report">): void {
  const { measure: what, written } = step.odds ?? { measure: "chance", written: "1" };
  const scale = written.endsWith("%") ? 100 : 1;
  const digits = /\.(\d+)/.exec(written)?.[1]?.length ?? 0;
  if (scale === 1 && digits === 0) {
    const found = measureExactly(program, step);
    const [numerator = 0n, denominator = 1n] = written.split("/").map(BigInt);
    if (denominator !== 0n && found.n * denominator === numerator * found.d) return;
    const rounded =
      what === "chance" ? `${(quotient(found.n, found.d) * 100).toFixed(1)}%` : quotient(found.n, found.d).toFixed(2);
    const isChance = what === "chance" && denominator > 1n;
    const aside = isChance ? ` (${(quotient(numerator, denominator) * 100).toFixed(1)}%)` : "";
    const exact = found.d < 10n ** 12n ? `${fractionText(found)} (${rounded})` : `about ${rounded}`;
    failExpectation(
      `the ${what} ${subjectOf(program, step)} is ${exact}, not ${step.odds ? written + aside : "certain"}.`,
      "This counts every way that the dice can fall.",
      step.span,
    );
  }
  const found = measure(program, step, FLOATS) * scale;
  if (Math.abs(found - Number.parseFloat(written)) <= 0.5 * 10 ** -digits + 1e-9) return;
  failExpectation(
    `the ${what} ${subjectOf(program, step)} is ${found.toFixed(Math.min(digits + 1, 12))}${scale === 100 ? "%" : ""}, not ${written}.`,
    "This counts every way that the dice can fall.",
    step.span,
  );
}

function playOnce(program: Program, dice: DiceSource, result: ExampleResult): void {
  const playthrough = new Playthrough(program, dice);
  try {
    if (playthrough.play() !== "finished")
      fail({ code: "example-fails", message: "its fight never ends.", hint: "Let one side win." });
    if (dice instanceof ScriptedDice) dice.finish();
  } finally {
    result.explanation = playthrough.explanation?.notes ?? [];
    // The first thing to go wrong is the one to report.
    const wrong = playthrough.reports.find(({ value }) => !value);
    const byChance = !(dice instanceof ScriptedDice) && playthrough.rolled.length > 0;
    const hint = byChance
      ? "With no `dice` line, it must hold whatever is rolled. Give the dice, or expect a chance."
      : "Either the rule or the example is not what you meant.";
    if (wrong)
      failExpectation(
        `${byChance ? `with the dice ${listed(playthrough.rolled.map(String), "and", 20)}, ` : ""}${wrong.why}.`,
        hint,
        wrong.step.span,
      );
  }
}

/** With no `dice` line, an example must hold whatever is rolled. A failure that a seed finds comes with its dice. */
function playAnyDice(program: Program, scene: Scene, result: ExampleResult): void {
  playOnce(program, seededDice("0"), result);
  // Each path of the solver ends with the index of the step that failed, or with `PASSED`.
  const PASSED = -1;
  const endOf: EndOf = (request) =>
    request.kind !== "report" ? PASSED : request.value ? undefined : scene.steps.indexOf(request.step);
  const trySeeds = (count: number): void => {
    for (let seed = 1; seed < count; seed++) playOnce(program, seededDice(String(seed)), result);
  };
  // What a play that passed did would be taken for the account of a failure.
  const withoutWitness = (): void => {
    trySeeds(WITNESS_SAMPLES);
    result.explanation = [];
  };
  let solution: Solution<number> | undefined;
  try {
    solution = new ExactSolver(new Recorder(program, { endOf }), FLOATS).solve(ANY_DICE_BUDGET, TOLERANCE);
  } catch (error) {
    withoutWitness();
    throw error;
  }
  const [failed, chance = 0] = [...(solution?.ends ?? [])].find(([end]) => end !== PASSED) ?? [];
  if (solution && failed === undefined) return;
  result.method = "sampled";
  if (failed === undefined) return trySeeds(SAMPLES);
  withoutWitness();
  failExpectation(
    `it does not hold for every roll: it fails about once in ${withCommas(Number((1 / chance).toPrecision(2)))} plays.`,
    "Give the dice, or expect a chance.",
    scene.steps[failed]?.span ?? result.span,
  );
}

function runScene(graph: Graph, scene: Scene, result: ExampleResult): void {
  const program = linkProgram(graph, scene);
  const expectations = scene.steps.filter((step) => step.do === "report");
  const scripted = scene.steps.find((step) => step.do === "script dice");
  if (expectations.some(({ odds }) => odds)) {
    if (scripted)
      failExpectation(
        "it expects odds, so its dice cannot be scripted.",
        "Remove the `dice` line, or make two examples.",
        scripted.span,
      );
    for (const step of expectations) checkOdds(program, step);
  } else if (scripted) {
    result.method = "given dice";
    playOnce(program, new ScriptedDice(), result);
  } else playAnyDice(program, scene, result);
}

/** Two errors make an example fail on a later line: a figure out of bounds, and `do` where `pick` would pay a cost. */
function likelyCause(
  graph: Graph,
  scene: Scene,
  at: Span | undefined,
): { message?: string; hint: string; span?: Span } | undefined {
  const program = linkProgram(graph, scene);
  const [outOfBounds] = startingWarnings(program, program.start(), scene.cast, true);
  if (outOfBounds) return outOfBounds;
  const { stats, happenings } = indexGraph(graph);
  const read = formulasIn(scene.steps.filter((step) => step.span === at)).filter((one) => one.op === "stat");
  const isRead = (track: string, payer?: Formula): boolean =>
    read.some(
      ({ name, owner }) => name === track && (stats.get(name)?.shared || signatureOf([owner]) === signatureOf([payer])),
    );
  const unpaid = scene.steps
    .flatMap((step) => (step.do === "call" && !step.pays ? [step.call] : []))
    .find(({ happening, actor }) =>
      happenings.get(happening)?.gate.costs.some(({ track }) => isRead(track.name, actor)),
    );
  return unpaid && { hint: `\`do\` is free. To pay its cost, write \`pick ${unpaid.happening}\`.` };
}

/** The codes that mean that the example and the rules disagree. Any other code is an error in the rules. */
const MISMATCH_CODES = [
  "example-fails",
  "not-allowed",
  "was-allowed",
  "too-few-dice",
  "too-many-dice",
  "no-such-face",
  "bad-answer",
];

export function runExample(graph: Graph, { name, span, scene, broken }: Example): ExampleResult {
  const result: ExampleResult = { name, span, method: "exact", explanation: [] };
  if (!scene) return { ...result, failure: { message: broken ?? "", hint: "The example needs it.", span } };
  try {
    runScene(graph, scene, result);
    return result;
  } catch (error) {
    const [diagnostic] = error instanceof RulesError ? error.diagnostics : [];
    if (!diagnostic) throw error;
    const isMismatch = MISMATCH_CODES.includes(diagnostic.code);
    const cause = isMismatch ? likelyCause(graph, scene, diagnostic.span) : undefined;
    const at = cause?.span ?? scene.steps.find((step) => step.span === diagnostic.span)?.span ?? span;
    return {
      ...result,
      failure: {
        message: cause?.message ?? diagnostic.message,
        hint: cause?.hint ?? diagnostic.hint,
        span: at,
        misfitDice: DICE_NEEDED[diagnostic.code],
        error: isMismatch ? undefined : diagnostic,
      },
    };
  }
}
