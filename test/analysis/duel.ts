import { rules } from "../helpers.ts";

// Each strikes in turn, side 1 first, and hits on a d6 that shows Aim or less. One hit for each point of Life.
export const DUEL = `extends fights
kind trait
kind race, one at a time
option Sturdy: no
tag Sunny
stat Aim: 3
stat Most: 2 if Sturdy otherwise 1
track Life: starts at Most, at least 0
threshold Down if Life = 0: give Out
action Strike:
  target enemy
  value Needs: my Aim
  roll 1d6
  outcome Hit: dice <= Needs
  outcome Miss: otherwise
  on Hit: subtract 1 from target's Life
trait Keen: add 1 to Aim
trait Sharp: add 1 to Aim
trait Deadly: add 3 to Aim
trait Clumsy: subtract 1 from Aim
trait Basking:
  before Strike by me if Sunny: add 1 to Needs
trait Desperate:
  before Strike by me if my Life > 5: add 1 to Needs
race Elf: add 1 to Aim
race Orc: subtract 1 from Aim
tactic Default:
  try Strike
tactic Shy:
  try Strike if no
creature Ada: Aim = 3
creature Imp: Aim = 3
creature Brood:
  choose Aim from 1 to 5
  choose Most from 1 to 2
  choose Race from races
  require Aim < 6
encounter Bout: Ada vs Imp
example "Ada hits on a 3":
  dice 3
  do Strike by Ada on Imp
  expect outcome is Hit
`;
export const duel = rules(DUEL);

/** The first to strike wins with this chance, where each needs `mine` and `theirs` hits. */
export function winning(p, q, mine = 1, theirs = 1) {
  if (mine === 0 || theirs === 0) return Number(mine === 0);
  const afterHit = mine === 1 ? 1 : q * winning(p, q, mine - 1, theirs - 1) + (1 - q) * winning(p, q, mine - 1, theirs);
  return (p * afterHit + (1 - p) * q * winning(p, q, mine, theirs - 1)) / (1 - (1 - p) * (1 - q));
}
export const refusal = (promise) =>
  promise.then(
    () => "nothing",
    (error) => error.diagnostics[0].code,
  );
