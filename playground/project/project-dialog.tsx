import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { change, project } from "../state.ts";
import { Button, TextField } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { ask } from "../ui/messages.tsx";
import { newProject } from "./files.ts";
import { pickFiles } from "./opening.ts";
import { mayLeave } from "./sharing.ts";
import { deleteSaved, downloadProject, openSaved, projectId, save, savedProjects, visit } from "./storage.ts";

export function ProjectDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const saved = useSignal<{ id: string; name: string }[]>([]);
  const list = async (): Promise<void> => void (saved.value = await savedProjects());
  useEffect(() => void list(), []);
  const others = saved.value.filter(({ id }) => id !== projectId.value);

  async function leaveFor(open: () => Promise<void>): Promise<void> {
    if (!(await mayLeave())) return;
    await open();
    onClose();
  }
  async function remove(id: string, name: string): Promise<void> {
    const text = "Its rules, characters and game in progress will be gone for good.";
    if (await ask({ title: `Delete ${name}?`, text, answers: ["Delete"], destroys: true }))
      await deleteSaved(id).then(list);
  }
  const startNew = (): Promise<void> => visit(newProject(`Table ${others.length + 2}`)).then(save);

  return (
    <Dialog title="Project" onClose={onClose} onSubmit={onClose}>
      <TextField label="Name" value={project.value.name} onChange={(name) => change({ name })} />
      <p class="faint">
        Your rules, characters and game in progress are saved as you go, in this browser only. Download the project to
        keep a copy, or to take it to another device.
      </p>
      <div class="row">
        <Button icon="download" onClick={downloadProject}>
          Download the project
        </Button>
        <Button icon="upload" onClick={() => (onClose(), pickFiles())}>
          Open…
        </Button>
        <Button icon="plus" onClick={() => void leaveFor(startNew)}>
          New project
        </Button>
      </div>
      {others.length > 0 && (
        <>
          <h3>Other projects</h3>
          <ul class="list">
            {others.map(({ id, name }) => (
              <li key={id}>
                <span>{name || "Unnamed"}</span>
                <Button small onClick={() => void leaveFor(() => openSaved(id))}>
                  Open<span class="unseen"> {name}</span>
                </Button>
                <Button
                  look="quiet"
                  small
                  icon="trash"
                  label={`Delete ${name}`}
                  onClick={() => void remove(id, name)}
                />
              </li>
            ))}
          </ul>
        </>
      )}
    </Dialog>
  );
}
