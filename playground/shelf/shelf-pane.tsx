// For those who write no rules: their own as rows, the game's options as switches, and files to tick and put in order.
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { BookButton } from "../editor/book-button.tsx";
import { FormButtons } from "../editor/form-buttons.tsx";
import { findBundled, lineAt, type Source, type Span, type Stat } from "../engine/page.ts";
import { showFile } from "../state/navigation.ts";
import { deleteFile } from "../project/deleting.ts";
import { findFile, labelOf, shelfFor, fileSummaryOf } from "../model/files.ts";
import { projectId } from "../project/storage.ts";
import { pickFiles } from "../project/opening.ts";
import {
  changeSetup,
  game,
  lastGoodRules,
  isBroken,
  ownFiles,
  diagnostics,
  project,
  setup,
  setHouseRule,
  stack,
} from "../state/project.ts";
import { Button, Checkbox, NumberField, Switch } from "../ui/controls.tsx";
import { SourceLink, DiagnosticItem, DiagnosticList } from "../ui/diagnostics.tsx";
import { type Conflict, conflictsIn } from "./conflicts.ts";
import { OwnBlocks } from "./own-blocks.tsx";
import "./shelf.css";

function Option({ stat, sources }: { stat: Stat; sources: Source[] }): JSX.Element | null {
  const { name, base, span } = stat;
  if (base.op !== "flag" && base.op !== "number") return null;
  const { [name]: chosen, ...others } = setup.value.options;
  const value = chosen !== undefined && typeof chosen === typeof base.value ? chosen : base.value;
  // An option set back to its default is not stored, so it follows any later change of that default.
  const set = (to: number | boolean): void =>
    changeSetup({ options: to === base.value ? others : { ...others, [name]: to } });
  const line = lineAt(sources.find((file) => file.name === span.file)?.text ?? "", span);
  return (
    <li>
      {typeof value === "number" ? (
        <NumberField label={name} value={value} onChange={set} />
      ) : (
        <Switch label={name} value={value} onChange={set} />
      )}
      <span class="faint">{stat.text ?? /#\s*(.*)/.exec(line)?.[1]}</span>
    </li>
  );
}

function HouseRuleOrder(): JSX.Element {
  const { houseRules } = setup.value;
  const files = houseRules.map((name) => findFile(ownFiles.value, name) ?? { name, text: "" });
  function move(from: number, to: number): void {
    if (to < 0 || to >= houseRules.length) return;
    const focused = document.activeElement;
    changeSetup({ houseRules: houseRules.toSpliced(from, 1).toSpliced(to, 0, houseRules[from]!) });
    // An element that is moved loses the focus.
    requestAnimationFrame(() => focused instanceof HTMLElement && focused.focus());
  }
  if (files.length === 0) return <p class="faint">None: the game is played as written.</p>;
  return (
    <ol class="list order card" aria-label="In play">
      {files.map((file, index) => {
        const title = labelOf(file, files);
        return (
          <li key={file.name}>
            <span>{title}</span>
            <Button look="quiet" small icon="up" label={`Move ${title} up`} onClick={() => move(index, index - 1)} />
            <Button
              look="quiet"
              small
              icon="down"
              label={`Move ${title} down`}
              onClick={() => move(index, index + 1)}
            />
            <Button look="quiet" small icon="pen" label={`Edit ${title}`} onClick={() => showFile(file.name)} />
          </li>
        );
      })}
    </ol>
  );
}

const MOST_CONFLICTS = 10;

const CONFLICT_TEXTS: Record<Conflict["by"], (winner: string, loser: string) => string> = {
  order: (winner, loser) => `${winner} and ${loser} both set it. Where both apply, ${winner} wins, as it is later.`,
  change: (winner, loser) =>
    `${winner} changes the figure that ${loser} gives. Where it applies, it wins in any order.`,
  instead: (winner, loser) =>
    `${winner} and ${loser} both replace it. Where both apply, only the first to run does, which is usually the earlier.`,
};

/** The house rules that decide the same thing. Those that rewrite one line are found by the compiler. */
function Conflicts(): JSX.Element | null {
  const graph = lastGoodRules.value?.graph;
  const { houseRules } = setup.value;
  const conflicts = useMemo(() => (graph ? conflictsIn(graph, houseRules) : []), [graph, houseRules]);
  const collisions = diagnostics.value.filter(({ code }) => code === "house-rules-collide");
  if (conflicts.length + collisions.length === 0) return null;
  const files = houseRules.map((name) => findFile(ownFiles.value, name) ?? { name, text: "" });
  const titleAt = ({ file }: Span): string =>
    labelOf(
      files.find(({ name }) => name === file)!,
      files,
    );
  return (
    <section class="column" aria-label="Where they meet">
      <h3>Where they meet</h3>
      <ul>
        {conflicts.slice(0, MOST_CONFLICTS).map(({ about, winner, loser, by }, index) => (
          <li key={index} class="problem warning">
            <p>
              <strong>{about}:</strong> {CONFLICT_TEXTS[by](titleAt(winner), titleAt(loser))}
            </p>
            <SourceLink span={winner} /> <SourceLink span={loser} />
          </li>
        ))}
        {collisions.slice(0, MOST_CONFLICTS).map((diagnostic, index) => (
          <DiagnosticItem key={`collision ${index}`} diagnostic={diagnostic} />
        ))}
      </ul>
      {Math.max(conflicts.length, collisions.length) > MOST_CONFLICTS && (
        <p class="faint">They meet in more places than these.</p>
      )}
    </section>
  );
}

function ShelfItem({ file, title }: { file: Source; title: string }): JSX.Element {
  const reading = useSignal(false);
  function toggle(on: boolean): void {
    // The list above grows or shrinks, and the box should stay under the finger.
    const box = document.activeElement;
    const top = box?.getBoundingClientRect().top ?? 0;
    setHouseRule(file.name, on);
    requestAnimationFrame(() => box?.closest(".view")?.scrollBy(0, box.getBoundingClientRect().top - top));
  }
  return (
    <li>
      <Checkbox label={title} value={setup.value.houseRules.includes(file.name)} onChange={toggle} />
      {!findBundled(file.name) && (
        <Button
          look="quiet"
          small
          icon="trash"
          label={`Delete ${title}`}
          onClick={() => void deleteFile(file, title)}
        />
      )}
      <Button
        look="quiet"
        small
        icon="book"
        label={`Read ${title}`}
        pressed={reading.value}
        onClick={() => (reading.value = !reading.value)}
      />
      <p class="faint">{fileSummaryOf(file)}</p>
      {reading.value && <pre class="source">{file.text}</pre>}
    </li>
  );
}

/** The user's own files that are in play, the topmost first. */
function OwnRules(): JSX.Element {
  const files = stack.value.filter(({ name }) => !findBundled(name)).toReversed();
  return (
    <section class="column">
      <h2>Your rules</h2>
      <FormButtons purposes={["rule", "trait", "race", "creature", "encounter", "table"]} />
      {files.map((file) => (
        <details key={`${projectId.value}/${file.name}`} class="own-file" open>
          <summary>In {labelOf(file, files)}</summary>
          <OwnBlocks name={file.name} title={labelOf(file, files)} />
        </details>
      ))}
    </section>
  );
}

export function ShelfPane(): JSX.Element {
  const { graph, sources = [] } = lastGoodRules.value ?? {};
  const options = graph?.stats.filter(({ role }) => role === "option") ?? [];
  const shelf = shelfFor(project.value);
  const ownGame = !findBundled(game.value) && findFile(ownFiles.value, game.value);
  return (
    <div class="pane">
      <OwnRules />
      {options.length > 0 && (
        <section class="column">
          <h2>Options</h2>
          <ul class="list options card">
            {options.map((stat) => (
              <Option key={stat.name} stat={stat} sources={sources} />
            ))}
          </ul>
        </section>
      )}
      <section class="column">
        <div>
          <h2>In play</h2>
          <p class="faint">
            Where two house rules rewrite the same line, the later one wins. A hook changes a value whatever the order.
          </p>
        </div>
        <HouseRuleOrder />
        <Conflicts />
        <div>
          <BookButton />
        </div>
      </section>
      <section class="column">
        <div class="row spread">
          <h2>The shelf</h2>
          <Button small icon="upload" onClick={pickFiles}>
            Open a file
          </Button>
        </div>
        <ul class="list shelf card" aria-label="The shelf">
          {shelf.map((file) => (
            <ShelfItem key={file.name} file={file} title={labelOf(file, shelf)} />
          ))}
        </ul>
      </section>
      {ownGame && (
        <div>
          <Button look="danger" icon="trash" onClick={() => void deleteFile(ownGame, labelOf(ownGame, []))}>
            Delete this game
          </Button>
        </div>
      )}
      {isBroken.value && (
        <div class="shelf-errors card" role="alert">
          <h3>These rules have errors, so the last working ones are still in play.</h3>
          <DiagnosticList diagnostics={diagnostics.value.filter(({ severity }) => severity === "error").slice(0, 1)} />
        </div>
      )}
    </div>
  );
}
