// Every file that a command writes goes through here.
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fail, RulesError } from "../syntax/index.ts";
import { identityOf, wasRead } from "./files.ts";
import { reasonOf, write } from "./output.ts";

const formatMark = (format: string): RegExp => new RegExp(`"format"\\s*:\\s*"houserule-${format}"`);
const BOOK = /^(?:# .*\s+|[^]*?<title>.*: )(?:Cards|The rules as written|With this table|What this table plays)/;

/** For each sort of file, its name in messages, and a pattern that recognises a file of that sort. */
const SORTS = {
  character: { noun: "a character", mark: formatMark("character") },
  roster: { noun: "a roster in JSON", mark: formatMark("roster") },
  graph: { noun: "a compiled graph", mark: formatMark("graph") },
  game: { noun: "a saved game", mark: formatMark("game") },
  book: { noun: "a book that Houserule wrote", mark: BOOK },
};

/** `new rules` replaces nothing, and `tidied rules` replaces the file that they were read from. */
export type FileSort = keyof typeof SORTS | "new rules" | "tidied rules";

const MOST_BYTES = 100_000_000;
const MOST_LINKS = 40;
const STANDARD_OUTPUT = 1;

const refuse = (message: string, hint = "Give another name."): never =>
  fail({ code: "unwritable-file", message, hint });

function withWriteErrors<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof RulesError) throw error;
    return refuse(`${path} cannot be written: ${reasonOf(error)}.`, "Nothing was changed. Try another name or folder.");
  }
}

/** Follows links, even to a file that is not there yet. */
function linkTargetOf(path: string): string {
  let target = path;
  for (let links = 0; links < MOST_LINKS && fs.lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink(); links++)
    target = resolve(fs.realpathSync.native(dirname(target)), fs.readlinkSync(target));
  return target;
}

const fileStatsOf = (path: string): fs.BigIntStats | undefined =>
  fs.statSync(path, { bigint: true, throwIfNoEntry: false });

const isStandardOutput = (found: fs.BigIntStats): boolean =>
  found.ino !== 0n && identityOf(found) === identityOf(fs.fstatSync(STANDARD_OUTPUT, { bigint: true }));

/** A pipe, a device or the command's own output, which is written to and never replaced. */
export function isStream(path: string): boolean {
  const found = withWriteErrors(path, () => fileStatsOf(path));
  return found !== undefined && !found.isDirectory() && (!found.isFile() || isStandardOutput(found));
}

function checkReplaceable(path: string, found: fs.BigIntStats, sort: FileSort): void {
  if (sort === "tidied rules") return;
  if (sort === "new rules") return refuse(`There is already a ${path}, which has not been touched.`);
  // A saved game may replace the file that it was resumed from.
  if (sort !== "game" && wasRead(found)) refuse(`${path} is read by this command, so it is not written over.`);
  if (found.size === 0n || isStandardOutput(found)) return;
  const { noun, mark } = SORTS[sort];
  if (found.size > MOST_BYTES || !mark.test(fs.readFileSync(path, "utf8")))
    refuse(
      `${path} is there already and is not ${noun}, so it is not written over.`,
      "Give another name, or delete it.",
    );
}

/** Refuses what `writeFile` would, so that a command can ask before long work. */
export function checkDestination(path: string, sort: FileSort): void {
  withWriteErrors(path, () => {
    if (!path) refuse("The file to write has no name.", "Give it one.");
    const found = fileStatsOf(path);
    if (found?.isDirectory() || /[\\/]$/.test(path)) refuse(`${path} is a folder.`, "Give the name of a file.");
    if (found && !found.isFile() && sort !== "new rules") return;
    if (found) checkReplaceable(path, found, sort);
    if (sort in SORTS && /\.rules$/i.test(path))
      refuse(`${path} is a name for rules, and this is JSON.`, "Give a name that ends in .json.");
    if (found && isStandardOutput(found)) return;
    // The mode is looked at too, since an administrator may write anything.
    if (found && (found.mode & 0o222n) === 0n)
      refuse(`${path} is read-only.`, "Make it writable, or use another file.");
    if (found) fs.accessSync(path, fs.constants.W_OK);
    fs.accessSync(dirname(linkTargetOf(path)), fs.constants.W_OK);
  });
}

/** Writes a temporary file and renames it into place, so that a full disk never leaves half a file. */
function replaceAtomically(path: string, text: string): void {
  const old = fs.statSync(path, { throwIfNoEntry: false });
  const temporary = join(dirname(path), `.${randomUUID()}.tmp`);
  try {
    fs.writeFileSync(temporary, text, { flag: "wx", mode: old?.mode, flush: true });
    if (old && process.getuid?.() === 0) fs.chownSync(temporary, old.uid, old.gid);
    if (old) fs.chmodSync(temporary, old.mode);
    fs.renameSync(temporary, path);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

/** Returns whether a file was written, rather than a stream. */
export function writeFile(path: string, text: string, sort: FileSort): boolean {
  checkDestination(path, sort);
  return withWriteErrors(path, () => {
    const found = fileStatsOf(path);
    if (found && isStandardOutput(found)) write(text);
    else if (found && !found.isFile()) fs.writeFileSync(path, text);
    else {
      replaceAtomically(linkTargetOf(path), text);
      return true;
    }
    return false;
  });
}
