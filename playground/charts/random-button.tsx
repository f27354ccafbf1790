import type { JSX } from "preact";
import { quoteName } from "../engine/page.ts";
import { lastGoodRules } from "../state/project.ts";
import { Button } from "../ui/controls.tsx";
import { DiagnosticList } from "../ui/diagnostics.tsx";
import { analysisTask } from "./pane-parts.tsx";
import { keepCharacter } from "./seating.ts";
import { usualFamily } from "./sweep-form.ts";

const task = analysisTask<unknown>();

/** Adds a random legal character to the table's, if the rules have a family to draw one from. */
export function RandomCharacterButton(): JSX.Element | null {
  const rules = lastGoodRules.value;
  const family = usualFamily.value;
  if (!rules || family === undefined) return null;
  const rollUp = (): void =>
    task.run(async (worker) => {
      const { sheet } = await worker.randomCharacter(rules.sources, quoteName(family));
      return rules === lastGoodRules.peek() && keepCharacter(sheet);
    });
  return (
    <>
      <Button icon="die" onClick={rollUp}>
        Roll one up
      </Button>
      <DiagnosticList diagnostics={task.errors.value} />
    </>
  );
}
