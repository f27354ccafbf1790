// Hooks that watch a creature change: `after I become Stunned`, `before I gain Gold`, `after I defeat an enemy`. Each
// becomes a hook on an event that is generated for it.
import type { LineOf, Name, Span } from "../../../grammar/index.ts";
import {
  ALLOWED,
  AMOUNT,
  type Feature,
  type Formula,
  formulasIn,
  givesOut,
  type Happening,
  OUT,
  type Stat,
} from "../../graph/index.ts";
import { keyOf } from "../../syntax/index.ts";
import { quoteName, type Report } from "../report.ts";
import { AT_START, ME, type ScheduledFormula, type Scope, type Shape } from "../scope.ts";
import { counterOf } from "../statements/counted.ts";
import { type EntityOf, isA } from "../symbols.ts";
import { number, reportError } from "../types.ts";
import { emptyShape } from "./shapes.ts";

const WOUND = "wounds";
const DEFEAT = "defeats";

/** By the start of a generated event's name, which goes on with a feature or a track. */
const EVENTS = {
  "becoming ": {},
  "losing ": { lost: true },
  "would become ": { sort: "give" },
  "has gained ": { sort: "change" },
  "has lost ": { sort: "change", lost: true },
  "would gain ": { sort: "write" },
  "would lose ": { sort: "write", lost: true },
} as const;
type Prefix = keyof typeof EVENTS;
export const CHANGE_PREFIXES = Object.keys(EVENTS) as Prefix[];

function shapeWithAmount(name: string, line: LineOf<"hook">): Shape {
  const get = (): ScheduledFormula => ({
    sort: "number",
    readyAfter: AT_START,
    formula: { op: "part", part: "value", name: AMOUNT },
  });
  return { ...emptyShape(name), parts: new Map([[keyOf(AMOUNT), { name: AMOUNT, line, get }]]) };
}

function shapeOfTrack(track: EntityOf<"stat">, name: Name, line: LineOf<"hook">, scope: Scope): Shape | undefined {
  const { sort, per, shared } = scope.checker.stat(track);
  const fault =
    track.word !== "track"
      ? `${track.name} is worked out from a formula, so nobody gains or loses any.`
      : shared
        ? `${track.name} is shared, so no one creature gains or loses it.`
        : per !== undefined
          ? `There is a ${track.name} for each ${per}.`
          : sort === "number" || sort === "unknown"
            ? undefined
            : `${track.name} is not a number.`;
  if (fault) {
    const hint = `Only a track that holds one number for each creature can be watched. Hook on to what changes it: \`houserule show ${quoteName(track.name)}\` lists that.`;
    return void reportError(scope, name.span, "wrong-sort", fault, hint);
  }
  const loses = line.verb === "lose";
  const prefix: Prefix =
    line.timing === "before" ? (loses ? "would lose " : "would gain ") : loses ? "has lost " : "has gained ";
  return shapeWithAmount(prefix + track.name, line);
}

function reportTooEarly(span: Span, hint: string, scope: Scope): undefined {
  reportError(scope, span, "misplaced-line", "This can be watched only once it has happened.", hint);
  return undefined;
}

/** The event of a hook that has a verb. A wound and a defeat have no name. */
export function shapeOfChange(name: Name | undefined, line: LineOf<"hook">, scope: Scope): Shape | undefined {
  const { verb, timing, watches, span } = line;
  const isAhead = timing === "before";
  if (!name && isAhead) return reportTooEarly(span, "Write `after`.", scope);
  if (!name) return verb === "wound" ? shapeWithAmount(WOUND, line) : emptyShape(DEFEAT);
  if (watches[1])
    scope.report.warn(
      watches[1].span,
      "never-fires",
      "A change has no second creature, so this part of the heading cannot narrow the hook as it says.",
      "Leave it out. To know who did it, write `after I wound an enemy` or `after I defeat an enemy`.",
    );
  const { symbols } = scope.checker;
  const entity =
    verb === "become"
      ? symbols.resolve(name, ["feature"], "feature or threshold", scope.report)
      : symbols.resolve(name, ["feature", "stat"], "feature or track", scope.report);
  if (isA(entity, "stat")) return shapeOfTrack(entity, name, line, scope);
  if (!entity) return undefined;
  if (!isAhead) return emptyShape((verb === "lose" ? "losing " : "becoming ") + entity.name);
  if (verb === "lose") return reportTooEarly(span, "Write `after`.", scope);
  const isDerived =
    isA(entity, "feature") &&
    (entity.word === "threshold" || counterOf(entity.word, { op: "feature", name: entity.name }, ME, scope));
  return isDerived
    ? reportTooEarly(
        span,
        `${entity.name} follows from a formula or a count. Write \`after\`, or hook on to the track that it reads, with \`before I lose\` and the name of the track.`,
        scope,
      )
    : emptyShape(`would become ${entity.name}`);
}

const putsOut = (feature: Feature): boolean => feature.threshold !== undefined && givesOut(feature);

/** A creature is defeated when it is Out, or has crossed a threshold that will put it Out. */
function isDefeated(features: readonly Feature[]): Formula {
  const holds = (name: string): Formula => ({ op: "holds", owner: ME, feature: { op: "feature", name } });
  return features
    .filter((feature) => putsOut(feature) && feature.gives.some(({ condition }) => condition))
    .reduce((left, { name }): Formula => ({ op: "or", left, right: holds(name) }), holds(OUT));
}

/** The total of the tracks that put a creature Out by running low. Undefined if there are none. */
function lifeLeft(features: readonly Feature[], stats: ReadonlyMap<string, Stat>): Formula | undefined {
  const names = formulasIn(features.filter(putsOut).map(({ threshold }) => threshold)).flatMap((part) => {
    if (part.op !== "compare" || part.left.op !== "stat") return [];
    const isFloor =
      part.comparison.startsWith("<") ||
      (part.comparison === "=" && part.right.op === "number" && part.right.value <= 0);
    const { role, shared, per } = stats.get(part.left.name) ?? {};
    return isFloor && role === "track" && !shared && per === undefined ? [part.left.name] : [];
  });
  const [first, ...rest] = [...new Set(names)].map((name): Formula => ({ op: "stat", name, owner: ME }));
  return first && rest.reduce((left, right) => ({ op: "arithmetic", operator: "+", left, right }), first);
}

type Watching = Pick<Happening, "becoming" | "lost" | "watch">;

function watchingOf(name: string, features: readonly Feature[], life: () => Formula): Watching | undefined {
  if (name === DEFEAT) return { becoming: OUT, watch: { sort: "defeat", figure: isDefeated(features) } };
  if (name === WOUND) return { becoming: OUT, lost: true, watch: { sort: "wound", figure: life() } };
  const prefix = CHANGE_PREFIXES.find((one) => name.startsWith(one));
  if (!prefix) return undefined;
  const { sort, lost }: { sort?: "change" | "write" | "give"; lost?: true } = EVENTS[prefix];
  const becoming = name.slice(prefix.length);
  const figure: Formula =
    sort === "give" ? { op: "feature", name: becoming } : { op: "stat", name: becoming, owner: ME };
  return { becoming, lost, watch: sort && { sort, figure } };
}

/** The events that the features' hooks watch. A defeat is last, so that a hook which revives the fallen can undo it. */
export function eventsOfChanges(
  features: readonly Feature[],
  declared: readonly Happening[],
  stats: ReadonlyMap<string, Stat>,
  report: Report,
): Happening[] {
  const hooks = new Map(features.flatMap((feature) => feature.hooks).map((hook) => [hook.happening, hook]));
  // In brackets, a file's own happening may have any name, such as [wounds].
  for (const { name } of declared) hooks.delete(name);
  const events = [...hooks].flatMap(([name, { span }]): Happening[] => {
    const life = (): Formula =>
      lifeLeft(features, stats) ??
      report.error(
        span,
        "wrong-sort",
        "Nobody can be wounded here, as no track puts a creature Out by running low.",
        "Name the track, as in `after enemy gains Stress`.",
      ) ??
      number(0);
    const watching = watchingOf(name, features, life);
    if (!watching) return [];
    const sort = watching.watch?.sort;
    const hasAmount = sort !== undefined && sort !== "defeat" && sort !== "give";
    return [
      {
        name,
        span,
        sort: "event",
        lineage: [name],
        ...watching,
        needsTarget: false,
        tags: [],
        values: hasAmount ? [{ name: AMOUNT, sort: "number", base: number(0) }] : [],
        outcomes: [],
        thrown: [],
        gate: { requires: [], costs: [] },
        steps:
          sort === "write" || sort === "give"
            ? [{ do: "let", name: ALLOWED, value: { op: "flag", value: true }, span }]
            : [],
      },
    ];
  });
  return events.sort((a, b) => Number(a.name === DEFEAT) - Number(b.name === DEFEAT));
}
