// English for what creatures are made of, and for the steps that bring them in.
import { type Build, type Formula, type Graph, indexGraph, PARTY, type StepOf } from "../../graph/index.ts";
import { article, listed } from "../../util/index.ts";
import { wording } from "./conditions.ts";
import { possessive, type Voice, voiceOf, YOU } from "./voice.ts";

/** "Dwarf", "Speed 30" */
export function buildItems({ features, values }: Build, graph: Graph): string[] {
  const voice = voiceOf(graph, { sheetOf: YOU });
  const figures = values.map(({ stat, index, value }) => {
    const at: Formula | undefined = index === undefined ? undefined : { op: "feature", name: index };
    const name = wording.statName({ op: "stat", name: stat, index: at }, voice);
    return value.op === "flag" ? `${value.value ? "" : "not "}${name}` : `${name} ${wording.noun(value, voice)}`;
  });
  return [...features, ...figures];
}

/** "an Ogre", "1d4 × Wolf (with Tough)" */
function arrivalWords({ creature, count, build }: StepOf<"summon">, voice: Voice): string {
  const usual = indexGraph(voice.graph).creatures.get(creature)?.build;
  const known = [creature, ...(usual ? buildItems(usual, voice.graph) : [])];
  const extras = build ? buildItems(build, voice.graph).filter((item) => !known.includes(item)) : [];
  const who = count ? `${wording.operand(count, voice, true)} × ${creature}` : article(creature);
  return extras.length > 0 ? `${who} (with ${listed(extras, "and", Infinity)})` : who;
}

export function summonWords(step: StepOf<"summon">, voice: Voice): string {
  const side = step.by
    ? `${possessive(wording.noun(step.by, voice))} side`
    : step.side === PARTY
      ? "the heroes"
      : "the foes";
  return `${arrivalWords(step, voice)} ${step.count ? "join" : "joins"} ${side}`;
}

export function encounterWords({ label, steps }: StepOf<"encounter">, voice: Voice): string {
  const foes = steps.flatMap((step) => (step.do === "summon" ? [arrivalWords(step, voice)] : []));
  const named = voice.graph.encounters.some(({ name }) => name === label) ? ` (${label})` : "";
  return `the party fights ${listed(foes, "and", Infinity) || "the foes who are there"}${named}`;
}
