// Bytes into text. The detector is large and slow to start, so import this module only once there is a file to read.
import { legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding-lite.js";
import { chardet } from "jschardet";
import { filetypename } from "magic-bytes.js";
import { fail } from "./diagnostic.ts";

const ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"];

/** File types that people mistake for text, with how a message names each. */
const DOCUMENTS = new Map([
  ["zip", "a Word, Excel or other zipped document"],
  ["xls", "an old Word or Excel document"],
  ["rtf", "rich text"],
  ["pdf", "a PDF"],
]);

/** Reads a text file however it was saved: UTF-8, UTF-16 or Windows-1252. */
export function decodeText(bytes: Uint8Array, name: string): string {
  const hint = "Save it again as plain text, or a spreadsheet as CSV.";
  const [document] = filetypename(bytes).flatMap((type) => DOCUMENTS.get(type) ?? []);
  if (document) fail({ code: "not-text", message: `${name} is ${document}, not plain text.`, hint });
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1 });
  // The detector writes `utf-16-le` for the Encoding Standard's `utf-16le`.
  const text = legacyHookDecode(bytes, normalizeEncoding(encoding?.replace("16-", "16") ?? "") ?? undefined);
  return text.includes("\0") ? fail({ code: "not-text", message: `${name} is not a text file.`, hint }) : text;
}

/** Whether saving `text` over `bytes` would lose data: some bytes did not decode, or UTF-8 was taken for cp1252. */
export function isMisread(bytes: Uint8Array, text: string): boolean {
  const asUtf8 = legacyHookDecode(bytes);
  return text.includes("\ufffd") || (text !== asUtf8 && /[^\p{ASCII}\ufffd]/u.test(asUtf8) && !asUtf8.includes("\0"));
}
