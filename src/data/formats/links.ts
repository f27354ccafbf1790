// A share link's fragment is `#share=1.` and then a project file, deflated, in base64url. The deflated form has a
// checksum, so a link that was cut or altered is refused rather than misread.
import { fail } from "../../syntax/index.ts";
import { withCommas } from "../../util/index.ts";
import type { Project } from "./formats.ts";
import { openProject, projectText } from "./projects.ts";

const VERSION = 1;
const PREFIX = "#share=";
const LINK_LIMITS = { characters: 200_000, unpackedBytes: 4_000_000 } as const;

export const isShareLink = (fragment: string): boolean => fragment.startsWith(PREFIX);

const tooLarge = (limit: string): never =>
  fail({
    code: "limit-link",
    message: `This link is over the limit of ${limit}.`,
    hint: "The project can be sent as a file instead.",
  });

const damaged = (): never =>
  fail({
    code: "bad-link",
    message: "This link is damaged, or was cut short on its way here.",
    hint: "Ask for it again, or for the project as a file.",
  });

function checkLength({ length }: string): void {
  if (length > LINK_LIMITS.characters) tooLarge(`${withCommas(LINK_LIMITS.characters)} characters`);
}

function checkSize(bytes: number): void {
  if (bytes > LINK_LIMITS.unpackedBytes) tooLarge(`${withCommas(LINK_LIMITS.unpackedBytes)} bytes when unpacked`);
}

export async function fragmentOf(project: Project): Promise<string> {
  const plain = new Blob([projectText(project)]);
  checkSize(plain.size);
  const packed = await new Response(plain.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const fragment = `${PREFIX}${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  checkLength(fragment);
  return fragment;
}

function bytesOf(base64url: string): Uint8Array<ArrayBuffer> {
  try {
    return Uint8Array.from(atob(base64url.replaceAll("-", "+").replaceAll("_", "/")), (sign) => sign.charCodeAt(0));
  } catch {
    return damaged();
  }
}

/** Stops at the limit, since a short link can unpack to a great deal. */
async function unpack(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0; ;) {
    const { done, value } = await reader.read().catch(damaged);
    if (done) return new Blob(parts).text();
    checkSize((size += value.length));
    parts.push(value);
  }
}

export async function openFragment(fragment: string): Promise<Project> {
  checkLength(fragment);
  // Mail wraps a long link, and a sentence leaves its punctuation on the end.
  const whole = fragment.slice(PREFIX.length).replace(/\s|%(?:20|0[AD9])/gi, "");
  const [, version, body] = /^(\d{1,9})\.([\w-]*)/.exec(whole) ?? damaged();
  if (Number(version) > VERSION) {
    const message = `This link is version ${version}, and this Houserule reads up to version ${VERSION}.`;
    fail({ code: "newer-version", message, hint: "Update Houserule, or reload this page while online." });
  }
  return openProject({ name: "This link", text: await unpack(bytesOf(body ?? "")) });
}
