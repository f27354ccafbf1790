export * as T from "./tokens.ts";
export { type Locate, tidyName, unquote } from "./base.ts";
export { comparisonOf } from "./dice.ts";
export { DECLARATION_WORDS, K, KEYWORDS, LINE_WORDS, READINGS, SOFT_WORDS, TEAM_WORDS } from "./keywords.ts";
export { LineGrammar, type EntryListMode, entryListModeUnder } from "./lines.ts";
export { lex } from "./tokens.ts";
export type {
  ArithmeticSign,
  ArrivalSyntax,
  Team,
  WatchSyntax,
  CallSyntax,
  CardSyntax,
  PrintedCell,
  RollPart,
  Comparator,
  Declaration,
  DurationSyntax,
  EntrySyntax,
  Expression,
  ExpressionForm,
  ExpressionOf,
  FrequencySyntax,
  GroupSyntax,
  HappeningSort,
  Line,
  LineOf,
  Name,
  NotationSyntax,
  NotationWord,
  Operation,
  OptionSource,
  Pattern,
  PreferenceSyntax,
  Span,
  Timing,
  CastEntrySyntax,
  ValueSyntax,
} from "./tree.ts";
export { INVISIBLE, untypeset } from "./typesetting.ts";
export { expressionsOn, linesWithin } from "./walk.ts";
