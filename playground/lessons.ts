// The tour's lessons. Each opens as a project of its own, with its words from the manual above it.
import tour from "../docs/tour.md?raw";
import { BUNDLED } from "../src/play/bundled.ts";
import type { Source } from "../src/syntax/source.ts";
import { findGame } from "./games.ts";
import { showFile } from "./navigation.ts";
import { stackOf, titleOf } from "./project/files.ts";
import { mayLeave } from "./project/sharing.ts";
import { openSaved, projectId, visit } from "./project/storage.ts";
import type { Choice } from "./ui/controls.tsx";
import { announce, withdraw } from "./ui/messages.tsx";

const LESSONS = BUNDLED.filter(({ folder }) => folder === "lessons");
const COPY = "lesson";

export const LESSON_CHOICES: Choice[] = LESSONS.map((file) => ({
  value: file.name,
  label: titleOf(file),
  group: "Lessons",
}));

export const findLesson = (name: string): Source | undefined => LESSONS.find((lesson) => lesson.name === name);

function wordsOf(lesson: Source): string {
  const section = tour.split(/^## /m).find((part) => part.startsWith(titleOf(lesson))) ?? "";
  return section
    .replace(/^.*|```[^]*```/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** The project that was open before the first lesson, and the lesson that is open. */
let visiting: { home: string; lesson: string } | undefined;

projectId.subscribe((id) => id !== visiting?.lesson && withdraw("lesson"));

export async function openLesson(lesson: Source): Promise<void> {
  if (!(await mayLeave())) return;
  const home = visiting?.lesson === projectId.peek() ? visiting.home : projectId.peek();
  const game = stackOf([], [lesson.name]).find(({ name }) => findGame(name))?.name ?? COPY;
  await visit({
    name: `Lesson ${titleOf(lesson)}`,
    game,
    files: [{ name: COPY, text: lesson.text }],
    setups: [{ game, houseRules: game === COPY ? [] : [COPY], options: {} }],
    characters: [],
  });
  visiting = { home, lesson: projectId.peek() };
  showFile(COPY);
  const next = LESSONS[LESSONS.indexOf(lesson) + 1];
  announce("lesson", {
    text: wordsOf(lesson),
    actions: { ...(next && { "Next lesson": () => openLesson(next) }), "Back to my project": () => openSaved(home) },
  });
}
