// Which icon stands for each sort of thing. Monaco and the language server protocol have the same names for them.
import type { Suggestion } from "../completion/suggestion.ts";
import type { Heading } from "./navigation.ts";

const DECLARED = { stat: "Field", feature: "Class", happening: "Event", tag: "EnumMember", kind: "Interface" } as const;

export const ICONS = {
  ...DECLARED,
  line: "Keyword",
  keyword: "Keyword",
  part: "Variable",
  other: "Value",
} as const satisfies Record<Suggestion["sort"], string>;

type Declared = keyof typeof DECLARED;

export const iconOf = ({ form }: Heading): (typeof DECLARED)[Declared] | "Method" | "Variable" =>
  form in DECLARED ? DECLARED[form as Declared] : form === "hook" ? "Method" : "Variable";
