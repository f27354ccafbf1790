import { computed } from "@preact/signals";
import type { JSX } from "preact";
import {
  type Balance,
  type BalanceRequest,
  balanceSummary,
  balanceTable,
  coinText,
  type Effect,
  idleText,
  methodsText,
  notesOn,
  shiftText,
} from "../engine/page.ts";
import { lastGoodRules, isBroken } from "../state/project.ts";
import { Warnings } from "../table/warnings.tsx";
import { Button, Notice, Select, TextField } from "../ui/controls.tsx";
import { Prose } from "../ui/diagnostics.tsx";
import type { TaskJob } from "../workers/task.ts";
import type { AnalysisApi } from "./analysis.worker.ts";
import { inRanking } from "./cells.ts";
import { Figure, SAMPLED_MARKING } from "./figure.tsx";
import { AnswerFrame, type AnswerInputs, Findings, formFor, PaneHeader, useLiveJob } from "./pane-parts.tsx";
import { type Chart, dotPlot } from "./plots.ts";
import { rulesText } from "./question.ts";
import { rankingTask } from "./ranking-task.ts";

const DEBOUNCE_MS = 500;
/** Tells a roll from an encounter of the same name, in the one list that holds both. */
const ROLL = "roll: ";

type Answer = AnswerInputs<BalanceRequest> & { balance: Balance };

const task = rankingTask<Answer>("view");
const [form, fill] = formFor("balance", () => ({ kind: "", encounter: "", by: "", on: "", of: "", play: "well" }));

const offered = computed(() => {
  const {
    kinds = [],
    features = [],
    encounters = [],
    adventures = [],
    happenings = [],
  } = lastGoodRules.value?.graph ?? {};
  const rolls = happenings.filter(({ sort, removed, within }) => sort !== "event" && !removed && within === undefined);
  const fights = [
    ...encounters.map(({ name }) => ({ value: name, group: "Encounters" })),
    ...adventures.flatMap(({ name, cast }) => (cast.length > 0 ? [{ value: name, group: "Adventures" }] : [])),
  ];
  return {
    kinds: kinds.map(({ name }) => name).filter((name) => features.some(({ kind }) => kind === name)),
    settings: [
      ...(fights.length > 0 ? [{ value: "", label: "Every encounter" }, ...fights] : []),
      ...rolls.map(({ name }) => ({ value: ROLL + name, label: name, group: "Rolls" })),
    ],
  };
});

const setting = computed(() => {
  const { settings } = offered.value;
  return (settings.find(({ value }) => value === form.value.encounter) ?? settings[0])?.value;
});

/** Undefined if there is nothing to rank, or nothing to rank by. */
const request = computed<BalanceRequest | undefined>(() => {
  const { kind, by, on, of, play } = form.value;
  const name = setting.value;
  if (name === undefined || offered.value.kinds.length === 0) return undefined;
  const typed = (text: string): string | undefined => text.trim() || undefined;
  return {
    kind: offered.value.kinds.find((one) => one === kind),
    ...(name.startsWith(ROLL)
      ? { what: name.slice(ROLL.length), by: typed(by), on: typed(on) }
      : { encounters: name ? [name] : undefined }),
    of: typed(of),
    asWritten: play !== "well",
  };
});

const isCurrent = (answer: Answer | undefined): boolean =>
  answer?.rules === lastGoodRules.value && answer?.request === request.value;

/** Play as written is shown first, as it takes a fraction of the time. */
function rankingJob(): TaskJob<AnalysisApi, Answer> | undefined {
  const rules = lastGoodRules.value;
  const asked = request.value;
  if (!rules || !asked) return undefined;
  const question = `In ${asked.what ?? asked.encounters?.[0] ?? "every encounter"}, under ${rulesText(rules)}.`;
  return async (worker, onProgress) => {
    const answerTo = async (changes: BalanceRequest): Promise<Answer> => ({
      rules,
      request: asked,
      question,
      balance: await worker.balance(
        "view",
        rules.sources,
        { ...asked, ...changes, options: rules.options },
        onProgress,
      ),
    });
    if (asked.asWritten) return answerTo({});
    const first = await answerTo({ asWritten: true, pairs: 0 });
    if (!isCurrent(first) || !task.running.peek()) return first;
    task.answer.value = first;
    return answerTo({});
  };
}

/** The first answer is not dimmed while the second is worked out. */
const status = {
  running: task.running,
  progress: task.progress,
  errors: task.errors,
  cancel: () => task.cancel(),
  outdated: computed(() => !isCurrent(task.answer.value)),
};

function Ranking({ balance }: { balance: Balance }): JSX.Element {
  const { kind, ranking, pairs, idle, placed, unit, measure, coin } = balance;
  const scale = unit === "chance" ? 100 : 1;
  const chartOf = (effects: (Effect & { rank?: number })[]): Chart =>
    dotPlot(
      effects.map(({ names, rank, shift, margin, coins }) => ({
        label: `${rank ? `${rank}. ` : ""}${names.join(" + ")}`,
        value: shift * scale,
        margin: margin * scale,
        text: shiftText(balance, shift) + (coins === undefined ? "" : ` (${coins.toFixed(1)})`),
        marked: placed.some(({ name }) => names.includes(name)),
      })),
      `${unit === "chance" ? "Points of the chance" : "Change in the mean"}: ${measure}`,
    );
  const verdictOn = ({ name, place }: Balance["placed"][number]): string => {
    const row = ranking.find(({ names }) => names[0] === name);
    return `${name}: ${[row && coinText(balance, row), place].filter(Boolean).join(", ")}`;
  };
  const unranked = (hasFigure: boolean): string[] =>
    idle
      .filter(({ elsewhere }) => (elsewhere !== undefined) === hasFigure)
      .map((one) => `${one.name}: ${idleText(one)}`);
  const inCoins = ranking.some(({ coins }) => coins !== undefined) ? ` In brackets is the worth in ${coin}.` : "";
  return (
    <>
      <Warnings of={balance} />
      <Findings lists={{ "Your own": placed.map(verdictOn) }} />
      {ranking.length > 0 && (
        <Figure
          title={`Each ${kind}, strongest first`}
          method={`${balance.asWritten ? "As written" : "Played well"}. ${methodsText(ranking, balance, SAMPLED_MARKING)} Those too close to tell apart share a rank.${inCoins}`}
          chart={chartOf(ranking)}
          table={balanceTable({ ...balance, pairs: [] })}
          units={inRanking(balance)}
        />
      )}
      <p class="faint">
        <Prose text={balanceSummary(balance)} />
      </p>
      <Findings
        lists={{
          "How they were used": ranking.flatMap((one) =>
            notesOn(one).length > 0 ? [`${one.names[0]}: ${notesOn(one).join(" ")}`] : [],
          ),
        }}
      />
      {pairs.length > 0 && (
        <Figure
          title="The strongest pairs"
          method={methodsText(pairs, balance, SAMPLED_MARKING)}
          chart={chartOf(pairs)}
          table={balanceTable({ ...balance, ranking: [], idle: [] })}
          units={inRanking(balance)}
        />
      )}
      <Findings
        lists={{ "No difference here, but a figure elsewhere": unranked(true), "No figure": unranked(false) }}
      />
    </>
  );
}

export function BalancePane(): JSX.Element {
  useLiveJob("balance", task, rankingJob, DEBOUNCE_MS);
  const { kinds, settings } = offered.value;
  const asked = request.value;
  const answer = task.answer.value;
  const isStopped = asked && task.outdated.value && !task.running.value && !task.errors.value;
  const finish = (): void => {
    const job = rankingJob();
    if (job) task.run(job);
  };
  return (
    <div class="pane">
      <PaneHeader title="Balance" task={task} broken={isBroken.value}>
        What each feature is worth, beside the others of its kind.
      </PaneHeader>
      <div class="fields">
        <Select
          label="Kind"
          value={asked?.kind ?? ""}
          choices={[{ value: "", label: "Choose for me" }, ...kinds]}
          onChange={(kind) => fill({ kind })}
        />
        <Select
          label="In"
          value={setting.value ?? ""}
          choices={settings}
          onChange={(encounter) => fill({ encounter, of: "" })}
        />
        {asked?.what !== undefined && (
          <>
            <TextField label="By" value={form.value.by} hint="Anyone" onChange={(by) => fill({ by })} />
            <TextField label="On" value={form.value.on} hint="Anyone" onChange={(on) => fill({ on })} />
          </>
        )}
        <TextField
          label="Measure"
          value={form.value.of}
          hint={asked?.what === undefined ? "Winning" : "Its result"}
          onChange={(of) => fill({ of })}
        />
        <Select
          label="Played"
          value={form.value.play}
          choices={[
            { value: "well", label: "Well" },
            { value: "as written", label: "As written" },
          ]}
          onChange={(play) => fill({ play })}
        />
        {isStopped && <Button onClick={finish}>Go on</Button>}
      </div>
      {lastGoodRules.value && !asked && (
        <Notice>A ranking needs features such as traits, and an encounter or a roll to try them in.</Notice>
      )}
      {answer && isCurrent(answer) && task.running.value && (
        <Notice>These figures are of the tactics as written. Good play is being worked out.</Notice>
      )}
      <AnswerFrame task={status} stale={isBroken.value} question={answer?.question}>
        {answer && asked && <Ranking balance={answer.balance} />}
      </AnswerFrame>
    </div>
  );
}
