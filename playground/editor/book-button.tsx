import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { lastGoodRules } from "../state/project.ts";
import { Button } from "../ui/controls.tsx";
import { announce } from "../ui/messages.tsx";

export function BookButton(): JSX.Element {
  const dialog = useSignal<JSX.Element | undefined>(undefined);
  async function open(): Promise<void> {
    const loaded = await import("./book-dialog.tsx").catch(() => undefined);
    if (loaded) dialog.value = <loaded.BookDialog onClose={() => (dialog.value = undefined)} />;
    else announce("editor", { tone: "warning", text: "Printing could not be loaded. Reload the page while online." });
  }
  return (
    <>
      <Button small icon="book" disabled={!lastGoodRules.value} onClick={() => void open()}>
        Print for the table
      </Button>
      {dialog.value}
    </>
  );
}
