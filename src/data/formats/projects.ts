// A project as text, and the merging of two sets of changes to one.
import { stemOf } from "../../check/index.ts";
import { fail, type Source } from "../../syntax/index.ts";
import { withCommas } from "../../util/index.ts";
import { type Project, type ProjectFile, type RulesFile, VERSIONS } from "./formats.ts";
import { openStored } from "./stored.ts";

export const MOST_FILES = 500;

export function projectText(project: Project, indent = 0): string {
  const file: ProjectFile = { format: "houserule-project", version: VERSIONS.project, ...project };
  return JSON.stringify(file, undefined, indent);
}

export function openProject(source: Source): Project {
  const { $schema: _schema, format: _format, version: _version, ...project } = openStored(source, "project");
  if (project.files.length > MOST_FILES || project.setups.some(({ houseRules }) => houseRules.length > MOST_FILES)) {
    const message = `${source.name} has more files than the limit of ${withCommas(MOST_FILES)}.`;
    fail({ code: "limit-files", message, hint: "Split it into two projects." });
  }
  const stems = project.files.map(({ name }) => stemOf(name));
  const twice = stems.find((stem, index) => stems.indexOf(stem) !== index);
  if (twice !== undefined)
    fail({ code: "bad-field", message: `${source.name} has two files named ${twice}.`, hint: "Rename one of them." });
  return project;
}

const same = (one: unknown, other: unknown): boolean => one === other || JSON.stringify(one) === JSON.stringify(other);

/** Ours, unless only they changed it. What is unchanged keeps its identity. */
const mergeValue = <T>(base: T, ours: T, theirs: T): T => (same(ours, base) && !same(ours, theirs) ? theirs : ours);

/** Item by item. An edit wins over a deletion. */
function mergeLists<T>(base: T[], ours: T[], theirs: T[], keyOf: (item: T) => string): T[] {
  if (same(base, theirs) || same(base, ours)) return mergeValue(base, ours, theirs);
  const byKey = (items: T[]): Map<string, T> => new Map(items.map((item) => [keyOf(item), item]));
  const old = byKey(base);
  const here = byKey(ours);
  const there = byKey(theirs);
  return [...new Set([...here.keys(), ...there.keys()])].flatMap((key) => {
    const kept = mergeValue(old.get(key), here.get(key), there.get(key));
    return kept ?? (same(old.get(key), there.get(key)) ? undefined : there.get(key)) ?? [];
  });
}

export interface Merged {
  project: Project;
  /** Their text of each file that both changed. The project has ours. */
  clashes: RulesFile[];
}

/** Joins what two tabs have each done to `base`. */
export function mergeProjects(base: Project, ours: Project, theirs: Project): Merged {
  const part = <Key extends keyof Project>(key: Key): Project[Key] => mergeValue(base[key], ours[key], theirs[key]);
  const textIn = ({ files }: Project, name: string): string | undefined =>
    files.find((file) => file.name === name)?.text;
  const files = mergeLists(base.files, ours.files, theirs.files, ({ name }) => name);
  const project = {
    name: part("name"),
    game: part("game"),
    files,
    setups: mergeLists(base.setups, ours.setups, theirs.setups, ({ game }) => game),
    characters: mergeLists(base.characters, ours.characters, theirs.characters, ({ game, name }) => `${game}/${name}`),
    scene: part("scene"),
    play: part("play"),
  };
  const clashes = theirs.files.filter(
    ({ name, text }) => text !== textIn(base, name) && text !== textIn(project, name),
  );
  return { project, clashes };
}
