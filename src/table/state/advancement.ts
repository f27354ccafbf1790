// What play has added to the party's sheets. The engine knows no game, so it tells advancement from wounds and
// conditions by what the rules do with each track and kind.
import { plainText } from "../../codegen/index.ts";
import type { CreatureSnapshot, Sheet, Snapshot } from "../../data/index.ts";
import { formulasIn, givesOut, type Graph, indexGraph, OUT, PARTY, type Stat, stepsIn } from "../../graph/index.ts";
import { known } from "../../util/index.ts";
import { sheetOf } from "./cast.ts";
import type { LinkedScene } from "./linked-scene.ts";
import { captureWorld, startingWorld } from "./snapshot.ts";
import { trackEntriesOf } from "./tracks.ts";

export interface Advancement {
  sheet: Sheet;
  /** How `sheet` differs from the one that the creature sat down with, such as "Experience 0 → 3". */
  changes: string[];
}

/** Which of play's changes go on a sheet. */
interface Kept {
  track(stat: Stat): boolean;
  kind(kind: string): boolean;
}

/**
 * A track lasts if it starts at a plain figure, and nothing refills it or watches it for a threshold. A kind lasts
 * unless it is one of conditions: no creature is built with it, and one of its features is timed or puts its holder Out.
 */
function lastingIn(graph: Graph): Kept {
  const { features } = indexGraph(graph);
  const watched = formulasIn(graph.features.filter(givesOut).map(({ threshold }) => threshold));
  const built = graph.creatures.flatMap(({ build }) => build.features.map((name) => features.get(name)?.kind));
  const timed = stepsIn([graph.happenings, graph.features]).flatMap((step) =>
    step.do === "give" && step.duration && step.feature.op === "feature" ? [step.feature.name] : [],
  );
  const passing = graph.features
    .filter((feature) => feature.name === OUT || feature.lasts || timed.includes(feature.name) || givesOut(feature))
    .map(({ kind }) => kind);
  return {
    track: ({ name, base, refills, shared }) =>
      !shared &&
      refills === undefined &&
      !formulasIn(base).some(({ op }) => op === "stat") &&
      !watched.some((formula) => formula.op === "stat" && formula.name === name),
    kind: (kind) => built.includes(kind) || !passing.includes(kind),
  };
}

function sheetsKeeping(scene: LinkedScene, now: Snapshot, kept: Kept): Advancement[] {
  const { rules, program } = scene;
  const { features } = indexGraph(rules.graph);
  const fresh = captureWorld(scene, startingWorld(scene, now)).creatures;
  const entries = trackEntriesOf(program, 1).filter(
    ({ track: { stat } }) => stat.sort !== "creature" && stat.deck === undefined && kept.track(stat),
  );
  const isKept = (feature: string): boolean => kept.kind(features.get(feature)?.kind ?? "");

  function advanced(creature: CreatureSnapshot, start: CreatureSnapshot): Advancement {
    const gained = creature.gained.flatMap(({ feature, timer }) => (!timer && isKept(feature) ? [feature] : []));
    const lost = creature.lost.filter(isKept);
    const values = entries.flatMap(({ name, track, index }) => {
      const value = creature.tracks[name];
      const was = start.tracks[name] ?? null;
      const field = program.stats.layout.statName(track.stat.name, index);
      return value === undefined || value === was ? [] : [{ field, was, value: value ?? "none" }];
    });
    // A sheet cannot take a feature away from the creature that it starts from, so it is then written out in full.
    const { creatures, sources } = rules.readSheets([creature.sheet]);
    const sheet =
      lost.length > 0 ? sheetOf(rules, creature.sheet.name, known(creatures[0]).build, sources) : creature.sheet;
    return {
      sheet: {
        ...sheet,
        features: [...(sheet.features ?? []).filter((feature) => !lost.includes(feature)), ...gained],
        values: { ...sheet.values, ...Object.fromEntries(values.map(({ field, value }) => [field, value])) },
      },
      changes: [
        ...gained.map((feature) => `gains ${feature}`),
        ...lost.map((feature) => `loses ${feature}`),
        ...values.map(({ field, was, value }) => `${field} ${plainText(was)} → ${plainText(value)}`),
      ],
    };
  }
  return now.creatures.flatMap((creature, at) =>
    creature.side === PARTY ? [advanced(creature, known(fresh[at]))] : [],
  );
}

export const advancementOf = (scene: LinkedScene, now: Snapshot): Advancement[] =>
  sheetsKeeping(scene, now, lastingIn(scene.rules.graph));

/** Sheets that start the party as it stands, wounds and all, for a forecast. A sheet cannot hold spent uses, timers or cards. */
export const standingSheets = (scene: LinkedScene, now: Snapshot): Sheet[] =>
  sheetsKeeping(scene, now, { track: () => true, kind: () => true }).map(({ sheet }) => sheet);
