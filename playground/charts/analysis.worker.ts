import {
  balance,
  type BalanceRequest,
  compare,
  compareRolls,
  type Effort,
  fightOdds,
  type FightSceneRequest,
  odds,
  type Port,
  readSheets,
  type RollSceneRequest,
  type Setup,
  type Sheet,
  type Source,
  sweep,
  type SweepRequest,
  type Variant,
  workerAt,
} from "../engine/analysis.ts";
import { optionsFor } from "../model/options.ts";
import { rulesetOf, serve } from "../workers/serve.ts";
import type { OnProgress } from "../workers/task.ts";

export interface Played {
  sources: Source[];
  options: Setup["options"];
}

/** With one seed, a sampled figure moves only when the rules do. */
const seed = "1";
const MOST_HANDS = 4;

/** These workers end when this one is stopped. */
function openHand(): Port {
  const worker = new Worker(new URL("job.worker.ts", import.meta.url), { type: "module" });
  return {
    send: (message) => worker.postMessage(message),
    listen(hear, failed) {
      worker.onmessage = ({ data }) => hear(data);
      worker.onerror = ({ message }) => failed(new Error(message));
    },
  };
}

const crew = Array.from({ length: Math.min(MOST_HANDS, navigator.hardwareConcurrency) }, () => workerAt(openHand));

function variantOf({ sources, options }: Played): Variant {
  const ruleset = rulesetOf(sources);
  return { ruleset, options: optionsFor(ruleset.graph, options) };
}

const analyst = {
  odds(sources: Source[], request: RollSceneRequest, sheets: Sheet[]) {
    const ruleset = rulesetOf(sources);
    return odds(ruleset, { ...request, roster: readSheets(sheets, ruleset).creatures, seed });
  },
  fightOdds: (sources: Source[], request: FightSceneRequest, onProgress: OnProgress) =>
    fightOdds(rulesetOf(sources), { ...request, seed }, { onProgress }),
  /** `rulesetOf` gives the same `before` at each keystroke, so what is known of it is not worked out again. */
  compareMainRolls: (before: Played, after: Played) =>
    compareRolls(variantOf(before), variantOf(after), { quickly: true }).rolls,
  compare: (before: Played, after: Played, effort: Effort, onProgress: OnProgress) =>
    compare(variantOf(before), variantOf(after), { ...effort, seed }, { onProgress }),
  balance: (sources: Source[], request: BalanceRequest, onProgress: OnProgress) =>
    balance(rulesetOf(sources), { ...request, seed }, { onProgress, pool: crew }),
  sweep(sources: Source[], request: SweepRequest, sheets: Sheet[], onProgress: OnProgress) {
    const ruleset = rulesetOf(sources);
    return sweep(
      ruleset,
      { ...request, roster: readSheets(sheets, ruleset).creatures, seed },
      { onProgress, pool: crew },
    );
  },
};

export type Analyst = typeof analyst;
serve(analyst);
