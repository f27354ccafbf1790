// A form is filled in by picking phrases and filling their blanks. A phrase has two templates: `words` for the person,
// and `source` for the file. In both, `{0}` stands for the first blank. With the values Harm and 2, the phrase "Set a
// figure" shows "{0} to {1}" as "Harm to 2", and writes "set {0} to {1}" as `set Harm to 2`.
import { quoteName } from "../../check/index.ts";
import { quoted } from "../spelling.ts";

export interface BlankOption {
  label: string;
  source: string;
  group?: string;
}

export type Blank = { label: string } & (
  | { sort: "choice"; options: BlankOption[] }
  /** An `amount` may also be dice, and is never below 0. A `source` is rules text. */
  | { sort: "number" | "amount" | "text" | "source"; initial: string; least?: number; most?: number }
);

export interface Phrase {
  /** Identifies the phrase across triggers, under which its title may differ. */
  id: string;
  /** The label in a menu, which is unique within that menu. */
  title: string;
  words: string;
  source: string;
  blanks: Blank[];
}

/** The value of a choice is the source of its option. */
export interface FilledPhrase {
  phrase: Phrase;
  values: string[];
  /** Why the phrase cannot be written under the trigger that its clause now has. */
  misfit?: string;
}

export const choiceBlank = (label: string, options: BlankOption[]): Blank => ({ label, sort: "choice", options });
export const pairsBlank = (label: string, sources: Record<string, string>): Blank =>
  choiceBlank(
    label,
    Object.entries(sources).map(([words, source]) => ({ label: words, source })),
  );
export const numberBlank = (
  label: string,
  initial: number,
  sort: "number" | "amount" = "number",
): Exclude<Blank, { sort: "choice" }> => ({
  label,
  sort,
  initial: String(initial),
});
export const nameOption = (name: string, group?: string): BlankOption => ({
  label: name,
  source: quoteName(name),
  group,
});

/** A list of one phrase, to spread into a menu. It is empty if a blank has nothing to choose from. */
export const phrase = (title: string, words: string, source: string, ...blanks: Blank[]): Phrase[] =>
  blanks.some((blank) => blank.sort === "choice" && blank.options.length === 0)
    ? []
    : [{ id: title, title, words, source, blanks }];

const initialOf = (blank: Blank): string =>
  blank.sort === "choice" ? (blank.options[0]?.source ?? "") : blank.initial;

/** Fills each blank with its value in `earlier` if the blank accepts that, and otherwise with its default. */
export function fill(chosen: Phrase, earlier: readonly string[] = []): FilledPhrase {
  const values = chosen.blanks.map((blank, index) => {
    const value = earlier[index];
    const fits = blank.sort !== "choice" || blank.options.some(({ source }) => source === value);
    return value !== undefined && fits ? value : initialOf(blank);
  });
  return { phrase: chosen, values };
}

/** The id of the phrase that holds what no other phrase can. */
export const AS_WRITTEN = "As written";

export const asWritten = (text: string): FilledPhrase => ({
  phrase: {
    id: AS_WRITTEN,
    title: AS_WRITTEN,
    words: "{0}",
    source: "{0}",
    blanks: [{ label: "Rules text", sort: "source", initial: text }],
  },
  values: [text],
});

const normalised = (typed: string): string =>
  typed.normalize("NFKC").replace(/[−–]/g, "-").replace(/\s/g, "").toLowerCase();

/** What is wrong with what was typed in a blank, if anything. */
export function blankError(blank: Blank, typed: string): string | undefined {
  if (blank.sort === "choice") return undefined;
  const { label, sort, least = sort === "amount" ? 0 : -Infinity, most = Infinity } = blank;
  if (sort === "text" || sort === "source") return typed.trim() ? undefined : `Fill in “${label}”.`;
  const dice = sort === "amount" ? /^(\d{0,3})d[1-9]\d{0,3}([-+]\d{1,9})?$/.exec(normalised(typed)) : null;
  if (!dice && !/^[-+]?\d{1,9}$/.test(normalised(typed)))
    return `“${label}” takes a whole number${sort === "number" ? ", such as 2" : " or dice, such as 2 or 1d4"}.`;
  const lowest = dice ? Number(dice[1] || 1) + Number(dice[2] ?? 0) : Number(normalised(typed));
  if (lowest >= least && lowest <= most) return undefined;
  return most === Infinity ? `“${label}” cannot be less than ${least}.` : `“${label}” can only be ${least} to ${most}.`;
}

function sourceOfValue(blank: Blank | undefined, value: string): string {
  if (!blank || blank.sort === "choice") return value;
  if (blank.sort === "source") return value.trim();
  // Braces in a message would be read as a formula.
  if (blank.sort === "text") return quoted(value.trim().replaceAll("{", "(").replaceAll("}", ")"));
  return normalised(value)
    .replace(/^\+/, "")
    .replace(/^d/, "1d")
    .replace(/(?<=\d)[-+]/, " $& ");
}

/** The rules text of a filled phrase. An option's source may itself refer to the blanks after its own. */
export function sourceOfPhrase({ phrase: { source, blanks }, values }: FilledPhrase): string {
  const expand = (text: string, after: number): string =>
    text.replace(/\{(\d)\}/g, (whole, digit: string) => {
      const index = Number(digit);
      const blank = blanks[index];
      if (index <= after || !blank) return whole;
      return expand(sourceOfValue(blank, values[index] ?? ""), blank.sort === "choice" ? index : Infinity);
    });
  return expand(source, -1).trim();
}
