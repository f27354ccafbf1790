// The project, as signals. A pane reads them while it renders, and changes them only through this file.
//
//   stack, diagnostics   the files in play as typed, base first, and what the compiler says of them
//   lastGoodRules        the last rules without errors: { sources, options, graph, encounters }. Play and analyse these.
//                        In a worker, `rulesetToPlay(sources)` compiles them.
//   characters, scene,   read `.value`, and write with `changeProject`. They are saved, so keep them plain JSON.
//   savedGame            Another tab or another project can change them too, so subscribe rather than copy.
//   editFile             writes a rules file
//
// `navigation.ts` has the open file, the cursor and `reveal(span)`; `workers/task.ts` runs work off the page's thread.
import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { type Diagnostic, findBundled, type Project, type Setup, type Source } from "../engine/page.ts";
import {
  freeName,
  newHouseFile,
  newProject,
  setupOf,
  stackOf,
  withBasesSkimmed,
  withGame,
  withSetup,
} from "../model/files.ts";
import { optionsFor } from "../model/options.ts";
import type { Compiler, WorkingRules } from "../workers/compile.worker.ts";
import { Task } from "../workers/task.ts";

export interface RulesInPlay {
  sources: Source[];
  /** Each is written `[Name] = value`. */
  options: string[];
}

export const project = signal<Project>(newProject());

export function changeProject(parts: Partial<Project>): void {
  project.value = { ...project.peek(), ...parts };
}

export const game = computed(() => project.value.game);
export const ownFiles = computed(() => project.value.files);
export const setups = computed(() => project.value.setups);
export const setup = computed(() => setupOf(project.value, game.value));
export const characters = computed(() => project.value.characters);
export const scene = computed(() => {
  const linked = project.value.scene;
  return setup.value.scene ?? ((linked?.game ?? game.value) === game.value ? linked : undefined);
});
export const savedGame = computed(() => project.value.play);

export const chooseGame = (name: string): void => changeProject(withGame(project.peek(), name));
export const changeSetup = (parts: Partial<Setup>): void =>
  changeProject(withSetup(project.peek(), { ...setup.peek(), ...parts }));

export function setHouseRule(name: string, on: boolean): void {
  changeSetup({ houseRules: [...setup.peek().houseRules.filter((one) => one !== name), ...(on ? [name] : [])] });
}

/** A bundled file is edited as a copy, which goes again once it matches the original. */
export function editFile(name: string, text: string): void {
  const own = ownFiles.peek();
  const all = own.some((file) => file.name === name) ? own : [...own, { name, text }];
  const edited = text === findBundled(name)?.text ? [] : [{ name, text }];
  changeProject({ files: all.flatMap((file) => (file.name === name ? edited : [file])) });
}

/** Adds a file on top of the house rules, and returns the name that it got. */
export function addHouseRule(wanted: string, text: string): string {
  const name = freeName(ownFiles.peek(), wanted);
  editFile(name, text);
  setHouseRule(name, true);
  return name;
}

/** The name of the topmost house rule that is the project's own. One is made if there is none. */
export function topHouseRuleFile(): string {
  const { name, text } = newHouseFile(project.peek());
  return setup.peek().houseRules.findLast((one) => !findBundled(one)) ?? addHouseRule(name, text);
}

/** Keeps a list's identity for as long as its items are the same, so that nothing is worked out again. */
function stableList<T>(make: () => T[], same: (one: T, other: T | undefined) => boolean): ReadonlySignal<T[]> {
  let last: T[] = [];
  return computed(() => {
    const next = make();
    if (next.length !== last.length || !next.every((item, index) => same(item, last[index]))) last = next;
    return last;
  });
}

const sameSource = (one: Source, other?: Source): boolean => one.name === other?.name && one.text === other.text;

export const stack = stableList(() => stackOf(ownFiles.value, [game.value, ...setup.value.houseRules]), sameSource);

const compiler = new Task<Compiler, { sources: Source[]; diagnostics: Diagnostic[]; working?: WorkingRules }>(
  () => new Worker(new URL("../workers/compile.worker.ts", import.meta.url), { type: "module" }),
  { graceMs: 5000 },
);
const compiled = signal<{ sources: Source[]; working: WorkingRules; setup: Setup } | undefined>(undefined);

/** Another project takes the place of this one, and has no working rules until its own have compiled. */
export function replaceProject(opened: Project): void {
  batch(() => {
    project.value = opened;
    compiled.value = undefined;
  });
}

/** Whether `diagnostics` are those of the current text. */
export const isChecked = computed(() => compiler.answer.value?.sources === stack.value);
export const diagnostics = computed(() => compiler.errors.value ?? compiler.answer.value?.diagnostics ?? []);
export const isBroken = computed(() => diagnostics.value.some(({ severity }) => severity === "error"));

export async function whenChecked(): Promise<void> {
  let stop = (): void => undefined;
  await new Promise<void>((done) => (stop = compiler.running.subscribe((running) => running || done())));
  stop();
}

/** Starts the checker's worker while the project opens, and from then on has it check every edit. */
export async function checkOnEdit(opening: Promise<void>): Promise<void> {
  compiler.prepare();
  await opening;
  effect(() => {
    const sources = stack.value;
    compiler.run(async (worker) => ({ ...(await worker.compile(withBasesSkimmed(sources))), sources }));
  });
}

effect(() => {
  const { working, sources } = compiler.answer.value ?? {};
  if (working && sources === stack.value) compiled.value = { sources, working, setup: setup.value };
});

const goodSources = computed(() => compiled.value?.sources);
const workingRules = computed(() => compiled.value?.working);
const goodOptions = stableList(
  () => (compiled.value ? optionsFor(compiled.value.working.graph, compiled.value.setup.options) : []),
  Object.is,
);

export const lastGoodRules = computed<(RulesInPlay & WorkingRules) | undefined>(
  () =>
    goodSources.value &&
    workingRules.value && { sources: goodSources.value, options: goodOptions.value, ...workingRules.value },
);
