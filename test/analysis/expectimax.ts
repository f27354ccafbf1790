// The slowest way there is to find best play: the interpreter alone, with every die and every option tried in turn.
import { linkProgram } from "../../src/codegen/index.ts";
import { rollDice } from "../../src/dice/index.ts";
import { winnerOf } from "../../src/play/index.ts";
import { SIDE } from "../../src/vm/index.ts";
import { everyWay } from "../odds/brute.ts";

/** Side 1's chance, with a draw as a half. It gives undefined for a fight of more than `mostStates`. */
export function expectimax(graph, scene, sides, mostStates = 4000) {
  const program = linkProgram(graph, scene);
  const machine = program.start();
  const sideOf = (who) => program.stats.layout.cell(machine, who, SIDE);
  machine.asks = (_, who) => sides.includes(sideOf(who));
  const saved = [machine.save()];
  const ids = new Map();
  const requestAt = (state) => (machine.load(saved[state]), machine.refuel(), machine.run());
  function after(state, answer) {
    answer(requestAt(state));
    const cells = machine.save();
    if (!ids.has(cells.join())) ids.set(cells.join(), saved.push(cells) - 1);
    return ids.get(cells.join());
  }
  const nodes = [];
  for (let state = 0; state < saved.length; state++) {
    if (state > mostStates) return undefined;
    const request = requestAt(state);
    if (request.kind === "done") nodes.push({ value: { 1: 1, 2: 0 }[winnerOf(program, machine)] ?? 0.5 });
    else if (request.kind === "choice") {
      const pick = sideOf(request.who) === 1 ? Math.max : Math.min;
      nodes.push({ pick, options: request.options.map((_, option) => after(state, (asked) => asked.choose(option))) });
    } else if (request.kind === "roll") {
      const ways = everyWay((dice) =>
        ((roll) => after(state, (asked) => asked.accept(roll)))(rollDice(request.dice, dice)),
      );
      nodes.push({ ways: [...ways].map(([to, chance]) => [Number(to), chance.valueOf()]) });
    } else nodes.push({ ways: [[after(state, (asked) => asked.proceed()), 1]] });
  }
  const values = nodes.map(({ value = 0.5 }) => value);
  for (let moved = 1; moved > 1e-14;) {
    moved = 0;
    for (let state = nodes.length - 1; state >= 0; state--) {
      const { pick, options, ways, value } = nodes[state];
      const now =
        value ??
        pick?.(...options.map((to) => values[to])) ??
        ways.reduce((sum, [to, chance]) => sum + chance * values[to], 0);
      moved = Math.max(moved, Math.abs(now - values[state]));
      values[state] = now;
    }
  }
  return values[0];
}
