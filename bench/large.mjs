// Large fights beside the first release, and best play beside a hand-written solver. Each is a first call.
import { pig } from "./by-hand.mjs";
import { release } from "./release.mjs";
import { agree, firstCall, row, shown, timed, timesAsFast } from "./timing.mjs";

const fightOf = (size, runs, folder) =>
  firstCall(
    {
      folder,
      rules: "tiny-dungeon",
      call: "fightOdds",
      request: { sides: [[`${size} Veteran`], [`${size} Ogre`]], runs, seed: "1" },
    },
    1,
  );

export function large() {
  for (const size of [30, 50]) {
    const ours = fightOf(size, 100);
    const theirs = fightOf(size, 100, release());
    const falls = ({ answer }) => String(answer.creatures.map((creature) => creature.falls.chance));
    agree("Who falls", falls(ours) === falls(theirs));
    row(`${size} against ${size}, 100 runs`, `${timesAsFast(ours, theirs, "the release")}; ${ours.mb.toFixed(0)} MB`);
    const [small, usual] = [size / 10, size].map((count) => {
      const request = { sides: [[`${count} Veteran`], [`${count} Ogre`]], seed: "1", budget: 1 };
      return firstCall({ rules: "tiny-dungeon", call: "fightOdds", request }, 1);
    });
    const each = ({ ms, answer }) => ms / answer.runs;
    row(
      "  its default runs",
      `${usual.answer.runs} runs in ${shown(usual.ms)}; each costs ${(each(usual) / each(small)).toFixed(0)} times one of a tenth the size`,
    );
  }
}

export async function best() {
  const request = { sides: [["Player"], ["Player"]], best: "all", seed: "1" };
  const ours = firstCall({ rules: "pig", call: "fightOdds", request }, 1);
  const theirs = await timed(pig);
  agree("Pig", Math.abs(ours.answer.outcomes[0].chance - theirs.result) < 1e-7);
  row(
    "Pig to 100 at best play",
    `${(ours.ms / theirs.ms).toFixed(1)} times the time of value iteration by hand: ${shown(ours.ms)} against ${shown(theirs.ms)}; ${ours.mb.toFixed(0)} MB`,
  );
}
