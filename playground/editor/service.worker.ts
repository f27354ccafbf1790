import {
  applyFixes,
  type Edit,
  hoverMarkdown,
  LanguageService,
  declaredNames,
  type Place,
  previewOf,
  resurvey,
  shelfOf,
  type Source,
} from "../engine/editor.ts";
import { serve } from "../workers/serve.ts";

let sources: Source[] = [];
let made: LanguageService | undefined;
const service = (): LanguageService => (made ??= new LanguageService(sources, shelfOf(sources)));

/** The name that a rename's edits take away and the one that they bring, if it is one that a sheet or a game can hold. */
function namesChangedBy(edits: readonly Edit[]): [from: string, to: string] | undefined {
  const { survey } = service();
  const editsIn = (file: string): Edit[] => edits.filter(({ span }) => span.file === file);
  const texts = new Map(survey.sources.map(({ name, text }) => [name, applyFixes(text, editsIn(name))]));
  const [before = [], after = []] = [survey, resurvey(survey, texts)].map(
    ({ ruleset }) => ruleset && declaredNames(ruleset.graph),
  );
  const [from, to] = [before.find((name) => !after.includes(name)), after.find((name) => !before.includes(name))];
  return from && to ? [from, to] : undefined;
}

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
  rename(place: Place, to: string, editable: string[]) {
    const edits = service().rename(place, { to, canEdit: (file) => editable.includes(file) });
    return { edits, names: namesChangedBy(edits) };
  },
  format: (file: string) => service().format(file),
  outline: (file: string) => service().outline(file),
  preview: (text: string) => previewOf(sources, text),
};

export type Service = typeof api;
serve(api);
