// Pure functions over a project's files and the bundled ones. `own` is always the project's files, which hide bundled
// files of their names. Only header lines are read, since the page's thread never parses rules.
import {
  BUNDLED,
  findBundled,
  LINE_BREAK,
  memoised,
  type Project,
  type Setup,
  type Source,
  stemOf,
} from "../engine/page.ts";
import { emptyHouseText, findGame, GAMES, houseTextOf } from "./games.ts";

// The shelf is listed again at each keystroke, and a project may have hundreds of files.
const byStem = memoised((own: readonly Source[]) => new Map(own.map((file) => [stemOf(file.name), file])));
const linesOf = memoised(({ text }: Source) => text.split(LINE_BREAK).map((line) => line.trim()));

/** What the pattern captures, in each line that it matches. */
const captured = (file: Source, pattern: RegExp): string[] =>
  linesOf(file).flatMap((line) => pattern.exec(line)?.slice(1).find(Boolean)?.trim() ?? []);

export const findFile = (own: readonly Source[], name: string): Source | undefined =>
  byStem(own).get(stemOf(name)) ?? findBundled(name);

export const titleOf = memoised(
  (file: Source) => findGame(file.name)?.title ?? captured(file, /^ruleset\s+["“]([^"“”]+)/i)[0] ?? file.name,
);

/** A file's title, and its name too where another file has that title. */
export const labelOf = (file: Source, among: readonly Source[]): string =>
  among.some((other) => other.name !== file.name && titleOf(other) === titleOf(file))
    ? `${titleOf(file)} (${file.name})`
    : titleOf(file);

/** The first sentence of a file's first comment, or its first `text` line if that comes sooner. */
export const fileSummaryOf = memoised(
  (file: Source) => captured(file, /^#(.+?(?:\.(?= )|$))|^text +"([^"]+)"/)[0] ?? "",
);

export const isEditedCopy = ({ name, text }: Source): boolean => text !== (findBundled(name)?.text ?? text);

const basesOf = memoised((file: Source) => [...new Set(captured(file, /^extends\s+["“]?([^"”#]+)/i))]);

/** The named files, each once and after those that it extends. */
export function stackOf(own: readonly Source[], names: readonly string[]): Source[] {
  const seen = new Set<Source>();
  const stack = [] as Source[];
  const visit = (name: string): void => {
    const file = findFile(own, name);
    if (!file || seen.has(file)) return;
    seen.add(file);
    basesOf(file).forEach(visit);
    stack.push(file);
  };
  names.forEach(visit);
  return stack;
}

/** A game with no house rules, and a bundled one without any edits to it. */
export const asWritten = (own: readonly Source[], game: string): Source[] =>
  stackOf(findBundled(game) ? [] : own, [game]);

/** The examples of a bundled file beneath the top one give no diagnostics, so the checker can skip them. */
export const withBasesSkimmed = (stack: readonly Source[]): Source[] =>
  stack.map((file) =>
    file !== stack.at(-1) && file.text === findBundled(file.name)?.text ? { ...file, skimmed: true } : file,
  );

export function freeName(own: readonly Source[], wanted: string): string {
  const stem = stemOf(wanted).replace(/[^\p{L}\p{N}-]+/gu, "") || "rules";
  let name = stem;
  for (let count = 2; findFile(own, name); count++) name = `${stem}-${count}`;
  return name;
}

/** A text without one of its blocks, or nothing if that block has been changed or added to. */
export function withoutBlock(text: string, block: string): string | undefined {
  const whole = `\n${text.replace(LINE_BREAK, "\n")}\n`;
  const lines = `\n${block.trimEnd()}\n`;
  const start = whole.lastIndexOf(lines);
  if (start < 0) return undefined;
  const after = whole.slice(start + lines.length, -1);
  const nextLine = after.split("\n").find((line) => !/^\s*(?:#|$)/.test(line));
  if (nextLine && /^\s/.test(nextLine)) return undefined;
  return whole.slice(1, start + 1) + after.replace(/^\n/, "");
}

export const setupOf = ({ setups }: Pick<Project, "setups">, game: string): Setup =>
  setups.find((setup) => setup.game === game) ?? { game, houseRules: [], options: {} };

export const withSetup = (project: Project, setup: Setup): Project => ({
  ...project,
  setups: [...project.setups.filter(({ game }) => game !== setup.game), setup],
});

/** A bundled game that is chosen for the first time gets a file for its house rules. */
export function withGame(project: Project, game: string): Project {
  if (project.setups.some((setup) => setup.game === game)) return { ...project, game };
  if (!findBundled(game)) return withSetup({ ...project, game }, setupOf(project, game));
  const file = { name: freeName(project.files, `my-${game}`), text: houseTextOf(game) };
  return withSetup(
    { ...project, game, files: [...project.files, file] },
    { game, houseRules: [file.name], options: {} },
  );
}

export const newProject = (name = "My table"): Project =>
  withGame({ name, game: "", files: [], setups: [], characters: [] }, GAMES[0].name);

export function withoutFile(project: Project, name: string): Project {
  const rest = {
    ...project,
    files: project.files.filter((file) => file.name !== name),
    setups: project.setups
      .filter(({ game }) => game !== name)
      .map((setup) => ({ ...setup, houseRules: setup.houseRules.filter((one) => one !== name) })),
  };
  return project.game === name ? withGame(rest, GAMES[0].name) : rest;
}

/** The project's house rules that belong to one of its games: those built on it, and those that only it has ticked. */
export function houseRulesOf(project: Project, game: string): Source[] {
  const { files, setups } = project;
  if (!isGame(project, game)) return [];
  const namesIn = (names: string[]): string[] => stackOf(files, names).map(({ name }) => name);
  const ticked = setupOf(project, game).houseRules;
  const usedElsewhere = new Set(
    setups.flatMap((setup) => (setup.game === game ? [] : namesIn([setup.game, ...setup.houseRules]))),
  );
  return files.filter(({ name }) => {
    if (name === game || findBundled(name) || usedElsewhere.has(name)) return false;
    const base = namesIn([name]).findLast((one) => isGame(project, one));
    return base === undefined ? ticked.includes(name) : base === game;
  });
}

const bundledIn = (wanted: string): Source[] => BUNDLED.filter(({ folder }) => folder === wanted);

/** A file of the project's own is a game once it has been chosen as one. */
function gamesOf({ files, setups }: Project): { file: Source; group: string }[] {
  const own = files.filter(({ name }) => !findBundled(name) && setups.some(({ game }) => game === name));
  return [
    ...GAMES.map(({ name }) => ({ file: findFile(files, name)!, group: "Games" })),
    ...own.map((file) => ({ file, group: "Your own games" })),
    ...bundledIn("cookbook").map((file) => ({ file, group: "Dice from other games" })),
  ];
}

export function gameChoices(project: Project): { value: string; label?: string; group?: string }[] {
  const games = gamesOf(project);
  const files = games.map(({ file }) => file);
  const choices = games.map(({ file, group }) => ({ value: file.name, label: labelOf(file, files), group }));
  return isGame(project, project.game) ? choices : [{ value: project.game }, ...choices];
}

export const isGame = (project: Project, name: string): boolean =>
  gamesOf(project).some(({ file }) => file.name === name);

/** The house rules that extend no other game than this one, and any that are ticked all the same. */
export function shelfFor(project: Project): Source[] {
  const { files, game } = project;
  const beneath = new Set(stackOf(files, [game]).map(({ name }) => name));
  const others = new Set(gamesOf(project).flatMap(({ file }) => (beneath.has(file.name) ? [] : file.name)));
  const fits = ({ name }: Source): boolean => !stackOf(files, [name]).some((base) => others.has(base.name));
  const names = [...files.filter(({ name }) => !findBundled(name)), ...bundledIn("house-rules")]
    .filter((file) => !beneath.has(file.name) && fits(file))
    .map(({ name }) => name);
  return [...new Set([...names, ...setupOf(project, game).houseRules])].map(
    (name) => findFile(files, name) ?? { name, text: "" },
  );
}

/** An empty file for the chosen game's house rules, with a name and a title that no other on its shelf has. */
export function newHouseFile(project: Project): Source {
  const titles = shelfFor(project).map(titleOf);
  let title = "My house rules";
  for (let count = 2; titles.includes(title); count++) title = `My house rules ${count}`;
  return { name: freeName(project.files, `my-${project.game}`), text: emptyHouseText(project.game, title) };
}

/**
 * The files to which a new declaration can be added, the likeliest first: a game of one's own, the ticked house rules from
 * the top down, and the usual file for house rules even if it is unticked. A new file comes before any other.
 */
export function destinationsIn(project: Project): Source[] {
  const { files, game } = project;
  const own = files.filter(({ name }) => !findBundled(name));
  const likely = [game, ...setupOf(project, game).houseRules.toReversed(), `my-${game}`].flatMap((name) =>
    own.filter((file) => file.name === name),
  );
  return [...new Set([...likely, newHouseFile(project), ...shelfFor(project).filter((file) => own.includes(file))])];
}
