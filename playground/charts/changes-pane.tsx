// The first screen's chart: the game as written, or an earlier version, against the rules in play.
import { computed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { findBundled } from "../engine/page.ts";
import { showRules } from "../state/navigation.ts";
import { baselineOf } from "../model/baseline.ts";
import { findFile, labelOf } from "../model/files.ts";
import { HistoryDialog } from "../project/history-dialog.tsx";
import { pin, versionOf, versions } from "../project/history.ts";
import { timeText } from "../ui/time.ts";
import { game, lastGoodRules, isBroken, ownFiles, project, setup, stack } from "../state/project.ts";
import { Button } from "../ui/controls.tsx";
import { ComparisonPane } from "./comparison-pane.tsx";
import { changedRolls } from "./first-chart.ts";
import type { ComparedPair } from "./main-rolls.ts";
import { rulesText } from "./question.ts";

/** Few runs, since the comparison is worked out again after every edit. */
const QUICK_EFFORT = { runs: 1000 };

const baseline = computed(() => baselineOf(project.value, versions.value));
/** Changes only when the baseline goes back to another version, so that typing does not start the work twice. */
const baselineKey = computed(
  () => `${baseline.value.version?.name} ${baseline.value.version?.time} ${baseline.value.version?.pinned === true}`,
);

const pair = computed<ComparedPair | undefined>(() => {
  const sources = lastGoodRules.value?.sources;
  if (!baselineKey.value || !sources?.some(({ name }) => name === game.peek())) return undefined;
  const { sources: earlier, hasHouseRules, version } = baseline.peek();
  const { options } = setup.peek();
  const name = version ? `the version of ${timeText(version.time)}` : "the game as written";
  return {
    before: { sources: earlier, options: hasHouseRules ? options : {} },
    after: { sources, options },
    names: [name, "your rules"],
    question: `${rulesText({ sources, options: lastGoodRules.peek()?.options ?? [] })}, against ${name}.`,
  };
});

/** Says which earlier version is the "before". A bundled game as written needs no word beyond the chart's key. */
function BaselineBar(): JSX.Element | null {
  const isChoosing = useSignal(false);
  const { version } = baseline.value;
  const file = findFile(ownFiles.value, version?.name ?? game.value);
  if (!file || (!version && findBundled(game.value))) return null;
  const when = version ? `as it was ${timeText(version.time)}` : "as it stands";
  const isTopmost = stack.value.at(-1)?.name === file.name;
  return (
    <div class="row spread" role="group" aria-label="Held against">
      <p>
        Held against {labelOf(file, stack.value)} {when}
        {!isTopmost && ", without the house rules over it"}. {version?.pinned && <span class="badge">pinned</span>}
      </p>
      <div class="row">
        <Button small onClick={() => pin(version?.pinned ? undefined : (version ?? versionOf(file)))}>
          {version?.pinned ? "Unpin" : "Pin it"}
        </Button>
        {version && (
          <Button small disabled={isBroken.value || version.text === file.text} onClick={() => pin(versionOf(file))}>
            Start from now
          </Button>
        )}
        <Button small icon="clock" onClick={() => (isChoosing.value = true)}>
          Pick a version
        </Button>
      </div>
      {isChoosing.value && <HistoryDialog file={file.name} onClose={() => (isChoosing.value = false)} />}
    </div>
  );
}

const NO_CHANGES = (
  <div class="card row spread">
    <p>No single roll has changed.</p>
    <Button small onClick={() => showRules("shelf")}>
      Pick a house rule
    </Button>
  </div>
);

export const ChangesPane = (): JSX.Element => (
  <ComparisonPane
    view="changes"
    title="Before and after"
    about="What your rules do to the odds. It follows as you type, tick or switch."
    pair={pair}
    quick={changedRolls}
    effort={QUICK_EFFORT}
    most={4}
    isBroken={isBroken}
    same={NO_CHANGES}
  >
    <BaselineBar />
  </ComparisonPane>
);
