// The baseline: the rules that the Changes view compares the current rules with.
import { findBundled, type Project, type Source } from "../engine/page.ts";
import { asWritten, setupOf, stackOf } from "./files.ts";
import { lastEditingSession, type Version } from "./versions.ts";

export interface Baseline {
  sources: Source[];
  /** Whether any house rule is among the sources. If so, the table's options apply to them. */
  hasHouseRules: boolean;
  /** The earlier version of a file that the baseline uses, if any. */
  version?: Version;
}

const withTexts = (files: readonly Source[], earlier: readonly Version[]): Source[] => [
  ...files.filter((file) => !earlier.some(({ name }) => name === file.name)),
  ...earlier.map(({ name, text }) => ({ name, text })),
];

/**
 * With a pin, the baseline is the pinned version over the files beneath it. Without a pin it is the game alone: a
 * bundled game as written, or one's own game as it was at the start of the last editing session.
 */
export function baselineOf(project: Project, versions: readonly Version[]): Baseline {
  const { files, game } = project;
  const namesIn = (names: string[]): string[] => stackOf(files, names).map(({ name }) => name);
  const inPlay = namesIn([game, ...setupOf(project, game).houseRules]);
  const ofGame = namesIn([game]);
  const pinned = versions.findLast((version) => version.pinned && inPlay.includes(version.name));
  if (pinned) {
    const names = [game, ...inPlay.slice(0, inPlay.indexOf(pinned.name) + 1)];
    const sources = stackOf(withTexts(files, [pinned]), names);
    return { sources, hasHouseRules: !ofGame.includes(pinned.name), version: pinned };
  }
  if (findBundled(game)) return { sources: asWritten(files, game), hasHouseRules: false };
  const working = lastEditingSession(versions).filter(({ broken, text }) => !broken && text.trim());
  const earliest = ofGame.flatMap((name) => working.find((version) => version.name === name) ?? []);
  return { sources: stackOf(withTexts(files, earliest), [game]), hasHouseRules: false, version: earliest.at(-1) };
}
