// The syntax tree. A file is a tree of lines, and a line holds expressions. Both are told apart by `form`. A type whose
// name the rule graph uses too ends in `Syntax`.
import type { ReadingWord } from "./keywords.ts";

/** `start` and `end` are offsets in the file's text; `line` and `column` count from 1. */
export interface Span {
  file: string;
  start: number;
  end: number;
  line: number;
  column: number;
}

export interface Name {
  text: string;
  span: Span;
}

export type ArithmeticSign = "+" | "-" | "*" | "/" | "/up";
export type Comparator = "=" | "<" | "<=" | ">" | ">=";
/** A word that stands for several creatures. */
export type Crowd = "ally" | "enemy" | "anyone";
export type Team = "hero" | "foe";
/** The last four change each die: a floor, a ceiling, a bonus and a penalty. */
export type NotationWord =
  "kh" | "kl" | "dh" | "dl" | "!" | "!!" | "!o" | "!p" | "r" | "ro" | "cs" | "min" | "max" | "+" | "-";
/** A set is all the dice that show one face, and a run is one die of each of some faces in a row. */
export type RollPart = "die" | "set" | "run";

export interface NotationSyntax {
  word: NotationWord;
  comparison?: Comparator;
  amount?: Expression;
  span: Span;
}

/** `3`, `2 to 5`, `7 or more`, or the name of an outcome, feature or symbol. */
export interface Pattern {
  from: Expression;
  to?: Expression | "more" | "less";
  span: Span;
}

export type ExpressionForm =
  /** `zeros` is the number of digits in a `0` or `00`, which a table reads as its die's highest face. */
  | { form: "number"; value: number; zeros?: number }
  | { form: "flag"; value: boolean }
  | { form: "text"; value: string }
  | { form: "none" }
  | { form: "name"; name: Name }
  | { form: "word"; name: Name }
  | { form: "pronoun"; who: "me" | "actor" | "target" | "it" }
  | { form: "crowd"; who: Crowd }
  | { form: "builtin"; word: "dice" | "outcome" | "place" | "side" }
  | { form: "member"; owner: Expression; member: Expression }
  | { form: "index"; subject: Expression; index: Expression }
  | { form: "pool"; count?: Expression; die: Expression | Name | "fate"; digits?: boolean; notation: NotationSyntax[] }
  /** `{1d6, 1d8}kh1` */
  | { form: "braces"; rolls: Expression[]; notation: NotationSyntax[] }
  /** `5 cards from Pack into my Hand` */
  | { form: "cards"; count: Expression; deck: Expression; into?: Expression }
  /** `sets of 2 or more in dice`, which can stand only where a group can. */
  | { form: "parts"; part: RollPart; size?: Pattern; roll: Expression }
  | { form: "without"; left: Expression; right: Expression }
  | { form: "negate" | "not"; operand: Expression }
  | { form: "arithmetic"; operator: ArithmeticSign; left: Expression; right: Expression }
  | { form: "compare"; operator: Comparator; left: Expression; right: Expression }
  | { form: "and" | "or"; left: Expression; right: Expression }
  | { form: "is"; has?: true; article?: true; negated: boolean; subject: Expression; pattern: Pattern }
  | { form: "showing"; negated?: true; dice: Expression; patterns: Pattern[] }
  | { form: "conditional"; value: Expression; condition: Expression; otherwise: Expression }
  | { form: "reading"; reading: ReadingWord; operands: GroupSyntax[]; each?: GroupSyntax };

export type Expression = ExpressionForm & { span: Span };
export type ExpressionOf<F extends Expression["form"]> = Expression & { form: F };

/** Creatures or features, such as `allies where Hit Points < 3`. In a reading it may also be plain dice. */
export interface GroupSyntax {
  of: Expression;
  where?: Expression;
  evenIfOut: boolean;
  span: Span;
}

/** Where the options of a choice come from: a group, or a range of numbers. */
export type OptionSource = { group: GroupSyntax } | { from: Expression; to: Expression };

/** What follows the colon of a `stat`, `track` or `value` line: a formula, or only what sort of thing it holds. */
export type ValueSyntax = { formula: Expression } | { sort: Name; where?: Expression } | OptionSource;

/** One item of `Dwarf, Mastered for Spear, Hit Points = 2`. */
export interface EntrySyntax {
  name: Name;
  index?: Name;
  value?: Expression;
  span: Span;
}

export interface FrequencySyntax {
  times: number;
  per?: Name;
  anyones?: true;
  span: Span;
}

export type DurationSyntax =
  { whose?: Expression; next: boolean; event: Name; edge: "starts" | "ends" } | { count: Expression; event: Name };

export type PreferenceSyntax = { direction: "highest" | "lowest" | "first"; key: Expression } | { direction: "random" };

export interface CallSyntax {
  happening: Name;
  by?: Expression;
  on?: Expression;
  entries: EntrySyntax[];
}

export interface WatchSyntax {
  role: "by" | "on";
  who: (Crowd | Team | "me")[];
  span: Span;
}

/** `3 Bandit` or `(Rat, Tough)`: one build, and how many creatures have it. */
export interface CastEntrySyntax {
  count: number;
  entries: EntrySyntax[];
}

/** `Ogre`, `1d4 Wolf` or `2 (Rat, Tough)`, after `summon` or `fight`. */
export interface ArrivalSyntax {
  count?: Expression;
  entries: EntrySyntax[];
}

/** A cell of a pasted table, which has no quotes round it. `heading` is that of its column. */
export interface PrintedCell {
  heading?: string;
  span: Span;
}

export type Timing = "before" | "rolling" | "instead" | "after";
/** What a creature does in a hook that watches it change, as in `after I become Stunned`. */
export type HookVerb = "become" | "gain" | "lose" | "wound" | "defeat";
export type Operation = "set" | "add" | "subtract" | "multiply" | "divide" | "divide up" | "at least" | "at most";
export type HappeningSort = "test" | "action" | "table" | "event";

/** `2 of 1 to 10 and Cups`: copies of a card, or of each card in a range of numbers. */
export interface CardSyntax {
  copies: number;
  /** It stands for the 52 cards of a standard pack. */
  standard?: true;
  from?: number;
  to?: number;
  symbols: Name[];
}

export interface TrackClauses {
  /** The track is a deck, and starts with these. */
  cards?: CardSyntax[];
  /** The track is a hand of cards from this deck. */
  deck?: Name;
  starts?: ValueSyntax;
  from?: Expression;
  to?: Expression;
  refills?: Name;
}

/** Lines that declare a name, and so can be replaced or changed. `word` is how the line starts. */
export type DeclarationForm = { name: Name; word: Name; mode?: "replace" | "change" } & (
  | ({ form: "stat"; sort: "stat" | "track" | "option"; per?: Name; shared?: "all" | "side" } & TrackClauses)
  | { form: "kind"; single: boolean; several?: true; ratedBy?: Name }
  | { form: "feature"; condition?: Expression }
  | { form: "happening"; sort: HappeningSort; parent?: Name; frequency?: FrequencySyntax }
  | { form: "creature" }
  | { form: "encounter"; sides: CastEntrySyntax[][] }
  | { form: "die"; faces: (number | Name[])[]; roll?: Expression }
  | { form: "example" }
);

export type LineForm =
  | DeclarationForm
  | { form: "ruleset"; title: string }
  | { form: "extends"; base: Name }
  | { form: "remove"; word?: Name; name: Name }
  | { form: "rename"; word?: Name; name: Name; to: Name }
  | { form: "text"; text: string }
  | { form: "entries"; entries: EntrySyntax[] }
  | { form: "value"; name: Name; content?: ValueSyntax }
  | { form: "roll"; name?: Name; dice: Expression }
  | { form: "outcome"; name: Name; parent?: Name; condition?: Expression }
  | { form: "target"; group: GroupSyntax }
  | { form: "cost"; amount: Expression; track: Expression }
  | { form: "require"; condition: Expression; alone: boolean; message?: Name }
  | { form: "permission" }
  | { form: "lasts"; duration: DurationSyntax }
  | { form: "frequency"; frequency: FrequencySyntax }
  | {
      form: "hook";
      timing: Timing;
      /** The happenings that are watched, each of which gets a hook of its own. After a `verb`, features or tracks. */
      names: Name[];
      verb?: HookVerb;
      watches: WatchSyntax[];
      condition?: Expression;
      evenIfOut: boolean;
      frequency?: FrequencySyntax;
    }
  | { form: "try"; call: CallSyntax; first?: true; condition?: Expression; preferences: PreferenceSyntax[] }
  | { form: "answer"; question: Name; value?: Expression; preferences: PreferenceSyntax[] }
  | { form: "change"; operation: Operation; subject: Expression; amount: Expression; each?: Name }
  | { form: "tag" | "untag"; names: Name[] }
  | { form: "give"; count?: Expression; features: Expression[]; to?: Expression; duration?: DurationSyntax }
  | { form: "take"; count?: Expression; features: Expression[]; from?: Expression }
  | { form: "do"; call: CallSyntax; pays: boolean; queued: boolean; keep?: Name }
  | { form: "act"; repeats: boolean; until?: Expression }
  | { form: "let"; name: Name; value: Expression }
  | { form: "say"; text: Name; cells?: PrintedCell[] }
  | { form: "if"; condition: Expression }
  | { form: "otherwise"; condition?: Expression }
  | { form: "on"; patterns: Pattern[] }
  | { form: "may"; question: Name; by?: Expression; frequency?: FrequencySyntax }
  | { form: "choose"; question: Name; index?: Name; by?: Expression; source?: OptionSource; count?: number }
  | { form: "option"; label: Name }
  | { form: "for each"; group: GroupSyntax; until?: Expression }
  | { form: "repeat"; times?: Expression; until?: Expression }
  | { form: "order"; refines: boolean; preference: PreferenceSyntax; where?: Expression; untilUntied: boolean }
  | { form: "reroll" | "explode"; dice: Expression; once: boolean }
  | { form: "discard"; cards: Expression; from?: Expression }
  | { form: "shuffle"; deck: Expression }
  | { form: "prevent" | "stop" }
  | { form: "summon"; arrivals: ArrivalSyntax[]; team?: Team }
  | { form: "fight"; arrivals: ArrivalSyntax[] }
  | { form: "party"; members: CastEntrySyntax[] }
  | { form: "while"; condition: Expression }
  /** The declarations after it give up their names to any file that is laid over this one. */
  | { form: "additions" }
  | { form: "given"; side: number; name: Name; entries: EntrySyntax[] }
  | { form: "dice"; faces: (number | string)[] }
  | { form: "expect"; value: Expression; odds?: ExpectedOdds }
  | { form: "expect refusal"; call: CallSyntax }
  /** A line that could not be read. What is indented under it is left unchecked. */
  | { form: "broken" };

/** `5/9` is exact; `55.6%` and `4.2` are as exact as their last digit. */
export interface ExpectedOdds {
  measure: "chance" | "mean";
  written: string;
}

interface LineParts {
  /** The heading: up to the colon, if a block follows. */
  span: Span;
  /** A trailing `if`. */
  guard?: Expression;
  /** The guard was written with `while`. */
  lasting?: true;
  colon: boolean;
  body: Line[];
}

/** The members of a union that have one of these forms. */
type WithForm<Union, F> = Union extends { form: infer Own } ? (F extends Own ? Union : never) : never;

export type Line = LineForm & LineParts;
export type LineOf<F extends Line["form"]> = WithForm<LineForm, F> & LineParts;
export type Declaration = DeclarationForm & LineParts;
