import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import {
  type Clause,
  clauseAt,
  fallenGuardOf,
  type Graph,
  menuFor,
  needsLimit,
  type Trigger,
  timingsOf,
  watchables,
} from "../engine/page.ts";
import { Button, Checkbox, Select } from "../ui/controls.tsx";
import { FormPart, Sentence, Sentences } from "./phrases.tsx";

interface ClauseCardProps {
  graph: Graph;
  kind: string;
  clause: Clause;
  /** Called with undefined to remove the clause. */
  onChange: (clause: Clause | undefined) => void;
}

/** When, for whom, if, then, and how often. */
export function ClauseCard({ graph, kind, clause, onChange }: ClauseCardProps): JSX.Element {
  const { what, timing } = clause;
  const watch = clause.whom.phrase.id;
  const context = { graph, what, timing, watch, isRule: kind === "rule" };
  const menu = useMemo(() => menuFor(context), [graph, what, timing, watch, kind]);
  const whats = useMemo(
    () => watchables(graph).map(({ source, label, group }) => ({ value: source, label, group })),
    [graph],
  );
  const timings = timingsOf(graph, what);
  const set = (parts: Partial<Clause>): void => onChange(clauseAt(graph, kind, {}, { ...clause, ...parts }));
  const move = (to: Partial<Trigger>): void => onChange(clauseAt(graph, kind, to, clause));
  return (
    <div class="clause">
      <FormPart name="When">
        <div class="sentence-row">
          <div class="sentence">
            <Select label="What happens" value={what} choices={whats} onChange={(to) => move({ what: to })} />
            <Select
              label="At what moment"
              value={timing}
              choices={timings.map((one) => ({ value: one.timing, label: one.label }))}
              onChange={(to) => move({ timing: timings.find((one) => one.timing === to)?.timing })}
            />
          </div>
          <Button look="quiet" small icon="trash" label="Remove this rule" onClick={() => onChange(undefined)} />
        </div>
      </FormPart>
      <FormPart name="For whom">
        <Sentence label="Whose" phrases={menu.whom} value={clause.whom} onChange={(whom) => set({ whom })} />
      </FormPart>
      <FormPart name="If">
        <Sentences
          label="Condition"
          more="Add a condition"
          phrases={menu.conditions}
          value={clause.conditions}
          onChange={(conditions) => set({ conditions })}
        />
      </FormPart>
      <FormPart name="Then">
        <Sentences
          label="Effect"
          more="Add an effect"
          least={1}
          phrases={menu.effects}
          value={clause.effects}
          onChange={(effects) => set({ effects })}
        />
        {clause.effects.some((one) => fallenGuardOf(one, context) !== undefined) && (
          <Checkbox
            label="Even those who are Out"
            value={clause.raisesFallen === true}
            onChange={(raisesFallen) => set({ raisesFallen })}
          />
        )}
      </FormPart>
      <FormPart name="How often">
        <div class="sentence">
          <Sentence label="Limit" phrases={menu.often} value={clause.often} onChange={(often) => set({ often })} />
          <Checkbox label="Ask the player first" value={clause.optional} onChange={(optional) => set({ optional })} />
        </div>
        {!clause.isUnlimited && needsLimit(clause.effects, context) && (
          <p class="faint">This needs a limit, or it could set itself off again and again.</p>
        )}
      </FormPart>
    </div>
  );
}
