import type { JSX } from "preact";
import { Progress, Tabs } from "../ui/controls.tsx";
import { Characters } from "./characters.tsx";
import { Encounter } from "./encounter.tsx";
import { section, showSection, task } from "./game.ts";
import { Play } from "./play.tsx";
import "./table.css";

const SECTIONS = [
  { value: "characters", label: "Characters", Part: Characters },
  { value: "encounter", label: "Encounter", Part: Encounter },
  { value: "play", label: "Play", Part: Play },
] as const;

export function TablePane(): JSX.Element {
  const { Part } = SECTIONS.find(({ value }) => value === section.value) ?? SECTIONS[0];
  return (
    <div class="pane table">
      <div class="row spread">
        <Tabs label="Table" pills value={section.value} tabs={SECTIONS} onChange={showSection} />
        <div class="slow">
          <Progress task={task} />
        </div>
      </div>
      <Part />
    </div>
  );
}
