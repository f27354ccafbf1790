import type { JSX } from "preact";
import { isBroken } from "../state/project.ts";
import { Button, Notice } from "../ui/controls.tsx";
import { isBehindEditor, swap, swapWanted, undo } from "./game.ts";
import type { TableState } from "./table.worker.ts";

/** Says whether the table plays the editor's rules, and offers a swap or its undoing. */
export function SwapNotice({ state: { losses, saved, view } }: { state: TableState }): JSX.Element | null {
  if (isBroken.value) return <Notice tone="warning">The rules have errors, so the table keeps those that work.</Notice>;
  if (!isBehindEditor.value) {
    if (saved.moves.at(-1)?.do !== "swap") return null;
    return (
      <Notice
        tone="good"
        actions={
          <Button small icon="undo" onClick={undo}>
            Undo the swap
          </Button>
        }
      >
        Play goes on under the new rules.
      </Notice>
    );
  }
  if (swapWanted.value && !view.atRest) return <Notice>The new rules will come in once this action is over.</Notice>;
  if (!losses)
    return (
      <Notice
        actions={
          <Button small onClick={() => (swapWanted.value = true)}>
            Swap in the new rules
          </Button>
        }
      >
        This game is being played under earlier rules.
      </Notice>
    );
  return (
    <Notice
      tone="warning"
      actions={
        <Button small onClick={() => swap(true)}>
          Swap anyway
        </Button>
      }
    >
      <strong>The new rules are not in play yet, as not everything can carry over.</strong>
      <ul class="losses" tabIndex={0} aria-label="What cannot carry over">
        {losses.map((loss) => (
          <li key={loss}>{loss}</li>
        ))}
      </ul>
    </Notice>
  );
}
