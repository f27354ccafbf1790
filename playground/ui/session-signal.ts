import { type Signal, signal } from "@preact/signals";

/** A signal that outlasts a reload of this tab. It holds plain JSON, and nothing that is part of the user's work. */
export function sessionSignal<Value>(name: string, initial: Value): Signal<Value> {
  const key = `houserule/view/${name}`;
  const state = signal(initial);
  try {
    const stored = sessionStorage.getItem(key);
    if (stored !== null) state.value = JSON.parse(stored) as Value;
  } catch {
    // Storage is blocked, so the view starts as usual.
  }
  state.subscribe((value) => {
    try {
      sessionStorage.setItem(key, JSON.stringify(value));
    } catch {
      // Storage is blocked or full, which the project's own notice tells.
    }
  });
  return state;
}
