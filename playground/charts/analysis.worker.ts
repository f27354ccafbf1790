import { balance } from "../../src/analysis/balance/balance.ts";
import { compare } from "../../src/analysis/compare/compare.ts";
import { compareRolls } from "../../src/analysis/compare/rolls.ts";
import { fightOdds } from "../../src/analysis/fight-odds.ts";
import { odds } from "../../src/analysis/odds.ts";
import type { BalanceRequest, Effort, SweepRequest, Variant } from "../../src/analysis/requests.ts";
import { sweep } from "../../src/analysis/sweep/sweep.ts";
import { memberAt, type Port } from "../../src/analysis/workers/pool.ts";
import type { FightRequest, RollRequest } from "../../src/check/requests/scenes.ts";
import type { Setup, Sheet } from "../../src/data/formats/formats.ts";
import { readSheets } from "../../src/data/rosters/rosters.ts";
import type { Source } from "../../src/syntax/source.ts";
import { optionsFor } from "../project/options.ts";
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

const crew = Array.from({ length: Math.min(MOST_HANDS, navigator.hardwareConcurrency) }, () => memberAt(openHand));

function variantOf({ sources, options }: Played): Variant {
  const ruleset = rulesetOf(sources);
  return { ruleset, options: optionsFor(ruleset.graph, options) };
}

const analyst = {
  odds(sources: Source[], request: RollRequest, sheets: Sheet[]) {
    const ruleset = rulesetOf(sources);
    return odds(ruleset, { ...request, roster: readSheets(sheets, ruleset).creatures, seed });
  },
  fightOdds: (sources: Source[], request: FightRequest, onProgress: OnProgress) =>
    fightOdds(rulesetOf(sources), { ...request, seed }, { onProgress }),
  /** `rulesetOf` gives the same `before` at each keystroke, so what is known of it is not worked out again. */
  compareMainRolls: (before: Played, after: Played) =>
    compareRolls(variantOf(before), variantOf(after), { quickly: true }).rolls,
  compare: (before: Played, after: Played, effort: Effort, onProgress: OnProgress) =>
    compare(variantOf(before), variantOf(after), { ...effort, seed }, { onProgress }),
  balance: (sources: Source[], request: BalanceRequest, onProgress: OnProgress) =>
    balance(rulesetOf(sources), { ...request, seed }, { onProgress, crew }),
  sweep(sources: Source[], request: SweepRequest, sheets: Sheet[], onProgress: OnProgress) {
    const ruleset = rulesetOf(sources);
    return sweep(ruleset, { ...request, roster: readSheets(sheets, ruleset).creatures, seed }, { onProgress, crew });
  },
};

export type Analyst = typeof analyst;
serve(analyst);
