import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Fix } from "../../src/syntax/diagnostic.ts";
import { edit, isChecked, problems, stack } from "../state.ts";
import { Button } from "../ui/controls.tsx";
import { Problem } from "../ui/problem.tsx";
import "./editor.css";

function apply({ span, text }: Fix): void {
  const old = stack.value.find(({ name }) => name === span.file)?.text;
  if (old !== undefined) edit(span.file, old.slice(0, span.start) + text + old.slice(span.end));
}

function statusText(): string {
  const errors = problems.value.filter(({ severity }) => severity === "error").length;
  if (errors > 0) return `${errors} ${errors === 1 ? "error" : "errors"}`;
  return isChecked.value ? "No errors." : "Checking…";
}

/** Fills the column under the bar of files, and stays mounted while other views are on show. */
export function EditorPane(): JSX.Element {
  const home = useRef<HTMLDivElement>(null);
  useEffect(() => void import("./monaco.ts").then(({ mountEditor }) => home.current && mountEditor(home.current)), []);
  return (
    <>
      <div class="editor" ref={home} />
      <div class="problems">
        <p class="status" role="status">
          {statusText()}
        </p>
        <ul>
          {problems.value.map((problem, index) => (
            <Problem key={index} problem={problem}>
              {problem.fix !== undefined && (
                <Button small disabled={!isChecked.value} onClick={() => problem.fix && apply(problem.fix)}>
                  {problem.fix.title}
                </Button>
              )}
            </Problem>
          ))}
        </ul>
      </div>
    </>
  );
}
