// Which rules never fire in many plays of a scene, and the condition that most often stood in the way.
import { linkProgram } from "../../codegen/index.ts";
import { seededDice } from "../../dice/index.ts";
import { alwaysHeld, type Feature, type Graph, type Hook, type Scene } from "../../graph/index.ts";
import { Playthrough } from "../../play/index.ts";
import { article, listed } from "../../util/index.ts";
import type { IdleRules } from "../answers.ts";
import { seedOfRun } from "../evaluator.ts";
import { featuresOf } from "./tactics.ts";

/** For a cast of up to four. A larger cast gets fewer. */
const FIGHTS = 100;
/** Explained play is slow, and a few fights are enough to give the reasons. */
const EXPLAINED = 3;

/** Such as `Hit on an ally`. */
function watchedBy({ happening, by, on }: Hook): string {
  const whom = (word: string, [only, another]: Hook["by"] = []): string =>
    another === undefined && only !== undefined && only !== "me" && only !== "anyone"
      ? ` ${word} ${article(only)}`
      : "";
  return happening + whom("by", by) + whom("on", on);
}

/** It looks at the features that the cast holds, and at the rules that watch anything in the scene. */
export function idleRules(graph: Graph, scene: Scene, seed: string, most = FIGHTS): IdleRules {
  const program = linkProgram(graph, scene, { automatic: true });
  const fights = Math.ceil(most / Math.max(1, scene.cast.length / 4) ** 2);
  const fired = new Set<Hook["span"]>();
  const reasons = new Map<Hook["span"], Map<string, number>>();
  const onHook = (line: Hook["span"], whyNot?: string): void => {
    if (whyNot === undefined) return void fired.add(line);
    const counts = reasons.get(line) ?? new Map<string, number>();
    reasons.set(line, counts.set(whyNot, (counts.get(whyNot) ?? 0) + 1));
  };
  for (let run = 0; run < fights; run++) {
    const playthrough = new Playthrough(program, seededDice(seedOfRun(seed, run)), { explained: run < EXPLAINED });
    playthrough.machine.onHook = onHook;
    playthrough.play();
  }
  const watching = program.stats.layout.reach.hooks.map(({ feature }) => feature).filter(alwaysHeld);
  // A hook that only forbids something has nothing to run.
  const running = ({ hooks }: Feature): Hook[] =>
    hooks.filter(({ steps, timing }) => steps.length > 0 || timing === "instead");
  const reasonFor = (feature: Feature): string => {
    const [commonest] = running(feature)
      .flatMap(({ span }) => [...(reasons.get(span) ?? [])])
      .sort(([, a], [, b]) => b - a);
    return commonest?.[0] ?? `there is no ${listed([...new Set(running(feature).map(watchedBy))])} for it to act on`;
  };
  const rules = [...new Set([...scene.cast.flatMap((member) => featuresOf(member, graph)), ...watching])]
    .filter((feature) => running(feature).length > 0 && !running(feature).some(({ span }) => fired.has(span)))
    .map((feature) => ({ name: feature.name, kind: feature.kind, reason: reasonFor(feature) }));
  return { fights, rules };
}
