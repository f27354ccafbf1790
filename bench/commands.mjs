// Whole commands, as someone at a terminal waits for them, beside the first release.
import { join } from "node:path";
import { release } from "./release.mjs";
import { agree, command, row, shown, timesAsFast, wholeProcess } from "./timing.mjs";

/** Runs a command of each build in turn. Each gains its JSON as `answer`. */
function both(words, { times = 1, ours = [] } = {}) {
  const run = (folder, more) => {
    const ran = command([...words, ...more, "--json"], { folder, times });
    return { ...ran, answer: JSON.parse(ran.output) };
  };
  return [run(".", ours), run(release(), [])];
}

const besideRelease = (ours, theirs) => `${timesAsFast(ours, theirs, "the release")}; ${ours.mb.toFixed(0)} MB`;

export function start() {
  const node = wholeProcess(["-e", "0"], { times: 9 });
  const [ours, theirs] = both(["roll", "Attack", "-r", "tiny-dungeon", "--seed", "1"], { times: 15 });
  agree("The roll", String(ours.answer.dice) === String(theirs.answer.dice));
  row("houserule roll Attack, whole process", `${besideRelease(ours, theirs)}; node -e 0 takes ${shown(node.ms)}`);
}

export function abandoned() {
  for (const fight of [["Veteran", "vs", "5 Bandit"], ["Wolf Pack"], ["Troll Cave"]]) {
    const words = ["fight", ...fight, "-r", "tiny-dungeon", "--odds", "--seed", "1"];
    const [ours, theirs] = both(words);
    const sampling = command([...words, "--runs", String(ours.answer.runs)], { times: 1 });
    agree("The method", ours.answer.method === "sampled" && theirs.answer.method === "sampled");
    row(fight.join(" "), `${besideRelease(ours, theirs)}; sampling alone takes ${shown(sampling.ms)}`);
  }
}

export function ranking() {
  const words = ["balance", "tiny-dungeon", "--pairs", "0", "--seed", "1"];
  const [ours, theirs] = both(words, { ours: ["--as-written"] });
  const well = command([...words, "--json"], { times: 1 });
  for (const { answer } of [ours, theirs])
    agree("The number of traits", answer.ranking.length + answer.idle.length === 40);
  row(
    "Ranking 40 traits as written",
    `${besideRelease(ours, theirs)}; ${ours.answer.runs} runs against ${theirs.answer.runs}`,
  );
  row(
    "Ranking 40 traits at good play",
    `${(well.ms / theirs.ms).toFixed(1)} times the release's time as written: ${shown(well.ms)}; ${well.mb.toFixed(0)} MB`,
  );
}

export function family() {
  // Both read the release's DR&D, since today's has better tactics and so other answers.
  const rules = join(release(), "rulesets/drnd.rules");
  const [ours, theirs] = both(["sweep", "Warrior", "Dwarf", "Elf", "Wizard", "vs", "Monster", "-r", rules, "--each"]);
  const { rows } = ours.answer;
  agree(
    "The monsters",
    rows.length === theirs.answer.rows.length &&
      rows.every(({ method, mean }, at) => method === "exact" && Math.abs(mean - theirs.answer.rows[at].mean) < 1e-9),
  );
  row(`${rows.length} monsters against four classes`, besideRelease(ours, theirs));
}
