import { useSignal, useSignalEffect } from "@preact/signals";
import { isRulesViewShown, type RulesView } from "../state/navigation.ts";
import { stack } from "../state/project.ts";

/**
 * The language service's latest answer. It is asked again when the rules change, or any signal that `ask` reads at once,
 * but only while the view is on show.
 */
export function useServiceAnswer<Answer>(view: RulesView, ask: () => Promise<Answer>): Answer | undefined {
  const answer = useSignal<Answer | undefined>(undefined);
  useSignalEffect(() => {
    let isLatest = isRulesViewShown(view) && stack.value.length > 0;
    if (isLatest) void ask().then((given) => isLatest && (answer.value = given));
    return () => void (isLatest = false);
  });
  return answer.value;
}
