// Whole commands, as someone at a terminal waits for them.
import { agree, command, row, shown, wholeProcess } from "./timing.mjs";

export function start() {
  const node = wholeProcess(["-e", "0"], { times: 9 });
  const ours = command(["roll", "Attack", "-r", "tiny-dungeon"], { times: 9 });
  row(
    "houserule roll Attack, whole process",
    `${shown(ours.ms - node.ms)} more than node -e 0: ${shown(ours.ms)} against ${shown(node.ms)}`,
  );
}

export function ranking() {
  for (const [how, ...flags] of [["as written", "--as-written"], ["played well"]]) {
    const { ms, output } = command(["balance", "tiny-dungeon", "--pairs", "0", "--seed", "1", "--json", ...flags], {
      times: 1,
    });
    const { ranking: ranked, idle, runs } = JSON.parse(output);
    agree("The number of traits", ranked.length + idle.length === 40);
    row(`Ranking 40 traits, ${how}`, `${shown(ms)}, with ${runs} runs of each fight that is sampled`);
  }
}

export function family() {
  const { ms, mb, output } = command(
    ["sweep", "Warrior", "Dwarf", "Elf", "Wizard", "vs", "Monster", "-r", "drnd", "--each", "--json"],
    { times: 1 },
  );
  const { rows } = JSON.parse(output);
  row(
    `${rows.length} monsters against four classes`,
    `${shown(ms)} and ${mb.toFixed(0)} MB; ${rows.filter(({ method }) => method === "exact").length} rows exact`,
  );
}
