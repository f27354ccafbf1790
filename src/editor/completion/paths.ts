// Which tokens may come next in a half-typed line. The parser's own description of the grammar is run as a
// nondeterministic automaton: every path that matches the tokens so far is kept. After `limit Harm to at`, one path
// expects `least` and another `most`.
// The description leaves out the parser's gates (its lookahead predicates), so each suggestion is then tried on the
// parser itself.
import type { IToken } from "chevrotain";
import { lex, type Line, LineGrammar, type EntryListMode } from "../../../grammar/index.ts";

/** A node of the grammar, in Chevrotain's serialised form. */
interface Production {
  type: string;
  name?: string;
  label?: string;
  definition?: Production[];
  separator?: Production;
}

/** A linked list of the productions still to be read, each with the grammar rules that enclose it. */
interface Continuation {
  part: Production;
  rules: readonly string[];
  next?: Continuation;
}

/** A continuation whose first production is a token. */
export type GrammarPath = Continuation & { part: { name: string } };

/** Bounds the paths that are kept, since nested `if`, `or` and `for` can each be read in several ways. */
const MOST_PATHS = 2_000;

const SAMPLES: Record<string, string> = {
  Name: "[x]",
  Word: "x",
  Text: '"x"',
  Path: "x",
  Whole: "1",
  Decimal: "1.5",
  Die: "d6",
  Reading: "count",
  Compare: "<",
  Comma: ",",
  Colon: ":",
};

/** The text of a keyword or a sign. For any other token, a sample that lexes as that token. */
export const sampleOf = ({ name = "", label = "" }: Production): string => SAMPLES[name] ?? label.replaceAll("`", "");

class GrammarWalker {
  private readonly parser = new LineGrammar({ validate: false });
  private readonly rules = new Map(
    (this.parser.getSerializedGastProductions() as Production[]).map((rule) => [rule.name, rule]),
  );
  private readonly shortest = new Map<string | undefined, string[] | undefined>();

  constructor() {
    // Grammar rules are recursive, so their shortest forms are found by iterating to a fixed point.
    for (let hasChanged = true; hasChanged;) {
      hasChanged = false;
      for (const [name, rule] of this.rules) {
        const words = this.shortestWords(rule);
        if (!words || words.length >= (this.shortest.get(name)?.length ?? Infinity)) continue;
        this.shortest.set(name, words);
        hasChanged = true;
      }
    }
  }

  private shortestWords(part: Production): string[] | undefined {
    if (part.type === "Terminal") return [sampleOf(part)];
    if (part.type === "NonTerminal") return this.shortest.get(part.name);
    if (["Option", "Repetition", "RepetitionWithSeparator"].includes(part.type)) return [];
    const inner = (part.definition ?? []).map((one) => this.shortestWords(one));
    const known = inner.filter((words) => words !== undefined);
    if (part.type === "Alternation") return known.toSorted((a, b) => a.length - b.length)[0];
    return known.length === inner.length ? known.flat() : undefined;
  }

  /**
   * Expands a continuation until each path starts with a token. `undefined` in the result means that the line may end.
   */
  private expand(rest: Continuation | undefined): (GrammarPath | undefined)[] {
    if (!rest || rest.part.type === "Terminal") return [rest as GrammarPath | undefined];
    const { part, rules, next } = rest;
    const { type, definition = [], separator } = part;
    const run = (parts: Production[], then = next, within = rules): (GrammarPath | undefined)[] =>
      this.expand(parts.reduceRight((after, one) => ({ part: one, rules: within, next: after }), then));
    if (type === "NonTerminal")
      return run(this.rules.get(part.name)?.definition ?? [], next, [...rules, part.name ?? ""]);
    if (type === "Alternation") return definition.flatMap((one) => run([one]));
    if (type === "Alternative") return run(definition);
    const again: Production = { type: "Repetition", definition: separator ? [separator, ...definition] : definition };
    const once = run(type === "Option" ? definition : [...definition, again]);
    return type.includes("Mandatory") ? once : [...once, ...this.expand(next)];
  }

  /** Where each of these paths leads once its token has been read. */
  advance(paths: readonly GrammarPath[]): (GrammarPath | undefined)[] {
    return paths.flatMap(({ next }) => this.expand(next));
  }

  after(tokens: readonly IToken[]): GrammarPath[] {
    let paths = this.expand({ part: { type: "NonTerminal", name: "line" }, rules: [] });
    for (const { tokenType } of tokens)
      paths = this.advance(
        paths.filter((path): path is GrammarPath => path?.part.name === tokenType.name).slice(0, MOST_PATHS),
      );
    return paths.filter((path) => path !== undefined);
  }

  /** The fewest words that would finish the line after this path's token. */
  shortestEnding({ next }: GrammarPath): string {
    const words: string[] = [];
    for (let rest = next; rest; rest = rest.next) words.push(...(this.shortestWords(rest.part) ?? []));
    return words.join(" ");
  }

  parse(text: string, listing: EntryListMode): Line | undefined {
    this.parser.input = lex(text, 0).tokens;
    const line = this.parser.line(listing);
    return this.parser.errors.length === 0 ? line : undefined;
  }
}

let walker: GrammarWalker | undefined;

/** Built on first use, since analysing the grammar is slow. */
export const grammarWalker = (): GrammarWalker => (walker ??= new GrammarWalker());
