// Features that are held several at a time. Each is a threshold on the track that counts its kind.
import type { Feature, Graph, Stat } from "../../graph/index.ts";

/** The track that says how many of a feature a creature has, if they are counted. */
export function counterOf({ stats }: Graph, { kind, threshold }: Feature): Stat | undefined {
  const read = threshold?.op === "compare" && threshold.left.op === "stat" ? threshold.left.name : undefined;
  return stats.find(({ name, role, rates, per }) => name === read && role === "track" && rates && per === kind);
}
