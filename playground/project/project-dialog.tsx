import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { counted, type Source } from "../engine/page.ts";
import { changeProject, project } from "../state/project.ts";
import { Button, Notice, TextField } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { deleteProject } from "./deleting.ts";
import { findFile, newProject, titleOf } from "../model/files.ts";
import { replaceText } from "./history.ts";
import { pickFiles } from "./opening.ts";
import { isPersistenceRefused, MAY_BE_CLEARED } from "./persistence.ts";
import { downloadProject, projectId, type SavedProject, savedProjects } from "./storage.ts";
import { addProject, switchTo } from "./switching.ts";
import { timeText } from "../ui/time.ts";
import { findLesson, LESSON_FILE } from "../model/tour.ts";

function detailsOf({ project: saved, changed }: SavedProject): string {
  if (!saved) return "";
  const game = findFile(saved.files, saved.game);
  const details = [game ? titleOf(game) : saved.game, counted(saved.files.length, "file")];
  if (saved.characters.length > 0) details.push(counted(saved.characters.length, "character"));
  if (changed !== undefined) details.push(`changed ${timeText(changed)}`);
  return details.join(" · ");
}

/** A project's name, and a number too where another project has that name. */
function labelAmong(one: SavedProject, all: readonly SavedProject[]): string {
  const namesakes = all.filter(({ name }) => name === one.name).map(({ id }) => id);
  const name = one.name || "Unnamed";
  return namesakes.length > 1 ? `${name} (${namesakes.sort().indexOf(one.id) + 1} of ${namesakes.length})` : name;
}

function LessonNotice({ lesson, onClose }: { lesson: Source; onClose: () => void }): JSX.Element {
  const actions = (
    <>
      <Button small onClick={() => (onClose(), replaceText(LESSON_FILE, lesson.text))}>
        Start it again
      </Button>
      <Button small onClick={() => (onClose(), void addProject(project.peek()))}>
        Copy it to a project
      </Button>
    </>
  );
  return <Notice actions={actions}>This is a lesson. Your changes stay with it, apart from your projects.</Notice>;
}

export function ProjectDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const saved = useSignal<SavedProject[]>([]);
  useEffect(() => void savedProjects().then((all) => (saved.value = all)), []);
  const others = saved.value.filter(({ id }) => id !== projectId.value);
  const lesson = findLesson(projectId.value);

  const closeAfter = (act: Promise<boolean>): void => void act.then((isDone) => isDone && onClose());

  return (
    <Dialog title="Project" onClose={onClose} onSubmit={onClose}>
      <TextField label="Name" value={project.value.name} onChange={(name) => changeProject({ name })} />
      <p class="faint">
        Your rules, characters and game in progress are saved as you go, in this browser only. Download the project to
        keep a copy, or to take it to another device.
      </p>
      {lesson && <LessonNotice lesson={lesson} onClose={onClose} />}
      {!lesson && isPersistenceRefused.value && <Notice tone="warning">{MAY_BE_CLEARED}</Notice>}
      <div class="row">
        <Button icon="download" onClick={downloadProject}>
          Download the project
        </Button>
        <Button icon="upload" onClick={() => (onClose(), pickFiles())}>
          Open…
        </Button>
        <Button icon="plus" onClick={() => closeAfter(addProject(newProject(`Table ${others.length + 2}`)))}>
          New project
        </Button>
      </div>
      {others.length > 0 && (
        <>
          <h3>Other projects</h3>
          <ul class="list">
            {others.map((one) => {
              const label = labelAmong(one, saved.value);
              return (
                <li key={one.id}>
                  <div>
                    {label}
                    <p class="faint">{detailsOf(one)}</p>
                  </div>
                  <Button small onClick={() => closeAfter(switchTo(one.id))}>
                    Open<span class="unseen"> {label}</span>
                  </Button>
                  <Button
                    look="quiet"
                    small
                    icon="trash"
                    label={`Delete ${label}`}
                    onClick={() => closeAfter(deleteProject(one.id, label))}
                  />
                </li>
              );
            })}
          </ul>
        </>
      )}
    </Dialog>
  );
}
