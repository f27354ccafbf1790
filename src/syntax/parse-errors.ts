// Turns a parse failure into a diagnostic. The common mistakes are recognised first, and the last resort says what the
// parser expected.
import type { IToken } from "chevrotain";
import { distance } from "fastest-levenshtein";
import { DECLARATION_WORDS, K, KEYWORDS, LINE_WORDS, type Locate, type Span, T } from "../../grammar/index.ts";
import type { ParseFailure } from "./recovery.ts";
import { closest, type Diagnostic, insertAfter, type DiagnosticBody, rewrite } from "./diagnostic.ts";

const HOOK_HINT =
  "A rule joins in with `before`, `after rolling`, `instead of` or `after`, as in `after Attack by me:`.";
const ADD_HINT = "Write `add 1 to Pool`, or `add 1 to my Gold`.";
const SUBTRACT_HINT = "Write `subtract 1 from Pool`, or `subtract 1 from my Gold`.";

/** Words that people expect to start a line, and what to write instead. */
const FOREIGN_STARTS = new Map<string, string>([
  ...["when", "whenever", "during", "upon"].map((word) => [word, HOOK_HINT] as const),
  ...["increase", "raise", "gain", "heal", "regain", "restore"].map((word) => [word, ADD_HINT] as const),
  ...["decrease", "reduce", "lose", "lower", "spend"].map((word) => [word, SUBTRACT_HINT] as const),
  ...["deal", "make", "call", "use", "trigger"].map(
    (word) =>
      [word, "Start a test, action, table or event with `do`, as in `do Damage on target with Amount = 1`."] as const,
  ),
  ...["else", "elif", "elsif"].map((word) => [word, "Write `otherwise:`, or `otherwise if ...:`."] as const),
  ...["cancel", "ignore", "negate"].map((word) => [word, "Write `prevent` in a `before` hook."] as const),
  ...["halve", "double"].map((word) => [word, "Write `divide Amount by 2` or `multiply Amount by 2`."] as const),
  ["unless", "Write `if not ...:`."],
]);

/** A correct line for each first word, which hints quote. A new form of line needs a sample here. */
const SAMPLE_LINES = new Map<string, string>(
  [
    'ruleset "Thursday group"',
    "extends tiny-dungeon",
    "option Zones: no",
    "stat Speed: 25",
    "track Luck: starts at 3, from 0 to 3, refills each Day",
    "threshold Tired if Stamina = 0:",
    "kind race, one at a time",
    "tag Fire, Magical",
    "test Climb is a Test:",
    "action Shove:",
    "table Mishap:",
    "event Day",
    "rule Flanking:",
    "tactic Careful:",
    "creature Brun: Dwarf, Speed = 20",
    "encounter Ambush: Brun vs 3 Bandit",
    'example "A six hits":',
    "die Average: 2, 3, 3, 4, 4, 5",
    "replace rule Flanking:",
    "change action Attack:",
    "remove trait Cleave",
    "rename trait Cleave to Sweep",
    'text "What the rule says."',
    "value Pool: 2",
    "roll 2d6",
    "outcome Success: any(dice >= 5)",
    "target enemy",
    "cost 1 Actions",
    'require my Gold > 0, "No gold."',
    "once per Day",
    "before Attack by me if Melee, once per Day:",
    "after Damage on me if Amount > 1, once per Day:",
    "instead of Damage on me if Fire:",
    "try Attack if Melee preferring lowest Speed",
    'answer "Rage": yes',
    "set Pool to 3",
    "add 1 to Pool",
    "subtract 1 from Pool",
    "multiply Amount by 2",
    "divide Amount by 2",
    "limit Pool to at most 3",
    "untag Fire",
    "give Stunned to target until target's next Turn ends",
    "take Stunned from target",
    "do Damage on target with Amount = 2",
    "pick Attack by me on actor",
    "then do Attack by me on actor",
    "let Bonus = 1d4",
    'say "It breaks."',
    "if Amount > 1:",
    "otherwise:",
    "on 2 to 4:",
    'may "Rage", once per Day:',
    "choose Friend from allies",
    "for each enemy:",
    "repeat 3 times:",
    "order by highest Speed",
    "break ties by highest 1d6",
    "reroll dice",
    "explode dice showing 6",
    "summon 1d4 Skeleton",
    "fight Ogre, 2 Wolf",
    "deck Pack, shared: standard, 2 Joker",
    "hand Hand from Pack",
    "draw 2 cards from Pack into my Hand",
    "discard Card from my Hand",
    "shuffle Pack",
    "party: Brun, Mira",
    "lasts for 2 Turn",
    "while I am Raging:",
    "given Ada: Human, Speed = 20",
    "against Second Rat: Rat, Speed = 20",
    "dice 6, 2, 3",
    "expect Ada's Speed = 20",
  ].map((line) => [line.split(/[ :]/)[0] ?? "", line]),
);

const STEP_STARTS = new Set(
  "set add subtract multiply divide limit tag untag give take do pick say roll reroll explode prevent summon may".split(
    " ",
  ),
);

export const START_HINT = "Each line starts with a word such as `add`, `set`, `give`, `do`, `before` or `text`.";

/** Diagnoses a line whose first word is no keyword, if there is a likely meaning to suggest. */
export function diagnoseUnknownStart(word: string, span: Span, kinds: string[] = []): DiagnosticBody | undefined {
  const message = `No line starts with \`${word}\`.`;
  const foreign = FOREIGN_STARTS.get(word.toLowerCase());
  if (foreign)
    return {
      code: "unknown-start",
      message,
      hint: foreign,
      fix: word === "else" ? rewrite(span, "otherwise") : undefined,
    };
  const meant = closest(word, [...kinds, ...DECLARATION_WORDS, ...LINE_WORDS]);
  return meant === undefined || meant === word
    ? undefined
    : { code: "unknown-start", message, hint: `Did you mean \`${meant}\`?`, fix: rewrite(span, meant) };
}

/** One letter is wrong, or the letters are out of order. */
const isSlipOf = (typed: string, word: string): boolean =>
  distance(typed, word) <= 1 || typed.split("").sort().join() === word.split("").sort().join();

function diagnoseInvalidToken(token: IToken, span: Span): DiagnosticBody | undefined {
  switch (token.tokenType) {
    case T.OpenText:
      return {
        code: "unclosed-text",
        message: "This text has no closing quote.",
        hint: "End it with a quote on the same line.",
        fix: insertAfter(span, '"', "Close the quote"),
      };
    case T.Unequal:
      return {
        code: "unequal-sign",
        message: `The language has no \`${token.image}\`.`,
        hint: "Write `is not`.",
        fix: rewrite(span, "is not"),
      };
    case T.Decimal:
      return {
        code: "decimal",
        message: `${token.image} is not a whole number.`,
        hint: "All numbers are whole. For a half, divide by 2; `rounded up` may follow.",
      };
    case T.OpenBrace:
    case T.CloseBrace:
    case T.Stray: {
      const code = `U+${(token.image.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;
      const sign = /[\p{C}\p{Z}]/u.test(token.image) ? code : `\`${token.image}\``;
      return {
        code: "stray-sign",
        message: `The sign ${sign} means nothing here.`,
        hint: "Delete it. Text goes in double quotes, an unusual name in [square brackets], and a comment after #.",
      };
    }
    default:
      return undefined;
  }
}

export function diagnoseParseFailure(
  { tokens, at, expected }: ParseFailure,
  locate: Locate,
  isLine: boolean,
): Diagnostic {
  const spanOf = (token: IToken): Span => locate(token.startOffset, T.endOf(token));
  const error = (body: DiagnosticBody, span: Span): Diagnostic => ({ severity: "error", ...body, span });
  const current = tokens[at];
  const previous = tokens[at - 1];
  const span = current ? spanOf(current) : previous ? locate(T.endOf(previous), T.endOf(previous)) : locate(0, 0);

  const invalidTokens = [current, tokens[at + 1]].flatMap((token) => {
    const body = token && diagnoseInvalidToken(token, spanOf(token));
    return token && body ? [error(body, spanOf(token))] : [];
  });
  if (invalidTokens[0]) return invalidTokens[0];

  // The lexer has taken `can` for a small word inside a name.
  if (tokens[0]?.tokenType === K.expect && previous?.tokenType === T.Name && / can /i.test(previous.image))
    return error(
      {
        code: "unexpected-word",
        message: "An example has `cannot`, but no `can`.",
        hint: "Just do it, as in `pick Attack by Ada on Rat`. The example fails if that is not allowed.",
      },
      spanOf(previous),
    );

  const following = tokens[at + 1];
  if (current?.tokenType === T.Possessive && previous?.tokenType === T.Name && following?.tokenType === T.Name) {
    const name = `[${previous.image}${current.image} ${following.image}]`;
    const whole = locate(previous.startOffset, T.endOf(following));
    const message = "A name with an apostrophe goes in brackets.";
    return error({ code: "unexpected-word", message, hint: `Write ${name}.`, fix: rewrite(whole, name) }, whole);
  }

  const colon = tokens.findLastIndex(
    (token, index) =>
      index < at &&
      token.tokenType === T.Colon &&
      /^\p{Ll}/u.test(tokens[index + 1]?.image ?? "") &&
      SAMPLE_LINES.has(tokens[index + 1]?.image ?? ""),
  );
  const afterColon = previous?.tokenType === T.Colon && expected === "" ? at : colon + 1;
  const first = tokens[afterColon] ?? tokens[0];
  if (isLine && first) {
    // Everything before the last colon that the parser passed was valid, so the error is after that colon.
    const next = tokens[tokens.findLastIndex((token, index) => index < at && token.tokenType === T.Colon) + 1];
    const start = next?.tokenType === T.Word && !SAMPLE_LINES.has(next.image) ? next : undefined;
    const body = start && diagnoseUnknownStart(start.image, spanOf(start));
    // A word before a name may well be one of the game's kinds, which is not known here, so it must be a near miss.
    const mayBeKind = start === tokens[0] && spanOf(first).column === 1 && at > 1 && tokens[1]?.tokenType === T.Name;
    if (start && body && (!mayBeKind || DECLARATION_WORDS.some((word) => isSlipOf(start.image, word))))
      return error(body, spanOf(start));
    // Only a declaration starts with a word of the game's own, and none stands inside a block.
    if (start && spanOf(start).column > 1 && tokens[tokens.indexOf(start) + 1]?.tokenType !== T.Name)
      return error(
        { code: "unknown-start", message: `No line starts with \`${start.image}\`.`, hint: START_HINT },
        spanOf(start),
      );
    if (current && current === first && !SAMPLE_LINES.has(current.image)) {
      const hint =
        tokens[at + 1]?.tokenType === T.Equals
          ? `To change it, write \`set ${current.image} to ...\`.`
          : `${START_HINT} A note of your own goes after #.`;
      return error(
        { code: "unknown-start", message: `A line cannot start with \`${current.image}\` here.`, hint },
        span,
      );
    }
  }

  const sample = isLine ? SAMPLE_LINES.get(first?.image ?? "") : undefined;
  const hint = sample
    ? `A line of this sort looks like: ${sample}`
    : isLine
      ? "A declaration looks like: trait Lucky:"
      : "Names start with a capital, and commas separate the items of a list.";
  if (!current) {
    const fix = expected === T.Close.LABEL ? insertAfter(span, ")", "Close the bracket") : undefined;
    return error(
      { code: "line-ends-early", message: `This stops too soon: ${expected} should come next.`, hint, fix },
      span,
    );
  }
  const endsHeading = SAMPLE_LINES.get(first?.image ?? "")?.endsWith(":") === true || first?.tokenType === T.Word;
  const wantsColon =
    isLine &&
    expected === "" &&
    (current.tokenType === T.Equals
      ? SAMPLE_LINES.get(first?.image ?? "")?.includes(":")
      : endsHeading && STEP_STARTS.has(current.image));
  if ((expected === T.Colon.LABEL || wantsColon) && previous) {
    return error(
      {
        code: "missing-colon",
        message: `A colon is missing after \`${previous.image}\`.`,
        hint,
        fix:
          current.tokenType === T.Equals
            ? rewrite(locate(T.endOf(previous), T.endOf(current)), ":")
            : insertAfter(spanOf(previous), ":", "Add the colon"),
      },
      span,
    );
  }
  if (current.tokenType === T.Die && current.image.startsWith("D") && expected === T.Name.LABEL) {
    const message = `${current.image} is a die, so as a name it goes in brackets.`;
    const named = `[${current.image}]`;
    return error(
      {
        code: "unexpected-word",
        message,
        hint: `Write it as ${named}, or choose another name.`,
        fix: rewrite(span, named),
      },
      span,
    );
  }
  if (KEYWORDS.has(current.image) && expected === T.Word.LABEL && previous?.tokenType === K.kind) {
    return error(
      {
        code: "reserved-word",
        message: `\`${current.image}\` belongs to the language, so it cannot name a kind.`,
        hint: "Choose another word.",
      },
      span,
    );
  }
  const meant =
    current.tokenType === T.Word
      ? closest(
          current.image,
          [...expected.matchAll(/`([a-z ]+)`/g)].map((found) => found[1] ?? ""),
        )
      : undefined;
  const message = expected
    ? `Expected ${expected} here, not \`${current.image}\`.`
    : `\`${current.image}\` does not fit after ${previous ? `\`${previous.image}\`` : "the start"}.`;
  return error(
    { code: "unexpected-word", message, hint, fix: meant === undefined ? undefined : rewrite(span, meant) },
    span,
  );
}
