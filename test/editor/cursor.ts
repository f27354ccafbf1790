import { LanguageService } from "../../src/editor/service/service.ts";
import { shelfOf } from "../../src/rules/bundled.ts";
import { textAt } from "../../src/syntax/source.ts";
import { sourcesOf } from "../helpers.ts";

/** The service over these files, in one of which `|` marks the cursor. */
export function cursor(...texts) {
  const marked = sourcesOf(...texts);
  const sources = marked.map((one) => (one.text.includes("|") ? { ...one, text: one.text.replace("|", "") } : one));
  const { name, text } = marked.find((one) => one.text.includes("|")) ?? marked.at(-1);
  const service = new LanguageService(sources, shelfOf(sources));
  const lineOf = (span) => service.model.sources.find((one) => one.name === span.file).text.split("\n")[span.line - 1];
  return {
    service,
    sources,
    place: { file: name, offset: text.indexOf("|") },
    textOf: (span) => textAt(service.model.sources, span),
    shown: (span) => `${span.file}: ${lineOf(span).trim()}`,
  };
}
