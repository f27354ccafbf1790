// A line about whatever the caret is in: a test's odds, or a feature's rank among the others of its kind.
import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { analysisTask } from "../charts/pane-parts.tsx";
import { type Balance, type Feature, listed, pluralOf, points, withCommas } from "../engine/page.ts";
import { cursor, openFile } from "../state/navigation.ts";
import { lastGoodRules, type RulesInPlay, stack } from "../state/project.ts";
import { Button, Progress } from "../ui/controls.tsx";
import { Prose } from "../ui/diagnostics.tsx";
import { exampleResults } from "./examples.ts";

/** Ranking plays many fights, so it waits until the caret has come to rest. */
const DEBOUNCE_MS = 900;
/** Runs of each fight: a rough answer soon, and then a close one. */
const ROUGH_RUNS = 200;
const CLOSE_RUNS = 2000;

const ranker = analysisTask<{ rules: RulesInPlay; balance: Balance }>();

/** The feature whose declaration the caret is in. Only a declaration starts at the left margin. */
const featureAtCaret = computed<Feature | undefined>(() => {
  const at = cursor.value;
  const file = openFile.value;
  const rules = lastGoodRules.value;
  if (!at || at.file !== file?.name || rules?.sources !== stack.value) return undefined;
  const lineEnd = at.offset + file.text.slice(at.offset).search(/[\r\n]|$/);
  const heading = [...file.text.slice(0, lineEnd).matchAll(/^[^\s#].*/gm)].at(-1)?.[0] ?? "";
  const [, kind, name] = /^(?:(?:replace|change) +)?(\S+) +\[?([^:#\]]+)/.exec(heading) ?? [];
  const { features, kinds, encounters } = rules.graph;
  if (encounters.length === 0 || !kinds.some((one) => one.name === kind)) return undefined;
  return features.find(
    (one) => one.kind === kind && !one.removed && one.name.toLowerCase() === name?.trim().toLowerCase(),
  );
});

function rankText({ name }: Feature, { kind, ranking, idle, placed, runs }: Balance): string {
  const own = ranking.find(({ names }) => names[0] === name);
  const reason = idle.find((one) => one.name === name)?.reason ?? "nothing in a fight";
  if (!own) return `has no rank: ${placed.find((one) => one.name === name)?.place ?? `it does ${reason}`}.`;
  const others = (keep: (rank: number) => boolean): string[] =>
    ranking.flatMap((one) => (one !== own && keep(one.rank) ? one.names : []));
  const level = others((rank) => rank === own.rank);
  const above = others((rank) => rank < own.rank);
  const below = others((rank) => rank > own.rank);
  const near = [...above.slice(-1).map((one) => `below ${one}`), ...below.slice(0, 1).map((one) => `above ${one}`)];
  const place = level.length > 0 ? `level with ${listed(level, "and", 2)}` : near.join(" and ");
  const how = own.method === "sampled" ? `sampled, ${withCommas(runs)} runs a fight` : own.method;
  return `ranks ${own.rank} of the ${ranking.length} ${pluralOf(kind)} that matter in a fight${place && `, ${place}`}. It moves the chance of winning by ${points(own.shift, own.margin)} points (${how}).`;
}

/** The last ranking that was asked for, so that one which the user stopped does not start again. */
let asked: { rules: RulesInPlay; kind: string } | undefined;

function rank(rules: RulesInPlay, kind: string, runs = ROUGH_RUNS): void {
  asked = { rules, kind };
  ranker.run(async (worker, onProgress) => ({
    rules,
    balance: await worker.balance(rules.sources, { kind, options: rules.options, runs, pairs: 0 }, onProgress),
  }));
}

function Rank({ feature, rules }: { feature: Feature; rules: RulesInPlay }): JSX.Element {
  const { kind, name } = feature;
  const isAsked = asked?.rules === rules && asked.kind === kind;
  useEffect(() => {
    const wait = isAsked ? undefined : setTimeout(() => rank(rules, kind), DEBOUNCE_MS);
    return () => clearTimeout(wait);
  }, [rules, kind, isAsked]);
  const answer = ranker.answer.value;
  const isRunning = ranker.running.value;
  const error = ranker.errors.value?.[0];
  const isFresh = answer?.rules === rules && answer.balance.kind === kind;
  const isRough = isFresh && answer.balance.runs < CLOSE_RUNS;
  const isStopped = isAsked && !isFresh && !isRunning;
  useEffect(() => {
    if (!isRough) return undefined;
    rank(rules, kind, CLOSE_RUNS);
    return () => ranker.cancel();
  }, [isRough]);
  const waiting = isStopped
    ? `has not been ranked. ${error?.message ?? ""}`
    : `is being ranked among the ${pluralOf(kind)}…`;
  return (
    <>
      <p>
        <strong>{name}</strong> <Prose text={isFresh ? rankText(feature, answer.balance) : waiting} />
      </p>
      {isRunning && <Progress task={ranker} />}
      {isStopped && (
        <Button small onClick={() => rank(rules, kind)}>
          Rank it
        </Button>
      )}
    </>
  );
}

export function Insight(): JSX.Element | null {
  const at = cursor.value;
  const feature = featureAtCaret.value;
  const rules = lastGoodRules.value;
  // A ranking of rules that have since changed is of no use.
  useEffect(() => () => ranker.cancel(), [rules]);
  const test = exampleResults.value?.odds.findLast(
    ({ span }) => at?.file === span.file && span.start <= at.offset && at.offset <= span.end + 1,
  );
  if (!test && !(feature && rules)) return null;
  return (
    <section class="insight" aria-label="At the caret">
      {test ? (
        <p>
          <strong>{test.name}</strong>: {test.text}
        </p>
      ) : (
        feature && rules && <Rank feature={feature} rules={rules} />
      )}
    </section>
  );
}
