import { showResults } from "../state/navigation.ts";
import { sessionSignal } from "../ui/session-signal.ts";

/** The page of the manual that Help shows, by the stem of its file, and the heading to scroll to. */
export const helpPlace = sessionSignal<{ page: string; heading?: string }>("help", { page: "cheat-sheet" });

export function showHelp(page: string, heading?: string): void {
  helpPlace.value = { page, heading };
  showResults("help");
}
