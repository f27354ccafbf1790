import type { JSX } from "preact";
import {
  type FightOdds,
  type FoundTactic,
  isGenerated,
  type Odds,
  type RollSceneRequest,
  type Source,
} from "../engine/page.ts";
import { lastGoodRules, isBroken, stack } from "../state/project.ts";
import { nameResolver, sheetsIn } from "../table/roster.ts";
import { Warnings } from "../table/warnings.tsx";
import { WhichOne } from "../table/which-one.tsx";
import { Select, TextField } from "../ui/controls.tsx";
import type { TaskJob } from "../workers/task.ts";
import { adoptTactic } from "./adopting.ts";
import type { AnalysisApi } from "./analysis.worker.ts";
import { eachRow } from "./creature-fields.ts";
import { FightFigures, OddsFigure } from "./odds-figures.tsx";
import {
  actionNames,
  adventure,
  choices,
  CREATURE_FIELDS,
  creatureRows,
  DICE,
  FIGHT,
  fightRequest,
  fill,
  form,
  happening,
  isFight,
  rollRequest,
  sideCount,
  usualMeasure,
  what,
} from "./odds-form.ts";
import { analysisTask, AnswerFrame, PaneHeader, useLiveJob } from "./pane-parts.tsx";
import { ActionFigures, TacticsCard } from "./play-figures.tsx";
import { rulesText } from "./question.ts";
import { LaterField, SideField } from "./side-field.tsx";

const DEBOUNCE_MS = 250;

type Answer = { title: string; question: string; sources: Source[] } & (
  { odds: Odds } | { fight: FightOdds; measure?: string }
);

const task = analysisTask<Answer>();

function titleOf({ what: name, by, on, with: tags, of }: RollSceneRequest): string {
  return [of && `${of} after`, name, by && `by ${by}`, on && `on ${on}`, tags && `with ${tags}`]
    .filter(Boolean)
    .join(" ");
}

function jobOfForm(): TaskJob<AnalysisApi, Answer> | undefined {
  if (!lastGoodRules.value) return undefined;
  const { sources, options } = lastGoodRules.value;
  const question = `Under ${rulesText(lastGoodRules.value)}.`;
  const sheets = sheetsIn(creatureRows());
  if (!isFight.value) {
    const request = rollRequest();
    return async (worker) => ({
      title: titleOf(request),
      question,
      sources,
      odds: await worker.odds(sources, { ...request, options }, sheets),
    });
  }
  const request = fightRequest();
  const joined = (texts: readonly string[]): string => texts.join(" + ");
  const opening = "sides" in request ? request.sides.map(joined).join(adventure.value ? " in " : " vs ") : what.value;
  const name = [opening, ...(request.next ?? []).map(joined)].join(", then ");
  return async (worker, onProgress) => ({
    title: request.without?.length ? `${name}, without ${request.without.join()}` : name,
    measure: request.of,
    question,
    sources,
    fight: await worker.fightOdds(sources, { ...request, options }, sheets, onProgress),
  });
}

const field = (name: keyof typeof form.value): { value: string; onChange: (text: string) => void } => ({
  value: form.value[name],
  onChange: (text) => fill({ [name]: text }),
});

function RollFields(): JSX.Element {
  const graph = lastGoodRules.value?.graph;
  const creatures = nameResolver.value.choices().map(({ value }) => value);
  const aimed = happening.value?.needsTarget || happening.value?.target !== undefined;
  const tracks = graph?.stats.filter((stat) => stat.role === "track" && !stat.per && !isGenerated(stat)) ?? [];
  const readings = [
    ...(happening.value?.values.map(({ name }) => name) ?? []),
    ...tracks.map(({ name }) => `${aimed ? "target" : "actor"}'s ${name}`),
  ];
  return (
    <>
      <TextField label="By" hint="a creature, and features" suggestions={creatures} {...field("by")} />
      {aimed && <TextField label="On" hint="a creature, and features" suggestions={creatures} {...field("on")} />}
      <TextField label="With" hint="tags, or Name = 3" suggestions={graph?.tags} {...field("with")} />
      <TextField label="Measure" hint={usualMeasure.value ?? "its outcome"} suggestions={readings} {...field("of")} />
      <Select
        label="Choices"
        choices={[
          { value: "", label: "As the tactics say" },
          { value: "1", label: "For the highest result" },
        ]}
        {...field("best")}
        value={form.value.best && "1"}
      />
    </>
  );
}

function PlayFields(): JSX.Element {
  const sides = Array.from({ length: sideCount.value }, (_, index) => String(index + 1));
  return (
    <>
      <Select
        label="Played"
        choices={[
          { value: "", label: "By the tactics" },
          ...sides.map((value) => ({ value, label: `Side ${value} at its best` })),
          { value: "all", label: "Both at their best" },
        ]}
        {...field("best")}
      />
      {form.value.best && (
        <Select
          label="Never picking"
          choices={[{ value: "", label: "(all are allowed)" }, ...actionNames.value]}
          {...field("without")}
        />
      )}
      <TextField label="Measure at the end" hint="such as count(heroes)" {...field("of")} />
    </>
  );
}

function AnswerFigures({ answer }: { answer: Answer }): JSX.Element {
  const found = "odds" in answer ? answer.odds : answer.fight;
  const fight = "fight" in answer ? answer.fight : undefined;
  const isCurrent = !task.outdated.value && answer.sources === stack.value;
  const onAdopt = isCurrent ? (tactic: FoundTactic): void => adoptTactic(tactic, fight) : undefined;
  const tactics = found.play && <TacticsCard play={found.play} onAdopt={onAdopt} />;
  return (
    <>
      <Warnings of={found} />
      {"odds" in answer ? (
        <>
          <OddsFigure {...answer} />
          {tactics}
        </>
      ) : (
        <FightFigures {...answer}>
          {tactics}
          {answer.fight.play && <ActionFigures play={answer.fight.play} />}
        </FightFigures>
      )}
    </>
  );
}

export function OddsPane(): JSX.Element {
  useLiveJob("odds", task, jobOfForm, DEBOUNCE_MS);
  const answer = task.answer.value;
  return (
    <div class="pane">
      <PaneHeader title="Odds" task={task} broken={isBroken.value}>
        Any roll, fight or adventure, under the rules in play.
      </PaneHeader>
      <div class="fields thirds">
        <Select
          label="Odds of"
          value={what.value}
          choices={choices.value}
          onChange={(name) => fill({ what: name, of: "", later: "" })}
        />
        {what.value === DICE && <TextField label="Dice" {...field("dice")} />}
        {happening.value && <RollFields />}
        {isFight.value && <PlayFields />}
      </div>
      {what.value === FIGHT && (
        <div class="sides">
          <SideField side={1} {...field("first")} />
          <SideField side={2} {...field("second")} />
        </div>
      )}
      {isFight.value && (
        <div class="sides">
          {adventure.value && (
            <SideField
              side={1}
              label="Party"
              hint={adventure.value.cast.map(({ name }) => name).join("\n")}
              {...field("party")}
            />
          )}
          <LaterField {...field("later")} />
        </div>
      )}
      <WhichOne
        rows={creatureRows()}
        onAnswer={(disambiguate) =>
          fill(Object.fromEntries(CREATURE_FIELDS.map((name) => [name, eachRow(form.value[name], disambiguate)])))
        }
      />
      <AnswerFrame task={task} stale={isBroken.value} question={answer?.question}>
        {answer && <AnswerFigures answer={answer} />}
      </AnswerFrame>
    </div>
  );
}
