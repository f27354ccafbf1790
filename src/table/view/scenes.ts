// Parts the log into scenes: each fight, each rest, and what lies between them.
import type { Snapshot } from "../../data/index.ts";
import { unnumbered } from "../../graph/index.ts";
import { append, listed } from "../../util/index.ts";
import { foesIn } from "../state/party.ts";

export interface SceneView {
  title: string;
  /** The position in the log of its first entry. It runs up to the next scene's. */
  start: number;
  /** How its fight or adventure ended, as a sentence. */
  result?: string;
}

export class Scenes {
  readonly all: SceneView[] = [];
  /** The title of the scene that the GM's next move opens, if the last scene is over. */
  private interlude?: string;

  /** A scene in which nothing happened gives way to the new one. */
  open(title: string, start: number): void {
    const last = this.all.at(-1);
    if (last?.start === start && last.result === undefined) this.all.pop();
    this.all.push({ title, start });
    this.interlude = undefined;
  }

  close(interlude: string, result?: string): void {
    const last = this.all.at(-1);
    if (last && result !== undefined) last.result = result;
    this.interlude = interlude;
  }

  openInterlude(start: () => number): void {
    const last = this.all.at(-1);
    const isOpenAlready = last?.title === this.interlude && last?.result === undefined;
    if (this.interlude !== undefined && !isOpenAlready) this.open(this.interlude, start());
  }
}

/** The name of the adventure or the encounter, or else such as "Against 3 Bandit and Ogre". */
export function openingTitle(snapshot: Snapshot): string {
  if (snapshot.adventure) return snapshot.adventure.name;
  if (!snapshot.fight || snapshot.fight.end) return snapshot.encounter ?? "At the table";
  const namesakes = new Map<string, string[]>();
  for (const name of foesIn(snapshot)) append(namesakes, unnumbered(name), name);
  const foes = [...namesakes].map(([name, { length }]) => (length > 1 ? `${length} ${name}` : name));
  return snapshot.encounter ?? (foes.length > 0 ? `Against ${listed(foes, "and", 4)}` : "A fight");
}
