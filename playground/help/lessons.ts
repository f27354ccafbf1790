// The tour. For as long as a lesson is open, its words from the manual stand above it.
import tour from "../../docs/tour.md?raw";
import type { Source } from "../engine/page.ts";
import { showFile } from "../state/navigation.ts";
import { titleOf } from "../model/files.ts";
import { projectId } from "../project/storage.ts";
import { goHome, switchTo } from "../project/switching.ts";
import { findLesson, LESSON_FILE, LESSONS } from "../model/tour.ts";
import type { Choice } from "../ui/controls.tsx";
import { announce } from "../ui/messages.tsx";

export const LESSON_CHOICES: Choice[] = LESSONS.map((file) => ({
  value: file.name,
  label: titleOf(file),
  group: "Lessons",
}));

function wordsOf(lesson: Source): string {
  const section = tour.split(/^## /m).find((part) => part.startsWith(titleOf(lesson))) ?? "";
  return section
    .replace(/^.*|```[^]*```/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

function showWords(): void {
  const lesson = findLesson(projectId.peek());
  if (!lesson) return;
  const next = LESSONS[LESSONS.indexOf(lesson) + 1];
  announce("lesson", {
    text: wordsOf(lesson),
    actions: { ...(next && { "Next lesson": () => openLesson(next) }), "Back to my project": goHome },
    ofProject: true,
  });
}

export async function openLesson(lesson: Source): Promise<void> {
  if (lesson.name === projectId.peek()) showWords();
  else if (!(await switchTo(lesson.name))) return;
  showFile(LESSON_FILE);
}

projectId.subscribe(showWords);
