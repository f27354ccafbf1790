// Which icon stands for each sort of thing. Monaco and the language server protocol have the same names for them.
import type { Suggestion } from "../completion/suggestion.ts";
import type { OutlineItem } from "./navigation.ts";

const DECLARATION_ICONS = {
  stat: "Field",
  feature: "Class",
  happening: "Event",
  tag: "EnumMember",
  kind: "Interface",
} as const;

export const ICONS = {
  ...DECLARATION_ICONS,
  line: "Keyword",
  keyword: "Keyword",
  part: "Variable",
  other: "Value",
} as const satisfies Record<Suggestion["sort"], string>;

type FormWithIcon = keyof typeof DECLARATION_ICONS;

export const iconOf = ({ form }: OutlineItem): (typeof DECLARATION_ICONS)[FormWithIcon] | "Method" | "Variable" =>
  form in DECLARATION_ICONS ? DECLARATION_ICONS[form as FormWithIcon] : form === "hook" ? "Method" : "Variable";
