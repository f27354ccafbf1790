import { computed, effect, signal } from "@preact/signals";
import { wrap } from "comlink";
import type { Span } from "../src/graph/graph.ts";
import { findBundled } from "../src/play/bundled.ts";
import type { Diagnostic } from "../src/syntax/diagnostic.ts";
import type { Source } from "../src/syntax/source.ts";
import type { Engine, Menu } from "./engine.worker.ts";
import { type Game, GAMES, houseFileOf, houseTextOf } from "./games.ts";

const STORED = "houserule/1/";
const VERIFY_DELAY = 400;

const startEngine = () => wrap<Engine>(new Worker(new URL("engine.worker.ts", import.meta.url), { type: "module" }));
export const engine = startEngine();
/** Examples have a worker of their own, so that they never hold up a roll. */
const verifier = startEngine();

export const unsaved = signal(false);

function stored(key: string): string | undefined {
  try {
    return localStorage.getItem(STORED + key) ?? undefined;
  } catch {
    return undefined;
  }
}

function store(key: string, text: string | undefined): void {
  try {
    if (text === undefined) localStorage.removeItem(STORED + key);
    else localStorage.setItem(STORED + key, text);
    unsaved.value = false;
  } catch {
    unsaved.value = true;
  }
}

export const game = signal<Game>(GAMES.find(({ name }) => name === stored("game")) ?? GAMES[0]);
export const openFile = signal(game.value.name);
/** Where the editor is asked to go. */
export const wanted = signal<Span | undefined>(undefined);
const edits = signal(new Map<string, string>());

export const originalOf = (name: string): string =>
  findBundled(name)?.text ?? houseTextOf(GAMES.find((one) => houseFileOf(one) === name) ?? game.value);

export const files = computed<Source[]>(() =>
  [...game.value.files, houseFileOf(game.value)].map((name) => ({
    name,
    text: edits.value.get(name) ?? stored(`file/${name}`) ?? originalOf(name),
  })),
);

export function edit(name: string, text: string): void {
  store(`file/${name}`, text === originalOf(name) ? undefined : text);
  edits.value = new Map(edits.value).set(name, text);
}

// Another tab's edits are taken up, rather than overwritten by the next keystroke here.
addEventListener("storage", () => (edits.value = new Map()));

export function chooseGame(name: string): void {
  game.value = GAMES.find((one) => one.name === name) ?? GAMES[0];
  openFile.value = game.value.name;
  menu.value = undefined;
  store("game", game.value.name);
}

export function goTo(span: Span): void {
  if (!files.value.some(({ name }) => name === span.file)) return;
  openFile.value = span.file;
  wanted.value = { ...span };
}

const compiled = signal<{ files: Source[]; diagnostics: Diagnostic[] } | undefined>(undefined);
const verified = signal<(Awaited<ReturnType<Engine["verify"]>> & { files: Source[] }) | undefined>(undefined);
/** From the last rules that had no errors. */
export const menu = signal<Menu | undefined>(undefined);

export const examples = computed(() => (verified.value?.files === files.value ? verified.value : undefined));
export const isChecked = computed(() => compiled.value?.files === files.value);
export const problems = computed(() => [...(compiled.value?.diagnostics ?? []), ...(examples.value?.findings ?? [])]);

/** Runs `work` on the latest files, one run at a time, so that typing never builds a backlog. */
function whenFilesChange(delay: number, work: (current: Source[]) => Promise<void>): void {
  let running = Promise.resolve();
  effect(() => {
    const current = files.value;
    const timer = setTimeout(
      () => (running = running.then(() => (current === files.value ? work(current) : undefined)).catch(reportError)),
      delay,
    );
    return () => clearTimeout(timer);
  });
}

whenFilesChange(0, async (current) => {
  const result = await engine.compile(current);
  if (current !== files.value) return;
  compiled.value = { files: current, diagnostics: result.diagnostics };
  menu.value = result.menu ?? menu.value;
});
whenFilesChange(VERIFY_DELAY, async (current) => {
  verified.value = { ...(await verifier.verify(current)), files: current };
});
