import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type BookLayout, capitalised, findBundled, pluralOf } from "../engine/page.ts";
import { stackOf } from "../model/files.ts";
import { withoutSample } from "../model/games.ts";
import { characters, game, lastGoodRules, isBroken, ownFiles } from "../state/project.ts";
import { Button, Notice, Progress, Select, Tabs } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { download } from "../ui/download.ts";
import { DiagnosticList } from "../ui/diagnostics.tsx";
import { Task } from "../workers/task.ts";
import type { PrintRequest, PrintedBook, BookApi } from "./book.worker.ts";
import { SampleNotice } from "./sample-notice.tsx";
import "./book.css";

const LAYOUTS: { value: BookLayout; label: string }[] = [
  { value: "handout", label: "Handout" },
  { value: "reference", label: "Whole game" },
  { value: "cards", label: "Cards" },
];
/** No kind can have this name. */
const CHARACTERS = "(characters)";

const task = new Task<BookApi, PrintedBook>(
  () => new Worker(new URL("book.worker.ts", import.meta.url), { type: "module" }),
);

/** In a frame made from text, a link to a heading would lead back to the playground. */
function keepLinksInside(frame: HTMLIFrameElement): void {
  for (const link of frame.contentDocument?.links ?? []) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      frame.contentDocument?.querySelector(link.hash)?.scrollIntoView();
    });
  }
}

export function BookDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const layout = useSignal<BookLayout>("handout");
  const deck = useSignal("");
  const frame = useRef<HTMLIFrameElement>(null);
  const rules = lastGoodRules.value;
  const sheets = characters.value.filter((one) => (one.game ?? game.value) === game.value);
  useEffect(() => {
    if (!rules) return undefined;
    // An edited copy of a bundled game is held against the original.
    const own = ownFiles.peek().filter(({ name }) => !findBundled(name));
    const isRoster = layout.value === "cards" && deck.value === CHARACTERS;
    const request: PrintRequest = {
      layout: layout.value,
      sources: withoutSample(rules.sources),
      options: rules.options,
      game: stackOf(own, [game.peek()]),
      of: deck.value && !isRoster ? [deck.value] : [],
      characters: isRoster ? sheets : [],
    };
    task.run((worker) => worker.print(request));
    return undefined;
  }, [rules, layout.value, deck.value]);
  useEffect(() => () => task.cancel(), []);

  const printed = task.running.value || task.errors.value ? undefined : task.answer.value;
  const name = `${game.value}-${layout.value}`;
  const actions = (
    <>
      <Button icon="download" disabled={!printed} onClick={() => download(`${name}.md`, printed?.markdown ?? "")}>
        Markdown
      </Button>
      <Button icon="download" disabled={!printed} onClick={() => download(`${name}.html`, printed?.html ?? "")}>
        HTML
      </Button>
      <Button look="primary" disabled={!printed} onClick={() => frame.current?.contentWindow?.print()}>
        Print
      </Button>
    </>
  );
  const decks = [
    { value: "", label: "The usual deck" },
    ...(task.answer.value?.decks ?? []).map((value) => ({ value, label: capitalised(pluralOf(value)) })),
    ...(sheets.length > 0 ? [{ value: CHARACTERS, label: "Your characters" }] : []),
  ];
  return (
    <Dialog title="Print for the table" wide onClose={onClose} actions={actions}>
      <div class="row book-choices">
        <Tabs pills label="What to print" value={layout.value} tabs={LAYOUTS} onChange={(to) => (layout.value = to)} />
        {layout.value === "cards" && (
          <Select label="Of" value={deck.value} choices={decks} onChange={(to) => (deck.value = to)} />
        )}
      </div>
      {isBroken.value && (
        <Notice tone="warning">The rules have errors. Only the last that worked can be printed.</Notice>
      )}
      <SampleNotice />
      <DiagnosticList diagnostics={task.errors.value} />
      <div class="book-preview">
        {printed ? (
          <iframe
            ref={frame}
            title="Preview"
            sandbox="allow-same-origin allow-modals"
            srcdoc={printed.html}
            onLoad={({ currentTarget }) => keepLinksInside(currentTarget)}
          />
        ) : (
          <Progress task={task} />
        )}
      </div>
    </Dialog>
  );
}
