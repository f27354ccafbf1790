import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { NEW_GAME } from "./model/games.ts";
import { LESSON_CHOICES, openLesson } from "./help/lessons.ts";
import { showHelp } from "./help/manual.ts";
import { isPhone, showFile } from "./state/navigation.ts";
import { freeName, gameChoices } from "./model/files.ts";
import { ProjectDialog } from "./project/project-dialog.tsx";
import { ShareDialog } from "./share/share-dialog.tsx";
import { isSaveFailing, isSaving, isStored, projectId } from "./project/storage.ts";
import { leaveTour } from "./project/switching.ts";
import { findLesson } from "./model/tour.ts";
import { chooseGame, editFile, game, ownFiles, project } from "./state/project.ts";
import { Button, Select } from "./ui/controls.tsx";
import icon from "./icon.svg";

async function choose(name: string): Promise<void> {
  const lesson = findLesson(name);
  if (lesson) return openLesson(lesson);
  if (findLesson(projectId.peek()) && !(await leaveTour())) return;
  if (name) return chooseGame(name);
  const made = freeName(ownFiles.peek(), "my-game");
  editFile(made, NEW_GAME);
  chooseGame(made);
  showFile(made);
}

export function Masthead(): JSX.Element {
  const dialog = useSignal<"project" | "share" | undefined>(undefined);
  const close = (): void => (dialog.value = undefined);
  const wide = !isPhone.value;
  return (
    <header class="masthead" data-saving={isSaving.value || undefined}>
      <h1>
        <img src={icon} alt="" /> <span>Houserule</span>
      </h1>
      <Select
        label="Game"
        value={findLesson(projectId.value)?.name ?? game.value}
        choices={[
          ...gameChoices(project.value),
          { value: "", label: "Start a new game…", group: "Your own games" },
          ...LESSON_CHOICES,
        ]}
        onChange={(name) => void choose(name)}
      />
      {wide && (
        <span class="faint project-name">
          {project.value.name}
          {isSaveFailing.value ? " · not saved" : isStored.value && " · saved"}
        </span>
      )}
      <div class="row">
        {wide && (
          <Button look="quiet" onClick={() => showHelp("tour")}>
            Take the tour
          </Button>
        )}
        <Button
          look={wide ? "quiet" : "plain"}
          icon={wide ? undefined : "help"}
          label={wide ? undefined : "Help"}
          onClick={() => showHelp(wide ? "cheat-sheet" : "tour")}
        >
          {wide && "Cheat sheet"}
        </Button>
        <Button icon="folder" label={wide ? undefined : "Project"} onClick={() => (dialog.value = "project")}>
          {wide && "Project"}
        </Button>
        <Button icon="link" label={wide ? undefined : "Share"} onClick={() => (dialog.value = "share")}>
          {wide && "Share"}
        </Button>
      </div>
      {dialog.value === "project" && <ProjectDialog onClose={close} />}
      {dialog.value === "share" && <ShareDialog onClose={close} />}
    </header>
  );
}
