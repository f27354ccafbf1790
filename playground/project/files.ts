// A project's files and the bundled ones as one shelf. Only the heading lines are read: the page never parses rules.
import { stemOf } from "../../src/check/load.ts";
import type { Project, Setup } from "../../src/data/formats.ts";
import { findBundled } from "../../src/play/bundled.ts";
import type { Source } from "../../src/syntax/source.ts";
import { findGame, GAMES, houseTextOf } from "../games.ts";

export const findFile = (own: readonly Source[], name: string): Source | undefined =>
  own.find((file) => stemOf(file.name) === stemOf(name)) ?? findBundled(name);

export const titleOf = ({ name, text }: Source): string =>
  findGame(name)?.title ?? /^[^\S\n]*ruleset\s+["“]([^"“”\n]+)/im.exec(text)?.[1] ?? name;

const basesOf = ({ text }: Source): string[] =>
  Array.from(text.matchAll(/^[^\S\n]*extends[^\S\n]+["“[]?([^"”\]#\r\n]+)/gim), ([, name = ""]) => name.trim());

/** The named files, each once and after those that it extends. */
export function stackOf(own: readonly Source[], names: readonly string[]): Source[] {
  const seen = new Set<Source>();
  const visit = (name: string): Source[] => {
    const file = findFile(own, name);
    if (!file || seen.has(file)) return [];
    seen.add(file);
    return [...basesOf(file).flatMap(visit), file];
  };
  return names.flatMap(visit);
}

export function freeName(own: readonly Source[], wanted: string): string {
  const stem = stemOf(wanted).replace(/[^\p{L}\p{N}-]+/gu, "") || "rules";
  let name = stem;
  for (let count = 2; findFile(own, name); count++) name = `${stem}-${count}`;
  return name;
}

export const setupOf = ({ setups }: Project, game: string): Setup =>
  setups.find((setup) => setup.game === game) ?? { game, houseRules: [], options: {} };

export const withSetup = (project: Project, setup: Setup): Project => ({
  ...project,
  setups: [...project.setups.filter(({ game }) => game !== setup.game), setup],
});

/** A game that is chosen for the first time gets a file for its house rules. */
export function withGame(project: Project, game: string): Project {
  if (project.setups.some((setup) => setup.game === game)) return { ...project, game };
  const file = { name: freeName(project.files, `my-${game}`), text: houseTextOf(game) };
  return withSetup(
    { ...project, game, files: [...project.files, file] },
    { game, houseRules: [file.name], options: {} },
  );
}

export const newProject = (name: string): Project =>
  withGame({ name, game: "", files: [], setups: [], characters: [] }, GAMES[0].name);
