import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import {
  asName,
  type Block,
  capitalised,
  formErrors,
  type Form,
  type Graph,
  hasErrors,
  hasMisfit,
  kindsFor,
  locator,
  newForm,
  type Preview,
  type FormPurpose,
  type Source,
  sourceOfForm,
  withBlock,
} from "../engine/page.ts";
import { isPhone, reveal, rulesView } from "../state/navigation.ts";
import { labelOf, titleOf } from "../model/files.ts";
import { Button, Notice, Select, TextField } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Prose } from "../ui/diagnostics.tsx";
import { FormBody } from "./form-body.tsx";
import {
  addWithUndo,
  destinations,
  isInPlay,
  previewRewrite,
  type Rewrite,
  rewriteAdding,
  textNow,
  write,
  writeWithUndo,
} from "./own-rules.ts";
import { Passages } from "./passages.tsx";
import "./form.css";

export interface FormRequest {
  title: string;
  purpose: FormPurpose;
  /** What it opens with, if it is not a new one. */
  filled?: Form;
  /** The block that it takes the place of. Otherwise it is added to a file. */
  replaces?: { file: Source; block: Block };
}

/** A block that is switched off is checked as if it were on. */
function rewriteOf(file: Source, source: string, block?: Block): Rewrite {
  if (!block) return rewriteAdding(file, source);
  const text = withBlock(file.text, block, source, false);
  const { start, end } = block.span;
  return { file: { ...file, text }, place: { file: file.name, start, end: end + text.length - file.text.length } };
}

function add(file: Source, source: string, name: string): void {
  if (rulesView.peek() !== "write" || isPhone.peek())
    return addWithUndo(file, source, `${name} is in play, as a part of ${titleOf(file)}.`);
  const added = rewriteAdding(file, source);
  const start = added.place.start + Math.max(0, source.indexOf(name));
  write(added.file);
  reveal(locator(added.file)(start, start));
}

/** A new form that is closed unfinished, but not cancelled, is there again when it is next opened on the same rules. */
const drafts = new WeakMap<Graph, Map<FormPurpose, Form>>();

export function FormDialog(props: FormRequest & { graph: Graph; onClose: () => void }): JSX.Element {
  const { title, purpose, filled, replaces, graph, onClose } = props;
  const draft = useMemo(() => (filled ? undefined : drafts.get(graph)?.get(purpose)), []);
  const state = useSignal(useMemo(() => filled ?? draft ?? newForm(graph, purpose), []));
  const isResumed = useSignal(draft !== undefined);
  const preview = useSignal<Preview | undefined>(undefined);
  const tried = useSignal(false);
  const isOutdated = useSignal(false);
  const files = useMemo(() => (replaces ? [replaces.file] : destinations()), []);
  const chosenFile = useSignal(files[0]!);
  const form = state.value;
  const file = chosenFile.value;
  const set = (parts: Partial<Form>): void => {
    state.value = { ...state.peek(), ...parts };
    if (!filled) drafts.set(graph, (drafts.get(graph) ?? new Map<FormPurpose, Form>()).set(purpose, state.peek()));
  };
  function forget(): void {
    if (!filled) drafts.get(graph)?.delete(purpose);
  }
  // A placeholder name lets the form be previewed before it is named.
  const named = { ...form, name: asName(form.name) || `This ${form.kind}` };
  const source = sourceOfForm(named, graph);
  const unfilled = formErrors(named);
  const check = (): Promise<Preview> => previewRewrite(rewriteOf(file, source, replaces?.block));
  useEffect(() => {
    let isLatest = unfilled.length === 0;
    if (isLatest) void check().then((answer) => isLatest && (preview.value = answer));
    return () => void (isLatest = false);
  }, [source, file, unfilled.length]);

  async function submit(): Promise<void> {
    tried.value = true;
    if (formErrors(form).length > 0) return;
    preview.value = await check();
    if (hasErrors(preview.value.diagnostics) || state.peek() !== form) return;
    // Another tab may have written in the file meanwhile.
    const now = { name: file.name, text: textNow(file.name) ?? file.text };
    isOutdated.value = replaces !== undefined && now.text !== file.text;
    if (isOutdated.value) return;
    // A second press, made while the first was being checked, now finds the form changed.
    state.value = { ...form };
    forget();
    onClose();
    if (!replaces) return add(now, source, named.name);
    const text = withBlock(now.text, replaces.block, source, replaces.block.isOff);
    if (text !== now.text) writeWithUndo(now, text, `${named.name} is saved.`);
  }

  const kinds = useMemo(() => (filled ? [] : kindsFor(graph, purpose)), []);
  const errors = tried.value ? formErrors(form) : unfilled;
  // With a misfit, the last preview is of another trigger, so it is hidden.
  const fits = !form.clauses.some(hasMisfit);
  const actions = (
    <>
      <section
        class={unfilled.length > 0 ? "read-back stale" : "read-back"}
        aria-label="What it will do"
        aria-live="polite"
        tabIndex={0}
      >
        {!preview.value && unfilled.length === 0 && <p class="faint">Reading it back…</p>}
        {errors[0] !== undefined && <Notice tone={tried.value ? "error" : "info"}>{errors[0]}</Notice>}
        {isOutdated.value && (
          <Notice tone="error">Its file has changed in another tab. Cancel, and open it again.</Notice>
        )}
        {(unfilled.length > 0 ? [] : (preview.value?.diagnostics ?? [])).map(({ severity, message, hint }, index) => (
          <Notice key={index} tone={severity}>
            <Prose text={`${message} ${hint}`} />
          </Notice>
        ))}
        {fits && preview.value?.entry && <Passages passages={preview.value.entry.passages} />}
      </section>
      <Button onClick={() => (forget(), onClose())}>Cancel</Button>
      {/* It is no submit button, so Enter in a box adds nothing. */}
      <Button look="primary" onClick={() => void submit()}>
        {replaces ? "Save it" : "Add it"}
      </Button>
    </>
  );
  const isNewFile = (one: Source): boolean => textNow(one.name) === undefined;
  function startAfresh(): void {
    forget();
    state.value = newForm(graph, purpose);
    isResumed.value = false;
  }
  return (
    <Dialog title={title} wide onClose={onClose} actions={actions}>
      <div class="fields">
        <TextField label="Name" value={form.name} onChange={(name) => set({ name })} />
        {kinds.some((kind) => kind !== purpose) && (
          <Select
            label="In this game it is a"
            value={form.kind}
            choices={kinds.map((kind) => ({ value: kind, label: capitalised(kind) }))}
            onChange={(kind) => set({ kind })}
          />
        )}
        {!form.sides && (
          <TextField label="Description" hint="Optional" value={form.text} onChange={(text) => set({ text })} />
        )}
        {!replaces && (
          <Select
            label="Add it to"
            value={file.name}
            choices={files.map((one) => ({
              value: one.name,
              label: isNewFile(one) ? "A new file" : labelOf(one, files),
            }))}
            onChange={(name) => (chosenFile.value = files.find((one) => one.name === name) ?? file)}
          />
        )}
      </div>
      {!isNewFile(file) && !isInPlay(file.name) && (
        <Notice tone="warning">{titleOf(file)} is unticked. Adding this puts all of that file back in play.</Notice>
      )}
      {isResumed.value && (
        <Notice
          actions={
            <Button small onClick={startAfresh}>
              Start afresh
            </Button>
          }
        >
          This is as you left it.
        </Notice>
      )}
      <FormBody form={form} graph={graph} set={set} />
      <details>
        <summary class="faint">What this writes</summary>
        <pre class="source">{fits ? source : "Nothing, until all of it fits."}</pre>
      </details>
    </Dialog>
  );
}
