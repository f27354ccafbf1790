import { passageLines, type Passage } from "./passages.ts";

/** Makes an author's text stay text: no markup, no link and no HTML comes of it. */
export const escapeMarkdown = (text: string): string =>
  text
    .replace(/\s+/g, " ")
    .replace(/[\\`*_[\]<>|~#&@$]|:(?=\/\/)|(?<=www)\.|^[-+=]/gi, "\\$&")
    .replace(/^(\d+)([.)])/, "$1\\$2");

export const markdownList = (passages: readonly Passage[]): string =>
  passageLines(passages, (text, depth) => `${"  ".repeat(depth)}- ${escapeMarkdown(text)}`).join("\n");
