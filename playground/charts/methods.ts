import { type Method, methodText } from "../engine/page.ts";

/** Of figures that were each found in their own way. */
export function methodsText(
  parts: readonly Pick<Method, "method">[],
  whole: Pick<Method, "runs" | "seed"> = {},
): string {
  const methods = [...new Set(parts.map(({ method }) => method))].sort();
  const texts = methods.map((method) =>
    method === "bounded" ? "Bounded." : methodText({ ...whole, unresolved: 0, method }),
  );
  return texts
    .map((text) => (texts.length > 1 ? `Some are ${text[0]?.toLowerCase()}${text.slice(1)}` : text))
    .join(" ");
}
