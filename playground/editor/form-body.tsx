// What a form asks below its name, for each sort of declaration.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import {
  asName,
  buildPhrases,
  castPhrases,
  clauseAt,
  fill,
  type Form,
  type Graph,
  lastingPhrases,
  newRow,
  type RandomTable,
  rangesOf,
  rowPhrases,
  spreadEvenly,
  TABLE_DICE,
  type WhileClause,
  whilePhrases,
} from "../engine/page.ts";
import { Button, NumberField, Select } from "../ui/controls.tsx";
import { ClauseCard } from "./clause-card.tsx";
import { FormPart, RulesText, Sentences } from "./phrases.tsx";

interface BodyProps {
  form: Form;
  graph: Graph;
  set: (parts: Partial<Form>) => void;
}

const replaced = <Item,>(all: readonly Item[], index: number, item?: Item): Item[] =>
  all.toSpliced(index, 1, ...(item === undefined ? [] : [item]));

function FeatureBody({ form: { kind, lasting, whiles, clauses }, graph, set }: BodyProps): JSX.Element {
  const phrases = useMemo(() => whilePhrases(graph, kind), [graph, kind]);
  const always = useMemo(() => lastingPhrases(graph, kind), [graph, kind]);
  const another = useMemo(() => clauseAt(graph, kind), [graph, kind]);
  const [condition] = phrases.conditions;
  const [effect] = phrases.lasting;
  return (
    <>
      {always.length > 0 && (
        <FormPart name="Always">
          <Sentences
            label="Lasting effect"
            more="Add a lasting effect"
            phrases={always}
            value={lasting}
            onChange={(to) => set({ lasting: to })}
          />
        </FormPart>
      )}
      {whiles.map((one, index) => {
        const change = (parts?: Partial<WhileClause>): void =>
          set({ whiles: replaced(whiles, index, parts && { ...one, ...parts }) });
        return (
          <div key={index} class="clause removable">
            <FormPart name="While">
              <Sentences
                label="Condition"
                more="Add a condition"
                least={1}
                phrases={phrases.conditions}
                value={one.conditions}
                onChange={(conditions) => change({ conditions })}
              />
            </FormPart>
            <FormPart name="Then">
              <Sentences
                label="Lasting effect"
                more="Add a lasting effect"
                least={1}
                phrases={phrases.lasting}
                value={one.lasting}
                onChange={(to) => change({ lasting: to })}
              />
            </FormPart>
            <Button look="quiet" small icon="trash" label="Remove this rule" onClick={() => change()} />
          </div>
        );
      })}
      {clauses.map((clause, index) => (
        <ClauseCard
          key={index}
          graph={graph}
          kind={kind}
          clause={clause}
          onChange={(to) => set({ clauses: replaced(clauses, index, to) })}
        />
      ))}
      <div class="row">
        {another && (
          <Button small icon="plus" onClick={() => set({ clauses: [...clauses, another] })}>
            When something {clauses.length > 0 && "else "}happens
          </Button>
        )}
        {condition && effect && (
          <Button
            small
            icon="plus"
            onClick={() => set({ whiles: [...whiles, { conditions: [fill(condition)], lasting: [fill(effect)] }] })}
          >
            While something is so
          </Button>
        )}
      </div>
    </>
  );
}

function CreatureBody({ form: { name, lasting }, graph, set }: BodyProps): JSX.Element {
  const phrases = useMemo(() => buildPhrases(graph, asName(name)), [graph, name]);
  return (
    <FormPart name="It has">
      <Sentences
        label="What it has"
        more="Add something"
        phrases={phrases}
        value={lasting}
        onChange={(to) => set({ lasting: to })}
      />
    </FormPart>
  );
}

function EncounterBody({ form: { sides = [] }, graph, set }: BodyProps): JSX.Element {
  const phrases = useMemo(() => castPhrases(graph), [graph]);
  return (
    <>
      {sides.map((side, index) => (
        <div key={index} class="clause">
          <FormPart name={["The party", "The foes"][index] ?? `Side ${index + 1}`}>
            <Sentences
              label="Who"
              more="Add a creature"
              least={1}
              phrases={phrases}
              value={side}
              onChange={(to) => set({ sides: sides.with(index, to) })}
            />
          </FormPart>
        </div>
      ))}
    </>
  );
}

function TableBody({ form: { name, table }, graph, set }: BodyProps): JSX.Element | null {
  const phrases = useMemo(() => rowPhrases(graph, asName(name)), [graph, name]);
  if (!table) return null;
  const { dice, rows } = table;
  const spread = (parts: Partial<RandomTable>): void => set({ table: spreadEvenly({ ...table, ...parts }) });
  const ranges = rangesOf(table);
  // A row is added or removed without moving the totals of the others, if that can be done.
  function addRow(): void {
    const { from = 0, to = 0 } = ranges.at(-1) ?? {};
    const last = rows.slice(-1).map((row) => ({ ...row, upTo: to - 1 }));
    if (from < to) set({ table: { dice, rows: [...rows.slice(0, -1), ...last, newRow(graph)] } });
    else spread({ rows: [...rows, newRow(graph)] });
  }
  return (
    <>
      <FormPart name="Roll">
        <div class="sentence">
          <Select
            label="Dice"
            value={dice}
            choices={[...new Set([...TABLE_DICE, dice])]}
            onChange={(to) => spread({ dice: to })}
          />
          <Button look="quiet" small onClick={() => spread({})}>
            Share the totals evenly
          </Button>
        </div>
      </FormPart>
      {rows.map((row, index) => {
        const change = (parts?: Partial<typeof row>): void =>
          set({ table: { dice, rows: replaced(rows, index, parts && { ...row, ...parts }) } });
        const { from = 0, to = 0 } = ranges[index] ?? {};
        return (
          <div key={index} class="clause removable table-row" role="group" aria-label={`Row ${index + 1}`}>
            <div class="sentence">
              <strong>On {from}</strong>
              {index < rows.length - 1 ? (
                <>
                  to <NumberField label="Up to" value={row.upTo} onChange={(upTo) => change({ upTo })} />
                </>
              ) : (
                to > from && <strong>to {to}</strong>
              )}
            </div>
            <div class="form-lines">
              <Sentences
                label="Effect"
                more="Add an effect"
                least={1}
                phrases={phrases}
                value={row.effects}
                onChange={(effects) => change({ effects })}
              />
            </div>
            {rows.length > 1 && (
              <Button look="quiet" small icon="trash" label="Remove this row" onClick={() => change()} />
            )}
          </div>
        );
      })}
      <div>
        <Button small icon="plus" onClick={addRow}>
          Add a row
        </Button>
      </div>
    </>
  );
}

export function FormBody(props: BodyProps): JSX.Element {
  const { form, set } = props;
  const Body = {
    trait: FeatureBody,
    race: FeatureBody,
    rule: FeatureBody,
    creature: CreatureBody,
    encounter: EncounterBody,
    table: TableBody,
  }[form.purpose];
  return (
    <>
      <Body {...props} />
      {form.asText.length > 0 && (
        <FormPart name="As text">
          <p class="faint">The menus cannot hold these lines, so they stay as they are written.</p>
          {form.asText.map((text, index) => (
            <RulesText key={index} value={text} onChange={(to) => set({ asText: form.asText.with(index, to) })} />
          ))}
        </FormPart>
      )}
    </>
  );
}
