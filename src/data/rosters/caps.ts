// Figures of a spreadsheet that the rules would not let stand: a track above its cap, or a stat that a feature sets.
import type { RequestChecker, RosterEntry } from "../../check/index.ts";
import { linkProgram } from "../../codegen/index.ts";
import { type Graph, indexGraph, type Modifier } from "../../graph/index.ts";
import { RulesError } from "../../syntax/index.ts";
import { LIMITS } from "../../util/index.ts";
import type { RosterRow } from "./cells.ts";

/** The creature's own stat that caps a track, as Max Life may cap Life. */
export function capOf(track: string, graph: Graph): string | undefined {
  const { stats } = indexGraph(graph);
  const { most, per } = stats.get(track) ?? {};
  if (most?.op !== "stat" || per !== undefined || (most.owner && most.owner.op !== "me")) return undefined;
  const cap = stats.get(most.name);
  return cap?.role === "stat" && !cap.shared && cap.per === undefined ? cap.name : undefined;
}

/** A stat's value for each creature. Undefined where the rules raise an error, which play will report. */
function figuresOf(stat: string, creatures: readonly RosterEntry[], graph: Graph): (number | undefined)[] {
  const figures: (number | undefined)[] = [];
  for (let start = 0; start < creatures.length; start += LIMITS.creatures) {
    const cast = creatures.slice(start, start + LIMITS.creatures).map(({ name, build }) => ({ name, build, side: 1 }));
    try {
      const program = linkProgram(graph, { cast, options: [], steps: [] }, { allTracks: true });
      const machine = program.start();
      const read = program.stats.stat(stat);
      cast.forEach((_, at) => {
        machine.refuel();
        figures[start + at] = Number(program.stats.plain(machine, read(machine, at + 1, 0), "number"));
      });
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
    }
  }
  return figures;
}

export interface BuiltRow extends RosterEntry {
  row: RosterRow;
}

/** The number that the row itself gives a stat, rather than one from the creature that it starts from. */
function ownNumber({ row, build }: BuiltRow, stat: string): number | undefined {
  const value = build.values.find((one) => one.stat === stat && one.index === undefined)?.value;
  return value?.op === "number" && row.values.some(([field]) => field === stat) ? value.value : undefined;
}

/** If a row gives a track above its cap and does not give the cap, the cap is raised to match. Returns the rows changed. */
export function raiseCaps(
  creatures: readonly BuiltRow[],
  graph: Graph,
  requestChecker: RequestChecker,
): Set<RosterRow> {
  const raised = new Set<RosterRow>();
  for (const { name: track } of graph.stats) {
    const cap = capOf(track, graph);
    if (cap === undefined) continue;
    const uncapped = creatures.filter(
      (one) => ownNumber(one, track) !== undefined && !one.row.values.some(([field]) => field === cap),
    );
    const caps = figuresOf(cap, uncapped, graph);
    const over = uncapped.filter((one, at) => (ownNumber(one, track) ?? 0) > (caps[at] ?? Infinity));
    for (const one of over) {
      one.row.values.push([cap, ownNumber(one, track) ?? 0]);
      raised.add(one.row);
    }
    const [first] = over;
    if (!first) continue;
    const others = over.length > 1 ? `, here and in ${over.length - 1} more of the rows` : "";
    requestChecker.report.warn(
      requestChecker.name(`${first.row.place}, ${track}`, String(ownNumber(first, track))).span,
      "raised-cap",
      `${cap} would cap this ${track}, so the figure is used for both${others}.`,
      `To set the two apart, add a column for ${cap}.`,
    );
  }
  return raised;
}

/** If a modifier always replaces the given figure, says how, as in "sets it to 3". */
function overriding({ operation, amount, condition, index }: Modifier, given: number): string | undefined {
  if (condition || index || amount.op !== "number") return undefined;
  if (operation === "set" && amount.value !== given) return `sets it to ${amount.value}`;
  const isPast = operation === "at most" ? given > amount.value : operation === "at least" && given < amount.value;
  return isPast ? `limits it to ${operation} ${amount.value}` : undefined;
}

/** Warns of a figure that counts for nothing, because one of the row's features sets or limits the stat. */
export function reportOverridden(creatures: readonly BuiltRow[], graph: Graph, requestChecker: RequestChecker): void {
  const { features } = indexGraph(graph);
  for (const one of creatures)
    for (const feature of one.build.features)
      for (const modifier of features.get(feature)?.modifiers ?? []) {
        const given = ownNumber(one, modifier.stat);
        const reason = given === undefined ? undefined : overriding(modifier, given);
        if (reason === undefined) continue;
        requestChecker.report.warn(
          requestChecker.name(`${one.row.place}, ${modifier.stat}`, String(given)).span,
          "unused-cell",
          `${one.name}'s ${modifier.stat} is not ${given}, because ${feature} ${reason}.`,
          `Leave out either ${feature} or the figure.`,
        );
      }
}
