// Links rules for the creatures of a snapshot, and for what they are about to do.
import { checkOptions, fightScene, rollScene, type Ruleset } from "../../check/index.ts";
import { linkProgram, type Program } from "../../codegen/index.ts";
import type { Move, Sheet, Snapshot } from "../../data/index.ts";
import {
  canBeGiven,
  type CastMember,
  type Feature,
  formulasIn,
  indexGraph,
  type ReachOptions,
  type Step,
  stepsIn,
} from "../../graph/index.ts";
import { fail } from "../../syntax/index.ts";
import { fitted } from "./cast.ts";
import { counterNamed } from "./counters.ts";
import { unlessRefused, Losses } from "./losses.ts";
import { pick } from "./names.ts";

export type Test = Move & { do: "test" };

export interface LinkedScene {
  ruleset: Ruleset;
  program: Program;
  /** The cast's sheets and the options, less what these rules refuse. */
  sheets: Sheet[];
  options: string[];
  lost: string[];
}

export interface LinkPurpose {
  /** Without either, nothing is played. */
  fight?: boolean;
  test?: Test;
  /** A feature that the GM is about to give. */
  gift?: string;
}

/** The feature that a name stands for now, if it is one that can be given. */
export function givableFeature({ graph, checker }: Ruleset, name: string): Feature | undefined {
  const feature = indexGraph(graph).features.get(checker.symbols.lookup(name)?.name ?? "");
  return feature && canBeGiven(feature) ? feature : undefined;
}

export function periodNamed({ graph, checker }: Ruleset, name: string): string | undefined {
  const happening = indexGraph(graph).happenings.get(checker.symbols.lookup(name)?.name ?? "");
  return happening && !happening.removed ? happening.name : undefined;
}

function wantedFor(ruleset: Ruleset, { creatures, shared }: Snapshot, gift: string | undefined): ReachOptions {
  const gained = creatures.flatMap((creature) => creature.gained);
  const features = gained.flatMap(({ feature }) => givableFeature(ruleset, feature)?.name ?? []);
  const timers = gained.flatMap(({ feature: name, timer }) => {
    const [feature, event] = [givableFeature(ruleset, name)?.name, timer && periodNamed(ruleset, timer.event)];
    return feature !== undefined && timer && event !== undefined ? [{ feature, event, edge: timer.edge }] : [];
  });
  const counters = [shared, ...creatures].flatMap(({ uses }) =>
    Object.keys(uses).flatMap((name) => counterNamed(ruleset, name) ?? []),
  );
  return { features: gift === undefined ? features : [...features, gift], timers, counters, allTracks: true };
}

function fightSteps(ruleset: Ruleset, cast: readonly CastMember[]): Step[] {
  const sides = [...new Set(cast.map(({ side }) => side))].map(() => ["Anyone"]);
  const roster = [{ name: "Anyone", build: { features: [], values: [] } }];
  return fightScene(ruleset, { sides, roster }).scene.steps;
}

/** The steps of `houserule roll`, turned on the table's own creatures. Whoever is not named is left open. */
function testSteps(ruleset: Ruleset, cast: readonly CastMember[], test: Test): Step[] {
  const [by, on] = [test.by, test.on].map((name) => (name === undefined ? undefined : pick(name, cast, "here")));
  const [actor, target] = [by, on].map((member) => member && `[${member.name}]`);
  const { steps } = rollScene(ruleset, { ...test, by: actor, on: target, roster: cast }).scene;
  for (const formula of new Set(formulasIn(steps)))
    if (formula.op === "cast") formula.index = Math.max(0, cast.indexOf((formula.index === 0 ? by : on) ?? cast[0]!));
  for (const step of stepsIn(steps)) {
    if (step.do !== "call") continue;
    if (indexGraph(ruleset.graph).happenings.get(step.call.happening)?.hasRounds)
      fail({ code: "not-allowed", message: "A fight is not a test.", hint: "Start the fight instead." });
    step.call = { ...step.call, actor: by && step.call.actor, target: on && step.call.target };
  }
  return steps;
}

function linkStage(
  ruleset: Ruleset,
  snapshot: Snapshot,
  { fight, test }: LinkPurpose,
  wanted: ReachOptions,
): LinkedScene {
  const losses = new Losses();
  const members = snapshot.creatures.map(({ sheet, side }) => ({ ...fitted(sheet, ruleset, losses), side }));
  const cast = members.map(({ sheet, side, build }) => ({ name: sheet.name, side, build }));
  const options = snapshot.options.filter(
    (option) =>
      unlessRefused(() => checkOptions(ruleset, [option])) ?? losses.add(`The option ${option} cannot be set now`),
  );
  const steps = test ? testSteps(ruleset, cast, test) : fight ? fightSteps(ruleset, cast) : [];
  const program = linkProgram(ruleset.graph, { cast, options: checkOptions(ruleset, options), steps }, wanted);
  return { ruleset, program, sheets: members.map(({ sheet }) => sheet), options, lost: losses.list() };
}

/** Keeps what it has linked, since an undo plays the whole game again. */
export class Stages {
  private readonly linked = new WeakMap<Ruleset, Map<string, LinkedScene>>();

  for(ruleset: Ruleset, snapshot: Snapshot, purpose: LinkPurpose): LinkedScene {
    const wanted = wantedFor(ruleset, snapshot, purpose.gift);
    const cast = snapshot.creatures.map(({ sheet, side }) => [sheet, side]);
    const key = JSON.stringify([cast, snapshot.options, purpose, wanted]);
    const stages = this.linked.get(ruleset) ?? new Map<string, LinkedScene>();
    const stage = stages.get(key) ?? linkStage(ruleset, snapshot, purpose, wanted);
    this.linked.set(ruleset, stages.set(key, stage));
    return stage;
  }
}
