import type { JSX } from "preact";
import type { Diagnostic } from "../engine/page.ts";
import { DiagnosticList } from "../ui/diagnostics.tsx";
import { withPageHint } from "../workers/errors.ts";

/** An answer's warnings, except those about ambiguous names, which `WhichOne` asks about instead. */
export function Warnings({ of: { warnings = [] } }: { of: { seed?: string; warnings?: Diagnostic[] } }): JSX.Element {
  return <DiagnosticList diagnostics={warnings.filter(({ code }) => code !== "two-meanings").map(withPageHint)} />;
}
