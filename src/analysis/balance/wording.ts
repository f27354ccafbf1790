// A ranking in sentences, for the terminal and the page.
import { listed } from "../../util/index.ts";
import type { Balance, Change, Effect, Tuning } from "../answers.ts";
import { meanText, percent, points, RESULT, signed } from "../wording.ts";

/** A shift in the ranking's unit: points of chance, or an amount. */
export const shiftText = ({ unit }: Pick<Balance, "unit">, shift: number, margin = 0): string =>
  unit === "chance"
    ? points(shift, margin)
    : signed(shift, 2) + meanText(0, margin || undefined, 2).slice("0.00".length);

const amountOf = (count: number, coin: string): string =>
  `${count} ${count === 1 ? coin.replace(/(?<!s)s$/, "") : coin}`;

/** Such as `about as good as 2 Hit Points`. It is rounded to halves, as the figure is no closer than that. */
export function coinText({ coin }: Pick<Balance, "coin">, { coins }: Pick<Effect, "coins">): string | undefined {
  if (coin === undefined || coins === undefined) return undefined;
  const size = Math.abs(coins);
  const rounded = size < 5 ? Math.round(2 * size) / 2 : Math.round(size);
  if (rounded === 0) return `worth less than half of ${amountOf(1, coin)}`;
  return `about as ${coins > 0 ? "good as" : "bad as losing"} ${amountOf(rounded, coin)}`;
}

/** What the figures are, and the baseline that they are measured from. */
export function balanceSummary(balance: Balance): string {
  const { kind, against, holders, measure, unit, asWritten, baselines, coin } = balance;
  const isWinning = measure.startsWith("side 1 ");
  const subject = against === "one rank less" ? `one more rank of each ${kind}` : `each ${kind}`;
  const aim = !isWinning
    ? `What ${subject} adds to the ${unit} of \`${measure}\``
    : holders === "heroes"
      ? `The points that ${subject} adds to side 1's chance of winning, if all of that side has it`
      : `The points that ${subject} takes from side 1's chance of winning, if all its foes have it`;
  const beside = {
    none: `, against having no ${kind}`,
    "the average": `, against the average ${kind}`,
    "one rank less": "",
  }[against];
  const opponents = holders === "heroes" ? "foe" : "hero";
  const levels = baselines
    .filter(({ level }) => level !== 0)
    .map(({ name, level }) => `${signed(level, 0)} in ${name}`);
  return [
    `${aim}${beside}.`,
    `Measured on ${listed(
      baselines.map(({ name }) => name),
      "and",
    )}, ${asWritten ? "with the tactics as written" : "played well"}.`,
    ...(levels.length > 0
      ? [`To even the odds, each ${opponents}'s ${coin} changed by ${listed(levels, "and")}.`]
      : []),
    ...balance.skipped,
  ].join(" ");
}

/** What a row was given and how it was played, in a sentence or two. */
export const notesOn = ({ given, lines = [] }: Effect): string[] => [
  ...(given ? [`Measured with ${listed(given, "and")}.`] : []),
  ...lines,
];

/** The circumstance of a roll that cannot be made without the feature. */
export const NEW = "new";

function elsewhereText({ name, circumstances, measure, unit, before, after }: Change): string {
  const figure = (amount: number): string =>
    unit === "chance" ? percent(amount, 0) : String(Number(amount.toFixed(2)));
  const label =
    [name, ...circumstances.filter((one) => one !== NEW)].join(" ") + (measure === RESULT ? "" : `: ${measure}`);
  return circumstances.includes(NEW)
    ? `allows ${label} ${figure(after)}`
    : `${label} ${figure(before)} → ${figure(after)}`;
}

/** Its figures elsewhere, and why it has none here. The why goes without saying for what no fight could use. */
export function idleText({ why, elsewhere, reason }: Balance["idle"][number]): string {
  const figures = elsewhere
    ?.map(elsewhereText)
    .join("; ")
    .replace(/^allows/, "It allows");
  return figures === undefined ? why : reason === "nothing in a fight" ? `${figures}.` : `${figures}. ${why}`;
}

/** Such as `With 1 in place of 3, Bully matches Tough.` */
export function tuningText({ name, written, target, best, isNear }: Tuning, { kind }: Pick<Balance, "kind">): string {
  const aim = target.isMiddle ? `the game's middling ${kind}, ${target.name}` : target.name;
  if (isNear)
    return best === written
      ? `At ${written}, ${name} matches ${aim}.`
      : `With ${best} in place of ${written}, ${name} matches ${aim}.`;
  return `No value that was tried makes ${name} match ${aim}. The nearest is ${best === written ? `${best}, as it stands` : best}.`;
}
