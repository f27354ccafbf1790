// Warns of a hook on harm, in a game where one blow can do harm twice, as a critical does. A hook starts the second
// harm, so it has none of the blow's tags: "if it damages" misses it, and a plain bonus counts twice.
import { calledIn, formulasIn, type Graph, type Hook, indexGraph, stepsIn, tagsReadIn } from "../../graph/index.ts";
import { quoteName, type Report } from "../report.ts";

/** The blow that does `harm`, and the test or event by which a hook of the game does it again. */
function secondBlowOf(harm: string, graph: Graph): { blow: string; cause: string } | undefined {
  const { happenings } = indexGraph(graph);
  const calls = (name: string, callee: string): boolean => calledIn(happenings.get(name)).includes(callee);
  const blows = graph.happenings.map(({ name }) => name).filter((name) => calls(name, harm));
  for (const { timing, happening, steps, layer } of graph.features.flatMap(({ hooks }) => hooks)) {
    if (timing !== "after" || layer === graph.sources.length - 1) continue;
    const test = calledIn(steps).find((name) => happenings.get(name)?.sort === "test" && calls(name, harm));
    if (test !== undefined && blows.includes(happening)) return { blow: happening, cause: test };
    const blow = calledIn(steps).includes(harm) ? blows.find((name) => calls(name, happening)) : undefined;
    if (blow !== undefined) return { blow, cause: happening };
  }
  return undefined;
}

/** `vital` are the tracks that decide whether a creature is Out. */
export function warnOfSecondBlow(hook: Hook, graph: Graph, vital: readonly string[], report: Report): void {
  const { happening, condition, steps, gate, span } = hook;
  const event = indexGraph(graph).happenings.get(happening);
  const [track] = stepsIn(event).flatMap((step) =>
    step.do === "write" && step.operation === "subtract" && vital.includes(step.track.name) ? [step.track.name] : [],
  );
  const second = event?.sort === "event" && track !== undefined ? secondBlowOf(happening, graph) : undefined;
  const tags = tagsReadIn(condition);
  if (!second || track === undefined || tags.includes(second.cause)) return;
  const twice = `One ${second.blow} can do a second ${happening}, by a ${second.cause}`;
  const isAboutAllHarm =
    formulasIn(hook).some((part) => part.op === "part" && part.part === "value") ||
    steps.some((step) => step.do === "prevent" || (step.do === "modify" && step.operation === "at most"));
  if (tags.length > 0 && isAboutAllHarm)
    report.warn(
      span,
      "other-ways",
      `${twice}. That one is not tagged ${tags[0]}, so this hook misses it.`,
      `A hook on \`loses ${quoteName(track)}\` or \`wounds\` sees both, with the tags: see \`houserule show recipes ${second.cause}\`. If the first alone is meant, add \`and not ${quoteName(second.cause)}\`.`,
    );
  if (tags.length === 0 && !gate.frequency && steps.some((step) => step.do === "modify" && step.operation === "add"))
    report.warn(
      span,
      "catches-more",
      `${twice}, and this would add to both.`,
      `To add to the first alone, write \`if ${quoteName(second.blow)}\`.`,
    );
}
