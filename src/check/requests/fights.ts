// Turns the words of a command, or of the playground's form, into the scene of a fight, of several in a row, or of an
// adventure.
import type { CastEntrySyntax, Span } from "../../../grammar/index.ts";
import {
  type CastMember,
  type Encounter,
  type Formula,
  type Graph,
  indexGraph,
  PARTY,
  type Scene,
  type Step,
} from "../../graph/index.ts";
import { keyOf } from "../../syntax/index.ts";
import { listed } from "../../util/index.ts";
import type { Ruleset } from "../checker.ts";
import { checkSides } from "../declarations/builds.ts";
import { rootScope, type TypedFormula } from "../scope.ts";
import { arrivalsOf, checkArrivals, encounterNamed, encounterStep, FOES } from "../statements/encounters.ts";
import { withRolls } from "../statements/statements.ts";
import { isA } from "../symbols.ts";
import { shown } from "../types.ts";
import { type CheckedScene, RequestChecker, type SceneSetting } from "./request-checker.ts";

export interface FightSequel {
  /** What side 1 meets afterwards, in order: some foes, or the name of an encounter, an adventure or an event such as a rest. */
  next?: readonly (readonly string[])[];
  /** What to read at the end, such as `"Brun's Hit Points"` or `"count(heroes)"`. */
  of?: string;
}

/** Who is on each side, or the name of one of the ruleset's encounters or adventures. */
export type FightSceneRequest = SceneSetting &
  FightSequel &
  ({ sides: readonly (readonly string[])[] } | { encounter: string });

export function castOfSides(sides: readonly (readonly string[])[], request: RequestChecker): CastMember[] {
  const entriesOf = (texts: readonly string[], side: number): CastEntrySyntax[] =>
    texts.flatMap((text) => request.castEntries(`side ${side + 1}`, text));
  return checkSides(sides.map(entriesOf), request.scope, true);
}

const member = (index: number): Formula => ({ op: "cast", index });

const callOf = (happening: string, span: Span, actor?: Formula): Step => ({
  do: "call",
  call: { happening, actor, tags: [], values: [] },
  inherits: false,
  pays: false,
  queued: false,
  span,
});

function fightStep({ happenings }: Graph, { report }: RequestChecker): Step[] {
  const fight = happenings.find(({ hasRounds }) => hasRounds);
  if (fight) return [{ ...callOf(fight.name, fight.span), must: "happen" } as Step];
  report.error(
    undefined,
    "no-fight",
    "These rules do not say how a fight goes.",
    "Name a game with -r, or start your own with `extends fights`.",
  );
  return [];
}

const stageName = (texts: readonly string[]): string =>
  texts
    .join(" ")
    .trim()
    .replace(/^\[(.*)\]$/, "$1");

/** Whether some words name an encounter or a happening. A creature of that name comes first. */
export function namesStage(texts: readonly string[], request: RequestChecker): boolean {
  const text = stageName(texts);
  const entity = request.checker.symbols.lookup(text);
  if (entity?.form === "creature" || request.isListed(text)) return false;
  return isA(entity, "happening") || encounterNamed(text, request.scope) !== undefined;
}

/** The steps of a stage that is given by its name. */
function namedStage(
  texts: readonly string[],
  graph: Graph,
  request: RequestChecker,
): { label: string; steps: Step[] } | undefined {
  if (!namesStage(texts, request)) return undefined;
  const text = stageName(texts);
  const entity = request.checker.symbols.lookup(text);
  const encounter = encounterNamed(text, request.scope);
  const spanOf = (): Span => request.name("then", text).span;
  if (encounter) return { label: encounter.name, steps: encounterStep(encounter, request.scope, spanOf()) };
  if (!isA(entity, "happening")) return undefined;
  const { name } = entity;
  const span = spanOf();
  if (indexGraph(graph).happenings.get(name)?.adventure) return { label: name, steps: [callOf(name, span, member(0))] };
  if (request.checker.shape(entity).impersonal) return { label: name, steps: [callOf(name, span)] };
  // Anything personal, such as a rest, is done by each of the party.
  const as = request.checker.fresh("it");
  const group = { of: "creatures", as, crowds: ["hero"], evenIfOut: true } satisfies (Step & {
    do: "for each";
  })["group"];
  return {
    label: name,
    steps: [{ do: "for each", group, steps: [callOf(name, span, { op: "local", name: as })], span }],
  };
}

function stageOf(texts: readonly string[], graph: Graph, request: RequestChecker): { label: string; steps: Step[] } {
  const named = namedStage(texts, graph, request);
  if (named) return named;
  const label = listed(texts, "and");
  const { span } = request.name("then", label);
  const foes = texts.flatMap((text) => request.castEntries("then", text));
  if (!foes.some(({ count }) => count > 0))
    request.report.error(
      undefined,
      "one-side",
      "Nobody is named for a later fight.",
      "After `then`, name some foes, an encounter or an event.",
    );
  const summons = checkArrivals(arrivalsOf(foes, span), { side: FOES }, request.scope, span);
  return { label, steps: [{ do: "encounter", label, steps: [...summons, ...fightStep(graph, request)], span }] };
}

/** Each stage is skipped once the party has fallen. The foes of the last fight stay, so that the end can be seen. */
function inSequence(stages: readonly { label: string; steps: Step[] }[], request: RequestChecker, span: Span): Step[] {
  const group = {
    of: "creatures",
    as: request.checker.fresh("it"),
    crowds: ["hero"],
    evenIfOut: false,
  } satisfies (Step & { do: "for each" })["group"];
  const condition: Formula = { op: "over", reading: "any", group, value: { op: "flag", value: true } };
  return [
    ...stages.map(({ label, steps }, index): Step => {
      const [only] = steps;
      const last = index === stages.length - 1 && only?.do === "encounter" ? only.steps : steps;
      return { do: "if", condition, yes: [{ do: "stage", index, label, span }, ...last], no: [], span };
    }),
    { do: "stage", index: stages.length, span },
  ];
}

/** Only those who are sure to be there at the end can be named. */
function reportStep(
  text: string | undefined,
  cast: readonly CastMember[],
  onlyParty: boolean,
  request: RequestChecker,
): Step[] {
  const expression = request.read("--of", text, (grammar) => grammar.expression());
  if (!expression) return [];
  const findInCast = (name?: { text: string; span: Span }): TypedFormula | undefined => {
    const index = name ? cast.findIndex((one) => keyOf(one.name) === keyOf(name.text)) : 0;
    if (name && onlyParty && index >= 0 && cast[index]!.side !== PARTY)
      request.report.error(
        name.span,
        "wrong-sort",
        `${name.text} has left by the end.`,
        "Read one of side 1, or `count(foes)`.",
      );
    return index < 0 ? undefined : { sort: "creature", formula: member(index) };
  };
  const scope = rootScope(request.checker, { findInCast, point: Infinity, me: member(0), subject: member(0) });
  const { span } = expression;
  return withRolls(scope, (inner) => [
    { do: "report", value: shown(request.checker.formula(expression, inner), inner, span), span },
  ]);
}

export function finishFightScene(
  { graph }: Ruleset,
  setting: SceneSetting & FightSequel,
  request: RequestChecker,
  cast: CastMember[],
  first?: { label: string; steps: Step[] },
): CheckedScene {
  const { next = [], of } = setting;
  const adventure = next.length === 0 ? graph.adventures.find(({ name }) => name === first?.label) : undefined;
  const fight = first ? [] : fightStep(graph, request);
  const scene: Scene = {
    cast,
    options: request.options(setting),
    steps: request.answers(setting),
    adventure: adventure?.name,
  };
  if (adventure && first) {
    const { steps } = indexGraph(graph).happenings.get(adventure.name)!;
    scene.steps.push(...first.steps, {
      do: "stage",
      index: steps.filter((step) => step.do === "stage").length,
      span: adventure.span,
    });
  } else if (first ?? next.length > 0) {
    const label = listed(
      cast.filter(({ side }) => side !== PARTY).map(({ name }) => name),
      "and",
    );
    const { span } = request.name("then", label);
    const opening = first ?? { label, steps: [{ do: "encounter", label, steps: fight, dismissesCast: true, span }] };
    scene.steps.push(...inSequence([opening, ...next.map((texts) => stageOf(texts, graph, request))], request, span));
  } else scene.steps.push(...fight);
  scene.steps.push(...reportStep(of, cast, next.length > 0, request));
  return request.finish(scene);
}

function encounterScene(
  ruleset: Ruleset,
  setting: SceneSetting & FightSequel,
  text: string,
  request: RequestChecker,
): CheckedScene {
  const { encounters, adventures } = ruleset.graph;
  const name = request.name("the encounter", text);
  const isIt = (one: Encounter): boolean => keyOf(one.name) === keyOf(name.text);
  const encounter = encounters.find(isIt);
  const adventure = encounter ? undefined : adventures.find(isIt);
  const all = [...encounters, ...adventures];
  if (!encounter && !adventure)
    request.report.unknown(
      name,
      "encounter",
      () => all.map((one) => one.name),
      all.length > 0 ? undefined : "Name who fights, with `vs` between the sides.",
    );
  if (adventure?.cast.length === 0)
    request.report.error(
      name.span,
      "one-side",
      `${adventure.name} has no party of its own.`,
      `Name one, as in \`Brun vs "${adventure.name}"\`, or give it a \`party:\` line.`,
    );
  const first = adventure && { label: adventure.name, steps: [callOf(adventure.name, adventure.span, member(0))] };
  return finishFightScene(ruleset, setting, request, (encounter ?? adventure)?.cast ?? [], first);
}

export function fightScene(ruleset: Ruleset, setting: FightSceneRequest): CheckedScene {
  const request = new RequestChecker(ruleset, setting.roster);
  if ("encounter" in setting) return encounterScene(ruleset, setting, setting.encounter, request);
  const { sides } = setting;
  if (sides.length < 2 || sides.some((side) => side.length === 0))
    request.report.error(
      undefined,
      "one-side",
      "A fight needs someone on each of two sides.",
      "Name who fights, with `vs` between the sides.",
    );
  const first = sides.length === 2 ? namedStage(sides[1]!, ruleset.graph, request) : undefined;
  return finishFightScene(ruleset, setting, request, castOfSides(first ? sides.slice(0, 1) : sides, request), first);
}
