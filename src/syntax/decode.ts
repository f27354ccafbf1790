import { fail } from "./diagnostic.ts";

/** What Windows-1252 has where Latin-1 has control codes. Some versions of Node decode it as Latin-1. */
const WINDOWS_SIGNS = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";

const OTHER_FORMATS: readonly (readonly [start: string, name: string])[] = [
  ["PK\x03\x04", "a Word, Excel or other zipped document"],
  ["\xd0\xcf\x11\xe0", "an old Word or Excel document"],
  ["{\\rtf", "rich text"],
  ["%PDF", "a PDF"],
];

function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  // Without a mark, UTF-16 shows by the zero in every other byte of plain letters.
  const head = bytes.subarray(0, 400);
  const zeros = (parity: number): number => head.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  return zeros(1) > head.length / 4 && zeros(0) === 0
    ? "utf-16le"
    : zeros(0) > head.length / 4 && zeros(1) === 0
      ? "utf-16be"
      : "utf-8";
}

function decode(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: encoding === "utf-8" }).decode(bytes);
  } catch {
    return Array.from(bytes, (byte) =>
      byte >= 0x80 && byte < 0xa0 ? WINDOWS_SIGNS[byte - 0x80] : String.fromCharCode(byte),
    ).join("");
  }
}

/** Reads a text file however it was saved: UTF-8, UTF-16 or Windows-1252. */
export function decodeText(bytes: Uint8Array, name: string): string {
  const start = String.fromCharCode(...bytes.subarray(0, 8));
  const format = OTHER_FORMATS.find(([mark]) => start.startsWith(mark))?.[1];
  const text = format === undefined ? decode(bytes) : "";
  if (format === undefined && !text.includes("\0")) return text;
  return fail({
    code: "not-text",
    message: `${name} is ${format ?? "not a text file"}${format ? ", not plain text" : ""}.`,
    hint: "Save it again as plain text, or a spreadsheet as CSV.",
  });
}
