import type { JSX } from "preact";
import type { Note } from "../engine/page.ts";
import "./dice.css";

const SQUARE = "M7 2h18a5 5 0 0 1 5 5v18a5 5 0 0 1-5 5H7a5 5 0 0 1-5-5V7a5 5 0 0 1 5-5z";
const ROUND = "M16 2a14 14 0 1 1 0 28 14 14 0 0 1 0-28z";
const KITE = "M16 1 31 15v4L16 31 1 19v-4z";
/** Each die's outline, on a grid of 32. */
const OUTLINES = new Map([
  ["d2", ROUND],
  ["d4", "M16 1 31.5 28H.5z"],
  ["d8", "M16 .5 31.5 16 16 31.5.5 16z"],
  ["d10", KITE],
  ["d100", KITE],
  ["d12", "M16 1 31 12l-5.7 18H6.7L1 12z"],
  ["d20", "M16 .5 30 8.5v15l-14 8-14-8v-15z"],
]);
/** The pips of a d6, by their places on a grid of three by three. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const MOST_DRAWN = 40;

export function Die({ die, face }: { die: string; face: string }): JSX.Element {
  const shown = die === "dF" ? (["−", " ", "+"][Number(face) + 1] ?? face) : face;
  // A card goes by its own name.
  if (shown.length > 3 || die === face)
    return (
      <span class="die worded" title={die}>
        {face}
      </span>
    );
  const pips = die === "d6" ? PIPS[Number(face) - 1] : undefined;
  return (
    <svg class="die" viewBox="0 0 32 32" role="img" aria-label={`${face} on a ${die}`}>
      <path d={OUTLINES.get(die) ?? SQUARE} />
      {pips?.map((at) => <circle key={at} cx={9 + 7 * (at % 3)} cy={9 + 7 * Math.floor(at / 3)} r={2.7} />) ?? (
        <text x={16} y={die === "d4" ? 20 : 17} font-size={[17, 14, 11][shown.length - 1]}>
          {shown}
        </text>
      )}
    </svg>
  );
}

export const Dice = ({ dice = [] }: Pick<Note, "dice">): JSX.Element => (
  <span class="dice">
    {dice.slice(0, MOST_DRAWN).map((one, index) => (
      <Die key={index} {...one} />
    ))}
    {dice.length > MOST_DRAWN && ` and ${dice.length - MOST_DRAWN} more`}
  </span>
);

/** A note's text, with the faces that it lists drawn as dice. */
export function WithDice({ text, dice = [] }: Pick<Note, "text" | "dice">): JSX.Element {
  const faces = dice.map(({ face }) => face).join(" ");
  if (dice.some(({ die, face }) => die === face)) return <>{text}</>;
  const at = dice.length > 0 ? text.indexOf(` ${faces}`, text.search(/rolled|adding/)) : -1;
  if (at < 0) return <>{text}</>;
  return (
    <>
      {text.slice(0, at)} <Dice dice={dice} />
      {text.slice(at + 1 + faces.length)}
    </>
  );
}
