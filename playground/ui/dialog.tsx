import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./controls.tsx";

interface DialogProps {
  title: string;
  onClose: () => void;
  /** Called by Enter, or by a `submit` button among the actions. */
  onSubmit?: () => void;
  actions?: ComponentChildren;
  wide?: boolean;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, onClose, onSubmit, actions, wide, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing hands the focus back to whatever opened it.
    return () => element?.close();
  }, []);
  function submit(event: Event): void {
    event.preventDefault();
    onSubmit?.();
  }
  return (
    <dialog ref={dialog} class={wide ? "dialog wide" : "dialog"} aria-labelledby={heading} onCancel={onClose}>
      <form onSubmit={submit}>
        <h2 id={heading}>{title}</h2>
        <div class="dialog-body column">{children}</div>
        {actions && <div class="dialog-actions row">{actions}</div>}
        <div class="dialog-close">
          <Button look="quiet" icon="close" label="Close" onClick={onClose} />
        </div>
      </form>
    </dialog>
  );
}
