// Good play in sentences, for the terminal and the page.
import { counted, listed, withCommas } from "../../util/index.ts";
import type { BestRoll, ChoiceAdvice, GoodPlay, IdleRules, Worth } from "../answers.ts";
import { meanText, percent, points } from "../wording.ts";

/** Less than this shows as 0.0 points. */
const NO_WORTH = 1e-9;

const isFight = (play: GoodPlay | BestRoll): play is GoodPlay => "sides" in play;

export const worthText = ({ worth, margin }: Worth, play: GoodPlay | BestRoll): string =>
  isFight(play)
    ? worth > NO_WORTH && worth < 0.0005 && margin === 0
      ? "<0.1"
      : points(worth, margin)
    : meanText(worth, margin || undefined, 2);

/** Who plays how well, and what the same side gets as written and by the found tactics. */
export function playSummary(play: GoodPlay | BestRoll): string {
  const about = play.method === "sampled" ? "about " : "";
  const figure = (amount: number): string =>
    about + (isFight(play) ? percent(amount) : String(Number(amount.toFixed(4))));
  const sampled =
    play.method === "sampled" ? ` (${withCommas(play.runs ?? 0)} runs on seeds that the search never saw)` : "";
  const tactics = play.tactics.length > 1 ? "the tactics below" : "the tactic below";
  const found = play.tactics.length > 0 ? `, and ${figure(play.withTactics)} with ${tactics}${sampled}.` : ".";
  if (!isFight(play))
    return `The choices are the best there are. The mean is ${figure(play.asWritten)} as written${found}`;
  const [first] = play.sides;
  const who = play.sides.length > 1 ? "Both sides play" : `Side ${first} plays`;
  const how =
    play.how === "solved"
      ? `${who} ${play.sides.length > 1 ? "their" : "its"} best.`
      : play.tactics.length > 0
        ? `${who} well, by what a search found. Best play may do better.`
        : "A search found nothing better than the tactics as written. Best play may do better.";
  return `${how} Side ${first} wins ${figure(play.asWritten)} as written${found}`;
}

/** The actions that are worth something, and a sentence for each side about those that are not. */
export function actionsSummary({ actions, sides, how }: GoodPlay): {
  worthwhile: GoodPlay["actions"];
  never: string[];
} {
  const counts = ({ worth, margin }: Worth): boolean => Math.abs(worth) > NO_WORTH || margin > 0;
  const never = sides.flatMap((side) => {
    const names = actions.filter((action) => action.side === side && !counts(action)).map(({ name }) => name);
    const lead = how === "solved" ? "Never worth taking" : "Tried and never needed";
    return names.length > 0 ? [`${lead}${sides.length > 1 ? ` for side ${side}` : ""}: ${listed(names, "and")}.`] : [];
  });
  return { worthwhile: actions.filter(counts), never };
}

/** A sentence for each feature that never fired, and one for all the game's rules that did not. */
export function idleSummary({ fights, rules }: IdleRules): string[] {
  const general = rules.filter(({ kind }) => kind === "rule").map(({ name }) => name);
  return [
    ...rules
      .filter(({ kind }) => kind !== "rule")
      .map(({ name, reason }) => `${name} never fired in ${counted(fights, "fight")}: ${reason}.`),
    ...(general.length > 0
      ? [`Rules that never fired in ${counted(fights, "fight")}: ${listed(general, "and")}.`]
      : []),
  ];
}

/** The duel that a piece of advice comes from. */
export const adviceSource = ({ sides, asWritten, best }: ChoiceAdvice): string =>
  `Solved for ${sides.flat().join(" vs ")}: side 1 wins ${percent(asWritten)} as written, and ${percent(best)} at its best.`;
