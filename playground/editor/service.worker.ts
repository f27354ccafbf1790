import { previewOf } from "../../src/editor/forms/preview.ts";
import { hoverMarkdown } from "../../src/editor/hover.ts";
import { LanguageService } from "../../src/editor/service.ts";
import type { Place } from "../../src/editor/survey.ts";
import { shelfOf } from "../../src/play/bundled.ts";
import type { Source } from "../../src/syntax/source.ts";
import { serve } from "../workers/serve.ts";

let sources: Source[] = [];
let made: LanguageService | undefined;
const service = (): LanguageService => (made ??= new LanguageService(sources, shelfOf(sources)));

const api = {
  /** An unchanged file keeps its identity, and so is not parsed again. */
  open(given: Source[]): void {
    sources = given.map((file) => sources.find(({ name, text }) => name === file.name && text === file.text) ?? file);
    made = undefined;
  },
  completions: (place: Place) => service().completions(place),
  hover(place: Place) {
    const hover = service().hover(place);
    return hover && { span: hover.span, markdown: hoverMarkdown(hover) };
  },
  definition: (place: Place) => service().definition(place),
  uses: (place: Place) => service().uses(place),
  nameToRename: (place: Place) => service().nameToRename(place),
  rename: (place: Place, to: string, editable: string[]) =>
    service().rename(place, { to, canEdit: (file) => editable.includes(file) }),
  format: (file: string) => service().format(file),
  outline: (file: string) => service().outline(file),
  preview: (text: string) => previewOf(sources, text),
};

export type Service = typeof api;
serve(api);
