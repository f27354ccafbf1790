import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { FormPurpose } from "../engine/page.ts";
import { lastGoodRules, isBroken, whenChecked } from "../state/project.ts";
import { Button } from "../ui/controls.tsx";
import { withdraw } from "../ui/messages.tsx";
import type { FormRequest } from "./form-dialog.tsx";
import { warn } from "./own-rules.ts";

const TITLES: Record<FormPurpose, string> = {
  rule: "New house rule",
  trait: "New trait",
  race: "New race",
  creature: "New creature",
  encounter: "New prepared encounter",
  table: "New random table",
};

const dialog = signal<JSX.Element | null>(null);

export const OpenForm = (): JSX.Element | null => dialog.value;

/** The forms' code is fetched when one is first opened. */
export async function openForm(request: FormRequest): Promise<void> {
  withdraw("editor");
  const loaded = await import("./form-dialog.tsx").catch(() => undefined);
  // The game may have been chosen a moment ago.
  await whenChecked();
  const graph = lastGoodRules.peek()?.graph;
  if (!loaded) return warn("The form could not be loaded. Reload the page while online.");
  if (!graph || (isBroken.peek() && !request.replaces))
    return warn("The rules have errors. Mend those first, so that the form can read them.");
  dialog.value = <loaded.FormDialog {...request} graph={graph} onClose={() => (dialog.value = null)} />;
}

export function FormButtons({ purposes }: { purposes: readonly FormPurpose[] }): JSX.Element {
  return (
    <div class="row form-buttons">
      {purposes.map((purpose) => (
        <Button
          key={purpose}
          small
          icon="plus"
          disabled={!lastGoodRules.value && !isBroken.value}
          onClick={() => void openForm({ title: TITLES[purpose], purpose })}
        >
          {TITLES[purpose]}
        </Button>
      ))}
    </div>
  );
}
