import { type Entity, quoteName } from "../../check/index.ts";

export interface Suggestion {
  label: string;
  /**
   * `line` starts a line. `part` is a value, a roll, an outcome or a local. The rest after `keyword` are declarations.
   */
  sort: "line" | "keyword" | "part" | "stat" | "feature" | "happening" | "tag" | "kind" | "other";
  detail?: string;
  /** The line cannot end here, so a space is added. */
  needsMore?: boolean;
}

const SORTS: readonly Suggestion["sort"][] = ["stat", "feature", "happening", "tag", "kind"];

export const entitySuggestion = ({ name, form, word }: Entity): Suggestion => ({
  label: form === "kind" ? name : quoteName(name),
  sort: SORTS.find((sort) => sort === form) ?? "other",
  detail: word,
});

export const keyword = (label: string, needsMore = false): Suggestion => ({ label, sort: "keyword", needsMore });
