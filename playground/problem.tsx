import type { JSX } from "preact";
import type { Span } from "../src/graph/graph.ts";
import type { Diagnostic } from "../src/syntax/diagnostic.ts";
import { placeOf } from "../src/syntax/source.ts";
import { files, goTo } from "./state.ts";

export function Place({ span }: { span?: Span }): JSX.Element | null {
  if (!span || !files.value.some(({ name }) => name === span.file)) return null;
  return (
    <button type="button" class="place" title="Show this line" onClick={() => goTo(span)}>
      {placeOf(span)}
    </button>
  );
}

/** Messages mark what is typed with backticks. */
const Prose = ({ text }: { text: string }): JSX.Element => (
  <>{text.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>
);

export function Problem({ problem, children }: { problem: Diagnostic; children?: JSX.Element | false }): JSX.Element {
  return (
    <li class={`problem ${problem.severity}`}>
      <p>
        <strong>
          <Prose text={problem.message} />
        </strong>{" "}
        {problem.code !== "consequence" && <Prose text={problem.hint} />}
      </p>
      {children}
      <Place span={problem.span} />
    </li>
  );
}
