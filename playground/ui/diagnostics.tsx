import type { JSX } from "preact";
import { type Diagnostic, placeOf, type Span } from "../engine/page.ts";
import { canReveal, reveal } from "../state/navigation.ts";

export function SourceLink({ span }: { span?: Span }): JSX.Element | null {
  if (!span || !canReveal(span)) return null;
  return (
    <button type="button" class="place" title="Show this line" onClick={() => reveal(span)}>
      {placeOf(span)}
    </button>
  );
}

/** Messages mark what is typed with backticks. */
export const Prose = ({ text }: { text: string }): JSX.Element => (
  <>{text.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>
);

export function DiagnosticItem({
  diagnostic,
  children,
}: {
  diagnostic: Diagnostic;
  children?: JSX.Element | false;
}): JSX.Element {
  return (
    <li class={`problem ${diagnostic.severity}`}>
      <p>
        <strong>
          <Prose text={diagnostic.message} />
        </strong>{" "}
        {diagnostic.code !== "consequence" && <Prose text={diagnostic.hint} />}
      </p>
      {children}
      <SourceLink span={diagnostic.span} />
    </li>
  );
}

export function DiagnosticList({ diagnostics = [] }: { diagnostics?: readonly Diagnostic[] }): JSX.Element | null {
  if (diagnostics.length === 0) return null;
  return (
    <ul>
      {diagnostics.map((diagnostic, index) => (
        <DiagnosticItem key={index} diagnostic={diagnostic} />
      ))}
    </ul>
  );
}
