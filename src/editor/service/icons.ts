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

type DeclarationForm = keyof typeof DECLARATION_ICONS;

export const iconOf = ({ form }: OutlineItem): (typeof DECLARATION_ICONS)[DeclarationForm] | "Method" | "Variable" =>
  form in DECLARATION_ICONS ? DECLARATION_ICONS[form as DeclarationForm] : form === "hook" ? "Method" : "Variable";
