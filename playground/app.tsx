// The page's layout: the rules on one half and the results on the other. A phone shows one half at a time.
import type { ComponentType, JSX } from "preact";
import { useRef } from "preact/hooks";
import { EditorPane } from "./editor/editor-pane.tsx";
import { OpenForm } from "./editor/form-buttons.tsx";
import { SampleNotice } from "./editor/sample-notice.tsx";
import { Masthead } from "./masthead.tsx";
import {
  phoneHalf,
  isPhone,
  type ResultsView,
  resultsView,
  rulesHidden,
  type RulesView,
  rulesView,
  showResults,
  showRules,
} from "./state/navigation.ts";
import { FileBar } from "./project/file-bar.tsx";
import { ShelfPane } from "./shelf/shelf-pane.tsx";
import { RandomCharacterButton } from "./charts/random-button.tsx";
import { TablePane } from "./table/table-pane.tsx";
import { Button, Tabs } from "./ui/controls.tsx";
import { Icon, type IconName } from "./ui/icon.tsx";
import { lazy } from "./ui/lazy.tsx";
import { Messages } from "./ui/messages.tsx";

interface Tab<Value> {
  value: Value;
  label: string;
  Pane: ComponentType;
  /** The pane fills its view, and scrolls by itself. */
  fixed?: boolean;
}

const RULES: Tab<RulesView>[] = [
  { value: "write", label: "Write", Pane: EditorPane, fixed: true },
  { value: "shelf", label: "House rules", Pane: ShelfPane },
  { value: "game", label: "The game", Pane: lazy(async () => (await import("./shelf/game-pane.tsx")).GamePane) },
];

const RESULTS: Tab<ResultsView>[] = [
  {
    value: "changes",
    label: "Changes",
    Pane: lazy(async () => (await import("./charts/changes-pane.tsx")).ChangesPane),
  },
  { value: "table", label: "Table", Pane: () => <TablePane characterButtons={<RandomCharacterButton />} /> },
  { value: "odds", label: "Odds", Pane: lazy(async () => (await import("./charts/odds-pane.tsx")).OddsPane) },
  {
    value: "compare",
    label: "Compare",
    Pane: lazy(async () => (await import("./charts/compare-pane.tsx")).ComparePane),
  },
  {
    value: "balance",
    label: "Balance",
    Pane: lazy(async () => (await import("./charts/balance-pane.tsx")).BalancePane),
  },
  { value: "sweep", label: "Sweep", Pane: lazy(async () => (await import("./charts/sweep-pane.tsx")).SweepPane) },
  { value: "graph", label: "Graph", Pane: lazy(async () => (await import("./graph/graph-pane.tsx")).GraphPane) },
  { value: "help", label: "Help", Pane: lazy(async () => (await import("./help/help-pane.tsx")).HelpPane) },
];

/** A tab's pane is mounted when first shown, and then keeps its state while hidden. */
function View({ tab: { label, Pane, fixed }, shown }: { tab: Tab<string>; shown: boolean }): JSX.Element {
  const pane = useRef<JSX.Element | undefined>(undefined);
  if (shown) pane.current ??= <Pane />;
  return (
    <div class={fixed ? "view fixed" : "view"} role="tabpanel" aria-label={label} hidden={!shown}>
      {pane.current}
    </div>
  );
}

function Dock(): JSX.Element {
  const results = resultsView.value === "table" || resultsView.value === "help" ? resultsView.value : "charts";
  const current = phoneHalf.value === "rules" ? rulesView.value : results;
  const item = (value: typeof current, label: string, icon: IconName, go: () => void): JSX.Element => (
    <button type="button" aria-current={current === value} onClick={go}>
      <Icon name={icon} /> {label}
    </button>
  );
  return (
    <nav class="dock" aria-label="Views">
      {item("write", "Write", "pen", () => showRules("write"))}
      {item("shelf", "House rules", "switches", () => showRules("shelf"))}
      {item("game", "The game", "book", () => showRules("game"))}
      {item("charts", "Charts", "chart", () => showResults("changes"))}
      {item("table", "Table", "die", () => showResults("table"))}
    </nav>
  );
}

export function App(): JSX.Element {
  const phone = isPhone.value;
  const rulesShown = phone ? phoneHalf.value === "rules" : !rulesHidden.value;
  const resultsShown = !(phone && rulesShown);
  const writing = rulesView.value === "write";
  const results = RESULTS.filter(({ value }) => !phone || (value !== "table" && value !== "help"));
  return (
    <>
      <Masthead />
      <Messages />
      <main class="halves">
        <section class="half rules" aria-label="Rules" hidden={!rulesShown}>
          <div class="bar" hidden={phone && !writing}>
            {!phone && <Tabs label="Rules" value={rulesView.value} tabs={RULES} onChange={showRules} />}
            {writing && <FileBar />}
          </div>
          {rulesShown && rulesView.value !== "game" && <SampleNotice />}
          {RULES.map((tab) => (
            <View key={tab.value} tab={tab} shown={rulesShown && rulesView.value === tab.value} />
          ))}
        </section>
        <section class="half" aria-label="Results" hidden={!resultsShown}>
          <div class="bar" hidden={!results.some(({ value }) => value === resultsView.value)}>
            {!phone && (
              <Button
                look="quiet"
                icon="panel"
                label={rulesShown ? "Hide the rules" : "Show the rules"}
                onClick={() => (rulesHidden.value = rulesShown)}
              />
            )}
            <Tabs label="Results" value={resultsView.value} tabs={results} onChange={showResults} />
          </div>
          {!rulesShown && resultsView.value === "changes" && <SampleNotice />}
          {RESULTS.map((tab) => (
            <View key={tab.value} tab={tab} shown={resultsShown && resultsView.value === tab.value} />
          ))}
        </section>
      </main>
      {phone && <Dock />}
      <OpenForm />
    </>
  );
}
