// A `Task` runs jobs in a worker of its own, and keeps the answer of only the latest:
//
//   const task = new Task<Api, Odds>(() => new Worker(new URL("my.worker.ts", import.meta.url), { type: "module" }));
//   task.run((worker, onProgress) => worker.odds(sources, request, onProgress));
//
// Then render `task.answer`, `task.errors` and `<Progress task={task} />`. The worker calls `serve(api)`.
import { batch, signal, untracked } from "@preact/signals";
import { proxy, type Remote, wrap } from "comlink";
import { type Diagnostic, RulesError } from "../engine/page.ts";
import "./errors.ts";

export type OnProgress = (done: number, total: number) => void;
export type TaskJob<Api, Answer> = (worker: Remote<Api>, onProgress: OnProgress) => Promise<Answer>;

export function diagnosticsOf(error: unknown): Diagnostic[] {
  if (error instanceof RulesError) return error.diagnostics;
  reportError(error);
  const message = `Houserule itself went wrong: ${error instanceof Error ? error.message : String(error)}`;
  return [{ severity: "error", code: "internal", message, hint: "Your work is safe. Try reloading the page." }];
}

export class Task<Api, Answer> {
  /** The last good answer. It stays while newer work runs or fails. */
  readonly answer = signal<Answer | undefined>(undefined);
  /** Why the latest request failed, if it did. */
  readonly errors = signal<Diagnostic[] | undefined>(undefined);
  readonly running = signal(false);
  /** The latest request has not been answered: it is running, has failed or was stopped. */
  readonly outdated = signal(false);
  /** From 0 to 1, if the work reports it. */
  readonly progress = signal<number | undefined>(undefined);

  private readonly start: () => Worker;
  private readonly graceMs: number;
  private readonly interrupt?: (remote: Remote<Api>) => void;
  private thread?: { worker: Worker; remote: Remote<Api> };
  private current?: TaskJob<Api, Answer>;
  private next?: TaskJob<Api, Answer>;
  private debounceTimer?: ReturnType<typeof setTimeout>;
  private graceTimer?: ReturnType<typeof setTimeout>;

  /**
   * Starting a worker is slow, so outdated work gets `graceMs` milliseconds to end before its worker is stopped. With
   * `interrupt`, the worker is told to drop that work instead, and keeps what it has learnt.
   */
  constructor(
    start: () => Worker,
    { graceMs = 600, interrupt }: { graceMs?: number; interrupt?: (remote: Remote<Api>) => void } = {},
  ) {
    this.interrupt = interrupt;
    this.start = start;
    this.graceMs = graceMs;
  }

  /**
   * Starts the worker, and has it do ahead of time what a job will need. Nothing waits on this, and a failure is left
   * for that job to meet.
   */
  prepare(work?: (worker: Remote<Api>) => Promise<unknown>): void {
    const { remote } = (this.thread ??= this.startWorker());
    work?.(remote).catch(() => undefined);
  }

  /** With a `delay`, the job starts only if no other follows within that many milliseconds. */
  run(job: TaskJob<Api, Answer>, delay = 0): void {
    this.next = job;
    batch(() => {
      this.running.value = true;
      this.outdated.value = true;
      this.progress.value = undefined;
    });
    clearTimeout(this.debounceTimer);
    if (delay > 0) this.debounceTimer = setTimeout(() => this.begin(), delay);
    else this.begin();
  }

  private begin(): void {
    this.debounceTimer = undefined;
    if (!this.current) return this.advance();
    this.graceTimer ??= setTimeout(() => {
      this.stopWorker();
      this.advance();
    }, this.graceMs);
  }

  cancel(): void {
    this.next = undefined;
    if (this.current) this.stopWorker();
    this.advance();
  }

  private stopWorker(): void {
    if (this.thread && this.interrupt) return this.interrupt(this.thread.remote);
    this.thread?.worker.terminate();
    this.thread = undefined;
  }

  private startWorker(): { worker: Worker; remote: Remote<Api> } {
    const worker = this.start();
    worker.addEventListener("error", ({ message }) => {
      if (this.thread?.worker !== worker) return;
      this.cancel();
      worker.terminate();
      this.thread = undefined;
      this.errors.value = diagnosticsOf(new Error(message || "a part of the page could not be loaded."));
    });
    return { worker, remote: wrap<Api>(worker) };
  }

  private advance(): void {
    clearTimeout(this.graceTimer);
    this.current = undefined;
    this.graceTimer = undefined;
    const job = this.next;
    this.running.value = job !== undefined;
    if (!job || this.debounceTimer !== undefined) return;
    this.current = job;
    this.next = undefined;
    const { remote } = (this.thread ??= this.startWorker());
    const isLatest = (): boolean => this.current === job && !this.next;
    const finish = (publish: () => void): void =>
      batch(() => {
        if (isLatest()) publish();
        if (this.current === job) this.advance();
      });
    const onProgress: OnProgress = (done, total) => {
      if (isLatest() && total > 0) this.progress.value = done / total;
    };
    untracked(() => job(remote, proxy(onProgress))).then(
      (answer) =>
        finish(() => {
          this.answer.value = answer;
          this.errors.value = undefined;
          this.outdated.value = false;
        }),
      (error: unknown) => finish(() => (this.errors.value = diagnosticsOf(error))),
    );
  }
}
