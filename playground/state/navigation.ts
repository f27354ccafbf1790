// What is on show. None of it is part of the project.
import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { findBundled, type Source, type Span } from "../engine/page.ts";
import { stack } from "./project.ts";

const RULES_VIEWS = ["write", "shelf", "game"] as const;
const RESULTS_VIEWS = ["changes", "table", "odds", "compare", "balance", "sweep", "graph", "help"] as const;
export type RulesView = (typeof RULES_VIEWS)[number];
export type ResultsView = (typeof RESULTS_VIEWS)[number];

const savedViews: Partial<Record<string, unknown>> = history.state ?? {};

export const rulesView = signal<RulesView>(RULES_VIEWS.find((view) => view === savedViews.rules) ?? "write");
export const resultsView = signal<ResultsView>(RESULTS_VIEWS.find((view) => view === savedViews.results) ?? "changes");
/** A phone shows one of the two halves at a time. */
export const phoneHalf = signal<"rules" | "results">(savedViews.front === "rules" ? "rules" : "results");
export const rulesHidden = signal(savedViews.hidden === true);

/** Writes into this entry of the tab's history, which is there again after a reload or Back. */
export function writeHistoryState(values: Record<string, string> = {}): void {
  const views = {
    rules: rulesView.value,
    results: resultsView.value,
    front: phoneHalf.value,
    hidden: rulesHidden.value,
  };
  try {
    history.replaceState({ ...history.state, ...views, ...values }, "");
  } catch {
    // Safari refuses when an arrow key is held down on the tabs.
  }
}

export function readHistoryState(name: string): string | undefined {
  const note: unknown = history.state?.[name];
  return typeof note === "string" ? note : undefined;
}

// A reload comes back to the same views, which matters most in the middle of a fight.
effect(() => writeHistoryState());

function media(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => (matches.value = list.matches));
  return matches;
}

export const isPhone = media("(max-width: 820px)");
export const isDark = media("(prefers-color-scheme: dark)");

export const isTabVisible = signal(!document.hidden);
document.addEventListener("visibilitychange", () => (isTabVisible.value = !document.hidden));

export const isViewShown = (view: ResultsView): boolean =>
  resultsView.value === view && (!isPhone.value || phoneHalf.value === "results");

export const isRulesViewShown = (view: RulesView): boolean =>
  rulesView.value === view && (isPhone.value ? phoneHalf.value === "rules" : !rulesHidden.value);

export function showRules(view: RulesView): void {
  batch(() => {
    rulesView.value = view;
    phoneHalf.value = "rules";
    rulesHidden.value = false;
  });
}

export function showResults(view: ResultsView): void {
  batch(() => {
    resultsView.value = view;
    phoneHalf.value = "results";
  });
}

const chosenFile = signal("");

/** The file in the editor: one of the stack, and the topmost of the project's own until another is chosen. */
export const openFile = computed<Source | undefined>(
  () =>
    stack.value.find(({ name }) => name === chosenFile.value) ??
    stack.value.findLast(({ name }) => !findBundled(name)) ??
    stack.value.at(-1),
);

export function showFile(name: string): void {
  batch(() => {
    chosenFile.value = name;
    showRules("write");
  });
}

/** The span that the editor is asked to show. Each request is a new object, so that a repeated one is noticed. */
export const revealRequest = signal<Span | undefined>(undefined);

/** Where the caret is. The editor sets it, and the rule graph follows it. */
export const cursor = signal<{ file: string; offset: number } | undefined>(undefined);

export const canReveal = ({ file }: Span): boolean => stack.value.some(({ name }) => name === file);

export function reveal(span: Span): void {
  if (!canReveal(span)) return;
  batch(() => {
    showFile(span.file);
    revealRequest.value = { ...span };
  });
}
