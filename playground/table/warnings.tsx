import type { JSX } from "preact";
import type { Diagnostic } from "../engine/page.ts";
import { DiagnosticList } from "../ui/diagnostics.tsx";
import { withPageHint } from "../workers/errors.ts";

/** An answer's warnings, but for those that `WhichOne` puts as a question. */
export function Warnings({ of: { warnings = [] } }: { of: { seed?: string; warnings?: Diagnostic[] } }): JSX.Element {
  return <DiagnosticList diagnostics={warnings.filter(({ code }) => code !== "two-meanings").map(withPageHint)} />;
}
