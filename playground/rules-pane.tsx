import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Fix } from "../src/syntax/diagnostic.ts";
import { houseFileOf } from "./games.ts";
import { Problem } from "./problem.tsx";
import { edit, examples, files, game, isChecked, openFile, originalOf, problems, unsaved } from "./state.ts";

function apply({ span, text }: Fix): void {
  const old = files.value.find(({ name }) => name === span.file)?.text;
  if (old !== undefined) edit(span.file, old.slice(0, span.start) + text + old.slice(span.end));
}

function download(name: string, text: string): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(new Blob([text])),
    download: `${name}.rules`,
  });
  link.click();
  URL.revokeObjectURL(link.href);
}

function statusText(): string {
  const errors = problems.value.filter(({ severity }) => severity === "error").length;
  if (errors > 0) return `${errors} ${errors === 1 ? "error" : "errors"}`;
  if (!isChecked.value) return "Checking…";
  return `No errors. ${examples.value ? `${examples.value.passed} of ${examples.value.examples} examples pass.` : "Running the examples…"}`;
}

export function RulesPane(): JSX.Element {
  const home = useRef<HTMLDivElement>(null);
  useEffect(() => void import("./monaco.ts").then(({ mountEditor }) => home.current && mountEditor(home.current)), []);
  const open = files.value.find(({ name }) => name === openFile.value);
  return (
    <section class="rules" aria-label="Rules">
      <div class="bar">
        <div class="tabs">
          {files.value.map(({ name, text }) => (
            <button
              key={name}
              type="button"
              aria-pressed={name === openFile.value}
              onClick={() => (openFile.value = name)}
            >
              {name === houseFileOf(game.value) ? "My house rules" : name}
              {text !== originalOf(name) && <span title="Edited"> •</span>}
            </button>
          ))}
        </div>
        {open && open.text !== originalOf(open.name) && (
          <button
            type="button"
            class="quiet"
            onClick={() => confirm("Throw away your edits to this file?") && edit(open.name, originalOf(open.name))}
          >
            Reset
          </button>
        )}
        <button type="button" class="quiet" onClick={() => open && download(open.name, open.text)}>
          Download
        </button>
      </div>
      <div class="editor" ref={home} />
      <div class="problems">
        <p class="status" role="status">
          {statusText()}
          {unsaved.value && <strong> This browser is not saving your edits. Download the file to keep them.</strong>}
        </p>
        <ul>
          {problems.value.map((problem, index) => (
            <Problem key={index} problem={problem}>
              {problem.fix !== undefined && (
                <button
                  type="button"
                  class="fix"
                  disabled={!isChecked.value}
                  onClick={() => problem.fix && apply(problem.fix)}
                >
                  {problem.fix.title}
                </button>
              )}
            </Problem>
          ))}
        </ul>
      </div>
    </section>
  );
}
