// Deleting a file, a game or a project. Each is asked about, and can be undone.
import { listed, mergeProjects, type Source } from "../engine/page.ts";
import { changeProject, project } from "../state/project.ts";
import { announce, ask, withdraw } from "../ui/messages.tsx";
import { houseRulesOf, labelOf, setupOf, withoutFile } from "../model/files.ts";
import { deleteVersions } from "./history.ts";
import { deleteSaved } from "./storage.ts";

function offerUndo(title: string, undo: () => unknown, ofProject: boolean): void {
  const Undo = (): unknown => (withdraw("deleted"), undo());
  announce("deleted", { text: `${title} is deleted.`, actions: { Undo }, ofProject });
}

/** A game takes its own house rules with it. */
export async function deleteFile({ name }: Source, title: string): Promise<void> {
  const houseRules = houseRulesOf(project.peek(), name);
  const labels = houseRules.map((file) => labelOf(file, houseRules));
  const along = labels.length > 0 ? ` Its house rules go with it: ${listed(labels, "and", 12)}.` : "";
  const encounter = setupOf(project.peek(), name).scene ? ", and so does its encounter" : "";
  const text = `The file ${name} leaves this project${encounter}.${along} History, beside the File list, can bring a file back.`;
  if (!(await ask({ title: `Delete ${title}?`, text, answers: ["Delete"], destroys: true }))) return;
  const before = project.peek();
  const after = [...houseRules.map((file) => file.name), name].reduce(withoutFile, before);
  changeProject(after);
  offerUndo(title, () => changeProject(mergeProjects(after, project.peek(), before).project), true);
}

/** Returns whether the project was deleted. */
export async function deleteProject(id: string, title: string): Promise<boolean> {
  const text = "Its rules, their history, its characters and its game in progress will be gone.";
  if (!(await ask({ title: `Delete ${title}?`, text, answers: ["Delete"], destroys: true }))) return false;
  const restoreProject = await deleteSaved(id);
  if (!restoreProject) return false;
  const restoreVersions = await deleteVersions(id);
  offerUndo(title, () => restoreVersions().then(restoreProject), false);
  return true;
}
