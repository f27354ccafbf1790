// Measures found tactics as they will be played: compiled from their text, and on seeds that the search never saw.
import type { Graph, Scene } from "../../graph/index.ts";
import type { FoundTactic, Method, Worth } from "../answers.ts";
import type { Plan } from "../effort.ts";
import { Z_95 } from "../statistics.ts";
import type { ScoreJob } from "../workers/jobs.ts";
import { lineEnglish, lineText, type Play, withoutEachLine } from "./lines.ts";
import { gainOf, type Score } from "./scores.ts";
import { scoreJobs } from "./search.ts";
import { rulesOfPlay, withPlays } from "./tactics.ts";

export function worthOf(withIt: Score, without: Score): Worth {
  const { gain, error } = gainOf(withIt, without);
  return { worth: gain, margin: Z_95 * error };
}

export const methodOf = (scores: readonly Score[]): Method["method"] =>
  scores.some(({ runs }) => runs) ? "sampled" : "exact";

export interface Measured {
  tactics: FoundTactic[];
  /** Of the first side: as written, and with all the tactics. */
  asWritten: Score;
  played: Score;
  method: Method["method"];
}

/** The jobs are apart from the reading of their results, so that a roll can run them at once and a fight on workers. */
export interface Measurement {
  /** The rules with the tactics, and the scene with its creatures holding them. */
  graph: Graph;
  scene: Scene;
  jobs: ScoreJob[];
  read(scores: readonly Score[]): Measured;
}

/** `sides` holds undefined for a roll. A play that does not compile gives way to the one before it in `plays`. */
export function measurementOf(
  rules: Graph,
  written: Scene,
  plays: readonly Play[],
  sides: readonly (number | undefined)[],
  plan: Plan,
): Measurement {
  const play = (plays.at(-1) ?? []).filter(({ lines }) => lines.length > 0);
  const { graph, scenes } = withPlays(
    rules,
    [play, ...withoutEachLine(play)].map((one) => ({ scene: written, play: one })),
  );
  if (scenes.includes(undefined)) return measurementOf(rules, written, plays.slice(0, -1), sides, plan);
  const [scene, ...shorter] = scenes as [Scene, ...Scene[]];
  const sideOf = (index: number): number => written.cast[play[index]!.members[0]!]!.side;
  const owners = play.flatMap(({ lines }, index) => lines.map(() => sideOf(index)));
  // For each side: all the tactics, each of its own lines left out, and for the first side, no tactic.
  const batches = sides.map((side, turn) => [
    scene,
    ...shorter.filter((_, at) => side === undefined || owners[at] === side),
    ...(turn === 0 && play.length > 0 ? [written] : []),
  ]);

  function read(scores: readonly Score[]): Measured {
    const left = [...scores];
    const bySide = batches.map(({ length }) => left.splice(0, length));
    const first = bySide[0]!;
    const asWritten = first.at(-1)!;
    const { names, texts } = rulesOfPlay(play, rules, written);
    const tactics = play.map(({ members, lines }, index): FoundTactic => {
      const own = bySide[Math.max(0, sides.indexOf(sideOf(index)))]!;
      return {
        name: names[index]!,
        side: sideOf(index),
        creatures: members.map((member) => written.cast[member]!.name),
        text: texts[index]!,
        lines: lines.map((line) => ({
          text: lineText(line),
          english: lineEnglish(line),
          ...worthOf(own[0]!, own.splice(1, 1)[0]!),
        })),
      };
    });
    return { tactics, asWritten, played: first[0]!, method: methodOf(scores) };
  }

  return { graph, scene, jobs: batches.flatMap((batch, turn) => scoreJobs(graph, batch, sides[turn], plan)), read };
}
