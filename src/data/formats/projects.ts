// A project as text, and the three-way merge of two sets of changes to one project.
import { stemOf } from "../../check/index.ts";
import { fail, type Source } from "../../syntax/index.ts";
import { withCommas } from "../../util/index.ts";
import { type Project, type ProjectFile, type RulesFile, VERSIONS } from "./formats.ts";
import { openStored } from "./stored.ts";

export const MAX_FILES = 500;

export function projectText(project: Project, indent = 0): string {
  const file: ProjectFile = { format: "houserule-project", version: VERSIONS.project, ...project };
  return JSON.stringify(file, undefined, indent);
}

export function openProject(source: Source): Project {
  const { $schema: _schema, format: _format, version: _version, ...project } = openStored(source, "project");
  if (project.files.length > MAX_FILES || project.setups.some(({ houseRules }) => houseRules.length > MAX_FILES)) {
    const message = `${source.name} has more files than the limit of ${withCommas(MAX_FILES)}.`;
    fail({ code: "limit-files", message, hint: "Split it into two projects." });
  }
  const stems = project.files.map(({ name }) => stemOf(name));
  const twice = stems.find((stem, index) => stems.indexOf(stem) !== index);
  if (twice !== undefined)
    fail({ code: "bad-field", message: `${source.name} has two files named ${twice}.`, hint: "Rename one of them." });
  return project;
}

const same = (one: unknown, other: unknown): boolean => one === other || JSON.stringify(one) === JSON.stringify(other);

/** Our value, unless only their side changed it. An unchanged value stays the same object. */
const mergeValue = <T>(base: T, ours: T, theirs: T): T => (same(ours, base) && !same(ours, theirs) ? theirs : ours);

/** Merges the items that have the same key. An edit wins over a deletion. */
function mergeLists<T>(base: T[], ours: T[], theirs: T[], keyOf: (item: T) => string): T[] {
  if (same(base, theirs) || same(base, ours)) return mergeValue(base, ours, theirs);
  const byKey = (items: T[]): Map<string, T> => new Map(items.map((item) => [keyOf(item), item]));
  const baseItems = byKey(base);
  const ourItems = byKey(ours);
  const theirItems = byKey(theirs);
  return [...new Set([...ourItems.keys(), ...theirItems.keys()])].flatMap((key) => {
    const kept = mergeValue(baseItems.get(key), ourItems.get(key), theirItems.get(key));
    return kept ?? (same(baseItems.get(key), theirItems.get(key)) ? undefined : theirItems.get(key)) ?? [];
  });
}

export interface Merged {
  project: Project;
  /** Their version of each file that both sides changed. `project` has our version. */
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
