// The declarations of one of the user's own files, each a row that is read back in English and can be edited in place.
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { openForm } from "../editor/form-buttons.tsx";
import { deleteWithUndo, textNow, warn, writeWithUndo } from "../editor/own-rules.ts";
import { useServiceAnswer } from "../editor/service-answer.ts";
import { service } from "../editor/service.ts";
import { type BlockReading, type Source, type SourceNumber, withBlock } from "../engine/page.ts";
import { hasSample, SAMPLE_NAME, withSampleDeleted } from "../model/games.ts";
import { replaceText } from "../project/history.ts";
import { reveal } from "../state/navigation.ts";
import { Button, Switch } from "../ui/controls.tsx";

type Action = (file: Source, block: BlockReading) => unknown;

let queue: Promise<unknown> = Promise.resolve();

/** A row may be older than its file, so each action waits its turn and then finds its block afresh. */
function act(name: string, row: BlockReading, index: number, action: Action): Promise<unknown> {
  const run = async (): Promise<unknown> => {
    const { file, blocks } = await service().readBack(name);
    const block = [blocks[index], ...blocks].find((one) => one?.opening === row.opening && one.name === row.name);
    if (!file || !block) return undefined;
    return file.text === textNow(name) ? action(file, block) : warn("Its file has just changed. Try that again.");
  };
  return (queue = queue.then(run, run));
}

const numbersOf = ({ lines }: BlockReading): SourceNumber[] =>
  lines.flatMap(({ pieces }) => pieces.filter((piece) => typeof piece !== "string"));

const edit: Action = async (file, block) => {
  const filled = block.hasForm ? await service().formOf(block.source) : undefined;
  if (!filled) return reveal({ ...block.span, end: block.span.start });
  return openForm({ title: `Edit ${block.name}`, purpose: filled.purpose, filled, replaces: { file, block } });
};

const copy: Action = async (_file, block) => {
  const form = await service().formOf(block.source);
  if (!form?.original) return warn(`${block.name} has an error. Mend that before you copy it.`);
  const filled = { ...form, name: `${block.name} Copy`, original: { ...form.original, isReplacement: false } };
  return openForm({ title: `A copy of ${block.name}`, purpose: form.purpose, filled });
};

const isSample = (file: Source, { name }: BlockReading): boolean => name === SAMPLE_NAME && hasSample(file);

/** The sample's comments go with it. */
const remove: Action = (file, block) =>
  isSample(file, block)
    ? writeWithUndo(file, withSampleDeleted(file.text), "The sample is deleted.")
    : deleteWithUndo(file, block, `${block.name} is deleted.`);

function NumberInPlace({
  label,
  value,
  onChange,
}: {
  label: string;
  value: number;
  onChange: (to: number) => void;
}): JSX.Element {
  // What is being typed must outlast a reading of the file that arrives meanwhile.
  const typed = useSignal<string | undefined>(undefined);
  const shown = typed.value ?? String(value);
  useEffect(() => {
    if (Number(typed.peek()) === value) typed.value = undefined;
  }, [value]);
  return (
    <input
      type="number"
      class="in-place"
      style={{ width: `calc(${shown.length}ch + 2.2rem)` }}
      aria-label={label}
      required
      min={0}
      max={999_999_999}
      value={shown}
      onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
      onChange={({ currentTarget }) => currentTarget.validity.valid && onChange(currentTarget.valueAsNumber)}
      onBlur={({ currentTarget }) =>
        (currentTarget.validity.valid && Number(shown) !== value) || (typed.value = undefined)
      }
    />
  );
}

function Row({ file, row, index }: { file: Source; row: BlockReading; index: number }): JSX.Element {
  const { name, opening, lines, text, source } = row;
  // A switch moves at once, before the file has been read again.
  const switched = useSignal<{ row: BlockReading; isOn: boolean } | undefined>(undefined);
  const isOn = switched.value?.row === row ? switched.value.isOn : !row.isOff;
  const run = (action: Action): void => void act(file.name, row, index, action);
  const numbers = numbersOf(row);
  function setNumber(at: number, to: number): void {
    run((now, block) => {
      const { span } = (numbersOf(block).length === numbers.length && numbersOf(block)[at]) || {};
      if (span) replaceText(now.name, now.text.slice(0, span.start) + to + now.text.slice(span.end));
    });
  }
  function toggle(to: boolean): void {
    switched.value = { row, isOn: to };
    run((now, block) => replaceText(now.name, withBlock(now.text, block, block.source, !to)));
  }
  return (
    <li class={isOn ? undefined : "off"} aria-label={name}>
      <div class="row">
        <Switch label={name} value={isOn} onChange={toggle} />
        <span class="badge">{isSample(file, row) ? "sample" : opening}</span>
      </div>
      <Button look="quiet" small icon="pen" label={`Edit ${name}`} onClick={() => run(edit)} />
      {row.hasForm && <Button look="quiet" small icon="copy" label={`Copy ${name}`} onClick={() => run(copy)} />}
      <Button look="quiet" small icon="trash" label={`Delete ${name}`} onClick={() => run(remove)} />
      <div class="english">
        {text && <p class="faint">{text}</p>}
        {lines.map(({ depth, pieces }, line) => (
          <p key={line} class="passages" style={{ marginLeft: `${depth * 1.2}rem` }}>
            {pieces.map((piece, at) => {
              if (typeof piece === "string") return piece;
              const nth = numbers.indexOf(piece);
              return (
                <NumberInPlace
                  key={at}
                  label={`Number ${nth + 1} of ${name}`}
                  value={piece.value}
                  onChange={(to) => setNumber(nth, to)}
                />
              );
            })}
          </p>
        ))}
        {lines.length === 0 && !text && <pre class="source">{source}</pre>}
      </div>
    </li>
  );
}

export function OwnBlocks({ name, title }: { name: string; title: string }): JSX.Element | null {
  const { file, blocks = [] } = useServiceAnswer("shelf", () => service().readBack(name)) ?? {};
  if (!file) return null;
  if (blocks.length === 0) return <p class="faint">There is nothing in it yet.</p>;
  const keyAt = ({ opening, name: own }: BlockReading, index: number): string =>
    `${opening} ${own} ${blocks.slice(0, index).filter((one) => one.name === own).length}`;
  return (
    <ul class="list blocks card" aria-label={`In ${title}`}>
      {blocks.map((row, index) => (
        <Row key={keyAt(row, index)} file={file} row={row} index={index} />
      ))}
    </ul>
  );
}
