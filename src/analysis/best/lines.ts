// The lines of a tactic as data, and how they are written in the rules language and in English.
import { quoteName } from "../../check/index.ts";
import type { Formula } from "../../graph/index.ts";

export interface Phrase {
  text: string;
  english: string;
}

/** Something that a line can ask about. It is a number, or if it has an `opposite`, a yes or no. */
export interface Term extends Phrase {
  formula: Formula;
  opposite?: Phrase;
}

/** A term against a number. A yes is 1. */
export interface Atom {
  term: Term;
  comparison: "<=" | "=" | ">=";
  value: number;
}

/** Without a `stat`, it is the chosen number itself that is preferred high or low. */
export interface TrackPreference {
  direction: "lowest" | "highest";
  stat?: string;
}

export interface TryLine {
  action: string;
  /** All must hold. */
  when: Atom[];
  preference?: TrackPreference;
  /** It comes after all the lines as written, and so takes only what they would have let pass. */
  spare?: boolean;
}

export interface AnswerLine {
  question: string;
  /** How its labels are written: as yes and no, in quotes, as names, or as they are. */
  form: "may" | "option" | "feature" | "number" | "creature";
  /** The first that holds gives the answer. */
  cases: { when: Atom[]; label: string }[];
  otherwise: string | TrackPreference;
}

export type TacticLine = TryLine | AnswerLine;

/** Lines for the members of the cast with these indexes, who are alike. */
export interface Tactic {
  members: number[];
  lines: TacticLine[];
}

/** How some creatures play otherwise than as written. */
export type Play = Tactic[];

export const isTry = (line: TacticLine): line is TryLine => "action" in line;

export const atomHolds = ({ comparison, value }: Atom, found: number): boolean =>
  comparison === "=" ? found === value : comparison === "<=" ? found <= value : found >= value;

const SIGNS = {
  "<=": ["<=", "is at most", ">", "is more than"],
  "=": ["=", "is", "is not", "is not"],
  ">=": [">=", "is at least", "<", "is less than"],
} as const;

function phraseOf({ term, comparison, value }: Atom, negated = false): Phrase {
  if (term.opposite) return (value === 1) !== negated ? term : term.opposite;
  const [sign, words] = SIGNS[comparison].slice(negated ? 2 : 0);
  return { text: `${term.text} ${sign} ${value}`, english: `${term.english} ${words} ${value}` };
}

const allOf = (atoms: readonly Atom[], as: keyof Phrase): string =>
  atoms.map((atom) => phraseOf(atom)[as]).join(" and ");
const ifPhrase = (atoms: readonly Atom[], as: keyof Phrase): string =>
  atoms.length > 0 ? ` if ${allOf(atoms, as)}` : "";
const quoted = (text: string): string => `"${text.replace(/["“”\\]/g, "\\$&")}"`;
const preferring = ({ direction, stat }: TrackPreference): string =>
  ` preferring ${direction} ${stat === undefined ? "it" : quoteName(stat)}`;

/** The cases of a `may` as one condition. */
function conditionOf({ cases, otherwise }: AnswerLine & { otherwise: string }): string {
  return cases.reduceRight((rest, { when, label }) => {
    if (rest === label) return rest;
    if (label === "yes") return rest === "no" ? allOf(when, "text") : `${allOf(when, "text")} or ${rest}`;
    const fails = when.map((atom) => phraseOf(atom, true).text).join(" or ");
    const bracketed = (text: string): string => (text.includes(" or ") ? `(${text})` : text);
    return rest === "yes" ? fails : `${bracketed(fails)} and ${bracketed(rest)}`;
  }, otherwise);
}

export function lineText(line: TacticLine): string {
  if (isTry(line))
    return `try ${quoteName(line.action)}${ifPhrase(line.when, "text")}${line.preference ? preferring(line.preference) : ""}`;
  const { question, form, cases, otherwise } = line;
  const heading = `answer ${form === "may" || form === "option" ? quoted(question) : quoteName(question)}`;
  if (typeof otherwise !== "string") return heading + preferring(otherwise);
  if (form === "may") return `${heading}: ${conditionOf({ ...line, otherwise })}`;
  const spell = form === "option" ? quoted : form === "feature" ? quoteName : String;
  const answers = [...cases.map(({ when, label }) => spell(label) + ifPhrase(when, "text")), spell(otherwise)];
  return `${heading}: ${answers.join(" otherwise ")}`;
}

export function lineEnglish(line: TacticLine): string {
  if (isTry(line)) {
    const { action, when, preference, spare } = line;
    const whom = preference ? ` whoever has the ${preference.direction} ${preference.stat}` : "";
    const condition = ifPhrase(when, "english") || (spare ? "" : " whenever you can");
    return `${spare ? "Rather than pass, use" : "Use"} ${action}${whom && ` on${whom}`}${condition}.`;
  }
  const { question, form, cases, otherwise } = line;
  if (typeof otherwise !== "string")
    return `For ${question}, choose the ${otherwise.stat === undefined ? `${otherwise.direction} number` : `one with the ${otherwise.direction} ${otherwise.stat}`}.`;
  const verb = form === "may" ? "say" : "choose";
  if (cases.length === 0) return `Asked "${question}", always ${verb} ${otherwise}.`;
  const parts = cases.map(({ when, label }) => `${label}${ifPhrase(when, "english")}`);
  return `Asked "${question}", ${verb} ${[...parts, `otherwise ${otherwise}`].join("; ")}.`;
}

/** A line on top of others. It takes the place of an earlier answer to the same question. */
export const withLine = (lines: readonly TacticLine[], line: TacticLine): TacticLine[] => [
  line,
  ...lines.filter((other) =>
    isTry(line) || isTry(other) ? keyOfLine(other) !== keyOfLine(line) : other.question !== line.question,
  ),
];

const keyOfLine = (line: TacticLine): string => `${isTry(line) && line.spare ? "spare " : ""}${lineText(line)}`;

/** Equal for plays that are written alike. */
export const keyOfPlay = (play: Play): string =>
  play
    .flatMap(({ members, lines }) =>
      lines.length > 0 ? [`${members.join()}: ${lines.map(keyOfLine).join("; ")}`] : [],
    )
    .join("\n");

/** The play with one tactic's lines changed. */
export const withLines = (play: Play, index: number, lines: TacticLine[]): Play =>
  play.with(index, { ...play[index]!, lines });

/** Each play that has one line less. */
export const withoutEachLine = (play: Play): Play[] =>
  play.flatMap(({ lines }, index) => lines.map((_, at) => withLines(play, index, lines.toSpliced(at, 1))));

/** The conditions that differ from these by one: it is left out, its number is 1 off, or its `=` is loosened. */
const conditionsNear = (when: readonly Atom[]): Atom[][] =>
  when.flatMap((atom, at) => {
    const shifted = [-1, 1].map((by): Atom => ({ ...atom, value: atom.value + by }));
    const loosened = (["<=", ">="] as const).map((comparison): Atom => ({ ...atom, comparison }));
    const others = atom.term.opposite ? [] : [...shifted, ...(atom.comparison === "=" ? loosened : [])];
    return [when.toSpliced(at, 1), ...others.map((other) => when.with(at, other))];
  });

/** The lines that differ from one in a single condition. */
export const variantsOf = (line: TacticLine): TacticLine[] =>
  isTry(line)
    ? conditionsNear(line.when).map((when) => ({ ...line, when }))
    : line.cases.flatMap((one, at) =>
        conditionsNear(one.when)
          .filter((when) => when.length > 0)
          .map((when) => ({ ...line, cases: line.cases.with(at, { ...one, when }) })),
      );
