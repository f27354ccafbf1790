// A ruleset's own tests.
import Fraction from "fraction.js";
import type { Example, Graph, Scene, Span, StepOf } from "../graph/graph.ts";
import { formulasIn } from "../graph/walk.ts";
import { explore } from "../odds/explore.ts";
import { solve } from "../odds/solve.ts";
import { FLOATS, FRACTIONS, type Weights } from "../odds/weights.ts";
import { ScriptedAnswers } from "../run/answers.ts";
import { linkProgram } from "../run/program.ts";
import { ScriptedDice } from "../run/sources.ts";
import type { Note } from "../run/trace.ts";
import { fail, RulesError } from "../syntax/diagnostic.ts";
import { withCommas } from "../syntax/limits.ts";
import { Game } from "./game.ts";
import { startingWarnings } from "./limits.ts";

export interface ExampleResult {
  name: string;
  span: Span;
  failure?: { message: string; hint: string; span: Span };
  explanation: Note[];
}

const BUDGET = 300_000;

const unmet = (message: string, hint: string, span: Span): never =>
  fail({ code: "example-fails", message, hint }, span);

/** The chance or the mean of what an `expect` line reads, over every way that the dice can fall. */
function measure<W>(graph: Graph, scene: Scene, step: StepOf<"report">, weights: Weights<W>): W {
  const answers = new ScriptedAnswers();
  const machine = answers.attach(linkProgram(graph, scene).start());
  const chain = explore({
    machine,
    answers,
    weights,
    budget: BUDGET,
    endOf: (request) => (request.kind === "report" && request.step === step ? request.value : undefined),
  });
  if (!chain)
    return unmet(
      `Its odds take more than the limit of ${withCommas(BUDGET)} rolls to work out.`,
      "Use fewer dice or creatures, or script the dice.",
      step.span,
    );
  let sum = weights.ratio(0n, 1n);
  for (const [value, chance] of solve(chain, weights).chances)
    sum = weights.add(sum, weights.multiply(chance, weights.ratio(BigInt(value), 1n)));
  return sum;
}

function checkOdds(graph: Graph, scene: Scene, step: StepOf<"report">): void {
  const { measure: what, written } = step.odds ?? { measure: "chance", written: "1" };
  const scale = written.endsWith("%") ? 100 : 1;
  const digits = /\.(\d+)/.exec(written)?.[1]?.length ?? 0;
  if (scale === 1 && digits === 0) {
    const found = measure(graph, scene, step, FRACTIONS);
    if (!written.endsWith("/0") && found.equals(new Fraction(written))) return;
    const rounded =
      what === "chance" ? `${(FRACTIONS.toNumber(found) * 100).toFixed(1)}%` : FRACTIONS.toNumber(found).toFixed(2);
    const exact = found.d < 10n ** 12n ? `${found.toFraction()} (${rounded})` : `about ${rounded}`;
    unmet(
      `the ${what} is ${exact}, not ${step.odds ? written : "certain"}.`,
      "This counts every way that the dice can fall. If they can explode without end, expect a decimal.",
      step.span,
    );
  }
  const found = measure(graph, scene, step, FLOATS) * scale;
  if (Math.abs(found - Number.parseFloat(written)) <= 0.5 * 10 ** -digits + 1e-9) return;
  unmet(
    `the ${what} is ${found.toFixed(Math.min(digits + 1, 12))}${scale === 100 ? "%" : ""}, not ${written}.`,
    "This counts every way that the dice can fall.",
    step.span,
  );
}

function run(graph: Graph, scene: Scene, explanation: Note[]): void {
  const expectations = scene.steps.filter((step) => step.do === "report");
  if (expectations.some(({ odds }) => odds)) {
    const scripted = scene.steps.find((step) => step.do === "script dice");
    if (scripted)
      unmet(
        "it expects odds, so its dice cannot be scripted.",
        "Remove the `dice` line, or make two examples.",
        scripted.span,
      );
    for (const step of expectations) checkOdds(graph, scene, step);
    return;
  }
  const dice = new ScriptedDice();
  const game = new Game(graph, scene, dice);
  const expect = (): void => {
    const wrong = game.reports.find(({ value }) => !value);
    if (wrong) unmet(`${wrong.why}.`, "Either the rule or the example is not what you meant.", wrong.step.span);
  };
  try {
    if (game.play() !== "finished")
      fail({ code: "example-fails", message: "its fight never ends.", hint: "Let one side win." });
    dice.finish();
  } finally {
    explanation.push(...(game.trace?.notes ?? []));
    // The first thing to go wrong is the one to report.
    expect();
  }
}

/** Two slips make an example fail far from where they are: a figure out of bounds, and `do` where a cost is expected. */
function likelyCause(
  graph: Graph,
  scene: Scene,
  at: Span | undefined,
): { message?: string; hint: string; span?: Span } | undefined {
  const program = linkProgram(graph, scene);
  const [clipped] = startingWarnings(program, program.start(), scene.cast);
  if (clipped) return clipped;
  const read = new Set(
    formulasIn(scene.steps.filter((step) => step.span === at)).flatMap((one) => (one.op === "stat" ? [one.name] : [])),
  );
  const free = new Set(scene.steps.flatMap((step) => (step.do === "call" && !step.pays ? [step.call.happening] : [])));
  const unpaid = graph.happenings.find(
    ({ name, gate }) => free.has(name) && gate.costs.some(({ track }) => read.has(track.name)),
  );
  return unpaid && { hint: `\`do\` is free. To pay its cost, write \`pick ${unpaid.name}\`.` };
}

export function runExample(graph: Graph, { name, span, scene, broken }: Example): ExampleResult {
  const explanation: Note[] = [];
  if (!scene)
    return { name, span, explanation, failure: { message: broken ?? "", hint: "The example needs it.", span } };
  try {
    run(graph, scene, explanation);
    return { name, span, explanation };
  } catch (error) {
    const [fault] = error instanceof RulesError ? error.diagnostics : [];
    if (!fault) throw error;
    const cause = ["example-fails", "not-allowed", "too-few-dice", "too-many-dice"].includes(fault.code)
      ? likelyCause(graph, scene, fault.span)
      : undefined;
    const inside = scene.steps.some((step) => step.span === fault.span);
    return {
      name,
      span,
      explanation,
      failure: {
        message: cause?.message ?? fault.message,
        hint: cause?.hint ?? fault.hint,
        span: cause?.span ?? (inside && fault.span ? fault.span : span),
      },
    };
  }
}
