import type { JSX } from "preact";
import {
  type Balance,
  type BalanceRequest,
  balanceTable,
  type Effect,
  listed,
  methodsText,
  points,
} from "../engine/page.ts";
import { lastGoodRules, isBroken } from "../state/project.ts";
import { Warnings } from "../table/warnings.tsx";
import { Button, Notice, Select, Switch } from "../ui/controls.tsx";
import { inRanking } from "./cells.ts";
import { Figure, SAMPLED_MARKING } from "./figure.tsx";
import { analysisTask, RequestedAnswerFrame, type AnswerInputs, Findings, formFor, PaneHeader } from "./pane-parts.tsx";
import { type Chart, dotPlot } from "./plots.ts";
import { rulesText } from "./question.ts";

const QUICK_RUNS = 400;

const task = analysisTask<AnswerInputs<BalanceRequest> & { balance: Balance }>(0);
const [form, fill] = formFor("balance", () => ({ kind: "", encounter: "", closely: false }));

function Ranking({ balance }: { balance: Balance }): JSX.Element {
  const { kind, pairs, idle, placed } = balance;
  const chartOf = (effects: (Effect & { rank?: number })[]): Chart =>
    dotPlot(
      effects.map(({ names, rank, shift, margin }) => ({
        label: `${rank ? `${rank}. ` : ""}${names.join(" + ")}`,
        value: shift * 100,
        margin: margin * 100,
        text: points(shift),
        marked: placed.some(({ name }) => names.includes(name)),
      })),
      "Points of side 1's chance to win",
    );
  const idleFor = (why: string): string[] => {
    const names = idle.filter(({ reason }) => reason === why).map(({ name }) => name);
    return names.length > 0 ? [listed(names, "and", 100)] : [];
  };
  return (
    <>
      <Warnings of={balance} />
      <Findings lists={{ "Your own": placed.map(({ name, place }) => `${name}: ${place}`) }} />
      {balance.ranking.length > 0 && (
        <Figure
          title={`Each ${kind}, strongest first`}
          method={`${methodsText(balance.ranking, balance, SAMPLED_MARKING)} Those too close to tell apart share a rank.`}
          chart={chartOf(balance.ranking)}
          table={balanceTable({ ...balance, pairs: [] })}
          units={inRanking}
        />
      )}
      {pairs.length > 0 && (
        <Figure
          title="The strongest pairs"
          method={methodsText(pairs, balance, SAMPLED_MARKING)}
          chart={chartOf(pairs)}
          table={balanceTable({ ...balance, ranking: [], idle: [] })}
          units={inRanking}
        />
      )}
      <Findings
        lists={{
          "Not ranked, as they did nothing in these encounters": idleFor("nothing in these encounters"),
          "Not ranked, as no rule of a fight uses them": idleFor("nothing in a fight"),
        }}
      />
    </>
  );
}

export function BalancePane(): JSX.Element {
  const rules = lastGoodRules.value;
  const { kinds = [], features = [], encounters = [] } = rules?.graph ?? {};
  const used = kinds.map(({ name }) => name).filter((name) => features.some(({ kind }) => kind === name));
  const names = encounters.map(({ name }) => name);
  const kind = used.find((name) => name === form.value.kind);
  const encounter = names.find((name) => name === form.value.encounter);
  const canRank = used.length > 0 && names.length > 0;
  const request = {
    kind,
    encounters: encounter ? [encounter] : undefined,
    runs: form.value.closely ? undefined : QUICK_RUNS,
  };
  function run(): void {
    if (!rules) return;
    const question = `In ${encounter ?? "every encounter"}, under ${rulesText(rules)}.`;
    task.run(async (worker, onProgress) => ({
      rules,
      request,
      question,
      balance: await worker.balance(rules.sources, { ...request, options: rules.options }, onProgress),
    }));
  }
  const answer = task.answer.value;
  return (
    <div class="pane">
      <PaneHeader title="Balance" task={task} broken={isBroken.value}>
        Which features win fights. Each is tried in automatic play, which is all that it measures.
      </PaneHeader>
      <div class="fields">
        <Select
          label="Kind"
          value={kind ?? ""}
          choices={[{ value: "", label: "Choose for me" }, ...used]}
          onChange={(to) => fill({ kind: to })}
        />
        <Select
          label="In"
          value={encounter ?? ""}
          choices={[{ value: "", label: "Every encounter" }, ...names]}
          onChange={(to) => fill({ encounter: to })}
        />
        <Switch label="Look closely" value={form.value.closely} onChange={(closely) => fill({ closely })} />
        <Button look="primary" disabled={!canRank} onClick={run}>
          Rank them
        </Button>
      </div>
      {rules && !canRank && <Notice>A ranking needs an encounter, and features such as traits to try in it.</Notice>}
      <RequestedAnswerFrame task={task} answer={answer} request={request}>
        {answer && <Ranking balance={answer.balance} />}
      </RequestedAnswerFrame>
    </div>
  );
}
