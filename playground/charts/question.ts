// What a chart was asked, in words, so that it can still be read once the form has moved on or it is saved as a file.
import { createContext } from "preact";
import { listed } from "../engine/page.ts";
import { asWritten, isEditedCopy, titleOf } from "../model/files.ts";
import { game, ownFiles, type RulesInPlay } from "../state/project.ts";

const MOST_NAMED = 6;

export const QuestionContext = createContext("");

/** Such as `Tiny Dungeon with Parry and Heavy Blows = yes`. */
export function rulesText({ sources, options }: RulesInPlay): string {
  const base = new Set(asWritten(ownFiles.peek(), game.peek()).map(({ name }) => name));
  const ofGame = sources.filter(({ name }) => base.has(name));
  const top = ofGame.at(-1) ?? sources[0];
  const title = `${top ? titleOf(top) : game.peek()}${ofGame.some(isEditedCopy) ? " (edited)" : ""}`;
  const added = [
    ...sources.filter((file) => file !== top && !base.has(file.name)).map(titleOf),
    ...options.map((option) => option.replace(/[[\]]/g, "")),
  ];
  return added.length > 0 ? `${title} with ${listed(added, "and", MOST_NAMED)}` : title;
}
