import type { ComponentChildren, JSX } from "preact";
import { Progress, Tabs } from "../ui/controls.tsx";
import { Characters } from "./characters.tsx";
import { Encounter } from "./encounter.tsx";
import { countOfMoves, section, showSection, tableTask } from "./game.ts";
import { Play } from "./play.tsx";
import "./table.css";

const SECTIONS = [
  { value: "characters", label: "Characters", Part: Characters },
  { value: "encounter", label: "Encounter", Part: Encounter },
  { value: "play", label: "Play", Part: Play },
] as const;

/** How many moves had been made when the last click on a prompt, or on a button that starts a game, began. */
let movesAtClick: number | undefined;

/** Once a click has made a move, the rest of a double click would land on the next prompt. Undo and Step may repeat. */
function dropRepeatedClick(event: MouseEvent): void {
  if (event.detail > 1 && movesAtClick !== undefined && movesAtClick !== countOfMoves()) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    const isOnPrompt = event.target instanceof Element && event.target.closest(".prompt, .starting");
    movesAtClick = isOnPrompt ? countOfMoves() : undefined;
  }
}

/** `characterButtons` are further ways to make a character, which belong to other views. */
export function TablePane({ characterButtons }: { characterButtons: ComponentChildren }): JSX.Element {
  const { Part } = SECTIONS.find(({ value }) => value === section.value) ?? SECTIONS[0];
  return (
    <div class="pane table" onClickCapture={dropRepeatedClick}>
      <div class="row spread">
        <Tabs label="Table" pills value={section.value} tabs={SECTIONS} onChange={showSection} />
        <div class="slow">
          <Progress task={tableTask} />
        </div>
      </div>
      <Part buttons={characterButtons} />
    </div>
  );
}
