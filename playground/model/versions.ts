// Which earlier texts of a project's files are kept, and which give way. Lists of versions are oldest first.
import type { RulesFile } from "../engine/page.ts";

export interface Version extends RulesFile {
  /** The last moment at which the file had this text, in milliseconds since 1970. */
  time: number;
  /** The rules were known to have errors at that time. */
  broken?: boolean;
  /** The version is the baseline of the Changes view. */
  pinned?: boolean;
}

export const HISTORY_LIMITS = { versionsOfFile: 100, characters: 5_000_000 } as const;

const MINUTE = 60_000;
/** A longer pause than this, in milliseconds, ends an editing session. */
const LONGEST_PAUSE = 60 * MINUTE;
/** A change that removes or adds more characters than this at once is not a keystroke. */
const KEYSTROKE = { removed: 12, added: 40 } as const;

function isKeystroke(before: string, after: string): boolean {
  const shorter = Math.min(before.length, after.length);
  let shared = 0;
  while (shared < shorter && before[shared] === after[shared]) shared++;
  for (let back = 1; shared < shorter && before.at(-back) === after.at(-back); back++) shared++;
  return shared > 0 && before.length - shared <= KEYSTROKE.removed && after.length - shared <= KEYSTROKE.added;
}

/** Whether to keep a text that is giving way to `next`, or being deleted. Typing keeps one a minute. */
export function isWorthKeeping(versions: readonly Version[], old: Version, next: string | undefined): boolean {
  if (old.text === next) return false;
  const last = versions.findLast(({ name }) => name === old.name);
  return next === undefined || !last || Math.abs(old.time - last.time) >= MINUTE || !isKeystroke(old.text, next);
}

const sizeOf = (versions: readonly Version[]): number => versions.reduce((sum, { text }) => sum + text.length, 0);

/** The oldest version of the file that takes most room. A file's only version goes last, and a pinned one never. */
function nextToEvict(versions: readonly Version[]): Version | undefined {
  const unpinned = versions.filter(({ pinned }) => !pinned);
  const byFile = new Map<string, Version[]>();
  for (const version of unpinned) byFile.set(version.name, [...(byFile.get(version.name) ?? []), version]);
  const largestFirst = [...byFile.values()].sort((one, other) => sizeOf(other) - sizeOf(one));
  return largestFirst.find(({ length }) => length > 1)?.[0] ?? unpinned[0];
}

export function withVersion(versions: readonly Version[], added: Version): readonly Version[] {
  const ofFile = versions.filter(({ name }) => name === added.name);
  if (ofFile.at(-1)?.text === added.text) return versions;
  const oldest = ofFile.length >= HISTORY_LIMITS.versionsOfFile ? ofFile.find(({ pinned }) => !pinned) : undefined;
  let kept = [...versions.filter((version) => version !== oldest), added];
  while (sizeOf(kept) > HISTORY_LIMITS.characters) {
    const dropped = nextToEvict(kept) ?? kept[0];
    kept = kept.filter((version) => version !== dropped);
  }
  return kept;
}

/** Takes the pin from the versions of the named files, and gives it to `chosen`, which need not be kept yet. */
export function withPin(versions: readonly Version[], names: readonly string[], chosen?: Version): readonly Version[] {
  const cleared = versions.map((version) => (names.includes(version.name) ? { ...version, pinned: false } : version));
  if (!chosen) return cleared;
  const hasText = ({ name, text }: Version): boolean => name === chosen.name && text === chosen.text;
  const kept = cleared.find((version) => hasText(version) && version.time === chosen.time);
  const all = kept ? cleared : withVersion(cleared, chosen);
  const pinned = kept ?? all.findLast(hasText);
  return all.map((version) => (version === pinned ? { ...version, pinned: true } : version));
}

/** The versions kept since the last long pause. */
export function lastEditingSession(versions: readonly Version[]): readonly Version[] {
  const start = versions.findLastIndex(({ time }, index) => time - (versions[index - 1]?.time ?? time) > LONGEST_PAUSE);
  return versions.slice(Math.max(0, start));
}
