// For a feature that has no rank: why it does nothing here, and what it does elsewhere.
import { type Ruleset, SceneBuilder } from "../../check/index.ts";
import { NOWHERE } from "../../codegen/index.ts";
import {
  type Build,
  conjuncts,
  type Feature,
  type Formula,
  formulasIn,
  type Graph,
  type Happening,
  type Hook,
  indexGraph,
  namesFor,
  reachOf,
  referencesIn,
  stepsIn,
  turnsOf,
} from "../../graph/index.ts";
import { RulesError } from "../../syntax/index.ts";
import { listed } from "../../util/index.ts";
import type { Balance, Change } from "../answers.ts";
import { idleRules } from "../best/idle-rules.ts";
import { ALLOWED, measureRoll } from "../compare/measures.ts";
import type { BalanceRequest } from "../requests.ts";
import { RESULT } from "../wording.ts";
import { withGifts } from "./kits.ts";
import { choicesOf } from "./play.ts";
import type { Study } from "./study.ts";
import { NEW } from "./wording.ts";

const ROLL_STATES = 5_000;
const MAX_FIGURES = 3;
/** Of each encounter. Play that explains itself is slow. */
const FIGHTS_WATCHED = 4;
const BLANK: Build = { features: [], values: [] };

/** The tags that a condition needs, taking the first of any alternatives. */
function tagsNeeded(condition: Formula | undefined): string[] {
  if (condition?.op === "and") return conjuncts(condition).flatMap(tagsNeeded);
  if (condition?.op === "or") return tagsNeeded(condition.left);
  return condition?.op === "part" && condition.part === "tag" ? [condition.name] : [];
}

interface Probe {
  happening: Happening;
  tags: string[];
  /** The index in the cast of the one who holds the feature. */
  holder: number;
}

function changeInRoll(
  ruleset: Ruleset,
  { options }: BalanceRequest,
  probe: Probe,
  builds: [Build, Build],
  given: string[],
): Change[] {
  const { happening, tags, holder } = probe;
  try {
    const target = happening.needsTarget || holder > 0 ? { names: [] } : undefined;
    const { scene } = new SceneBuilder(ruleset, { options }).roll(happening, { names: [] }, target, tags);
    const [before, after] = builds.map((build) => {
      const cast = scene.cast.map((member, index) => ({ ...member, build: index === holder ? build : builds[0] }));
      return measureRoll(ruleset.graph, { ...scene, cast }, happening, ROLL_STATES);
    });
    if (typeof before !== "object" || typeof after !== "object") return [];
    const changes = [...new Map([...before.measures, ...after.measures])].map(([measure, { unit }]): Change => ({
      name: happening.name,
      also: [],
      circumstances: [
        ...(tags.length + given.length > 0 ? [`with ${listed([...tags, ...given], "and")}`] : []),
        ...(before.measures.has(ALLOWED) ? [] : [NEW]),
      ],
      measure,
      unit,
      before: before.measures.get(measure)?.amount ?? 0,
      after: after.measures.get(measure)?.amount ?? 0,
      method: before.bounded || after.bounded ? "bounded" : "exact",
    }));
    const moved = changes.filter(
      (change) => change.measure !== ALLOWED && Math.abs(change.after - change.before) > 1e-9,
    );
    const isOutcome = ({ measure }: Change): boolean => happening.outcomes.some(({ name }) => name === measure);
    return [moved.find(isOutcome) ?? moved[0] ?? []].flat();
  } catch (error) {
    if (error instanceof RulesError) return [];
    throw error;
  }
}

/** The rolls that the feature watches or brings, and the stats that it changes, without it and with it. */
function figuresElsewhere(feature: Feature, study: Study, ruleset: Ruleset, request: BalanceRequest): Change[] {
  const { graph, outfitter, baselines } = study;
  const { happenings, stats } = indexGraph(graph);
  const baseline = baselines[0]!;
  const holder = baseline.setting.holders[0] ?? -1;
  const { after, given } = study.equipped(baseline, [feature]);
  const held = after.cast[holder]?.build ?? { ...BLANK, features: [feature.name] };
  const builds: [Build, Build] = [{ ...held, features: held.features.filter((name) => name !== feature.name) }, held];
  const parts = withGifts(feature, graph);
  const probes: Probe[] = [
    ...parts
      .flatMap(({ hooks }) => hooks)
      .map(({ happening, condition, by, on }) => ({
        happening: happenings.get(happening)!,
        tags: tagsNeeded(condition).filter((tag) => graph.tags.includes(tag)),
        holder: Number(on?.includes("me") === true && !by?.includes("me")),
      })),
    ...graph.happenings
      .filter(({ within }) => within === feature.name)
      .map((happening) => ({ happening, tags: [], holder: 0 })),
  ].filter(({ happening }) => happening.becoming === undefined && !happening.hasRounds);
  const ofStats = parts
    .flatMap(({ modifiers }) => modifiers)
    .flatMap(({ stat, index }): Change[] => {
      if (stats.get(stat)?.sort !== "number" || stats.get(stat)?.per !== undefined) return [];
      const [before, now] = builds.map((build) =>
        outfitter.read({ op: "stat", name: stat, owner: { op: "me" }, index }, build),
      );
      if (before === undefined || now === undefined || before === now) return [];
      return [
        { name: stat, also: [], circumstances: [], measure: RESULT, unit: "mean", before, after: now, method: "exact" },
      ];
    });
  const ofRolls = probes.slice(0, MAX_FIGURES).flatMap((probe) => changeInRoll(ruleset, request, probe, builds, given));
  return [...ofRolls, ...ofStats].slice(0, MAX_FIGURES);
}

/** A conditional modifier or gift reports nothing in play, so it is given a hook that has the same condition. */
function withWatchedConditions(graph: Graph, feature: Feature): Graph {
  const [turn] = turnsOf(graph);
  const hooks = [...feature.modifiers, ...feature.gives].flatMap(({ condition }): Hook[] => {
    const span = { ...NOWHERE };
    const steps: Hook["steps"] = [{ do: "say", message: [], span }];
    const gate = { requires: [], costs: [] };
    const readsIndex = formulasIn(condition).some(({ op }) => op === "local");
    return turn && !readsIndex
      ? [
          {
            timing: "before",
            happening: turn.name,
            by: ["me"],
            evenIfOut: false,
            condition,
            gate,
            steps,
            layer: 0,
            span,
          },
        ]
      : [];
  });
  const features = graph.features.map((one) => (one === feature ? { ...one, hooks: [...one.hooks, ...hooks] } : one));
  return hooks.length > 0 ? { ...graph, features } : graph;
}

/** Undefined if the feature fired in one of the fights that were watched. */
function whyNeverFired(feature: Feature, study: Study): string | undefined {
  const { bench, baselines } = study;
  const dialled = indexGraph(bench.graph).features.get(feature.name)!;
  const graph = baselines[0]!.setting.isRoll ? bench.graph : withWatchedConditions(bench.graph, dialled);
  const reasons: string[] = [];
  for (const baseline of baselines) {
    const scene = bench.sceneOf(study.equipped(baseline, [feature]).after);
    const { rules } = idleRules(graph, scene, study.plan.seed, FIGHTS_WATCHED);
    const reason = rules.find(({ name }) => name === feature.name)?.reason;
    if (reason === undefined) return undefined;
    reasons.push(reason);
  }
  return reasons.find((reason) => !reason.startsWith("there is no ")) ?? reasons[0];
}

/** The names of the declarations that ask after a feature. */
function readersOf({ name }: Feature, { features, happenings, stats }: Graph): string[] {
  const reads = (part: unknown): boolean => formulasIn(part).some((one) => one.op === "feature" && one.name === name);
  return [
    ...features.filter((one) => one.name !== name && reads([one.hooks, one.threshold, one.gives, one.tries])),
    ...happenings.filter(reads),
    ...stats.filter(({ base, least, most }) => reads([base, least, most])),
  ].map((one) => one.name);
}

function whyIdle(feature: Feature, study: Study): string {
  const { graph, kind, playsWell } = study;
  const here = study.baselines[0]!.setting.isRoll ? "this roll" : "these encounters";
  const isLive = study.live.includes(feature);
  const { hooks, modifiers, gives } = feature;
  const own = graph.happenings.filter(({ within, becoming }) => within === feature.name && becoming === undefined);
  if (kind.against === "one rank less" || hooks.length + modifiers.length + gives.length + own.length === 0) {
    const readers = readersOf(feature, graph);
    if (readers.length > 0) return `It is read by ${listed(readers, "and", 4)}, and changes nothing in ${here}.`;
    if (kind.against === "one rank less") return `One more rank changes nothing in ${here}.`;
    const answers = namesFor("feature", referencesIn([graph.happenings, graph.features.map((one) => one.hooks)]));
    if (feature.tries.length > 0 || answers.has(feature.name))
      return "It only says how to play, and that changes no result.";
    const isLimited = namesFor("feature", referencesIn(graph.features.map(({ limits }) => limits))).has(feature.name);
    return isLimited
      ? "It has no rules of its own, and only lifts a limit on builds."
      : "It has no rules, so what it does is up to the GM.";
  }
  const { actions, questions, setUps } = choicesOf(feature, graph);
  const reaches = study.asked.settings.map(({ scene }) =>
    reachOf(graph, scene, { automatic: true, everyAction: playsWell, features: [feature.name] }),
  );
  const isRead = (stat: string): boolean => reaches.some(({ stats }) => stats.has(stat));
  if (hooks.length + gives.length === 0 && modifiers.length > 0 && !modifiers.some(({ stat }) => isRead(stat)))
    return `No rule of ${here} reads ${listed([...new Set(modifiers.map(({ stat }) => stat))])}.`;
  if (hooks.length + gives.length + modifiers.length === 0) {
    const names = listed(own.map(({ name }) => name));
    if (actions.length === 0) return `There is no ${names} in ${here}.`;
    const isEmpty = own.every(
      ({ steps }) =>
        !stepsIn(steps).some((step) =>
          step.do !== "write" && step.do !== "say"
            ? true
            : step.do === "write" && !unreadIn(step.track.name, study, feature),
        ),
    );
    if (isEmpty) return `${names} changes nothing that a rule reads.`;
    return playsWell ? `No use of ${names} was found that helps.` : `The tactics as written never use ${names}.`;
  }
  const reached = hooks.filter((hook) => reaches.some((reach) => reach.hooks.some((held) => held.hook === hook)));
  if (hooks.length > 0 && gives.length + modifiers.length === 0) {
    if (reached.length === 0)
      return `There is no ${listed([...new Set(hooks.map(({ happening }) => happening))])} in ${here}.`;
    const tags = [...new Set(reached.flatMap(({ condition }) => tagsNeeded(condition)))];
    if (!isLive && tags.length > 0) return `Nothing in ${here} is tagged ${listed(tags)}.`;
  }
  const reason = whyNeverFired(feature, study);
  const setUp =
    setUps.length === 0
      ? ""
      : playsWell
        ? ` Using ${listed(setUps)} for it was not found to pay.`
        : ` ${listed(setUps)} would set it up.`;
  if (reason !== undefined) return `It never fires: ${reason}.${setUp}`;
  if (questions.length === 0) return "It changes no result.";
  const asked = listed(questions.map((question) => `"${question}"`));
  return playsWell ? `No answer to ${asked} was found that helps.` : `As ${asked} is answered, it changes no result.`;
}

const unreadIn = (track: string, { graph, asked }: Study, { name }: Feature): boolean =>
  asked.settings.every(({ scene }) => {
    const { unread } = reachOf(graph, scene, { automatic: true, everyAction: true, unwatched: true, features: [name] });
    return unread.has(track);
  });

export function idleEntry(
  feature: Feature,
  study: Study,
  ruleset: Ruleset,
  request: BalanceRequest,
): Balance["idle"][number] {
  const elsewhere = study.kind.against === "none" ? figuresElsewhere(feature, study, ruleset, request) : [];
  return {
    name: feature.name,
    reason: study.live.includes(feature) ? "nothing in these encounters" : "nothing in a fight",
    why: whyIdle(feature, study),
    elsewhere: elsewhere.length > 0 ? elsewhere : undefined,
  };
}
