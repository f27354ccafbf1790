import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { lastGoodRules, isBroken } from "../state/project.ts";
import { Button } from "../ui/controls.tsx";
import { announce, withdraw } from "../ui/messages.tsx";

const TITLES = { trait: "New trait", race: "New race", rule: "New house rule" };

/** The three forms, whose code is fetched when one is first opened. */
export function FormButtons(): JSX.Element {
  const dialog = useSignal<JSX.Element | undefined>(undefined);
  async function open(purpose: keyof typeof TITLES): Promise<void> {
    const refuse = (text: string): void => announce("editor", { tone: "warning", text });
    withdraw("editor");
    const loaded = await import("./form-dialog.tsx").catch(() => undefined);
    const graph = lastGoodRules.peek()?.graph;
    if (!loaded) return refuse("The form could not be loaded. Reload the page while online.");
    if (!graph || isBroken.peek())
      return refuse("The rules have errors. Mend those first, so that the form can read them.");
    const close = (): void => (dialog.value = undefined);
    dialog.value = <loaded.FormDialog title={TITLES[purpose]} purpose={purpose} graph={graph} onClose={close} />;
  }
  return (
    <div class="row form-buttons">
      {(["trait", "race", "rule"] as const).map((purpose) => (
        <Button
          key={purpose}
          small
          icon="plus"
          disabled={!lastGoodRules.value && !isBroken.value}
          onClick={() => void open(purpose)}
        >
          {TITLES[purpose]}
        </Button>
      ))}
      {dialog.value}
    </div>
  );
}
