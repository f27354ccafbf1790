// The first step of a comparison, which is quick enough to follow the typing.
import { computed, signal } from "@preact/signals";
import { proxy } from "comlink";
import type { Change } from "../engine/page.ts";
import { Task, type TaskJob } from "../workers/task.ts";
import type { MainRollsApi } from "./main-rolls.worker.ts";
import type { VariantSources } from "./variants.ts";

/** Drawing holds up the page, so changes that are found in quick succession are drawn together. */
const REDRAW_MS = 250;

export type ComparedNames = readonly [before: string, after: string];

export interface ComparedPair {
  before: VariantSources;
  after: VariantSources;
  names: ComparedNames;
  /** Says what is compared, where the names alone do not. */
  question?: string;
}

interface MainRolls {
  of: ComparedPair;
  changes: Change[];
}

export class MainRollsTask extends Task<MainRollsApi, MainRolls> {
  private readonly found = signal<MainRolls | undefined>(undefined);
  /** The last answer. Until there is one, it is the changes that have been found so far. */
  readonly shown = computed(() => this.answer.value ?? this.found.value);

  constructor() {
    super(() => new Worker(new URL("main-rolls.worker.ts", import.meta.url), { type: "module" }), { graceMs: 2000 });
  }

  jobFor(of: ComparedPair): TaskJob<MainRollsApi, MainRolls> {
    return async (worker) => {
      const changes: Change[] = [];
      let shownAt = -Infinity;
      const show = (change: Change): void => {
        changes.push(change);
        if (performance.now() - shownAt < REDRAW_MS) return;
        shownAt = performance.now();
        this.found.value = { of, changes: [...changes] };
      };
      return { of, changes: await worker.compare(of.before, of.after, this.answer.peek() ? undefined : proxy(show)) };
    };
  }
}
