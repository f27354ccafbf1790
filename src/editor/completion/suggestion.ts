import { type Entity, quoteName } from "../../check/index.ts";

export interface Suggestion {
  label: string;
  /** `line` starts a line, `part` is a value or the like, and any other is the form of what it names. */
  sort: "line" | "keyword" | "part" | "stat" | "feature" | "happening" | "tag" | "kind" | "other";
  detail?: string;
  /** More must follow it, after a space. */
  needsMore?: boolean;
}

const SORTS: readonly Suggestion["sort"][] = ["stat", "feature", "happening", "tag", "kind"];

export const entitySuggestion = ({ name, form, word }: Entity): Suggestion => ({
  label: form === "kind" ? name : quoteName(name),
  sort: SORTS.find((sort) => sort === form) ?? "other",
  detail: word,
});

export const keyword = (label: string, needsMore = false): Suggestion => ({ label, sort: "keyword", needsMore });
