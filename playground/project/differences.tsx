import { structuredPatch } from "diff";
import type { JSX } from "preact";
import { withCommas } from "../engine/page.ts";

/** Past this many changed lines, finding the differences would hold up the page. */
const MOST_CHANGES = 2000;

/** The lines that go and come on the way from one text to another. */
export function Differences({ from, to }: { from: string; to: string }): JSX.Element {
  const patch = structuredPatch("", "", from, to, "", "", { context: 2, maxEditLength: MOST_CHANGES });
  if (!patch) return <p>More than {withCommas(MOST_CHANGES)} lines differ, which is too many to show.</p>;
  return (
    <>
      {patch.hunks.map(({ newStart, lines }) => (
        <section key={newStart}>
          <h3 class="faint">From line {newStart}</h3>
          <pre class="source">
            {lines.map((line, index) => {
              const Line = line.startsWith("+") ? "ins" : line.startsWith("-") ? "del" : "span";
              return !line.startsWith("\\") && <Line key={index}>{`${line[0]} ${line.slice(1)}`}</Line>;
            })}
          </pre>
        </section>
      ))}
    </>
  );
}
