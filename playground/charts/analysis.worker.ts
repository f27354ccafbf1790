// The worker behind the analysis panes. Rankings and sweeps spread their jobs over a pool of further workers.
import { wrap } from "comlink";
import {
  adviseOn,
  balance,
  type BalanceMemo,
  type BalanceRequest,
  type BestRequest,
  compare,
  compareGoodPlay,
  type Effort,
  fightOdds,
  type FightSceneRequest,
  odds,
  type JobServer,
  randomCharacter,
  readSheets,
  type RollSceneRequest,
  type Sheet,
  type Source,
  sweep,
  type SweepRequest,
  remoteWorker,
} from "../engine/analysis.ts";
import { rulesetToPlay, serve } from "../workers/serve.ts";
import type { OnProgress } from "../workers/task.ts";
import { variantOf, type VariantSources } from "./variants.ts";

/** With one seed, a sampled figure moves only when the rules do. */
const seed = "1";
const MAX_WORKERS = 4;

/** A nested worker ends when its parent is terminated, so the pool needs no cleaning up. */
function startThread(onCrash: (error: unknown) => void): JobServer {
  const worker = new Worker(new URL("job.worker.ts", import.meta.url), { type: "module" });
  worker.addEventListener("error", ({ message }) => onCrash(new Error(message)));
  return wrap<JobServer>(worker);
}

const pool = Array.from({ length: Math.min(MAX_WORKERS, navigator.hardwareConcurrency) }, () =>
  remoteWorker(startThread),
);

/** The Balance view and the editor's card share one worker, and each can interrupt only its own work. */
export type Client = "view" | "card";
const controllers = new Map<Client, AbortController>();

function signalFor(client: Client): AbortSignal {
  if (!controllers.has(client)) controllers.set(client, new AbortController());
  return controllers.get(client)!.signal;
}

/** A ranking of Tiny Dungeon, played well, leaves about a thousand entries. */
const MAX_MEMO_ENTRIES = 6_000;
let memo: BalanceMemo = new Map();
let rankings: Promise<unknown> = Promise.resolve();

const api = {
  odds(sources: Source[], request: RollSceneRequest & { best?: boolean }, sheets: Sheet[]) {
    const ruleset = rulesetToPlay(sources);
    return odds(ruleset, { ...request, roster: readSheets(sheets, ruleset).creatures, seed });
  },
  fightOdds(sources: Source[], request: FightSceneRequest & BestRequest, sheets: Sheet[], onProgress: OnProgress) {
    const ruleset = rulesetToPlay(sources);
    const roster = readSheets(sheets, ruleset).creatures;
    // Only a search has enough jobs to repay starting the pool.
    return fightOdds(ruleset, { ...request, roster, seed }, { onProgress, pool: request.best ? pool : undefined });
  },
  compare: (before: VariantSources, after: VariantSources, effort: Effort, onProgress: OnProgress) =>
    compare(variantOf(before), variantOf(after), { ...effort, seed, asWritten: true }, { onProgress }),
  compareGoodPlay: (before: VariantSources, after: VariantSources, effort: Effort, onProgress: OnProgress) =>
    compareGoodPlay(variantOf(before), variantOf(after), { ...effort, seed }, { onProgress }),
  /** Rankings wait for one another, so that the second finds in the memo what the first has measured. One row does not. */
  balance(client: Client, sources: Source[], request: BalanceRequest, onProgress: OnProgress) {
    const signal = signalFor(client);
    const rank = () => {
      signal.throwIfAborted();
      if (memo.size > MAX_MEMO_ENTRIES) memo = new Map();
      return balance(rulesetToPlay(sources), { ...request, seed }, { onProgress, pool, signal, memo });
    };
    if (request.only !== undefined && request.match === undefined) return rank();
    const answer = rankings.then(rank);
    rankings = answer.catch(() => undefined);
    return answer;
  },
  adviseOn: (client: Client, name: string, sources: Source[], options: string[]) =>
    adviseOn(name, { ruleset: rulesetToPlay(sources), options }, seed, { signal: signalFor(client) }),
  strongestBuilds: (client: Client, sources: Source[], request: SweepRequest, onProgress: OnProgress) =>
    sweep(rulesetToPlay(sources), { ...request, seed }, { onProgress, pool, signal: signalFor(client) }),
  interrupt(client: Client) {
    controllers.get(client)?.abort();
    controllers.delete(client);
  },
  randomCharacter: (sources: Source[], family: string) => randomCharacter(rulesetToPlay(sources), { family }),
  sweep(sources: Source[], request: SweepRequest, sheets: Sheet[], onProgress: OnProgress) {
    const ruleset = rulesetToPlay(sources);
    return sweep(ruleset, { ...request, roster: readSheets(sheets, ruleset).creatures, seed }, { onProgress, pool });
  },
};

export type AnalysisApi = typeof api;
serve(api);
