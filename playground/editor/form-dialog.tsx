import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import {
  asName,
  capitalised,
  clauseAt,
  formErrors,
  type Form,
  type Graph,
  hasErrors,
  hasMisfit,
  kindsFor,
  lastingPhrases,
  locator,
  newForm,
  type Passage,
  type Preview,
  type FormPurpose,
  sourceOfForm,
  withAdded,
} from "../engine/page.ts";
import { isPhone, reveal, rulesView } from "../state/navigation.ts";
import { findFile, titleOf, withoutBlock } from "../model/files.ts";
import { replaceText } from "../project/history.ts";
import { topHouseRuleFile, ownFiles } from "../state/project.ts";
import { Button, Notice, Select, TextField } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { announce, withdraw } from "../ui/messages.tsx";
import { Prose } from "../ui/diagnostics.tsx";
import { ClauseCard } from "./clause-card.tsx";
import { FormPart, Sentences } from "./phrases.tsx";
import { service } from "./service.ts";
import "./form.css";

const Passages = ({ passages }: { passages: readonly Passage[] }): JSX.Element => (
  <ul>
    {passages.map(({ text, under }, index) => (
      <li key={index}>
        {text}
        {under && <Passages passages={under} />}
      </li>
    ))}
  </ul>
);

function add(source: string, name: string): void {
  const file = topHouseRuleFile();
  const textNow = (): string | undefined => findFile(ownFiles.peek(), file)?.text;
  const before = textNow() ?? "";
  const added = { name: file, text: withAdded(before, source) };
  replaceText(file, added.text);
  const start = added.text.length - source.length + Math.max(0, source.indexOf(name));
  if (rulesView.peek() === "write" && !isPhone.peek()) return reveal(locator(added)(start, start));
  function undo(): void {
    withdraw("editor");
    const text = textNow();
    if (text === undefined) return;
    const rest = text === added.text ? before : withoutBlock(text, source);
    if (rest !== undefined) return replaceText(file, rest);
    announce("editor", {
      tone: "warning",
      text: `${name} has been edited since, so it is left as it is. Delete its lines, or go back in History.`,
    });
  }
  announce("editor", {
    tone: "good",
    text: `${name} is in play, as a part of ${titleOf(added)}.`,
    actions: { Undo: undo },
    ofProject: true,
  });
}

/** A form that is closed unfinished is there again when it is next opened on the same rules. */
const drafts = new WeakMap<Graph, Map<FormPurpose, Form>>();

interface FormDialogProps {
  title: string;
  purpose: FormPurpose;
  graph: Graph;
  onClose: () => void;
}

export function FormDialog({ title, purpose, graph, onClose }: FormDialogProps): JSX.Element {
  const first = useMemo(() => drafts.get(graph)?.get(purpose) ?? newForm(graph, purpose), [graph, purpose]);
  const state = useSignal(first);
  const preview = useSignal<Preview | undefined>(undefined);
  const tried = useSignal(false);
  const form = state.value;
  const set = (parts: Partial<Form>): void => {
    state.value = { ...state.peek(), ...parts };
    drafts.set(graph, (drafts.get(graph) ?? new Map<FormPurpose, Form>()).set(purpose, state.peek()));
  };
  // A placeholder name lets the form be previewed before it is named.
  const named = { ...form, name: asName(form.name) || `This ${form.kind}` };
  const source = sourceOfForm(named, graph);
  const unfilled = formErrors(named);
  useEffect(() => {
    let isLatest = unfilled.length === 0;
    if (isLatest)
      void service()
        .preview(source)
        .then((answer) => isLatest && (preview.value = answer));
    return () => void (isLatest = false);
  }, [source, unfilled.length]);

  async function submit(): Promise<void> {
    tried.value = true;
    if (formErrors(form).length > 0) return;
    preview.value = await service().preview(source);
    if (hasErrors(preview.value.diagnostics) || state.peek() !== form) return;
    // A second press, made while the first was being checked, now finds the form changed.
    state.value = { ...form };
    drafts.get(graph)?.delete(purpose);
    onClose();
    add(source, named.name);
  }

  const kinds = useMemo(() => kindsFor(graph, purpose), [graph, purpose]);
  const lasting = useMemo(() => lastingPhrases(graph, form.kind), [graph, form.kind]);
  const another = useMemo(() => clauseAt(graph, form.kind), [graph, form.kind]);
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
        {fits && preview.value?.entry && <Passages passages={preview.value.entry.passages} />}
        {errors[0] !== undefined && <Notice tone="error">{errors[0]}</Notice>}
        {(unfilled.length > 0 ? [] : (preview.value?.diagnostics ?? [])).map(({ severity, message, hint }, index) => (
          <Notice key={index} tone={severity}>
            <Prose text={`${message} ${hint}`} />
          </Notice>
        ))}
      </section>
      <Button onClick={onClose}>Cancel</Button>
      <Button look="primary" submit>
        Add it
      </Button>
    </>
  );
  return (
    <Dialog title={title} wide onClose={onClose} onSubmit={() => void submit()} actions={actions}>
      <div class="fields">
        <TextField label="Name" value={form.name} onChange={(name) => set({ name })} />
        {(kinds.length > 1 || form.kind !== purpose) && (
          <Select
            label="In this game it is a"
            value={form.kind}
            choices={kinds.map((kind) => ({ value: kind, label: capitalised(kind) }))}
            onChange={(kind) => set({ kind })}
          />
        )}
        <TextField label="Description" hint="Optional" value={form.text} onChange={(text) => set({ text })} />
      </div>
      {lasting.length > 0 && (
        <FormPart name="Always">
          <Sentences
            label="Lasting effect"
            more="Add a lasting effect"
            phrases={lasting}
            value={form.lasting}
            onChange={(to) => set({ lasting: to })}
          />
        </FormPart>
      )}
      {form.clauses.map((clause, index) => (
        <ClauseCard
          key={index}
          graph={graph}
          kind={form.kind}
          clause={clause}
          onChange={(to) => set({ clauses: form.clauses.toSpliced(index, 1, ...(to ? [to] : [])) })}
        />
      ))}
      {another && (
        <div>
          <Button small icon="plus" onClick={() => set({ clauses: [...form.clauses, another] })}>
            When something {form.clauses.length > 0 && "else "}happens
          </Button>
        </div>
      )}
      <details>
        <summary class="faint">What this writes</summary>
        <pre class="source">{fits ? source : "Nothing, until all of it fits."}</pre>
      </details>
    </Dialog>
  );
}
