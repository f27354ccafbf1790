// Drawing, discarding and shuffling. A deck, its discards and a hand are tracks that hold cards, so each of these is
// lowered to a roll and some writes, which every analysis understands already.
import type { Expression, ExpressionOf, LineOf, Name, Span } from "../../../grammar/index.ts";
import { discardsOf, type Formula, formulasIn, type StatFormula, type Step } from "../../graph/index.ts";
import { keyOf } from "../../syntax/index.ts";
import { cardsOf } from "../declarations/cards.ts";
import { findInflected } from "../report.ts";
import { findLocal, type Scope, type TypedFormula, UNKNOWN } from "../scope.ts";
import { type EntityOf, isA } from "../symbols.ts";
import { checkAs, reportError, sourceText } from "../types.ts";

const NO_CARDS: Formula = { op: "cards", cards: [] };

/** A symbol on a card is no name of the rules, so a game with a standard pack may still have a creature called King. */
export function cardSymbolNamed({ text }: Name, scope: Scope): string | undefined {
  if (findLocal(scope.locals, keyOf(text)) ?? scope.shape?.parts.has(keyOf(text))) return undefined;
  const decks = scope.checker.symbols.each("stat").flatMap(({ line }) => (line.cards ? [cardsOf(line.cards)] : []));
  const symbols = decks.flat().flatMap((card) => card.symbols);
  return findInflected(new Map(symbols.map((symbol) => [keyOf(symbol), symbol])), text);
}

interface PileRead {
  track: StatFormula;
  entity: EntityOf<"stat">;
}

function pileIn(formula: Formula, word: "deck" | "hand", { checker }: Scope): PileRead | undefined {
  const entity = formula.op === "stat" ? checker.symbols.lookup(formula.name) : undefined;
  return formula.op === "stat" && isA(entity, "stat") && entity.word === word ? { track: formula, entity } : undefined;
}

function checkPile(expression: Expression, word: "deck" | "hand", scope: Scope): PileRead | undefined {
  const checked = scope.checker.formula(expression, scope);
  const pile = pileIn(checked.formula, word, scope);
  const sample = word === "deck" ? "deck Pack, shared: standard" : "hand Hand from Pack";
  if (!pile && checked.sort !== "unknown")
    reportError(
      scope,
      expression.span,
      "wrong-sort",
      `\`${sourceText(scope, expression.span)}\` is not a ${word}.`,
      `A ${word} is declared at the left margin, as in \`${sample}\`.`,
    );
  return pile;
}

const discardPile = (deck: StatFormula): StatFormula => ({ ...deck, name: discardsOf(deck.name) });

/** `Pack's discards` */
export function checkDiscardsOf(owner: TypedFormula, member: Expression, scope: Scope): TypedFormula | undefined {
  const deck = member.form === "word" && member.name.text === "discards" && pileIn(owner.formula, "deck", scope);
  return deck ? { sort: "roll", formula: discardPile(deck.track) } : undefined;
}

/** `cards` must not read `to`. It may read `from`, which is written last. */
const moved = (cards: Formula, from: StatFormula, to: StatFormula, span: Span): Step[] => [
  { do: "write", track: to, operation: "add", amount: cards, span },
  { do: "write", track: from, operation: "subtract", amount: cards, span },
];

const reshuffled = (deck: StatFormula, span: Span): Step => ({
  do: "move cards",
  verb: "shuffle",
  from: deck,
  steps: moved(discardPile(deck), discardPile(deck), deck, span),
  span,
});

const deckOfHand = ({ entity }: PileRead, scope: Scope): EntityOf<"stat"> | undefined => {
  const deck = scope.checker.symbols.lookup(entity.line.deck?.text ?? "");
  return isA(deck, "stat") ? deck : undefined;
};

/** A draw is hoisted as a roll is. If the deck runs short, its last cards come first, and then the discards go back in. */
export function checkDraw({ count, deck, into, span }: ExpressionOf<"cards">, scope: Scope): TypedFormula {
  const wanted = checkAs(count, "number", scope);
  const from = checkPile(deck, "deck", scope);
  const hand = into && checkPile(into, "hand", scope);
  if (!from || (into && !hand)) return UNKNOWN;
  if (hand && deckOfHand(hand, scope) !== from.entity)
    return reportError(
      scope,
      span,
      "wrong-sort",
      `${hand.entity.name} holds cards from ${hand.entity.line.deck?.text}, not from ${from.entity.name}.`,
      `Declare another hand: \`hand Others from ${from.entity.name}\`.`,
    );
  if (!scope.prelude)
    return reportError(
      scope,
      span,
      "rolls-dice",
      `\`${sourceText(scope, span)}\` would draw cards, and none can be drawn here.`,
      "A condition or formula only looks at things. Draw in a step first, as in `let Card = a card from Pack`.",
    );
  const pile = from.track;
  const size = scope.checker.fresh("");
  const first = scope.checker.fresh("");
  const drawn = scope.checker.fresh("");
  const local = (name: string): Formula => ({ op: "local", name });
  const left: Formula = { op: "read", reading: "count", roll: pile };
  const isShort: Formula = { op: "compare", comparison: "<", sort: "number", left, right: local(size) };
  const draw: Formula = { op: "draw", deck: pile.name, pile, count: local(size), first: local(first) };
  const steps: Step[] = [
    { do: "let", name: size, value: wanted, span },
    { do: "let", name: first, value: { op: "if", condition: isShort, yes: pile, no: NO_CARDS }, span },
    { do: "if", condition: isShort, yes: [reshuffled(pile, span)], no: [], span },
    { do: "roll", into: { name: drawn, own: false }, dice: draw, span },
    ...moved(local(drawn), pile, hand?.track ?? discardPile(pile), span),
  ];
  scope.prelude.push({ do: "move cards", verb: "draw", cards: wanted, from: pile, to: hand?.track, steps, span });
  return { sort: "roll", formula: local(drawn) };
}

export function checkShuffle({ deck, span }: LineOf<"shuffle">, scope: Scope): Step[] {
  const pile = checkPile(deck, "deck", scope);
  return pile ? [reshuffled(pile.track, span)] : [];
}

export function checkDiscard(line: LineOf<"discard">, scope: Scope): Step[] {
  const { span } = line;
  const cards = checkAs(line.cards, "roll", scope);
  const hand = line.from
    ? checkPile(line.from, "hand", scope)
    : formulasIn(cards).flatMap((formula) => pileIn(formula, "hand", scope) ?? [])[0];
  if (!hand && !line.from && cards !== UNKNOWN.formula)
    reportError(
      scope,
      span,
      "needs-owner",
      "From which hand?",
      "Write `discard Card from my Hand`. Cards that are drawn without `into` go to the discards by themselves.",
    );
  const deck = hand && deckOfHand(hand, scope);
  if (!hand || !deck) return [];
  const { track } = hand;
  const owner = deck.line.shared === "all" ? undefined : track.owner;
  // Only cards that the hand holds can leave it.
  const held: Formula = { op: "without", left: track, right: { op: "without", left: track, right: cards } };
  const gone = scope.checker.fresh("");
  const steps: Step[] = [
    { do: "let", name: gone, value: held, span },
    ...moved({ op: "local", name: gone }, track, discardPile({ op: "stat", name: deck.name, owner }), span),
  ];
  return [{ do: "move cards", verb: "discard", cards, from: track, steps, span }];
}
