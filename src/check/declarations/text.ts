import type { Line } from "../../../grammar/index.ts";

export const textIn = (lines: readonly Line[]): string | undefined =>
  lines.flatMap((line) => (line.form === "text" ? [line.text] : [])).join(" ") || undefined;
