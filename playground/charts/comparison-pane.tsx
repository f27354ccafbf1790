// A comparison in three steps. The main rolls are quick enough to follow the typing, the other rolls and the fights wait
// for a pause, and good play comes last.
import type { ReadonlySignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Comparison, Effort, GoodPlayComparison } from "../engine/page.ts";
import type { ResultsView } from "../state/navigation.ts";
import { ComparisonDetails, GoodPlayFigures, RollFigures } from "./comparison-figures.tsx";
import type { ComparedPair, MainRollsTask } from "./main-rolls.ts";
import { analysisTask, AnswerFrame, PaneHeader, useLiveJob } from "./pane-parts.tsx";
import { AdviceCard } from "./play-figures.tsx";

const DEBOUNCE_MS = 700;

interface GoodPlayAnswer {
  of: ComparedPair;
  sampling: Pick<Comparison, "runs" | "seed">;
  play: GoodPlayComparison;
}

const questionOf = ({ names: [before, after], question }: ComparedPair): string =>
  question ?? `${before} against ${after}.`;

interface ComparisonPaneProps {
  view: ResultsView;
  title: string;
  about: string;
  pair: ReadonlySignal<ComparedPair | undefined>;
  quick: MainRollsTask;
  effort: Effort;
  /** How many changes each chart draws. */
  most: number;
  isBroken?: ReadonlySignal<boolean>;
  /** Shown where no roll differs. */
  same: JSX.Element;
  children?: ComponentChildren;
}

export function ComparisonPane({
  view,
  title,
  about,
  pair,
  quick,
  effort,
  most,
  isBroken,
  same,
  children,
}: ComparisonPaneProps): JSX.Element {
  const whole = useMemo(() => analysisTask<{ of: ComparedPair; comparison: Comparison }>(0), []);
  const well = useMemo(() => analysisTask<GoodPlayAnswer>(0), []);
  useLiveJob(view, quick, () => pair.value && quick.jobFor(pair.value));
  useLiveJob(
    view,
    whole,
    () => {
      const of = pair.value;
      if (!of || isBroken?.value || quick.answer.value?.of !== of) return undefined;
      return async (worker, onProgress) => ({
        of,
        comparison: await worker.compare(of.before, of.after, effort, onProgress),
      });
    },
    DEBOUNCE_MS,
  );
  useLiveJob(view, well, () => {
    const of = pair.value;
    if (!of || isBroken?.value || whole.answer.value?.of !== of) return undefined;
    const { runs, seed } = whole.answer.value.comparison;
    return async (worker, onProgress) => ({
      of,
      sampling: { runs, seed },
      play: await worker.compareGoodPlay(of.before, of.after, effort, onProgress),
    });
  });
  const played = well.answer.value;
  const rolls = quick.shown.value;
  const rest = whole.answer.value;
  const broken = isBroken?.value;
  const isWhole = rest !== undefined && rest.of === rolls?.of;
  const changes = isWhole ? rest.comparison.rolls : rolls?.changes;
  const unchanged = isWhole ? same : <p class="card">The main rolls have not changed.</p>;
  // Drawing holds up the page, so it is done for a new answer and not for each keystroke.
  const rollFigures = useMemo(
    () => rolls && changes && <RollFigures changes={changes} names={rolls.of.names} most={most} />,
    [changes],
  );
  const consequences = useMemo(
    () => rest && <ComparisonDetails comparison={rest.comparison} names={rest.of.names} />,
    [rest],
  );
  const goodPlay = useMemo(
    () => played && <GoodPlayFigures play={played.play} names={played.of.names} of={played.sampling} />,
    [played],
  );
  const isGrowing = !quick.answer.value && quick.running.value && rolls?.of === pair.value;
  const isPlayStale = broken || played?.of !== pair.value;
  return (
    <div class="pane">
      <PaneHeader title={title} task={[quick, whole].find(({ running }) => running.value) ?? well} broken={broken}>
        {about}
      </PaneHeader>
      {children}
      <div class={isPlayStale ? "column answer stale" : "column answer"}>
        {played?.play.whenToUse.map((advice) => (
          <AdviceCard key={advice.name} advice={advice} />
        ))}
      </div>
      <AnswerFrame task={quick} stale={broken} growing={isGrowing} question={rolls && questionOf(rolls.of)}>
        {changes?.length === 0 ? unchanged : rollFigures}
      </AnswerFrame>
      {!quick.errors.value && (
        <AnswerFrame task={whole} stale={broken || rest?.of !== pair.value} question={rest && questionOf(rest.of)}>
          {consequences}
        </AnswerFrame>
      )}
      {!quick.errors.value && !whole.errors.value && (
        <AnswerFrame task={well} stale={isPlayStale} question={played && questionOf(played.of)}>
          {goodPlay}
        </AnswerFrame>
      )}
    </div>
  );
}
