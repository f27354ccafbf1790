// What the analysis panes share.
import { computed, effect, type ReadonlySignal, useComputed } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { isTabVisible, isViewShown, type ResultsView } from "../state/navigation.ts";
import { game, lastGoodRules, isBroken, type RulesInPlay } from "../state/project.ts";
import { Notice, Progress } from "../ui/controls.tsx";
import { DiagnosticList, Prose } from "../ui/diagnostics.tsx";
import { sessionSignal } from "../ui/session-signal.ts";
import { type TaskJob, Task } from "../workers/task.ts";
import type { AnalysisApi } from "./analysis.worker.ts";
import { QuestionContext } from "./question.ts";
import "./charts.css";

export const analysisTask = <Answer,>(graceMs?: number): Task<AnalysisApi, Answer> =>
  new Task(() => new Worker(new URL("analysis.worker.ts", import.meta.url), { type: "module" }), { graceMs });

/** Runs the job again whenever a signal that `make` reads has changed, but only while the view is on show. */
export function useLiveJob<Api, Answer>(
  view: ResultsView,
  task: Task<Api, Answer>,
  make: () => TaskJob<Api, Answer> | undefined,
  delay = 0,
): void {
  const job = useComputed(make);
  useEffect(() => {
    let started: unknown;
    return effect(() => {
      const wanted = isViewShown(view) ? job.value : undefined;
      // A second tab follows every edit, but need not work until someone looks at it.
      if (wanted && wanted !== started && isTabVisible.value) task.run((started = wanted), delay);
      if (wanted || !task.running.peek()) return;
      // Work that nobody is waiting for would only drain a battery.
      started = undefined;
      task.cancel();
    });
  }, []);
}

type TaskStatus = Pick<Task<unknown, unknown>, "running" | "progress" | "cancel" | "errors"> & {
  outdated: ReadonlySignal<boolean>;
};

interface PaneHeaderProps {
  title: string;
  task: TaskStatus;
  /** The rules have errors. That is said in the place of the description, so that nothing jumps while someone types. */
  broken?: boolean;
  children: ComponentChildren;
}

export function PaneHeader({ title, task, broken, children }: PaneHeaderProps): JSX.Element {
  return (
    <div class="chart-head">
      <h2>{title}</h2>
      <Progress task={task} />
      <p class={broken ? "faint broken" : "faint"} role="status">
        {broken ? "The rules have errors. Nothing here changes until they are mended." : children}
      </p>
    </div>
  );
}

/** The last good answer, which is dimmed unless it is also the latest. */
export function AnswerFrame(props: {
  task: TaskStatus;
  stale?: boolean;
  /** It is a part of the answer that is being worked out, and so is not dimmed for being unfinished. */
  growing?: boolean;
  /** The question that this answers, in words, for each chart's caption. */
  question: string | undefined;
  children: ComponentChildren;
}): JSX.Element {
  const { task, stale, growing, question = "", children } = props;
  return (
    <>
      <DiagnosticList diagnostics={task.errors.value} />
      <div
        class={stale || (task.outdated.value && !growing) ? "column answer stale" : "column answer"}
        aria-busy={task.running.value}
      >
        <QuestionContext.Provider value={question}>{children}</QuestionContext.Provider>
      </div>
    </>
  );
}

/** Lists under their headings, leaving out those that are empty. */
export function Findings({ lists }: { lists: Record<string, ComponentChildren[]> }): JSX.Element | null {
  const filled = Object.entries(lists).filter(([, items]) => items.length > 0);
  if (filled.length === 0) return null;
  return (
    <dl class="card findings">
      {filled.map(([heading, items]) => [
        <dt key={heading}>{heading}</dt>,
        items.map((item, index) => <dd key={index}>{typeof item === "string" ? <Prose text={item} /> : item}</dd>),
      ])}
    </dl>
  );
}

/** A view's fields, and how to fill some in. Each game has its own, and a reload keeps them. */
export function formFor<Fields>(
  view: ResultsView,
  defaults: () => Fields,
): [ReadonlySignal<Fields>, (some: Partial<Fields>) => void] {
  const filled = sessionSignal<[game: string, fields: Partial<Fields>][]>(view, []);
  const here = computed(() => new Map(filled.value).get(game.value));
  return [
    computed(() => ({ ...defaults(), ...here.value })),
    (some) => (filled.value = [...new Map(filled.value).set(game.value, { ...here.value, ...some })]),
  ];
}

/** An answer, with all that it was worked out from. */
export interface AnswerInputs<Request> {
  rules: RulesInPlay;
  request: Request;
  /** The request and the rules, in words. */
  question: string;
}

/** Why an answer is out of date, or undefined if it is current. */
function outdatedBy<Request>(answer: AnswerInputs<Request>, request: Request): string | undefined {
  if (JSON.stringify(answer.request) !== JSON.stringify(request)) return "The question has changed";
  return answer.rules === lastGoodRules.value ? undefined : "The rules have changed";
}

/** For an analysis that is too slow to follow the typing, and so waits for its button. */
export function RequestedAnswerFrame<Request>(props: {
  task: TaskStatus;
  answer: AnswerInputs<Request> | undefined;
  /** What the form would ask now. */
  request: Request;
  children: ComponentChildren;
}): JSX.Element {
  const { task, answer, request, children } = props;
  const cause = answer && outdatedBy(answer, request);
  return (
    <>
      {cause && !task.running.value && <Notice>{cause} since this was worked out.</Notice>}
      <AnswerFrame task={task} stale={isBroken.value || cause !== undefined} question={answer?.question}>
        {children}
      </AnswerFrame>
    </>
  );
}
