// The parser is one Chevrotain class, built up by inheritance so that each file has one job: base.ts, dice.ts,
// expressions.ts, phrases.ts, steps.ts, members.ts, equipment.ts, lines.ts.
// Chevrotain runs every rule once with dummy tokens to record the grammar,
// so code that needs a real token goes inside `ACTION`.
import { EmbeddedActionsParser, type IParserErrorMessageProvider, type IToken, type TokenType } from "chevrotain";
import type { SoftWord } from "./keywords.ts";
import { LazyLookahead } from "./lookahead.ts";
import { BLANK, endOf, Name, Text, VOCABULARY, Word } from "./tokens.ts";
import { untypeset } from "./typesetting.ts";
import type * as Tree from "./tree.ts";

/** Turns two offsets in a file into a span with a line and a column. */
export type Locate = (start: number, end: number) => Tree.Span;

const maxLookahead = 2;

const labels = (paths: TokenType[][]): string => [...new Set(paths.map((path) => path[0]?.LABEL))].join(" or ");

/** A parser error holds only what was expected. src/syntax/parse-errors.ts writes the sentence for the user. */
const expectationMessages: IParserErrorMessageProvider = {
  buildMismatchTokenMessage: ({ expected }) => expected.LABEL ?? expected.name,
  buildNotAllInputParsedMessage: () => "",
  buildNoViableAltMessage: (failed) => failed.customUserDescription ?? labels(failed.expectedPathsPerAlt.flat()),
  buildEarlyExitMessage: (failed) => failed.customUserDescription ?? labels(failed.expectedIterationPaths),
};

const BLANK_RUNS = new RegExp(`${BLANK}+`, "gu");

/** The canonical spelling of a name: no brackets, single spaces, plain punctuation, Unicode NFC. */
export function tidyName(written: string): string {
  const bare = written.startsWith("[") ? written.slice(1, -1) : written;
  return untypeset(bare).replace(BLANK_RUNS, " ").trim().normalize("NFC");
}

export const unquote = (written: string): string =>
  written
    .slice(1, -1)
    .replace(/\\(["“”\\])/g, "$1")
    .normalize("NFC");

/** Positions and names: what every part of the grammar needs. */
export class BaseGrammar extends EmbeddedActionsParser {
  locate: Locate = (start, end) => ({ file: "", start, end, line: 0, column: 0 });

  constructor(validate: boolean) {
    const lookaheadStrategy = new LazyLookahead({ maxLookahead });
    super(VOCABULARY, {
      maxLookahead,
      lookaheadStrategy,
      errorMessageProvider: expectationMessages,
      skipValidations: !validate,
    });
  }

  /** The offset at which the next token starts. */
  protected nextOffset(): number {
    return this.LA(1).startOffset;
  }

  /** The span from the offset `start` to the end of the last token consumed. */
  protected spanFrom(start: number): Tree.Span {
    return this.ACTION(() => this.locate(start, endOf(this.LA(0))));
  }

  /** Looks ahead without consuming. A `distance` of 1 is the next token. */
  protected nextIs(distance: number, ...types: TokenType[]): boolean {
    return types.includes(this.LA(distance).tokenType);
  }

  /** Whether these soft keywords come next, from `distance` on. */
  protected nextWordsAre(distance: number, ...words: SoftWord[]): boolean {
    return words.every((word, at) => this.nextIs(distance + at, Word) && this.LA(distance + at).image === word);
  }

  /** Whether the line is indented or follows a colon. No declaration stands there, so a soft keyword can start it. */
  nested = false;

  /** Whether the next token follows the last with no space between. */
  protected nextIsAdjacent(): boolean {
    return endOf(this.LA(0)) === this.nextOffset();
  }

  protected nameOf(token: IToken): Tree.Name {
    return this.ACTION(() => ({
      text: token.tokenType === Text ? unquote(token.image) : tidyName(token.image),
      span: this.locate(token.startOffset, endOf(token)),
    }));
  }

  /** Consumes an optional token, and says whether it was there. `slot` is Chevrotain's index, unique within a rule. */
  protected maybe(slot: number, type: TokenType): boolean {
    return this.option(slot, () => this.consume(slot, type)) !== undefined;
  }

  protected name = this.RULE("name", (): Tree.Name => this.nameOf(this.CONSUME(Name)));

  protected kindWord = this.RULE("kindWord", (): Tree.Name => this.nameOf(this.CONSUME(Word)));

  protected quoted = this.RULE("quoted", (): Tree.Name => this.nameOf(this.CONSUME(Text)));

  protected label = this.RULE("label", (): Tree.Name =>
    this.OR([{ ALT: () => this.SUBRULE(this.quoted) }, { ALT: () => this.SUBRULE(this.name) }]),
  );
}
