import type { JSX } from "preact";
import { keyOf, listed, type Sheet, type Sweep, type SweepRequest } from "../engine/page.ts";
import { lastGoodRules, isBroken } from "../state/project.ts";
import { sheetsIn } from "../table/roster.ts";
import { Warnings } from "../table/warnings.tsx";
import { WhichOne } from "../table/which-one.tsx";
import { Button, Checkbox, NumberField, Select, Tabs, TextField } from "../ui/controls.tsx";
import { DiagnosticList } from "../ui/diagnostics.tsx";
import { choiceOf, happeningsBySort } from "../ui/happenings.ts";
import { eachRow, stagesOf } from "./creature-fields.ts";
import { analysisTask, RequestedAnswerFrame, type AnswerInputs, PaneHeader } from "./pane-parts.tsx";
import { rulesText } from "./question.ts";
import { LaterField, SideField } from "./side-field.tsx";
import { CharacterButtons, picksText, Suggestion, SweepFigures } from "./sweep-figures.tsx";
import { fill, form, happening, QUESTIONS, SIDE_FIELDS, sides, sweepRequest, usualFamily } from "./sweep-form.ts";

const MOST_FIGHTS_NAMED = 8;

const task = analysisTask<AnswerInputs<SweepRequest> & { sweep: Sweep }>(0);
const randomTask = analysisTask<{ build: string; sheet: Sheet; family: string; sources: unknown }>();

const WORDING = {
  range: {
    about: (
      <>
        How many is too many? Put a range in one line: a count, as in <code>1 to 8 Name</code>, or a stat, as in{" "}
        <code>Name, Stat = 4 to 9</code>, or name a family of creatures.
      </>
    ),
    button: "Try them all",
  },
  builds: {
    about:
      "Can a player break it? Name a family, and its strongest legal members are searched for. Everyone follows their tactics.",
    button: "Search",
  },
  mixes: {
    about: "What should the party meet? A number before a monster is the most that you will use.",
    button: "Suggest some",
  },
};

type TextFields = {
  [Name in keyof typeof form.value]: (typeof form.value)[Name] extends string ? Name : never;
}[keyof typeof form.value];

const field = (name: TextFields): { value: string; onChange: (text: string) => void } => ({
  value: form.value[name],
  onChange: (text) => fill({ [name]: text }),
});

/** The rows that name creatures, and not an encounter or an adventure. */
function creaturesAmong(rows: readonly string[] = []): string[] {
  const { encounters = [], adventures = [] } = lastGoodRules.value?.graph ?? {};
  return rows.filter((row) => ![...encounters, ...adventures].some(({ name }) => keyOf(name) === keyOf(row.trim())));
}

function SubjectFields(): JSX.Element {
  const { question, each } = form.value;
  const [first, second] = SIDE_FIELDS[question];
  const roll = happening.value;
  const isMixes = question === "mixes";
  return (
    <>
      <div class="sides">
        <SideField
          side={1}
          label={roll ? "By" : isMixes ? "Party" : undefined}
          hint={question === "builds" ? usualFamily.value : undefined}
          {...field(first)}
        />
        {(!roll || roll.needsTarget || roll.target) && (
          <SideField
            side={2}
            label={roll ? "On" : isMixes ? "Monsters" : undefined}
            hint={isMixes ? "those of the game's encounters" : roll ? undefined : "foes, or an adventure"}
            {...field(second)}
          />
        )}
      </div>
      <div class="sides">
        {roll ? (
          <TextField label="With" hint="tags, or Name = 1 to 4" {...field("with")} />
        ) : (
          <LaterField {...field("later")} />
        )}
        <TextField
          label="Measure"
          hint={roll ? (roll.outcomes[0]?.name ?? "its result") : "whether side 1 wins"}
          {...field("of")}
        />
      </div>
      {!roll && !isMixes && (
        <Checkbox
          label="Split the side that does not vary: each of its lines fights alone"
          value={each}
          onChange={(on) => fill({ each: on })}
        />
      )}
    </>
  );
}

function RandomCharacter(): JSX.Element {
  const drawn = randomTask.answer.value;
  const isCurrent = drawn?.sources === lastGoodRules.value?.sources && drawn?.family === form.value.family;
  return (
    <>
      <DiagnosticList diagnostics={randomTask.errors.value} />
      {drawn && isCurrent && (
        <ul class="card suggestions" aria-label="A random character">
          <Suggestion text={picksText(drawn.build)}>
            <CharacterButtons sheet={drawn.sheet} foes={creaturesAmong(sides.value[1])} />
          </Suggestion>
        </ul>
      )}
    </>
  );
}

function rollUp(): void {
  const sources = lastGoodRules.peek()?.sources;
  const { family } = form.peek();
  if (sources)
    randomTask.run(async (worker) => ({
      ...(await worker.randomCharacter(sources, sides.peek()[0]![0] ?? "")),
      family,
      sources,
    }));
}

export function SweepPane(): JSX.Element {
  const rules = lastGoodRules.value;
  const { question, aim, later } = form.value;
  const rows = [...sides.value.flat(), ...stagesOf(later).flat()];
  const request = { ...sweepRequest(), sheets: sheetsIn(rows) };
  function run(event: Event): void {
    event.preventDefault();
    if (!rules) return;
    const under = rulesText(rules);
    task.run(async (worker, onProgress) => {
      const { sheets, ...asked } = request;
      const sweep = await worker.sweep(rules.sources, { ...asked, options: rules.options }, sheets, onProgress);
      return { rules, request, question: `${listed(sweep.fights, "and", MOST_FIGHTS_NAMED)}, under ${under}.`, sweep };
    });
  }
  const answer = task.answer.value;
  const rolls = rules
    ? happeningsBySort(rules.graph).filter(({ hasRounds, adventure }) => !hasRounds && !adventure)
    : [];
  const kinds = rules?.graph.creatures.flatMap(({ choices }) =>
    choices.map(({ from }) => from.of === "features" && from.kind),
  );
  const choosable = rules?.graph.features.flatMap(({ name, kind, removed }) =>
    kinds?.includes(kind) && !removed ? [name] : [],
  );
  return (
    <div class="pane">
      <PaneHeader title="Sweep" task={task} broken={isBroken.value}>
        {WORDING[question].about}
      </PaneHeader>
      <Tabs label="What to find" pills value={question} tabs={QUESTIONS} onChange={(to) => fill({ question: to })} />
      <form class="column" onSubmit={run}>
        <SubjectFields />
        <WhichOne
          rows={rows}
          onAnswer={(disambiguate) =>
            fill(
              Object.fromEntries(SIDE_FIELDS[question].map((name) => [name, eachRow(form.value[name], disambiguate)])),
            )
          }
        />
        <div class="fields">
          {question !== "mixes" && (
            <Select
              label="Tried in"
              value={happening.value?.name ?? ""}
              choices={[{ value: "", label: "A fight" }, ...rolls.map(choiceOf)]}
              onChange={(what) => fill({ what, of: "" })}
            />
          )}
          {question === "builds" && (
            <TextField label="With and without" hint="any feature" suggestions={choosable} {...field("having")} />
          )}
          {request.aim !== undefined && (
            <NumberField
              label="Chance to aim for, in %"
              min={0}
              max={100}
              value={aim}
              onChange={(to) => fill({ aim: to })}
            />
          )}
          <Button look="primary" submit disabled={!rules}>
            {WORDING[question].button}
          </Button>
          {question === "builds" && (
            <Button disabled={!rules} onClick={rollUp}>
              Roll one up
            </Button>
          )}
        </div>
      </form>
      {question === "builds" && <RandomCharacter />}
      <RequestedAnswerFrame task={task} answer={answer} request={request}>
        {answer && <Warnings of={answer.sweep} />}
        {answer && (
          <SweepFigures
            sweep={answer.sweep}
            party={answer.request.sides?.[0] ?? []}
            foes={creaturesAmong(answer.request.sides?.[1])}
          />
        )}
      </RequestedAnswerFrame>
    </div>
  );
}
