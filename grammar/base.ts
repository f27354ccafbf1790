import { EmbeddedActionsParser, type IParserErrorMessageProvider, type IToken, type TokenType } from "chevrotain";
import { LazyLookahead } from "./lookahead.ts";
import { BLANK, endOf, Name, Text, VOCABULARY, Word } from "./tokens.ts";
import { untypeset } from "./typesetting.ts";
import type * as Tree from "./tree.ts";

export type Locate = (start: number, end: number) => Tree.Span;

const maxLookahead = 2;

const labels = (paths: TokenType[][]): string => [...new Set(paths.map((path) => path[0]?.LABEL))].join(" or ");

/** A parser's message is only what it wanted to see. The sentence for the user is written elsewhere. */
const expectationMessages: IParserErrorMessageProvider = {
  buildMismatchTokenMessage: ({ expected }) => expected.LABEL ?? expected.name,
  buildNotAllInputParsedMessage: () => "",
  buildNoViableAltMessage: (failed) => failed.customUserDescription ?? labels(failed.expectedPathsPerAlt.flat()),
  buildEarlyExitMessage: (failed) => failed.customUserDescription ?? labels(failed.expectedIterationPaths),
};

const BLANK_RUNS = new RegExp(`${BLANK}+`, "gu");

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

  /** Where the next token starts. */
  protected nextOffset(): number {
    return this.LA(1).startOffset;
  }

  /** From `start` to the end of the last token read. */
  protected spanFrom(start: number): Tree.Span {
    return this.ACTION(() => this.locate(start, endOf(this.LA(0))));
  }

  protected nextIs(distance: number, ...types: TokenType[]): boolean {
    return types.includes(this.LA(distance).tokenType);
  }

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

  /** Reads a word that may be left out, and says whether it was there. `slot` tells a rule's options apart. */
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
