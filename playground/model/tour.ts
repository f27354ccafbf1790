// Each lesson opens as a project with a fixed id. These are stored apart, and are never listed among the user's own.
import { BUNDLED, type Project, type Source } from "../engine/page.ts";
import { findGame } from "./games.ts";
import { stackOf, titleOf } from "./files.ts";

export const LESSONS = BUNDLED.filter(({ folder }) => folder === "lessons");

/** The name of the lesson's text within its project. */
export const LESSON_FILE = "lesson";

/** A lesson's name is also the id of its project. */
export const findLesson = (id: string): Source | undefined => LESSONS.find(({ name }) => name === id);

export function lessonProject(lesson: Source): Project {
  const game = stackOf([], [lesson.name]).find(({ name }) => findGame(name))?.name ?? LESSON_FILE;
  return {
    name: `Lesson ${titleOf(lesson)}`,
    game,
    files: [{ name: LESSON_FILE, text: lesson.text }],
    setups: [{ game, houseRules: game === LESSON_FILE ? [] : [LESSON_FILE], options: {} }],
    characters: [],
  };
}
