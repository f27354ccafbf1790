// Checks who is to play well, and without which actions.
import type { Graph, Scene } from "../../graph/index.ts";
import { closest, fail, keyOf } from "../../syntax/index.ts";
import { listed } from "../../util/index.ts";
import type { BestRequest } from "../requests.ts";

/** The sides that play well, with the one whose chance is reported first. */
export function bestSides(best: NonNullable<BestRequest["best"]>, { cast }: Scene): number[] {
  const sides = [...new Set(cast.map(({ side }) => side))];
  if (best === "all" && sides.length > 2)
    fail({
      code: "too-many-sides",
      message: `With ${sides.length} sides there is no one best play for all, since two can gang up on a third.`,
      hint: "Name one side to play its best, such as 1.",
    });
  if (best !== "all" && !sides.includes(best))
    fail({
      code: "bad-figure",
      message: `There is no side ${best} to play its best.`,
      hint: `Give ${listed([...sides.map(String), "all"])}.`,
    });
  return best === "all" ? sides : [best];
}

/** The scene with some sides barred from the actions of these names. */
export function withoutActions(graph: Graph, scene: Scene, sides: number[], names: readonly string[] = []): Scene {
  const known = graph.happenings.filter(({ sort, removed }) => sort === "action" && !removed).map(({ name }) => name);
  const actions = names.map((name) => {
    const found = known.find((action) => keyOf(action) === keyOf(name.trim().replace(/^\[(.*)\]$/, "$1")));
    if (found !== undefined) return found;
    const meant = closest(name, known);
    const hint = meant
      ? `Did you mean ${meant}?`
      : known.length > 0
        ? `There ${known.length > 1 ? "are" : "is"} ${listed(known, "and")}.`
        : "These rules have no actions.";
    return fail({ code: "unknown-name", message: `There is no action called ${name}.`, hint });
  });
  return actions.length > 0
    ? { ...scene, barred: { sides, actions: [...(scene.barred?.actions ?? []), ...actions] } }
    : scene;
}
