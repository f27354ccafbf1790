import { computed } from "@preact/signals";
import type { JSX } from "preact";
import type { FightOdds, Odds, RollSceneRequest } from "../engine/page.ts";
import { findGame } from "../model/games.ts";
import { choiceOf, happeningsBySort, usualMeasureOf } from "../ui/happenings.ts";
import { game, lastGoodRules, isBroken } from "../state/project.ts";
import { nameResolver, sheetsIn } from "../table/roster.ts";
import { Warnings } from "../table/warnings.tsx";
import { WhichOne } from "../table/which-one.tsx";
import { Select, TextField } from "../ui/controls.tsx";
import { formWithCreatures } from "./creature-fields.ts";
import { FightFigures, OddsFigure } from "./odds-figures.tsx";
import { analysisTask, AnswerFrame, PaneHeader, useLiveJob } from "./pane-parts.tsx";
import { rulesText } from "./question.ts";

const DICE = "(dice)";
const DEBOUNCE_MS = 250;

const task = analysisTask<{ title: string; question: string } & ({ odds: Odds } | { fight: FightOdds })>();

const [form, fill] = formWithCreatures("odds", ["by", "on"], () => ({
  what: "",
  by: "",
  on: "",
  ...findGame(game.value)?.roll,
  with: "",
  of: "",
  dice: "4d6kh3",
}));

const choices = computed(() => {
  const graph = lastGoodRules.value?.graph;
  const rolled = graph ? happeningsBySort(graph).filter(({ hasRounds }) => !hasRounds) : [];
  const fought = graph?.encounters.map(({ name }) => ({ value: name, group: "Encounters" })) ?? [];
  return [...rolled.map(choiceOf), ...fought, { value: DICE, label: "Dice or a formula…", group: "Anything else" }];
});
const what = computed(() => (choices.value.find(({ value }) => value === form.value.what) ?? choices.value[0]!).value);
const happening = computed(() => lastGoodRules.value?.graph.happenings.find(({ name }) => name === what.value));

const usualMeasure = computed(() => happening.value && usualMeasureOf(lastGoodRules.value!.graph, happening.value));

function rollRequest(): RollSceneRequest {
  const given = (field: "by" | "on" | "with" | "of"): string | undefined => form.value[field].trim() || undefined;
  if (!happening.value) return { what: form.value.dice };
  const on = happening.value.needsTarget || happening.value.target ? given("on") : undefined;
  return { what: what.value, by: given("by"), on, with: given("with"), of: given("of") ?? usualMeasure.value };
}

const creatureRowsOf = ({ by, on }: RollSceneRequest): string[] => [by ?? [], on ?? []].flat();

function titleOf({ what: name, by, on, with: tags, of }: RollSceneRequest): string {
  return [of && `${of} after`, name, by && `by ${by}`, on && `on ${on}`, tags && `with ${tags}`]
    .filter(Boolean)
    .join(" ");
}

export function OddsPane(): JSX.Element {
  useLiveJob(
    "odds",
    task,
    () => {
      if (!lastGoodRules.value) return undefined;
      const { sources, options } = lastGoodRules.value;
      const question = `Under ${rulesText(lastGoodRules.value)}.`;
      const encounter = what.value;
      if (encounter !== DICE && !happening.value)
        return async (worker, onProgress) => ({
          title: encounter,
          question,
          fight: await worker.fightOdds(sources, { encounter, options }, onProgress),
        });
      const request = rollRequest();
      const sheets = sheetsIn(creatureRowsOf(request));
      return async (worker) => ({
        title: titleOf(request),
        question,
        odds: await worker.odds(sources, { ...request, options }, sheets),
      });
    },
    DEBOUNCE_MS,
  );
  const graph = lastGoodRules.value?.graph;
  const creatures = nameResolver.value.choices().map(({ value }) => value);
  const field = (name: keyof typeof form.value) => ({
    value: form.value[name],
    onChange: (text: string) => fill({ [name]: text }),
  });
  const aimed = happening.value?.needsTarget || happening.value?.target !== undefined;
  const tracks = graph?.stats.filter(({ role, per }) => role === "track" && !per) ?? [];
  const readings = [
    ...(happening.value?.values.map(({ name }) => name) ?? []),
    ...tracks.map(({ name }) => `${aimed ? "target" : "actor"}'s ${name}`),
  ];
  const answer = task.answer.value;
  return (
    <div class="pane">
      <PaneHeader title="Odds" task={task} broken={isBroken.value}>
        Any roll or encounter, under the rules in play.
      </PaneHeader>
      <div class="fields thirds">
        <Select
          label="Odds of"
          value={what.value}
          choices={choices.value}
          onChange={(name) => fill({ what: name, of: "" })}
        />
        {what.value === DICE && <TextField label="Dice" {...field("dice")} />}
        {happening.value && (
          <>
            <TextField label="By" hint="a creature, and features" suggestions={creatures} {...field("by")} />
            {aimed && <TextField label="On" hint="a creature, and features" suggestions={creatures} {...field("on")} />}
            <TextField label="With" hint="tags, or Name = 3" suggestions={graph?.tags} {...field("with")} />
            <TextField
              label="Measure"
              hint={usualMeasure.value ?? "its outcome"}
              suggestions={readings}
              {...field("of")}
            />
          </>
        )}
      </div>
      <WhichOne
        rows={creatureRowsOf(rollRequest())}
        onAnswer={(disambiguate) => fill({ by: disambiguate(form.value.by), on: disambiguate(form.value.on) })}
      />
      <AnswerFrame task={task} stale={isBroken.value} question={answer?.question}>
        {answer && <Warnings of={"odds" in answer ? answer.odds : answer.fight} />}
        {answer && ("odds" in answer ? <OddsFigure {...answer} /> : <FightFigures {...answer} />)}
      </AnswerFrame>
    </div>
  );
}
