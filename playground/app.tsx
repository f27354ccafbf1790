// Two halves: the rules, and what they do. A phone shows one at a time.
import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { EditorPane } from "./editor/editor-pane.tsx";
import { GAMES } from "./games.ts";
import icon from "./icon.svg";
import { front, isPhone, openFile, rulesHidden, showFile, showResults, showRules } from "./navigation.ts";
import { titleOf } from "./project/files.ts";
import { chooseGame, game, stack } from "./state.ts";
import { TablePane } from "./table/table-pane.tsx";
import { Button, Select, Tabs } from "./ui/controls.tsx";
import { Icon } from "./ui/icon.tsx";

/** Its pane is mounted when first shown, and then keeps its state while hidden. */
function View(props: { label: string; shown: boolean; fixed?: boolean; children: ComponentChildren }): JSX.Element {
  const seen = useRef(false);
  seen.current ||= props.shown;
  return (
    <div class={props.fixed ? "view fixed" : "view"} role="tabpanel" aria-label={props.label} hidden={!props.shown}>
      {seen.current && props.children}
    </div>
  );
}

export function App(): JSX.Element {
  const rulesShown = isPhone.value ? front.value === "rules" : !rulesHidden.value;
  return (
    <>
      <header class="masthead">
        <h1>
          <img src={icon} alt="" /> Houserule
        </h1>
        <Select
          label="Game"
          value={game.value}
          choices={GAMES.map(({ name, title }) => ({ value: name, label: title }))}
          onChange={chooseGame}
        />
      </header>
      <main class="halves">
        <section class="half rules" aria-label="Rules" hidden={!rulesShown}>
          <div class="bar">
            <Tabs
              label="Files"
              value={openFile.value?.name ?? ""}
              tabs={stack.value.map((file) => ({ value: file.name, label: titleOf(file) }))}
              onChange={showFile}
            />
          </div>
          <View label="Write" shown={rulesShown} fixed>
            <EditorPane />
          </View>
        </section>
        <section class="half" aria-label="Results" hidden={isPhone.value && rulesShown}>
          {!isPhone.value && (
            <div class="bar">
              <Button
                look="quiet"
                icon="panel"
                label={rulesShown ? "Hide the rules" : "Show the rules"}
                onClick={() => (rulesHidden.value = rulesShown)}
              />
              <Tabs label="Results" value="table" tabs={[{ value: "table", label: "Table" }]} onChange={showResults} />
            </div>
          )}
          <View label="Table" shown>
            <TablePane />
          </View>
        </section>
      </main>
      {isPhone.value && (
        <nav class="dock" aria-label="Views">
          <button type="button" aria-current={rulesShown} onClick={() => showRules("write")}>
            <Icon name="pen" /> Write
          </button>
          <button type="button" aria-current={!rulesShown} onClick={() => showResults("table")}>
            <Icon name="die" /> Table
          </button>
        </nav>
      )}
    </>
  );
}
