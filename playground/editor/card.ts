// What the card under the editor knows of the feature at the caret. It is worked out in stages, the quickest first.
import { computed, signal } from "@preact/signals";
import { rankingTask } from "../charts/ranking-task.ts";
import type { Balance, BalanceRequest, ChoiceAdvice, Feature, Sweep, SweepRequest, Tuning } from "../engine/page.ts";
import { quoteName } from "../engine/page.ts";
import { cursor, openFile } from "../state/navigation.ts";
import { editFile, lastGoodRules, stack } from "../state/project.ts";

/** The runs of the very first figure, which comes from one small fight. */
const FIRST_RUNS = 200;
/** A fight that the best builds win or lose anyway tells nothing of them, so another is then tried. */
const FOREGONE = 0.47;
const MAX_BUILD_SEARCHES = 2;
export const MIDDLE = "middle";

export type CheckedRules = NonNullable<typeof lastGoodRules.value>;

export interface Card {
  rules: CheckedRules;
  name: string;
  /** Its row alone, or once `isRanked`, the whole ranking. */
  balance: Balance;
  isRanked: boolean;
  advice?: ChoiceAdvice;
  builds?: Sweep;
}

export const task = rankingTask<void>("card");
export const card = signal<Card | undefined>(undefined);
/** By kind: the feature to which numbers are tuned. */
export const matches = signal<Record<string, string>>({});

/** The feature whose declaration the caret is in. Only a declaration starts at the left margin. */
export const featureAtCaret = computed<Feature | undefined>(() => {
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

/** Only while the text is that from which they were worked out, since each points into it. */
export const tunings = computed<Tuning[]>(() =>
  card.value?.rules.sources === stack.value ? (card.value.balance.tunings ?? []) : [],
);

export function writeValue({ span }: Tuning, value: number): void {
  const text = stack.peek().find(({ name }) => name === span.file)?.text;
  if (text !== undefined && card.peek()?.rules.sources === stack.peek())
    editFile(span.file, text.slice(0, span.start) + value + text.slice(span.end));
}

/** The game's family of new characters against the foes of some encounters, those of the largest parties first. */
function buildsRequests(
  { name, kind }: Feature,
  { graph, options }: CheckedRules,
  { holders, baselines }: Balance,
): SweepRequest[] {
  const family = graph.creatures.findLast(({ choices }) =>
    choices.some(({ stat, from }) => stat === undefined && from.of === "features" && from.kind === kind),
  );
  const partyOf = ({ cast }: (typeof graph.encounters)[number]): number => cast.filter(({ side }) => side === 1).length;
  return graph.encounters
    .filter((one) => baselines.some((baseline) => baseline.name === one.name))
    .sort((a, b) => partyOf(b) - partyOf(a))
    .map(({ cast }) => cast.flatMap(({ side, from }) => (side === 2 && from ? [quoteName(from)] : [])))
    .flatMap((foes) =>
      family && foes.length > 0 && holders === "heroes"
        ? [{ sides: [[quoteName(family.name)], foes], top: 1, having: name, options }]
        : [],
    )
    .slice(0, MAX_BUILD_SEARCHES);
}

let latest: object | undefined;

export function stopCard(): void {
  latest = undefined;
  task.cancel();
}

export function workOutCard(feature: Feature, rules: CheckedRules, match: string): void {
  const { name, kind } = feature;
  const { sources, options, graph } = rules;
  const run = (latest = {});
  const isFirst = card.peek()?.balance.kind !== kind;
  task.run(async (worker, onProgress) => {
    let known: Partial<Card> = {};
    const show = (more: Partial<Card>): void => {
      if (latest !== run || !task.running.peek()) throw new Error("The card is no longer wanted.");
      known = { ...known, ...more };
      card.value = { ...(known as Card), rules, name };
    };
    const rank = (request: BalanceRequest): Promise<Balance> =>
      worker.balance("card", sources, { kind, options, only: name, pairs: 0, ...request }, onProgress);
    if (isFirst) {
      const smallest = graph.encounters.reduce((least, next) => (next.cast.length < least.cast.length ? next : least));
      show({
        balance: await rank({ asWritten: true, encounters: [smallest.name], runs: FIRST_RUNS }),
        isRanked: false,
      });
    }
    show({ balance: await rank({ asWritten: true }), isRanked: false });
    show({ balance: await rank({ asWritten: true, match }), isRanked: true });
    show({ advice: await worker.adviseOn("card", name, sources, options) });
    const balance = await rank({ match });
    show({ balance });
    const hasRank = balance.ranking.some(({ names }) => names[0] === name);
    for (const request of hasRank ? buildsRequests(feature, rules, balance) : []) {
      // The family may have no member with the feature, which leaves the rest of the card as good as it was.
      const builds = await worker.strongestBuilds("card", sources, request, onProgress).catch(() => undefined);
      show({ builds });
      if (!builds || builds.rows.some(({ mean }) => Math.abs(mean - 0.5) < FOREGONE)) break;
    }
  });
}
