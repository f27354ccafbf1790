// What a feature needs before it can act: the gear, training or condition that its own conditions ask after.
import { evaluateFor, link, linkProgram, NOWHERE, type Program } from "../../codegen/index.ts";
import {
  type Build,
  canBeGiven,
  conjuncts,
  type Feature,
  type Formula,
  formulasIn,
  type Graph,
  type Hook,
  indexGraph,
  isHeldSingly,
  namesFor,
  referencesIn,
  signatureOf,
  type Step,
  stepsIn,
} from "../../graph/index.ts";
import { brokenLimits } from "../../rules/index.ts";
import { RulesError } from "../../syntax/index.ts";

/** A condition on one creature, who is `me` in it. */
interface Need {
  of: "holder" | "opponent";
  condition: Formula;
}

type Value = Build["values"][number];

const MAX_THINGS = 3;
const ME: Formula = { op: "me" };

/** The feature, and those that it gives. */
export function withGifts(feature: Feature, graph: Graph): Feature[] {
  const all = new Set([feature]);
  for (const { gives } of all) for (const gift of gives) all.add(indexGraph(graph).features.get(gift.feature)!);
  return [...all];
}

const conditionsIn = ({ condition, gate, steps }: Pick<Hook, "condition" | "gate" | "steps">): Formula[] =>
  [
    condition ?? [],
    gate.requires.map((requirement) => requirement.condition),
    steps.flatMap((step) => (step.do === "if" ? [step.condition] : [])),
  ]
    .flat()
    .flatMap(conjuncts);

/** `holder` is the role in the happening that the feature's holder has. */
function needOf(condition: Formula, holder: "actor" | "target" | undefined, hasOpponent: boolean): Need[] {
  const parts = formulasIn(condition);
  const roles = new Set(parts.flatMap(({ op }) => (op === "me" || op === "actor" || op === "target" ? [op] : [])));
  const isOfHolder = [...roles].every((role) => role === "me" || role === holder);
  const readsMore = parts.some((one) => one.op === "part" || one.op === "over" || one.op === "local");
  if (readsMore || roles.size === 0 || (!isOfHolder && (roles.size > 1 || !hasOpponent))) return [];
  const aboutMe = JSON.parse(JSON.stringify(condition), (_, node: Formula | null) =>
    node?.op === "actor" || node?.op === "target" ? ME : node,
  ) as Formula;
  return [{ of: isOfHolder ? "holder" : "opponent", condition: aboutMe }];
}

function needsOfHook(hook: Hook): Need[] {
  const holder = hook.by?.includes("me") ? "actor" : hook.on?.includes("me") ? "target" : undefined;
  const other = holder === "actor" ? hook.on : hook.by;
  return conditionsIn(hook).flatMap((one) => needOf(one, holder, holder !== undefined && !other?.includes("ally")));
}

export class Outfitter {
  private readonly graph: Graph;
  /** What the rules give in play is for a tactic to bring about, and is never part of a kit. */
  private readonly givenInPlay: ReadonlySet<string>;
  private readonly programs = new Map<string, Program>();
  private readonly limits = new Map<string, string[]>();

  constructor(graph: Graph, givenInPlay: ReadonlySet<string>) {
    this.graph = graph;
    this.givenInPlay = givenInPlay;
  }

  /** A yes-or-no track that a condition reads brings in the conditions of the game's rules that set it. */
  private needsBehind({ of, condition }: Need): Need[] {
    const { stats } = indexGraph(this.graph);
    const tracks = [...namesFor("stat", referencesIn(condition))].filter(
      (name) => stats.get(name)?.role === "track" && stats.get(name)?.sort === "flag",
    );
    if (tracks.length === 0) return [{ of, condition }];
    return this.graph.features
      .flatMap(({ kind, removed, hooks }) => (kind === "rule" && !removed ? hooks : []))
      .filter(({ steps }) => stepsIn(steps).some((step) => step.do === "write" && tracks.includes(step.track.name)))
      .flatMap((hook) => conjuncts(hook.condition ?? ME).flatMap((one) => needOf(one, "actor", false)))
      .map((need) => ({ ...need, of }));
  }

  /** The features that bring an action which this one watches, or that ask a question which it answers. */
  private prerequisitesOf({ name, hooks }: Feature): Need[] {
    const { features, happenings } = this.graph;
    const isAnswered = (step: Step): boolean =>
      (step.do === "branch" || step.do === "choose") && step.question.answers.some(({ source }) => source === name);
    const watched = hooks.filter(({ by }) => by?.includes("me")).map(({ happening }) => happening);
    return [
      ...happenings.flatMap(({ name: action, within }) => (watched.includes(action) ? (within ?? []) : [])),
      ...features.flatMap((other) => (stepsIn(other.hooks).some(isAnswered) ? [other.name] : [])),
    ].map((needed) => ({
      of: "holder",
      condition: { op: "holds", owner: ME, feature: { op: "feature", name: needed } },
    }));
  }

  private needsOf(feature: Feature): Need[] {
    const actions = this.graph.happenings.filter(({ within, sort }) => within === feature.name && sort === "action");
    return [
      ...[...feature.modifiers, ...feature.gives].flatMap(({ condition }) =>
        (condition ? conjuncts(condition) : []).flatMap((one) => needOf(one, undefined, false)),
      ),
      ...feature.hooks.flatMap(needsOfHook),
      ...this.prerequisitesOf(feature),
      ...actions.flatMap((action) => conditionsIn(action).flatMap((one) => needOf(one, "actor", false))),
    ].flatMap((need) => this.needsBehind(need));
  }

  /** A formula about a creature with this build, at the start of play. Undefined if it cannot be worked out. */
  read(formula: Formula, build: Build): number | undefined {
    const key = signatureOf(build.values);
    const features = this.graph.features.filter(canBeGiven).map(({ name }) => name);
    const scene = { cast: [{ name: "", side: 1, build }], options: [], steps: [] };
    try {
      const program = this.programs.get(key) ?? linkProgram(this.graph, scene, { features, allTracks: true });
      this.programs.set(key, program);
      const machine = program.start(undefined, { features: [build.features] });
      return evaluateFor(machine, 1, 0, "", link(formula, program.stats.env));
    } catch (error) {
      if (error instanceof RulesError) return undefined;
      throw error;
    }
  }

  private broken(build: Build): string[] {
    const key = signatureOf(build);
    if (!this.limits.has(key))
      this.limits.set(
        key,
        brokenLimits(this.graph, { name: "", build }).map(({ message }) => message),
      );
    return this.limits.get(key)!;
  }

  /** Whether a build breaks a limit that another does not. */
  breaksMore(build: Build, other: Build): boolean {
    return this.broken(build).some((message) => !this.broken(other).includes(message));
  }

  /** A feature, then the features that it names by its stats, as a weapon names its group. */
  private namedBy({ name, kind }: Feature): string[] {
    const stats = this.graph.stats.filter(({ per, sort }) => per === kind && sort === "feature");
    const values = stats.map(({ data, base }) => data.find(({ feature }) => feature === name)?.value ?? base);
    return [name, ...values.map((value) => (value.op === "feature" ? value.name : ""))];
  }

  /** The build with one more feature. If that replaces another, training in the old carries over as far as the limits allow. */
  holding(build: Build, name: string): Build {
    const { features } = indexGraph(this.graph);
    const feature = features.get(name)!;
    if (build.features.includes(name)) return build;
    const isRival = (other: string): boolean =>
      isHeldSingly(this.graph, feature.kind) && features.get(other)?.kind === feature.kind;
    const old = features.get(build.features.find(isRival) ?? "");
    const swapped: Build = { ...build, features: [...build.features.filter((other) => !isRival(other)), name] };
    const from = old ? this.namedBy(old) : [];
    const to = this.namedBy(feature);
    const moved = new Map(
      build.values.flatMap((value) => {
        const index = to[from.indexOf(value.index ?? "\n")];
        const isThere = build.values.some((other) => other.stat === value.stat && other.index === index);
        return index && !isThere ? [[value, { ...value, index }]] : [];
      }),
    );
    if (moved.size === 0) return swapped;
    // All of it, then all but one part, then none.
    const choices = [[], ...[...moved.keys()].map((value) => [value]), [...moved.keys()]].map((dropped) => ({
      ...swapped,
      values: build.values.flatMap((value) => (dropped.includes(value) ? [] : [moved.get(value) ?? value])),
    }));
    return choices.find((one) => !this.breaksMore(one, swapped)) ?? swapped;
  }

  /** The few of some rivals with which a build may take one more of a kind that it has, where with most it may not. */
  roomiest(build: Build, rivals: readonly Feature[]): { name: string; room: string }[] {
    const { features } = indexGraph(this.graph);
    const kinds = new Set(build.features.map((name) => features.get(name)!.kind));
    return [...kinds].flatMap((room) => {
      const spare = this.graph.features.find(
        (one) => one.kind === room && canBeGiven(one) && !build.features.includes(one.name),
      );
      if (!spare || isHeldSingly(this.graph, room)) return [];
      const roomy = rivals.filter((rival) => {
        const [suited] = this.buildsSuiting(build, rival);
        return !this.breaksMore(this.holding(suited!, spare.name), suited!);
      });
      return 2 * roomy.length < rivals.length ? roomy.map(({ name }) => ({ name, room })) : [];
    });
  }

  /** The features that a formula names or whose kind it asks after. */
  private featuresBehind(part: unknown): Feature[] {
    const references = referencesIn(part);
    const names = namesFor("feature", references);
    const kinds = namesFor("kind", references);
    return this.graph.features.filter(
      (one) => (names.has(one.name) || kinds.has(one.kind)) && canBeGiven(one) && !this.givenInPlay.has(one.name),
    );
  }

  /** The value that would meet a condition on a stat that only a build sets, such as `my Sneak > 2`. */
  private trainingFor(condition: Formula, build: Build): Value | undefined {
    const isLeast = condition.op === "compare" && [">", ">="].includes(condition.comparison);
    const read = isLeast ? condition.left : condition;
    const stat = read.op === "stat" ? indexGraph(this.graph).stats.get(read.name) : undefined;
    if (read.op !== "stat" || stat?.role !== "stat" || stat.shared || stat.within !== undefined) return undefined;
    const index = read.index && this.graph.features[(this.read(read.index, build) ?? 0) - 1]?.name;
    const least =
      isLeast && condition.right.op === "number"
        ? condition.right.value + Number(condition.comparison === ">")
        : undefined;
    if ((read.index && index === undefined) || (isLeast && least === undefined)) return undefined;
    const value: Formula = least === undefined ? { op: "flag", value: true } : { op: "number", value: least };
    return { stat: stat.name, index, value, span: NOWHERE };
  }

  private meeting(condition: Formula, build: Build, kept: readonly string[]): Build {
    const { features } = indexGraph(this.graph);
    const isSettled = ({ kind }: Feature): boolean =>
      isHeldSingly(this.graph, kind) && kept.some((name) => features.get(name)?.kind === kind);
    const isCarried = ({ name }: Feature): number =>
      Number(this.graph.creatures.some(({ build: own }) => own.features.includes(name)));
    const candidates = this.featuresBehind(condition)
      .filter((one) => !isSettled(one))
      .sort((a, b) => isCarried(b) - isCarried(a));
    const training = this.trainingFor(condition, build);
    if ((candidates.length === 0 && !training) || this.read(condition, build) !== 0) return build;
    const swapped = ({ name, kind }: Feature): Build => ({
      ...build,
      features: [
        ...build.features.filter((one) => !isHeldSingly(this.graph, kind) || features.get(one)?.kind !== kind),
        name,
      ],
    });
    const others = build.values.filter(({ stat, index }) => stat !== training?.stat || index !== training.index);
    const trained = training && { ...build, values: [...others, training] };
    const found = candidates.find((one) => this.read(condition, swapped(one)));
    if (found) return this.holding(build, found.name);
    return trained && this.read(condition, trained) ? trained : build;
  }

  /** A build with what some features need of it. A holder's build must have those features already. */
  equipped(build: Build, features: readonly Feature[], role: Need["of"]): Build {
    const needs = features.flatMap((feature) => this.needsOf(feature)).filter(({ of }) => of === role);
    const met = needs.reduce((so, { condition }) => {
      const added = so.features.filter((name) => !build.features.includes(name));
      return this.meeting(condition, so, [...added, ...features.map(({ name }) => name)]);
    }, build);
    // An action that picks among the holder's own things, such as scrolls, needs some to pick from.
    const kinds = this.graph.happenings
      .filter(({ within }) => role === "holder" && features.some(({ name }) => name === within))
      .flatMap(({ values }) => values.map(({ open }) => open?.from))
      .flatMap((from) => (from?.of === "features" && from.heldBy ? [from.kind] : []))
      .filter((kind) => !met.features.some((name) => indexGraph(this.graph).features.get(name)?.kind === kind));
    return kinds
      .flatMap((kind) => this.graph.features.filter((one) => one.kind === kind && canBeGiven(one)).slice(0, MAX_THINGS))
      .reduce((so, { name }) => this.holding(so, name), met);
  }

  /**
   * Ways to build a creature that has one of a kind that is held singly: as it is, with the gear that it is trained in,
   * and with the gear that the feature names. Each has the feature that a limit asks for, if one does.
   */
  buildsSuiting(build: Build, feature: Feature): Build[] {
    const { features } = indexGraph(this.graph);
    const swapped = this.holding(build, feature.name);
    const asked = this.featuresBehind(feature.limits).filter(({ kind }) => kind !== feature.kind);
    const base = feature.limits.reduce(
      (so, { condition, alone }) => (alone || asked.length === 0 ? so : this.meeting(condition, so, [feature.name])),
      swapped,
    );
    const isGear = (one: Feature | undefined): one is Feature =>
      one !== undefined && one.kind !== feature.kind && isHeldSingly(this.graph, one.kind);
    const parts = withGifts(feature, this.graph);
    const trained = build.values.map(({ index }) => features.get(index ?? "")).find(isGear);
    const named = [
      ...parts,
      ...this.featuresBehind(parts.map(({ modifiers }) => modifiers.map(({ index }) => index))),
    ].find((one) => isGear(one) && build.features.some((held) => features.get(held)?.kind === one.kind));
    const needed = named ? this.holding(base, named.name) : this.equipped(base, parts, "holder");
    const isFair = needed.features.every((name) => base.features.includes(name) || isGear(features.get(name)));
    return [base, trained ? this.holding(base, trained.name) : base, isFair ? needed : base];
  }
}

/** What a build has that another lacks, as it is written in a creature. */
export function additionsTo(old: Build, build: Build): string[] {
  const textOf = ({ stat, index, value }: Value): string =>
    `${stat}${index === undefined ? "" : ` for ${index}`}${value.op === "number" ? ` = ${value.value}` : ""}`;
  return [
    ...build.features.filter((name) => !old.features.includes(name)),
    ...build.values.filter((value) => !old.values.includes(value)).map(textOf),
  ];
}
