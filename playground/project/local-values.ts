// Small facts that are no part of a project, such as which one was last open. The page works without them.

export function readLocal(name: string, from: "tab" | "browser" = "browser"): string | undefined {
  try {
    return (from === "tab" ? sessionStorage : localStorage).getItem(`houserule/${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Writes for this tab and for the whole browser. Without a value, the entry is removed. */
export function writeLocal(name: string, value?: string): void {
  try {
    for (const place of [sessionStorage, localStorage]) {
      if (value === undefined) place.removeItem(`houserule/${name}`);
      else place.setItem(`houserule/${name}`, value);
    }
  } catch {
    // Storage is blocked or full, which saving the project reports.
  }
}
