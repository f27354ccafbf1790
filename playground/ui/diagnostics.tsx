import type { JSX } from "preact";
import { type Diagnostic, placeOf, type Span } from "../engine/page.ts";
import { canReveal, reveal } from "../state/navigation.ts";

export function Place({ span }: { span?: Span }): JSX.Element | null {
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

export function Problems({ problems = [] }: { problems?: readonly Diagnostic[] }): JSX.Element | null {
  if (problems.length === 0) return null;
  return (
    <ul>
      {problems.map((problem, index) => (
        <Problem key={index} problem={problem} />
      ))}
    </ul>
  );
}
