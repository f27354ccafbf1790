// Links a program for the creatures of a snapshot. The linker leaves out whatever the cast cannot reach, so the table
// links again for each test, fight or swap, and when the GM gives a feature that the program lacks.
import { linkProgram, type Program } from "../../codegen/index.ts";
import type { Move, Sheet, Snapshot, Timer } from "../../data/index.ts";
import {
  calledIn,
  canBeGiven,
  type CastMember,
  type Feature,
  type Formula,
  formulasIn,
  indexGraph,
  PARTY,
  stepsIn,
  type Duration,
  type ReachOptions,
  type Step,
} from "../../graph/index.ts";
import { fail } from "../../syntax/index.ts";
import { fitSheet } from "./cast.ts";
import { counterNamed } from "./counters.ts";
import { unlessRefused, Losses } from "./losses.ts";
import { findNamed } from "./names.ts";
import type { TableRules } from "./table-rules.ts";

export type TestMove = Move & { do: "test" };

export interface LinkedScene {
  rules: TableRules;
  program: Program;
  /** The cast's sheets and the options, less what these rules refuse. */
  sheets: Sheet[];
  options: string[];
  /** What these rules refused, as sentences. */
  lost: string[];
  /** What the program plays to its end, if it is something that can be won. */
  goal?: "fight" | "adventure";
}

export interface LinkPurpose {
  /** With no `fight`, `adventure`, `test` or `rest`, the program has no steps and only holds the creatures. */
  fight?: boolean;
  adventure?: string;
  test?: TestMove;
  /** The events of the party's rest. */
  rest?: readonly string[];
  /** A feature that the GM is about to give. */
  gift?: string;
}

/** The feature that a name stands for now, if it is one that can be given. */
export function givableFeature(rules: TableRules, name: string): Feature | undefined {
  const feature = indexGraph(rules.graph).features.get(rules.lookup(name)?.name ?? "");
  return feature && canBeGiven(feature) ? feature : undefined;
}

function happeningNamed(rules: TableRules, name: string): string | undefined {
  const happening = indexGraph(rules.graph).happenings.get(rules.lookup(name)?.name ?? "");
  return happening && !happening.removed ? happening.name : undefined;
}

/** What ends a timed feature under these rules. A `while` is found again by its words. */
export function clockOf(
  rules: TableRules,
  { event, edge }: Timer,
): Pick<Duration, "event" | "edge" | "while"> | undefined {
  const period = happeningNamed(rules, event);
  if (period !== undefined) return { event: period, edge };
  const durations = stepsIn([rules.graph.happenings, rules.graph.features]).flatMap((step) =>
    step.do === "give" && step.duration?.while ? [step.duration] : [],
  );
  const found = durations.find((duration) => duration.event === event);
  return found && { event, edge, while: found.while };
}

/** What the program must include besides the cast's builds: the features, timers and counters that came from play. */
function reachOptionsFor(rules: TableRules, { creatures, shared }: Snapshot, gift: string | undefined): ReachOptions {
  const gained = creatures.flatMap((creature) => creature.gained);
  const features = gained.flatMap(({ feature }) => givableFeature(rules, feature)?.name ?? []);
  const timers = gained.flatMap(({ feature: name, timer }) => {
    const feature = givableFeature(rules, name)?.name;
    const clock = timer && clockOf(rules, timer);
    return feature !== undefined && clock ? [{ feature, ...clock }] : [];
  });
  const counters = [shared, ...creatures].flatMap(({ uses }) =>
    Object.keys(uses).flatMap((name) => counterNamed(rules, name) ?? []),
  );
  return { features: gift === undefined ? features : [...features, gift], timers, counters, allTracks: true };
}

/** A copy of part of a graph in which `replace` has been applied to every node, innermost first. Spans are shared. */
function mapNodes<Part>(part: Part, replace: (node: object) => object): Part {
  if (typeof part !== "object" || part === null) return part;
  if (Array.isArray(part)) return part.map((item: unknown) => mapNodes(item, replace)) as Part;
  const fields = Object.entries(part).map(([key, field]) => [key, key === "span" ? field : mapNodes(field, replace)]);
  return replace(Object.fromEntries(fields)) as Part;
}

const isFormula = (node: object): node is Formula => "op" in node;
const isStep = (node: object): node is Step => "do" in node;

/** The steps of `houserule roll`, with its actor and target bound to the table's cast. A role that the move leaves open stays open. */
function testSteps(rules: TableRules, cast: readonly CastMember[], test: TestMove): Step[] {
  const memberNamed = (name?: string): CastMember | undefined =>
    name === undefined ? undefined : findNamed(name, cast, "here");
  const actor = memberNamed(test.by);
  const target = memberNamed(test.on);
  const steps = rules.rollSteps({
    ...test,
    by: actor && `[${actor.name}]`,
    on: target && `[${target.name}]`,
    roster: cast,
  });
  const { happenings } = indexGraph(rules.graph);
  if (calledIn(steps).some((name) => happenings.get(name)?.hasRounds))
    fail({ code: "not-allowed", message: "A fight is not a test.", hint: "Start the fight instead." });
  if (calledIn(steps).some((name) => happenings.get(name)?.adventure))
    fail({ code: "not-allowed", message: "An adventure is not a test.", hint: "Start it as the next encounter." });
  return mapNodes(steps, (node) => {
    if (isFormula(node) && node.op === "cast") {
      const member = node.index === 0 ? actor : target;
      return { ...node, index: member ? cast.indexOf(member) : 0 };
    }
    if (!isStep(node) || node.do !== "call") return node;
    return { ...node, call: { ...node.call, actor: actor && node.call.actor, target: target && node.call.target } };
  });
}

/** An event that speaks of no actor, such as a day, happens once for the whole table. Any other happens to each of the party. */
function restSteps(rules: TableRules, cast: readonly CastMember[], written: string): Step[] {
  const { happenings, features } = rules.graph;
  const [, what = "", given] = /^(\[.*?\]|.*?)(?: with (.*))?$/is.exec(written) ?? [];
  const events = happenings.filter(
    ({ sort, removed, becoming, adventure }) => sort === "event" && !removed && !becoming && !adventure,
  );
  const { name, lineage, needsTarget } = findNamed(what.replace(/^\[(.*)\]$/, "$1"), events, "an event of these rules");
  const hooks = features.flatMap((feature) => feature.hooks).filter(({ happening }) => lineage.includes(happening));
  const isForAll =
    rules.isImpersonal(name) && !hooks.some(({ by }) => by) && !formulasIn(hooks).some(({ op }) => op === "actor");
  const actors = isForAll ? [undefined] : cast.filter(({ side }) => side === PARTY).map((member) => member.name);
  return (
    actors
      .flatMap((by) =>
        testSteps(rules, cast, { do: "test", what: `[${name}]`, by, on: needsTarget ? by : undefined, with: given }),
      )
      // One who cannot take part, such as the dead, does not keep the others from resting.
      .flatMap((step) => (step.do === "report" ? [] : step.do === "call" ? { ...step, must: undefined } : step))
  );
}

function linkScene(
  rules: TableRules,
  snapshot: Snapshot,
  { fight, adventure, test, rest }: LinkPurpose,
  reachOptions: ReachOptions,
): LinkedScene {
  const losses = new Losses();
  const members = snapshot.creatures.map(({ sheet, side }) => ({ ...fitSheet(sheet, rules, losses), side }));
  const cast = members.map(({ sheet, side, build }) => ({ name: sheet.name, side, build }));
  const options = snapshot.options.filter(
    (option) =>
      unlessRefused(() => rules.checkOptions([option])) ?? losses.add(`The option ${option} cannot be set now`),
  );
  const steps = test
    ? testSteps(rules, cast, test)
    : rest
      ? rest.flatMap((event) => restSteps(rules, cast, event))
      : adventure !== undefined
        ? rules.adventureSteps(adventure)
        : fight
          ? rules.fightSteps(snapshot.fight?.turn ? 2 : new Set(cast.map(({ side }) => side)).size)
          : [];
  const goal = adventure !== undefined ? "adventure" : fight && !test ? "fight" : undefined;
  const program = linkProgram(
    rules.graph,
    { cast, options: rules.checkOptions(options), steps, adventure },
    reachOptions,
  );
  return { rules, program, sheets: members.map(({ sheet }) => sheet), options, lost: losses.list(), goal };
}

/** Memoises linking, since an undo replays the whole game. */
export class LinkCache {
  private readonly linked = new WeakMap<TableRules, Map<string, LinkedScene>>();

  link(rules: TableRules, snapshot: Snapshot, purpose: LinkPurpose): LinkedScene {
    const reachOptions = reachOptionsFor(rules, snapshot, purpose.gift);
    const cast = snapshot.creatures.map(({ sheet, side }) => [sheet, side]);
    const key = JSON.stringify([cast, snapshot.options, purpose, reachOptions]);
    const scenes = this.linked.get(rules) ?? new Map<string, LinkedScene>();
    const scene = scenes.get(key) ?? linkScene(rules, snapshot, purpose, reachOptions);
    this.linked.set(rules, scenes.set(key, scene));
    return scene;
  }
}
