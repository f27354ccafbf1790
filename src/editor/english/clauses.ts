// Conditions are kept as a tree of clauses until they are printed, so that clauses with one subject can share it: "you
// are Prone" or "you are Stunned" becomes "you are Prone or Stunned".
import { listed } from "../../util/index.ts";
import { YOU } from "./voice.ts";

/** Each verb's forms: singular, plural, negated singular and negated plural. */
const VERBS = {
  be: ["is", "are", "is not", "are not"],
  have: ["has", "have", "does not have", "do not have"],
  show: ["shows", "show", "does not show", "do not show"],
  hold: ["holds", "hold", "does not hold", "do not hold"],
  "be tagged": ["is tagged", "are tagged", "is not tagged", "are not tagged"],
  "count as": ["counts as", "count as", "does not count as", "do not count as"],
  "come from": ["comes from", "come from", "does not come from", "do not come from"],
} as const;

export interface EnglishClause {
  subject: string;
  verb: keyof typeof VERBS;
  object: string;
  plural?: boolean;
  negated?: boolean;
}

export interface Junction {
  joiner: "and" | "or";
  parts: Proposition[];
}

export type Proposition = EnglishClause | Junction;

export const junction = (joiner: Junction["joiner"], ...parts: Proposition[]): Junction => ({
  joiner,
  parts: parts.flatMap((part) => ("joiner" in part && part.joiner === joiner ? part.parts : [part])),
});

function predicate({ subject, verb, object, plural, negated }: EnglishClause): string {
  const several = plural === true || subject === YOU || subject === "they";
  return `${VERBS[verb][((negated ? 2 : 0) + (several ? 1 : 0)) as 0 | 1 | 2 | 3]} ${object}`.trim();
}

/** "is A" or "is B" become "is A or B", and "is not A" and "is not B" become "is not A or B". */
function merged({ joiner, parts }: Junction): Proposition[] {
  const runs: { first: Proposition; objects: string[] }[] = [];
  for (const part of parts) {
    const run = runs.at(-1);
    const first = run && "subject" in run.first ? run.first : undefined;
    const shares =
      "subject" in part &&
      first?.subject === part.subject &&
      first.verb === part.verb &&
      !first.negated === !part.negated &&
      !(part.negated && joiner === "or");
    if (shares) run?.objects.push(part.object);
    else runs.push({ first: part, objects: "subject" in part ? [part.object] : [] });
  }
  return runs.map(({ first, objects }) =>
    "subject" in first ? { ...first, object: listed(objects, first.negated ? "or" : joiner, Infinity) } : first,
  );
}

export function propositionText(proposition: Proposition, nested = false): string {
  if ("subject" in proposition) return `${proposition.subject} ${predicate(proposition)}`;
  const parts = merged(proposition);
  const texts = parts.map((part, index) => {
    const before = parts[index - 1];
    const goesOn = before && "subject" in before && "subject" in part && before.subject === part.subject;
    return goesOn ? predicate(part) : propositionText(part, true);
  });
  const text = texts.join(` ${proposition.joiner} `);
  return nested && parts.length > 1 ? `(${text})` : text;
}

/** Turns "they are A" into "who is A" if every clause is about `member`, and otherwise into "where they are A". */
export function relativeClause(proposition: Proposition, member: "they" | "it", plural: boolean): string {
  const own = member === "they" ? "their " : "its ";
  const who = member === "they" ? "who" : "that";
  const turned = (part: Proposition): Proposition | undefined => {
    if ("subject" in part) {
      if (part.subject === member) return { ...part, subject: who, plural };
      return part.subject.startsWith(own) ? { ...part, subject: part.subject.replace(own, "whose ") } : undefined;
    }
    const parts = part.parts.map(turned);
    return parts.every((one) => one !== undefined) ? { ...part, parts } : undefined;
  };
  const about = turned(proposition);
  return about ? propositionText(about) : `${member === "it" ? "for which" : "where"} ${propositionText(proposition)}`;
}
