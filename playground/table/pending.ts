import { useSignal, useSignalEffect } from "@preact/signals";
import { isTableBusy } from "./game.ts";

/** A control's value as last set, until the table has answered, so that the control does not spring back meanwhile. */
export function usePending<Value>(actual: Value, send: (to: Value) => void): [Value, (to: Value) => void] {
  const pending = useSignal<{ to: Value } | undefined>(undefined);
  useSignalEffect(() => {
    if (!isTableBusy.value) pending.value = undefined;
  });
  function set(to: Value): void {
    send(to);
    if (isTableBusy.peek()) pending.value = { to };
  }
  return [pending.value ? pending.value.to : actual, set];
}
