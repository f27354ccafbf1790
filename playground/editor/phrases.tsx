// A phrase of a form as a sentence with blanks in it.
import type { ComponentChildren, JSX } from "preact";
import {
  AS_WRITTEN,
  type Blank,
  blankError,
  fill,
  type FilledPhrase,
  MISFIT_GROUP,
  type Phrase,
} from "../engine/page.ts";
import { Button, Notice, Select } from "../ui/controls.tsx";

interface ValueProps<Value> {
  value: Value;
  onChange: (value: Value) => void;
}

export const RulesText = ({ value, onChange }: ValueProps<string>): JSX.Element => (
  <textarea
    class="rules-text"
    aria-label="Rules text"
    rows={value.split("\n").length}
    autocapitalize="off"
    spellcheck={false}
    value={value}
    onInput={({ currentTarget }) => onChange(currentTarget.value)}
  />
);

function BlankField({ blank, value, onChange }: ValueProps<string> & { blank: Blank }): JSX.Element {
  if (blank.sort === "source") return <RulesText value={value} onChange={onChange} />;
  if (blank.sort !== "choice")
    return (
      <input
        class={blank.sort === "text" ? "words" : "figure"}
        aria-label={blank.label}
        aria-invalid={value !== "" && blankError(blank, value) !== undefined}
        autocomplete="off"
        value={value}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
      />
    );
  if (blank.options.length === 1) return <span>{blank.options[0]?.label}</span>;
  const choices = blank.options.map(({ source, label, group }) => ({ value: source, label, group }));
  return <Select label={blank.label} value={value} choices={choices} onChange={onChange} />;
}

interface PhraseListProps {
  label: string;
  phrases: readonly Phrase[];
}

export function Sentence({ label, phrases, value, onChange }: ValueProps<FilledPhrase> & PhraseListProps): JSX.Element {
  const { phrase, values, misfit } = value;
  const titles = phrases.map(({ title }) => title);
  const choices = titles.includes(phrase.title)
    ? titles
    : [...titles, { value: phrase.title, group: phrase.id === AS_WRITTEN ? undefined : MISFIT_GROUP }];
  const pick = (title: string): void => onChange(fill(phrases.find((one) => one.title === title) ?? phrase));
  return (
    <div class="sentence">
      {(choices.length > 1 || phrase.blanks.length === 0) && (
        <Select label={label} value={phrase.title} choices={choices} onChange={pick} />
      )}
      {phrase.words.split(/\{(\d)\}/).map((piece, at) => {
        const index = Number(piece);
        const key = `${phrase.title} ${at}`;
        const blank = at % 2 === 1 ? phrase.blanks[index] : undefined;
        if (!blank) return piece.trim() && <span key={key}>{piece.trim()}</span>;
        const set = (typed: string): void => onChange({ phrase, values: values.with(index, typed) });
        return <BlankField key={key} blank={blank} value={values[index] ?? ""} onChange={set} />;
      })}
      {misfit !== undefined && <Notice tone="warning">{misfit}</Notice>}
    </div>
  );
}

/** One line of a form, with its name at the side. */
export const FormPart = ({ name, children }: { name: string; children: ComponentChildren }): JSX.Element => (
  <div class="form-part" role="group" aria-label={name}>
    <span aria-hidden="true">{name}</span>
    <div class="form-lines">{children}</div>
  </div>
);

/** Any number of sentences, from `least` up. */
export function Sentences(
  props: ValueProps<FilledPhrase[]> & PhraseListProps & { more: string; least?: number },
): JSX.Element {
  const { label, phrases, value: all, onChange, more, least = 0 } = props;
  const next = phrases.find(({ title }) => !all.some(({ phrase }) => phrase.title === title)) ?? phrases[0];
  return (
    <>
      {all.map((one, index) => (
        <div key={index} class="sentence-row">
          <Sentence label={label} phrases={phrases} value={one} onChange={(to) => onChange(all.with(index, to))} />
          {all.length > least && (
            <Button
              look="quiet"
              small
              icon="trash"
              label={`Remove “${one.phrase.title}”`}
              onClick={() => onChange(all.toSpliced(index, 1))}
            />
          )}
        </div>
      ))}
      {next && (
        <Button look="quiet" small icon="plus" onClick={() => onChange([...all, fill(next)])}>
          {more}
        </Button>
      )}
    </>
  );
}
