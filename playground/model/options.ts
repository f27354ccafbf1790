import type { Graph, Setup } from "../engine/page.ts";

/** An option that these rules lack, or that has changed its sort, is kept in the project but not passed on. */
export const optionsFor = ({ stats }: Graph, options: Setup["options"]): string[] =>
  Object.entries(options).flatMap(([name, value]) => {
    const sort = typeof value === "number" ? "number" : "flag";
    if (!stats.some((stat) => stat.role === "option" && stat.name === name && stat.sort === sort)) return [];
    return [`[${name}] = ${typeof value === "number" ? value : value ? "yes" : "no"}`];
  });
